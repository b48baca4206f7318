// The convex hull of a cloud of points, grown one point at a time.
//
// Which side of a face a point is on is decided exactly, on copies of the points rounded to 2^-19 of the cloud's size,
// so that points in one plane cannot tear the hull.
#include <algorithm>

#include "scene/primitives.hpp"

namespace byway::detail {
namespace {

using Rounded = std::array<std::int64_t, 3>;

Rounded minus(const Rounded& a, const Rounded& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }

class Hull {
  public:
    explicit Hull(std::span<const Vec3> points) {
        Bounds bounds = no_bounds;
        for (const Vec3 point : points) {
            include(bounds, point);
        }
        const Vec3 size = bounds.max - bounds.min;
        const double widest = std::max({size.x, size.y, size.z, 1e-30});
        for (const Vec3 point : points) {
            const Vec3 at = (point - bounds.min) * ((1 << 19) / widest);
            points_.push_back({round_to_int(at.x), round_to_int(at.y), round_to_int(at.z)});
        }
    }

    Array<Corners> build() {
        const std::uint32_t second = first_where([&](std::uint32_t i) { return points_[i] != points_[0]; });
        if (second == none) {
            return {};
        }
        const std::uint32_t third = first_where([&](std::uint32_t i) { return normal({0, second, i}) != Rounded{}; });
        if (third == none) {
            return {};
        }
        // A triangle that faces both ways is a hull already.
        faces_ = {{0, second, third}, {0, third, second}};
        const std::uint32_t apex = first_where([&](std::uint32_t i) { return height_over(faces_[0], i) != 0; });
        if (apex == none) {
            return flat_hull(faces_[0]);
        }
        add(apex);
        for (std::uint32_t i = 0; i < points_.size(); ++i) {
            add(i);
        }
        return faces_;
    }

  private:
    template <typename Test>
    [[nodiscard]] std::uint32_t first_where(Test test) const {
        for (std::uint32_t i = 0; i < points_.size(); ++i) {
            if (test(i)) {
                return i;
            }
        }
        return none;
    }

    [[nodiscard]] Rounded normal(const Corners& face) const {
        const Rounded u = minus(points_[face[1]], points_[face[0]]);
        const Rounded v = minus(points_[face[2]], points_[face[0]]);
        return {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]};
    }

    [[nodiscard]] std::int64_t height_over(const Corners& face, std::uint32_t point) const {
        const Rounded up = normal(face);
        const Rounded offset = minus(points_[point], points_[face[0]]);
        return up[0] * offset[0] + up[1] * offset[1] + up[2] * offset[2];
    }

    /// Replaces the faces that see the point by a cone from their rim.
    void add(std::uint32_t point) {
        Array<std::array<std::uint32_t, 2>> edges;
        std::size_t kept = 0;
        for (const Corners face : faces_) {
            if (height_over(face, point) > 0) {
                edges.insert(edges.end(), {{face[0], face[1]}, {face[1], face[2]}, {face[2], face[0]}});
            } else {
                faces_[kept++] = face;
            }
        }
        faces_.resize(kept);
        std::ranges::sort(edges);
        for (const auto [from, to] : edges) {
            if (!std::ranges::binary_search(edges, std::array{to, from})) {
                faces_.push_back({from, to, point});
            }
        }
    }

    /// The hull of the points and one more beside their plane has the wanted sheet as its base.
    Array<Corners> flat_hull(Corners base) {
        const Rounded up = normal(base);
        const auto axis = std::ranges::find_if(up, [](std::int64_t part) { return part != 0; }) - up.begin();
        const std::uint32_t apex = count_of(points_);
        Rounded beside = points_[0];
        beside[static_cast<std::size_t>(axis)] += 1;
        points_.push_back(beside);
        add(apex);
        for (std::uint32_t i = 0; i < apex; ++i) {
            add(i);
        }
        Array<Corners> sheet;
        for (const Corners face : faces_) {
            if (std::ranges::find(face, apex) == face.end()) {
                sheet.insert(sheet.end(), {face, {face[0], face[2], face[1]}});
            }
        }
        return sheet;
    }

    Array<Rounded> points_;
    Array<Corners> faces_;
};

}  // namespace

TriangleMesh hull_mesh(std::span<const Vec3> points) { return {{points.begin(), points.end()}, Hull(points).build()}; }

}  // namespace byway::detail
