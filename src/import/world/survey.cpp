#include "import/world/survey.hpp"

#include <map>

#include "core/hash.hpp"
#include "import/text.hpp"
#include "import/world/model_record.hpp"
#include "import/world/steps.hpp"

namespace byway::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view model_extension = ".model";

PartFacts facts_of(const SceneData& scene, std::span<const SceneShape> shapes) {
    PartFacts facts;
    Hasher hasher;
    Array<Corners> triangle_scratch;
    Array<Footprint::Piece> piece_scratch;
    for (const SceneShape& entry : shapes) {
        const Shape& shape = *entry.shape;
        const std::span<const Corners> triangles = scene.baked_triangles(entry, triangle_scratch);
        const std::span<const Footprint::Piece> pieces = scene.baked_pieces(entry, piece_scratch);
        if (triangles.empty() && pieces.empty()) {
            continue;
        }
        hasher.add(static_cast<std::uint64_t>(shape.role), std::uint64_t{shape.area}, std::uint64_t{triangles.size()},
                   std::uint64_t{pieces.size()}, static_cast<std::uint64_t>(shape.footprint.is_convex));
        for (const Corners& corners : triangles) {
            for (const std::uint32_t corner : corners) {
                const Vec3 vertex = shape.mesh.vertices[corner];
                hasher.add(vertex.x, vertex.y, vertex.z);
            }
        }
        for (const Footprint::Piece& piece : pieces) {
            hasher.add(std::uint64_t{piece.area}, std::uint64_t{piece.count});
            for (const Vec2 point : shape.footprint.outline(piece)) {
                hasher.add(point.x, point.y);
            }
        }
        const bool is_whole = triangles.size() == shape.mesh.triangles.size();
        const Bounds bounds = is_whole ? shape.bounds : bounds_of(shape.mesh.vertices, triangles);
        include(facts.bounds, bounds.min);
        include(facts.bounds, bounds.max);
        facts.triangles += triangles.size();
    }
    facts.hash = hasher.value;
    return facts;
}

PartFacts facts_of(const Scene& scene) { return facts_of(SceneData::of(scene), SceneData::of(scene).shapes); }

/// Sets the marks of the layers that the scene has.
void ignore_layers(const WorldData& world, Scene& scene, std::vector<std::uint8_t>& found) {
    const std::vector<std::string>& layers = world.unread.ignored_layers;
    found.resize(layers.size());
    for (std::size_t i = 0; i < layers.size(); ++i) {
        found[i] = scene.ignore_layer(layers[i]) ? 1 : found[i];
    }
}

Scene place(const WorldData& world, const Placement& placement, const Model& model, std::vector<std::uint8_t>& found) {
    Scene scene(world.level.scene.space());
    for (const NamedArea& area : SceneData::of(world.level.scene).areas) {
        value_or_fail(scene.define_area(area.name, area.cost));
    }
    ShapeDef def = placement.def;
    def.layer = placement.layer;
    Load load;
    model.add_to(scene, def, placement.transform, load);
    ignore_layers(world, scene, found);
    return scene;
}

std::string shown_name(const WorldData& world, const WorldModel& model) {
    return name_of(world.file.parent_path() / model.file);
}

/// Names the model in any problem, unless it is itself the level.
template <typename Action>
decltype(auto) about(const WorldData& world, const WorldModel& model, const Action& action) {
    if (model.file == world.file.filename()) {
        return action();
    }
    const std::uint64_t entry = world.unread.placements[model.placements[0]].def.user_data;
    return within(join("geometry[", entry, "].model: ", shown_name(world, model)), action);
}

/// All that a model's facts depend on, but for what its files hold.
std::uint64_t key_of(const WorldData& world, const WorldModel& model) {
    ByteWriter out;
    put_text(out, release_name());
    put_text(out, plain_name(model.file));
    out.put(world.level.scene.space(), world.unread.keep_axes);
    out.put_list(world.unread.ignored_layers, [&](const std::string& layer) { put_text(out, layer); });
    out.put_list(model.placements, [&](std::uint32_t index) {
        const Placement& placement = world.unread.placements[index];
        out.put_list(placement.transform, [&](double number) { out.put(number); });
        out.put(placement.def.role, placement.def.area, placement.def.motion, placement.def.trigger);
        put_text(out, placement.layer);
    });
    return hash_bytes(out.bytes());
}

void list_models(WorldData& world) {
    std::map<fs::path, std::size_t> known;
    for (std::uint32_t i = 0; i < world.unread.placements.size(); ++i) {
        const fs::path& file = world.unread.placements[i].file;
        const auto [entry, is_new] = known.try_emplace(file, world.models.size());
        if (is_new) {
            world.models.push_back({file});
        }
        world.models[entry->second].placements.push_back(i);
    }
    for (WorldModel& model : world.models) {
        model.key = key_of(world, model);
    }
}

ModelRecord survey_model(const WorldData& world, const WorldModel& model) {
    ModelRecord record;
    const std::shared_ptr<const Model> read =
        FolderFiles(world.folder, &record.files).model(model.file, world.unread.keep_axes);
    record.warnings = read->warnings;
    for (const std::uint32_t index : model.placements) {
        record.placements.push_back(facts_of(place(world, world.unread.placements[index], *read, record.has_layer)));
    }
    return record;
}

ModelRecord record_of(const WorldData& world, const WorldModel& model) {
    const std::optional<std::string> kept = world.cache.find(model.key, model_extension);
    std::optional<ModelRecord> record = kept ? ModelRecord::read(*kept) : std::nullopt;
    if (!record || record->placements.size() != model.placements.size() ||
        record->has_layer.size() != world.unread.ignored_layers.size() || !record->check_files(world.folder)) {
        record = about(world, model, [&] { return survey_model(world, model); });
    }
    if (const std::string bytes = record->write(); bytes != kept) {
        world.cache.keep(model.key, model_extension, bytes_in(bytes));
    }
    return *std::move(record);
}

void add_models(WorldData& world, const WorldOptions& options, std::vector<std::uint8_t>& has_layer) {
    Progress progress(options, world.models.size());
    for (std::uint32_t index = 0; index < world.models.size(); ++index) {
        const WorldModel& model = world.models[index];
        const ModelRecord record = record_of(world, model);
        record.warnings.report(shown_name(world, model), world.level.warnings);
        std::ranges::transform(has_layer, record.has_layer, has_layer.begin(), std::bit_or<>());
        for (std::size_t i = 0; i < model.placements.size(); ++i) {
            const ShapeDef& def = world.unread.placements[model.placements[i]].def;
            world.parts.push_back({record.placements[i], def.role, def.user_data, model.placements[i], index});
        }
        progress.advance();
    }
}

void list_parts(WorldData& world, const WorldOptions& options) {
    std::vector<std::uint8_t> has_layer;
    ignore_layers(world, world.level.scene, has_layer);
    const SceneData& scene = SceneData::of(world.level.scene);
    for (std::uint32_t i = 0; i < scene.shapes.size(); ++i) {
        const Shape& shape = *scene.shapes[i].shape;
        world.parts.push_back({facts_of(scene, {&scene.shapes[i], 1}), shape.role, shape.user_data, i});
    }
    add_models(world, options, has_layer);
    for (std::size_t i = 0; i < has_layer.size(); ++i) {
        if (has_layer[i] == 0) {
            fail(ErrorCode::invalid_argument, "there is no layer named ", in_quotes(world.unread.ignored_layers[i]));
        }
    }
    std::erase_if(world.parts, [](const Part& part) { return !is_finite(part.facts.bounds.min); });
    if (!world.models.empty()) {
        std::ranges::sort(world.parts, {}, [](const Part& part) { return std::pair(part.entry, part.index); });
    }
}

}  // namespace

WorldData survey_world(const fs::path& file, const WorldOptions& options) {
    if (options.import.files != nullptr) {
        fail(ErrorCode::invalid_argument, "a world is read from the disk, so the options must name no set of files");
    }
    UnreadModels unread;
    WorldData world = {.level = read_level(WithoutModels(unread), file, options.import), .file = file};
    if (world.level.side) {
        fail(ErrorCode::invalid_argument, "a level that is seen from the side has a jump map, and no navmesh");
    }
    if (world.level.polygons) {
        fail(ErrorCode::invalid_argument, "its polygons are used as they are, so it has no tiles to bake in shards");
    }
    for (const TileRule& rule : options.import.tile_rules) {
        if (rule.role == TileRole::ignored && !world.level.is_tile_map) {
            unread.ignored_layers.emplace_back(rule.what);
        }
    }
    world.level.file_name = name_of(file);
    world.unread = std::move(unread);
    world.folder = fs::absolute(file).parent_path();
    world.cache = Cache(options.cache);
    list_models(world);
    list_parts(world, options);
    return world;
}

std::shared_ptr<const Model> read_model(const WorldData& world, std::uint32_t model) {
    return about(world, world.models[model], [&] {
        return FolderFiles(world.folder, nullptr).model(world.models[model].file, world.unread.keep_axes);
    });
}

Scene place_part(const WorldData& world, const Part& part, const Model& model) {
    return about(world, world.models[part.model], [&] {
        std::vector<std::uint8_t> found;
        Scene scene = place(world, world.unread.placements[part.index], model, found);
        // Its tiles would be kept under the hash of what it was.
        if (facts_of(scene).hash != part.facts.hash) {
            world.cache.forget(world.models[part.model].key, model_extension);
            fail_damaged("it has changed since it was surveyed; start the bake again");
        }
        return scene;
    });
}

}  // namespace byway::detail
