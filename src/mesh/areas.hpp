// The names and costs of the kinds of ground.
#pragma once

#include "core/memory.hpp"

namespace byway::detail {

struct NamedArea {
    String name;
    double cost = 1;
};

/// Indexed by Area. It always holds area 0.
using AreaTable = Array<NamedArea>;

inline AreaTable plain_ground() { return {{"ground", 1}}; }

/// Names the next free area, or changes the cost of one that has this name.
Result<Area> define_area(AreaTable& areas, std::string_view name, double cost);

}  // namespace byway::detail
