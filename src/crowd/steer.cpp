#include "crowd/steer.hpp"

#include <bit>

#include "crowd/follow.hpp"
#include "crowd/footing.hpp"

namespace byway::detail {
namespace {

// These were tuned together, on the scenarios in tests/crowd.

/// A body counts while it would pass within this many times the two radii.
constexpr double margin = 1.16;
/// Among walls an agent keeps this many seconds behind the one ahead.
constexpr double headway = 0.44;
/// Near ties go to the right, by this share of the two radii, and by more for one that comes head on.
constexpr double right_bias = 0.45;
constexpr double head_on_bias = 0.7;
/// A swerve is sideways speed over forward speed.
constexpr double swerve_gain = 1.6;
constexpr double most_swerve = 1.5;
/// Each oncoming agent beyond the first adds this swerve to the right, which is what makes lanes and roundabouts.
constexpr double keep_right = 0.5;
constexpr double most_keep_right = 0.95;
/// Those who will make way count for less.
constexpr double resting_weight = 0.3;
constexpr double junior_weight = 0.2;
/// Two queue together if the cosine between their bearings is above this.
constexpr double queue_cosine = 0.2;
/// In radii: how far along its route an agent's bearing points, how near its goal and a wall a swerve fades, how near
/// a wall it is confined, and how near behind one that is.
constexpr double bearing_distance = 8;
constexpr double goal_fade = 2.5;
constexpr double wall_fade = 0.9;
constexpr double wall_distance = 2;
constexpr double queue_distance = 4;
/// The lane ahead of a body that goes first: how long in the agent's ranges, and how wide in the two radii. An agent
/// starts to leave it when the body is this share of a horizon away.
constexpr double lane_length = 1.5;
constexpr double lane_width = 1.2;
constexpr double lane_warning = 0.6;

/// Sums over the bodies ahead.
struct Outlook {
    /// How far the agent has still to go. What lies beyond that does not count.
    double remaining = 0;
    /// To the left.
    double aside = 0;
    int oncoming = 0;
    /// To the nearest that goes ahead of it, the same way.
    double gap = infinity;
};

double horizon_for(const Agent& agent, const Body& other) {
    return other.kind == BodyKind::obstacle ? agent.traits.obstacle_horizon : agent.traits.agent_horizon;
}

/// How far an agent can walk in a direction, up to `most`.
double room_towards(const Agent& agent, const World& world, Vec2 direction, double most) {
    const Vec2 to = agent.anchor() + direction * most;
    const bool is_clear = !is_on_mesh(agent) || agent.foothold.is_clear(agent.anchor(), to);
    return is_clear ? most : most * world.turf(agent).walk(agent, to).fraction;
}

/// The side of a body's course on which an agent can get `width` from it: 1 for left, -1 for right. It is now `offset`
/// to the left.
int side_with_room(const Agent& agent, const World& world, Vec2 course, double offset, double width) {
    const double on_left = std::min(room_towards(agent, world, left_of(course), 2 * width) + offset, width);
    const double on_right = std::min(room_towards(agent, world, left_of(course) * -1, 2 * width) - offset, width);
    return (std::abs(on_left - on_right) > width / 8 ? on_left - on_right : offset) >= 0 ? 1 : -1;
}

std::uint32_t index_in(std::uint64_t neighbour) { return static_cast<std::uint32_t>(neighbour); }
float squared_distance_in(std::uint64_t neighbour) { return std::bit_cast<float>(index_in(neighbour >> 32)); }

/// Keeps the nearest of the bodies that were found ahead.
void keep_nearest(const Mover& mover, const Surroundings& around, Scratch& scratch) {
    scratch.nearest.clear();
    for (const std::uint32_t place : scratch.finds[mover.ahead]) {
        const Body& other = around.grid.body_at(place);
        if (other.kind != BodyKind::claim && mover.body.avoids(other)) {
            const Vec2 offset = other.at - mover.body.at;
            const auto squared = std::bit_cast<std::uint32_t>(static_cast<float>(dot(offset, offset)));
            scratch.nearest.push_back(std::uint64_t{squared} << 32 | around.grid.index_at(place));
        }
    }
    if (scratch.nearest.size() > mover.agent.traits.neighbours) {
        std::ranges::sort(scratch.nearest);
        scratch.nearest.resize(mover.agent.traits.neighbours);
    }
}

bool is_confined(Agent& agent, const Body& self, const Surroundings& around, const Scratch& scratch) {
    const double behind = queue_distance * self.radius;
    for (const std::uint64_t neighbour : scratch.nearest) {
        const Body& other = around.bodies[index_in(neighbour)];
        if (other.is_confined && squared_distance_in(neighbour) < behind * behind &&
            other.rank > own_rank(agent, around.world)) {
            return true;
        }
    }
    return is_on_mesh(agent) && has_wall_near(agent, around.world, wall_distance * self.radius);
}

/// How much a body is worth going round.
double weight_of(const Agent& agent, const Body& self, const Body& other) {
    if (other.is_firm || other.priority > self.priority) {
        return 1;
    }
    // Those who spread round one goal do not cross, and those who queue cannot be passed.
    const bool shares_goal = other.pile != 0 && other.pile == self.pile && !is_zero(agent.errand.place);
    const bool queues = agent.manner.is_confined && dot(agent.manner.bearing, other.bearing) > queue_cosine &&
                        dot(other.wanted, other.wanted) >= 0.8 * dot(self.wanted, self.wanted);
    if (shares_goal || queues) {
        return 0;
    }
    return (is_zero(other.wanted) ? resting_weight : 1) * (other.priority < self.priority ? junior_weight : 1);
}

/// Courses are the means of velocities and wanted ones, since in a jam the velocities alone are zero and say nothing.
void consider(const Agent& agent, const Body& self, const Body& other, Vec2 heading, Outlook& outlook) {
    const Vec2 offset = other.seen_from(self.at).value_or(Vec2{});
    const Vec2 closing = (self.velocity + self.wanted - other.velocity - other.wanted) * 0.5;
    const double worth = weight_of(agent, self, other);
    const double along = dot(other.wanted, heading);
    if (along > 0 && along * along > 0.8 * dot(other.wanted, other.wanted) && dot(offset, heading) > 0 &&
        other.priority >= self.priority && std::abs(cross(heading, offset)) < 0.85 * (self.radius + other.radius)) {
        outlook.gap = std::min(outlook.gap, length(offset) - self.radius - other.radius);
    }
    if (worth == 0 || dot(offset, closing) <= 0 || dot(offset, heading) <= 0) {
        return;
    }
    const double per_speed = 1 / length(closing);
    const double width = self.radius + other.radius;
    // Above 0 if the other will pass on the left.
    const double miss = cross(closing, offset) * per_speed;
    const double distance = dot(offset, closing) * per_speed - std::sqrt(std::max(width * width - miss * miss, 0.0));
    const double time = std::max(distance, 0.0) * per_speed;
    const double horizon = horizon_for(agent, other);
    if (time >= horizon || std::abs(miss) >= margin * width || time * dot(self.wanted, heading) > outlook.remaining) {
        return;
    }
    const double urgency = 1 - time / horizon;
    const double directness = std::min((margin * width - std::abs(miss)) / ((margin - 1) * width), 1.0);
    const double against = -dot(heading, other.wanted);
    const bool is_head_on = against > 0 && 2 * against * against > dot(other.wanted, other.wanted);
    const double side = miss + (is_head_on ? head_on_bias : right_bias) * width > 0 ? -1 : 1;
    outlook.aside += side * worth * urgency * urgency * directness * dot(heading, closing) * per_speed;
    outlook.oncoming += is_head_on && other.priority == self.priority ? 1 : 0;
}

/// Leaves the lane ahead of a body that goes first, with that body's rank, so that others make room in turn.
void leave_lane(Agent& agent, const Body& self, const Body& other, const World& world) {
    const Vec2 offset = other.seen_from(self.at).value_or(Vec2{}) * -1;
    const Vec2 velocity = !is_zero(other.wanted) ? other.wanted : other.velocity;
    const Vec2 course = unit_or_zero(velocity);
    const double width = self.radius + other.radius;
    const double gap = std::max(dot(offset, course) - width, 0.0);
    const double aside = cross(course, offset);
    const double horizon = horizon_for(agent, other);
    const double closing = length(velocity) - dot(self.velocity, course);
    if (dot(offset, course) <= 0 || std::abs(aside) >= lane_width * width ||
        gap >= horizon * std::max(closing, length(velocity))) {
        return;
    }
    Manner& manner = agent.manner;
    manner.lane_rank = std::max(manner.lane_rank, lent(other.rank, 1));
    if (const double warning = closing * horizon * lane_warning; gap < warning) {
        // The side of an obstacle is met at its nearest point, so its middle tells the shorter way out.
        const int side = side_with_room(agent, world, course, cross(course, self.at - other.at), width);
        const double depth = std::min(2 * (lane_width - side * aside / width), 1.0);
        manner.swerve = manner.swerve + left_of(course) * (side * depth * (1 - gap / warning));
    }
}

void leave_lanes(Agent& agent, const Body& self, const Surroundings& around, Scratch& scratch) {
    scratch.others.clear();
    around.senior_grid.find_near(self.at, lane_length * agent.traits.range, scratch.others);
    for (const std::uint32_t place : scratch.others.all()) {
        const Body& other = around.senior_grid.body_at(place);
        if (self.avoids(other) && (other.is_firm || other.priority > self.priority)) {
            leave_lane(agent, self, other, around.world);
        }
    }
}

}  // namespace

Run look_ahead(const Mover& mover, const BodyGrid& grid, Finds& finds) {
    const bool steers = mover.body.kind != BodyKind::absent && !is_zero(mover.body.wanted);
    return steers ? grid.find_ahead(mover.body, margin, finds) : Run{};
}

void steer(const Mover& mover, const Surroundings& around, Scratch& scratch) {
    Agent& agent = mover.agent;
    Manner& manner = agent.manner;
    const Body& self = mover.body;
    const Vec2 heading = unit_or_zero(agent.wanted);
    manner.swerve = {};
    manner.pace = 1;
    manner.lane_rank = 0;
    manner.is_confined = false;
    manner.bearing = heading;
    if (around.senior_grid.size() > 0 && !self.is_firm) {
        leave_lanes(agent, self, around, scratch);
    }
    keep_nearest(mover, around, scratch);
    if (scratch.nearest.empty()) {
        return;
    }
    manner.is_confined = is_confined(agent, self, around, scratch);
    if (manner.is_confined) {
        manner.bearing = bearing_of(mover, around.world, bearing_distance * self.radius);
    }
    Outlook outlook = {.remaining = agent.is_walking() ? agent.remaining() : infinity};
    for (const std::uint64_t neighbour : scratch.nearest) {
        consider(agent, self, around.bodies[index_in(neighbour)], heading, outlook);
    }
    if (manner.is_confined && manner.lane_rank == 0 && outlook.gap < headway * agent.traits.cruise) {
        manner.pace = static_cast<float>(std::max(outlook.gap / (headway * agent.traits.cruise), 0.1));
    }
    const double keeping_right = std::clamp(keep_right * (outlook.oncoming - 1), 0.0, most_keep_right);
    const double aside = std::clamp(swerve_gain * outlook.aside - keeping_right, -most_swerve, most_swerve);
    if (aside != 0) {
        const Vec2 sideways = left_of(heading) * (aside > 0 ? 1 : -1);
        const double room =
            room_towards(agent, around.world, sideways, wall_fade * self.radius) / (wall_fade * self.radius);
        const double fade = std::min(outlook.remaining / (goal_fade * self.radius), 1.0);
        manner.swerve = manner.swerve + sideways * (std::abs(aside) * room * fade);
    }
}

}  // namespace byway::detail
