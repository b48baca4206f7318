// Grids and their queries.
#include "call.hpp"

using namespace byway;
using namespace byway::c;

BYWAY_INIT(byway_grid_def, def)
BYWAY_INIT(byway_grid_filter, filter)
BYWAY_INIT(byway_grid_path_options, options)

void byway_grid_destroy(byway_grid* grid) { delete grid; }

void byway_movement_range_destroy(byway_movement_range* range) { delete range; }

void byway_flow_field_destroy(byway_flow_field* field) { delete field; }

void byway_grid_query_destroy(byway_grid_query* query) { delete query; }

byway_status byway_grid_create(const byway_grid_def* def, const uint8_t* solid, size_t solid_count,
                               const byway_allocator* allocator, byway_grid** grid) {
    return BYWAY_CALL(out(grid), Grid::create, def, items(solid, solid_count), maybe(allocator));
}

byway_status byway_grid_copy(const byway_grid* grid, byway_grid** copy) { return BYWAY_CALL(out(copy), itself, grid); }

byway_status byway_grid_load(const uint8_t* bytes, size_t byte_count, const byway_allocator* allocator,
                             byway_grid** grid) {
    return BYWAY_CALL(out(grid), load<Grid>, items(bytes, byte_count), maybe(allocator));
}

byway_status byway_grid_save(const byway_grid* grid, uint8_t* bytes, size_t capacity, size_t* count) {
    return BYWAY_CALL(list(bytes, capacity, count), save_into(bytes, capacity), grid);
}

byway_status byway_grid_get_def(const byway_grid* grid, byway_grid_def* def) {
    return BYWAY_CALL(out(def), &Grid::def, grid);
}

byway_status byway_grid_get_info(const byway_grid* grid, byway_grid_info* info) {
    return BYWAY_CALL(out(info), &Grid::info, grid);
}

byway_status byway_grid_get_hash(const byway_grid* grid, byway_hash* hash) {
    return BYWAY_CALL(out(hash), &Grid::hash, grid);
}

byway_status byway_grid_redefine(byway_grid* grid, const byway_grid_def* def) {
    return BYWAY_CALL(nothing, &Grid::redefine, grid, def);
}

byway_status byway_grid_clear(byway_grid* grid) { return BYWAY_CALL(nothing, &Grid::clear, grid); }

byway_status byway_grid_set_solid(byway_grid* grid, byway_cell cell, bool solid) {
    return BYWAY_CALL(nothing, &Grid::set_solid, grid, cell, solid);
}

byway_status byway_grid_set_weight(byway_grid* grid, byway_cell cell, double weight) {
    return BYWAY_CALL(nothing, &Grid::set_weight, grid, cell, weight);
}

byway_status byway_grid_fill_solid(byway_grid* grid, byway_cell_rect rect, bool solid) {
    return BYWAY_CALL(nothing, &Grid::fill_solid, grid, rect, solid);
}

byway_status byway_grid_fill_weight(byway_grid* grid, byway_cell_rect rect, double weight) {
    return BYWAY_CALL(nothing, &Grid::fill_weight, grid, rect, weight);
}

byway_status byway_grid_set_wall(byway_grid* grid, byway_cell a, byway_cell b, bool wall) {
    return BYWAY_CALL(nothing, &Grid::set_wall, grid, a, b, wall);
}

byway_status byway_grid_contains(const byway_grid* grid, byway_cell cell, bool* is_inside) {
    return BYWAY_CALL(out(is_inside), &Grid::contains, grid, cell);
}

byway_status byway_grid_is_solid(const byway_grid* grid, byway_cell cell, bool* is_solid) {
    return BYWAY_CALL(out(is_solid), &Grid::is_solid, grid, cell);
}

byway_maybe byway_grid_get_weight(const byway_grid* grid, byway_cell cell, double* weight) {
    return BYWAY_CALL(out(weight), &Grid::weight, grid, cell);
}

byway_status byway_grid_has_wall(const byway_grid* grid, byway_cell a, byway_cell b, bool* has_wall) {
    return BYWAY_CALL(out(has_wall), &Grid::has_wall, grid, a, b);
}

byway_status byway_grid_get_neighbors(const byway_grid* grid, byway_cell cell, byway_cell* cells, size_t capacity,
                                      size_t* count) {
    std::array<Cell, 8> found;
    const auto get = [&](const Grid& it, Cell from) { return std::span(found.data(), it.neighbors(from, found)); };
    return BYWAY_CALL(list(cells, capacity, count), get, grid, cell);
}

byway_status byway_grid_get_position(const byway_grid* grid, byway_cell cell, byway_vec3* position) {
    return BYWAY_CALL(out(position), &Grid::position, grid, cell);
}

byway_status byway_grid_get_outline(const byway_grid* grid, byway_cell cell, byway_vec3* corners, size_t capacity,
                                    size_t* count) {
    CellOutline found;
    const auto get = [&](const Grid& it, Cell of) {
        found = it.outline(of);
        return std::span(found.corners.data(), found.count);
    };
    return BYWAY_CALL(list(corners, capacity, count), get, grid, cell);
}

byway_maybe byway_grid_get_cell_at(const byway_grid* grid, byway_vec3 point, byway_cell* cell) {
    return BYWAY_CALL(out(cell), &Grid::cell_at, grid, point);
}

byway_maybe byway_grid_nearest_open_cell(const byway_grid* grid, byway_vec3 point, double range, byway_cell* cell) {
    return BYWAY_CALL(out(cell), &Grid::nearest_open_cell, grid, point, range);
}

byway_status byway_grid_is_reachable(const byway_grid* grid, byway_cell from, byway_cell to, bool* is_reachable) {
    return BYWAY_CALL(out(is_reachable), &Grid::is_reachable, grid, from, to);
}

byway_status byway_grid_has_line_of_sight(const byway_grid* grid, byway_cell from, byway_cell to, bool* is_clear) {
    return BYWAY_CALL(out(is_clear), &Grid::has_line_of_sight, grid, from, to);
}

byway_status byway_grid_is_stale(const byway_grid* grid, const byway_path* path, bool* is_stale) {
    return BYWAY_CALL(out(is_stale), &Grid::is_stale, grid, path);
}

byway_status byway_grid_draw(const byway_grid* grid, byway_drawing* drawing) {
    return BYWAY_CALL(nothing, &Grid::draw, grid, drawing);
}

byway_status byway_movement_range_create(const byway_allocator* allocator, byway_movement_range** range) {
    return BYWAY_CALL(out(range), construct<MovementRange>, maybe(allocator));
}

byway_status byway_movement_range_get_reason(const byway_movement_range* range, byway_path_reason* reason) {
    return BYWAY_CALL(out(reason), &byway_movement_range::reason, whole(range));
}

byway_status byway_movement_range_get_cells(const byway_movement_range* range, byway_reached_cell* cells,
                                            size_t capacity, size_t* count) {
    return BYWAY_CALL(list(cells, capacity, count), &MovementRange::cells, range);
}

byway_maybe byway_movement_range_find(const byway_movement_range* range, byway_cell cell, byway_reached_cell* found) {
    return BYWAY_CALL(out(found), &MovementRange::find, range, cell);
}

byway_status byway_movement_range_path_to(const byway_movement_range* range, byway_cell cell, byway_path* path) {
    const auto fill = [](const MovementRange& it, Cell goal, Path& way) { it.path_to(goal, way); };
    return BYWAY_CALL(nothing, fill, range, cell, path);
}

byway_status byway_movement_range_draw(const byway_movement_range* range, byway_drawing* drawing) {
    return BYWAY_CALL(nothing, &MovementRange::draw, range, drawing);
}

byway_status byway_flow_field_create(const byway_allocator* allocator, byway_flow_field** field) {
    return BYWAY_CALL(out(field), construct<FlowField>, maybe(allocator));
}

byway_status byway_flow_field_get_reason(const byway_flow_field* field, byway_path_reason* reason) {
    return BYWAY_CALL(out(reason), &byway_flow_field::reason, whole(field));
}

byway_maybe byway_flow_field_get_cost(const byway_flow_field* field, byway_cell cell, double* cost) {
    return BYWAY_CALL(out(cost), &FlowField::cost, field, cell);
}

byway_maybe byway_flow_field_get_next(const byway_flow_field* field, byway_cell cell, byway_cell* next) {
    return BYWAY_CALL(out(next), &FlowField::next, field, cell);
}

byway_maybe byway_flow_field_get_direction(const byway_flow_field* field, byway_vec3 point, byway_vec3* direction) {
    return BYWAY_CALL(out(direction), &FlowField::direction, field, point);
}

byway_status byway_flow_field_get_directions(const byway_flow_field* field, const byway_vec3* points,
                                             size_t point_count, byway_vec3* directions) {
    const auto get = [](const FlowField& it, auto places, auto found) {
        for (std::size_t i = 0; i < places.size(); ++i) {
            found.set(i, it.direction(places[i]).value_or(Vec3()));
        }
    };
    return BYWAY_CALL(nothing, get, field, items(points, point_count), each(directions, point_count));
}

byway_status byway_flow_field_path_from(const byway_flow_field* field, byway_cell cell, byway_path* path) {
    const auto fill = [](const FlowField& it, Cell start, Path& way) { it.path_from(start, way); };
    return BYWAY_CALL(nothing, fill, field, cell, path);
}

byway_status byway_flow_field_is_stale(const byway_flow_field* field, const byway_grid* grid, bool* is_stale) {
    return BYWAY_CALL(out(is_stale), &FlowField::is_stale, field, grid);
}

byway_status byway_flow_field_draw(const byway_flow_field* field, byway_drawing* drawing) {
    return BYWAY_CALL(nothing, &FlowField::draw, field, drawing);
}

byway_status byway_grid_query_create(const byway_allocator* allocator, byway_grid_query** query) {
    return BYWAY_CALL(out(query), construct<GridQuery>, maybe(allocator));
}

byway_status byway_grid_query_find_path(byway_grid_query* query, const byway_grid* grid, byway_cell start,
                                        byway_cell goal, const byway_grid_path_options* options, byway_path* path) {
    // The search can be resumed, so it goes on using the callbacks.
    const auto find = [](byway_grid_query& it, const Storage& kept, auto&... arguments) {
        it.kept = kept;
        find_path(it.value, arguments...);
    };
    return BYWAY_CALL(nothing, find, whole(query), storage, grid, start, goal, path, maybe(options));
}

byway_status byway_grid_query_resume(byway_grid_query* query, const byway_grid* grid, uint64_t budget,
                                     byway_path* path) {
    return BYWAY_CALL(nothing, &GridQuery::resume, query, grid, budget, path);
}

byway_status byway_grid_query_find_costs(byway_grid_query* query, const byway_grid* grid, byway_cell start,
                                         const byway_cell* goals, size_t goal_count, const byway_grid_filter* filter,
                                         double* costs, byway_path_reason* reason) {
    return BYWAY_CALL(out(reason), find_costs, query, grid, start, items(goals, goal_count), each(costs, goal_count),
                      maybe(filter));
}

byway_status byway_grid_query_find_range(byway_grid_query* query, const byway_grid* grid, byway_cell start,
                                         double max_cost, const byway_grid_filter* filter,
                                         byway_movement_range* range) {
    const auto find = [&](GridQuery& it, const Grid& map, Cell from, const GridFilter& who,
                          byway_movement_range& found) {
        found.reason = it.find_range(map, from, max_cost, found.value, who);
    };
    return BYWAY_CALL(nothing, find, query, grid, start, maybe(filter), whole(range));
}

byway_status byway_grid_query_find_flow(byway_grid_query* query, const byway_grid* grid, const byway_cell* goals,
                                        size_t goal_count, const byway_grid_filter* filter, byway_flow_field* field) {
    const auto find = [](GridQuery& it, const Grid& map, auto to, const GridFilter& who, byway_flow_field& found) {
        found.reason = it.find_flow(map, to, found.value, who);
    };
    return BYWAY_CALL(nothing, find, query, grid, items(goals, goal_count), maybe(filter), whole(field));
}
