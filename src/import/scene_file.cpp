#include "import/scene_file.hpp"

#include <algorithm>
#include <array>

#include "core/math.hpp"
#include "import/decoded.hpp"
#include "import/placement.hpp"
#include "import/scene_values.hpp"
#include "import/text.hpp"
#include "import/tile_level.hpp"

namespace byway::detail {
namespace {

constexpr auto top_keys = std::to_array<std::string_view>({"byway", "space", "bake", "sizes", "areas", "geometry",
                                                           "obstacles", "links", "agents", "script", "rate", "seconds",
                                                           "seed", "body", "graph", "grid", "y_down", "view"});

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

                                                               {"edge_error", &BakeSettings::edge_error},
                                                               {"height_error", &BakeSettings::height_error}});
constexpr auto other_bake_keys = std::to_array<std::string_view>(
    {"min_island", "two_sided", "volume", "scale", "up", "threads", "ignore", "keep_reachable_from", "as"});

/// The `bake` block.
struct BakeBlock {
    BakeSettings settings = {};
    ImportOptions options = {};
    int threads = 0;
    std::vector<Json> ignored_layers = {};
    std::vector<Json> seeds = {};
};

void check_top_level(const Json& root) {
    // A later format may have other keys, so its version is the more useful complaint.
    if (const std::optional<Json> version = root.find("byway"); version && version->whole() != 1) {
        version->refuse_as(ErrorCode::unsupported, "this version reads format 1, not ", version->whole());
    }
    root.allow_keys(top_keys);
    if (!root.find("byway") || !root.find("space")) {
        root.refuse(R"(a scene file needs the keys "byway": 1 and "space": "2d", "3d" or "side")");
    }
}

BakeVolume read_volume(const Json& volume, Space space) {
    volume.allow_keys(std::to_array<std::string_view>({"center", "half_extents"}));
    const Json extents = volume.at("half_extents");
    Vec3 half = read_point(extents, space);
    half.z = space == Space::flat ? 1 : half.z;
    if (std::min({half.x, half.y, half.z}) <= 0) {
        extents.refuse("must be above 0 on every axis");
    }
    return {.center = read_point(volume.at("center"), space), .half_extents = half};
}

/// How the settings bear on each other is left to the bake, since the caller may still change them.
BakeSettings read_settings(const Json& bake, bool is_flat) {
    BakeSettings settings = is_flat ? flat_settings : BakeSettings();
    for (const NumberSetting& setting : number_settings) {
        if (const std::optional<Json> value = bake.find(setting.key)) {
            settings.*setting.field = read_not_negative(*value);
        }
    }
    if (const std::optional<Json> value = bake.find("min_island")) {
        settings.min_island = read_not_negative(*value);
    }
    if (const std::optional<Json> value = bake.find("two_sided")) {
        settings.two_sided = value->boolean();
    }
    if (const std::optional<Json> value = bake.find("volume")) {
        settings.volume = read_volume(*value, is_flat ? Space::flat : Space::y_up);
    }
    return settings;
}

ImportOptions read_options(const Json& bake) {
    ImportOptions options;
    if (const std::optional<Json> scale = bake.find("scale")) {
        options.scale = read_length(*scale);
    }
    if (const std::optional<Json> up = bake.find("up")) {
        if (up->text() != "y" && up->text() != "z") {
            up->refuse("must be 'y' or 'z', but is ", in_quotes(up->text()));
        }
        options.space = up->text() == "y" ? Space::y_up : Space::z_up;
    }
    return options;
}

BakeBlock read_bake_block(const Json& bake, bool is_flat) {
    constexpr std::uint64_t most_threads = 1024;
    std::vector<std::string_view> keys(number_settings.size());
    std::ranges::transform(number_settings, keys.begin(), &NumberSetting::key);
    keys.insert(keys.end(), other_bake_keys.begin(), other_bake_keys.end());
    bake.allow_keys(keys);
    const std::uint64_t threads = bake.whole_at("threads", 0);
    if (threads > most_threads) {
        bake.at("threads").refuse("must be at most ", most_threads, ", but is ", threads);
    }
    return {.settings = read_settings(bake, is_flat),
            .options = read_options(bake),
            .threads = static_cast<int>(threads),
            .ignored_layers = bake.items_at("ignore"),
            .seeds = bake.items_at("keep_reachable_from")};
}

/// What a size does not say is as in the `bake` block.
BodySize read_size(const Json& entry, const BakeSettings& first) {
    entry.allow_keys(std::to_array<std::string_view>({"radius", "height", "climb", "slope"}));
    const auto value_at = [&](std::string_view key, double otherwise) {
        const std::optional<Json> value = entry.find(key);
        return value ? read_not_negative(*value) : otherwise;
    };
    return {value_at("radius", first.radius), value_at("height", first.height), value_at("climb", first.climb),
            value_at("slope", first.slope)};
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

void trim_scene(const BakeBlock& bake, Scene& scene, UnreadModels* unread) {
    for (const Json& name : bake.ignored_layers) {
        if (unread != nullptr) {
            unread->ignored_layers.emplace_back(name.text());
        } else {
            ignore_layer(name, scene);
        }
    }
    for (const Json& seed : bake.seeds) {
        scene.keep_reachable_from(read_point(seed, scene.space()));
    }
}

/// The graph, the geometry and the grid.
void add_maps(const Json& root, SceneContext& context, LevelData& level) {
    if (const std::optional<Json> graph = root.find("graph")) {
        level.graph = read_graph(*graph, context.scale, level.scene.space());
    }
    const std::optional<Json> grid = root.find("grid");
    const std::vector<Json> geometry = level.graph || grid ? root.items_at("geometry") : root.at("geometry").items();
    context.options.side_view ? read_side_scene(root, context, level) : add_geometry(geometry, context, level);
    if (!context.has_tile_map) {
        check_no_tile_options(context.options);
    }
    if (grid) {
        add_grid(*grid, level);
    }
}

}  // namespace

LevelData read_scene_file(const Files& files, const std::filesystem::path& file, const ImportOptions& options) {
    std::string bytes = files.read(file);
    if (is_decoded(bytes)) {
        return read_tile_level(files, file, options);
    }
    const JsonDocument document(decode_text(std::move(bytes)),
                                {.unique_keys = true, .wrong_value = ErrorCode::invalid_argument});
    const Json root = document.root();
    if (is_tile_map(root)) {
        return read_tile_level(files, file, options);
    }
    check_top_level(root);
    const std::size_t view = root.at("space").choice(std::to_array<std::string_view>({"2d", "3d", "side"}));
    const bool is_flat = view != 1;
    const bool is_side = view == 2;
    const std::optional<Json> block = root.find("bake");
    const BakeBlock bake =
        block ? read_bake_block(*block, is_flat) : BakeBlock{.settings = is_flat ? flat_settings : BakeSettings()};
    if (const std::optional<Json> body = root.find("body"); body && !is_side) {
        body->refuse("it belongs to 'side' scenes");
    }

    const std::optional<Space> space = options.space ? options.space : bake.options.space;
    check_space(is_flat, space);
    LevelData level = {.scene = Scene(space.value_or(is_flat ? Space::flat : Space::y_up)),
                       .settings = bake.settings,
                       .threads = bake.threads};
    for (const Json& entry : root.items_at("sizes")) {
        level.sizes.push_back(read_size(entry, bake.settings));
    }
    SceneContext context = {.files = files,
                            .file = file,
                            .scale = options.scale.value_or(bake.options.scale.value_or(1)),
                            .keep_axes = space.has_value(),
                            .area_names = define_areas(root.find("areas"), level.scene),
                            .options = options};
    context.options.side_view = is_side;
    level.scale = context.scale;
    add_maps(root, context, level);
    add_obstacles(root.items_at("obstacles"), context, level);
    add_links(root.items_at("links"), context, level);
    add_run(root, context, level);
    add_view(root, level);
    UnreadModels* unread = files.unread_models();
    trim_scene(bake, level.scene, unread);
    const bool has_triangles = level.scene.triangle_count() > 0 || (unread != nullptr && !unread->placements.empty());
    if (!is_flat && !has_triangles && !(level.graph && root.items_at("geometry").empty())) {
        root.refuse(
            "the scene has no triangles to bake: 'geometry' needs a fixed shape that is solid or a wall, and is ",
            "neither a trigger nor ignored");
    }
    return level;
}

}  // namespace byway::detail
