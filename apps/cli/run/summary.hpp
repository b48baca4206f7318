// How a run ended, and what went wrong in it.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "byway/jump_simulation.hpp"
#include "byway/simulation.hpp"

namespace byway::cli {

inline constexpr std::array all_travels = {Travel::arrived, Travel::moving, Travel::unreachable, Travel::idle};

struct RunSummary {
    RunSummary(const Simulation& simulation, double seconds);
    RunSummary(const JumpSimulation& simulation, double seconds);

    std::uint64_t steps;
    double rate;
    std::uint64_t agents;
    /// By `Travel`. Those that were removed have arrived.
    std::array<std::uint64_t, all_travels.size()> counts = {};
    std::uint64_t removed = 0;
    std::string hash;
    double stepping_seconds;

    [[nodiscard]] std::uint64_t count(Travel travel) const { return counts[static_cast<std::size_t>(travel)]; }
    /// Such as "3 agents for 20 s".
    [[nodiscard]] std::string extent() const;
    /// Such as "2 arrived, 1 idle".
    [[nodiscard]] std::string ending() const;
};

/// Of the first few agents that end unreachable.
void warn_of_trouble(const JumpSimulation& simulation, const std::filesystem::path& file);

/// Warns of each agent that cannot do what it was told, once. After the first few they are only counted.
class TroubleWatch {
  public:
    TroubleWatch(const Simulation& simulation, std::filesystem::path file);

    void after_step();
    void at_end();

  private:
    void report(std::size_t agent, const std::string& trouble, Vec3 position, TravelReason reason);

    const Simulation* simulation_;
    std::filesystem::path file_;
    std::vector<bool> reported_;
    std::size_t count_ = 0;
};

}  // namespace byway::cli
