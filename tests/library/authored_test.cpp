// Meshes that are used as they are.
#include <algorithm>
#include <cmath>

#include "support/support.hpp"

namespace byway::test {
namespace {

/// Polygons that share no vertices.
struct Author {
    Space space = Space::flat;
    std::vector<Vec3> vertices = {};
    std::vector<std::uint32_t> indices = {};
    std::vector<std::uint32_t> counts = {};
    std::vector<std::uint8_t> walls = {};

    void add(const std::vector<Vec3>& corners, int wall = -1) {
        for (int i = 0; i < std::ssize(corners); ++i) {
            indices.push_back(static_cast<std::uint32_t>(vertices.size()));
            vertices.push_back(corners[i]);
            walls.push_back(i == wall ? 1 : 0);
        }
        counts.push_back(static_cast<std::uint32_t>(corners.size()));
    }
    [[nodiscard]] PolygonMesh polygons() const {
        return {.space = space, .vertices = vertices, .indices = indices, .corner_counts = counts, .walls = walls};
    }
    [[nodiscard]] NavMesh mesh(const BakeSettings& settings = {}) const {
        const Result<NavMesh> made = make_mesh(polygons(), settings);
        EXPECT_TRUE(made) << made.error().message();
        return made ? *made : NavMesh();
    }
};

double length_of(const NavMesh& mesh, Vec3 start, Vec3 goal) {
    const Path path = MeshQuery().find_path(mesh, start, goal);
    return path.status() == PathStatus::complete ? path.length() : endless;
}

/// The wall is at x = 4.
NavMesh rooms_with_a_thin_wall() {
    Author author;
    author.add({{0, 0}, {4, 0}, {4, 4}, {0, 4}}, 1);
    author.add({{4, 0}, {8, 0}, {8, 4}, {4, 4}}, 3);
    return author.mesh();
}

TEST(Authored, ConvexPolygonsAreKeptInEitherDirection) {
    Author author;
    author.add({{-4, 0}, {0, 0}, {0, 2}, {0, 4}, {-4, 4}});
    author.add({{0, 0}, {0, 4}, {4, 4}, {4, 4}, {4, 0}});
    author.add({{0, 0}, {1, 1}, {2, 2}});
    const NavMesh mesh = author.mesh();
    EXPECT_EQ(mesh.info().polygons, 2U);
    EXPECT_DOUBLE_EQ(mesh.info().walkable_area, 32);
    EXPECT_DOUBLE_EQ(length_of(mesh, {-4, 0}, {4, 0}), 8);
    EXPECT_EQ(NavMesh::load(saved(mesh))->hash(), mesh.hash());
}

TEST(Authored, ARayStopsAtTheTipOfASliverOrGoesOnIntoWhatIsThere) {
    constexpr double width = 1.0 / 1024;
    for (const bool has_room : {false, true}) {
        Author author;
        author.add({{0, 0}, {10, 0}, {0, width}});
        if (has_room) {
            author.add({{0, width}, {10, 0}, {10.05, 0}, {10.05, 1}, {0, 1}});
        }
        for (const double start : {0.0, width / 8, width / 4}) {
            // On a line through the tip. Its end is within a hair of the lines of both sides.
            const auto hit = MeshQuery().raycast(author.mesh(), {5, start}, {10.1, has_room ? 0 : -start / 50});
            ASSERT_TRUE(hit);
            EXPECT_TRUE(hit->blocked);
            EXPECT_NEAR(hit->position.x, has_room ? 10.05 : 10, 2 * width);
        }
    }
}

TEST(Authored, ARayThatGrazesAnEdgeStopsAtTheWall) {
    Author author;
    author.add({{0, 0}, {1, 1}, {0, 2}});
    author.add({{0, 0}, {2, 0}, {1, 1}});
    author.add({{1, 1}, {2, 0}, {2, 2}});
    author.add({{1, 1}, {2, 2}, {0, 2}});
    const NavMesh mesh = author.mesh({.cell = 0.25});
    for (const double side : {1e-5, -1e-5}) {
        const RayHit hit = MeshQuery().raycast(mesh, {0.5, 0.5 + side}, {20, 20 - 3 * side}).value();
        EXPECT_TRUE(hit.blocked);
        EXPECT_LT(distance(hit.position, {2, 2}), 1e-3) << hit.position;
    }
}

TEST(Authored, RaysAlongEdgesInARowAreClear) {
    Author author;
    author.add({{0, 0}, {10, 10}, {20, 20}, {30, 30}, {0, 30}});
    author.add({{0, 0}, {30, 0}, {30, 10}, {10, 10}});
    author.add({{10, 10}, {30, 10}, {30, 20}, {20, 20}}, 0);
    author.add({{20, 20}, {30, 20}, {30, 30}}, 0);
    const NavMesh mesh = author.mesh({.cell = 0.25});
    Random random(5);
    for (int i = 0; i < cases(2000); ++i) {
        // Within one stretch of the diagonal, so that it passes no wall's end.
        const double start = 10 * random.below(3) + random.between(1, 9);
        const double end = 10 * std::floor(start / 10) + random.between(1, 9);
        const Vec3 from = {start, start + random.between(-3e-5, 3e-5)};
        const Vec3 to = {end, end + random.between(-3e-5, 3e-5)};
        ASSERT_FALSE(MeshQuery().raycast(mesh, from, to).value().blocked) << from << " to " << to;
    }
}

TEST(Authored, WhatAWallOfNoThicknessStopsStaysOnItsOwnSide) {
    const NavMesh mesh = rooms_with_a_thin_wall();
    MeshQuery query;
    for (const double way : {1, -1}) {
        Vec3 feet = {4 - way, 2};
        for (int tick = 0; tick < 100; ++tick) {
            feet = query.slide(mesh, feet, {feet.x + 0.3 * way, feet.y}).value().position;
            feet.x = static_cast<float>(feet.x);
        }
        EXPECT_NEAR(feet.x, 4, 1e-3);
        EXPECT_DOUBLE_EQ(feet.y, 2);
        const Vec3 goal = {4 + way, 2};
        const Vec3 end = query.find_path(mesh, {4 - way, 2}, goal).corners().back();
        EXPECT_EQ(query.find_path(mesh, end, goal).status(), PathStatus::partial);
    }
}

TEST(Authored, NoSlideCrossesAWallOfNoThickness) {
    const NavMesh mesh = rooms_with_a_thin_wall();
    MeshQuery query;
    Random random(6);
    for (int i = 0; i < cases(200); ++i) {
        // Whole eighths land exactly on the wall, and on its ends.
        const double way = i % 2 == 0 ? 1 : -1;
        Vec3 feet = {4 - way, 2};
        for (int tick = 0; tick < 200; ++tick) {
            const Vec3 to = {feet.x + way * (random.below(5) - 1) / 8, feet.y + (random.below(9) - 4) / 8.0};
            feet = query.slide(mesh, feet, to).value().position;
            ASSERT_GT((4 - feet.x) * way, 0) << "case " << i << " at " << feet;
        }
    }
}

TEST(Authored, APointMayBeOutsideByNextToNothing) {
    Author author;
    author.add({{0, 0}, {4, 0}, {4, 4}, {0, 4}});
    EXPECT_NEAR(length_of(author.mesh(), {-1e-200, -1e-200}, {3, 4}), 5, 1e-9);
}

TEST(Authored, AConcavePolygonIsCutAndKeepsItsWalls) {
    Author author;
    author.add({{0, 0}, {3, 0}, {6, 0}, {6, 6}, {4, 6}, {4, 2}, {2, 2}, {2, 6}, {0, 6}}, 0);
    author.add({{0, 0}, {0, -2}, {6, -2}, {6, 0}});
    const NavMesh mesh = author.mesh();
    EXPECT_DOUBLE_EQ(mesh.info().walkable_area, 28 + 12);
    EXPECT_NEAR(length_of(mesh, {1, 5}, {5, 5}), 2 + 2 * std::sqrt(10), 1e-9);
    EXPECT_NEAR(length_of(mesh, {1, 1}, {1, -1}), 2 * std::sqrt(5), 1e-9);
}

TEST(Authored, AFlaggedEdgeIsAWallOfNoThickness) {
    for (const bool backwards : {false, true}) {
        Author author;
        backwards ? author.add({{0, 0}, {0, 3}, {4, 3}, {4, 0}}, 2) : author.add({{0, 0}, {4, 0}, {4, 3}, {0, 3}}, 1);
        author.add({{4, 0}, {8, 0}, {8, 3}, {4, 3}});
        EXPECT_TRUE(parts(author.mesh(), {1, 1}, {7, 1}));
        author.add({{0, 3}, {8, 3}, {8, 5}, {0, 5}});
        EXPECT_NEAR(length_of(author.mesh(), {0, 0}, {8, 0}), 10, 1e-9);
    }
}

TEST(Authored, CornersOnASlantedEdgeAreJoinedToIt) {
    for (int seed = 0; seed < cases(100); ++seed) {
        Random random(seed);
        const Placement place = {random.within({-50, -5, -50}, {50, 5, 50}), random.between(0, 360), 0.2};
        Author author = {seed % 2 == 0 ? Space::flat : Space::y_up};
        const auto at = [&](double x, double z) {
            const Vec3 point = place({x, 0, z});
            return author.space == Space::flat ? Vec3{point.x, point.z} : point;
        };
        const auto add = [&](double min_x, double min_z, double max_x, double max_z) {
            author.add({at(min_x, min_z), at(max_x, min_z), at(max_x, max_z), at(min_x, max_z)});
        };
        const double cut = random.between(3, 7);
        add(0, -2, 10, 0);
        add(1, 0, cut, 2);
        add(cut + 1, 0, 14, 2);
        const NavMesh mesh = author.mesh();
        EXPECT_NEAR(length_of(mesh, at(2, -1), at(2, 1)), distance(at(2, -1), at(2, 1)), 0.01) << "seed " << seed;
        EXPECT_NEAR(length_of(mesh, at(9, -1), at(9, 1)), distance(at(9, -1), at(9, 1)), 0.01) << "seed " << seed;
    }
}

TEST(Authored, ASpiralKeepsItsStoreysApart) {
    Author author = {Space::y_up};
    const auto at = [](double reach, double step) {
        return Vec3{reach * std::cos(radians(30 * step)), step / 4, reach * std::sin(radians(30 * step))};
    };
    for (int step = 0; step < 36; ++step) {
        author.add({at(2, step), at(5, step), at(5, step + 1), at(2, step + 1)});
    }
    const NavMesh mesh = author.mesh();
    EXPECT_EQ(mesh.info().polygons, 36U);
    EXPECT_EQ(mesh.info().islands, 1U);
    for (int step = 0; step < 36; ++step) {
        const Vec3 point = mix(at(3.5, step), at(3.5, step + 1), 0.01);
        EXPECT_LT(MeshQuery().nearest_point(mesh, point, 1).value_or(MeshPoint{.distance = endless}).distance, 0.01)
            << step;
    }
    const Path path = MeshQuery().find_path(mesh, at(2, 1), at(2, 35));
    EXPECT_EQ(path.status(), PathStatus::complete);
    EXPECT_NEAR(plan_length(path), 34 * 4 * std::sin(radians(15)), 0.02);
}

TEST(Authored, EdgesAreJoinedUpToAStepApart) {
    for (const double rise : {0.0, 0.3, 0.7, 3.0}) {
        Author author = {Space::z_up};
        author.add({{0, 0, 0}, {4, 0, 0}, {4, 4, 0}, {0, 4, 0}});
        author.add({{4, 0, rise}, {8, 0, rise}, {8, 4, rise}, {4, 4, rise}});
        EXPECT_EQ(author.mesh().info().islands, rise < 0.4 ? 1U : 2U) << rise;
        EXPECT_TRUE(is_walkable(author.mesh(), {6, 2, rise})) << rise;
    }
}

TEST(Authored, AreasHaveTheirNamesAndCosts) {
    const std::vector<Vec3> vertices = {{0, 0}, {4, 0}, {4, 4}, {0, 4}};
    const std::vector<std::uint32_t> indices = {0, 1, 2, 0, 2, 3};
    const std::vector<Area> areas = {0, 1};
    const std::vector<AreaInfo> infos = {{"grass", 1}, {"mud", 3}};
    const NavMesh mesh = *make_mesh(
        {.space = Space::flat, .vertices = vertices, .indices = indices, .areas = areas, .area_infos = infos});
    EXPECT_EQ(mesh.find_area("mud"), 1);
    EXPECT_NEAR(MeshQuery().find_path(mesh, {3, 1}, {1, 3}).cost(), 4 * std::sqrt(2), 0.1);
}

TEST(Authored, AFlatMeshGetsALatticeThatSuitsIt) {
    for (const double width : {0.7, 1234.567, 3e6}) {
        Author author;
        author.add({{0, 0}, {width, 0}, {width, width}, {0, width}});
        EXPECT_NEAR(author.mesh({.radius = 0}).info().walkable_area / (width * width), 1, 1e-5) << width;
    }
}

TEST(Authored, SaysWhatIsWrong) {
    const std::vector<Vec3> vertices = {{0, 0, 0}, {4, 0, 0}, {0, 0, 4}, {not_a_number, 0, 0}, {1e7, 0, 0}};
    using Numbers = std::vector<std::uint32_t>;
    const auto make = [&](const Numbers& indices, const Numbers& counts = {}, const std::vector<Area>& areas = {},
                          const std::vector<std::uint8_t>& walls = {}, const std::vector<AreaInfo>& infos = {}) {
        return make_mesh({Space::y_up, vertices, indices, counts, areas, walls, infos});
    };
    const ErrorCode invalid = ErrorCode::invalid_argument;
    EXPECT_TRUE(make({0, 1, 2}));
    EXPECT_TRUE(fails(make({0, 1, 2, 0}), invalid, "4 indices"));
    EXPECT_TRUE(fails(make({0, 1}, {2}), invalid, "only 2 corners"));
    EXPECT_TRUE(fails(make({0, 1, 9}), invalid, "vertex 9"));
    EXPECT_TRUE(fails(make({0, 1, 3}), invalid, "not finite"));
    EXPECT_TRUE(fails(make({0, 1, 2}, {}, {0, 0}), invalid, "2 areas"));
    EXPECT_TRUE(fails(make({0, 1, 2}, {}, {1}), invalid, "area 1"));
    EXPECT_TRUE(fails(make({0, 1, 2}, {}, {}, {1}), invalid, "wall flags"));
    EXPECT_TRUE(fails(make({0, 1, 2}, {}, {}, {}, {{"mud", 0}}), invalid, "cost"));
    EXPECT_TRUE(fails(make({0, 4, 2}), ErrorCode::too_large, "wide"));
    EXPECT_TRUE(fails(make({0, 1, 1}), ErrorCode::nothing_walkable));
    EXPECT_TRUE(fails(make({}), ErrorCode::nothing_walkable));
}

}  // namespace
}  // namespace byway::test
