// The levels that benchmarks run on.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "triangles.hpp"

namespace byway::bench {

/// A file of other people's test data, which is not part of the project: under $BYWAY_DATA, or else in ../shared/data
/// beside the source tree. Throws Skipped if it is not there.
std::filesystem::path data_file(const std::filesystem::path& name);

/// The height of the plane under the level "km".
inline constexpr float km_ground = -2.55f;

std::vector<std::string> level_names();
/// Equal vertices are welded. Throws Skipped if the level's file is absent.
Triangles load_level(std::string_view name);

}  // namespace byway::bench
