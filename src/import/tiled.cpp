// Tiled's maps. Things are placed where the editor draws them.
#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <unordered_map>

#include "import/limits.hpp"
#include "import/text.hpp"
#include "import/tile_model.hpp"
#include "import/tiled_assets.hpp"

namespace byway::detail {
namespace {

constexpr std::uint32_t flipped_x = 0x80000000;
constexpr std::uint32_t flipped_y = 0x40000000;
/// On a hexagonal map it is a turn of 60 degrees instead.
constexpr std::uint32_t transposed = 0x20000000;
constexpr std::uint32_t turned_120 = 0x10000000;
constexpr std::uint32_t number_bits = 0x0FFFFFFF;

enum class Orientation : std::uint8_t { orthogonal, isometric, staggered, hexagonal };

std::size_t choice(const TiledNode& node, const char* key, std::span<const std::string_view> names) {
    const std::string_view name = trimmed(node.text(key));
    const auto found = name.empty() ? names.begin() : std::ranges::find(names, name);
    if (found == names.end()) {
        node.raise(ErrorCode::unsupported,
                   join("the ", key, " ", in_quotes(name), " is not read", suggestion(name, names)));
    }
    return static_cast<std::size_t>(found - names.begin());
}

Stagger read_stagger(const TiledNode& map) {
    const bool is_x = choice(map, "staggeraxis", std::to_array<std::string_view>({"y", "x"})) == 1;
    return {is_x ? Stagger::Axis::x : Stagger::Axis::y,
            choice(map, "staggerindex", std::to_array<std::string_view>({"odd", "even"})) == 1};
}

/// For hexagons too. Tiled rounds the slanted sides down to whole pixels.
TileLattice staggered_lattice(const TiledNode& map, bool is_hexagonal) {
    const Stagger stagger = read_stagger(map);
    const bool is_x = stagger.axis == Stagger::Axis::x;
    const std::int32_t side = is_hexagonal ? map.integer("hexsidelength", 0, 0) : 0;
    const auto rounded = [&](const char* key, std::int32_t straight) {
        const std::int32_t size = map.integer(key, std::max(2, straight));
        return static_cast<double>(size - (size - straight) % 2);
    };
    const Vec2 size = {rounded("tilewidth", is_x ? side : 0), rounded("tileheight", is_x ? 0 : side)};
    const Vec2 shift = is_x ? Vec2{0, size.y / 2} : Vec2{size.x / 2, 0};
    const CellShape rows = stagger.is_even ? CellShape::hex_even_rows : CellShape::hex_odd_rows;
    const CellShape columns = stagger.is_even ? CellShape::hex_even_columns : CellShape::hex_odd_columns;
    const CellShape hexagons = is_x ? columns : rows;
    return {is_hexagonal ? hexagons : CellShape::isometric_down, size, 1.0 * side,
            size * 0.5 + shift * (stagger.is_even ? 1 : 0)};
}

TileLattice read_lattice(const TiledNode& map, Orientation orientation) {
    if (orientation == Orientation::staggered || orientation == Orientation::hexagonal) {
        return staggered_lattice(map, orientation == Orientation::hexagonal);
    }
    const Vec2 size = {1.0 * map.integer("tilewidth", 1), 1.0 * map.integer("tileheight", 1)};
    if (orientation == Orientation::isometric) {
        return {CellShape::isometric_down, size, 0, {map.integer("height", 0, 0) * size.x / 2, size.y / 2}};
    }
    return {CellShape::square, size, 0, size * 0.5};
}

/// A tile, as a gid finds it. It has either a tileset or a flaw.
struct FoundTile {
    const Tileset* tileset = nullptr;
    const TilesetTile* tile = nullptr;
    Labels labels = {};
    Vec2 size = {0, 0};
    bool is_past_count = false;
    std::optional<Problem> flaw = std::nullopt;
};

FoundTile find_tile(std::uint32_t gid, const std::vector<TilesetUse>& tilesets, Vec2 cell_size) {
    static const TilesetTile plain;
    const std::uint32_t number = gid & number_bits;
    const auto after = std::ranges::upper_bound(tilesets, number, {}, &TilesetUse::first_gid);
    const Tileset* tileset = after == tilesets.begin() ? nullptr : after[-1].tileset;
    if (tileset != nullptr && tileset->flaw) {
        return {.flaw = tileset->flaw};
    }
    const std::uint32_t id = tileset != nullptr ? number - after[-1].first_gid : 0;
    const bool is_past_count = tileset != nullptr && id >= tileset->count && !tileset->tiles.contains(id);
    if (tileset == nullptr || (is_past_count && !tileset->may_have_grown)) {
        return {.flaw = Problem(ErrorCode::damaged_data, join("the gid ", number, " is in none of the tilesets"))};
    }
    const TilesetTile& tile = tileset->tiles.contains(id) ? tileset->tiles.at(id) : plain;
    FoundTile found = {tileset, &tile, tile.labels, tile.size.value_or(tileset->tile_size), is_past_count};
    found.labels.inherit({.ids = {join(id), join(tileset->name, "#", id)}, .properties = tileset->properties});
    found.size = found.size.x > 0 && found.size.y > 0 ? found.size : cell_size;
    return found;
}

/// From a tile's own pixels to those of the box that it is drawn in, whose bottom left corner is at zero.
Projection picture_projection(const FoundTile& found, std::uint32_t gid, Vec2 box, bool is_hexagonal) {
    Vec2 scale = {box.x / found.size.x, box.y / found.size.y};
    if (found.tileset->keeps_aspect) {
        scale.x = scale.y = std::min(scale.x, scale.y);
    }
    const bool is_transposed = (gid & transposed) != 0 && !is_hexagonal;
    const double degrees = ((gid & transposed) != 0 ? 60 : 0) + ((gid & turned_120) != 0 ? 120 : 0);
    const auto flipped = [&](Vec2 way) {
        way = is_transposed ? Vec2{way.y, way.x} : way;
        way = {(gid & flipped_x) != 0 ? -way.x : way.x, (gid & flipped_y) != 0 ? -way.y : way.y};
        return is_hexagonal ? turned(way, degrees) : way;
    };
    const Vec2 half = is_transposed ? Vec2{box.y / 2, -box.x / 2} : Vec2{box.x / 2, -box.y / 2};
    const Vec2 middle = half + Vec2{found.tileset->offset.x * scale.x, found.tileset->offset.y * scale.y};
    Projection projection = {flipped({scale.x, 0}), flipped({0, scale.y})};
    projection.origin = middle - projection.apply(found.size * 0.5);
    return projection;
}

/// Whether an outline is the box of this size round zero.
bool is_cell(const Figure& figure, Vec2 size) {
    const std::vector<Vec2>& points = figure.points;
    const auto is_corner = [&](Vec2 point) {
        return std::abs(point.x) == size.x / 2 && std::abs(point.y) == size.y / 2;
    };
    return figure.is_closed && points.size() == 4 && std::ranges::all_of(points, is_corner) &&
           std::abs(cross(points[2] - points[0], points[3] - points[1])) == 2 * size.x * size.y;
}

/// What a group hands down.
struct Nest {
    Labels labels = {};
    Vec2 offset = {0, 0};
    std::size_t depth = 0;
};

class TiledReader {
  public:
    TiledReader(const Files& files, const std::filesystem::path& file, const TiledNode& map)
        : file_(file),
          orientation_(static_cast<Orientation>(
              choice(map, "orientation",
                     std::to_array<std::string_view>({"orthogonal", "isometric", "staggered", "hexagonal"})))),
          lattice_(read_lattice(map, orientation_)),
          is_infinite_(map.flag("infinite")),
          declared_{0, 0, map.integer("width", is_infinite_ ? 0 : 1), map.integer("height", is_infinite_ ? 0 : 1)},
          assets_(files) {
        if (!is_infinite_) {
            map.blame([&] { check_extent(declared_); });
        }
        builder_.add_lattice(lattice_);
        builder_.model.stagger = orientation_ == Orientation::staggered ? read_stagger(map) : Stagger();
        tilesets_ = assets_.read_tilesets(map.list("tileset"), file);
        note_tilesets();
        read_layers(map, {});
        const CellRect extent = is_infinite_ && painted_.width > 0 ? moved_with_first_layer(painted_) : declared_;
        within(join("its tiles span ", extent.width, " columns and ", extent.height, " rows"),
               [&] { check_extent(extent); });
        builder_.model.extents = {{0, extent}};
    }

    TileModel finish() { return builder_.finish(); }

  private:
    static void check_extent(CellRect rect) {
        limits::map_side.check(static_cast<std::uint64_t>(std::max(rect.width, rect.height)));
        limits::map_cells.check(cell_count(rect));
    }

    void note_tilesets() {
        std::set<const Tileset*> seen;
        for (const TilesetUse& use : tilesets_) {
            if (!seen.insert(use.tileset).second) {
                continue;
            }
            for (const auto& [id, tile] : use.tileset->tiles) {
                std::ranges::copy(tile.labels.names, std::back_inserter(builder_.model.defined_names));
            }
        }
    }

    void read_layers(const TiledNode& parent, const Nest& outer) {
        parent.blame([&] { limits::group_depth.check(outer.depth); });
        for (const TiledNode& node : parent.layers()) {
            Nest nest = {{.properties = node.properties()},
                         outer.offset + Vec2{node.number("offsetx", 0), node.number("offsety", 0)},
                         outer.depth + 1};
            const std::string name(node.text("name"));
            nest.labels.add_name(name);
            nest.labels.add_name(node.text("class"));
            nest.labels.inherit(outer.labels);
            if (node.kind() == "group") {
                read_layers(node, nest);
            } else if (node.kind() == "tilelayer") {
                const std::uint32_t layer = builder_.add_layer({name, LayerKind::tiles, nest.labels});
                within(join("layer ", in_quotes(name)), [&] { read_tiles(node, layer, nest.offset); });
            } else if (node.kind() == "objectgroup") {
                const std::uint32_t layer = builder_.add_layer({name, LayerKind::objects, nest.labels});
                within(join("layer ", in_quotes(name)), [&] { read_objects(node, layer, nest.offset); });
            } else if (node.kind() != "imagelayer") {
                node.refuse("a layer's type must be tilelayer, objectgroup, imagelayer or group, but is ",
                            in_quotes(node.kind()));
            }
        }
    }

    void read_tiles(const TiledNode& node, std::uint32_t layer, Vec2 offset) {
        TileLattice moved = lattice_;
        moved.origin = moved.origin + offset;
        const std::uint32_t lattice = builder_.add_lattice(moved);
        const TiledNode data = node.data();
        const Cell corner = {node.integer("x", -farthest_in_map, 0), node.integer("y", -farthest_in_map, 0)};
        stamps_.clear();
        const std::vector<TiledNode> chunks = data.list("chunk");
        for (const TiledNode& chunk : chunks) {
            const CellRect rect = {corner.x + chunk.integer("x", -farthest_in_map),
                                   corner.y + chunk.integer("y", -farthest_in_map), chunk.integer("width", 0),
                                   chunk.integer("height", 0)};
            chunk.blame([&] { builder_.expect_tiles(rect); });
            add_block({lattice, rect, chunk.gids(data, cell_count(rect))}, layer);
        }
        if (chunks.empty() && (!is_infinite_ || data.has_tiles())) {
            const CellRect rect = {corner.x, corner.y, node.integer("width", 0, declared_.width),
                                   node.integer("height", 0, declared_.height)};
            node.blame([&] { builder_.expect_tiles(rect); });
            add_block({lattice, rect, data.gids(data, cell_count(rect))}, layer);
        }
    }

    /// The lowest layer is the ground. Those over it are often raised, as roofs are, which must not add ground. Half a
    /// cell counts as none, since dual-grid art is moved by that much. Zigzag rows and columns cannot move by cells.
    [[nodiscard]] CellRect moved_with_first_layer(CellRect rect) const {
        if (orientation_ != Orientation::orthogonal && orientation_ != Orientation::isometric) {
            return rect;
        }
        const auto whole = [](double steps) {
            const double cells = std::min(std::ceil(std::abs(steps) - 0.5), 1.0 * farthest_in_map);
            return static_cast<std::int32_t>(std::copysign(cells, steps));
        };
        const TileModel& model = builder_.model;
        const Vec2 steps = lattice_.steps_to(model.lattices[model.blocks.front().lattice].origin);
        return {rect.x + whole(steps.x), rect.y + whole(steps.y), rect.width, rect.height};
    }

    /// The block comes with gids.
    void add_block(TileBlock block, std::uint32_t layer) {
        if (block.tiles.empty()) {
            return;
        }
        auto tile = block.tiles.begin();
        for (std::int32_t y = 0; y < block.rect.height; ++y) {
            for (std::int32_t x = 0; x < block.rect.width; ++x, ++tile) {
                *tile = (*tile & number_bits) == 0 ? 0 : stamp_of(*tile, layer);
                if (is_infinite_ && *tile != 0) {
                    painted_ = united(painted_, {block.rect.x + x, block.rect.y + y, 1, 1});
                }
            }
        }
        builder_.model.blocks.push_back(std::move(block));
    }

    std::uint32_t stamp_of(std::uint32_t gid, std::uint32_t layer) {
        const auto [known, is_new] = stamps_.try_emplace(gid);
        if (is_new) {
            known->second = builder_.add_tile(cell_stamp(gid, layer));
        }
        return known->second;
    }

    Stamp cell_stamp(std::uint32_t gid, std::uint32_t layer) {
        const FoundTile found = find_tile(gid, tilesets_, lattice_.size);
        if (found.tileset == nullptr) {
            return {{builder_.add_thing({.layer = layer, .flaw = found.flaw})}};
        }
        const Vec2 box = found.tileset->fits_cell ? lattice_.size : found.size;
        Projection projection = picture_projection(found, gid, box, lattice_.is_hexagonal());
        projection.origin = projection.origin + Vec2{-lattice_.size.x / 2, lattice_.size.y / 2};
        Stamp stamp = tile_stamp(found, {layer, found.labels}, projection);
        // The picture of a diamond or a hexagon has corners that are not the tile's.
        if (lattice_.shape != CellShape::square || is_cell(stamp.whole, lattice_.size)) {
            stamp.whole.points.clear();
        }
        for (Figure& shape : stamp.collision_shapes) {
            if (lattice_.shape == CellShape::square && is_cell(shape, lattice_.size)) {
                shape.points.clear();
            }
        }
        return stamp;
    }

    Stamp tile_stamp(const FoundTile& found, const Thing& thing, const Projection& projection) {
        if (found.is_past_count && grown_.insert(found.tileset).second) {
            builder_.model.warnings.add(
                "the map uses more than the ", found.tileset->count, " tiles of the tileset ",
                in_quotes(found.tileset->name),
                ", and the others are read as plain tiles; if its image has grown, save the tileset again");
        }
        const auto placed = [&](Figure figure, const Thing& owner) {
            figure.thing = builder_.add_thing(owner);
            for (Vec2& point : figure.points) {
                point = projection.apply(point);
            }
            return figure;
        };
        Stamp stamp = {placed({.points = {{0, 0}, {found.size.x, 0}, found.size, {0, found.size.y}}}, thing)};
        for (const TileShape& shape : found.tile->shapes) {
            Thing part = {thing.layer, shape.labels, true, shape.flaw};
            part.labels.inherit(thing.labels);
            stamp.collision_shapes.push_back(placed(shape.figure, part));
        }
        return stamp;
    }

    void read_objects(const TiledNode& node, std::uint32_t layer, Vec2 offset) {
        const Projection projection = orientation_ == Orientation::isometric
                                          ? Projection::isometric(lattice_.size, offset + Vec2{lattice_.origin.x, 0})
                                          : Projection{.origin = offset};
        for (const TiledNode& child : node.list("object")) {
            const TiledObject object = assets_.read_object(child, file_);
            child.blame([&] { builder_.add_object(object_stamp(object, layer, projection)); });
        }
    }

    Stamp object_stamp(const TiledObject& object, std::uint32_t layer, const Projection& projection) {
        Thing thing = {.layer = layer, .labels = object.labels(), .flaw = object.flaw};
        if (!thing.flaw && (object.gid & number_bits) != 0) {
            const FoundTile found =
                find_tile(object.gid, object.tilesets != nullptr ? *object.tilesets : tilesets_, lattice_.size);
            thing.labels.inherit(found.labels);
            thing.flaw = found.flaw;
            if (found.tileset != nullptr) {
                return tile_stamp(found, thing, object_projection(object, found, projection.apply(object.position)));
            }
        }
        Figure figure = object.figure(projection);
        figure.thing = builder_.add_thing(thing);
        return {figure};
    }

    /// A tile object stays upright on an isometric map.
    [[nodiscard]] Projection object_projection(const TiledObject& object, const FoundTile& found, Vec2 pivot) const {
        const Vec2 box = {object.size.x != 0 ? object.size.x : found.size.x,
                          object.size.y != 0 ? object.size.y : found.size.y};
        const Vec2 alignment =
            found.tileset->alignment.value_or(Vec2{orientation_ == Orientation::isometric ? 0.5 : 0, 1});
        const Projection picture = picture_projection(found, object.gid, box, lattice_.is_hexagonal());
        const Vec2 corner = {-alignment.x * box.x, (1 - alignment.y) * box.y};
        return {turned(picture.x_axis, object.rotation), turned(picture.y_axis, object.rotation),
                pivot + turned(picture.origin + corner, object.rotation)};
    }

    const std::filesystem::path& file_;
    Orientation orientation_;
    TileLattice lattice_;
    bool is_infinite_;
    CellRect declared_;
    /// The bounds of an infinite map's tiles.
    CellRect painted_;
    TiledAssets assets_;
    std::vector<TilesetUse> tilesets_;
    /// Those of which a warning has said that they have too few tiles.
    std::set<const Tileset*> grown_;
    /// By gid, for the layer that is being read.
    std::unordered_map<std::uint32_t, std::uint32_t> stamps_;
    ModelBuilder builder_;
};

}  // namespace

TileModel read_tiled(const Files& files, const std::filesystem::path& file, const TiledNode& root) {
    root.expect_kind("map");
    return TiledReader(files, file, root).finish();
}

}  // namespace byway::detail
