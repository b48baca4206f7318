#include "crowd/walls.hpp"

namespace byway::detail {
namespace {

/// A wall that is further round than this many polygons is missed, but still stops the move itself.
constexpr std::size_t most_polygons = 12;
constexpr std::size_t most_openings = 24;
/// A clearing reaches this many radii beyond what was asked. A wider one lasts longer, but takes more reading.
constexpr double clearing_margin = 4;

/// How an edge lies to a point.
struct EdgeView {
    EdgeView(Vec2 from, Vec2 to, Vec2 point)
        : along(to - from),
          squared(dot(along, along)),
          inside(cross(along, point - from)),
          share(dot(point - from, along)) {}

    [[nodiscard]] double squared_distance() const {
        const double past = std::max(std::abs(2 * share - squared) - squared, 0.0) / 2;
        return (inside * inside + past * past) / squared;
    }
    /// Whether the point is beside the edge, and no more than a step behind it.
    [[nodiscard]] bool is_faced() const {
        return share >= 0 && share <= squared && inside * std::abs(inside) >= -squared;
    }

    Vec2 along;
    double squared;
    /// How far the point is to the edge's left, and along it from its start, times the edge's length.
    double inside;
    double share;
};

/// Spreads from an agent's polygon, over the nearest edge first. Distances are squared, and in steps.
class WallSearch {
  public:
    WallSearch(Agent& agent, const World& world, double reach)
        : agent_(agent), turf_(world.turf(agent)), reach_(squared_steps(reach)) {
        // A body that the game moves gets a new foothold on each step.
        const double margin = agent.traits.drive == Drive::crowd ? clearing_margin * agent.traits.radius : 0;
        clear_ = squared_steps(reach + margin);
    }

    /// Calls `goes_on(view)` for each wall within reach. If that never returns false, it renews the clearing.
    template <typename Visit>
    bool run(Visit goes_on) {
        std::optional<Place> place = Place{agent_.foothold.tile, agent_.foothold.polygon, none};
        for (; place; place = cross_nearest()) {
            if (!look_round(*place, goes_on)) {
                return false;
            }
        }
        // A step less, so that rounding cannot make the disc's answers differ from the mesh's.
        agent_.foothold.clearing = {agent_.anchor(), (std::sqrt(clear_) - 1) * turf_.step};
        return true;
    }

    [[nodiscard]] NearWall wall_of(const EdgeView& view) const {
        const double size = std::sqrt(view.squared);
        return {left_of(view.along) * (-1 / size), std::max(view.inside / size, 0.0) * turf_.step};
    }

  private:
    struct Place {
        const Tile* tile;
        std::uint32_t polygon;
        std::uint32_t entrance;
    };
    /// An edge that has a polygon behind it.
    struct Opening {
        const Tile* tile;
        std::uint32_t edge;
        double distance;
    };

    [[nodiscard]] double squared_steps(double length) const { return length / turf_.step * (length / turf_.step); }

    [[nodiscard]] bool is_wall(const Tile& tile, std::uint32_t edge) const {
        if (tile.edges[edge].behind == none || turf_.walkable.excluded == 0) {
            return tile.edges[edge].behind == none;
        }
        const auto [other, entrance] = behind(turf_.walkable.tiles, tile, edge);
        return !turf_.walkable.allows(other->polygons[other->edges[entrance].polygon].area);
    }

    template <typename Visit>
    bool look_round(const Place& place, Visit& goes_on) {
        seen_[seen_count_++] = place;
        const Tile& tile = *place.tile;
        const Tile::Polygon& polygon = tile.polygons[place.polygon];
        const Vec2 at = turf_.in_tile(tile, agent_.anchor());
        for (std::uint32_t edge = polygon.first_edge; edge < polygon.first_edge + polygon.edge_count; ++edge) {
            const EdgeView view(to_vec2(tile.edges[edge].from), to_vec2(tile.edges[tile.after(edge)].from), at);
            const double distance = view.squared_distance();
            if (distance > std::max(reach_, clear_) || edge == place.entrance) {
                continue;
            }
            const bool is_shut = is_wall(tile, edge);
            if (!is_shut && opening_count_ < most_openings) {
                openings_[opening_count_++] = {&tile, edge, distance};
                continue;
            }
            clear_ = std::min(clear_, distance);
            // What lies behind a far edge and comes near again is on another storey.
            if (is_shut && std::max(distance, furthest_crossed_) <= reach_ && view.is_faced() && !goes_on(view)) {
                return false;
            }
        }
        return true;
    }

    /// The next polygon that may hold a wall within reach, or one that narrows the clearing.
    std::optional<Place> cross_nearest() {
        while (opening_count_ > 0) {
            Opening& nearest =
                *std::ranges::min_element(std::span(openings_).first(opening_count_), {}, &Opening::distance);
            const Opening opening = std::exchange(nearest, openings_[--opening_count_]);
            if (opening.distance > std::max(reach_, clear_) || seen_count_ == most_polygons) {
                clear_ = std::min(clear_, opening.distance);
                break;
            }
            furthest_crossed_ = std::max(furthest_crossed_, opening.distance);
            const auto [tile, entrance] = behind(turf_.walkable.tiles, *opening.tile, opening.edge);
            const Place next = {tile, tile->edges[entrance].polygon, entrance};
            const auto is_next = [&](const Place& place) {
                return place.polygon == next.polygon && place.tile == next.tile;
            };
            if (std::ranges::none_of(std::span(seen_).first(seen_count_), is_next)) {
                return next;
            }
        }
        return std::nullopt;
    }

    Agent& agent_;
    Turf turf_;
    double reach_;
    /// No wall that has been seen is nearer, and nor is any edge that has been given up.
    double clear_ = 0;
    double furthest_crossed_ = 0;
    std::array<Place, most_polygons> seen_;
    std::size_t seen_count_ = 0;
    std::array<Opening, most_openings> openings_;
    std::size_t opening_count_ = 0;
};

}  // namespace

void add_walls_near(Agent& agent, const World& world, double reach, Array<NearWall>& walls) {
    if (!agent.foothold.clearing.holds(agent.anchor(), reach)) {
        WallSearch search(agent, world, reach);
        search.run([&](const EdgeView& view) {
            walls.push_back(search.wall_of(view));
            return true;
        });
    }
}

bool has_wall_near(Agent& agent, const World& world, double reach) {
    return !agent.foothold.clearing.holds(agent.anchor(), reach) &&
           !WallSearch(agent, world, reach).run([](const EdgeView& /*view*/) { return false; });
}

}  // namespace byway::detail
