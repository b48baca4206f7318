// How a route looks, on the level and in the legend alike. `zoom` is 1 on a picture of the default size.
#pragma once

#include <cstdint>

#include "picture/page.hpp"

namespace byway::cli {

enum class Pin : std::uint8_t { start, end, missed_goal };

void add_route_line(Page& page, const std::vector<Polyline>& lines, double zoom);
void add_hidden_route_line(Page& page, const std::vector<Polyline>& lines, double zoom);
/// A pin that is hidden behind something is paler.
void add_pin(Page& page, Pin pin, Point at, bool hidden, double zoom);

}  // namespace byway::cli
