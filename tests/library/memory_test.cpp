// What meshes and queries take from the heap, and what threads may share.
#include <algorithm>
#include <atomic>
#include <thread>

#include "support/heap.hpp"
#include "support/support.hpp"

namespace byway::test {
namespace {

TEST(Allocator, EachObjectUsesItsOwnAndReturnsEverything) {
    CountingAllocator for_scene;
    CountingAllocator for_mesh;
    ThreadPool pool(3);
    NavMesh mesh;
    {
        Site site{.scene = Scene(Space::y_up, for_scene.hook())};
        site.floor(0, 0, 30, 10, 0,
                   {.area = *site.scene.define_area("a name too long to be kept inline"), .layer = "a"});
        site.stairs({5, 0, 5}, 2, 0.3, 0.2, 8, endless);
        site.scene.keep_reachable_from({1, 0, 1});
        EXPECT_GT(for_scene.held, 0U);
        mesh = baked(Scene(site.scene), {.tile = 4}, {.jobs = pool.jobs(), .allocator = for_mesh.hook()});
    }
    EXPECT_EQ(for_scene.held, 0U);
    EXPECT_NEAR(static_cast<double>(mesh.info().bytes) / static_cast<double>(for_mesh.held), 1, 0.25);

    const std::size_t for_one = for_mesh.held;
    const std::size_t calls = for_mesh.calls;
    NavMesh other = mesh;
    EXPECT_EQ(for_mesh.calls, calls);
    other = *mesh.with_radius(0.6, pool.jobs());
    EXPECT_GT(for_mesh.held, for_one);
    mesh = *NavMesh::load(saved(other), for_mesh.hook());
    other = {};
    EXPECT_GT(for_mesh.held, 0U);
    mesh = {};
    EXPECT_EQ(for_mesh.held, 0U);
}

TEST(Allocator, AFailedBakeReturnsEverything) {
    CountingAllocator counter;
    const auto cancel = [](std::size_t done, std::size_t /*total*/, void* /*user*/) { return done < 2; };
    EXPECT_FALSE(bake(yard().scene, {.tile = 4}, {.progress = cancel, .allocator = counter.hook()}));
    EXPECT_FALSE(bake(yard().scene, {.radius = 9}, {.allocator = counter.hook()}));
    EXPECT_GT(counter.calls, 0U);
    EXPECT_EQ(counter.held, 0U);
}

constexpr Vec3 town_extent = {80, 80};

/// Flat, with landmarks, areas, obstacles and links.
NavMesh town(const Allocator* allocator = nullptr) {
    Random random(2);
    NavMesh mesh = baked(pillared_hall(town_extent.x, 240, random), {.tile = 8}, {.allocator = allocator});
    edit_mesh(mesh, [&](MeshEdit& edit) {
        edit.add_obstacle({.position = {40, 40}, .size = {30, 12, 1}, .paint = edit.define_area("mud", 3)});
        for (int i = 0; i < 4; ++i) {
            edit.add_obstacle({.position = random.within({}, town_extent)});
            edit.add_link({.from = random.within({}, town_extent),
                           .to = random.within({}, town_extent),
                           .cost = 15 * i,
                           .width = 2.0 * i});
        }
    });
    EXPECT_GT(mesh.missing_landmarks(), 0);
    edit_mesh(mesh, [](MeshEdit& edit) { edit.refresh_landmarks(); });
    return mesh;
}

/// Asks one question of every kind at a time, and sums the answers.
struct Asker {
    double ask(const NavMesh& mesh, Vec3 extent, int rounds) {
        Random random(7);
        double sum = 0;
        for (int i = 0; i < rounds; ++i) {
            const Vec3 start = random.within({}, extent);
            const Vec3 goal = random.within({-4, -4, -4}, extent);
            const std::array costs = {1.0, i % 2 == 0 ? 1.0 : 3.0};
            Filter filter = {.excluded_areas = i % 5 == 4 ? 2U : 0U, .area_costs = costs};
            if (i % 7 == 6) {
                filter.cost_factor = [](const Passage& passage, void* /*user*/) { return passage.link ? endless : 1; };
            }
            sum += routes(mesh, start, goal, {.fast = i % 3 == 0, .filter = filter}) + spots(mesh, start, goal, filter);
        }
        return sum;
    }

    double routes(const NavMesh& mesh, Vec3 start, Vec3 goal, const PathOptions& options) {
        query.find_path(mesh, start, goal, path, options);
        const double whole = path.cost();
        search.start(mesh, start, goal, options);
        while (search.resume(200, path) == PathStatus::out_of_budget) {
        }
        std::array<double, 2> costs = {};
        query.find_costs(mesh, start, std::array{mix(start, goal, 0.2), mix(start, goal, 0.3)}, costs, options.filter);
        return whole + path.cost() + std::min(costs[1], 1e3) + (mesh.is_stale(path) ? 1 : 0) +
               (query.is_reachable(mesh, start, goal, options.filter) ? 1 : 0);
    }

    double spots(const NavMesh& mesh, Vec3 start, Vec3 goal, const Filter& filter) {
        RandomState random;
        const RandomOptions disc = {.center = start, .radius = 6, .reachable = true, .filter = filter};
        return query.nearest_point(mesh, goal, 5, filter).value_or(MeshPoint()).distance +
               query.ground_below(mesh, start, 9, filter).value_or(MeshPoint()).distance +
               (query.is_walkable(mesh, goal, filter) ? 1 : 0) +
               query.raycast(mesh, start, goal, filter).value_or(RayHit()).fraction +
               query.slide(mesh, start, mix(start, goal, 0.1), filter).value_or(MeshPoint()).distance +
               query.nearest_edge(mesh, start, 9, filter).value_or(EdgePoint()).distance +
               query.random_point(mesh, random, disc).value_or(Vec3()).x +
               static_cast<double>(query.polygons_in(mesh, {start, extent_of_box}, filter).size());
    }

    static constexpr Vec3 extent_of_box = {30, 30, 30};
    MeshQuery query;
    PathSearch search;
    Path path;
};

TEST(Allocator, WarmQueriesOfEveryKindAllocateNothing) {
    const std::array<std::pair<NavMesh, Vec3>, 2> levels = {
        {{town(), town_extent}, {baked(yard().scene, {.tile = 4}), {36, 3, 10}}}};
    for (const auto& [mesh, extent] : levels) {
        Asker asker;
        const std::size_t cold = global_allocations;
        const double first = asker.ask(mesh, extent, 42);
        const std::size_t warm = global_allocations;
        const double second = asker.ask(mesh, extent, 42);
        EXPECT_EQ(global_allocations - warm, 0U);
        EXPECT_GT(warm, cold);
        EXPECT_EQ(first, second);
    }
}

TEST(Allocator, QueriesAndEditsTakeNothingPastTheirOwn) {
    CountingAllocator counter;
    {
        NavMesh mesh = town(counter.hook());
        Asker asker = {MeshQuery(counter.hook()), PathSearch(counter.hook()), Path(counter.hook())};
        // The counting allocator takes from the global heap, once for each call.
        const std::size_t others = global_allocations - counter.calls;
        asker.ask(mesh, town_extent, 14);
        EXPECT_EQ(global_allocations - counter.calls, others);
        edit_mesh(mesh, [](MeshEdit& edit) {
            edit.add_obstacle({.position = {9, 9}});
            edit.add_link({.from = {5, 5}, .to = {50, 5}});
            edit.unload_tile({3, 3});
            edit.add_size(0.2);
            edit.refresh_landmarks(2);
        });
        EXPECT_EQ(global_allocations - counter.calls, others);
    }
    EXPECT_EQ(counter.held, 0U);
}

TEST(Memory, OfACopyFollowsItsEditsAndNotTheWorld) {
    std::vector<double> calls;
    for (const double width : {128, 1024}) {
        CountingAllocator counter;
        const NavMesh mesh = baked(floor_plan({{{0, 0}, {width, width}}}), {.tile = 16, .landmarks = false},
                                   {.allocator = counter.hook()});
        const std::size_t held = counter.held;
        const std::size_t before = counter.calls;
        NavMesh copy = mesh;
        ASSERT_TRUE(copy.add_obstacle({.position = {101, 101}, .size = {2, 2, 1}}));
        calls.push_back(static_cast<double>(counter.calls - before));
        EXPECT_LT(counter.held - held, 64000U);
        copy = {};
        EXPECT_EQ(counter.held, held);
    }
    EXPECT_LT(calls[1], 1.5 * calls[0]);
}

TEST(Memory, StaysFlatWhileThingsComeAndGo) {
    CountingAllocator counter;
    NavMesh mesh = baked(floor_plan({{{0, 0}, {100, 100}}}), {.tile = 4}, {.allocator = counter.hook()});
    std::size_t held = 0;
    for (int i = 0; i < 100000; ++i) {
        const Vec3 place = {i % 100 == 0 ? 50.0 : 200.0 + i, 50};
        ASSERT_TRUE(mesh.remove_obstacle(*mesh.add_obstacle({.position = place})));
        if (i % 100 == 0) {
            ASSERT_TRUE(mesh.remove_link(*mesh.add_link({.from = place, .to = {200.0 + i, 0}})));
        }
        held = i == 200 ? counter.held.load() : held;
    }
    EXPECT_LE(counter.held, held);
}

TEST(Threads, EightQueryWhileAnotherEditsItsOwnCopy) {
    const NavMesh mesh = town();
    const double serial = Asker().ask(mesh, town_extent, 28);
    std::vector<std::thread> threads(8);
    for (std::thread& thread : threads) {
        thread = std::thread([&] { EXPECT_EQ(Asker().ask(mesh, town_extent, 28), serial); });
    }
    Random random(3);
    for (int round = 0; round < 12; ++round) {
        NavMesh copy = mesh;
        for (int i = 0; i < 3; ++i) {
            edit_mesh(copy, [&](MeshEdit& edit) {
                edit.add_obstacle({.position = random.within({}, town_extent)});
                edit.add_link({.from = random.within({}, town_extent), .to = random.within({}, town_extent)});
                edit.unload_tile(mesh.tile_at(random.within({}, town_extent)));
                edit.refresh_landmarks(i / 2);
            });
        }
    }
    for (std::thread& thread : threads) {
        thread.join();
    }
}

}  // namespace
}  // namespace byway::test
