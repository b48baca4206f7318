// What each kind of shape, and each thing said about it, does to the ground.
#include <cmath>
#include <functional>
#include <string>

#include "support/support.hpp"

namespace byway::test {
namespace {

/// A floor from -10 to 10.
Site open_floor() {
    Site site;
    site.floor(-10, -10, 10, 10);
    return site;
}

/// Compares the ground at y = 0 with the true distance from an obstacle's footprint.
void expect_footprint(const Site& site, const std::function<double(Vec3)>& clearance) {
    const NavMesh mesh = baked(site.scene);
    Random random(4);
    for (int i = 0; i < 4000; ++i) {
        const Vec3 point = random.within({-5, 0, -5}, {5, 0, 5});
        const bool has_ground = MeshQuery().ground_below(mesh, point).has_value();
        ASSERT_TRUE(has_ground ? clearance(point) > 0.38 : clearance(point) < 0.5) << point << ", " << clearance(point);
    }
}

std::function<double(Vec3)> from_rectangle(Vec3 centre, double half_x, double half_z, double degrees = 0) {
    return [=](Vec3 point) {
        const Vec3 local = Placement{{}, -degrees}({point.x - centre.x, 0, point.z - centre.z});
        return std::hypot(std::max(0.0, std::abs(local.x) - half_x), std::max(0.0, std::abs(local.z) - half_z));
    };
}

std::function<double(Vec3)> from_disc(double radius) {
    return [=](Vec3 point) { return std::hypot(point.x, point.z) - radius; };
}

TEST(Colliders, ABoxIsScaledThenTurnedThenMoved) {
    Site site = open_floor();
    site.scene.add_box({2, 2, 2}, {.position = {1, 1, -1}, .rotation = rotation({0, 5, 0}, 30), .scale = {3, 1, 0.2}});
    expect_footprint(site, from_rectangle({1, 0, -1}, 3, 0.2, 30));
}

TEST(Colliders, TheMatrixComesLastAndRotationsNeedNoUnitLength) {
    Site site = open_floor();
    const Placement outer = {{0, 0, 1}, 20};
    site.scene.add_box({1, 2, 4}, {.position = {2, 1, 0}, .rotation = {0, 3, 0, 3}, .matrix = outer.matrix()});
    expect_footprint(site, from_rectangle(outer({2, 0, 0}), 2, 0.5, 20));
}

TEST(Colliders, RoundOnesKeepTheirRadius) {
    Site sphere = open_floor();
    sphere.scene.add_sphere(2, {.position = {0, 1, 0}});
    expect_footprint(sphere, from_disc(2));

    Site cylinder = open_floor();
    cylinder.scene.add_cylinder(0.3, 4, {.position = {0, 2, 0}, .scale = {10, 1, 10}});
    expect_footprint(cylinder, from_disc(3));

    Site capsule = open_floor();
    capsule.scene.add_capsule(1, 6, {.position = {0, 1, 0}, .rotation = rotation({0, 0, 1}, 90)});
    expect_footprint(capsule, [](Vec3 point) { return from_rectangle({}, 2, 0)(point) - 1; });
}

TEST(Colliders, AHullIgnoresInnerAndRepeatedPoints) {
    Random random(5);
    std::vector<Vec3> points;
    points.reserve(48);
    for (int i = 0; i < 16; ++i) {
        points.push_back(random.within({-2, 0, -1}, {2, 3, 1}));
        points.push_back({random.between(-2, 2), 3, 1});
        points.push_back({(i & 1) != 0 ? 2.0 : -2.0, (i & 2) != 0 ? 3.0 : 0.0, (i & 4) != 0 ? 1.0 : -1.0});
    }
    Site site = open_floor();
    site.scene.add_convex_hull(points);
    expect_footprint(site, from_rectangle({}, 2, 1));
    EXPECT_TRUE(is_walkable(baked(site.scene), {0, 3, 0}));
}

TEST(Colliders, AHeightfieldRunsAlongXAndHasHoles) {
    std::vector<float> heights;
    for (int row = 0; row < 7; ++row) {
        for (int column = 0; column < 11; ++column) {
            heights.push_back(row == 3 && column == 5 ? NAN : static_cast<float>(0.5 * column + 0.25 * row));
        }
    }
    for (const Space space : {Space::y_up, Space::z_up}) {
        const auto at = [&](double x, double along) {
            const double up = x / 4 + along / 8;
            return space == Space::y_up ? Vec3{x, up, along} : Vec3{x, along, up};
        };
        Scene scene(space);
        scene.add_heightfield({heights, 11, 2});
        const NavMesh mesh = baked(scene);
        EXPECT_TRUE(joins(mesh, at(1, 1), at(19, 11)));
        EXPECT_FALSE(is_walkable(mesh, at(10, 6)));
    }
}

constexpr std::array<Vec3, 4> square = {{{0, 0, 0}, {0, 0, 8}, {8, 0, 8}, {8, 0, 0}}};
constexpr std::array<std::uint32_t, 6> looking_up = {0, 1, 2, 0, 2, 3};

TEST(Colliders, AVertexBufferMayHaveAStride) {
    const std::array<float, 20> buffer = {0, 0, 0, NAN, NAN, 0, 0, 8, NAN, NAN, 8, 0, 8, NAN, NAN, 8, 0, 0, NAN, NAN};
    Scene floats;
    floats.add_triangles({.data = buffer.data(), .count = 4, .stride = 5 * sizeof(float)}, looking_up);
    Scene doubles;
    doubles.add_triangles(square, looking_up);
    EXPECT_EQ(baked(floats).hash(), baked(doubles).hash());
}

TEST(Colliders, MirroringKeepsFacesPointingOutwards) {
    Scene scene;
    scene.add_triangles(square, looking_up, {.scale = {-1, 1, 1}});
    scene.add_box({4, 3, 4}, {.position = {10, 0, 0}, .scale = {1, -1, 1}});
    const NavMesh mesh = baked(scene);
    EXPECT_TRUE(is_walkable(mesh, {-4, 0, 4}));
    EXPECT_TRUE(is_walkable(mesh, {10, 1.5, 0}));
    EXPECT_EQ(mesh.info().islands, 2U);
}

TEST(Colliders, FlatAndEmptyOnesDoNoHarm) {
    Site site = open_floor();
    site.scene.add_box({}, {.position = {5, 5, 5}});
    site.scene.add_sphere(0, {.position = {5, 5, 5}});
    site.scene.add_triangles(square, std::array<std::uint32_t, 6>{0, 0, 0, 0, 1, 1});
    site.scene.add_triangles(square, {});
    EXPECT_NEAR(baked(site.scene).info().walkable_area, 19.2 * 19.2, 2);
}

TEST(Solids, HaveNoGroundInside) {
    for (int form = 0; form < 3; ++form) {
        for (const double tile : {2, 32}) {
            SCOPED_TRACE(testing::Message() << "form " << form << ", tile " << tile);
            Site site;
            site.floor(0, 0, 20, 20);
            if (form == 0) {
                site.box({5, 0, 5}, {15, 5, 15});
            } else {
                add_box_of_triangles(site, {5, 0, 5}, {15, 5, 15}, form == 1);
            }
            const NavMesh mesh = baked(site.scene, {.tile = tile});
            EXPECT_FALSE(MeshQuery().nearest_point(mesh, {10, 0, 10}, 4.9));
            EXPECT_TRUE(parts(mesh, {10, 5, 10}, {1, 0, 1}));
            EXPECT_EQ(mesh.info().islands, 2U);

            site.scene.keep_reachable_from({1, 0, 1});
            const NavMesh pruned = baked(site.scene, {.tile = tile});
            EXPECT_FALSE(is_walkable(pruned, {10, 5, 10}));
            EXPECT_TRUE(joins(pruned, {1, 0, 1}, {19, 0, 19}));
        }
    }
}

TEST(Solids, ARoomMadeOfSlabsIsNotOne) {
    Site site = open_floor();
    site.floor(-4, -4, 4, 4, 3.2);
    for (const double at : {-4.0, 3.8}) {
        site.box({at, 0, -4}, {at + 0.2, 3, 4});
        site.box({-4, 0, at}, {4, 3, at + 0.2});
    }
    EXPECT_TRUE(parts(baked(site.scene), {0, 0, 0}, {8, 0, 8}));
}

TEST(Roles, AWallBlocksHoweverLowAndIsNeverFloor) {
    for (const double height : {0.05, 0.3, 3.0}) {
        Site site = open_floor();
        site.box({-2, 0, -1}, {2, height, 1}, {.role = Role::wall});
        expect_footprint(site, from_rectangle({}, 2, 1));
        EXPECT_FALSE(is_walkable(baked(site.scene), {0, height, 0})) << height;
    }
}

TEST(Roles, MoversAndTriggersAreLeftOut) {
    Site site = open_floor();
    for (const ShapeDef& def : {ShapeDef{.motion = Motion::kinematic}, ShapeDef{.motion = Motion::dynamic},
                                ShapeDef{.trigger = true}, ShapeDef{.role = Role::wall, .trigger = true}}) {
        EXPECT_TRUE(site.box({-2, 0, -20}, {2, 2, 20}, def));
    }
    EXPECT_EQ(site.scene.triangle_count(), 12U);
    EXPECT_EQ(baked(site.scene).hash(), baked(open_floor().scene).hash());
}

TEST(Layers, CanBeIgnoredWholeOrByRunsOfTriangles) {
    Site site = open_floor();
    site.box({-2, 0, -20}, {2, 2, 20}, {.layer = "props"});
    site.scene.add_to_layer(site.strip({{10, 0}, {14, 0}, {18, 0}}, -2, 2), "far", 2, 2);
    ASSERT_EQ(site.scene.layer_count(), 2U);
    EXPECT_EQ(site.scene.layer_name(0), "props");
    EXPECT_EQ(site.scene.layer_name(1), "far");
    EXPECT_TRUE(fails(site.scene.ignore_layer("prop"), ErrorCode::invalid_argument, "'prop'"));
    const Scene before = site.scene;

    EXPECT_TRUE(site.scene.ignore_layer("props"));
    EXPECT_TRUE(site.scene.ignore_layer("far"));
    const NavMesh mesh = baked(site.scene);
    EXPECT_TRUE(joins(mesh, {-5, 0, 0}, {12, 0, 0}));
    EXPECT_FALSE(is_walkable(mesh, {16, 0, 0}));
    EXPECT_TRUE(parts(baked(before), {-5, 0, 0}, {16, 0, 0}));
}

int area_at(const NavMesh& mesh, Vec3 point) {
    const std::optional<MeshPoint> found = MeshQuery().nearest_point(mesh, point, 0.05);
    return found ? found->area : -1;
}

TEST(Areas, PaintCoversItsFootprintOnItsOwnStorey) {
    Site site = deck(false);
    const Area water = *site.scene.define_area("water", 4);
    site.box({12, 0.3, 1}, {16, 1, 8}, {.role = Role::paint, .area = water, .trigger = true});
    const NavMesh mesh = baked(site.scene, {.tile = 2});
    EXPECT_EQ(area_at(mesh, {12.05, 0, 2}), water);
    EXPECT_EQ(area_at(mesh, {15.95, 0, 7.95}), water);
    EXPECT_EQ(area_at(mesh, {11.95, 0, 2}), 0);
    EXPECT_EQ(area_at(mesh, {14, 3, 2}), 0);
    EXPECT_NEAR(mesh.info().walkable_area, baked(deck(false).scene).info().walkable_area, 0.05);
    EXPECT_EQ(mesh.named_area_count(), 2);
    EXPECT_EQ(mesh.area(water).name, "water");
    EXPECT_EQ(mesh.area(water).cost, 4);
}

TEST(Areas, AFloorHasItsShapesArea) {
    for (const Placement& place : placements()) {
        Site site{place};
        const Area road = *site.scene.define_area("road", 0.5);
        site.floor(-4, -2, 0, 2);
        site.floor(0, -2, 4, 2, 0, {.area = road});
        const NavMesh mesh = baked(site.scene);
        ASSERT_EQ(area_at(mesh, place({-0.1, 0, 0})), 0) << place;
        ASSERT_EQ(area_at(mesh, place({0.1, 0, 0})), road) << place;
        ASSERT_TRUE(joins(mesh, place({-3, 0, 0}), place({3, 0, 0}))) << place;
    }
}

TEST(Areas, AreNamedOnceAndLimitedInNumber) {
    Scene scene;
    EXPECT_EQ(*scene.define_area("ground", 2), 0);
    for (int area = 1; area < area_count; ++area) {
        EXPECT_EQ(*scene.define_area(std::to_string(area)), area);
    }
    EXPECT_EQ(*scene.define_area("7", 3), 7);
    EXPECT_TRUE(fails(scene.define_area("extra"), ErrorCode::too_large, "extra"));
    EXPECT_TRUE(fails(scene.define_area(""), ErrorCode::invalid_argument));
    for (const double cost : {0.0, -1.0, endless, not_a_number}) {
        EXPECT_TRUE(fails(scene.define_area("7", cost), ErrorCode::invalid_argument, "cost"));
    }
}

TEST(BadShapes, AreRefusedAndFailEveryBakeWithTheCause) {
    static constexpr std::array<float, 6> heights = {};
    static constexpr std::array<Vec3, 3> in_line = {{{0, 0, 0}, {1, 1, 1}, {2, 2, 2}}};
    static constexpr std::array<Vec3, 4> with_nan = {{{0, 0, 0}, {1, not_a_number, 1}, {2, 0, 2}, {2, 0, 0}}};
    const std::vector<std::pair<const char*, ShapeId (*)(Scene&)>> bad = {
        {"size", [](Scene& s) { return s.add_box({1, -1, 1}); }},
        {"size", [](Scene& s) { return s.add_box({endless, 1, 1}); }},
        {"radius", [](Scene& s) { return s.add_sphere(not_a_number); }},
        {"two radii", [](Scene& s) { return s.add_capsule(1, 1.9); }},
        {"cylinder", [](Scene& s) { return s.add_cylinder(1, -1); }},
        {"transform", [](Scene& s) { return s.add_sphere(1, {.rotation = {0, 0, 0, 0}}); }},
        {"transform", [](Scene& s) { return s.add_cylinder(1, 1, {.scale = {endless, 1, 1}}); }},
        {"transform", [](Scene& s) { return s.add_sphere(1, {.position = {not_a_number}}); }},
        {"area 5", [](Scene& s) { return s.add_sphere(1, {.area = 5}); }},
        {"one line", [](Scene& s) { return s.add_convex_hull(in_line); }},
        {"hull", [](Scene& s) { return s.add_convex_hull({}); }},
        {"point 1", [](Scene& s) { return s.add_convex_hull(with_nan); }},
        {"vertex 1", [](Scene& s) { return s.add_triangles(with_nan, looking_up); }},
        {"vertex 3", [](Scene& s) { return s.add_triangles(in_line, looking_up); }},
        {"4 indices", [](Scene& s) { return s.add_triangles(square, std::span(looking_up).first(4)); }},
        {"stride", [](Scene& s) { return s.add_triangles(VertexBuffer{heights.data(), 2, 8}, {}); }},
        {"data", [](Scene& s) { return s.add_triangles(VertexBuffer{nullptr, 4}, looking_up); }},
        {"columns", [](Scene& s) { return s.add_heightfield({heights, 4}); }},
        {"columns", [](Scene& s) { return s.add_heightfield({heights, 0}); }},
        {"spacing", [](Scene& s) { return s.add_heightfield({heights, 3, 0}); }},
    };
    for (const auto& [words, add] : bad) {
        Site site = open_floor();
        EXPECT_FALSE(add(site.scene)) << words;
        EXPECT_EQ(site.scene.triangle_count(), 12U);
        EXPECT_TRUE(fails(site.scene.status(), ErrorCode::invalid_argument, "shape 1"));
        EXPECT_TRUE(fails(bake(site.scene), ErrorCode::invalid_argument, words));
    }
}

TEST(BadShapes, SoAreUnknownIdsAndSeedsThatAreNotFinite) {
    Site layered = open_floor();
    layered.scene.add_to_layer({}, "props");
    EXPECT_TRUE(fails(bake(layered.scene), ErrorCode::invalid_argument, "props"));
    Site seeded = open_floor();
    seeded.scene.keep_reachable_from({endless});
    EXPECT_TRUE(fails(bake(seeded.scene), ErrorCode::invalid_argument, "not finite"));
}

TEST(BadShapes, AbsurdSizesAreTooLarge) {
    for (const double size : {1e7, 1e15, 1e200}) {
        Scene scene;
        scene.add_box({size, 1, size});
        EXPECT_TRUE(fails(bake(scene), ErrorCode::too_large)) << size;
    }
}

}  // namespace
}  // namespace byway::test
