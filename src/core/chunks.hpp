// The frame of every saved map: a magic number, a version, and tagged chunks with checksums.
#pragma once

#include <string_view>

#include "core/bytes.hpp"

namespace byway::detail {

constexpr std::uint32_t tag(std::string_view name) {
    return static_cast<std::uint32_t>(name[0] | name[1] << 8 | name[2] << 16 | name[3] << 24);
}

inline constexpr std::uint32_t format_version = 1;

/// The first chunk of a grid, a graph and a jump map. A file that starts with any other is a mesh.
inline constexpr std::uint32_t grid_tag = tag("GRID");
inline constexpr std::uint32_t graph_tag = tag("GRPH");
inline constexpr std::uint32_t jump_tag = tag("JUMP");

class ChunkWriter {
  public:
    ChunkWriter();

    template <typename Put>
    void put_chunk(std::uint32_t chunk_tag, Put put_body) {
        ByteWriter body;
        put_body(body);
        put_bytes(chunk_tag, body.bytes());
    }

    ByteWriter finish();

  private:
    void put_bytes(std::uint32_t chunk_tag, std::span<const std::byte> body);

    ByteWriter file_;
    std::uint64_t checksum_ = format_version;
};

/// Gives the chunks of a file one by one, each checked against its checksum.
class ChunkReader {
  public:
    struct Chunk {
        std::uint32_t tag = 0;
        std::span<const std::byte> body = {};
    };

    /// A saved map of another kind is an error that says what it is.
    static Result<ChunkReader> open(std::span<const std::byte> bytes, MapKind kind);
    /// None at the file's proper end.
    Result<std::optional<Chunk>> next();
    [[nodiscard]] Error malformed(std::uint32_t chunk_tag) const;

  private:
    ChunkReader(std::span<const std::byte> bytes, MapKind kind);

    ByteReader in_;
    std::size_t size_;
    MapKind kind_;
    std::uint64_t checksum_ = format_version;
};

/// Calls `take(tag, reader)` for each chunk. It returns an error, or fails the reader if the chunk is malformed.
template <typename Take>
Result<> read_chunks(std::span<const std::byte> bytes, MapKind kind, Take take) {
    Result<ChunkReader> chunks = ChunkReader::open(bytes, kind);
    if (!chunks) {
        return chunks.error();
    }
    for (;;) {
        const Result<std::optional<ChunkReader::Chunk>> chunk = chunks->next();
        if (!chunk || !*chunk) {
            return chunk ? Result<>() : chunk.error();
        }
        ByteReader in((*chunk)->body);
        if (Result<> taken = take((*chunk)->tag, in); !taken) {
            return taken;
        }
        if (in.failed()) {
            return chunks->malformed((*chunk)->tag);
        }
    }
}

/// A chunk whose tag starts with a small letter is a cache, which may be skipped. Any other is an error.
Result<> skip_unknown_chunk(std::uint32_t chunk_tag, MapKind kind);

/// Such as "the saved grid is damaged: ...".
Error damaged_map(MapKind kind, std::string_view cause);

/// What every `save` does: returns the file's size, and writes it if the buffer is large enough.
std::size_t copy_out(const ByteWriter& file, std::span<std::byte> buffer);

}  // namespace byway::detail
