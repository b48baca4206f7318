#include "crowd/contacts.hpp"

#include "core/hash.hpp"
#include "crowd/follow.hpp"
#include "crowd/footing.hpp"
#include "crowd/steer.hpp"
#include "crowd/yielding.hpp"

namespace byway::detail {
namespace {

/// In radii. Bodies that are deeper in each other than the first were put there, and come apart by themselves. Deeper
/// than the second they have no guard, or none but the outermost of a heap could move.
constexpr double slight_overlap = 0.002;
constexpr double deep_overlap = 0.1;

/// For two bodies at one point. It is the opposite for the other.
Vec2 any_direction(std::uint32_t slot, std::uint32_t other) {
    const auto [low, high] = std::minmax(slot, other);
    const Vec2 chosen = direction(static_cast<double>(scramble(std::uint64_t{low} << 32 | high) % 3600) / 10);
    return slot < other ? chosen : chosen * -1;
}

/// Fills the scratch's contacts. Returns the way out of the bodies that the agent is in, of at most unit length.
Vec2 find_contacts(const Member& member, const Surroundings& around, Scratch& scratch) {
    const Body& self = around.bodies[member.slot];
    const AgentId target = member.agent.errand.target;
    const double reach = contact_reach(self, around);
    scratch.found.clear();
    around.grid.find_near(self.at, self.radius + reach, scratch.found);
    Vec2 escape;
    for (const std::uint32_t index : scratch.found) {
        const Body& other = around.bodies[index];
        const std::optional<Vec2> offset = self.avoids(other) ? other.seen_from(self.at) : std::nullopt;
        if (!offset) {
            continue;
        }
        const double distance = length(*offset);
        const Contact contact = {.body = &other,
                                 .normal = distance > 0 ? *offset * (1 / distance) : any_direction(member.slot, index),
                                 .gap = distance - self.radius - other.radius,
                                 .radius = other.is_side() ? self.radius : std::min(self.radius, other.radius),
                                 .is_firm = other.is_firm || (other.is_still && other.priority > self.priority) ||
                                            (other.mask & self.layers) == 0 || (target && index == target.index)};
        const double depth = other.kind == BodyKind::claim ? 0 : -contact.gap;
        if (depth > slight_overlap * contact.radius) {
            escape = escape - contact.normal * ((depth + skin_for(contact.radius)) / contact.radius);
            member.agent.manner.is_overlapped = true;
        }
        if (contact.gap <= reach && depth <= deep_overlap * contact.radius) {
            scratch.contacts.push_back(contact);
        }
    }
    return self.is_firm ? Vec2{} : no_longer_than(escape, 1);
}

/// The fastest that an agent may come nearer to a contact in any case.
double guard_of(const Contact& contact, const World& world) {
    return contact.body->kind == BodyKind::claim ? infinity : std::max(contact.gap, 0.0) / (2 * world.seconds);
}

/// The limits' velocity, shortened if rounding has left it beyond a guard.
Vec2 guarded_velocity(const Scratch& scratch, const World& world) {
    Vec2 velocity = scratch.limits.velocity();
    const double rounding = 1e-8 * (std::abs(velocity.x) + std::abs(velocity.y));
    for (const Contact& contact : scratch.contacts) {
        const double speed = dot(velocity, contact.normal);
        if (2 * world.seconds * (speed - rounding) > std::max(contact.gap, 0.0)) {
            velocity = velocity * std::min(guard_of(contact, world) / speed, 1.0);
        }
    }
    return velocity;
}

/// Slides along the walls that the move meets.
void walk_on_mesh(Agent& agent, const World& world, Scratch& scratch, Vec2 velocity) {
    constexpr int most_slides = 2;
    const Turf turf = world.turf(agent);
    Turf::Walk walk = turf.walk(agent, agent.anchor() + velocity * world.seconds);
    for (int slide = 0; slide < most_slides && walk.wall != Vec2{}; ++slide) {
        scratch.limits.add(walk.wall, std::max(dot(velocity, walk.wall), 0.0) * walk.fraction);
        velocity = guarded_velocity(scratch, world);
        walk = turf.walk(agent, agent.anchor() + velocity * world.seconds);
    }
    agent.safe = velocity * walk.fraction;
    if (agent.traits.drive == Drive::crowd) {
        const double before = agent.position.z;
        move_on_mesh(agent, world, turf, walk, velocity * world.seconds);
        agent.velocity = at_height(agent.safe, (agent.position.z - before) / world.seconds);
    }
}

void walk_off_mesh(const Member& member, const World& world, Vec2 velocity) {
    Agent& agent = member.agent;
    agent.safe = velocity;
    if (agent.traits.drive == Drive::game) {
        return;
    }
    const Vec2 before = plan(agent.position);
    move_off_mesh(member, world, velocity * world.seconds);
    if (agent.trouble != TravelReason::none) {
        agent.safe = {};
    } else if (agent.size >= 0) {
        agent.safe = (plan(agent.position) - before) * (1 / world.seconds);
    }
    agent.velocity = at_height(agent.safe, agent.footing == Footing::falling ? agent.velocity.z : 0);
}

/// What the agent would like to do, among the bodies that it touches.
Vec2 find_wish(const Member& member, const Surroundings& around, Scratch& scratch, Hindrance& hindrance) {
    Agent& agent = member.agent;
    Manner& manner = agent.manner;
    const bool is_falling = agent.footing == Footing::falling;
    Vec2 wish = is_falling || is_displaced(agent) ? agent.wanted : steered_velocity(agent);
    if (agent.traits.turning == Turning::leads && !is_falling) {
        wish = turn_to_lead(agent, around.world, wish);
    }
    manner.cornered = std::max(manner.cornered - static_cast<float>(around.world.seconds), 0.0F);
    manner.lent_rank = manner.lane_rank;
    manner.is_overlapped = false;
    manner.is_queueing = false;
    scratch.contacts.clear();
    if (around.bodies[member.slot].kind != BodyKind::absent) {
        const Vec2 escape = find_contacts(member, around, scratch);
        wish = escape != Vec2{} ? escape * agent.traits.top_speed + wish * 0.25 : wish;
    }
    manner.intent = wish;
    if (scratch.contacts.empty()) {
        manner.wedged = 0;
        manner.stuck = 0;
        return wish;
    }
    return give_way(member, around, scratch, wish, hindrance);
}

}  // namespace

void move_among_others(const Member& member, const Surroundings& around, Scratch& scratch, Hindrance& hindrance) {
    Agent& agent = member.agent;
    const World& world = around.world;
    const bool is_falling = agent.footing == Footing::falling;
    Vec2 velocity = find_wish(member, around, scratch, hindrance);
    if (!is_falling) {
        velocity = agent.safe + no_longer_than(velocity - agent.safe, agent.traits.acceleration * world.seconds);
    }
    if (dot(velocity, agent.wanted) > 0) {
        velocity = no_longer_than(velocity, stopping_speed(agent, world));
    }
    scratch.limits.start(velocity,
                         is_falling ? length(velocity) : std::max(agent.traits.top_speed, agent.traits.cruise));
    for (const Contact& contact : scratch.contacts) {
        scratch.limits.add(contact.normal, guard_of(contact, world));
    }
    velocity = guarded_velocity(scratch, world);

    if (velocity == Vec2{} && agent.lag == 0 && !is_falling) {
        agent.safe = {};
        agent.velocity = agent.traits.drive == Drive::crowd ? Vec3{} : agent.velocity;
    } else if (is_on_mesh(agent)) {
        walk_on_mesh(agent, world, scratch, velocity);
    } else {
        walk_off_mesh(member, world, velocity);
    }
}

bool is_landing_clear(const Body& claim, const Surroundings& around, Scratch& scratch, Hindrance& hindrance) {
    scratch.found.clear();
    around.grid.find_near(claim.at, claim.radius + around.longest_stride, scratch.found);
    bool is_clear = true;
    for (const std::uint32_t index : scratch.found) {
        const Body& other = around.bodies[index];
        const std::optional<Vec2> offset = claim.avoids(other) ? other.seen_from(claim.at) : std::nullopt;
        if (!offset || (other.kind == BodyKind::claim && !outranks(other, claim.rank, claim.owner))) {
            continue;
        }
        // The other may come a stride nearer before it sees that the landing is taken.
        const double stride = other.is_firm && other.is_still ? 0 : other.top_speed * around.world.seconds;
        if (length(*offset) < claim.radius + other.radius + stride) {
            is_clear = false;
            hindrance.is_held = hindrance.is_held || will_not_move(other, claim);
        }
    }
    return is_clear;
}

}  // namespace byway::detail
