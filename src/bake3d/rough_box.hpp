// A box in a tile, rounded outwards and packed so that one subtraction tells whether two meet.
#pragma once

#include "bake3d/faces.hpp"

namespace byway::detail {

class RoughBoxes {
  public:
    explicit RoughBoxes(const BakeBody& body)
        : shift_(body.reach()), scale_(largest / (body.tile_bits() + 2 * body.reach())) {}

    /// For the one side of `meet`, and for the other.
    [[nodiscard]] std::uint64_t thing(Vec2 min, Vec2 max, Range heights) const {
        return pack(min, heights.low) | (all_largest - pack(max, heights.high)) << 3 * field_bits;
    }
    [[nodiscard]] std::uint64_t probe(Vec2 min, Vec2 max, Range heights) const {
        return pack(max, heights.high) | (all_largest - pack(min, heights.low)) << 3 * field_bits | guards;
    }

    /// Each field's top bit survives if the probe's number is no less than the thing's.
    static bool meet(std::uint64_t thing, std::uint64_t probe) { return ((probe - thing) & guards) == guards; }

  private:
    static constexpr int field_bits = 10;
    static constexpr double largest = 511;
    static constexpr std::uint64_t ones = 1 | 1 << field_bits | 1 << 2 * field_bits;
    static constexpr std::uint64_t all_largest = 511 * ones;
    static constexpr std::uint64_t guards = 512 * (ones | ones << 3 * field_bits);
    /// Heights are told apart up to 128 cells from the tile's base.
    static constexpr double height_scale = 1.0 / 8;

    [[nodiscard]] std::uint64_t pack(Vec2 point, double height) const {
        const auto field = [](double value) {
            return static_cast<std::uint64_t>(static_cast<std::int32_t>(std::min(std::max(value, 0.0), largest)));
        };
        return field((point.x + shift_) * scale_) | field((point.y + shift_) * scale_) << field_bits |
               field(height * height_scale + largest / 2) << 2 * field_bits;
    }

    double shift_;
    double scale_;
};

}  // namespace byway::detail
