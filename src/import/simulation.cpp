// Running a scene. Nothing here throws, or needs a file reader.
#include "byway/simulation.hpp"

#include "byway/edit.hpp"
#include "byway/query.hpp"
#include "core/error.hpp"
#include "core/float_mode.hpp"
#include "core/hash.hpp"
#include "import/level_data.hpp"

namespace byway {
namespace detail {
namespace {

/// An agent that can get nowhere would otherwise ask for a search on every step.
constexpr double retry_seconds = 1;

/// An agent, and how far it has come with its order.
struct Actor {
    AgentId id = {};
    const Order* order = nullptr;
    std::optional<double> within = std::nullopt;
    std::size_t next_point = 0;
    /// Steps since it last walked.
    std::uint64_t rested = 0;
    std::optional<Vec3> home = std::nullopt;
    RandomState random = {};
    bool found_nothing = false;
};

/// That of the first size with this radius. Left unset, the crowd would take the lowest such size.
std::optional<double> usual_height(const NavMesh& mesh, double radius) {
    for (int size = 0; size < mesh.size_count() && mesh.space() != Space::flat; ++size) {
        if (mesh.size(size).radius == radius) {
            return mesh.size(size).height;
        }
    }
    return std::nullopt;
}

}  // namespace

struct SimulationData {
    SimulationData(const LevelData& level, NavMesh baked)
        : file_name(level.file_name),
          plan(level.run),
          mesh(std::move(baked)),
          crowd(CrowdDef{.space = level.scene.space()}) {}

    std::string file_name;
    RunPlan plan;
    NavMesh mesh;
    Crowd crowd;
    MeshQuery query = {};
    std::vector<Actor> actors = {};
    /// By their number in the plan. Null for one that is not there.
    std::vector<ObstacleId> obstacles = {};
    std::size_t next_cue = 0;
    std::uint64_t steps = 0;

    Result<> set_up();
    Result<> step(const Jobs& jobs);

  private:
    [[nodiscard]] Error agent_error(std::size_t index, std::string_view cause) const {
        return invalid(file_name, ": ", place_of("agents", index, plan.agents[index].name), ": ", cause);
    }
    [[nodiscard]] Error cue_error(const Cue& cue, const Error& error) const {
        return failure(error.code(), file_name, ": ", place_of("script", cue.entry, ""), ": ", error.message());
    }

    Result<> add_agent(std::size_t index);
    Result<> find_obstacles();
    Result<> apply(const Cue& cue, const Jobs& jobs);
    // These return false if the crowd refuses.
    bool command(const CommandAgent& command);
    bool begin(Actor& actor, const Order& order);
    bool go_on(Actor& actor);
    bool wander(Actor& actor);
    bool keep_going(Actor& actor, double pause);
};

Result<> SimulationData::add_agent(std::size_t index) {
    const PlannedAgent& agent = plan.agents[index];
    AgentDef def = agent.def;
    def.radius = agent.radius.value_or(mesh.size(0).radius);
    if (def.radius == 0) {
        return agent_error(index, "its radius is the bake's, which is 0; give it or the 'bake' block a 'radius'");
    }
    def.height = def.height ? def.height : usual_height(mesh, def.radius);
    std::vector<double> costs = agent.area_costs;
    for (std::size_t area = 0; area < costs.size(); ++area) {
        costs[area] = costs[area] > 0 ? costs[area] : mesh.area(static_cast<Area>(area)).cost;
    }
    def.area_costs = costs;
    const AgentId id = crowd.add(def);
    if (!id) {
        return agent_error(index, crowd.error());
    }
    Actor& actor = actors.emplace_back();
    actor.id = id;
    actor.within = agent.within;
    actor.random.state = scramble(scramble(plan.seed + 1) + index);
    return {};
}

/// Also tries the script's shapes, so that a bad one does not end a long run.
Result<> SimulationData::find_obstacles() {
    std::vector<ObstacleId> ids(mesh.obstacles());
    ids.resize(mesh.obstacles(ids));
    obstacles.resize(plan.obstacle_count);
    for (const ObstacleId id : ids) {
        if (const std::uint64_t number = mesh.obstacle(id)->user_data; number < obstacles.size()) {
            obstacles[number] = id;
        }
    }
    for (const Cue& cue : plan.script) {
        if (const auto* placed = std::get_if<PlaceObstacle>(&cue.action)) {
            if (MeshEdit trial(mesh); !trial.add_obstacle(placed->shape.whole_def(0))) {
                return cue_error(cue, trial.apply().error());
            }
        }
    }
    return {};
}

Result<> SimulationData::set_up() {
    for (std::size_t i = 0; i < plan.agents.size(); ++i) {
        if (Result<> added = add_agent(i); !added) {
            return added;
        }
    }
    // An agent may follow one that comes after it.
    for (std::size_t i = 0; i < actors.size(); ++i) {
        if (!begin(actors[i], plan.agents[i].order)) {
            return agent_error(i, crowd.error());
        }
    }
    return find_obstacles();
}

bool SimulationData::begin(Actor& actor, const Order& order) {
    actor = {.id = actor.id, .order = &order, .within = actor.within, .random = actor.random};
    return go_on(actor);
}

/// Gives the crowd the order's next destination.
bool SimulationData::go_on(Actor& actor) {
    const Order& order = *actor.order;
    actor.rested = 0;
    if (order.kind == Order::Kind::wander) {
        return wander(actor);
    }
    if (order.kind == Order::Kind::follow && actors[order.target].id) {
        return crowd.set_destination(actor.id, {.target = actors[order.target].id, .within = actor.within});
    }
    if (order.points.empty()) {
        return crowd.clear_destination(actor.id);
    }
    const Vec3 goal = order.points[actor.next_point];
    actor.next_point = (actor.next_point + 1) % order.points.size();
    return crowd.set_destination(actor.id, {.goal = goal, .within = actor.within});
}

bool SimulationData::wander(Actor& actor) {
    const AgentDef def = *crowd.def(actor.id);
    const Order& order = *actor.order;
    // Its home is the first place from which it finds ground, so one that starts in the air lands first.
    const Vec3 center = order.points.empty() ? actor.home.value_or(def.position) : order.points[0];
    const Filter filter = {.size = mesh.size_for(def.radius, def.height.value_or(0)).value_or(0),
                           .excluded_areas = def.excluded_areas};
    const std::optional<Vec3> goal = query.random_point(
        mesh, actor.random, {.center = center, .radius = order.radius, .reachable = true, .filter = filter});
    actor.found_nothing = !goal;
    if (!goal) {
        return crowd.clear_destination(actor.id);
    }
    actor.home = center;
    return crowd.set_destination(actor.id, {.goal = *goal, .within = actor.within});
}

bool SimulationData::keep_going(Actor& actor, double pause) {
    if (!actor.id || (actor.order->kind != Order::Kind::patrol && actor.order->kind != Order::Kind::wander)) {
        return true;
    }
    const Travel travel = crowd.travel(actor.id);
    if (travel == Travel::moving) {
        actor.rested = 0;
        return true;
    }
    const double rest = travel == Travel::arrived ? pause : std::max(pause, retry_seconds);
    return actor.rested++ < plan.steps_before(rest) || go_on(actor);
}

bool SimulationData::command(const CommandAgent& command) {
    Actor& actor = actors[command.agent];
    if (!actor.id) {
        return true;
    }
    if (command.speed && !crowd.set_speed(actor.id, *command.speed)) {
        return false;
    }
    actor.within = command.within ? command.within : actor.within;
    if (command.order) {
        return begin(actor, *command.order);
    }
    std::optional<Destination> destination = crowd.destination(actor.id);
    if (!command.within || !destination || (destination->target && !crowd.contains(destination->target))) {
        return true;
    }
    destination->within = actor.within;
    return crowd.set_destination(actor.id, *destination);
}

Result<> SimulationData::apply(const Cue& cue, const Jobs& jobs) {
    if (const auto* commanded = std::get_if<CommandAgent>(&cue.action)) {
        return command(*commanded) ? Result<>() : invalid(crowd.error());
    }
    MeshEdit edit(mesh);
    if (const auto* removed = std::get_if<RemoveObstacle>(&cue.action)) {
        edit.remove_obstacle(std::exchange(obstacles[removed->obstacle], {}));
    } else if (const auto* placed = std::get_if<PlaceObstacle>(&cue.action)) {
        const ObstacleDef def = placed->shape.whole_def(placed->obstacle);
        if (ObstacleId& id = obstacles[placed->obstacle]) {
            edit.set_obstacle(id, def);
        } else {
            id = edit.add_obstacle(def);
        }
    }
    return edit.apply(jobs);
}

Result<> SimulationData::step(const Jobs& jobs) {
    while (next_cue < plan.script.size() && plan.script[next_cue].step <= steps) {
        const Cue& cue = plan.script[next_cue++];
        if (const Result<> applied = apply(cue, jobs); !applied) {
            return cue_error(cue, applied.error());
        }
    }
    for (std::size_t i = 0; i < actors.size(); ++i) {
        if (!keep_going(actors[i], plan.agents[i].pause)) {
            return agent_error(i, crowd.error());
        }
    }
    if (!crowd.step(mesh, 1 / plan.rate, jobs)) {
        return invalid(file_name, ": ", crowd.error());
    }
    ++steps;
    for (const Event& event : crowd.events()) {
        if (event.kind == EventKind::removed) {
            actors[event.user_data].id = {};
        }
    }
    return {};
}

}  // namespace detail

using namespace detail;

Result<Simulation> Simulation::start(const Level& level, const NavMesh& mesh) {
    const FloatModeScope mode;
    Simulation simulation(new SimulationData(*level.data_, mesh));
    if (const Result<> ready = simulation.data_->set_up(); !ready) {
        return ready.error();
    }
    return simulation;
}

Simulation::Simulation(Simulation&& other) noexcept : data_(std::exchange(other.data_, nullptr)) {}

Simulation& Simulation::operator=(Simulation&& other) noexcept {
    std::swap(data_, other.data_);
    return *this;
}

Simulation::~Simulation() { delete data_; }

Result<> Simulation::step(const Jobs& jobs) {
    const FloatModeScope mode;
    return data_->step(jobs);
}

double Simulation::rate() const { return data_->plan.rate; }

std::uint64_t Simulation::planned_steps() const { return data_->plan.steps; }

std::uint64_t Simulation::steps() const { return data_->steps; }

std::size_t Simulation::agent_count() const { return data_->actors.size(); }

AgentId Simulation::agent(std::size_t index) const {
    return index < agent_count() ? data_->actors[index].id : AgentId();
}

std::string_view Simulation::agent_name(std::size_t index) const {
    return index < agent_count() ? std::string_view(data_->plan.agents[index].name) : std::string_view();
}

TravelReason Simulation::reason(std::size_t index) const {
    const std::optional<AgentState> state = data_->crowd.state(agent(index));
    if (!state) {
        return TravelReason::none;
    }
    const bool is_lost = state->reason == TravelReason::none && data_->actors[index].found_nothing;
    return is_lost ? TravelReason::nothing_found : state->reason;
}

const Crowd& Simulation::crowd() const { return data_->crowd; }

const NavMesh& Simulation::mesh() const { return data_->mesh; }

std::uint64_t Simulation::hash() const {
    Hasher hasher;
    hasher.add(data_->crowd.hash(), data_->mesh.hash(), std::uint64_t{data_->next_cue});
    for (const Actor& actor : data_->actors) {
        const Vec3 home = actor.home.value_or(Vec3());
        hasher.add(std::uint64_t{actor.next_point}, actor.rested, actor.random.state, home.x, home.y, home.z);
    }
    return hasher.value;
}

}  // namespace byway
