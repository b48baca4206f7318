// From the INPUT of any command to a navmesh.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "byway/explain.hpp"
#include "byway/import.hpp"
#include "byway/mesh.hpp"
#include "settings.hpp"
#include "values.hpp"

namespace byway::cli {

/// The user data of a generated link. That of any other is its place in the scene file's list.
inline constexpr std::uint64_t generated_link = UINT64_MAX;

/// A file, and the settings that were given as flags.
struct InputRequest {
    std::filesystem::path file;
    /// In the order of `number_settings`.
    std::array<std::optional<double>, number_settings.size()> numbers;
    std::optional<double> scale;
    std::optional<Space> space;
    bool two_sided = false;
    std::optional<std::array<TypedPoint, 2>> volume;
    std::vector<std::string> ignored_layers;
    std::vector<TypedPoint> keep_from;
    std::optional<int> threads;
    /// Each is a radius, and perhaps a height, a climb and a slope.
    std::vector<std::vector<double>> added_sizes;
    std::optional<int> size;
    /// Set if links are to be generated.
    std::optional<JumpSettings> jumps;
};

struct Input {
    std::filesystem::path file;
    NavMesh mesh = {};
    /// The size that was asked about.
    int size = 0;
    /// A baked file has none.
    std::optional<Level> level = std::nullopt;
    /// The bake alone, without reading.
    double bake_seconds = 0;

    /// What the mesh was baked from, or null.
    [[nodiscard]] const Scene* scene() const { return level && !level->polygons() ? &level->scene() : nullptr; }
    [[nodiscard]] Space space() const { return level ? level->scene().space() : mesh.space(); }
    /// The mesh's settings, with the body of `size`.
    [[nodiscard]] BakeSettings settings() const;
};

/// What a command does with the mesh. One that is to be saved must have ground, and its first size is the one asked
/// for.
enum class Purpose : std::uint8_t { save, look };

/// Reads the file. That is enough to know its space, so a slip in a point or a query need not cost a bake.
[[nodiscard]] Input read_input(const InputRequest& request);
/// Bakes what is not baked yet, and chooses the size. Warnings go to standard error.
void finish_input(Input& input, const InputRequest& request, Purpose purpose);
/// Both of those.
[[nodiscard]] Input load_input(const InputRequest& request, Purpose purpose);

[[nodiscard]] std::vector<std::string> layer_names(const Scene& scene);
/// By area number.
[[nodiscard]] std::vector<std::string> area_names(const NavMesh& mesh);

}  // namespace byway::cli
