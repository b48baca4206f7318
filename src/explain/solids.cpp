#include "explain/solids.hpp"

#include <algorithm>
#include <array>

#include "scene/scene_data.hpp"

namespace byway::detail {
namespace {

constexpr std::array<Vec3, 5> up_and_around = {{{0, 0, 1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}}};

/// Whether the line through zero along `ray` meets a triangle that does not lie along it.
bool is_on_line(Vec3 ray, Vec3 a, Vec3 b, Vec3 c) {
    const auto [least, most] = std::minmax({dot(ray, cross(a, b)), dot(ray, cross(b, c)), dot(ray, cross(c, a))});
    return (least >= 0) != (most <= 0);
}

/// What rays from zero meet first, of one shape.
class Surroundings {
  public:
    void add(Vec3 a, Vec3 b, Vec3 c) {
        const Vec3 normal = cross(b - a, c - a);
        for (std::size_t index = 0; index < hits_.size(); ++index) {
            const double facing = dot(normal, up_and_around[index]);
            if (facing == 0 || !is_on_line(up_and_around[index], a, b, c)) {
                continue;
            }
            if (const double distance = dot(normal, a) / facing; distance >= 0 && distance < hits_[index].distance) {
                hits_[index] = {distance, facing > 0};
            }
        }
    }

    [[nodiscard]] bool are_all_backs() const { return std::ranges::all_of(hits_, &Hit::is_back); }

  private:
    struct Hit {
        double distance = infinity;
        bool is_back = false;
    };

    std::array<Hit, up_and_around.size()> hits_ = {};
};

struct FlatWalls : Canvas {
    void triangle(Vec3 a, Vec3 b, Vec3 c, DrawTag tag) override {
        covers |= tag.kind == DrawKind::level_wall && is_on_line({0, 0, 1}, a - spot, b - spot, c - spot);
    }

    Vec3 spot;
    bool covers = false;
};

}  // namespace

bool is_inside_solid(const Scene& scene, Vec3 point, double lift) {
    if (scene.space() == Space::flat) {
        FlatWalls walls;
        walls.spot = point;
        scene.draw(walls);
        return walls.covers;
    }
    const Vec3 origin = swap_up(point, scene.space()) + Vec3{0, 0, lift};
    const Shape* current = nullptr;
    Surroundings surroundings;
    bool inside = false;
    SceneData::of(scene).for_each_triangle([&](const Shape& shape, Vec3 a, Vec3 b, Vec3 c) {
        if (&shape != current) {
            inside |= surroundings.are_all_backs();
            surroundings = {};
            current = &shape;
        }
        surroundings.add(a - origin, b - origin, c - origin);
    });
    return inside || surroundings.are_all_backs();
}

}  // namespace byway::detail
