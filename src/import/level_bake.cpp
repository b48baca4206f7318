// From a level to its finished navmesh.
#include "import/level_bake.hpp"

#include <algorithm>

#include "byway/edit.hpp"
#include "core/float_mode.hpp"
#include "import/problem.hpp"
#include "import/text.hpp"
#include "mesh/header.hpp"

namespace byway {
namespace detail {

std::string place_of(std::string_view list, std::size_t index, std::string_view name) {
    return join(list, "[", index, "]", name.empty() ? "" : join(" (", in_quotes(name), ")"));
}

namespace {

Result<> add_size_of(const PlannedAgent& agent, const BakeSettings& settings, std::vector<BodySize>& sizes) {
    const double radius = agent.radius.value_or(settings.radius);
    const double height = agent.def.height.value_or(settings.height);
    const auto suits = [&](const BodySize& size) {
        return size.radius == radius && (!agent.def.height || size.height == height);
    };
    if (suits({settings.radius, settings.height}) || std::ranges::any_of(sizes, suits)) {
        return {};
    }
    if (settings.max_radius > 0 && radius > settings.max_radius) {
        return invalid("its radius is ", radius, ", but max_radius is only ", settings.max_radius);
    }
    if (sizes.size() + 1 >= most_sizes) {
        return failure(ErrorCode::too_large, "it needs one more size of body, and a mesh can have at most ", most_sizes,
                       "; let agents share their radii and heights");
    }
    sizes.push_back({radius, height, settings.climb < height ? settings.climb : height / 2, settings.slope});
    return {};
}

/// An edit keeps its first complaint for `apply`.
Error complaint(MeshEdit& edit, std::string_view place) {
    const Result<> applied = edit.apply();
    return failure(applied.error().code(), place, ": ", applied.error().message());
}

void warn_of_loose_links(LevelData& level, const NavMesh& mesh, std::span<const LinkId> ids) {
    Warnings warnings;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const LevelLink& link = level.links[i];
        const LinkEnds ends = mesh.link_ends(ids[i]);
        const bool is_for_smaller_bodies = link.def.max_radius.value_or(mesh.size(0).radius) < mesh.size(0).radius;
        if ((ends.from && ends.to) || is_for_smaller_bodies) {
            continue;
        }
        const char* loose = ends.to ? "'from'" : "'to'";
        warnings.add(place_of("links", i, link.name), ": there is no ground near ",
                     ends.from || ends.to ? loose : "either end", ", so it cannot be used");
    }
    warnings.report(level.file_name, level.bake_warnings);
}

/// Left to itself, a baker keeps the automatic tile of a flat scene's first bake, which a fresh bake would not have.
Result<NavMesh> bake_scene(const Scene& scene, BakeSettings settings, const BakeOptions& options, Baker* baker) {
    if (baker == nullptr) {
        return bake(scene, settings, options);
    }
    if (scene.space() == Space::flat && settings.tile == 0) {
        const FloatModeScope mode;
        const auto [low, high] = scene.bounds();
        const Result<MeshHeader> header =
            MeshHeader::resolve(Space::flat, settings, std::max(high.x - low.x, high.y - low.y));
        settings.tile = header ? header->settings.tile : 0;
    }
    return baker->bake(scene, settings, options);
}

Result<NavMesh> bake_level(LevelData& level, const std::optional<PolygonMesh>& authored, const BakeSettings& settings,
                           const BakeOptions& options, Baker* baker) {
    const auto named = [&](const Error& error) {
        return failure(error.code(), level.file_name, ": ", error.message());
    };
    if (level.side) {
        return named(invalid("a level that is seen from the side has a jump map, and no navmesh"));
    }
    level.bake_warnings.clear();
    const Result<std::vector<BodySize>> sizes = further_sizes(level.run, settings);
    if (!sizes) {
        return named(sizes.error());
    }
    // Links would put the landmarks out of use, and so would a baker's next bake, so those are measured last.
    BakeSettings first = settings;
    first.landmarks = settings.landmarks && level.links.empty() && baker == nullptr;
    first.more_sizes = *sizes;
    Result<NavMesh> mesh =
        authored ? make_mesh(*authored, first, options) : bake_scene(level.scene, first, options, baker);
    if (!mesh) {
        return named(mesh.error());
    }
    if (!level.obstacles.empty() || !level.links.empty() || first.landmarks != settings.landmarks) {
        if (const Result<> added = add_edits(level, *mesh, settings.landmarks, options.jobs); !added) {
            return named(added.error());
        }
    }
    return mesh;
}

}  // namespace

/// An agent with no height takes the first size that has its radius, so the sizes of those that have one come last.
Result<std::vector<BodySize>> further_sizes(const RunPlan& run, const BakeSettings& settings) {
    std::vector<BodySize> sizes(settings.more_sizes.begin(), settings.more_sizes.end());
    for (const bool with_height : {false, true}) {
        for (const PlannedAgent& agent : run.agents) {
            if (agent.def.height.has_value() != with_height) {
                continue;
            }
            if (const Result<> added = add_size_of(agent, settings, sizes); !added) {
                return failure(added.error().code(), place_of("agents", agent.entry, agent.name), ": ",
                               added.error().message());
            }
        }
    }
    return sizes;
}

Result<> add_edits(LevelData& level, NavMesh& mesh, bool with_landmarks, const Jobs& jobs) {
    MeshEdit edit(mesh);
    for (std::size_t i = 0; i < level.obstacles.size(); ++i) {
        if (!edit.add_obstacle(level.obstacles[i].whole_def(i))) {
            return complaint(edit, place_of("obstacles", i, level.obstacles[i].name));
        }
    }
    std::vector<LinkId> ids;
    for (std::size_t i = 0; i < level.links.size(); ++i) {
        LinkDef def = level.links[i].def;
        def.user_data = i;
        ids.push_back(edit.add_link(def));
        if (!ids.back()) {
            return complaint(edit, place_of("links", i, level.links[i].name));
        }
    }
    if (with_landmarks) {
        edit.refresh_landmarks();
    }
    Result<> applied = edit.apply(jobs);
    if (applied) {
        warn_of_loose_links(level, mesh, ids);
    }
    return applied;
}

}  // namespace detail

Result<NavMesh> Level::bake(const BakeSettings& settings, const BakeOptions& options) {
    return detail::bake_level(*data_, polygons(), settings, options, nullptr);
}

Result<NavMesh> Level::bake(const BakeSettings& settings, const BakeOptions& options, Baker& baker) {
    return detail::bake_level(*data_, polygons(), settings, options, &baker);
}

}  // namespace byway
