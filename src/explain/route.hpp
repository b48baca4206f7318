// Why a route fails.
#pragma once

#include "byway/explain.hpp"

namespace byway::detail {

/// The arguments have been checked.
Explanation why_no_route(const NavMesh& mesh, Vec3 start, Vec3 goal, const ExplainOptions& options);

}  // namespace byway::detail
