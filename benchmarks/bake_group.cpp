// The whole bake, from triangles in memory to a mesh that is ready for queries.
#include <fmt/format.h>

#include <stdexcept>
#include <string>

#include "byway_bake.hpp"
#include "groups.hpp"
#include "levels.hpp"
#include "memory.hpp"
#include "recast_bake.hpp"
#include "timing.hpp"

namespace byway::bench {
namespace {

constexpr const char* note =
    "From triangles to a mesh that is ready for queries: processor time on one thread, the best of several turns.\n"
    "The peer is Recast with cells of 0.3 by 0.2, tiles of 64 cells, watershed regions and a detail mesh. Debian's\n"
    "build has assertions on, and takes 1.0 to 1.6 times as long as one without. The ratio is peer / ours.\n"
    "In km_threads, ours is two threads and the peer is Byway on one, by the wall clock.\n"
    "km_memory is the peak resident memory of a process that loads the level and bakes it.";

void add_details(Measurement& measurement, const NavMesh& mesh) {
    const MeshInfo info = mesh.info();
    measurement.details["triangles"] = std::to_string(info.triangles);
    measurement.details["polygons"] = std::to_string(info.polygons);
    measurement.details["wall edges"] = std::to_string(info.wall_edges);
    measurement.details["hash"] = fmt::format("{:016x}", mesh.hash());
}

Measurement measure_against_recast(const Triangles& level, const Options& options) {
    NavMesh ours;
    DetourMesh peer;
    Measurement measurement =
        best_in_turns(options, trial(processor_time, ours, [&] { return bake_with_byway(level, options); }),
                      trial(processor_time, peer, [&] { return bake_with_recast(level); }));
    add_details(measurement, ours);
    if (peer) {
        measurement.details["peer polygons"] = std::to_string(count_polygons(*peer));
    }
    return measurement;
}

Measurement measure_threads(const Options& options) {
    const Triangles level = load_level("km");
    ThreadPool pool(2);
    NavMesh on_two;
    NavMesh on_one;
    Measurement measurement =
        best_in_turns(options, trial(wall_time, on_two, [&] { return bake_with_byway(level, options, pool.jobs()); }),
                      trial(wall_time, on_one, [&] { return bake_with_byway(level, options); }));
    if (measurement.peer && on_one.hash() != on_two.hash()) {
        throw std::runtime_error("two threads bake another mesh than one");
    }
    add_details(measurement, on_two);
    return measurement;
}

Measurement measure_memory(const Options& options) {
    load_level("km");  // If it is absent, skip here rather than fail in the other process.
    Measurement measurement = {.ours = peak_memory_of("byway_km", options), .unit = "MB"};
    if (!options.ours_only) {
        measurement.peer = peak_memory_of("recast_km", options);
    }
    return measurement;
}

}  // namespace

Group bake_group() {
    Group group = {"bake", note, {"triangles", "polygons", "peer polygons", "wall edges", "hash"}};
    for (const std::string& level : level_names()) {
        const auto run = [level](const Options& options) { return measure_against_recast(load_level(level), options); };
        group.benchmarks.push_back({"bake." + level, run});
    }
    group.benchmarks.push_back({"bake.km_threads", measure_threads});
    group.benchmarks.push_back({"bake.km_memory", measure_memory});
    group.memory_jobs = {
        {"byway_km", [](const Options& options) { bake_with_byway(load_level("km"), options); }},
        {"recast_km", [](const Options& /*options*/) { bake_with_recast(load_level("km")); }},
    };
    return group;
}

}  // namespace byway::bench
