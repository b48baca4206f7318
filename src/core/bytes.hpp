// Fixed-width little-endian fields, written and read.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "core/memory.hpp"

namespace byway::detail {

template <typename T>
using SameSizeUnsigned = std::conditional_t<
    sizeof(T) == 8, std::uint64_t,
    std::conditional_t<sizeof(T) == 4, std::uint32_t, std::conditional_t<sizeof(T) == 2, std::uint16_t, std::uint8_t>>>;

class ByteWriter {
  public:
    template <typename... Numbers>
    void put(Numbers... numbers) {
        (put_one(numbers), ...);
    }

    void put_bytes(std::span<const std::byte> bytes) { bytes_.insert(bytes_.end(), bytes.begin(), bytes.end()); }

    /// A count, and then each element as `put_element` writes it.
    template <typename Elements, typename Put>
    void put_list(const Elements& elements, Put put_element) {
        put(count_of(elements));
        for (const auto& element : elements) {
            put_element(element);
        }
    }

    [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }

  private:
    template <typename Number>
    void put_one(Number number) {
        const auto bits = std::bit_cast<SameSizeUnsigned<Number>>(number);
        for (std::size_t i = 0; i < sizeof(Number); ++i) {
            bytes_.push_back(static_cast<std::byte>(bits >> (8 * i)));
        }
    }

    Array<std::byte> bytes_;
};

/// Past the end it reads zeros and remembers the failure, so a caller need check only once.
class ByteReader {
  public:
    explicit ByteReader(std::span<const std::byte> bytes) : rest_(bytes) {}

    template <typename... Numbers>
    void get(Numbers&... numbers) {
        (get_one(numbers), ...);
    }

    std::span<const std::byte> get_bytes(std::uint64_t count) {
        if (count > rest_.size()) {
            fail();
            return {};
        }
        const std::span<const std::byte> bytes = rest_.first(static_cast<std::size_t>(count));
        rest_ = rest_.subspan(bytes.size());
        return bytes;
    }

    /// Reads what `put_list` wrote. A count that the rest cannot hold, at `least_size` bytes each, allocates nothing.
    template <typename Elements, typename Get>
    void get_list(Elements& elements, std::size_t least_size, Get get_element) {
        std::uint32_t count = 0;
        get(count);
        if (count > rest_.size() / least_size) {
            fail();
            return;
        }
        elements.resize(count);
        for (auto& element : elements) {
            get_element(element);
        }
    }

    void fail() {
        failed_ = true;
        rest_ = {};
    }
    [[nodiscard]] bool failed() const { return failed_; }
    [[nodiscard]] std::size_t remaining() const { return rest_.size(); }

  private:
    template <typename Number>
    void get_one(Number& number) {
        std::uint64_t bits = 0;
        int shift = 0;
        for (const std::byte byte : get_bytes(sizeof(Number))) {
            bits |= std::to_integer<std::uint64_t>(byte) << shift;
            shift += 8;
        }
        number = std::bit_cast<Number>(static_cast<SameSizeUnsigned<Number>>(bits));
    }

    std::span<const std::byte> rest_;
    bool failed_ = false;
};

}  // namespace byway::detail
