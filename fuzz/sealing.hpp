// Putting checksums right, without which no changed input would get past them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace byway::fuzz {

struct Chunk {
    std::uint32_t tag = 0;
    std::string body = {};
};

/// Those of a saved map, up to its end or the first that is cut short. No checksum is looked at.
std::vector<Chunk> chunks_of(std::string_view file);
std::string file_of(const std::vector<Chunk>& chunks);

/// For the formats whose last 8 bytes are the hash of all others.
std::string with_final_hash(std::string_view file);

}  // namespace byway::fuzz
