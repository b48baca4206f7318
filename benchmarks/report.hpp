// Prints measurements as they arrive.
#pragma once

#include <string_view>

#include "benchmark.hpp"

namespace byway::bench {

void print_heading(const Group& group);
void print_row(const Group& group, std::string_view name, const Measurement& measurement);
/// In place of the figures of a benchmark that has none.
void print_remark(std::string_view name, std::string_view remark);

/// One object on one line. Without a peer, `peer` and `ratio` are null. Any details are strings, under `details`.
void print_json(std::string_view name, const Measurement& measurement);

}  // namespace byway::bench
