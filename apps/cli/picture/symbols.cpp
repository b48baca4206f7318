#include "picture/symbols.hpp"

namespace byway::cli {

Colour ink_for(DrawKind kind) { return Colour::from_hex(color_of(kind) >> 8U); }

std::vector<Polyline> dash_at(Point middle, double half_length) {
    return {{{middle.x - half_length, middle.y}, {middle.x + half_length, middle.y}}};
}

void add_overlay_line(Page& page, const Overlay& overlay, const std::vector<Polyline>& lines, double zoom) {
    page.marks.emplace_back(Strokes{.lines = lines, .colour = palette::paper, .width = 4.2 * zoom, .opacity = 0.8});
    page.marks.emplace_back(Strokes{.lines = lines,
                                    .colour = ink_for(overlay.kind),
                                    .width = 2.2 * zoom,
                                    .dash = overlay.is_dashed ? 9 * zoom : 0});
}

void add_hidden_overlay_line(Page& page, const Overlay& overlay, const std::vector<Polyline>& lines, double zoom) {
    page.marks.emplace_back(Strokes{.lines = lines, .colour = ink_for(overlay.kind), .width = zoom, .opacity = 0.3});
}

void add_crossing_line(Page& page, const std::vector<Polyline>& lines, double zoom) {
    page.marks.emplace_back(Strokes{.lines = lines, .colour = palette::paper, .width = 1.8 * zoom, .dash = 9 * zoom});
}

void add_route_line(Page& page, const std::vector<Polyline>& lines, double zoom) {
    page.marks.emplace_back(Strokes{.lines = lines, .colour = palette::paper, .width = 7 * zoom});
    page.marks.emplace_back(Strokes{.lines = lines, .colour = palette::route, .width = 4 * zoom});
}

void add_hidden_route_line(Page& page, const std::vector<Polyline>& lines, double zoom) {
    page.marks.emplace_back(
        Strokes{.lines = lines, .colour = palette::route, .width = 2.4 * zoom, .opacity = 0.7, .dash = 10 * zoom});
}

void add_pin(Page& page, Pin pin, Point at, bool hidden, double zoom) {
    const Colour colour =
        mix(pin == Pin::missed_goal ? palette::ink : palette::route, palette::paper, hidden ? 0.45 : 0);
    page.marks.emplace_back(Disc{at, 11 * zoom, palette::paper});
    page.marks.emplace_back(Disc{at, 9 * zoom, colour});
    if (pin == Pin::missed_goal) {
        const double arm = 3.5 * zoom;
        page.marks.emplace_back(Strokes{.lines = {{{at.x - arm, at.y - arm}, {at.x + arm, at.y + arm}},
                                                  {{at.x - arm, at.y + arm}, {at.x + arm, at.y - arm}}},
                                        .colour = palette::paper,
                                        .width = 2.2 * zoom});
    } else if (pin == Pin::start) {
        page.marks.emplace_back(Disc{at, 5 * zoom, palette::paper});
    }
}

}  // namespace byway::cli
