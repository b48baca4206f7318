// The values of flags. Each reader throws a BadValue that says what it wanted.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "byway/core.hpp"

namespace byway::cli {

/// Its message completes "--flag needs ...".
class BadValue : public std::runtime_error {
  public:
    using std::runtime_error::runtime_error;
};

/// A point that was typed before the level's space was known.
struct TypedPoint {
    Vec3 point = {};
    bool is_flat = false;

    /// Throws a UsageError that names `flag`, if the point has too few or too many numbers.
    [[nodiscard]] Vec3 in(Space space, std::string_view flag) const;
};

/// What the ends of a route may be.
enum class Ends : std::uint8_t { points, cells, points_or_ids };

/// A point, a cell as a point with whole numbers, or the id of a graph's point.
struct Place {
    Vec3 point = {};
    std::optional<PointId> id = std::nullopt;
};

/// A place that was typed before the kind of map was known.
struct TypedPlace {
    TypedPoint point = {};
    std::optional<PointId> id = std::nullopt;

    /// Throws a UsageError that names `flag`, if the map has no such places.
    [[nodiscard]] Place in(Space space, Ends ends, std::string_view flag) const;
};

[[nodiscard]] bool is_cell(Vec3 point);

[[nodiscard]] double read_number(std::string_view text);
[[nodiscard]] double read_length(std::string_view text);
[[nodiscard]] double read_between(std::string_view text, double least, double most);
[[nodiscard]] std::int64_t read_whole(std::string_view text, std::int64_t least, std::int64_t most);
[[nodiscard]] TypedPoint read_point(std::string_view text);
[[nodiscard]] TypedPlace read_place(std::string_view text);
/// Two points, one after the other.
[[nodiscard]] std::array<TypedPoint, 2> read_corners(std::string_view text);
/// The position of `text` among `choices`, such as "y|z". A hyphen may stand for an underscore.
[[nodiscard]] std::size_t read_choice(std::string_view text, std::string_view choices);

}  // namespace byway::cli
