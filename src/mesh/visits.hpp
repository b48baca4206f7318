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

/// A note for each index, all of which are forgotten at once for nothing.
template <typename Note>
class Notes {
  public:
    void forget(Note fresh) {
        fresh_ = fresh;
        if (++round_ == 0) {
            slots_.clear();
            round_ = 1;
        }
    }

    /// The reference lasts until the next call.
    Note& operator[](std::uint32_t index) {
        if (index >= slots_.size()) {
            slots_.resize(std::size_t{index} + index / 2 + 64);
        }
        Slot& slot = slots_[index];
        if (slot.round != round_) {
            slot = {fresh_, round_};
        }
        return slot.note;
    }

  private:
    struct Slot {
        Note note = {};
        std::uint32_t round = 0;
    };

    Array<Slot> slots_;
    Note fresh_ = {};
    std::uint32_t round_ = 0;
};

class Visits {
  public:
    struct Visit {
        const Tile* tile = nullptr;
        const Tile::Edge* edges = nullptr;
        /// Null if the tile has none.
        const MarkRange* marks = nullptr;
        const Array<Dock>* docks = nullptr;
        /// The trunk's if `has_pockets`.
        const Tile::Vertex* vertices = nullptr;
        /// Whether the search may take pockets for walls here. It may not where a link could start in one.
        bool has_pockets = false;
        /// From the first tile's corner, so that points are as precise far from zero as near it.
        Vec2 origin;
        /// Added to an index in the tile, these give one for Notes.
        std::uint32_t first_edge = 0;
        std::uint32_t first_vertex = 0;
        std::uint32_t first_region = 0;
        std::array<std::uint32_t, 4> neighbours = {none, none, none, none};
    };

    /// Forgets the last search. `first` becomes visit 0.
    void start(const Net& net, const Tile& first, bool skips_pockets = false) {
        skips_pockets_ = skips_pockets;
        net_ = &net;
        anchor_ = first.key;
        by_key_.clear();
        visits_.clear();
        next_ = {};
        visit(first.key);
    }

    /// The tile must be there.
    std::uint32_t visit(TileKey key) {
        const std::uint32_t index = by_key_.find_or_add(sort_key(key), count_of(visits_));
        if (index == visits_.size()) {
            const Tile& tile = *net_->tiles.find(key);
            next_.tile = &tile;
            next_.edges = tile.edges.data();
            next_.marks = tile.marks.empty() ? nullptr : tile.marks.data();
            next_.docks = net_->docks.empty() ? nullptr : net_->docks.find(key);
            next_.has_pockets = skips_pockets_ && next_.docks == nullptr && !tile.pockets.empty();
            next_.vertices = (next_.has_pockets ? tile.trunk_vertices : tile.vertices).data();
            next_.origin = origin_of(key);
            visits_.push_back(next_);
            next_.first_edge += count_of(tile.edges);
            next_.first_vertex += count_of(tile.vertices);
            next_.first_region += count_of(tile.regions);
        }
        return index;
    }

    /// `none` if the search has not come there.
    [[nodiscard]] std::uint32_t find(TileKey key) const { return by_key_.find(sort_key(key)); }
    [[nodiscard]] Vec2 origin_of(TileKey key) const { return net_->layout.origin_of(key - anchor_); }
    [[nodiscard]] std::uint32_t size() const { return count_of(visits_); }
    /// The reference lasts only until another tile is visited.
    const Visit& operator[](std::uint32_t index) const { return visits_[index]; }

    [[nodiscard]] const Tile& tile(EdgeRef ref) const { return *visits_[ref.visit].tile; }
    [[nodiscard]] const Tile::Edge& edge(EdgeRef ref) const { return visits_[ref.visit].edges[ref.edge]; }
    [[nodiscard]] const Tile::Polygon& polygon(EdgeRef ref) const { return tile(ref).polygons[edge(ref).polygon]; }
    [[nodiscard]] std::span<const Dock> docks(EdgeRef ref) const {
        return docks_in(visits_[ref.visit].docks, edge(ref).polygon);
    }
    [[nodiscard]] Vec2 from(EdgeRef ref) const { return visits_[ref.visit].origin + to_vec2(edge(ref).from); }
    [[nodiscard]] Vec2 to(EdgeRef ref) const { return from(after(ref)); }
    [[nodiscard]] EdgeRef after(EdgeRef ref) const { return {ref.visit, edge(ref).next}; }
    [[nodiscard]] EdgeRef before(EdgeRef ref) const { return {ref.visit, edge(ref).previous}; }
    [[nodiscard]] bool is_wall(EdgeRef ref) const { return edge(ref).behind == none; }
    [[nodiscard]] std::uint32_t vertex_index(EdgeRef ref) const {
        return visits_[ref.visit].first_vertex + edge(ref).vertex;
    }

    /// An edge of a polygon.
    EdgeRef in_polygon(TileKey key, std::uint32_t polygon) {
        const std::uint32_t index = visit(key);
        return {index, visits_[index].tile->polygons[polygon].first_edge};
    }

    /// The same edge, which is not a wall, seen from its other side.
    EdgeRef behind(EdgeRef ref) {
        const std::uint32_t behind = edge(ref).behind;
        return Tile::is_inside(behind) ? EdgeRef{ref.visit, behind} : through_portal(ref.visit, behind);
    }

  private:
    EdgeRef through_portal(std::uint32_t from, std::uint32_t portal) {
        const int side = Tile::side_of(portal);
        std::uint32_t next = visits_[from].neighbours[side];
        if (next == none) {
            next = visit(visits_[from].tile->key + towards(side));
            visits_[from].neighbours[side] = next;
            visits_[next].neighbours[opposite_side(side)] = from;
        }
        return {next, visits_[next].tile->edge_behind(portal)};
    }

    const Net* net_ = nullptr;
    TileKey anchor_;
    bool skips_pockets_ = false;
    IndexMap by_key_;
    Array<Visit> visits_;
    Visit next_;
};

}  // namespace byway::detail
