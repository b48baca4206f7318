#include "mesh/terrain.hpp"

namespace byway::detail {
namespace {

/// A body is never thinner than this, so that it is always on one side of a wall. In steps.
constexpr double least_radius = 1;

/// A body meets at most this many walls in one move.
constexpr int most_slides = 4;

/// A move that closes on a wall by less than this share of its length runs along it.
constexpr double grazing = 1e-9;

/// How far a floor reaches beyond its outline. In a 3D bake, the outlines at the top and at the foot of a wall both
/// stop short of it, and a body must not drop between them.
double overhang(const Layout& layout) {
    return layout.space == Space::flat || layout.is_authored ? 1 : layout.rounding.doubtful_edge + 16;
}

template <typename Visit>
void for_each_edge(const Rings& rings, Visit visit) {
    for (std::size_t index = 0; index < rings.size(); ++index) {
        const std::span<const RingPoint> ring = rings[index];
        for (std::size_t from = ring.size() - 1, to = 0; to < ring.size(); from = to++) {
            visit(ring[from], ring[to].at);
        }
    }
}

/// What an edge adds to the winding number round a point.
int winding_of(Vec2 from, Vec2 to, Vec2 point) {
    if ((from.y <= point.y) == (to.y <= point.y) || (cross(to - from, point - from) > 0) != (to.y > from.y)) {
        return 0;
    }
    return to.y > from.y ? 1 : -1;
}

bool reaches(const Rings& rings, Vec2 point, double slack) {
    int winding = 0;
    bool is_near = false;
    for_each_edge(rings, [&](RingPoint start, Point end) {
        const Vec2 from = to_vec2(start.at);
        const Vec2 to = to_vec2(end);
        if (std::min(from.y, to.y) <= point.y + slack && std::max(from.y, to.y) >= point.y - slack) {
            const Vec2 gap = point - nearest_on_segment(point, from, to);
            is_near = is_near || dot(gap, gap) <= slack * slack;
            winding += winding_of(from, to, point);
        }
    });
    return is_near || winding > 0;
}

/// Calls `visit(ground)` for the floors of a tile that reach a point and may have heights that `is_wanted`.
template <typename IsWanted, typename Visit>
void for_each_floor(const Tile& tile, const Layout& layout, Vec2 at, IsWanted is_wanted, Visit visit) {
    const double slack = overhang(layout);
    if (layout.is_authored) {
        tile.grid.for_each_near(at, slack, [&](std::uint32_t index) {
            const Tile::Polygon& polygon = tile.polygons[index];
            if (is_wanted(*polygon.ground) && length(nearest_in(tile.edges_of(polygon), at) - at) <= slack) {
                visit(*polygon.ground);
            }
        });
        return;
    }
    for (const Layer& layer : tile.source.surface->layers) {
        if (is_wanted(layer.ground) && reaches(layer.outline, at, slack)) {
            visit(layer.ground);
        }
    }
}

/// A disc that moves in a straight line, and the first thing that it meets.
class Sweep {
  public:
    Sweep(Vec2 from, Vec2 move, double radius) : from_(from), move_(move), radius_(radius), size_(length(move)) {}

    [[nodiscard]] Vec2 from() const { return from_; }
    /// Nothing further than this from the start can be met.
    [[nodiscard]] double reach() const { return size_ + radius_; }
    [[nodiscard]] bool has_hit() const { return share_ < 1; }
    /// How much of the move is free.
    [[nodiscard]] double share() const { return share_; }
    /// Of unit length, away from what was met.
    [[nodiscard]] Vec2 normal() const { return normal_; }

    void meet_post(Vec2 centre, double radius) {
        const Vec2 away = from_ - centre;
        const double closing = -dot(away, move_);
        const double beside = cross(away, move_);
        const double room = (radius_ + radius) * (radius_ + radius) * size_ * size_ - beside * beside;
        if (closing > 0 && room > 0) {
            const double share = std::max(0.0, (closing - std::sqrt(room)) / (size_ * size_));
            const Vec2 normal = away + move_ * share;
            note(share, normal * (1 / length(normal)));
        }
    }

    /// The open side is on the left. From behind, only its ends are in the way.
    void meet_wall(Vec2 a, Vec2 b) {
        const Vec2 gap = from_ - nearest_on_segment(from_, a, b);
        if (dot(gap, gap) > reach() * reach()) {
            return;
        }
        const Vec2 along = b - a;
        if (dot(gap, gap) <= radius_ * radius_) {
            if (cross(along, gap) >= 0 && (gap != Vec2{} || along != Vec2{})) {
                const Vec2 normal = dot(gap, gap) > grazing ? gap : left_of(along);
                note(0, normal * (1 / length(normal)));
            }
            return;
        }
        meet_post(a, 0);
        meet_post(b, 0);
        if (cross(along, move_) < 0 && cross(along, gap) > 0) {
            const Vec2 normal = left_of(along) * (1 / length(along));
            const double share = std::max(0.0, (dot(from_ - a, normal) - radius_) / -dot(move_, normal));
            const double place = dot(from_ + move_ * share - a, along);
            if (place >= 0 && place <= dot(along, along)) {
                note(share, normal);
            }
        }
    }

  private:
    void note(double share, Vec2 normal) {
        if (share < share_ && dot(normal, move_) < -grazing * size_) {
            share_ = share;
            normal_ = normal;
        }
    }

    Vec2 from_;
    Vec2 move_;
    double radius_;
    double size_;
    double share_ = 1;
    Vec2 normal_;
};

void meet_obstacle(const Obstacle& obstacle, const Layout& layout, double feet, Sweep& sweep) {
    const auto [low, high] = obstacle.bounds;
    if (obstacle.def.paint || high.z - 4 < feet || low.z + 4 > feet + layout.height) {
        return;
    }
    const Array<Vec2>& corners = obstacle.corners;
    if (corners.empty()) {
        sweep.meet_post((plan(low) + plan(high)) * 0.5, (high.x - low.x) / 2);
    }
    for (std::size_t i = 0; i < corners.size(); ++i) {
        sweep.meet_wall(corners[(i + 1) % corners.size()], corners[i]);
    }
}

void meet_unloaded(TileKey key, const Layout& layout, Sweep& sweep) {
    constexpr std::array<Point, 5> clockwise = {{{0, 0}, {0, 1}, {1, 1}, {1, 0}, {0, 0}}};
    for (std::size_t i = 0; i < 4; ++i) {
        sweep.meet_wall(layout.origin_of(key + clockwise[i]), layout.origin_of(key + clockwise[i + 1]));
    }
}

void meet_tile(const Net& net, const Tile& tile, double feet, Sweep& sweep) {
    const Layout& layout = net.layout;
    const Vec2 origin = layout.origin_of(tile.key);
    if (layout.is_authored && layout.space == Space::flat) {
        tile.grid.for_each_near(sweep.from() - origin, sweep.reach(), [&](std::uint32_t index) {
            for (const Tile::Edge& edge : tile.edges_of(tile.polygons[index])) {
                if (edge.behind == none) {
                    sweep.meet_wall(origin + to_vec2(edge.from), origin + to_vec2(tile.edges[edge.next].from));
                }
            }
        });
    }
    for (const Layer& layer : tile.source.surface->layers) {
        for_each_edge(layer.outline, [&](RingPoint start, Point end) {
            const Vec2 a = origin + to_vec2(start.at);
            const Vec2 b = origin + to_vec2(end);
            const Vec2 at = nearest_on_segment(sweep.from(), a, b);
            if (!start.wall || a == b || length(at - sweep.from()) > sweep.reach()) {
                return;
            }
            const double floor = tile.base() + layer.ground.height_at(at - origin);
            const Vec2 beyond = at - left_of(b - a) * (2 * overhang(layout) / length(b - a));
            const double top = floor_under(net, {beyond.x, beyond.y, floor}, infinity).value_or(-infinity);
            if (layout.space == Space::flat || (floor < feet + layout.height && top > feet + layout.climb)) {
                sweep.meet_wall(a, b);
            }
        });
    }
}

void meet_all(const MeshState& mesh, const Net& net, double feet, Sweep& sweep) {
    const Box keys = net.layout.tiles_round(sweep.from(), sweep.from(), sweep.reach());
    net.plain.for_each_in(keys, [&](TileKey key, const Tile& tile) {
        meet_tile(net, tile, feet, sweep);
        mesh.obstacles.for_each_near(
            key, [&](const Obstacle& obstacle) { meet_obstacle(obstacle, net.layout, feet, sweep); });
    });
    mesh.missing.for_each_in(keys, [&](TileKey key, bool /*mark*/) { meet_unloaded(key, net.layout, sweep); });
}

}  // namespace

std::optional<double> floor_under(const Net& net, Vec3 point, double rise) {
    const Layout& layout = net.layout;
    double best = -infinity;
    const Box keys = layout.tiles_round(plan(point), plan(point), overhang(layout));
    net.plain.for_each_in(keys, [&](TileKey key, const Tile& tile) {
        const Vec2 at = plan(point) - layout.origin_of(key);
        const auto is_wanted = [&](const Ground& ground) {
            return tile.base() + ground.low <= point.z + rise && tile.base() + ground.high > best;
        };
        for_each_floor(tile, layout, at, is_wanted, [&](const Ground& ground) {
            if (const double height = tile.base() + ground.height_at(at); height <= point.z + rise) {
                best = std::max(best, height);
            }
        });
    });
    return best > -infinity ? std::optional(best) : std::nullopt;
}

Vec2 bump_along(const MeshState& mesh, const Net& net, Vec3 from, Vec2 move, double radius) {
    Vec2 at = plan(from);
    Vec2 slide = move;
    for (int i = 0; i < most_slides && dot(slide, slide) > grazing; ++i) {
        Sweep sweep(at, slide, std::max(radius, least_radius));
        meet_all(mesh, net, from.z, sweep);
        at = at + slide * sweep.share();
        if (!sweep.has_hit()) {
            break;
        }
        move = move * (1 - sweep.share());
        slide = move - sweep.normal() * dot(move, sweep.normal());
    }
    return at;
}

}  // namespace byway::detail
