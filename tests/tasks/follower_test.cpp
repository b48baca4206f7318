#include "byway/follower.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "byway/graph_query.hpp"
#include "tasks/levels.hpp"

namespace byway::test {
namespace {

using Kind = FollowEventKind;
using testing::ElementsAre;

Vec3 moved(Vec3 position, Vec3 velocity, double seconds) {
    return {position.x + velocity.x * seconds, position.y + velocity.y * seconds, position.z + velocity.z * seconds};
}

double distance_to_line(const Path& path, Vec3 point) {
    double least = endless;
    for (std::size_t i = 1; i < path.corners().size(); ++i) {
        const Vec3 a = path.corners()[i - 1];
        const Vec3 b = path.corners()[i];
        const double along =
            (point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y) + (point.z - a.z) * (b.z - a.z);
        const double square = distance(a, b) * distance(a, b);
        least = std::min(least, distance(point, mix(a, b, square > 0 ? std::clamp(along / square, 0.0, 1.0) : 0)));
    }
    return least;
}

enum class Body : std::uint8_t {
    point,     ///< The follower moves it.
    obedient,  ///< It adds the velocity.
    grounded,  ///< It does the same, and takes its height from the state.
    muddy,     ///< It goes at half the speed that it is asked to.
    single,    ///< Its position is in floats.
    heavy,     ///< It takes 0.2 seconds to reach its speed.
    wheeled,   ///< It turns at 180 degrees a second, in a flat world.
};

/// Runs a follower, and checks what must hold on every tick.
struct Walk {
    Walk(const Path& path, Body kind, const FollowOptions& options = {}) : body(kind) {
        EXPECT_TRUE(follower.follow(path, options));
        position = follower.state().position;
    }

    void step() {
        const double before = follower.state().remaining_distance;
        const FollowState state =
            body == Body::point ? follower.advance(speed, seconds) : follower.steer(position, speed, seconds);
        EXPECT_LE(state.remaining_distance, before);
        EXPECT_LE(distance({}, state.velocity), speed * (1 + 1e-12));
        events.insert(events.end(), follower.events().begin(), follower.events().end());
        move(state);
        trail.push_back(position);
    }

    void move(const FollowState& state) {
        if (body == Body::heavy) {
            velocity =
                mix(velocity, state.velocity, std::min(1.0, speed * 5 * seconds / distance(velocity, state.velocity)));
        } else if (body == Body::wheeled) {
            const double turn = std::atan2(state.velocity.y, state.velocity.x) - yaw;
            yaw +=
                std::clamp(std::remainder(turn, 2 * std::numbers::pi), -radians(180 * seconds), radians(180 * seconds));
            velocity = moved({}, {std::cos(yaw), std::sin(yaw)}, distance({}, state.velocity));
        } else {
            velocity = mix({}, state.velocity, body == Body::muddy ? 0.5 : 1);
        }
        position = body == Body::point ? state.position : moved(position, velocity, seconds);
        if (body == Body::grounded) {
            position.y = state.position.y;
        } else if (body == Body::single) {
            position = {static_cast<float>(position.x), static_cast<float>(position.y), static_cast<float>(position.z)};
        }
    }

    /// Until it finishes or waits, or for that long. Returns the time taken.
    double run(double limit = 60) {
        int ticks = 0;
        do {
            step();
        } while (++ticks * seconds < limit && !follower.state().is_finished && !follower.state().is_waiting);
        return ticks * seconds;
    }

    [[nodiscard]] std::ptrdiff_t count(Kind kind) const { return std::ranges::count(events, kind, &FollowEvent::kind); }
    [[nodiscard]] bool has_arrived() const { return follower.state().travel == Travel::arrived; }

    [[nodiscard]] std::vector<Kind> kinds_but_waypoints() const {
        std::vector<Kind> kinds;
        for (const FollowEvent& event : events) {
            if (event.kind != Kind::waypoint) {
                kinds.push_back(event.kind);
            }
        }
        return kinds;
    }

    [[nodiscard]] double widest_from(const Path& path) const {
        double widest = 0;
        for (const Vec3 point : trail) {
            widest = std::max(widest, distance_to_line(path, point));
        }
        return widest;
    }

    PathFollower follower;
    Body body;
    double speed = 3;
    double seconds = tick;
    Vec3 position;
    Vec3 velocity;
    double yaw = 0;
    std::vector<Vec3> trail;
    std::vector<FollowEvent> events;
};

Path round_the_wall() { return path_on(walled_room(), {2, 2}, {18, 2}); }

TEST(Follower, KeepsClearOfTheWallAtAnyTolerance) {
    const Path path = round_the_wall();
    for (const Body body : {Body::point, Body::obedient, Body::single}) {
        for (const double tolerance : {0.0, 0.1, 1.0, 3.0, 1000.0}) {
            Walk walk(path, body, {.tolerance = tolerance + (body == Body::single ? 1e-4 : 0)});
            EXPECT_NEAR(walk.follower.state().remaining_distance, 18.519, 0.185);
            EXPECT_LT(walk.run(), 6.5);
            EXPECT_THAT(walk.kinds_but_waypoints(), ElementsAre(Kind::arrived, Kind::finished));
            for (const Vec3 at : walk.trail) {
                ASSERT_GE(distance(at, {std::clamp(at.x, 9.5, 10.5), std::min(at.y, 6.0)}), 0.499);
            }
        }
    }
}

TEST(Follower, ArrivesOnceAndStopsDeadAtAnySpeedInPixels) {
    const Path path = path_on(baked(floor_plan({{{-50, -50}, {200, 50}}}), {.radius = 8}), {0, 0}, {103, 0});
    for (int run = 0; run < 36; ++run) {
        Walk walk(path, run % 2 == 0 ? Body::point : Body::obedient, {.within = run < 18 ? 0.0 : 2.0, .tolerance = 2});
        walk.speed = std::array{90, 400, 4000}[static_cast<std::size_t>(run / 2 % 3)];
        walk.seconds = 1.0 / std::array{30, 60, 240}[static_cast<std::size_t>(run / 6 % 3)];
        walk.run();
        EXPECT_TRUE(std::ranges::is_sorted(walk.trail, {}, &Vec3::x));
        EXPECT_LE(walk.position.x, 103);
        EXPECT_NEAR(walk.position.x, run < 18 ? 103 : 101, 1e-9);
        const Vec3 rest = walk.position;
        for (int i = 0; i < 600; ++i) {
            walk.step();
            ASSERT_EQ(walk.position, rest);
        }
        EXPECT_THAT(walk.kinds_but_waypoints(), ElementsAre(Kind::arrived, Kind::finished));
    }
}

TEST(Follower, KeepsToRandomPathsAndPassesEachCornerOnce) {
    Random random(1);
    const NavMesh mesh = baked(pillared_hall(40, 60, random), {.radius = 0.5});
    for (int run = 0; run < cases(200); ++run) {
        const Path path = path_on(mesh, random.within({}, {40, 40}), random.within({}, {40, 40}), {.snap_range = 10});
        const Body body = run % 2 == 0 ? Body::point : Body::obedient;
        Walk walk(path, body, {.tolerance = random.between(0, 3)});
        walk.speed = std::pow(10, random.between(0.5, 3));
        walk.seconds = 1 / random.between(5, 240);
        const double time = walk.run(1000);
        const auto corners = std::ssize(path.corners());
        // A body gives up the rest of a tick at each turn, and a point gives up nothing.
        const double spare_ticks = body == Body::point ? 1 : static_cast<double>(corners);
        EXPECT_GE(time, path.length() / walk.speed - 1e-9);
        EXPECT_LE(time, path.length() / walk.speed + spare_ticks * walk.seconds + 1e-9);
        EXPECT_LT(walk.widest_from(path), 1e-9);
        EXPECT_LT(distance(walk.position, path.corners().back()), 1e-9);
        ASSERT_EQ(walk.count(Kind::waypoint), corners - 2);
        for (std::uint32_t corner = 1; corner + 1 < path.corners().size(); ++corner) {
            EXPECT_EQ(walk.events[corner - 1].corner, corner);
            EXPECT_EQ(walk.events[corner - 1].position, path.corners()[corner]);
        }
    }
}

TEST(Follower, BringsClumsyBodiesHomeAtAnyTolerance) {
    Random random(2);
    const NavMesh mesh = baked(pillared_hall(40, 60, random), {.radius = 0.5});
    for (int run = 0; run < cases(240); ++run) {
        SCOPED_TRACE(run);
        const Path path = path_on(mesh, random.within({}, {40, 40}), random.within({}, {40, 40}), {.snap_range = 10});
        const Body body = std::array{Body::muddy, Body::heavy, Body::wheeled}[static_cast<std::size_t>(run % 3)];
        const double tolerance = std::array{0.0, 0.01, 0.5, 5.0}[static_cast<std::size_t>(run % 4)];
        Walk walk(path, body, {.tolerance = tolerance});
        walk.seconds = 1 / random.between(20, 240);
        const double time = walk.run(200);
        ASSERT_EQ(walk.count(Kind::finished), 1);
        EXPECT_LE(distance(walk.position, path.corners().back()), std::max(tolerance, 0.15) + 0.15);
        EXPECT_LT(time, body == Body::wheeled ? path.length() / 3 + 15
                                              : path.length() / 3 * (body == Body::muddy ? 2.2 : 1.1) + 3);
        if (body == Body::muddy) {
            EXPECT_LT(walk.widest_from(path), walk.speed * walk.seconds / 16);
        }
    }
}

TEST(Follower, LeadsABodyThatLivesOnWholePixels) {
    const NavMesh mesh = baked(floor_plan({{{0, 0}, {640, 320}}}, {{{304, 0}, {336, 192}}}), {.radius = 10});
    const Path path = path_on(mesh, {64, 64}, {576.4, 64.3});
    Walk walk(path, Body::obedient, {.tolerance = 10});
    walk.speed = 150;
    for (int i = 0; i < 300; ++i) {
        walk.step();
        walk.position = {std::round(walk.position.x), std::round(walk.position.y)};
    }
    EXPECT_THAT(walk.kinds_but_waypoints(), ElementsAre(Kind::arrived, Kind::finished));
    EXPECT_EQ(walk.position, (Vec3{576, 64}));
}

TEST(Follower, StopsShortAlongThePathAndNeverThroughAWall) {
    const Path path = path_on(walled_room(), {8.9, 1}, {11.1, 1});
    Walk walk(path, Body::obedient, {.within = 3});
    EXPECT_NEAR(walk.run(), (path.length() - 3) / 3, 0.2);
    EXPECT_GT(walk.position.x, 10.5);
    EXPECT_NEAR(distance(walk.position, {11.1, 1}), 3, 1e-9);

    for (const Path& near : {path, path_on(walled_room(), {8.9, 1}, {8.9, 1})}) {
        Walk there(near, Body::obedient, {.within = 100});
        there.step();
        EXPECT_TRUE(there.has_arrived());
        EXPECT_EQ(there.position, near.corners().front());
    }
}

TEST(Follower, TakesTheSameTimeWithABaseOffset) {
    const Path path = path_on(baked(room_with_wall().scene, {.radius = 0.5}), {2, 0, 2}, {18, 0, 2});
    for (const Body body : {Body::point, Body::obedient}) {
        Walk plain(path, body, {.tolerance = 0.2, .height_tolerance = 0.2});
        Walk raised(path, body, {.tolerance = 0.2, .height_tolerance = 0.2, .base_offset = 0.9});
        EXPECT_EQ(raised.run(), plain.run());
        EXPECT_TRUE(raised.has_arrived());
        EXPECT_LT(distance(raised.position, {18, 0.9, 2}), 1e-3);
    }
}

TEST(Follower, DoesNotArriveUnderItsGoal) {
    const Path path = path_on(baked(deck(true).scene, {.radius = 0.5}), {15, 0, 2}, {15, 3, 2});
    Walk walk(path, Body::grounded);
    walk.run(plan_length(path) / 3 - 0.5);
    const Vec3 on_deck = walk.position;
    EXPECT_NEAR(on_deck.y, 3, 0.01);
    EXPECT_EQ(walk.count(Kind::off_route), 0);

    const FollowState below = walk.follower.steer({15, 0, 2}, 3, tick);
    EXPECT_EQ(below.travel, Travel::moving);
    EXPECT_TRUE(below.is_off_route);
    walk.run();
    EXPECT_TRUE(walk.has_arrived());
}

TEST(Follower, LosesNoTimeOnCornersThatOnlyFollowTheGround) {
    for (const Placement& place : placements()) {
        Site site{place};
        site.strip({{0, 0}, {2, 0}, {3, 0.5}, {4, 0}, {5, 0.5}, {6, 0}, {7, 0.5}, {8, 0}, {10, 0}}, 0, 4);
        const Path path = path_on(baked(site.scene), place({1, 0, 1.5}), place({9, 0, 2.5}));
        ASSERT_GE(path.corners().size(), 7);
        Walk walk(path, Body::grounded);
        walk.seconds = 0.2;
        EXPECT_LE(walk.run(), plan_length(path) / 3 + 0.4) << place;
        EXPECT_LT(walk.widest_from(path), 1e-6);
        EXPECT_EQ(walk.count(Kind::waypoint), std::ssize(path.corners()) - 2);
    }
}

TEST(Follower, SaysWhenItIsPushedOffTheRouteAndComesBack) {
    const Path path = round_the_wall();
    Walk walk(path, Body::obedient, {.tolerance = 0.5});
    walk.run(0.5);
    walk.position.y += 3;
    walk.step();
    EXPECT_TRUE(walk.follower.state().is_off_route);
    walk.run();
    EXPECT_THAT(walk.kinds_but_waypoints(), ElementsAre(Kind::off_route, Kind::arrived, Kind::finished));
}

TEST(Follower, TakesTheTurnsAgainWhenItIsPushedBackRoundThem) {
    const Path path = round_the_wall();
    Walk walk(path, Body::obedient, {.tolerance = 5});
    walk.run(3.6);
    ASSERT_GT(walk.position.x, 11);
    walk.position = walk.trail[150];
    ASSERT_LT(walk.position.x, 9);
    walk.run();
    EXPECT_TRUE(walk.has_arrived());
    EXPECT_LT(walk.widest_from(path), 1e-9);
    EXPECT_EQ(walk.count(Kind::waypoint), std::ssize(path.corners()) - 2);
}

TEST(Follower, FinishesAPartialOrInvalidPathWithoutArriving) {
    const NavMesh mesh = two_islands();
    Walk partial(path_on(mesh, {2, 5}, {20, 5}), Body::obedient, {.within = 2});
    partial.run();
    EXPECT_NEAR(partial.position.x, 9.5, 0.01);
    EXPECT_EQ(partial.follower.state().reason, TravelReason::no_way);

    Walk invalid(path_on(mesh, {-50, 5}, {20, 5}), Body::obedient);
    EXPECT_TRUE(invalid.follower.state().is_finished);
    EXPECT_EQ(invalid.follower.state().reason, TravelReason::off_map);
    for (Walk* walk : {&partial, &invalid}) {
        walk->step();
        walk->step();
        EXPECT_EQ(walk->follower.state().travel, Travel::unreachable);
        EXPECT_THAT(walk->kinds_but_waypoints(), ElementsAre(Kind::finished));
    }
}

TEST(Follower, GetsThroughALongMazeOnPathsThatRunOutOfBudget) {
    std::vector<Bounds> walls;
    for (int k = 1; k <= 100; ++k) {
        walls.push_back({{4 * k - 0.25, k % 2 == 1 ? 0.0 : 2.0}, {4 * k + 0.25, k % 2 == 1 ? 8.0 : 10.0}});
    }
    const NavMesh mesh = baked(floor_plan({{{0, 0}, {402, 10}}}, walls), {.radius = 0.5});
    Vec3 position = {1, 5};
    int searches = 0;
    for (bool has_arrived = false; !has_arrived;) {
        ASSERT_LT(++searches, 200);
        const Path path = path_on(mesh, position, {401.25, 5}, {.budget = 100});
        Walk walk(path, Body::obedient);
        walk.run(1000);
        has_arrived = path.status() == PathStatus::complete;
        ASSERT_TRUE(walk.follower.state().is_finished);
        ASSERT_EQ(walk.follower.state().travel, has_arrived ? Travel::arrived : Travel::moving);
        ASSERT_EQ(walk.count(Kind::arrived), has_arrived ? 1 : 0);
        position = walk.position;
    }
    EXPECT_GT(searches, 1);
    EXPECT_LT(distance(position, {401.25, 5}), 1e-6);
}

TEST(Follower, CrossesLinksOrWaitsAtThem) {
    NavMesh mesh = two_islands();
    const LinkId link = *mesh.add_link({.from = {9, 5}, .to = {15, 5}, .user_data = 77});
    for (int run = 0; run < 8; ++run) {
        const bool waits = run % 2 == 0;
        // The later runs start on the take-off, and have their goal within reach of it.
        const Path path = run < 4 ? path_on(mesh, {2, 2}, {20, 8}) : path_on(mesh, {9, 5}, {15, 5});
        Walk walk(path, run / 2 % 2 == 0 ? Body::point : Body::obedient,
                  {.within = run < 4 ? 0.0 : 7.0, .manual_links = waits});
        walk.speed = 400;
        EXPECT_FALSE(walk.follower.finish_link());
        walk.run();
        if (waits) {
            walk.step();
            const FollowState state = walk.follower.state();
            EXPECT_TRUE(state.is_waiting && state.is_on_link);
            EXPECT_EQ(state.link.id, link);
            EXPECT_EQ(state.velocity, Vec3{});
            EXPECT_LT(distance(walk.position, {9, 5}), 1e-9);
            EXPECT_EQ(state.link_from, (Vec3{9, 5}));
            EXPECT_EQ(state.link_to, (Vec3{15, 5}));
            walk.position = state.link_to;
            EXPECT_TRUE(walk.follower.finish_link());
            walk.run();
        }
        EXPECT_THAT(walk.kinds_but_waypoints(),
                    ElementsAre(Kind::link_entered, Kind::link_left, Kind::arrived, Kind::finished));
        EXPECT_EQ(std::ranges::find(walk.events, Kind::link_entered, &FollowEvent::kind)->link.user_data, 77);
        EXPECT_LT(distance(walk.position, path.corners().back()), 1e-9);
    }
}

TEST(Follower, ClimbsAnUprightLinkAtItsSpeed) {
    NavMesh mesh = baked(deck(false).scene);
    ASSERT_TRUE(mesh.add_link({.from = {15, 0, 2}, .to = {15, 3, 2}}));
    const Path path = path_on(mesh, {12, 0, 2}, {18, 3, 2});
    for (const Body body : {Body::point, Body::obedient}) {
        Walk walk(path, body);
        EXPECT_NEAR(walk.run(), 3, 0.1);
        EXPECT_THAT(walk.kinds_but_waypoints(),
                    ElementsAre(Kind::link_entered, Kind::link_left, Kind::arrived, Kind::finished));
        EXPECT_LT(walk.widest_from(path), 1e-9);
    }
}

/// Along a graph of the points, from the first to the last.
Path path_through(const std::vector<Vec3>& points) {
    Graph graph(Space::y_up);
    PointId id = 0;
    for (const Vec3 point : points) {
        EXPECT_TRUE(graph.add_point(id, point));
        EXPECT_TRUE(id == 0 || graph.connect(id - 1, id));
        ++id;
    }
    return GraphQuery().find_path(graph, 0, id - 1);
}

TEST(Follower, ClimbsALadderOfShortRungsAtItsSpeed) {
    const Path path = path_through({{0, 0, 0}, {0, 0.75, 0}, {0, 1.5, 0}, {0, 2.25, 0}, {0, 3, 0}});
    for (const Body body : {Body::point, Body::obedient}) {
        Walk walk(path, body);
        EXPECT_DOUBLE_EQ(walk.follower.state().remaining_distance, 3);
        EXPECT_NEAR(walk.run(), 1, 6 * tick);
        EXPECT_NEAR(walk.position.y, 3, 1e-9);
    }
}

TEST(Follower, GoesAtFullSpeedToAPathOfOneCorner) {
    Walk walk(path_through({{0, 0, 0}}), Body::obedient, {.tolerance = 0.01});
    walk.position = {3, 0, 0};
    EXPECT_NEAR(walk.run(), 1, 2 * tick);
    EXPECT_TRUE(walk.has_arrived());
}

TEST(Follower, StaysPutIfItStartsWithinRange) {
    for (const Path& path : {path_through({{10, 0, 0}}), path_through({{0, 0, 0}, {10, 0, 0}})}) {
        Walk walk(path, Body::obedient, {.within = 8});
        walk.position = {4.9, 0, 0};
        walk.step();
        EXPECT_TRUE(walk.has_arrived());
        EXPECT_EQ(walk.position.x, 4.9);
    }
}

TEST(Follower, IsOnTheRouteWhileItWaitsAtALink) {
    NavMesh mesh = two_islands();
    ASSERT_TRUE(mesh.add_link({.from = {9, 5}, .to = {15, 5}}));
    Walk walk(path_on(mesh, {2, 5}, {20, 5}), Body::obedient, {.tolerance = 0.01, .manual_links = true});
    walk.position = {8.98, 5.03};
    walk.run();
    EXPECT_EQ(walk.count(Kind::off_route), 1);
    EXPECT_TRUE(walk.follower.state().is_waiting);
    EXPECT_FALSE(walk.follower.state().is_off_route);
}

TEST(Follower, IsOffTheRouteAfterAJumpThatFallsShort) {
    NavMesh mesh = baked(deck(false).scene);
    ASSERT_TRUE(mesh.add_link({.from = {8, 0, 2}, .to = {11, 3, 2}}));
    Walk walk(path_on(mesh, {5, 0, 2}, {18, 3, 2}), Body::obedient);
    walk.run(5);
    EXPECT_NEAR(walk.position.x, 11, 0.01);
    EXPECT_THAT(walk.kinds_but_waypoints(), ElementsAre(Kind::link_entered, Kind::off_route));
}

TEST(Follower, RefusesBadInputAndGoesOn) {
    const Path path = round_the_wall();
    Walk walk(path, Body::obedient);
    walk.run(1);
    PathFollower& follower = walk.follower;
    const double remaining = follower.state().remaining_distance;
    for (const double bad : {-1.0, not_a_number, endless}) {
        EXPECT_TRUE(fails(follower.follow(path, {.within = bad}), ErrorCode::invalid_argument, "within"));
        EXPECT_TRUE(fails(follower.follow(path, {.tolerance = bad}), ErrorCode::invalid_argument, "tolerance"));
        EXPECT_TRUE(fails(follower.follow(path, {.height_tolerance = bad}), ErrorCode::invalid_argument, "height_"));
        EXPECT_EQ(follower.steer(walk.position, bad, tick).velocity, Vec3{});
        EXPECT_EQ(follower.advance(3, bad).velocity, Vec3{});
        EXPECT_EQ(follower.steer({bad * 1e200, 0}, 3, tick).velocity, Vec3{});
        ASSERT_EQ(follower.events().size(), 1);
        EXPECT_EQ(name(follower.events()[0].kind), "refused");
    }
    EXPECT_TRUE(fails(follower.follow(path, {.base_offset = endless}), ErrorCode::invalid_argument, "base_offset"));
    EXPECT_EQ(follower.state().remaining_distance, remaining);
    EXPECT_NEAR(distance({}, follower.steer(walk.position, 3, 0).velocity), 3, 1e-9);
    EXPECT_EQ(follower.steer(walk.position, 0, tick).velocity, Vec3{});
    walk.run();
    EXPECT_TRUE(walk.has_arrived());
}

TEST(Follower, IsIdleWithoutAPath) {
    PathFollower follower;
    EXPECT_EQ(follower.advance(3, tick).travel, Travel::idle);
    const Path path = round_the_wall();
    ASSERT_TRUE(follower.follow(path));
    EXPECT_THAT(std::vector(follower.route().begin(), follower.route().end()),
                testing::ElementsAreArray(path.corners().subspan(1)));
    const Vec3 position = follower.advance(3, 1).position;
    follower.clear();
    EXPECT_EQ(follower.advance(3, tick).position, position);
    EXPECT_EQ(follower.steer(position, 3, tick).velocity, Vec3{});
    EXPECT_EQ(follower.state().travel, Travel::idle);
    EXPECT_TRUE(follower.route().empty() && follower.events().empty());
}

TEST(Follower, KeepsItsEventsWhileAHandlerGivesItANewPath) {
    PathFollower follower;
    ASSERT_TRUE(follower.follow(path_on(walled_room(), {2, 2}, {3, 2})));
    follower.advance(3, 1);
    const std::span<const FollowEvent> events = follower.events();
    ASSERT_TRUE(follower.follow(round_the_wall()));
    EXPECT_EQ(follower.events().data(), events.data());
    EXPECT_EQ(events.back().kind, Kind::finished);
    EXPECT_EQ(follower.advance(3, tick).travel, Travel::moving);
}

TEST(Follower, RollsBackAndRunsAgainWithoutAllocating) {
    const Path path = round_the_wall();
    CountedMemory memory;
    {
        Walk walk(path, Body::obedient);
        walk.follower = PathFollower(memory.hook());
        ASSERT_TRUE(walk.follower.follow(path));
        walk.run(2);
        const Walk saved = walk;
        walk.run();
        const std::vector<Vec3> first = walk.trail;

        const std::size_t warm = memory.calls;
        ASSERT_TRUE(walk.follower.follow(path));
        walk = saved;
        walk.run();
        EXPECT_EQ(walk.trail, first);
        EXPECT_GT(warm, 0);
        EXPECT_EQ(memory.calls, warm);
    }
    EXPECT_EQ(memory.held, 0);
}

}  // namespace
}  // namespace byway::test
