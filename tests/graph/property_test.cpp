// Random edits, with every answer checked against Dijkstra's search and brute force.
#include "graph/graphs.hpp"

namespace byway::test {
namespace {

/// A graph and its model, which get the same edits. The seed chooses its size, its spread and how odd its costs are.
struct Twins {
    explicit Twins(int number) : seed(number), random(static_cast<std::uint64_t>(number)) {}

    /// Whole numbers make ties and duplicates.
    Vec3 place() {
        Vec3 point = random.within({}, {12, 12, graph.space() == Space::flat ? 0.0 : 3.0});
        if (seed % 3 == 0) {
            point = {std::floor(point.x), std::floor(point.y), std::floor(point.z)};
        }
        point.x += seed % 7 == 0 && random.below(20) == 0 ? 1e7 : 0;
        return point;
    }
    double weight() { return seed % 5 < 2 ? random.between(1, 3) : random.below(12) * 0.25; }
    /// Spread over all 64 bits, or small.
    PointId id_at(int index) const { return static_cast<PointId>(index) * (seed % 2 == 0 ? 1 : 0x9E3779B97F4A7C15); }
    PointId any_id() { return id_at(random.below(id_count)); }

    void connect(PointId a, PointId b) {
        const ConnectionDef def = {
            .two_way = seed % 4 == 0 || random.below(3) == 0 || (seed % 4 == 1 && random.below(8) > 0),
            .cost = seed % 5 > 0 && random.below(10) == 0 ? std::optional<double>(random.below(9)) : std::nullopt};
        const bool is_valid = a != b && model.points.contains(a) && model.points.contains(b);
        ASSERT_EQ(static_cast<bool>(graph.connect(a, b, def)), is_valid);
        if (is_valid) {
            model.steps[{a, b}] = def.cost;
        }
        if (is_valid && def.two_way) {
            model.steps[{b, a}] = def.cost;
        }
    }

    void disconnect_near(PointId a) {
        if (const auto step = model.steps.lower_bound({a, 0}); step != model.steps.end()) {
            const auto [from, to] = step->first;
            const bool both_ways = seed % 4 == 0 || random.below(2) == 0;
            must(graph.disconnect(from, to, both_ways));
            model.steps.erase(step);
            if (both_ways) {
                model.steps.erase({to, from});
            }
        }
    }

    void edit() {
        const PointId id = any_id();
        if (!model.points.contains(id)) {
            const Waypoint added = model.points[id] = {id, place(), weight()};
            must(graph.add_point(id, added.position, added.weight));
            return;
        }
        Waypoint& point = model.points[id];
        const int kind = random.below(20);
        if (kind == 0) {
            must(graph.remove_point(id));
            model.points.erase(id);
            std::erase_if(model.steps,
                          [&](const auto& step) { return step.first.first == id || step.first.second == id; });
        } else if (kind < 4) {
            must(graph.set_position(id, point.position = place()));
        } else if (kind < 5) {
            must(graph.set_weight(id, point.weight = weight()));
        } else if (kind < 10) {
            must(graph.set_disabled(id, point.disabled = random.below(4) == 0));
        } else if (kind < 12) {
            disconnect_near(id);
        } else {
            // One seed in six has a hub.
            connect(seed % 6 == 1 && kind < 15 ? 0 : id, any_id());
        }
    }

    int seed;
    Random random;
    std::size_t id_count = 5 + static_cast<std::size_t>(random.below(seed % 8 < 2 ? 300 : 60));
    Graph graph = Graph(seed % 9 < 6 ? Space::flat : Space::y_up);
    Model model;
};

/// Calls `check` after each of many short runs of edits.
template <typename Check>
void after_edits(int seeds, Check check) {
    for (int seed = 0; seed < cases(seeds) && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Twins twins(seed);
        for (int round = 0; round < 120 && !testing::Test::HasFailure(); ++round) {
            for (std::size_t left = round % 10 == 0 ? twins.id_count : 1; left > 0; --left) {
                twins.edit();
            }
            if (round % 4 == 0) {
                twins.graph.measure_landmarks();
            }
            check(twins);
        }
    }
}

bool is_shut(const Model& model, PointId id, const GraphFilter& filter) {
    return model.points.at(id).disabled || std::ranges::count(filter.blocked, id) > 0;
}

PathReason true_reason(const Model& model, PointId start, PointId goal, const GraphFilter& filter) {
    if (!model.points.contains(start) || !model.points.contains(goal)) {
        return model.points.contains(start) ? PathReason::goal_unknown : PathReason::start_unknown;
    }
    if (std::ranges::any_of(filter.blocked, [&](PointId id) { return !model.points.contains(id); })) {
        return PathReason::bad_input;
    }
    if (is_shut(model, start, filter) && !filter.ignore_blocked_start) {
        return PathReason::start_blocked;
    }
    if (model.costs_from(start, filter).contains(goal)) {
        return PathReason::none;
    }
    if (is_shut(model, goal, filter)) {
        return PathReason::goal_blocked;
    }
    if (model.costs_from(start).contains(goal)) {
        return PathReason::barred;
    }
    return model.both_ways().costs_from(start).contains(goal) ? PathReason::one_way : PathReason::no_way;
}

void expect_true_steps(const Model& model, const Path& path, PointId start, const GraphFilter& filter) {
    const Ids ids = ids_of(path);
    ASSERT_EQ(ids.size(), path.corners().size());
    ASSERT_EQ(ids.at(0), start);
    double cost = 0;
    for (std::size_t i = 1; i < ids.size(); ++i) {
        cost += model.step_cost(ids[i - 1], ids[i], filter);
        EXPECT_EQ(path.corners()[i], model.points.at(ids[i]).position);
    }
    EXPECT_NEAR(path.cost(), cost, 1e-11 * path.cost());
}

void expect_right(const Model& model, const Path& path, PointId start, PointId goal, const GraphPathOptions& options) {
    const PathReason reason = true_reason(model, start, goal, options.filter);
    ASSERT_EQ(path.reason(), reason);
    const bool cannot_start = reason == PathReason::start_unknown || reason == PathReason::goal_unknown ||
                              reason == PathReason::start_blocked || reason == PathReason::bad_input;
    if (cannot_start || (reason != PathReason::none && !options.partial)) {
        EXPECT_EQ(path.status(), PathStatus::invalid);
        EXPECT_TRUE(path.corners().empty());
        EXPECT_EQ(path.expansions() > 0, reason == PathReason::barred);
        return;
    }
    ASSERT_EQ(path.status(), reason == PathReason::none ? PathStatus::complete : PathStatus::partial);
    EXPECT_EQ(path.is_shortest(), options.filter.estimate == nullptr);
    expect_true_steps(model, path, start, options.filter);
    const Vec3 wanted = model.points.at(goal).position;
    std::pair best = {endless, endless};
    for (const auto& [id, cost] : model.costs_from(start, options.filter)) {
        if (id == goal || reason != PathReason::none) {
            best = std::min(best, {squared(model.points.at(id).position, wanted), cost});
        }
    }
    EXPECT_EQ(path.point_ids().back() == goal, reason == PathReason::none);
    EXPECT_EQ(squared(path.corners().back(), wanted), best.first);
    EXPECT_NEAR(path.cost(), best.second, 1e-11 * best.second);
}

std::uint64_t mixed(PointId a, PointId b) { return Random(a * 31 + b).bits(); }

/// The filter points to `blocked`.
GraphFilter any_filter(Twins& twins, Ids& blocked) {
    GraphFilter filter = {.ignore_blocked_start = twins.random.below(2) == 0, .user = &twins};
    if (twins.random.below(4) == 0) {
        blocked = {twins.any_id(), twins.any_id(), twins.any_id()};
        if (blocked[0] % 8 != 1) {
            std::erase_if(blocked, [&](PointId id) { return !twins.model.points.contains(id); });
        }
        filter.blocked = blocked;
    }
    if (twins.random.below(5) == 0) {
        filter.allows = [](PointId from, PointId to, void*) { return mixed(from, to) % 5 != 0; };
    }
    if (twins.random.below(5) == 0) {
        filter.step_cost = [](PointId from, PointId to, void*) {
            return mixed(to, from) % 11 == 10 ? endless : static_cast<double>(mixed(to, from) % 11) / 4;
        };
    }
    return filter;
}

TEST(GraphProperties, PathsAndReasonsAreDijkstras) {
    GraphQuery query;
    std::map<PathReason, int> seen;
    after_edits(120, [&](Twins& twins) {
        for (int i = 0; i < 3; ++i) {
            Ids blocked;
            const GraphPathOptions options = {.partial = i == 1, .filter = any_filter(twins, blocked)};
            const PointId start = twins.any_id();
            const PointId goal = twins.any_id();
            const Path path = query.find_path(twins.graph, start, goal, options);
            expect_right(twins.model, path, start, goal, options);
            EXPECT_EQ(twins.graph.is_reachable(start, goal),
                      true_reason(twins.model, start, goal, {}) == PathReason::none);
            ++seen[path.reason()];
        }
    });
    EXPECT_EQ(seen.size(), 9U);
}

TEST(GraphProperties, AnEstimateNeedNotBeConsistent) {
    GraphQuery query;
    after_edits(30, [&](Twins& twins) {
        const GraphPathOptions options = {
            .partial = true,
            .filter = {.estimate =
                           [](PointId from, PointId goal, void* user) {
                               return mixed(from, goal) % 2 == 0
                                          ? 0
                                          : static_cast<const Model*>(user)->costs_from(from)[goal];
                           },
                       .user = &twins.model}};
        const PointId start = twins.any_id();
        const PointId goal = twins.any_id();
        if (twins.id_count < 70) {
            expect_right(twins.model, query.find_path(twins.graph, start, goal, options), start, goal, options);
        }
    });
}

TEST(GraphProperties, CostsToManyGoalsAreDijkstras) {
    GraphQuery query;
    after_edits(40, [&](Twins& twins) {
        Ids blocked;
        const GraphFilter filter = any_filter(twins, blocked);
        const PointId start = twins.any_id();
        const Ids goals = {twins.any_id(), start, twins.any_id(), twins.any_id(), start};
        std::vector<double> costs(goals.size());
        const PathReason reason = query.find_costs(twins.graph, start, goals, costs, filter);
        ASSERT_EQ(reason, true_reason(twins.model, start, start, filter));
        const auto truth =
            reason == PathReason::none ? twins.model.costs_from(start, filter) : std::map<PointId, double>();
        for (std::size_t i = 0; i < goals.size(); ++i) {
            if (truth.contains(goals[i])) {
                EXPECT_NEAR(costs[i], truth.at(goals[i]), 1e-11 * truth.at(goals[i]));
            } else {
                EXPECT_EQ(costs[i], endless);
            }
        }
    });
}

TEST(GraphProperties, SlicedCopiedAndLoadedSearchesHaveTheSameBits) {
    GraphQuery query;
    after_edits(25, [&](Twins& twins) {
        Ids blocked;
        GraphPathOptions options = {.partial = true, .filter = any_filter(twins, blocked)};
        const PointId start = twins.any_id();
        const PointId goal = twins.any_id();
        const Path whole = query.find_path(twins.graph, start, goal, options);
        const Graph copy = twins.graph;
        const Graph loaded = *Graph::load(saved(twins.graph));
        EXPECT_TRUE(same_search(whole, query.find_path(loaded, start, goal, options)));
        EXPECT_EQ(loaded.hash(), twins.graph.hash());
        EXPECT_EQ(loaded.available_id(), twins.graph.available_id());
        EXPECT_EQ(saved(loaded), saved(copy));
        EXPECT_FALSE(loaded.is_stale(whole));

        options.budget = 2;
        Path path = query.find_path(twins.graph, start, goal, options);
        for (std::uint64_t spent = 2; path.status() == PathStatus::out_of_budget; spent += 3) {
            ASSERT_EQ(path.expansions(), spent);
            expect_true_steps(twins.model, path, start, options.filter);
            query.resume(copy, 3, path);
        }
        EXPECT_TRUE(same_search(whole, path));
    });
}

double distance_to_segment(Vec3 point, Vec3 a, Vec3 b) {
    const double whole = squared(a, b);
    const double reach = (point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y) + (point.z - a.z) * (b.z - a.z);
    return distance(point, mix(a, b, whole > 0 ? std::clamp(reach / whole, 0.0, 1.0) : 0));
}

void expect_closest_segment(const Twins& twins, Vec3 to) {
    const auto& points = twins.model.points;
    double best = endless;
    for (const auto& [ends, cost] : twins.model.steps) {
        if (!points.at(ends.first).disabled && !points.at(ends.second).disabled) {
            best = std::min(best,
                            distance_to_segment(to, points.at(ends.first).position, points.at(ends.second).position));
        }
    }
    const std::optional<SegmentPoint> found = twins.graph.nearest_position_on_segment(to);
    ASSERT_EQ(found.has_value(), best < endless);
    if (found) {
        EXPECT_NEAR(found->distance, best, 1e-7);
        EXPECT_NEAR(distance(found->position, to), best, 1e-7);
        EXPECT_TRUE(twins.model.steps.contains({found->from, found->to}));
        const Vec3 along = mix(points.at(found->from).position, points.at(found->to).position, found->fraction);
        EXPECT_LT(distance(found->position, along), 1e-7);
    }
}

TEST(GraphProperties, ClosestPlacesAreThoseOfBruteForce) {
    after_edits(80, [&](Twins& twins) {
        const Vec3 to = twins.place();
        for (const bool include_disabled : {false, true}) {
            std::optional<PointId> best;
            for (const auto& [id, point] : twins.model.points) {
                if ((include_disabled || !point.disabled) &&
                    (!best || squared(point.position, to) < squared(twins.model.points[*best].position, to))) {
                    best = id;
                }
            }
            EXPECT_EQ(twins.graph.nearest_point(to, include_disabled), best);
        }
        expect_closest_segment(twins, to);
    });
}

TEST(GraphProperties, ASpotMovesToTheClosestPointThatIsOpenToTheFilter) {
    GraphQuery query;
    after_edits(30, [&](Twins& twins) {
        Ids blocked;
        for (const auto& entry : twins.model.points) {
            if (twins.random.below(3) == 0) {
                blocked.push_back(entry.first);
            }
        }
        const GraphFilter filter = {.blocked = blocked, .ignore_blocked_start = twins.random.below(2) == 0};
        const Vec3 feet = twins.place();
        const std::optional<PointId> start = twins.graph.nearest_point(feet, true);
        const GraphCosts map(twins.graph, query, filter);
        for (int i = 0; i < 3; ++i) {
            const Vec3 to = twins.place();
            std::optional<Vec3> best;
            for (const auto& [id, point] : twins.model.points) {
                const bool is_open = !is_shut(twins.model, id, filter) || (filter.ignore_blocked_start && id == start);
                if (is_open && (!best || squared(point.position, to) < squared(*best, to))) {
                    best = point.position;
                }
            }
            EXPECT_EQ(map.place(feet, to, std::nullopt), best);
        }
    });
}

TEST(GraphProperties, ItHoldsWhatItWasGiven) {
    after_edits(40, [&](Twins& twins) {
        const Model both = twins.model.both_ways();
        Ids ids;
        std::set<PointId> counted;
        std::uint64_t islands = 0;
        for (const auto& [id, point] : both.points) {
            ids.push_back(id);
            if (!point.disabled && !counted.contains(id)) {
                ++islands;
                std::ranges::for_each(both.costs_from(id), [&](const auto& entry) { counted.insert(entry.first); });
            }
        }
        const GraphInfo info = twins.graph.info();
        EXPECT_EQ(info.islands, islands);
        EXPECT_EQ(info.disabled_points, ids.size() - counted.size());
        EXPECT_EQ(info.connections, both.steps.size() / 2);
        EXPECT_EQ(info.one_way_connections, both.steps.size() - twins.model.steps.size());
        Ids listed(twins.graph.point_count());
        twins.graph.point_ids(listed);
        EXPECT_EQ(listed, ids);
        PointId lowest = 0;
        while (both.points.contains(lowest)) {
            ++lowest;
        }
        EXPECT_EQ(twins.graph.available_id(), lowest);

        decltype(Model::steps) steps;
        for (const PointId id : ids) {
            std::vector<Connection> found(twins.graph.connections(id, {}));
            twins.graph.connections(id, found);
            std::ranges::for_each(found, [&](const Connection& step) { steps[{step.from, step.to}] = step.cost; });
        }
        EXPECT_EQ(steps, twins.model.steps);
    });
}

}  // namespace
}  // namespace byway::test
