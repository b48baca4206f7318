// Moving AI `.scen` files of queries.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "queries.hpp"

namespace byway::cli {

/// By the extension, or by the first line.
[[nodiscard]] bool is_scenario_file(const std::filesystem::path& file, std::string_view text);

/// Throws a FileError that names the line.
[[nodiscard]] std::vector<Query> read_scenarios(const std::filesystem::path& file, std::string_view text);

}  // namespace byway::cli
