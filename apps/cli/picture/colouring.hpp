// What the colours of the walkable sheet stand for.
#pragma once

#include <cstdint>
#include <span>

#include "picture/colour.hpp"
#include "picture/storeys.hpp"

namespace byway::cli {

enum class ColourBy : std::uint8_t { storey, island, area };

struct Colouring {
    ColourBy by = ColourBy::storey;
    std::span<const Storey> storeys = {};

    /// The number of the storey, the island or the area, from 0.
    [[nodiscard]] std::uint64_t group_of(const DrawTag& tag, double height) const {
        if (by == ColourBy::storey) {
            return storey_at(storeys, height);
        }
        return by == ColourBy::island ? tag.owner : tag.area;
    }
};

/// The first colour is never used again, so that the main island and plain ground cannot be mistaken.
[[nodiscard]] inline std::size_t colour_index(std::uint64_t group) {
    return group == 0 ? 0 : 1 + static_cast<std::size_t>((group - 1) % (palette::sheets.size() - 1));
}

inline constexpr double sheet_opacity = 0.62;

}  // namespace byway::cli
