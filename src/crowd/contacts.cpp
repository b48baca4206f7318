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

/// Sets the mover's contacts. Returns the way out of the bodies that the agent is in, of at most unit length.
Vec2 find_contacts(Mover& mover, const Surroundings& around, Scratch& scratch) {
    const Body& self = mover.body;
    const AgentId target = mover.agent.errand.target;
    const double reach = contact_reach(self, around);
    mover.contacts.first = count_of(scratch.contacts);
    Vec2 escape;
    for (const std::uint32_t place : scratch.finds[mover.around]) {
        const std::uint32_t index = around.grid.index_at(place);
        const Body& other = around.bodies[index];
        const std::optional<Vec2> offset = self.avoids(other) ? other.seen_from(self.at) : std::nullopt;
        if (!offset) {
            continue;
        }
        const double distance = length(*offset);
        const Vec2 normal = distance > 0 ? *offset * (1 / distance) : any_direction(mover.slot, index);
        const double gap = distance - self.radius - other.radius;
        const double radius = other.is_side() ? self.radius : std::min(self.radius, other.radius);
        const double depth = other.kind == BodyKind::claim ? 0 : -gap;
        if (depth > slight_overlap * radius) {
            escape = escape - normal * ((depth + skin * radius) / radius);
            mover.agent.manner.is_overlapped = true;
        }
        if (gap <= reach && depth <= deep_overlap * radius) {
            Contact& contact = scratch.contacts.emplace_back();
            contact.body = &other;
            contact.normal = normal;
            contact.gap = gap;
            contact.radius = radius;
            contact.is_firm = other.is_firm || (other.is_still && other.priority > self.priority) ||
                              (other.mask & self.layers) == 0 || (target && index == target.index);
            ++mover.contacts.count;
        }
    }
    return self.is_firm ? Vec2{} : no_longer_than(escape, 1);
}

/// The fastest that an agent may come nearer to a contact in any case.
double guard_of(const Contact& contact, double seconds) {
    return contact.body->kind == BodyKind::claim ? infinity : std::max(contact.gap, 0.0) / (2 * seconds);
}

/// One whose way back to the mesh is full of others edges along it, to each side in turn, until it finds room.
Vec2 unsteered_velocity(const Agent& agent) {
    // In seconds.
    constexpr float patience = 0.5;
    constexpr float each_side = 8;
    const float stuck = agent.manner.stuck;
    if (stuck < patience || !is_displaced(agent)) {
        return agent.wanted;
    }
    const double side = std::fmod(stuck, 2 * each_side) < each_side ? 0.5 : -0.5;
    return agent.wanted + left_of(agent.wanted) * side;
}

/// What the agent would like to do, if it touched nobody.
void find_wish(Mover& mover, const World& world, Scratch& scratch) {
    Agent& agent = mover.agent;
    Manner& manner = agent.manner;
    const bool is_falling = agent.footing == Footing::falling;
    mover.wish = is_falling || is_displaced(agent) ? unsteered_velocity(agent) : steered_velocity(agent);
    if (agent.traits.turning == Turning::leads && !is_falling) {
        mover.wish = turn_to_lead(agent, world, scratch.turn_limit, mover.wish);
    }
    manner.intent = mover.wish;
    manner.cornered = std::max(manner.cornered - static_cast<float>(world.seconds), 0.0F);
    manner.lent_rank = manner.lane_rank;
    manner.is_overlapped = false;
    manner.is_queueing = false;
}

void leave_overlaps(Mover& mover, Vec2 escape) {
    // One that may not get further from the mesh goes along it.
    if (const Vec2 offset = mover.agent.foothold.offset; is_led_back(mover.agent) && dot(escape, offset) > 0) {
        escape = left_of(unit_or_zero(offset)) * (cross(offset, escape) < 0 ? -length(escape) : length(escape));
    }
    if (!is_zero(escape)) {
        mover.wish = escape * mover.agent.traits.top_speed + mover.wish * 0.25;
        mover.agent.manner.intent = mover.wish;
    }
}

/// Slows a velocity that would step past the place where the agent must stop.
Vec2 short_of_stop(const Agent& agent, const World& world, Vec2 velocity) {
    const double seconds = world.stride_time(agent);
    // Its move ends at the mesh anyway.
    if (is_led_back(agent)) {
        return velocity;
    }
    const Vec2 ahead = way_ahead(agent);
    if (dot(velocity, velocity) * seconds * seconds < dot(ahead, ahead) || dot(velocity, agent.wanted) <= 0 ||
        !agent.is_walking() || agent.cursor.kind == Aim::nothing || agent.footing == Footing::falling) {
        return velocity;
    }
    const double past = agent.cursor.kind == Aim::corner ? std::min(agent.traits.radius, agent.cursor.beyond) : 0;
    return no_longer_than(velocity, (length(ahead) + past) / seconds);
}

/// The nearest to a wish that the agent can get in one step.
Vec2 accelerated(const Agent& agent, const World& world, Vec2 wish) {
    // Whether the limit binds cannot be guessed, so this has no branch.
    const Vec2 change = wish - agent.safe;
    const double most = agent.traits.acceleration * world.seconds;
    return wish - change * (1 - most / std::max(length(change), most));
}

double top_speed_of(const Mover& mover) {
    return mover.agent.footing == Footing::falling ? length(mover.wish) : mover.agent.traits.fastest();
}

}  // namespace

Movers find_wishes(const Movers& movers, const Surroundings& around, Scratch& scratch) {
    for (Mover* mover : movers) {
        find_wish(*mover, around.world, scratch);
    }
    scratch.contacts.clear();
    const Movers crowded = movers.where([](const Mover& mover) { return mover.around.count > 0; });
    for (Mover* mover : crowded) {
        leave_overlaps(*mover, find_contacts(*mover, around, scratch));
    }
    return crowded.where([](const Mover& mover) { return mover.contacts.count > 0; });
}

void limit_velocities(const Movers& movers, const Movers& touching, const World& world, Scratch& scratch) {
    for (Mover* mover : movers) {
        Agent& agent = mover->agent;
        // Times of being held up start again once nobody is near.
        const auto touches = static_cast<float>(mover->contacts.count > 0);
        agent.manner.wedged *= touches;
        agent.manner.stuck *= touches;
        mover->wish = agent.footing == Footing::falling ? mover->wish : accelerated(agent, world, mover->wish);
    }
    for (Mover* mover : movers) {
        mover->wish = short_of_stop(mover->agent, world, mover->wish);
        mover->velocity = no_longer_than(mover->wish, top_speed_of(*mover));
    }
    for (Mover* mover : touching) {
        const auto is_guarded = [&](const Contact& contact) {
            return 2 * world.stride_time(mover->agent) * dot(mover->velocity, contact.normal) >
                   std::max(contact.gap, 0.0);
        };
        if (std::ranges::any_of(scratch.contacts_of(*mover), is_guarded)) {
            set_guards(*mover, world, scratch);
            mover->velocity = guarded_velocity(*mover, world, scratch);
        }
    }
}

void set_guards(const Mover& mover, const World& world, Scratch& scratch) {
    scratch.limits.start(mover.wish, top_speed_of(mover));
    for (const Contact& contact : scratch.contacts_of(mover)) {
        scratch.limits.add(contact.normal, guard_of(contact, world.stride_time(mover.agent)));
    }
}

Vec2 guarded_velocity(const Mover& mover, const World& world, Scratch& scratch) {
    const double seconds = world.stride_time(mover.agent);
    Vec2 velocity = scratch.limits.velocity();
    const double rounding = 1e-8 * (std::abs(velocity.x) + std::abs(velocity.y));
    for (const Contact& contact : scratch.contacts_of(mover)) {
        const double speed = dot(velocity, contact.normal);
        if (2 * seconds * (speed - rounding) > std::max(contact.gap, 0.0)) {
            velocity = velocity * std::min(guard_of(contact, seconds) / speed, 1.0);
        }
    }
    return velocity;
}

bool is_landing_clear(const Body& claim, const Surroundings& around, Scratch& scratch, Hindrance& hindrance) {
    scratch.others.clear();
    around.grid.find_near(claim.at, claim.radius + around.longest_stride, scratch.others);
    bool is_clear = true;
    for (const std::uint32_t place : scratch.others.all()) {
        const Body& other = around.grid.body_at(place);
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
