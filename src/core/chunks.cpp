#include "core/chunks.hpp"

#include <array>

#include "core/error.hpp"
#include "core/hash.hpp"

namespace byway {

using namespace detail;

namespace {

/// The line ending and the end-of-file mark show when a file has been through a text conversion.
constexpr std::string_view magic = "BYWAY\r\n\x1A";
constexpr std::uint32_t end_tag = tag("END.");

std::string_view noun(MapKind kind) {
    constexpr std::array<std::string_view, 4> nouns = {"baked mesh", "saved grid", "saved graph", "saved jump map"};
    return nouns[static_cast<std::size_t>(kind)];
}

bool take_magic(ByteReader& in) {
    return std::ranges::equal(in.get_bytes(magic.size()), std::as_bytes(std::span(magic)));
}

/// Each checksum takes in the one before, so a chunk cannot be lost, repeated or moved unnoticed.
std::uint64_t next_checksum(std::uint64_t previous, std::uint32_t chunk_tag, std::span<const std::byte> body) {
    return scramble(scramble(previous ^ chunk_tag) ^ hash_bytes(body));
}

}  // namespace

std::optional<MapKind> saved_kind(std::span<const std::byte> bytes) {
    ByteReader in(bytes);
    if (!take_magic(in)) {
        return std::nullopt;
    }
    std::uint32_t version = 0;
    std::uint32_t first_tag = 0;
    in.get(version, first_tag);
    switch (first_tag) {
        case grid_tag:
            return MapKind::grid;
        case graph_tag:
            return MapKind::graph;
        case jump_tag:
            return MapKind::jump;
        default:
            return MapKind::mesh;
    }
}

ChunkWriter::ChunkWriter() {
    file_.put_bytes(std::as_bytes(std::span(magic)));
    file_.put(format_version);
}

void ChunkWriter::put_bytes(std::uint32_t chunk_tag, std::span<const std::byte> body) {
    checksum_ = next_checksum(checksum_, chunk_tag, body);
    file_.put(chunk_tag, std::uint64_t{body.size()});
    file_.put_bytes(body);
    file_.put(checksum_);
}

ByteWriter ChunkWriter::finish() {
    put_bytes(end_tag, {});
    return std::move(file_);
}

ChunkReader::ChunkReader(std::span<const std::byte> bytes, MapKind kind)
    : in_(bytes), size_(bytes.size()), kind_(kind) {}

Result<ChunkReader> ChunkReader::open(std::span<const std::byte> bytes, MapKind kind) {
    if (bytes.empty()) {
        return failure(ErrorCode::damaged_data, "the ", noun(kind), " is empty");
    }
    ChunkReader reader(bytes, kind);
    if (!take_magic(reader.in_)) {
        return failure(ErrorCode::damaged_data, "this is not a ", noun(kind), ", or its first bytes are damaged");
    }
    std::uint32_t version = 0;
    reader.in_.get(version);
    if (!reader.in_.failed() && version != format_version) {
        return failure(ErrorCode::unsupported, "the ", noun(kind), " has format version ", version,
                       ", but this Byway reads only version ", format_version,
                       "; it is from a later release, or damaged");
    }
    // A first tag that does not match its checksum is damage, which the reading goes on to report.
    const MapKind found = saved_kind(bytes).value_or(kind);
    if (found != kind && ChunkReader(reader).next()) {
        return invalid("this is a ", noun(found), ", not a ", noun(kind));
    }
    return reader;
}

Result<std::optional<ChunkReader::Chunk>> ChunkReader::next() {
    const std::size_t offset = size_ - in_.remaining();
    Chunk chunk;
    std::uint64_t size = 0;
    std::uint64_t stored = 0;
    in_.get(chunk.tag, size);
    chunk.body = in_.get_bytes(size);
    in_.get(stored);
    if (in_.failed()) {
        return damaged_map(kind_, join("it is cut short, in the chunk at byte ", offset));
    }
    checksum_ = next_checksum(checksum_, chunk.tag, chunk.body);
    if (stored != checksum_) {
        return damaged_map(kind_, join("the chunk at byte ", offset, " does not match its checksum"));
    }
    if (chunk.tag == end_tag && in_.remaining() != 0) {
        return damaged_map(kind_, join(in_.remaining(), " bytes follow its end"));
    }
    return chunk.tag == end_tag ? std::nullopt : std::optional(chunk);
}

Error ChunkReader::malformed(std::uint32_t chunk_tag) const {
    const auto letter = [&](int i) { return static_cast<char>(chunk_tag >> (8 * i)); };
    const std::string name = {letter(0), letter(1), letter(2), letter(3)};
    return damaged_map(kind_, join("a chunk '", name, "' is malformed or out of place"));
}

Result<> detail::skip_unknown_chunk(std::uint32_t chunk_tag, MapKind kind) {
    if ((chunk_tag & 0x20) != 0) {
        return {};
    }
    return failure(ErrorCode::unsupported, "the ", noun(kind), " holds data that only a later Byway can read");
}

Error detail::damaged_map(MapKind kind, std::string_view cause) {
    return failure(ErrorCode::damaged_data, "the ", noun(kind), " is damaged: ", cause);
}

std::size_t detail::copy_out(const ByteWriter& file, std::span<std::byte> buffer) {
    if (buffer.size() >= file.bytes().size()) {
        std::ranges::copy(file.bytes(), buffer.begin());
    }
    return file.bytes().size();
}

}  // namespace byway
