#include "picture/chart.hpp"

#include <fmt/core.h>

#include "picture/clip.hpp"
#include "picture/key.hpp"
#include "picture/symbols.hpp"
#include "unicode.hpp"

namespace byway::cli {
namespace {

constexpr std::size_t most_listed_weights = 6;

bool goes_round(const Line& line) { return line.tag.kind == DrawKind::route_link; }

void add_route_entries(std::vector<LegendEntry>& entries, const Subject& subject, double zoom) {
    if (!subject.model.route.empty()) {
        entries.push_back(
            {subject.route_label, [=](Page& page, Point at) { add_route_line(page, dash_at(at, 12 * zoom), zoom); }});
    }
    if (std::ranges::any_of(subject.model.route, goes_round)) {
        entries.push_back({"Round the edge",
                           [=](Page& page, Point at) { add_hidden_route_line(page, dash_at(at, 12 * zoom), zoom); }});
    }
    add_pin_entries(entries, subject.model, zoom);
}

}  // namespace

Chart::Chart(const Subject& subject, const PictureOptions& options, std::vector<LegendEntry> legend,
             std::span<const Vec3> extent, double inset)
    : subject_(&subject),
      frame_(options.frame),
      zoom_(zoom_for(options)),
      page_{options.width, options.height, printable(subject.title), {}},
      corner_{std::round(page_margin * zoom_ + inset), std::round(title_height * zoom_ + inset)},
      camera_(lay_out(options, std::move(legend), extent, inset)) {}

Camera Chart::lay_out(const PictureOptions& options, std::vector<LegendEntry> legend, std::span<const Vec3> extent,
                      double inset) {
    add_title(page_, subject_->subtitle, zoom_);
    add_route_entries(legend, *subject_, zoom_);
    const double legend_height = add_legend(page_, legend, zoom_);
    const auto whole = [](double pixels) { return std::max(1, static_cast<int>(pixels)); };
    return {options.angles, extent, whole(page_.width - 2 * corner_.x),
            whole(page_.height - corner_.y - legend_height - inset / 2)};
}

Point Chart::place(Vec3 point) const {
    const Vec3 screen = camera_.to_screen(point);
    return {corner_.x + screen.x, corner_.y + screen.y};
}

void Chart::add_segment(std::vector<Polyline>& lines, const Segment& segment) const {
    if (const std::optional<Segment> part = clipped(segment, frame_)) {
        extend(lines, place(part->from), place(part->to));
    }
}

/// The time to paint one mark grows faster than its number of lines, so many are split among several.
void Chart::add_strokes(const Strokes& strokes) {
    constexpr std::size_t most_lines = 256;
    for (std::span<const Polyline> rest = strokes.lines; !rest.empty();) {
        const std::span<const Polyline> part = rest.first(std::min(most_lines, rest.size()));
        page_.marks.emplace_back(
            Strokes{{part.begin(), part.end()}, strokes.colour, strokes.width, strokes.opacity, strokes.dash});
        rest = rest.subspan(part.size());
    }
}

void Chart::add_route_line(double weight) {
    std::vector<Polyline> walked;
    std::vector<Polyline> round_the_edge;
    for (const Line& line : subject_->model.route) {
        add_segment(goes_round(line) ? round_the_edge : walked, line.segment);
    }
    if (!round_the_edge.empty()) {
        add_hidden_route_line(page_, round_the_edge, weight * zoom_);
    }
    if (!walked.empty()) {
        cli::add_route_line(page_, walked, weight * zoom_);
    }
}

void Chart::add_pins(double weight) {
    const Model& model = subject_->model;
    for (const auto& [pin, point] :
         {std::pair(Pin::start, model.start), {Pin::end, model.end}, {Pin::missed_goal, model.missed_goal}}) {
        if (point && shows(*point)) {
            add_pin(page_, pin, place(*point), false, weight * zoom_);
        }
    }
}

Page Chart::finish() {
    add_scale_bar(page_, camera_, zoom_);
    add_axes(page_, camera_, subject_->axes, zoom_);
    return std::move(page_);
}

Polyline arrowhead(Point from, Point tip, double size) {
    const double scale = size / std::max(distance(from, tip), 1e-9);
    const Point back = {(from.x - tip.x) * scale, (from.y - tip.y) * scale};
    constexpr double spread = 0.6;
    return {{tip.x + back.x - spread * back.y, tip.y + back.y + spread * back.x},
            tip,
            {tip.x + back.x + spread * back.y, tip.y + back.y - spread * back.x}};
}

Point between(Point a, Point b, double share) { return {a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share}; }
double distance(Point a, Point b) { return std::hypot(b.x - a.x, b.y - a.y); }

void WeightScale::include(double weight) {
    least_ = std::min(least_, weight);
    most_ = std::max(most_, weight);
    const auto place = std::ranges::lower_bound(few_, weight);
    if (weight != 1 && few_.size() <= most_listed_weights && (place == few_.end() || *place != weight)) {
        few_.insert(place, weight);
    }
}

Colour WeightScale::colour(double weight, Colour plain) const {
    constexpr Colour slightly_heavy = Colour::from_hex(0xF7DFA0);
    constexpr Colour heaviest = Colour::from_hex(0xC07F35);
    constexpr Colour lightest = Colour::from_hex(0x6FD3D6);
    if (weight <= 1) {
        return weight == 1 ? plain : mix(plain, lightest, 0.35 + 0.65 * (1 - weight) / (1 - least_));
    }
    // A map whose weights are all slight is not shaded as if they were heavy.
    return mix(slightly_heavy, heaviest, std::log(weight) / std::log(std::max(most_, 6.0)));
}

std::vector<double> WeightScale::samples() const {
    if (few_.size() <= most_listed_weights) {
        return few_;
    }
    std::vector<double> weights;
    if (least_ < 1) {
        weights = {least_, (least_ + 1) / 2};
    }
    if (most_ > 1) {
        weights.insert(weights.end(), {std::cbrt(most_), std::cbrt(most_ * most_), most_});
    }
    return weights;
}

std::string weight_label(double weight) { return fmt::format("Weight {:.3g}", weight); }

}  // namespace byway::cli
