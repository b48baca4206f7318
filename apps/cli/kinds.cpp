#include "kinds.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "failure.hpp"
#include "text.hpp"

namespace byway::cli {

std::string_view name_of(MapKind kind) { return split(kind_names, "|").at(static_cast<std::size_t>(kind)); }

std::string_view noun_of(MapKind kind) { return kind == MapKind::jump ? "jump map" : name_of(kind); }

void refuse_unsuited(const GivenFlags& given, MapKind kind) {
    for (const GivenFlag& flag : given) {
        if (std::ranges::find(flag.kinds, kind) != flag.kinds.end()) {
            continue;
        }
        std::vector<std::string> takers;
        takers.reserve(flag.kinds.size());
        for (const MapKind taker : flag.kinds) {
            takers.push_back(fmt::format("a {}", noun_of(taker)));
        }
        const bool has_counterpart = flag.name == "--radius" && kind == MapKind::grid;
        throw UsageError(fmt::format(
            "{} is for {}, and means nothing for a {}; {}", flag.name, joined(takers, " or "), noun_of(kind),
            has_counterpart ? "--unit-size gives a unit's size in cells" : "--as chooses the kind of map"));
    }
}

}  // namespace byway::cli
