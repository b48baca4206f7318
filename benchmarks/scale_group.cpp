// How time and memory grow, from a job of a usual size to one of ten times that.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <new>
#include <stdexcept>
#include <string>
#include <vector>

#include "byway/bake.hpp"
#include "byway/crowd.hpp"
#include "byway_bake.hpp"
#include "grid_maps.hpp"
#include "groups.hpp"
#include "plaza.hpp"
#include "random.hpp"
#include "timing.hpp"

namespace byway::bench {
namespace {

constexpr const char* note =
    "Each job at a usual size, and at ten times that. Ours is the processor time of the larger on one thread, the\n"
    "best of several turns. MB is the most that the job holds at once, without its input. A growth of 10 is linear.\n"
    "The town is 24 plots of 30 m, each with a house of two storeys, stairs and clutter. bake_flat is its plan, and\n"
    "bake_flat_ground that without landmarks. The terrain is 150 m wide with a sample every metre; bake_detail gives\n"
    "it more samples, and no more ground. The tile map has 200 cells a side, the grid 512, and the graph 20,000\n"
    "points. The crowd is 2,000 agents, restored from a snapshot, who walk for half a second as in the group crowd.\n"
    "In step_rally they have all just been sent to one point.";

constexpr int usual_times = 1;
constexpr int large_times = 10;

/// The work that is measured, which takes its memory from the allocator.
using Job = std::function<void(const Allocator*)>;
/// Makes a job's input, at so many times the usual size.
using Prepare = std::function<Job(int times)>;

double peak_megabytes(const Job& job) {
    struct Use {
        std::size_t held = 0;
        std::size_t peak = 0;
    } use;
    const auto allocate = [](std::size_t size, std::size_t alignment, void* user) {
        Use& own = *static_cast<Use*>(user);
        own.peak = std::max(own.peak, own.held += size);
        return operator new(size, std::align_val_t(alignment));
    };
    const auto release = [](void* memory, std::size_t size, std::size_t alignment, void* user) {
        static_cast<Use*>(user)->held -= size;
        operator delete(memory, std::align_val_t(alignment));
    };
    const Allocator allocator = {allocate, release, &use};
    job(&allocator);
    return static_cast<double>(use.peak) / 1e6;
}

Trial timed(const Job& job) {
    return [&job] {
        const double start = processor_time();
        job(nullptr);
        return processor_time() - start;
    };
}

Measurement measure_growth(const Prepare& prepare, const Options& options) {
    const Job usual = prepare(usual_times);
    const Job large = prepare(large_times);
    const double usual_memory = peak_megabytes(usual);
    const double large_memory = peak_megabytes(large);
    const Measurement best = best_in_turns({.repeat = options.repeat}, timed(large), timed(usual));
    const double usual_seconds = best.peer.value_or(0);
    return {.ours = best.ours,
            .details = {{"usual ms", fmt::format("{:.2f}", 1e3 * usual_seconds)},
                        {"time growth", fmt::format("{:.1f}", best.ours / usual_seconds)},
                        {"usual MB", fmt::format("{:.2f}", usual_memory)},
                        {"MB", fmt::format("{:.2f}", large_memory)},
                        {"memory growth", fmt::format("{:.1f}", large_memory / usual_memory)}}};
}

/// The side of a square with so many times the area.
int side_for(int usual_side, int times) { return static_cast<int>(std::lround(usual_side * std::sqrt(times))); }

/// Built with z up, so that its plan is also a flat scene. There, whatever stands on the ground is a wall.
void add_plot(Scene& scene, double x, double y, std::mt19937& random) {
    const bool is_flat = scene.space() == Space::flat;
    const Role role = is_flat ? Role::wall : Role::solid;
    const auto add_block = [&](Vec3 corner, Vec3 size) {
        const Vec3 middle = {x + corner.x + size.x / 2, y + corner.y + size.y / 2, corner.z + size.z / 2};
        scene.add_box(size, {.position = middle, .role = role});
    };
    add_block({2, 2, 0}, {10, 0.3, 3});
    add_block({2, 2, 0}, {0.3, 10, 3});
    add_block({2, 11.7, 0}, {10, 0.3, 3});
    if (!is_flat) {
        add_block({2, 2, 3}, {10, 10, 0.2});
    }
    for (int step = 0; step < 16; ++step) {
        add_block({12 + 0.3 * step, 2, 0}, {0.3, 2, 3.2 - 0.2 * step});
    }
    for (int thing = 0; thing < 12; ++thing) {
        const ShapeDef def = {.position = {x + between(random, 2, 28), y + between(random, 14, 28), 0.5},
                              .rotation = rotation({0, 0, 1}, between(random, 0, 180)),
                              .role = role};
        thing % 3 == 0 ? scene.add_cylinder(0.4, 3, def) : scene.add_box({between(random, 1, 3), 1, 1}, def);
    }
}

Scene town(Space space, int times) {
    constexpr double plot_side = 30;
    const int columns = times == usual_times ? 4 : 15;
    const int rows = 24 * times / columns;
    const Vec3 ground = {columns * plot_side, rows * plot_side, 1};
    Scene scene(space);
    scene.add_box(ground, {.position = {ground.x / 2, ground.y / 2, -0.5}});
    std::mt19937 random = fixed_random();
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            add_plot(scene, column * plot_side, row * plot_side, random);
        }
    }
    return scene;
}

/// Hills whose flanks are here and there too steep.
Scene terrain(int samples_a_side, double spacing) {
    std::vector<float> heights;
    for (int row = 0; row < samples_a_side; ++row) {
        for (int column = 0; column < samples_a_side; ++column) {
            const double x = column * spacing;
            const double z = row * spacing;
            heights.push_back(static_cast<float>(6 * std::sin(x / 11) * std::sin(z / 13) + 2 * std::sin((x + z) / 5)));
        }
    }
    Scene scene;
    scene.add_heightfield({heights, static_cast<std::size_t>(samples_a_side), spacing});
    return scene;
}

/// About a tenth of it is solid blocks of 3 by 3.
CellMap littered_cells(int side) {
    CellMap map = {side, side, std::vector<std::uint8_t>(static_cast<std::size_t>(side) * side)};
    std::mt19937 random = fixed_random();
    for (int block = 0; block < side * side / 90; ++block) {
        const Cell corner = {static_cast<int>(between(random, 0, side - 3)),
                             static_cast<int>(between(random, 0, side - 3))};
        for (int cell = 0; cell < 9; ++cell) {
            map.solid[map.index({corner.x + cell % 3, corner.y + cell / 3})] = TileMap::blocked;
        }
    }
    return map;
}

Job baking(const Scene& scene, const BakeSettings& settings = {}) {
    return [=](const Allocator* allocator) { value_or_throw(bake(scene, settings, {.allocator = allocator})); };
}

Job bake_town(int times) { return baking(town(Space::z_up, times)); }
Job bake_flat(int times) { return baking(town(Space::flat, times)); }
Job bake_flat_ground(int times) { return baking(town(Space::flat, times), {.landmarks = false}); }
Job bake_terrain(int times) { return baking(terrain(side_for(150, times), 1)); }
Job bake_detail(int times) { return baking(terrain(side_for(150, times), 1 / std::sqrt(times))); }

Job bake_tile_map(int times) {
    const CellMap map = littered_cells(side_for(200, times));
    Scene scene(Space::flat);
    scene.add_tile_map({map.solid, static_cast<std::size_t>(map.width)});
    return baking(scene);
}

/// Some maps find their islands on the first question, so `ask` puts one.
template <typename Map, typename Ask>
Job loading(const Map& map, Ask ask) {
    std::vector<std::byte> bytes(map.save());
    static_cast<void>(map.save(bytes));
    return [bytes, ask](const Allocator* allocator) {
        if (!ask(value_or_throw(Map::load(bytes, allocator)))) {
            throw std::runtime_error("the loaded map has no ground");
        }
    };
}

Job load_mesh(int times) {
    return loading(value_or_throw(bake(town(Space::z_up, times))), [](const NavMesh& mesh) { return !mesh.empty(); });
}

Job load_grid(int times) {
    CellMap map = littered_cells(side_for(512, times));
    add_weight_patches(map);
    return loading(grid_of(map), [](const Grid& grid) { return grid.info().islands > 0; });
}

Job load_graph(int times) {
    return loading(graph_of(roads_of(littered_cells(side_for(149, times)))),
                   [](const Graph& graph) { return graph.info().islands > 0; });
}

/// Each run starts from one snapshot. Unless they rally, all have their routes by then.
Job stepping(int times, bool rallies) {
    const Plaza plaza = make_plaza({.agents = 2000 * static_cast<std::size_t>(times)});
    const NavMesh mesh = value_or_throw(bake(scene_of(plaza.level), {.radius = walker::radius}));
    Crowd crowd({.search_budget = 0});
    for (const Trip& trip : plaza.trips) {
        const AgentId agent = crowd.add({.position = trip.start,
                                         .radius = walker::radius,
                                         .speed = walker::speed,
                                         .acceleration = walker::acceleration});
        crowd.set_destination(agent, {.goal = rallies ? plaza.trips[0].start : trip.goal, .within = walker::within});
    }
    crowd.set_search_budget(rallies ? CrowdDef().search_budget : 0);
    crowd.step(mesh, 0);
    crowd.set_search_budget(CrowdDef().search_budget);
    std::vector<std::byte> snapshot(crowd.save());
    static_cast<void>(crowd.save(snapshot));
    return [mesh, snapshot](const Allocator* allocator) {
        Crowd walking({.allocator = allocator});
        succeed_or_throw(walking.restore(snapshot));
        for (int step = 0; step < 30; ++step) {
            if (!walking.step(mesh, 1.0 / 60)) {
                throw std::runtime_error(std::string(walking.error()));
            }
        }
    };
}

Job step_crowd(int times) { return stepping(times, false); }
Job step_rally(int times) { return stepping(times, true); }

Benchmark growth_of(const std::string& name, const Prepare& prepare) {
    return {"scale." + name, [prepare](const Options& options) { return measure_growth(prepare, options); }};
}

}  // namespace

Group scale_group() {
    return {"scale",
            note,
            {"usual ms", "time growth", "usual MB", "MB", "memory growth"},
            {
                growth_of("bake_town", bake_town),
                growth_of("bake_terrain", bake_terrain),
                growth_of("bake_detail", bake_detail),
                growth_of("bake_flat", bake_flat),
                growth_of("bake_flat_ground", bake_flat_ground),
                growth_of("bake_tile_map", bake_tile_map),
                growth_of("load_mesh", load_mesh),
                growth_of("load_grid", load_grid),
                growth_of("load_graph", load_graph),
                growth_of("step_crowd", step_crowd),
                growth_of("step_rally", step_rally),
            }};
}

}  // namespace byway::bench
