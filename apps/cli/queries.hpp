// Files of starts and goals.
#pragma once

#include <filesystem>
#include <vector>

#include "byway/core.hpp"
#include "values.hpp"

namespace byway::cli {

struct Query {
    Place start = {};
    Place goal = {};
    /// In its file, from 1.
    std::size_t line = 0;
};

/// One query a line, as six numbers or in 2D four, or as two ids; or a `.scen` file. Throws a FileError that names the
/// line.
[[nodiscard]] std::vector<Query> read_queries(const std::filesystem::path& file, Space space, Ends ends);

}  // namespace byway::cli
