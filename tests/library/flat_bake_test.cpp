// Bakes of 2D scenes.
#include <algorithm>
#include <cmath>
#include <polyclipping/clipper.hpp>

#include "support/support.hpp"

namespace byway::test {
namespace {

constexpr ShapeDef as_wall = {.role = Role::wall};
constexpr BakeSettings thin = {.radius = 0};

std::vector<Vec3> rectangle(double min_x, double min_y, double max_x, double max_y) {
    return {{min_x, min_y}, {max_x, min_y}, {max_x, max_y}, {min_x, max_y}};
}

Scene room(double width, double depth, const std::vector<std::vector<Vec3>>& walls, Vec3 offset = {}) {
    Scene scene(Space::flat);
    scene.add_polygon(rectangle(0, 0, width, depth), {.position = offset});
    for (const std::vector<Vec3>& wall : walls) {
        scene.add_polygon(wall, {.position = offset, .role = Role::wall});
    }
    return scene;
}

double area_of(const Scene& scene, const BakeSettings& settings = thin) {
    return baked(scene, settings, {.allow_empty = true}).info().walkable_area;
}

double length_of(const NavMesh& mesh, Vec3 start, Vec3 goal, int size = 0) {
    const Path path = MeshQuery().find_path(mesh, start, goal, {.filter = {.size = size}});
    return path.status() == PathStatus::complete ? path.length() : endless;
}

int area_at(const NavMesh& mesh, Vec3 point) {
    const std::optional<MeshPoint> found = MeshQuery().nearest_point(mesh, point, 0.01);
    return found ? found->area : -1;
}

TEST(FlatBake, PathsGoRoundAWallAtAnyDistanceFromZero) {
    for (const Vec3 at : {Vec3{}, Vec3{-13.37, -7.77}, Vec3{100000, 100000}}) {
        const Scene scene = room(20, 10, {rectangle(9.5, 0, 10.5, 6)}, at);
        const Vec3 start = {at.x + 2, at.y + 2};
        const Vec3 goal = {at.x + 18, at.y + 2};
        EXPECT_NEAR(length_of(baked(scene, thin), start, goal), 18, 0.003) << at;
        EXPECT_NEAR(length_of(baked(scene, {.radius = 0.5}), start, goal), 18.519 + 0.02, 0.022) << at;
    }
}

TEST(FlatBake, EachSizeTakesTheGapsThatFitIt) {
    const std::array<BodySize, 1> large = {{{.radius = 1}}};
    const BakeSettings settings = {.radius = 0.5, .more_sizes = large};
    const NavMesh mesh = baked(room(20, 14, {rectangle(9.5, 0, 10.5, 1.4), rectangle(9.5, 2.6, 10.5, 9)}), settings);
    EXPECT_NEAR(length_of(mesh, {2, 2}, {18, 2}), 16, 0.001);
    EXPECT_NEAR(length_of(mesh, {2, 2}, {18, 2}, 1), 23.118 + 0.07, 0.072);

    const NavMesh shut = baked(room(20, 14, {rectangle(9.5, 0, 10.5, 1.4), rectangle(9.5, 2.6, 10.5, 14)}), settings);
    EXPECT_NEAR(length_of(shut, {2, 2}, {18, 2}), 16, 0.001);
    EXPECT_EQ(MeshQuery().find_path(shut, {2, 2}, {18, 2}, {.filter = {.size = 1}}).status(), PathStatus::partial);
}

TEST(FlatBake, WallsMayTouchOverlapAndRepeatInAnyOrder) {
    std::vector<Vec3> backwards = rectangle(2, 2, 4, 4);
    std::ranges::reverse(backwards);
    std::vector<std::pair<std::vector<std::vector<Vec3>>, double>> worlds = {
        {{rectangle(2, 2, 4, 4), rectangle(4, 4, 6, 6)}, 92},
        {{rectangle(2, 2, 5, 5), rectangle(4, 4, 7, 7)}, 83},
        {{rectangle(0, 0, 2, 2)}, 96},
        {{rectangle(-1, -1, 11, 11)}, 0},
        {{rectangle(2, 2, 4, 4), backwards}, 96},
        {{{{2, 2}, {6, 6}, {6, 2}, {2, 6}}}, 92},
    };
    for (auto& [walls, area] : worlds) {
        const NavMesh mesh = baked(room(10, 10, walls), thin, {.allow_empty = true});
        EXPECT_DOUBLE_EQ(mesh.info().walkable_area, area);
        std::ranges::reverse(walls);
        EXPECT_EQ(baked(room(10, 10, walls), thin, {.allow_empty = true}).hash(), mesh.hash());
    }
    EXPECT_GT(length_of(baked(room(10, 10, worlds[0].first), {.radius = 0.05}), {5, 3}, {3, 5}), 4 + 2 * std::sqrt(2));
}

TEST(FlatBake, LengthsFollowTheScaleOfAnAwkwardFloor) {
    const auto mesh_at = [](double scale) {
        Scene scene(Space::flat);
        for (const auto& part : {rectangle(0, 0, 4, 1), rectangle(1.8, 1, 2.1, 1.1), rectangle(3.7, 1, 4, 3)}) {
            scene.add_polygon(part, {.scale = {scale, scale, 1}});
        }
        return baked(scene, thin);
    };
    const std::vector<Vec3> points = {{0, 0},     {2, 0},       {4, 0},     {4, 1},   {0, 1},   {2, 1}, {1.8, 1},
                                      {1.8, 1.1}, {1.95, 1.05}, {2.1, 1.1}, {3.7, 1}, {3.7, 3}, {4, 3}, {3.85, 2}};
    const NavMesh usual = mesh_at(1);
    for (const double scale : {0.01, 1000.0}) {
        const NavMesh mesh = mesh_at(scale);
        for (const Vec3 a : points) {
            for (const Vec3 b : points) {
                EXPECT_NEAR(length_of(mesh, mix({}, a, scale), mix({}, b, scale)), scale * length_of(usual, a, b),
                            0.006 + 0.002 * scale)
                    << a << " to " << b << " at scale " << scale;
            }
        }
    }
}

TEST(FlatBake, AreasAgreeWithClipper) {
    constexpr double fine = 1e6;
    for (int seed = 0; seed < cases(60); ++seed) {
        Random random(seed);
        Scene scene(Space::flat);
        ClipperLib::Clipper clipper;
        for (int shape = 0; shape < 8; ++shape) {
            const bool is_wall = shape % 2 == 1;
            const Vec3 centre = random.within({-10, -10}, {10, 10});
            const double reach = is_wall ? 5 : 12;
            std::vector<Vec3> points(3 + random.below(6));
            ClipperLib::Path path;
            for (Vec3& point : points) {
                point = random.within({centre.x - reach, centre.y - reach}, {centre.x + reach, centre.y + reach});
                path.emplace_back(std::llround(point.x * fine), std::llround(point.y * fine));
            }
            scene.add_polygon(points, {.role = is_wall ? Role::wall : Role::solid});
            ClipperLib::Paths simple;
            ClipperLib::SimplifyPolygon(path, simple, ClipperLib::pftNonZero);
            clipper.AddPaths(simple, is_wall ? ClipperLib::ptClip : ClipperLib::ptSubject, true);
        }
        ClipperLib::Paths ground;
        clipper.Execute(ClipperLib::ctDifference, ground, ClipperLib::pftNonZero, ClipperLib::pftNonZero);
        double area = 0;
        for (const ClipperLib::Path& path : ground) {
            area += ClipperLib::Area(path) / (fine * fine);
        }
        EXPECT_NEAR(area_of(scene, {.radius = 0, .tile = seed % 2 == 0 ? 4.0 : 0}), area, 0.06) << "seed " << seed;
    }
}

TEST(FlatBake, ALongOutlineIsFollowedThroughManyTiles) {
    constexpr int count = 5000;
    std::vector<Vec3> points;
    double area = 0;
    for (int i = 0; i <= count; ++i) {
        const double angle = radians(360.0 * i / count);
        const double reach = 100 + 30 * std::sin(9 * angle);
        points.push_back({reach * std::cos(angle), reach * std::sin(angle)});
        area += i > 0 ? (points[i - 1].x * points[i].y - points[i - 1].y * points[i].x) / 2 : 0;
    }
    Scene scene(Space::flat);
    scene.add_polygon(points);
    const MeshInfo info = baked(scene, {.radius = 0, .tile = 8}).info();
    EXPECT_NEAR(info.walkable_area, area, 0.3);
    EXPECT_EQ(info.islands, 1U);
}

TEST(FlatBake, ShapesThatAbutAlongASlantLeaveNoCrack) {
    for (int seed = 0; seed < cases(100); ++seed) {
        Random random(seed);
        ShapeDef def = {.position = random.within({-9, -9}, {9, 9}),
                        .rotation = rotation({0, 0, 1}, random.between(0, 360))};
        const double cut = random.between(2, 18);
        const std::vector parts = {rectangle(0, -3, 20, 0), rectangle(0, 0, cut, 3), rectangle(cut, 0, 20, 3)};
        Scene floors(Space::flat);
        Scene walls(Space::flat);
        walls.add_polygon(rectangle(-5, -2, 25, 2), def);
        for (const std::vector<Vec3>& part : parts) {
            def.role = Role::solid;
            floors.add_polygon(part, def);
            def.role = Role::wall;
            walls.add_polygon(part, def);
        }
        EXPECT_NEAR(area_of(floors, {.radius = 0.5, .tile = 8}), 19 * 5, 0.1) << "seed " << seed;
        EXPECT_EQ(baked(walls, {.radius = 0, .tile = 8}).info().islands, 2U) << "seed " << seed;
    }
}

TEST(FlatBake, AWallOfNoThicknessBlocks) {
    Scene scene = room(10, 10, {});
    scene.add_box({0, 30, 0}, {.position = {5, 5}, .rotation = rotation({0, 0, 1}, 20), .role = Role::wall});
    EXPECT_TRUE(parts(baked(scene, thin), {1, 5}, {9, 5}));
}

TEST(FlatBake, AThinWallOnASeamBlocks) {
    for (const double thickness : {0.0015, 0.002, 0.0025, 0.005}) {
        for (int degrees = 0; degrees < 40; degrees += 3) {
            const Quat turn = rotation({0, 0, 1}, degrees);
            const auto turned = [&](double x, double y) {
                const double angle = radians(degrees);
                return Vec3{x * std::cos(angle) - y * std::sin(angle), x * std::sin(angle) + y * std::cos(angle)};
            };
            Scene scene(Space::flat);
            for (int row = -10; row < 10; ++row) {
                scene.add_box({6, 1}, {.position = turned(-3, row + 0.5), .rotation = turn});
                scene.add_box({6, 1}, {.position = turned(3, row + 0.5), .rotation = turn});
            }
            scene.add_box({thickness, 24}, {.rotation = turn, .role = Role::wall});
            ASSERT_TRUE(parts(baked(scene), turned(-3, 0), turned(3, 0))) << thickness << " at " << degrees;
        }
    }
}

TEST(FlatBake, AWallOfNoThicknessBlocksHoweverManyPointsItHas) {
    for (const int count : {3, 64, 65, 1000}) {
        std::vector<Vec3> points;
        points.reserve(count);
        for (int i = 0; i < count; ++i) {
            points.push_back({5, -200 + 400.0 * i / (count - 1)});
        }
        Scene scene = room(10, 10, {});
        scene.add_polygon(points, {.role = Role::wall});
        EXPECT_TRUE(parts(baked(scene), {1, 5}, {9, 5})) << count;
    }
}

TEST(FlatBake, AnObstacleOfNoThicknessBlocksABodyOfNoRadius) {
    for (const double thickness : {0.0, 0.0004, 0.01}) {
        NavMesh mesh = baked(room(10, 10, {}), thin);
        ASSERT_TRUE(mesh.add_obstacle({.position = {5, 5}, .size = {thickness, 30, 1}, .yaw = 10}));
        EXPECT_TRUE(parts(mesh, {1, 5}, {9, 5})) << thickness;
    }
}

TEST(FlatBake, ABodyDoesNotSlideBetweenCellsThatTouchAtACorner) {
    const std::array<std::uint8_t, 4> cells = {0, TileMap::blocked, TileMap::blocked, 0};
    Scene scene(Space::flat);
    scene.add_tile_map({cells, 2, 1});
    const NavMesh mesh = baked(scene, thin);
    for (const double way : {1, -1}) {
        Vec3 feet = {1 - 0.5 * way, 1 - 0.4 * way};
        for (int tick = 0; tick < 20; ++tick) {
            feet = MeshQuery().slide(mesh, feet, {feet.x + 0.1 * way, feet.y + 0.1 * way}).value().position;
        }
        EXPECT_LT(distance(feet, {1, 1}), 1e-3) << feet;
    }
}

TEST(FlatBake, RoundWallsLieOutsideTheirCircleAndRoundFloorsInside) {
    const double circle = radians(180) * 4;
    Scene scene = room(10, 10, {});
    scene.add_cylinder(2, 7, {.position = {5, 5, 99}, .role = Role::wall});
    EXPECT_NEAR(100 - area_of(scene), circle * 1.01, circle * 0.01);
    EXPECT_GE(MeshQuery().nearest_point(baked(scene, thin), {5, 5}, 3).value_or(MeshPoint{}).distance, 1.999);
    Scene disc(Space::flat);
    disc.add_circle(2);
    EXPECT_NEAR(area_of(disc), circle * 0.998, circle * 0.002);
}

TEST(FlatBake, TheHighestFloorAreaAndTheLastPaintWin) {
    Scene scene = room(10, 10, {});
    const Area mud = *scene.define_area("mud", 3);
    const Area road = *scene.define_area("road", 0.5);
    scene.add_polygon(rectangle(2, 0, 6, 10), {.area = road});
    scene.add_polygon(rectangle(0, 0, 4, 10), {.area = mud});
    scene.add_polygon(rectangle(0, 6, 12, 10), {.role = Role::paint, .area = road});
    scene.add_polygon(rectangle(0, 8, 12, 10), {.role = Role::paint, .area = mud});
    const NavMesh mesh = baked(scene, thin);
    EXPECT_EQ(area_at(mesh, {1, 1}), mud);
    EXPECT_EQ(area_at(mesh, {3, 1}), road);
    EXPECT_EQ(area_at(mesh, {8, 1}), 0);
    EXPECT_EQ(area_at(mesh, {1, 7}), road);
    EXPECT_EQ(area_at(mesh, {5, 9}), mud);
    EXPECT_DOUBLE_EQ(mesh.info().walkable_area, 100);
}

TEST(FlatBake, KeepsToTheVolume) {
    EXPECT_NEAR(area_of(room(100, 100, {}), {.radius = 0.5, .volume = BakeVolume{{32, 30, 0}, {5, 3, 1}}}), 9 * 5,
                0.05);
}

/// The groups of open cells that meet along sides.
std::uint64_t count_islands(std::vector<std::uint8_t> cells, std::size_t columns) {
    std::uint64_t count = 0;
    for (std::size_t seed = 0; seed < cells.size(); ++seed) {
        count += cells[seed] != TileMap::blocked ? 1 : 0;
        for (std::vector<std::size_t> open = {seed}; !open.empty();) {
            const std::size_t cell = open.back();
            open.pop_back();
            if (cell < cells.size() && std::exchange(cells[cell], TileMap::blocked) != TileMap::blocked) {
                open.insert(open.end(), {cell + columns, cell - columns, cell % columns > 0 ? cell - 1 : cell,
                                         (cell + 1) % columns > 0 ? cell + 1 : cell});
            }
        }
    }
    return count;
}

TEST(FlatBake, NothingPassesBetweenCellsThatTouchAtACorner) {
    constexpr std::size_t columns = 70;
    Random random(1);
    std::vector<std::uint8_t> cells(columns * 50);
    std::ranges::generate(cells, [&] { return random.below(5) < 2 ? TileMap::blocked : std::uint8_t{0}; });
    const auto open = static_cast<double>(std::ranges::count(cells, 0));
    for (const double degrees : {0.0, 31.0}) {
        const Quat turn = rotation({0, 0, 1}, degrees);
        Scene floors(Space::flat);
        floors.add_tile_map({cells, columns, 0.5}, {.rotation = turn});
        Scene walls(Space::flat);
        walls.add_polygon(rectangle(0, 0, 35, 25), {.rotation = turn});
        walls.add_tile_map({cells, columns, 0.5}, {.rotation = turn, .role = Role::wall});
        for (const Scene& scene : {floors, walls}) {
            const MeshInfo info = baked(scene, {.radius = 0, .tile = 8}).info();
            EXPECT_NEAR(info.walkable_area, open / 4, degrees == 0 ? 1e-9 : 0.1);
            EXPECT_EQ(info.islands, count_islands(cells, columns)) << degrees;
            EXPECT_EQ(baked(scene, {.radius = 0.1, .tile = 8}).info().islands, info.islands) << degrees;
        }
    }
}

TEST(FlatScene, HasBoundsAndDrawsItsShapes) {
    Scene scene(Space::flat);
    scene.add_polygon(std::vector<Vec3>{{0, 0, not_a_number}, {0, 4}, {1, 1}, {4, 0}});
    scene.add_box({2, 1, 0}, {.position = {5, 0}, .scale = {-1, 1, 1}, .role = Role::wall});
    EXPECT_EQ(scene.triangle_count(), 0U);
    EXPECT_EQ(scene.bounds().min, (Vec3{0, -0.5}));
    EXPECT_EQ(scene.bounds().max, (Vec3{6, 4}));
    Drawing drawing;
    scene.draw(drawing);
    double area = 0;
    for (const auto& [corners, tag] : drawing.triangles) {
        const auto [a, b, c] = corners;
        area += ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
    }
    EXPECT_NEAR(area, 4 + 2, 1e-6);
}

TEST(FlatScene, SaysWhatIsWrong) {
    const auto bake_with = [](auto add, Space space = Space::flat) {
        Scene scene(space);
        add(scene);
        return bake(scene);
    };
    const auto refuses = [&](auto add, std::string_view words) {
        return fails(bake_with(add), ErrorCode::invalid_argument, words);
    };
    const std::array<std::uint8_t, 3> cells = {0, 7, 0};
    EXPECT_TRUE(refuses([](Scene& scene) { scene.add_circle(-1); }, "radius"));
    EXPECT_TRUE(refuses([](Scene& scene) { scene.add_polygon({}); }, "corners"));
    EXPECT_TRUE(refuses([](Scene& scene) { scene.add_polygon(rectangle(0, 0, 1, not_a_number)); }, "not finite"));
    EXPECT_TRUE(refuses([&](Scene& scene) { scene.add_tile_map({cells, 2}); }, "not a grid"));
    EXPECT_TRUE(refuses([&](Scene& scene) { scene.add_tile_map({cells, 3, 0}); }, "cell size"));
    EXPECT_TRUE(refuses([&](Scene& scene) { scene.add_tile_map({cells, 3}); }, "area 7"));
    EXPECT_TRUE(
        fails(bake_with([](Scene& scene) { scene.add_circle(1); }, Space::y_up), ErrorCode::invalid_argument, "flat"));
    EXPECT_TRUE(fails(bake(room(1e9, 1e9, {})), ErrorCode::too_large));
    EXPECT_TRUE(fails(bake(room(1e6, 1e6, {}), {.tile = 2}), ErrorCode::too_large, "tiles"));
    EXPECT_TRUE(
        fails(bake_with([](Scene& scene) { scene.add_circle(1, as_wall); }), ErrorCode::nothing_walkable, "no floor"));
    EXPECT_TRUE(fails(bake(room(4, 4, {rectangle(0, 0, 4, 4)})), ErrorCode::nothing_walkable, "covered by walls"));
    EXPECT_TRUE(fails(bake(room(4, 0.5, {})), ErrorCode::nothing_walkable, "radius"));
}

}  // namespace
}  // namespace byway::test
