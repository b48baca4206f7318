#include "picture/side_chart.hpp"

#include <map>

#include "failure.hpp"
#include "picture/key.hpp"
#include "picture/raster.hpp"
#include "picture/symbols.hpp"

namespace byway::cli {
namespace {

struct Fill {
    DrawKind kind;
    const char* label;
    Colour colour;
};

/// From the back to the front.
constexpr std::array<Fill, 4> fills = {{{DrawKind::ladder, "Ladder", Colour::from_hex(0xF7E3A1)},
                                        {DrawKind::platform, "One-way platform", Colour::from_hex(0xD9C3AE)},
                                        {DrawKind::level, "Solid", Colour::from_hex(0x7B8491)},
                                        {DrawKind::hazard, "Hazard", Colour::from_hex(0xF08BBE)}}};

struct Pen {
    DrawKind kind;
    const char* label;
    double width;
    double opacity;
};

constexpr std::array<Pen, 5> pens = {{{DrawKind::jump_arc, "Jump", 1, 0.3},
                                      {DrawKind::fall_arc, "Fall, drop or climb", 1, 0.45},
                                      {DrawKind::link, "Custom link", 2.4, 1},
                                      {DrawKind::link_loose, "Link, not attached", 2.4, 1},
                                      {DrawKind::span, "Where feet can be", 3, 1}}};

/// What a map draws, upright, by kind.
class Parts final : public Canvas {
  public:
    Parts(Axes axes, bool has_arcs) : axes_(axes), has_arcs_(has_arcs) {}

    [[nodiscard]] bool wants(DrawKind kind) const override {
        return kind != DrawKind::take_off && (has_arcs_ || (kind != DrawKind::jump_arc && kind != DrawKind::fall_arc));
    }
    void line(Vec3 from, Vec3 to, DrawTag tag) override { lines[tag.kind].push_back({note(from), note(to)}); }
    void triangle(Vec3 a, Vec3 b, Vec3 c, DrawTag tag) override {
        triangles[tag.kind].push_back({note(a), note(b), note(c)});
    }

    std::map<DrawKind, std::vector<Segment>> lines;
    std::map<DrawKind, std::vector<Corners>> triangles;
    Bounds box = nowhere;

  private:
    Vec3 note(Vec3 point) {
        include(box, upright(point, axes_));
        return upright(point, axes_);
    }

    Axes axes_;
    bool has_arcs_;
};

std::vector<LegendEntry> legend_of(const Parts& parts, double zoom) {
    std::vector<LegendEntry> entries;
    for (const Fill& fill : fills) {
        if (parts.triangles.contains(fill.kind)) {
            entries.push_back(swatch(fill.label, fill.colour, fill.colour, zoom));
        }
    }
    for (const Pen& pen : pens) {
        if (parts.lines.contains(pen.kind)) {
            entries.push_back({pen.label, [=](Page& page, Point at) {
                                   page.marks.emplace_back(Strokes{dash_at(at, 12 * zoom), ink_for(pen.kind),
                                                                   std::max(pen.width, 1.5) * zoom});
                               }});
        }
    }
    return entries;
}

void add_lines(Chart& chart, const std::vector<Segment>& segments, Strokes strokes) {
    for (const Segment& segment : segments) {
        chart.add_segment(strokes.lines, segment);
    }
    chart.add_strokes(strokes);
}

}  // namespace

Page compose_side(const JumpMap& map, const Subject& subject, const PictureOptions& options, bool has_arcs) {
    Parts parts(subject.axes, has_arcs);
    map.draw(parts);
    for (const Line& line : subject.model.route) {
        include(parts.box, line.segment.to);
    }
    const Bounds& frame = options.frame;
    const Bounds shown = {{std::max(parts.box.min.x, frame.min.x), std::max(parts.box.min.y, frame.min.y)},
                          {std::min(parts.box.max.x, frame.max.x), std::min(parts.box.max.y, frame.max.y)}};
    if (shown.min.x >= shown.max.x || shown.min.y > shown.max.y) {
        throw UsageError("--frame leaves nothing to draw; `byway info` gives the level's bounds");
    }
    const double zoom = zoom_for(options);
    Chart chart(subject, options, legend_of(parts, zoom), std::array{shown.min, shown.max}, 8 * zoom);
    Raster raster(chart, shown);
    for (const Fill& fill : fills) {
        for (const Corners& corners : parts.triangles[fill.kind]) {
            raster.fill(corners, fill.colour);
        }
    }
    chart.page().marks.emplace_back(raster.image());
    for (const Fill& fill : fills) {
        add_lines(chart, parts.lines[fill.kind], {{}, mix(fill.colour, palette::ink, 0.3), 2.5 * zoom});
    }
    for (const Pen& pen : pens) {
        add_lines(chart, parts.lines[pen.kind], {{}, ink_for(pen.kind), pen.width * zoom, pen.opacity});
    }
    chart.add_route_line(0.7);
    chart.add_pins(0.8);
    return chart.finish();
}

void Trails::record(const JumpSimulation& simulation) {
    const double spacing = simulation.map().body().value_or(JumpBody()).width / 4;
    points_.resize(simulation.agent_count());
    for (std::size_t i = 0; i < points_.size(); ++i) {
        const Vec3 at = upright(simulation.agent(i).value_or(JumpAgent()).state.position, axes_);
        if (points_[i].empty() || length(at - points_[i].back()) >= spacing) {
            points_[i].push_back(at);
        }
    }
}

Subject Trails::subject() const {
    Subject subject;
    subject.axes = axes_;
    for (const std::vector<Vec3>& trail : points_) {
        for (std::size_t i = 1; i < trail.size(); ++i) {
            subject.model.route.push_back({{trail[i - 1], trail[i]}, {.kind = DrawKind::route}});
        }
    }
    return subject;
}

}  // namespace byway::cli
