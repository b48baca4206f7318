// Files of starts and goals.
#pragma once

#include <filesystem>
#include <vector>

#include "byway/core.hpp"

namespace byway::cli {

struct Query {
    Vec3 start = {};
    Vec3 goal = {};
};

/// One query a line, as six numbers or in 2D four, or a `.scen` file. Throws a FileError that names the line.
[[nodiscard]] std::vector<Query> read_queries(const std::filesystem::path& file, Space space);

}  // namespace byway::cli
