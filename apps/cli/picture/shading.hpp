// From depth buffers to pixels: light, shadows, edges and the translucent sheet.
#pragma once

#include "picture/colouring.hpp"
#include "picture/page.hpp"
#include "picture/view.hpp"

namespace byway::cli {

/// Everything under the height `fade_below` is drawn paler.
[[nodiscard]] Image shade(const View& view, const Colouring& colouring, double fade_below);

}  // namespace byway::cli
