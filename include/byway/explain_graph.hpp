// Why a point of a waypoint graph cannot be used or reached.
#pragma once

#include "byway/explain.hpp"
#include "byway/graph.hpp"
#include "byway/graph_query.hpp"

namespace byway {

/// Who is asking about a graph.
struct GraphExplainOptions {
    GraphFilter filter = {};
    /// Is given each thing that is in the way of a route, in order from the start.
    void (*each)(const Explanation& barrier, void* user) = nullptr;
    void* user = nullptr;
    /// For scratch memory.
    const Allocator* allocator = nullptr;
};

/// Why a path cannot end at a point. An id that the graph does not have is a cause, and not an error.
Result<Explanation> explain_spot(const Graph& graph, PointId point, const GraphExplainOptions& options = {});

/// Why a path is not complete. An end that cannot be used is explained as a spot. Otherwise it names the first barrier
/// on the way with the fewest disabled points and one-way connections, and of those the one that the filter bars least.
/// `measured` is how many barriers that way has.
///
/// If nothing joins the ends at all, the cause is `gap`. `point` and `to_point` are then the nearest two whose
/// connection would make a way, and `measured` is their distance. That pair is chosen without the filter's callbacks.
///
/// It copies the graph, so it is for tools rather than for every frame. It fails only on a filter that is not valid.
Result<Explanation> explain_route(const Graph& graph, PointId start, PointId goal,
                                  const GraphExplainOptions& options = {});

}  // namespace byway
