// Obstacles, links, sizes and streaming, in small scenes whose answers are known in closed form.
#include <algorithm>
#include <cmath>
#include <map>

#include "support/support.hpp"

namespace byway::test {
namespace {

constexpr BakeSettings small_tiles = {.radius = 0.5, .tile = 4};
constexpr Vec3 west = {2, 2};
constexpr Vec3 east = {18, 2};

Path route(const NavMesh& mesh, Vec3 start, Vec3 goal, const PathOptions& options = {}) {
    return MeshQuery().find_path(mesh, start, goal, options);
}

NavMesh square(double width, const BakeSettings& settings = small_tiles) {
    return baked(floor_plan({{{0, 0}, {width, width}}}), settings);
}

/// From west to east is 16 through the door at y = 2, and 20.91 round the wall.
NavMesh gate() {
    return baked(floor_plan({{{0, 0}, {20, 12}}}, {{{9.5, 0}, {10.5, 1}}, {{9.5, 3}, {10.5, 8}}}), small_tiles);
}
constexpr ObstacleDef door = {.position = {10, 2}, .size = {1, 2, 1}};

ObstacleDef disc(Vec3 centre, double radius) {
    return {.shape = ObstacleShape::cylinder, .position = centre, .radius = radius};
}

TEST(Obstacles, AreGrownByTheRadius) {
    NavMesh mesh = square(100);
    for (const ObstacleDef& def : {disc({10, 10}, 1), disc({12.8, 10}, 1), disc({50, 50}, 15)}) {
        ASSERT_TRUE(mesh.add_obstacle(def));
    }
    EXPECT_GT(route(mesh, {11.4, 7}, {11.4, 13}).length(), 8);
    const double clear = MeshQuery().nearest_point(mesh, {50, 50}, 20).value().distance;
    EXPECT_GE(clear, 15.49);
    EXPECT_LE(clear, 15.6);
}

TEST(Obstacles, MayBeTurnedOrConcave) {
    NavMesh mesh = square(20);
    ASSERT_TRUE(mesh.add_obstacle({.position = {5, 5}, .size = {6, 0.2, 1}, .yaw = 45}));
    EXPECT_FALSE(is_walkable(mesh, {7, 7}));
    EXPECT_TRUE(is_walkable(mesh, {7, 3}));
    std::vector<Vec3> ell = {{0, 0}, {6, 0}, {6, 1}, {1, 1}, {1, 6}, {0, 6}};
    for (int turn = 0; turn < 2; ++turn) {
        NavMesh copy = mesh;
        ASSERT_TRUE(copy.add_obstacle({.shape = ObstacleShape::polygon, .position = {11, 11}, .points = ell}));
        EXPECT_FALSE(is_walkable(copy, {16, 12.3}));
        EXPECT_TRUE(joins(copy, {12.7, 12.7}, {10.3, 12.7}));
        std::ranges::reverse(ell);
    }
}

TEST(Obstacles, AThousandAreCarvedInOneBatch) {
    NavMesh mesh = square(100);
    const auto place = [](int i) { return Vec3{2 + 3.0 * (i % 32), 2 + 3.0 * (i >> 5)}; };
    edit_mesh(mesh, [&](MeshEdit& edit) {
        for (int i = 0; i < 1000; ++i) {
            edit.add_obstacle({.position = place(i)});
        }
    });
    EXPECT_EQ(mesh.revision(), 1U);
    EXPECT_EQ(mesh.obstacles(), 1000U);
    for (int i = 0; i < 1000; ++i) {
        ASSERT_NEAR(MeshQuery().nearest_point(mesh, place(i), 2).value().distance, 1, 0.005) << i;
    }
}

TEST(Obstacles, GiveTheSpaceBack) {
    for (NavMesh mesh : {square(40), baked(yard().scene, {.tile = 8})}) {
        const std::uint64_t hash = mesh.hash();
        const ObstacleId id = *mesh.add_obstacle(disc({8, 1, 8}, 1));
        EXPECT_NE(mesh.hash(), hash);
        for (int x = 0; x < 40; ++x) {
            ASSERT_TRUE(mesh.set_obstacle(id, disc({0.9 * x, 1, 4}, 1)));
        }
        ASSERT_TRUE(mesh.remove_obstacle(id));
        EXPECT_EQ(mesh.hash(), hash);
    }
}

TEST(Obstacles, OnOneStoreyLeaveTheOthersAlone) {
    NavMesh bare = baked(deck(true).scene, small_tiles);
    edit_mesh(bare, [](MeshEdit& edit) { edit.define_area("mud"); });
    struct Case {
        double centre;
        bool blocks_ground;
        bool blocks_deck;
    };
    for (const auto [y, ground, top] : {Case{0.5, true, false},
                                        {3.5, false, true},
                                        {2, true, false},
                                        {2.4, false, false},
                                        {6, false, false},
                                        {-1, false, false}}) {
        NavMesh mesh = bare;
        ASSERT_TRUE(mesh.add_obstacle({.position = {15, y, 2}}));
        EXPECT_NE(is_walkable(mesh, {15, 0, 2}), ground) << y;
        EXPECT_NE(is_walkable(mesh, {15, 3, 2}), top) << y;
    }
    ASSERT_TRUE(bare.add_obstacle({.position = {15, 3.5, 2}, .paint = 1}));
    EXPECT_EQ(MeshQuery().nearest_point(bare, {15, 3, 2}, 0.1).value().area, 1);
    EXPECT_EQ(MeshQuery().nearest_point(bare, {15.7, 3, 2}, 0.1).value().area, 0);
    EXPECT_EQ(MeshQuery().nearest_point(bare, {15, 0, 2}, 0.1).value().area, 0);
}

TEST(Obstacles, LeaveTheGroundRoundThemAtItsHeight) {
    Site site;
    site.strip({{0, 0}, {5, 0}, {9, 2}, {13, 0}, {18, 0}}, 0, 4);
    NavMesh mesh = baked(site.scene, {.radius = 0.5});
    ASSERT_TRUE(mesh.add_obstacle(disc({8, 2, 3.5}, 0.6)));
    const Path path = route(mesh, {1, 0, 2}, {17, 0, 2});
    EXPECT_NEAR(path.length(), 16.944, 0.05);
    for (const Vec3 point : points_along(path, 0.05)) {
        ASSERT_NEAR(point.y, std::max(0.0, 2 - std::abs(point.x - 9) / 2), 0.06) << point;
    }
}

TEST(Obstacles, TheLaterPaintWins) {
    NavMesh mesh = square(20);
    ObstacleId first;
    edit_mesh(mesh, [&](MeshEdit& edit) {
        first = edit.add_obstacle({.position = {3, 3}});
        edit.add_obstacle({.position = {8, 8}, .paint = edit.define_area("mud")});
    });
    ASSERT_TRUE(mesh.remove_obstacle(first));
    edit_mesh(mesh, [](MeshEdit& edit) { edit.add_obstacle({.position = {8, 8}, .paint = edit.define_area("ice")}); });
    EXPECT_EQ(MeshQuery().nearest_point(mesh, {8, 8}, 0.1).value().area, mesh.find_area("ice"));
}

TEST(Sizes, OneThatIsAddedLaterGoesRoundObstaclesAndKeepsOffNarrowLinks) {
    NavMesh mesh =
        baked(floor_plan({{{0, 0}, {20, 14}}}, {{{9.5, 0}, {10.5, 1.4}}, {{9.5, 2.6}, {10.5, 9}}}), small_tiles);
    const Path before = route(mesh, west, east);
    edit_mesh(mesh, [](MeshEdit& edit) { EXPECT_EQ(edit.add_size(1), 1); });
    EXPECT_EQ(mesh.size_for(0.7), 1);
    EXPECT_FALSE(mesh.size_for(1.1));
    EXPECT_TRUE(same_path(route(mesh, west, east), before));
    EXPECT_NEAR(route(mesh, west, east, {.filter = {.size = 1}}).length(), 23.118, 0.23);
    ASSERT_TRUE(mesh.add_obstacle({.position = {10, 11.5}, .size = {1, 5, 1}}));
    ASSERT_TRUE(mesh.add_link({.from = {7, 7}, .to = {13, 7}, .max_radius = 0.5}));
    EXPECT_EQ(route(mesh, west, east, {.filter = {.size = 1}}).status(), PathStatus::partial);
    EXPECT_EQ(route(mesh, {6, 7}, {14, 7}).links().size(), 1U);
}

TEST(Links, AFreeOneIsTakenThoughItStartsBehind) {
    NavMesh mesh = baked(floor_plan({{{0, 0}, {100, 4}}}), {.radius = 0});
    const LinkId id = *mesh.add_link({.from = {5, 2}, .to = {95, 2}, .cost = 0, .user_data = 42});
    for (const bool fast : {false, true}) {
        const Path path = route(mesh, {10, 2}, {90, 2}, {.fast = fast});
        EXPECT_NEAR(path.cost(), 10, 0.002);
        ASSERT_EQ(path.links().size(), 1U);
        EXPECT_EQ(path.links()[0].id, id);
        EXPECT_EQ(path.links()[0].user_data, 42U);
        EXPECT_LT(distance(path.corners()[path.links()[0].landing - 1], {5, 2}), 0.002);
        EXPECT_LT(distance(path.corners()[path.links()[0].landing], {95, 2}), 0.002);
    }
}

TEST(Links, HoweverDearOneIsTheWayBeyondIsAsShortAndAsQuicklyFound) {
    Scene scene = floor_plan({{{0, 0}, {4, 60}}, {{10, 0}, {70, 60}}});
    Random random(1);
    for (int post = 0; post < 150; ++post) {
        scene.add_box({2, 1, 1}, {.position = random.within({15, 5}, {65, 55}), .role = Role::wall});
    }
    const NavMesh islands = baked(scene, {.radius = 0.4});
    const auto route_at = [&](double cost) {
        NavMesh mesh = islands;
        EXPECT_TRUE(mesh.add_link({.from = {3, 2}, .to = {11, 2}, .cost = cost}));
        return route(mesh, {2, 2}, {68, 58});
    };
    const Path usual = route_at(8);
    ASSERT_EQ(usual.status(), PathStatus::complete);
    for (const double cost : {1e6, 1e9, 1e11, 1e15, 3.4e38}) {
        const Path path = route_at(cost);
        EXPECT_NEAR(path.length(), usual.length(), 0.002) << cost;
        EXPECT_NEAR(path.cost() / (cost + usual.length() - 8), 1, 1e-6) << cost;
        EXPECT_LT(path.expansions(), 4 * usual.expansions()) << cost;
    }
}

TEST(Links, TheCheaperOfTwoDearOnesIsTaken) {
    NavMesh mesh = baked(floor_plan({{{0, 0}, {4, 20}}, {{10, 0}, {14, 20}}}), {.radius = 0.4});
    ASSERT_TRUE(mesh.add_link({.from = {3, 2}, .to = {11, 2}, .cost = 1e10 + 40}));
    const LinkId far = *mesh.add_link({.from = {3, 18}, .to = {11, 18}, .cost = 1e10});
    EXPECT_EQ(route(mesh, {3, 3}, {11, 3}).links()[0].id, far);
    ASSERT_TRUE(mesh.set_link(far, {.from = {3, 18}, .to = {11, 18}, .cost = 1e10 + 13}));
    EXPECT_NE(route(mesh, {3, 3}, {11, 3}).links()[0].id, far);
}

TEST(Obstacles, AForgottenShapeIsRefusedButOneThatIsReadBackMayChangeItsShape) {
    NavMesh mesh = square(20);
    EXPECT_FALSE(mesh.add_obstacle({.position = {10, 10}, .radius = 2}));
    const ObstacleId id = *mesh.add_obstacle({.shape = ObstacleShape::cylinder, .position = {10, 10}, .radius = 2});
    EXPECT_FALSE(mesh.set_obstacle(id, {.position = {10, 10}, .radius = 3}));
    EXPECT_FALSE(MeshQuery().is_walkable(mesh, {11.5, 10}));

    ObstacleDef def = *mesh.obstacle(id);
    def.shape = ObstacleShape::box;
    EXPECT_TRUE(mesh.set_obstacle(id, def));
    EXPECT_TRUE(MeshQuery().is_walkable(mesh, {11.5, 10}));
    std::vector<std::byte> bytes(mesh.save());
    static_cast<void>(mesh.save(bytes));
    EXPECT_TRUE(NavMesh::load(bytes));
}

TEST(Links, AWideOneIsCrossedWhereItIsMet) {
    NavMesh mesh = baked(floor_plan({{{0, 0}, {10, 30}}, {{12, 0}, {22, 30}}}), {.radius = 0.5});
    ASSERT_TRUE(mesh.add_link({.from = {9.5, 15}, .to = {12.5, 15}, .width = 28}));
    for (const double y : {3.0, 13.0, 21.7}) {
        for (const bool fast : {false, true}) {
            const Path path = route(mesh, {5, y}, {17, y}, {.fast = fast});
            ASSERT_EQ(path.links().size(), 1U);
            EXPECT_NEAR(path.length(), 12, 0.01) << y;
            EXPECT_NEAR(path.corners()[path.links()[0].landing].y, y, 0.1);
        }
    }
}

TEST(Links, StackedOnesMakeALift) {
    Site site;
    for (const double y : {0, 4, 8}) {
        site.floor(0, 0, 8, 8, y);
    }
    NavMesh mesh = baked(site.scene, small_tiles);
    ASSERT_TRUE(mesh.add_link({.from = {4, 0, 4}, .to = {4, 4, 4}}));
    EXPECT_TRUE(parts(mesh, {1, 0, 4}, {1, 8, 4}));
    ASSERT_TRUE(mesh.add_link({.from = {4, 4, 4}, .to = {4, 8, 4}}));
    EXPECT_TRUE(joins(mesh, {1, 0, 4}, {1, 8, 4}));
    EXPECT_EQ(route(mesh, {1, 0, 4}, {1, 8, 4}).links().size(), 2U);
    EXPECT_NEAR(route(mesh, {1, 0, 4}, {1, 8, 4}).cost(), 14, 0.02);
}

TEST(Links, AnObstacleOnAnEndTakesItAway) {
    NavMesh mesh = square(20);
    const LinkId id = *mesh.add_link({.from = west, .to = east, .cost = 1});
    const ObstacleId crate = *mesh.add_obstacle({.position = east});
    EXPECT_TRUE(mesh.link_ends(id).from);
    EXPECT_FALSE(mesh.link_ends(id).to);
    EXPECT_TRUE(route(mesh, west, {18, 6}).links().empty());
    ASSERT_TRUE(mesh.remove_obstacle(crate));
    EXPECT_NEAR(route(mesh, west, {18, 6}).cost(), 5, 0.002);
}

TEST(Reachability, FollowsEditsMasksAndOneWayLinks) {
    NavMesh mesh = square(128, {.radius = 0.5, .tile = 8});
    const Vec3 inside = {100, 100};
    ObstacleId side;
    edit_mesh(mesh, [&](MeshEdit& edit) {
        edit.define_area("ladder");
        for (const double at : {95, 105}) {
            edit.add_obstacle({.position = {at, 100}, .size = {1, 11, 1}});
            side = edit.add_obstacle({.position = {100, at}, .size = {11, 1, 1}});
        }
    });
    MeshQuery query;
    EXPECT_FALSE(query.is_reachable(mesh, west, inside));
    const Path partial = route(mesh, west, {99, 100});
    EXPECT_EQ(partial.reason(), PathReason::no_way);
    EXPECT_LT(distance(partial.corners().back(), {94, 100}), 0.01);
    EXPECT_LT(partial.expansions(), mesh.info().polygons / 2);

    ASSERT_TRUE(mesh.add_link({.from = inside, .to = {90, 90}, .two_way = false, .area = 1}));
    EXPECT_FALSE(query.is_reachable(mesh, west, inside));
    EXPECT_TRUE(query.is_reachable(mesh, inside, west));
    EXPECT_FALSE(query.is_reachable(mesh, inside, west, {.excluded_areas = 2}));
    ASSERT_TRUE(mesh.remove_obstacle(side));
    EXPECT_TRUE(query.is_reachable(mesh, west, inside));
}

TEST(Staleness, FollowsEveryKindOfDoor) {
    const PathOptions options = {.filter = {.excluded_areas = 2}};
    const auto expect_shuts = [&](NavMesh mesh, const auto& shut) {
        const Path open = route(mesh, west, east, options);
        EXPECT_NEAR(open.length(), 16, 0.002);
        EXPECT_FALSE(mesh.is_stale(open));
        edit_mesh(mesh, shut);
        EXPECT_TRUE(mesh.is_stale(open));
        const Path around = route(mesh, west, east, options);
        EXPECT_NEAR(around.length(), 20.91, 0.2);
        EXPECT_FALSE(mesh.is_stale(around));
    };
    expect_shuts(gate(), [](MeshEdit& edit) { edit.add_obstacle(door); });
    expect_shuts(gate(), [](MeshEdit& edit) {
        edit.add_obstacle({.position = {10, 2}, .size = {2, 3, 1}, .paint = edit.define_area("locked")});
    });
    NavMesh mesh = gate();
    const ObstacleId leaf = *mesh.add_obstacle({.position = {10, 1}, .size = {1, 0.2, 1}});
    expect_shuts(mesh, [&](MeshEdit& edit) { edit.set_obstacle(leaf, door); });
    ASSERT_TRUE(mesh.set_obstacle(leaf, door));
    const LinkId link = *mesh.add_link({.from = {8, 2}, .to = {12, 2}});
    expect_shuts(mesh, [&](MeshEdit& edit) { edit.remove_link(link); });
    expect_shuts(mesh, [&](MeshEdit& edit) { edit.set_link(link, {.from = {8, 2}, .to = {12, 2}, .enabled = false}); });
}

TEST(Staleness, IgnoresFarEditsUnlessThePathWasPartial) {
    NavMesh mesh = square(64);
    const Path whole = route(mesh, west, east);
    const Path partial = route(mesh, west, {200, 2});
    EXPECT_FALSE(mesh.is_stale(partial));
    ASSERT_TRUE(mesh.add_obstacle({.position = {50, 50}}));
    ASSERT_TRUE(mesh.add_link({.from = {40, 40}, .to = {60, 40}}));
    EXPECT_FALSE(mesh.is_stale(whole));
    EXPECT_TRUE(mesh.is_stale(partial));
    edit_mesh(mesh, [](MeshEdit& edit) { edit.define_area("ground", 2); });
    EXPECT_TRUE(mesh.is_stale(whole));
}

TEST(Staleness, TellsCopiesOfOneRevisionApart) {
    NavMesh shut = gate();
    NavMesh open = shut;
    ASSERT_TRUE(shut.add_obstacle(door));
    ASSERT_TRUE(open.add_obstacle({.position = {2, 11}}));
    EXPECT_TRUE(shut.is_stale(route(open, west, east)));
}

TEST(Streaming, ALongLinkJoinsWheneverBothEndsAreLoaded) {
    const NavMesh whole = baked(floor_plan({{{0, 0}, {8, 8}}, {{200, 0}, {208, 8}}}), {.radius = 0.5, .tile = 16});
    const std::array<Vec3, 2> ends = {{{4, 4}, {204, 4}}};
    for (const std::size_t first : {0U, 1U}) {
        const TileId other = whole.tile_at(ends[1 - first]);
        NavMesh mesh = tile_blob(whole, whole.tile_at(ends[first]));
        const LinkId id = *mesh.add_link({.from = ends[first], .to = ends[1 - first]});
        for (int round = 0; round < 2; ++round) {
            EXPECT_TRUE(mesh.link_ends(id).from);
            EXPECT_FALSE(mesh.link_ends(id).to);
            EXPECT_FALSE(MeshQuery().is_reachable(mesh, ends[0], ends[1]));
            edit_mesh(mesh, [&](MeshEdit& edit) { edit.load_tiles(tile_blob(whole, other)); });
            EXPECT_TRUE(joins(mesh, {1, 1}, {207, 7}));
            edit_mesh(mesh, [&](MeshEdit& edit) { edit.unload_tile(other); });
        }
    }
}

TEST(Streaming, ALinkEndWaitsForItsOwnTile) {
    NavMesh mesh = square(16);
    const LinkId id = *mesh.add_link({.from = {2, 2}, .to = {8.5, 2}});
    edit_mesh(mesh, [](MeshEdit& edit) { edit.unload_tile({2, 0}); });
    EXPECT_FALSE(mesh.link_ends(id).to);
    edit_mesh(mesh, [](MeshEdit& edit) { edit.load_tiles(tile_blob(square(16), {2, 0})); });
    EXPECT_EQ(mesh.link_ends(id).to, (Vec3{8.5, 2}));
}

TEST(Streaming, TilesThatWereNeverLoadedAreNotTakenForVoid) {
    const NavMesh mesh = tile_blob(square(20), {0, 0});
    for (const Vec3 far : {Vec3{4.5, 4.5}, Vec3{18, 2}}) {
        EXPECT_EQ(route(mesh, west, far).reason(), PathReason::not_loaded) << far;
        EXPECT_EQ(route(mesh, far, west).reason(), PathReason::not_loaded) << far;
    }
}

TEST(Streaming, ATileWithoutMarksPutsNewLandmarksOutOfUse) {
    Random random(9);
    NavMesh mesh = baked(pillared_hall(80, 240, random), {.tile = 8, .landmarks = false});
    const NavMesh unmeasured = mesh;
    NavMesh measured = mesh;
    edit_mesh(measured, [](MeshEdit& edit) { edit.refresh_landmarks(); });
    edit_mesh(mesh, [&](MeshEdit& edit) {
        edit.replace_ground(measured);
        edit.load_tiles(unmeasured.part(std::array{TileId{1, 1}}));
    });
    EXPECT_EQ(mesh.missing_landmarks(), 16);
    EXPECT_EQ(mesh.hash(), unmeasured.hash());
}

TEST(Streaming, NewGroundBringsItsOwnSeedsAndBounds) {
    Scene old = floor_plan({{{0, 0}, {4, 4}}});
    old.keep_reachable_from(west);
    NavMesh mesh = baked(old, small_tiles);
    edit_mesh(mesh, [](MeshEdit& edit) {
        edit.replace_ground(baked(floor_plan({{{20, 0}, {30, 4}}}), small_tiles));
        edit.add_size(0.8);
    });
    EXPECT_EQ(mesh.info(1).bounds.max.x, 30);
    EXPECT_NEAR(mesh.info(1).walkable_area, 8.4 * 2.4, 0.05);
}

TEST(Obstacles, MayNotCrossThemselvesAtAVertex) {
    const std::array<Vec3, 5> bow = {{{-5, -5}, {0, 0}, {5, 5}, {5, -5}, {-5, 5}}};
    EXPECT_TRUE(fails(square(20).add_obstacle({.shape = ObstacleShape::polygon, .position = {10, 10}, .points = bow}),
                      ErrorCode::invalid_argument, "crosses itself"));
}

TEST(Streaming, CorridorsJoinAHallInEitherOrder) {
    Scene scene = floor_plan({{{0, 0}, {16, 16}}});
    for (int k = 0; k < 6; ++k) {
        add_plot(scene, {16, 2.5 * k}, {32, 2.5 * k + 1.5});
    }
    const NavMesh whole = baked(scene, {.radius = 0.5, .tile = 16});
    for (const int first : {0, 1}) {
        NavMesh mesh;
        for (const int column : {first, 1 - first}) {
            edit_mesh(mesh, [&](MeshEdit& edit) { edit.load_tiles(tile_blob(whole, {column, 0})); });
        }
        for (int k = 0; k < 6; ++k) {
            EXPECT_TRUE(joins(mesh, {8, 8}, {31, 2.5 * k + 0.75}));
        }
    }
}

TEST(Streaming, GroundThatIsNotLoadedIsAReasonOfItsOwn) {
    const NavMesh whole = baked(floor_plan({{{0, 0}, {24, 4}}, {{0, 13}, {3, 15}}}), small_tiles);
    NavMesh mesh = whole;
    edit_mesh(mesh, [](MeshEdit& edit) {
        edit.unload_tile({2, 0});
        edit.unload_tile({3, 0});
    });
    for (const NavMesh& holed : {mesh, *NavMesh::load(saved(mesh))}) {
        const Path path = route(holed, west, east);
        EXPECT_EQ(path.status(), PathStatus::partial);
        EXPECT_EQ(path.reason(), PathReason::not_loaded);
        EXPECT_EQ(route(holed, west, {12, 2}).reason(), PathReason::not_loaded);
        EXPECT_EQ(route(holed, {12, 2}, west).reason(), PathReason::not_loaded);
        EXPECT_EQ(route(holed, {2, 14}, west).reason(), PathReason::no_way);
    }
    EXPECT_EQ(route(tile_blob(whole, {0, 0}), west, {7, 2}).reason(), PathReason::not_loaded);
    edit_mesh(mesh, [&](MeshEdit& edit) { edit.load_tiles(whole); });
    EXPECT_EQ(mesh.hash(), whole.hash());
}

TEST(Batches, FailWholeAndCanBeUsedAgain) {
    NavMesh mesh = gate();
    const std::vector<std::byte> before = saved(mesh);
    MeshEdit edit(mesh);
    EXPECT_TRUE(edit.add_obstacle(door));
    edit.unload_tile({0, 0});
    edit.define_area("mud");
    EXPECT_FALSE(edit.add_link({.from = {not_a_number, 0}}));
    EXPECT_EQ(edit.add_size(50), 0);
    EXPECT_TRUE(fails(edit.apply(), ErrorCode::invalid_argument, "link"));
    EXPECT_TRUE(saved(mesh) == before);

    edit.add_obstacle(door);
    EXPECT_EQ(mesh.obstacles(), 0U);
    EXPECT_TRUE(edit.apply());
    EXPECT_EQ(mesh.obstacles(), 1U);

    edit.add_obstacle(door);
    ASSERT_TRUE(mesh.add_link({.from = west, .to = east}));
    EXPECT_TRUE(fails(edit.apply(), ErrorCode::invalid_argument, "changed since"));
    EXPECT_EQ(mesh.obstacles(), 1U);
}

TEST(Batches, RefuseStaleIdsEvenAfterSaving) {
    NavMesh mesh = gate();
    const ObstacleId obstacle = *mesh.add_obstacle(door);
    const LinkId link = *mesh.add_link({.from = west, .to = east});
    ASSERT_TRUE(mesh.remove_obstacle(obstacle));
    ASSERT_TRUE(mesh.remove_link(link));
    mesh = *NavMesh::load(saved(mesh));
    EXPECT_EQ(mesh.revision(), 4U);
    EXPECT_TRUE(mesh.obstacle(*mesh.add_obstacle(door)));
    EXPECT_TRUE(mesh.link(*mesh.add_link({.from = west, .to = east})));
    for (const ObstacleId id : {obstacle, ObstacleId(), ObstacleId{UINT32_MAX, 1}}) {
        EXPECT_FALSE(mesh.obstacle(id));
        EXPECT_TRUE(fails(mesh.set_obstacle(id, door), ErrorCode::invalid_argument, "names nothing"));
        EXPECT_FALSE(mesh.remove_obstacle(id));
    }
    for (const LinkId id : {link, LinkId(), LinkId{UINT32_MAX, 1}}) {
        EXPECT_FALSE(mesh.link(id));
        EXPECT_FALSE(mesh.link_ends(id).from);
        EXPECT_FALSE(mesh.set_link(id, {}));
        EXPECT_FALSE(mesh.remove_link(id));
    }
}

TEST(Batches, RefuseBadInput) {
    NavMesh mesh = gate();
    for (const ObstacleDef& def : {ObstacleDef{.position = {endless, 0}},
                                   {.size = {-1, 1, 1}},
                                   {.size = {1e300, 1, 1}},
                                   {.yaw = not_a_number},
                                   {.paint = 9},
                                   {.radius = 3},
                                   {.shape = ObstacleShape::cylinder, .size = {3, 3, 3}},
                                   {.shape = ObstacleShape::polygon},
                                   disc({}, -1),
                                   disc({}, not_a_number)}) {
        EXPECT_FALSE(mesh.add_obstacle(def));
    }
    for (const LinkDef& def : {LinkDef{.to = {1e300, 0}},
                               {.cost = -1},
                               {.cost = endless},
                               {.area = 9},
                               {.width = 2},
                               {.snap_range = not_a_number}}) {
        EXPECT_FALSE(mesh.add_link(def));
    }
    MeshEdit edit(mesh);
    edit.load_tiles(square(8, {.radius = 0.5, .tile = 8}));
    EXPECT_TRUE(fails(edit.apply(), ErrorCode::invalid_argument, "tile"));
    edit.define_area("mud", 0);
    EXPECT_TRUE(fails(edit.apply(), ErrorCode::invalid_argument, "mud"));
    edit.add_size(not_a_number);
    EXPECT_TRUE(fails(edit.apply(), ErrorCode::invalid_argument, "radius"));
    EXPECT_EQ(mesh.revision(), 0U);
    EXPECT_TRUE(fails(NavMesh().add_obstacle(door), ErrorCode::invalid_argument, "never been baked"));
}

/// The ends of the lines that were drawn, by kind and owner.
struct TaggedLines : Canvas {
    [[nodiscard]] bool wants(DrawKind kind) const override { return kind != unwanted; }
    void line(Vec3 from, Vec3 to, DrawTag tag) override {
        std::vector<Vec3>& list = ends[{tag.kind, tag.owner}];
        list.insert(list.end(), {from, to});
    }
    bool touches(DrawKind kind, std::uint64_t owner, Vec3 point) {
        return std::ranges::any_of(ends[{kind, owner}], [&](Vec3 end) { return distance(end, point) < 0.01; });
    }

    DrawKind unwanted = DrawKind::level;
    std::map<std::pair<DrawKind, std::uint64_t>, std::vector<Vec3>> ends;
};

TEST(Drawings, TagsLinksAndObstaclesByKindAndOwner) {
    NavMesh mesh = square(20);
    edit_mesh(mesh, [](MeshEdit& edit) {
        edit.add_link({.from = west, .to = east, .cost = 1, .user_data = 1});
        edit.add_link({.from = west, .to = {2, 9}, .enabled = false, .user_data = 2});
        edit.add_link({.from = west, .to = {40, 2}, .user_data = 3});
        edit.add_obstacle({.position = {10, 10}, .user_data = 4});
        edit.add_obstacle({.position = {15, 15}, .paint = edit.define_area("mud"), .user_data = 5});
    });
    TaggedLines all;
    mesh.draw(all);
    route(mesh, west, east).draw(all);
    EXPECT_TRUE(all.touches(DrawKind::link, 1, east));
    EXPECT_TRUE(all.touches(DrawKind::link_off, 2, {2, 9}));
    EXPECT_TRUE(all.touches(DrawKind::link_loose, 3, {40, 2}));
    EXPECT_TRUE(all.touches(DrawKind::obstacle, 4, {10.5, 9.5}));
    EXPECT_TRUE(all.touches(DrawKind::painted, 5, {14.5, 15.5}));
    EXPECT_TRUE(all.touches(DrawKind::route_link, 1, east));
    TaggedLines some;
    some.unwanted = DrawKind::obstacle;
    mesh.draw(some);
    EXPECT_FALSE(some.touches(DrawKind::obstacle, 4, {10.5, 9.5}));
}

}  // namespace
}  // namespace byway::test
