// Reads the scene files in a folder of fixtures, makes their maps, and runs their agents.
#include <algorithm>
#include <byway/import.hpp>
#include <byway/jump_simulation.hpp>
#include <byway/simulation.hpp>
#include <filesystem>
#include <string>
#include <vector>

#include "contents.hpp"

namespace {

void expect_keep_agents(const byway::Simulation& run) {
    const auto def = [&](std::size_t index) { return run.crowd().def(run.agent(index)).value(); };
    const byway::Area mud = run.mesh().find_area("mud").value();
    EXPECT(run.rate() == 20 && run.planned_steps() == 240 && run.agent_count() == 6 && run.agent_name(1) == "ogre");
    EXPECT(def(0).speed == 5 && def(0).acceleration == 20 && def(0).patience == 10 && def(0).priority == 2);
    EXPECT(!def(0).auto_brake && def(0).fast_paths && def(0).excluded_areas == 1U << mud);
    EXPECT(def(1).radius == 0.9 && def(1).height == 1.8 && def(1).area_costs.size() > mud &&
           def(1).area_costs[mud] == 1.5);
    EXPECT(def(1).turning == byway::Turning::leads && def(1).turn_rate == 360 && def(1).facing == byway::Vec3{0, 0, 1});
    EXPECT(!def(2).avoidance.enabled && def(2).pursue_off_mesh);
    EXPECT(def(4).immovable && def(4).returns && def(4).turning == byway::Turning::off);
}

void keep(byway::Level level) {
    const byway::NavMesh mesh = take(level.bake());
    expect_keep(mesh);
    EXPECT(level.kind() == byway::MapKind::mesh && level.threads() == 2 && level.warning_count() == 0);
    EXPECT(level.obstacle_name(1) == "barrel" && level.link_name(0) == "ladder");
    EXPECT(level.view().title == "The keep" && level.view().note == "Up the ladder.");
    EXPECT(level.view().from.value().point == byway::Vec3{15, 0, 12} &&
           level.view().to.value().point == byway::Vec3{4, 3, 20});

    byway::Simulation run = take(byway::Simulation::start(level, mesh));
    expect_keep_agents(run);
    const auto at = [&](std::size_t index) { return run.crowd().position(run.agent(index)).value(); };
    int legs_of_patrol = 0;
    double furthest_wander = 0;
    while (run.steps() < run.planned_steps()) {
        need(run.step());
        EXPECT(std::abs(at(0).x - 7) > 2.99 || std::abs(at(0).z - 12) > 1.99);  // not in the mud
        legs_of_patrol += distance(at(1), {legs_of_patrol % 2 == 0 ? 32.0 : 24.0, 0, 8}) < 1.2 ? 1 : 0;
        furthest_wander = std::max(furthest_wander, distance(at(3), {34, 0, 13}));
    }
    EXPECT_BETWEEN(distance(at(0), {2, 0, 12}), 0, 0.21);
    EXPECT(legs_of_patrol >= 2 && run.crowd().travel(run.agent(1)) == byway::Travel::idle);
    EXPECT_BETWEEN(distance(at(2), at(0)), 0, 2.01);
    EXPECT_BETWEEN(furthest_wander, 0.1, 2.5);
    EXPECT_BETWEEN(distance(at(4), {17, 0, 15}), 0, 0.11);
    EXPECT(run.crowd().def(run.agent(4))->speed == 2 && !run.agent(5));

    byway::MeshQuery query;
    EXPECT(run.map_changes() == 4);
    EXPECT(!query.is_walkable(run.mesh(), {37, 0, 3}) && query.is_walkable(run.mesh(), {37, 0, 7}));
    EXPECT(!query.is_walkable(run.mesh(), {14.8, 0, 20}) && query.is_walkable(run.mesh(), {13, 0, 17}));
    EXPECT(query.is_walkable(run.mesh(), {26, 0, 16}));
}

void town(byway::Level level) {
    const byway::NavMesh mesh = take(level.bake());
    expect_town(mesh);
    EXPECT(level.is_y_down() && level.agent_entry(7) == 1U);
    byway::Simulation run = take(byway::Simulation::start(level, mesh));
    while (run.steps() < run.planned_steps()) {
        need(run.step());
    }
    const auto at = [&](std::size_t index) { return run.crowd().position(run.agent(index)).value(); };
    EXPECT(run.agent_count() == 9);
    EXPECT_BETWEEN(distance(at(5), {180 + 16, 20 + 32}), 0, 8);
    EXPECT_BETWEEN(distance(at(6), {40, 60}) + distance(at(7), {40, 60}), 0, 24);
    EXPECT_BETWEEN(distance(at(8), {290, 130}), 0, 20);
}

void farm(byway::Level level) {
    EXPECT(level.kind() == byway::MapKind::grid);
    const byway::Grid grid = take(level.make_grid());
    EXPECT(grid.is_solid({2, 1}) && grid.is_solid({4, 2}) && !grid.is_solid({0, 0}) && grid.weight({2, 2}) == 2);
    // Four steps, of which one is into the crops.
    EXPECT(byway::GridQuery().find_path(grid, {0, 0}, {4, 0}).cost() == 5);
    EXPECT(area_at(take(level.bake()), {40, 40}) == "Crops");
}

// The values of a grid's key, in the order of their enum.
template <typename Enum>
void expect_names(const std::string& key, Enum byway::GridDef::* field, const std::vector<const char*>& names) {
    for (std::size_t number = 0; number < names.size(); ++number) {
        byway::FileSet files;
        need(files.add("grid.json", R"({"byway": 1, "space": "2d", "grid": {"rows": ["."], ")" + key + R"(": ")" +
                                        names[number] + R"("}})"));
        const byway::Level level = take(byway::Level::read("grid.json", {.files = &files}));
        EXPECT(take(level.make_grid()).def().*field == static_cast<Enum>(number));
    }
}

void grid_names() {
    expect_names("shape", &byway::GridDef::shape,
                 {"square", "isometric_right", "isometric_down", "hex_axial", "hex_odd_rows", "hex_even_rows",
                  "hex_odd_columns", "hex_even_columns"});
    expect_names("diagonals", &byway::GridDef::diagonals,
                 {"always", "never", "at_least_one_walkable", "only_if_no_obstacles"});
    expect_names("metric", &byway::GridDef::step_metric, {"euclidean", "manhattan", "octile", "chebyshev"});
}

byway::JumpMap jump_map_of(const byway::Level& level) {
    EXPECT(level.kind() == byway::MapKind::jump);
    byway::JumpMap map = take(level.make_jump_map());
    need(map.add_body(level.body().value()));
    return map;
}

void cliffs(const byway::Level& level) {
    const byway::JumpMap map = jump_map_of(level);
    expect_cliffs(map);
    byway::JumpSimulation run = take(byway::JumpSimulation::start(level, map));
    while (run.steps() < run.planned_steps()) {
        need(run.step());
    }
    EXPECT(run.steps() == 750 && run.agent(0).value().name == "climber" && run.map().fits({24.5, 10}));
    EXPECT_BETWEEN(distance(run.agent(0).value().state.position, {13, 6}), 0, 0.21);
    EXPECT_BETWEEN(distance(run.agent(1).value().state.position, {13, 6}), 0, 1.21);
}

}  // namespace

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape): an empty optional fails the test
    const std::filesystem::path folder = count > 1 ? words[1] : ".";
    const auto level = [&](const char* name) {
        std::puts(name);
        return take(byway::Level::read(folder / name));
    };
    keep(level("keep.json"));
    expect_terrace(take(level("terrace.json").bake()));
    town(level("town.json"));
    expect_plain(take(level("plain.json").bake()));
    expect_hexes(take(level("hexes.json").make_grid()));
    farm(level("farm.json"));
    grid_names();
    expect_roads(*level("roads.json").graph());
    cliffs(level("cliffs.json"));
    expect_mine(jump_map_of(level("mine.json")));
    return verdict();
}
