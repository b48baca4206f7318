#include "explain/blockers.hpp"

#include <algorithm>
#include <cmath>

#include "explain/inputs.hpp"

namespace byway::detail {
namespace {

using Triangle = Blockers::Triangle;

struct SceneCanvas : Canvas {
    void triangle(Vec3 a, Vec3 b, Vec3 c, DrawTag tag) override {
        if (space != Space::flat || tag.kind == DrawKind::level_wall) {
            triangles.push_back({swap_up(a, space), swap_up(b, space), swap_up(c, space)});
        }
    }

    Space space = Space::y_up;
    Array<Triangle> triangles;
};

/// Round its centre, before it is turned.
Array<Vec2> corners_of(const ObstacleDef& obstacle, Space space) {
    Array<Vec2> corners;
    if (obstacle.shape == ObstacleShape::box) {
        const Vec2 half = plan(swap_up(obstacle.size, space)) * 0.5;
        corners = {half, {-half.x, half.y}, half * -1, {half.x, -half.y}};
    } else if (obstacle.shape == ObstacleShape::cylinder) {
        for (int degrees = 0; degrees < 360; degrees += 15) {
            corners.push_back(direction(degrees) * obstacle.radius);
        }
    } else {
        for (const Vec3& point : obstacle.points) {
            corners.push_back(plan(swap_up(point, space)));
        }
    }
    return corners;
}

/// Its sides and its top. The top of a concave one covers too much, which only ever bars a jump.
void add_obstacle(Array<Triangle>& triangles, const ObstacleDef& obstacle, Space space) {
    const Vec3 center = swap_up(obstacle.position, space);
    const double height = obstacle.shape == ObstacleShape::box ? swap_up(obstacle.size, space).z : obstacle.height;
    const Vec2 turn = direction(obstacle.yaw);
    const Array<Vec2> corners = corners_of(obstacle, space);
    const auto corner = [&](std::size_t index, double share) {
        const Vec2 local = corners[index % corners.size()];
        const Vec2 at = plan(center) + turn * local.x + left_of(turn) * local.y;
        return Vec3{at.x, at.y, space == Space::flat ? share : center.z + height * share};
    };
    for (std::size_t index = 0; index < corners.size(); ++index) {
        triangles.push_back({corner(index, -0.5), corner(index + 1, -0.5), corner(index + 1, 0.5)});
        triangles.push_back({corner(index, -0.5), corner(index + 1, 0.5), corner(index, 0.5)});
        if (space != Space::flat) {
            triangles.push_back({corner(0, 0.5), corner(index, 0.5), corner(index + 1, 0.5)});
        }
    }
}

Bounds box_of(const Triangle& triangle) {
    Bounds box = no_bounds;
    for (const Vec3& corner : triangle) {
        include(box, corner);
    }
    return box;
}

bool overlap(const Bounds& a, const Bounds& b) {
    return a.min.z <= b.max.z && b.min.z <= a.max.z && a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y &&
           b.min.y <= a.max.y;
}

/// The part of a triangle between two heights, in plan view.
class Slice {
  public:
    Slice(const Triangle& triangle, double bottom, double top) {
        for (std::size_t index = 0; index < 3; ++index) {
            add_part_of(triangle[index], triangle[(index + 1) % 3], bottom, top);
        }
    }

    [[nodiscard]] std::span<const Vec2> corners() const { return {corners_.data(), count_}; }

  private:
    void add_part_of(Vec3 a, Vec3 b, double bottom, double top) {
        if (std::max(a.z, b.z) < bottom || std::min(a.z, b.z) > top) {
            return;
        }
        for (const Vec3 end : {a, b}) {
            const double height = std::clamp(end.z, bottom, top);
            corners_[count_++] = plan(height == end.z ? end : a + (b - a) * ((height - a.z) / (b.z - a.z)));
        }
    }

    std::array<Vec2, 6> corners_ = {};
    std::size_t count_ = 0;
};

template <typename Test>
bool any_edge(std::span<const Vec2> polygon, Test test) {
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        if (test(polygon[index], polygon[(index + 1) % polygon.size()])) {
            return true;
        }
    }
    return false;
}

/// By counting crossings, which gives the right answer for polygons with no area too.
bool contains(std::span<const Vec2> polygon, Vec2 point) {
    bool inside = false;
    any_edge(polygon, [&](Vec2 a, Vec2 b) {
        if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * ((point.y - a.y) / (b.y - a.y))) {
            inside = !inside;
        }
        return false;
    });
    return inside;
}

bool are_within(std::span<const Vec2> one, std::span<const Vec2> other, double radius) {
    const auto is_near = [&](Vec2 point, Vec2 a, Vec2 b) {
        const Vec2 offset = nearest_on_segment(point, a, b) - point;
        return dot(offset, offset) <= radius * radius;
    };
    const auto parts = [](Vec2 a, Vec2 b, Vec2 c, Vec2 d) { return cross(b - a, c - a) * cross(b - a, d - a) < 0; };
    const bool edges_meet = any_edge(one, [&](Vec2 a, Vec2 b) {
        return any_edge(other, [&](Vec2 c, Vec2 d) {
            return is_near(a, c, d) || is_near(c, a, b) || (parts(a, b, c, d) && parts(c, d, a, b));
        });
    });
    return edges_meet || contains(one, other.front()) || contains(other, one.front());
}

bool touches(const Sweep& sweep, const Triangle& triangle) {
    const Slice slice(triangle, sweep.bottom, sweep.top);
    return !slice.corners().empty() && are_within(slice.corners(), sweep.footprint, sweep.radius);
}

}  // namespace

Blockers::Blockers(const Scene& scene, const NavMesh& mesh) {
    SceneCanvas canvas;
    canvas.space = scene.space();
    scene.draw(canvas);
    triangles_ = std::move(canvas.triangles);
    for (const ObstacleId id : obstacles_of(mesh)) {
        if (const ObstacleDef obstacle = def_of(mesh, id); !obstacle.paint) {
            add_obstacle(triangles_, obstacle, mesh.space());
        }
    }
    if (!triangles_.empty()) {
        bin();
    }
}

Blockers::Cells Blockers::cells_under(const Bounds& box) const {
    const auto cell_at = [&](double offset, int count) {
        return static_cast<int>(std::clamp(offset / cell_, 0.0, count - 1.0));
    };
    const Vec3 low = box.min - bounds_.min;
    const Vec3 high = box.max - bounds_.min;
    return {cell_at(low.x, columns_), cell_at(high.x, columns_), cell_at(low.y, rows_), cell_at(high.y, rows_)};
}

double Blockers::entry_count() const {
    double count = 0;
    for (const Triangle& triangle : triangles_) {
        const Cells cells = cells_under(box_of(triangle));
        count += (cells.last_column - cells.first_column + 1.0) * (cells.last_row - cells.first_row + 1.0);
    }
    return count;
}

void Blockers::bin() {
    for (const Triangle& triangle : triangles_) {
        for (const Vec3& corner : triangle) {
            include(bounds_, corner);
        }
    }
    // About a cell for each triangle, or larger ones if long triangles would be listed too often.
    const Vec3 extent = bounds_.max - bounds_.min;
    const auto count = static_cast<double>(triangles_.size());
    cell_ = std::max({extent.x, extent.y, 1e-9}) / std::sqrt(count) / 2;
    do {
        cell_ *= 2;
        columns_ = static_cast<int>(extent.x / cell_) + 1;
        rows_ = static_cast<int>(extent.y / cell_) + 1;
    } while (entry_count() > 32 * count);

    bins_.build(static_cast<std::size_t>(columns_) * rows_, [&](auto add) {
        for (std::uint32_t index = 0; index < triangles_.size(); ++index) {
            const Cells cells = cells_under(box_of(triangles_[index]));
            for (int row = cells.first_row; row <= cells.last_row; ++row) {
                for (int column = cells.first_column; column <= cells.last_column; ++column) {
                    add(static_cast<std::size_t>(row) * columns_ + column, index);
                }
            }
        }
    });
}

bool Blockers::touch(const Sweep& sweep) const {
    Bounds box = no_bounds;
    for (const Vec2& corner : sweep.footprint) {
        include(box, {corner.x - sweep.radius, corner.y - sweep.radius, sweep.bottom});
        include(box, {corner.x + sweep.radius, corner.y + sweep.radius, sweep.top});
    }
    if (!overlap(box, bounds_)) {
        return false;
    }
    const auto is_touched = [&](std::uint32_t index) {
        return overlap(box_of(triangles_[index]), box) && touches(sweep, triangles_[index]);
    };
    const Cells cells = cells_under(box);
    for (int row = cells.first_row; row <= cells.last_row; ++row) {
        for (int column = cells.first_column; column <= cells.last_column; ++column) {
            if (std::ranges::any_of(bins_[static_cast<std::size_t>(row) * columns_ + column], is_touched)) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace byway::detail
