#include "bake3d/shape_soup.hpp"

#include "geometry/squares.hpp"

namespace byway::detail {
namespace {

constexpr std::size_t run_length = 64;

Squares tiles_with_aprons(const BakeBody& body) { return {1.0 * body.tile_bits(), body.reach(), everywhere}; }

}  // namespace

ShapeSoup::ShapeSoup(const SceneData& scene, const SceneShape& shape, const BakeSettings& settings,
                     const BakeBody& body)
    : soup_(make_soup(scene, {&shape, 1}, settings, body)),
      runs_((soup_.triangles.size() + run_length - 1) / run_length, no_bounds) {
    for (std::size_t i = 0; i < soup_.triangles.size(); ++i) {
        for (const Vec3 corner : soup_.corners_of(soup_.triangles[i])) {
            include(runs_[i / run_length], corner);
            include(bounds_, corner);
        }
    }
    if (!soup_.paints.empty()) {
        bounds_ = soup_.paints[0].bounds;
    }
}

bool ShapeSoup::mark_tiles(const BakeBody& body, std::size_t most, SquareSet& tiles) const {
    const Squares squares = tiles_with_aprons(body);
    const auto mark = [&](const std::array<Vec3, 3>& corners) {
        if (points_in(squares.round(corners)) + static_cast<double>(tiles.added().size()) > static_cast<double>(most)) {
            return false;
        }
        squares.for_each_under(corners, [&](TileKey key) { tiles.add(key); });
        return true;
    };
    return std::ranges::all_of(soup_.triangles,
                               [&](const SoupTriangle& triangle) { return mark(soup_.corners_of(triangle)); }) &&
           std::ranges::all_of(soup_.paints,
                               [&](const Paint& paint) { return std::ranges::all_of(paint.footprint, mark); });
}

void ShapeSoup::append_near(const SquareSet& tiles, const BakeBody& body, Soup& soup) const {
    const Squares squares = tiles_with_aprons(body);
    const auto is_near = [&](const Bounds& bounds) {
        return tiles.meets(squares.round({bounds.min, bounds.max, bounds.max}));
    };
    if ((runs_.empty() && soup_.paints.empty()) || !is_near(bounds_)) {
        return;
    }
    const std::uint32_t first_shell = count_of(soup.shells);
    soup.shells.insert(soup.shells.end(), soup_.shells.begin(), soup_.shells.end());
    soup.paints.insert(soup.paints.end(), soup_.paints.begin(), soup_.paints.end());
    for (std::size_t run = 0; run < runs_.size(); ++run) {
        if (!is_near(runs_[run])) {
            continue;
        }
        for (std::size_t i = run * run_length; i < std::min((run + 1) * run_length, soup_.triangles.size()); ++i) {
            SoupTriangle& triangle = soup.triangles.emplace_back(soup_.triangles[i]);
            triangle.shell += triangle.shell == none ? 0 : first_shell;
            for (std::uint32_t& corner : triangle.corners) {
                soup.vertices.push_back(soup_.vertices[corner]);
                corner = count_of(soup.vertices) - 1;
            }
        }
    }
}

}  // namespace byway::detail
