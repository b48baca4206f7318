// Journeys, MoveTo, the path follower and spot queries.
#include "call.hpp"

using namespace byway;
using namespace byway::c;

namespace {

constexpr auto tick = [](MoveTo& task, Mover& mover) { return task.tick(mover); };
constexpr auto interrupt = [](MoveTo& task, Mover& mover) { return task.interrupt(mover); };

/// An agent that is gone is not an error here: the task fails, and says so.
template <typename Action>
auto for_agent(Action action) {
    return [=](MoveTo& task, Crowd& crowd, AgentId agent) {
        AgentMover mover = crowd.mover(agent);
        return action(task, mover);
    };
}

template <typename Costs>
constexpr auto find_on = [](SpotQuery& spots, const SpotDef& def, const auto& map, auto& query, const auto& who) {
    return spots.find(def, Costs(map, query, who));
};

}  // namespace

BYWAY_INIT(byway_destination, destination)
BYWAY_INIT(byway_move_options, options)
BYWAY_INIT(byway_follow_options, options)
BYWAY_INIT(byway_spot_donut, donut)
BYWAY_INIT(byway_spot_grid, grid)
BYWAY_INIT(byway_spot_filter, filter)
BYWAY_INIT(byway_spot_score, score)
BYWAY_INIT(byway_spot_def, def)

void byway_journey_destroy(byway_journey* journey) { delete journey; }

void byway_move_to_destroy(byway_move_to* task) { delete task; }

void byway_path_follower_destroy(byway_path_follower* follower) { delete follower; }

void byway_spot_query_destroy(byway_spot_query* spots) { delete spots; }

const char* byway_travel_name(byway_travel travel) { return text_of<Travel>(travel, name); }

const char* byway_travel_reason_name(byway_travel_reason reason) { return text_of<TravelReason>(reason, name); }

const char* byway_describe_travel_reason(byway_travel_reason reason) { return text_of<TravelReason>(reason, describe); }

byway_status byway_journey_create(const byway_allocator* allocator, byway_journey** journey) {
    return BYWAY_CALL(out(journey), construct<Journey>, maybe(allocator));
}

byway_status byway_journey_copy(const byway_journey* journey, byway_journey** copy) {
    return BYWAY_CALL(out(copy), itself, journey);
}

byway_status byway_journey_start(byway_journey* journey, const byway_destination* destination) {
    return BYWAY_CALL(nothing, start_moving, journey, destination);
}

byway_status byway_journey_cancel(byway_journey* journey) { return BYWAY_CALL(nothing, &Journey::cancel, journey); }

byway_status byway_journey_get_ticket(const byway_journey* journey, byway_key* ticket) {
    return BYWAY_CALL(out(ticket), &Journey::ticket, journey);
}

byway_status byway_journey_get_travel(const byway_journey* journey, byway_travel* travel) {
    return BYWAY_CALL(out(travel), &Journey::travel, journey);
}

byway_status byway_journey_get_reason(const byway_journey* journey, byway_travel_reason* reason) {
    return BYWAY_CALL(out(reason), &Journey::reason, journey);
}

byway_maybe byway_journey_get_destination(const byway_journey* journey, byway_destination* destination) {
    return BYWAY_CALL(out(destination), &Journey::destination, journey);
}

byway_status byway_journey_get_route(const byway_journey* journey, byway_vec3* points, size_t capacity, size_t* count) {
    return BYWAY_CALL(list(points, capacity, count), &Journey::route, journey);
}

byway_status byway_journey_report(byway_journey* journey, byway_travel travel, byway_travel_reason reason) {
    return BYWAY_CALL(nothing, or_else(&Journey::report, "there is no destination, or the travel is idle"), journey,
                      as<Travel>(travel), as<TravelReason>(reason));
}

byway_status byway_journey_set_route(byway_journey* journey, const byway_vec3* points, size_t point_count) {
    return BYWAY_CALL(nothing, or_else(&Journey::set_route, "there is no destination, or a point is not finite"),
                      journey, items(points, point_count));
}

byway_status byway_journey_move_goal(byway_journey* journey, byway_vec3 goal) {
    return BYWAY_CALL(nothing, or_else(&Journey::move_goal, "there is no destination, or the goal is not finite"),
                      journey, goal);
}

byway_status byway_journey_draw(const byway_journey* journey, byway_drawing* drawing, byway_vec3 feet,
                                byway_space space, uint64_t owner) {
    return BYWAY_CALL(nothing, &Journey::draw, journey, drawing, feet, as<Space>(space), owner);
}

byway_status byway_move_to_point(byway_vec3 goal, const byway_move_options* options, byway_move_to** task) {
    return BYWAY_CALL(out(task), MoveTo::point, goal, maybe(options));
}

byway_status byway_move_to_target(byway_agent_id agent, const byway_move_options* options, byway_move_to** task) {
    return BYWAY_CALL(out(task), MoveTo::target, agent, maybe(options));
}

byway_status byway_move_to_found(byway_optional_vec3 spot, const byway_move_options* options, byway_move_to** task) {
    return BYWAY_CALL(out(task), MoveTo::found, spot, maybe(options));
}

byway_status byway_move_to_copy(const byway_move_to* task, byway_move_to** copy) {
    return BYWAY_CALL(out(copy), itself, task);
}

byway_status byway_move_to_tick_agent(byway_move_to* task, byway_crowd* crowd, byway_agent_id agent,
                                      byway_task_status* status) {
    return BYWAY_CALL(out(status), for_agent(tick), task, crowd, agent);
}

byway_status byway_move_to_tick_journey(byway_move_to* task, byway_journey* journey, byway_task_status* status) {
    return BYWAY_CALL(out(status), tick, task, journey);
}

byway_status byway_move_to_tick_jump_follower(byway_move_to* task, byway_jump_follower* follower,
                                              byway_task_status* status) {
    return BYWAY_CALL(out(status), tick, task, follower);
}

byway_status byway_move_to_interrupt_agent(byway_move_to* task, byway_crowd* crowd, byway_agent_id agent,
                                           byway_task_status* status) {
    return BYWAY_CALL(out(status), for_agent(interrupt), task, crowd, agent);
}

byway_status byway_move_to_interrupt_journey(byway_move_to* task, byway_journey* journey, byway_task_status* status) {
    return BYWAY_CALL(out(status), interrupt, task, journey);
}

byway_status byway_move_to_interrupt_jump_follower(byway_move_to* task, byway_jump_follower* follower,
                                                   byway_task_status* status) {
    return BYWAY_CALL(out(status), interrupt, task, follower);
}

byway_status byway_move_to_is_under_way(const byway_move_to* task, bool* is_under_way) {
    return BYWAY_CALL(out(is_under_way), &MoveTo::is_under_way, task);
}

byway_status byway_move_to_get_reason(const byway_move_to* task, byway_travel_reason* reason) {
    return BYWAY_CALL(out(reason), &MoveTo::reason, task);
}

byway_status byway_path_follower_create(const byway_allocator* allocator, byway_path_follower** follower) {
    return BYWAY_CALL(out(follower), construct<PathFollower>, maybe(allocator));
}

byway_status byway_path_follower_copy(const byway_path_follower* follower, byway_path_follower** copy) {
    return BYWAY_CALL(out(copy), itself, follower);
}

byway_status byway_path_follower_follow(byway_path_follower* follower, const byway_path* path,
                                        const byway_follow_options* options) {
    return BYWAY_CALL(nothing, &PathFollower::follow, follower, path, maybe(options));
}

byway_status byway_path_follower_clear(byway_path_follower* follower) {
    return BYWAY_CALL(nothing, &PathFollower::clear, follower);
}

byway_status byway_path_follower_steer(byway_path_follower* follower, byway_vec3 body, double speed, double seconds,
                                       byway_follow_state* state) {
    return BYWAY_CALL(out(state), &PathFollower::steer, follower, body, speed, seconds);
}

byway_status byway_path_follower_advance(byway_path_follower* follower, double speed, double seconds,
                                         byway_follow_state* state) {
    return BYWAY_CALL(out(state), &PathFollower::advance, follower, speed, seconds);
}

byway_status byway_path_follower_finish_link(byway_path_follower* follower) {
    return BYWAY_CALL(nothing, or_else(&PathFollower::finish_link, "it is not waiting at a link"), follower);
}

byway_status byway_path_follower_get_state(const byway_path_follower* follower, byway_follow_state* state) {
    return BYWAY_CALL(out(state), &PathFollower::state, follower);
}

byway_status byway_path_follower_get_events(const byway_path_follower* follower, byway_follow_event* events,
                                            size_t capacity, size_t* count) {
    return BYWAY_CALL(list(events, capacity, count), &PathFollower::events, follower);
}

byway_status byway_path_follower_get_route(const byway_path_follower* follower, byway_vec3* corners, size_t capacity,
                                           size_t* count) {
    return BYWAY_CALL(list(corners, capacity, count), &PathFollower::route, follower);
}

byway_status byway_spot_query_create(const byway_allocator* allocator, byway_spot_query** spots) {
    return BYWAY_CALL(out(spots), construct<SpotQuery>, maybe(allocator));
}

byway_status byway_spot_query_find(byway_spot_query* spots, const byway_spot_def* def) {
    const auto find = [](SpotQuery& it, const SpotDef& wanted) { return it.find(wanted); };
    return BYWAY_CALL(nothing, find, spots, def);
}

byway_status byway_spot_query_find_on_mesh(byway_spot_query* spots, const byway_spot_def* def,
                                           const byway_nav_mesh* mesh, byway_mesh_query* query,
                                           const byway_filter* filter) {
    return BYWAY_CALL(nothing, find_on<MeshCosts>, spots, def, mesh, query, maybe(filter));
}

byway_status byway_spot_query_find_on_grid(byway_spot_query* spots, const byway_spot_def* def, const byway_grid* grid,
                                           byway_grid_query* query, const byway_grid_filter* filter) {
    return BYWAY_CALL(nothing, find_on<GridCosts>, spots, def, grid, query, maybe(filter));
}

byway_status byway_spot_query_find_on_graph(byway_spot_query* spots, const byway_spot_def* def,
                                            const byway_graph* graph, byway_graph_query* query,
                                            const byway_graph_filter* filter) {
    return BYWAY_CALL(nothing, find_on<GraphCosts>, spots, def, graph, query, maybe(filter));
}

byway_status byway_spot_query_find_on_jump_map(byway_spot_query* spots, const byway_spot_def* def,
                                               const byway_jump_map* map, byway_jump_query* query, int32_t body) {
    return BYWAY_CALL(nothing, find_on<JumpCosts>, spots, def, map, query, body);
}

byway_maybe byway_spot_query_get_best(const byway_spot_query* spots, byway_vec3* position) {
    return BYWAY_CALL(out(position), &SpotQuery::best, spots);
}

byway_status byway_spot_query_get_spots(const byway_spot_query* spots, byway_found_spot* found, size_t capacity,
                                        size_t* count) {
    return BYWAY_CALL(list(found, capacity, count), &SpotQuery::spots, spots);
}

byway_status byway_spot_query_get_reason(const byway_spot_query* spots, byway_path_reason* reason) {
    return BYWAY_CALL(out(reason), &SpotQuery::reason, spots);
}
