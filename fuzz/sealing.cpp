#include "sealing.hpp"

#include "core/chunks.hpp"
#include "core/hash.hpp"
#include "import/world/records.hpp"
#include "targets.hpp"

namespace byway::fuzz {

using namespace detail;

std::vector<Chunk> chunks_of(std::string_view file) {
    constexpr std::size_t magic_and_version = 12;
    ByteReader in(bytes_of(file));
    in.get_bytes(magic_and_version);
    std::vector<Chunk> chunks;
    for (;;) {
        Chunk chunk;
        std::uint64_t size = 0;
        std::uint64_t checksum = 0;
        in.get(chunk.tag, size);
        chunk.body = text_of(in.get_bytes(size));
        in.get(checksum);
        if (in.failed() || chunk.tag == tag("END.")) {
            return chunks;
        }
        chunks.push_back(std::move(chunk));
    }
}

std::string file_of(const std::vector<Chunk>& chunks) {
    ChunkWriter file;
    for (const Chunk& chunk : chunks) {
        file.put_chunk(chunk.tag, [&](ByteWriter& out) { out.put_bytes(bytes_of(chunk.body)); });
    }
    return text_of(file.finish().bytes());
}

std::string with_final_hash(std::string_view file) {
    const std::string_view body = file.substr(0, file.size() - std::min(file.size(), sizeof(std::uint64_t)));
    ByteWriter hash;
    hash.put(hash_bytes(bytes_of(body)));
    return std::string(body) + text_of(hash.bytes());
}

}  // namespace byway::fuzz
