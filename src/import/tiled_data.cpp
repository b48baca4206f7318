#include "import/tiled_data.hpp"

#include "import/bytes.hpp"
#include "import/text.hpp"
#include "import/uri.hpp"

namespace byway::detail {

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
