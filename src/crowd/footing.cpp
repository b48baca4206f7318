#include "crowd/footing.hpp"

#include "crowd/errand.hpp"
#include "mesh/terrain.hpp"

namespace byway::detail {
namespace {

/// A body that has had no floor under it for this many seconds of a fall will never land.
constexpr float endless_fall_time = 2;
/// A body that the game moves counts as on the mesh while it is within this many radii.
constexpr double game_leeway = 0.5;
/// One that is put down within this many radii of the mesh is put on it, since its edges are no more exact.
constexpr double placing_leeway = 1.0 / 16;
/// A body that is shoved further than this many radii from the mesh, with no floor under it, falls.
constexpr double brink = 2;

void strand(const Member& member, TravelReason trouble) {
    Agent& agent = member.agent;
    agent.footing = Footing::off_mesh;
    agent.foothold = {};
    agent.errand.is_pursuing = false;
    if (agent.traits.drive == Drive::crowd) {
        agent.velocity = {};
    }
    if (std::exchange(agent.trouble, trouble) != trouble) {
        member.tell(EventKind::stranded);
    }
}

void end_trouble(Agent& agent) {
    if (std::exchange(agent.trouble, TravelReason::none) != TravelReason::none && agent.travel != Travel::idle) {
        agent.need(Need::now);
    }
}

void start_fall(const Member& member) {
    if (std::exchange(member.agent.footing, Footing::falling) != Footing::falling) {
        member.tell(EventKind::fell);
    }
    member.agent.foothold = {};
    member.agent.lag = 0;
    member.own.falling = 0;
    end_trouble(member.agent);
}

void land(const Member& member) {
    member.agent.footing = Footing::off_mesh;
    member.agent.velocity.z = 0;
    member.agent.need(member.agent.travel == Travel::moving ? Need::now : Need::nothing);
    member.own.home = plan(member.agent.position);
    member.tell(EventKind::landed);
}

/// The agent is on the mesh if it is over the spot, and else walks there.
void take_spot(const Member& member, const World& world, const Turf& turf, const Spot& spot) {
    Agent& agent = member.agent;
    const Vec3 place = turf.position_of(spot);
    const Vec2 offset = plan(agent.position) - plan(place);
    const bool is_over = length(offset) <= turf.step / 256;
    agent.foothold = {spot.tile, spot.tile->key, spot.tile->stamp, spot.polygon, is_over ? Vec2{} : offset};
    end_trouble(agent);
    if (agent.footing == Footing::falling) {
        land(member);
    }
    if (agent.traits.drive == Drive::game) {
        agent.footing = length(offset) <= game_leeway * agent.traits.radius ? Footing::mesh : Footing::off_mesh;
        return;
    }
    agent.footing = is_over ? Footing::mesh : Footing::off_mesh;
    if (is_over && !world.is_flat()) {
        agent.set_feet(place.z + agent.lag);
    }
}

/// The nearest open ground that an agent under an obstacle, or in an area that it excludes, can walk straight to.
Spot way_out(const Turf& turf, const Turf& plain, const Spot& under, double radius) {
    const Vec3 feet = plain.position_of(under);
    const auto leads_to = [&](const Spot& spot) { return spot && plain.joins(under, spot); };
    Spot best = nearest_spot(turf.walkable, turf.to_steps(feet), infinity);
    if (!best || leads_to(best)) {
        return best;
    }
    // The nearest is behind a wall or on another storey, so try rings that grow.
    constexpr int spokes = 16;
    constexpr int rings = 24;
    best = {};
    double reach = radius;
    for (int ring = 0; ring < rings && !best; ++ring, reach *= 1.25) {
        for (int spoke = 0; spoke < spokes; ++spoke) {
            const Vec2 point = plan(feet) + direction(360.0 * spoke / spokes) * reach;
            Spot spot = nearest_spot(turf.walkable, turf.to_steps(at_height(point, feet.z)), reach / turf.step / 2);
            spot.distance = spot ? length(turf.position_of(spot) - feet) : infinity;
            best = spot.distance < best.distance && leads_to(spot) ? spot : best;
        }
    }
    return best;
}

/// How far the feet are above the floor, which reaches right up to walls and ledges. It may be `rise` above them.
double drop_under(const Agent& agent, const World& world, const Turf& turf, double rise) {
    const Vec3 feet = turf.to_steps(agent.feet());
    const std::optional<double> floor = floor_under(world.net(agent), feet, rise / turf.step);
    return floor ? (feet.z - *floor) * turf.step : infinity;
}

void nudge_to(Agent& agent, const Turf& turf, const Spot& spot) {
    const Vec2 nearest = plan(turf.position_of(spot));
    const double gap = length(nearest - plan(agent.position));
    if (gap > turf.step / 256 && gap <= placing_leeway * agent.traits.radius) {
        agent.position = at_height(nearest, agent.position.z);
    }
}

/// Places an agent with no regard to where it was. `own_side` is where a shove has left the mesh, or null.
void place(const Member& member, const World& world, const Spot& own_side = {}) {
    Agent& agent = member.agent;
    const Turf turf = world.turf(agent);
    Spot spot = turf.spot_near(agent.feet());
    if (spot && agent.footing == Footing::unplaced && agent.traits.drive == Drive::crowd) {
        nudge_to(agent, turf, spot);
    }
    const Vec3 feet = agent.feet();
    const auto is_under = [&](const Spot& ground) {
        const Vec3 gap = ground ? feet - turf.position_of(ground) : Vec3{};
        return ground && length(plan(gap)) <= turf.step && (world.is_flat() || gap.z <= turf.climb());
    };
    if (is_under(spot)) {
        take_spot(member, world, turf, spot);
        return;
    }
    const Turf plain(world.net(agent).plain, world.net(agent).layout, 0);
    if (const Spot under = plain.spot_near(feet); is_under(under)) {
        spot = way_out(turf, plain, under, agent.traits.radius);
    } else if (const double drop = world.is_flat() ? 0 : drop_under(agent, world, turf, turf.climb());
               drop <= turf.climb()) {
        spot = own_side ? own_side : spot;
    } else if (agent.traits.drive == Drive::game) {
        const Spot below = spot_below(turf.walkable, turf.to_steps(feet), infinity);
        spot = below ? below : spot;
    } else {
        spot = own_side ? own_side : spot;
        const Vec3 gap = spot ? feet - turf.position_of(spot) : Vec3{infinity, 0, 0};
        const bool is_beside = length(plan(gap)) <= brink * agent.traits.radius && gap.z <= turf.climb();
        // Where there is nothing at all, the ground may be still to come.
        if (!is_beside && (drop < infinity || own_side)) {
            start_fall(member);
            return;
        }
    }
    if (spot) {
        take_spot(member, world, turf, spot);
        return;
    }
    const bool is_missing =
        world.data->missing.find(turf.walkable.layout.tile_at(plan(turf.to_steps(feet)))) != nullptr;
    strand(member, is_missing ? TravelReason::not_loaded : TravelReason::off_map);
}

/// The nearest spot to a point in the polygon where a walk towards it has ended.
Spot nearest_after(const Turf::Walk& walk, const Turf& turf, Vec2 point) {
    const Tile& tile = *walk.tile;
    const auto edges = tile.edges_of(tile.polygons[walk.polygon]);
    return Spot::on(tile, walk.polygon, nearest_in(edges, turf.in_tile(tile, point)));
}

/// A move of a displaced agent: its new place on the mesh, and the share of the way there that it covers.
struct StepBack {
    Spot spot;
    double share = 0;
    Vec2 end;
};

/// It never gets further off, and moves sideways only as far as its place on the mesh can move with it. So it is not
/// pushed through the wall behind it, and several that were put at one point spread out.
StepBack step_back(const Agent& agent, const Turf& turf, Vec2 move) {
    const Vec2 offset = agent.foothold.offset;
    const Vec2 outwards = unit_or_zero(offset);
    const Vec2 aside = agent.anchor() + move - outwards * dot(move, outwards);
    const Spot spot = nearest_after(turf.walk(agent, aside), turf, aside);
    const double share = is_zero(outwards) ? 1 : std::clamp(-dot(move, outwards) / length(offset), 0.0, 1.0);
    return {spot, share, plan(turf.position_of(spot)) + offset * (1 - share)};
}

/// The game has moved the body from `foothold.offset` away. Following it over the mesh keeps it on its own storey, and
/// on its own side of a wall.
void follow_body(const Member& member, const World& world) {
    const Agent& agent = member.agent;
    const Turf turf = world.turf(agent);
    const Vec2 to = plan(agent.position);
    const Turf::Walk walk = turf.walk(agent, to);
    const Spot spot = nearest_after(walk, turf, to);
    const Vec3 gap = agent.feet() - turf.position_of(spot);
    if (!world.is_flat() && std::abs(gap.z) > turf.climb()) {
        place(member, world, gap.z > 0 ? spot : Spot{});
    } else if (is_zero(walk.wall) ||
               (agent.traits.drive == Drive::game && length(plan(gap)) <= game_leeway * agent.traits.radius)) {
        take_spot(member, world, turf, spot);
    } else {
        place(member, world, spot);
    }
}

/// Returns whether the agent has a size, on a mesh that has ground.
bool choose_size(const Member& member, const World& world) {
    Agent& agent = member.agent;
    const AgentDef def = member.def();
    const std::optional<int> size = world.mesh->size_for(def.radius, def.height.value_or(0));
    const auto index = static_cast<std::int8_t>(size.value_or(-1));
    if (std::exchange(agent.size, index) != index) {
        agent.foothold = {};
        agent.need(agent.travel == Travel::idle ? Need::nothing : Need::now);
    }
    if (size) {
        agent.height = static_cast<float>(def.height.value_or(world.mesh->size(*size).height));
    }
    return size.has_value();
}

/// Returns whether its polygon is still there, and still allowed.
bool renew_foothold(Agent& agent, const World& world) {
    Foothold& foothold = agent.foothold;
    const Turf turf = world.turf(agent);
    foothold = {turf.walkable.tiles.find(foothold.key), foothold.key, foothold.stamp, foothold.polygon,
                foothold.offset};
    // In steps. Only a damaged snapshot puts an agent so far from its polygon, where cells have no numbers.
    constexpr double farthest = 1 << 30;
    return foothold.tile != nullptr && foothold.tile->stamp == foothold.stamp &&
           length(turf.in_tile(*foothold.tile, agent.anchor())) < farthest &&
           foothold.polygon < foothold.tile->polygons.size() &&
           turf.walkable.allows(foothold.tile->polygons[foothold.polygon].area);
}

void stand_on_open_ground(Agent& agent) {
    agent.footing = agent.footing == Footing::link ? Footing::link : Footing::off_mesh;
    agent.foothold = {};
    agent.lag = 0;
    agent.errand.is_pursuing = false;
    end_trouble(agent);
    if (std::exchange(agent.size, -1) != -1 && agent.travel != Travel::idle) {
        agent.need(Need::now);
    }
}

void arrive_in_world(const Member& member, const World& world) {
    Agent& agent = member.agent;
    agent.errand.is_pursuing = agent.errand.is_pursuing && agent.footing != Footing::unplaced;
    const Vec2 facing = unit_or_zero(plan(agent.facing));
    agent.facing = is_zero(facing) ? Vec3{1, 0, 0} : at_height(facing, 0);
    agent.position.z = world.is_flat() ? 0 : agent.position.z;
    agent.height = static_cast<float>(member.def().height.value_or(1.8 * member.own.profile.scale()));
}

void fall(const Member& member, const World& world, double drop) {
    Agent& agent = member.agent;
    agent.velocity.z -= world.gravity * world.seconds;
    if (const double descent = -agent.velocity.z * world.seconds; descent < drop) {
        agent.position.z -= descent;
        member.own.falling = drop < infinity ? 0 : member.own.falling + static_cast<float>(world.seconds);
        if (member.own.falling >= endless_fall_time) {
            agent.trouble = TravelReason::endless_fall;
            agent.velocity = {};
            member.tell(EventKind::fell);
            if (agent.travel == Travel::moving) {
                finish(member, TravelReason::endless_fall);
            }
        }
        return;
    }
    agent.position.z -= drop;
    land(member);
    if (!agent.errand.is_pursuing) {
        place(member, world);
    }
}

}  // namespace

void find_footing(const Member& member, const World& world) {
    Agent& agent = member.agent;
    const bool is_new = agent.footing == Footing::unplaced;
    const bool is_moved = std::exchange(agent.is_moved, false);
    const bool is_changed = std::exchange(agent.is_changed, false) || is_new;
    if (is_changed) {
        arrive_in_world(member, world);
    }
    if (world.is_open()) {
        stand_on_open_ground(agent);
        return;
    }
    if (is_changed || world.is_new || agent.size < 0) {
        const bool has_size = choose_size(member, world);
        if (world.data == nullptr || !has_size) {
            agent.size = -1;
            if (agent.footing != Footing::link) {
                strand(member, world.data == nullptr ? TravelReason::no_map : TravelReason::too_large);
            }
            return;
        }
        if (agent.foothold && !renew_foothold(agent, world)) {
            agent.foothold = {};
        }
    }
    const bool is_aloft = agent.footing == Footing::link || (agent.footing == Footing::falling && !is_moved);
    if (is_aloft || agent.errand.is_pursuing) {
        return;
    }
    if (agent.foothold) {
        if (is_moved) {
            follow_body(member, world);
        }
        return;
    }
    const bool was_on_mesh = is_on_mesh(agent);
    place(member, world);
    if (was_on_mesh && is_displaced(agent) && !is_moved) {
        member.tell(EventKind::displaced);
    }
    if (is_displaced(agent) && (is_new || !is_moved)) {
        member.own.home = agent.anchor();
    }
}

Vec2 possible_move_back(const Agent& agent, const World& world, Vec2 move) {
    return step_back(agent, world.turf(agent), move).end - plan(agent.position);
}

void move_off_mesh(const Member& member, const World& world, Vec2 move) {
    Agent& agent = member.agent;
    if (agent.size < 0) {
        agent.position = agent.position + at_height(move, 0);
        return;
    }
    const Turf turf = world.turf(agent);
    if (is_displaced(agent)) {
        const StepBack step = step_back(agent, turf, move);
        const double rise = world.is_flat() ? 0 : (step.spot.height * turf.step - agent.feet().z) * step.share;
        agent.position = at_height(step.end, agent.position.z + rise);
        take_spot(member, world, turf, step.spot);
        return;
    }
    const Vec3 from = turf.to_steps(agent.feet());
    const Vec2 to =
        bump_along(*world.data, world.net(agent), from, move * (1 / turf.step), agent.traits.radius / turf.step);
    agent.position = agent.position + at_height((to - plan(from)) * turf.step, 0);
    // A move may go up or down a slope and then a step.
    const double rise = std::min(turf.climb() + 4 * turf.step + steepest_rise * length(move),
                                 turf.walkable.layout.storey_gap() * turf.step);
    const double drop = world.is_flat() ? 0 : drop_under(agent, world, turf, rise);
    if (agent.footing == Footing::falling) {
        fall(member, world, drop);
    } else if (drop <= rise) {
        agent.position.z -= drop;
    } else {
        start_fall(member);
    }
}

}  // namespace byway::detail
