#include "mesh/exact_search.hpp"

#include "core/simd.hpp"

namespace byway::detail {
namespace {

/// In steps. A dearer link is searched as if it cost this, or the lengths that are added to it would be rounded away.
constexpr double dearest_link = 0x1p48;

/// Whether a ray is along `right`, or between that and `left`, which may be its opposite.
bool is_from(Vec2 right, Vec2 left, Vec2 ray) {
    const double past_right = cross(right, ray);
    return past_right == 0 ? dot(right, ray) > 0 : past_right > 0 && cross(ray, left) > 0;
}

}  // namespace

void ExactSearch::start(const Spot& start, bool notes_progress) {
    vertices_.forget({});
    last_entries_.forget(none);
    lanes_.clear();
    lane_costs_.clear();
    roots_.assign(1, {nudged_start(start)});
    nodes_.clear();
    open_.clear();
    expansions_ = 0;
    measures_all_ = field_.aims().empty();
    notes_progress_ = notes_progress;
    goal_costs_.assign(field_.goals().size(), infinity);
    goal_nodes_.assign(goal_costs_.size(), none);
    goals_left_ = goal_costs_.size();
    last_node_ = 0;
    last_point_ = start_ = start.at;
    next_ = add_node({.edge = {0, start.in().first_edge}, .kind = Kind::landing});
}

Outcome ExactSearch::advance(std::uint64_t limit) {
    while (next_ != none || !open_.empty()) {
        if (next_ == none) {
            const std::uint32_t index = open_.pop();
            // An unguided search has a wide front, so what it takes next has long left the cache.
            if (const std::uint32_t later = measures_all_ ? open_.peek() : none; later != none) {
                prefetch(&nodes_[later].beam);
                prefetch(&nodes_[later].kind);
            }
            if (const Node& node = nodes_[index]; node.kind == Kind::goal) {
                if (goal_nodes_[node.root] == index && --goals_left_ == 0) {
                    last_node_ = node.parent;
                    last_point_ = field_.goals()[node.root].at;
                    return Outcome::found;
                }
                continue;
            }
            if (nodes_[index].kind == Kind::spent) {
                continue;
            }
            next_ = index;
        }
        if (expansions_ >= limit) {
            return Outcome::spent;
        }
        ++expansions_;
        const std::uint32_t node = std::exchange(next_, none);
        if (nodes_[node].kind == Kind::entry) {
            enter(node);
        } else {
            nodes_[node].kind == Kind::corner ? turn(node) : land(node);
        }
    }
    return goals_left_ == 0 ? Outcome::found : Outcome::exhausted;
}

inline std::uint32_t ExactSearch::add_node(const Node& node) {
    nodes_.push_back(node);
    return count_of(nodes_) - 1;
}

void ExactSearch::land(std::uint32_t node) {
    const Root root = roots_[nodes_[node].root];
    if (root.dock != nullptr && root.cost > lane_costs_[lanes_.find(root.dock->name())]) {
        return;
    }
    const std::uint32_t first_new = count_of(nodes_);
    const EdgeRef first = nodes_[node].edge;
    look_inside(node);
    EdgeRef edge = first;
    do {
        const Beam beam = {visits_.from(edge) - root.at, visits_.to(edge) - root.at};
        if (!visits_.is_wall(edge)) {
            pass_through(node, edge, beam);
        }
        touch(node, edge, beam.right);
        edge = visits_.after(edge);
    } while (edge != first);
    queue_entries(first_new);
}

void ExactSearch::enter(std::uint32_t node) {
    if (measures_all_) {
        nodes_[node].kind = Kind::spent;
        if (is_outrun(nodes_[node])) {
            return;
        }
    }
    if (notes_progress_) {
        note_progress(node);
    }
    const std::uint32_t first_new = count_of(nodes_);
    light(node);
    const bool has_one_entry = nodes_.size() == first_new + 1 && nodes_.back().kind == Kind::entry;
    if (has_one_entry && !is_joinable(first_new)) {
        next_ = first_new;
    } else {
        queue_entries(first_new);
    }
}

/// The ends of the lit part of an entry's edge: first the left one, which is towards the edge's start.
std::array<Vec2, 2> ExactSearch::lit_ends(const Node& entry) const {
    const Vec2 root = roots_[entry.root].at;
    const auto end = [&](Vec2 ray) {
        return root + ray * reach_of(root, ray, visits_.from(entry.edge), visits_.to(entry.edge));
    };
    return {end(entry.beam.left), end(entry.beam.right)};
}

/// Whether all that is lit is reached sooner from an end of the edge (Xin and Wang, "Improving Chen and Han's algorithm
/// on the discrete geodesic problem", 2009).
bool ExactSearch::is_outrun(const Node& entry) {
    const Root root = roots_[entry.root];
    // Past a dear link, costs are rounded by more than the nudge.
    const double slack = nudge + root.cost * 0x1p-50;
    const auto is_sooner = [&](EdgeRef vertex, Vec2 far_ray) {
        const double lead = vertices_[visits_.vertex_index(vertex)].cost + slack - root.cost;
        const Vec2 to_vertex = visits_.from(vertex) - root.at;
        // Mostly the vertex itself is reached no sooner than from this root.
        if (lead > 0 && lead * lead >= dot(to_vertex, to_vertex)) {
            return false;
        }
        const Vec2 furthest = far_ray * reach_of(root.at, far_ray, visits_.from(entry.edge), visits_.to(entry.edge));
        return lead + length(furthest - to_vertex) < length(furthest);
    };
    return is_sooner(entry.edge, entry.beam.right) || is_sooner(visits_.after(entry.edge), entry.beam.left);
}

/// Lights the polygons round a corner, from its wall back to the line on which the way arrived.
void ExactSearch::turn(std::uint32_t node) {
    const auto [beam, first_wall, root_index, parent, kind] = nodes_[node];
    const Root root = roots_[root_index];
    if (root.cost > vertices_[visits_.vertex_index(first_wall)].as_corner) {
        return;
    }
    const std::uint32_t first_new = count_of(nodes_);
    bool has_begun = false;
    for (EdgeRef leaving = first_wall;;) {
        const EdgeRef arriving = visits_.before(leaving);
        const Beam span = {visits_.to(leaving) - root.at, visits_.from(arriving) - root.at};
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
    const std::uint32_t node = add_node({beam, leaving, nodes_[corner].root, nodes_[corner].parent, Kind::fan});
    const EdgeRef first = visits_.after(leaving);
    const Vec2 ray = visits_.from(first) - roots_[nodes_[node].root].at;
    if (cross(beam.right, ray) >= 0) {
        touch(node, first, ray);
    }
    light(node);
}

/// Splits a node's beam among the other edges of its polygon, which run from right to left. The ends of the node's own
/// edge have been touched already.
void ExactSearch::light(std::uint32_t node) {
    look_inside(node);
    const Beam beam = nodes_[node].beam;
    const auto [visit, own] = nodes_[node].edge;
    const Tile::Edge* edges = visits_[visit].edges;
    const Vec2 origin = visits_[visit].origin;
    const Vec2 root = roots_[nodes_[node].root].at;
    // A vertex between two walls is never a corner, and matters only if the way to it is wanted.
    const bool skips_walls = !measures_all_ && field_.has_listed_exits({visit, own});

    std::uint32_t touched = edges[own].next;
    for (const std::uint32_t edge : EdgesRound(edges, own, skips_walls)) {
        const std::uint32_t next = edges[edge].next;
        const Beam span = {origin + to_vec2(edges[edge].from) - root, origin + to_vec2(edges[next].from) - root};
        // How far each end of the edge is within each side of the beam.
        const double start_in_right = cross(beam.right, span.right);
        const double start_in_left = cross(span.right, beam.left);
        const double end_in_right = cross(beam.right, span.left);
        const double end_in_left = cross(span.left, beam.left);
        if (edge != touched && std::min(start_in_right, start_in_left) >= 0) {
            touch(node, {visit, edge}, span.right);
        }
        if (std::min(std::max(start_in_right, end_in_right), std::max(start_in_left, end_in_left)) > 0 &&
            edges[edge].behind != none) {
            pass_through(node, {visit, edge},
                         {start_in_right > 0 ? span.right : beam.right, end_in_left > 0 ? span.left : beam.left});
        }
        if (next != own && std::min(end_in_right, end_in_left) >= 0) {
            touch(node, {visit, next}, span.left);
        }
        touched = next;
    }
}

/// Queues the goals and the links that a node sees in its polygon.
inline void ExactSearch::look_inside(std::uint32_t node) {
    const EdgeRef edge = nodes_[node].edge;
    const auto cost_to = [&](Vec2 point) {
        const Node& from = nodes_[node];
        const Vec2 ray = point - roots_[from.root].at;
        const bool is_lit =
            from.kind == Kind::landing || (cross(from.beam.right, ray) >= 0 && cross(from.beam.left, ray) <= 0);
        return is_lit ? roots_[from.root].cost + length(ray) : infinity;
    };
    for (const Field::Goal& goal : field_.goals_in(edge)) {
        const auto place = static_cast<std::uint32_t>(&goal - field_.goals().data());
        if (const double cost = cost_to(goal.nudged); cost < goal_costs_[place]) {
            goal_costs_[place] = cost;
            goal_nodes_[place] = add_node({.root = place, .parent = node, .kind = Kind::goal});
            open_.push_behind(cost, goal_nodes_[place]);
        }
    }
    for (const Dock& dock : visits_.docks(edge)) {
        if (const double price = field_.terms.price(dock); price < infinity) {
            take_link(node, dock, cost_to(visits_[edge.visit].origin + dock.aim) + std::min(price, dearest_link));
        }
    }
}

void ExactSearch::take_link(std::uint32_t node, const Dock& dock, double cost) {
    const std::uint32_t lane = lanes_.find_or_add(dock.name(), count_of(lane_costs_));
    lane_costs_.resize(std::max<std::size_t>(lane_costs_.size(), lane + 1), infinity);
    if (cost >= lane_costs_[lane]) {
        return;
    }
    lane_costs_[lane] = cost;
    const EdgeRef far = visits_.in_polygon(dock.far_key, dock.far_polygon);
    const Vec2 at = visits_[far.visit].origin + dock.far_root;
    open_.push(cost + field_.straight_from(at), add_node({{}, far, count_of(roots_), node, Kind::landing}));
    roots_.push_back({at, cost, &dock});
}

/// Makes an entry into the polygon behind an edge that is no wall. The caller queues it.
inline void ExactSearch::pass_through(std::uint32_t node, EdgeRef edge, const Beam& beam) {
    if (field_.leads_nowhere(edge)) {
        return;
    }
    const EdgeRef entrance = visits_.behind(edge);
    if (!field_.terms.excludes_ground() || field_.terms.allows(visits_.polygon(entrance).area)) {
        prefetch(&visits_.edge(entrance));
        add_node({beam, entrance, nodes_[node].root, node, Kind::entry});
    }
}

void ExactSearch::queue_entries(std::uint32_t first) {
    for (std::uint32_t node = first; node < nodes_.size(); ++node) {
        if (nodes_[node].kind == Kind::entry) {
            if (is_joinable(node)) {
                join_sibling(node);
            }
            // Asked again when its turn comes, but now all that it reads is in the cache.
            if (measures_all_ && is_outrun(nodes_[node])) {
                nodes_[node].kind = Kind::spent;
            } else {
                open_.push(estimate(nodes_[node]), node);
            }
        }
    }
}

inline bool ExactSearch::is_joinable(std::uint32_t entry) const {
    return measures_all_ && nodes_[nodes_[entry].parent].edge.visit != nodes_[entry].edge.visit;
}

/// Every vertex splits a beam, even one in the open such as a tile's corner. Where the two halves meet at an edge they
/// are made one again, or a wide plain would be crossed by as many beams as it has tiles. The way back is then that of
/// only one half, so this is for searches that are not traced.
void ExactSearch::join_sibling(std::uint32_t entry) {
    Node& own = nodes_[entry];
    const std::uint32_t last = std::exchange(last_entries_[visits_[own.edge.visit].first_edge + own.edge.edge], entry);
    if (last == none || nodes_[last].root != own.root || nodes_[last].kind != Kind::entry) {
        return;
    }
    Node& other = nodes_[last];
    if (cross(own.beam.left, other.beam.right) == 0) {
        own.beam.left = other.beam.left;
        other.kind = Kind::spent;
    } else if (cross(own.beam.right, other.beam.left) == 0) {
        own.beam.right = other.beam.right;
        other.kind = Kind::spent;
    }
}

/// A beam has come to the vertex where an edge starts, along `ray`.
inline void ExactSearch::touch(std::uint32_t node, EdgeRef vertex, Vec2 ray) {
    const Visits::Visit& visit = visits_[vertex.visit];
    const Tile::Edge& edge = visit.edges[vertex.edge];
    if (measures_all_) {
        touch_closely(node, vertex, ray, &visit.vertices[edge.vertex]);
        return;
    }
    if (edge.turn == Tile::Edge::never) {
        return;
    }
    // In and beside a pocket that is open, the walls depend on the search.
    const bool varies = visit.has_pockets && (edge.turn == Tile::Edge::in_pocket || field_.is_at_mouth(vertex));
    if (visit.has_pockets && !varies && edge.turn == Tile::Edge::into_pocket) {
        return;
    }
    // Most rays run into a corner, between its walls, and cannot wrap round it.
    const Tile::Vertex& known = varies ? visit.tile->vertices[edge.vertex] : visit.vertices[edge.vertex];
    if (cross(ray, to_vec2(known.first_wall)) * cross(ray, to_vec2(known.last_wall)) >= 0) {
        touch_closely(node, vertex, ray, varies ? nullptr : &known);
    }
}

/// If a way can wrap round the vertex, it becomes a root. `known` is null if its walls must be looked for.
void ExactSearch::touch_closely(std::uint32_t node, EdgeRef vertex, Vec2 ray, const Tile::Vertex* known) {
    VertexNote& note = vertices_[visits_.vertex_index(vertex)];
    const double cost = roots_[nodes_[node].root].cost + length(ray);
    if (cost >= note.cost) {
        return;
    }
    note.cost = cost;
    if (visits_.edge(vertex).turn == Tile::Edge::never) {
        return;
    }
    const Walls walls =
        known != nullptr && known->first_edge != none
            ? Walls{{vertex.visit, known->first_edge}, to_vec2(known->first_wall), to_vec2(known->last_wall)}
            : find_walls(vertex, cost);
    if (walls.first_edge.edge == none) {
        return;
    }
    double& least = vertices_[visits_.vertex_index(walls.first_edge)].as_corner;
    if (cost >= least) {
        return;
    }
    least = cost;

    const double first_side = cross(ray, walls.first);
    const double last_side = cross(ray, walls.last);
    // Coming along a wall of no thickness, the way turns to the side that it is not on.
    const bool is_along_both = first_side == 0 && last_side == 0 && dot(ray, walls.first) < 0;
    const bool is_on_first_side = is_along_both && vertex == walls.first_edge;
    const bool turns_left = (first_side >= 0 && last_side > 0) || is_on_first_side;
    if (turns_left || (first_side < 0 && last_side <= 0) || is_along_both) {
        const Vec2 at = visits_.from(vertex);
        const Beam shadow = turns_left ? Beam{ray, walls.last} : Beam{walls.first, ray};
        const double rest =
            std::max(field_.straight_from(at), field_.has_landmarks() ? field_.by_landmarks(vertex) : 0);
        open_.push(cost + rest, add_node({shadow, walls.first_edge, count_of(roots_), node, Kind::corner}));
        roots_.push_back({at, cost});
    }
}

inline bool ExactSearch::is_barrier(EdgeRef edge) {
    return visits_.is_wall(edge) || field_.leads_nowhere(edge) ||
           (field_.terms.excludes_ground() && !field_.terms.allows(visits_.polygon(visits_.behind(edge)).area));
}

/// There is no first edge unless the vertex juts into the ground. A point on a border has a vertex on each side, and
/// all of them learn of a way of this cost.
ExactSearch::Walls ExactSearch::find_walls(EdgeRef vertex, double cost) {
    const auto tell = [&](EdgeRef edge) {
        double& own = vertices_[visits_.vertex_index(edge)].cost;
        own = std::min(own, cost);
        return edge;
    };
    EdgeRef first = vertex;
    while (!is_barrier(first)) {
        first = tell(visits_.after(visits_.behind(first)));
        if (first == vertex) {
            return {};
        }
    }
    EdgeRef last = visits_.before(vertex);
    while (!is_barrier(last)) {
        last = visits_.before(tell(visits_.behind(last)));
    }
    const Vec2 at = visits_.from(vertex);
    const Walls walls = {first, visits_.to(first) - at, visits_.from(last) - at};
    const double turn = cross(walls.first, walls.last);
    return turn < 0 || (turn == 0 && dot(walls.first, walls.last) > 0) ? walls : Walls{};
}

/// The least that a way to the goal through the lit part of an entry's edge can cost.
double ExactSearch::estimate(const Node& entry) const {
    const Root& root = roots_[entry.root];
    const Vec2 from = visits_.from(entry.edge);
    const Vec2 to = visits_.to(entry.edge);
    if (measures_all_) {
        return root.cost + length(nearest_on_segment(root.at, from, to) - root.at);
    }
    const Vec2 along = to - from;
    double least = field_.cap();
    for (const auto [aim, rest] : field_.aims()) {
        // A point on the root's side is as far as its mirror image.
        const double beyond = cross(along, aim - from);
        const Vec2 straight = (beyond >= 0 ? aim : aim - left_of(along) * (2 * beyond / dot(along, along))) - root.at;
        const bool is_right = cross(entry.beam.right, straight) < 0;
        if (!is_right && cross(entry.beam.left, straight) <= 0) {
            least = std::min(least, length(straight) + rest);
            continue;
        }
        const Vec2 ray = is_right ? entry.beam.right : entry.beam.left;
        const Vec2 to_end = ray * reach_of(root.at, ray, from, to);
        least = std::min(least, length(to_end) + length(straight - to_end) + rest);
    }
    return root.cost + (field_.has_landmarks() ? std::max(least, estimate_by_landmarks(entry, from, to)) : least);
}

/// From the root. The way on from a point of the edge is no shorter than that from either end, less the walk to it. The
/// whole is least where those two bounds meet, or else at the lit point nearest to there.
inline double ExactSearch::estimate_by_landmarks(const Node& entry, Vec2 from, Vec2 to) const {
    const double at_from = field_.by_landmarks(entry.edge);
    const double at_to = field_.by_landmarks(visits_.after(entry.edge));
    const Vec2 root = roots_[entry.root].at;
    const Vec2 along = to - from;
    const double size = length(along);
    double share = std::clamp((at_from - at_to + size) / (2 * size), 0.0, 1.0);
    const Vec2 ray = from + along * share - root;
    if (cross(entry.beam.right, ray) < 0) {
        share = reach_of(from, along, root, root + entry.beam.right);
    } else if (cross(entry.beam.left, ray) > 0) {
        share = reach_of(from, along, root, root + entry.beam.left);
    }
    return length(from + along * share - root) + std::max(at_from - size * share, at_to - size * (1 - share));
}

/// Remembers the lit point that is nearest the goal, in case the budget runs out.
void ExactSearch::note_progress(std::uint32_t node) {
    const Vec2 goal = field_.goals()[0].at;
    const auto [left, right] = lit_ends(nodes_[node]);
    const Vec2 point = nearest_on_segment(goal, left, right);
    if (dot(goal - point, goal - point) < dot(goal - last_point_, goal - last_point_)) {
        last_node_ = node;
        last_point_ = point;
    }
}

void ExactSearch::trace(Way& way) {
    trail_.clear();
    for (std::uint32_t node = last_node_; node != none; node = nodes_[node].parent) {
        trail_.push_back(node);
    }
    way.clear();
    for (auto node = trail_.rbegin(); node != trail_.rend();) {
        const std::uint32_t index = nodes_[*node].root;
        for (leg_edges_.clear(); node != trail_.rend() && nodes_[*node].root == index; ++node) {
            leg_edges_.push_back(nodes_[*node].edge);
        }
        const Root& root = roots_[index];
        Leg leg = {leg_edges_, index == 0 ? start_ : root.at, last_point_, false, root.dock};
        if (root.dock != nullptr) {
            leg.from = visits_.origin_of(root.dock->far_key) + root.dock->far_at;
        }
        if (node != trail_.rend()) {
            const Root& next = roots_[nodes_[*node].root];
            leg.to = next.dock != nullptr ? visits_.origin_of(next.dock->key) + next.dock->at : next.at;
        }
        way.add(field_, leg);
    }
}

}  // namespace byway::detail
