// Explanations name what was built into the level, with its measure.
#include <gmock/gmock.h>

#include "byway/explain_jump.hpp"
#include "jump/levels.hpp"

namespace byway::test {
namespace {

using testing::HasSubstr;

Explanation why(const std::vector<JumpShape>& shapes, Vec3 goal, const JumpBody& body = {}) {
    return *explain_route(map_of(shapes, body), home, goal);
}

testing::AssertionResult names(const Explanation& found, Cause cause, std::optional<double> measured = std::nullopt) {
    return testing::AssertionResult(found.cause == cause &&
                                    (!measured || std::abs(found.measured.value_or(endless) - *measured) < 0.01))
           << name(found.cause) << ": " << found.message();
}

TEST(JumpExplanations, AGapIsMeasuredAgainstWhatTheBodyClears) {
    const Explanation found = why(two_floors(5.6), {9, 0});
    EXPECT_TRUE(names(found, Cause::gap, 5.6));
    EXPECT_EQ(found.needed, map_of({}).widest_gap(0));
    EXPECT_THAT(found.message(), HasSubstr("the gap at 2.8,0 is 5.6 wide; this body clears 5."));
    EXPECT_THAT(why(two_floors(5, 2), {9, 2}).message(), HasSubstr("to land 2 higher"));
    EXPECT_TRUE(names(why(two_floors(4), {9, 0}), Cause::none));
}

TEST(JumpExplanations, ALedgeIsMeasuredAndPlacedWhicheverWayYPoints) {
    for (const double up : {1, -1}) {
        const JumpMap map = map_of({box(-10, -up, 0, 0), box(0, -up, 10, 3 * up)}, {}, {.y_down = up < 0});
        const Explanation found = *explain_route(map, home, {5, 3 * up});
        EXPECT_TRUE(names(found, Cause::step, 3));
        EXPECT_EQ(found.needed, map.highest_ledge());
        EXPECT_LT(distance(found.position, {0, 3 * up}), 0.31);
    }
}

TEST(JumpExplanations, NameAFallThatIsTooDeep) {
    const Explanation found = why(two_floors(0, -8), {5, -8}, {.max_fall = 5});
    EXPECT_TRUE(names(found, Cause::fall, 8));
    EXPECT_EQ(found.needed, 5);
}

TEST(JumpExplanations, NameAHazardThatIsTooWide) {
    EXPECT_TRUE(names(why({box(-10, -1, 20, 0), box(0, 0, 7, 0.3, JumpRole::hazard)}, {15, 0}), Cause::hazard, 7));
    EXPECT_TRUE(names(why({box(-10, -1, 20, 0), box(0, 0, 1, 9, JumpRole::hazard)}, {15, 0}), Cause::hazard));
}

TEST(JumpExplanations, NameAWallALowOpeningAndALowCeiling) {
    EXPECT_TRUE(names(why({box(-10, -1, 20, 0), box(0, 0, 1, 30)}, {15, 0}), Cause::wall));
    EXPECT_TRUE(names(why({box(-10, -1, 20, 0), box(0, 1.2, 2, 30)}, {15, 0}), Cause::headroom, 1.2));
    EXPECT_TRUE(names(why({box(-10, -1, 0, 0), box(4, -1, 14, 0), box(-30, 2.6, 30, 20)}, {9, 0}), Cause::headroom, 1));
}

TEST(JumpExplanations, NameTheFirstFaultOnTheWayAndNotAJumpThatCanBeMade) {
    const Explanation found =
        why({box(-10, -1, 0, 0), box(4, -1, 10, 0), box(16, -1, 22, 0), box(29, -1, 35, 0)}, {32, 0});
    EXPECT_TRUE(names(found, Cause::gap, 6));
    EXPECT_NEAR(found.position.x, 13, 0.01);
}

TEST(JumpExplanations, SayWhyASpotIsNoPlaceToStand) {
    const JumpMap map = map_of({box(-10, -9, 20, 0), box(0, 1.2, 2, 3), box(8, 0, 9, 1, JumpRole::hazard)});
    EXPECT_TRUE(names(*explain_spot(map, home), Cause::none));
    EXPECT_TRUE(names(*explain_spot(map, {-5, -4}), Cause::inside_solid));
    EXPECT_TRUE(names(*explain_spot(map, {1, 0}), Cause::headroom, 1.2));
    EXPECT_TRUE(names(*explain_spot(map, {8.5, 0}), Cause::hazard));
    EXPECT_TRUE(names(*explain_spot(map, {15, 6}), Cause::no_floor, 6));
    EXPECT_TRUE(names(*explain_route(map, {-5, -4}, home), Cause::inside_solid));
    EXPECT_TRUE(names(*explain_route(map, home, {15, 6}), Cause::no_floor, 6));
    EXPECT_TRUE(names(*explain_route(map_of({}), home, home), Cause::no_floor));
}

TEST(JumpExplanations, APointUnderTheGroundIsInsideItEvenIfTheGroundIsMadeOfRows) {
    const JumpMap map = map_of({box(-10, -1, 10, 0), box(-10, -2, 10, -1), box(-10, -3, 10, -2), box(-10, -4, 10, -3)});
    for (const double y : {-0.5, -1.5, -2.0, -3.5}) {
        EXPECT_TRUE(names(*explain_spot(map, {0, y}), Cause::inside_solid)) << y;
    }
}

TEST(JumpExplanations, HaveACauseExactlyWhenThePathIsNotComplete) {
    for (int seed = 0; seed < cases(5); ++seed) {
        JumpMap map = random_level(seed, {.columns = 30});
        ASSERT_TRUE(map.add_body({.jump_speed = 10}));
        Random random(seed);
        for (int i = 0; i < 60; ++i) {
            const Vec3 start = i % 2 == 0 ? any_place(map, random) : random.within({0, 0}, {30, 13});
            const Vec3 goal = random.within({0, 0}, {30, 13});
            const Explanation found = *explain_route(map, start, goal);
            EXPECT_EQ(found.cause == Cause::none, reaches(map, start, goal))
                << seed << ": from " << start << " to " << goal << ": " << found.message();
        }
    }
}

TEST(JumpExplanations, BadInputIsAnError) {
    const JumpMap map = map_of(two_floors(4));
    EXPECT_TRUE(fails(explain_spot(map, {not_a_number, 0}), ErrorCode::invalid_argument, "not finite"));
    EXPECT_TRUE(fails(explain_spot(JumpMap(), home), ErrorCode::invalid_argument, "0 bodies"));
    EXPECT_TRUE(fails(explain_route(map, home, home, {.body = 2}), ErrorCode::invalid_argument, "number 2"));
    EXPECT_TRUE(fails(explain_route(map, home, home, {.snap_range = -1}), ErrorCode::invalid_argument, "snap_range"));
}

}  // namespace
}  // namespace byway::test
