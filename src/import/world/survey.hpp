// What a world is made of, and where each part lies. Each call that fails raises a Problem.
#pragma once

#include "byway/world.hpp"
#include "import/level_data.hpp"
#include "import/model.hpp"
#include "import/placement.hpp"
#include "import/world/records.hpp"
#include "scene/scene_data.hpp"

namespace byway::detail {

/// Of all in a part that is baked, after it has been placed.
struct PartFacts {
    /// In the library's axes.
    Bounds bounds = no_bounds;
    std::uint64_t triangles = 0;
    std::uint64_t hash = 0;
};

/// One of the level's own shapes, or one placement of a model.
struct Part {
    PartFacts facts;
    Role role = Role::solid;
    /// Its place in the file's geometry.
    std::uint64_t entry = 0;
    /// Among the scene's shapes if there is no model, and else among the placements.
    std::uint32_t index = 0;
    std::uint32_t model = none;
};

struct WorldModel {
    /// From the level's folder.
    std::filesystem::path file;
    std::vector<std::uint32_t> placements = {};
    /// Names its facts in the cache.
    std::uint64_t key = 0;
};

struct WorldData {
    /// Its scene has no models.
    LevelData level;
    UnreadModels unread = {};
    std::filesystem::path file = {};
    /// Absolute.
    std::filesystem::path folder = {};
    Cache cache = {};
    std::vector<WorldModel> models = {};
    /// In the order that a scene would have them, which can matter to a bake.
    std::vector<Part> parts = {};
};

WorldData survey_world(const std::filesystem::path& file, const WorldOptions& options);

std::shared_ptr<const Model> read_model(const WorldData& world, std::uint32_t model);
/// A scene of only that part. It is a problem if the model is no longer as it was surveyed.
Scene place_part(const WorldData& world, const Part& part, const Model& model);

}  // namespace byway::detail
