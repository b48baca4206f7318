// Scene builders and measurements that the library's tests share. Scenes have y up.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <limits>
#include <ostream>
#include <span>
#include <vector>

#include "byway/bake.hpp"
#include "byway/edit.hpp"
#include "byway/explain.hpp"
#include "byway/query.hpp"
#include "byway/scene.hpp"

namespace byway {

std::ostream& operator<<(std::ostream& out, Vec3 point);
std::ostream& operator<<(std::ostream& out, PathStatus status);
std::ostream& operator<<(std::ostream& out, PathReason reason);

}  // namespace byway

namespace byway::test {

inline constexpr double endless = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// How many cases a seeded test runs. For a longer hunt, set BYWAY_TEST_EFFORT to a whole multiplier.
int cases(int usual);

/// SplitMix64. The standard distributions differ from one library to the next.
class Random {
  public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t bits();
    /// From 0 to `count - 1`.
    int below(std::size_t count) { return static_cast<int>(bits() % count); }
    double between(double low, double high);
    Vec3 within(Vec3 low, Vec3 high) {
        return {between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
    }

  private:
    std::uint64_t state_;
};

double radians(double degrees);
double distance(Vec3 a, Vec3 b);
double plan_distance(Vec3 a, Vec3 b);
double plan_length(const Path& path);
Vec3 mix(Vec3 a, Vec3 b, double share);
/// The corners, and points between them at most `spacing` apart.
std::vector<Vec3> points_along(const Path& path, double spacing);

/// Tilts a scene by shearing it, turns it about y, and moves it.
struct Placement {
    Vec3 offset = {};
    double degrees = 0;
    double rise_per_x = 0;
    double rise_per_z = 0;

    [[nodiscard]] std::array<double, 16> matrix() const;
    Vec3 operator()(Vec3 point) const;
};

std::ostream& operator<<(std::ostream& out, const Placement& placement);

/// First with a scene's zero on or beside the corner of four tiles, then anywhere.
std::vector<Placement> placements();

/// A scene that is built in coordinates of its own.
struct Site {
    Placement place = {};
    Scene scene = Scene();

    ShapeId box(Vec3 min, Vec3 max, ShapeDef def = {});
    /// A slab 0.2 thick, with its top at `y`.
    ShapeId floor(double min_x, double min_z, double max_x, double max_z, double y = 0, const ShapeDef& def = {});
    /// A box from y = 0 to 3 that is never floor.
    ShapeId wall(double min_x, double min_z, double max_x, double max_z);
    ShapeId triangles(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices, ShapeDef def = {});
    /// One welded sheet from `min_z` to `max_z`, through the x and y of each point. It looks up where x grows.
    ShapeId strip(const std::vector<Vec3>& profile, double min_z, double max_z);
    /// `count` steps from `foot` along x, of which the last is one tread deep. Each is `thickness` thick.
    void stairs(Vec3 foot, double width, double tread, double rise, int count, double thickness);
    /// A slab between the radii 1 and 3 round `centre`, with its top at the centre's height. Angles are in radians.
    void wedge(Vec3 centre, double from, double to, double thickness);
};

/// The point at radius 2, on the walking line of a stair of wedges.
Vec3 on_spiral(Vec3 centre, double angle);

/// The 12 triangles of a box, as a model would have them.
ShapeId add_box_of_triangles(Site& site, Vec3 min, Vec3 max, bool with_bottom = true);

/// A room of 20 x 10, with a wall from z = 0 to 6 across its middle.
Site room_with_wall(const Placement& place = {});
/// Ground of 30 x 10, and a deck at y = 3 from x = 10 to 20 and z = 0 to 4.
Site deck(bool with_ramp);
/// A little of everything, over several tiles of 8: storeys, stairs, uneven ground, round things and areas.
Site yard();

/// A box in a flat scene.
ShapeId add_plot(Scene& scene, Vec3 min, Vec3 max, ShapeDef def = {});
/// A flat scene of floors and walls, each given by its lowest and highest corner.
Scene floor_plan(const std::vector<Bounds>& floors, const std::vector<Bounds>& walls = {});
/// A flat square from zero, with pillars in it that are turned at random.
Scene pillared_hall(double width, int pillars, Random& random);

/// Fails the test and returns an empty mesh if the bake fails.
NavMesh baked(const Scene& scene, const BakeSettings& settings = {}, const BakeOptions& options = {});
std::vector<std::byte> saved(const NavMesh& mesh);

/// Makes a batch of changes, and fails the test if it cannot be applied.
template <typename Change>
void edit_mesh(NavMesh& mesh, Change change) {
    MeshEdit edit(mesh);
    change(edit);
    const Result<> applied = edit.apply();
    EXPECT_TRUE(applied) << applied.error().message();
}
std::vector<TileId> loaded_tiles(const NavMesh& mesh);
/// One tile, as it comes back from its blob.
NavMesh tile_blob(const NavMesh& mesh, TileId tile);
inline constexpr Bounds all_space = {{-endless, -endless, -endless}, {endless, endless, endless}};

/// Whether there is ground within 5 cm of the point.
bool is_walkable(const NavMesh& mesh, Vec3 point);
/// Both points are on the mesh, and paths join them both ways.
testing::AssertionResult joins(const NavMesh& mesh, Vec3 a, Vec3 b);
/// Both points are on the mesh, and no path joins them either way.
testing::AssertionResult parts(const NavMesh& mesh, Vec3 a, Vec3 b);
/// Bit for bit.
bool same_path(const Path& a, const Path& b);

testing::AssertionResult is_error(const Error& error, ErrorCode code, std::string_view words);

template <typename T>
testing::AssertionResult fails(const Result<T>& result, ErrorCode code, std::string_view words = {}) {
    return result ? testing::AssertionFailure() << "it succeeded" : is_error(result.error(), code, words);
}

/// Keeps the outline and the triangles that are drawn on it.
struct Drawing : Canvas {
    struct Line {
        Vec3 from;
        Vec3 to;
    };
    struct Triangle {
        std::array<Vec3, 3> corners;
        DrawTag tag;
    };

    void line(Vec3 from, Vec3 to, DrawTag tag) override;
    void triangle(Vec3 a, Vec3 b, Vec3 c, DrawTag tag) override { triangles.push_back({{a, b, c}, tag}); }

    std::vector<Line> outline;
    std::vector<Triangle> triangles;
};

}  // namespace byway::test
