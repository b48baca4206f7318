// Why a scene bakes to nothing, or to less than its maker meant.
#pragma once

#include <optional>
#include <string>

#include "byway/mesh.hpp"
#include "scene/scene_data.hpp"

namespace byway::detail {

/// The usual mistake that the scene seems to have, if any, with its remedy. The settings must be resolved.
std::optional<std::string> find_mistake(const SceneData& scene, const BakeSettings& settings);

/// `has_surface` is whether a thin body could stand anywhere.
Error explain_empty_bake(const SceneData& scene, const BakeSettings& settings, bool has_surface);

}  // namespace byway::detail
