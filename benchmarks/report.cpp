#include "report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>
#include <string>

#include "machine.hpp"

namespace byway::bench {
namespace {

void print_line(std::string_view line) { std::cout << line << '\n' << std::flush; }

std::string leading_cells(std::string_view name, std::string_view ours, std::string_view peer, std::string_view ratio) {
    return fmt::format("{:<30}{:>13}{:>13} {:>8}", name, ours, peer, ratio);
}

std::string detail_cell(std::string_view column, std::string_view value) {
    const std::size_t width = column == "hash" ? 16 : std::max<std::size_t>(column.size(), 8);
    return fmt::format("  {:>{}}", value, width);
}

std::string amount(double value, std::string_view unit) {
    if (unit != "s") {
        return fmt::format("{:.2f} {}", value, unit);
    }
    if (value < 1e-6) {
        return fmt::format("{:.1f} ns", value * 1e9);
    }
    return value < 1e-3 ? fmt::format("{:.2f} us", value * 1e6) : fmt::format("{:.2f} ms", value * 1e3);
}

}  // namespace

void print_heading(const Group& group) {
    std::string line = leading_cells("benchmark", "ours", "peer", "ratio");
    for (const std::string& column : group.columns) {
        line += detail_cell(column, column);
    }
    print_line(fmt::format("Byway {} on {}\n{}\n\n{}", version(), describe_machine(), group.note, line));
}

void print_row(const Group& group, std::string_view name, const Measurement& measurement) {
    const auto& [ours, peer, unit, details] = measurement;
    std::string line = leading_cells(name, amount(ours, unit), peer ? amount(*peer, unit) : "-",
                                     peer ? fmt::format("{:.2f}", *peer / ours) : "-");
    for (const std::string& column : group.columns) {
        line += detail_cell(column, details.contains(column) ? details.at(column) : "-");
    }
    print_line(line);
}

void print_remark(std::string_view name, std::string_view remark) { print_line(fmt::format("{:<30}{}", name, remark)); }

void print_json(std::string_view name, const Measurement& measurement) {
    nlohmann::ordered_json line = {
        {"name", name}, {"ours", measurement.ours}, {"peer", nullptr}, {"unit", measurement.unit}, {"ratio", nullptr},
    };
    if (measurement.peer) {
        line["peer"] = *measurement.peer;
        line["ratio"] = *measurement.peer / measurement.ours;
    }
    if (!measurement.details.empty()) {
        line["details"] = measurement.details;
    }
    print_line(line.dump());
}

}  // namespace byway::bench
