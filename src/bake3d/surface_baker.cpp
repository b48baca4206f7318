#include "bake3d/surface_baker.hpp"

#include <iterator>

#include "bake3d/panels.hpp"
#include "geometry/clip.hpp"

namespace byway::detail {
namespace {

std::array<Point, 4> corners_of_square(std::int32_t low, std::int32_t high) {
    return {{{low, low}, {high, low}, {high, high}, {low, high}}};
}

/// Whether a segment comes into a square.
bool enters(Vec2 from, Vec2 to, Vec2 centre, double half_size) {
    const Vec2 along = to - from;
    const Vec2 gap = (from + to) * 0.5 - centre;
    return std::abs(gap.x) <= half_size + std::abs(along.x) / 2 &&
           std::abs(gap.y) <= half_size + std::abs(along.y) / 2 &&
           std::abs(cross(along, gap)) <= half_size * (std::abs(along.x) + std::abs(along.y));
}

}  // namespace

Surface SurfaceBaker::bake(TileKey key, std::span<const std::uint32_t> triangles) {
    tile_.load(soup_, triangles, key, body_);
    Surface surface = {key, tile_.base * steps_per_bit, {}};
    if (const Face* floor = only_floor()) {
        surface.layers.push_back(open_layer(*floor));
    } else {
        find_layers(surface.layers);
        surface.panels = find_panels(tile_, body_);
    }
    surface.layers.shrink_to_fit();
    paint_volumes(surface);
    return surface;
}

/// A floor whose plane covers the tile and its apron, if there is nothing else but what is under that.
const Face* SurfaceBaker::only_floor() const {
    const Vec2 centre = Vec2{0.5, 0.5} * body_.tile_bits();
    const double half_size = centre.x + body_.reach();
    const auto floor = std::ranges::find_if(tile_.faces, [&](const Face& face) {
        return face.kind == FaceKind::floor && squared_distance_outside(face.outline(), centre) < 1e-6;
    });
    if (floor == tile_.faces.end()) {
        return nullptr;
    }
    const auto leaves_it_open = [&](const Face& face) {
        if (face.kind != FaceKind::floor) {
            return std::ranges::all_of(face.corners, [&](Vec3 corner) {
                return corner.z - floor->slope.at(plan(corner)) < face.lowest_blocking(body_);
            });
        }
        for (std::size_t i = 0; i < 3; ++i) {
            if ((face.open_edges >> i & 1) != 0 &&
                enters(plan(face.corners[i]), plan(face.corners[(i + 1) % 3]), centre, half_size)) {
                return false;
            }
        }
        return face.area == floor->area && (face.slope - floor->slope).is_within(height_slack, centre, half_size);
    };
    return std::ranges::all_of(tile_.faces, leaves_it_open) ? &*floor : nullptr;
}

Layer SurfaceBaker::open_layer(const Face& floor) {
    Layer layer;
    for (const Point corner : corners_of_square(0, body_.tile_cells * steps_per_cell)) {
        layer.outline.points.push_back({corner, false});
    }
    layer.outline.end_ring();
    const double half_size = body_.tile_bits() / 2.0;
    const double middle = floor.slope.at({half_size, half_size});
    layer.ground.plane = plane_of(floor.slope);
    layer.ground.low = static_cast<float>((middle - floor.slope.spread(half_size)) * steps_per_bit);
    layer.ground.high = static_cast<float>((middle + floor.slope.spread(half_size)) * steps_per_bit);
    paint_all(layer, floor.area);
    return layer;
}

void SurfaceBaker::find_layers(Array<Layer>& layers) {
    tile_.list_by_block(body_);
    block_pass_.run();
    linker_.run();
    components_.run(linker_);
    wall_finder_.prepare();
    if (!components_.rivals().empty()) {
        layering_.prepare(components_.rivals());
    }
    for (std::uint32_t component = 0; component < components_.count(); ++component) {
        const std::span<const std::uint32_t> set = components_.nodes_of(component);
        if (set.empty()) {
            continue;
        }
        if (!components_.lies_over_itself(component)) {
            layers.push_back(make_layer(set, {}));
            continue;
        }
        layering_.start(set);
        while (const LayerNodes* layer = layering_.next_layer()) {
            layers.push_back(make_layer(layer->all, layer->shared));
        }
    }
}

Layer SurfaceBaker::make_layer(std::span<const std::uint32_t> set, std::span<const std::uint32_t> shared) {
    Layer layer;
    layer.outline = straightener_.run(tracer_.run(set), false);
    layer.shared = straightener_.run(tracer_.run(shared), false);
    layer.ground = ground_maker_.run(set);
    layer.walls = wall_finder_.run(layer);
    paint_floor_areas(layer, set);
    return layer;
}

/// Each area is straightened by itself, and so is grown by a bit to leave no slivers of plain ground between two.
void SurfaceBaker::paint_floor_areas(Layer& layer, std::span<const std::uint32_t> set) {
    std::uint64_t areas = 0;
    for (const std::uint32_t node : set) {
        areas |= std::uint64_t{1} << nodes_.all[node].area;
    }
    // The lowest area is the background, so it needs no outline.
    paint_all(layer, static_cast<Area>(std::countr_zero(areas)));
    Array<std::uint32_t> members;
    Array<RingPoint> reversed;
    for (areas &= areas - 1; areas != 0; areas &= areas - 1) {
        const auto area = static_cast<Area>(std::countr_zero(areas));
        members.clear();
        std::ranges::copy_if(set, std::back_inserter(members),
                             [&](std::uint32_t node) { return nodes_.all[node].area == area; });
        const Rings rings = straightener_.run(tracer_.run(members), true);
        overlay_.clear();
        for (std::size_t i = 0; i < rings.size(); ++i) {
            reversed.assign(rings[i].rbegin(), rings[i].rend());
            offsetter_.add_shrunk(reversed, steps_per_bit, overlay_, 0);
        }
        const auto is_grown = [](std::span<const std::int32_t> windings) {
            return static_cast<Label>(windings[0] < 0);
        };
        paint(layer, {outline_of(overlay_.run(is_grown))}, area, overlay_);
    }
}

void SurfaceBaker::paint_all(Layer& layer, Area area) const {
    const std::array<Point, 4> corners = corners_of_square(0, body_.tile_cells * steps_per_cell);
    for (std::size_t i = 0; i < corners.size() && area != 0; ++i) {
        layer.areas.push_back({corners[i], corners[(i + 1) % 4], area});
    }
}

void SurfaceBaker::paint_volumes(Surface& surface) {
    const double size = body_.tile_bits();
    const Vec2 origin = to_vec2(surface.key) * size;
    const Bounds column = {{origin.x, origin.y, -infinity}, {origin.x + size, origin.y + size, infinity}};
    Array<Vec3> polygon;
    Array<Vec3> scratch;
    for (const Paint& volume : soup_.paints) {
        if (volume.bounds.max.x <= column.min.x || volume.bounds.min.x >= column.max.x ||
            volume.bounds.max.y <= column.min.y || volume.bounds.min.y >= column.max.y) {
            continue;
        }
        Prism prism = {{},
                       (volume.bounds.min.z - tile_.base - body_.climb) * steps_per_bit,
                       (volume.bounds.max.z - tile_.base + height_slack) * steps_per_bit};
        const auto on_lattice = [&](Vec3 point) { return round_to_point((plan(point) - origin) * steps_per_bit); };
        for (const std::array<Vec3, 3>& triangle : volume.footprint) {
            polygon.assign(triangle.begin(), triangle.end());
            clip(polygon, column, scratch);
            for (std::size_t i = 0; i < polygon.size(); ++i) {
                prism.footprint.push_back({on_lattice(polygon[i]), on_lattice(polygon[(i + 1) % polygon.size()])});
            }
        }
        for (Layer& layer : surface.layers) {
            paint(layer, prism, volume.area, overlay_);
        }
    }
}

}  // namespace byway::detail
