// What a picture needs to know of a run, in bounded memory. Points are upright, as in picture/geometry.hpp.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "byway/simulation.hpp"
#include "run/track.hpp"

namespace byway::cli {

/// A value that holds from a step until the next change.
template <typename Value>
struct Change {
    std::uint64_t step = 0;
    Value value = {};
};

template <typename Value>
void note_change(std::vector<Change<Value>>& changes, std::uint64_t step, const Value& value) {
    if (changes.empty() || changes.back().value != value) {
        changes.push_back({step, value});
    }
}

struct RecordedAgent {
    std::string name;
    double radius = 0;
    double height = 0;
    /// It ends early if the agent was removed.
    Track feet = {};
    std::vector<Change<Travel>> travel = {};
    /// Only while it has a destination.
    Track goal = {};
    /// How near the goal counts as there. 0 without one.
    std::vector<Change<double>> reach = {};

    [[nodiscard]] std::size_t key_frames() const {
        return feet.keys().size() + travel.size() + goal.keys().size() + reach.size();
    }
};

/// An obstacle, for as long as it stays in one place.
struct RecordedObstacle {
    DrawKind kind = DrawKind::obstacle;
    /// The outline of its top.
    std::vector<Vec3> top = {};
    double bottom = infinity;
    std::uint64_t first_step = 0;
    /// The first step without it.
    std::optional<std::uint64_t> end_step = std::nullopt;
};

class Recording {
  public:
    /// `file` is the picture, for errors.
    Recording(const Simulation& simulation, Axes axes, std::size_t most_key_frames, std::filesystem::path file);

    /// Call it before the first step, and after each. Throws a FileError if the run does not fit.
    void record(const Simulation& simulation);

    [[nodiscard]] const std::vector<RecordedAgent>& agents() const { return agents_; }
    /// Those that come, go or move.
    [[nodiscard]] std::vector<RecordedObstacle> changing_obstacles() const;
    /// The mesh without those.
    [[nodiscard]] NavMesh lasting_mesh(NavMesh last) const;
    /// Round all the feet.
    [[nodiscard]] Bounds bounds() const;
    /// How far a body may be drawn from its place, in radii on each axis, if the run had to be coarsened to fit.
    [[nodiscard]] std::optional<double> coarse_error() const;

  private:
    void record_agent(const Crowd& crowd, AgentId id, RecordedAgent& agent, std::uint64_t step) const;
    void record_obstacles(const NavMesh& mesh, std::uint64_t step);
    [[nodiscard]] std::size_t key_frames() const;
    void make_room();

    Axes axes_;
    std::size_t most_key_frames_;
    std::filesystem::path file_;
    /// In radii.
    static constexpr double finest_tolerance = 1.0 / 32;
    double tolerance_ = finest_tolerance;
    std::vector<RecordedAgent> agents_;
    std::vector<RecordedObstacle> obstacles_;
    /// From the user data of those that are there, to their place in `obstacles_`.
    std::map<std::uint64_t, std::size_t> present_;
    std::optional<std::uint64_t> revision_;
    /// The corners of the obstacles that came after the start, which count as key frames.
    std::size_t obstacle_corners_ = 0;
};

}  // namespace byway::cli
