// Runs Byway's side of the migration pages, with what they take for granted.
#include <gtest/gtest.h>

#include <array>
#include <byway/byway.hpp>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <string_view>

namespace {

// An open floor of 20 by 20.
constexpr std::array<byway::Vec3, 4> vertices = {{{-10, 0, -10}, {-10, 0, 10}, {10, 0, 10}, {10, 0, -10}}};
constexpr std::array<std::uint32_t, 6> indices = {0, 1, 2, 0, 2, 3};
constexpr byway::Vec3 start = {-8, 0, 0};
constexpr byway::Vec3 goal = {8, 0, 0};
constexpr double dt = 1.0 / 60;
constexpr int ticks_for_the_trip = 1200;

void report(std::string_view message) { ADD_FAILURE() << message; }

struct PageBody {
    byway::Vec3 position = start;
    byway::Vec3 velocity = {};

    void move(byway::Vec3 wanted, double seconds) {
        velocity = wanted;
        position.x += wanted.x * seconds;
        position.z += wanted.z * seconds;
    }
};

TEST(Migration, TheRecastPageRuns) {
    byway::Vec3 placed = start;
    const auto place = [&](byway::Vec3 position) { placed = position; };
#include "recast_byway.inc"
    EXPECT_NEAR(path.length(), 16, 0.01);
    // Round the water's corners, which are 7 along and 3 aside from the ends.
    EXPECT_GE(dry.length(), 2 * std::hypot(7, 3) + 2 - 0.01);
    EXPECT_GE(dry.cost(), dry.length() + 6 - 0.01);
    EXPECT_TRUE(barrel);
    EXPECT_FALSE(query.is_walkable(mesh, {5, 0, 1}));
    ASSERT_TRUE(jump);
    EXPECT_TRUE(mesh.link_ends(*jump).to);
    EXPECT_NE(placed, start);
    for (int tick = 0; tick < ticks_for_the_trip; ++tick) {
        crowd.step(mesh, dt);
    }
    EXPECT_EQ(crowd.travel(agent), byway::Travel::arrived);
}

TEST(Migration, TheGodotPageRuns) {
    PageBody body;
#include "godot_byway.inc"
    EXPECT_NEAR(path.length(), 16, 0.01);
    ASSERT_TRUE(link);
    EXPECT_TRUE(mesh.link_ends(*link).to);
    EXPECT_TRUE(crate);
    EXPECT_FALSE(query.is_walkable(mesh, {0, 0, 1.4}));
    for (int tick = 0; tick < ticks_for_the_trip; ++tick) {
        physics_process(dt);
    }
    EXPECT_EQ(crowd.travel(agent), byway::Travel::arrived);
    EXPECT_LE(std::hypot(body.position.x - goal.x, body.position.z - goal.z), 1.01);
    EXPECT_TRUE(done);
    // One straight step, and then three diagonal ones, which pass beside the solid cell.
    EXPECT_NEAR(steps.cost(), 1 + 3 * std::numbers::sqrt2, 1e-9);
    ASSERT_EQ(steps.cells().size(), 5U);
    EXPECT_EQ(steps.cells()[1], (byway::Cell{0, 1}));
}

}  // namespace
