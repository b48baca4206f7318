#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "body.hpp"
#include "cells.hpp"
#include "report.hpp"
#include "text.hpp"
#include "unicode.hpp"

namespace byway::cli {
namespace {

std::string size_text(std::uint64_t bytes) {
    const auto size = static_cast<double>(bytes);
    return size < 1e6 ? rounded(size / 1e3, 1) + " kB" : rounded(size / 1e6, 1) + " MB";
}

/// A labelled list, wrapped under its first item.
std::string row(std::string_view label, const std::vector<std::string>& items) {
    constexpr std::size_t indent = 12;
    constexpr std::size_t width = 100;
    std::string text = fmt::format("  {:<{}}", label, indent - 2);
    std::size_t column = indent;
    for (std::size_t i = 0; i < items.size(); ++i) {
        const std::string item = printable(items[i]) + (i + 1 < items.size() ? "," : "");
        if (i > 0) {
            const bool wraps = column + 1 + item.size() > width;
            text += wraps ? '\n' + std::string(indent, ' ') : " ";
            column = wraps ? indent : column + 1;
        }
        text += item;
        column += item.size();
    }
    return text + '\n';
}

std::string box_text(const Bounds& box, Space space) {
    return fmt::format("{} to {}", rounded(box.min, space), rounded(box.max, space));
}

std::vector<std::string> link_items(const Input& input) {
    const NavMesh& mesh = input.mesh;
    std::vector<LinkId> ids(mesh.links());
    ids.resize(mesh.links(ids));
    std::vector<std::string> items = {counted(ids.size(), "link")};
    const auto add_count = [&](const char* label, const auto& holds) {
        const auto holds_for = [&](LinkId id) {
            return holds(mesh.link(id).value_or(LinkDef()), mesh.link_ends(id, input.size));
        };
        if (const auto count = std::ranges::count_if(ids, holds_for); count > 0) {
            items.push_back(fmt::format("{} {}", count, label));
        }
    };
    add_count("generated", [](const LinkDef& link, const LinkEnds&) { return link.user_data == generated_link; });
    add_count("one-way", [](const LinkDef& link, const LinkEnds&) { return !link.two_way; });
    add_count("switched off", [](const LinkDef& link, const LinkEnds&) { return !link.enabled; });
    add_count("not attached", [](const LinkDef&, const LinkEnds& ends) { return !ends.from || !ends.to; });
    return items;
}

std::string size_rows(const NavMesh& mesh) {
    std::string text;
    for (int i = 0; i < mesh.size_count(); ++i) {
        const BodySize body = mesh.size(i);
        std::string numbers = fmt::format("radius {:g}", body.radius);
        if (mesh.space() != Space::flat) {
            numbers += fmt::format(", height {:g}, climb {:g}, slope {:g}", body.height, body.climb, body.slope);
        }
        text += row(fmt::format("size {}", i), {numbers, rounded(mesh.info(i).walkable_area, 2) + " square units"});
    }
    return text;
}

std::string figure_rows(const Input& input) {
    const MeshInfo info = input.mesh.info(input.size);
    const std::string source = input.space() == Space::flat ? "2D" : counted(info.triangles, "triangle");
    std::string text =
        row("level", {source, "from " + box_text(info.bounds, input.space())}) +
        row("walkable", {rounded(info.walkable_area, 2) + " square units", counted(info.islands, "island")}) +
        row("mesh", {counted(info.polygons, "polygon"), counted(info.wall_edges, "wall edge"),
                     counted(info.tiles, "tile"), size_text(info.bytes) + " in memory"});
    if (info.obstacles > 0) {
        text += row("obstacles", {counted(info.obstacles, "obstacle")});
    }
    if (info.links > 0) {
        text += row("links", link_items(input));
    }
    if (input.mesh.size_count() > 1) {
        text += size_rows(input.mesh);
    }
    return text + row("hash", {hash_text(input.mesh.hash())});
}

std::vector<std::string> setting_items(const Input& input) {
    const BakeSettings settings = input.settings();
    const bool is_flat = input.space() == Space::flat;
    std::vector<std::string> items;
    for (const NumberSetting& setting : number_settings) {
        if (!is_flat || !setting.is_about_height) {
            items.push_back(fmt::format("{} {:g}", setting.key, setting.field.get(settings)));
        }
    }
    if (!is_flat) {
        items.emplace_back(input.space() == Space::z_up ? "z up" : "y up");
        items.emplace_back(settings.two_sided ? "two-sided" : "one-sided");
    }
    if (settings.volume) {
        items.push_back("volume " + box_text(corners_of(*settings.volume), input.space()));
    }
    return items;
}

std::vector<std::string> area_items(const NavMesh& mesh) {
    std::vector<std::string> items;
    for (int i = 0; i < mesh.named_area_count(); ++i) {
        const AreaInfo area = mesh.area(static_cast<Area>(i));
        items.push_back(fmt::format("{} (cost {:g})", area.name, area.cost));
    }
    return items;
}

std::vector<std::string> layer_items(const Input& input) {
    if (!input.level) {
        return {"not kept in a baked file"};
    }
    const Scene& scene = input.level->scene();
    std::vector<std::string> names = layer_names(scene);
    std::ranges::transform(names, names.begin(), printable);
    return names.empty() ? std::vector<std::string>{"none"} : names;
}

/// What a tile map has, and what each part was taken as.
std::string tile_rows(const std::optional<Level>& level) {
    constexpr std::size_t widest = 50;
    const std::vector<TileEntry> entries = tile_entries(level);
    std::size_t width = 0;
    for (const TileEntry& entry : entries) {
        width = std::max(width, std::min(entry.what.size() + 2, widest));
    }
    std::string text;
    for (const TileEntry& entry : entries) {
        const std::string_view holds = name_of(entry.kind);
        const std::string role =
            fmt::format("{}{}{}", entry.role == TileRole::ignored ? "not used" : name_of(entry.role),
                        entry.role == TileRole::costly ? fmt::format(" ({:g})", entry.cost) : "",
                        entry.guessed ? " (guessed)" : "");
        text += row(text.empty() ? "parts" : "",
                    {fmt::format("{:<{}}  {:<15}  {}", (entry.name.empty() ? "" : "  ") + printable(entry.what), width,
                                 role, counted(entry.count, holds.substr(0, holds.size() - 1)))});
    }
    const std::vector<std::string> levels = level_names(level);
    return (levels.empty() ? "" : row("levels", levels)) + text;
}

std::string figure_rows(const GridInput& input) {
    const GridDef def = input.grid.def();
    const GridInfo info = input.grid.info();
    return row("level", {def.space == Space::flat ? "2D" : "3D",
                         "from " + box_text(bounds_of(input.grid, def.region), def.space)}) +
           row("grid",
               {fmt::format("{} x {} cells", def.region.width, def.region.height),
                fmt::format("from {} to {}", cell_text({def.region.x, def.region.y}), cell_text(last_cell(def.region))),
                size_text(info.bytes + info.island_bytes) + " in memory"}) +
           row("cells", {fmt::format("{} open", info.cells - info.solid_cells),
                         fmt::format("{} solid", info.solid_cells), fmt::format("{} weighted", info.weighted_cells),
                         counted(info.walls, "wall"), counted(info.islands, "island")}) +
           row("hash", {hash_text(input.grid.hash())});
}

std::vector<std::string> setting_items(const GridDef& def) {
    std::vector<std::string> items = {
        fmt::format("{} cells of {:g} x {:g}", name_of(def.shape), def.cell_width, def.cell_height)};
    if (!is_hexagonal(def)) {
        items.push_back(fmt::format("diagonals {}", name_of(def.diagonals)));
        items.push_back(fmt::format("metric {}", name_of(def.step_metric)));
    }
    items.push_back(fmt::format("wrap {}", wrap_name(def)));
    return items;
}

std::string figure_rows(const GraphInput& input) {
    const GraphInfo info = input.graph.info();
    const Space space = input.graph.space();
    return row("level", {space == Space::flat ? "2D" : "3D", "from " + box_text(info.bounds, space)}) +
           row("graph", {counted(info.points, "point"), fmt::format("{} disabled", info.disabled_points),
                         counted(info.connections, "connection"), fmt::format("{} one-way", info.one_way_connections),
                         counted(info.islands, "island"), size_text(info.bytes) + " in memory"}) +
           row("hash", {hash_text(input.graph.hash())});
}

std::string figure_rows(const JumpMapInput& input) {
    const JumpMap& map = input.map;
    const JumpInfo info = map.info();
    std::vector<std::string> body;
    for (const auto& [key, value] : numbers_of(map.body().value_or(JumpBody()))) {
        body.push_back(fmt::format("{} {:g}", key, value));
    }
    return row("level",
               {map.def().y_down ? "side view with y down" : "side view", counted(info.shapes, "shape"),
                "from " + box_text(info.bounds, Space::flat), fmt::format("{:g} ticks a second", map.def().rate)}) +
           row("body", body) +
           row("clears", {"ledges " + rounded(map.highest_ledge(), 2) + " high",
                          "gaps " + rounded(map.widest_gap(0).value_or(0), 2) + " wide"}) +
           row("graph", {counted(info.floors, "floor"), counted(info.spans, "span"),
                         counted(info.links + info.custom_links, "link"), size_text(info.bytes) + " in memory"}) +
           row("hash", {hash_text(map.hash())});
}

template <typename AnyInput>
std::string bake_lines(const AnyInput& input, const std::filesystem::path& output, std::size_t file_bytes) {
    return fmt::format("Baked {} ({}) in {:.3f} s\n{}", output.string(), size_text(file_bytes), input.bake_seconds,
                       figure_rows(input));
}

bool lands_at(const Path& path, std::size_t corner) {
    return std::ranges::binary_search(path.links(), corner, {},
                                      [](const PathLink& link) { return std::size_t{link.landing}; });
}

std::string cause_text(const Explanation& found) {
    return (found.cause == Cause::none ? "" : fmt::format("{}: ", name(found.cause))) + found.message();
}

}  // namespace

std::string sim_text(const RunSummary& run) {
    return fmt::format("Ran {}; at the end {}\nThe {} took {} s; hash {}\n", run.extent(), run.ending(),
                       counted(run.steps, "step"), rounded(run.stepping_seconds), run.hash);
}

std::string hash_text(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

std::string_view name_of(std::optional<TileRole> role) {
    return role ? split("solid|floor|costly|ignored|platform|ladder|hazard", "|").at(static_cast<std::size_t>(*role))
                : "mixed";
}

std::string_view name_of(TileLayerKind kind) {
    return split("tiles|objects|cells", "|").at(static_cast<std::size_t>(kind));
}

std::string_view culprit_name(const Explanation& found, const Input& input) {
    if (!input.level) {
        return {};
    }
    if (const std::optional<ObstacleDef> obstacle = input.mesh.obstacle(found.obstacle)) {
        return input.level->obstacle_name(obstacle->user_data);
    }
    const std::optional<LinkDef> link = input.mesh.link(found.link);
    return link ? input.level->link_name(link->user_data) : std::string_view();
}

std::string info_text(const Input& input) {
    return input.file.string() + '\n' + figure_rows(input) + row("settings", setting_items(input)) +
           row("areas", area_items(input.mesh)) +
           (input.level && input.level->is_tile_map() ? "" : row("layers", layer_items(input))) +
           tile_rows(input.level);
}

std::string info_text(const GridInput& input) {
    return input.file.string() + '\n' + figure_rows(input) + row("settings", setting_items(input.grid.def())) +
           tile_rows(input.level);
}

std::string info_text(const GraphInput& input) { return input.file.string() + '\n' + figure_rows(input); }

std::string info_text(const JumpMapInput& input) {
    return input.file.string() + '\n' + figure_rows(input) + tile_rows(input.level);
}

std::string bake_text(const JumpMapInput& input, const std::filesystem::path& output, std::size_t file_bytes) {
    return bake_lines(input, output, file_bytes);
}

std::string bake_text(const Input& input, const std::filesystem::path& output, std::size_t file_bytes) {
    return bake_lines(input, output, file_bytes);
}

std::string bake_text(const GridInput& input, const std::filesystem::path& output, std::size_t file_bytes) {
    return bake_lines(input, output, file_bytes);
}

std::string bake_text(const GraphInput& input, const std::filesystem::path& output, std::size_t file_bytes) {
    return bake_lines(input, output, file_bytes);
}

std::string path_summary(const Path& path, const Measures& measures) {
    // Nearly every point is a hair off the ground, which is not worth a mention.
    constexpr double least_move = 0.005;
    std::string text(name(path.status()));
    if (path.reason() != PathReason::none) {
        text += fmt::format(" ({})", describe(path.reason()));
    }
    if (path.reason() == PathReason::start_off_map || path.reason() == PathReason::goal_off_map) {
        text += "; `byway why --at` says what is wrong with that point";
    }
    if (path.status() == PathStatus::invalid) {
        return text + '\n';
    }
    text += fmt::format(": length {:.2f}, cost {:.2f}, {}", measures.length, path.cost(),
                        counted(path.corners().size(), "corner"));
    if (!path.links().empty()) {
        text += ", " + counted(path.links().size(), "link");
    }
    if (path.status() == PathStatus::complete && !path.is_shortest()) {
        text += ", may not be the shortest";
    }
    if (measures.start_moved >= least_move) {
        text += fmt::format(", start moved {:.2f}", measures.start_moved);
    }
    if (measures.goal_moved >= least_move) {
        text += fmt::format(", goal moved {:.2f}", measures.goal_moved);
    }
    return text + '\n';
}

std::string corners_text(const Path& path, Space space) {
    std::string text;
    for (std::size_t i = 0; i < path.corners().size(); ++i) {
        const Vec3 corner = path.corners()[i];
        text += fmt::format("  {:10.3f} {:10.3f}", corner.x, corner.y);
        if (space != Space::flat) {
            text += fmt::format(" {:10.3f}", corner.z);
        }
        if (!path.point_ids().empty()) {
            text += fmt::format("  point {}", path.point_ids()[i]);
        }
        if (i < path.legs().size()) {
            text += fmt::format("  {}", name(path.legs()[i]));
        }
        text += lands_at(path, i) && path.legs().empty() ? "  by a link\n" : "\n";
    }
    return text;
}

std::string cells_text(const Path& path) {
    std::string text;
    for (std::size_t i = 0; i < path.cells().size(); ++i) {
        text += fmt::format("  {:6} {:6}{}\n", path.cells()[i].x, path.cells()[i].y,
                            lands_at(path, i) ? "  round the edge" : "");
    }
    return text;
}

std::string why_text(const Explanation& found, Barriers barriers) {
    constexpr std::size_t most_listed = 20;
    std::string text = cause_text(found) + '\n';
    for (std::size_t i = 1; i < std::min(barriers.size(), most_listed); ++i) {
        text += fmt::format("  then {}\n", barriers[i].message());
    }
    if (barriers.size() > most_listed) {
        text += fmt::format("  and {} more, which --json lists\n", barriers.size() - most_listed);
    }
    return text;
}

std::string why_text(const Explanation& found, const Input& input) {
    std::string text = cause_text(found);
    if (const std::string_view culprit = culprit_name(found, input); !culprit.empty()) {
        text += fmt::format(" ('{}')", culprit);
    }
    return printable(text) + '\n';
}

}  // namespace byway::cli
