// Snapshots, copies, threads and memory.
#include <algorithm>
#include <cmath>

#include "core/hash.hpp"
#include "crowd/stage.hpp"
#include "support/heap.hpp"

namespace byway::test {
namespace {

/// Sixteen cross a circle. Beside it, one is held up at a door, one crosses a link and one has a long search.
struct Fair : Stage {
    explicit Fair(Space up, const Allocator* allocator = nullptr) : Stage(up) {
        Level level = gate_level;
        level.floors.insert(level.floors.end(), {{{0, 12}, {40, 34}}, {{23, 0}, {30, 5}}});
        for (int i = 0; i < 8; ++i) {
            level.walls.push_back({{22.0 + 2 * i, 14.0 + i % 2 * 6}, {22.5 + 2 * i, 26.0 + i % 2 * 6}});
        }
        mesh = baked(scene_of(level, up), {.radius = 0.5, .tile = 8}, {.allocator = allocator});
        EXPECT_TRUE(mesh->add_link({.from = at(19, 4), .to = at(24, 4)}));
        crowd = Crowd({.space = up, .search_budget = 24, .allocator = allocator});
        add(at(10, 1.5), {.immovable = true});
        crowd.add_obstacle({.position = at(10, 2.5, 1), .size = {1, 1, 1}});
        wary = send(at(7, 2), at(14, 2));
        jumper = send(at(16, 4), at(28, 2));
        for (int i = 0; i < 16; ++i) {
            const Vec3 out = {8 * std::cos(radians(22.5 * i)), 8 * std::sin(radians(22.5 * i))};
            send(at(10 + out.x, 23 + out.y), at(10 - out.x, 23 - out.y));
        }
        crowd.remove(add({}));
        searcher = add(at(21, 23));
    }

    /// What the game does is a matter of the step's number alone.
    void play(int number) {
        if (number == 90) {
            crowd.set_destination(searcher, {.goal = at(39, 23)});
        } else if (number == 92 || number == 150) {
            EXPECT_TRUE(mesh->add_obstacle({.position = at(number / 10.0, 23, 1), .size = {2, 2, 2}}));
        } else if (number == 200) {
            crowd.set_destination(add(at(2, 10)), {.target = wary});
        }
        step();
    }

    AgentId wary;
    AgentId jumper;
    AgentId searcher;
};

constexpr int fair_steps = 300;

TEST_P(InEachSpace, ARestoredOrCopiedCrowdGoesOnAsTheOriginalDid) {
    Fair fair(GetParam());
    std::vector<Fair> moments;
    std::vector<std::uint64_t> hashes;
    for (int step = 0; step < fair_steps; ++step) {
        moments.push_back(fair);
        fair.play(step);
        hashes.push_back(fair.crowd.hash());
    }
    const auto has_moment = [&](auto is_so) { return std::ranges::any_of(moments, is_so); };
    ASSERT_TRUE(moments[93].state(fair.searcher).is_pending);
    ASSERT_TRUE(has_moment([](const Fair& then) { return then.state(then.jumper).footing == Footing::link; }));
    ASSERT_TRUE(has_moment([](const Fair& then) { return then.place(then.wary).y > 7; }));

    for (int first = 0; first < fair_steps; first += 3) {
        Fair copy = moments[first];
        Fair loaded = copy;
        loaded.crowd = Crowd();
        loaded.mesh = *NavMesh::load(saved(*copy.mesh));
        fair.mesh = copy.mesh;
        const std::vector<std::byte> bytes = saved(copy.crowd);
        ASSERT_TRUE(loaded.crowd.restore(bytes) && fair.crowd.restore(bytes));
        ASSERT_EQ(saved(loaded.crowd), bytes);
        ASSERT_TRUE(fair.crowd.events().empty() && copy.crowd.events().empty());
        for (int step = first; step < std::min(first == 99 ? fair_steps : first + 12, fair_steps); ++step) {
            for (Fair* again : {&copy, &loaded, &fair}) {
                again->play(step);
                ASSERT_EQ(again->crowd.hash(), hashes[step]) << "from " << first << " at " << step;
            }
        }
    }
}

TEST(Snapshots, RestoringUndoesAddingAndRemoving) {
    Stage stage;
    const AgentId old = stage.add({1, 2});
    const std::uint64_t hash = stage.crowd.hash();
    const std::vector<std::byte> bytes = saved(stage.crowd);
    stage.crowd.remove(old);
    const AgentId young = stage.add({1, 2});
    EXPECT_NE(stage.crowd.hash(), hash);
    ASSERT_TRUE(stage.crowd.restore(bytes));
    EXPECT_TRUE(stage.crowd.contains(old) && !stage.crowd.contains(young));

    std::vector<std::byte> too_small(bytes.size() - 1);
    EXPECT_EQ(stage.crowd.save(too_small), bytes.size());
    EXPECT_EQ(too_small, std::vector<std::byte>(too_small.size()));
}

TEST(Snapshots, ReadingChangesNothing) {
    Fair read(Space::y_up);
    Fair unread = read;
    for (int step = 0; step < 120; ++step) {
        Canvas canvas;
        read.crowd.draw(canvas);
        saved(read.crowd);
        for (const AgentId id : ids_of(read.crowd)) {
            ASSERT_EQ(read.state(id).position, read.crowd.def(id)->position);
        }
        read.play(step);
        unread.play(step);
    }
    EXPECT_EQ(read.crowd.hash(), unread.crowd.hash());
}

void mend_checksum(std::vector<std::byte>& bytes) {
    const std::uint64_t checksum = detail::hash_bytes(std::span(bytes).first(bytes.size() - 8));
    for (std::size_t i = 0; i < 8; ++i) {
        bytes[bytes.size() - 8 + i] = static_cast<std::byte>(checksum >> (8 * i));
    }
}

Fair fair_in_full_swing() {
    Fair fair(Space::z_up);
    for (int step = 0; step < 93; ++step) {
        fair.play(step);
    }
    return fair;
}

TEST(Snapshots, AnyDamageIsAnErrorAndChangesNothing) {
    Fair fair = fair_in_full_swing();
    const std::vector<std::byte> bytes = saved(fair.crowd);
    fair.step();
    const std::uint64_t hash = fair.crowd.hash();
    for (std::size_t place = 0; place < bytes.size(); place += place < 64 ? 1 : 37) {
        std::vector<std::byte> damaged = bytes;
        damaged[place] ^= std::byte{1} << place % 8;
        ASSERT_TRUE(fails(fair.crowd.restore(damaged), ErrorCode::damaged_data));
        ASSERT_TRUE(fails(fair.crowd.restore(std::span(bytes).first(place)), ErrorCode::damaged_data));
    }
    EXPECT_TRUE(fails(fair.crowd.restore(saved(*fair.mesh)), ErrorCode::damaged_data, "not a snapshot"));
    std::vector<std::byte> later = bytes;
    later[8] ^= std::byte{64};
    mend_checksum(later);
    EXPECT_TRUE(fails(fair.crowd.restore(later), ErrorCode::unsupported, "version"));
    EXPECT_EQ(fair.crowd.hash(), hash);
}

TEST(Snapshots, DamageUnderAMendedChecksumIsRefusedOrHarmless) {
    Fair fair = fair_in_full_swing();
    const std::vector<AgentId> ids = ids_of(fair.crowd);
    std::ranges::for_each(ids.begin() + 5, ids.end() - 1, [&](AgentId id) { fair.crowd.remove(id); });
    const std::vector<std::byte> bytes = saved(fair.crowd);
    Random random(1);
    int refused = 0;
    for (int trial = 0; trial < cases(8000); ++trial) {
        std::vector<std::byte> damaged = bytes;
        for (int count = 1 + random.below(4); count > 0; --count) {
            damaged[random.below(bytes.size())] = static_cast<std::byte>(random.below(trial % 2 == 0 ? 256 : 5));
        }
        mend_checksum(damaged);
        if (!fair.crowd.restore(damaged)) {
            ++refused;
            continue;
        }
        for (int step = 0; step < 2; ++step) {
            Canvas canvas;
            fair.crowd.draw(canvas);
            for (const AgentId id : ids_of(fair.crowd)) {
                ASSERT_TRUE(std::isfinite(norm(fair.state(id).position))) << trial;
            }
            ASSERT_TRUE(fair.crowd.step(*fair.mesh, 0.07));
        }
    }
    EXPECT_GT(refused, 400);
}

/// Agents in a pillared hall, each with a goal of its own or one of three that many share.
Stage hall_with(int agents, const Allocator* allocator = nullptr) {
    Random random(3);
    Stage stage(baked(pillared_hall(100, 60, random), half_metre));
    stage.crowd = Crowd({.space = Space::flat, .allocator = allocator});
    MeshQuery query;
    RandomState seed = {4};
    for (int i = 0; i < agents; ++i) {
        const Vec3 start = *query.random_point(*stage.mesh, seed);
        stage.send(start, i % 2 == 0 ? *query.random_point(*stage.mesh, seed) : Vec3{20.0 + i % 3 * 30, 50},
                   {.priority = i % 50 == 0 ? 1.0 : 0.0});
    }
    return stage;
}

TEST(Threads, AnyNumberGivesTheSameBitsAndEvents) {
    Stage one = hall_with(2100);
    ThreadPool two(2);
    ThreadPool eight(8);
    std::array others = {std::pair{one.crowd, two.jobs()}, std::pair{one.crowd, eight.jobs()}};
    const auto same_event = [](const Event& a, const Event& b) { return a.kind == b.kind && a.agent == b.agent; };
    for (int step = 0; step < 60; ++step) {
        if (step == 30) {
            ASSERT_TRUE(one.mesh->add_obstacle({.position = {50, 50}, .size = {9, 9, 9}}));
        }
        one.step();
        for (auto& [crowd, jobs] : others) {
            crowd.step(*one.mesh, one.tick, jobs);
            ASSERT_EQ(crowd.hash(), one.crowd.hash()) << step;
            ASSERT_TRUE(std::ranges::equal(crowd.events(), one.crowd.events(), same_event));
        }
    }
}

TEST(CrowdMemory, AWarmStepAllocatesNothing) {
    CountingAllocator counter;
    Stage stage = hall_with(300, counter.hook());
    const std::vector<AgentId> ids = ids_of(stage.crowd);
    stage.run(2);
    const Crowd start = stage.crowd;
    const auto allocations_of_new_orders = [&] {
        stage.crowd = start;
        const std::size_t before = global_allocations;
        std::uint64_t searches = 0;
        for (std::size_t step = 0; step < ids.size(); ++step) {
            stage.crowd.set_destination(ids[step], {.goal = *stage.crowd.position(ids[(step + 7) % ids.size()])});
            stage.crowd.step(*stage.mesh, stage.tick);
            searches += stage.crowd.stats().searches;
        }
        EXPECT_GE(searches, 250U);
        return global_allocations - before;
    };
    // At first, a few get a route that is longer than any they have had.
    EXPECT_LE(allocations_of_new_orders(), ids.size() / 20);
    EXPECT_EQ(allocations_of_new_orders(), 0U);
}

TEST(CrowdMemory, AnAgentTakesUnderTwoKilobytes) {
    CountingAllocator counter;
    constexpr int agents = 10000;
    Stage stage = hall_with(agents, counter.hook());
    stage.crowd.set_search_budget(0);
    stage.run(0.1);
    EXPECT_LT(counter.held / agents, 2048U);
}

TEST(CrowdMemory, AllOfItComesFromTheHookAndGoesBack) {
    CountingAllocator counter;
    CountingAllocator for_other;
    Crowd other({.allocator = for_other.hook()});
    {
        Fair fair(Space::y_up, counter.hook());
        fair.log.reserve(10000);
        std::vector<std::byte> bytes(100000);
        const auto unhooked = [&] { return global_allocations - counter.calls - for_other.calls; };
        const std::size_t before = unhooked();
        for (int step = 0; step < fair_steps; ++step) {
            fair.play(step);
            if (step % 40 == 0) {
                ASSERT_TRUE(fair.crowd.restore(std::span(bytes).first(fair.crowd.save(bytes))));
                const Crowd copy = fair.crowd;
                other = copy;
                Canvas canvas;
                other.draw(canvas);
            }
        }
        other = fair.crowd;
        EXPECT_EQ(unhooked(), before);
    }
    EXPECT_GT(for_other.held, 0U);
    EXPECT_EQ(counter.held, 0U);
}

}  // namespace
}  // namespace byway::test
