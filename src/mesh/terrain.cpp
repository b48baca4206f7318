#include "mesh/terrain.hpp"

#include "geometry/shares.hpp"
#include "mesh/disc_sweep.hpp"

namespace byway::detail {
namespace {

/// A body meets at most this many walls in one move.
constexpr int most_slides = 4;

/// Shorter moves are not made. In steps.
constexpr double least_move = 1e-6;

/// A step or a ceiling this near its limit still passes, as in a bake and in carving. In steps.
constexpr double top_slack = 4;

/// The narrowest tread that a bake takes for a stair, in cells.
constexpr double least_tread = 7.0 / 16;

/// How far a floor reaches beyond its outline. In a 3D bake, the outlines at the top and at the foot of a wall both
/// stop short of it, and a body must not drop between them.
double overhang(const Layout& layout) {
    return layout.space == Space::flat || layout.is_authored ? 1
                                                             : layout.rounding.doubtful_edge + steps_per_cell / 16.0;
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

/// One straight move of a body, and all that may be in its way.
class Mover {
  public:
    Mover(const Net& net, const DiscSweep& sweep, double feet, double radius)
        : net_(net), layout_(net.layout), feet_(feet), radius_(radius), sweep_(sweep) {}

    DiscSweep run(const MeshState& mesh) {
        // A tile's walls and panels reach a little way out of it.
        const double margin = reach() + overhang(layout_) + steps_per_cell / 8.0;
        const Box keys = layout_.tiles_round(sweep_.from(), sweep_.from(), margin);
        net_.plain.for_each_in(keys, [&](TileKey key, const Tile& tile) {
            meet_tile(tile);
            mesh.obstacles.for_each_near(key, [&](const Obstacle& obstacle) { meet_obstacle(obstacle); });
        });
        mesh.missing.for_each_in(keys, [&](TileKey key, bool /*mark*/) { meet_unloaded(key); });
        return sweep_;
    }

  private:
    [[nodiscard]] double reach() const { return sweep_.size() + radius_ + 1; }
    [[nodiscard]] Vec2 in_world(Point point) const { return origin_ + to_vec2(point); }
    [[nodiscard]] bool is_near(Point a, Point b) const {
        return near_.meets({{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}});
    }

    void meet_tile(const Tile& tile) {
        origin_ = layout_.origin_of(tile.key);
        const Vec2 at = sweep_.from() - origin_;
        const auto corner = [&](double offset) {
            return round_to_point({std::clamp<double>(at.x + offset, -largest_coordinate, largest_coordinate),
                                   std::clamp<double>(at.y + offset, -largest_coordinate, largest_coordinate)});
        };
        near_ = {corner(-reach() - 1), corner(reach() + 1)};
        if (layout_.space == Space::flat) {
            layout_.is_authored ? meet_polygons(tile) : meet_outlines(tile);
            return;
        }
        for (const Layer& layer : tile.source.surface->layers) {
            meet_walls(layer, feet_ - tile.base());
        }
        for (const Panel& panel : tile.source.surface->panels) {
            if (is_near(panel.from.at, panel.to.at)) {
                meet_panel(panel, feet_ - tile.base());
            }
        }
    }

    /// Authored polygons are where the centre may go, so they have the radius in them already.
    void meet_polygons(const Tile& tile) {
        tile.grid.for_each_near(sweep_.from() - origin_, reach(), [&](std::uint32_t index) {
            for (const Tile::Edge& edge : tile.edges_of(tile.polygons[index])) {
                if (edge.behind == none) {
                    sweep_.meet_wall(in_world(edge.from), in_world(tile.edges[edge.next].from), 0);
                }
            }
        });
    }

    void meet_outlines(const Tile& tile) {
        for (const Layer& layer : tile.source.surface->layers) {
            for_each_edge(layer.outline, [&](RingPoint start, Point end) {
                if (start.wall && is_near(start.at, end)) {
                    sweep_.meet_wall(in_world(start.at), in_world(end), radius_);
                }
            });
        }
    }

    /// Such a wall is known to be more than a step high, but not by how much. Higher up, the panels take over.
    void meet_walls(const Layer& layer, double feet) {
        const double lowest = feet - layout_.climb;
        const double highest = feet + layout_.storey_gap();
        if (layer.ground.high < lowest - 1 || layer.ground.low > highest) {
            return;
        }
        // Outlines are found half a bit short of their walls on average, and that is given back.
        const double distance = radius_ - steps_per_cell / 32.0;
        for (const auto& [from, to] : layer.walls) {
            if (!is_near(from, to)) {
                continue;
            }
            const Vec2 nearest = nearest_on_segment(sweep_.from() - origin_, to_vec2(from), to_vec2(to));
            if (const double floor = layer.ground.height_at(nearest); floor >= lowest - 1 && floor <= highest) {
                sweep_.meet_wall(in_world(from), in_world(to), distance);
            }
        }
    }

    /// Panels include the risers of stairs and the lintels over them. So to panels, a body tapers to a point at a step
    /// over its feet and at its head, as steeply as any way up that a bake allows.
    void meet_panel(const Panel& panel, double feet) {
        const double knee = feet + layout_.climb + top_slack;
        const double head = feet + layout_.height - top_slack;
        const double top_change = double{panel.to.high} - panel.from.high;
        const double bottom_change = double{panel.to.low} - panel.from.low;
        const Shares part = Shares{}
                                .where_positive(panel.from.high - knee, top_change)
                                .where_positive(head - panel.from.low, -bottom_change);
        const Vec2 start = in_world(panel.from.at);
        const Vec2 along = to_vec2(panel.to.at - panel.from.at);
        if (part.is_empty() || along == Vec2{}) {
            return;
        }
        const Vec2 offset = sweep_.from() - start;
        const double nearest = std::clamp(dot(offset, along) / dot(along, along), part.first, part.last);
        const double overlap =
            std::min(panel.from.high + top_change * nearest - knee, head - panel.from.low - bottom_change * nearest);
        const Vec2 a = start + along * part.first;
        const Vec2 b = start + along * part.last;
        const double distance = std::min(radius_, overlap / steepest());
        cross(along, offset) >= 0 ? sweep_.meet_wall(a, b, distance) : sweep_.meet_wall(b, a, distance);
    }

    /// As a rise for each step forwards.
    [[nodiscard]] double steepest() const {
        const Vec2 slope = direction(net_.body.slope);
        return std::max({1.0, layout_.climb / (least_tread * steps_per_cell), slope.y / std::max(slope.x, 1e-3)});
    }

    void meet_obstacle(const Obstacle& obstacle) {
        const auto [low, high] = obstacle.bounds;
        if (obstacle.def.paint || high.z - top_slack < feet_ || low.z + top_slack > feet_ + layout_.height) {
            return;
        }
        const Array<Vec2>& corners = obstacle.corners;
        if (corners.empty()) {
            sweep_.meet_post((plan(low) + plan(high)) * 0.5, (high.x - low.x) / 2 + radius_);
        }
        for (std::size_t i = 0; i < corners.size(); ++i) {
            sweep_.meet_wall(corners[(i + 1) % corners.size()], corners[i], radius_);
        }
    }

    /// Nothing is known of the ground there, so a body waits at the border and does not fall.
    void meet_unloaded(TileKey key) {
        constexpr std::array<Point, 5> clockwise = {{{0, 0}, {0, 1}, {1, 1}, {1, 0}, {0, 0}}};
        for (std::size_t i = 0; i < 4; ++i) {
            sweep_.meet_wall(layout_.origin_of(key + clockwise[i]), layout_.origin_of(key + clockwise[i + 1]), radius_);
        }
    }

    const Net& net_;
    const Layout& layout_;
    double feet_;
    double radius_;
    DiscSweep sweep_;
    /// Of the tile that is being looked at, and the part of it that is within reach.
    Vec2 origin_;
    Box near_;
};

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
    double leeway = 0;
    for (int i = 0; i < most_slides && length(slide) > least_move; ++i) {
        DiscSweep sweep = Mover(net, {at, slide, leeway}, from.z, radius).run(mesh);
        if (i == 0 && sweep.has_hit() && sweep.overlap() > least_move) {
            leeway = sweep.overlap();
            sweep = Mover(net, {at, slide, leeway}, from.z, radius).run(mesh);
        }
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
