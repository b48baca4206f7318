#include "import/tiled_data.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <memory>

#include "import/bytes.hpp"
#include "import/text.hpp"
#include "import/uri.hpp"

namespace byway::detail {
namespace {

constexpr std::size_t gid_size = 4;
constexpr std::size_t piece_size = 16384;

void check_size(const std::string& bytes, std::uint64_t count) {
    if (bytes.size() > count * gid_size) {
        fail_damaged("it unpacks to more than the ", count, " tiles that its width and height make");
    }
}

/// Takes zlib and gzip alike.
std::string inflated(std::string_view packed, std::uint64_t count) {
    constexpr int either_header = 32;
    z_stream stream = {};
    if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> owner(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    std::string bytes;
    std::array<char, piece_size> piece{};
    for (int status = Z_OK; status != Z_STREAM_END;) {
        stream.next_out = reinterpret_cast<Bytef*>(piece.data());
        stream.avail_out = piece_size;
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) {
            fail_damaged("its compressed tiles are damaged: ",
                         stream.msg != nullptr ? stream.msg : "they are cut short");
        }
        bytes.append(piece.data(), piece_size - stream.avail_out);
        check_size(bytes, count);
    }
    return bytes;
}

std::string from_zstd(std::string_view packed, std::uint64_t count) {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!context) {
        throw std::bad_alloc();
    }
    ZSTD_inBuffer input = {packed.data(), packed.size(), 0};
    std::string bytes;
    std::array<char, piece_size> piece{};
    for (std::size_t left = 1; left != 0 || input.pos < input.size;) {
        ZSTD_outBuffer output = {piece.data(), piece.size(), 0};
        left = ZSTD_decompressStream(context.get(), &output, &input);
        if (ZSTD_isError(left) != 0) {
            fail_damaged("its compressed tiles are damaged: ", lower_case(ZSTD_getErrorName(left)));
        }
        if (left != 0 && input.pos == input.size && output.pos < output.size) {
            fail_damaged("its compressed tiles are damaged: they are cut short");
        }
        bytes.append(piece.data(), output.pos);
        check_size(bytes, count);
    }
    return bytes;
}

}  // namespace

std::uint32_t parse_gid(std::string_view word) {
    const std::optional<std::int64_t> gid = parse_integer(trimmed(word));
    if (!gid || *gid < 0 || *gid > UINT32_MAX) {
        fail_damaged(in_quotes(trimmed(word)), " is not the number of a tile");
    }
    return static_cast<std::uint32_t>(*gid);
}

std::vector<std::uint32_t> parse_gids(std::string_view text) {
    std::vector<std::uint32_t> gids;
    Lines lines(text);
    while (const std::optional<std::string_view> line = lines.next()) {
        for (std::string_view rest = trimmed(*line); !rest.empty();) {
            const std::size_t comma = rest.find(',');
            gids.push_back(parse_gid(rest.substr(0, comma)));
            rest = comma == std::string_view::npos ? std::string_view() : rest.substr(comma + 1);
        }
    }
    return gids;
}

std::vector<std::uint32_t> unpack_gids(std::string_view text, std::string_view compression, std::uint64_t count) {
    std::string bytes = decode_base64(text);
    if (compression == "zlib" || compression == "gzip") {
        bytes = inflated(bytes, count);
    } else if (compression == "zstd") {
        bytes = from_zstd(bytes, count);
    } else if (!compression.empty()) {
        fail(ErrorCode::unsupported, "the compression ", in_quotes(compression), " is not zlib, gzip or zstd");
    }
    if (bytes.size() % gid_size != 0) {
        fail_damaged("it unpacks to ", bytes.size(), " bytes, but its width and height make ", count, " tiles of 4");
    }
    std::vector<std::uint32_t> gids(bytes.size() / gid_size);
    for (std::size_t i = 0; i < gids.size(); ++i) {
        gids[i] = load_number<std::uint32_t>(&bytes[i * gid_size]);
    }
    return gids;
}

}  // namespace byway::detail
