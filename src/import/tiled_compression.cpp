// Tiled's compressed tile layers.
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <array>
#include <memory>

#include "import/problem.hpp"
#include "import/text.hpp"
#include "import/tiled_data.hpp"

namespace byway::detail {
namespace {

constexpr std::size_t piece_size = 16384;

void check_size(const std::string& bytes, std::uint64_t count) {
    if (bytes.size() > count * gid_size) {
        fail_damaged("it unpacks to more than the ", count, " tiles that its width and height make");
    }
}

}  // namespace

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

}  // namespace byway::detail
