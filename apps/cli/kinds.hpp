// The kinds of map, and which flags suit which.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "byway/core.hpp"

namespace byway::cli {

/// As `--as` takes them, in the order of MapKind.
inline constexpr const char* kind_names = "mesh|grid|graph|jump";

[[nodiscard]] std::string_view name_of(MapKind kind);
/// As a sentence has it.
[[nodiscard]] std::string_view noun_of(MapKind kind);

/// A flag that was typed, and that only some kinds of map take.
struct GivenFlag {
    std::string name;
    std::vector<MapKind> kinds;
};
using GivenFlags = std::vector<GivenFlag>;

/// Throws a UsageError that names the first flag which means nothing for this kind.
void refuse_unsuited(const GivenFlags& given, MapKind kind);

}  // namespace byway::cli
