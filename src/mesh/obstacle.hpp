// An obstacle, checked and put into steps.
#pragma once

#include <array>

#include "mesh/header.hpp"

namespace byway::detail {

inline constexpr std::size_t most_obstacle_points = 4096;

/// In plan view and world units, anticlockwise. A cylinder has none.
void find_corners(const ObstacleDef& def, Space space, Array<Vec2>& corners);
/// Infinite in a flat space.
double height_of(const ObstacleDef& def, Space space);

/// An error if none of its own shape's measures is given, and another's is: `shape` has then been forgotten. Measures
/// that it had `before` do not count as given, since it may have been read back and changed.
Result<> check_shape_is_meant(const ObstacleDef& def, const ObstacleDef& before);

struct Obstacle {
    /// Its `points` are the ones here.
    ObstacleDef def;
    Array<Vec3> points;
    std::uint32_t generation = 0;
    /// In steps. The corners are anticlockwise, and a cylinder has none.
    Array<Vec2> corners;
    Bounds bounds = no_bounds;
    std::array<Box, 1> places;

    /// Checks a definition against the mesh that it is for.
    static Result<std::shared_ptr<const Obstacle>> make(const ObstacleDef& def, std::uint32_t generation,
                                                        const MeshHeader& header);

    /// Anticlockwise. A cylinder's is grown by `margin`, and lies outside the true circle. Others' are not grown.
    void outline(double margin, Array<Vec2>& ring) const;
    /// How far beyond its bounds it changes the ground.
    [[nodiscard]] double reach(double erosion) const;
};

}  // namespace byway::detail
