#include "values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "text.hpp"

namespace byway::cli {

double read_number(std::string_view text) {
    const std::optional<double> number = parse_number(text);
    if (!number) {
        throw BadValue("a finite number, such as 0.5");
    }
    return *number;
}

double read_length(std::string_view text) {
    const double length = read_number(text);
    if (length < 0) {
        throw BadValue("a length of 0 or more");
    }
    return length;
}

double read_between(std::string_view text, double least, double most) {
    const std::optional<double> number = parse_number(text);
    if (!number || *number < least || *number > most) {
        throw BadValue(fmt::format("a number from {} to {}", least, most));
    }
    return *number;
}

std::int64_t read_whole(std::string_view text, std::int64_t least, std::int64_t most) {
    const std::optional<double> number = parse_number(text);
    if (!number || *number != std::floor(*number) || *number < static_cast<double>(least) ||
        *number > static_cast<double>(most)) {
        throw BadValue(fmt::format("a whole number from {} to {}", least, most));
    }
    return static_cast<std::int64_t>(*number);
}

std::vector<double> read_list(std::string_view text, std::string_view form) {
    std::vector<double> numbers = parse_numbers(text);
    if (const std::size_t count = split(form, ",").size(); numbers.size() != count) {
        throw BadValue(fmt::format("{} numbers, as {}", count, form));
    }
    return numbers;
}

Vec3 read_point(std::string_view text) {
    const std::vector<double> numbers = read_list(text, "x,y,z");
    return {numbers[0], numbers[1], numbers[2]};
}

std::size_t read_choice(std::string_view text, std::string_view choices) {
    const std::vector<std::string_view> names = split(choices, "|");
    const auto found = std::ranges::find(names, lower_case(text));
    if (found == names.end()) {
        throw BadValue(fmt::format("one of {}", choices));
    }
    return static_cast<std::size_t>(found - names.begin());
}

}  // namespace byway::cli
