// Reads models and scene files. Link `byway::import`.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string_view>

#include "byway/core.hpp"
#include "byway/mesh.hpp"
#include "byway/scene.hpp"

namespace byway {

/// What is set here wins over a scene file's `bake` block.
struct ImportOptions {
    /// Multiplies the geometry. Settings and points are in world units, after this.
    std::optional<double> scale = std::nullopt;
    /// Which of the file's axes points up. The scene keeps the file's axes.
    std::optional<Space> space = std::nullopt;
};

namespace detail {
struct LevelData;
}

/// What a file holds.
class Level {
  public:
    /// Reads a model (.obj .gltf .glb .fbx .ply .stl) or a scene file (.json). The names of objects, groups, nodes and
    /// materials become layers. An error names the file, the place in it and the cause. It never throws.
    static Result<Level> read(const std::filesystem::path& file, const ImportOptions& options = {});

    Level(Level&& other) noexcept;
    Level& operator=(Level&& other) noexcept;
    ~Level();

    [[nodiscard]] Scene& scene();
    [[nodiscard]] const Scene& scene() const;
    /// The defaults, changed by a scene file's `bake` block.
    [[nodiscard]] BakeSettings settings() const;
    /// The `threads` of that block, or 0.
    [[nodiscard]] int threads() const;
    /// What was skipped, and why.
    [[nodiscard]] std::size_t warning_count() const;
    [[nodiscard]] std::string_view warning(std::size_t index) const;

  private:
    explicit Level(detail::LevelData* data) : data_(data) {}
    detail::LevelData* data_;
};

}  // namespace byway
