// All that a crowd knows about one agent. Points are in world units and in the library's axes, with z up.
#pragma once

#include <bit>
#include <cstddef>

#include "byway/crowd.hpp"
#include "byway/query.hpp"
#include "core/simd.hpp"
#include "crowd/profile.hpp"
#include "mesh/locate.hpp"
#include "search/path_data.hpp"

namespace byway::detail {

/// More than any time, speed or length. Unlike infinity it cannot lead to NaN, so snapshots hold no infinity.
inline constexpr float beyond_any = 1e15F;

/// Half the size of a Vec2, for directions and velocities that only guide. A step's time follows the size of an agent.
struct Vec2f {
    float x = 0;
    float y = 0;

    Vec2f() = default;
    Vec2f(Vec2 wide) : x(static_cast<float>(wide.x)), y(static_cast<float>(wide.y)) {}
    operator Vec2() const { return {x, y}; }
};

/// Of either sign. Testing the bits takes one branch, where comparing the numbers takes four.
inline bool is_zero(Vec2 vector) {
    return (std::bit_cast<std::uint64_t>(vector.x) | std::bit_cast<std::uint64_t>(vector.y)) << 1 == 0;
}
inline bool is_zero(Vec2f vector) { return (std::bit_cast<std::uint64_t>(vector) & 0x7FFFFFFF7FFFFFFF) == 0; }

/// What a step reads of an AgentDef, with the defaults filled in.
struct Traits {
    double radius = 0;
    /// Towards other bodies.
    double body_radius = 0;
    /// Times the throttle.
    double cruise = 0;
    /// When it is pushed.
    double top_speed = 0;
    double acceleration = 0;
    double base_offset = 0;
    float tolerance = 0;
    float range = 0;
    float agent_horizon = 0;
    float obstacle_horizon = 0;
    float turn_rate = 0;
    float priority = 0;
    float patience = 0;
    std::uint32_t layers = 0;
    std::uint32_t mask = 0;
    std::uint64_t excluded_areas = 0;
    std::uint8_t neighbours = 0;
    Drive drive = Drive::crowd;
    Turning turning = Turning::follows;
    bool avoids = true;
    bool immovable = false;
    bool returns = false;
    bool auto_brake = true;
    bool leaves_on_arrival = false;

    [[nodiscard]] double fastest() const { return std::max(top_speed, cruise); }
};

Result<> check(const AgentDef& def);
Traits traits_of(const AgentDef& def);
/// Finite, and near enough to zero that no square or conversion overflows.
bool is_in_range(Vec3 point);

struct Disc {
    Vec2 centre;
    double radius = 0;

    /// Whether it holds a point, and all that is within `reach` of that.
    [[nodiscard]] bool holds(Vec2 point, double reach = 0) const {
        const double spare = radius - reach;
        return dot(point - centre, point - centre) < spare * std::abs(spare);
    }
};

/// The polygon that an agent is in, or walks back to.
struct Foothold {
    /// In the mesh of the last step. Null until the next one, after a restore.
    const Tile* tile = nullptr;
    TileKey key;
    /// The tile's, which tells whether the polygon is the same in another mesh.
    std::uint64_t stamp = 0;
    std::uint32_t polygon = none;
    /// From the place in the polygon to the body. Zero unless the body is off the mesh.
    Vec2 offset;

    // The rest only save reading the mesh. They change no answer, so they are not saved.

    /// Inside the polygon.
    Disc room = {};
    /// Round the polygon and its neighbours, with no wall in it.
    Disc clearing = {};
    /// The height of the polygon's ground, if that is known to be level.
    double level = infinity;

    /// Whether a straight walk from the polygon is known to meet no wall.
    [[nodiscard]] bool is_clear(Vec2 from, Vec2 to) const { return clearing.holds(from) && clearing.holds(to); }

    explicit operator bool() const { return polygon != none; }
};

/// What the corner that an agent makes for is.
enum class Aim : std::uint8_t { nothing, corner, take_off, end };

/// How soon an agent needs a search. A later one includes those before.
enum class Need : std::uint8_t {
    nothing,
    backstop,  ///< After its `repath_interval`.
    soon,      ///< After its `least_repath_interval`.
    repair,    ///< At once, but only back to its route.
    now,
};

/// An agent's place on its route. The corners themselves are read only when it passes one.
struct Cursor {
    Vec2 aim;
    /// Of unit length, or zero: the legs that come to the aim and leave it.
    Vec2f inward;
    Vec2f onward;
    /// The length of the route beyond the aim.
    double beyond = 0;
    /// The fastest at which it can still take the turns ahead.
    float turn_speed = beyond_any;
    std::uint32_t next = 0;
    Aim kind = Aim::nothing;
    /// Set if a straight line past a corner may cost more, or lead into what the route goes round.
    bool is_strict = false;
    /// Set while the aim is passed but the next corner is not in sight, which is then looked for less often.
    bool is_peering = false;
};

/// An agent's destination, and what it has made of it.
struct Errand {
    double within = 0;
    /// How near its target it is when they touch.
    double touching = 0;
    /// How far short of the route's end it may stop, and the radius of the pile of those that share its goal.
    double slack = 0;
    double pile = 0;
    /// From the route's end, if it makes for a place of its own in that pile.
    Vec2f place;
    /// The same for all agents with this goal, and never 0.
    std::uint64_t key = 0;
    AgentId target;
    /// That of the mesh which its route was last checked against.
    std::uint64_t fingerprint = 0;
    float since_goal_moved = 0;
    float since_search = 0;
    /// Why reaching the route's end is not arriving, or `none`.
    TravelReason shortfall = TravelReason::none;
    Need need = Need::nothing;
    bool is_queued = false;
    bool is_stale = false;
    bool has_own_within = false;
    /// The goal has moved, and the route's end has not followed yet.
    bool is_goal_new = false;
    /// Once it has caught a goal that moves, it keeps pace behind that and does not stop each time it gets near.
    bool has_caught = false;
    /// Whether its searches go round the bodies that will not move.
    bool is_wary = false;
    bool is_pursuing = false;
    /// The game has given it a route, which it has not taken up yet.
    bool is_given = false;

    // A step on the way reads nothing from here on, and does not fetch it.

    Vec3 goal;
    /// The goal of the last search, and a hash of the bodies that it went round.
    Vec3 searched_goal;
    std::uint64_t blockers = 0;
    std::uint64_t ticket = 0;
    /// While it rests, how far away a changed goal may be before it sets off again.
    double rest_distance = 0;
    /// While it rests, how much of its route it had left.
    double rest_remaining = 0;

    /// How near counts as there.
    [[nodiscard]] double reach() const { return std::max(within, touching); }
};

/// What avoidance remembers between steps.
struct Manner {
    /// Added to the unit direction of travel.
    Vec2f swerve;
    /// The velocity that it would have if those of lower rank made way.
    Vec2f intent;
    /// Of unit length, or zero: the way that it is bound, past the next few corners.
    Vec2f bearing;
    /// The rank of an agent that it makes way for, which it lends to the agent in turn. 0 if there is none.
    std::uint64_t lent_rank = 0;
    /// The rank of one whose lane it leaves before they meet.
    std::uint64_t lane_rank = 0;
    /// The bearing and the slot of the agent that the rank first came from.
    Vec2f lent_bearing;
    std::uint32_t lender = none;
    /// The share of its speed that keeps it behind the agent ahead.
    float pace = 1;
    /// How far it has got since its last progress, and how long ago that was.
    float gain = 0;
    float stalled = 0;
    /// How long it has stood still.
    float still = 0;
    /// How long it has failed to make way, and where it was when that began.
    float wedged = 0;
    Vec2 wedged_at;
    /// For how much longer it counts as unable to back away.
    float cornered = 0;
    /// How long it has been held up by those of lower rank alone.
    float stuck = 0;
    /// The beat until which it outranks others, after being wedged.
    std::int64_t promoted_until = 0;
    /// The beat until which it remembers having made way for an oncoming agent.
    std::int64_t contested_until = 0;
    bool is_blocked = false;
    bool is_overlapped = false;
    /// It waits for one of higher rank that goes the same way.
    bool is_queueing = false;
    /// Walls are near it, or near one that it comes behind.
    bool is_confined = false;

    void forget_stall() {
        gain = 0;
        stalled = 0;
        is_blocked = false;
    }
};

struct Crossing {
    LinkId link;
    std::uint64_t user_data = 0;
    /// Of the feet.
    Vec3 from;
    Vec3 to;
    /// Negative during the wind-up.
    double clock = 0;
    double duration = 0;
};

struct Agent {
    /// 0 for a free slot.
    std::uint32_t generation = 0;
    /// The mesh's size that it walks on, or -1.
    std::int8_t size = -1;
    Footing footing = Footing::unplaced;
    Travel travel = Travel::idle;
    TravelReason reason = TravelReason::none;
    /// Why it cannot be put on the mesh, or `none`.
    TravelReason trouble = TravelReason::none;
    bool is_stopped = false;
    bool has_own_wish = false;
    /// The game has moved it, or has changed what it may walk on.
    bool is_moved = false;
    bool is_changed = false;
    float height = 0;

    Vec3 position;
    Vec3 velocity;
    /// Level once it is placed.
    Vec3 facing;
    Vec2 wanted;
    Vec2 safe;
    /// How far its feet are above the ground, while it eases over a step.
    double lag = 0;
    Traits traits;
    Foothold foothold;
    Cursor cursor;
    Manner manner;
    Errand errand;

    [[nodiscard]] Vec3 feet() const { return {position.x, position.y, position.z - traits.base_offset}; }
    void set_feet(double level) { position.z = level + traits.base_offset; }
    /// Where it counts as being on the mesh.
    [[nodiscard]] Vec2 anchor() const { return plan(position) - foothold.offset; }
    [[nodiscard]] bool is_resting() const { return travel == Travel::arrived || travel == Travel::unreachable; }
    [[nodiscard]] bool is_walking() const { return travel == Travel::moving && !is_stopped && !has_own_wish; }
    [[nodiscard]] double remaining() const { return length(cursor.aim - anchor()) + cursor.beyond; }
    void need(Need need) { errand.need = std::max(errand.need, need); }
};

/// A hint that a step is about to read an agent.
inline void fetch(const Agent& agent) {
    constexpr std::size_t cache_line = 64;
    constexpr std::size_t size = offsetof(Agent, errand) + offsetof(Errand, goal);
    const auto* bytes = reinterpret_cast<const char*>(&agent);
    for (std::size_t offset = 0; offset < size; offset += cache_line) {
        prefetch(bytes + offset);
    }
    prefetch(bytes + size - 1);
}

/// The parts of an agent that most steps do not touch.
struct Belongings {
    Profile profile;
    /// Its corners are in the caller's axes.
    Path route{AllocatorScope::current()};
    Crossing crossing;
    Vec3 own_wish;
    /// Where it walks back to if it `returns`, and how long it has tried to.
    Vec2 home;
    float homing = 0;
    float falling = 0;
    /// The corner that it passed last, for the event.
    Vec3 passed;
};

/// A bit for each EventKind, and these.
enum Mark : std::uint16_t { joins_pile = 1 << 13, claims_landing = 1 << 14, wants_search = 1 << 15 };

/// An agent with all its parts, as the passes of a step get it.
struct Member {
    Agent& agent;
    Belongings& own;
    std::uint16_t& marks;
    std::uint32_t slot;

    void tell(EventKind kind) const { marks |= static_cast<std::uint16_t>(1U << static_cast<unsigned>(kind)); }
    [[nodiscard]] bool has_told(EventKind kind) const { return (marks >> static_cast<unsigned>(kind) & 1) != 0; }
    [[nodiscard]] AgentDef def() const { return own.profile.def(); }
    [[nodiscard]] Filter filter() const { return {agent.size, agent.traits.excluded_areas, own.profile.area_costs}; }
};

}  // namespace byway::detail
