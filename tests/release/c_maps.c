/* From C: a grid, a waypoint graph with a follower, and a side-scroller. */
#include "expect.h"

static byway_path* path;

static bool never_leftwards(byway_cell from, byway_cell to, void* user) {
    (void)user;
    return to.x >= from.x;
}

/* 9 by 5 cells. Column 4 is solid, but for a ford of weight 3 in the last row. */
static void grid(void) {
    byway_grid_def def;
    byway_grid* map;
    byway_grid_query* query;
    OK(byway_grid_def_init(&def, sizeof def));
    def.region = (byway_cell_rect){0, 0, 9, 5};
    def.diagonals = BYWAY_DIAGONALS_NEVER;
    OK(byway_grid_create(&def, NULL, 0, NULL, &map));
    OK(byway_grid_fill_solid(map, (byway_cell_rect){4, 0, 1, 4}, true));
    OK(byway_grid_set_weight(map, (byway_cell){4, 4}, 3));
    EXPECT(byway_grid_set_solid(map, (byway_cell){9, 0}, true) == BYWAY_INVALID_ARGUMENT);
    OK(byway_grid_query_create(NULL, &query));

    const byway_cell west = {0, 0};
    const byway_cell east = {8, 0};
    size_t count;
    bool is_clear;
    OK(byway_grid_query_find_path(query, map, west, east, NULL, path));
    OK(byway_path_get_cells(path, NULL, 0, &count));
    EXPECT(cost_of(path) == 8 + 8 + 2 && count == 17);
    OK(byway_grid_has_line_of_sight(map, west, east, &is_clear));
    EXPECT(!is_clear);

    byway_grid_filter filter;
    byway_grid_path_options options;
    byway_path_reason reason;
    OK(byway_grid_filter_init(&filter, sizeof filter));
    OK(byway_grid_path_options_init(&options, sizeof options));
    filter.allows = never_leftwards;
    options.filter = &filter;
    OK(byway_grid_query_find_path(query, map, east, west, &options, path));
    OK(byway_path_get_reason(path, &reason));
    EXPECT(reason == BYWAY_PATH_REASON_BARRED);

    byway_movement_range* range;
    byway_reached_cell reached[8] = {{.struct_size = sizeof reached[0]}};
    OK(byway_movement_range_create(NULL, &range));
    OK(byway_grid_query_find_range(query, map, west, 2, NULL, range));
    OK(byway_movement_range_get_cells(range, reached, 8, &count));
    EXPECT(count == 1 + 2 + 3 && reached[0].cost == 0 && reached[5].cost == 2 && reached[5].can_stop);
    byway_movement_range_destroy(range);

    byway_flow_field* field;
    byway_cell next;
    OK(byway_flow_field_create(NULL, &field));
    OK(byway_grid_query_find_flow(query, map, &east, 1, NULL, field));
    OK(byway_flow_field_get_next(field, (byway_cell){3, 4}, &next));
    EXPECT(next.x == 4 && next.y == 4 && byway_flow_field_get_next(field, east, &next) == BYWAY_NONE);
    byway_flow_field_destroy(field);
    byway_grid_query_destroy(query);
    byway_grid_destroy(map);
}

/* A triangle with sides of 3, 4 and 5, whose long side leads only from 3 to 1. */
static void graph(void) {
    byway_graph* map;
    byway_graph_query* query;
    byway_connection_def one_way;
    byway_point_id ids[4];
    size_t count;
    OK(byway_graph_create(BYWAY_SPACE_FLAT, NULL, &map));
    OK(byway_graph_add_point(map, 1, point(0, 0, 0), 1));
    OK(byway_graph_add_point(map, 2, point(3, 0, 0), 2));
    OK(byway_graph_add_point(map, 3, point(3, 4, 0), 1));
    OK(byway_graph_connect(map, 1, 2, NULL));
    OK(byway_graph_connect(map, 2, 3, NULL));
    OK(byway_connection_def_init(&one_way, sizeof one_way));
    one_way.two_way = false;
    OK(byway_graph_connect(map, 3, 1, &one_way));
    OK(byway_graph_nearest_point(map, point(3, 1, 0), false, ids));
    EXPECT(ids[0] == 2);

    OK(byway_graph_query_create(NULL, &query));
    OK(byway_graph_query_find_path(query, map, 3, 1, NULL, path));
    EXPECT(cost_of(path) == 5);
    OK(byway_graph_query_find_path(query, map, 1, 3, NULL, path));
    OK(byway_path_get_point_ids(path, ids, 4, &count));
    EXPECT(cost_of(path) == 3 * 2 + 4 && count == 3 && ids[1] == 2);

    byway_path_follower* follower;
    byway_follow_state state = {.struct_size = sizeof state};
    OK(byway_path_follower_create(NULL, &follower));
    OK(byway_path_follower_follow(follower, path, NULL));
    OK(byway_path_follower_advance(follower, 5, 1, &state));
    EXPECT(is_near(state.position.x, 3, 1e-9) && is_near(state.position.y, 2, 1e-9) && !state.is_finished);
    OK(byway_path_follower_advance(follower, 5, 1, &state));
    EXPECT(state.travel == BYWAY_TRAVEL_ARRIVED);
    byway_path_follower_destroy(follower);
    byway_graph_query_destroy(query);
    byway_graph_destroy(map);
}

/* The default body runs at 6 and is 0.8 s in the air, so it clears the gap of 3. */
static void side_scroller(void) {
    byway_jump_map* map;
    byway_jump_shape shape;
    byway_jump_shape_id id;
    byway_jump_body body;
    int32_t number;
    OK(byway_jump_map_create(NULL, NULL, &map));
    OK(byway_jump_shape_init(&shape, sizeof shape));
    shape.box = (byway_bounds){{0, -1, 0}, {8, 0, 0}};
    OK(byway_jump_map_add_shape(map, &shape, &id));
    shape.box = (byway_bounds){{11, -1, 0}, {20, 0, 0}};
    OK(byway_jump_map_add_shape(map, &shape, &id));
    OK(byway_jump_body_init(&body, sizeof body));
    OK(byway_jump_map_add_body(map, &body, NULL, &number));

    byway_jump_query* query;
    byway_leg legs[8];
    size_t count;
    OK(byway_jump_query_create(NULL, &query));
    OK(byway_jump_query_find_path(query, map, point(1, 0, 0), point(19, 0, 0), NULL, path));
    OK(byway_path_get_legs(path, legs, 8, &count));
    EXPECT(is_near(cost_of(path), 18 / 6.0, 0.3) && count == 3 && legs[1] == BYWAY_LEG_JUMP);

    byway_jump_follower* follower;
    byway_destination destination;
    byway_jump_state state = {.struct_size = sizeof state};
    byway_travel travel = BYWAY_TRAVEL_MOVING;
    OK(byway_jump_follower_create(number, NULL, &follower));
    OK(byway_destination_init(&destination, sizeof destination));
    destination.goal = point(19, 0, 0);
    OK(byway_jump_follower_start(follower, &destination));
    OK(byway_jump_map_get_state_at(map, point(1, 0, 0), point(0, 0, 0), number, &state));
    for (int tick = 0; tick < 300 && travel == BYWAY_TRAVEL_MOVING; ++tick) {
        byway_jump_input input;
        OK(byway_jump_follower_steer(follower, map, query, &state, &input));
        OK(byway_jump_map_step(map, &state, &input, number));
        OK(byway_jump_follower_get_travel(follower, &travel));
    }
    EXPECT(travel == BYWAY_TRAVEL_ARRIVED && state.is_grounded && is_near(state.position.x, 19, 0.31));
    byway_jump_follower_destroy(follower);
    byway_jump_query_destroy(query);
    byway_jump_map_destroy(map);
}

int main(void) {
    OK(byway_path_create(NULL, &path));
    grid();
    graph();
    side_scroller();
    byway_path_destroy(path);
    return 0;
}
