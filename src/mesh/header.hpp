// All that a bake fixes about a mesh, but its tiles.
#pragma once

#include "mesh/areas.hpp"
#include "mesh/layout.hpp"

namespace byway::detail {

inline constexpr std::size_t most_sizes = 64;

struct MeshHeader {
    Space space = Space::y_up;
    /// Resolved, and without `more_sizes`.
    BakeSettings settings;
    /// At least one. The first is the body of `settings`.
    Array<BodySize> sizes;
    /// An authored mesh is not shrunk, and has one tile, (0, 0), whose corner is at `origin`, in steps. Its surface
    /// holds only the layers' ground.
    bool is_authored = false;
    Vec2 origin;
    AreaTable areas = plain_ground();
    /// If there are any, only the ground that can be reached from them is kept. In the caller's axes.
    Array<Vec3> seeds;
    std::uint64_t source_triangles = 0;
    Bounds source_bounds;

    /// Checks the settings and fills in the automatic ones. `width` is the level's, which only a flat one's tile
    /// follows.
    static Result<MeshHeader> resolve(Space space, const BakeSettings& settings, double width = 0);

    /// Whether the surfaces can be shrunk by another radius.
    [[nodiscard]] Result<> check_radius(double radius) const;
    /// The settings with the body of one size.
    [[nodiscard]] BakeSettings settings_for(const BodySize& size) const;
    [[nodiscard]] Layout layout_for(const BodySize& size) const;
};

}  // namespace byway::detail
