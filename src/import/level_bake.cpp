// From a level to its finished navmesh.
#include "byway/edit.hpp"
#include "import/level_data.hpp"
#include "import/problem.hpp"
#include "import/text.hpp"

namespace byway {
namespace detail {
namespace {

std::string place_of(std::string_view list, std::size_t index, std::string_view name) {
    return join(list, "[", index, "]", name.empty() ? "" : join(" (", in_quotes(name), ")"));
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

Result<> add_edits(LevelData& level, NavMesh& mesh, bool with_landmarks, const Jobs& jobs) {
    MeshEdit edit(mesh);
    for (std::size_t i = 0; i < level.obstacles.size(); ++i) {
        ObstacleDef def = level.obstacles[i].def;
        def.points = level.obstacles[i].points;
        def.user_data = i;
        if (!edit.add_obstacle(def)) {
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

}  // namespace
}  // namespace detail

using namespace detail;

Result<NavMesh> Level::bake(const BakeSettings& settings, const BakeOptions& options) {
    const auto named = [&](const Error& error) {
        return failure(error.code(), data_->file_name, ": ", error.message());
    };
    data_->bake_warnings.clear();
    // Links would put the landmarks out of use, so those are measured after them.
    BakeSettings first = settings;
    first.landmarks = settings.landmarks && data_->links.empty();
    const std::optional<PolygonMesh> authored = polygons();
    Result<NavMesh> mesh = authored ? make_mesh(*authored, first, options) : byway::bake(scene(), first, options);
    if (!mesh) {
        return named(mesh.error());
    }
    if (!data_->obstacles.empty() || !data_->links.empty()) {
        if (const Result<> added = add_edits(*data_, *mesh, settings.landmarks, options.jobs); !added) {
            return named(added.error());
        }
    }
    return mesh;
}

}  // namespace byway
