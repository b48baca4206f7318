// From the shapes of a tile map to a flat scene.
#include <algorithm>

#include "import/matrix.hpp"
#include "import/model.hpp"
#include "import/tile_shapes.hpp"

namespace byway::detail {
namespace {

using Form = MapShape::Form;
using Boxes = std::vector<const MapShape*>;

/// In pixels.
constexpr double line_thickness = 1.0 / 16;
/// Boxes that are sparser than this are cheaper one by one than as a tile map.
constexpr std::uint64_t most_cells_for_box = 1024;

Vec3 flat(Vec2 point) { return {point.x, point.y, 0}; }

class SceneMaker {
  public:
    SceneMaker(const MapShapes& map, const ShapeDef& place, Scene& scene)
        : map_(map),
          scene_(scene),
          layer_(place.layer),
          matrix_(multiply(place.matrix.value_or(identity), compose(place.position, place.rotation, place.scale))) {}

    void add_extent() {
        for (const MapShape& box : map_.extent) {
            add_shape(box, {});
        }
        add_boxes({});
    }

    /// The shapes of one source come together.
    void add_shapes(std::span<const MapShape* const> shapes) {
        const ShapeSource& source = map_.sources[shapes[0]->source];
        ShapeDef def = {.role = source.role == TileRole::solid ? Role::wall : Role::solid, .layer = source.layer};
        if (source.role != TileRole::costly || map_.has_floors) {
            add_all(shapes, def);
        }
        if (source.role == TileRole::costly) {
            const Result<Area> area = scene_.define_area(source.area, source.cost);
            if (!area) {
                fail(area.error().code(), area.error().message());
            }
            def.role = Role::paint;
            def.area = *area;
            add_all(shapes, def);
        }
    }

  private:
    void add_all(std::span<const MapShape* const> shapes, const ShapeDef& def) {
        for (const MapShape* shape : shapes) {
            add_shape(*shape, def);
        }
        add_boxes(def);
    }

    void add_shape(const MapShape& shape, const ShapeDef& def) {
        if (shape.form == Form::box && !map_.lattices[shape.lattice].is_hexagonal()) {
            boxes_[shape.lattice].push_back(&shape);
        } else if (shape.form != Form::polyline) {
            add_polygon(shape.points, def);
        } else if (def.role == Role::wall) {
            for (std::size_t i = 1; i < shape.points.size(); ++i) {
                add_line(shape.points[i - 1], shape.points[i], def);
            }
        }
    }

    void add_line(Vec2 from, Vec2 to, const ShapeDef& def) {
        if (const double size = length(to - from); size > 0) {
            const Vec2 along = (to - from) * (line_thickness / 2 / size);
            const Vec2 across = left_of(along);
            add_polygon(
                std::array{from - along - across, to + along - across, to + along + across, from - along + across},
                def);
        }
    }

    void add_polygon(std::span<const Vec2> outline, ShapeDef def) {
        std::vector<Vec3> points(outline.size());
        std::ranges::transform(outline, points.begin(), flat);
        def.matrix = matrix_;
        finish(scene_.add_polygon(points, def));
    }

    /// Those that have been put by.
    void add_boxes(const ShapeDef& def) {
        for (const auto& [lattice, boxes] : std::exchange(boxes_, {})) {
            CellRect bounds;
            for (const MapShape* box : boxes) {
                bounds = united(bounds, box->cells);
            }
            if (boxes.size() > 1 && cell_count(bounds) <= most_cells_for_box * boxes.size()) {
                add_tile_map(map_.lattices[lattice], bounds, boxes, def);
                continue;
            }
            for (const MapShape* box : boxes) {
                add_polygon(box->points, def);
            }
        }
    }

    void add_tile_map(const TileLattice& lattice, CellRect bounds, const Boxes& boxes, ShapeDef def) {
        const bool is_wall = def.role == Role::wall;
        std::vector<std::uint8_t> cells(cell_count(bounds), is_wall ? 0 : TileMap::blocked);
        for (const MapShape* box : boxes) {
            const auto [x, y, width, height] = box->cells;
            for (std::ptrdiff_t row = y - bounds.y; row < y - bounds.y + height; ++row) {
                std::fill_n(cells.begin() + row * bounds.width + (x - bounds.x), width,
                            is_wall ? TileMap::blocked : def.area);
            }
        }
        const std::vector<Vec2> cell = lattice.outline({bounds.x, bounds.y, 1, 1});
        def.matrix =
            multiply(matrix_, from_columns(flat(cell[1] - cell[0]), flat(cell[3] - cell[0]), {0, 0, 1}, flat(cell[0])));
        finish(scene_.add_tile_map({cells, static_cast<std::size_t>(bounds.width)}, def));
    }

    void finish(ShapeId shape) {
        check_status(scene_);
        scene_.add_to_layer(shape, layer_);
    }

    const MapShapes& map_;
    Scene& scene_;
    std::string_view layer_;
    Matrix matrix_;
    /// By lattice.
    std::map<std::uint32_t, Boxes> boxes_;
};

}  // namespace

void add_to_scene(const MapShapes& map, const ShapeDef& place, Scene& scene) {
    SceneMaker maker(map, place, scene);
    if (!map.has_floors) {
        maker.add_extent();
    }
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<const MapShape*>> by_source;
    for (const MapShape& shape : map.shapes) {
        by_source[{map.sources[shape.source].rank, shape.source}].push_back(&shape);
    }
    for (const auto& [source, shapes] : by_source) {
        maker.add_shapes(shapes);
    }
}

}  // namespace byway::detail
