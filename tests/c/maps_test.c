/* Grids, graphs and jump maps. */
#include "check.h"

static double dear_downwards(byway_cell from, byway_cell to, void* price) {
    return to.y > from.y ? *(double*)price : 1;
}

static void a_grid_search_keeps_its_callback_until_it_ends(void) {
    byway_grid* grid = NULL;
    byway_grid_query* query = NULL;
    byway_path* path = NULL;
    double price = 5;
    DEFAULT(byway_grid_def, def);
    def.region = (byway_cell_rect){0, 0, 9, 5};
    def.diagonals = BYWAY_DIAGONALS_NEVER;
    OK(byway_grid_create(&def, NULL, 0, NULL, &grid));
    OK(byway_grid_fill_solid(grid, (byway_cell_rect){4, 0, 1, 4}, true));
    REFUSED(byway_grid_set_weight(grid, cell(9, 0), 2), "9");
    OK(byway_grid_query_create(NULL, &query));
    OK(byway_path_create(NULL, &path));

    DEFAULT(byway_grid_filter, filter);
    DEFAULT(byway_grid_path_options, options);
    filter.step_cost = dear_downwards;
    filter.user = &price;
    options.filter = &filter;
    options.budget = 2;
    OK(byway_grid_query_find_path(query, grid, cell(0, 0), cell(8, 0), &options, path));
    CHECK(cost_of(path) == -1);
    memset(&filter, 0, sizeof filter);
    OK(byway_grid_query_resume(query, grid, 0, path));
    CHECK(cost_of(path) == 8 + 4 * price + 4);

    byway_flow_field* field = NULL;
    const byway_cell goal = cell(8, 0);
    double cost = 0;
    OK(byway_flow_field_create(NULL, &field));
    OK(byway_grid_query_find_flow(query, grid, &goal, 1, NULL, field));
    OK(byway_flow_field_get_cost(field, cell(0, 0), &cost));
    CHECK(cost == 16 && byway_flow_field_get_cost(field, cell(4, 0), &cost) == BYWAY_NONE);
    byway_flow_field_destroy(field);
    byway_path_destroy(path);
    byway_grid_query_destroy(query);
    byway_grid_destroy(grid);
}

static void a_graph_keeps_every_bit_of_an_id(void) {
    const byway_point_id far = UINT64_MAX;
    byway_graph* graph = NULL;
    byway_graph_query* query = NULL;
    byway_path* path = NULL;
    DEFAULT(byway_connection_def, one_way);
    one_way.two_way = false;
    OK(byway_graph_create(BYWAY_SPACE_FLAT, NULL, &graph));
    OK(byway_graph_add_point(graph, 1, at(0, 0), 1));
    OK(byway_graph_add_point(graph, far, at(3, 4), 2));
    OK(byway_graph_connect(graph, 1, far, &one_way));
    OK(byway_graph_query_create(NULL, &query));
    OK(byway_path_create(NULL, &path));
    OK(byway_graph_query_find_path(query, graph, 1, far, NULL, path));
    byway_point_id ids[2];
    size_t count = 0;
    OK(byway_path_get_point_ids(path, ids, 2, &count));
    CHECK(cost_of(path) == 10 && ids[1] == far);

    byway_explanation why = {.struct_size = sizeof why};
    OK(byway_graph_find_barriers(graph, far, 1, NULL, &why, 1, &count));
    CHECK(count == 1 && why.cause == BYWAY_CAUSE_ONE_WAY && why.point == far);
    REFUSED(byway_graph_get_connections(graph, 2, NULL, 0, &count), "no point 2");
    byway_path_destroy(path);
    byway_graph_query_destroy(query);
    byway_graph_destroy(graph);
}

static void glide(byway_jump_state* state, const byway_jump_input* input, byway_jump_world* world, void* fastest) {
    state->velocity.y = fmax(state->velocity.y, -*(double*)fastest);
    state->memory[3] += 1;
    OK(byway_jump_world_step(world, state, input));
}

static byway_travel cross(const byway_jump_map* map, int32_t body) {
    byway_jump_query* query = NULL;
    byway_jump_follower* follower = NULL;
    byway_jump_state state = {.struct_size = sizeof state};
    byway_travel travel = BYWAY_TRAVEL_MOVING;
    DEFAULT(byway_destination, destination);
    destination.goal = at(13, 0);
    OK(byway_jump_query_create(NULL, &query));
    OK(byway_jump_follower_create(body, NULL, &follower));
    OK(byway_jump_follower_start(follower, &destination));
    OK(byway_jump_map_get_state_at(map, at(1, 0), at(0, 0), body, &state));
    for (int tick = 0; tick < 600 && travel == BYWAY_TRAVEL_MOVING; ++tick) {
        byway_jump_input input;
        OK(byway_jump_follower_steer(follower, map, query, &state, &input));
        OK(byway_jump_map_step(map, &state, &input, body));
        OK(byway_jump_follower_get_travel(follower, &travel));
    }
    CHECK(state.memory[0] == 0 && (state.memory[3] > 0) == (body == 1));
    byway_jump_follower_destroy(follower);
    byway_jump_query_destroy(query);
    return travel;
}

static void a_step_function_crosses_a_wider_gap_in_a_copy_too(void) {
    byway_jump_map* map = NULL;
    byway_jump_map* copy = NULL;
    byway_jump_shape_id id;
    int32_t number = 0;
    double fastest = 2;
    DEFAULT(byway_jump_shape, shape);
    DEFAULT(byway_jump_body, body);
    OK(byway_jump_map_create(NULL, NULL, &map));
    for (int i = 0; i < 2; ++i) {
        shape.box = (byway_bounds){at(10 * i, -1), at(10 * i + 4, 0)};
        OK(byway_jump_map_add_shape(map, &shape, &id));
    }
    OK(byway_jump_map_add_body(map, &body, NULL, &number));
    body.step = glide;
    body.user = &fastest;
    OK(byway_jump_map_add_body(map, &body, NULL, &number));
    OK(byway_jump_map_copy(map, &copy));
    byway_jump_map_destroy(map);
    CHECK(cross(copy, 0) == BYWAY_TRAVEL_UNREACHABLE && cross(copy, number) == BYWAY_TRAVEL_ARRIVED);
    REFUSED(byway_jump_map_get_highest_ledge(copy, 2, &fastest), "none with the number 2");
    byway_jump_map_destroy(copy);
}

int main(void) {
    a_grid_search_keeps_its_callback_until_it_ends();
    a_graph_keeps_every_bit_of_an_id();
    a_step_function_crosses_a_wider_gap_in_a_copy_too();
    return 0;
}
