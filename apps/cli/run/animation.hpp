// A run as an SVG that a browser plays, by SMIL. It needs no script, so it plays in an <img> too.
#pragma once

#include "picture/picture.hpp"
#include "run/recording.hpp"

namespace byway::cli {

/// Browsers slow to a crawl beyond this many moving bodies.
inline constexpr std::size_t most_animated_agents = 5000;
/// Each takes about 20 bytes of the file.
inline constexpr std::size_t most_animated_key_frames = 300'000;

/// The subject's mesh should be the recording's lasting one.
[[nodiscard]] Page compose_animation(Subject subject, const PictureOptions& options, const Recording& recording,
                                     const Simulation& simulation);

}  // namespace byway::cli
