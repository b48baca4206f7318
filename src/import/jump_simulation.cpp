#include "byway/jump_simulation.hpp"

#include <algorithm>
#include <memory>

#include "core/float_mode.hpp"
#include "core/hash.hpp"
#include "import/level_data.hpp"
#include "import/own_query.hpp"
#include "tasks/ring.hpp"

namespace byway {

using namespace detail;

namespace {

/// The ids that the level's obstacles have in a map that was made of it.
Result<std::vector<JumpShapeId>> obstacles_in(const JumpMap& map, const LevelData& level) {
    std::vector<JumpShapeId> obstacles;
    const Result<JumpMap> bare = make_jump_map(level, level.run.rate, obstacles);
    if (!bare) {
        return bare.error();
    }
    if (map.body_count() == 0) {
        return invalid(level.file_name, ": the jump map has no body; add one first");
    }
    if (map.def().rate != level.run.rate || map.info().shapes != bare->info().shapes ||
        map.info().custom_links != bare->info().custom_links) {
        return invalid(level.file_name, ": the jump map was not made of this level, at its own rate");
    }
    obstacles.resize(std::max(obstacles.size(), level.run.obstacle_count));
    return obstacles;
}

}  // namespace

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
    std::shared_ptr<const RunPlan> plan;
    std::vector<LevelLink> links;
    JumpMap map;
    std::vector<JumpShapeId> obstacles;
    OwnQuery<JumpQuery> scratch = {};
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

    Result<> apply(const Cue& cue) {
        const Result<> done = std::visit([&](const auto& action) { return apply(action); }, cue.action);
        return done ? done
                    : failure(done.error().code(), file_name, ": ", place_of("script", cue.entry, ""), ": ",
                              done.error().message());
    }

    /// As it is before its first order.
    [[nodiscard]] Result<Agent> new_agent(std::size_t index) const {
        const Vec3 position = plan->agents[index].def.position;
        if (!map.fits(position)) {
            return invalid(file_name, ": ", place_of("agents", index, plan->agents[index].name), ": at ", position.x,
                           ",", position.y,
                           " the body is inside a solid or a hazard; its position is the middle of its feet");
        }
        return Agent{.state = map.state_at(position)};
    }

    Result<> place_past_obstacles() {
        for (const Cue& cue : std::span(plan->script).first(next_cue)) {
            if (Result<> done = std::holds_alternative<CommandAgent>(cue.action) ? Result<>() : apply(cue); !done) {
                return done;
            }
        }
        return {};
    }

    [[nodiscard]] bool keeps_body(const JumpSimulationData& old, std::size_t index) const {
        return index < old.agents.size() && plan->agents[index].def.position == old.plan->agents[index].def.position &&
               (old.agents[index].ride || map.fits(old.agents[index].state.position) ||
                !old.map.fits(old.agents[index].state.position));
    }

    /// With no `old`, it starts from the first step.
    Result<> go_on_from(const JumpSimulationData* old) {
        steps = old != nullptr ? old->steps : 0;
        next_cue = plan->cues_before(steps);
        // Entries are judged by the map as it is at first.
        for (std::size_t i = 0; i < plan->agents.size(); ++i) {
            Result<Agent> agent = new_agent(i);
            if (!agent) {
                return agent.error();
            }
            agents.push_back(std::move(*agent));
        }
        if (Result<> placed = place_past_obstacles(); !placed) {
            return placed;
        }
        const std::vector<Standing> standings = plan->standings(next_cue);
        for (std::size_t i = 0; i < agents.size(); ++i) {
            const bool is_kept = old != nullptr && keeps_body(*old, i);
            if (is_kept) {
                agents[i] = old->agents[i];
            }
            take_standing(agents[i], standings[i], is_kept);
        }
        return {};
    }

    static void take_standing(Agent& agent, const Standing& standing, bool is_kept) {
        // It may be waiting at a link that has gone.
        const bool is_waiting = agent.follower.waiting_link() && !agent.ride;
        if (is_kept && !is_waiting && agent.order == *standing.order && agent.within == standing.within) {
            return;
        }
        if (is_waiting) {
            agent.follower = {};
        }
        agent.order = *standing.order;
        agent.within = standing.within;
        send(agent);
    }

    void draw(Canvas& canvas, std::size_t index) const {
        const Agent& agent = agents[index];
        const std::span<const Vec3> ahead = agent.follower.route();
        Vec3 from = agent.state.position;
        for (std::size_t i = 0; i < ahead.size() && canvas.wants(DrawKind::route); ++i) {
            canvas.line(std::exchange(from, ahead[i]), ahead[i], {DrawKind::route, 0, index});
        }
        if (!ahead.empty() && canvas.wants(DrawKind::steering_target)) {
            canvas.point(ahead[0], {DrawKind::steering_target, 0, index});
        }
        if (agent.order.kind != Order::Kind::idle && canvas.wants(DrawKind::destination)) {
            const bool follows = agent.order.kind == Order::Kind::follow;
            draw_ring(canvas, follows ? agents[agent.order.target].state.position : agent.order.points.front(),
                      agent.within.value_or(map.body().value_or(JumpBody()).width / 2), Space::flat,
                      {DrawKind::destination, 0, index});
        }
    }

    void begin_ride(Agent& agent, const PathLink& link) const {
        const LinkDef& def = links[link.user_data].def;
        const Vec3 at = agent.state.position;
        const Vec3 far = def.two_way && length(def.to - at) < length(def.from - at) ? def.from : def.to;
        const double seconds = def.cost.value_or(length(def.to - def.from) / map.body().value_or(JumpBody()).run_speed);
        agent.ride = {map.nearest_point(far, infinity).value_or(far),
                      std::max<std::uint64_t>(plan->steps_before(seconds), 1)};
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
        map.step(agent.state, agent.follower.steer(map, scratch.query, agent.state));
    }
};

namespace {

Result<std::unique_ptr<JumpSimulationData>> make_data(const LevelData& level, const JumpMap& map,
                                                      const JumpSimulationData* old) {
    const FloatModeScope mode;
    Result<std::vector<JumpShapeId>> obstacles = obstacles_in(map, level);
    if (!obstacles) {
        return obstacles.error();
    }
    std::unique_ptr<JumpSimulationData> data(new JumpSimulationData{
        level.file_name, std::make_shared<RunPlan>(level.run), level.links, map, std::move(*obstacles)});
    if (const Result<> ready = data->go_on_from(old); !ready) {
        return ready.error();
    }
    return data;
}

}  // namespace

Result<JumpSimulation> JumpSimulation::start(const Level& level, const JumpBody& body, const Jobs& jobs) {
    Result<JumpMap> map = level.make_jump_map();
    if (!map) {
        return map.error();
    }
    if (const Result<int> added = map->add_body(body, jobs); !added) {
        return failure(added.error().code(), level.data_->file_name, ": ", added.error().message());
    }
    return start(level, *map);
}

Result<JumpSimulation> JumpSimulation::start(const Level& level, const JumpMap& map) {
    Result<std::unique_ptr<JumpSimulationData>> data = make_data(*level.data_, map, nullptr);
    if (!data) {
        return data.error();
    }
    return JumpSimulation(data->release());
}

Result<> JumpSimulation::change(const Level& level, const JumpMap& map) {
    Result<std::unique_ptr<JumpSimulationData>> data = make_data(*level.data_, map, data_);
    if (!data) {
        return data.error();
    }
    *this = JumpSimulation(data->release());
    return {};
}

JumpSimulation::JumpSimulation(const JumpSimulation& other) : data_(new JumpSimulationData(*other.data_)) {}

JumpSimulation& JumpSimulation::operator=(const JumpSimulation& other) {
    if (this != &other) {
        *this = JumpSimulation(other);
    }
    return *this;
}

JumpSimulation::JumpSimulation(JumpSimulation&& other) noexcept : data_(std::exchange(other.data_, nullptr)) {}

JumpSimulation& JumpSimulation::operator=(JumpSimulation&& other) noexcept {
    std::swap(data_, other.data_);
    return *this;
}

JumpSimulation::~JumpSimulation() { delete data_; }

Result<> JumpSimulation::step() {
    const FloatModeScope mode;
    const std::vector<Cue>& script = data_->plan->script;
    while (data_->next_cue < script.size() && script[data_->next_cue].step <= data_->steps) {
        if (Result<> done = data_->apply(script[data_->next_cue++]); !done) {
            return done;
        }
    }
    for (JumpSimulationData::Agent& agent : data_->agents) {
        data_->move(agent);
    }
    ++data_->steps;
    return {};
}

double JumpSimulation::rate() const { return data_->plan->rate; }
std::uint64_t JumpSimulation::planned_steps() const { return data_->plan->steps; }
std::uint64_t JumpSimulation::steps() const { return data_->steps; }
std::size_t JumpSimulation::agent_count() const { return data_->agents.size(); }
const JumpMap& JumpSimulation::map() const { return data_->map; }
std::uint64_t JumpSimulation::map_changes() const { return data_->plan->map_changes(data_->next_cue); }

void JumpSimulation::draw(Canvas& canvas) const {
    const FloatModeScope mode;
    for (std::size_t i = 0; i < agent_count(); ++i) {
        data_->draw(canvas, i);
    }
}

std::optional<JumpAgent> JumpSimulation::agent(std::size_t index) const {
    if (index >= agent_count()) {
        return std::nullopt;
    }
    const JumpSimulationData::Agent& agent = data_->agents[index];
    return JumpAgent{data_->plan->agents[index].name, agent.state, agent.follower.travel(), agent.follower.reason()};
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
