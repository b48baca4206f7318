// Running a scene, on a navmesh or seen from the side.
#include "import_handles.hpp"

namespace byway::c {
namespace {

struct SceneAgent : JumpAgent {
    bool is_removed = false;
    Vec3 facing = {};
    double radius = 0;
    double height = 0;
};

}  // namespace

BYWAY_TWINS(byway_scene_agent, SceneAgent, SAME(name), SAME(is_removed), RENAMED(position, state.position),
            RENAMED(velocity, state.velocity), SAME(travel), SAME(reason), SAME(facing), SAME(radius), SAME(height));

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

SceneAgent agent_of(const JumpSimulation& run, std::size_t index) {
    const JumpAgent agent = run.agent(index).value_or(JumpAgent());
    const JumpBody body = run.map().body().value_or(JumpBody());
    return {agent, false, {agent.state.velocity.x < 0 ? -1.0 : 1.0}, body.width / 2, body.height};
}

SceneAgent agent_of(const Simulation& run, std::size_t index) {
    const AgentId id = run.agent(index);
    const AgentState state = run.crowd().state(id).value_or(AgentState{.travel = Travel::arrived});
    const AgentDef def = run.crowd().def(id).value_or(AgentDef{.radius = 0});
    const JumpAgent agent = {run.agent_name(index), {state.position, state.velocity}, state.travel, run.reason(index)};
    return {agent, !run.crowd().contains(id), state.facing, def.radius, def.height.value_or(0)};
}

/// A handle for something that uses the step functions which another has `kept`.
template <typename Made, typename Value>
Result<Made> sharing(const Storage& kept, Result<Value> value) {
    if (!value) {
        return value.error();
    }
    Made made(std::move(*value));
    made.kept = kept;
    return made;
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
    const auto start = [](const Level& scene, const byway_jump_map& built) {
        return sharing<byway_simulation>(built.kept, JumpSimulation::start(scene, built.value));
    };
    return BYWAY_CALL(out(simulation), start, level, whole(map));
}

byway_status byway_simulation_copy(const byway_simulation* simulation, byway_simulation** copy) {
    return BYWAY_CALL(out(copy), itself, whole(simulation));
}

byway_status byway_simulation_change(byway_simulation* simulation, const byway_level* level,
                                     const byway_nav_mesh* mesh) {
    return BYWAY_CALL(nothing, on_only<Simulation>(&Simulation::change), simulation, level, mesh);
}

byway_status byway_simulation_change_side(byway_simulation* simulation, const byway_level* level,
                                          const byway_jump_map* map) {
    const auto change = [&](JumpSimulation& run, const Level& scene, const JumpMap& built) {
        Result<> changed = run.change(scene, built);
        if (changed) {
            simulation->kept = map->kept;
        }
        return changed;
    };
    return BYWAY_CALL(nothing, on_only<JumpSimulation>(change), simulation, level, map);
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

byway_status byway_simulation_get_crowd(const byway_simulation* simulation, byway_crowd** crowd) {
    const auto get = [](const Simulation& run) { return Result<Crowd>(run.crowd()); };
    return BYWAY_CALL(out(crowd), on_only<Simulation>(get), simulation);
}

byway_status byway_simulation_get_mesh(const byway_simulation* simulation, byway_nav_mesh** mesh) {
    const auto get = [](const Simulation& run) { return Result<NavMesh>(run.mesh()); };
    return BYWAY_CALL(out(mesh), on_only<Simulation>(get), simulation);
}

byway_status byway_simulation_get_jump_map(const byway_simulation* simulation, byway_jump_map** map) {
    const auto get = [&](const JumpSimulation& run) {
        return sharing<byway_jump_map>(simulation->kept, Result<JumpMap>(run.map()));
    };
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
