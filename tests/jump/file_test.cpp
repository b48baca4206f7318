// Saving and loading, and where memory comes from.
#include "jump/levels.hpp"
#include "support/heap.hpp"

namespace byway::test {
namespace {

TEST(JumpFiles, ALoadedMapIsTheSameAndTakesTheSameEdits) {
    JumpMap map = random_level(2, {.columns = 24, .unit = -1, .rate = 50});
    ASSERT_TRUE(map.add_body({}) && map.add_body({.width = 1, .ground_acceleration = 30, .terminal_speed = 15}));
    const JumpShapeId gone = *map.add_shape(box(3, -10, 5, -9));
    const JumpShapeId kept = *map.add_shape(box(13, -10, 15, -9));
    const LinkId door = *map.add_link({.from = {14, -10}, .to = {1, -3}, .two_way = true, .user_data = 5});
    ASSERT_TRUE(map.remove_shape(gone));

    const std::vector<std::byte> bytes = saved(map);
    EXPECT_EQ(saved_kind(bytes), MapKind::jump);
    JumpMap loaded = *JumpMap::load(bytes);
    EXPECT_EQ(saved(loaded), bytes);
    EXPECT_EQ(loaded.info().spans_searched, 0U);
    EXPECT_TRUE(same_graph(map, loaded) && same_graph(map, loaded, 1, 1));
    JumpQuery query;
    Random random(1);
    for (int i = 0; i < 40; ++i) {
        const Vec3 start = any_place(map, random);
        const Vec3 goal = any_place(map, random);
        EXPECT_TRUE(same_path(query.find_path(map, start, goal), query.find_path(loaded, start, goal)));
    }
    for (JumpMap* each : {&map, &loaded}) {
        EXPECT_FALSE(each->remove_shape(gone));
        EXPECT_TRUE(each->remove_shape(kept) && each->remove_link(door) && each->add_shape(box(8, -9, 11, -8)));
    }
    EXPECT_EQ(loaded.hash(), map.hash());
}

TEST(JumpFiles, AnEmptyMapComesBackAndASmallBufferIsLeftAlone) {
    EXPECT_EQ(JumpMap::load(saved(JumpMap()))->hash(), JumpMap().hash());
    const JumpMap map = map_of(two_floors(4));
    std::vector<std::byte> buffer(map.save() - 1);
    EXPECT_EQ(map.save(buffer), buffer.size() + 1);
    EXPECT_EQ(buffer, std::vector<std::byte>(buffer.size()));
}

TEST(JumpFiles, EveryCutOrDamagedFileIsAnError) {
    JumpMap map = map_of(two_floors(4));
    ASSERT_TRUE(map.add_link({.from = home, .to = {9, 0}}));
    std::vector<std::byte> bytes = saved(map);
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        EXPECT_TRUE(fails(JumpMap::load(std::span(bytes).first(at)), ErrorCode::damaged_data)) << at;
        for (const std::byte flip : {std::byte{1}, std::byte{0x80}}) {
            bytes[at] ^= flip;
            EXPECT_FALSE(JumpMap::load(bytes)) << at;
            bytes[at] ^= flip;
        }
    }
    EXPECT_FALSE(JumpMap::load(saved(baked(floor_plan({{{0, 0}, {5, 5}}})))));
}

TEST(JumpFiles, AStepFunctionMustBeGivenBackBeforeAnyEdit) {
    double boost = 1.3;
    JumpMap map = map_of(two_floors(0, 3.5), {.step = springy_step, .user = &boost});
    const LinkId door = *map.add_link({.from = {90, 0}, .to = {99, 0}});
    JumpMap loaded = *JumpMap::load(saved(map));
    EXPECT_TRUE(reaches(loaded, home, {5, 3.5}));
    const JumpShape shelf = box(-9, 3, -7, 3.5);
    EXPECT_TRUE(fails(loaded.add_shape(shelf), ErrorCode::invalid_argument, "restore_step"));
    EXPECT_TRUE(fails(loaded.add_link({}), ErrorCode::invalid_argument, "restore_step"));
    EXPECT_TRUE(fails(loaded.remove_link(door), ErrorCode::invalid_argument, "restore_step"));
    EXPECT_TRUE(fails(loaded.add_body({}), ErrorCode::invalid_argument, "restore_step"));
    JumpState state = loaded.state_at(home);
    EXPECT_FALSE(loaded.step(state, {.jump = true}));
    EXPECT_TRUE(fails(loaded.restore_step(0, nullptr, nullptr), ErrorCode::invalid_argument, "null"));
    EXPECT_FALSE(loaded.restore_step(1, springy_step, &boost));
    EXPECT_EQ(loaded.hash(), map.hash());

    ASSERT_TRUE(loaded.restore_step(0, springy_step, &boost));
    EXPECT_FALSE(loaded.restore_step(0, springy_step, &boost));
    ASSERT_TRUE(loaded.add_shape(shelf) && map.add_shape(shelf));
    EXPECT_EQ(loaded.hash(), map.hash());
    EXPECT_TRUE(reaches(loaded, home, {-8, 3.5}));
}

/// Returns whether it arrived.
bool run(const JumpMap& map, JumpQuery& query, JumpFollower& follower, Vec3 goal) {
    JumpState state = map.state_at(home);
    follower.start({.goal = goal});
    for (int tick = 0; tick < 900 && follower.travel() == Travel::moving; ++tick) {
        map.step(state, follower.steer(map, query, state));
    }
    return follower.travel() == Travel::arrived;
}

TEST(JumpMemory, AllOfItComesFromTheHookAndGoesBack) {
    const std::vector<JumpShape> shapes = two_floors(4);
    const std::array<Vec3, 3> ramp = {{{6, 0}, {9, 0}, {9, 1}}};
    const std::array<std::uint8_t, 2> cells = {1, 1};
    std::vector<std::byte> bytes(100000);
    std::array<JumpSpan, 4> spans;
    std::array<JumpLink, 4> links;
    CountingAllocator counter;
    const std::size_t before = global_allocations;
    bool is_good = false;
    {
        JumpMap map = *JumpMap::create({}, counter.hook());
        is_good = map.add_shapes(shapes) && map.add_body({}) && map.add_tiles({cells, 2, 1, {-9, 1}});
        const JumpShapeId id = *map.add_shape({.points = ramp});
        is_good = is_good && map.set_shape(id, box(6, 0, 7, 1)) && map.remove_shape(id) &&
                  map.remove_link(*map.add_link({.from = home, .to = {9, 0}})) && map.hash() != 0 &&
                  map.spans(spans) == map.info().spans && map.links(links) == map.info().links;
        const JumpMap loaded = *JumpMap::load(std::span(bytes).first(map.save(bytes)), counter.hook());
        JumpMap copy = loaded;
        copy = map;
        JumpQuery query(counter.hook());
        JumpFollower follower(0, counter.hook());
        is_good = is_good && query.find_path(copy, home, {9, 0}).status() == PathStatus::complete &&
                  run(copy, query, follower, {9, 0});
        JumpFollower other = follower;
        other = follower;
        is_good = is_good && run(loaded, query, other, {-9, 0});
    }
    EXPECT_EQ(global_allocations - before, counter.calls);
    EXPECT_TRUE(is_good);
    EXPECT_GT(counter.calls, 0U);
    EXPECT_EQ(counter.held, 0U);
}

TEST(JumpMemory, WarmQueriesAndFollowersDoNotAllocate) {
    // Single tiles, so that many shapes are near the body at once.
    JumpMap map = map_of(two_floors(4));
    const std::vector<std::uint8_t> cells(400, 0);
    std::vector<JumpShapeId> ids(cells.size());
    ASSERT_TRUE(map.add_tiles({cells, 40, 0.125, {6, 0}}, ids));
    const std::array<Vec3, 3> goals = {{{13, 0}, {-9, 0}, {70, 0}}};
    std::array<double, 3> costs = {};
    JumpQuery query;
    JumpFollower follower;
    Path path;
    std::size_t before = 0;
    bool has_arrived = false;
    for (int round = 0; round < 2; ++round) {
        before = global_allocations;
        for (const Vec3 goal : goals) {
            query.find_path(map, {-5, 3}, goal, path);
        }
        query.find_costs(map, home, goals, costs);
        has_arrived = run(map, query, follower, goals[0]);
    }
    EXPECT_EQ(global_allocations, before);
    EXPECT_TRUE(has_arrived);
}

}  // namespace
}  // namespace byway::test
