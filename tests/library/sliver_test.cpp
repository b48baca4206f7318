// Triangles with no area but what rounding gives them, as modelling tools leave at T-junctions and in fans.
#include <numeric>

#include "support/support.hpp"

namespace byway::test {
namespace {

/// Each three corners are a triangle.
void add_triangles(Site& site, const std::vector<Vec3>& corners, const ShapeDef& def = {}) {
    std::vector<std::uint32_t> indices(corners.size());
    std::iota(indices.begin(), indices.end(), 0U);
    site.triangles(corners, indices, def);
}

double walkable_area(const Site& site) { return baked(site.scene, {.tile = 32}).info().walkable_area; }

TEST(Slivers, OneThatFillsATJunctionLeavesARampWhole) {
    Random random(11);
    for (int i = 0; i < cases(200); ++i) {
        const Vec3 a = random.within({0, 0, 0}, {3, 3, 3});
        const Vec3 b = {a.x, a.y, a.z + 6};
        const Vec3 c = {b.x + 14, random.between(-5, 8), b.z};
        const Vec3 d = {c.x, c.y, a.z};
        const Vec3 junction = mix(a, c, random.between(0.1, 0.9));
        Site plain;
        add_triangles(plain, {a, b, c, a, c, d});
        Site filled;
        add_triangles(filled, {a, b, c, a, junction, d, junction, c, d, a, c, junction});
        ASSERT_NEAR(walkable_area(filled), walkable_area(plain), 0.3) << "case " << i;
    }
}

TEST(Slivers, OneThatIsWoundBothWaysIsNoGround) {
    Random random(12);
    for (int i = 0; i < cases(200); ++i) {
        Site site;
        site.floor(100, 0, 104, 4);
        const double expected = walkable_area(site);
        const Vec3 tile_centre = {16, 0, 16};
        const Vec3 a = random.within({2, 0, 2}, {30, 0, 30});
        const Vec3 b = mix(a, tile_centre, random.between(1.1, 2));
        add_triangles(site, {a, b, tile_centre, tile_centre, b, a});
        ASSERT_EQ(walkable_area(site), expected) << "case " << i;
    }
}

TEST(Slivers, PaintCoversItsFootprintHoweverEachTriangleIsWound) {
    const Vec3 a = {2, 0, 2};
    const Vec3 b = {2, 0, 8};
    const Vec3 c = {8, 0, 8};
    const Vec3 d = {8, 0, 2};
    const Vec3 just_off_an_edge = {2 + 1e-7, 0, 5};
    for (const std::vector<Vec3>& corners :
         {std::vector{a, c, b, a, d, c, a, b, just_off_an_edge}, std::vector{a, b, c, a, d, c}}) {
        Site site;
        site.floor(0, 0, 10, 10);
        const Area mud = *site.scene.define_area("mud", 3);
        add_triangles(site, corners, {.role = Role::paint, .area = mud});
        const NavMesh mesh = baked(site.scene);
        for (const Vec3 point : {Vec3{3, 0, 7}, Vec3{7, 0, 3}}) {
            EXPECT_EQ(MeshQuery().nearest_point(mesh, point, 0.05).value_or(MeshPoint{}).area, mud) << point;
        }
    }
}

TEST(Slivers, ALongWallBlocksHoweverLittleItIsTurned) {
    for (const double turn : {0.0, 1e-9, 1e-200, 1e-310}) {
        Site site;
        site.floor(0, -5, 200, 5);
        const Vec3 from = {-1, 0, 0};
        const Vec3 to = {201, 0, turn};
        add_triangles(site, {from, to, {201, 3, turn}, from, {201, 3, turn}, {-1, 3, 0}});
        EXPECT_TRUE(parts(baked(site.scene), {100, 0, -3}, {100, 0, 3})) << turn;
    }
}

}  // namespace
}  // namespace byway::test
