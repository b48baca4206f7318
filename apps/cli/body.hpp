// A side-scroller's body, as flags give it and as reports show it.
#pragma once

#include <utility>
#include <vector>

#include "parser.hpp"
#include "source.hpp"

namespace byway::cli {

/// `request` must outlive the parser's run.
void add_body_flags(const Flags& flags, BodyFlags& request);

/// The scene's body, or for a tile map a usual one, with what the flags change.
[[nodiscard]] JumpBody body_for(const Level& level, const InputRequest& request, double rate);

/// Those that are set, by their keys in a scene file.
[[nodiscard]] std::vector<std::pair<const char*, double>> numbers_of(const JumpBody& body);

}  // namespace byway::cli
