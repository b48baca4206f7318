// Bakes a large level in shards, which any number of machines can make, and merges them. Link `byway::import`.
// A lite build has none of this. docs/worlds.md is the manual.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

#include "byway/import.hpp"

namespace byway {

namespace detail {
struct WorldData;
struct ShardSetData;
}  // namespace detail

/// How `World::open` reads a level.
struct WorldOptions {
    /// As for `Level::read`, but from the disk only. Rules that say `ignored` also leave out the layers of models.
    ImportOptions import = {};
    /// The folder for finished tiles and for what is known of each model. It is made if need be, and any number of
    /// processes and levels may share it. If empty, nothing is kept.
    std::filesystem::path cache = {};
    /// Called as the models are surveyed. Return false to cancel.
    bool (*progress)(std::size_t done, std::size_t total, void* user) = nullptr;
    void* user = nullptr;
};

/// One of the parts into which a bake is split. Each is a compact region, with about as much work as the others.
struct Shard {
    /// From 1 to `count`.
    std::uint32_t number = 1;
    /// Up to 1,000,000. It may be more than there are groups.
    std::uint32_t count = 1;
};

/// What a bake had to do. Tiles are baked and kept in groups of 4 by 4.
struct WorldWork {
    std::uint64_t groups = 0;
    /// The others were in the cache.
    std::uint64_t groups_baked = 0;
    /// How many times a model's file was read for that.
    std::uint64_t models_read = 0;
};

/// A level whose models stay on the disk until a tile needs them. Its const members may run on any number of threads.
class World {
  public:
    /// Takes any level that is baked into a navmesh. Models that the cache does not know are read, one at a time, for
    /// their bounds and hashes. An error names the file. No member throws.
    static Result<World> open(const std::filesystem::path& file, const WorldOptions& options = {});

    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    /// As a Level's.
    [[nodiscard]] BakeSettings settings() const;
    [[nodiscard]] MapKind kind() const;
    [[nodiscard]] int threads() const;
    /// Which way is up in the level.
    [[nodiscard]] Space space() const;
    /// As `Scene::keep_reachable_from`.
    void keep_reachable_from(Vec3 point);

    /// How many groups of tiles all shards have together.
    [[nodiscard]] Result<std::uint64_t> group_count(const BakeSettings& settings) const;
    /// Writes a shard's file, whole or not at all. Progress is counted in groups. A bake that is cancelled or killed
    /// leaves its finished groups in the cache.
    Result<WorldWork> bake_shard(Shard shard, const std::filesystem::path& output, const BakeSettings& settings,
                                 const BakeOptions& options = {}) const;
    /// The mesh that `Level::bake` gives, by way of the cache.
    Result<NavMesh> bake(const BakeSettings& settings, const BakeOptions& options = {}, WorldWork* work = nullptr);

    /// As a Level's.
    [[nodiscard]] std::size_t warning_count() const;
    [[nodiscard]] std::string_view warning(std::size_t index) const;

  private:
    explicit World(detail::WorldData* data) : data_(data) {}
    detail::WorldData* data_;
};

/// All the shards of one bake. They need neither the level nor the cache, but must stay on the disk while this lives.
class ShardSet {
  public:
    /// In any order. A shard that is missing, doubled, damaged, or of other settings or another level is an error that
    /// names it. No member throws.
    static Result<ShardSet> open(std::span<const std::filesystem::path> files);
    /// Whether the bytes start as a shard's file does.
    static bool is_shard(std::span<const std::byte> bytes);

    ShardSet(ShardSet&& other) noexcept;
    ShardSet& operator=(ShardSet&& other) noexcept;
    ~ShardSet();

    /// The mesh that `Level::bake` gives, which saves as the same bytes.
    Result<NavMesh> merge(const BakeOptions& options = {});
    /// Writes that mesh as a folder for streaming, with only a few groups in memory at a time, and returns how many
    /// tiles it has. `base.byway` holds the settings, obstacles and links, and each `COLUMN_ROW.byway` a tile for
    /// `MeshEdit::load_tiles`. There are no landmarks. An earlier folder is replaced once the new one is whole, and one
    /// that holds any other file is an error.
    Result<std::uint64_t> write_tiles(const std::filesystem::path& folder, const BakeOptions& options = {}) const;

    /// The links that found no ground in the last `merge`.
    [[nodiscard]] std::size_t warning_count() const;
    [[nodiscard]] std::string_view warning(std::size_t index) const;

  private:
    explicit ShardSet(detail::ShardSetData* data) : data_(data) {}
    detail::ShardSetData* data_;
};

}  // namespace byway
