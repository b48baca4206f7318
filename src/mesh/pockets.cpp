#include "mesh/pockets.hpp"

#include <ranges>

namespace byway::detail {
namespace {

using Turn = Tile::Edge::Turn;

class PocketFinder {
  public:
    explicit PocketFinder(Tile& tile) : tile_(tile), edges_(tile.edges) {}

    void run() {
        peel();
        if (!entrances_.empty()) {
            number();
            find_trunk_walls();
        }
        for (const Tile::Polygon& polygon : tile_.polygons) {
            list_exits(polygon);
        }
    }

  private:
    /// What is left of a polygon's ways out.
    struct Ways {
        std::uint32_t count = 0;
        /// The edges behind them, joined by exclusive or, which leaves the last one as it is.
        std::uint32_t behind = 0;
    };

    [[nodiscard]] std::uint32_t polygon_behind(std::uint32_t edge) const { return edges_[edges_[edge].behind].polygon; }
    [[nodiscard]] bool is_in_pocket(std::uint32_t polygon) const {
        return !tile_.pockets.empty() && tile_.pockets[polygon].mouth != none;
    }

    /// Takes off polygons that have one way out, until there are none.
    void peel() {
        Array<Ways> ways(tile_.polygons.size());
        for (const Tile::Edge& edge : edges_) {
            if (edge.behind != none) {
                ++ways[edge.polygon].count;
                ways[edge.polygon].behind ^= edge.behind;
            }
        }
        for (std::uint32_t leaf = 0; leaf < ways.size(); ++leaf) {
            for (std::uint32_t polygon = leaf; ways[polygon].count == 1 && Tile::is_inside(ways[polygon].behind);) {
                const std::uint32_t entrance = ways[polygon].behind;
                const std::uint32_t outer = edges_[entrance].polygon;
                if (tile_.polygons[outer].area != tile_.polygons[polygon].area) {
                    break;
                }
                edges_[entrance].leads_to_pocket = true;
                entrances_.push_back(entrance);
                ways[polygon].count = 0;
                --ways[outer].count;
                ways[outer].behind ^= edges_[entrance].behind;
                polygon = outer;
            }
        }
    }

    /// Numbers the polygons so that each is followed by those that lie deeper behind it.
    void number() {
        Array<Tile::Pocket>& pockets = tile_.pockets;
        pockets.resize(tile_.polygons.size());
        for (const std::uint32_t entrance : entrances_) {
            Tile::Pocket& inner = pockets[polygon_behind(entrance)];
            Tile::Pocket& outer = pockets[edges_[entrance].polygon];
            inner.place = outer.count;
            outer.count += inner.count;
        }
        for (const std::uint32_t entrance : std::views::reverse(entrances_)) {
            Tile::Pocket& inner = pockets[polygon_behind(entrance)];
            const Tile::Pocket& outer = pockets[edges_[entrance].polygon];
            inner.place += outer.place;
            inner.mouth = outer.mouth != none ? outer.mouth : entrance;
        }
    }

    void find_trunk_walls() {
        tile_.trunk_vertices.resize(tile_.vertices.size());
        for (std::uint32_t index = 0; index < edges_.size(); ++index) {
            Tile::Edge& edge = edges_[index];
            if (edge.turn == Turn::never) {
                continue;
            }
            if (is_in_pocket(edge.polygon)) {
                edge.turn = Turn::in_pocket;
            } else if (is_closed(index) && tile_.vertices[edge.vertex].first_edge != none) {
                find_trunk_walls_from(index);
            }
        }
    }

    [[nodiscard]] bool is_closed(std::uint32_t edge) const {
        return edges_[edge].behind == none || edges_[edge].leads_to_pocket;
    }

    /// The trunk's part of a fan that runs from wall to wall is in one piece, as no pocket lies between two of its
    /// polygons.
    void find_trunk_walls_from(std::uint32_t first) {
        std::uint32_t last = tile_.before(first);
        while (!is_closed(last)) {
            last = tile_.before(edges_[last].behind);
        }
        const Tile::Vertex walls = tile_.vertex_between(first, last);
        tile_.trunk_vertices[edges_[first].vertex] = walls;
        if (walls.juts()) {
            return;
        }
        for (std::uint32_t edge = first;; edge = edges_[tile_.before(edge)].behind) {
            edges_[edge].turn = Turn::into_pocket;
            if (tile_.before(edge) == last) {
                return;
            }
        }
    }

    void list_exits(const Tile::Polygon& polygon) {
        const std::uint32_t first = polygon.first_edge;
        const std::uint32_t end = first + polygon.edge_count;
        const bool is_trunk = !is_in_pocket(edges_[first].polygon);
        const auto is_exit = [&](std::uint32_t edge) {
            return is_trunk ? !is_closed(edge) : edges_[edge].behind != none;
        };
        std::uint32_t next = first;
        while (next + 1 < end && !is_exit(next)) {
            ++next;
        }
        for (std::uint32_t edge = end; edge-- > first;) {
            edges_[edge].next_exit = next & Tile::Edge::most_indices;
            next = is_exit(edge) ? edge : next;
        }
    }

    Tile& tile_;
    Array<Tile::Edge>& edges_;
    /// The edges that lead into pockets, each after those that lie deeper behind it.
    Array<std::uint32_t> entrances_;
};

}  // namespace

void find_pockets(Tile& tile) { PocketFinder(tile).run(); }

}  // namespace byway::detail
