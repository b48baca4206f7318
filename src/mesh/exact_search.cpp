#include "mesh/exact_search.hpp"

namespace byway::detail {
namespace {

/// The search moves its ends this many steps into their polygons. That keeps them off every edge and every line through
/// two vertices, the only places where rounding could matter.
constexpr double nudge = 1.0 / 1024;

/// A corner nearer than this to the straight line past it is left out, in steps.
constexpr double least_bend = 8 * nudge;

/// Towards a mean of the vertices whose weights have no pattern, so that it lines up with nothing.
Vec2 nudged(const Spot& spot, double weight) {
    Vec2 sum;
    double total = 0;
    for (const Tile::Edge& edge : spot.tile->edges_of(spot.tile->polygons[spot.polygon])) {
        weight = std::sqrt(weight + 1.7);
        sum = sum + (to_vec2(edge.from) - spot.at) * weight;
        total += weight;
    }
    return spot.at + sum * (1 / std::max(total, length(sum) / nudge));
}

/// Where a ray from `root` meets the line through `from` and `to`, as a multiple of the ray.
double reach_of(Vec2 root, Vec2 ray, Vec2 from, Vec2 to) {
    const double across = cross(ray, to - from);
    return across != 0 ? cross(from - root, to - from) / across : 0;
}

/// Whether a ray is along `right`, or between that and `left`, which may be its opposite.
bool is_from(Vec2 right, Vec2 left, Vec2 ray) {
    const double past_right = cross(right, ray);
    return past_right == 0 ? dot(right, ray) > 0 : past_right > 0 && cross(ray, left) > 0;
}

bool bends(Vec2 before, Vec2 corner, Vec2 after) {
    return length(corner - nearest_on_segment(corner, before, after)) > least_bend;
}

}  // namespace

bool ExactSearch::run(const MeshData& mesh, const Spot& start, const Spot& goal, std::uint64_t budget) {
    visits_.start(mesh, *start.tile, infinity);
    const Vec2 goal_origin = visits_[visits_.visit(*goal.tile)].origin;
    goal_ = goal_origin + nudged(goal, 0.31);
    goal_polygon_ = &goal.tile->polygons[goal.polygon];
    roots_.assign(1, {nudged(start, 7.3), 0});
    nodes_.clear();
    open_.clear();
    expansions_ = 0;
    nearest_node_ = 0;
    nearest_point_ = start.at;

    next_ = none;
    leave_start(start);
    while (next_ != none || !open_.empty()) {
        const std::uint32_t node = next_ != none ? std::exchange(next_, none) : open_.pop().index;
        if (nodes_[node].kind == Kind::goal) {
            trace_way(nodes_[node].parent, start.at, goal_origin + goal.at);
            return true;
        }
        if (budget != 0) {
            note_progress(node);
            if (expansions_ == budget) {
                break;
            }
        }
        ++expansions_;
        nodes_[node].kind == Kind::entry ? enter(node) : turn(node);
    }
    trace_way(nearest_node_, start.at, nearest_point_);
    return false;
}

std::uint32_t ExactSearch::add_node(const Node& node) {
    nodes_.push_back(node);
    return count_of(nodes_) - 1;
}

void ExactSearch::leave_start(const Spot& start) {
    const Tile::Polygon& polygon = start.tile->polygons[start.polygon];
    const std::uint32_t node = add_node({.edge = {0, polygon.first_edge}, .kind = Kind::inside});
    if (&polygon == goal_polygon_) {
        next_ = add_node({.parent = node, .kind = Kind::goal});
        return;
    }
    const Vec2 root = roots_[0].at;
    for (std::uint32_t index = 0; index < polygon.edge_count; ++index) {
        const EdgeRef edge = {0, polygon.first_edge + index};
        const Beam beam = {visits_.from(edge) - root, visits_.from(visits_.after(edge)) - root};
        pass_through(node, edge, beam);
        touch(node, edge, beam.right);
    }
    queue_entries(node + 1);
}

void ExactSearch::enter(std::uint32_t node) {
    const EdgeRef edge = nodes_[node].edge;
    const std::uint32_t first_new = count_of(nodes_);
    light(node, visits_.after(edge).edge, edge.edge);
    if (nodes_.size() == first_new + 1 && nodes_.back().kind == Kind::entry) {
        next_ = first_new;
    } else {
        queue_entries(first_new);
    }
}

/// Lights the polygons round a corner, from its wall back to the line on which the way arrived.
void ExactSearch::turn(std::uint32_t node) {
    const auto [beam, first_wall, root_index, parent, kind] = nodes_[node];
    const Root root = roots_[root_index];
    if (root.cost > visits_.mark(first_wall.visit, visits_.edge(first_wall).corner)) {
        return;
    }
    const std::uint32_t first_new = count_of(nodes_);
    bool has_begun = false;
    for (EdgeRef leaving = first_wall;;) {
        const EdgeRef arriving = visits_.before(leaving);
        const Beam span = {visits_.from(visits_.after(leaving)) - root.at, visits_.from(arriving) - root.at};
        const bool begins = !has_begun && is_from(span.right, span.left, beam.right);
        has_begun = has_begun || begins;
        if (has_begun) {
            const bool ends = cross(span.left, beam.left) <= 0;
            light_from_corner(node, leaving, {begins ? beam.right : span.right, ends ? beam.left : span.left});
            if (ends) {
                break;
            }
        }
        if (visits_.is_wall(arriving)) {
            break;
        }
        leaving = visits_.behind(arriving);
    }
    queue_entries(first_new);
}

void ExactSearch::light_from_corner(std::uint32_t corner, EdgeRef leaving, const Beam& beam) {
    const std::uint32_t node = add_node({beam, leaving, nodes_[corner].root, nodes_[corner].parent, Kind::inside});
    const EdgeRef first = visits_.after(leaving);
    const Vec2 ray = visits_.from(first) - roots_[nodes_[node].root].at;
    if (cross(beam.right, ray) >= 0) {
        touch(node, first, ray);
    }
    light(node, first.edge, visits_.before(leaving).edge);
}

/// Splits a node's beam among the far edges of its polygon, which run from right to left.
void ExactSearch::light(std::uint32_t node, std::uint32_t first_edge, std::uint32_t end_edge) {
    const Beam beam = nodes_[node].beam;
    const std::uint32_t visit = nodes_[node].edge.visit;
    const Tile& tile = *visits_[visit].tile;
    const Tile::Polygon& polygon = tile.polygons[tile.edges[first_edge].polygon];
    if (&polygon == goal_polygon_) {
        look_for_goal(node);
    }
    const Vec2 origin = visits_[visit].origin;
    const Vec2 root = roots_[nodes_[node].root].at;
    const auto ray_to = [&](std::uint32_t edge) { return origin + to_vec2(tile.edges[edge].from) - root; };

    Vec2 right = beam.right;
    bool has_begun = false;
    bool has_ended = false;
    for (std::uint32_t edge = first_edge, next = 0; edge != end_edge; edge = next) {
        next = polygon.after(edge);
        const Vec2 ray = ray_to(next);
        if (!has_begun) {
            const double past_right = cross(beam.right, ray);
            has_begun = past_right > 0;
            if (past_right == 0) {
                touch(node, {visit, next}, ray);
            }
            if (!has_begun) {
                continue;
            }
        }
        const double past_left = cross(beam.left, ray);
        if (!has_ended && tile.edges[edge].behind != none) {
            pass_through(node, {visit, edge}, {right, past_left < 0 ? ray : beam.left});
        }
        if (past_left > 0) {
            break;
        }
        has_ended = past_left == 0;
        right = ray;
        // A beam's parent has already touched the ends of the edge that it came in by.
        if (next != end_edge || nodes_[node].kind != Kind::entry) {
            touch(node, {visit, next}, ray);
        }
    }
}

void ExactSearch::look_for_goal(std::uint32_t node) {
    const Beam beam = nodes_[node].beam;
    const Root root = roots_[nodes_[node].root];
    const Vec2 ray = goal_ - root.at;
    if (cross(beam.right, ray) >= 0 && cross(beam.left, ray) <= 0) {
        open_.push(root.cost + length(ray), add_node({.parent = node, .kind = Kind::goal}));
    }
}

/// Makes an entry into the polygon behind an edge. The caller queues it.
void ExactSearch::pass_through(std::uint32_t node, EdgeRef edge, const Beam& beam) {
    if (visits_.is_wall(edge)) {
        return;
    }
    const EdgeRef entrance = visits_.behind(edge);
    const Tile::Polygon& polygon = visits_.polygon(entrance);
    if (!polygon.is_dead_end || &polygon == goal_polygon_) {
        add_node({beam, entrance, nodes_[node].root, node, Kind::entry});
    }
}

void ExactSearch::queue_entries(std::uint32_t first) {
    for (std::uint32_t node = first; node < nodes_.size(); ++node) {
        if (nodes_[node].kind == Kind::entry) {
            open_.push(estimate(nodes_[node]), node);
        }
    }
}

/// A beam has come to the vertex where an edge starts, along `ray`. If a way can wrap round it, it becomes a root.
void ExactSearch::touch(std::uint32_t node, EdgeRef vertex, Vec2 ray) {
    const std::uint32_t corner = visits_.edge(vertex).corner;
    if (corner == none) {
        return;
    }
    const double cost = roots_[nodes_[node].root].cost + length(ray);
    if (cost >= visits_.mark(vertex.visit, corner)) {
        return;
    }
    const Walls walls = walls_at(vertex);
    if (walls.first_edge.edge == none) {
        visits_.mark(vertex.visit, corner) = 0;
        return;
    }
    // A vertex on a border has a mark in each tile. The one at its first wall decides.
    double& least = visits_.mark(walls.first_edge.visit, visits_.edge(walls.first_edge).corner);
    if (cost >= least) {
        return;
    }
    least = visits_.mark(vertex.visit, corner) = cost;

    const double first_side = cross(ray, walls.first);
    const double last_side = cross(ray, walls.last);
    const bool turns_left = first_side >= 0 && last_side > 0;
    if (turns_left || (first_side < 0 && last_side <= 0)) {
        const Vec2 at = visits_.from(vertex);
        const Beam shadow = turns_left ? Beam{ray, walls.last} : Beam{walls.first, ray};
        open_.push(cost + length(goal_ - at),
                   add_node({shadow, walls.first_edge, count_of(roots_), node, Kind::corner}));
        roots_.push_back({at, cost});
    }
}

/// There is no first edge unless the vertex juts into the ground.
ExactSearch::Walls ExactSearch::walls_at(EdgeRef vertex) {
    const Tile::Corner& known = visits_.tile(vertex).corners[visits_.edge(vertex).corner];
    if (known.first_edge != none) {
        return {{vertex.visit, known.first_edge}, to_vec2(known.first_wall), to_vec2(known.last_wall)};
    }
    EdgeRef first = vertex;
    while (!visits_.is_wall(first)) {
        first = visits_.after(visits_.behind(first));
        if (first == vertex) {
            return {};
        }
    }
    EdgeRef last = visits_.before(vertex);
    while (!visits_.is_wall(last)) {
        last = visits_.before(visits_.behind(last));
    }
    const Vec2 at = visits_.from(vertex);
    const Walls walls = {first, visits_.from(visits_.after(first)) - at, visits_.from(last) - at};
    return cross(walls.first, walls.last) < 0 ? walls : Walls{};
}

/// The shortest way to the goal through the lit part of an entry's edge, if nothing else were in the way.
double ExactSearch::estimate(const Node& entry) const {
    const Root root = roots_[entry.root];
    const Vec2 from = visits_.from(entry.edge);
    const Vec2 to = visits_.from(visits_.after(entry.edge));
    const Vec2 along = to - from;
    // A goal on the root's side is as far as its mirror image.
    const double beyond = cross(along, goal_ - from);
    const Vec2 goal = beyond >= 0 ? goal_ : goal_ - left_of(along) * (2 * beyond / dot(along, along));
    const Vec2 straight = goal - root.at;
    const bool is_right = cross(entry.beam.right, straight) < 0;
    if (!is_right && cross(entry.beam.left, straight) <= 0) {
        return root.cost + length(straight);
    }
    const Vec2 ray = is_right ? entry.beam.right : entry.beam.left;
    const Vec2 to_end = ray * reach_of(root.at, ray, from, to);
    return root.cost + length(to_end) + length(straight - to_end);
}

/// Remembers the lit point that is nearest the goal, in case the budget runs out.
void ExactSearch::note_progress(std::uint32_t node) {
    const Node& entry = nodes_[node];
    if (entry.kind != Kind::entry) {
        return;
    }
    const Vec2 root = roots_[entry.root].at;
    const auto end = [&](Vec2 ray) {
        return root + ray * reach_of(root, ray, visits_.from(entry.edge), visits_.from(visits_.after(entry.edge)));
    };
    const Vec2 point = nearest_on_segment(goal_, end(entry.beam.right), end(entry.beam.left));
    if (length(goal_ - point) < length(goal_ - nearest_point_)) {
        nearest_node_ = node;
        nearest_point_ = point;
    }
}

void ExactSearch::trace_way(std::uint32_t last, Vec2 start, Vec2 end) {
    trail_.clear();
    for (std::uint32_t node = last; node != none; node = nodes_[node].parent) {
        trail_.push_back(node);
    }
    std::ranges::reverse(trail_);
    roots_[0].at = start;
    way_.clear();
    Vec2 origin;
    Vec2 last_turn = start;
    for (std::size_t first = 0, stop = 0; first < trail_.size(); first = stop) {
        const std::uint32_t root = nodes_[trail_[first]].root;
        while (stop < trail_.size() && nodes_[trail_[stop]].root == root) {
            ++stop;
        }
        const Vec2 from = roots_[root].at;
        const Vec2 to = stop < trail_.size() ? roots_[nodes_[trail_[stop]].root].at : end;
        const bool turns = bends(last_turn, from, to);
        last_turn = turns ? from : last_turn;
        double share = 0;
        for (std::size_t i = first; i < stop; ++i) {
            const EdgeRef edge = nodes_[trail_[i]].edge;
            const Tile::Polygon& polygon = visits_.polygon(edge);
            if (i > first) {
                const Stretch& open = way_.back();
                if (open.tile == &visits_.tile(edge) && open.polygon->layer == polygon.layer &&
                    open.polygon->area == polygon.area) {
                    continue;
                }
                share = std::clamp(reach_of(from, to - from, visits_.from(edge), visits_.from(visits_.after(edge))),
                                   share, 1.0);
            }
            const Vec2 at = from + (to - from) * share;
            if (!way_.empty()) {
                way_.back().to = at - origin;
            }
            origin = visits_[edge.visit].origin;
            way_.push_back({&visits_.tile(edge), &polygon, at - origin, end - origin, turns && i == first});
        }
    }
}

}  // namespace byway::detail
