#include "import/run_plan.hpp"

#include <algorithm>
#include <cmath>

namespace byway::detail {

std::uint64_t RunPlan::steps_before(double seconds) const {
    // A time such as 7 / 60 means the start of a step, however it was rounded.
    constexpr double leeway = 1e-6;
    constexpr double never = 1e18;
    return static_cast<std::uint64_t>(std::clamp(std::ceil(seconds * rate - leeway), 0.0, never));
}

std::size_t RunPlan::cues_before(std::uint64_t step) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(script, step, {}, &Cue::step) - script.begin());
}

std::vector<Standing> RunPlan::standings(std::size_t cues) const {
    std::vector<Standing> all;
    all.reserve(agents.size());
    for (const PlannedAgent& agent : agents) {
        all.push_back({&agent.order, agent.within, agent.def.speed});
    }
    for (const Cue& cue : std::span(script).first(cues)) {
        if (const auto* command = std::get_if<CommandAgent>(&cue.action)) {
            Standing& one = all[command->agent];
            one = {command->order ? &*command->order : one.order, command->within ? command->within : one.within,
                   command->speed ? command->speed : one.speed};
        }
    }
    return all;
}

std::uint64_t RunPlan::map_changes(std::size_t cues) const {
    const auto changes_map = [](const Cue& cue) { return !std::holds_alternative<CommandAgent>(cue.action); };
    return static_cast<std::uint64_t>(std::ranges::count_if(std::span(script).first(cues), changes_map));
}

}  // namespace byway::detail
