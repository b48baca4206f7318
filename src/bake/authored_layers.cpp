// The storeys of an authored mesh, and their heights.
#include "bake/authored.hpp"
#include "core/error.hpp"
#include "core/groups.hpp"
#include "geometry/square_set.hpp"
#include "geometry/squares.hpp"

namespace byway::detail {
namespace {

using Corner = AuthoredPolygons::Corner;
using Outline = std::span<const Corner>;
using Triangle = std::array<Vec3, 3>;

/// Over all layers: 8 km square with the default cell.
constexpr double most_blocks = 1 << 24;
/// In steps. The slope of a narrower triangle is mostly rounding.
constexpr double narrowest_triangle = 4;

/// Positive if a line parts the two with room to spare, 0 if they only touch, and negative if no edge of `a` parts
/// them.
std::int64_t clearance(Outline a, Outline b) {
    std::int64_t best = -1;
    for (std::size_t i = 0; i < a.size() && best <= 0; ++i) {
        std::int64_t least = INT64_MAX;
        for (const Corner& corner : b) {
            least = std::min(least, -side(a[i].at, a[(i + 1) % a.size()].at, corner.at));
        }
        best = std::max(best, least);
    }
    return best;
}

/// Whether a corner of `b` is on the outline of `a`, but at another height.
bool touches_off_level(Outline a, Outline b, double climb) {
    for (std::size_t i = 0; i < a.size(); ++i) {
        const Corner& from = a[i];
        const Corner& to = a[(i + 1) % a.size()];
        for (const Corner& corner : b) {
            if (side(from.at, to.at, corner.at) == 0 && dot(corner.at - from.at, to.at - corner.at) >= 0 &&
                std::abs(height_along(from, to, to_vec2(corner.at)) - corner.height) > climb) {
                return true;
            }
        }
    }
    return false;
}

/// Whether one ground could not give the heights of both.
bool clash(Outline a, Outline b, double climb) {
    const std::int64_t gap = std::max(clearance(a, b), clearance(b, a));
    return gap < 0 || (gap == 0 && (touches_off_level(a, b, climb) || touches_off_level(b, a, climb)));
}

/// The polygons, listed by the squares that their bounds touch.
class PolygonGrid {
  public:
    explicit PolygonGrid(const AuthoredPolygons& mesh) : boxes_(mesh.polygons.size()) {
        Box all;
        for (std::size_t i = 0; i < boxes_.size(); ++i) {
            for (const Corner& corner : mesh.outline(mesh.polygons[i])) {
                boxes_[i].include(corner.at);
                all.include(corner.at);
            }
        }
        width_ = 1 + floor_to_int(std::sqrt(static_cast<double>(boxes_.size())));
        size_ = std::max({all.max.x, all.max.y, 0}) / width_ + 1;
        lists_.build(static_cast<std::size_t>(width_) * width_, [&](auto add) {
            for (std::uint32_t polygon = 0; polygon < boxes_.size(); ++polygon) {
                for_each_square(polygon, [&](std::size_t square) { add(square, polygon); });
            }
        });
    }

    /// Calls `visit(other)` at least once for each polygon whose bounds meet this one's.
    template <typename Visit>
    void for_each_near(std::uint32_t polygon, Visit visit) const {
        for_each_square(polygon, [&](std::size_t square) {
            for (const std::uint32_t other : lists_[square]) {
                if (points_in(overlap_of(boxes_[polygon], boxes_[other])) > 0) {
                    visit(other);
                }
            }
        });
    }

  private:
    template <typename Visit>
    void for_each_square(std::uint32_t polygon, Visit visit) const {
        const Box& box = boxes_[polygon];
        for (std::int32_t y = box.min.y / size_; y <= box.max.y / size_; ++y) {
            for (std::int32_t x = box.min.x / size_; x <= box.max.x / size_; ++x) {
                visit(static_cast<std::size_t>(y) * width_ + x);
            }
        }
    }

    Array<Box> boxes_;
    std::int32_t width_ = 1;
    std::int32_t size_ = 1;
    Lists<std::uint32_t> lists_;
};

class LayerChooser {
  public:
    LayerChooser(AuthoredPolygons& mesh, double climb)
        : mesh_(mesh), climb_(climb), grid_(mesh), compared_with_(mesh.polygons.size(), none) {}

    /// Puts a polygon in the layer that it prefers, or else in the first that has room.
    void place(std::uint32_t index, std::uint32_t preferred) {
        Sheet::Polygon& polygon = mesh_.polygons[index];
        taken_.clear();
        grid_.for_each_near(index, [&](std::uint32_t near) {
            const Sheet::Polygon& other = mesh_.polygons[near];
            if (other.layer != none && std::exchange(compared_with_[near], index) != index &&
                clash(mesh_.outline(polygon), mesh_.outline(other), climb_)) {
                taken_.push_back(other.layer);
            }
        });
        std::ranges::sort(taken_);
        polygon.layer = preferred;
        for (std::uint32_t next = 0; std::ranges::binary_search(taken_, polygon.layer); ++next) {
            polygon.layer = next;
        }
    }

  private:
    AuthoredPolygons& mesh_;
    double climb_;
    PolygonGrid grid_;
    Array<std::uint32_t> compared_with_;
    Array<std::uint32_t> taken_;
};

/// A fan, without its slivers if there is anything else.
void add_triangles(Outline outline, Array<Triangle>& triangles) {
    const auto at = [&](std::size_t i) {
        return Vec3{1.0 * outline[i].at.x, 1.0 * outline[i].at.y, outline[i].height};
    };
    const std::size_t before = triangles.size();
    for (const double least_width : {narrowest_triangle, 0.0}) {
        for (std::size_t i = 2; i < outline.size(); ++i) {
            const Vec2 a = plan(at(i - 1) - at(0));
            const Vec2 b = plan(at(i) - at(0));
            if (cross(a, b) > least_width * std::max({length(a), length(b), length(b - a)})) {
                triangles.push_back({at(0), at(i - 1), at(i)});
            }
        }
        if (triangles.size() > before) {
            return;
        }
    }
}

Ground::Triangle ground_triangle(const Triangle& corners) {
    const Vec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    const Vec2 rise = plan(normal) * (-1 / normal.z) + Vec2{};  // adding zero turns -0 into 0
    Ground::Triangle triangle;
    triangle.plane = {static_cast<float>(corners[0].z - dot(rise, plan(corners[0]))), static_cast<float>(rise.x),
                      static_cast<float>(rise.y)};
    for (std::size_t i = 0; i < 3; ++i) {
        triangle.corners[2 * i] = static_cast<float>(corners[i].x);
        triangle.corners[2 * i + 1] = static_cast<float>(corners[i].y);
    }
    return triangle;
}

void list_by_block(const Array<Triangle>& triangles, const Squares& blocks, Ground& ground) {
    ground.first_block = blocks.limits.min;
    ground.block_count = blocks.limits.max - blocks.limits.min + Point{1, 1};
    Array<std::pair<std::uint32_t, std::uint32_t>> entries;
    for (std::uint32_t index = 0; index < triangles.size(); ++index) {
        blocks.for_each_under(triangles[index], [&](Point block) {
            const Point at = block - ground.first_block;
            entries.emplace_back(at.y * ground.block_count.x + at.x, index);
        });
    }
    std::ranges::sort(entries);
    const auto block_count = static_cast<std::size_t>(points_in(blocks.limits));
    ground.starts.reserve(block_count + 1);
    ground.entries.reserve(entries.size());
    for (const auto& [block, triangle] : entries) {
        ground.starts.resize(block + 1, count_of(ground.entries));
        ground.entries.push_back({all_cells, triangle});
    }
    ground.starts.resize(block_count + 1, count_of(ground.entries));
}

/// Returns false if the ground needs more blocks than are left.
bool make_ground(const Array<Triangle>& triangles, double& blocks_left, Ground& ground) {
    Bounds bounds = no_bounds;
    Array<Ground::Triangle> made;
    made.reserve(triangles.size());
    for (const Triangle& triangle : triangles) {
        made.push_back(ground_triangle(triangle));
        for (const Vec3 corner : triangle) {
            include(bounds, corner);
        }
    }
    ground.plane = made[0].plane;
    ground.low = static_cast<float>(bounds.min.z - 1);
    ground.high = static_cast<float>(bounds.max.z + 1);
    if (std::ranges::all_of(made, [&](const Ground::Triangle& triangle) { return triangle.plane == ground.plane; })) {
        return true;
    }
    Squares blocks = {steps_per_block, narrowest_triangle, everywhere};
    blocks.limits = blocks.round({bounds.min, bounds.max, bounds.max});
    blocks_left -= points_in(blocks.limits);
    if (blocks_left < 0) {
        return false;
    }
    ground.triangles = std::move(made);
    list_by_block(triangles, blocks, ground);
    return true;
}

}  // namespace

void assign_layers(AuthoredPolygons& mesh, std::span<const std::uint32_t> twins, const Layout& layout) {
    for (Sheet::Polygon& polygon : mesh.polygons) {
        polygon.layer = none;
    }
    const Array<std::uint32_t> owners = mesh.owners();
    LayerChooser chooser(mesh, layout.climb);
    Array<std::uint32_t> flood;
    const auto reach = [&](std::uint32_t polygon, std::uint32_t preferred) {
        if (mesh.polygons[polygon].layer == none) {
            chooser.place(polygon, preferred);
            flood.push_back(polygon);
        }
    };
    for (std::uint32_t seed = 0, next = 0; seed < mesh.polygons.size(); ++seed) {
        for (reach(seed, 0); next < flood.size(); ++next) {
            const Sheet::Polygon polygon = mesh.polygons[flood[next]];
            for (const std::uint32_t twin : twins.subspan(polygon.first_edge, polygon.edge_count)) {
                if (twin < Sheet::sealed) {
                    reach(owners[twin], polygon.layer);
                }
            }
        }
    }
}

Result<Array<Layer>> make_layers(const AuthoredPolygons& mesh) {
    Array<Array<Triangle>> triangles;
    for (const Sheet::Polygon& polygon : mesh.polygons) {
        triangles.resize(std::max<std::size_t>(triangles.size(), polygon.layer + 1));
        add_triangles(mesh.outline(polygon), triangles[polygon.layer]);
    }
    Array<Layer> layers(triangles.size());
    double blocks_left = most_blocks;
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        if (!make_ground(triangles[layer], blocks_left, layers[layer].ground)) {
            return failure(ErrorCode::too_large, "the mesh's uneven ground covers more than ", most_blocks,
                           " squares of 8 cells; use a larger cell");
        }
    }
    return layers;
}

}  // namespace byway::detail
