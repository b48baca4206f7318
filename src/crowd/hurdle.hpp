// The obstacles that a crowd's agents avoid, and that carve nothing.
#pragma once

#include "crowd/bodies.hpp"

namespace byway::detail {

/// Its definition is in the caller's axes.
struct Hurdle {
    /// 0 for a free slot.
    std::uint32_t generation = 0;
    /// Its `points` are empty.
    ObstacleDef def;
    Array<Vec3> points;
    /// Where it was in the last step, and how long it has been there.
    Vec3 last_position;
    double last_yaw = 0;
    double still = 0;

    void define(const ObstacleDef& given);
    [[nodiscard]] ObstacleDef whole_def() const;
    [[nodiscard]] bool is_still() const { return still >= still_time; }
    /// Notes how far it has moved since the last step, and adds a body for each of its sides. `corners` is scratch.
    void show(const World& world, Array<Vec2>& corners, Array<Body>& bodies);
};

/// The space is not known yet, so heights of 0 pass.
Result<> check_hurdle(const ObstacleDef& def);

}  // namespace byway::detail
