#include "crowd/scenarios.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace byway::test {
namespace {

constexpr double far = 60;
constexpr Bounds field = {{-far, -far}, {far, far}};

Walker person(Vec3 start, Vec3 goal, double radius = 0.3, double speed = 1.5) {
    return {{.position = start, .radius = radius, .speed = speed}, {.goal = goal, .within = radius / 2}};
}

std::vector<Walker> circle(int count, double radius, double body = 0.3, double speed = 1.5) {
    std::vector<Walker> walkers;
    for (int i = 0; i < count; ++i) {
        const Vec3 start = {radius * std::cos(radians(360.0 * i / count)),
                            radius * std::sin(radians(360.0 * i / count))};
        walkers.push_back(person(start, {-start.x, -start.y}, body, speed));
    }
    return walkers;
}

std::vector<Walker> pair(double x) { return {person({-x, 0}, {x, 0}), person({x, 0}, {-x, 0})}; }

/// A walker at each point of a lattice. `make` is given its start.
template <typename Make>
std::vector<Walker> block(Vec3 corner, int columns, int rows, double spacing, Make make) {
    std::vector<Walker> walkers;
    for (int column = 0; column < columns; ++column) {
        for (int row = 0; row < rows; ++row) {
            walkers.push_back(make(Vec3{corner.x + spacing * column, corner.y + spacing * row}));
        }
    }
    return walkers;
}

/// With copies that are turned about zero, evenly round.
std::vector<Walker> from_all_sides(const std::vector<Walker>& walkers, int sides) {
    std::vector<Walker> all;
    for (int side = 0; side < sides; ++side) {
        for (Walker walker : walkers) {
            for (int quarter = 0; quarter < side * 4 / sides; ++quarter) {
                walker.def.position = {-walker.def.position.y, walker.def.position.x};
                walker.destination.goal = {-walker.destination.goal.y, walker.destination.goal.x};
            }
            all.push_back(walker);
        }
    }
    return all;
}

auto going(double along_x, double radius = 0.3, double speed = 1.5) {
    return [=](Vec3 start) { return person(start, {start.x + along_x, start.y}, radius, speed); };
}

auto going_to(Vec3 goal, double radius = 0.3, double speed = 1.5) {
    return [=](Vec3 start) { return person(start, goal, radius, speed); };
}

/// A wall from one x to another, with an opening round y = 0.
std::vector<Bounds> opening(double from, double to, double width) {
    return {{{from, width / 2}, {to, far}}, {{from, -far}, {to, -width / 2}}};
}

/// A lane for one, with a bay for one.
std::vector<Bounds> lane(double half_length, double bay) {
    return {{{-half_length, -far}, {half_length, -0.4}},
            {{-half_length, 0.4}, {bay, far}},
            {{bay + 1, 0.4}, {half_length, far}},
            {{bay, 1.2}, {bay + 1, far}}};
}

Scenario closed_layby() {
    std::vector<Bounds> walls = lane(far, -2.5);
    walls.insert(walls.end(), {{{-far, -0.4}, {-8.5, 0.4}}, {{8.5, -0.4}, {far, 0.4}}});
    return {"layby_closed", field, walls, pair(8), 60};
}

Scenario door() {
    const auto leaving = [](Vec3 start) {
        Walker walker = person(start, {8, 0});
        walker.def.remove_on_arrival = true;
        walker.destination.within = 5;
        return walker;
    };
    return {"door", field, opening(0, 0.5, 1.5), block({-10.2, -7.6}, 10, 20, 0.8, leaving), 110};
}

Scenario standing() {
    std::vector<Walker> walkers = block({-3.2, -3.2}, 9, 9, 0.8, going(0));
    walkers.insert(walkers.begin(), person({-8, 0}, {8, 0}));
    return {"standing", field, opening(-far, far, 7.5), walkers, 17};
}

Scenario junction() {
    const std::vector<Bounds> corners = {
        {{1, 1}, {far, far}}, {{-far, 1}, {-1, far}}, {{-far, -far}, {-1, -1}}, {{1, -far}, {far, -1}}};
    return {"junction", field, corners, from_all_sides(block({-10, -0.5}, 6, 2, 1, going(20)), 4), 60};
}

/// Radii from 0.2 to 1, and speeds from 1 to 4.
Scenario mixed() {
    std::vector<Walker> walkers = circle(40, 16);
    Random random(5);
    for (Walker& walker : walkers) {
        const double radius = std::array{0.2, 0.3, 0.5, 1.0}[static_cast<std::size_t>(random.below(4))];
        walker = person(walker.def.position, walker.destination.goal, radius, random.between(1, 4));
    }
    return {"mixed", field, {}, walkers, 50};
}

double clearance(const Scenario& scenario, Vec3 point) {
    const auto& [low, high] = scenario.floor;
    double least = std::min({point.x - low.x, high.x - point.x, point.y - low.y, high.y - point.y});
    for (const auto& [min, max] : scenario.walls) {
        const double x = std::max({min.x - point.x, 0.0, point.x - max.x});
        const double y = std::max({min.y - point.y, 0.0, point.y - max.y});
        least = std::min(least, std::sqrt(x * x + y * y));
    }
    return least;
}

class Observer {
  public:
    explicit Observer(const Scenario& scenario) : scenario_(scenario) {
        outcome_.arrivals.assign(scenario.walkers.size(), endless);
        for (const Walker& walker : scenario.walkers) {
            tracks_.push_back({walker.def.position, walker.def.position, {}});
        }
    }

    void note(const Crowd& crowd, std::span<const AgentId> ids, int step) {
        centres_.clear();
        radii_.clear();
        outcome_.arrived = 0;
        const double time = 1.0 * step / scenario_.rate;
        for (std::size_t i = 0; i < ids.size(); ++i) {
            const std::optional<Vec3> position = crowd.position(ids[i]);
            outcome_.arrived += !position || crowd.travel(ids[i]) == Travel::arrived ? 1 : 0;
            const Destination& destination = scenario_.walkers[i].destination;
            if (!position ||
                distance(*position, destination.goal) <= std::max(scenario_.near, *destination.within * 1.01)) {
                outcome_.arrivals[i] = std::min(outcome_.arrivals[i], time);
            }
            if (position) {
                note_move(i, *position, step);
            }
        }
        outcome_.last = std::ranges::max(outcome_.arrivals);
        outcome_.overlap = std::max(outcome_.overlap, deepest_overlap(centres_, radii_));
        outcome_.reversals = moving_ > 0 ? turns_ / moving_ : 0;
    }

    [[nodiscard]] const Outcome& outcome() const { return outcome_; }

  private:
    struct Track {
        Vec3 last;
        Vec3 last_sample;
        Vec3 last_move;
    };

    void note_move(std::size_t index, Vec3 position, int step) {
        const AgentDef& def = scenario_.walkers[index].def;
        Track& track = tracks_[index];
        const double stride = distance(position, std::exchange(track.last, position));
        centres_.push_back(position);
        radii_.push_back(def.radius);
        outcome_.pace = std::max(outcome_.pace, stride * scenario_.rate / *def.speed);
        outcome_.wall = std::max(outcome_.wall, 1 - clearance(scenario_, position) / def.radius);
        outcome_.residual += step > (outcome_.last + 5) * scenario_.rate && step > 1 ? stride : 0;
        const int every = std::max(scenario_.rate / 20, 1);
        if (step % every != 0) {
            return;
        }
        const Vec3 move = {position.x - track.last_sample.x, position.y - track.last_sample.y};
        const double interval = 1.0 * every / scenario_.rate;
        if (distance(position, std::exchange(track.last_sample, position)) > 0.05 * *def.speed * interval) {
            turns_ += move.x * track.last_move.x + move.y * track.last_move.y < 0 ? 1 : 0;
            moving_ += interval;
            track.last_move = move;
        }
    }

    const Scenario& scenario_;
    Outcome outcome_;
    std::vector<Track> tracks_;
    std::vector<Vec3> centres_;
    std::vector<double> radii_;
    double turns_ = 0;
    double moving_ = 0;
};

}  // namespace

std::vector<Scenario> scenarios() {
    Walker runner = person({-200, 0}, {203, 0}, 8, 400);
    runner.destination.within = 2;
    return {
        {"swap2", field, {}, pair(5), 9},
        {"circle8", field, {}, circle(8, 5), 12},
        {"circle100", field, {}, circle(100, 20), 48},
        {"circle250", field, {}, circle(250, 40), 90},
        {"corridor", field, opening(-far, far, 3), from_all_sides(block({-14, -1}, 10, 3, 1, going(19)), 2), 80},
        door(),
        {"layby", field, lane(6, 1.5), pair(8), 45},
        closed_layby(),
        {"cross4", field, {}, from_all_sides(block({-12, -2}, 5, 5, 1, going(20)), 4), 45},
        {"gather", field, {}, block({-19, -2}, 10, 5, 1, going_to({})), 17, 3},
        standing(),
        {"fast", {{-1000, -1000}, {1000, 1000}}, {{{-16, -1000}, {16, 100}}}, {runner}, 2},
        {"circle16", field, {}, circle(16, 8, 0.5, 3), 15},
        {"passage", field, opening(-3, 3, 1.2), from_all_sides(block({-8, -1}, 2, 2, 2, going(16, 0.5, 3)), 2), 60},
        {"bridge", field, opening(-10, 10, 2.4), from_all_sides(block({-14, -3.6}, 1, 5, 1.8, going(31, 0.5, 3)), 2),
         40},
        {"two_way_door", field, opening(-0.25, 0.25, 1.5), from_all_sides(block({-8, -2}, 5, 5, 1, going(16)), 2), 80},
        junction(),
        mixed(),
        {"rally", field, {}, block({-35, -9}, 20, 15, 1.2, going_to({10, 0}, 0.4, 3.5)), 30, 11},
    };
}

Scenario scenario(std::string_view name) {
    const std::vector<Scenario> all = scenarios();
    return all.at(static_cast<std::size_t>(std::ranges::find(all, name, &Scenario::name) - all.begin()));
}

Scenario shaken(Scenario scenario, std::uint64_t seed) {
    Random random(seed);
    for (Walker& walker : scenario.walkers) {
        walker.def.position.x += random.between(-1, 1) * walker.def.radius / 6;
        walker.def.position.y += random.between(-1, 1) * walker.def.radius / 6;
    }
    return scenario;
}

NavMesh mesh_of(const Scenario& scenario) {
    std::vector<BodySize> sizes;
    for (const Walker& walker : scenario.walkers) {
        if (std::ranges::count(sizes, walker.def.radius, &BodySize::radius) == 0) {
            sizes.push_back({.radius = walker.def.radius});
        }
    }
    return baked(floor_plan({scenario.floor}, scenario.walls),
                 {.radius = sizes[0].radius, .more_sizes = std::span(sizes).subspan(1)});
}

Outcome run(const Scenario& scenario, const std::function<void(const Crowd&, std::span<const AgentId>)>& watch) {
    const NavMesh mesh = mesh_of(scenario);
    Crowd crowd;
    std::vector<AgentId> ids;
    for (const Walker& walker : scenario.walkers) {
        crowd.set_destination(ids.emplace_back(crowd.add(walker.def)), walker.destination);
    }
    Observer observer(scenario);
    for (int step = 1; step == 1 || step <= (std::min(observer.outcome().last, scenario.limit) + 6) * scenario.rate;
         ++step) {
        crowd.step(mesh, 1.0 / scenario.rate);
        observer.note(crowd, ids, step);
        if (watch) {
            watch(crowd, ids);
        }
    }
    return observer.outcome();
}

double deepest_overlap(std::span<const Vec3> centres, std::span<const double> radii) {
    std::vector<std::pair<double, std::size_t>> order;
    order.reserve(centres.size());
    for (std::size_t i = 0; i < centres.size(); ++i) {
        order.emplace_back(centres[i].x - radii[i], i);
    }
    std::ranges::sort(order);
    double deepest = 0;
    for (std::size_t i = 0; i < order.size(); ++i) {
        const std::size_t one = order[i].second;
        for (std::size_t j = i + 1; j < order.size() && order[j].first < centres[one].x + radii[one]; ++j) {
            const std::size_t other = order[j].second;
            if (const double width = radii[one] + radii[other]; std::abs(centres[one].y - centres[other].y) < width) {
                deepest = std::max(
                    deepest, (width - distance(centres[one], centres[other])) / std::min(radii[one], radii[other]));
            }
        }
    }
    return deepest;
}

}  // namespace byway::test
