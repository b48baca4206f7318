// Why a spot or a route fails on a jump map.
#include "byway/explain_jump.hpp"
#include "core/error.hpp"
#include "core/float_mode.hpp"
#include "explain/wording.hpp"
#include "jump/route.hpp"

namespace byway {

using namespace detail;
using detail::jump::Barrier;
using detail::jump::Chart;
using detail::jump::End;
using detail::jump::Place;
using detail::jump::SpanRef;

namespace {

class JumpInquiry {
  public:
    explicit JumpInquiry(const Chart& chart) : chart_(chart), body_(chart.build.body) {}

    [[nodiscard]] Explanation spot(Vec2 at) const {
        if (const Barrier* solid = barrier_at(at, JumpRole::solid)) {
            const double room = solid->bottom(at.x) + body_.height - at.y;
            return room > 0 ? low_opening(at, room)
                            : said({Cause::inside_solid}, at, "the body would be inside a solid at ", place(at));
        }
        if (barrier_at(at, JumpRole::hazard) != nullptr) {
            return said({Cause::hazard}, at, "the body would touch a hazard at ", place(at));
        }
        const Vec2 leeway = {chart_.build.margin, chart_.build.margin};
        if (chart_.locate(at, false, leeway) || chart_.locate(at, true, leeway)) {
            return said({}, at, "the body can be at ", place(at));
        }
        const std::optional<Place> nearest = chart_.nearest(at, infinity);
        if (!nearest) {
            return said({Cause::no_floor}, at, "the level has nothing to stand on");
        }
        const double away = length(chart_.point(*nearest) - at);
        return said({.cause = Cause::no_floor, .measured = away}, at, "there is nothing to stand on at ", place(at),
                    "; the nearest place is ", place(chart_.point(*nearest)), ", ", figure(away), " away");
    }

    /// Dijkstra's search over spans, in which a leap that is no link costs the square of its size.
    [[nodiscard]] Explanation route(Place start, Place goal) const {
        const Array<SpanRef> spans = chart_.all_spans();
        IndexMap numbers;
        for (std::uint32_t i = 0; i < spans.size(); ++i) {
            numbers.find_or_add(spans[i].key(), i);
        }
        struct Way {
            double cost = infinity;
            /// The first such leap.
            std::array<SpanRef, 2> leap = {};
            bool is_done = false;
        };
        Array<Way> ways(spans.size());
        ways[numbers.find(start.span.key())].cost = 0;
        for (;;) {
            const auto next =
                std::ranges::min_element(ways, {}, [](const Way& it) { return std::pair(it.is_done, it.cost); });
            const SpanRef from = spans[static_cast<std::size_t>(next - ways.begin())];
            const Way so_far = *next;
            if (from == goal.span) {
                return so_far.leap[0] ? leap(so_far.leap[0], so_far.leap[1]) : spot(chart_.point(goal));
            }
            next->is_done = true;
            const auto offer = [&](SpanRef to, double cost) {
                if (Way& way = ways[numbers.find(to.key())]; so_far.cost + cost < way.cost) {
                    way = {so_far.cost + cost, so_far.leap[0] || cost == 0 ? so_far.leap : std::array{from, to}};
                }
            };
            for_each_successor(from, [&](SpanRef to) { offer(to, 0); });
            for (const SpanRef to : spans) {
                offer(to, leap_cost(from, to));
            }
        }
    }

  private:
    template <typename Visit>
    void for_each_successor(SpanRef from, Visit visit) const {
        for (const SpanRef next : chart_[from].next) {
            if (next) {
                visit(next);
            }
        }
        for (const jump::Link& link : chart_[from].links) {
            visit(link.target.span);
        }
        for (const jump::Gate& gate : chart_.gates) {
            if (gate.from.span == from) {
                visit(gate.to.span);
            }
        }
    }

    /// The points of two spans that are nearest along x.
    [[nodiscard]] std::pair<Vec2, Vec2> facing(SpanRef from, SpanRef to) const {
        const auto towards = [](const jump::Span& span, Vec2 point) {
            return span.point(std::clamp(span.along(point), span.low(), span.high()));
        };
        const Vec2 take_off = towards(chart_[from], towards(chart_[to], chart_[from].to));
        return {take_off, towards(chart_[to], take_off)};
    }

    [[nodiscard]] double leap_cost(SpanRef from, SpanRef to) const {
        const auto [a, b] = facing(from, to);
        const double size = body_.width + std::abs(b.x - a.x) + (b.y > a.y ? 2 * (b.y - a.y) : (a.y - b.y) / 2);
        return size * size;
    }

    [[nodiscard]] Explanation leap(SpanRef from, SpanRef to) const {
        const auto [a, b] = facing(from, to);
        const double rise = b.y - a.y;
        const double across = std::abs(b.x - a.x);
        const Vec2 middle = {(a.x + b.x) / 2, std::min(a.y, b.y)};
        if (const double most = chart_.build.highest_ledge(); rise > most) {
            const Vec2 corner = {
                b.x + (across < body_.width && b.x == a.x ? 0 : std::copysign(body_.width / 2, b.x - a.x)), b.y};
            return said({.cause = Cause::step, .measured = rise, .needed = most}, corner, "the ledge at ",
                        place(corner), " is ", figure(rise), " high; this body gets up ", figure(most));
        }
        if (-rise > chart_.build.max_fall) {
            return said({.cause = Cause::fall, .measured = -rise, .needed = chart_.build.max_fall}, a, "the fall at ",
                        place(a), " is ", figure(-rise), " deep; this body's max_fall is ",
                        figure(chart_.build.max_fall));
        }
        const double level = std::max(a.y, b.y);
        if (const Barrier* solid = first_on({a.x, level}, {b.x, level}, JumpRole::solid)) {
            const Vec2 at = {std::clamp(middle.x, solid->bounds.low.x, solid->bounds.high.x), level};
            const double room = solid->bottom(at.x) + body_.height - level;
            return room > 0 ? low_opening(at, room) : walled(a, b);
        }
        if (across == 0 && first_on(a, b, JumpRole::solid) != nullptr) {
            return walled(a, b);
        }
        const bool is_hazard = chart_[from].ends[b.x > a.x ? 1 : 0] == End::hazard;
        const double reach = chart_.build.widest_gap(rise).value_or(0);
        if (across + body_.width <= reach) {
            return spoilt({middle.x, level}, a, b);
        }
        // Spans reach half a width past a ledge, and stop that and the margin short of a hazard.
        const double spare = is_hazard ? 2 * (body_.width + chart_.build.margin) : 0;
        const double width = across + body_.width - spare;
        const double clears = std::max(reach - spare, 0.0);
        return said({.cause = is_hazard ? Cause::hazard : Cause::gap, .measured = width, .needed = clears}, middle,
                    is_hazard ? "the hazard at " : "the gap at ", place(middle), " is ", figure(width),
                    is_hazard ? " wide; this body clears at most " : " wide; this body clears ", figure(clears),
                    rise > chart_.build.margin ? join(" to land ", figure(rise), " higher") : "");
    }

    /// The leap would be within reach under an open sky.
    [[nodiscard]] Explanation spoilt(Vec2 middle, Vec2 a, Vec2 b) const {
        const double apex = chart_.build.highest_ledge();
        for (const double x : {middle.x, a.x, b.x}) {
            if (const Barrier* ceiling = first_on({x, middle.y}, {x, a.y + apex}, JumpRole::solid)) {
                const double room = ceiling->bottom(x) - a.y;
                return said({.cause = Cause::headroom, .measured = room, .needed = apex}, {x, a.y}, "the ceiling at ",
                            place({x, a.y + room + body_.height}), " is ", figure(room),
                            " above the body's head, and cuts short a jump that would rise ", figure(apex));
            }
            if (first_on({x, middle.y}, {x, a.y + apex}, JumpRole::hazard) != nullptr) {
                return said({Cause::hazard}, middle, "every jump from ", place(a), " to ", place(b),
                            " touches a hazard");
            }
        }
        return said({.cause = Cause::gap, .measured = length(b - a)}, middle,
                    "no inputs were found that take the body from ", place(a), " to ", place(b), " with its margin of ",
                    figure(chart_.build.margin));
    }

    [[nodiscard]] Explanation walled(Vec2 a, Vec2 b) const {
        return said({Cause::wall}, (a + b) * 0.5, "a solid stands between ", place(a), " and ", place(b));
    }

    [[nodiscard]] Explanation low_opening(Vec2 at, double room) const {
        return said({.cause = Cause::headroom, .measured = room, .needed = body_.height}, at, "the opening at ",
                    place(at), " is ", figure(room), " high; this body needs ", figure(body_.height));
    }

    [[nodiscard]] const Barrier* barrier_at(Vec2 at, JumpRole role) const { return first_on(at, at, role); }

    /// Of those that are met together, the one that hangs lowest.
    [[nodiscard]] const Barrier* first_on(Vec2 from, Vec2 to, JumpRole role) const {
        jump::Rect rect = jump::Rect::at(from);
        rect.include(to);
        const Barrier* first = nullptr;
        std::pair<double, double> least;
        chart_.for_each_barrier(rect, [&](const Barrier& barrier) {
            const jump::Stretch inside = barrier.crossing(from, to, chart_.build.skin);
            const std::pair rank(inside.first, barrier.bounds.low.y);
            if (barrier.role == role && !inside.is_empty() && (first == nullptr || rank < least)) {
                first = &barrier;
                least = rank;
            }
        });
        return first;
    }

    /// To between a fiftieth and a five-hundredth of the body's width.
    [[nodiscard]] double figure(double value) const {
        double unit = 1e12;
        while (unit > body_.width / 50) {
            unit /= 10;
        }
        return std::round(value / unit) * unit + 0.0;
    }

    [[nodiscard]] std::string place(Vec2 at) const {
        return join(figure(at.x), ",", figure(chart_.build.axes.out(at).y));
    }

    template <typename... Parts>
    [[nodiscard]] Explanation said(Explanation found, Vec2 at, const Parts&... parts) const {
        found.position = chart_.build.axes.out(at);
        return with_text(found, join(parts...));
    }

    const Chart& chart_;
    const JumpBody& body_;
};

Result<> check_call(const JumpMap& map, int body, std::initializer_list<Vec3> points) {
    if (JumpMapData::chart_of(map, body) == nullptr) {
        return invalid("the jump map has ", map.body_count(), " bodies, and none with the number ", body);
    }
    for (const Vec3 point : points) {
        if (!is_finite({point.x, point.y})) {
            return invalid("the point ", point, " is not finite");
        }
    }
    return {};
}

}  // namespace

Result<Explanation> explain_spot(const JumpMap& map, Vec3 point, int body) {
    const FloatModeScope mode;
    if (const Result<> checked = check_call(map, body, {point}); !checked) {
        return checked.error();
    }
    const Chart& chart = *JumpMapData::chart_of(map, body);
    return JumpInquiry(chart).spot(chart.build.axes.in(point));
}

Result<Explanation> explain_route(const JumpMap& map, Vec3 start, Vec3 goal, const JumpPathOptions& options) {
    const FloatModeScope mode;
    if (const Result<> checked = check_call(map, options.body, {start, goal}); !checked) {
        return checked.error();
    }
    jump::Route route;
    jump::Router().find_route(map, start, goal, {.body = options.body, .snap_range = options.snap_range}, route);
    if (route.reason == PathReason::bad_input) {
        return invalid("the snap_range must be 0 or more");
    }
    if (route.status == PathStatus::complete) {
        return with_text({.position = goal}, "the route is complete");
    }
    const Chart& chart = *JumpMapData::chart_of(map, options.body);
    const std::optional<Place> end =
        chart.nearest(chart.build.axes.in(goal), options.snap_range.value_or(chart.build.default_snap_range()));
    if (route.status == PathStatus::invalid || !end) {
        return explain_spot(map, route.status == PathStatus::invalid ? start : goal, options.body);
    }
    return JumpInquiry(chart).route(route.start, *end);
}

}  // namespace byway
