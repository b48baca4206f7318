#include "crowd/agent.hpp"

#include "core/error.hpp"
#include "mesh/terms.hpp"

namespace byway::detail {
namespace {

/// Between these, a float holds a length, a speed or a time, and its square.
constexpr double smallest = 1e-9;
constexpr double largest = 1e12;

constexpr int most_neighbours = 32;

struct Setting {
    const char* name;
    std::optional<double> value;
    double least = 0;
    double most = largest;
};

}  // namespace

bool is_in_range(Vec3 point) {
    return std::abs(point.x) <= largest && std::abs(point.y) <= largest && std::abs(point.z) <= largest;
}

Result<> check(const AgentDef& def) {
    if (!is_in_range(def.position) || !is_in_range(def.facing)) {
        return invalid("an agent's position and facing must be finite, and within ", largest, " of zero");
    }
    const Avoidance& avoidance = def.avoidance;
    for (const Setting& setting : std::initializer_list<Setting>{
             {"radius", def.radius, smallest},
             {"speed", def.speed},
             {"acceleration", def.acceleration, smallest},
             {"height", def.height, smallest},
             {"base_offset", def.base_offset, -largest},
             {"throttle", def.throttle, 0, 1},
             {"turn_rate", def.turn_rate, smallest},
             {"priority", def.priority, -largest},
             {"avoidance.radius", avoidance.radius, smallest},
             {"avoidance.range", avoidance.range},
             {"avoidance.neighbors", avoidance.neighbors, 0, most_neighbours},
             {"avoidance.agent_horizon", avoidance.agent_horizon},
             {"avoidance.obstacle_horizon", avoidance.obstacle_horizon},
             {"avoidance.top_speed", avoidance.top_speed},
             {"waypoint_tolerance", def.waypoint_tolerance},
             {"repath_distance", def.repath_distance},
             {"least_repath_interval", def.least_repath_interval},
             {"repath_interval", def.repath_interval},
             {"patience", def.patience, smallest},
         }) {
        const bool is_usable = !setting.value || (*setting.value >= setting.least && *setting.value <= setting.most);
        if (!is_usable) {
            return invalid("an agent's ", setting.name, " is ", *setting.value, ", but must be from ", setting.least,
                           " to ", setting.most);
        }
    }
    if (def.drive > Drive::game || def.turning > Turning::off) {
        return invalid("an agent's drive or turning is not a known one");
    }
    if (def.area_costs.size() > area_count || !has_usable_costs({.area_costs = def.area_costs})) {
        return invalid("an agent can have up to ", area_count, " area costs, each finite and above 0");
    }
    return {};
}

Traits traits_of(const AgentDef& def) {
    const double scale = def.radius / usual_radius;
    const double usual_speed = 3.5 * scale;
    const double speed = def.speed.value_or(usual_speed);
    const Avoidance& avoidance = def.avoidance;
    const double body_radius = avoidance.radius.value_or(def.radius);
    const double top_speed = avoidance.top_speed.value_or(speed);
    return {
        .radius = def.radius,
        .body_radius = body_radius,
        .cruise = speed * def.throttle,
        .top_speed = top_speed,
        // One whose speed is set to 0 must still brake.
        .acceleration = def.acceleration.value_or((speed > 0 ? speed : usual_speed) * 16 / 3),
        .base_offset = def.base_offset,
        .tolerance = static_cast<float>(def.waypoint_tolerance.value_or(0.1 * scale)),
        .range = static_cast<float>(avoidance.range.value_or(12 * body_radius)),
        .agent_horizon = static_cast<float>(avoidance.agent_horizon),
        .obstacle_horizon = static_cast<float>(avoidance.obstacle_horizon),
        .turn_rate = static_cast<float>(def.turn_rate),
        .priority = static_cast<float>(def.priority) + 0.0F,
        .patience = static_cast<float>(def.patience),
        .layers = avoidance.layers,
        .mask = avoidance.mask,
        .excluded_areas = def.excluded_areas,
        .neighbours = static_cast<std::uint8_t>(avoidance.neighbors),
        .drive = def.drive,
        .turning = def.turning,
        .avoids = avoidance.enabled,
        .immovable = def.immovable,
        .returns = def.returns,
        .auto_brake = def.auto_brake,
        .leaves_on_arrival = def.remove_on_arrival,
    };
}

}  // namespace byway::detail
