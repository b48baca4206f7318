// Numbers and names, as people type and read them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "byway/core.hpp"

namespace byway::cli {

[[nodiscard]] std::string_view trimmed(std::string_view text);
/// Keeps empty pieces.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, std::string_view separators);
[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] std::string joined(std::span<const std::string> words, std::string_view separator = ", ");

/// The finite number that is the whole of `text`, whatever the locale.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);
/// The same for a whole number from 0, with all of its 64 bits.
[[nodiscard]] std::optional<PointId> parse_id(std::string_view text);
/// Numbers split by commas, with or without brackets round them. Empty if any of them is not a number.
[[nodiscard]] std::vector<double> parse_numbers(std::string_view text);

/// At most `decimals` decimals, without trailing zeros.
[[nodiscard]] std::string rounded(double value, int decimals = 3);
/// As `x,y,z` or `x,y`, ready to be pasted into a command.
[[nodiscard]] std::string rounded(Vec3 point, Space space);
/// Such as "1 island" or "3 islands".
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun);

/// A question that offers the names most like `wanted`, with a space before it. Empty if none is close.
[[nodiscard]] std::string did_you_mean(std::string_view wanted, std::span<const std::string> names);

}  // namespace byway::cli
