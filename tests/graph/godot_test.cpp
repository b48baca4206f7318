// What people who come from Godot's AStar2D and AStar3D expect, and the same graphs in a real Godot.
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>

#include "graph/graphs.hpp"

namespace byway::test {
namespace {

TEST(LikeGodot, AWeightCountsOnThePointEntered) {
    Graph graph = graph_of({{9, 9}, {0, 0}, {0, 1}, {1, 1}, {2, 0}});
    for (const auto& [from, to] : {std::pair{1U, 2U}, {2U, 3U}, {4U, 3U}, {1U, 4U}}) {
        must(graph.connect(from, to, {.two_way = false}));
    }
    GraphQuery query;
    EXPECT_EQ(ids_of(query.find_path(graph, 1, 3)), (Ids{1, 2, 3}));
    must(graph.set_weight(2, 3));
    must(graph.set_position(2, {0, 1.25}));
    EXPECT_EQ(ids_of(query.find_path(graph, 1, 3)), (Ids{1, 4, 3}));
    EXPECT_EQ(query.find_path(graph, 1, 2).cost(), 3.75);
    EXPECT_EQ(ids_of(query.find_path(graph, 2, 2)), Ids{2});
    must(graph.set_disabled(2));
    EXPECT_EQ(query.find_path(graph, 2, 2, {.partial = true}).reason(), PathReason::start_blocked);
}

TEST(LikeGodot, DirectionsAddUpAndComeOffOneAtATime) {
    Graph graph = graph_of({{0, 0}, {0, 5}}, {{0, 1}});
    must(graph.connect(0, 1, {.two_way = false}));
    EXPECT_TRUE(graph.are_connected(1, 0, false));
    must(graph.disconnect(0, 1, false));
    EXPECT_TRUE(graph.are_connected(0, 1));
    EXPECT_FALSE(graph.are_connected(0, 1, false));
    EXPECT_FALSE(graph.are_connected(0, 7));
    EXPECT_EQ(graph.connections(0, {}), 0U);
    EXPECT_EQ(graph.nearest_position_on_segment({3, 3})->position, (Vec3{0, 3}));
    must(graph.disconnect(0, 1));
    must(graph.disconnect(0, 1));
    EXPECT_FALSE(graph.nearest_position_on_segment({3, 3}));
}

TEST(UnlikeGodot, ACheapRoadIsFound) {
    Graph graph = graph_of({{0, 0}, {10, 0}, {0, 5}, {10, 5}}, {{0, 1}, {0, 2}, {2, 3}, {3, 1}});
    must(graph.set_weight(2, 0.1));
    must(graph.set_weight(3, 0.1));
    EXPECT_DOUBLE_EQ(GraphQuery().find_path(graph, 0, 1).cost(), 6.5);
}

TEST(UnlikeGodot, AClosedPointOpensAgain) {
    Graph graph = graph_of({{}, {}, {}, {}});
    for (const Connection& step : {Connection{0, 1, 1}, {0, 2, 3}, {1, 2, 1}, {2, 3, 3}}) {
        must(graph.connect(step.from, step.to, {.two_way = false, .cost = step.cost}));
    }
    const GraphFilter filter = {.estimate = [](PointId from, PointId, void*) { return from == 1 ? 4.0 : 0.0; }};
    const Path path = GraphQuery().find_path(graph, 0, 3, {.filter = filter});
    EXPECT_EQ(ids_of(path), (Ids{0, 1, 2, 3}));
    EXPECT_EQ(path.cost(), 5);
}

#ifdef BYWAY_GODOT

constexpr std::string_view script_head = R"(extends SceneTree
func ask(graph, start, goal):
    var ids = graph.get_id_path(start, goal)
    var cost = 0.0 if ids.size() > 0 else -1.0
    for i in range(1, ids.size()):
        var length = graph.get_point_position(ids[i - 1]).distance_to(graph.get_point_position(ids[i]))
        cost += length * graph.get_point_weight_scale(ids[i])
    print("cost %.6f" % cost)
func _init():
    var g
)";

/// Writes a random graph and questions about it as script, and adds our answers to `costs`, with -1 for no path.
void write_case(int seed, std::ostream& script, std::vector<double>& costs) {
    constexpr int count = 50;
    Random random(static_cast<std::uint64_t>(seed));
    const auto any = [&] { return static_cast<PointId>(random.below(count)); };
    const bool is_flat = seed % 2 == 0;
    Graph graph(is_flat ? Space::flat : Space::y_up);
    script << "    g = " << (is_flat ? "AStar2D" : "AStar") << ".new()\n";
    for (PointId id = 0; id < count; ++id) {
        // Quarters are exact in Godot's floats.
        const Vec3 at = {random.below(400) / 4.0, random.below(400) / 4.0, random.below(400) / 4.0};
        const double weight = 1 + random.below(12) / 4.0;
        must(graph.add_point(id, at, weight));
        script << "    g.add_point(" << id << (is_flat ? ", Vector2(" : ", Vector3(") << at.x << ", " << at.y
               << (is_flat ? "" : ", " + std::to_string(at.z)) << "), " << weight << ")\n";
    }
    for (int i = 0; i < 100; ++i) {
        const PointId from = any();
        const PointId to = any();
        const bool two_way = random.below(2) == 0;
        if (graph.connect(from, to, {.two_way = two_way})) {
            script << "    g.connect_points(" << from << ", " << to << (two_way ? ", true)\n" : ", false)\n");
        }
    }
    for (int i = 0; i < 5; ++i) {
        const PointId id = any();
        must(graph.set_disabled(id));
        script << "    g.set_point_disabled(" << id << ", true)\n";
    }
    for (int i = 0; i < 50; ++i) {
        const PointId start = any();
        const PointId goal = any();
        // Godot 3 lets a search leave a disabled start.
        const Path path = GraphQuery().find_path(graph, start, goal, {.filter = {.ignore_blocked_start = true}});
        costs.push_back(path.status() == PathStatus::complete ? path.cost() : -1);
        script << "    ask(g, " << start << ", " << goal << ")\n";
    }
}

TEST(LikeGodot, CostsMatchARealGodot) {
    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("byway_godot_" + std::to_string(std::random_device()()));
    std::filesystem::create_directories(folder);
    std::vector<double> ours;
    std::ofstream script(folder / "paths.gd");
    script << script_head;
    for (int seed = 0; seed < 20; ++seed) {
        write_case(seed, script, ours);
    }
    script << "    quit()\n" << std::flush;
    // It keeps settings under the home folder, and would wait for ever after an error in the script.
    const std::string command =
        "cd '" + folder.string() + "' && HOME=\"$PWD\" timeout 120 '" BYWAY_GODOT "' -s paths.gd > output.txt 2>&1";
    EXPECT_EQ(std::system(command.c_str()), 0);  // NOLINT(bugprone-command-processor)
    std::vector<double> theirs;
    std::ifstream output(folder / "output.txt");
    for (std::string word; output >> word;) {
        if (word == "cost") {
            output >> theirs.emplace_back();
        }
    }
    std::filesystem::remove_all(folder);
    ASSERT_EQ(theirs.size(), ours.size());
    for (std::size_t i = 0; i < ours.size(); ++i) {
        EXPECT_NEAR(ours[i], theirs[i], 1e-5 * std::abs(ours[i])) << "question " << i;
    }
    EXPECT_GT(std::ranges::count(ours, -1), 50);
    EXPECT_LT(std::ranges::count(ours, -1), 500);
}

#else

TEST(LikeGodot, CostsMatchARealGodot) { GTEST_SKIP() << "godot3-server was not found"; }

#endif

}  // namespace
}  // namespace byway::test
