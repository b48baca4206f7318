#include "scene/primitives.hpp"

namespace byway::detail {
namespace {

void add_quad(TriangleMesh& mesh, std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    mesh.triangles.push_back({a, b, c});
    mesh.triangles.push_back({a, c, d});
}

/// Turns a profile of (radius, height) points, listed upwards, about the z axis, and caps both ends.
TriangleMesh lathe(std::span<const Vec2> profile, int sides) {
    TriangleMesh mesh;
    const double outwards = 1 / direction(180.0 / sides).x;
    for (const Vec2 point : profile) {
        for (int side = 0; side < sides; ++side) {
            const Vec2 at = direction(360 * (side + 0.5) / sides) * (point.x * outwards);
            mesh.vertices.push_back({at.x, at.y, point.y});
        }
    }
    const auto count = static_cast<std::uint32_t>(sides);
    const std::uint32_t top = count_of(mesh.vertices) - count;
    for (std::uint32_t ring = 0; ring < top; ring += count) {
        for (std::uint32_t side = 0; side < count; ++side) {
            const std::uint32_t next = (side + 1) % count;
            add_quad(mesh, ring + side, ring + next, ring + count + next, ring + count + side);
        }
    }
    for (std::uint32_t side = 1; side + 1 < count; ++side) {
        mesh.triangles.push_back({0, side + 1, side});
        mesh.triangles.push_back({top, top + side, top + side + 1});
    }
    return mesh;
}

}  // namespace

TriangleMesh box_mesh(Vec3 size) {
    TriangleMesh mesh;
    for (int corner = 0; corner < 8; ++corner) {
        const auto half = [corner](int bit) { return (corner & bit) != 0 ? 0.5 : -0.5; };
        mesh.vertices.push_back({size.x * half(1), size.y * half(2), size.z * half(4)});
    }
    add_quad(mesh, 0, 2, 3, 1);
    add_quad(mesh, 4, 5, 7, 6);
    add_quad(mesh, 0, 1, 5, 4);
    add_quad(mesh, 2, 6, 7, 3);
    add_quad(mesh, 0, 4, 6, 2);
    add_quad(mesh, 1, 3, 7, 5);
    return mesh;
}

int sides_for(double radius) {
    const double allowed = std::max(0.01, 0.002 * radius);
    int sides = 12;
    while (radius / direction(180.0 / sides).x - radius > allowed) {
        sides += 4;
    }
    return sides;
}

TriangleMesh cylinder_mesh(double radius, double height, int sides) {
    return lathe(std::array{Vec2{radius, -height / 2}, Vec2{radius, height / 2}}, sides);
}

TriangleMesh capsule_mesh(double radius, double height, int sides) {
    const double outer = radius / direction(180.0 / sides).x;
    Array<Vec2> profile;
    for (int ring = 0; ring < sides / 2; ++ring) {
        const Vec2 at = direction(-90 + 360 * (ring + 0.5) / sides) * outer;
        profile.push_back({at.x, at.y + (at.y < 0 ? -1 : 1) * (height / 2 - radius)});
    }
    return lathe(profile, sides);
}

TriangleMesh heightfield_mesh(const Heightfield& field) {
    TriangleMesh mesh;
    const auto columns = static_cast<std::uint32_t>(field.columns);
    const auto add = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        if (!std::isnan(field.heights[a]) && !std::isnan(field.heights[b]) && !std::isnan(field.heights[c])) {
            mesh.triangles.push_back({a, b, c});
        }
    };
    for (std::uint32_t i = 0; i < field.heights.size(); ++i) {
        const std::uint32_t column = i % columns;
        const std::uint32_t row = i / columns;
        const float height = field.heights[i];
        mesh.vertices.push_back({column * field.spacing, row * field.spacing, std::isnan(height) ? 0 : height});
        if (column > 0 && row > 0) {
            add(i - columns - 1, i - columns, i);
            add(i - columns - 1, i, i - 1);
        }
    }
    return mesh;
}

}  // namespace byway::detail
