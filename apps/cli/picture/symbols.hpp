// How routes, links and obstacles look, on the level and in the legend alike. `zoom` is 1 on a picture of the default
// size.
#pragma once

#include <array>
#include <cstdint>

#include "byway/draw.hpp"
#include "picture/page.hpp"

namespace byway::cli {

enum class Pin : std::uint8_t { start, end, missed_goal };

/// A kind of line that is drawn over the level.
struct Overlay {
    DrawKind kind;
    const char* label;
    bool is_dashed;
};

/// From the back to the front.
inline constexpr std::array<Overlay, 5> overlays = {{{DrawKind::painted, "Painting obstacle", true},
                                                     {DrawKind::obstacle, "Obstacle", false},
                                                     {DrawKind::link_off, "Link, off", true},
                                                     {DrawKind::link_loose, "Link, not attached", true},
                                                     {DrawKind::link, "Link", false}}};

[[nodiscard]] Colour ink_for(DrawKind kind);
/// A level line, as a sample in the legend.
[[nodiscard]] std::vector<Polyline> dash_at(Point middle, double half_length);

void add_overlay_line(Page& page, const Overlay& overlay, const std::vector<Polyline>& lines, double zoom);
void add_hidden_overlay_line(Page& page, const Overlay& overlay, const std::vector<Polyline>& lines, double zoom);
/// Goes over the line of a route, where it crosses a link.
void add_crossing_line(Page& page, const std::vector<Polyline>& lines, double zoom);
void add_route_line(Page& page, const std::vector<Polyline>& lines, double zoom);
void add_hidden_route_line(Page& page, const std::vector<Polyline>& lines, double zoom);
/// A pin that is hidden behind something is paler.
void add_pin(Page& page, Pin pin, Point at, bool hidden, double zoom);

}  // namespace byway::cli
