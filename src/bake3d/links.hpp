// Which nodes can be walked between, and which lie over each other.
#pragma once

#include "bake3d/nodes.hpp"

namespace byway::detail {

class Linker {
  public:
    using NodePair = std::pair<std::uint32_t, std::uint32_t>;

    Linker(const BakeBody& body, const TileFaces& tile, Nodes& nodes) : body_(body), tile_(tile), nodes_(nodes) {}

    /// Fills the nodes' links.
    void run();

    /// Each link once.
    [[nodiscard]] const Array<NodePair>& links() const { return links_; }
    /// The pairs that cannot be in one layer.
    [[nodiscard]] const Array<NodePair>& rivals() const { return rivals_; }

  private:
    /// Where one node touches another: in which of its cells, where from that cell's corner, and the way to the other's
    /// cell.
    struct Contact {
        int cell = 0;
        Vec2 point;
        Point to_other;
    };

    void link_slab(std::uint32_t slab);
    void link_piece(std::uint32_t piece);
    void link_slab_to_pieces(std::uint32_t slab);
    template <int Side>
    void link_side_of_slab(std::uint32_t slab);
    template <int Side>
    void link_to_pieces(std::uint32_t node, int cell, std::uint16_t own);
    /// The one that holds the next cell on that side.
    template <int Side>
    [[nodiscard]] const Nodes::Block& block_beside(int cell) const;
    void compare_in_cell(std::uint32_t a, std::uint32_t b);
    template <typename FindContact>
    bool link_if_level(std::uint32_t a, std::uint32_t b, FindContact find_contact);
    [[nodiscard]] bool are_level_at(const Node& a, const Node& b, const Contact& contact) const;

    const BakeBody& body_;
    const TileFaces& tile_;
    Nodes& nodes_;
    /// The block that is being linked, and the one on each side of it.
    const Nodes::Block* block_ = nullptr;
    std::array<Nodes::Block, 4> beside_;
    Array<NodePair> links_;
    Array<NodePair> rivals_;
};

/// Lists each node of a pair under the other.
void list_both_ways(std::size_t node_count, const Array<Linker::NodePair>& pairs, Lists<std::uint32_t>& lists);

}  // namespace byway::detail
