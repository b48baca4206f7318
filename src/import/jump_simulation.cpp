#include "byway/jump_simulation.hpp"

#include "core/float_mode.hpp"
#include "core/hash.hpp"
#include "import/level_data.hpp"

namespace byway {

using namespace detail;

struct detail::JumpSimulationData {
    /// A custom link that is under way.
    struct Ride {
        Vec3 to;
        std::uint64_t steps_left = 0;
    };
    struct Agent {
        JumpState state;
        JumpFollower follower = {};
        Order order = {};
        std::optional<double> within = std::nullopt;
        std::optional<Ride> ride = std::nullopt;
    };

    std::string file_name;
    RunPlan plan;
    std::vector<LevelLink> links;
    JumpMap map;
    std::vector<JumpShapeId> obstacles;
    JumpQuery query = {};
    std::vector<Agent> agents = {};
    std::size_t next_cue = 0;
    std::uint64_t steps = 0;

    static void send(Agent& agent) {
        if (agent.order.kind == Order::Kind::goal) {
            agent.follower.start({.goal = agent.order.points.front(), .within = agent.within});
        } else if (agent.order.kind == Order::Kind::follow) {
            agent.follower.start(
                {.target = {static_cast<std::uint32_t>(agent.order.target), 1}, .within = agent.within});
        } else {
            agent.follower.cancel();
        }
    }

    Result<> apply(const RemoveObstacle& cue) { return map.remove_shape(std::exchange(obstacles[cue.obstacle], {})); }

    Result<> apply(const PlaceObstacle& cue) {
        const SideShape shape = side_shape_of(cue.shape);
        if (obstacles[cue.obstacle]) {
            return map.set_shape(obstacles[cue.obstacle], shape.def());
        }
        const Result<JumpShapeId> added = map.add_shape(shape.def());
        obstacles[cue.obstacle] = added ? *added : JumpShapeId();
        return added ? Result<>() : added.error();
    }

    Result<> apply(const CommandAgent& cue) {
        Agent& agent = agents[cue.agent];
        agent.order = cue.order.value_or(agent.order);
        agent.within = cue.within ? cue.within : agent.within;
        send(agent);
        return {};
    }

    void begin_ride(Agent& agent, const PathLink& link) const {
        const LinkDef& def = links[link.user_data].def;
        const Vec3 at = agent.state.position;
        const Vec3 far = def.two_way && length(def.to - at) < length(def.from - at) ? def.from : def.to;
        const double seconds = def.cost.value_or(length(def.to - def.from) / map.body().value_or(JumpBody()).run_speed);
        agent.ride = {map.nearest_point(far, infinity).value_or(far),
                      std::max<std::uint64_t>(plan.steps_before(seconds), 1)};
    }

    void move(Agent& agent) {
        if (agent.follower.reason() == TravelReason::endless_fall) {
            return;
        }
        if (const std::optional<PathLink> link = agent.follower.waiting_link(); link && !agent.ride) {
            begin_ride(agent, *link);
        }
        if (agent.ride) {
            const Vec3 at = agent.state.position;
            agent.state = {.position =
                               at + (agent.ride->to - at) * (1.0 / static_cast<double>(agent.ride->steps_left))};
            if (--agent.ride->steps_left == 0) {
                agent.state = map.state_at(agent.ride->to);
                agent.state.is_on_ladder = !agent.state.is_grounded;
                agent.ride.reset();
                agent.follower.finish_link();
            }
            return;
        }
        if (agent.order.kind == Order::Kind::follow) {
            agent.follower.move_goal(agents[agent.order.target].state.position);
        }
        map.step(agent.state, agent.follower.steer(map, query, agent.state));
    }
};

Result<JumpSimulation> JumpSimulation::start(const Level& level, const JumpBody& body, const Jobs& jobs) {
    const LevelData& source = *level.data_;
    std::vector<JumpShapeId> obstacles;
    Result<JumpMap> map = make_jump_map(source, source.run.rate, obstacles);
    if (!map) {
        return map.error();
    }
    if (const Result<int> added = map->add_body(body, jobs); !added) {
        return failure(added.error().code(), source.file_name, ": ", added.error().message());
    }
    obstacles.resize(std::max(obstacles.size(), source.run.obstacle_count));
    JumpSimulation simulation(
        new JumpSimulationData{source.file_name, source.run, source.links, std::move(*map), std::move(obstacles)});
    JumpSimulationData& data = *simulation.data_;
    for (const PlannedAgent& planned : data.plan.agents) {
        if (!data.map.fits(planned.def.position)) {
            return invalid(data.file_name, ": ", place_of("agents", data.agents.size(), planned.name), ": at ",
                           planned.def.position.x, ",", planned.def.position.y,
                           " the body is inside a solid or a hazard; its position is the middle of its feet");
        }
        data.agents.push_back(
            {.state = data.map.state_at(planned.def.position), .order = planned.order, .within = planned.within});
        JumpSimulationData::send(data.agents.back());
    }
    return simulation;
}

JumpSimulation::JumpSimulation(JumpSimulation&& other) noexcept : data_(std::exchange(other.data_, nullptr)) {}

JumpSimulation& JumpSimulation::operator=(JumpSimulation&& other) noexcept {
    std::swap(data_, other.data_);
    return *this;
}

JumpSimulation::~JumpSimulation() { delete data_; }

Result<> JumpSimulation::step() {
    const FloatModeScope mode;
    const std::vector<Cue>& script = data_->plan.script;
    while (data_->next_cue < script.size() && script[data_->next_cue].step <= data_->steps) {
        const Cue& cue = script[data_->next_cue++];
        if (const Result<> done = std::visit([&](const auto& action) { return data_->apply(action); }, cue.action);
            !done) {
            return failure(done.error().code(), data_->file_name, ": ", place_of("script", cue.entry, ""), ": ",
                           done.error().message());
        }
    }
    for (JumpSimulationData::Agent& agent : data_->agents) {
        data_->move(agent);
    }
    ++data_->steps;
    return {};
}

double JumpSimulation::rate() const { return data_->plan.rate; }
std::uint64_t JumpSimulation::planned_steps() const { return data_->plan.steps; }
std::uint64_t JumpSimulation::steps() const { return data_->steps; }
std::size_t JumpSimulation::agent_count() const { return data_->agents.size(); }
const JumpMap& JumpSimulation::map() const { return data_->map; }

std::optional<JumpAgent> JumpSimulation::agent(std::size_t index) const {
    if (index >= agent_count()) {
        return std::nullopt;
    }
    const JumpSimulationData::Agent& agent = data_->agents[index];
    return JumpAgent{data_->plan.agents[index].name, agent.state, agent.follower.travel(), agent.follower.reason()};
}

std::uint64_t JumpSimulation::hash() const {
    Hasher hasher = {data_->map.hash()};
    for (const JumpSimulationData::Agent& agent : data_->agents) {
        const JumpState& state = agent.state;
        hasher.add(state.position.x, state.position.y, state.velocity.x, state.velocity.y,
                   static_cast<std::uint64_t>(agent.follower.travel()));
    }
    return hasher.value;
}

}  // namespace byway
