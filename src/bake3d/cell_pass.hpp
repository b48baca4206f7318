// The close look at one cell: which of its bits each floor can be stood on.
//
// Floors that share a plane form a patch. A patch is stood on where it is supported (by itself and by the patches
// within a step, with cracks closed), where no higher patch takes the ground or leaves too little headroom, and where
// no other face is in the way.
#pragma once

#include "bake3d/block_faces.hpp"
#include "bake3d/nodes.hpp"

namespace byway::detail {

struct CellFloor {
    const BlockFloor* floor = nullptr;
    /// If not, it has been settled already, and only affects the others.
    bool is_wanted = false;
};

struct CellBlocker {
    BlockBlocker* blocker = nullptr;
    /// Those of the floors that it may be in the way on.
    Range heights;
};

class CellPass {
  public:
    CellPass(const BakeBody& body, const TileFaces& tile, Nodes& nodes) : body_(body), tile_(tile), nodes_(nodes) {}

    /// Adds the cell's pieces to the nodes.
    void run(Point block, int cell, std::span<const CellFloor> floors, std::span<const CellBlocker> blockers);

  private:
    struct Patch {
        Slope slope;
        /// Over the cell, and over its window.
        Range heights;
        Range heights_around;
        Area area = 0;
        bool is_wanted = false;
        bool is_close = false;
        bool has_open_edge = false;
        /// The bits that its floors touch.
        Window own = Window::empty();
        /// The same for the other patches that are within a step.
        Window neighbours = Window::empty();
        /// Where it would be stood on if nothing were over it.
        Window supported = Window::empty();
        Window covered = Window::empty();
        CellBits claimed;

        explicit Patch(const Face& first) : slope(first.slope), area(first.area) {}
    };

    /// Two patches that are less than the body's height apart somewhere in the window.
    struct Pair {
        /// At the cell's centre.
        std::uint32_t lower = 0;
        std::uint32_t upper = 0;
        /// How far `upper` is over `lower`.
        Slope gap;
        bool is_ever_near = false;
        bool is_ever_far = false;
    };

    void form_patches(std::span<const CellFloor> floors);
    [[nodiscard]] std::uint32_t patch_for(const Face& face) const;
    void pair_patches();
    void find_support();
    [[nodiscard]] Window cliffs_of(std::uint32_t patch, const Slope& gap) const;
    void cover(const Patch& upper, Patch& lower, const Slope& gap, const Window& where, bool is_ever_near) const;
    void cover_lower_patches();
    void claim(std::uint32_t index, std::span<const CellBlocker> blockers);
    [[nodiscard]] Window without_narrow_treads(std::uint32_t index, Window free) const;
    [[nodiscard]] const Convex& part_in_the_way(BlockBlocker& blocker, const Slope& floor) const;
    void add_pieces();
    void add_piece(std::uint32_t group, const CellBits& bits);
    [[nodiscard]] Window where_over(const Slope& slope, double level) const;

    const BakeBody& body_;
    const TileFaces& tile_;
    Nodes& nodes_;

    Point block_;
    int cell_ = 0;
    /// From the block's corner.
    Point corner_;
    /// From the tile's.
    Vec2 centre_;
    Array<Patch> patches_;
    Array<Pair> pairs_;
    /// Each floor's patch and face.
    Array<std::pair<std::uint32_t, std::uint32_t>> members_;
    UnionFind groups_;
};

}  // namespace byway::detail
