// Bad input, memory, files, audits and drawing.
#include "core/chunks.hpp"
#include "core/hash.hpp"
#include "graph/graphs.hpp"
#include "support/heap.hpp"

namespace byway::test {
namespace {

Graph small_graph() {
    Graph graph = graph_of({{0, 0}, {4, 0}, {4, 3}, {9, 9}}, {{0, 1}});
    must(graph.connect(1, 2, {.two_way = false, .cost = 7}));
    must(graph.set_weight(2, 2));
    must(graph.set_disabled(3));
    return graph;
}

TEST(Graph, ABadEditNamesItsCauseAndChangesNothing) {
    Graph graph = small_graph();
    const std::vector<std::byte> before = saved(graph);
    const auto refused = [](const Result<>& result, std::string_view words) {
        return fails(result, ErrorCode::invalid_argument, words);
    };
    EXPECT_TRUE(refused(graph.add_point(1, {}), "already has a point 1"));
    for (const double bad : {-1.0, not_a_number, endless, 1e101}) {
        EXPECT_TRUE(refused(graph.add_point(8, {}, bad), "weight of point 8"));
        EXPECT_TRUE(refused(graph.set_weight(1, bad), "weight of point 1"));
        EXPECT_TRUE(refused(graph.connect(0, 2, {.cost = bad}), "cost from point 0 to point 2"));
        EXPECT_TRUE(refused(graph.add_point(8, {bad * 1e200, 0}), "position of point 8"));
        EXPECT_TRUE(refused(graph.set_position(1, {0, bad * 1e200}), "position of point 1"));
        EXPECT_FALSE(graph.nearest_point({bad * 1e200, 0}));
        EXPECT_FALSE(graph.nearest_position_on_segment({bad * 1e200, 0}));
    }
    for (const Result<>& result : {graph.remove_point(8), graph.set_position(8, {}), graph.set_weight(8, 1),
                                   graph.set_disabled(8), graph.connect(0, 8), graph.disconnect(8, 0)}) {
        EXPECT_TRUE(refused(result, "no point 8"));
    }
    EXPECT_TRUE(refused(graph.connect(1, 1), "itself"));
    EXPECT_TRUE(fails(graph.reserve(~std::size_t{0}), ErrorCode::too_large));
    EXPECT_EQ(saved(graph), before);
}

TEST(Graph, ABadAnswerFromACallbackIsBadInput) {
    const Graph graph = small_graph();
    GraphQuery query;
    const auto answer = [](PointId, PointId, void* value) { return *static_cast<double*>(value); };
    const Ids goals = {2};
    std::array<double, 1> costs = {};
    for (double bad : {-1.0, not_a_number}) {
        const GraphFilter bad_cost = {.step_cost = answer, .user = &bad};
        const GraphFilter bad_estimate = {.estimate = answer, .user = &bad};
        for (const GraphFilter& filter : {bad_cost, bad_estimate}) {
            const Path path = query.find_path(graph, 0, 2, {.partial = true, .filter = filter});
            EXPECT_EQ(path.status(), PathStatus::invalid);
            EXPECT_EQ(path.reason(), PathReason::bad_input);
        }
        EXPECT_EQ(query.find_costs(graph, 0, goals, costs, bad_cost), PathReason::bad_input);
        EXPECT_EQ(costs[0], endless);
    }
    EXPECT_EQ(query.find_costs(graph, 0, goals, {}), PathReason::bad_input);
    EXPECT_EQ(query.find_path(graph, 0, 2).cost(), 18);
}

TEST(Graph, AnUnknownIdInTheFilterIsBadInput) {
    const Graph graph = lattice(3, 1);
    GraphQuery query;
    const Ids ids = {1, 77};
    const GraphFilter filter = {.blocked = ids};
    std::array<double, 2> costs = {};
    const Path path = query.find_path(graph, 0, 2, {.partial = true, .filter = filter});
    EXPECT_EQ(path.status(), PathStatus::invalid);
    EXPECT_EQ(path.reason(), PathReason::bad_input);
    EXPECT_EQ(query.find_costs(graph, 0, ids, costs, filter), PathReason::bad_input);
    const GraphCosts map(graph, query, filter);
    EXPECT_TRUE(fails(map.validate(), ErrorCode::invalid_argument, "point 77"));
    EXPECT_FALSE(map.place({}, {}, std::nullopt));
    EXPECT_EQ(map.find_costs({}, std::array<Vec3, 2>(), costs), PathReason::bad_input);
    EXPECT_EQ(costs[0], endless);
}

TEST(Graph, AFlatOneIgnoresZ) {
    const Graph graph = graph_of({{0, 0, 50}, {3, 4, not_a_number}}, {{0, 1}});
    EXPECT_EQ(graph.point(0)->position, Vec3());
    EXPECT_EQ(GraphQuery().find_path(graph, 0, 1).cost(), 5);
    EXPECT_EQ(graph.nearest_position_on_segment({3, 5, 90})->distance, 1);
}

TEST(Graph, OneThatIsClearedOrMovedFromIsEmptyAndUsable) {
    Graph graph = small_graph();
    Graph taken = std::move(graph);
    taken.clear();
    for (Graph* empty : {&graph, &taken}) {  // NOLINT(bugprone-use-after-move)
        EXPECT_EQ(empty->info().points, 0U);
        EXPECT_FALSE(empty->nearest_point({}));
        EXPECT_EQ(GraphQuery().find_path(*empty, 0, 0).reason(), PathReason::start_unknown);
        EXPECT_EQ(Graph::load(saved(*empty))->hash(), Graph().hash());
        must(empty->reserve(1000));
        EXPECT_GE(empty->capacity(), 1000U);
        must(empty->add_point(0, {}));
    }
}

TEST(Graph, AnAuditListsEachFault) {
    const Ids points = {0, 3, 8};
    const std::array<Connection, 3> steps = {{{1, 0}, {2, 1}, {0, 2}}};
    std::array<GraphFault, 4> faults = {};
    EXPECT_EQ(small_graph().audit(points, steps, {}), 4U);
    EXPECT_EQ(small_graph().audit(points, steps, faults), 4U);
    const auto is = [&](std::size_t i, GraphFaultKind kind, PointId point, PointId to) {
        return faults[i].kind == kind && faults[i].point == point && faults[i].to == to;
    };
    EXPECT_TRUE(is(0, GraphFaultKind::disabled_point, 3, 0));
    EXPECT_TRUE(is(1, GraphFaultKind::missing_point, 8, 0));
    EXPECT_TRUE(is(2, GraphFaultKind::reversed_connection, 2, 1));
    EXPECT_TRUE(is(3, GraphFaultKind::missing_connection, 0, 2));
}

TEST(Graph, ItDrawsEachThingOnce) {
    struct Tally : Canvas {
        void point(Vec3 /*at*/, DrawTag tag) override { owners[tag.kind].push_back(tag.owner); }
        void line(Vec3 /*from*/, Vec3 /*to*/, DrawTag tag) override { owners[tag.kind].push_back(tag.owner); }
        std::map<DrawKind, Ids> owners;
    } tally;
    small_graph().draw(tally);
    EXPECT_EQ(tally.owners, (std::map<DrawKind, Ids>{{DrawKind::waypoint, {0, 1, 2}},
                                                     {DrawKind::waypoint_off, {3}},
                                                     {DrawKind::connection, {0}},
                                                     {DrawKind::one_way, {1, 1, 1}}}));
}

TEST(GraphMemory, AllOfItComesFromTheHooksAndGoesBack) {
    const std::vector<std::byte> bytes = saved(lattice(30, 30));
    CountingAllocator memory;
    const std::size_t before = global_allocations;
    {
        Graph graph = lattice(30, 30, memory.hook());
        must(graph.remove_point(40));
        must(graph.set_position(41, {99, 99}));
        const Graph copy = graph;
        graph = *Graph::load(bytes, memory.hook());
        EXPECT_EQ(graph.save(), bytes.size());
        EXPECT_TRUE(copy.is_reachable(0, 899));
        EXPECT_EQ(GraphQuery(memory.hook()).find_path(copy, 0, 899).cost(), 58);
        graph.clear();
    }
    EXPECT_EQ(global_allocations - before, memory.calls);
    EXPECT_EQ(memory.held, 0U);
}

TEST(GraphMemory, WarmQueriesDoNotAllocateEvenAfterEdits) {
    Graph graph = lattice(30, 30);
    GraphQuery query;
    Path path;
    const Ids goals = {5, 450, 899};
    std::array<double, 3> costs = {};
    std::size_t allocations = 0;
    for (int round = 0; round < 2; ++round) {
        allocations = 0;
        for (PointId y = 0; y < 60; ++y) {
            must(graph.set_disabled(y % 30 * 30 + 15, y < 30));
            const std::size_t before = global_allocations;
            query.find_path(graph, 0, 899, path,
                            {.partial = true, .budget = 9, .filter = {.blocked = std::span(goals).first(1)}});
            EXPECT_NE(query.resume(graph, 0, path), PathStatus::invalid);
            EXPECT_EQ(query.find_costs(graph, 0, goals, costs), PathReason::none);
            EXPECT_TRUE(graph.nearest_point({}) && graph.nearest_position_on_segment({}) && graph.is_reachable(0, 1));
            allocations += global_allocations - before;
        }
    }
    EXPECT_EQ(allocations, 0U);
}

TEST(GraphMemory, EndlessEditsDoNotGrowIt) {
    CountingAllocator memory;
    Graph graph = lattice(20, 20, memory.hook());
    const std::size_t at_first = memory.held;
    for (PointId id = 1000; id < 30'000; ++id) {
        must(graph.add_point(id, {static_cast<double>(id), 0}));
        must(graph.connect(id, id % 400));
        must(graph.remove_point(id));
    }
    EXPECT_LT(memory.held, 3 * at_first);
}

TEST(GraphFile, AnyDamageIsAnError) {
    const std::vector<std::byte> bytes = saved(small_graph());
    EXPECT_EQ(saved_kind(bytes), MapKind::graph);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        EXPECT_FALSE(Graph::load(std::span(bytes).first(i)));
        std::vector<std::byte> damaged = bytes;
        damaged[i] ^= std::byte{0x10};
        EXPECT_FALSE(Graph::load(damaged));
    }
    EXPECT_TRUE(fails(NavMesh::load(bytes), ErrorCode::invalid_argument, "saved graph"));
}

/// The file of a graph, with one byte of a chunk changed and the checksums made to match.
std::vector<std::byte> resealed(const std::vector<std::byte>& bytes, std::size_t place, std::byte value) {
    detail::ChunkWriter file;
    must(detail::read_chunks(bytes, MapKind::graph, [&](std::uint32_t tag, detail::ByteReader& in) {
        const std::span<const std::byte> body = in.get_bytes(in.remaining());
        file.put_chunk(tag, [&](detail::ByteWriter& out) {
            std::ranges::for_each(body, [&](std::byte byte) { out.put(place-- == 0 ? value : byte); });
        });
        return Result<>();
    }));
    const detail::ByteWriter whole = file.finish();
    return {whole.bytes().begin(), whole.bytes().end()};
}

TEST(GraphFile, NonsenseWithGoodChecksumsIsRefusedOrIsAGraph) {
    const std::vector<std::byte> bytes = saved(small_graph());
    int refused = 0;
    for (std::size_t place = 0; place < bytes.size(); ++place) {
        for (const int value : {0, 1, 2, 0x7F, 0xFF}) {
            const Result<Graph> graph = Graph::load(resealed(bytes, place, static_cast<std::byte>(value)));
            if (graph) {
                EXPECT_EQ(Graph::load(saved(*graph))->hash(), graph->hash());
                EXPECT_EQ(GraphQuery().find_path(*graph, 0, 2).status() == PathStatus::complete,
                          graph->is_reachable(0, 2));
            } else {
                EXPECT_EQ(graph.error().code(), ErrorCode::damaged_data);
                ++refused;
            }
        }
    }
    EXPECT_GT(refused, 100);
}

TEST(GraphFile, TheBitsAreTheSameEverywhere) {
    Graph graph = lattice(30, 30);
    Random random(5);
    for (PointId id = 0; id < 900; id += 2) {
        const Vec3 at = graph.point(id)->position;
        must(graph.set_position(id, {at.x + random.below(64) / 64.0, at.y + random.below(64) / 64.0}));
        must(graph.set_weight(id + 1, 0.75 + random.below(8) / 8.0));
    }
    const Path path = GraphQuery().find_path(graph, 0, 899);
    EXPECT_EQ(graph.hash(), 2353133890109029268U);
    EXPECT_EQ(detail::hash_bytes(saved(graph)), 14100073794533154922U);
    EXPECT_EQ(std::bit_cast<std::uint64_t>(path.cost()), 4632520840963099248U);
    EXPECT_EQ(path.expansions(), 863U);
}

}  // namespace
}  // namespace byway::test
