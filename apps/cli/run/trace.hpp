// The CSV file of where every agent was.
#pragma once

#include <cstdint>
#include <vector>

#include "byway/jump_simulation.hpp"
#include "byway/simulation.hpp"
#include "files.hpp"

namespace byway::cli {

/// Writes as the run goes, so its memory does not grow. The output is replaced only by `finish`.
class TraceWriter {
  public:
    /// `every` is the number of steps from one set of rows to the next.
    TraceWriter(const OutputFile& output, Space space, std::uint64_t every);

    /// Call it before the first step, and after each.
    void record(const Simulation& simulation);
    void record(const JumpSimulation& simulation);
    void finish();

  private:
    /// Returns whether rows are due at this step.
    bool begin_rows(std::uint64_t step, double rate);
    void add_row(std::size_t agent, Vec3 position, Travel travel);
    void flush();

    OutputFile::Draft draft_;
    bool is_flat_;
    std::uint64_t every_;
    std::vector<char> buffer_;
    std::size_t used_ = 0;
    std::string time_;
};

}  // namespace byway::cli
