// The levels that byway_hashes bakes. Each has an area 1 that costs more than the ground.
#pragma once

#include "run.hpp"

namespace hashes {

/// A floor 40 wide round `center`, with every kind of collider on it, turned and tilted.
Scene colliders(Vec3 center = {});
/// Hills 48 wide from the origin, with holes and cliffs. Here z is up.
Scene terrain();
/// Ground 30 wide round the origin, and on it three floors 3 apart, with stairs, ramps, rooms and crates.
Scene storeys();
/// A 2D level 100 wide round `center`, of shapes that overlap.
Scene flat_town(Vec3 center = {});

}  // namespace hashes
