// A box in a tile, rounded down to a coarse grid and packed so that one subtraction tells whether two meet.
#pragma once

#include "bake3d/faces.hpp"

namespace byway::detail {

class RoughBoxes {
  public:
    explicit RoughBoxes(const BakeBody& body)
        : shift_(static_cast<float>(body.reach())),
          scale_(static_cast<float>(largest / (body.tile_bits() + 2 * body.reach()))) {}

    /// For the one side of `meet`, and for the other.
    [[nodiscard]] std::uint64_t thing(const Extent& box, Range heights) const {
        const auto [low, high] = corners_of(box, heights);
        return low | (all_largest - high) << 3 * field_bits;
    }
    [[nodiscard]] std::uint64_t probe(const Extent& box, Range heights) const {
        const auto [low, high] = corners_of(box, heights);
        return high | (all_largest - low) << 3 * field_bits | guards;
    }

    /// Each field's top bit survives if the probe's number is no less than the thing's.
    static bool meet(std::uint64_t thing, std::uint64_t probe) { return ((probe - thing) & guards) == guards; }

  private:
    static constexpr int field_bits = 10;
    static constexpr float largest = 511;
    static constexpr std::uint64_t ones = 1 | 1 << field_bits | 1 << 2 * field_bits;
    static constexpr std::uint64_t all_largest = 511 * ones;
    static constexpr std::uint64_t guards = 512 * (ones | ones << 3 * field_bits);
    /// Heights are told apart up to 128 cells from the tile's base.
    static constexpr float height_scale = 1.0F / 8;

    static std::array<std::uint32_t, 4> fields_of(Floats values) {
        std::array<std::uint32_t, 4> fields = {};
        store(to_words(min(max(values, splat(0)), splat(largest))), fields.data());
        return fields;
    }

    [[nodiscard]] std::pair<std::uint64_t, std::uint64_t> corners_of(const Extent& box, Range heights) const {
        const auto [low_x, low_y, high_x, high_y] = fields_of((box.lanes() + splat(shift_)) * splat(scale_));
        const std::array<std::uint32_t, 4> levels =
            fields_of(four_floats(heights.low, heights.high, 0, 0) * splat(height_scale) + splat(largest / 2));
        return {low_x | low_y << field_bits | levels[0] << 2 * field_bits,
                high_x | high_y << field_bits | levels[1] << 2 * field_bits};
    }

    float shift_;
    float scale_;
};

}  // namespace byway::detail
