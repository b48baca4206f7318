// A path query from end to end: placing its ends, choosing a kernel, and writing the result.
#pragma once

#include "mesh/exact_search.hpp"
#include "mesh/portal_search.hpp"
#include "mesh/reach.hpp"
#include "mesh/route.hpp"

namespace byway::detail {

/// Finite, and small enough that its square is.
inline bool is_usable(Vec3 point, Space space) {
    return dot(plan(point), plan(point)) + (space == Space::flat ? 0 : point.z * point.z) < 1e200;
}

class PathFinder {
  public:
    PathFinder() = default;
    PathFinder(const PathFinder&) = delete;
    PathFinder& operator=(const PathFinder&) = delete;
    ~PathFinder() = default;

    /// The mesh must live until the last `resume`. `may_be_stopped` is whether a budget will be used.
    void start(const NavMesh& mesh, Vec3 start, Vec3 goal, const PathOptions& options, bool may_be_stopped);
    /// Does up to `budget` more expansions, where 0 is no limit, and fills an empty path.
    void resume(std::uint64_t budget, PathData& path) {
        search(budget > 0 ? budget : UINT64_MAX);
        write(path);
    }
    /// The two halves of that, where a budget of 0 is none. Returns whether the search has ended.
    bool search(std::uint64_t budget);
    void write(PathData& path);

    PathReason find_costs(const NavMesh& mesh, Vec3 start, std::span<const Vec3> goals, std::span<double> costs,
                          const Filter& filter);
    bool is_reachable(const NavMesh& mesh, Vec3 start, Vec3 goal, const Filter& filter);

    Reach& reach() { return reach_; }

  private:
    enum class Kernel : std::uint8_t { straight, exact, portal };

    PathReason place_start(const NavMesh& mesh, Vec3 start, const Filter& filter, std::optional<double> range);
    [[nodiscard]] bool is_missing(Vec3 steps) const;
    [[nodiscard]] bool may_be_missing(Vec3 steps) const;
    [[nodiscard]] Spot place(Vec3 steps) const;
    [[nodiscard]] Spot short_of_goal(const Spot& nearest) const;
    bool try_straight(const Spot& goal);
    void start_kernel(const Spot& goal);
    Outcome advance(std::uint64_t budget);

    Field field_;
    Reach reach_;
    ExactSearch exact_{field_};
    PortalSearch portal_{field_};
    Way way_;
    RouteWriter writer_;
    Array<Spot> goals_;

    /// All of the result that is known before the search.
    PathFacts facts_;
    PathOptions options_;
    bool may_be_stopped_ = false;
    Spot start_;
    /// The goal as it was given, in steps.
    Vec2 wanted_;
    double range_ = 0;
    Kernel kernel_ = Kernel::straight;
    Outcome outcome_ = Outcome::found;
    /// A callback may bar the way where the regions do not show it. The search then finds the nearest point itself.
    std::optional<NearestSpot> nearest_;
};

}  // namespace byway::detail
