// Every group of benchmarks. Each is defined in the file of its name.
#pragma once

#include <vector>

#include "benchmark.hpp"

namespace byway::bench {

Group bake_group();
Group mesh_group();
Group crowd_group();
Group grid_group();
Group jump_group();
Group scale_group();

inline std::vector<Group> all_groups() {
    return {bake_group(), mesh_group(), crowd_group(), grid_group(), jump_group(), scale_group()};
}

}  // namespace byway::bench
