// What a Level holds.
#pragma once

#include <string>
#include <vector>

#include "byway/import.hpp"

namespace byway::detail {

struct LevelData {
    Scene scene;
    BakeSettings settings = {};
    int threads = 0;
    std::vector<std::string> warnings = {};
};

}  // namespace byway::detail
