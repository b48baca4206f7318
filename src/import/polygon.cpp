#include "import/polygon.hpp"

#include <algorithm>
#include <cmath>

#include "core/math.hpp"
#include "import/limits.hpp"

namespace byway::detail {
namespace {

/// A face seen along the axis nearest to its normal, from the side where it runs anticlockwise.
class FlatFace {
  public:
    FlatFace(std::span<const Vec3> vertices, std::span<const std::uint32_t> corners)
        : vertices_(vertices), corners_(corners) {
        const Vec3 first = vertices[corners[0]];
        Vec3 normal;
        for (std::size_t i = 2; i < corners.size(); ++i) {
            normal = normal + cross(vertices[corners[i - 1]] - first, vertices[corners[i]] - first);
        }
        double along = normal.z;
        if (std::abs(normal.x) > std::max(std::abs(normal.y), std::abs(normal.z))) {
            across_ = &Vec3::y;
            up_ = &Vec3::z;
            along = normal.x;
        } else if (std::abs(normal.y) > std::abs(normal.z)) {
            across_ = &Vec3::z;
            up_ = &Vec3::x;
            along = normal.y;
        }
        if (along < 0) {
            std::swap(across_, up_);
        }
        has_area_ = along != 0;
    }

    [[nodiscard]] Vec2 point(std::size_t corner) const {
        const Vec3& vertex = vertices_[corners_[corner]];
        return {vertex.*across_, vertex.*up_};
    }

    [[nodiscard]] bool is_convex() const {
        const std::size_t count = corners_.size();
        for (std::size_t i = 0; i < count; ++i) {
            const Vec2 middle = point((i + 1) % count);
            if (cross(middle - point(i), point((i + 2) % count) - middle) <= 0) {
                return false;
            }
        }
        return true;
    }

    [[nodiscard]] bool has_area() const { return has_area_; }

  private:
    std::span<const Vec3> vertices_;
    std::span<const std::uint32_t> corners_;
    double Vec3::* across_ = &Vec3::x;
    double Vec3::* up_ = &Vec3::y;
    bool has_area_ = false;
};

/// Ear clipping (Meisters, "Polygons have ears", 1975). A cut changes only whether its two neighbours are ears, which
/// keeps the whole to quadratic time.
class EarClipper {
  public:
    EarClipper(const FlatFace& face, std::span<const std::uint32_t> corners) {
        const std::size_t count = corners.size();
        for (std::size_t i = 0; i < count; ++i) {
            ring_.push_back({face.point(i), corners[i], (i + count - 1) % count, (i + 1) % count});
        }
        for (std::size_t i = 0; i < count; ++i) {
            if (turn(i) <= 0) {
                dents_.push_back(i);
            }
        }
        mark_ears(0);
    }

    void clip(std::vector<std::uint32_t>& indices) {
        std::size_t at = 1;
        for (std::size_t left = ring_.size(); left >= 3; --left) {
            at = next_cut(at);
            const Corner& cut = ring_[at];
            indices.insert(indices.end(), {ring_[cut.before].vertex, cut.vertex, ring_[cut.after].vertex});
            ring_[cut.before].after = cut.after;
            ring_[cut.after].before = cut.before;
            std::erase(dents_, at);
            revisit(cut.before);
            revisit(cut.after);
            // Skipping a corner avoids a fan of slivers.
            at = ring_[cut.after].after;
        }
    }

  private:
    struct Corner {
        Vec2 point;
        std::uint32_t vertex = 0;
        std::size_t before = 0;
        std::size_t after = 0;
        bool is_ear = false;
    };

    [[nodiscard]] double turn(std::size_t at) const {
        const Corner& corner = ring_[at];
        return cross(corner.point - ring_[corner.before].point, ring_[corner.after].point - corner.point);
    }

    [[nodiscard]] bool is_ear(std::size_t at) const {
        const Vec2 a = ring_[ring_[at].before].point;
        const Vec2 b = ring_[at].point;
        const Vec2 c = ring_[ring_[at].after].point;
        if (const double area = turn(at); area <= 0) {
            // A repeated corner or the tip of a spike can go at once. One in a straight edge stays, or a neighbouring
            // face would meet this one in a T.
            return area == 0 && dot(b - a, c - b) <= 0;
        }
        return std::ranges::none_of(dents_, [&](std::size_t dent) {
            const Vec2 p = ring_[dent].point;
            // A face with a hole visits both ends of the slit to it twice.
            return cross(c - b, p - b) >= 0 && cross(a - c, p - c) >= 0 && cross(b - a, p - a) >= 0 && p != a &&
                   p != b && p != c;
        });
    }

    void revisit(std::size_t at) {
        std::erase(dents_, at);
        if (turn(at) <= 0) {
            dents_.push_back(at);
        }
        ring_[at].is_ear = is_ear(at);
    }

    void mark_ears(std::size_t start) {
        std::size_t at = start;
        do {
            ring_[at].is_ear = is_ear(at);
            at = ring_[at].after;
        } while (at != start);
    }

    /// An ear, or else the corner whose loss changes the face least.
    [[nodiscard]] std::size_t best_cut(std::size_t start) const {
        std::size_t flattest = start;
        std::size_t at = start;
        do {
            if (ring_[at].is_ear) {
                return at;
            }
            if (std::abs(turn(at)) < std::abs(turn(flattest))) {
                flattest = at;
            }
            at = ring_[at].after;
        } while (at != start);
        return flattest;
    }

    std::size_t next_cut(std::size_t start) {
        const std::size_t cut = best_cut(start);
        if (ring_[cut].is_ear || fresh_looks_ == 0) {
            return cut;
        }
        --fresh_looks_;
        mark_ears(start);
        return best_cut(start);
    }

    std::vector<Corner> ring_;
    /// The corners that are not convex. If any corner lies in an ear, one of these does.
    std::vector<std::size_t> dents_;
    /// The marks can go stale where a face touches itself. One that crosses itself may have no ears however often we
    /// look.
    int fresh_looks_ = 8;
};

}  // namespace

void triangulate(std::span<const Vec3> vertices, std::span<const std::uint32_t> corners,
                 std::vector<std::uint32_t>& indices) {
    if (corners.size() > 3) {
        const FlatFace face(vertices, corners);
        if (face.has_area() && !face.is_convex()) {
            limits::concave_corners.check(corners.size());
            EarClipper(face, corners).clip(indices);
            return;
        }
    }
    for (std::size_t i = 2; i < corners.size(); ++i) {
        indices.insert(indices.end(), {corners[0], corners[i - 1], corners[i]});
    }
}

}  // namespace byway::detail
