#include "crowd/walking.hpp"

#include "crowd/contacts.hpp"
#include "crowd/footing.hpp"

namespace byway::detail {
namespace {

/// The share of a move that closes no gap by more than half, as the guards would have it.
double guarded_share(Vec2 move, std::span<const Contact> contacts) {
    double share = 1;
    for (const Contact& contact : contacts) {
        const double closing = dot(move, contact.normal);
        if (contact.body->kind != BodyKind::claim && closing > 1e-6 * contact.radius) {
            share = std::min(share, std::max(contact.gap, 0.0) / (2 * closing));
        }
    }
    return share;
}

void walk_off_mesh(const Mover& mover, const World& world, Scratch& scratch) {
    Agent& agent = mover.agent;
    if (agent.traits.drive == Drive::game) {
        return;
    }
    const Vec2 before = plan(agent.position);
    Vec2 move = mover.velocity * world.seconds;
    // The way back may bend the move towards a body.
    if (is_displaced(agent)) {
        move = move * guarded_share(possible_move_back(agent, world, move), scratch.contacts_of(mover));
    }
    move_off_mesh(mover, world, move);
    if (agent.trouble != TravelReason::none) {
        agent.safe = {};
    } else if (agent.size >= 0) {
        agent.safe = (plan(agent.position) - before) * (1 / world.seconds);
    }
    agent.velocity = at_height(agent.safe, agent.footing == Footing::falling ? agent.velocity.z : 0);
}

/// Deals with a mover that stands or is off the mesh. Returns whether it is neither.
bool starts_on_mesh(Mover& mover, const World& world, Scratch& scratch) {
    Agent& agent = mover.agent;
    agent.safe = mover.velocity;
    if (is_zero(mover.velocity) && agent.lag == 0 && agent.footing != Footing::falling) {
        agent.safe = {};
        agent.velocity = agent.traits.drive == Drive::crowd ? Vec3{} : agent.velocity;
        return false;
    }
    if (!is_on_mesh(agent)) {
        walk_off_mesh(mover, world, scratch);
        return false;
    }
    mover.end = agent.anchor() + mover.velocity * world.stride_time(agent);
    return true;
}

/// Bends the mover's velocity along the walls that it meets.
Turf::Walk slide(Mover& mover, const World& world, const Turf& turf, Scratch& scratch) {
    constexpr int most_slides = 2;
    const Agent& agent = mover.agent;
    Turf::Walk walk = turf.walk(agent, mover.end);
    for (int slides = 0; slides < most_slides && !is_zero(walk.wall); ++slides) {
        if (slides == 0) {
            set_guards(mover, world, scratch);
        }
        scratch.limits.add(walk.wall, std::max(dot(mover.velocity, walk.wall), 0.0) * walk.fraction);
        mover.velocity = guarded_velocity(mover, world, scratch);
        walk = turf.walk(agent, agent.anchor() + mover.velocity * world.stride_time(agent));
    }
    return walk;
}

/// For a move that leads to another polygon, or into a wall.
void leave_polygon(Mover& mover, const World& world, Scratch& scratch) {
    Agent& agent = mover.agent;
    const Turf turf = world.turf(agent);
    const Turf::Walk walk = slide(mover, world, turf, scratch);
    agent.safe = mover.velocity * walk.fraction;
    if (agent.traits.drive == Drive::game) {
        return;
    }
    const Tile& tile = *walk.tile;
    mover.end = agent.anchor() + mover.velocity * world.seconds * walk.fraction;
    if (!is_zero(walk.wall)) {
        // A walk may graze a wall from just behind it, and the next must not start there.
        const Vec2 at = turf.in_tile(tile, mover.end);
        mover.end = mover.end + (nearest_in(tile.edges_of(tile.polygons[walk.polygon]), at) - at) * turf.step;
    }
    Foothold& foothold = agent.foothold;
    if (&tile != foothold.tile || walk.polygon != foothold.polygon) {
        // One that has left its clearing could come back to it on another storey.
        const Disc clearing = foothold.is_clear(agent.anchor(), mover.end) ? foothold.clearing : Disc{};
        foothold = {&tile, tile.key, tile.stamp, walk.polygon, {}, {}, clearing};
    }
}

/// The feet follow the ground, and ease over a step.
void follow_ground(Agent& agent, const World& world, Vec2 move) {
    const Turf turf = world.turf(agent);
    const double before = agent.position.z;
    const Tile& tile = *agent.foothold.tile;
    const Ground& floor = *tile.polygons[agent.foothold.polygon].ground;
    const double ground = (tile.base() + floor.height_at(turf.in_tile(tile, plan(agent.position)))) * turf.step;
    if (floor.is_one_plane() && floor.plane.along_x == 0 && floor.plane.along_y == 0) {
        agent.foothold.level = ground;
    }
    const double rise = ground - (agent.feet().z - agent.lag);
    if (rise * rise > steepest_rise * steepest_rise * dot(move, move)) {
        agent.lag = std::clamp(agent.lag - rise, -turf.climb(), turf.climb());
    }
    const double ease = std::max(agent.traits.top_speed, turf.climb()) * world.seconds;
    agent.lag -= std::clamp(agent.lag, -ease, ease);
    agent.set_feet(ground + agent.lag);
    agent.velocity.z = (agent.position.z - before) / world.seconds;
}

/// Puts the agent at the end of its walk.
void set_down(const Mover& mover, const World& world) {
    Agent& agent = mover.agent;
    agent.position = at_height(mover.end, agent.position.z);
    agent.velocity = at_height(agent.safe, 0);
    const bool stays_level = agent.position.z == agent.foothold.level + agent.traits.base_offset && agent.lag == 0;
    if (!stays_level && !world.is_flat()) {
        follow_ground(agent, world, mover.velocity * world.seconds);
    }
}

}  // namespace

void walk(const Movers& movers, const World& world, Scratch& scratch) {
    const auto leaves_room = [](const Mover& mover) { return !mover.agent.foothold.room.holds(mover.end); };
    const auto leaves_polygon = [&](const Mover& mover) {
        return !world.turf(mover.agent).measure_room(mover.agent.foothold, mover.end);
    };
    const Movers on_mesh = movers.where([&](Mover& mover) { return starts_on_mesh(mover, world, scratch); });
    for (Mover* mover : on_mesh.where(leaves_room).where(leaves_polygon)) {
        leave_polygon(*mover, world, scratch);
    }
    for (const Mover* mover : on_mesh) {
        if (mover->agent.traits.drive == Drive::crowd) {
            set_down(*mover, world);
        }
    }
}

}  // namespace byway::detail
