// A mesh as a value: its copies, its file and its bits.
#include <algorithm>
#include <cmath>
#include <thread>

#include "core/hash.hpp"
#include "support/support.hpp"

namespace byway::test {
namespace {

/// Pairs of points in and around the yard.
std::vector<Path> tour(const NavMesh& mesh, int count = 40) {
    Random random(6);
    MeshQuery query;
    std::vector<Path> paths;
    for (int i = 0; i < count; ++i) {
        const Vec3 start = random.within({0, 0, 0}, {36, 3, 10});
        paths.push_back(query.find_path(mesh, start, random.within({0, 0, 0}, {36, 3, 10}), {.snap_range = 30}));
    }
    return paths;
}

bool same_answers(const NavMesh& a, const NavMesh& b) { return std::ranges::equal(tour(a), tour(b), same_path); }

TEST(NavMesh, CountsWhatItHolds) {
    const NavMesh mesh = baked(deck(false).scene, {.radius = 0.5, .tile = 16});
    const MeshInfo info = mesh.info();
    EXPECT_EQ(info.triangles, 24U);
    EXPECT_LT(distance(info.bounds.max, {30, 3, 10}), 1e-9);
    EXPECT_NEAR(info.walkable_area, 29 * 9 + 9 * 3, 3);

    Drawing drawing;
    mesh.draw(drawing);
    EXPECT_EQ(info.wall_edges, drawing.outline.size());
    double area = 0;
    for (const auto& [corners, tag] : drawing.triangles) {
        const auto [a, b, c] = corners;
        area += ((b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z)) / 2;
        EXPECT_EQ(tag.owner, a.y < 1 ? 0U : 1U);
    }
    EXPECT_NEAR(area, info.walkable_area, 1e-6);
}

TEST(NavMesh, ACopyOutlivesTheOriginalAndTheScene) {
    NavMesh original = baked(yard().scene);
    const std::uint64_t hash = original.hash();
    NavMesh copy = original;
    original = *original.with_radius(0.7);
    EXPECT_NE(original.hash(), hash);
    original = NavMesh();
    EXPECT_TRUE(original.empty());
    const NavMesh moved = std::move(copy);
    EXPECT_EQ(moved.hash(), hash);
    EXPECT_TRUE(same_answers(moved, baked(yard().scene)));
}

TEST(NavMesh, ThreadsShareOneAndGetTheSerialAnswers) {
    const NavMesh mesh = baked(yard().scene, {.tile = 8});
    const std::vector<Path> serial = tour(mesh);
    std::array<std::thread, 4> threads;
    for (std::thread& thread : threads) {
        thread = std::thread([&] { EXPECT_TRUE(std::ranges::equal(tour(NavMesh(mesh)), serial, same_path)); });
    }
    for (std::thread& thread : threads) {
        thread.join();
    }
}

TEST(MeshQuery, KeepsNothingFromOneMeshToTheNext) {
    MeshQuery query;
    for (const double tile : {2, 32, 4}) {
        const NavMesh mesh = baked(yard().scene, {.tile = tile});
        const Path fresh = MeshQuery().find_path(mesh, {15, 3, 2}, {35, 1, 5});
        EXPECT_TRUE(same_path(query.find_path(mesh, {15, 3, 2}, {35, 1, 5}), fresh));
    }
}

TEST(Files, ALoadedMeshIsTheSameMesh) {
    Site site = yard();
    site.scene.keep_reachable_from({1, 0, 1});
    const NavMesh mesh = baked(site.scene, {.tile = 8, .volume = BakeVolume{{18, 0, 5}, {17, 9, 9}}});
    const NavMesh loaded = *NavMesh::load(saved(mesh));
    EXPECT_TRUE(saved(loaded) == saved(mesh));
    EXPECT_TRUE(same_answers(loaded, mesh));
    EXPECT_EQ(loaded.area(1).name, "mud");
    EXPECT_EQ(loaded.with_radius(0.7)->hash(), mesh.with_radius(0.7)->hash());
}

TEST(Files, AnEmptyMeshLoads) {
    EXPECT_TRUE(NavMesh::load(saved(NavMesh()))->empty());
    EXPECT_EQ(NavMesh::load(saved(baked(Scene(Space::z_up), {}, {.allow_empty = true})))->space(), Space::z_up);
}

TEST(Files, AShortBufferIsLeftAlone) {
    const NavMesh mesh = baked(deck(true).scene);
    std::vector<std::byte> buffer(mesh.save() - 1, std::byte{7});
    EXPECT_EQ(mesh.save(buffer), buffer.size() + 1);
    EXPECT_EQ(std::ranges::count(buffer, std::byte{7}), std::ssize(buffer));
}

TEST(Files, EveryTruncationAndEveryFlippedByteIsRefused) {
    std::vector<std::byte> bytes = saved(baked(deck(false).scene));
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const std::vector<std::byte> cut(bytes.data(), bytes.data() + i);
        ASSERT_TRUE(fails(NavMesh::load(cut), ErrorCode::damaged_data)) << i;
        const auto bit = static_cast<std::byte>(1 << i % 8);
        bytes[i] ^= bit;
        ASSERT_FALSE(NavMesh::load(bytes)) << i;
        bytes[i] ^= bit;
    }
    bytes.emplace_back();
    EXPECT_TRUE(fails(NavMesh::load(bytes), ErrorCode::damaged_data, "follow its end"));
    bytes[8] = std::byte{99};
    EXPECT_TRUE(fails(NavMesh::load(bytes), ErrorCode::unsupported, "version 99"));
}

/// A file taken apart, to be changed and put together again with checksums that match.
class Chunks {
  public:
    struct Chunk {
        std::uint64_t tag = 0;
        std::vector<std::byte> body = {};
    };

    static std::uint64_t tag(std::string_view name) { return get(std::as_bytes(std::span(name))); }

    explicit Chunks(std::span<const std::byte> file) : start_(file.begin(), file.begin() + 12) {
        for (file = file.subspan(12); !file.empty();) {
            const auto body = file.subspan(12, static_cast<std::size_t>(get(file.subspan(4, 8))));
            list.push_back({get(file.first(4)), {body.begin(), body.end()}});
            file = file.subspan(20 + body.size());
        }
    }

    Result<NavMesh> load() const {
        std::vector<std::byte> file = start_;
        const auto put = [&](std::uint64_t value, int size) {
            for (int i = 0; i < size; ++i) {
                file.push_back(static_cast<std::byte>(value >> (8 * i)));
            }
        };
        std::uint64_t checksum = get(std::span(start_).last(4));
        for (const Chunk& chunk : list) {
            checksum = detail::scramble(detail::scramble(checksum ^ chunk.tag) ^ detail::hash_bytes(chunk.body));
            put(chunk.tag, 4);
            put(chunk.body.size(), 8);
            file.insert(file.end(), chunk.body.begin(), chunk.body.end());
            put(checksum, 8);
        }
        return NavMesh::load(file);
    }

    std::vector<Chunk> list;

  private:
    static std::uint64_t get(std::span<const std::byte> bytes) {
        std::uint64_t value = 0;
        for (std::size_t i = 0; i < bytes.size(); ++i) {
            value |= std::to_integer<std::uint64_t>(bytes[i]) << (8 * i);
        }
        return value;
    }

    std::vector<std::byte> start_;
};

TEST(Files, CacheChunksMayBeMissingOrUnknownButOthersMayNot) {
    const NavMesh mesh = baked(yard().scene, {.tile = 8});
    Chunks chunks(saved(mesh));
    EXPECT_GT(std::erase_if(chunks.list, [](const Chunks::Chunk& chunk) { return chunk.tag == Chunks::tag("poly"); }),
              0U);
    chunks.list.insert(chunks.list.begin() + 1, {Chunks::tag("soon")});
    EXPECT_EQ(chunks.load()->hash(), mesh.hash());
    chunks.list[1].tag = Chunks::tag("SOON");
    EXPECT_TRUE(fails(chunks.load(), ErrorCode::unsupported));
}

void mutate(Chunks& chunks, Random& random) {
    Chunks::Chunk& chunk = chunks.list[random.below(chunks.list.size() - 1)];
    if (chunk.body.size() < 4) {
        return;
    }
    const auto at = chunk.body.begin() + random.below(chunk.body.size() - 3);
    switch (random.below(12)) {
        case 0:
            std::swap(chunk, chunks.list[random.below(chunks.list.size() - 1)]);
            break;
        case 1:
            chunk.body.erase(at, at + 4);
            break;
        case 2:
        case 3:
            std::fill_n(at, 1 + random.below(4), std::byte{0xFF});
            break;
        case 4:
        case 5:
            std::fill_n(at, 4, std::byte{0});
            break;
        default:
            *at ^= static_cast<std::byte>(1 << random.below(8));
    }
}

void ask_everything(const NavMesh& mesh) {
    for (const Path& path : tour(mesh, 8)) {
        EXPECT_TRUE(std::isfinite(path.length()));
    }
    static_cast<void>(MeshQuery().ground_below(mesh, {15, 9, 2}));
    EXPECT_LE(mesh.info().islands, mesh.info().polygons);
    Canvas canvas;
    mesh.draw(canvas);
}

TEST(Files, DamageBehindMatchingChecksumsNeverCrashes) {
    NavMesh edited = baked(yard().scene, {.tile = 16});
    edit_mesh(edited, [](MeshEdit& edit) {
        edit.add_obstacle({.position = {15, 0, 5}});
        edit.add_link({.from = {19, 3, 2}, .to = {22, 0, 2}, .width = 2});
        edit.add_size(0.6);
        edit.unload_tile({2, 0});
    });
    const Chunks original(saved(edited));
    ASSERT_TRUE(original.load());
    int loaded = 0;
    for (int seed = 0; seed < cases(1000); ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        Random random(seed);
        Chunks chunks = original;
        for (int i = random.below(3); i >= 0; --i) {
            mutate(chunks, random);
        }
        if (const Result<NavMesh> mesh = chunks.load()) {
            ++loaded;
            ask_everything(*mesh);
            if (const Result<NavMesh> other = mesh->with_radius(0.3)) {
                ask_everything(*other);
            }
        }
    }
    EXPECT_GT(loaded, 50);
}

/// Of paths by each kind of search.
std::uint64_t hash_of_paths(const NavMesh& mesh, Vec3 extent) {
    Random random(8);
    MeshQuery query;
    detail::Hasher hasher;
    for (int i = 0; i < 60; ++i) {
        const Vec3 start = random.within({}, extent);
        const Vec3 goal = random.within({}, extent);
        const std::array costs = {1.0, i % 3 == 2 ? 3.0 : 1.0};
        const Path path = query.find_path(mesh, start, goal, {.fast = i % 3 == 1, .filter = {.area_costs = costs}});
        hasher.add(static_cast<std::uint64_t>(path.status()), path.cost());
        for (const Vec3 corner : path.corners()) {
            hasher.add(corner.x, corner.y, corner.z);
        }
    }
    return hasher.value;
}

// These numbers hold on every platform. A release that changes one needs a new `simulation_version`.
TEST(Determinism, MeshesAndPathsHaveTheirKnownBits) {
    const NavMesh solid = baked(yard().scene, {.tile = 8});
    EXPECT_EQ(solid.hash(), 12603226133933395921U);
    EXPECT_EQ(hash_of_paths(solid, {36, 3, 10}), 15561521111665264400U);

    constexpr Vec3 extent = {80, 80};
    Random random(9);
    NavMesh flat = baked(pillared_hall(extent.x, 240, random), {.tile = 8});
    ASSERT_GT(flat.info().polygons, 1100U);
    edit_mesh(flat, [&](MeshEdit& edit) {
        edit.add_obstacle({.position = {40, 40}, .size = {30, 12, 1}, .yaw = 25, .paint = edit.define_area("mud")});
        for (int i = 0; i < 12; ++i) {
            edit.add_obstacle({.shape = static_cast<ObstacleShape>(i % 2), .position = random.within({}, extent)});
        }
        edit.add_link({.from = {10, 10}, .to = {70, 60}, .two_way = false, .cost = 20});
        edit.add_link({.from = {20, 60}, .to = {30, 62}, .width = 4});
        edit.refresh_landmarks();
    });
    EXPECT_EQ(flat.hash(), 7521654252419691058U);
    EXPECT_EQ(hash_of_paths(flat, extent), 16460253784796887057U);
}

}  // namespace
}  // namespace byway::test
