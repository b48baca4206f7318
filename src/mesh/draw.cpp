// A mesh for the drawing interface. Polygons have no heights of their own, so they are draped over the ground.
#include "core/float_mode.hpp"
#include "geometry/clip.hpp"
#include "mesh/islands.hpp"
#include "mesh/mesh_data.hpp"

namespace byway {

using namespace detail;

namespace {

class PolygonDrawer {
  public:
    PolygonDrawer(const Layout& layout, const Tile& tile, const Tile::Polygon& polygon, std::uint32_t island,
                  Canvas& canvas)
        : layout_(layout), tile_(tile), polygon_(polygon), ground_(*polygon.ground), island_(island), canvas_(canvas) {}

    void draw_ground() {
        Array<Array<Vec3>> pieces(1);
        for (const Tile::Edge& edge : tile_.edges_of(polygon_)) {
            pieces[0].push_back(on_ground(to_vec2(edge.from)));
        }
        while (!pieces.empty()) {
            const Array<Vec3> piece = std::move(pieces.back());
            pieces.pop_back();
            if (!split_if_uneven(piece, pieces)) {
                draw_fan(piece);
            }
        }
    }

    void draw_edges() {
        for (std::uint32_t edge = polygon_.first_edge; edge < polygon_.first_edge + polygon_.edge_count; ++edge) {
            const Point from = tile_.edges[edge].from;
            const Point to = tile_.edges[polygon_.after(edge)].from;
            const DrawKind kind = tile_.edges[edge].behind == none ? DrawKind::outline : DrawKind::polygon_edge;
            if (canvas_.wants(kind) && (kind == DrawKind::outline || from < to)) {
                draw_line(on_ground(to_vec2(from)), on_ground(to_vec2(to)), kind);
            }
        }
    }

  private:
    static constexpr double sample_spacing = 2 * steps_per_cell;

    [[nodiscard]] Vec3 on_ground(Vec2 point) const { return {point.x, point.y, ground_.height_at(point)}; }
    [[nodiscard]] Vec3 to_world(Vec3 point) const {
        const Vec2 origin = layout_.origin_of(tile_.key);
        return layout_.to_world(point + Vec3{origin.x, origin.y, tile_.base()});
    }
    [[nodiscard]] bool is_near_ground(Vec3 point) const {
        return std::abs(point.z - ground_.height_at(plan(point))) <= layout_.height_error;
    }

    [[nodiscard]] bool is_near_ground(Vec3 from, Vec3 to) const {
        const int samples = ground_.is_one_plane() ? 0 : 2 + floor_to_int(length(plan(to - from)) / sample_spacing);
        for (int i = 1; i < samples; ++i) {
            if (!is_near_ground(from + (to - from) * (static_cast<double>(i) / samples))) {
                return false;
            }
        }
        return true;
    }

    /// Tries lines across each triangle of the fan.
    [[nodiscard]] bool is_near_ground(const Array<Vec3>& piece) const {
        for (std::size_t i = 2; i < piece.size() && !ground_.is_one_plane(); ++i) {
            const Vec3 far_side = piece[i] - piece[i - 1];
            const int lines = 1 + floor_to_int(length(plan(far_side)) / sample_spacing);
            for (int line = 0; line <= lines; ++line) {
                if (!is_near_ground(piece[0], piece[i - 1] + far_side * (static_cast<double>(line) / lines))) {
                    return false;
                }
            }
            if (!is_near_ground(piece[i - 1], piece[i])) {
                return false;
            }
        }
        return true;
    }

    bool split_if_uneven(const Array<Vec3>& piece, Array<Array<Vec3>>& pieces) {
        Bounds bounds = no_bounds;
        for (const Vec3 point : piece) {
            include(bounds, point);
        }
        const Vec3 size = bounds.max - bounds.min;
        if (std::max(size.x, size.y) <= 1.5 * steps_per_cell || is_near_ground(piece)) {
            return false;
        }
        double Vec3::* const axis = size.x > size.y ? &Vec3::x : &Vec3::y;
        const double middle = (bounds.min.*axis + bounds.max.*axis) / 2;
        for (const double sign : {1, -1}) {
            Array<Vec3>& half = pieces.emplace_back(piece);
            clip(half, axis, round_to_int(middle / steps_per_cell) * steps_per_cell, sign, scratch_);
            for (Vec3& point : half) {
                point = on_ground(plan(point));
            }
        }
        return true;
    }

    void draw_fan(const Array<Vec3>& piece) {
        const bool mirrored = layout_.space == Space::y_up;
        for (std::size_t i = 2; i < piece.size(); ++i) {
            if (cross(plan(piece[i - 1] - piece[0]), plan(piece[i] - piece[0])) > 0) {
                canvas_.triangle(to_world(piece[0]), to_world(piece[mirrored ? i : i - 1]),
                                 to_world(piece[mirrored ? i - 1 : i]), {DrawKind::ground, polygon_.area, island_});
            }
        }
    }

    void draw_line(Vec3 from, Vec3 to, DrawKind kind) {
        scratch_.assign(1, to);
        while (!scratch_.empty()) {
            const Vec3 next = scratch_.back();
            if (length(plan(next - from)) > steps_per_cell && !is_near_ground(from, next)) {
                scratch_.push_back(on_ground(plan(from + next) * 0.5));
                continue;
            }
            canvas_.line(to_world(from), to_world(next), {kind, polygon_.area, island_});
            from = next;
            scratch_.pop_back();
        }
    }

    const Layout& layout_;
    const Tile& tile_;
    const Tile::Polygon& polygon_;
    const Ground& ground_;
    std::uint32_t island_;
    Canvas& canvas_;
    Array<Vec3> scratch_;
};

void draw_obstacle(const Obstacle& obstacle, const Layout& layout, Canvas& canvas) {
    const ObstacleDef& def = obstacle.def;
    const DrawTag tag = {def.paint ? DrawKind::painted : DrawKind::obstacle, def.paint.value_or(0), def.user_data};
    if (!canvas.wants(tag.kind)) {
        return;
    }
    Array<Vec2> ring;
    obstacle.outline(0, ring);
    const auto line = [&](Vec2 from, double from_height, Vec2 to, double to_height) {
        canvas.line(layout.to_world({from.x, from.y, from_height}), layout.to_world({to.x, to.y, to_height}), tag);
    };
    const bool is_flat = layout.space == Space::flat;
    const double low = is_flat ? 0 : obstacle.bounds.min.z;
    const double high = obstacle.bounds.max.z;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 next = ring[(i + 1) % ring.size()];
        line(ring[i], low, next, low);
        if (!is_flat) {
            line(ring[i], high, next, high);
            line(ring[i], low, ring[i], high);
        }
    }
}

/// An arc from one end to the other. It bows up, or in a flat world to the left.
void draw_arc(Vec3 from, Vec3 to, bool two_way, const Layout& layout, DrawTag tag, Canvas& canvas) {
    constexpr int pieces = 12;
    const Vec2 across = left_of(plan(to - from));
    const Vec3 sideways = length(across) > 0 ? Vec3{across.x, across.y, 0} * (1 / length(across)) : Vec3{1, 0, 0};
    const Vec3 bow = (layout.space == Space::flat ? sideways : Vec3{0, 0, 1}) * (0.8 * length(across));
    const auto at = [&](int piece) {
        const double share = static_cast<double>(piece) / pieces;
        return from + (to - from) * share + bow * (share * (1 - share));
    };
    const auto line = [&](Vec3 a, Vec3 b) { canvas.line(layout.to_world(a), layout.to_world(b), tag); };
    const auto arrowhead = [&](Vec3 tip, Vec3 before) {
        const double size = length(before - tip);
        const Vec3 back = (before - tip) * (size > 0 ? std::min(2.0, layout.snap_range / 4 / size) : 0);
        const Vec3 wing = layout.space == Space::flat ? Vec3{-back.y, back.x, 0} : sideways * length(back);
        line(tip, tip + back + wing * 0.4);
        line(tip, tip + back - wing * 0.4);
    };
    for (int piece = 0; piece < pieces; ++piece) {
        line(at(piece), at(piece + 1));
    }
    arrowhead(to, at(pieces - 1));
    if (two_way) {
        arrowhead(from, at(1));
    }
}

/// A wide link is drawn as its first and last usable lanes, and the lines between their ends.
void draw_link(const LinkDef& def, const Attachment& attachment, const Layout& layout, Canvas& canvas) {
    const Lane* first = nullptr;
    const Lane* last = nullptr;
    for (const Lane& lane : attachment.lanes) {
        last = lane.is_usable() ? &lane : last;
        first = first != nullptr ? first : last;
    }
    const DrawKind usable = def.enabled ? DrawKind::link : DrawKind::link_off;
    const DrawTag tag = {first != nullptr ? usable : DrawKind::link_loose, def.area, def.user_data};
    if (!canvas.wants(tag.kind)) {
        return;
    }
    if (first == nullptr) {
        draw_arc(layout.to_steps(def.from), layout.to_steps(def.to), def.two_way, layout, tag, canvas);
        return;
    }
    const auto end = [&](const Lane* lane, std::size_t which) { return lane->ends[which].position(layout); };
    draw_arc(end(first, 0), end(first, 1), def.two_way, layout, tag, canvas);
    if (last != first) {
        draw_arc(end(last, 0), end(last, 1), def.two_way, layout, tag, canvas);
        canvas.line(layout.to_world(end(first, 0)), layout.to_world(end(last, 0)), tag);
        canvas.line(layout.to_world(end(first, 1)), layout.to_world(end(last, 1)), tag);
    }
}

}  // namespace

void NavMesh::draw(Canvas& canvas, int size) const {
    const Net* net = MeshData::net_of(*this, size);
    if (net == nullptr) {
        return;
    }
    const AllocatorScope scope(data_->allocator);
    const FloatModeScope mode;
    const Islands islands(net->tiles);
    for (const Tile* tile : net->tiles.list()) {
        for (const Tile::Polygon& polygon : tile->polygons) {
            PolygonDrawer drawer(net->layout, *tile, polygon, islands.of(*tile, polygon), canvas);
            if (canvas.wants(DrawKind::ground)) {
                drawer.draw_ground();
            }
            drawer.draw_edges();
        }
    }
    data_->obstacles.for_each(
        [&](std::uint32_t, const Obstacle& obstacle) { draw_obstacle(obstacle, net->layout, canvas); });
    data_->links.for_each([&](std::uint32_t index, const Link& link) {
        draw_link(link.def, *net->attachments.find(slot_key(index)), net->layout, canvas);
    });
}

}  // namespace byway
