// What the animation and the still of a run share.
#pragma once

#include <string>
#include <vector>

#include "picture/legend.hpp"
#include "picture/panel.hpp"
#include "run/recording.hpp"

namespace byway::cli {

[[nodiscard]] Colour colour_for(Travel travel);
/// The green of the library's rings would be lost on green ground.
inline constexpr Colour ring_colour = palette::ink;

/// An entry for each travel that the agents report, or else for each that they end with, and one for their rings.
[[nodiscard]] std::vector<LegendEntry> agent_legend(const Recording& recording, bool only_last, double zoom);

/// An agent's name, centred above feet that are at `feet`. It has no words if the agent has no name.
[[nodiscard]] Text name_tag(const RecordedAgent& agent, const Panel& panel, Point feet);

/// How the panel's camera shows lengths.
struct Foreshortening {
    explicit Foreshortening(const Panel& panel);

    /// Pixels for a unit that lies across the page, for one that runs level into it, and for one that stands up.
    double across;
    double along;
    double upwards;
};

}  // namespace byway::cli
