#include "support/support.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numbers>

namespace byway {

std::ostream& operator<<(std::ostream& out, Vec3 point) {
    const std::streamsize before = out.precision(12);
    out << '{' << point.x << ", " << point.y << ", " << point.z << '}';
    out.precision(before);
    return out;
}

std::ostream& operator<<(std::ostream& out, PathStatus status) { return out << name(status); }
std::ostream& operator<<(std::ostream& out, PathReason reason) { return out << name(reason); }

}  // namespace byway

namespace byway::test {
namespace {

constexpr double on_mesh = 0.05;

testing::AssertionResult both_ways(const NavMesh& mesh, Vec3 a, Vec3 b, PathStatus expected) {
    MeshQuery query;
    for (const auto& [from, to] : {std::pair(a, b), std::pair(b, a)}) {
        if (!is_walkable(mesh, from)) {
            return testing::AssertionFailure() << "there is no ground at " << from;
        }
        const Path path = query.find_path(mesh, from, to);
        if (path.status() != expected) {
            return testing::AssertionFailure() << "the path from " << from << " to " << to << " is " << path.status();
        }
    }
    return testing::AssertionSuccess();
}

}  // namespace

int cases(int usual) {
    const char* effort = std::getenv("BYWAY_TEST_EFFORT");
    return usual * (effort == nullptr ? 1 : std::max(1, static_cast<int>(std::strtol(effort, nullptr, 10))));
}

std::uint64_t Random::bits() {
    std::uint64_t value = state_ += 0x9E3779B97F4A7C15;
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EB;
    return value ^ (value >> 31);
}

double Random::between(double low, double high) {
    return low + (high - low) * static_cast<double>(bits() >> 11) * 0x1p-53;
}

double radians(double degrees) { return degrees * std::numbers::pi / 180; }
double distance(Vec3 a, Vec3 b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }
double plan_distance(Vec3 a, Vec3 b) { return std::hypot(a.x - b.x, a.z - b.z); }

double plan_length(const Path& path) {
    double length = 0;
    for (std::size_t i = 1; i < path.corners().size(); ++i) {
        length += plan_distance(path.corners()[i - 1], path.corners()[i]);
    }
    return length;
}

Vec3 mix(Vec3 a, Vec3 b, double share) {
    return {a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share};
}

std::vector<Vec3> points_along(const Path& path, double spacing) {
    std::vector<Vec3> points;
    for (const Vec3 corner : path.corners()) {
        const Vec3 from = points.empty() ? corner : points.back();
        const int pieces = 1 + static_cast<int>(distance(from, corner) / spacing);
        for (int i = 1; i < pieces; ++i) {
            points.push_back(mix(from, corner, static_cast<double>(i) / pieces));
        }
        points.push_back(corner);
    }
    return points;
}

std::array<double, 16> Placement::matrix() const {
    const auto tidy = [](double value) { return std::abs(value) < 1e-15 ? 0 : value; };
    const double cosine = tidy(std::cos(radians(degrees)));
    const double sine = tidy(std::sin(radians(degrees)));
    return {cosine, rise_per_x, -sine, 0, 0, 1, 0, 0, sine, rise_per_z, cosine, 0, offset.x, offset.y, offset.z, 1};
}

Vec3 Placement::operator()(Vec3 point) const {
    const std::array<double, 16> m = matrix();
    const auto row = [&](std::size_t i) {
        return m[i] * point.x + m[4 + i] * point.y + m[8 + i] * point.z + m[12 + i];
    };
    return {row(0), row(1), row(2)};
}

std::ostream& operator<<(std::ostream& out, const Placement& placement) {
    return out << "at " << placement.offset << ", turned by " << placement.degrees;
}

std::vector<Placement> placements() {
    std::vector<Placement> all;
    for (const double shift : {0.0, 0.07, 0.13, 0.21}) {
        for (const double degrees : {0, 17, 45, 90}) {
            all.push_back({{shift, shift, shift}, degrees});
        }
    }
    Random random(1);
    for (int i = 0; i < cases(16); ++i) {
        const double reach = i % 2 == 0 ? 1 : 100;
        const Vec3 offset = random.within({-reach, -reach, -reach}, {reach, reach, reach});
        all.push_back({offset, i % 8 < 2 ? 90 * random.below(4) : random.between(0, 360)});
    }
    return all;
}

ShapeId Site::box(Vec3 min, Vec3 max, ShapeDef def) {
    def.position = mix(min, max, 0.5);
    def.matrix = place.matrix();
    return scene.add_box({max.x - min.x, max.y - min.y, max.z - min.z}, def);
}

ShapeId Site::floor(double min_x, double min_z, double max_x, double max_z, double y, const ShapeDef& def) {
    return box({min_x, y - 0.2, min_z}, {max_x, y, max_z}, def);
}

ShapeId Site::wall(double min_x, double min_z, double max_x, double max_z) {
    return box({min_x, 0, min_z}, {max_x, 3, max_z}, {.role = Role::wall});
}

ShapeId Site::triangles(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices, ShapeDef def) {
    def.matrix = place.matrix();
    return scene.add_triangles(vertices, indices, def);
}

ShapeId Site::strip(const std::vector<Vec3>& profile, double min_z, double max_z) {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
    for (const Vec3 point : profile) {
        if (const auto next = static_cast<std::uint32_t>(vertices.size()); next > 0) {
            indices.insert(indices.end(), {next - 2, next - 1, next + 1, next - 2, next + 1, next});
        }
        vertices.push_back({point.x, point.y, min_z});
        vertices.push_back({point.x, point.y, max_z});
    }
    return triangles(vertices, indices);
}

void Site::stairs(Vec3 foot, double width, double tread, double rise, int count, double thickness) {
    for (int i = 1; i <= count; ++i) {
        const double top = foot.y + i * rise;
        box({foot.x + (i - 1) * tread, std::max(foot.y, top - thickness), foot.z - width / 2},
            {foot.x + i * tread, top, foot.z + width / 2});
    }
}

void Site::wedge(Vec3 centre, double from, double to, double thickness) {
    std::vector<Vec3> points;
    for (const double angle : {from, to}) {
        for (const double radius : {1, 3}) {
            for (const double y : {centre.y - thickness, centre.y}) {
                points.push_back({centre.x + radius * std::cos(angle), y, centre.z + radius * std::sin(angle)});
            }
        }
    }
    scene.add_convex_hull(points, {.matrix = place.matrix()});
}

Vec3 on_spiral(Vec3 centre, double angle) {
    return {centre.x + 2 * std::cos(angle), centre.y, centre.z + 2 * std::sin(angle)};
}

ShapeId add_box_of_triangles(Site& site, Vec3 min, Vec3 max, bool with_bottom) {
    std::vector<Vec3> vertices;
    for (const double y : {min.y, max.y}) {
        vertices.insert(vertices.end(), {{min.x, y, min.z}, {min.x, y, max.z}, {max.x, y, max.z}, {max.x, y, min.z}});
    }
    std::vector<std::uint32_t> indices = {4, 5, 6, 4, 6, 7};
    for (std::uint32_t i = 0; i < 4; ++i) {
        const std::uint32_t next = (i + 1) % 4;
        indices.insert(indices.end(), {i, next, next + 4, i, next + 4, i + 4});
    }
    if (with_bottom) {
        indices.insert(indices.end(), {0, 2, 1, 0, 3, 2});
    }
    return site.triangles(vertices, indices);
}

Site room_with_wall(const Placement& place) {
    Site site{place};
    site.floor(0, 0, 20, 10);
    site.wall(9.5, 0, 10.5, 6);
    return site;
}

Site deck(bool with_ramp) {
    Site site;
    site.floor(0, 0, 30, 10);
    site.floor(10, 0, 20, 4, 3);
    if (with_ramp) {
        site.strip({{2, 0}, {10, 3}}, 0, 4);
    }
    return site;
}

Site yard() {
    Site site = deck(true);
    site.stairs({12, 0, 8}, 2, 0.28, 0.18, 6, endless);
    site.box({13.68, 0, 7}, {16, 1.08, 9});
    site.strip({{30, 0}, {32, 0.7}, {33, 0.2}, {36, 1}}, 2, 8);
    site.scene.add_cylinder(1, 4, {.position = {24, 2, 5}});
    site.scene.add_box({2, 1, 1}, {.position = {5, 0.5, 7}, .rotation = rotation({0, 1, 0}, 30)});
    site.box({21, 0, 0}, {27, 1, 3}, {.role = Role::paint, .area = *site.scene.define_area("mud", 3)});
    return site;
}

ShapeId add_plot(Scene& scene, Vec3 min, Vec3 max, ShapeDef def) {
    def.position = mix(min, max, 0.5);
    return scene.add_box({max.x - min.x, max.y - min.y, 1}, def);
}

Scene floor_plan(const std::vector<Bounds>& floors, const std::vector<Bounds>& walls) {
    Scene scene(Space::flat);
    for (const auto& [min, max] : floors) {
        add_plot(scene, min, max);
    }
    for (const auto& [min, max] : walls) {
        add_plot(scene, min, max, {.role = Role::wall});
    }
    return scene;
}

Scene pillared_hall(double width, int pillars, Random& random) {
    Scene scene = floor_plan({{{0, 0}, {width, width}}});
    for (int i = 0; i < pillars; ++i) {
        const Vec3 size = random.within({0.4, 0.4, 1}, {6, 1.5, 1});
        scene.add_box(size, {.position = random.within({}, {width, width}),
                             .rotation = rotation({0, 0, 1}, random.between(0, 180)),
                             .role = Role::wall});
    }
    return scene;
}

NavMesh baked(const Scene& scene, const BakeSettings& settings, const BakeOptions& options) {
    const Result<NavMesh> mesh = bake(scene, settings, options);
    if (!mesh) {
        ADD_FAILURE() << mesh.error().message();
        return {};
    }
    return *mesh;
}

std::vector<std::byte> saved(const NavMesh& mesh) {
    std::vector<std::byte> bytes(mesh.save());
    EXPECT_EQ(mesh.save(bytes), bytes.size());
    return bytes;
}

std::vector<TileId> loaded_tiles(const NavMesh& mesh) {
    std::vector<TileId> tiles(mesh.tiles());
    EXPECT_EQ(mesh.tiles(tiles), tiles.size());
    return tiles;
}

NavMesh tile_blob(const NavMesh& mesh, TileId tile) { return *NavMesh::load(saved(mesh.part({&tile, 1}))); }

bool is_walkable(const NavMesh& mesh, Vec3 point) {
    return MeshQuery().nearest_point(mesh, point, on_mesh).has_value();
}

testing::AssertionResult joins(const NavMesh& mesh, Vec3 a, Vec3 b) {
    return both_ways(mesh, a, b, PathStatus::complete);
}

testing::AssertionResult parts(const NavMesh& mesh, Vec3 a, Vec3 b) {
    return both_ways(mesh, a, b, PathStatus::partial);
}

bool same_path(const Path& a, const Path& b) {
    return a.status() == b.status() && a.reason() == b.reason() && a.cost() == b.cost() &&
           std::ranges::equal(a.corners(), b.corners());
}

testing::AssertionResult is_error(const Error& error, ErrorCode code, std::string_view words) {
    if (error.code() == code && std::string_view(error.message()).find(words) != std::string_view::npos) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "error " << static_cast<int>(error.code()) << ": " << error.message();
}

void Drawing::line(Vec3 from, Vec3 to, DrawTag tag) {
    if (tag.kind == DrawKind::outline) {
        outline.push_back({from, to});
    }
}

}  // namespace byway::test
