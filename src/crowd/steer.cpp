#include "crowd/steer.hpp"

#include "crowd/footing.hpp"
#include "crowd/tune.hpp"

namespace byway::detail {
namespace {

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

void consider(const Agent& agent, const Body& self, const Body& other, Vec2 heading, Outlook& outlook) {
    const std::optional<Vec2> offset = other.seen_from(self.at);
    const Vec2 other_velocity = (other.velocity + other.wanted) * 0.5;
    const Vec2 closing = (self.velocity + self.wanted) * 0.5 - other_velocity;
    const double speed = length(closing);
    if (!offset) {
        return;
    }
    const double width = self.radius + other.radius;
    const Vec2 other_heading = unit_or_zero(other.wanted);
    const double agreement = dot(heading, other_heading);
    const double ahead = dot(*offset, heading);
    if (agreement > 0.9 && ahead > 0 && std::abs(cross(heading, *offset)) < 0.85 * width && follow_gap > 0) {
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
    const double directness = std::min((margin * width - std::abs(miss)) / ((margin - 1) * width), 1.0);
    const bool is_senior = other.is_firm || priority_in(other.rank) > priority_in(self.rank);
    if (is_senior && other_velocity != Vec2{} && time < dodge_time && dot(*offset, other_velocity) < 0) {
        const Vec2 across = left_of(unit_or_zero(other_velocity));
        outlook.dodge = outlook.dodge + across * ((dot(*offset, across) > 0 ? -1 : 1) * directness * dodge_gain *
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
    if (priority_in(other.rank) < priority_in(self.rank) && !other.is_firm) {
        weight *= senior_weight * 0.2;
    }
    weight *= agreement > 0.5 ? same_way_weight : 1;
    const bool is_head_on = agreement < -0.7;
    const double side = miss + (is_head_on ? head_on_bias : right_bias) * width > 0 ? -1 : 1;
    const Vec2 escape = left_of(closing) * (side / speed);
    outlook.aside += weight * cross(heading, escape);
    outlook.slowing += weight * std::max(-dot(heading, escape), 0.0);
    outlook.oncoming += is_head_on && !is_senior ? 1 : 0;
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
    const Vec2 heading = unit_or_zero(agent.wanted);
    if (heading == Vec2{} && self.is_firm) {
        return;
    }
    scratch.found.clear();
    around.grid.find_ahead({self.at, (self.velocity + self.wanted) * 0.5, self.radius, agent.traits.range, 0, margin},
                           scratch.found);
    keep_nearest(agent, self, around, scratch);
    if (scratch.nearest.empty()) {
        return;
    }
    Outlook outlook;
    for (const auto& [squared, index] : scratch.nearest) {
        consider(agent, self, around.bodies[index], heading, outlook);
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
    agent.manner.swerve = left_of(heading) * aside + (self.is_firm ? Vec2{} : no_longer_than(outlook.dodge, 1.5));
    double pace = 1 / (1 + slow_gain * outlook.slowing);
    if (outlook.pace < pace) {
        const double most = 8 * self.radius;
        const bool is_confined = room_towards(agent, around.world, left_of(heading), most) < most ||
                                 room_towards(agent, around.world, left_of(heading) * -1, most) < most;
        pace = is_confined ? outlook.pace : pace;
    }
    agent.manner.pace = static_cast<float>(pace);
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
