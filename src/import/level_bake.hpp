// The steps of a level's bake that come before and after its ground.
#pragma once

#include "import/level_data.hpp"

namespace byway::detail {

/// The settings' further sizes, and then those of the agents.
Result<std::vector<BodySize>> further_sizes(const RunPlan& run, const BakeSettings& settings);

/// Adds the level's obstacles and links, and gives it the warnings about those.
Result<> add_edits(LevelData& level, NavMesh& mesh, bool with_landmarks, const Jobs& jobs);

}  // namespace byway::detail
