// A scene's triangles, each classed as floor or not, with what only its whole shape can tell about it.
#pragma once

#include "bake3d/body.hpp"
#include "scene/scene_data.hpp"

namespace byway::detail {

enum class FaceKind : std::uint8_t {
    floor,
    blocker,  ///< Too steep, or looking down. It blocks from a step above a floor.
    wall,     ///< Blocks however low it is.
};

struct FaceFacts {
    FaceKind kind = FaceKind::blocker;
    Area area = 0;
    /// Bit i is set if no floor carries on beyond the edge from corner i to the next. Only floors have any.
    std::uint8_t open_edges = 0;
    /// A steep face that looks up, and falls by no more than a step.
    bool is_bevel = false;
    /// A floor that was turned over, because both sides count.
    bool is_flipped = false;
    std::uint32_t shell = none;
};

struct SoupTriangle : FaceFacts {
    Corners corners = {};
};

/// Triangles that enclose a space.
struct Shell {
    /// Positive for a solid, and negative for a room.
    double volume = 0;
    /// A shell with an open bottom does not hold a floor that is lower than this.
    double bottom = -infinity;
};

struct Paint {
    Area area = 0;
    Bounds bounds = no_bounds;
    /// Anticlockwise in plan view.
    Array<std::array<Vec3, 3>> footprint;
};

/// In bits from the world's zero.
struct Soup {
    Array<Vec3> vertices;
    Array<SoupTriangle> triangles;
    Array<Shell> shells;
    Array<Paint> paints;

    [[nodiscard]] std::array<Vec3, 3> corners_of(const SoupTriangle& triangle) const {
        return {vertices[triangle.corners[0]], vertices[triangle.corners[1]], vertices[triangle.corners[2]]};
    }
};

/// Its z is twice the area in plan view, or 0 if that may be only rounding. Three corners in a line have a normal of
/// noise, whose plane need not even hold them, so they count as an upright face.
inline Vec3 normal_of(const std::array<Vec3, 3>& corners) {
    // Of the product of two sides' lengths. It is a million times the noise.
    constexpr double least_share = 1e-10;
    // In squared bits. Far below it, squares are rounded to zero and reciprocals overflow.
    constexpr double least_area = 1e-100;
    const Vec3 ab = corners[1] - corners[0];
    const Vec3 ac = corners[2] - corners[0];
    const Vec3 normal = cross(ab, ac);
    const double least_square = least_share * least_share * dot(ab, ab) * dot(ac, ac) + least_area * least_area;
    return {normal.x, normal.y, normal.z * normal.z > least_square ? normal.z : 0};
}

/// Whether a face with this normal is flat enough. A hair over the limit passes, as models are stored in floats.
class SlopeTest {
  public:
    explicit SlopeTest(double degrees) : cosine_(direction(degrees + 0.01).x) {}
    bool operator()(Vec3 normal) const {
        return normal.z > 0 && normal.z * normal.z >= cosine_ * cosine_ * dot(normal, normal);
    }

  private:
    double cosine_;
};

/// Of some of the scene's shapes. No shape affects the facts about another.
Soup make_soup(const SceneData& scene, std::span<const SceneShape> shapes, const BakeSettings& settings,
               const BakeBody& body);

}  // namespace byway::detail
