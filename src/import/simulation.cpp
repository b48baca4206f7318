// Running a scene. Nothing here throws, or needs a file reader.
#include "byway/simulation.hpp"

#include <algorithm>
#include <memory>
#include <tuple>

#include "byway/edit.hpp"
#include "byway/query.hpp"
#include "core/error.hpp"
#include "core/float_mode.hpp"
#include "core/hash.hpp"
#include "import/level_data.hpp"
#include "import/own_query.hpp"

namespace byway {
namespace detail {
namespace {

/// An agent that can get nowhere would otherwise ask for a search on every step.
constexpr double retry_seconds = 1;

constexpr std::string_view no_radius = "its radius is the bake's, which is 0; give it or the 'bake' block a 'radius'";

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

/// Of all that a scene file can set, but the position and the facing, which only count at first.
bool have_same_ways(const AgentDef& a, const AgentDef& b) {
    const auto ways = [](const AgentDef& def) {
        return std::tie(def.radius, def.speed, def.acceleration, def.height, def.auto_brake, def.turning, def.turn_rate,
                        def.priority, def.immovable, def.returns, def.avoidance.enabled, def.excluded_areas,
                        def.fast_paths, def.patience, def.pursue_off_mesh, def.remove_on_arrival);
    };
    return ways(a) == ways(b) && std::ranges::equal(a.area_costs, b.area_costs) &&
           (a.turning != Turning::off || a.facing == b.facing);
}

/// Passes on what shows where agents are going.
class ErrandCanvas final : public Canvas {
  public:
    explicit ErrandCanvas(Canvas& canvas) : canvas_(canvas) {}

    [[nodiscard]] bool wants(DrawKind kind) const override { return kind != DrawKind::agent && canvas_.wants(kind); }
    void point(Vec3 at, DrawTag tag) override { canvas_.point(at, tag); }
    void line(Vec3 from, Vec3 to, DrawTag tag) override { canvas_.line(from, to, tag); }

  private:
    Canvas& canvas_;
};

}  // namespace

struct SimulationData {
    SimulationData(const LevelData& level, NavMesh baked)
        : file_name(level.file_name),
          plan(std::make_shared<RunPlan>(level.run)),
          space(level.scene.space()),
          mesh(std::move(baked)),
          crowd(CrowdDef{.space = space}) {}

    std::string file_name;
    /// Copies share it, so the actors' orders stay valid in them.
    std::shared_ptr<const RunPlan> plan;
    Space space;
    NavMesh mesh;
    Crowd crowd;
    OwnQuery<MeshQuery> scratch = {};
    std::vector<Actor> actors = {};
    /// By their number in the plan. Null for one that is not there.
    std::vector<ObstacleId> obstacles = {};
    std::size_t next_cue = 0;
    std::uint64_t steps = 0;

    Result<> set_up();
    /// In place of `set_up`.
    Result<> go_on_from(const SimulationData& old);
    Result<> step(const Jobs& jobs);

  private:
    [[nodiscard]] Error agent_error(std::size_t index, std::string_view cause) const {
        return invalid(file_name, ": ", place_of("agents", plan->agents[index].entry, plan->agents[index].name), ": ",
                       cause);
    }
    [[nodiscard]] Error cue_error(const Cue& cue, const Error& error) const {
        return failure(error.code(), file_name, ": ", place_of("script", cue.entry, ""), ": ", error.message());
    }

    /// The definition refers to `costs`.
    AgentDef def_of(std::size_t index, const Standing& standing, std::vector<double>& costs) const;
    [[nodiscard]] RandomState first_random(std::size_t index) const {
        return {scramble(scramble(plan->seed + 1) + index)};
    }
    Result<> add_agent(std::size_t index, const Standing& standing);
    Result<> keep_agent(std::size_t index, const Standing& standing, const SimulationData& old, const Standing& was);
    Result<> take_agents(const SimulationData& old, std::span<const Standing> standings);
    void edit_obstacle(const Cue& cue, MeshEdit& edit);
    Result<> find_obstacles();
    Result<> place_past_obstacles();
    Result<> apply(const Cue& cue, const Jobs& jobs);
    // These return false if the crowd refuses.
    bool command(const CommandAgent& command);
    bool set_within(Actor& actor, std::optional<double> within);
    bool begin(Actor& actor, const Order& order);
    bool go_on(Actor& actor);
    bool wander(Actor& actor);
    bool keep_going(Actor& actor, double pause);
};

AgentDef SimulationData::def_of(std::size_t index, const Standing& standing, std::vector<double>& costs) const {
    const PlannedAgent& agent = plan->agents[index];
    AgentDef def = agent.def;
    def.speed = standing.speed;
    def.radius = agent.radius.value_or(mesh.size(0).radius);
    def.height = def.height ? def.height : usual_height(mesh, def.radius);
    costs = agent.area_costs;
    for (std::size_t area = 0; area < costs.size(); ++area) {
        costs[area] = costs[area] > 0 ? costs[area] : mesh.area(static_cast<Area>(area)).cost;
    }
    def.area_costs = costs;
    return def;
}

Result<> SimulationData::add_agent(std::size_t index, const Standing& standing) {
    std::vector<double> costs;
    const AgentDef def = def_of(index, standing, costs);
    if (def.radius == 0) {
        return agent_error(index, no_radius);
    }
    actors[index] = {.id = crowd.add(def), .within = standing.within, .random = first_random(index)};
    return actors[index].id ? Result<>() : agent_error(index, crowd.error());
}

/// Also tries the script's shapes, so that a bad one does not end a long run.
Result<> SimulationData::find_obstacles() {
    std::vector<ObstacleId> ids(mesh.obstacles());
    ids.resize(mesh.obstacles(ids));
    obstacles.resize(plan->obstacle_count);
    for (const ObstacleId id : ids) {
        if (const std::uint64_t number = mesh.obstacle(id)->user_data; number < obstacles.size()) {
            obstacles[number] = id;
        }
    }
    for (const Cue& cue : plan->script) {
        if (const auto* placed = std::get_if<PlaceObstacle>(&cue.action)) {
            if (MeshEdit trial(mesh); !trial.add_obstacle(placed->shape.whole_def(0))) {
                return cue_error(cue, trial.apply().error());
            }
        }
    }
    return {};
}

Result<> SimulationData::place_past_obstacles() {
    if (Result<> found = find_obstacles(); !found || plan->map_changes(next_cue) == 0) {
        return found;
    }
    MeshEdit edit(mesh);
    for (const Cue& cue : std::span(plan->script).first(next_cue)) {
        edit_obstacle(cue, edit);
    }
    const Result<> applied = edit.apply();
    return applied ? applied : failure(applied.error().code(), file_name, ": script: ", applied.error().message());
}

Result<> SimulationData::set_up() {
    const std::vector<Standing> standings = plan->standings(0);
    actors.resize(standings.size());
    for (std::size_t i = 0; i < actors.size(); ++i) {
        if (Result<> added = add_agent(i, standings[i]); !added) {
            return added;
        }
    }
    // An agent may follow one that comes after it.
    for (std::size_t i = 0; i < actors.size(); ++i) {
        if (!begin(actors[i], plan->agents[i].order)) {
            return agent_error(i, crowd.error());
        }
    }
    return find_obstacles();
}

Result<> SimulationData::keep_agent(std::size_t index, const Standing& standing, const SimulationData& old,
                                    const Standing& was) {
    Actor& actor = actors[index] = old.actors[index];
    actor.random = plan->seed == old.plan->seed ? actor.random : first_random(index);
    std::vector<double> costs;
    std::vector<double> old_costs;
    const AgentDef def = def_of(index, standing, costs);
    if (def.radius == 0) {
        return agent_error(index, no_radius);
    }
    if (actor.id && !have_same_ways(def, old.def_of(index, was, old_costs)) && !crowd.set(actor.id, def)) {
        return agent_error(index, crowd.error());
    }
    return {};
}

/// Those that are kept still have their old orders afterwards, and the others have none.
Result<> SimulationData::take_agents(const SimulationData& old, std::span<const Standing> standings) {
    const auto is_kept = [&](std::size_t i) {
        return space == old.space && i < actors.size() && i < old.actors.size() &&
               plan->agents[i].def.position == old.plan->agents[i].def.position;
    };
    actors.resize(standings.size());
    if (space == old.space) {
        crowd = old.crowd;
        for (std::size_t i = 0; i < old.actors.size(); ++i) {
            if (old.actors[i].id && !is_kept(i)) {
                crowd.remove(old.actors[i].id);
            }
        }
    }
    const std::vector<Standing> before = old.plan->standings(old.next_cue);
    for (std::size_t i = 0; i < actors.size(); ++i) {
        if (Result<> done = is_kept(i) ? keep_agent(i, standings[i], old, before[i]) : add_agent(i, standings[i]);
            !done) {
            return done;
        }
    }
    return {};
}

Result<> SimulationData::go_on_from(const SimulationData& old) {
    steps = old.steps;
    next_cue = plan->cues_before(steps);
    if (Result<> placed = place_past_obstacles(); !placed) {
        return placed;
    }
    // The crowd tells meshes apart by how they came about, and would check its routes for nothing.
    if (plan->map_changes(next_cue) > 0 && mesh.hash() == old.mesh.hash()) {
        mesh = old.mesh;
    }
    const std::vector<Standing> standings = plan->standings(next_cue);
    if (Result<> taken = take_agents(old, standings); !taken) {
        return taken;
    }
    for (std::size_t i = 0; i < actors.size(); ++i) {
        Actor& actor = actors[i];
        const Order& order = *standings[i].order;
        const Order* before = std::exchange(actor.order, &order);
        const bool is_same =
            before != nullptr && *before == order &&
            (order.kind != Order::Kind::follow || actors[order.target].id == old.actors[order.target].id);
        if (std::exchange(actor.within, standings[i].within) == standings[i].within && is_same) {
            continue;
        }
        if (actor.id && !(is_same ? set_within(actor, actor.within) : begin(actor, order))) {
            return agent_error(i, crowd.error());
        }
    }
    return {};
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
    const std::optional<Vec3> goal = scratch.query.random_point(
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
    return actor.rested++ < plan->steps_before(rest) || go_on(actor);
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
    return !command.within || set_within(actor, command.within);
}

bool SimulationData::set_within(Actor& actor, std::optional<double> within) {
    actor.within = within;
    std::optional<Destination> destination = crowd.destination(actor.id);
    if (!destination || (destination->target && !crowd.contains(destination->target))) {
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
    edit_obstacle(cue, edit);
    return edit.apply(jobs);
}

void SimulationData::edit_obstacle(const Cue& cue, MeshEdit& edit) {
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
}

Result<> SimulationData::step(const Jobs& jobs) {
    while (next_cue < plan->script.size() && plan->script[next_cue].step <= steps) {
        const Cue& cue = plan->script[next_cue++];
        if (const Result<> applied = apply(cue, jobs); !applied) {
            return cue_error(cue, applied.error());
        }
    }
    for (std::size_t i = 0; i < actors.size(); ++i) {
        if (!keep_going(actors[i], plan->agents[i].pause)) {
            return agent_error(i, crowd.error());
        }
    }
    if (!crowd.step(mesh, 1 / plan->rate, jobs)) {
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

Result<> Simulation::change(const Level& level, const NavMesh& mesh) {
    const FloatModeScope mode;
    Simulation next(new SimulationData(*level.data_, mesh));
    Result<> changed = next.data_->go_on_from(*data_);
    if (changed) {
        *this = std::move(next);
    }
    return changed;
}

Simulation::Simulation(const Simulation& other) : data_(new SimulationData(*other.data_)) {}

Simulation& Simulation::operator=(const Simulation& other) {
    if (this != &other) {
        *this = Simulation(other);
    }
    return *this;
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

double Simulation::rate() const { return data_->plan->rate; }

std::uint64_t Simulation::planned_steps() const { return data_->plan->steps; }

std::uint64_t Simulation::steps() const { return data_->steps; }

std::size_t Simulation::agent_count() const { return data_->actors.size(); }

AgentId Simulation::agent(std::size_t index) const {
    return index < agent_count() ? data_->actors[index].id : AgentId();
}

std::string_view Simulation::agent_name(std::size_t index) const {
    return index < agent_count() ? std::string_view(data_->plan->agents[index].name) : std::string_view();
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

std::uint64_t Simulation::map_changes() const { return data_->plan->map_changes(data_->next_cue); }

void Simulation::draw(Canvas& canvas) const {
    ErrandCanvas errands(canvas);
    data_->crowd.draw(errands);
}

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
