// Faces made ready to be drawn in one block.
#pragma once

#include "bake3d/faces.hpp"

namespace byway::detail {

struct BlockFloor {
    const Face* face = nullptr;
    /// The cells whose windows it touches, and those whose windows an open edge of it touches.
    Cells cells = 0;
    Cells open = 0;
    /// The cells that an open edge is close to. Its other close cells it covers, together with its neighbours.
    Cells rim = 0;
    /// The cells that it may come near enough to take ground in. In the others it only supports.
    Cells close = 0;
    /// The cells in which it may be stood on, but a closer look is needed to tell.
    Cells unsure = 0;
    Convex shape;
};

/// A floor with its heights over a block or a cell, margin and all.
struct PlacedFloor {
    Range heights;
    BlockFloor* floor = nullptr;
};

/// Floors whose heights overlap.
struct Level {
    std::span<const PlacedFloor> floors;
    Range heights;
    Cells cells = 0;
    Cells open = 0;
    Cells rim = 0;
    Cells close = 0;
    Area area = 0;
    bool has_one_area = true;
    /// In a cell, whether its bits are asked for. If not, it has been settled already, and only affects the others.
    bool is_wanted = false;
};

/// Its shapes are made when they are first asked for, which for many is never.
class BlockBlocker {
  public:
    BlockBlocker(const Face& face, Vec2 block_corner, Cells in_box);

    [[nodiscard]] const Face& face() const { return *face_; }
    /// At least those that it touches.
    [[nodiscard]] Cells cells() const { return cells_; }

    const Convex& part_in_the_way(const Slope& floor, const BakeBody& body) {
        if (clipped_for_ == nullptr || (clipped_for_ != &floor && *clipped_for_ != floor)) {
            clip_for(floor, body);
        }
        return clipped_;
    }

  private:
    void clip_for(const Slope& floor, const BakeBody& body);

    const Face* face_;
    Vec2 block_corner_;
    Cells cells_;
    std::optional<Convex> whole_;
    /// The last floor that it was clipped for.
    const Slope* clipped_for_ = nullptr;
    Convex clipped_;
};

struct CellBlocker {
    BlockBlocker* blocker = nullptr;
    /// Those of the floors that it may be in the way on.
    Range heights;
};

/// A floor is listed a little less far than its open edges, so that it is never listed without them. Neither figure is
/// round, because levels are built on round figures.
inline constexpr float floor_margin = margin_bits - 0.13F;
inline constexpr float edge_margin = margin_bits - 0.07F;
inline constexpr float blocker_margin = 0.03F;
/// A floor takes up to 2 bits of a crack, and keeps lower floors one more away.
inline constexpr float close_margin = 3.03F;
inline constexpr float rim_margin = close_margin + 0.06F;

}  // namespace byway::detail
