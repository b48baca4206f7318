#include "values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "failure.hpp"
#include "text.hpp"

namespace byway::cli {
namespace {

TypedPoint point_of(std::span<const double> numbers) {
    const bool is_flat = numbers.size() == 2;
    return {{numbers[0], numbers[1], is_flat ? 0 : numbers[2]}, is_flat};
}

}  // namespace

Vec3 TypedPoint::in(Space space, std::string_view flag) const {
    if (is_flat != (space == Space::flat)) {
        throw UsageError(fmt::format("{} needs {}", flag,
                                     is_flat ? "3 numbers a point, as x,y,z, since the level is 3D"
                                             : "2 numbers a point, as x,y, since the level is 2D"));
    }
    return point;
}

Place TypedPlace::in(Space space, Ends ends, std::string_view flag) const {
    if (ends == Ends::cells && (id || !point.is_flat || !is_cell(point.point))) {
        throw UsageError(
            fmt::format("{} needs a cell, as two whole numbers such as 3,4, since the map is a grid", flag));
    }
    if (id && ends == Ends::points) {
        throw UsageError(
            fmt::format("{} needs a point, as {}; only a graph has ids", flag, space == Space::flat ? "x,y" : "x,y,z"));
    }
    return id ? Place{.id = id} : Place{point.in(space, flag)};
}

bool is_cell(Vec3 point) { return point.x == std::floor(point.x) && point.y == std::floor(point.y); }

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

TypedPoint read_point(std::string_view text) {
    const std::vector<double> numbers = parse_numbers(text);
    if (numbers.size() != 2 && numbers.size() != 3) {
        throw BadValue("3 numbers, as x,y,z, or in 2D x,y");
    }
    return point_of(numbers);
}

TypedPlace read_place(std::string_view text) {
    if (const std::optional<PointId> id = parse_id(text)) {
        return {.id = id};
    }
    if (parse_numbers(text).size() < 2) {
        throw BadValue("3 numbers, as x,y,z; in 2D or on a grid x,y; or on a graph an id, from 0");
    }
    return {read_point(text)};
}

std::array<TypedPoint, 2> read_corners(std::string_view text) {
    const std::vector<double> numbers = parse_numbers(text);
    if (numbers.size() != 4 && numbers.size() != 6) {
        throw BadValue("6 numbers, as x0,y0,z0,x1,y1,z1, or in 2D x0,y0,x1,y1");
    }
    const std::span<const double> all = numbers;
    return {point_of(all.first(all.size() / 2)), point_of(all.last(all.size() / 2))};
}

std::size_t read_choice(std::string_view text, std::string_view choices) {
    const std::vector<std::string_view> names = split(choices, "|");
    std::string typed = lower_case(text);
    std::ranges::replace(typed, '-', '_');
    const auto found = std::ranges::find(names, typed);
    if (found == names.end()) {
        throw BadValue(fmt::format("one of {}", choices));
    }
    return static_cast<std::size_t>(found - names.begin());
}

}  // namespace byway::cli
