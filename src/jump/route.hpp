// The quickest way over a chart.
//
// A link may be taken anywhere in its interval, so the graph has no fixed points. A search's labels are arrivals: a
// place on a span, and a time. From each, every link is taken at its nearest point, as a follower takes it, and an
// arrival is of no use if walking from an earlier one gets there as soon.
#pragma once

#include "byway/jump_query.hpp"
#include "core/heap.hpp"
#include "jump/map_data.hpp"
#include "search/path_data.hpp"

namespace byway::detail {

namespace jump {

/// A link of a route. The rest is walked.
struct Hop {
    Place take_off = {};
    Place landing = {};
    /// Its place among its span's links, or for a custom link, in the map's list.
    std::uint32_t link = 0;
    Leg kind = Leg::walk;
};

struct Route : PathFacts {
    Place start = {};
    Array<Hop> hops = {};
    Place end = {};
};

class Router {
  public:
    /// `from` is the start's place, if that is known. A point alone does not tell a ladder from a floor that it passes.
    void find_route(const JumpMap& map, Vec3 start, Vec3 goal, const JumpPathOptions& options, Route& route,
                    std::optional<Place> from = std::nullopt);
    PathReason find_costs(const JumpMap& map, Vec3 start, std::span<const Vec3> goals, std::span<double> costs,
                          const JumpPathOptions& options);

  private:
    struct Label {
        Place place = {};
        double time = 0;
        std::uint32_t parent = none;
        /// How it came from the parent. `link` is `none` if it walked on to the next span.
        double take_off = 0;
        std::uint32_t link = none;
        Leg kind = Leg::walk;
        /// The one that was settled before it on the same span.
        std::uint32_t earlier = none;
    };
    struct Goal {
        Place place = {};
        std::uint32_t number = 0;
        double time = infinity;
        std::uint32_t label = none;
    };

    PathReason begin(const JumpMap& map, Vec3 start, const JumpPathOptions& options,
                     std::optional<Place> from = std::nullopt);
    /// Returns false if the budget ran out.
    bool search(std::uint64_t budget);
    void settle(std::uint32_t index);
    void expand(std::uint32_t index);
    void offer(const Label& label);
    [[nodiscard]] bool is_beaten(const Label& label) const;
    [[nodiscard]] double time_to(const Label& label, double along) const;
    [[nodiscard]] Goal nearest_to(Vec2 point) const;
    void trace(const Goal& goal, Route& route) const;

    const JumpMapData* map_ = nullptr;
    const Chart* chart_ = nullptr;
    double range_ = 0;
    Place start_ = {};
    /// By the keys of their spans.
    Array<Goal> goals_;
    std::size_t goals_left_ = 0;
    /// No goal that has been reached takes longer.
    double latest_ = 0;
    /// The x that the estimate measures to, if it may be used.
    std::optional<double> aim_ = std::nullopt;
    std::uint64_t expansions_ = 0;

    Array<Label> labels_;
    Heap open_;
    IndexMap visit_by_span_;
    /// For each span that has been visited, its last settled label.
    Array<std::uint32_t> visits_;
};

/// Gives `visit` each corner after the start, with the leg that leads to it, and its hop if it is a landing.
template <typename Visit>
void for_each_corner(const Chart& chart, const Route& route, std::size_t first_hop, Visit visit) {
    const auto walk = [&](Place from, Place to) {
        const std::size_t side = to.along > from.along ? 1 : 0;
        if (std::abs(to.along - from.along) <= 4 * chart.build.skin) {
            return;
        }
        const Leg leg = chart[from.span].is_ladder ? Leg::climb : Leg::walk;
        for (SpanRef at = from.span; at != to.span && chart[at].next[side]; at = chart[at].next[side]) {
            const Span& span = chart[at];
            const double end = side == 0 ? span.low() : span.high();
            const bool is_between =
                std::min(std::abs(end - from.along), std::abs(end - to.along)) > 4 * chart.build.skin;
            if (is_between && std::abs(span.slope() - chart[span.next[side]].slope()) > 1e-6) {
                visit(span.point(end), leg, nullptr);
            }
        }
        visit(chart.point(to), leg, nullptr);
    };
    Place at = first_hop == 0 ? route.start : route.hops[first_hop - 1].landing;
    for (const Hop& hop : std::span(route.hops).subspan(first_hop)) {
        walk(at, hop.take_off);
        if (hop.link != none) {
            visit(chart.point(hop.landing), hop.kind, &hop);
        }
        at = hop.landing;
    }
    walk(at, route.end);
}

PathLink path_link(const JumpMapData& map, const Hop& hop, std::uint32_t landing);

}  // namespace jump

struct JumpQueryData {
    jump::Router router;
    /// That of the last path.
    jump::Route route;

    static JumpQueryData& of(JumpQuery& query);
};

}  // namespace byway::detail
