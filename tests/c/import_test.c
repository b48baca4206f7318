/* Reading levels, and running them. */
#include <byway/import.h>

#include "check.h"

static byway_hash run_to_the_end(const char* path, const byway_import_options* options) {
    byway_level* level = NULL;
    byway_nav_mesh* mesh = NULL;
    byway_simulation* simulation = NULL;
    byway_jump_map* map = NULL;
    uint64_t steps = 0;
    OK(byway_level_read(path, options, &level));
    OK(byway_level_bake(level, NULL, NULL, NULL, &mesh));
    OK(byway_simulation_start(level, mesh, &simulation));
    byway_level_destroy(level);
    byway_nav_mesh_destroy(mesh);
    OK(byway_simulation_get_planned_steps(simulation, &steps));
    OK(byway_simulation_step(simulation, (uint32_t)steps, NULL));

    byway_scene_agent agent = {.struct_size = sizeof agent};
    size_t count = 0;
    byway_hash hash = 0;
    OK(byway_simulation_get_agents(simulation, &agent, 1, &count));
    CHECK(count > 0 && agent.travel == BYWAY_TRAVEL_ARRIVED && agent.radius > 0 && agent.height > 0);
    REFUSED(byway_simulation_get_jump_map(simulation, &map), "only a side scene");
    OK(byway_simulation_get_hash(simulation, &hash));
    byway_simulation_destroy(simulation);
    return hash;
}

static void a_scene_runs_the_same_from_memory(void) {
    byway_file_set* files = NULL;
    DEFAULT(byway_import_options, options);
    OK(byway_file_set_gather(BYWAY_LEVELS "/door.json", NULL, &files));
    options.files = files;
    CHECK(run_to_the_end("door.json", &options) == run_to_the_end(BYWAY_LEVELS "/door.json", NULL));
    byway_file_set_destroy(files);
}

static void count_steps(byway_jump_state* state, const byway_jump_input* input, byway_jump_world* world, void* count) {
    ++*(int*)count;
    OK(byway_jump_world_step(world, state, input));
}

static void a_step_function_outlives_its_map_in_a_simulation(void) {
    byway_level* level = NULL;
    byway_jump_map* map = NULL;
    byway_simulation* first = NULL;
    byway_simulation* second = NULL;
    int32_t number = 0;
    int steps = 0;
    DEFAULT(byway_jump_body, body);
    DEFAULT(byway_jump_state, state);
    OK(byway_level_read(BYWAY_LEVELS "/cliffs.json", NULL, &level));
    OK(byway_level_make_jump_map(level, (byway_optional_double){0}, &map));
    OK(byway_level_get_body(level, &body));
    body.step = count_steps;
    body.user = &steps;
    OK(byway_jump_map_add_body(map, &body, NULL, &number));
    OK(byway_simulation_start_side(level, map, &first));
    byway_jump_map_destroy(map);
    OK(byway_simulation_copy(first, &second));
    byway_simulation_destroy(first);
    OK(byway_simulation_get_jump_map(second, &map));
    byway_simulation_destroy(second);
    steps = 0;
    OK(byway_jump_map_step(map, &state, &(byway_jump_input){0}, 0));
    CHECK(steps == 1);
    byway_jump_map_destroy(map);
    byway_level_destroy(level);
}

static void rules_choose_what_is_solid(void) {
    byway_level* level = NULL;
    byway_grid* grid = NULL;
    byway_grid_info info = {.struct_size = sizeof info};
    DEFAULT(byway_tile_rule, rule);
    DEFAULT(byway_import_options, options);
    options.tile_rules = &rule;
    options.tile_rule_count = 1;
    rule.what = "no such layer";
    REFUSED(byway_level_read(BYWAY_LEVELS "/village.tmx", &options, &level), "no such layer");
    rule.what = "mud";
    rule.role = BYWAY_TILE_ROLE_COSTLY;
    rule.cost = 3;
    OK(byway_level_read(BYWAY_LEVELS "/village.tmx", &options, &level));
    OK(byway_level_make_grid(level, &grid));
    OK(byway_grid_get_info(grid, &info));
    CHECK(info.weighted_cells > 0 && info.solid_cells > 0);
    FAILS(byway_level_read("absent.obj", NULL, &level), BYWAY_FILE_ACCESS, "absent.obj");
    byway_grid_destroy(grid);
    byway_level_destroy(level);
}

int main(void) {
    a_scene_runs_the_same_from_memory();
    a_step_function_outlives_its_map_in_a_simulation();
    rules_choose_what_is_solid();
    return 0;
}
