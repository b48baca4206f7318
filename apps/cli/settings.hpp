// The bake settings as users write them, listed once for the flags, the help and the reports.
#pragma once

#include <array>
#include <cmath>
#include <optional>

#include "byway/mesh.hpp"

namespace byway::cli {

/// One of the settings, whether it is a number or an optional one.
struct SettingField {
    double (*get)(const BakeSettings& settings);
    void (*set)(BakeSettings& settings, double value);
};

template <auto Member>
inline constexpr SettingField field_of = {
    [](const BakeSettings& settings) { return std::optional<double>(settings.*Member).value_or(0); },
    [](BakeSettings& settings, double value) { settings.*Member = value; }};

struct NumberSetting {
    const char* flag;
    /// As in JSON output and in a scene file's `bake` block.
    const char* key;
    SettingField field;
    const char* unit;
    const char* help;
    /// Such a setting means nothing in 2D.
    bool is_about_height = false;
};

inline constexpr std::array<NumberSetting, 10> number_settings = {{
    {"--radius", "radius", field_of<&BakeSettings::radius>, "LENGTH",
     "Keep this far from walls and ledges [0.4; 0 in 2D]"},
    {"--height", "height", field_of<&BakeSettings::height>, "LENGTH", "The least headroom [1.8]", true},
    {"--climb", "climb", field_of<&BakeSettings::climb>, "LENGTH", "The tallest step [0.4]", true},
    {"--slope", "slope", field_of<&BakeSettings::slope>, "DEGREES", "The steepest floor [45]", true},
    {"--cell", "cell", field_of<&BakeSettings::cell>, "LENGTH", "Edges are found to 1/16 of this [from the height]"},
    {"--tile", "tile", field_of<&BakeSettings::tile>, "LENGTH", "The unit of parallel work [128 cells]"},
    {"--max-radius", "max_radius", field_of<&BakeSettings::max_radius>, "LENGTH",
     "The largest --radius that the baked file will take [2 radii, at least 4 cells]"},
    {"--min-island", "min_island", field_of<&BakeSettings::min_island>, "AREA",
     "Drop islands smaller than this [0.25; 0 in 2D]"},
    {"--edge-error", "edge_error", field_of<&BakeSettings::edge_error>, "LENGTH",
     "How far a straightened outline may stray [0.08 cells]"},
    {"--height-error", "height_error", field_of<&BakeSettings::height_error>, "LENGTH",
     "How far a path may be from the ground [0.2 cells]", true},
}};

/// Users give a volume by its corners, like a box in a scene file.
[[nodiscard]] inline Bounds corners_of(const BakeVolume& volume) {
    const auto& [middle, half] = volume;
    return {{middle.x - half.x, middle.y - half.y, middle.z - half.z},
            {middle.x + half.x, middle.y + half.y, middle.z + half.z}};
}

[[nodiscard]] inline BakeVolume volume_between(Vec3 a, Vec3 b) {
    return {{(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2},
            {std::abs(b.x - a.x) / 2, std::abs(b.y - a.y) / 2, std::abs(b.z - a.z) / 2}};
}

}  // namespace byway::cli
