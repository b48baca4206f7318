// From the INPUT of any command to a navmesh.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "byway/mesh.hpp"
#include "byway/scene.hpp"
#include "settings.hpp"

namespace byway::cli {

/// A file, and the settings that were given as flags.
struct InputRequest {
    std::filesystem::path file;
    /// In the order of `number_settings`.
    std::array<std::optional<double>, number_settings.size()> numbers;
    std::optional<double> scale;
    std::optional<Space> space;
    bool two_sided = false;
    std::optional<BakeVolume> volume;
    std::vector<std::string> ignored_layers;
    std::vector<Vec3> keep_from;
    std::optional<int> threads;
};

struct Input {
    NavMesh mesh;
    /// A baked file has none.
    std::optional<Scene> scene;
    /// The bake alone, without reading.
    double bake_seconds = 0;
};

/// What to do about a level with nothing walkable.
enum class IfEmpty : std::uint8_t { fail, warn };

/// Loads a baked file, or reads and bakes anything else. Warnings go to standard error.
[[nodiscard]] Input load_input(const InputRequest& request, IfEmpty if_empty);

[[nodiscard]] std::vector<std::string> layer_names(const Scene& scene);

}  // namespace byway::cli
