// What a spot query needs to know of a map, whatever its kind.
#pragma once

#include <optional>
#include <span>

#include "byway/path.hpp"

namespace byway {

/// A map, as one kind of character walks it. `MeshCosts` is the one for a navmesh. For a pathfinder of the game's own,
/// derive from this.
class PathCosts {
  public:
    virtual ~PathCosts() = default;

    /// Which way is up, for laying out candidates.
    [[nodiscard]] virtual Space space() const = 0;
    /// Writes the cost of a path to each goal, or infinity where there is no way. `costs` is as long as `goals`.
    /// Returns `none`, or the reason that there is no answer for any.
    [[nodiscard]] virtual PathReason find_costs(Vec3 start, std::span<const Vec3> goals,
                                                std::span<double> costs) const = 0;

    /// The nearest place to `point` where the character who is at `start` can stand, or none within `range`, whose
    /// default is the map's to choose. Unless this is overridden, points stay where they are.
    [[nodiscard]] virtual std::optional<Vec3> place(Vec3 /*start*/, Vec3 point, std::optional<double> /*range*/) const {
        return point;
    }
    /// An error if it can answer nothing as it is set up. It is asked first, and a query fails with its error.
    virtual Result<> validate() const { return {}; }
};

}  // namespace byway
