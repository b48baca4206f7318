// Jump maps, their queries and their follower.
#include "call.hpp"

using namespace byway;
using namespace byway::c;

namespace {

Result<> check_body(const JumpMap& map, int body) {
    return body >= 0 && body < map.body_count()
               ? Result<>()
               : detail::invalid("the jump map has ", map.body_count(), " bodies, and none with the number ", body);
}

/// A member of JumpMap whose last parameter is a body, which must be there.
template <typename Member>
auto for_body(Member member, int body) {
    return [=](const JumpMap& map, const auto&... arguments) {
        return after(check_body(map, body), [&] { return std::invoke(member, map, arguments..., body); });
    };
}

template <typename Item, typename Member>
auto list_for_body(Member member, int body) {
    return for_body(
        [=](const JumpMap& map, int number) {
            return gather<Item>([&](auto found) { return std::invoke(member, map, found, number); });
        },
        body);
}

template <typename Member>
auto stepping(Member member) {
    return [=](JumpWorld& world, JumpState state, const JumpInput& input) {
        std::invoke(member, world, state, input);
        return state;
    };
}

}  // namespace

BYWAY_INIT(byway_jump_shape, shape)
BYWAY_INIT(byway_jump_tiles, tiles)
BYWAY_INIT(byway_jump_state, state)
BYWAY_INIT(byway_jump_body, body)
BYWAY_INIT(byway_custom_link, link)
BYWAY_INIT(byway_jump_map_def, def)
BYWAY_INIT(byway_jump_path_options, options)

void byway_jump_map_destroy(byway_jump_map* map) { delete map; }

void byway_jump_query_destroy(byway_jump_query* query) { delete query; }

void byway_jump_follower_destroy(byway_jump_follower* follower) { delete follower; }

byway_status byway_jump_world_get_seconds(const byway_jump_world* world, double* seconds) {
    return BYWAY_CALL(out(seconds), &JumpWorld::seconds, world);
}

byway_status byway_jump_world_step(byway_jump_world* world, byway_jump_state* state, const byway_jump_input* input) {
    return BYWAY_CALL(out(state), stepping(&JumpWorld::step), world, state, input);
}

byway_status byway_jump_world_move(byway_jump_world* world, byway_jump_state* state, const byway_jump_input* input) {
    return BYWAY_CALL(out(state), stepping(&JumpWorld::move), world, state, input);
}

byway_status byway_with_jump(const byway_jump_body* body, double height, double distance, double rate,
                             byway_jump_body* result) {
    return BYWAY_CALL(out(result), with_jump, body, height, distance, rate);
}

byway_status byway_jump_map_create(const byway_jump_map_def* def, const byway_allocator* allocator,
                                   byway_jump_map** map) {
    return BYWAY_CALL(out(map), JumpMap::create, maybe(def), maybe(allocator));
}

byway_status byway_jump_map_copy(const byway_jump_map* map, byway_jump_map** copy) {
    return BYWAY_CALL(out(copy), itself, whole(map));
}

byway_status byway_jump_map_load(const uint8_t* bytes, size_t byte_count, const byway_allocator* allocator,
                                 byway_jump_map** map) {
    return BYWAY_CALL(out(map), load<JumpMap>, items(bytes, byte_count), maybe(allocator));
}

byway_status byway_jump_map_save(const byway_jump_map* map, uint8_t* bytes, size_t capacity, size_t* count) {
    return BYWAY_CALL(list(bytes, capacity, count), save_into(bytes, capacity), map);
}

byway_status byway_jump_map_restore_step(byway_jump_map* map, int32_t body, byway_jump_step_fn step, void* user) {
    const auto restore = [&](byway_jump_map& it, byway_jump_step_fn function) {
        byway_jump_body given = {};
        given.step = function;
        given.user = user;
        Reader reader("");
        JumpBody adapted;
        adapt(reader, given, adapted);
        it.kept.push_back(reader.storage().front());
        return it.value.restore_step(body, adapted.step, adapted.user);
    };
    return BYWAY_CALL(nothing, restore, whole(map), step);
}

byway_status byway_jump_map_add_shape(byway_jump_map* map, const byway_jump_shape* shape, byway_jump_shape_id* id) {
    return BYWAY_CALL(out(id), &JumpMap::add_shape, map, shape);
}

byway_status byway_jump_map_add_shapes(byway_jump_map* map, const byway_jump_shape* shapes, size_t shape_count,
                                       const byway_jobs* jobs, byway_jump_shape_id* ids) {
    const auto add = [](JumpMap& it, std::span<const JumpShape> all, const Jobs& threads, auto found) {
        std::vector<JumpShapeId> made(all.size());
        Result<> added = it.add_shapes(all, made, threads);
        for (std::size_t i = 0; added && i < made.size(); ++i) {
            found.set(i, made[i]);
        }
        return added;
    };
    return BYWAY_CALL(nothing, add, map, items(shapes, shape_count), maybe(jobs), each(ids, shape_count));
}

byway_status byway_jump_map_add_tiles(byway_jump_map* map, const byway_jump_tiles* tiles, const byway_jobs* jobs) {
    const auto add = [](JumpMap& it, const JumpTiles& cells, const Jobs& threads) {
        return it.add_tiles(cells, {}, threads);
    };
    return BYWAY_CALL(nothing, add, map, tiles, maybe(jobs));
}

byway_status byway_jump_map_set_shape(byway_jump_map* map, byway_jump_shape_id id, const byway_jump_shape* shape) {
    return BYWAY_CALL(nothing, &JumpMap::set_shape, map, id, shape);
}

byway_status byway_jump_map_remove_shape(byway_jump_map* map, byway_jump_shape_id id) {
    return BYWAY_CALL(nothing, &JumpMap::remove_shape, map, id);
}

byway_status byway_jump_map_add_link(byway_jump_map* map, const byway_custom_link* link, byway_link_id* id) {
    return BYWAY_CALL(out(id), &JumpMap::add_link, map, link);
}

byway_status byway_jump_map_set_link(byway_jump_map* map, byway_link_id id, const byway_custom_link* link) {
    return BYWAY_CALL(nothing, &JumpMap::set_link, map, id, link);
}

byway_status byway_jump_map_remove_link(byway_jump_map* map, byway_link_id id) {
    return BYWAY_CALL(nothing, &JumpMap::remove_link, map, id);
}

byway_status byway_jump_map_add_body(byway_jump_map* map, const byway_jump_body* body, const byway_jobs* jobs,
                                     int32_t* number) {
    const auto add = [](byway_jump_map& it, const Storage& kept, const JumpBody& added, const Jobs& threads) {
        it.kept.insert(it.kept.end(), kept.begin(), kept.end());
        return it.value.add_body(added, threads);
    };
    return BYWAY_CALL(out(number), add, whole(map), storage, body, maybe(jobs));
}

byway_status byway_jump_map_get_def(const byway_jump_map* map, byway_jump_map_def* def) {
    return BYWAY_CALL(out(def), &JumpMap::def, map);
}

byway_status byway_jump_map_get_body_count(const byway_jump_map* map, int32_t* bodies) {
    return BYWAY_CALL(out(bodies), &JumpMap::body_count, map);
}

byway_status byway_jump_map_get_hash(const byway_jump_map* map, byway_hash* hash) {
    return BYWAY_CALL(out(hash), &JumpMap::hash, map);
}

byway_status byway_jump_map_get_body(const byway_jump_map* map, int32_t body, byway_jump_body* found) {
    return BYWAY_CALL(out(found), for_body(&JumpMap::body, body), map);
}

byway_status byway_jump_map_step(const byway_jump_map* map, byway_jump_state* state, const byway_jump_input* input,
                                 int32_t body) {
    const auto step = [](const JumpMap& it, JumpState moved, const JumpInput& pressed, int number) {
        const bool is_done = it.step(moved, pressed, number);
        return after(required(is_done, "a number of the state or the input is not finite"), [&] { return moved; });
    };
    return BYWAY_CALL(out(state), for_body(step, body), map, state, input);
}

byway_status byway_jump_map_get_state_at(const byway_jump_map* map, byway_vec3 position, byway_vec3 velocity,
                                         int32_t body, byway_jump_state* state) {
    return BYWAY_CALL(out(state), for_body(&JumpMap::state_at, body), map, position, velocity);
}

byway_status byway_jump_map_fits(const byway_jump_map* map, byway_vec3 position, int32_t body, bool* fits) {
    return BYWAY_CALL(out(fits), for_body(&JumpMap::fits, body), map, position);
}

byway_maybe byway_jump_map_nearest_point(const byway_jump_map* map, byway_vec3 point, double range, int32_t body,
                                         byway_vec3* found) {
    return BYWAY_CALL(out(found), for_body(&JumpMap::nearest_point, body), map, point, range);
}

byway_status byway_jump_map_get_highest_ledge(const byway_jump_map* map, int32_t body, double* height) {
    return BYWAY_CALL(out(height), for_body(&JumpMap::highest_ledge, body), map);
}

byway_maybe byway_jump_map_get_widest_gap(const byway_jump_map* map, double rise, int32_t body, double* width) {
    return BYWAY_CALL(out(width), for_body(&JumpMap::widest_gap, body), map, rise);
}

byway_status byway_jump_map_get_spans(const byway_jump_map* map, int32_t body, byway_jump_span* spans, size_t capacity,
                                      size_t* count) {
    return BYWAY_CALL(list(spans, capacity, count), list_for_body<JumpSpan>(&JumpMap::spans, body), map);
}

byway_status byway_jump_map_get_links(const byway_jump_map* map, int32_t body, byway_jump_link* links, size_t capacity,
                                      size_t* count) {
    return BYWAY_CALL(list(links, capacity, count), list_for_body<JumpLink>(&JumpMap::links, body), map);
}

byway_status byway_jump_map_is_stale(const byway_jump_map* map, const byway_path* path, bool* is_stale) {
    return BYWAY_CALL(out(is_stale), &JumpMap::is_stale, map, path);
}

byway_status byway_jump_map_get_info(const byway_jump_map* map, int32_t body, byway_jump_info* info) {
    return BYWAY_CALL(out(info), &JumpMap::info, map, body);
}

byway_status byway_jump_map_draw(const byway_jump_map* map, byway_drawing* drawing, int32_t body) {
    return BYWAY_CALL(nothing, &JumpMap::draw, map, drawing, body);
}

byway_status byway_jump_query_create(const byway_allocator* allocator, byway_jump_query** query) {
    return BYWAY_CALL(out(query), construct<JumpQuery>, maybe(allocator));
}

byway_status byway_jump_query_find_path(byway_jump_query* query, const byway_jump_map* map, byway_vec3 start,
                                        byway_vec3 goal, const byway_jump_path_options* options, byway_path* path) {
    return BYWAY_CALL(nothing, find_path, query, map, start, goal, path, maybe(options));
}

byway_status byway_jump_query_find_costs(byway_jump_query* query, const byway_jump_map* map, byway_vec3 start,
                                         const byway_vec3* goals, size_t goal_count,
                                         const byway_jump_path_options* options, double* costs,
                                         byway_path_reason* reason) {
    return BYWAY_CALL(out(reason), find_costs, query, map, start, items(goals, goal_count), each(costs, goal_count),
                      maybe(options));
}

byway_status byway_jump_query_draw_route(const byway_jump_query* query, const byway_jump_map* map,
                                         byway_drawing* drawing) {
    return BYWAY_CALL(nothing, &JumpQuery::draw_route, query, map, drawing);
}

byway_status byway_jump_follower_create(int32_t body, const byway_allocator* allocator,
                                        byway_jump_follower** follower) {
    return BYWAY_CALL(out(follower), construct<JumpFollower>, body, maybe(allocator));
}

byway_status byway_jump_follower_copy(const byway_jump_follower* follower, byway_jump_follower** copy) {
    return BYWAY_CALL(out(copy), itself, follower);
}

byway_status byway_jump_follower_steer(byway_jump_follower* follower, const byway_jump_map* map,
                                       byway_jump_query* query, const byway_jump_state* state,
                                       byway_jump_input* input) {
    return BYWAY_CALL(out(input), &JumpFollower::steer, follower, map, query, state);
}

byway_status byway_jump_follower_start(byway_jump_follower* follower, const byway_destination* destination) {
    return BYWAY_CALL(nothing, start_moving, follower, destination);
}

byway_status byway_jump_follower_cancel(byway_jump_follower* follower) {
    return BYWAY_CALL(nothing, &JumpFollower::cancel, follower);
}

byway_status byway_jump_follower_get_ticket(const byway_jump_follower* follower, byway_key* ticket) {
    return BYWAY_CALL(out(ticket), &JumpFollower::ticket, follower);
}

byway_status byway_jump_follower_get_travel(const byway_jump_follower* follower, byway_travel* travel) {
    return BYWAY_CALL(out(travel), &JumpFollower::travel, follower);
}

byway_status byway_jump_follower_get_reason(const byway_jump_follower* follower, byway_travel_reason* reason) {
    return BYWAY_CALL(out(reason), &JumpFollower::reason, follower);
}

byway_status byway_jump_follower_get_leg(const byway_jump_follower* follower, byway_leg* leg) {
    return BYWAY_CALL(out(leg), &JumpFollower::leg, follower);
}

byway_maybe byway_jump_follower_get_waiting_link(const byway_jump_follower* follower, byway_path_link* link) {
    return BYWAY_CALL(out(link), &JumpFollower::waiting_link, follower);
}

byway_status byway_jump_follower_get_misses(const byway_jump_follower* follower, uint32_t* misses) {
    return BYWAY_CALL(out(misses), &JumpFollower::misses, follower);
}

byway_status byway_jump_follower_get_route(const byway_jump_follower* follower, byway_vec3* points, size_t capacity,
                                           size_t* count) {
    return BYWAY_CALL(list(points, capacity, count), &JumpFollower::route, follower);
}

byway_maybe byway_jump_follower_get_destination(const byway_jump_follower* follower, byway_destination* destination) {
    return BYWAY_CALL(out(destination), &JumpFollower::destination, follower);
}

byway_status byway_jump_follower_draw(const byway_jump_follower* follower, const byway_jump_map* map,
                                      byway_drawing* drawing, byway_vec3 feet, uint64_t owner) {
    return BYWAY_CALL(nothing, &JumpFollower::draw, follower, map, drawing, feet, owner);
}

byway_status byway_jump_follower_move_goal(byway_jump_follower* follower, byway_vec3 goal) {
    return BYWAY_CALL(nothing, or_else(&JumpFollower::move_goal, "there is no destination, or the goal is not finite"),
                      follower, goal);
}

byway_status byway_jump_follower_lose_target(byway_jump_follower* follower) {
    return BYWAY_CALL(nothing, or_else(&JumpFollower::lose_target, "there is no destination"), follower);
}

byway_status byway_jump_follower_finish_link(byway_jump_follower* follower) {
    return BYWAY_CALL(nothing, or_else(&JumpFollower::finish_link, "it is not waiting at a link"), follower);
}
