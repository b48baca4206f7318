// The encodings of Tiled's tile layers. A gid is a tile's number among all of a map's tilesets, and four bits of flips.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace byway::detail {

inline constexpr std::size_t gid_size = 4;

std::uint32_t parse_gid(std::string_view word);
/// From CSV.
std::vector<std::uint32_t> parse_gids(std::string_view text);
/// From base64. It stops as soon as there are more than `count`, and takes memory only for those that are there.
std::vector<std::uint32_t> unpack_gids(std::string_view text, std::string_view compression, std::uint64_t count);

/// The bytes of at most `count` gids. The first takes zlib and gzip alike.
std::string inflated(std::string_view packed, std::uint64_t count);
std::string from_zstd(std::string_view packed, std::uint64_t count);

}  // namespace byway::detail
