#include "import/tile_maps.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <stdexcept>

namespace byway::test {

std::string tileset(const std::string& tiles) {
    return R"(<tileset firstgid="1" name="set" tilewidth="16" tileheight="16" tilecount="8"><image source="gone.png"/>)" +
           tiles + "</tileset>\n";
}

std::string tmx(int width, int height, const std::string& body, const std::string& attributes) {
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map " + attributes + " width=\"" + std::to_string(width) +
           "\" height=\"" + std::to_string(height) + "\">\n" + body + "</map>";
}

std::string csv(const Gids& gids) {
    std::string text;
    for (const std::uint32_t gid : gids) {
        text += text.empty() ? "" : ",";
        text += std::to_string(gid);
    }
    return text;
}

std::string layer(const std::string& name, const Gids& gids, const std::string& attributes) {
    return "<layer name=\"" + name + "\" " + attributes + "><data encoding=\"csv\">\n" + csv(gids) +
           "\n</data></layer>\n";
}

std::string objects(const std::string& name, const std::string& body) {
    return "<objectgroup name=\"" + name + "\">" + body + "</objectgroup>\n";
}

std::string packed(const Gids& gids, std::string_view compression) {
    std::string bytes;
    for (const std::uint32_t gid : gids) {
        bytes += bytes_of({gid});
    }
    if (compression.empty()) {
        return base64(bytes);
    }
    std::string out(2 * bytes.size() + 100, '\0');
    if (compression == "zstd") {
        out.resize(ZSTD_compress(out.data(), out.size(), bytes.data(), bytes.size(), 3));
        return base64(out);
    }
    z_stream stream = {};
    deflateInit2(&stream, 6, Z_DEFLATED, MAX_WBITS + (compression == "gzip" ? 16 : 0), 8, Z_DEFAULT_STRATEGY);
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(out.data());
    stream.avail_out = static_cast<uInt>(out.size());
    deflate(&stream, Z_FINISH);
    out.resize(stream.total_out);
    deflateEnd(&stream);
    return base64(out);
}

Grid grid_of(const Level& level) {
    Result<Grid> grid = level.make_grid();
    if (!grid) {
        throw std::runtime_error(grid.error().message());
    }
    return *std::move(grid);
}

NavMesh mesh_of(Level level) {
    Result<NavMesh> mesh = level.bake();
    if (!mesh) {
        throw std::runtime_error(mesh.error().message());
    }
    return *std::move(mesh);
}

std::string picture(const Level& level) {
    const Grid grid = grid_of(level);
    const CellRect region = grid.def().region;
    std::string text;
    for (std::int32_t y = region.y; y < region.y + region.height; ++y) {
        text += text.empty() ? "" : "/";
        for (std::int32_t x = region.x; x < region.x + region.width; ++x) {
            const double weight = *grid.weight({x, y});
            const char open = weight == 1 ? '.' : static_cast<char>('0' + weight);
            text += grid.is_solid({x, y}) ? '#' : open;
        }
    }
    return text;
}

bool can_stand(const NavMesh& mesh, Vec3 point) { return MeshQuery().nearest_point(mesh, point, 0.01).has_value(); }

std::string error_of(std::string_view name, std::string_view bytes, const ImportOptions& options) {
    const Result<Level> level = Level::read(write(name, bytes), options);
    return level ? "it was read" : std::string(level.error().message());
}

}  // namespace byway::test
