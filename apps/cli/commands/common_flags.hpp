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
    std::optional<TypedPoint> from;
    std::optional<TypedPoint> to;
    /// Without its filter, which depends on the level.
    PathOptions options;
    FilterRequest filter;

    /// One end alone is a UsageError.
    [[nodiscard]] bool is_given() const;
    [[nodiscard]] std::optional<Query> query(Space space) const;
};

inline constexpr const char* any_input =
    "A model (.obj .gltf .glb .fbx .ply .stl), a 2D map (.map .mesh), a scene (.json) or a .byway file";

/// INPUT, and the bake settings.
void add_input_flags(const Flags& flags, InputRequest& request, const char* input_help = any_input);
void add_size_flag(const Flags& flags, InputRequest& request);
/// The ends, and who goes between them.
void add_route_flags(const Flags& flags, RouteRequest& request);
/// How hard to search.
void add_search_flags(const Flags& flags, RouteRequest& request);

}  // namespace byway::cli
