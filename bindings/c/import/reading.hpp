// What the calls that read levels share.
#pragma once

#include "import_handles.hpp"

namespace byway::c {

BYWAY_LAST(TileRole::hazard, BYWAY_TILE_ROLE_HAZARD);

inline void adapt(Reader& /*reader*/, const byway_import_options& c, ImportOptions& cpp) {
    cpp.space = c.z_up ? std::optional(Space::z_up) : std::nullopt;
}

// clang-format off
BYWAY_TWINS(byway_tile_rule, TileRule, SAME(what), SAME(role), SAME(cost));
BYWAY_TWINS(byway_import_options, ImportOptions, SAME(scale), ADAPTED, ARRAY(tile_rules, tile_rule_count),
    ARRAY(levels, level_count), SAME(side_view), POINTER(files));
// clang-format on

inline std::filesystem::path path_of(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

/// A list that has a member for its length and one for each item.
template <typename Count, typename Item>
auto listed(Count count, Item item) {
    return [=](const auto& owner) {
        return tabulate(std::invoke(count, owner), [&](std::size_t i) { return std::invoke(item, owner, i); });
    };
}

}  // namespace byway::c
