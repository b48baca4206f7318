/* Crowds, tasks and spot queries. */
#include "check.h"

static void run(byway_crowd* crowd, const byway_nav_mesh* mesh, int steps) {
    for (int i = 0; i < steps; ++i) {
        OK(byway_crowd_step(crowd, mesh, 1.0 / 30, NULL));
    }
}

static void a_batch_arrives_and_a_snapshot_repeats_it(void) {
    enum { agents = 4 };
    byway_nav_mesh* mesh = walled_mesh(0.4);
    byway_crowd* crowd = NULL;
    byway_agent_def defs[agents];
    byway_agent_id ids[agents];
    byway_vec3 goals[agents];
    for (int i = 0; i < agents; ++i) {
        OK(byway_agent_def_init(&defs[i], sizeof defs[i]));
        defs[i].position = at(2, 1 + 2 * i);
        defs[i].user_data = UINT64_MAX - i;
        goals[i] = at(18, 1 + 2 * i);
    }
    OK(byway_crowd_create(NULL, &crowd));
    OK(byway_crowd_add_all(crowd, defs, agents, ids));
    OK(byway_crowd_set_goals(crowd, ids, agents, goals, (byway_optional_double){true, 0.1}));
    static uint8_t snapshot[100000];
    size_t size = 0;
    OK(byway_crowd_save(crowd, snapshot, sizeof snapshot, &size));

    byway_hash hashes[2];
    for (int turn = 0; turn < 2; ++turn) {
        OK(byway_crowd_restore(crowd, snapshot, size));
        run(crowd, mesh, 600);
        OK(byway_crowd_get_hash(crowd, &hashes[turn]));
    }
    CHECK(hashes[0] == hashes[1]);
    byway_agent_state states[agents] = {{.struct_size = sizeof states[0]}};
    byway_vec3 positions[agents];
    OK(byway_crowd_get_states(crowd, ids, agents, states));
    OK(byway_crowd_get_positions(crowd, ids, agents, positions));
    for (int i = 0; i < agents; ++i) {
        CHECK(states[i].travel == BYWAY_TRAVEL_ARRIVED && states[i].user_data == UINT64_MAX - i);
        NEAR(hypot(positions[i].x - 18, positions[i].y - goals[i].y), 0, 0.5);
    }

    OK(byway_crowd_remove(crowd, ids[2]));
    REFUSED(byway_crowd_get_positions(crowd, ids, agents, positions), "at index 2: the agent's id is stale");
    CHECK(byway_crowd_stop(crowd, ids[2]) == BYWAY_INVALID_ARGUMENT);
    defs[3].radius = -1;
    REFUSED(byway_crowd_add_all(crowd, defs, agents, ids), "at index 3");
    OK(byway_crowd_get_agents(crowd, NULL, 0, &size));
    CHECK(size == agents - 1);
    byway_crowd_destroy(crowd);
    byway_nav_mesh_destroy(mesh);
}

static double is_behind_the_wall(byway_vec3 spot, void* side) { return spot.x > *(double*)side; }

static void a_task_takes_an_agent_to_the_spot_that_was_found(void) {
    byway_nav_mesh* mesh = walled_mesh(0.4);
    byway_mesh_query* query = NULL;
    byway_spot_query* spots = NULL;
    const byway_vec3 points[] = {{5, 5, 0}, {12, 1, 0}, {14, 9, 0}};
    double side = 11;
    DEFAULT(byway_spot_filter, filter);
    DEFAULT(byway_spot_score, score);
    DEFAULT(byway_spot_def, def);
    filter.measure = BYWAY_SPOT_MEASURE_CUSTOM;
    filter.test = is_behind_the_wall;
    filter.user = &side;
    filter.at_least = (byway_optional_double){true, 1};
    score.measure = BYWAY_SPOT_MEASURE_PATH_DISTANCE;
    def.from = at(7, 1);
    def.points = points;
    def.point_count = 3;
    def.filters = &filter;
    def.filter_count = 1;
    def.scores = &score;
    def.score_count = 1;
    OK(byway_mesh_query_create(NULL, &query));
    OK(byway_spot_query_create(NULL, &spots));
    OK(byway_spot_query_find_on_mesh(spots, &def, mesh, query, NULL));
    byway_optional_vec3 best = {true, {0, 0, 0}};
    OK(byway_spot_query_get_best(spots, &best.value));
    CHECK(best.value.x == 14);

    byway_crowd* crowd = NULL;
    byway_move_to* task = NULL;
    byway_agent_id id;
    DEFAULT(byway_agent_def, agent);
    agent.position = def.from;
    OK(byway_crowd_create(NULL, &crowd));
    OK(byway_crowd_add(crowd, &agent, &id));
    OK(byway_move_to_found(best, NULL, &task));
    byway_task_status status = BYWAY_TASK_STATUS_RUNNING;
    int arrivals = 0;
    for (int i = 0; i < 600 && status == BYWAY_TASK_STATUS_RUNNING; ++i) {
        byway_crowd_event events[8] = {{.struct_size = sizeof events[0]}};
        size_t count = 0;
        OK(byway_move_to_tick_agent(task, crowd, id, &status));
        run(crowd, mesh, 1);
        OK(byway_crowd_get_events(crowd, events, 8, &count));
        while (count-- > 0) {
            arrivals += events[count].kind == BYWAY_EVENT_KIND_ARRIVED && events[count].agent.value == id.value;
        }
    }
    CHECK(status == BYWAY_TASK_STATUS_SUCCEEDED && arrivals == 1);
    byway_move_to_destroy(task);
    byway_crowd_destroy(crowd);
    byway_spot_query_destroy(spots);
    byway_mesh_query_destroy(query);
    byway_nav_mesh_destroy(mesh);
}

int main(void) {
    a_batch_arrives_and_a_snapshot_repeats_it();
    a_task_takes_an_agent_to_the_spot_that_was_found();
    return 0;
}
