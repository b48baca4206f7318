// The values of flags. Each reader throws a BadValue that says what it wanted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "byway/core.hpp"

namespace byway::cli {

/// Its message completes "--flag needs ...".
class BadValue : public std::runtime_error {
  public:
    using std::runtime_error::runtime_error;
};

[[nodiscard]] double read_number(std::string_view text);
[[nodiscard]] double read_length(std::string_view text);
[[nodiscard]] double read_between(std::string_view text, double least, double most);
[[nodiscard]] std::int64_t read_whole(std::string_view text, std::int64_t least, std::int64_t most);
/// As many numbers as `form`, such as "x,y,z", has parts.
[[nodiscard]] std::vector<double> read_list(std::string_view text, std::string_view form);
[[nodiscard]] Vec3 read_point(std::string_view text);
/// The position of `text` among `choices`, such as "y|z".
[[nodiscard]] std::size_t read_choice(std::string_view text, std::string_view choices);

}  // namespace byway::cli
