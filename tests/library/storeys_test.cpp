// Queries, obstacles, links and drawing where one floor lies over another, against closed forms.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "support/support.hpp"

namespace byway::test {
namespace {

/// For a radius of 0.5, the deck is from x = 10.5 to 19.5 and z = 0.5 to 3.5, and the ground is 29 by 9.
NavMesh two_storeys() { return baked(deck(false).scene, {.radius = 0.5, .tile = 8}); }

/// A bake finds edges to 1/16 of a cell.
constexpr double edge_error = 0.02;
constexpr Vec3 below = {15, 0, 2.5};
constexpr Vec3 above = {15, 3, 2.5};

TEST(Storeys, RaysSlidesAndEdgesKeepToTheOneThatTheyStartOn) {
    const NavMesh mesh = two_storeys();
    MeshQuery query;
    EXPECT_FALSE(query.raycast(mesh, below, {15, 3, 8}).value().blocked);
    const RayHit hit = query.raycast(mesh, above, {15, 0, 8}).value();
    EXPECT_TRUE(hit.blocked);
    EXPECT_LT(distance(hit.position, {15, 3, 3.5}), edge_error);

    EXPECT_LT(distance(query.slide(mesh, below, {16, 3, 4.5}).value().position, {16, 0, 4.5}), edge_error);
    EXPECT_LT(distance(query.slide(mesh, above, {16, 0, 4.5}).value().position, {16, 3, 3.5}), edge_error);

    EXPECT_LT(distance(query.nearest_edge(mesh, below).value().position, {15, 0, 0.5}), edge_error);
    EXPECT_LT(distance(query.nearest_edge(mesh, above).value().position, {15, 3, 3.5}), edge_error);
    for (const double y : {-0.5, -0.3, 0.3, 0.5, 2.5, 2.7, 3.3, 3.5}) {
        EXPECT_EQ(query.is_walkable(mesh, {15, y, 2}), std::min(std::abs(y), std::abs(y - 3)) < 0.4) << y;
    }
}

TEST(Storeys, ABoxListsThePolygonsThatItMeets) {
    const NavMesh mesh = two_storeys();
    MeshQuery query;
    const auto area_in = [&](const Bounds& box) {
        double area = 0;
        for (const MeshPolygon& polygon : query.polygons_in(mesh, box)) {
            Vec3 last = polygon.corners.back();
            for (const Vec3 corner : polygon.corners) {
                area += (last.z * corner.x - last.x * corner.z) / 2;
                last = corner;
            }
        }
        return area;
    };
    EXPECT_NEAR(area_in(all_space), 29 * 9 + 9 * 3, 1.5);
    EXPECT_NEAR(area_in({{0, 2, 0}, {30, 4, 10}}), 9 * 3, 0.5);
    EXPECT_NEAR(area_in({{17, 2, 1}, {18, 4, 2}}), 3.5 * 3, 0.3);
    EXPECT_EQ(area_in({{0, 1, 0}, {30, 2, 10}}), 0);
}

TEST(Storeys, RandomPointsAreSharedByAreaAndFollowTheirSeed) {
    const NavMesh mesh = two_storeys();
    const auto draw = [&](std::uint64_t seed, const RandomOptions& options) {
        RandomState random = {seed};
        std::vector<Vec3> points(20000);
        EXPECT_TRUE(MeshQuery().random_points(mesh, random, points, options));
        return points;
    };
    const auto share_on_deck = [&](const RandomOptions& options) {
        const std::vector<Vec3> points = draw(1, options);
        return static_cast<double>(std::ranges::count_if(points, [](Vec3 at) { return at.y > 1; })) / 20000;
    };
    EXPECT_NEAR(share_on_deck({}), 27.0 / (27 + 261), 0.01);
    EXPECT_EQ(share_on_deck({.center = above, .reachable = true}), 1);
    EXPECT_EQ(share_on_deck({.center = below, .reachable = true}), 0);
    EXPECT_TRUE(draw(1, {}) == draw(1, {}));
    EXPECT_FALSE(draw(1, {}) == draw(2, {}));
}

TEST(Storeys, EachShapeOfObstacleIsGrownByEachRadiusAtItsOwnHeight) {
    const std::array larger = {BodySize{.radius = 0.9}};
    const NavMesh bare = baked(deck(false).scene, {.radius = 0.3, .more_sizes = larger});
    const std::array<Vec3, 4> square = {{{-0.5, 0, -0.5}, {0.5, 0, -0.5}, {0.5, 0, 0.5}, {-0.5, 0, 0.5}}};
    for (const ObstacleShape shape : {ObstacleShape::box, ObstacleShape::cylinder, ObstacleShape::polygon}) {
        for (const double floor : {0, 3}) {
            SCOPED_TRACE(testing::Message() << "shape " << static_cast<int>(shape) << " on " << floor);
            NavMesh mesh = bare;
            ObstacleDef obstacle = {.shape = shape, .position = {15, floor + 0.5, 2}};
            if (shape == ObstacleShape::polygon) {
                obstacle.points = square;
            }
            ASSERT_TRUE(mesh.add_obstacle(obstacle));
            for (const int size : {0, 1}) {
                const auto ray_at = [&](double y) {
                    return MeshQuery().raycast(mesh, {12, y, 2}, {18, y, 2}, {.size = size}).value();
                };
                EXPECT_NEAR(ray_at(floor).position.x, 14.5 - mesh.size(size).radius, 0.05);
                EXPECT_FALSE(ray_at(3 - floor).blocked);
            }
        }
    }
}

TEST(Storeys, ALinkSnapsCostsItsLengthMovesAndSaysWhenItIsLoose) {
    NavMesh mesh = two_storeys();
    LinkDef ladder = {.from = {15, 3.3, 4}, .to = {15, -0.2, 7.5}};
    const LinkId id = *mesh.add_link(ladder);
    const auto cost_down = [&] { return MeshQuery().find_path(mesh, {15, 3, 3.5}, {15, 0, 7.5}).cost(); };
    EXPECT_LT(distance(mesh.link_ends(id).from.value(), {15, 3, 3.5}), edge_error);
    EXPECT_LT(distance(mesh.link_ends(id).to.value(), {15, 0, 7.5}), edge_error);
    EXPECT_NEAR(cost_down(), 5, 0.05);
    EXPECT_TRUE(joins(mesh, above, below));

    edit_mesh(mesh, [&](MeshEdit& edit) {
        ladder.area = edit.define_area("ladder", 3);
        edit.set_link(id, ladder);
    });
    EXPECT_NEAR(cost_down(), 15, 0.15);
    ladder.to = {15, 0, 3.5};
    ASSERT_TRUE(mesh.set_link(id, ladder));
    EXPECT_NEAR(cost_down(), 3 * 3 + 4, 0.15);

    ladder.snap_range = 0.4;
    ASSERT_TRUE(mesh.set_link(id, ladder));
    EXPECT_TRUE(!mesh.link_ends(id).from && mesh.link_ends(id).to);
    EXPECT_TRUE(parts(mesh, above, below));
}

TEST(Storeys, CostsToManyGoalsTakeOneSearchAndKnowWhichIsCutOff) {
    const NavMesh mesh = two_storeys();
    const Vec3 start = {1, 0, 1};
    std::vector<Vec3> goals = {{29, 0, 9}, above};
    for (int x = 2; x < 29; ++x) {
        goals.push_back({1.0 * x, 0, 2});
    }
    std::vector<double> costs(goals.size());
    const auto passages_for = [&](std::size_t count) {
        int asked = 0;
        const auto note = [](const Passage& /*passage*/, void* user) {
            return ++*static_cast<int*>(user) > 0 ? 1.0 : 0;
        };
        EXPECT_EQ(MeshQuery().find_costs(mesh, start, std::span(goals).first(count), costs,
                                         {.cost_factor = note, .user = &asked}),
                  PathReason::none);
        return asked;
    };
    const int for_the_farthest = passages_for(1);
    EXPECT_LT(passages_for(goals.size()), 3 * for_the_farthest);

    ASSERT_EQ(MeshQuery().find_costs(mesh, start, goals, costs), PathReason::none);
    for (std::size_t goal = 0; goal < goals.size(); ++goal) {
        EXPECT_TRUE(goals[goal] == above ? costs[goal] == endless
                                         : std::abs(costs[goal] - distance(start, goals[goal])) < 0.01)
            << goals[goal] << " costs " << costs[goal];
    }
}

/// The heights of all that was drawn, in tenths, by kind.
struct Heights : Canvas {
    [[nodiscard]] bool wants(DrawKind kind) const override { return kind != unwanted; }
    void point(Vec3 at, DrawTag tag) override { of[tag.kind].insert(std::lround(10 * at.y)); }
    void line(Vec3 from, Vec3 /*to*/, DrawTag tag) override { point(from, tag); }
    void triangle(Vec3 a, Vec3 /*b*/, Vec3 /*c*/, DrawTag tag) override { point(a, tag); }

    std::optional<DrawKind> unwanted;
    std::map<DrawKind, std::set<long>> of;
};

TEST(Drawings, HaveASheetForEachStoreyAndLeaveOutAnyKind) {
    Site site = deck(false);
    site.wall(25, 0, 26, 4);
    NavMesh mesh = baked(site.scene, {.radius = 0.5, .tile = 8});
    edit_mesh(mesh, [](MeshEdit& edit) {
        edit.add_link({.from = {15, 3, 3}, .to = {15, 0, 7}});
        edit.add_link({.from = above, .to = below, .enabled = false});
        edit.add_link({.from = below, .to = {90, 0, 0}});
        edit.add_obstacle({.position = {5, 0.5, 5}});
        edit.add_obstacle({.position = {8, 0, 8}, .paint = edit.define_area("mud")});
    });
    const auto drawn_without = [&](std::optional<DrawKind> unwanted) {
        Heights heights;
        heights.unwanted = unwanted;
        site.scene.draw(heights);
        mesh.draw(heights);
        MeshQuery().find_path(mesh, above, below).draw(heights);
        return heights.of;
    };
    auto all = drawn_without(std::nullopt);
    EXPECT_EQ(all[DrawKind::ground], (std::set{0L, 30L}));
    EXPECT_EQ(all[DrawKind::outline], (std::set{0L, 30L}));
    for (int number = 0; number <= static_cast<int>(DrawKind::route_link); ++number) {
        const auto kind = static_cast<DrawKind>(number);
        auto others = all;
        EXPECT_EQ(others.erase(kind), 1U) << number;
        EXPECT_EQ(drawn_without(kind), others) << number;
    }

    Drawing drawing;
    mesh.draw(drawing);
    for (const auto& [corners, tag] : drawing.triangles) {
        EXPECT_EQ(tag.area != 0,
                  plan_distance(mix(corners[0], mix(corners[1], corners[2], 0.5), 0.6), {8, 0, 8}) < 0.5);
    }
}

TEST(Drawings, HaveAColourForEachKindAndSeeThroughGround) {
    const std::uint32_t unknown = color_of(static_cast<DrawKind>(255));
    for (int number = 0; number <= static_cast<int>(DrawKind::take_off); ++number) {
        const std::uint32_t colour = color_of(static_cast<DrawKind>(number));
        EXPECT_NE(colour, unknown) << number;
        EXPECT_GT(colour & 0xFF, 0U) << number;
    }
    EXPECT_LT(color_of(DrawKind::ground) & 0xFF, 0xC0U);
}

}  // namespace
}  // namespace byway::test
