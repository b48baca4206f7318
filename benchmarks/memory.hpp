// Measures of memory. The peak is a figure of a whole process, so it is measured in a fresh copy of this program.
#pragma once

#include <cstddef>
#include <string_view>

#include "benchmark.hpp"

namespace byway::bench {

/// Keeps `bytes` equal to what has been taken and not given back. For one thread.
Allocator counting_into(std::size_t& bytes);

/// Runs the job of that name, from a group's `memory_jobs`, and returns the process's peak resident memory in MB.
/// Throws Skipped on systems other than Linux.
double peak_memory_of(std::string_view job, const Options& options);

/// The copy's side: does the job, and prints the figure for `peak_memory_of` to read.
void run_memory_job(const MemoryJob& job, const Options& options);

}  // namespace byway::bench
