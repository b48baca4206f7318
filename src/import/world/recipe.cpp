#include "import/world/recipe.hpp"

#include "import/level_bake.hpp"
#include "import/world/records.hpp"
#include "import/world/steps.hpp"
#include "mesh/mesh_bytes.hpp"

namespace byway::detail {
namespace {

/// Those that others follow by default come first.
std::vector<std::pair<std::string, double>> numbers_of(const Recipe& recipe) {
    const MeshHeader& header = recipe.header;
    const BakeSettings& settings = header.settings;
    std::vector<std::pair<std::string, double>> numbers = {
        {"the number of sizes", static_cast<double>(header.sizes.size())}};
    for (std::size_t i = 0; i < header.sizes.size(); ++i) {
        const BodySize& size = header.sizes[i];
        const std::string of = i == 0 ? "" : join(" of size ", i);
        numbers.insert(numbers.end(), {{"radius" + of, size.radius},
                                       {"height" + of, size.height},
                                       {"climb" + of, size.climb},
                                       {"slope" + of, size.slope}});
    }
    numbers.insert(numbers.end(), {{"cell", settings.cell},
                                   {"tile", settings.tile},
                                   {"max_radius", settings.max_radius},
                                   {"min_island", settings.min_island.value_or(0)},
                                   {"edge_error", settings.edge_error},
                                   {"height_error", settings.height_error}});
    return numbers;
}

}  // namespace

Recipe Recipe::get(ByteReader& in) {
    Recipe recipe = {.header = value_or_fail(get_header(in))};
    std::uint8_t wants_landmarks = 0;
    in.get(wants_landmarks);
    recipe.wants_landmarks = wants_landmarks != 0;
    in.get_list(recipe.obstacles, 80, [&](LevelObstacle& obstacle) {
        Array<Vec3> points;
        obstacle.name = get_text(in);
        obstacle.def = get_obstacle(in, points);
        obstacle.def.points = {};
        obstacle.points.assign(points.begin(), points.end());
    });
    in.get_list(recipe.links, 80, [&](LevelLink& link) {
        link.name = get_text(in);
        link.def = get_link(in);
    });
    return recipe;
}

void Recipe::put(ByteWriter& out) const {
    put_header(out, header);
    out.put(wants_landmarks);
    out.put_list(obstacles, [&](const LevelObstacle& obstacle) {
        put_text(out, obstacle.name);
        put_obstacle(out, obstacle.whole_def(0));
    });
    out.put_list(links, [&](const LevelLink& link) {
        put_text(out, link.name);
        put_link(out, link.def);
    });
}

std::string Recipe::setting_unlike(const Recipe& other) const {
    const auto ours = numbers_of(*this);
    const auto theirs = numbers_of(other);
    if (const auto [own, their] = std::ranges::mismatch(ours, theirs); own != ours.end()) {
        return join(own->first, " is ", own->second, ", not ", their->second);
    }
    const auto volume_of = [](const MeshHeader& any) {
        const BakeVolume volume = any.settings.volume.value_or(BakeVolume{});
        return std::pair(volume.center, volume.half_extents);
    };
    const std::array<std::pair<bool, const char*>, 6> checks = {{
        {header.space == other.header.space, "the up axis differs"},
        {header.settings.two_sided == other.header.settings.two_sided, "two_sided differs"},
        {header.settings.y_down == other.header.settings.y_down, "y_down differs"},
        {volume_of(header) == volume_of(other.header), "the volume differs"},
        {header.seeds == other.header.seeds, "the points to keep ground from differ"},
        {wants_landmarks == other.wants_landmarks, "only one has landmarks"},
    }};
    for (const auto& [is_same, cause] : checks) {
        if (!is_same) {
            return cause;
        }
    }
    return {};
}

std::vector<std::string> Recipe::add_edits_to(NavMesh& mesh, bool with_landmarks, const Jobs& jobs) const {
    if (obstacles.empty() && links.empty()) {
        return {};
    }
    LevelData level = {.scene = Scene(header.space)};
    level.obstacles = obstacles;
    level.links = links;
    level.file_name = level_name;
    if (const Result<> added = add_edits(level, mesh, with_landmarks, jobs); !added) {
        fail(added.error().code(), added.error().message());
    }
    return std::move(level.bake_warnings);
}

NavMesh Recipe::finish(std::span<const GroundChange> ground, const BakeOptions& options,
                       std::vector<std::string>& warnings) const {
    // Links would put the landmarks out of use, so those are then measured last.
    MeshHeader first = header;
    first.settings.landmarks = wants_landmarks && links.empty();
    NavMesh mesh = value_or_fail(MeshBuilder().build(first, ground, {}, options.jobs));
    if (mesh.empty() && !options.allow_empty) {
        fail_for_no_ground();
    }
    warnings = add_edits_to(mesh, wants_landmarks, options.jobs);
    return mesh;
}

void fail_for_no_ground() {
    fail(ErrorCode::nothing_walkable,
         "nothing is walkable; check the scale and the up axis, or bake one model without shards to learn the cause");
}

}  // namespace byway::detail
