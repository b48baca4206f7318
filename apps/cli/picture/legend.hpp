// What surrounds the level on a page: the title, the legend, the scale bar and the axes.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "picture/camera.hpp"
#include "picture/page.hpp"

namespace byway::cli {

/// The sizes of the page's parts in pixels, at a zoom of 1.
inline constexpr double page_margin = 32;
inline constexpr double title_height = 96;
inline constexpr double title_size = 26;

struct LegendEntry {
    std::string label;
    /// Draws the sample, round the given point.
    std::function<void(Page&, Point)> add_sample;
};

/// With its middle, and not its left end, at `text.at`.
void add_centred(Page& page, Text text);

/// Text that is too long for `width` loses its end.
[[nodiscard]] Text shortened(Text text, double width);

void add_title(Page& page, const std::string& subtitle, double zoom);

/// At the bottom left, in as many rows as it takes. Returns the height that it and the scale bar need.
double add_legend(Page& page, const std::vector<LegendEntry>& entries, double zoom);

/// At the bottom right.
void add_scale_bar(Page& page, const Camera& camera, double zoom);
void add_axes(Page& page, const Camera& camera, Axes axes, double zoom);

}  // namespace byway::cli
