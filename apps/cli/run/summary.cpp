#include "run/summary.hpp"

#include <fmt/core.h>

#include "failure.hpp"
#include "text.hpp"
#include "unicode.hpp"

namespace byway::cli {
namespace {

constexpr std::size_t most_warnings = 10;

/// Null if it has none.
const char* trouble_at_end(const AgentState& state, TravelReason reason) {
    if (state.travel == Travel::unreachable) {
        return "ends unreachable";
    }
    if (state.is_blocked) {
        return "ends blocked";
    }
    return reason == TravelReason::nothing_found ? "cannot wander" : nullptr;
}

}  // namespace

RunSummary::RunSummary(const Simulation& simulation, double seconds)
    : steps(simulation.steps()),
      rate(simulation.rate()),
      agents(simulation.agent_count()),
      hash(fmt::format("{:016x}", simulation.hash())),
      stepping_seconds(seconds) {
    for (std::size_t i = 0; i < agents; ++i) {
        const AgentId id = simulation.agent(i);
        removed += id ? 0 : 1;
        ++counts[static_cast<std::size_t>(id ? simulation.crowd().travel(id) : Travel::arrived)];
    }
}

RunSummary::RunSummary(const JumpSimulation& simulation, double seconds)
    : steps(simulation.steps()),
      rate(simulation.rate()),
      agents(simulation.agent_count()),
      hash(fmt::format("{:016x}", simulation.hash())),
      stepping_seconds(seconds) {
    for (std::size_t i = 0; i < agents; ++i) {
        ++counts[static_cast<std::size_t>(simulation.agent(i).value_or(JumpAgent()).travel)];
    }
}

void warn_of_trouble(const JumpSimulation& simulation, const std::filesystem::path& file) {
    for (std::size_t i = 0, count = 0; i < simulation.agent_count() && count < most_warnings; ++i) {
        if (const JumpAgent agent = simulation.agent(i).value_or(JumpAgent()); agent.travel == Travel::unreachable) {
            const std::string called = agent.name.empty() ? "" : fmt::format(" ('{}')", printable(agent.name));
            warn(file, fmt::format("agent {}{} ends unreachable at {}: {}", i, called,
                                   rounded(agent.state.position, Space::flat), describe(agent.reason)));
            ++count;
        }
    }
}

std::string RunSummary::extent() const {
    return fmt::format("{} for {} s", counted(agents, "agent"), rounded(static_cast<double>(steps) / rate));
}

std::string RunSummary::ending() const {
    std::vector<std::string> parts;
    for (const Travel travel : all_travels) {
        if (count(travel) > 0) {
            parts.push_back(fmt::format("{} {}", count(travel), name(travel)));
        }
    }
    return joined(parts);
}

TroubleWatch::TroubleWatch(const Simulation& simulation, std::filesystem::path file)
    : simulation_(&simulation), file_(std::move(file)), reported_(simulation.agent_count()) {}

void TroubleWatch::after_step() {
    for (const Event& event : simulation_->crowd().events()) {
        const bool falls_for_ever = event.kind == EventKind::fell && event.reason == TravelReason::endless_fall;
        if (falls_for_ever || event.kind == EventKind::stranded) {
            const double time = static_cast<double>(simulation_->steps()) / simulation_->rate();
            report(event.user_data,
                   fmt::format("after {} s {}", rounded(time, 2), falls_for_ever ? "falls for ever" : "is stranded"),
                   event.position, event.reason);
        }
    }
}

void TroubleWatch::at_end() {
    for (std::size_t i = 0; i < reported_.size(); ++i) {
        const std::optional<AgentState> state = simulation_->crowd().state(simulation_->agent(i));
        const TravelReason reason = simulation_->reason(i);
        if (const char* trouble = state ? trouble_at_end(*state, reason) : nullptr) {
            report(i, trouble, state->position, reason == TravelReason::none ? TravelReason::blocked : reason);
        }
    }
    if (count_ > most_warnings) {
        warn(file_, fmt::format("and {} in trouble", counted(count_ - most_warnings, "more agent")));
    }
}

void TroubleWatch::report(std::size_t agent, const std::string& trouble, Vec3 position, TravelReason reason) {
    if (reported_[agent]) {
        return;
    }
    reported_[agent] = true;
    if (++count_ > most_warnings) {
        return;
    }
    constexpr std::size_t longest_name = 80;
    const std::string name = printable(simulation_->agent_name(agent).substr(0, longest_name));
    const std::string_view cause = reason == TravelReason::nothing_found
                                       ? "there is no ground for it near the centre of its wander"
                                       : describe(reason);
    warn(file_, fmt::format("agents[{}]{}: {} at {}: {}", agent, name.empty() ? "" : " ('" + name + "')", trouble,
                            rounded(position, simulation_->mesh().space()), cause));
}

}  // namespace byway::cli
