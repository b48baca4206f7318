// Reading binary data without leaving it.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "import/problem.hpp"

namespace byway::detail {

template <typename Number>
Number load_number(const char* bytes, std::endian order = std::endian::little) {
    std::array<char, sizeof(Number)> copy{};
    std::memcpy(copy.data(), bytes, copy.size());
    if (order != std::endian::native) {
        std::ranges::reverse(copy);
    }
    return std::bit_cast<Number>(copy);
}

template <typename Number>
void append_little_endian(std::string& bytes, Number number) {
    auto copy = std::bit_cast<std::array<char, sizeof(Number)>>(number);
    if constexpr (std::endian::native != std::endian::little) {
        std::ranges::reverse(copy);
    }
    bytes.append(copy.data(), copy.size());
}

/// Takes pieces from the front of some bytes. Running out is a problem.
class ByteCursor {
  public:
    explicit ByteCursor(std::string_view bytes) : bytes_(bytes) {}

    std::string_view take(std::uint64_t size) {
        if (size > left()) {
            fail_damaged("the data is cut short: ", size, " bytes are needed at byte ", position_, ", but ", left(),
                         " are left");
        }
        const std::string_view piece = bytes_.substr(position_, static_cast<std::size_t>(size));
        position_ += piece.size();
        return piece;
    }

    template <typename Number>
    Number take_number(std::endian order = std::endian::little) {
        return load_number<Number>(std::to_address(take(sizeof(Number)).begin()), order);
    }

    [[nodiscard]] std::size_t position() const { return position_; }
    [[nodiscard]] std::size_t left() const { return bytes_.size() - position_; }

  private:
    std::string_view bytes_;
    std::size_t position_ = 0;
};

}  // namespace byway::detail
