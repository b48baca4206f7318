// Running a scene, on a navmesh or seen from the side.
#include "import_handles.hpp"

namespace byway::c {
namespace {

struct SceneAgent : JumpAgent {
    bool is_removed = false;
};

}  // namespace

BYWAY_TWINS(byway_scene_agent, SceneAgent, SAME(name), SAME(is_removed), RENAMED(position, state.position),
            RENAMED(velocity, state.velocity), SAME(travel), SAME(reason));

}  // namespace byway::c

using namespace byway;
using namespace byway::c;

namespace {

/// For what both kinds can do.
template <typename Function>
auto on_either(Function function) {
    return [=](auto& any, auto&... arguments) {
        return std::visit([&](auto& it) { return function(it, arguments...); }, any);
    };
}

/// For what one kind can do. The function gives a Result.
template <typename Kind, typename Function>
auto on_only(Function function) {
    return [=](auto& any, auto&... arguments) -> std::invoke_result_t<Function, Kind&, decltype(arguments)...> {
        if (auto* it = std::get_if<Kind>(&any)) {
            return std::invoke(function, *it, arguments...);
        }
        return detail::invalid(std::is_same_v<Kind, Simulation> ? "a side scene has no navmesh and no crowd"
                                                                : "only a side scene has a jump map");
    };
}

SceneAgent agent_of(const JumpSimulation& run, std::size_t index) { return {run.agent(index).value_or(JumpAgent())}; }

SceneAgent agent_of(const Simulation& run, std::size_t index) {
    const std::optional<AgentState> found = run.crowd().state(run.agent(index));
    const AgentState state = found.value_or(AgentState{.travel = Travel::arrived});
    return {{run.agent_name(index), {state.position, state.velocity}, state.travel, run.reason(index)}, !found};
}

struct Pose {
    Vec3 feet = {};
    Vec3 facing = {};
    double radius = 0;
    double height = 0;
    int travel = -1;
};

Pose pose_of(const JumpSimulation& run, std::size_t index) {
    const JumpAgent agent = agent_of(run, index);
    const JumpBody body = run.map().body().value_or(JumpBody());
    return {agent.state.position,
            {agent.state.velocity.x < 0 ? -1.0 : 1.0},
            body.width / 2,
            body.height,
            static_cast<int>(agent.travel)};
}

Pose pose_of(const Simulation& run, std::size_t index) {
    const std::optional<AgentDef> def = run.crowd().def(run.agent(index));
    if (!def) {
        return {};
    }
    return {def->position, def->facing, def->radius, def->height.value_or(0),
            static_cast<int>(run.crowd().travel(run.agent(index)))};
}

std::vector<float> poses_of(const auto& run, Vec3 origin) {
    std::vector<float> numbers;
    for (std::size_t i = 0; i < run.agent_count(); ++i) {
        const auto [feet, facing, radius, height, travel] = pose_of(run, i);
        for (const double number : {feet.x - origin.x, feet.y - origin.y, feet.z - origin.z, facing.x, facing.y,
                                    facing.z, radius, height, static_cast<double>(travel)}) {
            numbers.push_back(static_cast<float>(number));
        }
    }
    return numbers;
}

Result<> step_once(Simulation& run, const Jobs& jobs) { return run.step(jobs); }
Result<> step_once(JumpSimulation& run, const Jobs& /*jobs*/) { return run.step(); }

}  // namespace

void byway_simulation_destroy(byway_simulation* simulation) { delete simulation; }

byway_status byway_simulation_start(const byway_level* level, const byway_nav_mesh* mesh,
                                    byway_simulation** simulation) {
    return BYWAY_CALL(out(simulation), Simulation::start, level, mesh);
}

byway_status byway_simulation_start_side(const byway_level* level, const byway_jump_map* map,
                                         byway_simulation** simulation) {
    const auto start = [](const Level& scene, const JumpMap& built) { return JumpSimulation::start(scene, built); };
    return BYWAY_CALL(out(simulation), start, level, map);
}

byway_status byway_simulation_copy(const byway_simulation* simulation, byway_simulation** copy) {
    return BYWAY_CALL(out(copy), itself, simulation);
}

byway_status byway_simulation_change(byway_simulation* simulation, const byway_level* level,
                                     const byway_nav_mesh* mesh) {
    return BYWAY_CALL(nothing, on_only<Simulation>(&Simulation::change), simulation, level, mesh);
}

byway_status byway_simulation_change_side(byway_simulation* simulation, const byway_level* level,
                                          const byway_jump_map* map) {
    return BYWAY_CALL(nothing, on_only<JumpSimulation>(&JumpSimulation::change), simulation, level, map);
}

byway_status byway_simulation_step(byway_simulation* simulation, uint32_t steps, const byway_jobs* jobs) {
    const auto step = [&](auto& run, const Jobs& threads) {
        Result<> stepped;
        for (std::uint32_t i = 0; i < steps && stepped; ++i) {
            stepped = step_once(run, threads);
        }
        return stepped;
    };
    return BYWAY_CALL(nothing, on_either(step), simulation, maybe(jobs));
}

byway_status byway_simulation_get_rate(const byway_simulation* simulation, double* rate) {
    return BYWAY_CALL(out(rate), on_either([](const auto& run) { return run.rate(); }), simulation);
}

byway_status byway_simulation_get_planned_steps(const byway_simulation* simulation, uint64_t* steps) {
    return BYWAY_CALL(out(steps), on_either([](const auto& run) { return run.planned_steps(); }), simulation);
}

byway_status byway_simulation_get_steps(const byway_simulation* simulation, uint64_t* steps) {
    return BYWAY_CALL(out(steps), on_either([](const auto& run) { return run.steps(); }), simulation);
}

byway_status byway_simulation_get_agents(const byway_simulation* simulation, byway_scene_agent* agents, size_t capacity,
                                         size_t* count) {
    const auto get = [](const auto& run) {
        return tabulate(run.agent_count(), [&](std::size_t i) { return agent_of(run, i); });
    };
    return BYWAY_CALL(list(agents, capacity, count), on_either(get), simulation);
}

byway_status byway_simulation_get_poses(const byway_simulation* simulation, byway_vec3 origin, float* numbers,
                                        size_t capacity, size_t* count) {
    const auto get = [](const auto& run, Vec3 zero) { return poses_of(run, zero); };
    return BYWAY_CALL(list(numbers, capacity, count), on_either(get), simulation, origin);
}

byway_status byway_simulation_get_crowd(const byway_simulation* simulation, byway_crowd** crowd) {
    const auto get = [](const Simulation& run) { return Result<Crowd>(run.crowd()); };
    return BYWAY_CALL(out(crowd), on_only<Simulation>(get), simulation);
}

byway_status byway_simulation_get_mesh(const byway_simulation* simulation, byway_nav_mesh** mesh) {
    const auto get = [](const Simulation& run) { return Result<NavMesh>(run.mesh()); };
    return BYWAY_CALL(out(mesh), on_only<Simulation>(get), simulation);
}

byway_status byway_simulation_get_jump_map(const byway_simulation* simulation, byway_jump_map** map) {
    const auto get = [](const JumpSimulation& run) { return Result<JumpMap>(run.map()); };
    return BYWAY_CALL(out(map), on_only<JumpSimulation>(get), simulation);
}

byway_status byway_simulation_get_map_changes(const byway_simulation* simulation, uint64_t* changes) {
    return BYWAY_CALL(out(changes), on_either([](const auto& run) { return run.map_changes(); }), simulation);
}

byway_status byway_simulation_get_hash(const byway_simulation* simulation, byway_hash* hash) {
    return BYWAY_CALL(out(hash), on_either([](const auto& run) { return run.hash(); }), simulation);
}

byway_status byway_simulation_draw(const byway_simulation* simulation, byway_drawing* drawing) {
    return BYWAY_CALL(nothing, on_either([](const auto& run, Canvas& canvas) { run.draw(canvas); }), simulation,
                      drawing);
}
