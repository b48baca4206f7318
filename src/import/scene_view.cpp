// What a scene file is meant as, and how it is shown.
#include <array>
#include <cmath>

#include "import/scene_file.hpp"
#include "import/scene_values.hpp"

namespace byway::detail {
namespace {

/// In the order of MapKind.
constexpr auto kind_names = std::to_array<std::string_view>({"mesh", "grid", "graph", "jump"});

MapKind read_kind(const Json& as, const LevelData& level) {
    const auto kind = static_cast<MapKind>(as.choice(kind_names));
    if (level.side.has_value() != (kind == MapKind::jump)) {
        as.refuse_as(ErrorCode::unsupported, "a 'side' scene makes 'jump', and no other scene does");
    }
    if (kind == MapKind::grid && !level.grid && !level.map_shapes) {
        as.refuse_as(ErrorCode::unsupported, "'grid' needs a 'grid', or a 'geometry' that is one 'tile_map' with no ",
                     "'position', 'scale' or 'yaw'");
    }
    if (kind == MapKind::graph && !level.graph) {
        as.refuse_as(ErrorCode::unsupported, "'graph' needs a 'graph'");
    }
    return kind;
}

MapKind kind_of(const Json& root, const LevelData& level) {
    const std::optional<Json> bake = root.find("bake");
    if (const std::optional<Json> as = bake ? bake->find("as") : std::nullopt) {
        return read_kind(*as, level);
    }
    if (!root.items_at("geometry").empty()) {
        return MapKind::mesh;
    }
    if (level.grid) {
        return MapKind::grid;
    }
    return level.graph ? MapKind::graph : MapKind::mesh;
}

LevelPlace read_end(const Json& value, const LevelData& level) {
    if (!value.is_list() && level.kind == MapKind::graph && level.graph) {
        const std::optional<Waypoint> point = level.graph->point(value.id());
        if (!point) {
            value.refuse("the graph has no point ", value.id());
        }
        return {point->position, value.id()};
    }
    const Vec3 point = read_point(value, level.scene.space());
    if (level.kind != MapKind::grid) {
        return {point * level.scale};
    }
    if (point.x != std::floor(point.x) || point.y != std::floor(point.y)) {
        value.refuse("on a grid it must be a cell, as two whole numbers");
    }
    return {point};
}

}  // namespace

void add_view(const Json& root, LevelData& level) {
    level.kind = kind_of(root, level);
    if (const std::optional<Json> y_down = root.find("y_down")) {
        if (level.scene.space() != Space::flat) {
            y_down->refuse("it belongs to '2d' and 'side' scenes");
        }
        level.y_down = y_down->boolean();
    } else {
        level.y_down = !level.side && (level.grid || !level.tile_entries.empty());
    }
    const std::optional<Json> view = root.find("view");
    if (!view) {
        return;
    }
    view->allow_keys(std::to_array<std::string_view>({"title", "note", "from", "to"}));
    level.view.title = view->text_at("title");
    level.view.note = view->text_at("note");
    if (view->find("from") || view->find("to")) {
        level.view.from = read_end(view->at("from"), level);
        level.view.to = read_end(view->at("to"), level);
    }
}

}  // namespace byway::detail
