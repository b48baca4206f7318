#include <gmock/gmock.h>

#include <cmath>
#include <string>

#include "support/support.hpp"

namespace byway::test {
namespace {

using testing::HasSubstr;

constexpr Vec3 west = {2, 0, 2};
constexpr Vec3 east = {18, 0, 2};

Explanation answer(const Result<Explanation>& result) {
    EXPECT_TRUE(result) << result.error().message();
    return result ? *result : Explanation();
}

Explanation why_route(const Site& site, Vec3 start = west, Vec3 goal = east) {
    return answer(explain_route(baked(site.scene), site.place(start), site.place(goal), {.scene = &site.scene}));
}

Explanation why_spot(const Site& site, Vec3 point, const BakeSettings& settings = {}) {
    return answer(explain_spot(baked(site.scene, settings), site.place(point), {.scene = &site.scene}));
}

testing::AssertionResult is(const Explanation& why, Cause cause) {
    return testing::AssertionResult(why.cause == cause) << name(why.cause) << ": " << why.message();
}

testing::AssertionResult is(const Explanation& why, Cause cause, double measured, double tolerance) {
    return testing::AssertionResult(why.cause == cause && std::abs(why.measured.value_or(-1) - measured) <= tolerance)
           << name(why.cause) << ": " << why.message();
}

Site hall(const Placement& place = {}) {
    Site site = {place};
    site.floor(0, 0, 20, 10);
    return site;
}

/// A wall across the hall, with a door that is centred on z = 7.
void add_door(Site& site, double x, double width) {
    site.wall(x - 0.1, 0, x + 0.1, 7 - width / 2);
    site.wall(x - 0.1, 7 + width / 2, x + 0.1, 10);
}

Site two_pads() {
    Site site;
    site.floor(0, 0, 9, 10);
    site.floor(11, 0, 20, 10);
    return site;
}

Scene flat_hall(double door) {
    Scene scene(Space::flat);
    scene.add_box({20, 10, 1}, {.position = {10, 5}});
    scene.add_box({0.2, 7 - door / 2, 1}, {.position = {10, 3.5 - door / 4}, .role = Role::wall});
    scene.add_box({0.2, 3 - door / 2, 1}, {.position = {10, 8.5 + door / 4}, .role = Role::wall});
    return scene;
}

class ExplainAnywhere : public testing::TestWithParam<Placement> {};

INSTANTIATE_TEST_SUITE_P(Shifted, ExplainAnywhere,
                         testing::Values(Placement{}, Placement{{0.07, 0.07, 0.07}, 17},
                                         Placement{{0.13, 0.13, 0.13}, 45}, Placement{{0.21, 0.21, 0.21}, 0}));

TEST_P(ExplainAnywhere, NamesANarrowDoor) {
    Site site = hall(GetParam());
    add_door(site, 10, 0.7);
    const Explanation why = why_route(site);
    EXPECT_TRUE(is(why, Cause::narrow, 0.7, 0.03));
    EXPECT_EQ(why.needed, 0.8);
    EXPECT_LT(distance(why.position, site.place({10, 0, 7})), 0.2) << why.message();

    Site wide = hall(GetParam());
    add_door(wide, 10, 0.9);
    EXPECT_TRUE(is(why_route(wide), Cause::none));
}

TEST_P(ExplainAnywhere, NamesAHighStep) {
    for (const double rise : {0.38, 0.45, 1.2, 2.5}) {
        Site site = hall(GetParam());
        site.box({10, 0, 0}, {20, rise, 10});
        const Explanation why = why_route(site, west, {18, rise, 2});
        if (rise < 0.4) {
            EXPECT_TRUE(is(why, Cause::none));
            continue;
        }
        EXPECT_TRUE(is(why, Cause::step, rise, 0.015));
        EXPECT_LT(plan_distance(why.position, site.place({10, 0, 2})), 0.3) << why.message();
    }
}

TEST_P(ExplainAnywhere, NamesASteepRamp) {
    for (const double degrees : {44, 46, 65}) {
        const double rise = 3 * std::tan(radians(degrees));
        Site site = {GetParam()};
        site.strip({{0, 0}, {8, 0}, {11, rise}, {20, rise}}, 0, 10);
        const Explanation why = why_route(site, west, {18, rise, 2});
        if (degrees < 45) {
            EXPECT_TRUE(is(why, Cause::none));
            continue;
        }
        EXPECT_TRUE(is(why, Cause::slope, degrees, 0.2));
        EXPECT_LT(plan_distance(why.position, site.place({9.5, 0, 2})), 1.5) << why.message();
        EXPECT_TRUE(is(why_spot(site, {9.5, rise / 2, 5}), Cause::slope, degrees, 0.2));
    }
}

TEST_P(ExplainAnywhere, NamesALowBeam) {
    Site site = hall(GetParam());
    site.box({9, 1.6, 0}, {11, 4, 10});
    const Explanation why = why_route(site);
    EXPECT_TRUE(is(why, Cause::headroom, 1.6, 0.02));
    EXPECT_LT(distance(why.position, site.place({10, 0, 2})), 0.5) << why.message();
    EXPECT_TRUE(is(why_spot(site, {10, 0, 5}), Cause::headroom, 1.6, 0.02));
}

TEST_P(ExplainAnywhere, MeasuresBetweenCorners) {
    Site site = hall(GetParam());
    site.wall(9, 0, 10, 5);
    site.wall(10.6, 5.3, 12, 10);
    EXPECT_TRUE(is(why_route(site), Cause::narrow, std::hypot(0.6, 0.3), 0.03));
}

TEST(ExplainRoute, NamesTheWidestOfTheDoorsThatWouldDo) {
    Site site = hall();
    site.wall(9.9, 0, 10.1, 1.75);
    site.wall(9.9, 2.25, 10.1, 6.65);
    site.wall(9.9, 7.35, 10.1, 10);
    const Explanation why = answer(explain_route(baked(site.scene), west, east));
    EXPECT_TRUE(is(why, Cause::narrow, 0.7, 0.03));
    EXPECT_NEAR(why.position.z, 7, 0.05);
}

TEST(ExplainRoute, NamesTheFirstOfSeveralCauses) {
    Site site = hall();
    add_door(site, 6, 0.7);
    site.box({12, 0, 0}, {20, 0.5, 10});
    EXPECT_TRUE(is(why_route(site, west, {18, 0.5, 2}), Cause::narrow, 0.7, 0.03));
    EXPECT_TRUE(is(why_route(site, {18, 0.5, 2}, west), Cause::step, 0.5, 0.015));
}

TEST(ExplainRoute, AnswersForTheFiltersSize) {
    Site site = hall();
    add_door(site, 10, 1.2);
    const std::array<BodySize, 2> sizes = {{{.radius = 0.75}, {.radius = 0.75, .height = 2.5}}};
    const NavMesh mesh = baked(site.scene, {.more_sizes = sizes});
    EXPECT_TRUE(is(answer(explain_route(mesh, west, east)), Cause::none));
    for (const int size : {1, 2}) {
        const Explanation why =
            answer(explain_route(mesh, west, east, {.scene = &site.scene, .filter = {.size = size}}));
        EXPECT_TRUE(is(why, Cause::narrow, 1.2, 0.03));
        EXPECT_EQ(why.needed, 1.5);
    }
}

TEST(ExplainRoute, NamesTheExcludedAreaThatCannotBeGoneRound) {
    Site site = hall();
    const Area pond = *site.scene.define_area("pond");
    const Area river = *site.scene.define_area("river");
    site.box({4, 0, 1}, {6, 1, 3}, {.role = Role::paint, .area = pond});
    site.box({10, 0, -1}, {12, 1, 11}, {.role = Role::paint, .area = river});
    const NavMesh mesh = baked(site.scene);
    const ExplainOptions dry = {.filter = {.excluded_areas = (1U << pond) | (1U << river)}};
    const Explanation why = answer(explain_route(mesh, west, east, dry));
    EXPECT_TRUE(is(why, Cause::excluded_area));
    EXPECT_EQ(why.area, river);
    EXPECT_NEAR(why.position.x, 10, 0.1);
    EXPECT_THAT(why.message(), HasSubstr("\"river\""));
    EXPECT_EQ(answer(explain_spot(mesh, {5, 0, 2}, dry)).area, pond);
}

TEST(ExplainRoute, NamesTheObstacleThatCannotBeGoneRound) {
    Site site = hall();
    add_door(site, 10, 2);
    NavMesh mesh = baked(site.scene);
    const ObstacleId crate = *mesh.add_obstacle({.position = {6, 0.5, 4.3}});
    const ObstacleId door = *mesh.add_obstacle({.position = {10, 1, 7}, .size = {0.2, 2, 2}});
    ASSERT_TRUE(mesh.add_obstacle({.position = {14, 0.5, 4.3}}));
    const Explanation why = answer(explain_route(mesh, west, east));
    EXPECT_TRUE(is(why, Cause::obstacle));
    EXPECT_EQ(why.obstacle, door);
    EXPECT_EQ(answer(explain_spot(mesh, {6, 0, 4.3})).obstacle, crate);
}

TEST(ExplainRoute, NamesALinkThatCannotBeTaken) {
    const NavMesh pads = baked(two_pads().scene);
    const auto why_with = [&](LinkDef link, const Filter& filter = {}) {
        NavMesh mesh = pads;
        link.from = {12, 0, 5};
        link.to = {8, 0, 5};
        const LinkId id = *mesh.add_link(link);
        const Explanation why = answer(explain_route(mesh, west, east, {.filter = filter}));
        EXPECT_EQ(why.link, id);
        EXPECT_LT(distance(why.position, link.to), 0.01);
        return why;
    };
    EXPECT_TRUE(is(why_with({.enabled = false}), Cause::link_off));
    EXPECT_TRUE(is(why_with({.two_way = false}), Cause::link_one_way));
    EXPECT_TRUE(is(why_with({.max_radius = 0.3}), Cause::link_off, 0.3, 0));
}

TEST(ExplainRoute, MeasuresAGapFromLedgeToLedge) {
    const Explanation why = why_route(two_pads());
    EXPECT_TRUE(is(why, Cause::gap, 2, 0.03));
    EXPECT_NEAR(why.position.x, 10, 0.03);
}

TEST(ExplainRoute, SaysWhatItCanWithoutTheScene) {
    Site beam = hall();
    beam.box({9, 1.6, 0}, {11, 4, 10});
    EXPECT_TRUE(is(answer(explain_route(baked(beam.scene), west, east)), Cause::gap, 2, 0.03));
    Site step = hall();
    step.box({10, 0, 0}, {20, 0.6, 10});
    EXPECT_TRUE(is(answer(explain_route(baked(step.scene), west, {18, 0.6, 2})), Cause::step, 0.6, 0.015));
}

TEST(ExplainRoute, NamesTilesThatAreNotLoaded) {
    NavMesh mesh = baked(hall().scene, {.tile = 8});
    MeshEdit edit(mesh);
    edit.unload_tile({1, 0});
    edit.unload_tile({1, 1});
    ASSERT_TRUE(edit.apply());
    EXPECT_TRUE(is(answer(explain_route(mesh, west, east)), Cause::not_loaded));
    EXPECT_TRUE(is(answer(explain_spot(mesh, {12, 0, 4})), Cause::not_loaded));
}

TEST(ExplainRoute, NamesACostFactorThatBarsTheWay) {
    NavMesh mesh = baked(two_pads().scene);
    ASSERT_TRUE(mesh.add_link({.from = {8, 0, 5}, .to = {12, 0, 5}}));
    const Filter no_links = {.cost_factor = [](const Passage& passage, void*) { return passage.link ? endless : 1; }};
    EXPECT_TRUE(is(answer(explain_route(mesh, west, east, {.filter = no_links})), Cause::cost_factor));
}

TEST(ExplainRoute, ExplainsAnEndThatIsOffTheMesh) {
    const Explanation why = why_route(hall(), west, {30, 0, 2});
    EXPECT_TRUE(is(why, Cause::no_floor, 10.4, 0.03));
    EXPECT_EQ(why.position, (Vec3{30, 0, 2}));
}

TEST(ExplainSpot, TellsWallsCorridorsSolidsAndAirApart) {
    Site site = hall();
    site.box({4, 0, 0}, {6, 3, 10});
    site.wall(6.6, 0, 7, 10);
    EXPECT_TRUE(is(why_spot(site, {2, 0, 5}), Cause::none));
    EXPECT_TRUE(is(why_spot(site, {3.75, 0, 5}), Cause::near_wall, 0.25, 0.02));
    EXPECT_TRUE(is(why_spot(site, {3.97, 0, 5}), Cause::near_wall, 0.03, 0.02));
    EXPECT_TRUE(is(why_spot(site, {6.2, 0, 5}), Cause::narrow, 0.6, 0.03));
    EXPECT_TRUE(is(why_spot(site, {5, 0, 5}), Cause::inside_solid));
    EXPECT_TRUE(is(why_spot(site, {12, 1, 5}), Cause::no_floor, 1, 0.01));
}

TEST(ExplainSpot, SaysWhyAnIslandWasDropped) {
    Site site = hall();
    site.floor(30, 0, 32, 2);
    EXPECT_TRUE(is(why_spot(site, {31, 0, 1}, {.min_island = 5}), Cause::island, 1.2 * 1.2, 0.1));
    site.scene.keep_reachable_from(west);
    const Explanation why = why_spot(site, {31, 0, 1});
    EXPECT_TRUE(is(why, Cause::island));
    EXPECT_THAT(why.message(), HasSubstr("cannot be reached"));
}

TEST(ExplainSpot, SaysThatASpotIsOutsideTheVolume) {
    const BakeSettings half = {.volume = BakeVolume{{5, 0, 5}, {5, 5, 5}}};
    EXPECT_THAT(why_spot(hall(), east, half).message(), HasSubstr("outside the bake's volume"));
}

TEST(ExplainFlat, MeasuresDoorsAndFindsWalls) {
    const Scene scene = flat_hall(0.72);
    const NavMesh mesh = baked(scene);
    const Explanation why = answer(explain_route(mesh, {2, 2}, {18, 2}));
    EXPECT_TRUE(is(why, Cause::narrow, 0.72, 0.005));
    EXPECT_THAT(why.message(), testing::MatchesRegex("0.72 wide at [0-9.]+,7; the body needs 0.8"));
    EXPECT_TRUE(is(answer(explain_spot(mesh, {9.7, 3})), Cause::near_wall, 0.2, 0.005));
    EXPECT_TRUE(is(answer(explain_spot(mesh, {10, 3, 99}, {.scene = &scene})), Cause::inside_solid));
    EXPECT_TRUE(is(answer(explain_spot(mesh, {25, 3}, {.scene = &scene})), Cause::no_floor, 5.4, 0.005));
    EXPECT_TRUE(is(answer(explain_route(baked(flat_hall(0)), {2, 2}, {18, 2})), Cause::gap, 0.2, 0.005));
}

TEST(Explain, RefusesBadInput) {
    const NavMesh mesh = baked(hall().scene);
    const Scene other(Space::z_up);
    const std::array<double, 1> costs = {0};
    constexpr ErrorCode invalid = ErrorCode::invalid_argument;
    EXPECT_TRUE(fails(explain_spot(mesh, {not_a_number, 0, 0}), invalid, "not finite"));
    EXPECT_TRUE(fails(explain_route(mesh, west, {0, endless, 0}), invalid, "not finite"));
    EXPECT_TRUE(fails(explain_spot(mesh, west, {.filter = {.size = 1}}), invalid, "size"));
    EXPECT_TRUE(fails(explain_spot(mesh, west, {.filter = {.area_costs = costs}}), invalid, "area_costs"));
    EXPECT_TRUE(fails(explain_route(mesh, west, east, {.snap_range = -1}), invalid, "snap_range"));
    EXPECT_TRUE(fails(explain_spot(mesh, west, {.scene = &other}), invalid, "space"));
    EXPECT_TRUE(is(answer(explain_route(NavMesh(), west, east)), Cause::no_floor));
    EXPECT_TRUE(is(why_spot(hall(), {1e300, 0, 0}), Cause::no_floor));
}

std::vector<LinkDef> jumps(const NavMesh& mesh, const Scene& scene, const JumpLinkSettings& settings = {}) {
    std::vector<LinkDef> links;
    const auto keep = [](const LinkDef& link, void* user) {
        static_cast<std::vector<LinkDef>*>(user)->push_back(link);
    };
    const Result<std::size_t> count = find_jump_links(mesh, scene, settings, keep, &links);
    EXPECT_TRUE(count && *count == links.size());
    return links;
}

NavMesh with_jumps(const Scene& scene, const JumpLinkSettings& settings = {}) {
    NavMesh mesh = baked(scene);
    MeshEdit edit(mesh);
    EXPECT_TRUE(add_jump_links(edit, mesh, scene, settings));
    EXPECT_TRUE(edit.apply());
    return mesh;
}

/// From 7 to 13 along x and z.
Site platform(double height, const Placement& place = {}) {
    Site site = {place};
    site.floor(0, 0, 20, 20);
    site.box({7, 0, 7}, {13, height, 13});
    return site;
}

TEST_P(ExplainAnywhere, DropsFromThreeSidesOfARailedPlatform) {
    Site site = platform(2, GetParam());
    site.box({12.9, 2, 7}, {13, 3.5, 13});
    const NavMesh mesh = with_jumps(site.scene, {.max_drop = 3, .max_rise = 1});
    const Vec3 top = site.place({10, 2, 10});
    MeshQuery query;
    for (const Vec3 goal : {Vec3{3, 0, 10}, Vec3{10, 0, 3}, Vec3{10, 0, 17}}) {
        const Path path = query.find_path(mesh, top, site.place(goal));
        EXPECT_EQ(path.status(), PathStatus::complete);
        EXPECT_LT(plan_length(path), 7.1);
        EXPECT_FALSE(query.is_reachable(mesh, site.place(goal), top));
    }
    EXPECT_GT(plan_length(query.find_path(mesh, top, site.place({17, 0, 10}))), 9);
    for (const LinkDef& link : jumps(baked(site.scene), site.scene)) {
        EXPECT_FALSE(link.two_way);
        EXPECT_NEAR(link.from.y - link.to.y, 2, 0.01);
        EXPECT_GT(plan_distance(link.to, site.place({13.5, 0, 10})), 3);
    }
}

TEST(JumpLinks, MakeOneWideLinkForEachSide) {
    const Site site = platform(0.9);
    const std::vector<LinkDef> links = jumps(baked(site.scene), site.scene, {.user_data = 7});
    EXPECT_EQ(links.size(), 4U);
    for (const LinkDef& link : links) {
        EXPECT_TRUE(link.two_way);
        EXPECT_GT(link.width, 4);
        EXPECT_LT(link.width, 5.2);
        EXPECT_EQ(link.user_data, 7U);
    }
}

TEST(JumpLinks, KeepToTheLimits) {
    const Site high = platform(3.2);
    EXPECT_THAT(jumps(baked(high.scene), high.scene), testing::IsEmpty());
    const Site low = platform(0.9);
    const NavMesh only_up = with_jumps(low.scene, {.max_drop = 0.5});
    EXPECT_TRUE(MeshQuery().is_reachable(only_up, west, {10, 0.9, 10}));
    EXPECT_FALSE(MeshQuery().is_reachable(only_up, {10, 0.9, 10}, west));
    EXPECT_TRUE(joins(with_jumps(two_pads().scene, {.max_gap = 2}), west, east));
    EXPECT_TRUE(parts(with_jumps(two_pads().scene, {.max_gap = 1.9}), west, east));
}

TEST(JumpLinks, CrossAGapOnce) {
    const Site site = two_pads();
    EXPECT_EQ(jumps(baked(site.scene), site.scene).size(), 1U);
}

TEST(JumpLinks, NeverPassThroughGeometryOrObstacles) {
    Site walled = hall();
    walled.wall(9.99, 0, 10.01, 10);
    EXPECT_THAT(jumps(baked(walled.scene), walled.scene), testing::IsEmpty());

    Site beam = two_pads();
    beam.box({9.9, 1.5, 0}, {10.1, 1.7, 10});
    EXPECT_THAT(jumps(baked(beam.scene), beam.scene), testing::IsEmpty());

    const Site pads = two_pads();
    NavMesh mesh = baked(pads.scene);
    ASSERT_TRUE(mesh.add_obstacle({.position = {10, 1, 5}, .size = {10, 2, 0.2}, .yaw = 90}));
    EXPECT_THAT(jumps(mesh, pads.scene), testing::IsEmpty());
}

TEST(JumpLinks, PartAtAPoleBetweenTwoTrials) {
    Site site = two_pads();
    site.box({9.99, -5, 4.99}, {10.01, 5, 5.01});
    const std::vector<LinkDef> links = jumps(baked(site.scene), site.scene, {.spacing = 2.3});
    EXPECT_EQ(links.size(), 2U);
    for (const LinkDef& link : links) {
        EXPECT_GT(std::abs(link.from.z - 5) - link.width / 2, 0.37);
    }
}

TEST(JumpLinks, LeaveOutShortWalks) {
    Site site;
    site.floor(0, 0, 9, 10);
    site.floor(10, 0, 20, 10);
    site.floor(9, 0, 10, 4.5);
    site.floor(9, 5.5, 10, 10);
    const NavMesh mesh = baked(site.scene);
    EXPECT_THAT(jumps(mesh, site.scene), testing::IsEmpty());
    EXPECT_THAT(jumps(mesh, site.scene, {.min_detour = 0}), testing::Not(testing::IsEmpty()));
}

TEST(JumpLinks, CrossPitsButNotWallsInAFlatScene) {
    Scene pit(Space::flat);
    pit.add_box({9, 10, 1}, {.position = {4.5, 5}});
    pit.add_box({9, 10, 1}, {.position = {15, 5}});
    EXPECT_TRUE(MeshQuery().is_reachable(with_jumps(pit), {2, 2}, {18, 2}));
    EXPECT_FALSE(MeshQuery().is_reachable(with_jumps(flat_hall(0)), {2, 2}, {18, 2}));
}

TEST(JumpLinks, RefuseBadInput) {
    const Site site = two_pads();
    NavMesh mesh = baked(site.scene);
    MeshEdit edit(mesh);
    constexpr ErrorCode invalid = ErrorCode::invalid_argument;
    EXPECT_TRUE(fails(add_jump_links(edit, mesh, site.scene, {.max_drop = -1}), invalid, "max_drop"));
    EXPECT_TRUE(fails(add_jump_links(edit, mesh, site.scene, {.max_rise = not_a_number}), invalid, "max_rise"));
    EXPECT_TRUE(fails(add_jump_links(edit, mesh, site.scene, {.max_gap = 1e30}), ErrorCode::too_large, "max_gap"));
    EXPECT_TRUE(fails(add_jump_links(edit, mesh, site.scene, {.spacing = 1e-9}), invalid, "spacing"));
    EXPECT_TRUE(fails(add_jump_links(edit, mesh, site.scene, {.size = 2}), invalid, "size"));
    EXPECT_TRUE(fails(add_jump_links(edit, mesh, site.scene, {.area = 64}), invalid, "area"));
    EXPECT_TRUE(fails(add_jump_links(edit, mesh, Scene(Space::flat)), invalid, "space"));
    EXPECT_TRUE(fails(find_jump_links(mesh, site.scene, {}, nullptr, nullptr), invalid, "found"));
    EXPECT_THAT(jumps(NavMesh(), site.scene), testing::IsEmpty());
}

}  // namespace
}  // namespace byway::test
