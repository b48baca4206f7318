#include "boost_search.hpp"

#include <algorithm>
#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <cmath>
#include <functional>
#include <limits>
#include <utility>
#include <vector>

namespace byway::bench {
namespace {

using Vertex = std::uint32_t;

struct Edge {
    double cost = 0;
};

using Network = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Edge, boost::no_property,
                                                   Vertex, std::uint32_t>;

constexpr double far_away = std::numeric_limits<double>::infinity();

struct Place {
    double x = 0;
    double y = 0;
};

struct OctileEstimate {
    /// Of equally good cells, this puts the one nearest to the goal first.
    static constexpr double tie_break = 1 + 1e-9;

    double operator()(Vertex vertex) const {
        const double dx = std::abs(places[vertex].x - goal.x);
        const double dy = std::abs(places[vertex].y - goal.y);
        return (std::max(dx, dy) + (exact_diagonal - 1) * std::min(dx, dy)) * tie_break;
    }

    const Place* places;
    Place goal;
};

struct StraightEstimate {
    double operator()(Vertex vertex) const {
        const double dx = places[vertex].x - goal.x;
        const double dy = places[vertex].y - goal.y;
        return std::sqrt(dx * dx + dy * dy);
    }

    const Place* places;
    Place goal;
};

using Heap = boost::d_ary_heap_indirect<Vertex, 4, std::size_t*, double*, std::less<>>;

/// Ends the search when the goal comes to the top. The usual way is to throw, which takes microseconds.
struct OpenList : Heap {
    OpenList(double* ranks, std::size_t* places_in_heap, Vertex last) : Heap(ranks, places_in_heap), goal(last) {}

    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): the search takes its queue by type
    [[nodiscard]] bool empty() const { return Heap::empty() || top() == goal; }

    Vertex goal;
};

struct Recorder : boost::default_astar_visitor {
    void discover_vertex(Vertex vertex, const Network& /*network*/) const { touched->push_back(vertex); }
    void examine_vertex(Vertex /*vertex*/, const Network& /*network*/) const { ++*expansions; }

    std::vector<Vertex>* touched = nullptr;
    std::size_t* expansions = nullptr;
};

Network network_of(std::span<const Arc> arcs, std::size_t vertex_count) {
    std::vector<std::pair<Vertex, Vertex>> ends;
    std::vector<Edge> edges;
    for (const Arc& arc : arcs) {
        ends.emplace_back(arc.from, arc.to);
        edges.push_back({arc.cost});
    }
    return {boost::edges_are_unsorted_multi_pass, ends.begin(), ends.end(), edges.begin(),
            static_cast<Vertex>(vertex_count)};
}

}  // namespace

struct BoostSearch::State {
    State(std::span<const Vec3> points, std::span<const Arc> arcs, Estimate kind)
        : network(network_of(arcs, points.size())),
          estimate(kind),
          parents(points.size()),
          distances(points.size(), far_away),
          ranks(points.size()),
          places_in_heap(points.size()),
          colours(points.size(), boost::white_color) {
        for (const Vec3& point : points) {
            places.push_back({point.x, point.y});
        }
    }

    void forget_last_search() {
        for (const Vertex vertex : touched) {
            distances[vertex] = far_away;
            colours[vertex] = boost::white_color;
        }
        touched.clear();
        path.clear();
        expansions = 0;
    }

    /// This is `astar_search_no_init`, except that that makes a new heap index as large as the graph for each search.
    template <typename Guess>
    void search(Vertex start, Vertex goal) {
        const Guess guess = {places.data(), places[goal]};
        distances[start] = 0;
        ranks[start] = guess(start);
        OpenList open(ranks.data(), places_in_heap.data(), goal);
        const Recorder recorder = {{}, &touched, &expansions};
        const boost::detail::astar_bfs_visitor visitor(guess, recorder, open, parents.data(), ranks.data(),
                                                       distances.data(), get(&Edge::cost, network), colours.data(),
                                                       std::plus<>(), std::less<>(), 0.0);
        boost::breadth_first_visit(network, start, open, visitor, colours.data());
    }

    void read_path(Vertex start, Vertex goal) {
        for (Vertex vertex = goal; vertex != start; vertex = parents[vertex]) {
            path.push_back(places[vertex]);
        }
        path.push_back(places[start]);
        std::ranges::reverse(path);
    }

    Network network;
    Estimate estimate;
    std::vector<Place> places;
    std::vector<Vertex> parents;
    std::vector<double> distances;
    std::vector<double> ranks;
    std::vector<std::size_t> places_in_heap;
    std::vector<boost::default_color_type> colours;
    std::vector<Vertex> touched;
    std::vector<Place> path;
    std::size_t expansions = 0;
};

BoostSearch::BoostSearch(std::span<const Vec3> places, std::span<const Arc> arcs, Estimate estimate)
    : state_(std::make_unique<State>(places, arcs, estimate)) {}

BoostSearch::~BoostSearch() = default;

double BoostSearch::find_path(std::uint32_t start, std::uint32_t goal) {
    state_->forget_last_search();
    if (state_->estimate == Estimate::octile) {
        state_->search<OctileEstimate>(start, goal);
    } else {
        state_->search<StraightEstimate>(start, goal);
    }
    if (state_->distances[goal] < far_away) {
        state_->read_path(start, goal);
    }
    return state_->distances[goal];
}

std::size_t BoostSearch::expansions() const { return state_->expansions; }

}  // namespace byway::bench
