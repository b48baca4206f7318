// A tile map as its file has it, whichever editor wrote it. Lengths are in its pixels, with y down.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "import/problem.hpp"
#include "import/tile_lattice.hpp"

namespace byway::detail {

class Files;
class Json;
class TiledNode;

/// What rules and the guess know something by.
struct Labels {
    /// Types, classes, names and tags, the most telling first.
    std::vector<std::string> names = {};
    /// Ways to write the id of a tile or an IntGrid value.
    std::vector<std::string> ids = {};
    /// In lower case.
    std::map<std::string, std::string> properties = {};

    /// Passes over an empty one.
    void add_name(std::string_view name);
    /// Takes what `other` has and this has not.
    void inherit(const Labels& other);

    /// Roughly what they take in memory.
    [[nodiscard]] std::uint64_t bytes() const;

    friend auto operator<=>(const Labels&, const Labels&) = default;
};

/// `auto_tiles` are drawn by LDtk's rules from another layer.
enum class LayerKind : std::uint8_t { tiles, objects, values, auto_tiles };

struct MapLayer {
    std::string name;
    LayerKind kind = LayerKind::tiles;
    /// With those of its groups.
    Labels labels = {};
};

/// All the things in one layer that have the same labels. Rules give a role to each.
struct Thing {
    std::uint32_t layer = 0;
    Labels labels = {};
    bool is_collision_shape = false;
    /// Why its shape and labels are not known, such as a missing tileset. That matters only if it is used.
    std::optional<Problem> flaw = std::nullopt;
    /// How many are placed.
    std::uint64_t count = 0;
};

struct Figure {
    std::uint32_t thing = 0;
    /// None for the whole of a cell, and for an object that is only a point.
    std::vector<Vec2> points = {};
    bool is_closed = true;
};

/// A tile or an object, with the collision shapes that stand for it when it is solid.
struct Stamp {
    Figure whole;
    std::vector<Figure> collision_shapes = {};
};

struct TileBlock {
    std::uint32_t lattice = 0;
    /// In the file's columns and rows.
    CellRect rect = {};
    /// Row by row: 0 for none, or one more than a place in `TileModel::tiles`.
    std::vector<std::uint32_t> tiles = {};
    /// Where square tiles are cut off, on the right and at the bottom.
    Vec2 limit = {infinity, infinity};
};

/// A part of the map's own extent.
struct MapExtent {
    std::uint32_t lattice = 0;
    CellRect rect = {};
};

struct TileModel {
    /// The first is the map's own. The others are moved, or have another size.
    std::vector<TileLattice> lattices;
    Stagger stagger;
    std::vector<MapExtent> extents;
    std::vector<MapLayer> layers;
    std::vector<Thing> things;
    /// Their points are from the middle of a cell.
    std::vector<Stamp> tiles;
    std::vector<TileBlock> blocks;
    std::vector<Stamp> objects;
    /// Types that the file defines, whether or not any is placed.
    std::vector<std::string> defined_names;
    std::vector<std::string> level_names;
    Warnings warnings;
};

/// Fills a model, within the limits.
class ModelBuilder {
  public:
    TileModel model;

    /// These return a place in the model's list.
    std::uint32_t add_lattice(const TileLattice& lattice);
    std::uint32_t add_layer(MapLayer layer);
    /// One that is there already is used again.
    std::uint32_t add_thing(const Thing& thing);
    /// Returns what a block holds for it.
    std::uint32_t add_tile(Stamp tile);
    void add_object(Stamp object);
    /// To be called before a block's tiles are unpacked.
    void expect_tiles(CellRect rect);
    /// Counts the things.
    TileModel finish();

  private:
    void check_points(const Stamp& stamp);

    std::map<std::tuple<std::uint32_t, bool, Labels, std::string>, std::uint32_t> things_;
    std::uint64_t tile_count_ = 0;
    std::uint64_t point_count_ = 0;
    std::uint64_t label_bytes_ = 0;
};

/// No size or position in a tile map is further from 0 than this, in pixels or in cells, so sums of a few fit 32 bits.
inline constexpr std::int32_t farthest_in_map = 100'000'000;

TileModel read_tiled(const Files& files, const std::filesystem::path& file, const TiledNode& root);
/// `levels` are names of levels or of a world.
TileModel read_ldtk(const Files& files, const std::filesystem::path& file, const Json& root,
                    std::span<const std::string_view> levels);

}  // namespace byway::detail
