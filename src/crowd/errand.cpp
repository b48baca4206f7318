#include "crowd/errand.hpp"

#include "core/hash.hpp"
#include "crowd/follow.hpp"
#include "crowd/footing.hpp"

namespace byway::detail {
namespace {

/// The end of a route is reached within this many radii, and by a body that the game moves, within this many.
constexpr double end_precision = 1e-3;
constexpr double game_end_precision = 0.25;
/// After this many seconds without progress, an agent that is held up stops at its pile, looks for a way round, and
/// says that it is blocked.
constexpr double place_tolerance = 0.5;
constexpr double place_patience = 0.5;
constexpr double pile_patience = 2;
constexpr float held_patience = 0.5;
constexpr float blocked_time = 3;
/// An agent that has given up in a jam tries again after this many seconds.
constexpr float retry_time = 3;
/// One that keeps pace behind a goal closes in when it has stood for this many.
constexpr float pacing_patience = 1;

void forget_stall(Manner& manner) {
    manner.gain = 0;
    manner.stalled = 0;
    manner.is_blocked = false;
}

void set_off(Agent& agent) {
    agent.travel = Travel::moving;
    agent.reason = TravelReason::none;
    agent.errand.pile = 0;
    agent.errand.place = {};
    forget_stall(agent.manner);
}

/// From the goal to the nearest part of a body whose feet are at a place.
double distance_from_body(const Agent& agent, const World& world, Vec3 feet) {
    const Vec3 gap = agent.errand.goal - feet;
    const double aside = std::max(length(plan(gap)) - agent.traits.radius, 0.0);
    return length(Vec2{aside, world.is_flat() ? 0 : std::max({gap.z - agent.height, -gap.z, 0.0})});
}

TravelReason reason_for(PathReason reason) {
    switch (reason) {
        case PathReason::no_map:
            return TravelReason::no_map;
        case PathReason::start_off_map:
            return TravelReason::off_map;
        case PathReason::no_way:
            return TravelReason::no_way;
        case PathReason::not_loaded:
            return TravelReason::not_loaded;
        case PathReason::bad_input:
            return TravelReason::bad_input;
        default:
            return TravelReason::goal_off_map;
    }
}

/// Sets what reaching the route's end will mean.
void judge_end(const Member& member, const World& world) {
    Errand& errand = member.agent.errand;
    const Path& route = member.own.route;
    const Vec3 end = world.swapped(route.corners().back());
    errand.slack = std::max(errand.reach() - world.distance(end, errand.goal), 0.0);
    // The mesh's corners lie up to 9% of a radius outside the true circle.
    const double leeway = errand.reach() + 0.1 * member.agent.traits.radius;
    const bool will_do = errand.slack > 0 || (route.status() == PathStatus::complete &&
                                              distance_from_body(member.agent, world, end) <= leeway);
    const bool is_shut = errand.is_wary && (errand.shortfall == TravelReason::none ||  //
                                            errand.shortfall == TravelReason::blocked);
    if (will_do) {
        errand.shortfall = TravelReason::none;
    } else {
        errand.shortfall = is_shut ? TravelReason::blocked : reason_for(route.reason());
    }
}

/// Moves the route's end to the goal, if a straight walk leads from the one to the other.
bool move_end(const Member& member, const World& world) {
    const Agent& agent = member.agent;
    const Path& route = member.own.route;
    if (agent.cursor.kind == Aim::nothing || route.status() != PathStatus::complete || agent.size < 0 ||
        (!route.links().empty() && route.links().back().landing + 1 == route.corners().size())) {
        return false;
    }
    const Turf turf = world.turf(agent);
    const Spot from = turf.spot_near(world.swapped(route.corners().back()));
    const Spot to = turf.spot_near(agent.errand.goal);
    if (!from || !to || !turf.joins(from, to)) {
        return false;
    }
    set_end(member, world, turf.position_of(to));
    judge_end(member, world);
    return true;
}

void go_straight(const Member& member, const World& world) {
    Agent& agent = member.agent;
    PathData& route = PathData::reset(member.own.route);
    route.status = PathStatus::complete;
    route.reason = PathReason::none;
    route.corners.push_back(world.swapped(agent.feet()));
    route.corners.push_back(world.swapped(at_height(plan(agent.errand.goal), agent.feet().z)));
    agent.errand.is_stale = false;
    aim_at(member, world, 1);
}

/// A route that falls short of the goal may be bettered by any change to the mesh.
void check_route(const Member& member, const World& world) {
    Agent& agent = member.agent;
    const bool has_route = agent.cursor.kind != Aim::nothing;
    agent.errand.fingerprint = world.fingerprint;
    if (!has_route || agent.errand.shortfall != TravelReason::none ||
        !is_still_good(*world.data, *PathData::of(member.own.route))) {
        agent.errand.is_stale = has_route;
        agent.need(Need::soon);
    }
}

/// It is walked from its start, corner by corner, whatever its status was.
void take_given_route(const Member& member, const World& world) {
    Errand& errand = member.agent.errand;
    PathData& route = *PathData::of(member.own.route);
    route.status = PathStatus::complete;
    errand.is_given = false;
    errand.need = world.data == nullptr || is_still_good(*world.data, route) ? Need::nothing : Need::now;
    errand.is_goal_new = errand.goal != world.swapped(route.corners.back());
    errand.searched_goal = errand.goal;
    if (errand.need == Need::nothing) {
        member.agent.cursor.is_strict = true;
        adopt_route(member, world);
        aim_at(member, world, 0);
    }
}

void follow_goal(const Member& member, const World& world) {
    Agent& agent = member.agent;
    if (agent.errand.is_pursuing) {
        go_straight(member, world);
        if (agent.is_resting()) {
            set_off(agent);
        }
        return;
    }
    // One that has given up is set off again only by a search.
    const bool has_followed = !agent.is_resting() && move_end(member, world);
    if (world.distance(agent.errand.goal, agent.errand.searched_goal) > member.own.profile.repath_distance()) {
        agent.need(Need::soon);
    } else if (!has_followed) {
        agent.need(Need::backstop);
    }
}

bool is_search_due(const Member& member) {
    const Errand& errand = member.agent.errand;
    switch (errand.need) {
        case Need::nothing:
            return false;
        case Need::backstop:
            return errand.since_search >= member.def().repath_interval;
        case Need::soon:
            return errand.since_search >= member.def().least_repath_interval;
        default:
            return true;
    }
}

/// At the end of its route, or as near as the others let it come.
void reach_end(const Member& member, const World& world) {
    Agent& agent = member.agent;
    Errand& errand = agent.errand;
    const bool is_route_outdated = errand.need != Need::nothing && errand.searched_goal != errand.goal;
    if (errand.is_pursuing) {
        return;
    }
    if (is_route_outdated && errand.shortfall == TravelReason::none) {
        agent.need(Need::soon);
    } else if (errand.shortfall != TravelReason::none && errand.shortfall != TravelReason::blocked &&
               member.def().pursue_off_mesh && agent.size >= 0) {
        errand.is_pursuing = true;
        errand.slack = errand.reach();
        agent.footing = Footing::off_mesh;
        agent.foothold = {};
        agent.position.z -= std::exchange(agent.lag, 0);
        go_straight(member, world);
    } else {
        finish(member, errand.shortfall);
    }
}

/// Those that may stop well short of the goal, or chase it, only need room: they push their way in to the pile's edge.
void choose_place(Agent& agent, const World& world, const Pile& pile) {
    Errand& errand = agent.errand;
    errand.place = {};
    // One that is removed on arrival needs no place, and must get all the way there.
    errand.pile = agent.traits.leaves_on_arrival ? 0 : pile.resting_radius(agent.traits.body_radius);
    if (!pile.is_shared() || pile_of(agent) == 0 || errand.target || errand.slack >= 0.75 * pile.radius()) {
        return;
    }
    const Vec2 from = agent.anchor();
    const Vec2 to = agent.cursor.aim + pile.place_for(plan(agent.position));
    const double open = agent.foothold ? world.turf(agent).walk(agent, to).fraction : 1;
    if (const Vec2 place = from + (to - from) * open - agent.cursor.aim; length(place) < pile.radius()) {
        errand.place = place;
        errand.pile = pile.radius();
    }
}

void watch_progress(const Member& member, const World& world, const Pile& pile, Hindrance hindrance) {
    Agent& agent = member.agent;
    Manner& manner = agent.manner;
    Errand& errand = agent.errand;
    const double radius = agent.traits.body_radius;
    if (manner.gain >= std::min(radius, agent.traits.cruise / 2)) {
        forget_stall(manner);
        return;
    }
    // Waiting its turn in a queue tries its patience less.
    const bool is_patient = manner.is_queueing && manner.stalled >= blocked_time && !hindrance.meets_pile;
    manner.stalled += static_cast<float>(is_patient ? look_interval / 4 : look_interval);
    const bool is_slow = dot(plan(agent.velocity), agent.wanted) <= dot(agent.wanted, agent.wanted) / 2;
    // A goal that only trembles is not worth keeping pace with.
    errand.has_caught = errand.has_caught && (agent.wanted != Vec2{} || manner.stalled < pacing_patience);
    // The further out it is, the longer it tries. In a passage for one, the pile is a row.
    const double outside = agent.remaining() / std::max(errand.pile, radius);
    const bool joins_pile = hindrance.meets_pile && errand.pile > 0 && agent.remaining() <= pile.row_length(radius) &&
                            manner.stalled >= pile_patience * std::clamp(outside * outside, 1.0, 4.0);
    const bool is_held = hindrance.is_held && manner.stalled >= held_patience && is_on_mesh(agent);
    if (is_held) {
        // Once it is wary, a search finds something new only if those bodies have changed.
        agent.need(std::exchange(errand.is_wary, true) ? Need::backstop : Need::now);
    }
    // A route that bodies cut short ends against them, which is nearer than it may come.
    if (joins_pile || (is_held && errand.shortfall == TravelReason::blocked && agent.remaining() <= radius)) {
        reach_end(member, world);
    } else if (manner.stalled >= agent.traits.patience) {
        finish(member, errand.is_pursuing ? errand.shortfall : TravelReason::blocked);
    } else if (manner.stalled >= blocked_time && is_slow && !std::exchange(manner.is_blocked, true)) {
        member.tell(EventKind::blocked);
    }
}

}  // namespace

std::uint64_t key_of(const Errand& errand) {
    Hasher hasher;
    if (errand.target) {
        hasher.add(std::uint64_t{errand.target.index} << 32 | errand.target.generation);
    } else {
        hasher.add(errand.goal.x + 0.0, errand.goal.y + 0.0, errand.goal.z + 0.0);
    }
    return hasher.value | 1;
}

void stop_pursuit(Agent& agent) {
    if (std::exchange(agent.errand.is_pursuing, false)) {
        agent.is_changed = true;
    }
}

void settle_home(const Member& member) {
    const Agent& agent = member.agent;
    member.own.home = plan(agent.position) + agent.safe * (length(agent.safe) / (2 * agent.traits.acceleration));
    member.own.homing = 0;
}

void start_afresh(const Member& member) {
    Errand& errand = member.agent.errand;
    drop_route(member);
    set_off(member.agent);
    stop_pursuit(member.agent);
    errand.has_caught = false;
    errand.is_wary = false;
    errand.is_given = false;
    errand.shortfall = TravelReason::none;
    errand.since_goal_moved = beyond_any;
    errand.need = Need::now;
}

bool set_errand(const Member& member, const Destination& destination, Space space) {
    Agent& agent = member.agent;
    Errand& errand = agent.errand;
    const double within = destination.within.value_or(0.5 * member.own.profile.scale());
    const bool is_same_kind = agent.travel != Travel::idle && destination.target == errand.target;
    const bool is_tighter = within < errand.within;
    errand.has_own_within = destination.within.has_value();
    errand.is_goal_new = std::exchange(errand.within, within) != within || errand.is_goal_new;
    if (!is_same_kind || (is_tighter && agent.is_resting())) {
        errand.target = destination.target;
        errand.goal = destination.goal;
        errand.touching = 0;
        errand.key = key_of(errand);
        start_afresh(member);
        return true;
    }
    return !errand.target && move_goal(member, destination.goal, space);
}

bool move_goal(const Member& member, Vec3 goal, Space space) {
    Agent& agent = member.agent;
    Errand& errand = agent.errand;
    const World axes = {.space = space};
    const double moved = axes.distance(goal, errand.goal);
    if (goal == errand.goal) {
        return false;
    }
    errand.goal = goal;
    errand.key = key_of(errand);
    errand.is_goal_new = true;
    errand.since_goal_moved = 0;
    const bool stays = agent.travel == Travel::arrived &&
                       axes.distance(goal, agent.feet()) <= std::max(errand.reach(), errand.rest_distance);
    if (stays) {
        return false;
    }
    if (moved > std::max(member.own.profile.repath_distance(), agent.traits.radius)) {
        start_afresh(member);
        return true;
    }
    if (agent.travel == Travel::arrived) {
        drop_route(member);
        set_off(agent);
        agent.need(Need::now);
    }
    return false;
}

void clear_errand(const Member& member) {
    Agent& agent = member.agent;
    if (agent.travel == Travel::moving) {
        settle_home(member);
    }
    drop_route(member);
    stop_pursuit(agent);
    forget_stall(agent.manner);
    agent.errand.is_queued = std::exchange(agent.errand, {}).is_queued;
    agent.travel = Travel::idle;
    agent.reason = TravelReason::none;
}

void drop_route(const Member& member) {
    member.agent.cursor = {};
    member.agent.errand.is_stale = false;
}

void review_errand(const Member& member, const World& world) {
    Agent& agent = member.agent;
    Errand& errand = agent.errand;
    if (agent.travel == Travel::idle || agent.travel == Travel::arrived || agent.reason == TravelReason::target_gone) {
        errand.need = Need::nothing;
        return;
    }
    if (agent.trouble != TravelReason::none) {
        drop_route(member);
        if (agent.travel == Travel::moving) {
            finish(member, agent.trouble);
        }
        agent.reason = agent.trouble;
        errand.rest_remaining = 0;
        return;
    }
    if (errand.is_given && agent.footing != Footing::link) {
        take_given_route(member, world);
    }
    const bool is_goal_new = std::exchange(errand.is_goal_new, false);
    if (world.is_open()) {
        if (is_goal_new || errand.need != Need::nothing) {
            const bool is_fresh = std::exchange(errand.need, Need::nothing) == Need::now;
            go_straight(member, world);
            judge_end(member, world);
            if (agent.travel != Travel::moving && (is_fresh || agent.remaining() > errand.rest_distance)) {
                set_off(agent);
            }
        }
        return;
    }
    if (errand.fingerprint != world.fingerprint && world.data != nullptr) {
        check_route(member, world);
    }
    if (is_goal_new && errand.need != Need::now) {
        follow_goal(member, world);
    }
    const bool is_aloft = agent.footing == Footing::link || agent.footing == Footing::falling;
    if (!errand.is_queued && !is_aloft && is_search_due(member)) {
        member.marks |= wants_search;
    }
}

void adopt_route(const Member& member, const World& world) {
    Agent& agent = member.agent;
    Errand& errand = agent.errand;
    const Path& route = member.own.route;
    const TravelReason old_shortfall = errand.shortfall;
    errand.is_stale = false;
    errand.fingerprint = world.fingerprint;
    if (!route.corners().empty()) {
        judge_end(member, world);
    } else {
        errand.shortfall = reason_for(route.reason());
    }
    if (errand.is_pursuing) {
        // Only ground that it stands beside will do. What is further off may be over a ledge.
        if (errand.shortfall != TravelReason::none || route.start_moved() > 2 * agent.traits.radius) {
            errand.shortfall = old_shortfall;
            errand.slack = errand.reach();
            go_straight(member, world);
            return;
        }
        stop_pursuit(agent);
    }
    if (route.corners().empty()) {
        drop_route(member);
        if (agent.travel == Travel::moving) {
            finish(member, errand.shortfall);
        }
        return;
    }
    const bool has_link_at_once = !route.links().empty() && route.links().front().landing == 1;
    aim_at(member, world, has_link_at_once || route.corners().size() == 1 ? 0 : 1);
    // One that gave up in a jam tries the same route again.
    const bool retries = agent.reason == TravelReason::blocked && errand.shortfall != TravelReason::blocked;
    const bool is_no_better =
        errand.shortfall != TravelReason::none && agent.remaining() <= errand.rest_remaining + agent.traits.radius;
    if (agent.travel == Travel::unreachable && is_no_better && !retries) {
        agent.reason = errand.shortfall;
        return;
    }
    if (agent.travel != Travel::moving) {
        set_off(agent);
    }
    member.tell(EventKind::path_changed);
    if (errand.shortfall == TravelReason::blocked && old_shortfall != TravelReason::blocked) {
        agent.manner.is_blocked = true;
        member.tell(EventKind::blocked);
    }
}

void judge_errand(const Member& member, const World& world, const Piles& piles, Hindrance hindrance) {
    Agent& agent = member.agent;
    Errand& errand = agent.errand;
    errand.since_search += static_cast<float>(world.seconds);
    errand.since_goal_moved += static_cast<float>(world.seconds);
    // Bodies move without a change to the mesh, and pursuit leads to new ground.
    if (errand.is_pursuing || errand.shortfall == TravelReason::blocked) {
        agent.need(Need::backstop);
    } else if (agent.reason == TravelReason::blocked && errand.since_search >= retry_time) {
        agent.need(Need::now);
    }
    const bool is_aloft = agent.footing == Footing::link || agent.footing == Footing::falling;
    if (agent.travel != Travel::moving || agent.cursor.kind == Aim::nothing || is_aloft) {
        return;
    }
    agent.manner.gain += static_cast<float>(dot(plan(agent.velocity), unit_or_zero(agent.wanted)) * world.seconds);
    if (world.looks(member.slot) && agent.is_walking() && agent.traits.cruise > 0) {
        const Pile& pile = piles.find(errand.key);
        choose_place(agent, world, pile);
        watch_progress(member, world, pile, hindrance);
    }
    const double remaining = agent.remaining();
    const double radius = agent.traits.radius;
    // A goal that is near but a long walk away is behind a wall.
    if (agent.travel != Travel::moving || remaining > std::max(2 * errand.reach() + radius, errand.pile) ||
        agent.lag != 0 || (is_displaced(agent) && agent.traits.drive == Drive::crowd)) {
        return;
    }
    const double precision = (agent.traits.drive == Drive::game ? game_end_precision : end_precision) * radius;
    if (errand.place != Vec2{}) {
        const bool is_in_place = length(agent.cursor.aim + errand.place - agent.anchor()) <= place_tolerance * radius;
        if (remaining <= errand.pile && (is_in_place || agent.manner.stalled >= place_patience)) {
            reach_end(member, world);
        }
    } else if (world.distance(agent.feet(), errand.goal) <= errand.reach()) {
        finish(member, TravelReason::none);
    } else if (remaining <= std::max(precision, errand.pile)) {
        reach_end(member, world);
    }
}

void finish(const Member& member, TravelReason reason) {
    Agent& agent = member.agent;
    Errand& errand = agent.errand;
    agent.travel = reason == TravelReason::none ? Travel::arrived : Travel::unreachable;
    agent.reason = reason;
    agent.wanted = {};
    agent.safe = {};
    agent.manner.intent = {};
    agent.manner.is_blocked = reason == TravelReason::blocked;
    if (agent.traits.drive == Drive::crowd) {
        agent.velocity = {};
    }
    errand.rest_distance =
        length(plan(errand.goal - agent.feet())) > errand.reach() ? length(errand.goal - agent.feet()) : 0;
    errand.rest_remaining = agent.cursor.kind != Aim::nothing ? agent.remaining() : 0;
    errand.has_caught = errand.has_caught || reason == TravelReason::none;
    if (reason == TravelReason::blocked) {
        errand.since_search = 0;
    }
    settle_home(member);
    member.tell(EventKind::finished);
    if (reason == TravelReason::none) {
        member.tell(EventKind::arrived);
        if (member.def().remove_on_arrival) {
            member.tell(EventKind::removed);
        }
    }
}

}  // namespace byway::detail
