// Explanations, and generated jump links.
#include "call.hpp"

using namespace byway;
using namespace byway::c;

namespace {

constexpr auto of_spot = [](const auto&... arguments) { return explain_spot(arguments...); };
constexpr auto of_route = [](const auto&... arguments) { return explain_route(arguments...); };

template <typename Options>
constexpr auto of_filtered_spot =
    [](const auto& map, auto spot, const auto& filter) { return explain_spot(map, spot, Options{.filter = filter}); };

template <typename Options>
constexpr auto of_filtered_route = [](const auto& map, auto start, auto goal, const auto& filter) {
    return explain_route(map, start, goal, Options{.filter = filter});
};

template <typename Item>
void append_to(const Item& item, void* items) {
    static_cast<std::vector<Item>*>(items)->push_back(item);
}

template <typename Options>
constexpr auto barriers_of =
    [](const auto& map, auto start, auto goal, const auto& filter) -> Result<std::vector<Explanation>> {
    std::vector<Explanation> found;
    const Result<Explanation> first =
        explain_route(map, start, goal, Options{.filter = filter, .each = append_to<Explanation>, .user = &found});
    if (!first) {
        return first.error();
    }
    return found;
};

}  // namespace

BYWAY_INIT(byway_explain_options, options)
BYWAY_INIT(byway_jump_link_settings, settings)

const char* byway_cause_name(byway_cause cause) { return text_of<Cause>(cause, name); }

byway_status byway_nav_mesh_explain_spot(const byway_nav_mesh* mesh, byway_vec3 point,
                                         const byway_explain_options* options, byway_explanation* why) {
    return BYWAY_CALL(out(why), of_spot, mesh, point, maybe(options));
}

byway_status byway_nav_mesh_explain_route(const byway_nav_mesh* mesh, byway_vec3 start, byway_vec3 goal,
                                          const byway_explain_options* options, byway_explanation* why) {
    return BYWAY_CALL(out(why), of_route, mesh, start, goal, maybe(options));
}

byway_status byway_grid_explain_spot(const byway_grid* grid, byway_cell cell, const byway_grid_filter* filter,
                                     byway_explanation* why) {
    return BYWAY_CALL(out(why), of_filtered_spot<GridExplainOptions>, grid, cell, maybe(filter));
}

byway_status byway_grid_explain_route(const byway_grid* grid, byway_cell start, byway_cell goal,
                                      const byway_grid_filter* filter, byway_explanation* why) {
    return BYWAY_CALL(out(why), of_filtered_route<GridExplainOptions>, grid, start, goal, maybe(filter));
}

byway_status byway_grid_find_barriers(const byway_grid* grid, byway_cell start, byway_cell goal,
                                      const byway_grid_filter* filter, byway_explanation* barriers, size_t capacity,
                                      size_t* count) {
    return BYWAY_CALL(list(barriers, capacity, count), barriers_of<GridExplainOptions>, grid, start, goal,
                      maybe(filter));
}

byway_status byway_graph_explain_spot(const byway_graph* graph, byway_point_id point, const byway_graph_filter* filter,
                                      byway_explanation* why) {
    return BYWAY_CALL(out(why), of_filtered_spot<GraphExplainOptions>, graph, point, maybe(filter));
}

byway_status byway_graph_explain_route(const byway_graph* graph, byway_point_id start, byway_point_id goal,
                                       const byway_graph_filter* filter, byway_explanation* why) {
    return BYWAY_CALL(out(why), of_filtered_route<GraphExplainOptions>, graph, start, goal, maybe(filter));
}

byway_status byway_graph_find_barriers(const byway_graph* graph, byway_point_id start, byway_point_id goal,
                                       const byway_graph_filter* filter, byway_explanation* barriers, size_t capacity,
                                       size_t* count) {
    return BYWAY_CALL(list(barriers, capacity, count), barriers_of<GraphExplainOptions>, graph, start, goal,
                      maybe(filter));
}

byway_status byway_jump_map_explain_spot(const byway_jump_map* map, byway_vec3 point, int32_t body,
                                         byway_explanation* why) {
    return BYWAY_CALL(out(why), of_spot, map, point, body);
}

byway_status byway_jump_map_explain_route(const byway_jump_map* map, byway_vec3 start, byway_vec3 goal,
                                          const byway_jump_path_options* options, byway_explanation* why) {
    return BYWAY_CALL(out(why), of_route, map, start, goal, maybe(options));
}

byway_status byway_nav_mesh_find_jump_links(const byway_nav_mesh* mesh, const byway_scene* scene,
                                            const byway_jump_link_settings* settings, byway_link_def* links,
                                            size_t capacity, size_t* count) {
    const auto find = [](const NavMesh& it, const Scene& level,
                         const JumpLinkSettings& body) -> Result<std::vector<LinkDef>> {
        std::vector<LinkDef> found;
        if (const Result<std::size_t> made = find_jump_links(it, level, body, append_to<LinkDef>, &found); !made) {
            return made.error();
        }
        return found;
    };
    return BYWAY_CALL(list(links, capacity, count), find, mesh, scene, maybe(settings));
}

byway_status byway_mesh_edit_add_jump_links(byway_mesh_edit* edit, const byway_scene* scene,
                                            const byway_jump_link_settings* settings, size_t* added) {
    const auto add = [](byway_mesh_edit& it, const Scene& level, const JumpLinkSettings& body) {
        return add_jump_links(it.value, *it.mesh, level, body);
    };
    return BYWAY_CALL(out(added), add, whole(edit), scene, maybe(settings));
}
