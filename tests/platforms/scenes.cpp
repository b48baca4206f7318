#include "scenes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace hashes {
namespace {

constexpr Vec3 up = {0, 1, 0};

Vec3 moved(Vec3 point, Vec3 by) { return {point.x + by.x, point.y + by.y, point.z + by.z}; }

void add_collider(Scene& scene, int kind, const ShapeDef& def, Dice& dice) {
    const Vec3 size = dice.within({{0.6, 0.3, 0.6}, {4, 3, 4}});
    if (kind == 0) {
        scene.add_sphere(size.x / 2, def);
    } else if (kind == 1) {
        scene.add_capsule(size.x / 4, size.x + size.y, def);
    } else if (kind == 2) {
        scene.add_cylinder(size.x / 2, size.y, def);
    } else if (kind == 3) {
        std::array<Vec3, 12> points;
        std::ranges::generate(points, [&] { return dice.within({{-2, -1, -2}, {2, 1, 2}}); });
        scene.add_convex_hull(points, def);
    } else {
        scene.add_box(size, def);
    }
}

/// From -1 to 1 and back, as `along` goes from one whole number to the next.
double wave(double along) {
    const double ramp = std::abs(2 * (along - std::floor(along)) - 1);
    return 2 * ramp * ramp * (3 - 2 * ramp) - 1;
}

void add_storey(Scene& scene, double floor, double side, Dice& dice) {
    scene.add_box({16, 0.2, 12}, {.position = {0, floor + 2.9, 0}});
    // Stairs at one edge, and a ramp at the other, each with a landing at its top.
    for (int step = 0; step < 12; ++step) {
        scene.add_box({0.5, 0.25, 2}, {.position = {side * (step * 0.5 - 3), floor + 0.125 + step * 0.25, side * 7}});
    }
    scene.add_box({2.5, 0.2, 2}, {.position = {side * 4, floor + 2.9, side * 7}});
    scene.add_box({2.5, 0.2, 2}, {.position = {side * -4.5, floor - 0.1, side * 7}});
    scene.add_box({2, 0.2, 6.8}, {.position = {side * 9, floor + 1.4, 0}, .rotation = rotation({1, 0, 0}, -26.5)});
    scene.add_box({2, 0.2, 2}, {.position = {side * 9, floor + 2.9, 4}});
    for (const double z : {-3.5, 3.5}) {
        scene.add_box({0.2, 2.8, 5}, {.position = {side * 2, floor + 1.4, z}});
    }
    for (int i = 0; i < 5; ++i) {
        const Vec3 position = dice.within({{-7, floor + 0.3, -5}, {7, floor + 0.3, 5}});
        scene.add_box({1.5, 0.9, 1.5}, {.position = position, .rotation = rotation(up, dice.between(0, 90))});
    }
}

}  // namespace

Scene colliders(Vec3 center) {
    Scene scene;
    const Area mud = must(scene.define_area("mud", 2.7));
    scene.add_box({40, 1, 40}, {.position = moved(center, {0, -0.5, 0})});
    Dice dice(1);
    for (int i = 0; i < 70; ++i) {
        const Vec3 position = moved(center, dice.within({{-19, -0.3, -19}, {19, 1.2, 19}}));
        const Vec3 axis = i % 2 == 0 ? up : dice.within({{-1, 0.1, -1}, {1, 1, 1}});
        ShapeDef def = {.position = position, .rotation = rotation(axis, dice.between(-180, 180))};
        def.scale.x = i % 5 == 0 ? -1.3 : 1;
        def.role = i % 11 == 0 ? Role::wall : Role::solid;
        add_collider(scene, i % 7, def, dice);
    }
    for (int i = 0; i < 6; ++i) {
        const Vec3 position = moved(center, dice.within({{-15, 0, -15}, {15, 0, 15}}));
        scene.add_box({9, 2, 5},
                      {.position = position, .rotation = rotation(up, i * 31), .role = Role::paint, .area = mud});
    }
    return scene;
}

Scene terrain() {
    constexpr int samples = 65;
    Dice dice(2);
    std::vector<float> heights;
    for (int row = 0; row < samples; ++row) {
        for (int column = 0; column < samples; ++column) {
            const double hills = 1.9 * wave(column / 29.0) * wave(row / 23.0) + 0.4 * wave((column + 2 * row) / 19.0);
            const double cliff = column > 40 && row > 30 && row < 50 ? 2 : 0;
            const auto height = static_cast<float>(hills + cliff + dice.between(0, 0.1));
            heights.push_back(dice.below(150) == 0 ? std::numeric_limits<float>::quiet_NaN() : height);
        }
    }
    Scene scene(Space::z_up);
    const Area marsh = must(scene.define_area("marsh", 1.9));
    scene.add_heightfield({.heights = heights, .columns = samples, .spacing = 0.75});
    scene.add_cylinder(9, 10, {.position = {20, 22, 0}, .role = Role::paint, .area = marsh});
    return scene;
}

Scene storeys() {
    Scene scene;
    const Area carpet = must(scene.define_area("carpet", 1.5));
    scene.add_box({30, 1, 30}, {.position = {0, -0.5, 0}});
    scene.add_box({5, 8, 5}, {.position = {-2, 3, 0}, .role = Role::paint, .area = carpet});
    Dice dice(3);
    for (int storey = 0; storey < 3; ++storey) {
        add_storey(scene, 3 * storey, storey % 2 == 0 ? 1 : -1, dice);
    }
    return scene;
}

Scene flat_town(Vec3 center) {
    Scene scene(Space::flat);
    const Area grass = must(scene.define_area("grass", 1.6));
    scene.add_box({100, 100, 1}, {.position = center});
    Dice dice(4);
    for (int i = 0; i < 200; ++i) {
        ShapeDef def = {.position = moved(center, dice.within({{-50, -50, 0}, {50, 50, 0}})), .role = Role::wall};
        def.rotation = rotation({0, 0, 1}, dice.between(0, 360));
        if (i % 13 == 0) {
            def.role = Role::paint;
            def.area = grass;
            def.scale = {4, 3, 1};
        }
        if (i % 3 == 0) {
            scene.add_circle(dice.between(0.3, 2), def);
        } else if (i % 3 == 1) {
            scene.add_box(dice.within({{0.2, 1, 1}, {3, 8, 1}}), def);
        } else {
            std::array<Vec3, 6> points;  // most cross themselves
            std::ranges::generate(points, [&] { return dice.within({{-3, -3, 0}, {3, 3, 0}}); });
            scene.add_polygon(points, def);
        }
    }
    // Tiles are full of ties: equal lengths, and corners in line.
    std::vector<std::uint8_t> cells(400);
    std::ranges::generate(cells, [&] { return dice.below(5) == 0 ? TileMap::blocked : std::uint8_t{0}; });
    scene.add_tile_map({.cells = cells, .columns = 20, .cell_size = 1.5}, {.position = moved(center, {49, -15, 0})});
    return scene;
}

}  // namespace hashes
