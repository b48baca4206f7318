// Side-scrollers: building, searching and editing a jump map, and following its routes. There is no peer.
#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "byway/jump_query.hpp"
#include "groups.hpp"
#include "random.hpp"
#include "timing.hpp"

namespace byway::bench {
namespace {

constexpr const char* note =
    "Processor time on one thread. The level is hills, pits, slopes, platforms and ladders, 200 tiles long; 10x is\n"
    "ten of it in a row. The body is 0.6 by 0.9 tiles, and jumps 3 high and 5 across. path is between places of the\n"
    "first 200 tiles, and path.across from one end to the other. edit adds a block there or takes it away. follow is\n"
    "one tick. agile has accelerations, variable height and a double jump.";

constexpr int columns = 200;

std::vector<std::vector<Vec3>> hills(std::mt19937& random) {
    std::vector<std::vector<Vec3>> outlines;
    double ground = 3;
    for (double x = 0; x < columns;) {
        const double end = std::min<double>(x + 2 + static_cast<double>(random() % 5), columns);
        const double before = ground;
        ground = end == columns ? 3 : std::clamp(ground + static_cast<double>(random() % 5) - 2, 1.0, 5.0);
        outlines.push_back({{x, 0}, {end, 0}, {end, ground}, {x, random() % 4 == 0 ? before : ground}});
        x = end + (random() % 3 == 0 ? 2 : 0);
    }
    return outlines;
}

JumpMap level_of(int copies) {
    JumpMap map;
    for (int copy = 0; copy < copies; ++copy) {
        std::mt19937 random = fixed_random();
        const double left = copy * columns;
        for (std::vector<Vec3>& outline : hills(random)) {
            for (Vec3& point : outline) {
                point.x += left;
            }
            value_or_throw(map.add_shape({.points = outline}));
        }
        for (int i = 0; i < columns / 3; ++i) {
            const Vec3 low = {left + static_cast<double>(random() % (columns - 5)),
                              static_cast<double>(7 + random() % 9)};
            const Vec3 high = {low.x + static_cast<double>(2 + random() % 4), low.y + 1};
            value_or_throw(
                map.add_shape({.role = i % 3 == 0 ? JumpRole::solid : JumpRole::platform, .box = {low, high}}));
            if (i % 8 == 1) {
                value_or_throw(map.add_shape({.role = JumpRole::ladder, .box = {{low.x - 1, 4}, {low.x, high.y}}}));
            }
        }
    }
    return map;
}

JumpBody usual_body() { return with_jump({.height = 0.9}, 3, 5); }

JumpMap built(int copies, const JumpBody& body = usual_body()) {
    JumpMap map = level_of(copies);
    value_or_throw(map.add_body(body));
    return map;
}

template <typename Item, typename Work>
Measurement time_each(Options options, const std::vector<Item>& items, Work work) {
    options.ours_only = true;
    return best_for_each(options, items, work, [](const Item& /*item*/) {});
}

Measurement measure_build(const Options& options, int copies, const JumpBody& body) {
    JumpInfo info;
    Measurement result = time_each(options, std::vector{copies}, [&](int count) { info = built(count, body).info(); });
    result.details = {{"spans", fmt::format("{}", info.spans)},
                      {"links", fmt::format("{}", info.links)},
                      {"kB", fmt::format("{}", info.bytes / 1000)}};
    return result;
}

/// Between the places that are nearest to random points, in the first copy of the level.
std::vector<std::pair<Vec3, Vec3>> complete_trips(const JumpMap& map, std::size_t count) {
    std::mt19937 random = fixed_random();
    const auto any_place = [&] {
        const Vec3 point = {static_cast<double>(random() % columns), static_cast<double>(random() % 16)};
        return map.nearest_point(point, columns).value_or(point);
    };
    JumpQuery query;
    std::vector<std::pair<Vec3, Vec3>> trips;
    while (trips.size() < count) {
        const Vec3 start = any_place();
        const Vec3 goal = any_place();
        if (query.find_path(map, start, goal).status() == PathStatus::complete) {
            trips.emplace_back(start, goal);
        }
    }
    return trips;
}

Measurement measure_paths(const Options& options, int copies, bool goes_across) {
    const JumpMap map = built(copies);
    const auto near = [&](double x) { return map.nearest_point({x, 3}, columns).value_or(Vec3()); };
    const auto trips =
        goes_across ? std::vector(20, std::pair(near(0), near(copies * columns))) : complete_trips(map, 500);
    JumpQuery query;
    Path path;
    return time_each(options, trips, [&](const auto& trip) {
        if (query.find_path(map, trip.first, trip.second, path) != PathStatus::complete) {
            throw std::runtime_error(fmt::format("a path is not complete: {}", describe(path.reason())));
        }
    });
}

Measurement measure_edits(const Options& options, int copies) {
    JumpMap map = built(copies);
    const std::vector<double> places = {40, 70, 100, 130, 160};
    Measurement result = time_each(options, places, [&](double x) {
        succeed_or_throw(map.remove_shape(value_or_throw(map.add_shape({.box = {{x, 6}, {x + 1, 7}}}))));
    });
    result.ours /= 2;
    result.details["spans"] = fmt::format("{}", map.info().spans_searched);
    return result;
}

Measurement measure_following(const Options& options) {
    const JumpMap map = built(1);
    const auto trips = complete_trips(map, 50);
    JumpQuery query;
    double ticks = 0;
    double runs = 0;
    Measurement result = time_each(options, trips, [&](const auto& trip) {
        JumpFollower follower;
        follower.start({.goal = trip.second});
        for (JumpState state = map.state_at(trip.first); follower.travel() == Travel::moving; ++ticks) {
            map.step(state, follower.steer(map, query, state));
        }
        ++runs;
    });
    result.ours *= runs / ticks;
    return result;
}

}  // namespace

Group jump_group() {
    Group group = {"jump", note, {"spans", "links", "kB"}};
    const auto add_sizes = [&](const std::string& name,
                               const std::function<Measurement(const Options&, int)>& measure) {
        group.benchmarks.push_back({name, [=](const Options& options) { return measure(options, 1); }});
        group.benchmarks.push_back({name + ".10x", [=](const Options& options) { return measure(options, 10); }});
    };
    add_sizes("jump.build",
              [](const Options& options, int copies) { return measure_build(options, copies, usual_body()); });
    group.benchmarks.push_back({"jump.build.agile", [](const Options& options) {
                                    JumpBody body = usual_body();
                                    body.ground_acceleration = 40;
                                    body.air_acceleration = 25;
                                    body.released_speed = 4;
                                    body.air_jumps = 1;
                                    return measure_build(options, 1, body);
                                }});
    add_sizes("jump.path", [](const Options& options, int copies) { return measure_paths(options, copies, false); });
    add_sizes("jump.path.across",
              [](const Options& options, int copies) { return measure_paths(options, copies, true); });
    add_sizes("jump.edit", measure_edits);
    group.benchmarks.push_back({"jump.follow", measure_following});
    return group;
}

}  // namespace byway::bench
