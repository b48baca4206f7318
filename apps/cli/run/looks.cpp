#include "run/looks.hpp"

#include <numbers>

#include "run/summary.hpp"

namespace byway::cli {
namespace {

LegendEntry ring_entry(double zoom) {
    return {"Destination", [zoom](Page& page, Point at) {
                constexpr int sides = 24;
                Polyline ring;
                for (int i = 0; i <= sides; ++i) {
                    const double angle = 2 * std::numbers::pi * i / sides;
                    ring.push_back({at.x + 8 * zoom * std::cos(angle), at.y + 8 * zoom * std::sin(angle)});
                }
                page.marks.emplace_back(Strokes{{ring}, ring_colour, 1.2 * zoom, 0.7});
            }};
}

}  // namespace

Colour colour_for(Travel travel) {
    // In the order of `Travel`. They differ in lightness too, and stand out from every sheet.
    constexpr std::array colours = {Colour::from_hex(0xB9C0CA), palette::route, Colour::from_hex(0x0A6B3D),
                                    Colour::from_hex(0x24123F)};
    return colours[static_cast<std::size_t>(travel)];
}

std::vector<LegendEntry> agent_legend(const Recording& recording, bool only_last, double zoom) {
    std::vector<LegendEntry> entries;
    for (const Travel travel : all_travels) {
        const auto reports = [&](const RecordedAgent& agent) {
            const std::span changes = std::span(agent.travel).last(only_last ? 1 : agent.travel.size());
            return std::ranges::find(changes, travel, &Change<Travel>::value) != changes.end();
        };
        if (std::ranges::any_of(recording.agents(), reports)) {
            std::string label(name(travel));
            label[0] = static_cast<char>(label[0] - 'a' + 'A');
            entries.push_back({label, [=](Page& page, Point at) {
                                   page.marks.emplace_back(Disc{at, 8 * zoom, colour_for(travel)});
                               }});
        }
    }
    if (std::ranges::any_of(recording.agents(), [](const auto& agent) { return !agent.goal.keys().empty(); })) {
        entries.push_back(ring_entry(zoom));
    }
    return entries;
}

Text name_tag(const RecordedAgent& agent, const Panel& panel, Point feet) {
    if (agent.name.empty()) {
        return {};
    }
    const Foreshortening scale(panel);
    Text tag = shortened({{}, agent.name, 14 * panel.zoom, palette::ink, true}, 200 * panel.zoom);
    tag.at = {feet.x - text_width(tag) / 2,
              feet.y - agent.height * scale.upwards - agent.radius * scale.along - 5 * panel.zoom};
    return tag;
}

Foreshortening::Foreshortening(const Panel& panel)
    : across(1 / (panel.view->camera.pixel_size() * panel.view->samples)),
      along(-across * panel.view->camera.forward().z),
      upwards(across * panel.view->camera.up().z) {}

}  // namespace byway::cli
