// From the INPUT of a command to a navmesh, and what the other kinds of map keep of theirs.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "byway/mesh.hpp"
#include "source.hpp"

namespace byway::cli {

/// The user data of a generated link. That of any other is its place in the scene file's list.
inline constexpr std::uint64_t generated_link = UINT64_MAX;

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

struct GridInput {
    std::filesystem::path file;
    Grid grid;
    /// A baked file has none.
    std::optional<Level> level;
    double bake_seconds = 0;
};

struct GraphInput {
    std::filesystem::path file;
    Graph graph;
    double bake_seconds = 0;
};

struct JumpMapInput {
    std::filesystem::path file;
    JumpMap map;
    /// A baked file has none.
    std::optional<Level> level;
    double bake_seconds = 0;
};

/// What a command does with the mesh. One that is to be saved must have ground, and its first size is the one asked
/// for.
enum class Purpose : std::uint8_t { save, look };

/// Bakes nothing yet. It is enough to know the space, so a slip in a point or a query need not cost a bake.
[[nodiscard]] Input start_input(Source source, const InputRequest& request);
/// The same from the file, for a command that takes only a mesh. Any other kind is a UsageError.
[[nodiscard]] Input read_mesh_input(const InputRequest& request, const GivenFlags& given, std::string_view command);
void require_mesh(MapKind kind, const InputRequest& request, std::string_view command);
/// Bakes what is not baked yet, and chooses the size. Warnings go to standard error.
void finish_input(Input& input, const InputRequest& request, Purpose purpose);

/// By area number.
[[nodiscard]] std::vector<std::string> area_names(const NavMesh& mesh);

}  // namespace byway::cli
