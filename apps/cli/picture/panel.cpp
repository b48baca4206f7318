#include "picture/panel.hpp"

#include "picture/clip.hpp"
#include "picture/section.hpp"
#include "picture/shading.hpp"
#include "picture/symbols.hpp"

namespace byway::cli {
namespace {

/// A link that is attached to nothing can lead anywhere, and is followed only a little way beyond the level.
Bounds overlay_box(const Model& model, Slice slice) {
    Bounds box = nowhere;
    model.for_each_corner([&](Vec3 corner) { include(box, corner); });
    if (is_empty(box)) {
        return {};
    }
    const double size = length(box.max - box.min);
    const double margin = 0.03 * size;
    return {{box.min.x - margin, box.min.y - margin, std::max(slice.bottom, box.min.z - margin)},
            {box.max.x + margin, box.max.y + margin, std::min(slice.top, box.max.z + size / 4)}};
}

class PanelPainter {
  public:
    PanelPainter(Page& page, const Stage& stage, const Panel& panel, Slice slice)
        : page_(&page), stage_(&stage), panel_(panel), slice_(slice) {}

    void add_level() const {
        Image image = shade(*panel_.view, stage_->colouring, slice_.bottom);
        image.corner = panel_.corner;
        page_->marks.emplace_back(std::move(image));
    }

    /// In a darker shade of the sheet that they lie on.
    void add_ground_lines(std::span<const Line> lines, double width, double opacity) const {
        std::array<std::vector<Polyline>, palette::sheets.size()> by_colour;
        for (const Line& line : lines) {
            if (const std::optional<Segment> part = clipped(line.segment, slice_box())) {
                const std::uint64_t group = stage_->colouring.group_of(line.tag, (part->from.z + part->to.z) / 2);
                panel_.add_visible_parts(by_colour[colour_index(group)], *part);
            }
        }
        for (std::size_t i = 0; i < by_colour.size(); ++i) {
            add(Strokes{std::move(by_colour[i]), mix(palette::sheets[i], palette::ink, 0.42), width * stage_->zoom,
                        opacity});
        }
    }

    void add_section(std::span<const Segment> section) const {
        std::vector<Polyline> lines;
        for (const Segment& segment : section) {
            if (const std::optional<Segment> part = clipped(segment, stage_->frame)) {
                extend(lines, panel_.place(part->from), panel_.place(part->to));
            }
        }
        add(Strokes{std::move(lines), palette::cut, 1.4 * stage_->zoom});
    }

    void add_overlay(const Overlay& overlay, const Bounds& box, double weight) const {
        std::vector<Polyline> whole;
        std::vector<Polyline> visible;
        for (const Line& line : panel_.view->model->overlays) {
            if (const std::optional<Segment> part = clipped(line.segment, box); part && line.tag.kind == overlay.kind) {
                extend(whole, panel_.place(part->from), panel_.place(part->to));
                panel_.add_visible_parts(visible, *part);
            }
        }
        if (!whole.empty()) {
            add_hidden_overlay_line(*page_, overlay, whole, stage_->zoom * weight);
            add_overlay_line(*page_, overlay, visible, stage_->zoom * weight);
        }
    }

    /// All of it is dashed, and what is in sight is then drawn over that.
    void add_route() const {
        std::vector<Polyline> whole;
        for (const Line& line : stage_->model->route) {
            extend(whole, panel_.place(line.segment.from), panel_.place(line.segment.to));
        }
        std::vector<Polyline> visible;
        std::vector<Polyline> crossings;
        for (const Line& line : panel_.view->model->route) {
            if (const std::optional<Segment> part = clipped(line.segment, slice_box())) {
                panel_.add_visible_parts(visible, *part);
                if (line.tag.kind == DrawKind::route_link) {
                    panel_.add_visible_parts(crossings, *part);
                }
            }
        }
        if (!whole.empty()) {
            add_hidden_route_line(*page_, whole, stage_->zoom);
            add_route_line(*page_, visible, stage_->zoom);
        }
        if (!crossings.empty()) {
            add_crossing_line(*page_, crossings, stage_->zoom);
        }
        add_end(Pin::start, stage_->model->start);
        add_end(Pin::end, stage_->model->end);
        add_end(Pin::missed_goal, stage_->model->missed_goal);
    }

  private:
    [[nodiscard]] Bounds slice_box() const {
        return {{-infinity, -infinity, slice_.bottom}, {infinity, infinity, slice_.top}};
    }

    void add(Strokes strokes) const {
        if (!strokes.lines.empty()) {
            page_->marks.emplace_back(std::move(strokes));
        }
    }

    void add_end(Pin pin, std::optional<Vec3> point) const {
        if (!point) {
            return;
        }
        // A goal that was missed can be anywhere, and must not land on the title or another panel.
        const Vec3 screen = panel_.view->camera.to_screen(*point);
        if (screen.x >= 0 && screen.y >= 0 && screen.x <= panel_.view->camera.width() &&
            screen.y <= panel_.view->camera.height()) {
            add_pin(*page_, pin, panel_.place(*point), !contains(slice_box(), *point) || !panel_.view->sees(*point),
                    stage_->zoom);
        }
    }

    Page* page_;
    const Stage* stage_;
    Panel panel_;
    Slice slice_;
};

}  // namespace

void extend(std::vector<Polyline>& lines, Point from, Point to) {
    constexpr double touching = 0.01;
    if (lines.empty() || std::hypot(lines.back().back().x - from.x, lines.back().back().y - from.y) > touching) {
        lines.push_back({from});
    }
    lines.back().push_back(to);
}

Point Panel::place(Vec3 point) const {
    const Vec3 screen = view->camera.to_screen(point);
    return {corner.x + screen.x / view->samples, corner.y + screen.y / view->samples};
}

/// Asks the depth buffers about once a pixel.
void Panel::add_visible_parts(std::vector<Polyline>& lines, const Segment& segment) const {
    const Point from = place(segment.from);
    const Point to = place(segment.to);
    const int steps = 1 + static_cast<int>(std::hypot(to.x - from.x, to.y - from.y));
    const auto at = [&](double step) { return between(segment.from, segment.to, step / steps); };
    int first_seen = 0;
    for (int step = 0; step <= steps; ++step) {
        if (step == steps || !view->sees(at(step + 0.5))) {
            if (first_seen < step) {
                extend(lines, place(at(first_seen)), place(at(step)));
            }
            first_seen = step + 1;
        }
    }
}

void add_panel(Page& page, const Stage& stage, const Camera& camera, Point corner, Slice slice) {
    const Model shown = clipped(*stage.model, {everywhere.min, {infinity, infinity, slice.top}});
    const std::vector<Segment> section = section_at(stage.whole_level, slice.top);
    View view(shown, camera, stage.body, stage.is_flat);
    cap_section(section, stage.frame, view.camera, view.level);

    const Panel panel = {&view, corner, overlay_box(shown, slice), stage.zoom};
    const PanelPainter painter(page, stage, panel, slice);
    // From far away, lines of full width would bury the ground between them.
    const double weight = std::clamp(stage.body.height / (12 * stage.zoom * camera.pixel_size()), 0.5, 1.0);
    painter.add_level();
    painter.add_ground_lines(shown.polygon_edges, 0.7 * weight, 0.55);
    painter.add_ground_lines(shown.outlines, 1.3 * weight, 1);
    painter.add_section(section);
    for (const Overlay& overlay : overlays) {
        painter.add_overlay(overlay, panel.box, weight);
    }
    painter.add_route();
    if (stage.add_more) {
        stage.add_more(page, panel);
    }
}

}  // namespace byway::cli
