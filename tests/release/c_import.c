/* From C: a scene that is read from memory and run, and one that is read from a folder of fixtures and exported. */
#include <byway/import.h>
#include <string.h>

#include "expect.h"

static void run_from_memory(void) {
    const char* text =
        "{\"byway\": 1, \"space\": \"3d\", \"seconds\": 5, \"geometry\": [{\"box\": [[0, -1, 0], [12, 0, 4]]}],"
        " \"agents\": [{\"name\": \"scout\", \"position\": [1, 0, 2], \"goal\": [11, 0, 2]}]}";
    byway_file_set* files;
    byway_import_options options;
    byway_level* level;
    byway_nav_mesh* mesh;
    OK(byway_file_set_create(&files));
    OK(byway_file_set_add(files, "lane.json", (const uint8_t*)text, strlen(text)));
    OK(byway_import_options_init(&options, sizeof options));
    options.files = files;
    EXPECT(byway_level_read("road.json", &options, &level) == BYWAY_FILE_ACCESS);
    OK(byway_level_read("lane.json", &options, &level));
    OK(byway_level_bake(level, NULL, NULL, NULL, &mesh));

    byway_simulation* run;
    byway_scene_agent agent = {.struct_size = sizeof agent};
    uint64_t steps;
    size_t count;
    OK(byway_simulation_start(level, mesh, &run));
    OK(byway_simulation_get_planned_steps(run, &steps));
    OK(byway_simulation_step(run, (uint32_t)steps, NULL));
    OK(byway_simulation_get_agents(run, &agent, 1, &count));
    EXPECT(steps == 300 && count == 1 && strcmp(agent.name, "scout") == 0);
    EXPECT(agent.travel == BYWAY_TRAVEL_ARRIVED && is_near(agent.position.x, 11, 0.51));
    byway_simulation_destroy(run);
    byway_nav_mesh_destroy(mesh);
    byway_level_destroy(level);
    byway_file_set_destroy(files);
}

static void export_from_disk(const char* folder) {
    char file[4096];
    byway_level* level;
    byway_map_kind kind;
    byway_grid* grid;
    bool is_solid;
    EXPECT(snprintf(file, sizeof file, "%s/farm.json", folder) < (int)sizeof file);
    OK(byway_level_read(file, NULL, &level));
    OK(byway_level_get_kind(level, &kind));
    OK(byway_level_make_grid(level, &grid));
    OK(byway_grid_is_solid(grid, (byway_cell){2, 1}, &is_solid));
    EXPECT(kind == BYWAY_MAP_KIND_GRID && is_solid);
    byway_grid_destroy(grid);

    /* 12 of the 15 tiles are ground. */
    byway_nav_mesh* mesh;
    byway_mesh_info info = {.struct_size = sizeof info};
    size_t size;
    OK(byway_level_bake(level, NULL, NULL, NULL, &mesh));
    OK(byway_nav_mesh_get_info(mesh, 0, &info));
    EXPECT(is_near(info.walkable_area, 12 * 16 * 16, 1));
    OK(byway_export_mesh(mesh, BYWAY_MODEL_FORMAT_GLB, 0, NULL, 0, &size));
    uint8_t* bytes = malloc(size);
    OK(byway_export_mesh(mesh, BYWAY_MODEL_FORMAT_GLB, 0, bytes, size, &size));
    EXPECT(size > 12 && memcmp(bytes, "glTF", 4) == 0);
    free(bytes);
    byway_nav_mesh_destroy(mesh);
    byway_level_destroy(level);
}

int main(int count, char** words) {
    run_from_memory();
    export_from_disk(count > 1 ? words[1] : ".");
    return 0;
}
