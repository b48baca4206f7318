// The tiles that one search has come to, so that its cost follows the ground it covers and not the size of the world.
#pragma once

#include "core/index_map.hpp"
#include "mesh/mesh_data.hpp"

namespace byway::detail {

/// An edge of a visited tile.
struct EdgeRef {
    std::uint32_t visit = none;
    std::uint32_t edge = none;

    friend bool operator==(const EdgeRef&, const EdgeRef&) = default;
};

/// Keeps a Mark for each element of the tiles' `List`, such as their corners.
template <typename Mark, auto List>
class Visits {
  public:
    struct Visit {
        const Tile* tile = nullptr;
        /// From the first tile's corner, so that points are as precise far from zero as near it.
        Vec2 origin;
        std::uint32_t first_mark = 0;
        std::array<std::uint32_t, 4> neighbours = {none, none, none, none};
    };

    /// Forgets the last search. `first` becomes visit 0, and marks start as `fresh`.
    void start(const MeshData& mesh, const Tile& first, Mark fresh) {
        mesh_ = &mesh;
        anchor_ = first.key;
        fresh_ = fresh;
        by_key_.clear();
        visits_.clear();
        marks_.clear();
        visit(first);
    }

    std::uint32_t visit(const Tile& tile) {
        const std::uint32_t index = by_key_.find_or_add(sort_key(tile.key), count_of(visits_));
        if (index == visits_.size()) {
            visits_.push_back({&tile, mesh_->layout.origin_of(tile.key - anchor_), count_of(marks_)});
            marks_.resize(marks_.size() + (tile.*List).size(), fresh_);
        }
        return index;
    }

    [[nodiscard]] std::uint32_t size() const { return count_of(visits_); }
    /// References to visits and marks last only until another tile is visited.
    const Visit& operator[](std::uint32_t index) const { return visits_[index]; }
    Mark& mark(std::uint32_t visit, std::uint32_t element) { return marks_[visits_[visit].first_mark + element]; }

    [[nodiscard]] const Tile& tile(EdgeRef ref) const { return *visits_[ref.visit].tile; }
    [[nodiscard]] const Tile::Edge& edge(EdgeRef ref) const { return tile(ref).edges[ref.edge]; }
    [[nodiscard]] const Tile::Polygon& polygon(EdgeRef ref) const { return tile(ref).polygons[edge(ref).polygon]; }
    [[nodiscard]] Vec2 from(EdgeRef ref) const { return visits_[ref.visit].origin + to_vec2(edge(ref).from); }
    [[nodiscard]] EdgeRef after(EdgeRef ref) const { return {ref.visit, tile(ref).after(ref.edge)}; }
    [[nodiscard]] EdgeRef before(EdgeRef ref) const { return {ref.visit, tile(ref).before(ref.edge)}; }
    [[nodiscard]] bool is_wall(EdgeRef ref) const { return edge(ref).behind == none; }

    /// The same edge, which is not a wall, seen from its other side.
    EdgeRef behind(EdgeRef ref) {
        const std::uint32_t behind = edge(ref).behind;
        if (Tile::is_inside(behind)) {
            return {ref.visit, behind};
        }
        const int side = Tile::side_of(behind);
        std::uint32_t next = visits_[ref.visit].neighbours[side];
        if (next == none) {
            next = visit(*mesh_->tiles.find(tile(ref).key + towards(side)));
            visits_[ref.visit].neighbours[side] = next;
            visits_[next].neighbours[opposite_side(side)] = ref.visit;
        }
        return {next, visits_[next].tile->edge_behind(behind)};
    }

  private:
    const MeshData* mesh_ = nullptr;
    TileKey anchor_;
    Mark fresh_ = {};
    IndexMap by_key_;
    Array<Visit> visits_;
    Array<Mark> marks_;
};

}  // namespace byway::detail
