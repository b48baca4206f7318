// The CSV file of where every agent was.
#pragma once

#include <cstdint>
#include <vector>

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
    void finish();

  private:
    void flush();

    OutputFile::Draft draft_;
    bool is_flat_;
    std::uint64_t every_;
    std::vector<char> buffer_;
    std::size_t used_ = 0;
};

}  // namespace byway::cli
