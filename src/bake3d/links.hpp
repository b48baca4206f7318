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
    void link_slab(std::uint32_t slab, const Nodes::Block& block);
    void link_piece(std::uint32_t piece, const Nodes::Block& block);
    void link_across(std::uint32_t piece, int side);
    void compare_in_cell(std::uint32_t a, std::uint32_t b);
    bool link_if_level(std::uint32_t a, std::uint32_t b, Point bit);
    [[nodiscard]] const Nodes::Block* block_at(Point block) const;

    const BakeBody& body_;
    const TileFaces& tile_;
    Nodes& nodes_;
    Array<NodePair> links_;
    Array<NodePair> rivals_;
};

/// Lists each node of a pair under the other.
void list_both_ways(std::size_t node_count, const Array<Linker::NodePair>& pairs, Lists<std::uint32_t>& lists);

}  // namespace byway::detail
