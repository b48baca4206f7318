#include "bake3d/tiling.hpp"

#include "bake3d/squares.hpp"
#include "core/error.hpp"
#include "core/index_map.hpp"

namespace byway::detail {
namespace {

/// Keeps the lists' indices within 32 bits.
constexpr std::size_t most_entries = std::size_t{1} << 30;

Error too_many_tiles(const Body& body) {
    return failure(ErrorCode::too_large, "the level's floors cover more than ", most_tiles, " tiles, each ",
                   body.tile_bits() * body.bit, " wide; check its scale, or use a larger tile or a bake volume");
}

/// At most the number of tiles that a triangle touches, and near enough to refuse a huge one without walking it.
double least_tiles_under(const std::array<Vec3, 3>& corners, const Box& box, double tile) {
    return std::max(
        {normal_of(corners).z / (2 * tile * tile), 1.0 * box.max.x - box.min.x, 1.0 * box.max.y - box.min.y});
}

}  // namespace

Result<Tiling> make_tiling(const Soup& soup, const Body& body) {
    Tiling tiling;
    IndexMap index_of;
    Box extent;
    const Box everywhere = {{-largest_coordinate, -largest_coordinate}, {largest_coordinate, largest_coordinate}};
    const Squares cores = {1.0 * body.tile_bits(), margin_bits, everywhere};
    for (const SoupTriangle& triangle : soup.triangles) {
        if (triangle.kind != FaceKind::floor) {
            continue;
        }
        const std::array<Vec3, 3> corners = soup.corners_of(triangle);
        if (tiling.keys.size() > most_tiles ||
            least_tiles_under(corners, cores.round(corners), cores.size) > most_tiles) {
            return too_many_tiles(body);
        }
        cores.for_each_under(corners, [&](TileKey key) {
            if (index_of.find_or_add(sort_key(key), count_of(tiling.keys)) == tiling.keys.size()) {
                tiling.keys.push_back(key);
                extent.include(key);
            }
        });
    }
    if (tiling.keys.size() > most_tiles) {
        return too_many_tiles(body);
    }

    Array<std::pair<std::uint32_t, std::uint32_t>> entries;
    const Squares aprons = {cores.size, body.reach(), extent};
    for (std::uint32_t index = 0; index < soup.triangles.size() && !tiling.keys.empty(); ++index) {
        const std::array<Vec3, 3> corners = soup.corners_of(soup.triangles[index]);
        const Box box = aprons.round(corners);
        const auto add = [&](TileKey key) {
            if (const std::uint32_t tile = index_of.find(sort_key(key)); tile != none) {
                entries.emplace_back(tile, index);
            }
        };
        // A huge ceiling over a few floors that are far apart must not be walked.
        const double box_size = (1.0 + box.max.x - box.min.x) * (1.0 + box.max.y - box.min.y);
        if (box_size > 16 * static_cast<double>(tiling.keys.size())) {
            for (const TileKey key : tiling.keys) {
                if (aprons.is_under(corners, key)) {
                    add(key);
                }
            }
        } else {
            aprons.for_each_under(corners, add);
        }
        if (entries.size() > most_entries) {
            return failure(ErrorCode::too_large, "too many triangles lie over too many tiles; use a larger tile");
        }
    }
    tiling.triangles.build_from(tiling.keys.size(), entries);
    return tiling;
}

}  // namespace byway::detail
