// What a benchmark is given, and what it hands back.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "byway/core.hpp"

namespace byway::bench {

struct Options {
    bool ours_only = false;
    /// How many times each side runs. 0: three times, and more often if that takes under two seconds.
    int repeat = 0;
    /// Byway's tile size, in world units. 0: its default.
    double tile = 0;
};

/// Less is better on both sides.
struct Measurement {
    double ours = 0;
    std::optional<double> peer = std::nullopt;
    std::string unit = "s";
    /// Figures that help to judge it, such as counts of polygons, by the name of their column.
    std::map<std::string, std::string> details = {};
};

struct Benchmark {
    /// As "group.name".
    std::string name;
    std::function<Measurement(const Options&)> run;
};

/// Work for `peak_memory_of` to run in a process of its own.
struct MemoryJob {
    std::string name;
    std::function<void(const Options&)> run;
};

/// Benchmarks that share a table.
struct Group {
    std::string name;
    /// What a reader of the table must know.
    std::string note;
    /// The names of the details that its benchmarks may report.
    std::vector<std::string> columns;
    std::vector<Benchmark> benchmarks = {};
    std::vector<MemoryJob> memory_jobs = {};
};

/// Thrown by a benchmark that cannot run here. Any other exception is a failure.
class Skipped : public std::runtime_error {
  public:
    using std::runtime_error::runtime_error;
};

template <typename T>
T value_or_throw(Result<T> result) {
    if (!result) {
        throw std::runtime_error(result.error().message());
    }
    return *std::move(result);
}

inline void succeed_or_throw(const Result<>& result) {
    if (!result) {
        throw std::runtime_error(result.error().message());
    }
}

}  // namespace byway::bench
