#include "run/still.hpp"

#include <map>

#include "picture/clip.hpp"
#include "picture/symbols.hpp"
#include "run/looks.hpp"

namespace byway::cli {
namespace {

constexpr Colour trail_colour = Colour::from_hex(0x1B2A78);

/// What `Crowd::draw` shows.
struct CrowdCanvas final : Canvas {
    explicit CrowdCanvas(Axes page_axes) : axes(page_axes) {}

    void point(Vec3 at, DrawTag tag) override {
        if (tag.kind == DrawKind::steering_target) {
            steering_targets.push_back(upright(at, axes));
        }
    }

    void line(Vec3 from, Vec3 to, DrawTag tag) override {
        const Segment segment = {upright(from, axes), upright(to, axes)};
        if (tag.kind == DrawKind::agent) {
            bodies[tag.owner].push_back(segment);
        } else if (tag.kind == DrawKind::destination) {
            rings.push_back(segment);
        } else if (tag.kind == DrawKind::route || tag.kind == DrawKind::route_link) {
            routes.push_back(segment);
        }
    }

    Axes axes;
    /// By the agent's place in the scene.
    std::map<std::uint64_t, std::vector<Segment>> bodies;
    std::vector<Segment> rings;
    std::vector<Segment> routes;
    std::vector<Vec3> steering_targets;
};

Strokes trail_style(double zoom) { return {{}, trail_colour, 1.5 * zoom, 0.6}; }
Strokes route_style(double zoom) { return {{}, palette::route, 2.2 * zoom, 1, 8 * zoom}; }

/// Pale where something hides them.
void add_batch(Page& page, const Panel& panel, std::span<const Segment> segments, const Strokes& style) {
    Strokes whole = style;
    Strokes visible = style;
    whole.opacity *= 0.3;
    for (const Segment& segment : segments) {
        if (const std::optional<Segment> part = clipped(segment, panel.box)) {
            extend(whole.lines, panel.place(part->from), panel.place(part->to));
            panel.add_visible_parts(visible.lines, *part);
        }
    }
    if (!panel.view->is_flat) {
        page.marks.emplace_back(std::move(whole));
    }
    page.marks.emplace_back(std::move(visible));
}

/// Cairo takes gigabytes to stroke a million lines at once.
void add_lines(Page& page, const Panel& panel, std::span<const Segment> segments, const Strokes& style) {
    constexpr std::size_t batch = 1024;
    for (std::size_t first = 0; first < segments.size(); first += batch) {
        add_batch(page, panel, segments.subspan(first, std::min(batch, segments.size() - first)), style);
    }
}

void add_trail(Page& page, const Panel& panel, const RecordedAgent& agent, double weight) {
    const std::vector<KeyFrame>& keys = agent.feet.keys();
    std::vector<Segment> segments;
    for (std::size_t i = 1; i < keys.size(); ++i) {
        segments.push_back({keys[i - 1].at, keys[i].at});
    }
    Strokes style = trail_style(panel.zoom);
    style.width *= weight;
    style.opacity *= weight;
    add_lines(page, panel, segments, style);
}

void add_steering_target(Page& page, Point at, double zoom) {
    page.marks.emplace_back(Disc{at, 4.5 * zoom, palette::ink});
    page.marks.emplace_back(Disc{at, 3.3 * zoom, ink_for(DrawKind::steering_target)});
}

/// The crowd's ring and facing line, on a disc of the travel's colour.
void add_body(Page& page, const Panel& panel, const RecordedAgent& agent, std::span<const Segment> lines) {
    const Vec3 feet = agent.feet.keys().back().at;
    if (!contains(panel.box, feet)) {
        return;
    }
    const Foreshortening scale(panel);
    const Point at = panel.place(feet);
    const Colour colour = mix(colour_for(agent.travel.back().value), palette::paper, panel.view->sees(feet) ? 0 : 0.5);
    page.marks.emplace_back(Disc{at, agent.radius * scale.across, colour, scale.along / scale.across});
    Strokes outline = {{}, palette::paper, std::min(1.4 * panel.zoom, agent.radius * scale.across / 5)};
    for (const Segment& line : lines) {
        extend(outline.lines, panel.place(line.from), panel.place(line.to));
    }
    page.marks.emplace_back(std::move(outline));
    if (Text tag = name_tag(agent, panel, {at.x, at.y + agent.height * scale.upwards}); !tag.words.empty()) {
        page.marks.emplace_back(std::move(tag));
    }
}

void add_run(Page& page, const Panel& panel, const Recording& recording, const CrowdCanvas& crowd) {
    // Many trails at full weight would bury the level.
    const double weight = std::clamp(std::sqrt(20.0 / static_cast<double>(recording.agents().size())), 0.5, 1.0);
    for (const RecordedAgent& agent : recording.agents()) {
        add_trail(page, panel, agent, weight);
    }
    add_lines(page, panel, crowd.rings, {{}, ring_colour, 1.2 * panel.zoom, 0.6});
    add_lines(page, panel, crowd.routes, route_style(weight * panel.zoom));
    for (const Vec3 target : crowd.steering_targets) {
        if (contains(panel.box, target)) {
            add_steering_target(page, panel.place(target), panel.zoom);
        }
    }
    for (const auto& [index, lines] : crowd.bodies) {
        add_body(page, panel, recording.agents().at(index), lines);
    }
}

LegendEntry line_entry(const char* label, const Strokes& style, double zoom) {
    return {label, [=](Page& page, Point at) {
                Strokes sample = style;
                sample.lines = dash_at(at, 12 * zoom);
                page.marks.emplace_back(std::move(sample));
            }};
}

}  // namespace

Page compose_still(const Subject& subject, const PictureOptions& options, const Recording& recording,
                   const Simulation& simulation) {
    const double zoom = zoom_for(options);
    CrowdCanvas crowd(subject.axes);
    simulation.crowd().draw(crowd);
    Extras extras = {.add_to_panel = [&](Page& page, const Panel& panel) { add_run(page, panel, recording, crowd); },
                     .legend = agent_legend(recording, true, zoom)};
    extras.legend.push_back(line_entry("Trail", trail_style(zoom), zoom));
    if (!crowd.routes.empty()) {
        extras.legend.push_back(line_entry("Route ahead", route_style(zoom), zoom));
    }
    if (!crowd.steering_targets.empty()) {
        extras.legend.push_back(
            {"Steering target", [zoom](Page& page, Point at) { add_steering_target(page, at, zoom); }});
    }
    return compose(subject, options, extras);
}

}  // namespace byway::cli
