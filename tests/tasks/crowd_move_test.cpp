// MoveTo, with a crowd's agents.
#include "byway/crowd.hpp"
#include "byway/mesh_costs.hpp"
#include "byway/spots.hpp"
#include "byway/tasks.hpp"
#include "tasks/levels.hpp"

namespace byway::test {
namespace {

constexpr Vec3 start = {2, 2};
constexpr Vec3 post = {18, 2};

class CrowdMove : public testing::Test {
  public:
    /// Ticks the task and then the crowd, until the task ends or for that many steps.
    TaskStatus run(MoveTo& task, int steps = 1200) {
        while (task.tick(mover) == TaskStatus::running && steps-- > 0) {
            wait(1);
        }
        return task.tick(mover);
    }

    void wait(int steps) {
        for (int step = 0; step < steps; ++step) {
            EXPECT_TRUE(crowd.step(mesh, tick));
        }
    }

    [[nodiscard]] Vec3 position() const { return crowd.position(guard).value_or(Vec3{not_a_number, 0}); }
    [[nodiscard]] bool is_idle() const {
        return !crowd.destination(guard) && crowd.travel(guard) == Travel::idle && crowd.route(guard).empty();
    }

    NavMesh mesh = walled_room();
    Crowd crowd;
    AgentId guard = crowd.add({.position = start, .radius = 0.5, .speed = 3});
    AgentMover mover = crowd.mover(guard);
};

TEST_F(CrowdMove, StartsInTheSameTickAndSucceedsOnArrival) {
    MoveTo task = MoveTo::point(post, {.within = 1});
    EXPECT_EQ(run(task, 1), TaskStatus::running);
    EXPECT_GT(distance(position(), start), 0);
    EXPECT_EQ(run(task), TaskStatus::succeeded);
    EXPECT_LE(distance(position(), post), 1 + 1e-6);
    EXPECT_TRUE(is_idle());
    const Vec3 rest = position();
    wait(60);
    EXPECT_EQ(position(), rest);
}

TEST_F(CrowdMove, DoesNotTakeAnOldArrivalForItsOwn) {
    ASSERT_TRUE(crowd.set_destination(guard, {.goal = start}));
    wait(2);
    ASSERT_EQ(crowd.travel(guard), Travel::arrived);
    MoveTo task = MoveTo::point(start);
    EXPECT_EQ(task.tick(mover), TaskStatus::running);
    EXPECT_EQ(run(task, 2), TaskStatus::succeeded);
}

TEST_F(CrowdMove, FailsWhereThereIsNoWay) {
    mesh = two_islands();
    MoveTo task = MoveTo::point(post);
    EXPECT_EQ(run(task), TaskStatus::failed);
    EXPECT_EQ(task.reason(), TravelReason::no_way);
    EXPECT_TRUE(is_idle());
}

TEST_F(CrowdMove, CatchesATargetThatWalks) {
    const AgentId thief = crowd.add({.position = {12, 8}, .radius = 0.5, .speed = 1});
    ASSERT_TRUE(crowd.set_destination(thief, {.goal = post}));
    MoveTo task = MoveTo::target(thief, {.within = 1.5});
    EXPECT_EQ(run(task), TaskStatus::succeeded);
    EXPECT_LE(distance(position(), crowd.position(thief).value_or(start)), 1.5 + 2 * tick);
}

TEST_F(CrowdMove, FailsWhenItsTargetOrItsAgentIsRemoved) {
    const AgentId thief = crowd.add({.position = post, .radius = 0.5});
    MoveTo task = MoveTo::target(thief);
    MoveTo too_late = task;
    EXPECT_EQ(run(task, 30), TaskStatus::running);
    ASSERT_TRUE(crowd.remove(thief));
    for (MoveTo* chase : {&task, &too_late}) {
        EXPECT_EQ(run(*chase, 1), TaskStatus::failed);
        EXPECT_EQ(chase->reason(), TravelReason::target_gone);
        EXPECT_TRUE(is_idle());
    }

    too_late = task = MoveTo::point(post);
    EXPECT_EQ(run(task, 30), TaskStatus::running);
    ASSERT_TRUE(crowd.remove(guard));
    for (MoveTo* walk : {&task, &too_late}) {
        EXPECT_EQ(walk->tick(mover), TaskStatus::failed);
        EXPECT_EQ(walk->reason(), TravelReason::stale_id);
    }
}

TEST_F(CrowdMove, SucceedsForAnAgentThatIsRemovedOnArrival) {
    ASSERT_TRUE(crowd.set(guard, {.radius = 0.5, .remove_on_arrival = true}));
    MoveTo task = MoveTo::point(post);
    EXPECT_EQ(task.tick(crowd.mover(guard)), TaskStatus::running);
    wait(600);
    ASSERT_FALSE(crowd.contains(guard));
    ASSERT_EQ(crowd.add({.position = start}).index, guard.index);

    MoveTo saved_task = task;
    std::vector<std::byte> snapshot(crowd.save());
    crowd.save(snapshot);
    EXPECT_EQ(task.tick(mover), TaskStatus::succeeded);
    EXPECT_EQ(mover.reason(), TravelReason::stale_id);
    EXPECT_LT(crowd.save(), snapshot.size());
    ASSERT_TRUE(crowd.restore(snapshot));
    EXPECT_EQ(saved_task.tick(mover), TaskStatus::succeeded);
}

TEST_F(CrowdMove, ManyThatAreRemovedOnArrivalEachHearOfItOnceInAnyOrder) {
    constexpr std::size_t count = 301;
    std::vector<AgentId> agents;
    std::vector<MoveTo> tasks;
    for (std::size_t i = 0; i < count; ++i) {
        agents.push_back(crowd.add({.position = start, .avoidance = {.enabled = false}, .remove_on_arrival = true}));
        tasks.push_back(MoveTo::point({3, 2}));
        ASSERT_EQ(tasks[i].tick(crowd.mover(agents[i])), TaskStatus::running);
    }
    wait(180);
    for (std::size_t turn = 0; turn < count; ++turn) {
        const std::size_t i = turn * 100 % count;
        ASSERT_FALSE(crowd.contains(agents[i]));
        EXPECT_EQ(tasks[i].tick(crowd.mover(agents[i])), TaskStatus::succeeded) << i;
        EXPECT_EQ(crowd.mover(agents[i]).reason(), TravelReason::stale_id) << i;
        if (turn % 70 == 0) {
            std::vector<std::byte> snapshot(crowd.save());
            crowd.save(snapshot);
            ASSERT_TRUE(crowd.restore(snapshot));
        }
    }
}

TEST_F(CrowdMove, RefusesToChaseItself) {
    MoveTo task = MoveTo::target(guard);
    EXPECT_EQ(task.tick(mover), TaskStatus::failed);
    EXPECT_EQ(task.reason(), TravelReason::bad_input);
}

TEST_F(CrowdMove, StopsTheAgentWhenInterrupted) {
    MoveTo task = MoveTo::point(post);
    run(task, 60);
    EXPECT_EQ(task.interrupt(mover), TaskStatus::failed);
    EXPECT_TRUE(is_idle());
    const Vec3 interrupted_at = position();
    wait(30);
    const Vec3 rest = position();
    wait(60);
    EXPECT_EQ(position(), rest);
    EXPECT_LT(distance(rest, interrupted_at), 0.5);
}

TEST_F(CrowdMove, OutlastsAnInterruptionIfGraceful) {
    MoveTo task = MoveTo::point(post, {.graceful = true});
    run(task, 60);
    EXPECT_EQ(task.interrupt(mover), TaskStatus::running);
    EXPECT_EQ(run(task), TaskStatus::succeeded);
    EXPECT_LT(distance(position(), post), 0.63);
}

TEST_F(CrowdMove, LeavesAnEqualDestinationThatTheGameHasSet) {
    MoveTo task = MoveTo::point(post);
    run(task, 30);
    ASSERT_TRUE(crowd.set_destination(guard, crowd.destination(guard).value_or(Destination{})));
    EXPECT_EQ(task.tick(mover), TaskStatus::failed);
    EXPECT_EQ(task.reason(), TravelReason::replaced);
    wait(600);
    EXPECT_EQ(crowd.travel(guard), Travel::arrived);
}

TEST_F(CrowdMove, RollsBackWithTheCrowd) {
    MoveTo task = MoveTo::point(post);
    run(task, 30);
    MoveTo saved_task = task;
    std::vector<std::byte> snapshot(crowd.save());
    ASSERT_EQ(crowd.save(snapshot), snapshot.size());
    EXPECT_EQ(run(task), TaskStatus::succeeded);
    const std::uint64_t hash = crowd.hash();
    ASSERT_TRUE(crowd.restore(snapshot));
    EXPECT_EQ(run(saved_task), TaskStatus::succeeded);
    EXPECT_EQ(crowd.hash(), hash);
}

TEST_F(CrowdMove, WalksToWhatASpotQueryFound) {
    const SpotFilter behind_wall = {.test = SpotTest::custom([](Vec3 spot, void*) { return spot.x; }), .at_least = 11};
    const SpotScore far = {.test = SpotTest::path_distance(), .prefer = Prefer::higher};
    MeshQuery query;
    SpotQuery spots;
    ASSERT_TRUE(spots.find({.from = start, .grid = SpotGrid{12, 1}, .filters = {&behind_wall, 1}, .scores = {&far, 1}},
                           MeshCosts(mesh, query)));
    MoveTo task = MoveTo::found(spots.best(), {.within = 0.1});
    EXPECT_EQ(run(task), TaskStatus::succeeded);
    EXPECT_LT(distance(position(), {14, 0.5}), 0.11);
}

}  // namespace
}  // namespace byway::test
