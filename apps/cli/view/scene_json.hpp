// Writes scene files that say what a command line said.
#pragma once

#include <nlohmann/json.hpp>

#include "source.hpp"

namespace byway::cli {

using SceneJson = nlohmann::ordered_json;

/// For a model or a tile map of this name, or with no name for a .map.
[[nodiscard]] SceneJson wrapping_scene(const Level& level, std::string_view name, MapKind kind);
/// `level` is what was read with those flags.
void write_flags(SceneJson& scene, const Level& level, MapKind kind, const InputRequest& request);
/// Those of `--jumps` become ordinary links, which can be edited.
void write_generated_links(SceneJson& scene, const NavMesh& mesh);
/// With a line for each entry of a list.
[[nodiscard]] std::string text_of(const SceneJson& scene);

}  // namespace byway::cli
