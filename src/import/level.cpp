#include <algorithm>
#include <cmath>
#include <new>

#include "byway/import.hpp"
#include "import/file_set.hpp"
#include "import/level_data.hpp"
#include "import/maps.hpp"
#include "import/placement.hpp"
#include "import/scene_file.hpp"
#include "import/text.hpp"
#include "import/tile_level.hpp"

namespace byway {
namespace detail {

LevelData read_level(const Files& files, const std::filesystem::path& file, const ImportOptions& options) {
    const double scale = options.scale.value_or(1);
    if (!std::isfinite(scale) || scale <= 0) {
        fail(ErrorCode::invalid_argument, "the scale must be finite and above 0, but is ", scale);
    }
    const std::string extension = extension_of(file);
    if (extension == ".json") {
        return read_scene_file(files, file, options);
    }
    if (is_tile_map_extension(extension)) {
        return read_tile_level(files, file, options);
    }
    check_no_tile_options(options);
    const bool is_flat = extension == ".map" || extension == ".mesh";
    check_space(is_flat, options.space);
    if (is_flat) {
        const std::string text = decode_text(files.read(file));
        return extension == ".map" ? read_grid_map(text, scale) : read_polygon_map(text, scale);
    }
    LevelData level = {.scene = Scene(options.space.value_or(Space::y_up))};
    if (UnreadModels* unread = files.unread_models()) {
        unread->placements.push_back({file.filename(), scaling(scale)});
        unread->keep_axes = options.space.has_value();
        return level;
    }
    Load load;
    const std::shared_ptr<const Model> model = files.model(file, options.space.has_value());
    model->warnings.report(name_of(file), level.warnings);
    model->add_to(level.scene, {}, scaling(scale), load);
    return level;
}

void check_space(bool is_flat, std::optional<Space> wanted) {
    if (wanted && is_flat != (*wanted == Space::flat)) {
        fail(ErrorCode::invalid_argument, is_flat ? "a 2D level has no up axis" : "a 3D level cannot be read as flat");
    }
}

void check_no_tile_options(const ImportOptions& options) {
    const auto has_effect = [](const TileRule& rule) { return rule.role != TileRole::ignored; };
    if (std::ranges::any_of(options.tile_rules, has_effect) || !options.levels.empty()) {
        fail(ErrorCode::invalid_argument, "rules for tiles, and levels, are only for the maps of Tiled and LDtk");
    }
}

}  // namespace detail

using namespace detail;

Result<Level> Level::read(const std::filesystem::path& file, const ImportOptions& options) {
    const std::string name = name_of(file);
    return guarded<Result<Level>>(name, [&] {
        Level level(new LevelData(options.files != nullptr ? read_level(MemoryFiles(*options.files), file, options)
                                                           : read_level(Files(), file, options)));
        level.data_->file_name = name;
        return level;
    });
}

Level::Level(Level&& other) noexcept : data_(std::exchange(other.data_, nullptr)) {}

Level& Level::operator=(Level&& other) noexcept {
    std::swap(data_, other.data_);
    return *this;
}

Level::~Level() { delete data_; }

Result<Grid> Level::make_grid() const {
    const std::string& name = data_->file_name;
    if (data_->grid) {
        return *data_->grid;
    }
    if (data_->cells) {
        GridDef def = TileLattice().grid_def(data_->scale);
        def.region = data_->cells->region;
        Result<Grid> grid = Grid::create(def, data_->cells->solid);
        if (!grid) {
            return failure(grid.error().code(), name, ": ", grid.error().message());
        }
        return grid;
    }
    if (!data_->map_shapes || data_->side) {
        return invalid(name, ": it has no cells; a grid is made from a .map, a Tiled map or an LDtk project, ",
                       "or from a scene with a 'grid' or with only a tile map");
    }
    try {
        return detail::make_grid(*data_->map_shapes, data_->scale);
    } catch (const Problem& problem) {
        return failure(problem.code(), name, ": ", problem.what());
    } catch (const std::bad_alloc&) {
        return failure(ErrorCode::too_large, name, ": there is not enough memory for its grid");
    }
}

MapKind Level::kind() const { return data_->side ? MapKind::jump : data_->kind; }

bool Level::is_y_down() const { return data_->y_down; }

LevelView Level::view() const { return {data_->view.title, data_->view.note, data_->view.from, data_->view.to}; }

std::optional<std::size_t> Level::agent_entry(std::size_t index) const {
    return index < data_->run.agents.size() ? std::optional(data_->run.agents[index].entry) : std::nullopt;
}

const Graph* Level::graph() const { return data_->graph ? &*data_->graph : nullptr; }

bool Level::is_side_view() const { return data_->side.has_value(); }

Result<JumpMap> Level::make_jump_map(std::optional<double> rate) const {
    std::vector<JumpShapeId> obstacles;
    return detail::make_jump_map(*data_, rate.value_or(data_->run.rate), obstacles);
}

std::optional<JumpBody> Level::body() const { return data_->side ? data_->side->body : std::nullopt; }

double Level::tile_size() const { return data_->side ? data_->side->tile_size : 0; }

bool Level::is_tile_map() const { return data_->is_tile_map; }

std::size_t Level::level_count() const { return data_->level_names.size(); }

std::string_view Level::level_name(std::size_t index) const {
    return index < level_count() ? std::string_view(data_->level_names[index]) : std::string_view();
}

std::size_t Level::tile_entry_count() const { return data_->tile_entries.size(); }

TileEntry Level::tile_entry(std::size_t index) const {
    if (index >= tile_entry_count()) {
        return {};
    }
    const OwnedTileEntry& owned = data_->tile_entries[index];
    TileEntry entry = owned.entry;
    entry.what = owned.what;
    entry.layer = owned.layer;
    entry.name = owned.name;
    entry.value = static_cast<std::uint64_t>(parse_integer(owned.value).value_or(0));
    return entry;
}

Scene& Level::scene() { return data_->scene; }

const Scene& Level::scene() const { return data_->scene; }

std::optional<PolygonMesh> Level::polygons() const {
    if (!data_->polygons) {
        return std::nullopt;
    }
    const LevelPolygons& polygons = *data_->polygons;
    return PolygonMesh{.space = Space::flat,
                       .vertices = polygons.vertices,
                       .indices = polygons.indices,
                       .corner_counts = polygons.corner_counts,
                       .walls = polygons.walls};
}

std::string_view Level::obstacle_name(std::uint64_t index) const {
    return index < data_->obstacles.size() ? std::string_view(data_->obstacles[index].name) : std::string_view();
}

std::string_view Level::link_name(std::uint64_t index) const {
    return index < data_->links.size() ? std::string_view(data_->links[index].name) : std::string_view();
}

BakeSettings Level::settings() const {
    BakeSettings settings = data_->settings;
    settings.more_sizes = data_->sizes;
    settings.y_down = data_->y_down;
    return settings;
}

int Level::threads() const { return data_->threads; }

std::size_t Level::warning_count() const { return data_->warnings.size() + data_->bake_warnings.size(); }

std::string_view Level::warning(std::size_t index) const {
    if (index >= warning_count()) {
        return {};
    }
    const std::size_t from_reading = data_->warnings.size();
    return index < from_reading ? data_->warnings[index] : data_->bake_warnings[index - from_reading];
}

}  // namespace byway
