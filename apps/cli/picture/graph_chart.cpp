#include "picture/graph_chart.hpp"

#include <fmt/core.h>

#include "picture/chart.hpp"
#include "picture/clip.hpp"
#include "picture/symbols.hpp"

namespace byway::cli {
namespace {

constexpr Colour plain_point = Colour::from_hex(0x2F7FC1);
constexpr Colour two_way_colour = Colour::from_hex(0x8FA6BC);
constexpr Colour unusable_colour = Colour::from_hex(0xB4B9C0);
/// With more points and connections than this, they are an image, which keeps an SVG small.
constexpr std::size_t most_editable = 20'000;

struct Edge {
    Segment segment;
    bool is_one_way = false;
    /// An end is disabled.
    bool is_unusable = false;
    /// Its own costs, if it has any.
    std::string label;
};

/// What is within the frame, upright.
struct Network {
    std::vector<Waypoint> points;
    std::vector<Edge> edges;
    WeightScale weights;
};

std::vector<Connection> leaving(const Graph& graph, PointId id) {
    std::vector<Connection> found(graph.connections(id, {}));
    graph.connections(id, found);
    return found;
}

std::string cost_label(const Graph& graph, const Connection& connection, bool is_one_way) {
    std::optional<double> back = connection.cost;
    if (!is_one_way) {
        for (const Connection& other : leaving(graph, connection.to)) {
            back = other.to == connection.from ? other.cost : back;
        }
    }
    const auto text = [](std::optional<double> cost) { return cost ? fmt::format("{:g}", *cost) : "length"; };
    if (back != connection.cost) {
        return fmt::format("cost {} to {}, {} back", text(connection.cost), connection.to, text(back));
    }
    return back ? "cost " + text(back) : "";
}

Network network_of(const Graph& graph, Axes axes, const Bounds& frame) {
    std::vector<PointId> ids(graph.point_count());
    graph.point_ids(ids);
    std::ranges::sort(ids);
    const auto point_of = [&](PointId id) {
        Waypoint point = graph.point(id).value_or(Waypoint());
        point.position = upright(point.position, axes);
        return point;
    };
    Network network;
    for (const PointId id : ids) {
        const Waypoint from = point_of(id);
        if (contains(frame, from.position)) {
            network.points.push_back(from);
            network.weights.include(from.disabled ? 1 : from.weight);
        }
        for (const Connection& connection : leaving(graph, id)) {
            const Waypoint to = point_of(connection.to);
            const bool is_one_way = !graph.are_connected(to.id, id, false);
            if ((is_one_way || id < to.id) && clipped(Segment{from.position, to.position}, frame)) {
                network.edges.push_back({{from.position, to.position},
                                         is_one_way,
                                         from.disabled || to.disabled,
                                         cost_label(graph, connection, is_one_way)});
            }
        }
    }
    return network;
}

void add_point(Page& page, Point at, double radius, Colour fill, bool disabled) {
    constexpr double least_rimmed = 2.5;
    if (radius < least_rimmed) {
        page.marks.emplace_back(Disc{at, radius, disabled ? palette::ink : fill});
        return;
    }
    page.marks.emplace_back(Disc{at, radius, disabled ? palette::faint_ink : mix(fill, palette::ink, 0.5)});
    page.marks.emplace_back(Disc{at, 0.82 * radius, disabled ? palette::paper : fill});
    if (disabled) {
        const double arm = 0.38 * radius;
        page.marks.emplace_back(Strokes{{{{at.x - arm, at.y - arm}, {at.x + arm, at.y + arm}},
                                         {{at.x - arm, at.y + arm}, {at.x + arm, at.y - arm}}},
                                        palette::faint_ink,
                                        0.22 * radius});
    }
}

std::vector<LegendEntry> legend_of(const Network& network, double zoom) {
    std::vector<LegendEntry> entries;
    const auto add_point_entry = [&](std::string label, Colour fill, bool disabled) {
        entries.push_back(
            {std::move(label), [=](Page& page, Point at) { add_point(page, at, 7 * zoom, fill, disabled); }});
    };
    add_point_entry("Point", plain_point, false);
    for (const double weight : network.weights.samples()) {
        add_point_entry(weight_label(weight), network.weights.colour(weight, palette::paper), false);
    }
    if (std::ranges::any_of(network.points, &Waypoint::disabled)) {
        add_point_entry("Disabled", plain_point, true);
    }
    if (!std::ranges::all_of(network.edges, &Edge::is_one_way)) {
        entries.push_back({"Two-way", [=](Page& page, Point at) {
                               page.marks.emplace_back(Strokes{dash_at(at, 12 * zoom), two_way_colour, 2.2 * zoom});
                           }});
    }
    if (std::ranges::any_of(network.edges, &Edge::is_one_way)) {
        entries.push_back({"One-way", [=](Page& page, Point at) {
                               const Polyline shaft = dash_at(at, 12 * zoom).front();
                               page.marks.emplace_back(Strokes{{shaft, arrowhead(shaft[0], shaft[1], 8 * zoom)},
                                                               ink_for(DrawKind::one_way),
                                                               2.2 * zoom});
                           }});
    }
    return entries;
}

/// The points, and under them in 3D the corners of the ground that their heights are shown from.
std::vector<Vec3> extent_of(const Network& network, const std::optional<Bounds>& ground) {
    std::vector<Vec3> extent;
    if (ground) {
        const auto& [low, high] = *ground;
        extent = {low, {high.x, low.y, low.z}, {high.x, high.y, low.z}, {low.x, high.y, low.z}};
    }
    for (const Waypoint& point : network.points) {
        extent.push_back(point.position);
    }
    return extent;
}

/// Which parts of the page have something on them, in squares of a few pixels.
class Occupancy {
  public:
    explicit Occupancy(const Page& page)
        : columns_(page.width / square + 1),
          rows_(page.height / square + 1),
          taken_(static_cast<std::size_t>(columns_) * rows_) {}

    void take(Point first, Point last) {
        for_each_square(first, last, [&](std::size_t index) { taken_[index] = true; });
    }

    void take_line(Point from, Point to) {
        const int steps = 1 + static_cast<int>(distance(from, to) / square);
        for (int step = 0; step <= steps; ++step) {
            const Point at = between(from, to, static_cast<double>(step) / steps);
            take(at, at);
        }
    }

    [[nodiscard]] bool is_free(Point first, Point last) const {
        bool free = first.x >= 0 && last.x < (columns_ - 1) * square;
        for_each_square(first, last, [&](std::size_t index) { free = free && !taken_[index]; });
        return free;
    }

  private:
    static constexpr int square = 2;

    template <typename Visit>
    void for_each_square(Point first, Point last, Visit visit) const {
        const auto within = [](double pixels, int count) {
            return static_cast<int>(std::clamp(pixels / square, 0.0, count - 1.0));
        };
        for (int y = within(first.y, rows_); y <= within(last.y, rows_); ++y) {
            for (int x = within(first.x, columns_); x <= within(last.x, columns_); ++x) {
                visit(static_cast<std::size_t>(y) * columns_ + x);
            }
        }
    }

    int columns_;
    int rows_;
    std::vector<bool> taken_;
};

class GraphPainter {
  public:
    GraphPainter(Chart& chart, const Network& network)
        : chart_(&chart),
          network_(&network),
          weight_(weight_for(chart, network)),
          radius_(7 * weight_ * chart.zoom()),
          marks_(chart.page()),
          marks_and_lines_(chart.page()) {}

    /// Of lines and points: 1 for the full size, and less where they are crowded.
    [[nodiscard]] double weight() const { return weight_; }

    /// An upright line from the ground to each point shows how high it is.
    void add_ground(const Bounds& ground, std::span<const Vec3> corners) const {
        Polyline outline;
        for (std::size_t i = 0; i <= 4; ++i) {
            outline.push_back(chart_->place(corners[i % 4]));
        }
        chart_->add_strokes({{outline}, unusable_colour, chart_->zoom()});
        if (weight_ < 0.5) {
            return;
        }
        std::vector<Polyline> stalks;
        for (const Waypoint& point : network_->points) {
            const Point foot = chart_->place({point.position.x, point.position.y, ground.min.z});
            stalks.push_back({foot, chart_->place(point.position)});
            chart_->page().marks.emplace_back(
                Disc{foot, 0.6 * radius_, mix(unusable_colour, palette::paper, 0.4), 0.55});
        }
        chart_->add_strokes({std::move(stalks), unusable_colour, chart_->zoom(), 0.8, 5 * chart_->zoom()});
    }

    void add_edges() {
        const double width = std::max(2.2 * weight_ * chart_->zoom(), 0.4);
        std::array<Strokes, 3> strokes = {Strokes{{}, unusable_colour, width, 1, weight_ < 0.5 ? 0 : 4 * width},
                                          Strokes{{}, two_way_colour, width},
                                          Strokes{{}, ink_for(DrawKind::one_way), width}};
        for (const Edge& edge : network_->edges) {
            std::vector<Polyline> line;
            chart_->add_segment(line, edge.segment);
            const std::size_t usable = edge.is_one_way ? 2 : 1;
            for (const Polyline& part : line) {
                marks_and_lines_.take_line(part.front(), part.back());
                strokes[edge.is_unusable ? 0 : usable].lines.push_back(part);
            }
        }
        for (const Strokes& some : strokes) {
            chart_->add_strokes(some);
        }
    }

    /// Apart from their lines, so that a route does not hide them.
    void add_arrowheads() const {
        std::vector<Polyline> heads;
        for (const Edge& edge : network_->edges) {
            const Vec3 tip = between(edge.segment.from, edge.segment.to, 0.62);
            if (edge.is_one_way && chart_->shows(tip)) {
                heads.push_back(arrowhead(chart_->place(edge.segment.from), chart_->place(tip), 1.5 * radius_));
            }
        }
        chart_->add_strokes({std::move(heads), ink_for(DrawKind::one_way), 2.4 * weight_ * chart_->zoom()});
    }

    void add_points() {
        for (const Waypoint& point : network_->points) {
            const Point at = chart_->place(point.position);
            const Colour fill =
                point.weight == 1 ? plain_point : network_->weights.colour(point.weight, palette::paper);
            add_point(chart_->page(), at, radius_, fill, point.disabled);
            take({at.x - radius_, at.y - radius_}, {at.x + radius_, at.y + radius_});
        }
    }

    void add_labels() {
        // Among crowded points a label that finds room could be taken for any of them.
        if (weight_ < 0.6) {
            return;
        }
        const double size = (6 + 8 * weight_) * chart_->zoom();
        for (const Waypoint& point : network_->points) {
            const bool is_weighted = point.weight != 1;
            const std::string id = std::to_string(point.id);
            const Point at = chart_->place(point.position);
            if (!is_weighted || !add_label({at, fmt::format("{} (×{:g})", id, point.weight), size}, 1.6 * radius_)) {
                add_label({at, id, size}, 1.6 * radius_);
            }
        }
        for (const Edge& edge : network_->edges) {
            const Vec3 middle = between(edge.segment.from, edge.segment.to, 0.42);
            if (!edge.label.empty() && chart_->shows(middle)) {
                add_label({chart_->place(middle), edge.label, 0.9 * size, palette::faint_ink}, 0.8 * radius_);
            }
        }
    }

  private:
    static double weight_for(const Chart& chart, const Network& network) {
        std::vector<double> lengths;
        lengths.reserve(network.edges.size());
        for (const Edge& edge : network.edges) {
            lengths.push_back(distance(chart.place(edge.segment.from), chart.place(edge.segment.to)));
        }
        // The room for each point, if they were spread evenly. The usual connection's length shows when they are not.
        double spacing = chart.camera().height() / std::sqrt(static_cast<double>(network.points.size()));
        if (!lengths.empty()) {
            const auto median = lengths.begin() + std::ssize(lengths) / 2;
            std::ranges::nth_element(lengths, median);
            spacing = std::clamp(*median, spacing / 4, spacing);
        }
        return std::clamp(spacing / (50 * chart.zoom()), 0.1, 1.0);
    }

    void take(Point first, Point last) {
        marks_.take(first, last);
        marks_and_lines_.take(first, last);
    }

    /// Puts it `gap` from `text.at`, on a side that is clear of lines if there is one. False if no side has room.
    bool add_label(Text text, double gap) {
        constexpr std::array<Point, 8> sides = {{{1, -1}, {-1, -1}, {1, 1}, {-1, 1}, {0, -1}, {0, 1}, {1, 0}, {-1, 0}}};
        const Point half = {text_width(text) / 2, 0.45 * text.size};
        for (const Occupancy* occupancy : {&marks_and_lines_, &marks_}) {
            for (const Point side : sides) {
                const double reach = side.x != 0 && side.y != 0 ? 0.8 * gap : gap;
                const Point middle = {text.at.x + side.x * (reach + half.x), text.at.y + side.y * (reach + half.y)};
                const Point first = {middle.x - half.x, middle.y - half.y};
                const Point last = {middle.x + half.x, middle.y + half.y};
                if (occupancy->is_free(first, last)) {
                    take({first.x - 3, first.y}, {last.x + 3, last.y});
                    text.at = {first.x, middle.y + 0.36 * text.size};
                    chart_->page().marks.emplace_back(std::move(text));
                    return true;
                }
            }
        }
        return false;
    }

    Chart* chart_;
    const Network* network_;
    double weight_;
    double radius_;
    /// Points and labels, and the same with the connections.
    Occupancy marks_;
    Occupancy marks_and_lines_;
};

/// Turns the marks from `first` on into one image, which goes behind the rest.
void flatten(Page& page, std::size_t first) {
    const auto start = page.marks.begin() + static_cast<std::ptrdiff_t>(first);
    const Page part = {
        page.width, page.height, {}, {std::make_move_iterator(start), std::make_move_iterator(page.marks.end())}};
    page.marks.erase(start, page.marks.end());
    page.marks.emplace(page.marks.begin(), to_image(part));
}

}  // namespace

std::optional<Page> compose_graph(const Graph& graph, const Subject& subject, const PictureOptions& options) {
    const Network network = network_of(graph, subject.axes, options.frame);
    if (network.points.empty()) {
        return std::nullopt;
    }
    Bounds box = nowhere;
    for (const Waypoint& point : network.points) {
        include(box, point.position);
    }
    const std::optional<Bounds> ground = options.angles.pitch < 90 ? std::optional(box) : std::nullopt;
    std::vector<Vec3> extent = extent_of(network, ground);
    if (const Bounds& frame = options.frame; std::isfinite(frame.min.x)) {
        for (const double height : {box.min.z, box.max.z}) {
            extent.insert(extent.end(), {{frame.min.x, frame.min.y, height},
                                         {frame.max.x, frame.min.y, height},
                                         {frame.max.x, frame.max.y, height},
                                         {frame.min.x, frame.max.y, height}});
        }
    } else if (box.min == box.max) {
        extent.insert(extent.end(), {box.min - Vec3{1, 1, 0}, box.min + Vec3{1, 1, 0}});
    }
    const double zoom = zoom_for(options);
    Chart chart(subject, options, legend_of(network, zoom), extent, 22 * zoom);
    const std::size_t first_mark = chart.page().marks.size();
    const bool is_large = network.points.size() + network.edges.size() > most_editable;

    GraphPainter painter(chart, network);
    if (ground) {
        painter.add_ground(*ground, extent);
    }
    painter.add_edges();
    // The route goes under points that are large enough to tell apart, and over a mass of small ones.
    const bool is_crowded = is_large || painter.weight() < 0.5;
    if (!is_crowded) {
        chart.add_route_line(painter.weight());
    }
    painter.add_arrowheads();
    painter.add_points();
    if (is_large) {
        flatten(chart.page(), first_mark);
    }
    if (is_crowded) {
        chart.add_route_line(0.7);
    }
    chart.add_pins(std::max(painter.weight(), 0.8));
    painter.add_labels();
    return chart.finish();
}

}  // namespace byway::cli
