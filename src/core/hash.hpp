// Hashes with the same bits everywhere. They detect accidents, not forgery.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace byway::detail {

/// A one-to-one scramble: the finalizer of SplitMix64 (Steele, Lea and Flood, 2014).
inline std::uint64_t scramble(std::uint64_t value) {
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EB;
    return value ^ (value >> 31);
}

/// A hash of a sequence of numbers.
struct Hasher {
    std::uint64_t value = 0;

    template <typename... Numbers>
    void add(Numbers... numbers) {
        ((value = scramble(value ^ std::bit_cast<std::uint64_t>(numbers)) + 0x9E3779B97F4A7C15), ...);
    }
};

/// Every step is one-to-one, so a change within any one 8-byte word always changes the hash.
inline std::uint64_t hash_bytes(std::span<const std::byte> bytes) {
    std::uint64_t hash = scramble(bytes.size() + 1);
    for (std::size_t first = 0; first < bytes.size(); first += 8) {
        std::uint64_t word = 0;
        for (std::size_t i = 0; i < 8 && first + i < bytes.size(); ++i) {
            word |= std::to_integer<std::uint64_t>(bytes[first + i]) << (8 * i);
        }
        hash = scramble(hash ^ word) + 0x9E3779B97F4A7C15;
    }
    return hash;
}

}  // namespace byway::detail
