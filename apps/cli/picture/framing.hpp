// Which part of the plan a picture shows. Each frame is a box without a top or a bottom.
#pragma once

#include "picture/model.hpp"

namespace byway::cli {

/// Between two points, whose heights do not matter.
[[nodiscard]] Bounds frame_between(Vec3 a, Vec3 b);

/// The route, or the agents' trails, and their surroundings.
[[nodiscard]] Bounds route_frame(const Model& model, double body_height);

/// `everywhere`, unless the agents of a run keep to a small part of the level.
[[nodiscard]] Bounds action_frame(const Model& model, double body_height);

/// `everywhere`, unless nearly all the detail and the route lie in a small part of the level, like a town on a plain.
[[nodiscard]] Bounds automatic_frame(const Model& model, double body_height);

}  // namespace byway::cli
