#include "crowd/stage.hpp"

#include <algorithm>
#include <cmath>

namespace byway {

std::ostream& operator<<(std::ostream& out, Travel travel) { return out << name(travel); }
std::ostream& operator<<(std::ostream& out, TravelReason reason) { return out << name(reason); }
std::ostream& operator<<(std::ostream& out, Footing footing) { return out << name(footing); }
std::ostream& operator<<(std::ostream& out, EventKind kind) { return out << name(kind); }

}  // namespace byway

namespace byway::test {
namespace {

Vec3 swapped(Vec3 point, Space space) { return space == Space::y_up ? Vec3{point.x, point.z, point.y} : point; }

std::string name_of_space(const testing::TestParamInfo<Space>& info) {
    return std::array{"y_up", "z_up", "flat"}.at(static_cast<std::size_t>(info.param));
}

}  // namespace

INSTANTIATE_TEST_SUITE_P(Agents, InEachSpace, testing::Values(Space::flat, Space::y_up, Space::z_up), name_of_space);
INSTANTIATE_TEST_SUITE_P(Agents, WithHeights, testing::Values(Space::y_up, Space::z_up), name_of_space);

Scene scene_of(const Level& level, Space space) {
    if (space == Space::flat) {
        return floor_plan(level.floors, level.walls);
    }
    Scene scene(space);
    const auto add = [&](const Bounds& box, double top, double thickness, Role role) {
        const Vec3 middle = mix(box.min, box.max, 0.5);
        scene.add_box(swapped({box.max.x - box.min.x, box.max.y - box.min.y, thickness}, space),
                      {.position = swapped({middle.x, middle.y, top - thickness / 2}, space), .role = role});
    };
    for (const Bounds& floor : level.floors) {
        add(floor, floor.max.z, 0.2, Role::solid);
    }
    for (const Bounds& wall : level.walls) {
        add(wall, wall.min.z + 3, 3, Role::wall);
    }
    return scene;
}

double norm(Vec3 vector) { return distance(vector, {}); }

std::vector<AgentId> ids_of(const Crowd& crowd) {
    std::vector<AgentId> ids(crowd.agents());
    EXPECT_EQ(crowd.agents(ids), ids.size());
    return ids;
}

std::vector<std::byte> saved(const Crowd& crowd) {
    std::vector<std::byte> bytes(crowd.save());
    EXPECT_EQ(crowd.save(bytes), bytes.size());
    return bytes;
}

Stage::Stage(Space up) : space(up), crowd({.space = up}) {}

Stage::Stage(const Level& level, Space up, const BakeSettings& settings)
    : Stage(baked(scene_of(level, up), settings)) {}

Stage::Stage(NavMesh ground) : Stage(ground.space()) { mesh = std::move(ground); }

Vec3 Stage::at(double x, double y, double height) const {
    return swapped({x, y, space == Space::flat ? 0 : height}, space);
}

Vec3 Stage::place(AgentId id) const { return swapped(crowd.position(id).value(), space); }

AgentId Stage::add(Vec3 position, AgentDef def) {
    def.position = position;
    def.radius = 0.5;
    def.speed = def.speed.value_or(3);
    const AgentId id = crowd.add(def);
    EXPECT_TRUE(id) << crowd.error();
    return id;
}

AgentId Stage::send(Vec3 position, Vec3 goal, const AgentDef& def, double within) {
    const AgentId id = add(position, def);
    EXPECT_TRUE(crowd.set_destination(id, {.goal = goal, .within = within})) << crowd.error();
    return id;
}

void Stage::change(AgentId id, const std::function<void(AgentDef&)>& edit) {
    AgentDef def = crowd.def(id).value();
    edit(def);
    EXPECT_TRUE(crowd.set(id, def)) << crowd.error();
}

void Stage::step() {
    EXPECT_TRUE(mesh ? crowd.step(*mesh, tick) : crowd.step(tick)) << crowd.error();
    log.insert(log.end(), crowd.events().begin(), crowd.events().end());
    searches += crowd.stats().searches;
}

void Stage::run(double seconds, const Watch& watch) {
    run_until([] { return false; }, seconds, watch);
}

double Stage::run_until(const std::function<bool()>& is_done, double limit, const Watch& watch) {
    for (int steps = 1; steps <= std::lround(limit / tick); ++steps) {
        step();
        if (watch) {
            watch();
        }
        if (is_done()) {
            return steps * tick;
        }
        if (testing::Test::HasFatalFailure()) {
            break;
        }
    }
    return endless;
}

double Stage::run_until_arrived(AgentId id, double limit, const Watch& watch) {
    return run_until([&] { return crowd.travel(id) == Travel::arrived; }, limit, watch);
}

double Stage::run_until_all_arrived(double limit, const Watch& watch) {
    const std::vector<AgentId> ids = ids_of(crowd);
    const auto has_arrived = [&](AgentId id) { return crowd.travel(id) == Travel::arrived; };
    return run_until([&] { return std::ranges::all_of(ids, has_arrived); }, limit, watch);
}

void Stage::drive(AgentId id) {
    const AgentState now = state(id);
    const Vec3 velocity = now.safe_velocity;
    const Vec3 from = now.position;
    crowd.set_body(id, {from.x + velocity.x * tick, from.y + velocity.y * tick, from.z + velocity.z * tick}, velocity);
}

std::vector<Event> Stage::events(EventKind kind, AgentId id) const {
    std::vector<Event> found;
    std::ranges::copy_if(log, std::back_inserter(found),
                         [&](const Event& event) { return event.kind == kind && (!id || event.agent == id); });
    return found;
}

double Stage::least_distance() const {
    std::vector<Vec3> places;
    double least = endless;
    for (const AgentId id : ids_of(crowd)) {
        const Vec3 position = *crowd.position(id);
        for (const Vec3 other : places) {
            least = std::min(least, distance(position, other));
        }
        places.push_back(position);
    }
    return least;
}

}  // namespace byway::test
