// What a scene file says about a run: its agents, its script and its clock.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "byway/crowd.hpp"

namespace byway::detail {

struct LevelObstacle {
    std::string name;
    /// Without its points, which would dangle in a copy.
    ObstacleDef def;
    std::vector<Vec3> points;

    [[nodiscard]] ObstacleDef whole_def(std::uint64_t user_data) const {
        ObstacleDef whole = def;
        whole.points = points;
        whole.user_data = user_data;
        return whole;
    }
};

/// What an agent is told to do.
struct Order {
    enum class Kind : std::uint8_t { goal, follow, patrol, wander, idle };

    Kind kind = Kind::idle;
    /// The goal, the points of a patrol, or the centre of a wander if it has one.
    std::vector<Vec3> points = {};
    /// The agent to follow.
    std::size_t target = 0;
    /// Of a wander.
    double radius = 0;

    friend bool operator==(const Order&, const Order&) = default;
};

struct PlannedAgent {
    std::string name;
    /// Without its radius, which may be the bake's, and its costs, which would dangle in a copy.
    AgentDef def = {};
    std::optional<double> radius = std::nullopt;
    std::vector<double> area_costs = {};
    Order order = {};
    std::optional<double> within = std::nullopt;
    /// Seconds of rest at each point of a patrol or a wander.
    double pause = 0;
    /// Its place in the file's list, which a block shares.
    std::size_t entry = 0;
};

/// Obstacles are known by their place in the file's list, and then in the order in which the script adds them.
struct PlaceObstacle {
    std::size_t obstacle = 0;
    LevelObstacle shape;
};

struct RemoveObstacle {
    std::size_t obstacle = 0;
};

/// What is not set stays as it is.
struct CommandAgent {
    std::size_t agent = 0;
    std::optional<Order> order = std::nullopt;
    std::optional<double> within = std::nullopt;
    std::optional<double> speed = std::nullopt;
};

struct Cue {
    /// How many steps come before it.
    std::uint64_t step = 0;
    /// Its place in the file's script.
    std::size_t entry = 0;
    std::variant<RemoveObstacle, PlaceObstacle, CommandAgent> action = {};
};

/// What an agent's entry and the script have told it so far.
struct Standing {
    const Order* order = nullptr;
    std::optional<double> within = std::nullopt;
    std::optional<double> speed = std::nullopt;
};

struct RunPlan {
    std::vector<PlannedAgent> agents = {};
    /// In the order in which they apply.
    std::vector<Cue> script = {};
    /// Those of the file's list, and those that the script adds.
    std::size_t obstacle_count = 0;
    double rate = 60;
    std::uint64_t steps = 0;
    std::uint64_t seed = 0;

    /// How many steps come before the first that starts at or after a time.
    [[nodiscard]] std::uint64_t steps_before(double seconds) const;
    /// How many cues have applied once so many steps have been made.
    [[nodiscard]] std::size_t cues_before(std::uint64_t step) const;
    /// These two are after the first so many cues.
    [[nodiscard]] std::vector<Standing> standings(std::size_t cues) const;
    [[nodiscard]] std::uint64_t map_changes(std::size_t cues) const;
};

}  // namespace byway::detail
