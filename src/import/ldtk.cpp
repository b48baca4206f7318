// LDtk's projects.
#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "import/files.hpp"
#include "import/json.hpp"
#include "import/limits.hpp"
#include "import/text.hpp"
#include "import/tile_model.hpp"

namespace byway::detail {
namespace {

std::int32_t read_integer(const Json& value, std::int32_t least = -farthest_in_map) {
    const double number = value.number();
    if (std::abs(number) > farthest_in_map) {
        value.refuse_as(ErrorCode::too_large, "it is ", number, ", but the limit is ", farthest_in_map);
    }
    if (number != std::floor(number) || number < least) {
        value.refuse("must be a whole number of at least ", least, ", but is ", number);
    }
    return static_cast<std::int32_t>(number);
}

std::int32_t integer_at(const Json& object, std::string_view key, std::int32_t otherwise = 0) {
    const std::optional<Json> value = object.given(key);
    return value ? read_integer(*value) : otherwise;
}

std::vector<Json> list_at(const Json& object, std::string_view key) {
    const std::optional<Json> list = object.given(key);
    return list ? list->items() : std::vector<Json>();
}

LayerKind kind_of(const Json& type) {
    // In the order of LayerKind.
    constexpr auto types = std::to_array<std::string_view>({"Tiles", "Entities", "IntGrid", "AutoLayer"});
    return static_cast<LayerKind>(type.choice(types));
}

struct PlacedLevel {
    Json json;
    /// In pixels.
    CellRect rect;
    std::int32_t depth;
};

bool is_named(const Json& object, std::string_view name) {
    return lower_case(object.text_at("identifier")) == lower_case(name) ||
           (!name.empty() && object.text_at("iid") == name);
}

bool overlap(CellRect a, CellRect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/// Levels in a line have no place of their own, and are put end to end.
std::vector<PlacedLevel> place_levels(const Json& world, const std::vector<Json>& levels) {
    constexpr auto layouts =
        std::to_array<std::string_view>({"Free", "GridVania", "LinearHorizontal", "LinearVertical"});
    const std::optional<Json> layout = world.given("worldLayout");
    const std::string_view name = layouts[layout ? layout->choice(layouts) : 0];
    limits::map_levels.check(levels.size());
    std::vector<PlacedLevel> placed;
    std::int32_t end = 0;
    for (const Json& level : levels) {
        CellRect rect = {0, 0, read_integer(level.at("pxWid"), 1), read_integer(level.at("pxHei"), 1)};
        if (name == "LinearHorizontal") {
            rect.x = std::exchange(end, end + rect.width);
        } else if (name == "LinearVertical") {
            rect.y = std::exchange(end, end + rect.height);
        } else {
            rect.x = read_integer(level.at("worldX"));
            rect.y = read_integer(level.at("worldY"));
        }
        if (end > farthest_in_map) {
            level.refuse_as(ErrorCode::too_large, "the levels are more than ", farthest_in_map, " pixels long in all");
        }
        placed.push_back({level, rect, integer_at(level, "worldDepth")});
    }
    return placed;
}

/// Two levels that lie over each other, if any do. With `across_depths`, only those at different depths count.
std::optional<std::string> find_overlap(const std::vector<PlacedLevel>& levels, bool across_depths) {
    for (std::size_t i = 0; i < levels.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const Json& a = levels[j].json;
            const Json& b = levels[i].json;
            if (overlap(levels[j].rect, levels[i].rect) && (!across_depths || levels[j].depth != levels[i].depth)) {
                return join("the levels ", in_quotes(a.text_at("identifier")), " and ",
                            in_quotes(b.text_at("identifier")), " lie over each other");
            }
        }
    }
    return std::nullopt;
}

/// A flat map has room for one storey.
void keep_one_depth(std::vector<PlacedLevel>& levels, Warnings& warnings) {
    if (const std::optional<std::string> found = find_overlap(levels, true)) {
        const auto distance = [](const PlacedLevel& level) { return std::abs(level.depth); };
        const std::int32_t depth = std::ranges::min_element(levels, {}, distance)->depth;
        std::erase_if(levels, [&](const PlacedLevel& level) { return level.depth != depth; });
        warnings.add(*found, ", so only those at depth ", depth, " are read; name the levels to read others");
    }
}

void check_names(const std::vector<Json>& worlds, std::span<const std::string_view> names) {
    std::vector<Json> named;
    for (const Json& world : worlds) {
        std::ranges::copy(list_at(world, "levels"), std::back_inserter(named));
        if (world.given("identifier")) {
            named.push_back(world);
        }
    }
    for (const std::string_view name : names) {
        if (std::ranges::none_of(named, [&](const Json& object) { return is_named(object, name); })) {
            std::vector<std::string_view> known(named.size());
            std::ranges::transform(named, known.begin(), [](const Json& one) { return one.text_at("identifier"); });
            fail(ErrorCode::invalid_argument, "there is no level or world named ", in_quotes(name),
                 suggestion(name, known));
        }
    }
}

/// Each world has coordinates of its own, so only one is read: the first that has all the names.
std::vector<PlacedLevel> choose_levels(const Json& root, std::span<const std::string_view> names, Warnings& warnings) {
    std::vector<Json> worlds = list_at(root, "worlds");
    if (worlds.empty() || !list_at(root, "levels").empty()) {
        worlds = {root};
    }
    check_names(worlds, names);
    for (const Json& world : worlds) {
        std::vector<Json> levels = list_at(world, "levels");
        std::vector<std::string_view> wanted(names.begin(), names.end());
        std::erase_if(wanted,
                      [&](std::string_view name) { return world.given("identifier") && is_named(world, name); });
        const auto is_here = [&](std::string_view name) {
            return std::ranges::any_of(levels, [&](const Json& level) { return is_named(level, name); });
        };
        if (levels.empty() || !std::ranges::all_of(wanted, is_here)) {
            continue;
        }
        std::erase_if(levels, [&](const Json& level) {
            return !wanted.empty() && std::ranges::none_of(wanted, [&](auto name) { return is_named(level, name); });
        });
        if (names.empty() && worlds.size() > 1) {
            warnings.add("of its ", worlds.size(), " worlds only ", in_quotes(world.text_at("identifier")),
                         " is read; name another as a level to read that");
        }
        std::vector<PlacedLevel> placed = place_levels(world, levels);
        if (wanted.empty()) {
            keep_one_depth(placed, warnings);
        }
        if (const std::optional<std::string> found = find_overlap(placed, false)) {
            warnings.add(*found, ", and there the walls of both count");
        }
        return placed;
    }
    if (names.empty()) {
        fail_damaged("the project has no levels");
    }
    fail(ErrorCode::invalid_argument, "the levels to read must all be in one world");
}

class LdtkReader {
  public:
    LdtkReader(const Files& files, const std::filesystem::path& file, const Json& root,
               std::span<const std::string_view> names)
        : files_(files), file_(file) {
        const Json defs = root.at("defs");
        const double size = std::max(integer_at(root, "defaultGridSize", 16), 1);
        builder_.add_lattice({.size = {size, size}, .origin = {size / 2, size / 2}});
        read_definitions(defs);
        const std::uint32_t pixels = builder_.add_lattice({});
        for (const PlacedLevel& level : choose_levels(root, names, builder_.model.warnings)) {
            builder_.model.extents.push_back({pixels, level.rect});
            builder_.model.level_names.emplace_back(level.json.text_at("identifier"));
            within(join("level ", in_quotes(level.json.text_at("identifier"))), [&] { read_level(level); });
        }
    }

    TileModel finish() { return builder_.finish(); }

  private:
    /// A layer is one for all levels.
    struct Layer {
        std::uint32_t index = 0;
        /// By the tileset's uid and the tile's id, or by 0 and an IntGrid value.
        std::map<std::pair<std::int32_t, std::uint64_t>, std::uint32_t> stamps = {};
    };

    void read_definitions(const Json& defs) {
        for (const Json& def : list_at(defs, "layers")) {
            Layer& layer =
                layer_named(def.at("identifier").text(), kind_of(def.at(def.given("__type") ? "__type" : "type")));
            read_values(def, layer);
        }
        for (const Json& def : list_at(defs, "entities")) {
            builder_.model.defined_names.emplace_back(def.text_at("identifier"));
        }
        for (const Json& def : list_at(defs, "tilesets")) {
            for (const Json& tag : list_at(def, "enumTags")) {
                builder_.model.defined_names.emplace_back(tag.text_at("enumValueId"));
                for (const Json& id : list_at(tag, "tileIds")) {
                    tile_tags_[{integer_at(def, "uid"), id.whole()}].add_name(tag.text_at("enumValueId"));
                }
            }
        }
    }

    Layer& layer_named(std::string_view name, LayerKind kind) {
        const auto [known, is_new] = layers_.try_emplace(std::string(name));
        if (is_new) {
            known->second.index = builder_.add_layer({known->first, kind, {.names = {known->first}}});
        }
        return known->second;
    }

    /// Before LDtk 0.8 a value was its place in the list.
    void read_values(const Json& def, Layer& layer) {
        if (builder_.model.layers[layer.index].kind != LayerKind::values) {
            return;
        }
        std::map<std::int32_t, std::string_view> groups;
        for (const Json& group : list_at(def, "intGridValuesGroups")) {
            groups[integer_at(group, "uid")] = group.text_at("identifier");
        }
        std::uint64_t place = 0;
        for (const Json& value : list_at(def, "intGridValues")) {
            Labels labels;
            labels.add_name(value.text_at("identifier"));
            labels.add_name(groups[integer_at(value, "groupUid")]);
            stamp_of(layer, {0, value.whole_at("value", ++place)}, labels);
        }
    }

    std::uint32_t stamp_of(Layer& layer, std::pair<std::int32_t, std::uint64_t> key, const Labels& labels) {
        const auto [known, is_new] = layer.stamps.try_emplace(key);
        if (is_new) {
            Thing thing = {layer.index, labels};
            thing.labels.ids = {join(key.second)};
            known->second = builder_.add_tile({{builder_.add_thing(thing)}});
        }
        return known->second;
    }

    void read_level(const PlacedLevel& level) {
        if (level.json.given("layerInstances") || !level.json.given("externalRelPath")) {
            read_layers(level.json, level.rect);
            return;
        }
        const std::filesystem::path file = file_beside(file_, level.json.text_at("externalRelPath"));
        within(printable(name_of(file), 400), [&] {
            // Or thousands of levels could each repeat one large file.
            if (!level_files_.insert(file.filename()).second) {
                fail_damaged("another level has a file of this name too");
            }
            const JsonDocument document(as_utf8(decode_text(files_.read(file))), {});
            read_layers(document.root(), level.rect);
        });
    }

    void read_layers(const Json& level, CellRect rect) {
        for (const Json& instance : level.at("layerInstances").items()) {
            Layer& layer = layer_named(instance.at("__identifier").text(), kind_of(instance.at("__type")));
            const Vec2 corner = {
                1.0 * rect.x + integer_at(instance, "__pxTotalOffsetX", integer_at(instance, "pxOffsetX")),
                1.0 * rect.y + integer_at(instance, "__pxTotalOffsetY", integer_at(instance, "pxOffsetY"))};
            const LayerKind kind = builder_.model.layers[layer.index].kind;
            if (kind == LayerKind::objects) {
                for (const Json& entity : instance.at("entityInstances").items()) {
                    read_entity(entity, layer, corner);
                }
                continue;
            }
            const double size = read_integer(instance.at("__gridSize"), 1);
            TileBlock block = {
                .lattice = builder_.add_lattice({.size = {size, size}, .origin = corner + Vec2{size / 2, size / 2}}),
                .rect = {0, 0, read_integer(instance.at("__cWid"), 0), read_integer(instance.at("__cHei"), 0)},
                .limit = corner + Vec2{1.0 * rect.width, 1.0 * rect.height}};
            if (kind == LayerKind::values) {
                read_tagged_auto_tiles(instance, block, size);
                read_int_grid(instance, layer, std::move(block));
            } else {
                read_tiles(instance, layer, block, size);
            }
        }
    }

    void read_int_grid(const Json& instance, Layer& layer, TileBlock block) {
        instance.blame([&] { builder_.expect_tiles(block.rect); });
        const std::uint64_t count = cell_count(block.rect);
        if (!instance.given("intGridCsv") && instance.given("intGrid")) {
            read_listed_values(instance.at("intGrid"), layer, block);
            return;
        }
        const Json values = instance.at("intGridCsv");
        if (values.size() != count) {
            values.refuse("it has ", values.size(), " values, but __cWid and __cHei make ", count);
        }
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint64_t value = values.item(i).whole();
            block.tiles.push_back(value == 0 ? 0 : stamp_of(layer, {0, value}, {}));
        }
        builder_.model.blocks.push_back(std::move(block));
    }

    /// Older files list only the cells that have a value. Each is a block of its own, so empty ones take no memory.
    void read_listed_values(const Json& cells, Layer& layer, const TileBlock& whole) {
        for (const Json& cell : cells.items()) {
            if (cell.at("coordId").whole() >= cell_count(whole.rect)) {
                cell.refuse("it is outside the layer");
            }
            const auto index = static_cast<std::int32_t>(cell.at("coordId").whole());
            const CellRect rect = {index % whole.rect.width, index / whole.rect.width, 1, 1};
            builder_.model.blocks.push_back(
                {whole.lattice, rect, {stamp_of(layer, {0, cell.at("v").whole() + 1}, {})}, whole.limit});
        }
    }

    void read_tiles(const Json& instance, Layer& layer, const TileBlock& whole, double size) {
        const std::int32_t tileset = integer_at(instance, "__tilesetDefUid");
        for (const std::string_view key : {"gridTiles", "autoLayerTiles"}) {
            for (const Json& tile : list_at(instance, key)) {
                read_tile(tile, tileset, layer, whole, size);
            }
        }
    }

    /// The tiles that an IntGrid draws go in a layer of their own, so that a rule for the IntGrid picks its values
    /// alone.
    void read_tagged_auto_tiles(const Json& instance, const TileBlock& whole, double size) {
        const std::int32_t tileset = integer_at(instance, "__tilesetDefUid");
        const std::string name = join(instance.at("__identifier").text(), " tiles");
        for (const Json& tile : list_at(instance, "autoLayerTiles")) {
            const auto tags = tile_tags_.find({tileset, tile.whole_at("t", 0)});
            if (tags != tile_tags_.end() && !tags->second.names.empty()) {
                read_tile(tile, tileset, layer_named(name, LayerKind::auto_tiles), whole, size);
            }
        }
    }

    /// Tiles may be stacked, and an auto-layer may move them off their cells, so each is a block of its own.
    void read_tile(const Json& tile, std::int32_t tileset, Layer& layer, const TileBlock& whole, double size) {
        const Json at = tile.at("px");
        const std::pair id(tileset, tile.whole_at("t", 0));
        const CellRect rect = {round_to_int(read_integer(at.item(0)) / size),
                               round_to_int(read_integer(at.item(1)) / size), 1, 1};
        builder_.expect_tiles(rect);
        builder_.model.blocks.push_back({whole.lattice, rect, {stamp_of(layer, id, tile_tags_[id])}, whole.limit});
    }

    void read_entity(const Json& entity, const Layer& layer, Vec2 corner) {
        Thing thing = {layer.index};
        thing.labels.add_name(entity.at("__identifier").text());
        for (const Json& tag : list_at(entity, "__tags")) {
            thing.labels.add_name(tag.text());
        }
        for (const Json& field : list_at(entity, "fieldInstances")) {
            if (const std::optional<Json> value = field.given("__value");
                value && !value->is_list() && !value->is_object()) {
                thing.labels.properties[lower_case(field.text_at("__identifier"))] = lower_case(value->as_text());
            }
        }
        const auto [x, y] = entity.at("px").numbers<2>();
        const auto [across, down] = entity.given("__pivot") ? entity.at("__pivot").numbers<2>() : std::array{0.0, 0.0};
        const Vec2 size = {1.0 * integer_at(entity, "width"), 1.0 * integer_at(entity, "height")};
        const Vec2 low = corner + Vec2{x - across * size.x, y - down * size.y};
        Figure figure = {builder_.add_thing(thing)};
        if (size.x > 0 && size.y > 0) {
            figure.points = {low, low + Vec2{size.x, 0}, low + size, low + Vec2{0, size.y}};
        }
        entity.blame([&] { builder_.add_object({figure}); });
    }

    const Files& files_;
    const std::filesystem::path& file_;
    std::set<std::filesystem::path> level_files_;
    std::map<std::string, Layer> layers_;
    std::map<std::pair<std::int32_t, std::uint64_t>, Labels> tile_tags_;
    ModelBuilder builder_;
};

}  // namespace

TileModel read_ldtk(const Files& files, const std::filesystem::path& file, const Json& root,
                    std::span<const std::string_view> levels) {
    if (!root.find("defs") && root.find("layerInstances")) {
        fail(ErrorCode::unsupported, "this is one level of an LDtk project; read the project's .ldtk file instead");
    }
    return LdtkReader(files, file, root, levels).finish();
}

}  // namespace byway::detail
