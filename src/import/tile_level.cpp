#include "import/tile_level.hpp"

#include "import/decoded.hpp"
#include "import/json.hpp"
#include "import/matrix.hpp"
#include "import/text.hpp"
#include "import/tiled_node.hpp"

namespace byway::detail {
namespace {

bool is_ldtk(const Json& root) { return root.find("defs") || root.find("layerInstances") || root.find("jsonVersion"); }

bool is_tiled(const Json& root) { return root.find("tilesets") || root.find("tilewidth") || root.find("tiledversion"); }

void check_no_levels(std::span<const std::string_view> levels) {
    if (!levels.empty()) {
        fail(ErrorCode::invalid_argument, "levels were named, but only an LDtk project has them");
    }
}

TileModel read_tile_model(const Files& files, const std::filesystem::path& file,
                          std::span<const std::string_view> levels) {
    std::string bytes = files.read(file);
    if (is_decoded(bytes)) {
        check_no_levels(levels);
        return decode_tile_model(bytes);
    }
    const std::string extension = extension_of(file);
    const std::string text = as_utf8(decode_text(std::move(bytes)));
    std::optional<JsonDocument> json;
    if (extension.starts_with(".ldtk") || trimmed(text).starts_with('{') ||
        (extension != ".tmx" && !trimmed(text).starts_with('<'))) {
        json.emplace(text, JsonRules());
    }
    if (json && (extension.starts_with(".ldtk") || is_ldtk(json->root()))) {
        return read_ldtk(files, file, json->root(), levels);
    }
    check_no_levels(levels);
    if (json && !is_tiled(json->root())) {
        fail_damaged("this is not a map of Tiled or LDtk");
    }
    return json ? files.tiled_map(file, TiledNode(json->root())) : files.tiled_map(file, TiledDocument(text).root());
}

}  // namespace

TileModel Files::tiled_map(const std::filesystem::path& file, const TiledNode& root) const {
    return read_tiled(*this, file, root);
}

bool is_tile_map(const Json& root) {
    return root.is_object() && !root.find("byway") && (is_ldtk(root) || is_tiled(root));
}

bool is_tile_map_extension(std::string_view extension) {
    return extension == ".tmx" || extension == ".tmj" || extension == ".ldtk" || extension == ".ldtkl";
}

MapShapes read_tile_map(const Files& files, const std::filesystem::path& file, const ImportOptions& options,
                        LevelData& level) {
    TileModel model = read_tile_model(files, file, options.levels);
    const std::vector<Verdict> verdicts = judge(model, options.tile_rules, options.side_view);
    model.warnings.report(name_of(file), level.warnings);
    std::ranges::move(list_entries(model, verdicts), std::back_inserter(level.tile_entries));
    std::ranges::copy(model.level_names, std::back_inserter(level.level_names));
    return pick_shapes(model, verdicts, options.tile_rules);
}

LevelData read_tile_level(const Files& files, const std::filesystem::path& file, const ImportOptions& options) {
    check_space(true, options.space);
    LevelData level = {.scene = Scene(Space::flat), .settings = flat_settings, .scale = options.scale.value_or(1)};
    level.map_shapes = read_tile_map(files, file, options, level);
    level.is_tile_map = true;
    level.y_down = true;
    if (options.side_view) {
        level.side = {.y_down = true};
        add_side_shapes(*level.map_shapes, {level.scale, level.scale}, {}, *level.side);
    } else {
        add_to_scene(*level.map_shapes, {.matrix = scaling(level.scale)}, level.scene);
    }
    return level;
}

}  // namespace byway::detail
