#include "crowd/follow.hpp"

namespace byway::detail {
namespace {

/// The share of its acceleration that an agent plans to brake with. The rest makes up for the steps of time.
constexpr double braking = 0.9;
/// It covers the last of the way at no less than this share of its speed.
constexpr double creep = 0.1;
/// An agent that `returns` waits this many seconds after it was pushed, and tries for this many.
constexpr float homing_delay = 0.5;
constexpr float homing_patience = 10;

Vec2 corner_of(const Member& member, const World& world, std::size_t index) {
    return plan(world.swapped(member.own.route.corners()[index]));
}

void set_cursor(const Member& member, const World& world, std::uint32_t corner) {
    Cursor& cursor = member.agent.cursor;
    const bool is_last = corner + 1 == member.own.route.corners().size();
    cursor.next = corner;
    cursor.aim = corner_of(member, world, corner);
    cursor.inward = corner > 0 ? unit_or_zero(cursor.aim - corner_of(member, world, corner - 1)) : Vec2{};
    cursor.onward = is_last ? Vec2{} : unit_or_zero(corner_of(member, world, corner + 1) - cursor.aim);
    cursor.is_peering = false;
    const bool has_link = !world.is_open() && link_landing_at(member.own.route, corner + 1) != nullptr;
    cursor.kind = has_link ? Aim::take_off : Aim::corner;
    if (is_last) {
        cursor.kind = Aim::end;
        cursor.beyond = 0;
    }
}

/// Whether a straight walk comes near enough to a point that sliding along a wall will do the rest.
bool sees(const Agent& agent, const World& world, Vec2 point, double range) {
    const Vec2 from = agent.anchor();
    const double distance = length(point - from);
    const double looked = std::min(distance, range);
    const Vec2 to = distance > range ? from + (point - from) * (range / distance) : point;
    if (agent.foothold.is_clear(from, to)) {
        return true;
    }
    const Turf::Walk walk = world.turf(agent).walk(agent, to);
    return is_zero(walk.wall) || distance - looked * walk.fraction <= agent.traits.radius / 4;
}

/// Whether the agent may make for the corner after its aim.
bool has_passed(const Member& member, const World& world) {
    Agent& agent = member.agent;
    Cursor& cursor = agent.cursor;
    const Vec2 from_aim = agent.anchor() - cursor.aim;
    const double squared = dot(from_aim, from_aim);
    const double radius = agent.traits.radius;
    const Vec2 through = cursor.inward + cursor.onward;
    const bool is_beyond = dot(from_aim, through) >= 0 && (!cursor.is_strict || squared <= 9 * radius * radius);
    if (squared <= radius * radius / 4096 || is_beyond) {
        return true;
    }
    // From the outer side of the next leg's line, the wall that the corner belongs to no longer hides that leg.
    const bool is_outside = cross(cursor.inward, cursor.onward) * cross(cursor.onward, from_aim) <= 0 &&
                            (!cursor.is_strict || squared <= 9 * radius * radius);
    if (!is_outside && squared > 1.0 * agent.traits.tolerance * agent.traits.tolerance) {
        return false;
    }
    if (cursor.is_peering && !world.looks(member.slot)) {
        return false;
    }
    cursor.is_peering = true;
    return !agent.foothold || sees(agent, world, corner_of(member, world, cursor.next + 1), infinity);
}

/// Looks as far along the route as the agent needs to stop, for turns that it must slow down for.
float turn_speed(const Member& member, const World& world) {
    const Agent& agent = member.agent;
    const Traits& traits = agent.traits;
    if (agent.cursor.kind != Aim::corner || is_nimble(traits)) {
        return beyond_any;
    }
    const double swing = swing_of(traits);
    const double stopping = traits.cruise * traits.cruise / (2 * braking * traits.acceleration);
    const Vec2 heading = unit_or_zero(agent.cursor.aim - agent.anchor());
    double least = infinity;
    double distance = length(agent.cursor.aim - agent.anchor()) - length(agent.safe) * look_interval;
    for (std::size_t i = agent.cursor.next; i + 1 < member.own.route.corners().size() && distance < stopping; ++i) {
        const Vec2 leg = corner_of(member, world, i + 1) - corner_of(member, world, i);
        const double sine = dot(leg, heading) > 0 ? cross(heading, unit_or_zero(leg)) : 1;
        const double room = swing / std::max(sine * sine, 1e-9) + braking * std::max(distance, 0.0);
        least = std::min(least, 2 * traits.acceleration * room);
        distance += length(leg);
    }
    return static_cast<float>(std::min(std::sqrt(least), 1.0 * beyond_any));
}

double speed_to_stop_in(const Traits& traits, double distance) {
    return std::sqrt(2 * braking * traits.acceleration * std::max(distance, 0.0));
}

/// The speed at which it nears the end of its route.
double approach_speed(const Agent& agent, double remaining) {
    const Errand& errand = agent.errand;
    const Traits& traits = agent.traits;
    const double short_of_end = !is_zero(errand.place) ? 0 : std::max(errand.slack, errand.pile);
    if (errand.since_goal_moved < goal_memory) {
        return errand.has_caught ? speed_to_stop_in(traits, remaining - short_of_end - traits.radius / 4) : infinity;
    }
    if (!traits.auto_brake) {
        return infinity;
    }
    return std::max(speed_to_stop_in(traits, remaining - 0.9 * short_of_end), creep * traits.cruise);
}

Vec2 along_route(const Member& member, const World& world) {
    Agent& agent = member.agent;
    Cursor& cursor = agent.cursor;
    const std::uint32_t first = cursor.next;
    while (cursor.kind == Aim::corner && has_passed(member, world)) {
        const Vec2 passed = cursor.aim;
        member.own.passed = member.own.route.corners()[cursor.next];
        member.tell(EventKind::waypoint);
        cursor.beyond = std::max(cursor.beyond - length(corner_of(member, world, cursor.next + 1) - passed), 0.0);
        set_cursor(member, world, cursor.next + 1);
    }
    const Traits& traits = agent.traits;
    if (world.looks(member.slot) || cursor.next != first) {
        cursor.turn_speed = turn_speed(member, world);
    }
    if (cursor.next != first) {
        check_sight(agent, world);
    }
    const Vec2 ahead = way_ahead(agent);
    const double distance = length(ahead);
    double speed = std::min({traits.cruise, 1.0 * cursor.turn_speed, approach_speed(agent, distance + cursor.beyond)});
    if (cursor.kind == Aim::take_off) {
        speed = std::min(speed, speed_to_stop_in(traits, distance));
    }
    // A wall that bent a faster wish would send it from side to side of where it must stop.
    if (cursor.kind != Aim::corner && speed * world.stride_time(agent) > distance) {
        speed = distance / world.stride_time(agent);
    }
    return distance > 0 ? ahead * (speed / distance) : Vec2{};
}

Vec2 towards_stop(const Agent& agent, const World& world, Vec2 ahead, double speed) {
    const double distance = length(ahead);
    const double step_speed = world.seconds > 0 ? distance / world.stride_time(agent) : infinity;
    return unit_or_zero(ahead) * std::min({speed, speed_to_stop_in(agent.traits, distance), step_speed});
}

/// For an agent that `returns`, and has nowhere else to go.
Vec2 homeward(const Member& member, const World& world) {
    const Agent& agent = member.agent;
    Belongings& own = member.own;
    const Vec2 ahead = own.home - plan(agent.position);
    if (length(ahead) <= agent.traits.radius / (is_zero(agent.wanted) ? 4 : 16)) {
        own.homing = 0;
        return {};
    }
    own.homing += static_cast<float>(world.seconds);
    if (own.homing > homing_patience) {
        own.home = plan(agent.position);
    }
    return own.homing < homing_delay ? Vec2{} : towards_stop(agent, world, ahead, agent.traits.cruise / 2);
}

}  // namespace

const PathLink* link_landing_at(const Path& route, std::uint32_t corner) {
    const std::span<const PathLink> links = route.links();
    const auto found = std::ranges::lower_bound(links, corner, {}, &PathLink::landing);
    return found != links.end() && found->landing == corner ? &*found : nullptr;
}

void aim_at(const Member& member, const World& world, std::uint32_t corner) {
    Cursor& cursor = member.agent.cursor;
    cursor.beyond = 0;
    for (std::size_t i = corner + 1; i < member.own.route.corners().size(); ++i) {
        cursor.beyond += length(corner_of(member, world, i) - corner_of(member, world, i - 1));
    }
    set_cursor(member, world, corner);
    cursor.turn_speed = turn_speed(member, world);
}

void set_end(const Member& member, const World& world, Vec3 end) {
    PathData::of(member.own.route)->corners.back() = world.swapped(end);
    aim_at(member, world, member.agent.cursor.next);
}

Vec2 wanted_velocity(const Member& member, const World& world) {
    const Agent& agent = member.agent;
    const Traits& traits = agent.traits;
    if (agent.footing == Footing::falling) {
        return plan(agent.velocity);
    }
    if (is_displaced(agent) && (traits.drive == Drive::crowd || agent.is_walking())) {
        return towards_stop(agent, world, agent.foothold.offset * -1, traits.top_speed);
    }
    if (agent.has_own_wish) {
        return agent.is_stopped ? Vec2{} : no_longer_than(plan(member.own.own_wish), traits.top_speed);
    }
    if (agent.is_walking()) {
        return agent.cursor.kind == Aim::nothing ? Vec2{} : along_route(member, world);
    }
    return traits.returns && agent.travel != Travel::moving && !agent.is_stopped ? homeward(member, world) : Vec2{};
}

Vec2 bearing_of(const Member& member, const World& world, double ahead) {
    const Agent& agent = member.agent;
    if (!agent.is_walking() || agent.cursor.kind != Aim::corner) {
        return unit_or_zero(agent.wanted);
    }
    Vec2 from = agent.anchor();
    Vec2 to = agent.cursor.aim;
    for (std::size_t next = agent.cursor.next + 1;
         length(to - from) < ahead && next < member.own.route.corners().size(); ++next) {
        ahead -= length(to - from);
        from = std::exchange(to, corner_of(member, world, next));
    }
    return unit_or_zero(from + no_longer_than(to - from, ahead) - agent.anchor());
}

void check_sight(Agent& agent, const World& world) {
    const double range = std::max(4 * agent.traits.radius, agent.traits.cruise);
    if (agent.foothold && !sees(agent, world, agent.cursor.aim, range)) {
        agent.need(Need::repair);
    }
}

}  // namespace byway::detail
