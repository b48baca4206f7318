// What must not matter: the order of edits, the size of tiles, the slicing of a search, and landmarks.
#include <algorithm>
#include <cmath>

#include "support/support.hpp"

namespace byway::test {
namespace {

constexpr Area mud = 1;

ObstacleDef any_obstacle(Random& random, Vec3 extent) {
    static constexpr std::array<Vec3, 5> dart = {{{0, 0, 0}, {3, 0, 0}, {1, 1, 1}, {2, 3, 3}, {-1, 2, 2}}};
    ObstacleDef def = {.shape = static_cast<ObstacleShape>(random.below(3)),
                       .position = random.within({}, extent),
                       .size = random.within({0.2, 0.2, 0.2}, {7, 3, 3}),
                       .radius = random.between(0.1, 2),
                       .points = dart,
                       .yaw = random.below(3) == 0 ? 0 : random.between(0, 360)};
    if (random.below(3) == 0) {
        def.paint = static_cast<Area>(random.below(2));
    }
    return def;
}

LinkDef any_link(Random& random, Vec3 extent) {
    LinkDef def = {.from = random.within({}, extent),
                   .to = random.within({}, extent),
                   .two_way = random.below(2) == 0,
                   .area = static_cast<Area>(random.below(2)),
                   .enabled = random.below(5) != 0};
    if (random.below(2) == 0) {
        def.cost = random.below(3) == 0 ? 0 : random.between(0, 30);
    }
    return def;
}

template <typename T>
void shuffle(std::vector<T>& list, Random& random) {
    for (std::size_t count = list.size(); count > 1; --count) {
        std::swap(list[count - 1], list[random.below(count)]);
    }
}

std::vector<double> polygon_numbers(const NavMesh& mesh, int size) {
    MeshQuery query;
    std::vector<double> numbers;
    for (const MeshPolygon& polygon : query.polygons_in(mesh, all_space, {.size = size})) {
        numbers.push_back(polygon.area);
        for (const Vec3 corner : polygon.corners) {
            numbers.insert(numbers.end(), {corner.x, corner.y, corner.z});
        }
    }
    return numbers;
}

/// A mesh that is edited at random, and a plain record of what it should then hold.
class History {
  public:
    History(int seed, bool is_flat) : random_(seed), extent_(is_flat ? Vec3{32, 32, 0} : Vec3{36, 3, 10}) {
        scenes_.push_back(is_flat ? pillared_hall(32, 14, random_) : yard().scene);
        EXPECT_EQ(*scenes_[0].define_area("mud", 3), mud);
        scenes_.push_back(scenes_[0]);
        for (int i = 0; i < 3; ++i) {
            scenes_[1].add_box({3, 3, 3}, {.position = random_.within({}, extent_), .role = Role::wall});
        }
        for (const Scene& scene : scenes_) {
            grounds_.push_back(baked(scene, {.tile = 8, .min_island = 0}));
        }
        mesh_ = grounds_[0];
    }

    void make_batch() {
        edit_mesh(mesh_, [&](MeshEdit& edit) {
            for (int i = random_.below(5); i >= 0; --i) {
                random_.below(3) == 0 ? change_ground(edit) : change_things(edit);
            }
        });
        if (random_.below(4) == 0) {
            const std::uint64_t hash = mesh_.hash();
            mesh_ = *NavMesh::load(saved(mesh_));
            EXPECT_EQ(mesh_.hash(), hash);
        }
    }

    void compare_with_a_fresh_bake() {
        const NavMesh fresh = bake_end_state();
        ASSERT_EQ(mesh_.size_count(), fresh.size_count());
        MeshQuery query;
        for (int size = 0; size < fresh.size_count(); ++size) {
            ASSERT_TRUE(polygon_numbers(mesh_, size) == polygon_numbers(fresh, size)) << "size " << size;
            ASSERT_EQ(mesh_.info(size).wall_edges, fresh.info(size).wall_edges);
            for (int i = 0; i < 12; ++i) {
                const Vec3 start = random_.within({}, extent_);
                const Vec3 goal = random_.within({}, extent_);
                const std::array costs = {1.0, i % 2 == 0 ? 1.0 : 3.0};
                const PathOptions options = {.filter = {.size = size, .area_costs = costs}};
                const Path path = query.find_path(mesh_, start, goal, options);
                const Path expected = query.find_path(fresh, start, goal, options);
                SCOPED_TRACE(testing::Message() << "size " << size << ", query " << i << ' ' << start << goal);
                ASSERT_EQ(path.status(), expected.status());
                ASSERT_EQ(path.reason(), expected.reason());
                ASSERT_NEAR(path.cost(), expected.cost(), 1e-6);
                ASSERT_EQ(query.is_reachable(mesh_, start, goal, options.filter),
                          path.status() == PathStatus::complete);
            }
        }
    }

  private:
    void change_things(MeshEdit& edit) {
        const int choice = random_.below(9);
        if (choice < 3 || obstacles_.empty()) {
            const ObstacleDef def = any_obstacle(random_, extent_);
            obstacles_.emplace_back(edit.add_obstacle(def), def);
        } else if (choice < 5) {
            const auto chosen = obstacles_.begin() + random_.below(obstacles_.size());
            if (choice == 3) {
                edit.set_obstacle(chosen->first, chosen->second = any_obstacle(random_, extent_));
            } else {
                edit.remove_obstacle(chosen->first);
                obstacles_.erase(chosen);
            }
        } else if (choice < 7 || links_.empty()) {
            LinkDef def = any_link(random_, extent_);
            def.width = random_.below(4) == 0 ? 5 : 0;
            links_.emplace_back(edit.add_link(def), def);
        } else if (const auto chosen = links_.begin() + random_.below(links_.size()); choice == 7) {
            edit.set_link(chosen->first, chosen->second = any_link(random_, extent_));
        } else {
            edit.remove_link(chosen->first);
            links_.erase(chosen);
        }
    }

    void change_ground(MeshEdit& edit) {
        const int choice = random_.below(9);
        const std::vector<TileId> tiles = loaded_tiles(grounds_[ground_]);
        const TileId tile = tiles[random_.below(tiles.size())];
        if (choice < 3) {
            edit.unload_tile(tile);
            unloaded_.push_back(tile);
        } else if (choice < 6) {
            unloaded_.push_back(tile);
            shuffle(unloaded_, random_);
            for (int i = 0; i < 3 && !unloaded_.empty(); ++i) {
                edit.load_tiles(tile_blob(grounds_[ground_], unloaded_.back()));
                std::erase(unloaded_, TileId(unloaded_.back()));
            }
            edit.unload_tile(tile);
            unloaded_.push_back(tile);
        } else if (choice == 6) {
            ground_ = static_cast<std::size_t>(random_.below(2));
            edit.replace_ground(grounds_[ground_]);
            unloaded_.clear();
        } else if (choice == 7) {
            const BodySize size = {.radius = random_.below(2) == 0 ? 0.2 : 0.7};
            if (edit.add_size(size.radius) > std::ssize(more_sizes_)) {
                more_sizes_.push_back(size);
            }
        } else {
            edit.refresh_landmarks(random_.below(20));
        }
    }

    NavMesh bake_end_state() const {
        NavMesh fresh =
            baked(scenes_[ground_],
                  {.tile = 8, .max_radius = mesh_.settings().max_radius, .min_island = 0, .more_sizes = more_sizes_});
        edit_mesh(fresh, [&](MeshEdit& edit) {
            for (const TileId tile : unloaded_) {
                edit.unload_tile(tile);
            }
            for (const auto& [id, def] : obstacles_) {
                edit.add_obstacle(def);
            }
            for (const auto& [id, def] : links_) {
                edit.add_link(def);
            }
        });
        return fresh;
    }

    Random random_;
    Vec3 extent_;
    std::vector<Scene> scenes_;
    std::vector<NavMesh> grounds_;
    NavMesh mesh_;
    std::size_t ground_ = 0;
    std::vector<TileId> unloaded_;
    std::vector<BodySize> more_sizes_;
    std::vector<std::pair<ObstacleId, ObstacleDef>> obstacles_;
    std::vector<std::pair<LinkId, LinkDef>> links_;
};

void check_histories(bool is_flat) {
    for (int seed = 0; seed < cases(8); ++seed) {
        History history(seed, is_flat);
        for (int batch = 0; batch < 24; ++batch) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", batch " << batch);
            history.make_batch();
            if (batch % 2 == 1) {
                ASSERT_NO_FATAL_FAILURE(history.compare_with_a_fresh_bake());
            }
        }
    }
}

TEST(Edits, InAnyOrderEqualAFreshFlatBake) { check_histories(true); }
TEST(Edits, InAnyOrderEqualAFreshBakeWithStoreys) { check_histories(false); }

TEST(TileSize, ChangesNoLength) {
    MeshQuery query;
    for (int seed = 0; seed < cases(6); ++seed) {
        Random random(seed);
        const Scene scene = pillared_hall(40, 25, random);
        std::vector<NavMesh> meshes;
        for (const double tile : {64, 2, 6, 16}) {
            edit_mesh(meshes.emplace_back(baked(scene, {.tile = tile})), [&](MeshEdit& edit) {
                Random same(seed + 100);
                for (int i = 0; i < 10; ++i) {
                    ObstacleDef def = any_obstacle(same, {40, 40});
                    def.paint.reset();
                    edit.add_obstacle(def);
                }
            });
        }
        RandomState state = {random.bits()};
        for (int i = 0; i < 40; ++i) {
            const Vec3 start = query.random_point(meshes[0], state).value();
            const Vec3 goal = query.random_point(meshes[0], state, {.center = start, .reachable = true}).value();
            const double expected = query.find_path(meshes[0], start, goal).length();
            for (const NavMesh& mesh : meshes) {
                const Path path = query.find_path(mesh, start, goal);
                ASSERT_EQ(path.status(), PathStatus::complete) << "seed " << seed << start << goal;
                ASSERT_NEAR(path.length(), expected, 0.001 * expected)
                    << "seed " << seed << ", tile " << mesh.settings().tile << start << goal;
            }
        }
    }
}

constexpr Vec3 hall_extent = {80, 80};

/// Large enough for landmarks, of which it has none yet.
NavMesh great_hall(Random& random) {
    Scene scene = pillared_hall(hall_extent.x, 240, random);
    EXPECT_EQ(*scene.define_area("mud", 3), mud);
    for (const double x : {20, 60}) {
        add_plot(scene, {x, 0}, {x + 1, 70}, {.role = Role::wall});
    }
    add_plot(scene, {40, 10}, {41, 80}, {.role = Role::wall});
    add_plot(scene, {25, 30}, {55, 40}, {.role = Role::paint, .area = mud});
    const NavMesh mesh = baked(scene, {.tile = 8, .landmarks = false});
    EXPECT_GT(mesh.missing_landmarks(), 8);
    // Now and then the pillars cut the hall into pieces that are each too small.
    Drawing drawing;
    mesh.draw(drawing);
    const auto on_largest =
        std::ranges::count_if(drawing.triangles, [](const auto& each) { return each.tag.owner == 0; });
    return 10 * on_largest > 9 * std::ssize(drawing.triangles) ? mesh : great_hall(random);
}

TEST(PathSearch, GivesTheSamePathHoweverItIsSliced) {
    MeshQuery query;
    PathSearch search;
    Path path;
    for (int seed = 0; seed < cases(2); ++seed) {
        Random random(seed);
        NavMesh mesh = great_hall(random);
        edit_mesh(mesh, [&](MeshEdit& edit) {
            for (int i = 0; i < 6; ++i) {
                edit.add_obstacle(any_obstacle(random, hall_extent));
                edit.add_link(any_link(random, hall_extent));
            }
            edit.refresh_landmarks(seed % 2 == 0 ? 100 : 0);
        });
        for (int i = 0; i < 90; ++i) {
            const Vec3 start = random.within({}, hall_extent);
            const Vec3 goal = random.within({-5, -5}, hall_extent);
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", query " << i << ' ' << start << goal);
            std::array costs = {1.0, i % 3 == 2 ? 3.0 : 1.0};
            const PathOptions options = {.fast = i % 3 == 1, .filter = {.area_costs = costs}};
            const Path whole = query.find_path(mesh, start, goal, options);
            NavMesh copy = mesh;
            search.start(copy, start, goal, options);
            costs[1] = 100;
            ASSERT_TRUE(copy.add_obstacle({.position = goal}));
            for (std::uint64_t spent = 0;; spent = path.expansions()) {
                const std::uint64_t budget = 1 + random.bits() % 40;
                const PathStatus status = search.resume(budget, path);
                ASSERT_LE(path.expansions(), spent + budget);
                if (status != PathStatus::out_of_budget) {
                    break;
                }
                ASSERT_GT(path.expansions(), spent);
                ASSERT_EQ(path.corners().front(), whole.corners().front());
            }
            ASSERT_TRUE(same_path(path, whole));
            ASSERT_EQ(path.expansions(), whole.expansions());
        }
    }
}

/// Two meshes that get the same edits. Only one is ever given landmarks.
struct Twins {
    explicit Twins(int seed) : random(seed), bare(great_hall(random)), marked(bare) {}

    template <typename Change>
    void edit_both(Change change) {
        Random same = random;
        edit_mesh(bare, [&](MeshEdit& edit) { change(edit, same); });
        edit_mesh(marked, [&](MeshEdit& edit) { change(edit, random); });
    }

    void refresh(int count = 100) {
        edit_mesh(marked, [&](MeshEdit& edit) { edit.refresh_landmarks(count); });
    }

    /// Returns the share of the work that is left with landmarks.
    double compare(const char* stage) {
        MeshQuery query;
        std::array<double, 2> work = {};
        for (int i = 0; i < 40; ++i) {
            const Vec3 start = random.within({}, hall_extent);
            const Vec3 goal = random.within({}, hall_extent);
            const double cost = i % 4 == 1 ? 0.5 : 1;
            const std::array costs = {cost, i % 4 == 3 ? 0.3 : cost};
            const PathOptions options = {.filter = {.excluded_areas = i % 4 == 2 ? 2U : 0U, .area_costs = costs}};
            const Path expected = query.find_path(bare, start, goal, options);
            const Path path = query.find_path(marked, start, goal, options);
            SCOPED_TRACE(testing::Message() << stage << ", query " << i << ' ' << start << goal);
            EXPECT_EQ(path.status(), expected.status());
            EXPECT_EQ(path.is_shortest(), expected.is_shortest());
            EXPECT_NEAR(path.cost(), expected.cost(), expected.is_shortest() ? 1e-6 : 0.01 * expected.cost());
            work[0] += static_cast<double>(expected.expansions());
            work[1] += static_cast<double>(path.expansions());
        }
        return work[1] / work[0];
    }

    Random random;
    NavMesh bare;
    NavMesh marked;
};

TEST(Landmarks, NeverChangeACostAmongObstaclesAndLinks) {
    for (int seed = 0; seed < cases(2); ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        Twins twins(seed);
        const int all = twins.marked.missing_landmarks();
        twins.refresh(3);
        EXPECT_EQ(twins.marked.missing_landmarks(), all - 3);
        twins.compare("three landmarks");
        twins.refresh();
        EXPECT_LT(twins.compare("all landmarks"), 0.8);

        twins.edit_both([](MeshEdit& edit, Random& random) {
            for (int i = 0; i < 40; ++i) {
                edit.add_obstacle(any_obstacle(random, hall_extent));
            }
        });
        EXPECT_EQ(twins.marked.missing_landmarks(), 0);
        twins.compare("obstacles");
        std::vector<LinkId> links(8);
        twins.edit_both([&](MeshEdit& edit, Random& random) {
            std::ranges::generate(links, [&] { return edit.add_link(any_link(random, hall_extent)); });
        });
        twins.compare("new links");
        twins.refresh(5);
        twins.compare("five landmarks with links");
        twins.edit_both([&](MeshEdit& edit, Random& /*random*/) { edit.remove_link(links.back()); });
        links.pop_back();
        twins.refresh();
        twins.compare("a link removed while measuring");

        std::vector<ObstacleId> obstacles(twins.bare.obstacles());
        ASSERT_EQ(twins.bare.obstacles(obstacles), 40U);
        twins.edit_both([&](MeshEdit& edit, Random& /*random*/) {
            for (std::size_t i = 0; i < links.size(); ++i) {
                LinkDef def = twins.marked.link(links[i]).value();
                def.enabled = !def.enabled || i % 2 == 0;
                def.two_way = true;
                edit.set_link(links[i], def);
                edit.remove_obstacle(obstacles[i]);
            }
        });
        EXPECT_EQ(twins.marked.missing_landmarks(), 0);
        twins.compare("links switched");
        twins.marked = *NavMesh::load(saved(twins.marked));
        EXPECT_EQ(twins.marked.missing_landmarks(), 0);
        twins.compare("loaded");
    }
}

TEST(Landmarks, NeverChangeACostWhileTilesComeAndGo) {
    for (int seed = 0; seed < cases(2); ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        Twins twins(seed);
        twins.refresh();
        const NavMesh bare = twins.bare;
        const NavMesh whole = twins.marked;
        std::vector<TileId> tiles = loaded_tiles(whole);
        shuffle(tiles, twins.random);
        twins.marked = {};
        for (const TileId tile : tiles) {
            edit_mesh(twins.marked, [&](MeshEdit& edit) { edit.load_tiles(tile_blob(whole, tile)); });
        }
        EXPECT_EQ(twins.marked.missing_landmarks(), 0);
        EXPECT_LT(twins.compare("streamed in"), 0.8);

        // New links have the landmarks measured again while the tiles are away.
        tiles.resize(3);
        for (int round = 0; round < 3; ++round) {
            twins.edit_both([&](MeshEdit& edit, Random& random) {
                for (const TileId tile : tiles) {
                    edit.unload_tile(tile);
                }
                for (int i = 0; i < round; ++i) {
                    edit.add_link(any_link(random, hall_extent));
                }
            });
            twins.refresh();
            twins.compare("unloaded");
            edit_mesh(twins.bare, [&](MeshEdit& edit) { edit.load_tiles(bare.part(tiles)); });
            edit_mesh(twins.marked, [&](MeshEdit& edit) { edit.load_tiles(whole.part(tiles)); });
            twins.compare("loaded again");
        }
    }
}

TEST(Landmarks, OfTwoMeshesAreNotMixedUp) {
    Twins twins(0);
    const NavMesh plain = twins.bare;
    twins.refresh(4);
    const NavMesh early = twins.marked;
    twins.refresh();
    std::vector<TileId> tiles = loaded_tiles(early);
    shuffle(tiles, twins.random);
    tiles.resize(8);
    edit_mesh(twins.marked, [&](MeshEdit& edit) { edit.load_tiles(early.part(tiles)); });
    twins.compare("tiles with fewer landmarks");
    twins.marked = *NavMesh::load(saved(twins.marked));
    twins.refresh();
    edit_mesh(twins.marked, [&](MeshEdit& edit) { edit.load_tiles(plain.part(tiles)); });
    twins.compare("tiles with none");
}

}  // namespace
}  // namespace byway::test
