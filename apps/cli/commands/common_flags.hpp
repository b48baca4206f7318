// Flags that several commands take. The requests must outlive the parser's run.
#pragma once

#include <optional>

#include "byway/query.hpp"
#include "filter.hpp"
#include "input.hpp"
#include "parser.hpp"
#include "queries.hpp"

namespace byway::cli {

struct RouteRequest {
    std::optional<TypedPlace> from;
    std::optional<TypedPlace> to;
    std::uint64_t budget = 0;
    /// On a mesh. Without its budget, and its filter, which depends on the level.
    PathOptions options;
    FilterRequest filter;
    /// On a grid.
    int unit_size = 1;
    bool turns_only = false;

    /// One end alone is a UsageError.
    [[nodiscard]] bool is_given() const;
    [[nodiscard]] std::optional<Query> query(Space space, Ends ends) const;
};

inline constexpr const char* any_input =
    "A model (.obj .gltf .glb .fbx .ply .stl), a 2D map (.map .mesh), a Tiled or LDtk map (.tmx .tmj .json "
    ".ldtk), a scene (.json) or a .byway file";

/// INPUT, and the bake settings.
void add_input_flags(const Flags& flags, InputRequest& request, const char* input_help = any_input);
/// For the commands that take every kind of map.
void add_grid_flags(const Flags& flags, InputRequest& request);
void add_size_flag(const Flags& flags, InputRequest& request);
/// The ends, and who goes between them.
void add_route_flags(const Flags& flags, RouteRequest& request);
/// How hard to search.
void add_search_flags(const Flags& flags, RouteRequest& request);

}  // namespace byway::cli
