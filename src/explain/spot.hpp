// Why a spot is not walkable.
#pragma once

#include "explain/inquiry.hpp"

namespace byway::detail {

/// The arguments have been checked.
Explanation why_not_walkable(const NavMesh& mesh, Vec3 point, const ExplainOptions& options);

/// For ground at `point` that `whole` has and the mesh lacks.
Explanation dropped_island(Inquiry& inquiry, const Variant& whole, Vec3 point);
/// For the rules of slope, height and climb.
Explanation missed_figure(const Inquiry& inquiry, Rule rule, const Threshold& threshold, Vec3 place);

}  // namespace byway::detail
