// Crowds.
#include "call.hpp"

using namespace byway;
using namespace byway::c;

namespace {

constexpr const char* no_agent = "the agent's id is stale, or names nothing";

Result<> verdict(const Crowd& crowd, bool is_done) {
    return is_done ? Result<>() : Error(ErrorCode::invalid_argument, crowd.error());
}

/// A function that returns false or a null id if the crowd refuses.
template <typename Function>
auto checked(Function function) {
    return [=](Crowd& crowd, const auto&... arguments) {
        const auto answer = std::invoke(function, crowd, arguments...);
        return after(verdict(crowd, static_cast<bool>(answer)), [&] { return answer; });
    };
}

/// A getter for an agent, which must be there.
template <typename Getter>
auto of_agent(Getter getter) {
    return [=](const Crowd& crowd, AgentId id) {
        return after(required(crowd.contains(id), no_agent), [&] { return std::invoke(getter, crowd, id); });
    };
}

/// Ids are converted one at a time, so that a batch allocates nothing.
AgentId id_at(Each<const byway_agent_id> ids, std::size_t index) {
    AgentId id;
    Reader::id(ids.items[index].value, id);
    return id;
}

/// Calls `setter` for each agent, with its item of each array.
template <typename Setter>
auto set_each(Setter setter) {
    return [=](Crowd& crowd, Each<const byway_agent_id> ids, auto... arrays) {
        return for_each_index(ids.count, [&](std::size_t i) {
            return verdict(crowd, std::invoke(setter, crowd, id_at(ids, i), arrays[i]...));
        });
    };
}

/// Writes a part of each agent's state.
template <typename Part>
auto get_each(Part part) {
    return [=](const Crowd& crowd, Each<const byway_agent_id> ids, auto found) {
        return for_each_index(ids.count, [&](std::size_t i) {
            const std::optional<AgentState> state = crowd.state(id_at(ids, i));
            if (state) {
                found.set(i, std::invoke(part, *state));
            }
            return required(state.has_value(), no_agent);
        });
    };
}

}  // namespace

BYWAY_INIT(byway_agent_def, def)
BYWAY_INIT(byway_crowd_def, def)

void byway_crowd_destroy(byway_crowd* crowd) { delete crowd; }

const char* byway_event_kind_name(byway_event_kind kind) { return text_of<EventKind>(kind, name); }

const char* byway_footing_name(byway_footing footing) { return text_of<Footing>(footing, name); }

byway_status byway_crowd_create(const byway_crowd_def* def, byway_crowd** crowd) {
    return BYWAY_CALL(out(crowd), construct<Crowd>, maybe(def));
}

byway_status byway_crowd_copy(const byway_crowd* crowd, byway_crowd** copy) {
    return BYWAY_CALL(out(copy), itself, crowd);
}

byway_status byway_crowd_add(byway_crowd* crowd, const byway_agent_def* def, byway_agent_id* id) {
    return BYWAY_CALL(out(id), checked(&Crowd::add), crowd, def);
}

byway_status byway_crowd_add_all(byway_crowd* crowd, const byway_agent_def* defs, size_t def_count,
                                 byway_agent_id* ids) {
    const auto add = [](Crowd& it, std::span<const AgentDef> all, auto found) {
        std::vector<AgentId> made;
        Result<> added = for_each_index(all.size(), [&](std::size_t i) {
            return verdict(it, static_cast<bool>(made.emplace_back(it.add(all[i]))));
        });
        for (std::size_t i = 0; i < made.size() && made[i]; ++i) {
            if (added) {
                found.set(i, made[i]);
            } else {
                it.remove(made[i]);
            }
        }
        return added;
    };
    return BYWAY_CALL(nothing, add, crowd, items(defs, def_count), each(ids, def_count));
}

byway_status byway_crowd_remove(byway_crowd* crowd, byway_agent_id id) {
    return BYWAY_CALL(nothing, checked(&Crowd::remove), crowd, id);
}

byway_status byway_crowd_set(byway_crowd* crowd, byway_agent_id id, const byway_agent_def* def) {
    return BYWAY_CALL(nothing, checked(&Crowd::set), crowd, id, def);
}

byway_status byway_crowd_set_speed(byway_crowd* crowd, byway_agent_id id, double speed) {
    return BYWAY_CALL(nothing, checked(&Crowd::set_speed), crowd, id, speed);
}

byway_status byway_crowd_set_throttle(byway_crowd* crowd, byway_agent_id id, double throttle) {
    return BYWAY_CALL(nothing, checked(&Crowd::set_throttle), crowd, id, throttle);
}

byway_status byway_crowd_set_excluded_areas(byway_crowd* crowd, byway_agent_id id, byway_bits areas) {
    return BYWAY_CALL(nothing, checked(&Crowd::set_excluded_areas), crowd, id, areas);
}

byway_status byway_crowd_set_drive(byway_crowd* crowd, byway_agent_id id, byway_drive drive) {
    return BYWAY_CALL(nothing, checked(&Crowd::set_drive), crowd, id, as<Drive>(drive));
}

byway_status byway_crowd_set_destination(byway_crowd* crowd, byway_agent_id id, const byway_destination* destination) {
    return BYWAY_CALL(nothing, checked(&Crowd::set_destination), crowd, id, destination);
}

byway_status byway_crowd_clear_destination(byway_crowd* crowd, byway_agent_id id) {
    return BYWAY_CALL(nothing, checked(&Crowd::clear_destination), crowd, id);
}

byway_status byway_crowd_repath(byway_crowd* crowd, byway_agent_id id) {
    return BYWAY_CALL(nothing, checked(&Crowd::repath), crowd, id);
}

byway_status byway_crowd_set_path(byway_crowd* crowd, byway_agent_id id, const byway_path* path,
                                  byway_optional_double within) {
    return BYWAY_CALL(nothing, checked(&Crowd::set_path), crowd, id, path, within);
}

byway_status byway_crowd_set_wanted_velocity(byway_crowd* crowd, byway_agent_id id, byway_optional_vec3 velocity) {
    return BYWAY_CALL(nothing, checked(&Crowd::set_wanted_velocity), crowd, id, velocity);
}

byway_status byway_crowd_stop(byway_crowd* crowd, byway_agent_id id) {
    return BYWAY_CALL(nothing, checked(&Crowd::stop), crowd, id);
}

byway_status byway_crowd_resume(byway_crowd* crowd, byway_agent_id id) {
    return BYWAY_CALL(nothing, checked(&Crowd::resume), crowd, id);
}

byway_status byway_crowd_set_body(byway_crowd* crowd, byway_agent_id id, byway_vec3 position, byway_vec3 velocity) {
    return BYWAY_CALL(nothing, checked(&Crowd::set_body), crowd, id, position, velocity);
}

byway_status byway_crowd_warp(byway_crowd* crowd, byway_agent_id id, byway_vec3 position) {
    return BYWAY_CALL(nothing, checked(&Crowd::warp), crowd, id, position);
}

byway_status byway_crowd_finish_link(byway_crowd* crowd, byway_agent_id id) {
    return BYWAY_CALL(nothing, checked(&Crowd::finish_link), crowd, id);
}

byway_status byway_crowd_set_obstacle(byway_crowd* crowd, byway_crowd_obstacle_id id, const byway_obstacle_def* def) {
    return BYWAY_CALL(nothing, checked(&Crowd::set_obstacle), crowd, id, def);
}

byway_status byway_crowd_remove_obstacle(byway_crowd* crowd, byway_crowd_obstacle_id id) {
    return BYWAY_CALL(nothing, checked(&Crowd::remove_obstacle), crowd, id);
}

byway_status byway_crowd_set_goals(byway_crowd* crowd, const byway_agent_id* ids, size_t id_count,
                                   const byway_vec3* goals, byway_optional_double within) {
    const auto send = [&](Crowd& it, AgentId id, Vec3 goal) {
        return it.set_destination(id,
                                  {.goal = goal, .within = within.is_set ? std::optional(within.value) : std::nullopt});
    };
    return BYWAY_CALL(nothing, set_each(send), crowd, each(ids, id_count), items(goals, id_count));
}

byway_status byway_crowd_set_wanted_velocities(byway_crowd* crowd, const byway_agent_id* ids, size_t id_count,
                                               const byway_vec3* velocities) {
    return BYWAY_CALL(nothing, set_each(&Crowd::set_wanted_velocity), crowd, each(ids, id_count),
                      items(velocities, id_count));
}

byway_status byway_crowd_set_bodies(byway_crowd* crowd, const byway_agent_id* ids, size_t id_count,
                                    const byway_vec3* positions, const byway_vec3* velocities) {
    return BYWAY_CALL(nothing, set_each(&Crowd::set_body), crowd, each(ids, id_count), items(positions, id_count),
                      items(velocities, id_count));
}

byway_status byway_crowd_add_obstacle(byway_crowd* crowd, const byway_obstacle_def* def, byway_crowd_obstacle_id* id) {
    return BYWAY_CALL(out(id), checked(&Crowd::add_obstacle), crowd, def);
}

byway_status byway_crowd_set_search_budget(byway_crowd* crowd, uint64_t expansions) {
    return BYWAY_CALL(nothing, &Crowd::set_search_budget, crowd, expansions);
}

byway_status byway_crowd_set_gravity(byway_crowd* crowd, double gravity) {
    return BYWAY_CALL(nothing, checked(&Crowd::set_gravity), crowd, gravity);
}

byway_status byway_crowd_step(byway_crowd* crowd, const byway_nav_mesh* mesh, double seconds, const byway_jobs* jobs) {
    const auto step = [&](Crowd& it, const NavMesh& map, const Jobs& threads) {
        return it.step(map, seconds, threads);
    };
    return BYWAY_CALL(nothing, checked(step), crowd, mesh, maybe(jobs));
}

byway_status byway_crowd_step_in_the_open(byway_crowd* crowd, double seconds, const byway_jobs* jobs) {
    const auto step = [&](Crowd& it, const Jobs& threads) { return it.step(seconds, threads); };
    return BYWAY_CALL(nothing, checked(step), crowd, maybe(jobs));
}

byway_status byway_crowd_get_events(const byway_crowd* crowd, byway_crowd_event* events, size_t capacity,
                                    size_t* count) {
    return BYWAY_CALL(list(events, capacity, count), &Crowd::events, crowd);
}

byway_status byway_crowd_get_stats(const byway_crowd* crowd, byway_crowd_stats* stats) {
    return BYWAY_CALL(out(stats), &Crowd::stats, crowd);
}

byway_status byway_crowd_get_agents(const byway_crowd* crowd, byway_agent_id* ids, size_t capacity, size_t* count) {
    const auto get = [](const Crowd& it) { return gather<AgentId>([&](auto found) { return it.agents(found); }); };
    return BYWAY_CALL(list(ids, capacity, count), get, crowd);
}

byway_status byway_crowd_contains(const byway_crowd* crowd, byway_agent_id id, bool* is_there) {
    return BYWAY_CALL(out(is_there), &Crowd::contains, crowd, id);
}

byway_status byway_crowd_get_state(const byway_crowd* crowd, byway_agent_id id, byway_agent_state* state) {
    return BYWAY_CALL(out(state), of_agent(&Crowd::state), crowd, id);
}

byway_status byway_crowd_get_def(const byway_crowd* crowd, byway_agent_id id, byway_agent_def* def) {
    return BYWAY_CALL(out(def), of_agent(&Crowd::def), crowd, id);
}

byway_maybe byway_crowd_get_destination(const byway_crowd* crowd, byway_agent_id id, byway_destination* destination) {
    return BYWAY_CALL(out(destination), of_agent(&Crowd::destination), crowd, id);
}

byway_status byway_crowd_get_position(const byway_crowd* crowd, byway_agent_id id, byway_vec3* position) {
    return BYWAY_CALL(out(position), of_agent(&Crowd::position), crowd, id);
}

byway_status byway_crowd_get_travel(const byway_crowd* crowd, byway_agent_id id, byway_travel* travel) {
    return BYWAY_CALL(out(travel), of_agent(&Crowd::travel), crowd, id);
}

byway_status byway_crowd_get_route(const byway_crowd* crowd, byway_agent_id id, byway_vec3* corners, size_t capacity,
                                   size_t* count) {
    return BYWAY_CALL(list(corners, capacity, count), of_agent(&Crowd::route), crowd, id);
}

byway_status byway_crowd_get_states(const byway_crowd* crowd, const byway_agent_id* ids, size_t id_count,
                                    byway_agent_state* states) {
    return BYWAY_CALL(nothing, get_each(itself), crowd, each(ids, id_count), each(states, id_count));
}

byway_status byway_crowd_get_positions(const byway_crowd* crowd, const byway_agent_id* ids, size_t id_count,
                                       byway_vec3* positions) {
    return BYWAY_CALL(nothing, get_each(&AgentState::position), crowd, each(ids, id_count), each(positions, id_count));
}

byway_status byway_crowd_get_facings(const byway_crowd* crowd, const byway_agent_id* ids, size_t id_count,
                                     byway_vec3* facings) {
    return BYWAY_CALL(nothing, get_each(&AgentState::facing), crowd, each(ids, id_count), each(facings, id_count));
}

byway_status byway_crowd_get_safe_velocities(const byway_crowd* crowd, const byway_agent_id* ids, size_t id_count,
                                             byway_vec3* velocities) {
    return BYWAY_CALL(nothing, get_each(&AgentState::safe_velocity), crowd, each(ids, id_count),
                      each(velocities, id_count));
}

byway_status byway_crowd_save(const byway_crowd* crowd, uint8_t* bytes, size_t capacity, size_t* count) {
    return BYWAY_CALL(list(bytes, capacity, count), save_into(bytes, capacity), crowd);
}

byway_status byway_crowd_restore(byway_crowd* crowd, const uint8_t* bytes, size_t byte_count) {
    const auto restore = [](Crowd& it, std::span<const std::uint8_t> saved) {
        return it.restore(std::as_bytes(saved));
    };
    return BYWAY_CALL(nothing, restore, crowd, items(bytes, byte_count));
}

byway_status byway_crowd_get_hash(const byway_crowd* crowd, byway_hash* hash) {
    return BYWAY_CALL(out(hash), &Crowd::hash, crowd);
}

byway_status byway_crowd_draw(const byway_crowd* crowd, byway_drawing* drawing) {
    return BYWAY_CALL(nothing, &Crowd::draw, crowd, drawing);
}
