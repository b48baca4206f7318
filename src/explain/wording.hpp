// Puts explanations into words.
#pragma once

#include <string_view>

#include "byway/explain.hpp"

namespace byway::detail {

inline constexpr const char* nothing_in_the_way = "nothing is in the way";

/// Text that is too long loses its end.
Explanation with_text(Explanation explanation, std::string_view text);
/// Fills in the usual sentence for the cause, from the other fields.
Explanation worded(Explanation explanation, const NavMesh& mesh);
/// The same, with a clause of the caller's own after "POSITION ".
Explanation worded(Explanation explanation, const NavMesh& mesh, std::string_view clause);
/// For a gap between two points.
Explanation worded_gap(Vec3 near_side, Vec3 far_side, const NavMesh& mesh);

}  // namespace byway::detail
