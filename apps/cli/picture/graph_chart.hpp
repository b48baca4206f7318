// A picture of a waypoint graph.
#pragma once

#include <optional>

#include "byway/graph.hpp"
#include "picture/picture.hpp"

namespace byway::cli {

/// The subject gives the words, the axes and the route. None if no point is within the frame.
[[nodiscard]] std::optional<Page> compose_graph(const Graph& graph, const Subject& subject,
                                                const PictureOptions& options);

}  // namespace byway::cli
