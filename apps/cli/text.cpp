#include "text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <utility>

namespace byway::cli {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 0; i < b.size(); ++i) {
            const std::size_t best = std::min({diagonal + (letter == b[i] ? 0 : 1), row[i] + 1, row[i + 1] + 1});
            diagonal = std::exchange(row[i + 1], best);
        }
    }
    return row.back();
}

}  // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    const std::size_t first = text.find_first_not_of(space);
    return first == std::string_view::npos ? std::string_view()
                                           : text.substr(first, text.find_last_not_of(space) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (std::size_t end = 0; (end = text.find_first_of(separators)) != std::string_view::npos;) {
        pieces.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    pieces.push_back(text);
    return pieces;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return lower;
}

std::string joined(std::span<const std::string> words, std::string_view separator) {
    std::string text;
    for (std::size_t i = 0; i < words.size(); ++i) {
        text.append(i == 0 ? "" : separator).append(words[i]);
    }
    return text;
}

std::optional<double> parse_number(std::string_view text) {
    std::string digits(trimmed(text));
    // Word processors and web pages turn a hyphen into the minus sign, U+2212.
    if (constexpr std::string_view minus = "\xE2\x88\x92"; digits.starts_with(minus)) {
        digits.replace(0, minus.size(), 1, '-');
    }
    const char* begin = digits.data() + (digits.starts_with('+') && !digits.starts_with("+-") ? 1 : 0);
    const char* end = digits.data() + digits.size();
    double value = 0;
    const auto [stop, error] = std::from_chars(begin, end, value);
    return error == std::errc() && stop == end && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<PointId> parse_id(std::string_view text) {
    const std::string digits(trimmed(text));
    const char* end = digits.data() + digits.size();
    PointId id = 0;
    const auto [stop, error] = std::from_chars(digits.data(), end, id);
    return error == std::errc() && stop == end ? std::optional(id) : std::nullopt;
}

std::vector<double> parse_numbers(std::string_view text) {
    text = trimmed(text);
    if ((text.starts_with('(') && text.ends_with(')')) || (text.starts_with('[') && text.ends_with(']'))) {
        text = text.substr(1, text.size() - 2);
    }
    std::vector<double> numbers;
    for (const std::string_view piece : split(text, ",")) {
        const std::optional<double> number = parse_number(piece);
        if (!number) {
            return {};
        }
        numbers.push_back(*number);
    }
    return numbers;
}

std::string rounded(double value, int decimals) {
    std::string text = fmt::format("{:.{}f}", value, decimals);
    if (text.find('.') != std::string::npos) {
        text.erase(text.find_last_not_of('0') + 1);
        text.erase(text.find_last_not_of('.') + 1);
    }
    return text == "-0" ? "0" : text;
}

std::string rounded(Vec3 point, Space space) {
    const std::string plan = rounded(point.x) + ',' + rounded(point.y);
    return space == Space::flat ? plan : plan + ',' + rounded(point.z);
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string did_you_mean(std::string_view wanted, std::span<const std::string> names) {
    constexpr std::size_t most_offered = 3;
    const std::string typed = lower_case(wanted);
    const std::size_t most_edits = std::max<std::size_t>(2, typed.size() / 3);
    std::vector<std::pair<std::size_t, std::string>> close;
    for (const std::string& name : names) {
        const std::string known = lower_case(name);
        const std::size_t edits = edit_distance(typed, known);
        if (edits <= most_edits || (typed.size() >= 3 && known.find(typed) != std::string::npos)) {
            close.emplace_back(edits, name);
        }
    }
    std::ranges::sort(close);
    std::vector<std::string> offered;
    for (std::size_t i = 0; i < std::min(close.size(), most_offered); ++i) {
        offered.push_back(fmt::format("'{}'", close[i].second));
    }
    return offered.empty() ? "" : fmt::format(" Did you mean {}?", joined(offered, " or "));
}

}  // namespace byway::cli
