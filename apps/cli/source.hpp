// The INPUT of any command, read but not yet made into a map.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "byway/explain.hpp"
#include "byway/import.hpp"
#include "kinds.hpp"
#include "settings.hpp"
#include "values.hpp"

namespace byway::cli {

/// A TileRule that owns its text.
struct TileFlag {
    std::string what;
    TileRole role = TileRole::solid;
    double cost = 1;
};

/// What flags change of a grid's own settings.
struct GridRules {
    std::optional<Diagonals> diagonals;
    std::optional<Metric> metric;
    /// Along x, and along y.
    std::optional<std::array<bool, 2>> wrap;
};

/// What flags say of a side-scroller's body.
struct BodyFlags {
    /// Each sets one of the body's numbers, and is given what a unit of length is.
    std::vector<std::function<void(JumpBody&, double)>> changes;
    std::optional<double> jump_height;
    std::optional<double> jump_distance;
    bool has_jump_speed_or_gravity = false;
    bool is_in_tiles = false;
    std::optional<double> rate;

    [[nodiscard]] bool is_given() const {
        return !changes.empty() || jump_height || jump_distance || is_in_tiles || rate;
    }
};

/// A file, and the settings that were given as flags.
struct InputRequest {
    std::filesystem::path file;
    std::optional<MapKind> kind;
    /// In the order of `number_settings`.
    std::array<std::optional<double>, number_settings.size()> numbers;
    std::optional<double> scale;
    std::optional<Space> space;
    bool two_sided = false;
    std::optional<std::array<TypedPoint, 2>> volume;
    /// In the order given. Those that ignore a layer are for models and scenes too.
    std::vector<TileFlag> tile_rules;
    std::vector<std::string> levels;
    std::vector<TypedPoint> keep_from;
    std::optional<int> threads;
    /// Each is a radius, and perhaps a height, a climb and a slope.
    std::vector<std::vector<double>> added_sizes;
    std::optional<int> size;
    /// Set if links are to be generated.
    std::optional<JumpLinkSettings> jumps;
    GridRules grid;
    BodyFlags body;
};

struct Source {
    std::filesystem::path file;
    /// What was asked for, or else what the file is.
    MapKind kind = MapKind::mesh;
    /// A baked file has its bytes in place of a level.
    std::optional<Level> level = std::nullopt;
    std::string saved = {};

    [[nodiscard]] std::span<const std::byte> bytes() const { return std::as_bytes(std::span(saved)); }
};

/// Refuses flags that do not suit the file or the kind of map. Warnings go to standard error.
/// For agents, a scene that is meant as a grid is taken as its mesh.
[[nodiscard]] Source read_source(const InputRequest& request, const GivenFlags& given, bool is_for_agents = false);
/// The files that its level needs.
[[nodiscard]] FileSet gather_source(const InputRequest& request);
/// Those that were given, and that a baked file cannot take.
[[nodiscard]] std::vector<std::string> flags_that_need_the_source(const InputRequest& request);

/// The layers of a Tiled or an LDtk map, each followed by the names in it. Empty for any other file.
[[nodiscard]] std::vector<TileEntry> tile_entries(const std::optional<Level>& level);
/// Those of an LDtk project that were read.
[[nodiscard]] std::vector<std::string> level_names(const std::optional<Level>& level);
void show_warnings(const Level& level, std::size_t first);
[[nodiscard]] std::vector<std::string> layer_names(const Scene& scene);
[[nodiscard]] double seconds_since(std::chrono::steady_clock::time_point start);

}  // namespace byway::cli
