// MoveTo and Journey, with the game's own movement.
#include <type_traits>

#include "byway/follower.hpp"
#include "byway/tasks.hpp"
#include "tasks/levels.hpp"

namespace byway::test {
namespace {

static_assert(std::is_trivially_copyable_v<MoveTo>);

constexpr Vec3 post = {18, 2};

/// Movement as a game would write it: it searches for each new ticket, and reports back.
struct Guard {
    void move(const NavMesh& mesh) {
        const std::optional<Destination> destination = journey.destination();
        if (!destination) {
            return;
        }
        if (std::exchange(ticket, journey.ticket()) != journey.ticket()) {
            EXPECT_TRUE(follower.follow(path_on(mesh, position, destination->goal),
                                        {.within = destination->within.value_or(0)}));
        }
        const FollowState state = follower.advance(3, tick);
        position = state.position;
        EXPECT_TRUE(journey.report(state.travel, state.reason));
        EXPECT_TRUE(journey.set_route(follower.route()));
    }

    TaskStatus run(MoveTo& task, const NavMesh& mesh, int ticks = 1000) {
        while (task.tick(journey) == TaskStatus::running && ticks-- > 0) {
            move(mesh);
        }
        return task.tick(journey);
    }

    Vec3 position = {2, 2};
    Journey journey;
    PathFollower follower;
    std::uint64_t ticket = 0;
};

bool is_idle(const Journey& journey) {
    return !journey.destination() && journey.ticket() == 0 && journey.travel() == Travel::idle &&
           journey.reason() == TravelReason::none && journey.route().empty();
}

TEST(MoveTo, StartsInTheSameTickAndSucceedsOnArrival) {
    const NavMesh mesh = walled_room();
    Guard guard;
    MoveTo task = MoveTo::point(post);
    EXPECT_EQ(guard.run(task, mesh, 1), TaskStatus::running);
    EXPECT_NEAR(distance(guard.position, {2, 2}), 3 * tick, 1e-9);
    EXPECT_FALSE(guard.journey.route().empty());
    EXPECT_EQ(guard.run(task, mesh), TaskStatus::succeeded);
    EXPECT_NEAR(distance(guard.position, post), 0.5, 1e-9);
    EXPECT_TRUE(is_idle(guard.journey));
    EXPECT_EQ(name(task.interrupt(guard.journey)), "succeeded");
}

TEST(MoveTo, DoesNotTakeAnOldArrivalForItsOwn) {
    Journey journey;
    journey.start({.goal = post});
    journey.report(Travel::arrived);
    journey.set_route({&post, 1});
    MoveTo task = MoveTo::point(post, {.within = 2});
    EXPECT_EQ(task.tick(journey), TaskStatus::running);
    EXPECT_EQ(journey.destination(), (Destination{.goal = post, .within = 2}));
    EXPECT_TRUE(journey.route().empty());
}

TEST(MoveTo, FailsWithTheMovementsReason) {
    Guard guard;
    MoveTo task = MoveTo::point({20, 5});
    EXPECT_EQ(guard.run(task, two_islands()), TaskStatus::failed);
    EXPECT_EQ(task.reason(), TravelReason::no_way);
    EXPECT_TRUE(is_idle(guard.journey));

    task = MoveTo::target({7, 1});
    EXPECT_EQ(task.tick(guard.journey), TaskStatus::running);
    EXPECT_EQ(guard.journey.destination().value_or(Destination{}).target, (AgentId{7, 1}));
    guard.journey.report(Travel::unreachable, TravelReason::target_gone);
    EXPECT_EQ(task.tick(guard.journey), TaskStatus::failed);
    EXPECT_EQ(task.reason(), TravelReason::target_gone);
}

TEST(MoveTo, FailsAtOnceWithNowhereToGoAndDisturbsNothing) {
    Journey journey;
    const std::uint64_t ticket = journey.start({.goal = post});
    for (auto [task, reason] : {std::pair(MoveTo::found(std::nullopt), TravelReason::nothing_found),
                                std::pair(MoveTo::target({}), TravelReason::target_gone),
                                std::pair(MoveTo::point({not_a_number, 0}), TravelReason::bad_input),
                                std::pair(MoveTo::target({1, 1}, {.within = -1}), TravelReason::bad_input)}) {
        EXPECT_EQ(task.tick(journey), TaskStatus::failed);
        EXPECT_EQ(task.reason(), reason);
        EXPECT_EQ(journey.ticket(), ticket);
    }
}

TEST(MoveTo, LeavesAnEqualDestinationThatReplacedItsOwn) {
    for (const bool is_interrupted : {false, true}) {
        Journey journey;
        MoveTo first = MoveTo::point(post);
        MoveTo second = first;
        first.tick(journey);
        second.tick(journey);
        journey.report(Travel::arrived);
        EXPECT_EQ(is_interrupted ? first.interrupt(journey) : first.tick(journey), TaskStatus::failed);
        EXPECT_EQ(first.reason(), TravelReason::replaced);
        EXPECT_EQ(second.tick(journey), TaskStatus::succeeded);
    }
}

TEST(MoveTo, StopsTheCharacterWhenInterruptedUnlessGraceful) {
    const NavMesh mesh = walled_room();
    for (const bool graceful : {false, true}) {
        Guard guard;
        MoveTo task = MoveTo::found(post, {.graceful = graceful});
        MoveTo unstarted = task;
        guard.run(task, mesh, 30);
        EXPECT_EQ(unstarted.interrupt(guard.journey), TaskStatus::failed);
        const Vec3 before = guard.position;
        EXPECT_EQ(task.interrupt(guard.journey), graceful ? TaskStatus::running : TaskStatus::failed);
        EXPECT_EQ(task.is_under_way(), graceful);
        guard.move(mesh);
        EXPECT_EQ(guard.position != before, graceful);
        EXPECT_EQ(guard.run(task, mesh), graceful ? TaskStatus::succeeded : TaskStatus::failed);
        EXPECT_TRUE(is_idle(guard.journey));
    }
}

TEST(MoveTo, RollsBackWithItsJourney) {
    const NavMesh mesh = walled_room();
    Guard guard;
    MoveTo task = MoveTo::point(post);
    guard.run(task, mesh, 30);
    const std::pair saved(guard, task);
    guard.run(task, mesh);
    const Vec3 end = guard.position;
    guard.journey.start({});
    std::tie(guard, task) = saved;
    EXPECT_EQ(guard.run(task, mesh), TaskStatus::succeeded);
    EXPECT_EQ(guard.position, end);
}

TEST(Journey, TakesOnlyReportsThatMakeSense) {
    Journey journey;
    EXPECT_FALSE(journey.report(Travel::arrived) || journey.set_route({&post, 1}) || journey.move_goal(post));
    EXPECT_TRUE(is_idle(journey));
    const std::uint64_t ticket = journey.start({.goal = post});
    const std::array<Vec3, 3> points = {{{1, 1}, {2, 2}, {endless, 0}}};
    EXPECT_FALSE(journey.report(Travel::idle) || journey.set_route(points) || journey.move_goal(points[2]));
    EXPECT_TRUE(journey.set_route(std::span(points).first(2)) && journey.set_route(journey.route().subspan(1)));
    ASSERT_EQ(journey.route().size(), 1);
    EXPECT_EQ(journey.route()[0], points[1]);
    EXPECT_TRUE(journey.move_goal({3, 3}) && journey.report(Travel::unreachable));
    EXPECT_EQ(journey.reason(), TravelReason::no_way);
    EXPECT_EQ(journey.ticket(), ticket);
}

TEST(Journey, DrawsItsRingAndItsRoute) {
    struct Lines : Canvas {
        void line(Vec3 from, Vec3 to, DrawTag tag) override {
            EXPECT_EQ(tag.owner, 9);
            (tag.kind == DrawKind::destination ? ring : route).push_back({from, to});
        }
        std::vector<Drawing::Line> ring;
        std::vector<Drawing::Line> route;
    } lines;
    Journey journey;
    journey.start({.target = {1, 1}, .within = 2});
    journey.draw(lines, {}, Space::y_up, 9);
    EXPECT_TRUE(lines.ring.empty());

    const std::array<Vec3, 2> points = {{{1, 0, 0}, {4, 1, 4}}};
    journey.move_goal(points[1]);
    journey.set_route(points);
    journey.draw(lines, {}, Space::y_up, 9);
    ASSERT_FALSE(lines.ring.empty());
    for (const Drawing::Line& line : lines.ring) {
        EXPECT_NEAR(plan_distance(line.from, points[1]), 2, 1e-9);
    }
    ASSERT_EQ(lines.route.size(), 2);
    EXPECT_EQ(lines.route[1].from, points[0]);
    EXPECT_EQ(lines.route[1].to, points[1]);
}

}  // namespace
}  // namespace byway::test
