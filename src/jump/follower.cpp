#include "byway/tasks.hpp"
#include "core/float_mode.hpp"
#include "jump/pilot.hpp"
#include "jump/route.hpp"
#include "tasks/assign.hpp"
#include "tasks/ring.hpp"

namespace byway {

using namespace detail;
using namespace detail::jump;

namespace {

/// It gives up after this many misses that leave it no nearer.
constexpr std::uint32_t most_fruitless_misses = 8;
/// Seconds of trying without moving, after which it says so.
constexpr double longest_stall = 3;

TravelReason reason_for(PathReason reason) {
    switch (reason) {
        case PathReason::bad_input:
            return TravelReason::bad_input;
        case PathReason::no_map:
            return TravelReason::no_map;
        case PathReason::start_off_map:
        case PathReason::start_blocked:
            return TravelReason::off_map;
        case PathReason::goal_off_map:
            return TravelReason::goal_off_map;
        default:
            return TravelReason::no_way;
    }
}

/// A place that can be found again after the map has changed.
struct Landmark {
    Vec2 point = {};
    bool is_on_ladder = false;

    static Landmark of(const Chart& chart, Place place) { return {chart.point(place), chart[place.span].is_ladder}; }
    [[nodiscard]] std::optional<Place> find(const Chart& chart) const { return chart.locate(point, is_on_ladder); }
};

/// Too deep in a solid for a game's rounding.
bool is_buried(const Chart& chart, Vec2 at) {
    const double half = chart.build.body.width / 2;
    return std::ranges::all_of(std::array<Vec2, 5>{{{0, 0}, {-half, 0}, {half, 0}, {0, -half}, {0, half}}},
                               [&](Vec2 aside) { return chart.is_inside(at + aside, JumpRole::solid); });
}

/// However far down.
bool has_span_below(const Chart& chart, Vec2 at) {
    bool is_found = false;
    chart.for_each_span({{at.x, -infinity}, at}, [&](SpanRef /*ref*/, const Span& /*span*/) { is_found = true; });
    return is_found;
}

}  // namespace

struct detail::JumpFollowerData {
    enum class Phase : std::uint8_t { unplanned, walking, flying, waiting, resting };

    /// What one call of `steer` works with.
    struct Now {
        const JumpMap& map;
        JumpQuery& query;
        const Chart& chart;
        int body;
        JumpState state;
    };

    Journey journey{AllocatorScope::current()};
    std::optional<double> within = std::nullopt;
    bool is_goal_known = false;

    Phase phase = Phase::unplanned;
    Route route;
    std::size_t next_hop = 0;
    /// Whether the route is to be dropped as soon as no link is under way.
    bool is_outdated = false;
    Vec3 planned_goal = {};
    Array<Vec3> corners;
    Approach approach;
    Replay replay;
    /// Of the link that it is coming up to, or taking.
    Landmark take_off = {};
    Landmark landing = {};
    PathLink awaited = {};
    Leg leg = Leg::walk;
    bool was_jump_held = false;
    /// The highest that it has been in the present fall.
    double fall_top = -infinity;

    std::uint32_t misses = 0;
    std::uint32_t fruitless_misses = 0;
    bool has_just_missed = false;
    /// The least time that was left after a miss.
    double least_left = infinity;
    /// The ticks in which it must get to the next take-off, or to the end.
    std::uint32_t patience = 0;
    bool has_just_finished_link = false;
    /// Where it last made headway, and how long ago. Unlike `patience`, a new plan does not reset this.
    Vec2 stall_point = {};
    std::uint32_t stall_ticks = 0;
    /// Where it came to a stop at the end of its route.
    std::optional<Vec2> rest_point = std::nullopt;

    [[nodiscard]] double near_enough(const Chart& chart) const { return within.value_or(chart.build.body.width / 2); }

    JumpInput steer(const Now& now) {
        const JumpInput input = choose_input(now);
        watch_stall(now, input);
        return input;
    }

  private:
    JumpInput choose_input(const Now& now) {
        const Vec2 leeway = {now.chart.build.margin, now.chart.build.margin};
        const std::optional<Place> place =
            is_held(now.state) ? now.chart.locate(plan(now.state.position), now.state.is_on_ladder, leeway)
                               : std::nullopt;
        is_outdated = is_outdated || route.map_stamp != JumpMapData::of(now.map)->stamp || has_goal_moved(now.chart);
        if (phase == Phase::waiting) {
            return {};
        }
        if (phase == Phase::flying) {
            if (const std::optional<JumpInput> input = fly(now, place)) {
                return *input;
            }
        }
        if (!is_held(now.state)) {
            leg = Leg::fall;
            const bool has_route = phase == Phase::walking && !is_outdated;
            const std::optional<JumpInput> safe =
                recover(now.chart, now.state, has_route ? std::optional(target()) : std::nullopt);
            watch_fall(now, safe.has_value());
            // With nothing to land on, a ladder that it passes may still save it.
            return safe.value_or(JumpInput{.climb = 1});
        }
        fall_top = -infinity;
        leg = now.state.is_on_ladder ? Leg::climb : Leg::walk;
        if (journey.ticket() == 0 || !is_goal_known) {
            return {};
        }
        return place ? go_on(now, *place) : seek_span(now);
    }

    [[nodiscard]] Place target() const {
        return next_hop < route.hops.size() ? route.hops[next_hop].take_off : route.end;
    }

    [[nodiscard]] bool has_goal_moved(const Chart& chart) const {
        const std::optional<Destination> destination = journey.destination();
        return destination && length(plan(destination->goal) - plan(planned_goal)) >
                                  std::max(near_enough(chart) / 10, chart.build.skin);
    }

    void watch_fall(const Now& now, bool can_land) {
        fall_top = std::max(fall_top, now.state.position.y);
        if (is_buried(now.chart, plan(now.state.position))) {
            journey.report(Travel::unreachable, TravelReason::off_map);
            is_outdated = true;
        }
        if (now.state.position.y < fall_top - now.chart.build.max_fall && !can_land &&
            !has_span_below(now.chart, plan(now.state.position))) {
            journey.report(Travel::unreachable, TravelReason::endless_fall);
            is_outdated = true;
        }
    }

    [[nodiscard]] bool is_stalled(const Chart& chart) const {
        return stall_ticks >= chart.build.ticks_in(longest_stall);
    }

    /// Something that the map lacks is in its way, or the game says that it is in the air while it stands. It keeps on
    /// pressing, so it goes on if it is freed.
    void watch_stall(const Now& now, const JumpInput& input) {
        const Build& build = now.chart.build;
        const Vec2 at = plan(now.state.position);
        const bool is_under_way = is_goal_known && phase != Phase::waiting && phase != Phase::resting;
        const bool is_trying = is_under_way && (!is_held(now.state) || input != JumpInput());
        const double slowest = now.state.is_on_ladder ? build.climb_speed : build.body.run_speed;
        if (!is_trying || length(at - stall_point) > std::min(build.margin, slowest * longest_stall / 10)) {
            stall_point = at;
            stall_ticks = 0;
        } else if (!is_stalled(now.chart)) {
            ++stall_ticks;
        } else {
            journey.report(Travel::unreachable, is_held(now.state) ? TravelReason::blocked : TravelReason::off_map);
        }
    }

    /// Whether it has been knocked or carried from where it stopped.
    bool has_left_rest(const Now& now) {
        const Vec2 at = plan(now.state.position);
        if (!rest_point && is_still(now)) {
            rest_point = at;
        }
        const bool is_still_there = journey.travel() == Travel::arrived &&
                                    length(at - now.chart.build.axes.in(planned_goal)) <= near_enough(now.chart);
        return rest_point && !is_still_there && length(at - *rest_point) > now.chart.build.body.width / 2;
    }

    void miss() {
        misses += is_outdated ? 0 : 1;
        has_just_missed = !is_outdated;
        phase = Phase::unplanned;
    }

    /// None once the link is over, well or badly. The route may be outdated on every tick, so that alone must not end a
    /// link that starts along the ground.
    std::optional<JumpInput> fly(const Now& now, std::optional<Place> place) {
        const std::optional<Place> end = is_outdated ? landing.find(now.chart) : route.hops[next_hop].landing;
        const bool is_wanted = end && journey.ticket() != 0 && is_goal_known;
        if (place && (replay.has_left() || !is_wanted || now.chart.distance(*place, *end) != infinity)) {
            phase = Phase::walking;
            begin_hop(now.chart, next_hop + 1, place);
            return std::nullopt;
        }
        const std::optional<JumpInput> input = replay.steer(now.chart, now.state);
        if (!input) {
            // It may yet come down where it should.
            phase = Phase::walking;
            begin_hop(now.chart, next_hop + 1, std::nullopt);
        }
        return input;
    }

    void begin_hop(const Chart& chart, std::size_t hop, std::optional<Place> from) {
        next_hop = hop;
        approach = {};
        if (is_outdated) {
            return;
        }
        const Place start = from.value_or(hop == 0 ? route.start : route.hops[hop - 1].landing);
        const double seconds = std::abs(target().along - start.along) / chart.speed_on(chart[target().span]);
        patience = chart.build.ticks_in(std::min(3 * seconds + 6 * chart.build.delay(0) + 2, 1e6));
        corners.clear();
        for_each_corner(chart, route, hop, [&](Vec2 corner, Leg /*leg*/, const Hop* /*hop*/) {
            corners.push_back(chart.build.axes.out(corner));
        });
        journey.set_route(corners);
    }

    /// It holds something that is no span: the very end of a ladder, or ground beside a hazard.
    JumpInput seek_span(const Now& now) {
        const Vec2 at = plan(now.state.position);
        const std::optional<Place> nearest = now.chart.nearest(at, now.chart.build.default_snap_range());
        if (now.state.is_on_ladder) {
            return nearest && now.chart[nearest->span].is_ladder ? walk_to(now.chart, now.state, *nearest)
                                                                 : JumpInput{.drop = true};
        }
        if (!nearest || patience == 0) {
            journey.report(Travel::unreachable, TravelReason::off_map);
            is_outdated = true;
            return {};
        }
        --patience;
        return {.move = walk_to(now.chart, now.state, *nearest).move};
    }

    void plan_route(const Now& now, Place from) {
        // A run-up leads away from its take-off, or past others. To plan from there would keep changing its mind.
        const Approach begun = phase == Phase::walking ? approach : Approach();
        const std::optional<Place> ahead = begun.is_under_way() ? take_off.find(now.chart) : std::nullopt;
        const Place start = ahead && now.chart.distance(from, *ahead) != infinity ? *ahead : from;
        const Axes axes = now.chart.build.axes;
        const Destination destination = journey.destination().value_or(Destination());
        planned_goal = destination.goal;
        Vec3 goal = planned_goal;
        // A target that is in a jump is met where it will come down.
        if (destination.target && !now.chart.nearest(axes.in(goal), now.chart.build.margin)) {
            const std::optional<Place> below = fly_until_landing(now.chart, {.position = axes.out(plan(goal))}, {});
            goal = below ? axes.out(now.chart.point(*below)) : goal;
        }
        JumpQueryData::of(now.query).router.find_route(now.map, axes.out(now.chart.point(start)), goal,
                                                       {.body = now.body}, route, start);
        is_outdated = false;
        if (std::exchange(has_just_missed, false)) {
            fruitless_misses = route.cost < least_left - 0.5 ? 0 : fruitless_misses + 1;
            least_left = std::min(least_left, route.cost);
        }
        if (route.status == PathStatus::invalid) {
            rest(now, Travel::unreachable, reason_for(route.reason));
        } else if (fruitless_misses >= most_fruitless_misses) {
            fruitless_misses = 0;
            rest(now, Travel::unreachable, TravelReason::blocked);
        } else {
            phase = Phase::walking;
            begin_hop(now.chart, 0, from);
            const bool is_same_link =
                !route.hops.empty() &&
                length(now.chart.point(route.hops[0].take_off) - take_off.point) <= now.chart.build.skin &&
                length(now.chart.point(route.hops[0].landing) - landing.point) <= now.chart.build.skin;
            approach = is_same_link ? begun : approach;
        }
    }

    void rest(const Now& now, Travel travel, TravelReason reason) {
        phase = Phase::resting;
        rest_point = is_still(now) ? std::optional(plan(now.state.position)) : std::nullopt;
        journey.report(travel, reason);
        journey.set_route({});
    }

    JumpInput go_on(const Now& now, Place place) {
        if (phase == Phase::resting && has_left_rest(now)) {
            phase = Phase::unplanned;
        }
        const Vec2 at = plan(now.state.position);
        if (std::exchange(has_just_finished_link, false) && length(at - take_off.point) < length(at - landing.point)) {
            miss();
        }
        const bool has_arrived = phase == Phase::resting && journey.travel() == Travel::arrived;
        if (has_arrived && !has_goal_moved(now.chart)) {
            return {};
        }
        if (phase == Phase::walking && !is_outdated && (patience == 0 || !is_on_route(now.chart, place))) {
            miss();
        }
        if (phase == Phase::unplanned || is_outdated) {
            plan_route(now, place);
        }
        if (phase == Phase::resting) {
            return {};
        }
        // A new plan would not free a body that is held fast.
        patience -= patience > 0 && !is_stalled(now.chart) ? 1 : 0;
        if (next_hop == route.hops.size()) {
            return finish(now);
        }
        journey.report(Travel::moving);
        return start_hop(now, place);
    }

    [[nodiscard]] bool is_on_route(const Chart& chart, Place place) const {
        const bool is_at_fork = next_hop < route.hops.size() && route.hops[next_hop].link == none;
        return chart.distance(place, target()) != infinity ||
               (is_at_fork && chart.distance(place, route.hops[next_hop].landing) != infinity);
    }

    JumpInput start_hop(const Now& now, Place place) {
        const Hop& hop = route.hops[next_hop];
        const Build& build = now.chart.build;
        if (hop.link == none) {
            // It must be past the fork before it turns round.
            const double onwards = now.chart[hop.take_off.span].next[1] == hop.landing.span ? 1 : -1;
            if ((place.along - hop.landing.along) * onwards > 4 * build.skin) {
                begin_hop(now.chart, next_hop + 1, place);
                return {};
            }
            return walk_to(now.chart, now.state, {hop.landing.span, hop.landing.along + onwards * build.margin});
        }
        if (hop.kind == Leg::custom) {
            if (!is_at(now, hop.take_off, build.margin / 2) || !is_still(now)) {
                return walk_to(now.chart, now.state, hop.take_off);
            }
            phase = Phase::waiting;
            leg = Leg::custom;
            take_off = Landmark::of(now.chart, hop.take_off);
            landing = Landmark::of(now.chart, hop.landing);
            awaited = path_link(*JumpMapData::of(now.map), hop, 0);
            return {};
        }
        const Span& span = now.chart[hop.take_off.span];
        const Link& link = span.links[hop.link];
        take_off = Landmark::of(now.chart, hop.take_off);
        landing = Landmark::of(now.chart, hop.landing);
        if (const std::optional<JumpInput> input = approach.steer(now.chart, now.state, hop.take_off, link)) {
            return *input;
        }
        if (now.state.was_jump_held && span.presses_of(link).front().input.jump) {
            return {.move = link.speed / build.body.run_speed};
        }
        phase = Phase::flying;
        leg = hop.kind;
        replay.begin(now.chart, now.state, place, link, span);
        return replay.steer(now.chart, now.state).value_or(JumpInput());
    }

    static bool is_at(const Now& now, Place place, double leeway) {
        const Vec2 away = now.chart.point(place) - plan(now.state.position);
        // A game's bodies may ride a little above the floor.
        const double slack = now.chart[place.span].is_ladder ? 0 : now.chart.build.margin / 4;
        return length(Vec2{away.x, std::max(std::abs(away.y) - slack, 0.0)}) <= leeway;
    }

    static bool is_still(const Now& now) {
        const Vec3& velocity = now.state.velocity;
        return std::abs(velocity.x) + (now.state.is_on_ladder ? std::abs(velocity.y) : 0) <=
               0.01 * now.chart.build.body.run_speed;
    }

    JumpInput finish(const Now& now) {
        const bool is_complete = route.status == PathStatus::complete;
        const double leeway = is_complete ? 0.8 * (near_enough(now.chart) - route.goal_moved) : 0;
        const bool is_near = is_at(now, route.end, std::max(leeway, now.chart.build.margin / 8));
        if (is_near && is_still(now)) {
            rest(now, is_complete ? Travel::arrived : Travel::unreachable,
                 is_complete ? TravelReason::none : reason_for(route.reason));
            return {};
        }
        journey.report(Travel::moving);
        return is_near ? JumpInput() : walk_to(now.chart, now.state, route.end);
    }
};

JumpFollower::JumpFollower(const JumpFollower& other)
    : allocator_(other.allocator_),
      body_(other.body_),
      data_(other.data_ != nullptr ? create<JumpFollowerData>(allocator_, *other.data_) : nullptr) {}

JumpFollower::JumpFollower(JumpFollower&& other) noexcept
    : allocator_(other.allocator_), body_(other.body_), data_(std::exchange(other.data_, nullptr)) {}

JumpFollower& JumpFollower::operator=(const JumpFollower& other) {
    if (this != &other) {
        body_ = other.body_;
        assign(allocator_, data_, other.data_);
    }
    return *this;
}

JumpFollower& JumpFollower::operator=(JumpFollower&& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(body_, other.body_);
    std::swap(data_, other.data_);
    return *this;
}

JumpFollower::~JumpFollower() { destroy(allocator_, data_); }

JumpFollowerData& JumpFollower::data() {
    if (data_ == nullptr) {
        data_ = create<JumpFollowerData>(allocator_);
    }
    return *data_;
}

JumpInput JumpFollower::steer(const JumpMap& map, JumpQuery& query, const JumpState& state) {
    const FloatModeScope mode;
    const AllocatorScope scope(allocator_);
    JumpFollowerData& self = data();
    const Chart* chart = JumpMapData::chart_of(map, body_);
    JumpState seen = chart != nullptr ? chart->build.axes.turned(state) : state;
    seen.was_jump_held = self.was_jump_held;
    JumpInput input;
    if (chart != nullptr && is_finite(seen.position) && is_finite(seen.velocity)) {
        input = self.steer({map, query, *chart, body_, seen});
    } else {
        self.journey.report(Travel::unreachable,
                            map.body_count() == 0 ? TravelReason::no_map : TravelReason::bad_input);
        self.is_outdated = true;
    }
    self.was_jump_held = input.jump;
    return input;
}

std::uint64_t JumpFollower::start(const Destination& destination) {
    JumpFollowerData& self = data();
    const std::uint64_t ticket = self.journey.start(destination);
    if (ticket != 0) {
        self.within = destination.within;
        self.is_goal_known = !destination.target;
        self.is_outdated = true;
        self.misses = self.fruitless_misses = 0;
        self.has_just_missed = false;
        self.stall_ticks = 0;
        self.least_left = infinity;
        self.patience = std::max(self.patience, 120U);
    }
    return ticket;
}

void JumpFollower::cancel() {
    data().journey.cancel();
    data_->is_outdated = true;
}

std::uint64_t JumpFollower::ticket() const { return data_ != nullptr ? data_->journey.ticket() : 0; }
Travel JumpFollower::travel() const { return data_ != nullptr ? data_->journey.travel() : Travel::idle; }
TravelReason JumpFollower::reason() const { return data_ != nullptr ? data_->journey.reason() : TravelReason::none; }
std::span<const Vec3> JumpFollower::route() const {
    return data_ != nullptr ? data_->journey.route() : std::span<const Vec3>();
}
Leg JumpFollower::leg() const { return data_ != nullptr ? data_->leg : Leg::walk; }
std::uint32_t JumpFollower::misses() const { return data_ != nullptr ? data_->misses : 0; }

std::optional<Destination> JumpFollower::destination() const {
    std::optional<Destination> destination = data_ != nullptr ? data_->journey.destination() : std::nullopt;
    if (destination) {
        // The journey has filled in a default that knows nothing of the body.
        destination->within = data_->within;
    }
    return destination;
}

void JumpFollower::draw(const JumpMap& map, Canvas& canvas, Vec3 feet, std::uint64_t owner) const {
    const FloatModeScope mode;
    const Chart* chart = JumpMapData::chart_of(map, body_);
    const std::optional<Destination> wanted = destination();
    if (chart == nullptr || !wanted) {
        return;
    }
    if (data_->is_goal_known) {
        draw_ring(canvas, {wanted->goal.x, wanted->goal.y}, data_->near_enough(*chart), Space::flat,
                  {.kind = DrawKind::destination, .owner = owner});
    }
    if (!route().empty() && canvas.wants(DrawKind::steering_target)) {
        canvas.point(route().front(), {.kind = DrawKind::steering_target, .owner = owner});
    }
    if (canvas.wants(DrawKind::route)) {
        Vec3 from = {feet.x, feet.y};
        for (const Vec3 to : route()) {
            canvas.line(std::exchange(from, to), to, {.kind = DrawKind::route, .owner = owner});
        }
    }
}

bool JumpFollower::move_goal(Vec3 goal) {
    const bool has_moved = data().journey.move_goal(goal);
    data_->is_goal_known = data_->is_goal_known || has_moved;
    return has_moved;
}

bool JumpFollower::lose_target() {
    data().is_goal_known = false;
    data_->is_outdated = true;
    return data_->journey.report(Travel::unreachable, TravelReason::target_gone) && data_->journey.set_route({});
}

std::optional<PathLink> JumpFollower::waiting_link() const {
    return data_ != nullptr && data_->phase == JumpFollowerData::Phase::waiting ? std::optional(data_->awaited)
                                                                                : std::nullopt;
}

bool JumpFollower::finish_link() {
    if (!waiting_link()) {
        return false;
    }
    data_->phase = JumpFollowerData::Phase::unplanned;
    data_->has_just_finished_link = true;
    return true;
}

}  // namespace byway
