// A picture of a grid.
#pragma once

#include <optional>
#include <string>

#include "byway/grid_query.hpp"
#include "picture/picture.hpp"

namespace byway::cli {

struct GridChart {
    const Grid* grid = nullptr;
    std::optional<MovementRange> range = std::nullopt;
    std::string range_label = {};
    std::optional<FlowField> flow = std::nullopt;
};

/// The subject gives the words, the axes and the route. The frame must be finite in plan.
[[nodiscard]] Page compose_grid(const GridChart& shown, const Subject& subject, const PictureOptions& options);

}  // namespace byway::cli
