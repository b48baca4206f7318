// Walking off the mesh, with the default body: radius 0.4, height 1.8 and climb 0.4.
#include "mesh/terrain.hpp"

#include <cmath>
#include <functional>

#include "support/support.hpp"

namespace byway::test {
namespace {

constexpr double radius = 0.4;
/// How far a baked wall may be from the true one.
constexpr double tolerance = 0.04;

/// A mesh's terrain, in world units.
class Terrain {
  public:
    explicit Terrain(NavMesh mesh) : mesh_(std::move(mesh)) {}
    explicit Terrain(const Result<NavMesh>& made) : mesh_(made ? *made : NavMesh()) { EXPECT_TRUE(made); }

    [[nodiscard]] std::optional<double> floor(Vec3 point, double rise = 0.41) const {
        const detail::Layout& layout = net().layout;
        const std::optional<double> height = detail::floor_under(net(), layout.to_steps(point), rise / layout.step);
        return height ? std::optional(*height * layout.step) : std::nullopt;
    }

    /// One move towards `to`, with no change of height.
    [[nodiscard]] Vec3 bump(Vec3 from, Vec3 to, double size = radius) const {
        const detail::Layout& layout = net().layout;
        const Vec3 start = layout.to_steps(from);
        const Vec3 end = layout.to_steps(to);
        const detail::Vec2 at = detail::bump_along(*detail::MeshData::of(mesh_), net(), start,
                                                   {end.x - start.x, end.y - start.y}, size / layout.step);
        return layout.to_world({at.x, at.y, start.z});
    }

    /// One step of a body with y up, which then drops by up to `drop`.
    [[nodiscard]] Vec3 step(Vec3 at, Vec3 move, double drop) const {
        at = bump(at, {at.x + move.x, at.y, at.z + move.z});
        at.y = std::max(at.y - drop, floor(at).value_or(-endless));
        return at;
    }

    /// Where a body ends that makes the steps which lead from one point to another in the open.
    [[nodiscard]] Vec3 walk(Vec3 from, Vec3 to, double drop = 0.2) const {
        constexpr int steps = 100;
        const Vec3 move = {(to.x - from.x) / steps, 0, (to.z - from.z) / steps};
        for (int i = 0; i < steps; ++i) {
            from = step(from, move, drop);
        }
        return from;
    }

  private:
    [[nodiscard]] const detail::Net& net() const { return *detail::MeshData::net_of(mesh_, 0); }

    NavMesh mesh_;
};

struct Walk {
    Vec3 from;
    Vec3 to;
    /// A height of `-endless` is a fall that does not end.
    Vec3 end;
    double drop = 0.2;
};

void expect_walks(const std::function<void(Site&)>& build, const std::vector<Walk>& walks) {
    bool has_small_tiles = false;
    for (const Placement& place : placements()) {
        Site site{place};
        build(site);
        has_small_tiles = !has_small_tiles;
        const Terrain terrain(baked(site.scene, {.tile = has_small_tiles ? 2.0 : 32.0}));
        for (const auto& [from, to, end, drop] : walks) {
            const Vec3 at = terrain.walk(place(from), place(to), drop);
            const Vec3 expected = place({end.x, end.y == -endless ? 0 : end.y, end.z});
            const bool is_at_height = end.y == -endless ? !terrain.floor(at) : std::abs(at.y - expected.y) < tolerance;
            ASSERT_TRUE(plan_distance(at, expected) < tolerance && is_at_height)
                << place << ": from " << from << " to " << to << " ends at " << at << " and not " << expected;
        }
    }
}

void ground(Site& site) { site.floor(-8, -8, 8, 8); }

TEST(Terrain, ARailingStopsABodyAndTheOpenPartOfTheSameEdgeDoesNot) {
    // On the deck, flush with its edge, and just off it.
    for (const double x : {1.9, 2.0, 2.05}) {
        SCOPED_TRACE(x);
        const auto build = [&](Site& site) {
            ground(site);
            site.floor(-2, -4, 2, 4, 3);
            site.box({x, 3, -4}, {x + 0.1, 4, -0.6}, {.role = Role::wall});
            site.box({x, 3, 0.6}, {x + 0.1, 4, 4});
        };
        const double stop = std::min(x, 2.0) - radius;
        expect_walks(build, {{{0, 3, -2}, {5, 3, -2}, {stop, 3, -2}},
                             {{0, 3, 2}, {5, 3, 2}, {stop, 3, 2}},
                             {{0, 3, 0}, {5, 3, 0}, {5, 0, 0}},
                             {{0, 3, 2}, {-5, 3, 2}, {-5, 0, 2}},
                             {{0, 0, 2}, {5, 0, 2}, {5, 0, 2}}});
    }
}

TEST(Terrain, ABodySlidesAlongAWallAndStopsInACorner) {
    const auto build = [](Site& site) {
        ground(site);
        site.wall(2, -6, 2.2, 6);
        site.box({-6, 0, 4}, {2, 0.1, 4.2}, {.role = Role::wall});
    };
    expect_walks(build, {{{0, 0, -3}, {5, 0, 1}, {1.6, 0, 1}}, {{0, 0, 0}, {5, 0, 7}, {1.6, 0, 3.6}}});
}

TEST(Terrain, TheRimOfALevelIsALedge) {
    expect_walks(ground, {{{6, 0, 0}, {10, 0, 1}, {10, -endless, 1}}, {{6, 0, 0}, {7.95, 0, 0}, {7.95, 0, 0}}});
}

TEST(Terrain, ATallStepIsAWallFromBelowAndALedgeFromAbove) {
    for (const double height : {0.39, 0.42, 1.0, 3.0}) {
        SCOPED_TRACE(height);
        const auto build = [&](Site& site) {
            ground(site);
            site.box({0, 0, -3}, {4, height, 3});
        };
        const Vec3 end = height < 0.4 ? Vec3{2, height, 0} : Vec3{-radius, 0, 0};
        expect_walks(build, {{{-2, 0, 0}, {2, 0, 0}, end}, {{1, height, 0}, {-1, 0, 0}, {-1, 0, 0}, endless}});
    }
}

TEST(Terrain, ALowCeilingIsAWall) {
    const auto build = [](Site& site) {
        ground(site);
        site.box({0, 1.7, -6}, {1, 1.9, -3});
        site.box({0, 1.85, 3}, {1, 2.5, 6});
        site.strip({{0, 1, 0}, {3, 1, 0}}, -1, 1);
    };
    expect_walks(build, {{{-2, 0, -4.5}, {2, 0, -4.5}, {-radius, 0, -4.5}},
                         {{-2, 0, 4.5}, {2, 0, 4.5}, {2, 0, 4.5}},
                         {{-2, 0, 0}, {2, 0, 0}, {-radius, 0, 0}}});
}

TEST(Terrain, ASteepSlopeIsAWallFromBelowAndALedgeFromAbove) {
    const auto build = [](Site& site) { site.strip({{-6, 0, 0}, {0, 0, 0}, {1.5, 2, 0}, {6, 2, 0}}, -3, 3); };
    expect_walks(build, {{{-2, 0, 0}, {2, 0, 0}, {-radius, 0, 0}}, {{3, 2, 0}, {-4, 0, 0}, {-4, 0, 0}, 0.05}});
}

TEST(Terrain, StairsAreClimbedAndTheirOpenSidesAreLedges) {
    const auto build = [](Site& site) {
        ground(site);
        site.stairs({0, 0, 0}, 2, 0.25, 0.35, 8, 3);
        site.box({2, 0, -1}, {4, 2.8, 1});
    };
    expect_walks(build, {{{-2, 0, 0}, {3, 0, 0}, {3, 2.8, 0}},
                         {{3, 2.8, 0}, {-2, 0, 0}, {-2, 0, 0}},
                         {{1.12, 1.75, 0}, {1.12, 0, 3}, {1.12, 0, 3}},
                         {{1.62, 0, 3}, {1.62, 0, 0}, {1.62, 0, 1 + radius}}});
}

TEST(Terrain, ARampThatLeadsOverItsOwnGroundHasNoWallsWhereLayersMeet) {
    const auto build = [](Site& site) {
        ground(site);
        site.strip({{-6, 0, 0}, {0, 3, 0}, {6, 3, 0}}, -1.5, 1.5);
    };
    // Under the ramp, the headroom runs out at a height of 1.8.
    expect_walks(build, {{{-7, 0, 0}, {5, 0, 0}, {5, 3, 0}},
                         {{-2, 2, 0}, {-2, 0, 4}, {-2, 0, 4}},
                         {{5, 0, 0}, {-4, 0, 0}, {-2.4 + radius, 0, 0}}});
}

TEST(Terrain, ABodyLandsOnAPadThatHasNoPolygon) {
    for (const Placement& place : placements()) {
        Site site{place};
        ground(site);
        site.floor(39.7, -0.3, 40.3, 0.3, -5);
        const NavMesh mesh = baked(site.scene);
        ASSERT_FALSE(is_walkable(mesh, place({40, -5, 0})));
        const Terrain terrain(mesh);
        EXPECT_NEAR(terrain.floor(place({40.28, 9, 0.28})).value_or(endless), place({40, -5, 0}).y, 1e-3) << place;
        EXPECT_FALSE(terrain.floor(place({40.4, 9, 0}))) << place;
        EXPECT_FALSE(terrain.floor(place({40, -5.5, 0}))) << place;
    }
}

TEST(Terrain, ABodyInTheAirMeetsWhatIsAtItsHeight) {
    const auto build = [](Site& site) {
        ground(site);
        site.box({0, 0, -7}, {1, 9, -4}, {.role = Role::wall});
        site.box({0, 0, -2}, {1, 2, 2});
        site.box({0, 3, 4}, {1, 9, 7});
    };
    expect_walks(build, {{{-2, 5, -5.5}, {3, 5, -5.5}, {-radius, 5, -5.5}, 0},
                         {{-2, 5, 0}, {3, 5, 0}, {3, 5, 0}, 0},
                         {{-2, 5, 5.5}, {3, 5, 5.5}, {-radius, 5, 5.5}, 0},
                         {{-2, 1, 5.5}, {3, 1, 5.5}, {3, 1, 5.5}, 0}});
}

TEST(Terrain, ABodyThatIsTooNearAWallGetsNoNearerAndMayLeave) {
    const auto build = [](Site& site) {
        ground(site);
        site.wall(0, -6, 0.05, 6);
    };
    expect_walks(build, {{{-0.1, 0, 0}, {1, 0, 2}, {-0.1, 0, 2}}, {{-0.1, 0, 0}, {-2, 0, 1}, {-2, 0, 1}}});
}

TEST(Terrain, CarvingObstaclesAreWallsAtTheirOwnHeightAndNeverFloors) {
    Site site;
    ground(site);
    NavMesh mesh = baked(site.scene, {.tile = 4});
    edit_mesh(mesh, [](MeshEdit& edit) {
        edit.add_obstacle({.position = {0, 0.5, -6}, .size = {2, 1, 2}});
        edit.add_obstacle({.shape = ObstacleShape::cylinder, .position = {0, 0.5, -2}, .radius = 1, .height = 1});
        edit.add_obstacle({.position = {0, 2.5, 2}, .size = {2, 1, 2}});
        edit.add_obstacle({.position = {0, 0.5, 6}, .size = {2, 1, 2}, .paint = edit.define_area("mud")});
    });
    const Terrain terrain(mesh);
    EXPECT_LT(distance(terrain.walk({-3, 0, -6}, {3, 0, -5.5}), {-1.4, 0, -5.5}), 1e-6);
    EXPECT_LT(distance(terrain.bump({-3, 0, -2}, {3, 0, -2}), {-1.4, 0, -2}), 1e-6);
    EXPECT_LT(distance(terrain.walk({-3, 0, 2}, {3, 0, 2}), {3, 0, 2}), 1e-6);
    EXPECT_LT(distance(terrain.walk({-3, 0, 6}, {3, 0, 6}), {3, 0, 6}), 1e-6);
    EXPECT_LT(distance(terrain.walk({0, 0, -6}, {3, 0, -6}), {3, 0, -6}), 1e-6) << "a covered body can get out";
    EXPECT_EQ(terrain.floor({0, 3, -6}), 0);
}

TEST(Terrain, AnUnloadedTileIsAWall) {
    Site site;
    ground(site);
    NavMesh mesh = baked(site.scene, {.tile = 4});
    edit_mesh(mesh, [](MeshEdit& edit) { edit.unload_tile({0, 0}); });
    const Terrain terrain(mesh);
    EXPECT_LT(distance(terrain.walk({-2, 0, 1}, {2, 0, 3}), {-radius, 0, 3}), 1e-6);
    EXPECT_FALSE(terrain.floor({2, 1, 2}));
}

TEST(Terrain, EveryEdgeOfAFlatFloorIsAWall) {
    const Terrain terrain(baked(floor_plan({{{0, 0}, {20, 10}}}, {{{9, 0}, {10, 5}}}), {.tile = 4}));
    EXPECT_LT(distance(terrain.bump({7, 2}, {11, 3}), {8.6, 3}), 2e-3);
    EXPECT_LT(distance(terrain.bump({7, 8}, {13, 12}), {13, 9.6}), 2e-3);
    EXPECT_EQ(terrain.floor({0.01, 0.01}), 0);
    EXPECT_FALSE(terrain.floor({9.5, 2}));
}

TEST(Terrain, AuthoredEdgesAreLedgesIn3DAndWallsWhenFlat) {
    const std::vector<std::uint32_t> indices = {0, 1, 2, 0, 2, 3};
    const std::vector<Vec3> slope = {{0, 0, 0}, {4, 2, 0}, {4, 2, 4}, {0, 0, 4}};
    const Terrain solid(make_mesh({.vertices = slope, .indices = indices}));
    EXPECT_LT(distance(solid.walk({0.5, 0.25, 2}, {3, 0, 1}), {3, 1.5, 1}), 2e-3);
    const Vec3 fallen = solid.walk({3, 1.5, 2}, {6, 0, 2});
    EXPECT_NEAR(fallen.x, 6, 1e-6);
    EXPECT_FALSE(solid.floor(fallen));

    const std::vector<Vec3> square = {{0, 0}, {4, 0}, {4, 4}, {0, 4}};
    const Terrain flat(make_mesh({.space = Space::flat, .vertices = square, .indices = indices}));
    EXPECT_LT(distance(flat.bump({1, 2}, {6, 3}), {4, 3}), 2e-3);
    EXPECT_LT(distance(flat.bump({4, 2}, {6, 3}), {4, 3}), 2e-3);
}

TEST(Terrain, WallsAndPanelsAreSaved) {
    Site site;
    ground(site);
    site.box({0, 0, -2}, {1, 0.2, 2}, {.role = Role::wall});
    site.box({4, 3, -2}, {5, 9, 2});
    const Terrain terrain(NavMesh::load(saved(baked(site.scene))));
    EXPECT_NEAR(terrain.bump({-2, 0, 0}, {2, 0, 0}).x, -radius, tolerance);
    EXPECT_NEAR(terrain.bump({2, 5, 0}, {6, 5, 0}).x, 4 - radius, tolerance);
}

/// A box that is turned about y.
struct Block {
    Placement place;
    Vec3 half;

    /// Whether a body's axis, from a step over its feet to its head, passes through the box on a level move.
    [[nodiscard]] bool is_crossed(Vec3 from, Vec3 to) const {
        if (from.y + 0.45 > place.offset.y + half.y || from.y + 1.75 < place.offset.y - half.y) {
            return false;
        }
        const auto along = [&](Vec3 point, Vec3 axis) {
            const Vec3 turned = Placement{.degrees = place.degrees}(axis);
            return std::abs((point.x - place.offset.x) * turned.x + (point.z - place.offset.z) * turned.z);
        };
        for (int i = 0; i <= 16; ++i) {
            const Vec3 point = mix(from, to, i / 16.0);
            if (along(point, {1, 0, 0}) < half.x - 0.002 && along(point, {0, 0, 1}) < half.z - 0.002) {
                return true;
            }
        }
        return false;
    }
};

/// Solid boxes, standing or floating, which may overlap, in a walled yard.
std::vector<Block> add_blocks(Site& site, Random& random) {
    ground(site);
    for (const double side : {-8.0, 7.8}) {
        site.box({side, 0, -8}, {side + 0.2, 12, 8});
        site.box({-8, 0, side}, {8, 12, side + 0.2});
    }
    std::vector<Block> blocks;
    for (int i = 0; i < 24; ++i) {
        const Vec3 half = random.within({0.3, 0.22, 0.3}, {1.5, 1.5, 1.5});
        Vec3 centre = random.within({-7, 0, -7}, {7, 4, 7});
        centre.y = half.y + (i % 3 == 0 ? centre.y : 0);
        blocks.push_back({{centre, random.between(0, 360)}, half});
        site.place = blocks.back().place;
        site.box({-half.x, -half.y, -half.z}, half);
    }
    return blocks;
}

TEST(Terrain, ABodyNeverPassesThroughASolidBox) {
    int blocked = 0;
    int falling = 0;
    for (int seed = 0; seed < cases(20); ++seed) {
        Random random(seed);
        Site site;
        const std::vector<Block> blocks = add_blocks(site, random);
        const Terrain terrain(baked(site.scene, {.tile = seed % 2 == 0 ? 4.0 : 32.0, .min_island = 0}));
        for (int body = 0; body < 20; ++body) {
            Vec3 at = random.within({-7, 8, -7}, {7, 8, 7});
            Vec3 move;
            for (int step = 0; step < 300; ++step) {
                move = step % 30 == 0 ? random.within({-0.2, 0, -0.2}, {0.2, 0, 0.2}) : move;
                const Vec3 next = terrain.step(at, move, 0.15);
                ASSERT_TRUE(
                    next.y > -1e-3 &&
                    std::ranges::none_of(
                        blocks, [&](const Block& block) { return block.is_crossed(at, {next.x, at.y, next.z}); }))
                    << "seed " << seed << ", body " << body << ": from " << at << " to " << next;
                blocked += static_cast<int>(plan_distance(at, next) < 0.9 * plan_distance({}, move));
                falling += static_cast<int>(next.y < at.y - 0.1);
                at = next;
            }
        }
    }
    EXPECT_GT(blocked, 10000);
    EXPECT_GT(falling, 10000);
}

}  // namespace
}  // namespace byway::test
