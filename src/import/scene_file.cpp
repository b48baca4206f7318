#include "import/scene_file.hpp"

#include <algorithm>
#include <array>

#include "core/math.hpp"
#include "import/file.hpp"
#include "import/text.hpp"

namespace byway::detail {
namespace {

constexpr auto top_keys = std::to_array<std::string_view>({"byway", "space", "bake", "areas", "geometry"});
/// Part of the format, and not read by this version.
constexpr auto unread_keys =
    std::to_array<std::string_view>({"links", "obstacles", "agents", "script", "rate", "seconds", "body"});

struct NumberSetting {
    std::string_view key;
    double BakeSettings::* field;
};

constexpr auto number_settings = std::to_array<NumberSetting>({{"radius", &BakeSettings::radius},
                                                               {"height", &BakeSettings::height},
                                                               {"climb", &BakeSettings::climb},
                                                               {"slope", &BakeSettings::slope},
                                                               {"cell", &BakeSettings::cell},
                                                               {"tile", &BakeSettings::tile},
                                                               {"max_radius", &BakeSettings::max_radius},
                                                               {"min_island", &BakeSettings::min_island},
                                                               {"edge_error", &BakeSettings::edge_error},
                                                               {"height_error", &BakeSettings::height_error}});
constexpr auto other_bake_keys = std::to_array<std::string_view>(
    {"two_sided", "volume", "scale", "up", "threads", "ignore", "keep_reachable_from", "as"});

/// The `bake` block.
struct BakeBlock {
    BakeSettings settings = {};
    ImportOptions options = {};
    int threads = 0;
    std::vector<Json> ignored_layers = {};
    std::vector<Json> seeds = {};
};

void check_top_level(const Json& root) {
    if (!root.find("byway") && root.find("tilesets")) {
        root.refuse_as(ErrorCode::unsupported, "this version does not read 2D maps (Tiled JSON)");
    }
    // A later format may have other keys, so its version is the more useful complaint.
    if (const std::optional<Json> version = root.find("byway"); version && version->whole() != 1) {
        version->refuse_as(ErrorCode::unsupported, "this version reads format 1, not ", version->whole());
    }
    std::vector<std::string_view> keys(top_keys.begin(), top_keys.end());
    keys.insert(keys.end(), unread_keys.begin(), unread_keys.end());
    root.allow_keys(keys);
    if (!root.find("byway") || !root.find("space")) {
        root.refuse(R"(a scene file needs the keys "byway": 1 and "space": "3d")");
    }
}

void refuse_unread_parts(const Json& root) {
    constexpr auto spaces = std::to_array<std::string_view>({"3d", "2d", "side"});
    if (const Json space = root.at("space"); space.choice(spaces) != 0) {
        space.refuse_as(ErrorCode::unsupported, "this version does not read '", space.text(), "' scenes, only '3d'");
    }
    for (const std::string_view key : unread_keys) {
        if (const std::optional<Json> value = root.find(key); value && (!value->is_list() || value->size() > 0)) {
            root.refuse_as(ErrorCode::unsupported, "this version does not read '", key, "'");
        }
    }
}

BakeVolume read_volume(const Json& volume) {
    volume.allow_keys(std::to_array<std::string_view>({"center", "half_extents"}));
    const Json extents = volume.at("half_extents");
    const Vec3 half = extents.point();
    if (std::min({half.x, half.y, half.z}) <= 0) {
        extents.refuse("must be above 0, but is ", half);
    }
    return {.center = volume.at("center").point(), .half_extents = half};
}

/// How the settings bear on each other is left to the bake, since the caller may still change them.
BakeSettings read_settings(const Json& bake) {
    BakeSettings settings;
    for (const NumberSetting& setting : number_settings) {
        if (const std::optional<Json> value = bake.find(setting.key)) {
            if (value->number() < 0) {
                value->refuse("must not be negative, but is ", value->number());
            }
            settings.*setting.field = value->number();
        }
    }
    if (const std::optional<Json> value = bake.find("two_sided")) {
        settings.two_sided = value->boolean();
    }
    if (const std::optional<Json> value = bake.find("volume")) {
        settings.volume = read_volume(*value);
    }
    return settings;
}

ImportOptions read_options(const Json& bake) {
    ImportOptions options;
    if (const std::optional<Json> scale = bake.find("scale")) {
        if (scale->number() <= 0) {
            scale->refuse("must be above 0, but is ", scale->number());
        }
        options.scale = scale->number();
    }
    if (const std::optional<Json> up = bake.find("up")) {
        if (up->text() != "y" && up->text() != "z") {
            up->refuse("must be 'y' or 'z', but is ", in_quotes(up->text()));
        }
        options.space = up->text() == "y" ? Space::y_up : Space::z_up;
    }
    return options;
}

BakeBlock read_bake_block(const Json& bake) {
    constexpr std::uint64_t most_threads = 1024;
    std::vector<std::string_view> keys(number_settings.size());
    std::ranges::transform(number_settings, keys.begin(), &NumberSetting::key);
    keys.insert(keys.end(), other_bake_keys.begin(), other_bake_keys.end());
    bake.allow_keys(keys);
    if (bake.find("as")) {
        bake.refuse_as(ErrorCode::unsupported, "this version does not read 'as', which is for 2D maps");
    }
    const std::uint64_t threads = bake.whole_at("threads", 0);
    if (threads > most_threads) {
        bake.at("threads").refuse("must be at most ", most_threads, ", but is ", threads);
    }
    return {.settings = read_settings(bake),
            .options = read_options(bake),
            .threads = static_cast<int>(threads),
            .ignored_layers = bake.items_at("ignore"),
            .seeds = bake.items_at("keep_reachable_from")};
}

/// Returns the names by area number.
std::vector<std::string_view> define_areas(const std::optional<Json>& areas, Scene& scene) {
    std::vector<std::string_view> names = {"ground"};
    if (!areas) {
        return names;
    }
    for (const std::string_view name : areas->keys()) {
        const Json cost = areas->at(name);
        const Result<Area> area = scene.define_area(name, cost.number());
        if (!area) {
            cost.refuse_as(area.error().code(), area.error().message());
        }
        if (*area == names.size()) {
            names.push_back(name);
        }
    }
    return names;
}

void ignore_layer(const Json& name, Scene& scene) {
    if (!scene.ignore_layer(name.text())) {
        std::vector<std::string_view> layers(scene.layer_count());
        for (std::size_t i = 0; i < layers.size(); ++i) {
            layers[i] = scene.layer_name(i);
        }
        name.refuse("there is no layer named ", in_quotes(name.text()), suggestion(name.text(), layers));
    }
}

}  // namespace

LevelData read_scene_file(const std::filesystem::path& file, const ImportOptions& options) {
    const JsonDocument document(decode_text(read_file(file)),
                                {.unique_keys = true, .wrong_value = ErrorCode::invalid_argument});
    const Json root = document.root();
    check_top_level(root);
    const std::optional<Json> block = root.find("bake");
    const BakeBlock bake = block ? read_bake_block(*block) : BakeBlock();
    refuse_unread_parts(root);

    const std::optional<Space> space = options.space ? options.space : bake.options.space;
    LevelData level = {.scene = Scene(space.value_or(Space::y_up)), .settings = bake.settings, .threads = bake.threads};
    const SceneContext context = {.file = file,
                                  .scale = options.scale.value_or(bake.options.scale.value_or(1)),
                                  .keep_axes = space.has_value(),
                                  .area_names = define_areas(root.find("areas"), level.scene)};
    add_geometry_3d(root.at("geometry").items(), context, level);
    for (const Json& name : bake.ignored_layers) {
        ignore_layer(name, level.scene);
    }
    for (const Json& seed : bake.seeds) {
        level.scene.keep_reachable_from(seed.point());
    }
    if (level.scene.triangle_count() == 0) {
        root.refuse(
            "the scene has no triangles to bake: 'geometry' needs a fixed shape that is solid or a wall, and is ",
            "neither a trigger nor ignored");
    }
    return level;
}

}  // namespace byway::detail
