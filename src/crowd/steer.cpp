#include "crowd/steer.hpp"

#include "crowd/follow.hpp"
#include "crowd/footing.hpp"
#include "crowd/tune.hpp"

namespace byway::detail {
namespace {

TUNE(bearing_radii, 10);
TUNE(same_way_cos, 0.5);
TUNE(queue_weight, 0);
TUNE(rank_dodge, 0.5);
TUNE(confine_radii, 1);
TUNE(lane_range, 1.5);
TUNE(lane_width, 1.2);
TUNE(lane_share, 1);
TUNE(lane_urgency, 0.6);
TUNE(lane_edge, 0.5);
TUNE(margin, 1.35);
TUNE(right_bias, 0.1);
TUNE(head_on_bias, 0.4);
TUNE(swerve_gain, 1.0);
TUNE(most_swerve, 1.5);
TUNE(keep_right, 0.3);
TUNE(most_keep_right, 1.0);
TUNE(fade_radii, 6);
TUNE(resting_weight, 0.5);
TUNE(senior_weight, 1.0);
TUNE(slow_gain, 0.0);
TUNE(follow_gap, 0.25);
TUNE(same_way_weight, 1.0);
TUNE(dodge_time, 1.5);
TUNE(dodge_gain, 1.0);
TUNE(pile_weight, 0.5);
TUNE(wall_radii, 1.0);

struct Outlook {
    /// Towards the left of the way that the agent wants to go.
    double aside = 0;
    double slowing = 0;
    double oncoming = 0;
    double pace = 1;
    /// Out of the path of an agent with higher priority.
    Vec2 dodge;
};

/// Keeps the nearest of the bodies that were found, in the order of their distances.
void keep_nearest(const Agent& agent, const Body& self, const Surroundings& around, Scratch& scratch) {
    scratch.nearest.clear();
    for (const std::uint32_t index : scratch.found) {
        const Body& other = around.bodies[index];
        if (other.kind != BodyKind::claim && self.avoids(other)) {
            const Vec2 offset = other.at - self.at;
            scratch.nearest.emplace_back(static_cast<float>(dot(offset, offset)), index);
        }
    }
    if (scratch.nearest.size() > agent.traits.neighbours) {
        std::ranges::sort(scratch.nearest);
        scratch.nearest.resize(agent.traits.neighbours);
    }
}

void consider(const Agent& agent, const Body& self, const Body& other, Vec2 heading, std::uint64_t own_rank,
              Outlook& outlook) {
    const std::optional<Vec2> offset = other.seen_from(self.at);
    const Vec2 other_velocity = (other.velocity + other.wanted) * 0.5;
    const Vec2 closing = (self.velocity + self.wanted) * 0.5 - other_velocity;
    const double speed = length(closing);
    if (!offset) {
        return;
    }
    const double width = self.radius + other.radius;
    const std::uint64_t own = own_rank;
    const Vec2 other_heading = unit_or_zero(other.wanted);
    const double agreement = dot(heading, other_heading);
    const double ahead = dot(*offset, heading);
    if (agreement > 0.9 && ahead > 0 && std::abs(cross(heading, *offset)) < 0.85 * width &&
        other.priority >= self.priority && follow_gap > 0) {
        outlook.pace =
            std::min(outlook.pace, std::max((length(*offset) - width) / (follow_gap * agent.traits.cruise), 0.1));
    }
    if (speed == 0 || dot(*offset, closing) <= 0) {
        return;
    }
    // Above 0 if the other will pass on the left.
    const double miss = cross(closing, *offset) / speed;
    const double distance = dot(*offset, closing) / speed - std::sqrt(std::max(width * width - miss * miss, 0.0));
    const double time = std::max(distance, 0.0) / speed;
    const double horizon =
        other.kind == BodyKind::obstacle ? agent.traits.obstacle_horizon : agent.traits.agent_horizon;
    if (time >= horizon || std::abs(miss) >= margin * width) {
        return;
    }
    if (other.pile != 0 && other.pile == self.pile && agent.errand.place != Vec2{}) {
        return;
    }
    const double directness = std::min((margin * width - std::abs(miss)) / ((margin - 1) * width), 1.0);
    const bool is_senior = other.is_firm || other.priority > self.priority;
    const bool is_source = (other.rank & 0xFF) == 0xFF;
    const bool is_opposed =
        other.rank > own && agent.manner.is_confined && dot(agent.manner.bearing, other.bearing) < -0.3;
    if (is_opposed && is_source && !is_senior && other_velocity != Vec2{} && time < dodge_time &&
        dot(*offset, other_velocity) < 0) {
        const Vec2 across = left_of(unit_or_zero(other.wanted + other_velocity));
        outlook.dodge = outlook.dodge + across * ((dot(*offset, across) > 0 ? -1 : 1) * directness * rank_dodge *
                                                  (1 - time / dodge_time));
    }
    // It stops short of what lies beyond its goal.
    if (heading == Vec2{} || ahead <= 0 || (agent.is_walking() && time * length(self.wanted) > agent.remaining())) {
        return;
    }
    double weight = (1 - time / horizon) * (1 - time / horizon) * directness;
    if (!is_senior && other_heading == Vec2{}) {
        weight *= other.pile == agent.errand.key ? pile_weight : resting_weight;
    }
    if (other.priority < self.priority && !other.is_firm) {
        weight *= senior_weight * 0.2;
    }
    if (dot(agent.manner.bearing, other.bearing) > same_way_cos && !is_senior &&
        length(other.wanted) >= 0.9 * length(self.wanted)) {
        // One that queues is not worth going round, but one that is slower by nature is.
        weight *= agent.manner.is_confined ? queue_weight : same_way_weight;
    }
    const bool is_head_on = agreement < -0.7;
    const double side = miss + (is_head_on ? head_on_bias : right_bias) * width > 0 ? -1 : 1;
    const Vec2 escape = left_of(closing) * (side / speed);
    outlook.aside += weight * cross(heading, escape);
    outlook.slowing += weight * std::max(-dot(heading, escape), 0.0);
    outlook.oncoming += is_head_on && other.priority == self.priority ? 1 : 0;
}

/// Leaves the lane ahead of a body that goes first, with that body's rank, so that others make room in turn.
void clear_lanes(Agent& agent, const Body& self, const Surroundings& around, Scratch& scratch) {
    scratch.found.clear();
    around.senior_grid.find_near(self.at, lane_range * agent.traits.range, scratch.found);
    Manner& manner = agent.manner;
    for (const std::uint32_t index : scratch.found) {
        const Body& other = around.seniors[index];
        const std::optional<Vec2> offset = other.seen_from(self.at);
        if (!offset || !self.avoids(other) || (!other.is_firm && other.priority <= self.priority)) {
            continue;
        }
        const Vec2 velocity = other.wanted != Vec2{} ? other.wanted : other.velocity;
        const Vec2 course = unit_or_zero(velocity);
        const double width = self.radius + other.radius;
        const double along = -dot(*offset, course);
        const double aside = -cross(course, *offset);
        const double horizon =
            other.kind == BodyKind::obstacle ? agent.traits.obstacle_horizon : agent.traits.agent_horizon;
        const double closing = length(velocity) - dot(self.velocity, course);
        if (along <= 0 || std::abs(aside) >= lane_width * width ||
            along - width >= horizon * lane_share * std::max(closing, length(velocity))) {
            continue;
        }
        manner.dodged_rank = std::max(manner.dodged_rank, other.rank - 1);
        const double urgency = closing > 0 ? 1 - std::max(along - width, 0.0) / (closing * horizon * lane_urgency) : 0;
        if (urgency > 0) {
            const auto clearance = [&](double side) {
                return std::min(side * aside + room_towards(agent, around.world, left_of(course) * side, 2 * width),
                                width) +
                       side * aside / 64;
            };
            const double side = clearance(1) > clearance(-1) ? 1 : -1;
            const double depth = std::min((lane_width * width - side * aside) / (lane_edge * width), 1.0);
            manner.swerve = manner.swerve + left_of(course) * (side * depth * urgency * dodge_gain);
        }
    }
}

}  // namespace

double room_towards(const Agent& agent, const World& world, Vec2 direction, double most) {
    return is_on_mesh(agent) ? most * world.turf(agent).walk(agent, agent.anchor() + direction * most).fraction : most;
}

void steer(const Member& member, const Surroundings& around, Scratch& scratch) {
    Agent& agent = member.agent;
    const Body& self = around.bodies[member.slot];
    agent.manner.swerve = {};
    agent.manner.pace = 1;
    agent.manner.dodged_rank = 0;
    agent.manner.is_confined = false;
    agent.manner.bearing = bearing_of(member, around.world, bearing_radii * self.radius);
    const Vec2 heading = unit_or_zero(agent.wanted);
    if (heading == Vec2{} && self.is_firm) {
        return;
    }
    if (!around.seniors.empty() && !self.is_firm) {
        clear_lanes(agent, self, around, scratch);
    }
    scratch.found.clear();
    around.grid.find_ahead({self.at, (self.velocity + self.wanted) * 0.5, self.radius, agent.traits.range, 0, margin},
                           scratch.found);
    keep_nearest(agent, self, around, scratch);
    if (scratch.nearest.empty()) {
        return;
    }
    const std::uint64_t rank = own_rank(agent, around.world);
    agent.manner.is_confined = std::ranges::any_of(scratch.nearest, [&](const auto& found) {
        const Body& other = around.bodies[found.second];
        return other.is_confined && other.rank > rank && found.first < 16 * self.radius * self.radius;
    });
    if (!agent.manner.is_confined && is_on_mesh(agent)) {
        scratch.walls.clear();
        add_walls_near(around.world.turf(agent), agent, confine_radii * self.radius, scratch.walls);
        agent.manner.is_confined = !scratch.walls.empty();
    }
    Outlook outlook;
    for (const auto& [squared, index] : scratch.nearest) {
        consider(agent, self, around.bodies[index], heading, rank, outlook);
    }
    const double keeping_right = std::clamp(keep_right * (outlook.oncoming - 1), 0.0, most_keep_right);
    double aside = std::clamp(swerve_gain * outlook.aside - keeping_right, -most_swerve, most_swerve);
    if (agent.is_walking()) {
        aside *= std::min(agent.remaining() / (fade_radii * self.radius), 1.0);
    }
    if (aside != 0) {
        const double most = wall_radii * self.radius;
        aside *= room_towards(agent, around.world, left_of(heading) * (aside > 0 ? 1 : -1), most) / most;
    }
    agent.manner.swerve =
        agent.manner.swerve + left_of(heading) * aside + (self.is_firm ? Vec2{} : no_longer_than(outlook.dodge, 1.5));
    agent.manner.pace =
        static_cast<float>(std::min(1 / (1 + slow_gain * outlook.slowing),
                                    agent.manner.is_confined && agent.manner.dodged_rank == 0 ? outlook.pace : 1));
}

Vec2 steered_velocity(const Agent& agent) {
    const Manner& manner = agent.manner;
    if (manner.swerve == Vec2{}) {
        return agent.wanted * manner.pace;
    }
    if (agent.wanted == Vec2{}) {
        return no_longer_than(manner.swerve, 1) * agent.traits.top_speed;
    }
    const double speed = length(agent.wanted);
    return no_longer_than(agent.wanted + manner.swerve * speed, speed * manner.pace);
}

}  // namespace byway::detail
