// The targets for the files that `Level::read` takes.
//
// A few bytes may rightly ask for a level of a million tiles. All inputs are read, but only small levels are baked.
#include <algorithm>
#include <cmath>
#include <tuple>

#include "byway/import.hpp"
#include "byway/jump_simulation.hpp"
#include "byway/simulation.hpp"
#include "import/file.hpp"
#include "sealing.hpp"
#include "targets.hpp"
#include "uses.hpp"

namespace byway::fuzz {
namespace {

constexpr std::size_t most_agents = 30;
constexpr int steps = 8;

/// Models that assimp would read are left out: that library is not ours to mend.
FileSet files_in(std::string_view input, std::string_view name) {
    constexpr std::string_view marker = "\n--- ";
    FileSet files;
    for (;;) {
        const std::size_t end = input.find(marker);
        const std::string extension = detail::extension_of(detail::path_of(name));
        if (extension != ".fbx" && extension != ".ply" && extension != ".stl") {
            std::ignore = files.add(name, input.substr(0, end));
        }
        const std::size_t line_end = end == std::string_view::npos ? end : input.find('\n', end + 1);
        if (line_end == std::string_view::npos) {
            return files;
        }
        name = input.substr(end + marker.size(), line_end - end - marker.size());
        input.remove_prefix(line_end + 1);
    }
}

double width_of(const Bounds& bounds) {
    return std::max({bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y, bounds.max.z - bounds.min.z});
}

bool is_quick_to_bake(const Level& level) {
    const BakeSettings settings = level.settings();
    const bool is_flat = level.scene().space() == Space::flat;
    const double usual_cell = is_flat ? 0.25 : settings.height / 5;
    const double cell = settings.cell > 0 ? settings.cell : usual_cell;
    const double reach =
        std::max({width_of(level.scene().bounds()), settings.tile, 8 * settings.max_radius, 16 * settings.radius});
    return reach < (is_flat ? 4000 : 200) * cell && level.scene().triangle_count() < 2000;
}

template <typename Run>
void play(Result<Run> run) {
    if (!run) {
        check(run.error());
        return;
    }
    for (int step = 0; step < steps; ++step) {
        std::ignore = run->step();
    }
    Canvas canvas;
    run->draw(canvas);
    std::ignore = run->hash();
}

void use_from_above(Level& level) {
    if (level.graph() != nullptr) {
        use(*level.graph());
    }
    if (width_of(level.scene().bounds()) < 1000) {
        if (const Result<Grid> grid = level.make_grid(); grid && grid->info().cells < 2000) {
            use(*grid);
        }
    }
    if (!is_quick_to_bake(level)) {
        return;
    }
    const auto has_few_tiles = [](std::size_t /*done*/, std::size_t total, void* /*user*/) { return total <= 300; };
    const Result<NavMesh> mesh = level.bake(level.settings(), {.progress = has_few_tiles});
    if (!mesh) {
        check(mesh.error());
        return;
    }
    walk_on(*mesh);
    if (level.agent_entry(0) && !level.agent_entry(most_agents)) {
        play(Simulation::start(level, *mesh));
    }
}

void use_from_the_side(const Level& level) {
    const Result<JumpMap> map = level.make_jump_map();
    if (!map) {
        check(map.error());
        return;
    }
    use(*map);
    const std::optional<JumpBody> body = level.body();
    if (body && width_of(map->info().bounds) < 40 * body->width && map->def().rate <= 60 &&
        !level.agent_entry(most_agents)) {
        play(JumpSimulation::start(level, *body));
    }
}

Result<Level> read_and_use(std::string_view name, const ImportOptions& options) {
    Result<Level> level = Level::read(name, options);
    if (!level) {
        check(level.error());
    } else if (level->is_side_view()) {
        use_from_the_side(*level);
    } else {
        use_from_above(*level);
    }
    return level;
}

/// By the guess, from above and from the side, and then by rules that name what the map has.
bool read_each_way(const FileSet& files, std::string_view name) {
    const Result<Level> guessed = read_and_use(name, {.files = &files});
    if (!guessed && guessed.error().code() != ErrorCode::invalid_argument) {
        return false;
    }
    const Result<Level> side = read_and_use(name, {.side_view = true, .files = &files});
    std::vector<TileRule> rules = {{"shapes"}};
    if (guessed && guessed->tile_entry_count() > 0) {
        const std::size_t count = guessed->tile_entry_count();
        rules = {{guessed->tile_entry(0).what, TileRole::floor},
                 {guessed->tile_entry(count / 2).what, TileRole::costly, 2},
                 {guessed->tile_entry(count - 1).what, TileRole::solid}};
    }
    return read_and_use(name, {.tile_rules = rules, .files = &files}) || guessed || side;
}

}  // namespace

bool run_level(std::string_view input, std::string_view name) {
    const FileSet files = files_in(input, name);
    return static_cast<bool>(read_and_use(name, {.files = &files}));
}

bool run_tile_map(std::string_view input, std::string_view name) { return read_each_way(files_in(input, name), name); }

bool run_gathered(std::string_view input) {
    const std::string file = with_final_hash(input);
    FileSet files;
    require(files.add("level.glb", file) && files.add("level.tmx", file), "a set takes any bytes");
    return read_and_use("level.glb", {.files = &files}) || read_each_way(files, "level.tmx");
}

}  // namespace byway::fuzz
