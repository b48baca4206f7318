// Cutting a model down to a box.
#pragma once

#include <optional>

#include "picture/model.hpp"

namespace byway::cli {

[[nodiscard]] std::optional<Segment> clipped(Segment segment, const Bounds& box);

/// The route's ends are kept or dropped whole.
[[nodiscard]] Model clipped(const Model& model, const Bounds& box);

}  // namespace byway::cli
