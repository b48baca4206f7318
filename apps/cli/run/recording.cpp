#include "run/recording.hpp"

#include <fmt/core.h>

#include "byway/edit.hpp"
#include "failure.hpp"

namespace byway::cli {
namespace {

/// In radii. The first is fine enough to show a shuffle; beyond the last, bodies would seem to pass through each other.
constexpr double coarsest_tolerance = 1.0 / 2;

/// What `Destination::within` is by default, in radii.
constexpr double usual_reach = 0.5 / 0.4;

/// Gathers obstacles by their user data.
class ObstacleCanvas final : public Canvas {
  public:
    explicit ObstacleCanvas(Axes axes) : axes_(axes) {}

    [[nodiscard]] bool wants(DrawKind kind) const override {
        return kind == DrawKind::obstacle || kind == DrawKind::painted;
    }

    void line(Vec3 from, Vec3 to, DrawTag tag) override {
        const Vec3 corner = upright(from, axes_);
        if (!wants(tag.kind) || corner.z != upright(to, axes_).z) {
            return;
        }
        RecordedObstacle& obstacle = obstacles[tag.owner];
        obstacle.kind = tag.kind;
        obstacle.bottom = std::min(obstacle.bottom, corner.z);
        if (!obstacle.top.empty() && corner.z > obstacle.top[0].z) {
            obstacle.top.clear();
        }
        if (obstacle.top.empty() || corner.z == obstacle.top[0].z) {
            obstacle.top.push_back(corner);
        }
    }

    std::map<std::uint64_t, RecordedObstacle> obstacles;

  private:
    Axes axes_;
};

bool is_changing(const RecordedObstacle& obstacle) { return obstacle.first_step > 0 || obstacle.end_step; }

}  // namespace

Recording::Recording(const Simulation& simulation, Axes axes, std::size_t most_key_frames, std::filesystem::path file)
    : axes_(axes), most_key_frames_(most_key_frames), file_(std::move(file)) {
    for (std::size_t i = 0; i < simulation.agent_count(); ++i) {
        const AgentDef def = *simulation.crowd().def(simulation.agent(i));
        agents_.push_back({.name = std::string(simulation.agent_name(i)),
                           .radius = def.radius,
                           .height = axes.is_flat() ? 0 : def.height.value_or(0)});
    }
}

void Recording::record(const Simulation& simulation) {
    for (std::size_t i = 0; i < agents_.size(); ++i) {
        if (const AgentId id = simulation.agent(i)) {
            record_agent(simulation.crowd(), id, agents_[i], simulation.steps());
        }
    }
    if (const std::uint64_t revision = simulation.mesh().revision(); std::exchange(revision_, revision) != revision) {
        record_obstacles(simulation.mesh(), simulation.steps());
    }
    while (key_frames() > most_key_frames_) {
        make_room();
    }
}

void Recording::record_agent(const Crowd& crowd, AgentId id, RecordedAgent& agent, std::uint64_t step) const {
    const double tolerance = tolerance_ * agent.radius;
    agent.feet.add({step, upright(*crowd.position(id), axes_)}, tolerance);
    note_change(agent.travel, step, crowd.travel(id));
    double reach = 0;
    if (const std::optional<Destination> destination = crowd.destination(id)) {
        if (const auto goal = destination->target ? crowd.position(destination->target) : destination->goal) {
            agent.goal.add({step, upright(*goal, axes_)}, tolerance);
            reach = std::max(destination->within.value_or(usual_reach * agent.radius), finest_tolerance * agent.radius);
        }
    }
    note_change(agent.reach, step, reach);
}

void Recording::record_obstacles(const NavMesh& mesh, std::uint64_t step) {
    ObstacleCanvas canvas(axes_);
    mesh.draw(canvas);
    std::erase_if(present_, [&](const auto& entry) {
        const auto now = canvas.obstacles.find(entry.first);
        RecordedObstacle& before = obstacles_[entry.second];
        if (now == canvas.obstacles.end() || now->second.top != before.top) {
            before.end_step = step;
        }
        return before.end_step.has_value();
    });
    for (auto& [owner, obstacle] : canvas.obstacles) {
        if (present_.emplace(owner, obstacles_.size()).second) {
            obstacle.first_step = step;
            obstacle_corners_ += step > 0 ? obstacle.top.size() * (axes_.is_flat() ? 1 : 4) : 0;
            obstacles_.push_back(std::move(obstacle));
        }
    }
}

std::size_t Recording::key_frames() const {
    std::size_t count = obstacle_corners_;
    for (const RecordedAgent& agent : agents_) {
        count += agent.key_frames();
    }
    return count;
}

void Recording::make_room() {
    if (tolerance_ >= coarsest_tolerance) {
        throw FileError(file_, fmt::format("the run needs more than {} key frames, which is the limit; try fewer "
                                           "--seconds",
                                           most_key_frames_));
    }
    tolerance_ *= 2;
    for (RecordedAgent& agent : agents_) {
        agent.feet.coarsen(tolerance_ * agent.radius);
        agent.goal.coarsen(tolerance_ * agent.radius);
    }
}

std::vector<RecordedObstacle> Recording::changing_obstacles() const {
    std::vector<RecordedObstacle> changing;
    std::ranges::copy_if(obstacles_, std::back_inserter(changing), is_changing);
    return changing;
}

NavMesh Recording::lasting_mesh(NavMesh last) const {
    std::vector<ObstacleId> ids(last.obstacles());
    ids.resize(last.obstacles(ids));
    MeshEdit edit(last);
    for (const ObstacleId id : ids) {
        const auto found = present_.find(last.obstacle(id)->user_data);
        if (found != present_.end() && is_changing(obstacles_[found->second])) {
            edit.remove_obstacle(id);
        }
    }
    if (const Result<> applied = edit.apply(); !applied) {
        throw FileError(file_, applied.error().message());
    }
    return last;
}

Bounds Recording::bounds() const {
    Bounds box = nowhere;
    for (const RecordedAgent& agent : agents_) {
        for (const KeyFrame& key : agent.feet.keys()) {
            include(box, key.at);
        }
    }
    return box;
}

std::optional<double> Recording::coarse_error() const {
    // Each doubling has added its own tolerance.
    return tolerance_ > finest_tolerance ? std::optional(2 * tolerance_) : std::nullopt;
}

}  // namespace byway::cli
