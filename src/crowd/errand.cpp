#include "crowd/errand.hpp"

#include "core/hash.hpp"
#include "crowd/follow.hpp"
#include "crowd/footing.hpp"

namespace byway::detail {
namespace {

void set_off(Agent& agent) {
    agent.travel = Travel::moving;
    agent.reason = TravelReason::none;
    agent.errand.pile = 0;
    agent.errand.place = {};
    agent.manner.forget_stall();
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
    agent.manner.forget_stall();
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
