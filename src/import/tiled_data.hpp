// The encodings of Tiled's tile layers. A gid is a tile's number among all of a map's tilesets, and four bits of flips.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace byway::detail {

std::uint32_t parse_gid(std::string_view word);
/// From CSV.
std::vector<std::uint32_t> parse_gids(std::string_view text);
/// From base64. It stops as soon as there are more than `count`, and takes memory only for those that are there.
std::vector<std::uint32_t> unpack_gids(std::string_view text, std::string_view compression, std::uint64_t count);

}  // namespace byway::detail
