// Navmeshes and their edits.
#include "call.hpp"

using namespace byway;
using namespace byway::c;

namespace {

constexpr const char* no_link = "the link's id is stale, or names nothing";

Result<> check_size(const NavMesh& mesh, int size) {
    return size == 0 || (size > 0 && size < mesh.size_count())
               ? Result<>()
               : detail::invalid("the mesh has ", mesh.size_count(), " sizes, and none with the number ", size);
}

}  // namespace

BYWAY_INIT(byway_body_size, body)
BYWAY_INIT(byway_bake_settings, settings)
BYWAY_INIT(byway_area_info, area)
BYWAY_INIT(byway_obstacle_def, def)
BYWAY_INIT(byway_link_def, def)

void byway_nav_mesh_destroy(byway_nav_mesh* mesh) { delete mesh; }

void byway_mesh_edit_destroy(byway_mesh_edit* edit) { delete edit; }

byway_status byway_nav_mesh_create(byway_nav_mesh** mesh) { return BYWAY_CALL(out(mesh), construct<NavMesh>); }

byway_status byway_nav_mesh_copy(const byway_nav_mesh* mesh, byway_nav_mesh** copy) {
    return BYWAY_CALL(out(copy), itself, mesh);
}

byway_status byway_nav_mesh_load(const uint8_t* bytes, size_t byte_count, const byway_allocator* allocator,
                                 byway_nav_mesh** mesh) {
    return BYWAY_CALL(out(mesh), load<NavMesh>, items(bytes, byte_count), maybe(allocator));
}

byway_status byway_nav_mesh_save(const byway_nav_mesh* mesh, uint8_t* bytes, size_t capacity, size_t* count) {
    return BYWAY_CALL(list(bytes, capacity, count), save_into(bytes, capacity), mesh);
}

byway_status byway_nav_mesh_with_radius(const byway_nav_mesh* mesh, double radius, const byway_jobs* jobs,
                                        byway_nav_mesh** result) {
    return BYWAY_CALL(out(result), &NavMesh::with_radius, mesh, radius, maybe(jobs));
}

byway_status byway_nav_mesh_part(const byway_nav_mesh* mesh, const byway_tile_id* tiles, size_t tile_count,
                                 byway_nav_mesh** part) {
    return BYWAY_CALL(out(part), &NavMesh::part, mesh, items(tiles, tile_count));
}

byway_status byway_nav_mesh_add_obstacle(byway_nav_mesh* mesh, const byway_obstacle_def* def, byway_obstacle_id* id) {
    return BYWAY_CALL(out(id), &NavMesh::add_obstacle, mesh, def);
}

byway_status byway_nav_mesh_set_obstacle(byway_nav_mesh* mesh, byway_obstacle_id id, const byway_obstacle_def* def) {
    return BYWAY_CALL(nothing, &NavMesh::set_obstacle, mesh, id, def);
}

byway_status byway_nav_mesh_remove_obstacle(byway_nav_mesh* mesh, byway_obstacle_id id) {
    return BYWAY_CALL(nothing, &NavMesh::remove_obstacle, mesh, id);
}

byway_status byway_nav_mesh_add_link(byway_nav_mesh* mesh, const byway_link_def* def, byway_link_id* id) {
    return BYWAY_CALL(out(id), &NavMesh::add_link, mesh, def);
}

byway_status byway_nav_mesh_set_link(byway_nav_mesh* mesh, byway_link_id id, const byway_link_def* def) {
    return BYWAY_CALL(nothing, &NavMesh::set_link, mesh, id, def);
}

byway_status byway_nav_mesh_remove_link(byway_nav_mesh* mesh, byway_link_id id) {
    return BYWAY_CALL(nothing, &NavMesh::remove_link, mesh, id);
}

byway_status byway_nav_mesh_get_obstacle(const byway_nav_mesh* mesh, byway_obstacle_id id, byway_obstacle_def* def) {
    const auto get = [](const NavMesh& it, ObstacleId obstacle) {
        return required(it.obstacle(obstacle), "the obstacle's id is stale, or names nothing");
    };
    return BYWAY_CALL(out(def), get, mesh, id);
}

byway_status byway_nav_mesh_get_link(const byway_nav_mesh* mesh, byway_link_id id, byway_link_def* def) {
    const auto get = [](const NavMesh& it, LinkId link) { return required(it.link(link), no_link); };
    return BYWAY_CALL(out(def), get, mesh, id);
}

byway_status byway_nav_mesh_get_link_ends(const byway_nav_mesh* mesh, byway_link_id id, int32_t size,
                                          byway_link_ends* ends) {
    const auto get = [&](const NavMesh& it, LinkId link) -> Result<LinkEnds> {
        const Result<> good = it.link(link) ? check_size(it, size) : detail::invalid(no_link);
        return good ? Result<LinkEnds>(it.link_ends(link, size)) : good.error();
    };
    return BYWAY_CALL(out(ends), get, mesh, id);
}

byway_status byway_nav_mesh_get_obstacles(const byway_nav_mesh* mesh, byway_obstacle_id* ids, size_t capacity,
                                          size_t* count) {
    const auto get = [](const NavMesh& it) {
        return gather<ObstacleId>([&](auto found) { return it.obstacles(found); });
    };
    return BYWAY_CALL(list(ids, capacity, count), get, mesh);
}

byway_status byway_nav_mesh_get_links(const byway_nav_mesh* mesh, byway_link_id* ids, size_t capacity, size_t* count) {
    const auto get = [](const NavMesh& it) { return gather<LinkId>([&](auto found) { return it.links(found); }); };
    return BYWAY_CALL(list(ids, capacity, count), get, mesh);
}

byway_status byway_nav_mesh_get_tiles(const byway_nav_mesh* mesh, byway_tile_id* tiles, size_t capacity,
                                      size_t* count) {
    const auto get = [](const NavMesh& it) { return gather<TileId>([&](auto found) { return it.tiles(found); }); };
    return BYWAY_CALL(list(tiles, capacity, count), get, mesh);
}

byway_status byway_nav_mesh_get_tile_at(const byway_nav_mesh* mesh, byway_vec3 point, byway_tile_id* tile) {
    return BYWAY_CALL(out(tile), &NavMesh::tile_at, mesh, point);
}

byway_status byway_nav_mesh_get_sizes(const byway_nav_mesh* mesh, byway_body_size* sizes, size_t capacity,
                                      size_t* count) {
    const auto get = [](const NavMesh& it) { return tabulate(it.size_count(), [&](int i) { return it.size(i); }); };
    return BYWAY_CALL(list(sizes, capacity, count), get, mesh);
}

byway_maybe byway_nav_mesh_get_size_for(const byway_nav_mesh* mesh, double radius, double height, int32_t* size) {
    return BYWAY_CALL(out(size), &NavMesh::size_for, mesh, radius, height);
}

byway_status byway_nav_mesh_get_areas(const byway_nav_mesh* mesh, byway_area_info* areas, size_t capacity,
                                      size_t* count) {
    const auto get = [](const NavMesh& it) {
        return tabulate(it.named_area_count(), [&](int i) { return it.area(static_cast<Area>(i)); });
    };
    return BYWAY_CALL(list(areas, capacity, count), get, mesh);
}

byway_maybe byway_nav_mesh_find_area(const byway_nav_mesh* mesh, const char* name, int32_t* area) {
    return BYWAY_CALL(out(area), &NavMesh::find_area, mesh, name);
}

byway_status byway_nav_mesh_get_revision(const byway_nav_mesh* mesh, uint64_t* revision) {
    return BYWAY_CALL(out(revision), &NavMesh::revision, mesh);
}

byway_status byway_nav_mesh_get_missing_landmarks(const byway_nav_mesh* mesh, int32_t* missing) {
    return BYWAY_CALL(out(missing), &NavMesh::missing_landmarks, mesh);
}

byway_status byway_nav_mesh_get_space(const byway_nav_mesh* mesh, byway_space* space) {
    return BYWAY_CALL(out(space), &NavMesh::space, mesh);
}

byway_status byway_nav_mesh_get_settings(const byway_nav_mesh* mesh, byway_bake_settings* settings) {
    return BYWAY_CALL(out(settings), &NavMesh::settings, mesh);
}

byway_status byway_nav_mesh_get_hash(const byway_nav_mesh* mesh, byway_hash* hash) {
    return BYWAY_CALL(out(hash), &NavMesh::hash, mesh);
}

byway_status byway_nav_mesh_is_stale(const byway_nav_mesh* mesh, const byway_path* path, bool* is_stale) {
    return BYWAY_CALL(out(is_stale), &NavMesh::is_stale, mesh, path);
}

byway_status byway_nav_mesh_is_empty(const byway_nav_mesh* mesh, bool* is_empty) {
    return BYWAY_CALL(out(is_empty), &NavMesh::empty, mesh);
}

byway_status byway_nav_mesh_get_info(const byway_nav_mesh* mesh, int32_t size, byway_mesh_info* info) {
    const auto get = [&](const NavMesh& it) { return after(check_size(it, size), [&] { return it.info(size); }); };
    return BYWAY_CALL(out(info), get, mesh);
}

byway_status byway_nav_mesh_draw(const byway_nav_mesh* mesh, byway_drawing* drawing, int32_t size) {
    const auto draw = [&](const NavMesh& it, Canvas& canvas) {
        it.draw(canvas, size);
        return check_size(it, size);
    };
    return BYWAY_CALL(nothing, draw, mesh, drawing);
}

byway_status byway_mesh_edit_create(byway_nav_mesh* mesh, byway_mesh_edit** edit) {
    return BYWAY_CALL(out(edit), &byway_nav_mesh::owner, whole(mesh));
}

byway_status byway_mesh_edit_add_obstacle(byway_mesh_edit* edit, const byway_obstacle_def* def, byway_obstacle_id* id) {
    return BYWAY_CALL(out(id), &MeshEdit::add_obstacle, edit, def);
}

byway_status byway_mesh_edit_set_obstacle(byway_mesh_edit* edit, byway_obstacle_id id, const byway_obstacle_def* def) {
    return BYWAY_CALL(nothing, &MeshEdit::set_obstacle, edit, id, def);
}

byway_status byway_mesh_edit_remove_obstacle(byway_mesh_edit* edit, byway_obstacle_id id) {
    return BYWAY_CALL(nothing, &MeshEdit::remove_obstacle, edit, id);
}

byway_status byway_mesh_edit_add_link(byway_mesh_edit* edit, const byway_link_def* def, byway_link_id* id) {
    return BYWAY_CALL(out(id), &MeshEdit::add_link, edit, def);
}

byway_status byway_mesh_edit_set_link(byway_mesh_edit* edit, byway_link_id id, const byway_link_def* def) {
    return BYWAY_CALL(nothing, &MeshEdit::set_link, edit, id, def);
}

byway_status byway_mesh_edit_remove_link(byway_mesh_edit* edit, byway_link_id id) {
    return BYWAY_CALL(nothing, &MeshEdit::remove_link, edit, id);
}

byway_status byway_mesh_edit_define_area(byway_mesh_edit* edit, const char* name, double cost, int32_t* area) {
    return BYWAY_CALL(out(area), &MeshEdit::define_area, edit, name, cost);
}

byway_status byway_mesh_edit_add_size(byway_mesh_edit* edit, double radius, int32_t* size) {
    return BYWAY_CALL(out(size), &MeshEdit::add_size, edit, radius);
}

byway_status byway_mesh_edit_load_tiles(byway_mesh_edit* edit, const byway_nav_mesh* source) {
    return BYWAY_CALL(nothing, &MeshEdit::load_tiles, edit, source);
}

byway_status byway_mesh_edit_unload_tile(byway_mesh_edit* edit, byway_tile_id tile) {
    return BYWAY_CALL(nothing, &MeshEdit::unload_tile, edit, tile);
}

byway_status byway_mesh_edit_replace_ground(byway_mesh_edit* edit, const byway_nav_mesh* source) {
    return BYWAY_CALL(nothing, &MeshEdit::replace_ground, edit, source);
}

byway_status byway_mesh_edit_refresh_landmarks(byway_mesh_edit* edit, int32_t most) {
    return BYWAY_CALL(nothing, &MeshEdit::refresh_landmarks, edit, most);
}

byway_status byway_mesh_edit_apply(byway_mesh_edit* edit, const byway_jobs* jobs) {
    return BYWAY_CALL(nothing, &MeshEdit::apply, edit, maybe(jobs));
}
