// A run as one picture: each agent's trail, and the crowd as it ended.
#pragma once

#include "picture/picture.hpp"
#include "run/recording.hpp"

namespace byway::cli {

/// Each takes 32 bytes of memory.
inline constexpr std::size_t most_still_key_frames = 8'000'000;

[[nodiscard]] Page compose_still(const Subject& subject, const PictureOptions& options, const Recording& recording,
                                 const Simulation& simulation);

}  // namespace byway::cli
