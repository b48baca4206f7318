#include "jump/route.hpp"

#include "jump/physics.hpp"

namespace byway::detail::jump {
namespace {

/// Times that differ by less are equal.
constexpr double instant = 1e-9;

bool is_point(Vec3 point) { return std::isfinite(point.x) && std::isfinite(point.y); }

/// Where a body that is here stands, or soon will.
std::optional<Place> place_start(const Chart& chart, Vec2 at, double range) {
    const Vec2 leeway = {chart.build.margin, chart.build.margin};
    for (const bool is_on_ladder : {false, true}) {
        if (const std::optional<Place> place = chart.locate(at, is_on_ladder, leeway)) {
            return place;
        }
    }
    if (chart.is_inside(at, JumpRole::solid)) {
        return chart.nearest(at, std::min(range, 0.51 * chart.build.body.width));
    }
    const std::optional<Place> below = fly_until_landing(chart, {.position = {at.x, at.y}}, {});
    return below ? below : chart.nearest(at, range);
}

}  // namespace

PathLink path_link(const JumpMapData& map, const Hop& hop, std::uint32_t landing) {
    if (hop.kind != Leg::custom) {
        return {.landing = landing};
    }
    const auto& slot = map.links.slots()[hop.link];
    return {{hop.link, slot.generation}, landing, slot.item->user_data};
}

PathReason Router::begin(const JumpMap& map, Vec3 start, const JumpPathOptions& options, std::optional<Place> from) {
    map_ = JumpMapData::of(map);
    chart_ = JumpMapData::chart_of(map, options.body);
    goals_.clear();
    aim_.reset();
    if (chart_ == nullptr) {
        return map.body_count() == 0 ? PathReason::no_map : PathReason::bad_input;
    }
    range_ = options.snap_range.value_or(chart_->build.default_snap_range());
    if (!is_point(start) || std::isnan(range_) || range_ < 0) {
        return PathReason::bad_input;
    }
    const Vec2 at = map_->axes().in(start);
    const std::optional<Place> place = from ? from : place_start(*chart_, at, range_);
    if (!place) {
        if (map_->shapes.count() == 0) {
            return PathReason::no_map;
        }
        return chart_->is_inside(at, JumpRole::solid) ? PathReason::start_blocked : PathReason::start_off_map;
    }
    start_ = *place;
    return PathReason::none;
}

void Router::find_route(const JumpMap& map, Vec3 start, Vec3 goal, const JumpPathOptions& options, Route& route,
                        std::optional<Place> from) {
    static_cast<PathFacts&>(route) = {.space = Space::flat, .size = options.body};
    route.hops.clear();
    route.reason = is_point(goal) ? begin(map, start, options, from) : PathReason::bad_input;
    route.map_stamp = JumpMapData::of(map) != nullptr ? JumpMapData::of(map)->stamp : 0;
    if (route.reason != PathReason::none) {
        return;
    }
    const Vec2 wanted = map_->axes().in(goal);
    if (const std::optional<Place> place = chart_->nearest(wanted, range_)) {
        goals_.push_back({*place});
        // Nothing moves faster along x than a run, unless the game says so.
        if (chart_->gates.empty() && chart_->build.body.step == nullptr && map_->steps_missing == 0) {
            aim_ = chart_->point(*place).x;
        }
    }
    const bool has_ended = search(options.budget);
    const bool is_complete = has_ended && !goals_.empty() && goals_.front().label != none;
    trace(is_complete ? goals_.front() : nearest_to(wanted), route);
    route.expansions = expansions_;
    route.is_shortest =
        has_ended && std::ranges::all_of(route.hops, [](const Hop& it) { return it.kind == Leg::custom; });
    route.start_moved = length(chart_->point(start_) - map_->axes().in(start));
    if (is_complete) {
        route.status = PathStatus::complete;
        route.goal_moved = length(chart_->point(route.end) - wanted);
    } else if (has_ended) {
        route.status = PathStatus::partial;
        route.reason = goals_.empty() ? PathReason::goal_off_map : PathReason::no_way;
    } else {
        route.status = PathStatus::out_of_budget;
        route.reason = PathReason::budget;
    }
}

PathReason Router::find_costs(const JumpMap& map, Vec3 start, std::span<const Vec3> goals, std::span<double> costs,
                              const JumpPathOptions& options) {
    std::ranges::fill(costs, infinity);
    const PathReason reason = costs.size() < goals.size() ? PathReason::bad_input : begin(map, start, options);
    for (std::uint32_t number = 0; reason == PathReason::none && number < goals.size(); ++number) {
        if (const auto place =
                is_point(goals[number]) ? chart_->nearest(map_->axes().in(goals[number]), range_) : std::nullopt) {
            goals_.push_back({*place, number});
        }
    }
    if (!goals_.empty()) {
        std::ranges::sort(goals_, {}, [](const Goal& goal) { return std::pair(goal.place.span.key(), goal.number); });
        search(0);
    }
    for (const Goal& goal : goals_) {
        costs[goal.number] = goal.time;
    }
    return reason;
}

bool Router::search(std::uint64_t budget) {
    labels_.clear();
    open_.clear();
    visit_by_span_.clear();
    visits_.clear();
    goals_left_ = goals_.size();
    latest_ = 0;
    expansions_ = 0;
    offer({start_});
    while (!open_.empty() && (goals_.empty() || goals_left_ > 0 || open_.top().key < latest_)) {
        const std::uint32_t index = open_.pop().index;
        if (is_beaten(labels_[index])) {
            continue;
        }
        if (budget != 0 && expansions_ == budget) {
            return false;
        }
        ++expansions_;
        settle(index);
        expand(index);
    }
    return true;
}

double Router::time_to(const Label& label, double along) const {
    return label.time + std::abs(along - label.place.along) / chart_->speed_on((*chart_)[label.place.span]);
}

bool Router::is_beaten(const Label& label) const {
    const std::uint32_t visit = visit_by_span_.find(label.place.span.key());
    for (std::uint32_t other = visit != none ? visits_[visit] : none; other != none; other = labels_[other].earlier) {
        if (time_to(labels_[other], label.place.along) <= label.time + instant) {
            return true;
        }
    }
    return false;
}

void Router::offer(const Label& label) {
    if (!is_beaten(label)) {
        const double estimate =
            aim_ ? std::abs(*aim_ - chart_->point(label.place).x) / chart_->build.body.run_speed : 0;
        open_.push(label.time + estimate, count_of(labels_));
        labels_.push_back(label);
    }
}

void Router::settle(std::uint32_t index) {
    Label& label = labels_[index];
    const std::uint64_t key = label.place.span.key();
    const std::uint32_t visit = visit_by_span_.find_or_add(key, count_of(visits_));
    label.earlier = std::exchange(visit < visits_.size() ? visits_[visit] : visits_.emplace_back(none), index);

    for (Goal& goal : std::ranges::equal_range(goals_, key, {}, [](const Goal& it) { return it.place.span.key(); })) {
        const double time = time_to(label, goal.place.along);
        if (time < goal.time - instant) {
            goals_left_ -= goal.label == none ? 1 : 0;
            goal.time = time;
            goal.label = index;
            latest_ = goals_.size() == 1 ? time : std::max(latest_, time);
        }
    }
}

void Router::expand(std::uint32_t index) {
    const Label from = labels_[index];
    const Span& span = (*chart_)[from.place.span];
    for (std::uint32_t number = 0; number < span.links.size(); ++number) {
        const Link& link = span.links[number];
        const double take_off = std::clamp(from.place.along, link.take_off[0], link.take_off[1]);
        offer({chart_->landing(link, take_off), time_to(from, take_off) + chart_->seconds(span, link), index, take_off,
               number, link.kind});
    }
    const auto span_key = [](const Gate& gate) { return gate.from.span.key(); };
    for (const Gate& gate : std::ranges::equal_range(chart_->gates, from.place.span.key(), {}, span_key)) {
        const double time = time_to(from, gate.from.along) + map_->links.slots()[gate.link].item->seconds;
        offer({gate.to, time, index, gate.from.along, gate.link, Leg::custom});
    }
    // Last, since of equal labels the newest is taken first, and walking is the safest.
    for (const std::size_t side : {0, 1}) {
        if (const SpanRef next = span.next[side]) {
            const double entry = side == 0 ? (*chart_)[next].high() : (*chart_)[next].low();
            offer({{next, entry}, time_to(from, entry), index, side == 0 ? span.low() : span.high()});
        }
    }
}

Router::Goal Router::nearest_to(Vec2 point) const {
    Goal best;
    double least = infinity;
    for (const std::uint32_t last : visits_) {
        const Place place = chart_->nearest_on(labels_[last].place.span, point);
        const double away = length(chart_->point(place) - point);
        for (std::uint32_t index = last; index != none; index = labels_[index].earlier) {
            const double time = time_to(labels_[index], place.along);
            const bool is_as_near = away <= least + chart_->build.skin;
            if (best.label == none || away < least - chart_->build.skin || (is_as_near && time < best.time)) {
                best = {place, 0, time, index};
                least = away;
            }
        }
    }
    return best;
}

void Router::trace(const Goal& goal, Route& route) const {
    route.start = start_;
    route.end = goal.place;
    route.cost = goal.time;
    // A walk is one hop's approach, unless it turns round, as it may where floors fork.
    double heading = goal.place.along - labels_[goal.label].place.along;
    for (std::uint32_t index = goal.label; labels_[index].parent != none; index = labels_[index].parent) {
        const Label& label = labels_[index];
        const Place from = labels_[label.parent].place;
        const double stepped = (*chart_)[from.span].next[1] == label.place.span ? 1 : -1;
        if (label.link != none || stepped * heading < 0) {
            route.hops.push_back({{from.span, label.take_off}, label.place, label.link, label.kind});
        }
        heading = label.link != none ? label.take_off - from.along : stepped;
    }
    std::ranges::reverse(route.hops);
}

}  // namespace byway::detail::jump
