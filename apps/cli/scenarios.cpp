#include "scenarios.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "failure.hpp"
#include "files.hpp"
#include "text.hpp"
#include "unicode.hpp"

namespace byway::cli {
namespace {

constexpr std::array column_names = {"bucket",  "map",    "width",  "height", "start x",
                                     "start y", "goal x", "goal y", "length"};

/// Where tabs split the columns, the map's name may have spaces.
std::vector<std::string_view> columns_of(std::string_view line) {
    std::vector<std::string_view> columns = split(line, "\t");
    if (columns.size() < column_names.size()) {
        columns = split(line, " \t");
        std::erase(columns, std::string_view());
    }
    return columns;
}

bool is_version_line(std::string_view line) {
    constexpr std::string_view word = "version";
    return lower_case(line.substr(0, word.size())) == word && parse_number(line.substr(word.size())).has_value();
}

/// The size and the length are not used, but they show that the columns are in their places and the line is whole.
Query query_of(std::string_view line, const std::filesystem::path& file, std::size_t line_number) {
    constexpr std::size_t longest_quote = 40;
    const std::vector<std::string_view> columns = columns_of(line);
    if (columns.size() < column_names.size()) {
        throw FileError(file,
                        fmt::format("line {}: a scenario needs 9 columns split by white space (bucket, map, width, "
                                    "height, start x and y, goal x and y, length), but this has {}",
                                    line_number, columns.size()));
    }
    std::array<double, column_names.size()> numbers{};
    for (std::size_t i = 2; i < numbers.size(); ++i) {
        const std::optional<double> number = parse_number(columns[i]);
        if (!number) {
            throw FileError(
                file, fmt::format("line {}: the {} in column {} must be a finite number, but is '{}'", line_number,
                                  column_names[i], i + 1, printable(std::string(columns[i].substr(0, longest_quote)))));
        }
        numbers[i] = *number;
    }
    return {{{numbers[4], numbers[5], 0}}, {{numbers[6], numbers[7], 0}}, line_number};
}

}  // namespace

bool is_scenario_file(const std::filesystem::path& file, std::string_view text) {
    const std::string_view start = trimmed(text);
    return extension_of(file) == ".scen" || is_version_line(start.substr(0, start.find('\n')));
}

std::vector<Query> read_scenarios(const std::filesystem::path& file, std::string_view text) {
    std::vector<Query> queries;
    std::size_t line_number = 0;
    for (const std::string_view written : split(text, "\n")) {
        ++line_number;
        const std::string_view line = trimmed(written);
        if (!line.empty() && !line.starts_with('#') && !is_version_line(line)) {
            queries.push_back(query_of(line, file, line_number));
        }
    }
    if (queries.empty()) {
        throw FileError(file, "there are no scenarios");
    }
    return queries;
}

}  // namespace byway::cli
