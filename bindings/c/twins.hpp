// Which C++ type each C struct stands for, and which of their fields go together.
#pragma once

#include "convert.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses)
#define BYWAY_TWINS(c_type, cpp_type, ...)                                \
    template <>                                                           \
    struct Twin<c_type> {                                                 \
        using Cpp = cpp_type;                                             \
        static void pair(auto& c, auto& cpp, auto& link) { __VA_ARGS__; } \
    }
#define BYWAY_IDS(c_type, cpp_type) BYWAY_TWINS(c_type, cpp_type, link.id(c.value, cpp))
/// Also checks that both sides have as many.
#define BYWAY_LAST(cpp_value, c_value)                                                         \
    template <>                                                                                \
    inline constexpr std::optional<decltype(cpp_value)> last<decltype(cpp_value)> = cpp_value; \
    static_assert(static_cast<int>(cpp_value) == c_value)

#define SAME(field) link.same(#field, c.field, cpp.field)
#define RENAMED(c_field, cpp_field) link.same(#c_field, c.c_field, cpp.cpp_field)
#define ARRAY(field, count) link.array(#field, c.field, c.count, cpp.field)
#define POINTER(field) link.pointer(#field, c.field, cpp.field)
/// For what `adapt` converts, which only comes in.
#define ADAPTED adapt_if_reading(link, c, cpp)
// NOLINTEND(bugprone-macro-parentheses)

namespace byway::c {

BYWAY_LAST(Space::flat, BYWAY_SPACE_FLAT);
BYWAY_LAST(MapKind::jump, BYWAY_MAP_KIND_JUMP);
BYWAY_LAST(DrawKind::take_off, BYWAY_DRAW_KIND_TAKE_OFF);
BYWAY_LAST(PathStatus::out_of_budget, BYWAY_PATH_STATUS_OUT_OF_BUDGET);
BYWAY_LAST(PathReason::barred, BYWAY_PATH_REASON_BARRED);
BYWAY_LAST(Leg::custom, BYWAY_LEG_CUSTOM);
BYWAY_LAST(ObstacleShape::polygon, BYWAY_OBSTACLE_SHAPE_POLYGON);
BYWAY_LAST(Role::paint, BYWAY_ROLE_PAINT);
BYWAY_LAST(Motion::dynamic, BYWAY_MOTION_DYNAMIC);
BYWAY_LAST(CellShape::hex_even_columns, BYWAY_CELL_SHAPE_HEX_EVEN_COLUMNS);
BYWAY_LAST(Diagonals::only_if_no_obstacles, BYWAY_DIAGONALS_ONLY_IF_NO_OBSTACLES);
BYWAY_LAST(Metric::chebyshev, BYWAY_METRIC_CHEBYSHEV);
BYWAY_LAST(Travel::unreachable, BYWAY_TRAVEL_UNREACHABLE);
BYWAY_LAST(TravelReason::replaced, BYWAY_TRAVEL_REASON_REPLACED);
BYWAY_LAST(JumpRole::hazard, BYWAY_JUMP_ROLE_HAZARD);
BYWAY_LAST(Drive::game, BYWAY_DRIVE_GAME);
BYWAY_LAST(Turning::off, BYWAY_TURNING_OFF);
BYWAY_LAST(Footing::falling, BYWAY_FOOTING_FALLING);
BYWAY_LAST(EventKind::removed, BYWAY_EVENT_KIND_REMOVED);
BYWAY_LAST(SpotMeasure::custom, BYWAY_SPOT_MEASURE_CUSTOM);
BYWAY_LAST(Prefer::higher, BYWAY_PREFER_HIGHER);
BYWAY_LAST(Cause::fall, BYWAY_CAUSE_FALL);

// adapt.cpp has these. Most put a function between a C++ callback and a C one.
void adapt(Reader& reader, const byway_shape_def& c, ShapeDef& cpp);
void adapt(Reader& reader, const byway_filter& c, Filter& cpp);
void adapt(Reader& reader, const byway_grid_filter& c, GridFilter& cpp);
void adapt(Reader& reader, const byway_graph_filter& c, GraphFilter& cpp);
void adapt(Reader& reader, const byway_jump_body& c, JumpBody& cpp);
void adapt(Reader& reader, const byway_spot_filter& c, SpotFilter& cpp);
void adapt(Reader& reader, const byway_spot_score& c, SpotScore& cpp);
void read_matrix(Reader& reader, const double* numbers, std::size_t count, std::optional<std::array<double, 16>>& cpp);

template <typename Link>
void adapt_if_reading(Link& link, const auto& c, auto& cpp) {
    if constexpr (Link::reads) {
        adapt(link, c, cpp);
    }
}

// One field a line would make this list four times as long.
// clang-format off
BYWAY_TWINS(byway_vec3, Vec3, SAME(x), SAME(y), SAME(z));
BYWAY_TWINS(byway_quat, Quat, SAME(x), SAME(y), SAME(z), SAME(w));
BYWAY_TWINS(byway_bounds, Bounds, SAME(min), SAME(max));
BYWAY_TWINS(byway_cell, Cell, SAME(x), SAME(y));
BYWAY_IDS(byway_link_id, LinkId);
BYWAY_IDS(byway_agent_id, AgentId);
BYWAY_IDS(byway_obstacle_id, ObstacleId);
BYWAY_IDS(byway_shape_id, ShapeId);
BYWAY_IDS(byway_jump_shape_id, JumpShapeId);
BYWAY_IDS(byway_crowd_obstacle_id, CrowdObstacleId);
BYWAY_TWINS(byway_draw_run, Drawing::Run, SAME(primitive), RENAMED(kind, tag.kind), RENAMED(area, tag.area),
    RENAMED(owner, tag.owner), RENAMED(weight, tag.weight), SAME(first_vertex), SAME(vertex_count));
BYWAY_TWINS(byway_path_link, PathLink, SAME(id), SAME(landing), SAME(user_data));

// Meshes
BYWAY_TWINS(byway_bake_volume, BakeVolume, SAME(center), SAME(half_extents));
BYWAY_TWINS(byway_body_size, BodySize, SAME(radius), SAME(height), SAME(climb), SAME(slope));
BYWAY_TWINS(byway_bake_settings, BakeSettings, SAME(radius), SAME(height), SAME(climb), SAME(slope), SAME(cell),
    SAME(tile), SAME(max_radius), SAME(min_island), SAME(edge_error), SAME(height_error), SAME(two_sided), SAME(volume),
    ARRAY(more_sizes, more_size_count), SAME(landmarks), SAME(y_down));
BYWAY_TWINS(byway_mesh_info, MeshInfo, SAME(triangles), SAME(bounds), SAME(tiles), SAME(polygons), SAME(wall_edges),
    SAME(islands), SAME(walkable_area), SAME(bytes), SAME(obstacles), SAME(links));
BYWAY_TWINS(byway_area_info, AreaInfo, SAME(name), SAME(cost));
BYWAY_TWINS(byway_tile_id, TileId, SAME(column), SAME(row));
BYWAY_TWINS(byway_obstacle_def, ObstacleDef, SAME(shape), SAME(position), SAME(size), SAME(radius), SAME(height),
    ARRAY(points, point_count), SAME(yaw), SAME(paint), SAME(user_data));
BYWAY_TWINS(byway_link_def, LinkDef, SAME(from), SAME(to), SAME(two_way), SAME(cost), SAME(area), SAME(enabled),
    SAME(width), SAME(across), SAME(snap_range), SAME(max_radius), SAME(user_data));
BYWAY_TWINS(byway_link_ends, LinkEnds, SAME(from), SAME(to));
BYWAY_TWINS(byway_shape_def, ShapeDef, SAME(position), SAME(rotation), SAME(scale), ADAPTED, SAME(role), SAME(area),
    SAME(motion), SAME(trigger), SAME(layer), SAME(user_data));
BYWAY_TWINS(byway_bake_options, BakeOptions, POINTER(jobs), SAME(progress), SAME(user),
    POINTER(allocator), SAME(allow_empty));
BYWAY_TWINS(byway_polygon_mesh, PolygonMesh, SAME(space), ARRAY(vertices, vertex_count), ARRAY(indices, index_count),
    ARRAY(corner_counts, polygon_count), ARRAY(areas, area_count), ARRAY(walls, wall_count),
    ARRAY(area_infos, area_info_count));

// Queries
BYWAY_TWINS(byway_passage, Passage, SAME(position), SAME(area), SAME(link), SAME(user_data));
BYWAY_TWINS(byway_filter, Filter, SAME(size), SAME(excluded_areas), ARRAY(area_costs, area_cost_count), ADAPTED);
BYWAY_TWINS(byway_path_options, PathOptions, SAME(snap_range), SAME(follow_ground), SAME(budget), SAME(fast),
    POINTER(filter));
BYWAY_TWINS(byway_path_summary, Path, RENAMED(status, status()), RENAMED(reason, reason()), RENAMED(length, length()),
    RENAMED(cost, cost()));
BYWAY_TWINS(byway_mesh_point, MeshPoint, SAME(position), SAME(distance), SAME(area));
BYWAY_TWINS(byway_ray_hit, RayHit, SAME(blocked), SAME(position), SAME(fraction), SAME(normal));
BYWAY_TWINS(byway_edge_point, EdgePoint, SAME(position), SAME(distance), SAME(normal));
BYWAY_TWINS(byway_random_options, RandomOptions, SAME(center), SAME(radius), SAME(reachable), POINTER(filter));
BYWAY_TWINS(byway_mesh_polygon, MeshPolygon, ARRAY(corners, corner_count), SAME(area), SAME(tile));

// Grids
BYWAY_TWINS(byway_cell_rect, CellRect, SAME(x), SAME(y), SAME(width), SAME(height));
BYWAY_TWINS(byway_grid_def, GridDef, SAME(region), SAME(shape), SAME(cell_width), SAME(cell_height), SAME(offset),
    SAME(space), SAME(diagonals), SAME(step_metric), SAME(nearest_metric), SAME(wrap_x), SAME(wrap_y));
BYWAY_TWINS(byway_grid_info, GridInfo, SAME(cells), SAME(solid_cells), SAME(weighted_cells), SAME(walls), SAME(islands),
    SAME(bytes), SAME(island_bytes));
BYWAY_TWINS(byway_grid_filter, GridFilter, SAME(unit_size), ARRAY(blocked, blocked_count),
    ARRAY(pass_only, pass_only_count), SAME(ignore_blocked_start), ADAPTED);
BYWAY_TWINS(byway_grid_path_options, GridPathOptions, SAME(partial), SAME(turns_only), SAME(budget), SAME(step_by_step),
    POINTER(filter));
BYWAY_TWINS(byway_reached_cell, ReachedCell, SAME(cell), SAME(cost), SAME(can_stop));

// Graphs
BYWAY_TWINS(byway_waypoint, Waypoint, SAME(id), SAME(position), SAME(weight), SAME(disabled));
BYWAY_TWINS(byway_connection_def, ConnectionDef, SAME(two_way), SAME(cost));
BYWAY_TWINS(byway_connection, Connection, SAME(from), SAME(to), SAME(cost));
BYWAY_TWINS(byway_segment_point, SegmentPoint, SAME(position), SAME(distance), SAME(from), SAME(to), SAME(fraction));
BYWAY_TWINS(byway_graph_fault, GraphFault, SAME(kind), SAME(point), SAME(to));
BYWAY_TWINS(byway_graph_info, GraphInfo, SAME(points), SAME(disabled_points), SAME(connections),
    SAME(one_way_connections), SAME(islands), SAME(bounds), SAME(bytes));
BYWAY_TWINS(byway_graph_filter, GraphFilter, ARRAY(blocked, blocked_count), SAME(ignore_blocked_start), ADAPTED);
BYWAY_TWINS(byway_graph_path_options, GraphPathOptions, SAME(partial), SAME(budget), POINTER(filter));

// Side-scrollers
BYWAY_TWINS(byway_jump_shape, JumpShape, SAME(role), SAME(box), ARRAY(points, point_count), SAME(is_closed),
    SAME(user_data));
BYWAY_TWINS(byway_jump_tiles, JumpTiles, ARRAY(cells, cell_count), SAME(columns), SAME(cell_size), SAME(origin));
BYWAY_TWINS(byway_jump_input, JumpInput, SAME(move), SAME(climb), SAME(jump), SAME(drop));
BYWAY_TWINS(byway_jump_state, JumpState, SAME(position), SAME(velocity), SAME(is_grounded), SAME(is_on_ladder),
    SAME(was_jump_held), SAME(air_jumps_made), SAME(is_hurt), link.numbers(c.memory, cpp.memory));
static_assert(sizeof(byway_jump_state::memory) == sizeof(JumpState::memory));
BYWAY_TWINS(byway_jump_body, JumpBody, SAME(width), SAME(height), SAME(run_speed), SAME(jump_speed), SAME(gravity),
    SAME(ground_acceleration), SAME(air_acceleration), SAME(terminal_speed), SAME(released_speed), SAME(air_jumps),
    SAME(air_jump_speed), SAME(climb_speed), SAME(max_slope), SAME(step_height), SAME(margin), SAME(max_fall), ADAPTED);
BYWAY_TWINS(byway_jump_span, JumpSpan, SAME(from), SAME(to), SAME(is_ladder), SAME(floor));
BYWAY_TWINS(byway_jump_link, JumpLink, SAME(kind), SAME(take_off_from), SAME(take_off_to), SAME(landing_from),
    SAME(landing_to), SAME(take_off_speed), SAME(run_up), SAME(seconds), ARRAY(presses, press_count), SAME(from_span),
    SAME(to_span));
BYWAY_TWINS(byway_custom_link, CustomLink, SAME(from), SAME(to), SAME(seconds), SAME(two_way), SAME(bodies),
    SAME(user_data));
BYWAY_TWINS(byway_jump_map_def, JumpMapDef, SAME(rate), SAME(y_down));
BYWAY_TWINS(byway_jump_info, JumpInfo, SAME(shapes), SAME(bounds), SAME(spans), SAME(floors), SAME(links),
    SAME(custom_links), SAME(bytes), SAME(spans_searched));
BYWAY_TWINS(byway_jump_path_options, JumpPathOptions, SAME(body), SAME(snap_range), SAME(budget));

// Crowds
BYWAY_TWINS(byway_destination, Destination, SAME(goal), SAME(target), SAME(within));
BYWAY_TWINS(byway_agent_def, AgentDef, SAME(position), SAME(radius), SAME(speed), SAME(acceleration), SAME(height),
    SAME(base_offset), SAME(throttle), SAME(auto_brake), SAME(drive), SAME(turning), SAME(turn_rate), SAME(facing),
    SAME(priority), SAME(immovable), SAME(returns), RENAMED(avoidance, avoidance.enabled),
    RENAMED(avoidance_layers, avoidance.layers), RENAMED(avoidance_mask, avoidance.mask),
    RENAMED(avoidance_radius, avoidance.radius), RENAMED(avoidance_range, avoidance.range),
    RENAMED(avoidance_neighbors, avoidance.neighbors), RENAMED(agent_horizon, avoidance.agent_horizon),
    RENAMED(obstacle_horizon, avoidance.obstacle_horizon), RENAMED(avoidance_top_speed, avoidance.top_speed),
    SAME(excluded_areas), ARRAY(area_costs, area_cost_count), SAME(fast_paths), SAME(waypoint_tolerance),
    SAME(repath_distance), SAME(least_repath_interval), SAME(repath_interval), SAME(patience), SAME(manual_links),
    SAME(pursue_off_mesh), SAME(remove_on_arrival), SAME(user_data));
BYWAY_TWINS(byway_agent_state, AgentState, SAME(position), SAME(velocity), SAME(facing), SAME(travel), SAME(reason),
    SAME(footing), SAME(steering_target), SAME(final_position), SAME(remaining_distance), SAME(wanted_velocity),
    SAME(safe_velocity), SAME(input), SAME(is_reachable), SAME(is_finished), SAME(is_pending), SAME(is_stale),
    SAME(is_blocked), SAME(is_stopped), SAME(link), SAME(link_from), SAME(link_to), SAME(user_data));
BYWAY_TWINS(byway_crowd_event, Event, SAME(kind), SAME(reason), SAME(agent), SAME(user_data), SAME(position),
    SAME(link), SAME(link_user_data));
BYWAY_TWINS(byway_crowd_def, CrowdDef, SAME(space), SAME(gravity), SAME(search_budget), POINTER(allocator));
BYWAY_TWINS(byway_crowd_stats, CrowdStats, SAME(searches), SAME(shared_routes), SAME(repairs), SAME(expansions),
    SAME(pending));

// Tasks
BYWAY_TWINS(byway_move_options, MoveOptions, SAME(within), SAME(graceful));
BYWAY_TWINS(byway_follow_options, FollowOptions, SAME(within), SAME(tolerance), SAME(height_tolerance),
    SAME(base_offset), SAME(manual_links));
BYWAY_TWINS(byway_follow_state, FollowState, SAME(position), SAME(velocity), SAME(steering_target), SAME(remaining_distance),
    SAME(travel), SAME(reason), SAME(is_finished), SAME(is_off_route), SAME(is_waiting), SAME(is_on_link), SAME(link),
    SAME(link_from), SAME(link_to));
BYWAY_TWINS(byway_follow_event, FollowEvent, SAME(kind), SAME(corner), SAME(position), SAME(link));
BYWAY_TWINS(byway_spot_donut, SpotDonut, SAME(inner_radius), SAME(outer_radius), SAME(rings), SAME(points),
    SAME(center));
BYWAY_TWINS(byway_spot_grid, SpotGrid, SAME(half_width), SAME(spacing), SAME(center));
BYWAY_TWINS(byway_spot_filter, SpotFilter, RENAMED(measure, test.measure), RENAMED(to, test.to), ADAPTED,
    SAME(at_least), SAME(at_most));
BYWAY_TWINS(byway_spot_score, SpotScore, RENAMED(measure, test.measure), RENAMED(to, test.to), ADAPTED, SAME(prefer),
    SAME(weight));
BYWAY_TWINS(byway_spot_def, SpotDef, SAME(from), POINTER(donut), POINTER(grid), ARRAY(points, point_count),
    ARRAY(filters, filter_count), ARRAY(scores, score_count), SAME(snap_range), SAME(space));
BYWAY_TWINS(byway_found_spot, FoundSpot, SAME(position), SAME(score), SAME(path_distance), SAME(index));

// Explanations
BYWAY_TWINS(byway_explanation, Explanation, SAME(cause), SAME(position), SAME(measured), SAME(needed), SAME(area),
    SAME(obstacle), SAME(link), SAME(cell), SAME(to_cell), SAME(point), SAME(to_point),
    std::ranges::copy(cpp.text, c.message));
static_assert(sizeof(byway_explanation::message) == sizeof(Explanation::text));
BYWAY_TWINS(byway_explain_options, ExplainOptions, POINTER(scene), POINTER(filter), SAME(snap_range), POINTER(jobs),
    POINTER(allocator));
BYWAY_TWINS(byway_jump_link_settings, JumpLinkSettings, SAME(max_drop), SAME(max_rise), SAME(max_gap), SAME(spacing),
    SAME(min_detour), SAME(size), SAME(area), SAME(user_data), POINTER(allocator));
// clang-format on

}  // namespace byway::c
