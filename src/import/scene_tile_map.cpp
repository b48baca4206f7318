// A tile map among the shapes of a scene file.
#include <algorithm>
#include <array>

#include "import/file.hpp"
#include "import/limits.hpp"
#include "import/scene_file.hpp"
#include "import/scene_values.hpp"
#include "import/tile_level.hpp"

namespace byway::detail {
namespace {

TileRule read_rule(const Json& entry) {
    // The roles come first, in the order of the enum.
    constexpr auto keys = std::to_array<std::string_view>(
        {"solid", "floor", "costly", "ignored", "platform", "ladder", "hazard", "cost"});
    const auto roles = std::span(keys).first(keys.size() - 1);
    entry.allow_keys(keys);
    const std::optional<std::size_t> role = one_key_of(entry, roles, "give each a rule of its own");
    if (!role) {
        entry.refuse("needs one of: ", listed(roles));
    }
    TileRule rule = {entry.at(keys[*role]).text(), static_cast<TileRole>(*role)};
    if (rule.role == TileRole::costly) {
        rule.cost = read_length(entry.at("cost"));
    } else if (entry.find("cost")) {
        entry.refuse("only a 'costly' rule has a 'cost'");
    }
    return rule;
}

/// So that agents, links and obstacles can name them.
void define_areas(const Json& entry, std::span<const TileRule> rules, SceneContext& context, Scene& scene) {
    for (const TileRule& rule : rules) {
        if (rule.role != TileRole::costly) {
            continue;
        }
        const Result<Area> area = scene.define_area(area_name(rule), rule.cost);
        if (!area) {
            entry.refuse_as(area.error().code(), area.error().message());
        }
        if (*area == context.area_names.size()) {
            context.area_names.push_back(area_name(rule));
        }
    }
}

}  // namespace

MapShapes read_scene_tile_map(const Json& entry, SceneContext& context, LevelData& level) {
    std::vector<TileRule> rules;
    std::ranges::transform(entry.items_at("rules"), std::back_inserter(rules), read_rule);
    std::ranges::copy_if(context.options.tile_rules, std::back_inserter(rules),
                         [](const TileRule& rule) { return rule.role != TileRole::ignored; });
    std::vector<std::string_view> levels;
    std::ranges::transform(entry.items_at("levels"), std::back_inserter(levels), &Json::text);
    const ImportOptions options = {.tile_rules = rules,
                                   .levels = context.options.levels.empty() ? levels : context.options.levels,
                                   .side_view = context.options.side_view};
    const Json path = entry.at("tile_map");
    const std::string_view name = path.text();
    MapShapes shapes = path.blame([&] {
        const std::filesystem::path file = file_beside(context.file, name);
        return within(name_of(file), [&] { return read_tile_map(context.files, file, options, level); });
    });
    for (const std::vector<MapShape>* list : {&shapes.shapes, &shapes.extent}) {
        for (const MapShape& shape : *list) {
            context.map_corners += shape.points.size();
        }
    }
    path.blame([&] { limits::map_corners.check(context.map_corners); });
    define_areas(entry, rules, context, level.scene);
    context.has_tile_map = true;
    return shapes;
}

void add_tile_map(const Json& entry, const ShapeDef& place, SceneContext& context, LevelData& level) {
    MapShapes shapes = read_scene_tile_map(entry, context, level);
    entry.blame([&] { add_to_scene(shapes, place, level.scene); });
    // Only then are its cells the whole level, and where the scene has them.
    if (context.has_one_shape && !entry.find("position") && !entry.find("scale") && !entry.find("yaw")) {
        level.map_shapes = std::move(shapes);
    }
}

}  // namespace byway::detail
