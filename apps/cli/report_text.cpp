#include <fmt/core.h>

#include <vector>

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

std::string box_text(const Bounds& box) { return fmt::format("{} to {}", rounded(box.min), rounded(box.max)); }

std::string figure_rows(const NavMesh& mesh) {
    const MeshInfo info = mesh.info();
    return row("level", {counted(info.triangles, "triangle"), "from " + box_text(info.bounds)}) +
           row("walkable", {rounded(info.walkable_area, 2) + " square units", counted(info.islands, "island")}) +
           row("mesh", {counted(info.polygons, "polygon"), counted(info.wall_edges, "wall edge"),
                        counted(info.tiles, "tile"), size_text(info.bytes) + " in memory"}) +
           row("hash", {hash_text(mesh)});
}

std::vector<std::string> setting_items(const NavMesh& mesh) {
    const BakeSettings settings = mesh.settings();
    std::vector<std::string> items;
    items.reserve(number_settings.size());
    for (const NumberSetting& setting : number_settings) {
        items.push_back(fmt::format("{} {:g}", setting.key, settings.*setting.field));
    }
    items.emplace_back(mesh.space() == Space::z_up ? "z up" : "y up");
    items.emplace_back(settings.two_sided ? "two-sided" : "one-sided");
    if (settings.volume) {
        items.push_back("volume " + box_text(corners_of(*settings.volume)));
    }
    return items;
}

std::vector<std::string> area_items(const NavMesh& mesh) {
    std::vector<std::string> items;
    for (int i = 0; i < mesh.named_areas(); ++i) {
        const AreaInfo area = mesh.area(static_cast<Area>(i));
        items.push_back(fmt::format("{} (cost {:g})", area.name, area.cost));
    }
    return items;
}

std::vector<std::string> layer_items(const Input& input) {
    if (!input.scene) {
        return {"not kept in a baked file"};
    }
    return input.scene->layer_count() > 0 ? layer_names(*input.scene) : std::vector<std::string>{"none"};
}

}  // namespace

std::string hash_text(const NavMesh& mesh) { return fmt::format("{:016x}", mesh.hash()); }

std::string info_text(const Input& input, const std::filesystem::path& file) {
    return file.string() + '\n' + figure_rows(input.mesh) + row("settings", setting_items(input.mesh)) +
           row("areas", area_items(input.mesh)) + row("layers", layer_items(input));
}

std::string bake_text(const Input& input, const std::filesystem::path& output, std::size_t file_bytes) {
    return fmt::format("Baked {} ({}) in {:.3f} s\n{}", output.string(), size_text(file_bytes), input.bake_seconds,
                       figure_rows(input.mesh));
}

std::string path_summary(const Path& path) {
    // Nearly every point is a hair off the ground, which is not worth a mention.
    constexpr double least_move = 0.005;
    std::string text(name(path.status()));
    if (path.reason() != PathReason::none) {
        text += fmt::format(" ({})", describe(path.reason()));
    }
    if (path.status() == PathStatus::invalid) {
        return text + '\n';
    }
    text += fmt::format(": length {:.2f}, cost {:.2f}, {}", path.length(), path.cost(),
                        counted(path.corners().size(), "corner"));
    if (path.status() == PathStatus::complete && !path.is_shortest()) {
        text += ", may not be the shortest";
    }
    if (path.start_moved() >= least_move) {
        text += fmt::format(", start moved {:.2f}", path.start_moved());
    }
    if (path.goal_moved() >= least_move) {
        text += fmt::format(", goal moved {:.2f}", path.goal_moved());
    }
    return text + '\n';
}

std::string corners_text(const Path& path) {
    std::string text;
    for (const Vec3 corner : path.corners()) {
        text += fmt::format("  {:10.3f} {:10.3f} {:10.3f}\n", corner.x, corner.y, corner.z);
    }
    return text;
}

}  // namespace byway::cli
