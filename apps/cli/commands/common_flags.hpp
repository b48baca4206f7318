// Flags that several commands take. The requests must outlive the parser's run.
#pragma once

#include <optional>

#include "byway/mesh.hpp"
#include "input.hpp"
#include "parser.hpp"
#include "queries.hpp"

namespace byway::cli {

struct RouteRequest {
    std::optional<Vec3> from;
    std::optional<Vec3> to;
    PathOptions options;

    /// None if neither end was given. One end alone is a UsageError.
    [[nodiscard]] std::optional<Query> query() const;
};

/// INPUT, and the bake settings.
void add_input_flags(const Flags& flags, InputRequest& request);
void add_route_flags(const Flags& flags, RouteRequest& request);

}  // namespace byway::cli
