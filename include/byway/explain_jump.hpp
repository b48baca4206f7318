// Why a side-scroller's body cannot stand or go somewhere.
#pragma once

#include "byway/explain.hpp"
#include "byway/jump_query.hpp"

namespace byway {

/// Why a point is not on a span: `inside_solid`, `headroom`, `hazard` or `no_floor`. These two fail only on bad input.
Result<Explanation> explain_spot(const JumpMap& map, Vec3 point, int body = 0);

/// Why a path is not complete. An end that is far from any span is explained as a spot. Otherwise it finds the way that
/// needs the shortest leaps which the body cannot make, and names the first: a `gap`, a `step` that is too high, a
/// `fall` that is too deep, a `hazard`, a `wall`, or too little `headroom`. It is for tools rather than for every
/// frame.
Result<Explanation> explain_route(const JumpMap& map, Vec3 start, Vec3 goal, const JumpPathOptions& options = {});

}  // namespace byway
