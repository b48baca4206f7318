// Files and levels.
#include "reading.hpp"

namespace byway::c {

BYWAY_LAST(ModelFormat::glb, BYWAY_MODEL_FORMAT_GLB);

void adapt(Reader& reader, const byway_model_part& c, ModelPart& cpp) {
    read_matrix(reader, c.matrix, c.matrix_count, cpp.matrix);
}

// clang-format off
BYWAY_TWINS(byway_model_part, ModelPart, ARRAY(positions, position_count), ARRAY(indices, index_count), ADAPTED,
    ARRAY(layers, layer_count));
BYWAY_TWINS(byway_tile_entry, TileEntry, SAME(what), SAME(layer), SAME(name), SAME(kind), SAME(value), SAME(count),
    c.is_mixed = !cpp.role, RENAMED(role, role.value_or(TileRole::ignored)), SAME(cost), SAME(guessed));
// clang-format on

}  // namespace byway::c

using namespace byway;
using namespace byway::c;

BYWAY_INIT(byway_tile_rule, rule)
BYWAY_INIT(byway_model_part, part)
BYWAY_INIT(byway_import_options, options)

void byway_file_set_destroy(byway_file_set* files) { delete files; }

void byway_level_destroy(byway_level* level) { delete level; }

byway_status byway_file_set_create(byway_file_set** files) { return BYWAY_CALL(out(files), construct<FileSet>); }

byway_status byway_file_set_gather(const char* path, const byway_import_options* options, byway_file_set** files) {
    const auto gather = [](std::string_view file, const ImportOptions& how) {
        return FileSet::gather(path_of(file), how);
    };
    return BYWAY_CALL(out(files), gather, path, maybe(options));
}

byway_status byway_file_set_add(byway_file_set* files, const char* name, const uint8_t* bytes, size_t byte_count) {
    const auto add = [](FileSet& it, std::string_view file, auto content) {
        return it.add(file, std::as_bytes(content));
    };
    return BYWAY_CALL(nothing, add, files, name, items(bytes, byte_count));
}

byway_status byway_file_set_add_model(byway_file_set* files, const char* name, const byway_model_part* parts,
                                      size_t part_count) {
    return BYWAY_CALL(nothing, &FileSet::add_model, files, name, items(parts, part_count));
}

byway_status byway_file_set_get_names(const byway_file_set* files, const char** names, size_t capacity, size_t* count) {
    return BYWAY_CALL(list(names, capacity, count), listed(&FileSet::count, &FileSet::name), files);
}

byway_status byway_file_set_get_bytes(const byway_file_set* files, const char* name, uint8_t* bytes, size_t capacity,
                                      size_t* count) {
    const auto get = [](const FileSet& it, std::string_view file) {
        return required(it.bytes(file), detail::join("there is no file '", file, "'").c_str());
    };
    return BYWAY_CALL(list(bytes, capacity, count), get, files, name);
}

byway_status byway_level_read(const char* path, const byway_import_options* options, byway_level** level) {
    const auto read = [](std::string_view file, const ImportOptions& how) { return Level::read(path_of(file), how); };
    return BYWAY_CALL(out(level), read, path, maybe(options));
}

byway_status byway_level_get_kind(const byway_level* level, byway_map_kind* kind) {
    return BYWAY_CALL(out(kind), &Level::kind, level);
}

byway_status byway_level_bake(byway_level* level, const byway_bake_settings* settings,
                              const byway_bake_options* options, byway_baker* baker, byway_nav_mesh** mesh) {
    const auto bake = [&](Level& it, const BakeSettings& given, const BakeOptions& how) {
        const BakeSettings used = settings != nullptr ? given : it.settings();
        return baker != nullptr ? it.bake(used, how, baker->value) : it.bake(used, how);
    };
    return BYWAY_CALL(out(mesh), bake, level, maybe(settings), maybe(options));
}

byway_status byway_level_make_grid(const byway_level* level, byway_grid** grid) {
    return BYWAY_CALL(out(grid), &Level::make_grid, level);
}

byway_status byway_level_make_graph(const byway_level* level, byway_graph** graph) {
    const auto make = [](const Level& it) {
        return after(required(it.graph() != nullptr, "the level has no graph"), [&] { return *it.graph(); });
    };
    return BYWAY_CALL(out(graph), make, level);
}

byway_status byway_level_make_jump_map(const byway_level* level, byway_optional_double rate, byway_jump_map** map) {
    return BYWAY_CALL(out(map), &Level::make_jump_map, level, rate);
}

byway_maybe byway_level_get_body(const byway_level* level, byway_jump_body* body) {
    return BYWAY_CALL(out(body), &Level::body, level);
}

byway_status byway_level_get_tile_size(const byway_level* level, double* width) {
    return BYWAY_CALL(out(width), &Level::tile_size, level);
}

byway_status byway_level_get_scene(const byway_level* level, byway_scene** scene) {
    return BYWAY_CALL(out(scene), [](const Level& it) { return it.scene(); }, level);
}

byway_status byway_level_set_scene(byway_level* level, const byway_scene* scene) {
    return BYWAY_CALL(nothing, [](Level& it, const Scene& shapes) { it.scene() = shapes; }, level, scene);
}

byway_status byway_level_get_settings(const byway_level* level, byway_bake_settings* settings) {
    return BYWAY_CALL(out(settings), &Level::settings, level);
}

byway_status byway_level_get_sizes(const byway_level* level, byway_body_size* sizes, size_t capacity, size_t* count) {
    return BYWAY_CALL(list(sizes, capacity, count), [](const Level& it) { return it.settings().more_sizes; }, level);
}

byway_status byway_level_get_obstacle_name(const byway_level* level, uint64_t index, const char** name) {
    return BYWAY_CALL(out(name), &Level::obstacle_name, level, index);
}

byway_status byway_level_get_link_name(const byway_level* level, uint64_t index, const char** name) {
    return BYWAY_CALL(out(name), &Level::link_name, level, index);
}

byway_status byway_level_get_level_names(const byway_level* level, const char** names, size_t capacity, size_t* count) {
    return BYWAY_CALL(list(names, capacity, count), listed(&Level::level_count, &Level::level_name), level);
}

byway_status byway_level_get_tile_entries(const byway_level* level, byway_tile_entry* entries, size_t capacity,
                                          size_t* count) {
    return BYWAY_CALL(list(entries, capacity, count), listed(&Level::tile_entry_count, &Level::tile_entry), level);
}

byway_status byway_level_get_warnings(const byway_level* level, const char** warnings, size_t capacity, size_t* count) {
    return BYWAY_CALL(list(warnings, capacity, count), listed(&Level::warning_count, &Level::warning), level);
}

byway_status byway_export_mesh(const byway_nav_mesh* mesh, byway_model_format format, int32_t size, uint8_t* bytes,
                               size_t capacity, size_t* count) {
    const auto write = [&](const NavMesh& it, ModelFormat wanted) {
        return export_mesh(it, wanted, std::as_writable_bytes(std::span(bytes, capacity)), size);
    };
    return BYWAY_CALL(list(bytes, capacity, count), write, mesh, as<ModelFormat>(format));
}

byway_status byway_file_set_copy(const byway_file_set* files, byway_file_set** copy) {
    return BYWAY_CALL(out(copy), itself, files);
}

byway_status byway_level_is_y_down(const byway_level* level, bool* is_y_down) {
    return BYWAY_CALL(out(is_y_down), &Level::is_y_down, level);
}

byway_status byway_level_get_agent_entries(const byway_level* level, uint32_t* entries, size_t capacity,
                                           size_t* count) {
    const auto get = [](const Level& it) {
        std::vector<std::size_t> found;
        while (const std::optional<std::size_t> entry = it.agent_entry(found.size())) {
            found.push_back(*entry);
        }
        return found;
    };
    return BYWAY_CALL(list(entries, capacity, count), get, level);
}
