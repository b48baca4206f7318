#include "crowd/crossing.hpp"

#include "crowd/follow.hpp"

namespace byway::detail {
namespace {

/// In radii from a take-off: where an agent claims the landing, and where it may start.
constexpr double claim_distance = 2;
constexpr double take_off_distance = 0.5;
/// In seconds. The wind-up grows with the time in the air.
constexpr double least_flight = 0.25;
constexpr double wind_up_share = 0.2;
constexpr double longest_wind_up = 0.6;

bool is_near_take_off(const Agent& agent, double radii) {
    return agent.cursor.kind == Aim::take_off && agent.footing == Footing::mesh && agent.is_walking() &&
           length(agent.cursor.aim - agent.anchor()) <= radii * agent.traits.radius;
}

/// A parabola over the link's line, high enough to clear the edge of a ledge. An upright link has none.
Vec3 on_arc(const Agent& agent, const World& world, const Crossing& crossing, double share) {
    const Vec3 span = crossing.to - crossing.from;
    const double across = length(plan(span));
    const bool is_straight = world.is_flat() || across < agent.traits.radius;
    const double top = is_straight ? 0 : std::min(across / 6, 1.0 * agent.height) + std::abs(span.z) / 4;
    return crossing.from + span * share + Vec3{0, 0, 4 * top * share * (1 - share) + agent.traits.base_offset};
}

/// At the agent's present speed. A link that costs less than its length, such as a teleporter, takes less time too.
double flight_time(const Agent& agent, const World& world, const Crossing& crossing) {
    const double distance = world.distance(crossing.from, crossing.to);
    const std::optional<LinkDef> link = world.is_open() ? std::nullopt : world.mesh->link(crossing.link);
    const double cost = link.value_or(LinkDef{}).cost.value_or(distance);
    return std::max(std::min(distance, cost) / agent.traits.cruise, least_flight);
}

double wind_up_for(double flight) { return std::min(wind_up_share * flight, longest_wind_up); }

/// A crossing speeds up with the throttle. It never slows down, since a link that is begun is always finished.
void hasten(const Agent& agent, const World& world, Crossing& crossing) {
    const double duration = agent.traits.cruise > 0 ? flight_time(agent, world, crossing) : infinity;
    if (duration < crossing.duration) {
        crossing.clock = crossing.clock > 0 ? crossing.clock * (duration / crossing.duration)
                                            : std::max(crossing.clock, -wind_up_for(duration));
        crossing.duration = duration;
    }
}

/// The game moves the body, and is told which way the landing is.
void guide_body(const Member& member, const World& world) {
    Agent& agent = member.agent;
    Crossing& crossing = member.own.crossing;
    const Vec3 ahead = crossing.to - agent.feet();
    // If the crowd is handed the body, it goes on from as far along the arc.
    if (const double span = length(crossing.to - crossing.from); length(ahead) < span) {
        crossing.clock = crossing.duration * (1 - length(ahead) / span);
    }
    agent.wanted = agent.safe = no_longer_than(plan(ahead) * (1 / world.whole_seconds), agent.traits.cruise);
    const bool has_landed =
        length(plan(ahead)) <= agent.traits.radius && (world.is_flat() || std::abs(ahead.z) <= agent.height / 4);
    if (has_landed && !member.def().manual_links) {
        leave_link(member);
    }
}

}  // namespace

std::optional<Vec3> landing_of(const Member& member, const World& world) {
    const Agent& agent = member.agent;
    if (agent.footing == Footing::link) {
        return member.own.crossing.to;
    }
    if (is_near_take_off(agent, claim_distance)) {
        return world.swapped(member.own.route.corners()[agent.cursor.next + 1]);
    }
    return std::nullopt;
}

Body landing_body(const Body& body, const Agent& agent, Vec3 landing, const World& world) {
    const bool is_taken = agent.footing == Footing::link;
    Body claim = {.at = plan(landing),
                  .radius = body.radius,
                  .kind = is_taken ? BodyKind::landing : BodyKind::claim,
                  .is_firm = is_taken,
                  .rank = body.rank,
                  .priority = body.priority,
                  .layers = body.layers,
                  .mask = body.mask,
                  .owner = body.owner};
    claim.set_heights(landing.z, agent.height, world);
    return claim;
}

bool is_ready_to_cross(const Agent& agent) {
    return is_near_take_off(agent, take_off_distance) && !agent.errand.is_stale && agent.traits.cruise > 0;
}

void enter_link(const Member& member, const World& world) {
    // The event for the last link is made from the crossing, so that must be told first.
    if (member.has_told(EventKind::link_left)) {
        return;
    }
    Agent& agent = member.agent;
    const std::uint32_t landing = agent.cursor.next + 1;
    const PathLink& link = *link_landing_at(member.own.route, landing);
    const Vec3 to = world.swapped(member.own.route.corners()[landing]);
    Crossing& crossing = member.own.crossing = {link.id, link.user_data, agent.feet(), to};
    crossing.duration = flight_time(agent, world, crossing);
    crossing.clock = -wind_up_for(crossing.duration);
    agent.footing = Footing::link;
    agent.foothold = {};
    agent.lag = 0;
    agent.wanted = agent.safe = agent.manner.intent = {};
    if (agent.traits.drive == Drive::crowd) {
        agent.velocity = {};
    }
    aim_at(member, world, landing);
    member.tell(EventKind::link_entered);
}

void cross_link(const Member& member, const World& world) {
    Agent& agent = member.agent;
    Crossing& crossing = member.own.crossing;
    if (agent.traits.drive == Drive::game || member.def().manual_links) {
        guide_body(member, world);
        return;
    }
    hasten(agent, world, crossing);
    agent.wanted = plan(crossing.to - crossing.from) * (1 / crossing.duration);
    crossing.clock += world.seconds;
    const Vec3 before = agent.position;
    agent.position = on_arc(agent, world, crossing, std::clamp(crossing.clock / crossing.duration, 0.0, 1.0));
    agent.velocity = (agent.position - before) * (1 / world.seconds);
    if (crossing.clock >= crossing.duration) {
        leave_link(member);
    }
}

void leave_link(const Member& member) {
    Agent& agent = member.agent;
    if (agent.traits.drive == Drive::crowd) {
        agent.position = member.own.crossing.to + Vec3{0, 0, agent.traits.base_offset};
        agent.velocity = {};
        agent.safe = {};
    }
    agent.footing = Footing::mesh;
    agent.is_changed = true;
    member.own.home = plan(agent.position);
    member.tell(EventKind::link_left);
}

}  // namespace byway::detail
