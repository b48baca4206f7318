// What the legend of a picture says.
#pragma once

#include "picture/legend.hpp"
#include "picture/panel.hpp"
#include "picture/picture.hpp"

namespace byway::cli {

[[nodiscard]] LegendEntry swatch(std::string label, Colour fill, Colour rim, double zoom);
/// For those of the route's ends that the model has.
void add_pin_entries(std::vector<LegendEntry>& entries, const Model& model, double zoom);

/// Such as "Storey 2, y = 3".
[[nodiscard]] std::string storey_label(const Subject& subject, std::size_t storey);

/// Lists only what is on the stage below the height `top`.
[[nodiscard]] std::vector<LegendEntry> key_to(const Subject& subject, const Stage& stage, double top);

}  // namespace byway::cli
