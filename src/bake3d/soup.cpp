#include "bake3d/soup.hpp"

#include <bit>

#include "bake3d/topology.hpp"
#include "core/hash.hpp"
#include "core/index_map.hpp"
#include "geometry/clip.hpp"

namespace byway::detail {
namespace {

/// A narrower bevel is closed as a crack anyway. In bits.
constexpr double narrowest_bevel = 1.5;

bool is_bevel(const std::array<Vec3, 3>& corners, Vec3 normal, const BakeBody& body) {
    if (normal.z <= 0) {
        return false;
    }
    // The longest line of fall is twice the area over the triangle's width along its contours.
    const Vec2 contour = left_of(plan(normal));
    const auto [low, high] =
        std::minmax({0.0, dot(contour, plan(corners[1] - corners[0])), dot(contour, plan(corners[2] - corners[0]))});
    return dot(contour, contour) <= body.climb * (high - low) &&
           normal.z * length(contour) >= narrowest_bevel * (high - low);
}

class SoupMaker {
  public:
    SoupMaker(const SceneData& scene, std::span<const SceneShape> shapes, const BakeSettings& settings,
              const BakeBody& body)
        : body_(body), is_flat_enough_(settings.slope), two_sided_(settings.two_sided) {
        std::size_t triangles = 0;
        std::size_t vertices = 0;
        for (const SceneShape& entry : shapes) {
            triangles += entry.shape->mesh.triangles.size();
            vertices += entry.shape->mesh.vertices.size();
        }
        soup_.vertices.reserve(vertices);
        soup_.triangles.reserve(triangles);
        if (settings.volume) {
            const Vec3 centre = swap_up(settings.volume->center, scene.space) * (1 / body.bit);
            const Vec3 half = swap_up(settings.volume->half_extents, scene.space) * (1 / body.bit);
            volume_ = {centre - half, centre + half};
        }
    }

    void add_shape(const Shape& shape, std::span<const Corners> triangles) {
        const std::size_t first = soup_.triangles.size();
        const std::uint32_t first_vertex = count_of(soup_.vertices);
        copy_welded(shape, triangles);
        const auto added = [&] { return std::span(soup_.triangles).subspan(first); };
        topology_.find_shells(added(), soup_.vertices, first_vertex, body_.height - body_.climb, soup_.shells);
        if (shape.role == Role::wall) {
            return;
        }
        for (std::size_t i = first, end = soup_.triangles.size(); i < end; ++i) {
            classify(soup_.triangles[i]);
            if (volume_ && soup_.triangles[i].kind == FaceKind::floor) {
                keep_to_volume(i, *volume_);
            }
        }
        topology_.find_open_edges(added(), first_vertex, count_of(soup_.vertices));
    }

    void add_paint(const Shape& shape, std::span<const Corners> triangles) {
        Paint paint = {.area = shape.area, .footprint = {}};
        for (const Corners& indices : triangles) {
            std::array<Vec3, 3> corners;
            for (std::size_t i = 0; i < 3; ++i) {
                corners[i] = shape.mesh.vertices[indices[i]] * (1 / body_.bit);
                include(paint.bounds, corners[i]);
            }
            if (const double up = normal_of(corners).z; up > 0) {
                paint.footprint.push_back(corners);
            } else if (up < 0) {
                paint.footprint.push_back({corners[0], corners[2], corners[1]});
            }
        }
        soup_.paints.push_back(std::move(paint));
    }

    Soup finish() { return std::move(soup_); }

  private:
    /// Models repeat a vertex for each of its normals and texture coordinates.
    std::uint32_t weld(Vec3 point) {
        const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value); };
        const std::uint64_t key = scramble(scramble(scramble(bits(point.x)) ^ bits(point.y)) ^ bits(point.z));
        const std::uint32_t found = by_position_.find_or_add(key, count_of(soup_.vertices));
        if (found < soup_.vertices.size() && soup_.vertices[found] == point) {
            return found;
        }
        soup_.vertices.push_back(point);
        return count_of(soup_.vertices) - 1;
    }

    void copy_welded(const Shape& shape, std::span<const Corners> triangles) {
        by_position_.clear();
        by_position_.reserve(std::min(shape.mesh.vertices.size(), 3 * triangles.size()));
        welded_.assign(shape.mesh.vertices.size(), none);
        SoupTriangle triangle;
        triangle.kind = shape.role == Role::wall ? FaceKind::wall : FaceKind::blocker;
        triangle.area = shape.area;
        for (const Corners& corners : triangles) {
            for (std::size_t i = 0; i < 3; ++i) {
                std::uint32_t& vertex = welded_[corners[i]];
                if (vertex == none) {
                    vertex = weld(shape.mesh.vertices[corners[i]] * (1 / body_.bit));
                }
                triangle.corners[i] = vertex;
            }
            const auto [a, b, c] = triangle.corners;
            if (a != b && b != c && c != a) {
                soup_.triangles.push_back(triangle);
            }
        }
    }

    void classify(SoupTriangle& triangle) const {
        Vec3 normal = normal_of(soup_.corners_of(triangle));
        if (two_sided_ && normal.z < 0) {
            std::swap(triangle.corners[1], triangle.corners[2]);
            triangle.is_flipped = true;
            normal = normal * -1;
        }
        if (is_flat_enough_(normal)) {
            triangle.kind = FaceKind::floor;
        } else {
            triangle.is_bevel = is_bevel(soup_.corners_of(triangle), normal, body_);
        }
    }

    /// A floor that leaves the bake volume stays as a blocker, and its part inside becomes new floors.
    void keep_to_volume(std::size_t index, const Bounds& volume) {
        const std::array<Vec3, 3> corners = soup_.corners_of(soup_.triangles[index]);
        polygon_.assign(corners.begin(), corners.end());
        clip(polygon_, volume, scratch_);
        if (std::ranges::equal(polygon_, corners)) {
            return;
        }
        SoupTriangle piece = soup_.triangles[index];
        piece.shell = none;
        soup_.triangles[index].kind = FaceKind::blocker;
        for (std::size_t i = 2; i < polygon_.size(); ++i) {
            if (is_flat_enough_(normal_of({polygon_[0], polygon_[i - 1], polygon_[i]}))) {
                piece.corners = {weld(polygon_[0]), weld(polygon_[i - 1]), weld(polygon_[i])};
                soup_.triangles.push_back(piece);
            }
        }
    }

    const BakeBody& body_;
    SlopeTest is_flat_enough_;
    bool two_sided_;
    std::optional<Bounds> volume_;
    Soup soup_;
    Topology topology_;
    IndexMap by_position_;
    Array<std::uint32_t> welded_;
    Array<Vec3> polygon_;
    Array<Vec3> scratch_;
};

}  // namespace

Soup make_soup(const SceneData& scene, std::span<const SceneShape> shapes, const BakeSettings& settings,
               const BakeBody& body) {
    SoupMaker maker(scene, shapes, settings, body);
    Array<Corners> scratch;
    for (const SceneShape& entry : shapes) {
        const Shape& shape = *entry.shape;
        const std::span<const Corners> triangles = scene.baked_triangles(entry, scratch);
        if (triangles.empty()) {
            continue;
        }
        shape.role == Role::paint ? maker.add_paint(shape, triangles) : maker.add_shape(shape, triangles);
    }
    return maker.finish();
}

}  // namespace byway::detail
