#include "crowd/yielding.hpp"

#include "crowd/footing.hpp"

namespace byway::detail {
namespace {

// These were tuned together, on the scenarios in tests/crowd.

/// Two go the same way if the cosine between their bearings is above the first, and opposite ways below the second.
constexpr double fellow_cosine = 0.35;
constexpr double opposed_cosine = -0.5;
/// The head of a queue is stuck below this share of its wish. It then presses with a share of its intent that grows by
/// this much a second, up to the last.
constexpr double stuck_share = 0.45;
constexpr double urge_rate = 0.9;
constexpr double most_urge = 0.16;
/// The share of a slide round the one ahead that an agent in a queue makes, among walls and in the open. The rest of
/// the time it waits, which is what keeps a queue from shuffling.
constexpr double queue_slide = 0.2;
constexpr double open_slide = 0.66;
/// As shares of top speed: how fast a queue that has been squeezed opens again, and how much an oncoming agent must
/// slow another to lend it its rank.
constexpr double queue_drift = 0.03;
constexpr double lending_speed = 0.3;
/// A rank passes through 6 agents that go its way, or 42 others. Without a limit, pushes in a queue feed each other.
constexpr unsigned fellow_toll = 42;
constexpr unsigned other_toll = 6;
/// For a while after it has made way for an oncoming agent, an agent keeps up with the one ahead, if that moves at this
/// share of top speed. Up to 12 go in such a convoy.
constexpr std::int64_t contest_beats = 15 * beats_per_second;
constexpr double convoy_speed = 0.25;
constexpr unsigned convoy_toll = 20;
/// One that backs away at less than this share of what is asked is cornered, for this many seconds.
constexpr double cornered_share = 0.65;
constexpr float cornered_time = 0.2F;
/// One that gets less than a radius out of the way in this many seconds is wedged.
constexpr double wedge_time = 1.5;

class Yielder {
  public:
    Yielder(Mover& mover, const Surroundings& around, Scratch& scratch)
        : member_(mover),
          agent_(mover.agent),
          manner_(mover.agent.manner),
          self_(mover.body),
          contacts_(scratch.contacts_of(mover)),
          around_(around),
          scratch_(scratch),
          hindrance_(mover.hindrance),
          rate_(1 / std::max(closing_time, 2 * around.world.stride_time(agent_))),
          rank_(own_rank(agent_, around.world)) {}

    Vec2 give_way(Vec2 wish);

  private:
    [[nodiscard]] bool is_fellow(const Body& other) const;
    [[nodiscard]] bool goes_first(const Contact& contact) const;
    [[nodiscard]] static double retreat_of(const Contact& contact);
    bool set_yielding(Contact& contact) const;
    void find_pressing();
    void borrow_rank(const Body& other, unsigned toll);
    void join_convoy();
    void watch_wedge();
    void add_limit(const Contact& contact, double bound);
    void leave_room_for_seniors(Vec2 wish);
    [[nodiscard]] double queue_speed(Vec2 wish);

    const Member& member_;
    Agent& agent_;
    Manner& manner_;
    const Body& self_;
    std::span<Contact> contacts_;
    const Surroundings& around_;
    Scratch& scratch_;
    Hindrance& hindrance_;
    /// Gaps are closed at this rate, per second.
    double rate_;
    std::uint64_t rank_;
    /// The contact of highest rank that it makes way for, or null.
    const Contact* pressing_ = nullptr;
};

/// Whether both travel about the same way, with the same priority.
bool Yielder::is_fellow(const Body& other) const {
    return other.kind == BodyKind::agent && other.priority == self_.priority && is_same_class(other.rank, rank_) &&
           tier_in(rank_) == Tier::travelling && dot(manner_.bearing, other.bearing) > fellow_cosine;
}

bool Yielder::goes_first(const Contact& contact) const {
    return contact.is_firm ||
           (!self_.is_firm && contact.body->lender != member_.slot && outranks(*contact.body, rank_, member_.slot));
}

/// How fast a body that goes first counts as moving away. One that is held up presses on with its intent.
double Yielder::retreat_of(const Contact& contact) {
    const Body& other = *contact.body;
    const double actual = dot(other.velocity, contact.normal);
    const double intended = other.kind == BodyKind::agent ? dot(other.intent, contact.normal) : 0;
    if (!contact.is_fellow || is_lent(other.rank)) {
        return intended < 0 ? std::min(actual, intended) : actual;
    }
    const double urge = std::min(other.stuck * urge_rate, most_urge);
    return urge > 0 && intended < 0 ? intended * urge : std::max(actual, 0.0);
}

/// Returns whether the body presses on the agent.
bool Yielder::set_yielding(Contact& contact) const {
    const Body& other = *contact.body;
    if (other.kind == BodyKind::claim) {
        contact.yielding = (contact.gap - skin * contact.radius - 2 * around_.longest_stride) * rate_;
        return contact.yielding < 0;
    }
    contact.is_fellow = is_fellow(other);
    const bool queues = contact.is_fellow && manner_.is_confined;
    const double room = (contact.gap - (queues ? queue_skin : skin) * contact.radius) * rate_;
    const double retreat = retreat_of(contact);
    // The skin only resists closing, so it stores nothing to bounce with.
    contact.yielding = std::max(room + retreat, std::min(retreat, 0.0));
    const bool is_oncoming =
        !contact.is_fellow && dot(other.intent, contact.normal) < 0 && dot(agent_.wanted, other.intent) < 0;
    const bool presses = contact.yielding < (is_oncoming ? lending_speed * self_.top_speed : 0);
    if (queues && contact.yielding == 0) {
        contact.yielding = std::clamp(room / 4, -queue_drift * self_.top_speed, 0.0);
    }
    return presses;
}

/// Also takes the rank that is lent to the agent.
void Yielder::find_pressing() {
    for (Contact& contact : contacts_) {
        if (set_yielding(contact) && !self_.is_firm && goes_first(contact) &&
            (pressing_ == nullptr || contact.body->rank > pressing_->body->rank)) {
            pressing_ = &contact;
        }
    }
    rank_ = std::max(rank_, manner_.lent_rank);
    if (pressing_ != nullptr) {
        const Body& other = *pressing_->body;
        const bool is_same_way = dot(manner_.bearing, other.bearing) > fellow_cosine && !is_zero(agent_.wanted);
        borrow_rank(other, is_same_way ? fellow_toll : other_toll);
    } else if (manner_.is_confined && manner_.contested_until > around_.world.beat) {
        join_convoy();
    }
}

void Yielder::borrow_rank(const Body& other, unsigned toll) {
    if (lent(other.rank, toll) > rank_) {
        rank_ = manner_.lent_rank = lent(other.rank, toll);
        manner_.lender = other.lender;
        manner_.lent_bearing = other.bearing;
    }
}

/// A narrow way that is wanted from both ends passes more agents if they go in runs than one by one.
void Yielder::join_convoy() {
    for (const Contact& contact : contacts_) {
        if (contact.is_fellow && goes_first(contact) && dot(contact.normal, manner_.bearing) > 0.5 &&
            dot(contact.body->velocity, contact.normal) > convoy_speed * self_.top_speed) {
            borrow_rank(*contact.body, convoy_toll);
        }
    }
}

/// One that cannot get out of the way, as in a dead end, takes its turn to go first.
void Yielder::watch_wedge() {
    const auto seconds = static_cast<float>(around_.world.seconds);
    const bool is_opposed = pressing_ != nullptr && (dot(manner_.bearing, pressing_->body->bearing) < opposed_cosine ||
                                                     pressing_->body->stuck >= wedge_time);
    if (is_opposed) {
        manner_.contested_until = around_.world.beat + contest_beats;
    }
    if (!agent_.is_walking() || (!is_opposed && (manner_.cornered == 0 || manner_.wedged == 0))) {
        manner_.wedged = std::max(manner_.wedged - seconds, 0.0F);
        return;
    }
    if (manner_.wedged == 0 || length(self_.at - manner_.wedged_at) > self_.radius) {
        manner_.wedged = 0;
        manner_.wedged_at = self_.at;
    }
    manner_.wedged += seconds;
    // A slow body needs longer to show that it is moving.
    if (manner_.wedged >= std::max(wedge_time, 4 * self_.radius / self_.top_speed)) {
        manner_.wedged = 0;
        manner_.promoted_until = around_.world.beat + promotion_beats;
    }
}

void Yielder::add_limit(const Contact& contact, double bound) {
    const Body& other = *contact.body;
    scratch_.limits.add(contact.normal, self_.is_firm ? std::max(bound, 0.0) : bound);
    if ((other.is_still || other.is_resting) && 2 * bound < self_.top_speed && dot(agent_.wanted, contact.normal) > 0) {
        hindrance_.is_held = hindrance_.is_held || will_not_move(other, self_);
        hindrance_.meets_pile = hindrance_.meets_pile || (other.is_resting && other.pile == pile_key(agent_));
    }
}

/// The limits come in the order in which they matter: what cannot move, who presses, and who goes first.
void Yielder::leave_room_for_seniors(Vec2 wish) {
    scratch_.limits.start(wish, pressing_ != nullptr || manner_.is_overlapped ? self_.top_speed : length(wish));
    for (const NearWall& wall : scratch_.walls) {
        scratch_.limits.add(wall.normal, 2 * wall.gap * rate_);
    }
    for (const Contact& contact : contacts_) {
        if (contact.is_firm) {
            add_limit(contact, contact.yielding);
        } else if (contact.body->is_cornered && !goes_first(contact)) {
            add_limit(contact, contact.room(rate_, contact.body->intent));
        }
    }
    if (pressing_ != nullptr && !pressing_->is_firm) {
        add_limit(*pressing_, pressing_->yielding);
        constexpr double slight = 0.02;
        if (pressing_->yielding < -slight * self_.top_speed &&
            dot(scratch_.limits.velocity(), pressing_->normal) > cornered_share * pressing_->yielding) {
            manner_.cornered = cornered_time;
        }
    }
    for (const Contact& contact : contacts_) {
        if (!contact.is_firm && &contact != pressing_ && goes_first(contact)) {
            add_limit(contact, contact.yielding);
        }
    }
}

/// How fast it could go straight on behind the fellows that go first. Infinite if none holds it up.
double Yielder::queue_speed(Vec2 wish) {
    double share = 1;
    for (const Contact& contact : contacts_) {
        const double closing = dot(wish, contact.normal);
        if (contact.is_fellow && !contact.is_firm && closing > std::max(contact.yielding, 0.0) && goes_first(contact)) {
            share = std::min(share, std::max(contact.yielding, 0.0) / closing);
        }
    }
    return share < 1 ? share * length(wish) : infinity;
}

Vec2 Yielder::give_way(Vec2 wish) {
    find_pressing();
    watch_wedge();
    if (pressing_ != nullptr && tier_in(rank_) > Tier::homing && agent_.traits.returns) {
        member_.own.homing = 0;
    }
    if (pressing_ == nullptr && is_zero(wish)) {
        return {};
    }
    scratch_.walls.clear();
    if (is_on_mesh(agent_)) {
        add_walls_near(agent_, around_.world, self_.top_speed / (2 * rate_), scratch_.walls);
    } else if (is_led_back(agent_)) {
        scratch_.walls.push_back({unit_or_zero(agent_.foothold.offset), 0});
    }
    const Limits& limits = scratch_.limits;
    leave_room_for_seniors(wish);

    const double straight_on = pressing_ == nullptr ? queue_speed(wish) : infinity;
    manner_.is_queueing = straight_on < infinity;
    const auto calmed = [&](Vec2 velocity) {
        if (!manner_.is_queueing) {
            return velocity;
        }
        const double slide = manner_.is_confined ? queue_slide : open_slide;
        return no_longer_than(
            velocity, std::max(queue_drift * self_.top_speed, slide * length(velocity) + (1 - slide) * straight_on));
    };
    manner_.intent = calmed(limits.velocity());
    for (const Contact& contact : contacts_) {
        if (!goes_first(contact) && contact.body->kind != BodyKind::claim) {
            add_limit(contact, contact.room(rate_, contact.body->velocity));
        }
    }
    const bool is_stuck =
        !manner_.is_queueing && pressing_ == nullptr && dot(limits.velocity(), wish) < stuck_share * dot(wish, wish);
    manner_.stuck = is_stuck ? manner_.stuck + static_cast<float>(around_.world.seconds) : 0;
    return calmed(limits.velocity());
}

}  // namespace

Vec2 give_way(Mover& mover, const Surroundings& around, Scratch& scratch) {
    return Yielder(mover, around, scratch).give_way(mover.wish);
}

}  // namespace byway::detail
