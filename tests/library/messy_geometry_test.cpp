// What the default body (radius 0.4, height 1.8, climb 0.4, slope 45) can cross, wherever it falls on the grid.
#include <cmath>
#include <functional>
#include <sstream>

#include "support/support.hpp"

namespace byway::test {
namespace {

/// A point on each side of what is to be crossed.
struct Ends {
    Vec3 near = {-3, 0, 0};
    Vec3 far = {3, 0, 0};
};

using Builder = std::function<Ends(Site&)>;

testing::AssertionResult everywhere(const Builder& build, decltype(&joins) check, const BakeSettings& settings) {
    const std::vector<Placement> all = placements();
    std::ostringstream report;
    int failures = 0;
    for (const Placement& place : all) {
        Site site{place};
        const Ends ends = build(site);
        const auto result = check(baked(site.scene, settings), site.place(ends.near), site.place(ends.far));
        if (!result && ++failures <= 3) {
            report << "\n  " << place << ": " << result.message();
        }
    }
    if (failures == 0) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "wrong at " << failures << " of " << all.size() << " placements"
                                       << report.str();
}

testing::AssertionResult passes(const Builder& build, const BakeSettings& settings = {}) {
    return everywhere(build, joins, settings);
}

testing::AssertionResult blocks(const Builder& build, const BakeSettings& settings = {}) {
    return everywhere(build, parts, settings);
}

/// Part of a lane 3 wide that runs along x.
void lane(Site& site, double from, double to, double y = 0) { site.floor(from, -1.5, to, 1.5, y); }

Builder solid_step(double height) {
    return [=](Site& site) {
        lane(site, -4, 4);
        site.box({0, 0, -1.5}, {4, height, 1.5});
        return Ends{.far = {3, height, 0}};
    };
}

Builder floating_step(double height) {
    return [=](Site& site) {
        lane(site, -4, 4);
        site.box({0, height - 0.05, -1.5}, {4, height, 1.5});
        return Ends{.far = {3, height, 0}};
    };
}

Builder kerb(double height) {
    return [=](Site& site) {
        lane(site, -4, 4);
        site.box({0, 0, -1.5}, {0.3, height, 1.5});
        return Ends{};
    };
}

/// The slope rises in the direction `bearing`, in degrees from x.
Builder step_on_slope(double height, double degrees, double bearing) {
    return [=](Site& site) {
        site.place.rise_per_x = std::tan(radians(degrees)) * std::cos(radians(bearing));
        site.place.rise_per_z = std::tan(radians(degrees)) * std::sin(radians(bearing));
        return solid_step(height)(site);
    };
}

TEST(Steps, UpToTheClimbPass) {
    for (const double height : {0.38, 0.40}) {
        EXPECT_TRUE(passes(solid_step(height))) << height;
        EXPECT_TRUE(passes(floating_step(height))) << height;
        EXPECT_TRUE(passes(kerb(height))) << height;
    }
}

TEST(Steps, OverTheClimbBlock) {
    for (const double height : {0.41, 0.45}) {
        EXPECT_TRUE(blocks(solid_step(height))) << height;
        EXPECT_TRUE(blocks(floating_step(height))) << height;
        EXPECT_TRUE(blocks(kerb(height))) << height;
    }
}

TEST(Steps, OnSlopesUpToTheClimbPass) {
    for (const double degrees : {20, 40}) {
        for (const double bearing : {0, 90, 180}) {
            EXPECT_TRUE(passes(step_on_slope(0.38, degrees, bearing))) << degrees << " towards " << bearing;
            EXPECT_TRUE(passes(step_on_slope(0.40, degrees, bearing))) << degrees << " towards " << bearing;
        }
    }
}

TEST(Steps, OnSlopesOverTheClimbBlock) {
    for (const double degrees : {20, 40}) {
        for (const double bearing : {0, 90, 180}) {
            EXPECT_TRUE(blocks(step_on_slope(0.41, degrees, bearing))) << degrees << " towards " << bearing;
            EXPECT_TRUE(blocks(step_on_slope(0.45, degrees, bearing))) << degrees << " towards " << bearing;
        }
    }
}

Builder planks(double gap, int count) {
    return [=](Site& site) {
        lane(site, -4, 0);
        for (int i = 0; i < count; ++i) {
            lane(site, gap + i * (0.3 + gap), (i + 1) * (0.3 + gap));
        }
        const double end = gap + count * (0.3 + gap);
        lane(site, end, end + 3);
        return Ends{.far = {end + 2, 0, 0}};
    };
}

TEST(Planks, WithNarrowGapsPass) {
    for (const double gap : {0.0, 0.01, 0.04, 0.07}) {
        EXPECT_TRUE(passes(planks(gap, 6))) << gap;
    }
}

TEST(Planks, WithOneWideGapBlock) {
    EXPECT_TRUE(blocks(planks(0.15, 0)));
    EXPECT_TRUE(blocks(planks(0.3, 0)));
}

struct Pitch {
    double tread = 0;
    double rise = 0;
};
constexpr std::array<Pitch, 3> pitches = {{{0.28, 0.18}, {0.2, 0.2}, {0.25, 0.35}}};

/// The floor runs on under the stairs.
Builder flight(Pitch pitch, double thickness) {
    return [=](Site& site) {
        constexpr int count = 12;
        const double end = count * pitch.tread;
        lane(site, -4, end + 3);
        site.stairs({}, 3, pitch.tread, pitch.rise, count, thickness);
        lane(site, end, end + 3, count * pitch.rise);
        return Ends{.far = {end + 2, count * pitch.rise, 0}};
    };
}

/// A turn and a quarter, with a landing at each end.
Builder spiral(Pitch pitch, double thickness) {
    return [=](Site& site) {
        const double turn = pitch.tread / 2;
        const int count = static_cast<int>(radians(450) / turn);
        site.wedge({}, -1, 0, thickness);
        for (int i = 1; i <= count; ++i) {
            site.wedge({0, i * pitch.rise, 0}, (i - 1) * turn, i * turn, thickness);
        }
        const Vec3 top = {0, count * pitch.rise, 0};
        site.wedge(top, count * turn, count * turn + 1, thickness);
        return Ends{on_spiral({}, -0.5), on_spiral(top, count * turn + 0.5)};
    };
}

TEST(Stairs, SolidOnesPass) {
    for (const Pitch pitch : pitches) {
        EXPECT_TRUE(passes(flight(pitch, endless))) << pitch.tread << " by " << pitch.rise;
    }
}

TEST(Stairs, OpenOnesPass) {
    for (const Pitch pitch : pitches) {
        EXPECT_TRUE(passes(flight(pitch, 0.04))) << pitch.tread << " by " << pitch.rise;
    }
}

TEST(Stairs, SpiralOnesPass) {
    for (const Pitch pitch : pitches) {
        EXPECT_TRUE(passes(spiral(pitch, pitch.rise))) << "closed, " << pitch.tread << " by " << pitch.rise;
        EXPECT_TRUE(passes(spiral(pitch, 0.04))) << "open, " << pitch.tread << " by " << pitch.rise;
    }
}

TEST(Stairs, AWallWithShallowLedgesIsNotOne) {
    for (const double depth : {0.01, 0.03, 0.05, 0.08}) {
        EXPECT_TRUE(blocks(flight({depth, 0.3}, endless))) << depth;
    }
}

Builder steep_face(double height, double degrees, bool welded) {
    return [=](Site& site) {
        const Vec3 top = {height / std::tan(radians(degrees)), height};
        if (welded) {
            site.strip({{-4, 0}, {0, 0}, top, {4, height}}, -1.5, 1.5);
        } else {
            site.strip({{-4, 0}, {0, 0}}, -1.5, 1.5);
            site.strip({{0, 0}, top}, -1.6, 1.7);
            site.strip({top, {4, height}}, -1.4, 1.4);
        }
        return Ends{.far = {3, height, 0}};
    };
}

TEST(SteepFaces, LowBevelsPassWeldedOrNot) {
    for (const double height : {0.1, 0.35}) {
        for (const double degrees : {50, 65, 80}) {
            EXPECT_TRUE(passes(steep_face(height, degrees, true))) << height << " at " << degrees;
            EXPECT_TRUE(passes(steep_face(height, degrees, false))) << height << " at " << degrees;
        }
    }
}

TEST(SteepFaces, TallOnesBlock) {
    for (const double degrees : {50, 65, 80}) {
        EXPECT_TRUE(blocks(steep_face(0.8, degrees, true))) << degrees;
        EXPECT_TRUE(blocks(steep_face(0.8, degrees, false))) << degrees;
    }
}

TEST(Ramps, PassUpToTheSlope) {
    EXPECT_TRUE(passes(steep_face(2, 44, true)));
    EXPECT_TRUE(passes(steep_face(2, 44, false)));
    EXPECT_TRUE(blocks(steep_face(2, 46, true)));
    EXPECT_TRUE(blocks(steep_face(2, 47, true)));
    EXPECT_TRUE(blocks(steep_face(2, 47, false)));
}

Builder beam(double headroom) {
    return [=](Site& site) {
        lane(site, -4, 4);
        site.box({0, headroom, -2}, {0.2, headroom + 0.2, 2});
        return Ends{};
    };
}

TEST(Beams, PassOnlyAboveTheHead) {
    EXPECT_TRUE(passes(beam(1.82)));
    EXPECT_TRUE(blocks(beam(1.78)));
}

Builder poles(double spacing) {
    return [=](Site& site) {
        lane(site, -4, 4);
        for (const double z : {-1.5 * spacing, -0.5 * spacing, 0.5 * spacing, 1.5 * spacing}) {
            site.box({-0.005, 0, z - 0.005}, {0.005, 2.5, z + 0.005});
        }
        return Ends{};
    };
}

TEST(Poles, ThinOnesPassOnlyWhereTheBodyFits) {
    EXPECT_TRUE(passes(poles(0.92)));
    EXPECT_TRUE(blocks(poles(0.78)));
}

TEST(Walls, OfNoThicknessBlock) {
    EXPECT_TRUE(blocks([](Site& site) {
        lane(site, -4, 4);
        site.strip({{0, 0}, {0, 2.5}}, -1.5, 1.5);
        return Ends{};
    }));
}

Builder door(double width, double depth) {
    return [=](Site& site) {
        site.floor(-4, -3, 4, 3);
        site.box({0, 0, -3}, {depth, 2.5, -width / 2});
        site.box({0, 0, width / 2}, {depth, 2.5, 3});
        return Ends{{-3, 0, 1}, {3, 0, -1}};
    };
}

TEST(Doors, TenCentimetresWiderThanTheBodyPass) {
    for (const double radius : {0.25, 0.4}) {
        for (const double depth : {0.02, 0.3, 1.5}) {
            EXPECT_TRUE(passes(door(2 * radius + 0.10, depth), {.radius = radius})) << radius << ", " << depth;
        }
    }
}

TEST(Doors, TenCentimetresWiderThanALargeBodyPass) {
    for (const double depth : {0.02, 0.3, 1.5}) {
        EXPECT_TRUE(passes(door(2 * 0.75 + 0.10, depth), {.radius = 0.75})) << depth;
    }
}

TEST(Doors, InThinWallsPassAtAwkwardAngles) {
    for (const Placement& place : {Placement{{-80.6395248295, 0, 19.3878086228}, 33.8059},
                                   Placement{{-0.067031291664, 0, 0.0772799711877}, 23.8147},
                                   Placement{{0.546944106233, 0, 0.464731541049}, 201.037}}) {
        Site site{place};
        const Ends ends = door(0.9, 0.02)(site);
        EXPECT_TRUE(joins(baked(site.scene), place(ends.near), place(ends.far))) << place;
    }
}

TEST(Doors, NarrowerThanTheBodyBlock) {
    for (const double radius : {0.25, 0.4, 0.75}) {
        for (const double depth : {0.02, 0.3, 1.5}) {
            EXPECT_TRUE(blocks(door(2 * radius - 0.05, depth), {.radius = radius})) << radius << ", " << depth;
        }
    }
    EXPECT_TRUE(blocks(door(0.7, 0.3)));
}

TEST(Floors, OfOverlappingBoxesPass) {
    EXPECT_TRUE(passes([](Site& site) {
        site.box({-4, -1, -1.5}, {0.5, 0, 1.5});
        site.box({-1, -0.5, -1.2}, {1, 0.02, 1.7});
        site.box({-0.3, -2, -1.8}, {1.5, 0.15, 1.1});
        site.box({0, -1, -1.5}, {4, 0, 1.5});
        return Ends{};
    }));
}

TEST(Floors, DoubledOnesPass) {
    for (const double apart : {0.0, 0.001, 0.03}) {
        EXPECT_TRUE(passes([=](Site& site) {
            site.strip({{-4, 0}, {4, 0}}, -1.5, 1.5);
            site.strip({{-4, apart}, {4, apart}}, -1.5, 1.5);
            return Ends{};
        })) << apart;
    }
}

TEST(Floors, MayMissATileThatTheirBoundsReach) {
    Site site;
    site.floor(-10, -10, -5, -5);
    site.triangles(std::array<Vec3, 3>{{{0.5, 0, 0.5}, {0.5, 0, 17}, {17, 0, 0.5}}}, std::array{0U, 1U, 2U});
    EXPECT_TRUE(parts(baked(site.scene, {.tile = 16}), {-7, 0, -7}, {4, 0, 4}));
}

TEST(Spirals, RoundAThinPostAreClimbedWhereverTheyStand) {
    constexpr double rise = 3.0 / 16;
    const double turn = radians(360.0 / 16);
    for (int place = 0; place < 36; ++place) {
        const Vec3 axis = {4 + (place % 6) / 6.0, 0, 4 + std::floor(place / 6.0) / 6};
        const auto at = [&](double tread, double radius, double y) {
            return Vec3{axis.x + radius * std::cos(tread * turn), y, axis.z + radius * std::sin(tread * turn)};
        };
        Site site;
        site.scene.add_cylinder(0.15, 12, {.position = {axis.x, 5, axis.z}});
        for (int i = 0; i < 32; ++i) {
            const double y = i * rise;
            site.triangles(std::array{at(i, 0.15, y), at(i + 1, 0.15, y), at(i + 1, 2.2, y), at(i, 2.2, y)},
                           std::array{0U, 1U, 2U, 0U, 2U, 3U});
        }
        const Path path = MeshQuery().find_path(baked(site.scene), at(2.5, 1.4, 2 * rise), at(29.5, 1.4, 29 * rise));
        ASSERT_EQ(path.status(), PathStatus::complete) << axis;
        // Two tangents to the circle that the body's centre keeps to, and the arc between them.
        const double kept = 0.55;
        const double shortest = 2 * std::sqrt(1.4 * 1.4 - kept * kept) + kept * (27 * turn - 2 * std::acos(kept / 1.4));
        EXPECT_NEAR(plan_length(path), shortest, 0.06 * shortest) << axis;
    }
}

TEST(Floors, BevelsKeepTheirTrueHeight) {
    Site site;
    site.strip({{0, 0}, {4, 0}, {5, 0.39}, {9, 0.39}}, 0, 6);
    const std::optional<MeshPoint> point = MeshQuery().nearest_point(baked(site.scene, {.slope = 20}), {4.1, 0, 3}, 1);
    ASSERT_TRUE(point);
    EXPECT_NEAR(point->position.y, 0.039, 1e-3);
}

TEST(Floors, NoisyOnesPass) {
    Random random(2);
    EXPECT_TRUE(passes([&](Site& site) {
        std::vector<float> heights(41 * 11);
        for (float& height : heights) {
            height = static_cast<float>(random.between(-0.01, 0.01));
        }
        site.scene.add_heightfield({heights, 41, 0.2}, {.position = {-4, 0, -1}, .matrix = site.place.matrix()});
        return Ends{};
    }));
}

}  // namespace
}  // namespace byway::test
