#include "geometry/triangulate.hpp"

namespace byway::detail {
namespace {

/// Whether `d` is certainly inside the circle through the anticlockwise `a`, `b` and `c`. A doubtful case is left
/// alone: it harms only the shape, and flips that are all true must come to an end.
bool is_in_circle(Point a, Point b, Point c, Point d) {
    const auto term = [&](Point p, Point q, Point r) {
        return static_cast<double>(dot(p - d, p - d)) * static_cast<double>(cross(q - d, r - d));
    };
    const double first = term(a, b, c);
    const double second = term(b, c, a);
    const double third = term(c, a, b);
    return first + second + third > 1e-15 * (std::abs(first) + std::abs(second) + std::abs(third));
}

}  // namespace

const Triangulation& Triangulator::run(const PlanarMap& map) {
    result_.edges.clear();
    result_.labels.clear();
    sweep_.clear();
    corners_.clear();
    fronts_.assign(map.borders.size(), {});
    lines_.assign(map.borders.size(), none);

    std::uint32_t border = 0;
    for (std::uint32_t index = 0; index < map.points.size(); ++index) {
        const Point point = map.points[index];
        sweep_.advance(point);
        Front outside;
        Front& under = sweep_.below() == none ? outside : fronts_[sweep_.below()];
        const Front over = sweep_.ending().empty() ? split(under, point) : pass_endings(point, under);

        starting_.clear();
        for (; border < map.borders.size() && map.borders[border].from == index; ++border) {
            starting_.push_back({point, map.points[map.borders[border].to], border});
            const std::uint32_t corner = count_of(corners_);
            corners_.push_back({point});
            fronts_[border] = {corner, corner, corner, map.borders[border].above};
        }
        if (!starting_.empty()) {
            fronts_[starting_.back().id] = over;
        } else if (under.label != 0) {
            // The regions under and over the point become one.
            const Corner& twin = corners_[over.bottom];
            corners_[under.top].above = twin.above;
            corners_[under.top].line = twin.line;
            corners_[twin.above].below = under.top;
            under.top = over.top;
        }
        sweep_.replace(starting_);
    }
    make_delaunay();
    return result_;
}

/// Brings the fronts round the borders that end at a point up to it. Returns the one over them.
Triangulator::Front Triangulator::pass_endings(Point point, Front& under) {
    const std::span<const SweepLine::Edge> ending = sweep_.ending();
    if (under.label != 0) {
        extend_up(under, point, ending.front().id);
    }
    for (std::size_t i = 0; i < ending.size(); ++i) {
        Front& front = fronts_[ending[i].id];
        if (front.label == 0) {
            continue;
        }
        extend_down(front, point, ending[i].id);
        if (i + 1 < ending.size()) {
            // The region is used up, and its last diagonal is really the border over it.
            attach(ending[i + 1].id, lines_[corners_[front.bottom].line]);
        }
    }
    return fronts_[ending.back().id];
}

/// Joins a point inside a region to the front, which leaves the part under it. Returns the part over it.
Triangulator::Front Triangulator::split(Front& front, Point point) {
    if (front.label == 0) {
        return {};
    }
    const std::uint32_t copy = count_of(corners_);
    const Corner joint = corners_[front.rightmost];
    corners_.push_back({joint.at, none, joint.above, joint.line});
    if (joint.above != none) {
        corners_[joint.above].below = copy;
    }
    Front over = {copy, joint.above == none ? copy : front.top, copy, front.label};
    front.top = front.rightmost;

    const std::uint32_t line = new_line();
    extend_up(front, point, line);
    extend_down(over, point, line);
    return over;
}

void Triangulator::extend_up(Front& front, Point point, std::uint32_t line) {
    const std::uint32_t added = count_of(corners_);
    corners_.push_back({point, front.top, none, none});
    corners_[front.top].above = added;
    corners_[front.top].line = line;
    front.top = front.rightmost = added;
    while (cut_off(corners_[added].below, front.label)) {
    }
}

void Triangulator::extend_down(Front& front, Point point, std::uint32_t line) {
    const std::uint32_t added = count_of(corners_);
    corners_.push_back({point, none, front.bottom, line});
    corners_[front.bottom].below = added;
    front.bottom = front.rightmost = added;
    while (cut_off(corners_[added].above, front.label)) {
    }
}

/// Makes a triangle of a convex corner and its two neighbours.
bool Triangulator::cut_off(std::uint32_t corner, Label label) {
    const Corner middle = corners_[corner];
    if (middle.below == none || middle.above == none) {
        return false;
    }
    Corner& low = corners_[middle.below];
    Corner& high = corners_[middle.above];
    if (side(low.at, high.at, middle.at) <= 0) {
        return false;
    }
    const std::uint32_t first = count_of(result_.edges);
    result_.edges.push_back({low.at});
    result_.edges.push_back({high.at});
    result_.edges.push_back({middle.at});
    result_.labels.push_back(label);
    attach(middle.line, first + 1);
    attach(low.line, first + 2);
    low.line = new_line();
    attach(low.line, first);
    low.above = middle.above;
    high.below = middle.below;
    return true;
}

void Triangulator::attach(std::uint32_t line, std::uint32_t half_edge) {
    if (lines_[line] == none) {
        lines_[line] = half_edge;
    } else {
        result_.edges[half_edge].twin = lines_[line];
        result_.edges[lines_[line]].twin = half_edge;
    }
}

std::uint32_t Triangulator::new_line() {
    lines_.push_back(none);
    return count_of(lines_) - 1;
}

void Triangulator::make_delaunay() {
    const Array<Triangulation::HalfEdge>& edges = result_.edges;
    for (std::uint32_t first = 0; first < edges.size(); ++first) {
        if (edges[first].twin > first) {
            continue;
        }
        suspects_.assign(1, first);
        while (!suspects_.empty()) {
            const std::uint32_t edge = suspects_.back();
            const std::uint32_t twin = edges[edge].twin;
            suspects_.pop_back();
            if (result_.is_diagonal(edge) &&
                is_in_circle(edges[edge].from, edges[twin].from, edges[Triangulation::previous(edge)].from,
                             edges[Triangulation::previous(twin)].from)) {
                flip(edge);
                suspects_.insert(suspects_.end(), {edge, twin, Triangulation::next(edge), Triangulation::next(twin)});
            }
        }
    }
}

/// The new diagonal takes the places before `edge` and its twin, and they take over the sides that were there.
void Triangulator::flip(std::uint32_t edge) {
    Array<Triangulation::HalfEdge>& edges = result_.edges;
    const std::uint32_t twin = edges[edge].twin;
    const std::uint32_t before_edge = Triangulation::previous(edge);
    const std::uint32_t before_twin = Triangulation::previous(twin);
    edges[edge] = edges[before_twin];
    edges[twin] = edges[before_edge];
    for (const std::uint32_t moved : {edge, twin}) {
        if (edges[moved].twin != none) {
            edges[edges[moved].twin].twin = moved;
        }
    }
    edges[before_edge].twin = before_twin;
    edges[before_twin].twin = before_edge;
}

}  // namespace byway::detail
