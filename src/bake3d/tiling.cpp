#include "bake3d/tiling.hpp"

#include "geometry/squares.hpp"
#include "scene/tile_limit.hpp"

namespace byway::detail {
namespace {

/// At most the number of tiles that a triangle touches, and near enough to refuse a huge one without walking it.
double least_tiles_under(const std::array<Vec3, 3>& corners, const Box& box, double tile) {
    return std::min(points_in(box), std::max({normal_of(corners).z / (2 * tile * tile), 1.0 * box.max.x - box.min.x,
                                              1.0 * box.max.y - box.min.y}));
}

/// The part of a tile that is out of its neighbours' reach. A model's triangles come in runs that are close together,
/// so most lie in that part of the tile that the one before them touched, and need no search.
class Heartland {
  public:
    Heartland() = default;
    Heartland(const Squares& squares, TileKey key)
        : centre_((to_vec2(key) + Vec2{0.5, 0.5}) * squares.size), half_size_(squares.size / 2 - squares.margin - 1) {}

    [[nodiscard]] bool holds(const std::array<Vec3, 3>& corners) const {
        const auto out = [&](Vec3 at) { return std::max(std::abs(at.x - centre_.x), std::abs(at.y - centre_.y)); };
        return std::max({out(corners[0]), out(corners[1]), out(corners[2])}) < half_size_;
    }

  private:
    Vec2 centre_;
    double half_size_ = 0;
};

/// Calls `visit(key)` for the tiles of a set that a triangle touches.
template <typename Visit>
void for_each_under(const std::array<Vec3, 3>& corners, const Squares& squares, const SquareSet& tiles, Visit visit) {
    // A huge triangle over a few tiles that are far apart must not be walked.
    if (!tiles.is_box() && points_in(squares.round(corners)) > 16 * static_cast<double>(tiles.added().size())) {
        for (const TileKey key : tiles.added()) {
            if (squares.is_under(corners, key)) {
                visit(key);
            }
        }
        return;
    }
    squares.for_each_under(corners, [&](TileKey key) {
        if (tiles.contains(key)) {
            visit(key);
        }
    });
}

}  // namespace

Result<Tiling> make_tiling(const Soup& soup, const BakeBody& body, const SquareSet& wanted) {
    SquareSet tiles;
    Heartland last;
    const Squares cores = {1.0 * body.tile_bits(), margin_bits, wanted.extent()};
    for (const SoupTriangle& triangle : soup.triangles) {
        if (triangle.kind != FaceKind::floor) {
            continue;
        }
        const std::array<Vec3, 3> corners = soup.corners_of(triangle);
        if (last.holds(corners)) {
            continue;
        }
        if (tiles.added().size() > most_tiles ||
            (wanted.is_box() && least_tiles_under(corners, cores.round(corners), cores.size) > most_tiles)) {
            return too_many_tiles(cores.size * body.bit);
        }
        for_each_under(corners, cores, wanted, [&](TileKey key) {
            tiles.add(key);
            last = {cores, key};
        });
    }
    if (tiles.added().size() > most_tiles) {
        return too_many_tiles(cores.size * body.bit);
    }

    Array<std::pair<std::uint32_t, std::uint32_t>> entries;
    const Squares aprons = {cores.size, body.reach(), tiles.extent()};
    entries.reserve(soup.triangles.size() + soup.triangles.size() / 4);
    last = {};
    for (std::uint32_t index = 0; index < soup.triangles.size() && !tiles.added().empty(); ++index) {
        const std::array<Vec3, 3> corners = soup.corners_of(soup.triangles[index]);
        if (last.holds(corners)) {
            const std::uint32_t tile = entries.back().first;
            entries.emplace_back(tile, index);
        } else {
            for_each_under(corners, aprons, tiles, [&](TileKey key) {
                entries.emplace_back(tiles.index_of(key), index);
                last = {aprons, key};
            });
        }
        if (entries.size() > most_tile_entries) {
            return failure(ErrorCode::too_large, "too many triangles lie over too many tiles; use a larger tile");
        }
    }
    Tiling tiling = {tiles.added(), {}};
    tiling.triangles.build_from(tiling.keys.size(), entries);
    return tiling;
}

}  // namespace byway::detail
