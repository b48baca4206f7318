// What the legend of a picture says.
#pragma once

#include "picture/legend.hpp"
#include "picture/panel.hpp"
#include "picture/picture.hpp"

namespace byway::cli {

/// Such as "Storey 2, y = 3".
[[nodiscard]] std::string storey_label(const Subject& subject, std::size_t storey);

/// Lists only what is on the stage below the height `top`.
[[nodiscard]] std::vector<LegendEntry> key_to(const Subject& subject, const Stage& stage, double top);

}  // namespace byway::cli
