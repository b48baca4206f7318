// What a jumping body must not touch. Everything here is in the library's axes.
#pragma once

#include <array>
#include <span>

#include "byway/mesh.hpp"
#include "byway/scene.hpp"
#include "core/groups.hpp"
#include "core/math.hpp"

namespace byway::detail {

/// The space that an upright cylinder passes through while its axis stays over a convex footprint.
struct Sweep {
    /// In either direction. It may be a segment or a point.
    std::span<const Vec2> footprint;
    double radius = 0;
    double bottom = 0;
    double top = 0;
};

/// The triangles of a scene and of a mesh's obstacles, binned on a grid. In a flat scene, walls lie at height 0.
class Blockers {
  public:
    using Triangle = std::array<Vec3, 3>;

    Blockers(const Scene& scene, const NavMesh& mesh);

    [[nodiscard]] bool touch(const Sweep& sweep) const;

  private:
    struct Cells {
        int first_column = 0;
        int last_column = 0;
        int first_row = 0;
        int last_row = 0;
    };

    void bin();
    [[nodiscard]] Cells cells_under(const Bounds& box) const;
    [[nodiscard]] double entry_count() const;

    Array<Triangle> triangles_;
    Bounds bounds_ = no_bounds;
    double cell_ = 1;
    int columns_ = 1;
    int rows_ = 1;
    Lists<std::uint32_t> bins_;
};

}  // namespace byway::detail
