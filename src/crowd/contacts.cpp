#include "crowd/contacts.hpp"

#include "core/hash.hpp"
#include "crowd/follow.hpp"
#include "crowd/footing.hpp"
#include "crowd/steer.hpp"
#include "crowd/tune.hpp"

namespace byway::detail {
namespace {

/// As a share of two bodies' radii.
TUNE(skin_share, 0.08);
/// Bodies that are deeper in each other than this share were put there, and come apart by themselves.
constexpr double overlap_share = 0.004;
/// A gap is closed in about this many seconds.
TUNE(closing_time, 0.12);
TUNE(senior_time, 0.4);
TUNE(urge_delay, 0.4);
TUNE(urge_rate, 0.5);
TUNE(most_urge, 0.3);
TUNE(lend_speed, 0.1);
TUNE(sidestep_gain, 0.7);
TUNE(wedge_time, 1.5);
TUNE(oppose_cos, 0.0);
TUNE(queue_slide, 0.15);
TUNE(open_slide, 1);
TUNE(open_skin, 0.15);
TUNE(relax, 0.03);
TUNE(wedge_cos, -0.5);
TUNE(fellow_skin, 0.3);
TUNE(fellow_sidestep, 0.3);
TUNE(fellow_follow, 1);
TUNE(press_share, 1.0);

/// For two bodies at one point. It is the opposite for the other.
Vec2 any_direction(std::uint32_t slot, std::uint32_t other) {
    const auto [low, high] = std::minmax(slot, other);
    const Vec2 chosen = direction(static_cast<double>(scramble(std::uint64_t{low} << 32 | high) % 3600) / 10);
    return slot < other ? chosen : chosen * -1;
}

class Mingler {
  public:
    Mingler(const Member& member, const Surroundings& around, Scratch& scratch)
        : member_(member),
          agent_(member.agent),
          self_(around.bodies[member.slot]),
          around_(around),
          world_(around.world),
          scratch_(scratch),
          limits_(scratch.limits),
          closing_rate_(1 / std::max(closing_time, 2 * world_.seconds)) {}

    Hindrance move();

  private:
    Vec2 find_contacts();
    [[nodiscard]] bool is_fellow(const Body& other) const;
    [[nodiscard]] double approach_of(const Contact& contact) const;
    const Contact* rank_contacts();
    [[nodiscard]] Vec2 sidestep(const Contact& pressing);
    void watch_wedge(const Contact* pressing);
    Vec2 find_way(Vec2 wish);
    void add_guards();
    [[nodiscard]] double guard_of(const Contact& contact) const;
    [[nodiscard]] Vec2 guarded(Vec2 velocity) const;
    void walk(Vec2 velocity);

    const Member& member_;
    Agent& agent_;
    const Body& self_;
    const Surroundings& around_;
    const World& world_;
    Scratch& scratch_;
    Limits& limits_;
    double closing_rate_;
    std::uint64_t rank_ = 0;
    Hindrance hindrance_;
};

/// Returns the way out of the bodies that it is in.
Vec2 Mingler::find_contacts() {
    scratch_.contacts.clear();
    agent_.manner.is_overlapped = false;
    if (self_.kind == BodyKind::absent) {
        return {};
    }
    const double reach = 2 * std::max(skin_share, fellow_skin) * self_.radius +
                         std::max(self_.top_speed / closing_rate_, 2 * around_.longest_stride);
    scratch_.found.clear();
    around_.grid.find_near(self_.at, self_.radius + reach, scratch_.found);
    Vec2 escape;
    for (const std::uint32_t index : scratch_.found) {
        const Body& other = around_.bodies[index];
        const std::optional<Vec2> offset = self_.avoids(other) ? other.seen_from(self_.at) : std::nullopt;
        if (!offset) {
            continue;
        }
        const double distance = length(*offset);
        const double width = self_.radius + other.radius;
        const double narrower = other.is_side() ? self_.radius : std::min(self_.radius, other.radius);
        const Vec2 normal = distance > 0 ? *offset * (1 / distance) : any_direction(member_.slot, index);
        const Contact contact = {.body = &other,
                                 .normal = normal,
                                 .gap = distance - width,
                                 .skin = 2 * skin_share * narrower,
                                 .is_firm = other.is_firm || (other.mask & self_.layers) == 0 ||
                                            (agent_.errand.target && index == agent_.errand.target.index)};
        if (contact.gap < -overlap_share * narrower && other.kind != BodyKind::claim) {
            escape = escape + normal * ((contact.gap - contact.skin) / narrower);
            agent_.manner.is_overlapped = true;
        } else if (contact.gap <= reach) {
            scratch_.contacts.push_back(contact);
        }
    }
    return self_.is_firm ? Vec2{} : no_longer_than(escape, 1) * agent_.traits.top_speed;
}

/// Whether both travel about the same way, with the same priority.
bool Mingler::is_fellow(const Body& other) const {
    return other.priority == self_.priority && other.rank >> 38 == rank_ >> 38 && tier_in(rank_) == Tier::travelling &&
           dot(agent_.manner.bearing, other.bearing) > oppose_cos;
}

/// How fast a body of higher rank counts as moving away. One that is held up presses on with its intent.
double Mingler::approach_of(const Contact& contact) const {
    const Body& other = *contact.body;
    const double actual = dot(other.velocity, contact.normal);
    if (other.kind != BodyKind::agent) {
        return actual;
    }
    const double intended = dot(other.intent, contact.normal);
    // Those that go the same way only queue, unless the queue has locked.
    if (is_fellow(other) && (other.rank & 0xFF) == 0xFF) {
        const double urge = std::clamp((other.stalled - urge_delay) * urge_rate, 0.0, most_urge);
        const double waiting = std::max(actual * fellow_follow, 0.0);
        return urge > 0 && intended < 0 ? std::min(waiting, intended * urge) : waiting;
    }
    return intended < 0 ? std::min(actual, intended * press_share) : actual;
}

/// Sets how the agent must yield to each contact, and the rank that it has. Returns the one that it makes way for.
const Contact* Mingler::rank_contacts() {
    rank_ = own_rank(agent_, world_);
    const Contact* pressing = nullptr;
    for (Contact& contact : scratch_.contacts) {
        const Body& other = *contact.body;
        const bool queues = other.kind == BodyKind::agent && is_fellow(other);
        contact.skin *= queues ? (agent_.manner.is_confined ? fellow_skin : open_skin) / skin_share : 1;
        const double room = (contact.gap - contact.skin) * closing_rate_;
        if (other.kind == BodyKind::claim) {
            contact.yielding = (contact.gap - contact.skin - 2 * around_.longest_stride) * closing_rate_;
        } else {
            const double approach = approach_of(contact);
            // The skin only resists closing, so it stores nothing to bounce with.
            contact.yielding =
                approach >= 0 ? std::max(room + approach, 0.0) : std::min(room + approach, std::max(room, 0.0));
            contact.yielding = std::max(contact.yielding, approach);
        }
        const double drift = queues && agent_.manner.is_confined && contact.yielding == 0
                                 ? std::max(room / 4, -relax * self_.top_speed)
                                 : 0;
        const bool presses = other.kind == BodyKind::claim
                                 ? contact.yielding < 0
                                 : contact.yielding < lend_speed * self_.top_speed &&
                                       (contact.yielding < 0 || (dot(other.intent, contact.normal) < 0 &&
                                                                 dot(agent_.wanted, other.intent) < 0));
        contact.yielding += std::min(drift, 0.0);
        const bool may_press = contact.is_firm || outranks(other, rank_, member_.slot);
        if (presses && may_press && !self_.is_firm && (pressing == nullptr || other.rank > pressing->body->rank)) {
            pressing = &contact;
        }
    }
    agent_.manner.lent_rank = agent_.manner.dodged_rank;
    rank_ = std::max(rank_, agent_.manner.dodged_rank);
    if (pressing != nullptr && (pressing->body->rank & 0xFF) > 0 && pressing->body->rank > rank_) {
        rank_ = agent_.manner.lent_rank = pressing->body->rank - 1;
        agent_.manner.lent_bearing = pressing->body->bearing;
    }
    return pressing;
}

/// Backing straight off would leave it in the other's path, so it steps to the side that has room.
Vec2 Mingler::sidestep(const Contact& pressing) {
    const Body& other = *pressing.body;
    const Vec2 course = unit_or_zero(other.kind == BodyKind::agent ? other.intent : other.velocity);
    const double headedness = -dot(course, pressing.normal);
    if (headedness <= 0) {
        return {};
    }
    Manner& manner = agent_.manner;
    if (manner.sidestep == 0 || world_.looks(member_.slot)) {
        const Vec2 left = left_of(course);
        const double width = self_.radius + other.radius;
        const double offset = dot(self_.at - other.at, left);
        const double on_left = std::min(offset + room_towards(agent_, world_, left, 2 * width), width);
        const double on_right = std::min(room_towards(agent_, world_, left * -1, 2 * width) - offset, width);
        const double lead = std::abs(on_left - on_right) > width / 8 ? on_left - on_right : offset;
        manner.sidestep = lead >= 0 ? 1 : -1;
    }
    return left_of(course) *
           (manner.sidestep * sidestep_gain * headedness * std::min(length(other.intent), 1.0 * self_.top_speed));
}

/// One that cannot get out of the way, as in a dead end, takes its turn to go first.
void Mingler::watch_wedge(const Contact* pressing) {
    Manner& manner = agent_.manner;
    const bool is_opposed =
        pressing != nullptr && dot(manner.bearing, pressing->body->bearing) < wedge_cos && agent_.is_walking();
    if (!is_opposed) {
        manner.wedged = std::max(manner.wedged - static_cast<float>(world_.seconds), 0.0F);
        return;
    }
    if (manner.wedged == 0 || length(self_.at - manner.wedged_at) > self_.radius) {
        manner.wedged = 0;
        manner.wedged_at = self_.at;
    }
    manner.wedged += static_cast<float>(world_.seconds);
    if (manner.wedged >= wedge_time) {
        manner.wedged = 0;
        manner.promoted_until = world_.beat + promotion_beats;
    }
}

/// Sets the intent, and returns the velocity that also leaves room for those who have not made way yet.
Vec2 Mingler::find_way(Vec2 wish) {
    const Contact* pressing = rank_contacts();
    watch_wedge(pressing);
    if (pressing == nullptr) {
        agent_.manner.sidestep = 0;
    } else {
        wish =
            wish + sidestep(*pressing) *
                       (agent_.wanted != Vec2{} && dot(agent_.manner.bearing, pressing->body->bearing) > oppose_cos &&
                                priority_in(pressing->body->rank) == priority_in(own_rank(agent_, world_))
                            ? fellow_sidestep
                            : 1);
        member_.own.homing = tier_in(rank_) > Tier::homing ? 0 : member_.own.homing;
    }
    limits_.start(wish, pressing != nullptr || agent_.manner.is_overlapped ? self_.top_speed : length(wish));
    if (wish == Vec2{} && pressing == nullptr) {
        return agent_.manner.intent = {};
    }
    if (is_on_mesh(agent_)) {
        scratch_.walls.clear();
        add_walls_near(world_.turf(agent_), agent_, self_.top_speed / (2 * closing_rate_), scratch_.walls);
        for (const NearWall& wall : scratch_.walls) {
            limits_.add(wall.normal, 2 * wall.gap * closing_rate_);
        }
    }
    const auto add = [&](const Contact& contact, double bound) {
        const bool binds = limits_.add(contact.normal, self_.is_firm ? std::max(bound, 0.0) : bound);
        if (binds || (bound < length(wish) / 2 && dot(agent_.wanted, contact.normal) > 0)) {
            hindrance_.is_held = hindrance_.is_held || will_not_move(*contact.body, self_);
            hindrance_.meets_pile =
                hindrance_.meets_pile || (contact.body->is_resting && contact.body->pile == agent_.errand.key);
        }
    };
    const auto goes_first = [&](const Contact& contact) {
        return contact.is_firm || (outranks(*contact.body, rank_, member_.slot) && !self_.is_firm);
    };
    for (const Contact& contact : scratch_.contacts) {
        if (contact.is_firm) {
            add(contact, contact.yielding);
        }
    }
    if (pressing != nullptr && !pressing->is_firm) {
        add(*pressing, pressing->yielding);
    }
    for (const Contact& contact : scratch_.contacts) {
        if (!contact.is_firm && &contact != pressing && goes_first(contact)) {
            add(contact, contact.yielding);
        }
    }
    double share = 1;
    for (const Contact& contact : scratch_.contacts) {
        const double closing = dot(wish, contact.normal);
        if (pressing == nullptr && !contact.is_firm && closing > contact.yielding && goes_first(contact) &&
            is_fellow(*contact.body)) {
            share = std::min(share, std::max(contact.yielding, 0.0) / closing);
        }
    }
    agent_.manner.is_queueing = share < 1;
    const double slide = agent_.manner.is_confined ? queue_slide : open_slide;
    const auto damped = [&](Vec2 velocity) {
        return no_longer_than(
            velocity, std::max(relax * self_.top_speed, length(velocity) * slide + length(wish) * share * (1 - slide)));
    };
    agent_.manner.intent = share < 1 ? damped(limits_.velocity()) : limits_.velocity();
    for (const Contact& contact : scratch_.contacts) {
        if (!goes_first(contact) && contact.body->kind != BodyKind::claim) {
            add(contact, std::max(contact.gap, 0.0) * closing_rate_ +
                             std::max(dot(contact.body->velocity, contact.normal), 0.0));
        }
    }
    return share < 1 ? damped(limits_.velocity()) : limits_.velocity();
}

double Mingler::guard_of(const Contact& contact) const {
    return contact.body->kind == BodyKind::claim ? infinity : std::max(contact.gap, 0.0) / (2 * world_.seconds);
}

/// Shortens a velocity that rounding has left beyond a guard.
Vec2 Mingler::guarded(Vec2 velocity) const {
    for (const Contact& contact : scratch_.contacts) {
        const double speed = dot(velocity, contact.normal);
        if (const double guard = guard_of(contact); speed > guard + 1e-8 * self_.top_speed) {
            velocity = velocity * (guard / speed);
        }
    }
    return velocity;
}

/// Slides along the walls that the move meets.
void Mingler::walk(Vec2 velocity) {
    constexpr int most_slides = 2;
    const Turf turf = world_.turf(agent_);
    Turf::Walk walk = turf.walk(agent_, agent_.anchor() + velocity * world_.seconds);
    for (int slide = 0; slide < most_slides && walk.wall != Vec2{}; ++slide) {
        limits_.add(walk.wall, std::max(dot(velocity, walk.wall), 0.0) * walk.fraction);
        velocity = guarded(limits_.velocity());
        walk = turf.walk(agent_, agent_.anchor() + velocity * world_.seconds);
    }
    agent_.safe = velocity * walk.fraction;
    if (agent_.traits.drive == Drive::crowd) {
        const double before = agent_.position.z;
        move_on_mesh(agent_, world_, turf, walk, velocity * world_.seconds);
        agent_.velocity = at_height(agent_.safe, (agent_.position.z - before) / world_.seconds);
    }
}

Hindrance Mingler::move() {
    const Traits& traits = agent_.traits;
    const bool is_falling = agent_.footing == Footing::falling;
    Vec2 wish = is_falling || is_displaced(agent_) ? agent_.wanted : steered_velocity(agent_);
    if (traits.turning == Turning::leads && !is_falling) {
        wish = turn_to_lead(agent_, world_, wish);
    }
    const Vec2 escape = find_contacts();
    wish = escape != Vec2{} ? escape + wish * 0.25 : wish;
    if (scratch_.contacts.empty()) {
        agent_.manner.intent = wish;
        agent_.manner.lent_rank = agent_.manner.dodged_rank;
        agent_.manner.sidestep = 0;
        agent_.manner.wedged = 0;
        agent_.manner.is_queueing = false;
    } else {
        wish = find_way(wish);
    }
    Vec2 velocity = agent_.safe + no_longer_than(wish - agent_.safe, traits.acceleration * world_.seconds);
    velocity = is_falling ? wish : velocity;
    if (dot(velocity, agent_.wanted) > 0 && agent_.manner.lent_rank == 0) {
        velocity = no_longer_than(velocity, stopping_speed(agent_, world_));
    }
    limits_.start(velocity, is_falling ? length(velocity) : self_.top_speed);
    for (const Contact& contact : scratch_.contacts) {
        limits_.add(contact.normal, guard_of(contact));
    }
    velocity = guarded(limits_.velocity());

    if (velocity == Vec2{} && agent_.lag == 0 && !is_falling) {
        agent_.safe = {};
        agent_.velocity = traits.drive == Drive::crowd ? Vec3{} : agent_.velocity;
    } else if (is_on_mesh(agent_)) {
        walk(velocity);
    } else {
        agent_.safe = velocity;
        if (traits.drive == Drive::crowd) {
            const Vec2 before = plan(agent_.position);
            move_off_mesh(member_, world_, velocity * world_.seconds);
            agent_.safe = agent_.size < 0 ? velocity : (plan(agent_.position) - before) * (1 / world_.seconds);
            agent_.safe = agent_.trouble == TravelReason::none ? agent_.safe : Vec2{};
            agent_.velocity = at_height(agent_.safe, agent_.footing == Footing::falling ? agent_.velocity.z : 0);
        }
    }
    return hindrance_;
}

}  // namespace

Hindrance move_among_others(const Member& member, const Surroundings& around, Scratch& scratch) {
    return Mingler(member, around, scratch).move();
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
