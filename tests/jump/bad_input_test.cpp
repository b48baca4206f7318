// Bad input gets an error or a reason that names it, and changes nothing.
#include "jump/levels.hpp"

namespace byway::test {
namespace {

class JumpBadInput : public testing::Test {
  protected:
    void TearDown() override {
        EXPECT_EQ(map.hash(), hash);
        EXPECT_FALSE(map.is_stale(path));
    }

  public:
    JumpMap map = map_of({box(-10, -1, 0, 0), box(4, -9, 14, 0)});
    JumpQuery query;
    std::uint64_t hash = map.hash();
    Path path = query.find_path(map, home, {9, 0});
};

TEST_F(JumpBadInput, ABodysErrorNamesTheNumber) {
    const std::vector<std::pair<JumpBody, const char*>> bodies = {
        {{.gravity = 0}, "gravity"},
        {{.gravity = -30}, "gravity"},
        {{.gravity = 0.001}, "gravity"},
        {{.width = not_a_number}, "width"},
        {{.height = 0}, "height"},
        {{.run_speed = endless}, "run_speed"},
        {{.run_speed = 600}, "in a tick"},
        {{.width = 4e9}, "to run its width"},
        {{.jump_speed = -12}, "jump_speed"},
        {{.ground_acceleration = 0}, "ground_acceleration"},
        {{.terminal_speed = 0}, "terminal_speed"},
        {{.air_jumps = 4}, "air_jumps"},
        {{.max_slope = 90}, "max_slope"},
        {{.margin = 0}, "margin"},
        {{.max_fall = not_a_number}, "max_fall"},
        {with_jump({}, 3, 0), "jump_speed"},
    };
    for (const auto& [body, words] : bodies) {
        EXPECT_TRUE(fails(map.add_body(body), ErrorCode::invalid_argument, words));
    }
    for (const double rate : {0.0, 5000.0, not_a_number}) {
        EXPECT_TRUE(fails(JumpMap::create({.rate = rate}), ErrorCode::invalid_argument, "rate"));
    }
}

TEST_F(JumpBadInput, ABodyThatFitsNowhereOrIsOneTooManyIsRefused) {
    JumpMap spiked;
    ASSERT_TRUE(spiked.add_shapes(std::array{box(0, -1, 9, 0), box(-2, 1, 11, 2, JumpRole::hazard)}));
    EXPECT_TRUE(fails(spiked.add_body({}), ErrorCode::nothing_walkable, "nowhere to stand"));
    EXPECT_EQ(spiked.body_count(), 0);
    for (int i = 0; i < 64; ++i) {
        ASSERT_TRUE(spiked.add_body({.height = 0.5, .jump_speed = 0}));
    }
    EXPECT_TRUE(fails(spiked.add_body({.height = 0.5}), ErrorCode::too_large, "64"));
}

TEST_F(JumpBadInput, OneBadShapeSpoilsItsWholeBatch) {
    const std::array<Vec3, 4> bow = {{{0, 0}, {2, 2}, {2, 0}, {0, 2}}};
    const std::vector<std::pair<JumpShape, const char*>> shapes = {{box(0, 0, not_a_number, 1), "not finite"},
                                                                   {{.points = bow}, "crosses itself"},
                                                                   {{.points = std::span(bow).first(2)}, "2 points"}};
    for (const auto& [shape, words] : shapes) {
        EXPECT_TRUE(fails(map.add_shape(shape), ErrorCode::invalid_argument, words));
        EXPECT_TRUE(fails(map.add_shapes(std::array{box(0, 0, 1, 1), shape}), ErrorCode::invalid_argument, "shape 1"));
        EXPECT_TRUE(fails(map.set_shape({0, 1}, shape), ErrorCode::invalid_argument, words));
    }
    EXPECT_TRUE(fails(map.add_shape(box(1e9, 0, 1e9 + 1, 1)), ErrorCode::too_large, "from zero"));
    EXPECT_TRUE(fails(map.add_shape(box(0, 0, 1e6, 1)), ErrorCode::too_large, "as long"));
    std::array<JumpShapeId, 3> ids;
    EXPECT_TRUE(fails(map.add_shapes(two_floors(1), ids), ErrorCode::invalid_argument, "3 ids"));
}

TEST_F(JumpBadInput, BadTilesAndLinksAreRefused) {
    const std::array<std::uint8_t, 4> cells = {0, 0, 0, 9};
    const auto good = std::span(cells).first(3);
    EXPECT_TRUE(fails(map.add_tiles({cells, 2}), ErrorCode::invalid_argument, "tile 1,1"));
    EXPECT_TRUE(fails(map.add_tiles({good, 0}), ErrorCode::invalid_argument, "rows"));
    EXPECT_TRUE(fails(map.add_tiles({good, 3, 0}), ErrorCode::invalid_argument, "cell_size"));
    EXPECT_TRUE(fails(map.add_tiles({good, 3, 1, {endless, 0}}), ErrorCode::invalid_argument, "finite"));
    EXPECT_TRUE(fails(map.add_link({.from = {not_a_number, 0}}), ErrorCode::invalid_argument, "finite"));
    EXPECT_TRUE(fails(map.add_link({.seconds = -1}), ErrorCode::invalid_argument, "seconds"));
}

TEST_F(JumpBadInput, AnIdStaysStaleWhenItsSlotIsUsedAgain) {
    JumpMap copy = map;
    const JumpShapeId shape = *copy.add_shape(box(20, 0, 21, 1));
    const LinkId link = *copy.add_link({});
    ASSERT_TRUE(copy.remove_shape(shape) && copy.remove_link(link));
    ASSERT_TRUE(copy.add_shape(box(20, 0, 21, 1)) && copy.add_link({}));
    const std::uint64_t before = copy.hash();
    for (const JumpShapeId id : {shape, JumpShapeId(), JumpShapeId{99, 1}}) {
        EXPECT_TRUE(fails(copy.remove_shape(id), ErrorCode::invalid_argument, "no shape"));
        EXPECT_TRUE(fails(copy.set_shape(id, box(0, 0, 1, 1)), ErrorCode::invalid_argument, "no shape"));
    }
    EXPECT_TRUE(fails(copy.remove_link(link), ErrorCode::invalid_argument, "no link"));
    EXPECT_EQ(copy.hash(), before);
}

TEST_F(JumpBadInput, ASearchThatCannotStartSaysWhy) {
    const auto expect = [&](const JumpMap& on, Vec3 start, const JumpPathOptions& options, PathReason reason) {
        const Path found = query.find_path(on, start, home, options);
        EXPECT_EQ(found.status(), PathStatus::invalid);
        EXPECT_EQ(found.reason(), reason);
        EXPECT_TRUE(found.corners().empty());
        std::array<double, 1> costs = {};
        EXPECT_EQ(query.find_costs(on, start, std::array{home}, costs, options), reason);
        EXPECT_EQ(costs[0], endless);
    };
    expect(map, {9, -5}, {}, PathReason::start_blocked);
    expect(map, {50, 0}, {}, PathReason::start_off_map);
    expect(map, {1e300, -1e300}, {}, PathReason::start_off_map);
    expect(map, {not_a_number, 0}, {}, PathReason::bad_input);
    expect(map, home, {.body = 1}, PathReason::bad_input);
    expect(map, home, {.body = -1}, PathReason::bad_input);
    expect(map, home, {.snap_range = -1}, PathReason::bad_input);
    expect(JumpMap(), home, {}, PathReason::no_map);
    EXPECT_EQ(query.find_path(map, home, {0, endless}).reason(), PathReason::bad_input);
    EXPECT_EQ(query.find_path(map, home, {1e300, 1e300}).reason(), PathReason::goal_off_map);
    EXPECT_EQ(query.find_costs(map, home, std::array{home}, {}), PathReason::bad_input);
    // A little way into the floor is only a game's rounding.
    EXPECT_TRUE(reaches(map, {9, -0.05}, home));
}

TEST_F(JumpBadInput, AFollowerSaysWhyItCannotStart) {
    const auto reason = [&](const JumpMap& on, int body, const JumpState& state) {
        JumpFollower follower(body);
        follower.start({.goal = home});
        for (int tick = 0; tick < 600 && follower.travel() == Travel::moving; ++tick) {
            follower.steer(on, query, state);
        }
        return follower.reason();
    };
    EXPECT_EQ(reason(JumpMap(), 0, {}), TravelReason::no_map);
    EXPECT_EQ(reason(map, 1, {}), TravelReason::bad_input);
    EXPECT_EQ(reason(map, 0, {.position = {not_a_number, 0}}), TravelReason::bad_input);
    EXPECT_EQ(reason(map, 0, {.position = {9, -5}, .is_grounded = true}), TravelReason::off_map);
    // A game may well say that a body which is stuck in a wall is not on the ground.
    EXPECT_EQ(reason(map, 0, map.state_at({9, -5})), TravelReason::off_map);
    JumpFollower follower;
    EXPECT_EQ(follower.start({.goal = {endless, 0}}), 0U);
    EXPECT_EQ(follower.start({.within = -1}), 0U);
    EXPECT_EQ(follower.travel(), Travel::idle);
}

TEST_F(JumpBadInput, QuestionsAboutNothingHaveEmptyAnswers) {
    JumpState state = map.state_at(home);
    EXPECT_FALSE(map.step(state, {.move = not_a_number}));
    EXPECT_FALSE(map.step(state, {}, 1));
    EXPECT_EQ(state, map.state_at(home));
    EXPECT_FALSE(map.fits({not_a_number, 0}));
    EXPECT_FALSE(map.nearest_point(home, not_a_number));
    EXPECT_FALSE(map.widest_gap(not_a_number));
    EXPECT_FALSE(map.body(1));
    EXPECT_EQ(map.spans({}, 1) + map.links({}, -1) + JumpMap().info().spans, 0U);
}

}  // namespace
}  // namespace byway::test
