#include "queries.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>

#include "failure.hpp"
#include "files.hpp"
#include "scenarios.hpp"
#include "text.hpp"
#include "unicode.hpp"

namespace byway::cli {
namespace {

using Fields = std::vector<std::string>;

constexpr std::size_t longest_quote = 40;

/// Spreadsheets quote their cells, and engines print points in brackets. Neither changes the numbers. Round brackets
/// on a single number stay, to be refused: to a spreadsheet they are a minus sign.
std::string without_wrapping(std::string_view line) {
    std::string bare(line);
    for (std::size_t at = 0; at < line.size(); ++at) {
        const std::size_t end = line[at] == '(' ? line.find_first_of("()", at + 1) : std::string_view::npos;
        if (end != std::string_view::npos && parse_number(line.substr(at + 1, end - at - 1))) {
            at = end;
        } else if (std::string_view("\"()[]").find(line[at]) != std::string_view::npos) {
            bare[at] = ' ';
        }
    }
    return bare;
}

/// A spreadsheet's errors start with # too, and a row that starts with one must not vanish.
std::string_view without_comment(std::string_view line) {
    constexpr std::array errors = {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"};
    const std::size_t start = std::min(line.find('#'), line.size());
    const bool is_error =
        std::ranges::any_of(errors, [&](const char* error) { return line.substr(start).starts_with(error); });
    return is_error ? line : line.substr(0, start);
}

Fields words_of(std::string_view text) {
    Fields words;
    for (const std::string_view word : split(text, " \t")) {
        if (!word.empty()) {
            words.emplace_back(word);
        }
    }
    return words;
}

/// Where the decimal mark is a comma, spreadsheets put semicolons between the cells.
bool is_semicolon_table(std::string_view line, std::size_t columns) {
    const std::vector<std::string_view> cells = split(line, ";");
    return cells.size() >= columns && std::ranges::count(cells.front(), ',') <= 1;
}

/// An empty cell stays as an empty field, so that the numbers after it cannot slip into the wrong column.
Fields fields_of(std::string line, std::size_t columns) {
    if (is_semicolon_table(line, columns)) {
        std::ranges::replace(line, ',', '.');
    }
    Fields fields;
    for (const std::string_view cell : split(line, ",;")) {
        const Fields words = words_of(cell);
        fields.insert(fields.end(), words.begin(), words.end());
        if (words.empty()) {
            fields.emplace_back();
        }
    }
    return fields;
}

/// "1,5 0 2 3 0 4" is six numbers with a decimal comma, or seven without.
bool may_have_decimal_commas(std::string_view line, std::size_t columns) {
    Fields words = words_of(line);
    if (words.size() < columns) {
        return false;
    }
    words.resize(columns);
    const auto count = [](const std::string& word) { return parse_numbers(word).size(); };
    return std::ranges::all_of(words, [&](const std::string& word) { return count(word) == 1 || count(word) == 2; }) &&
           std::ranges::any_of(words, [&](const std::string& word) { return count(word) == 2; });
}

bool is_blank(const Fields& fields) { return std::ranges::all_of(fields, &std::string::empty); }

bool has_two_numbers(const Fields& fields) {
    return std::ranges::count_if(fields, [](const std::string& field) { return parse_number(field).has_value(); }) == 2;
}

bool is_heading(const Fields& fields) {
    return std::ranges::none_of(
        fields, [](const std::string& field) { return parse_number(field).has_value() || field.starts_with('#'); });
}

/// The axes that names such as `start_x`, `Y` or `z1` stand for, in their order.
std::string axes_named(const Fields& heading) {
    std::string axes;
    for (const std::string& field : heading) {
        const std::string name = lower_case(field);
        const std::size_t last = name.find_last_not_of("0123456789_");
        if (last != std::string::npos && name[last] >= 'x' && name[last] <= 'z') {
            axes += name[last];
        }
    }
    return axes;
}

bool is_out_of_order(const Fields& heading, std::size_t columns) {
    constexpr std::array goal_words = {"goal", "end", "to", "target", "dest"};
    const std::string axes = axes_named(heading);
    const std::string first = lower_case(heading.front());
    const bool goal_is_first =
        std::ranges::any_of(goal_words, [&](const char* word) { return first.starts_with(word); });
    return axes.size() >= columns && (goal_is_first || !axes.starts_with(columns == 4 ? "xyxy" : "xyzxyz"));
}

class QueryReader {
  public:
    QueryReader(std::filesystem::path file, Space space, Ends ends)
        : file_(std::move(file)),
          is_flat_(space == Space::flat),
          takes_ids_(ends == Ends::points_or_ids),
          columns_(is_flat_ ? 4 : 6) {}

    std::vector<Query> read(std::string_view text) {
        std::vector<Query> queries;
        for (const std::string_view written : split(text, "\n")) {
            ++line_number_;
            const std::string line = without_wrapping(without_comment(written));
            const Fields fields = fields_of(line, columns_);
            if (is_blank(fields)) {
                continue;
            }
            if (queries.empty() && is_heading(fields)) {
                check_heading(fields);
                continue;
            }
            if (line.find(';') == std::string::npos && may_have_decimal_commas(line, columns_)) {
                fail("a comma here may be a decimal mark or may split two numbers; write decimals with a point");
            }
            queries.push_back(takes_ids_ && has_two_numbers(fields) ? ids_of(fields) : query_of(fields));
        }
        if (queries.empty()) {
            throw FileError(file_, fmt::format("there are no queries; each line needs {}", needs()));
        }
        return queries;
    }

  private:
    [[nodiscard]] std::string needs() const {
        return fmt::format("{} numbers, the start's and then the goal's{}", is_flat_ ? "four" : "six",
                           takes_ids_ ? ", or two ids" : "");
    }

    [[nodiscard]] const char* axes() const { return is_flat_ ? "x and y" : "x, y and z"; }

    [[noreturn]] void fail(std::string_view cause) const {
        throw FileError(file_, fmt::format("line {}: {}", line_number_, cause));
    }

    /// Columns are read by their place, so a heading that tells of another order must not be passed over.
    void check_heading(const Fields& fields) const {
        const std::string first = lower_case(fields.front());
        if (fields.size() > columns_ && (first.empty() || first == "id" || first == "index")) {
            fail(fmt::format("the first column seems to number the rows; the start's {} must come first", axes()));
        }
        if (is_out_of_order(fields, columns_)) {
            fail(fmt::format("the columns must be in this order: the start's {}, then the goal's", axes()));
        }
    }

    [[nodiscard]] Query ids_of(const Fields& fields) const {
        const auto place = [&](std::size_t i) {
            const std::optional<PointId> id = parse_id(fields[i]);
            if (!id) {
                fail(fmt::format("'{}' in column {} is not an id, which is a whole number from 0",
                                 printable(fields[i].substr(0, longest_quote)), i + 1));
            }
            return Place{.id = id};
        };
        return {place(0), place(1), line_number_};
    }

    [[nodiscard]] Query query_of(const Fields& fields) const {
        std::array<double, 6> numbers{};
        for (std::size_t i = 0; i < columns_; ++i) {
            if (i == fields.size()) {
                fail(fmt::format("a query needs {}, but this has {}", needs(), i));
            }
            const std::optional<double> number = parse_number(fields[i]);
            if (!number) {
                fail(fields[i].empty() ? fmt::format("column {} is empty", i + 1)
                                       : fmt::format("'{}' in column {} is not a finite number",
                                                     printable(fields[i].substr(0, longest_quote)), i + 1));
            }
            numbers[i] = *number;
        }
        if (is_flat_) {
            return {{{numbers[0], numbers[1], 0}}, {{numbers[2], numbers[3], 0}}, line_number_};
        }
        return {{{numbers[0], numbers[1], numbers[2]}}, {{numbers[3], numbers[4], numbers[5]}}, line_number_};
    }

    std::filesystem::path file_;
    bool is_flat_;
    bool takes_ids_;
    std::size_t columns_;
    std::size_t line_number_ = 0;
};

}  // namespace

std::vector<Query> read_queries(const std::filesystem::path& file, Space space, Ends ends) {
    const std::string text = decode_text(read_file(file));
    const bool has_scenarios = is_scenario_file(file, text);
    if (has_scenarios && space != Space::flat) {
        throw FileError(file, "a .scen file has 2D points, but the level is 3D");
    }
    std::vector<Query> queries = has_scenarios ? read_scenarios(file, text) : QueryReader(file, space, ends).read(text);
    for (const Query& query : queries) {
        if (ends == Ends::cells && !(is_cell(query.start.point) && is_cell(query.goal.point))) {
            throw FileError(file,
                            fmt::format("line {}: on a grid the start and the goal are cells, which have whole numbers",
                                        query.line));
        }
    }
    return queries;
}

}  // namespace byway::cli
