// Tiled's objects and tilesets, and the files that maps share them through.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "import/tile_model.hpp"
#include "import/tiled_node.hpp"

namespace byway::detail {

struct Tileset;

/// A tileset as one map or template numbers it.
struct TilesetUse {
    std::uint32_t first_gid = 1;
    const Tileset* tileset = nullptr;
};

/// From the coordinates of objects to pixels. On an isometric map they run along the diamonds' sides, and a tile's
/// height is one tile on either.
struct Projection {
    Vec2 x_axis = {1, 0};
    Vec2 y_axis = {0, 1};
    Vec2 origin = {0, 0};

    static Projection isometric(Vec2 tile_size, Vec2 origin);
    [[nodiscard]] Vec2 apply(Vec2 point) const { return origin + x_axis * point.x + y_axis * point.y; }
};

struct TiledObject {
    enum class Form : std::uint8_t { rectangle, ellipse, capsule, polygon, polyline, point };

    Form form = Form::rectangle;
    Vec2 position = {0, 0};
    Vec2 size = {0, 0};
    /// In degrees, clockwise on the screen.
    double rotation = 0;
    std::vector<Vec2> points = {};
    std::string type = {};
    std::string name = {};
    std::map<std::string, std::string> properties = {};
    std::uint32_t gid = 0;
    /// If the gid is a template's, and not the map's.
    const std::vector<TilesetUse>* tilesets = nullptr;
    /// Why its template cannot be used.
    std::optional<Problem> flaw = std::nullopt;

    [[nodiscard]] Labels labels() const;
    /// In pixels, with no thing set.
    [[nodiscard]] Figure figure(const Projection& projection) const;
};

struct TileShape {
    Labels labels;
    /// From the top left corner of the tile's picture.
    Figure figure;
    std::optional<Problem> flaw;
};

struct TilesetTile {
    Labels labels = {};
    /// Of its own picture, if it has one.
    std::optional<Vec2> size = std::nullopt;
    std::vector<TileShape> shapes = {};
};

struct Tileset {
    std::string name;
    std::map<std::string, std::string> properties;
    Vec2 tile_size = {0, 0};
    Vec2 offset = {0, 0};
    /// The point of a tile object's picture that its position gives, from 0 to 1.
    std::optional<Vec2> alignment;
    /// Whether pictures are drawn at the size of the map's cells, and whether a resized one keeps its proportions.
    bool fits_cell = false;
    bool keeps_aspect = false;
    /// The ids below this are there, besides those in `tiles`.
    std::uint32_t count = UINT32_MAX;
    /// Tiled cuts the image up afresh when it opens a map, but does not save the new count to a tileset's own file.
    bool may_have_grown = false;
    std::map<std::uint32_t, TilesetTile> tiles;
    /// Why its file cannot be read.
    std::optional<Problem> flaw;
};

/// Reads each file once. What it returns lives as long as it does. `file` is always the one that the node is in.
class TiledAssets {
  public:
    explicit TiledAssets(const Files& files) : files_(files) {}

    /// Those of a map, by their first gids.
    std::vector<TilesetUse> read_tilesets(const std::vector<TiledNode>& nodes, const std::filesystem::path& file);
    TiledObject read_object(const TiledNode& node, const std::filesystem::path& file);

  private:
    struct Template {
        TiledObject object;
        std::vector<TilesetUse> tilesets;
    };

    Tileset read_tileset(const TiledNode& node, const std::filesystem::path& file);
    TilesetTile read_tile(const TiledNode& node, const TiledNode& tileset, const std::filesystem::path& file);
    const Tileset& tileset_at(const std::filesystem::path& file);
    const TiledObject& template_at(const std::filesystem::path& file);
    /// Gives `read` the root of a file, and returns the problem if there is one.
    template <typename Read>
    std::optional<Problem> open(const std::filesystem::path& file, std::string_view kind, const Read& read);

    const Files& files_;
    std::vector<std::unique_ptr<Tileset>> embedded_;
    std::map<std::filesystem::path, Tileset> tilesets_;
    std::map<std::filesystem::path, Template> templates_;
    std::size_t open_files_ = 0;
    /// Of the collision shapes of all tilesets. Each may be a copy of a large template.
    std::uint64_t corners_ = 0;
    std::uint64_t label_bytes_ = 0;
};

/// Clockwise on the screen, about zero.
Vec2 turned(Vec2 point, double degrees);

}  // namespace byway::detail
