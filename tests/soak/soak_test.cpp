#include "soak/soak.hpp"

#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "byway/import.hpp"
#include "support/support.hpp"

namespace byway::test {
namespace {

const std::filesystem::path source_folder = BYWAY_SOURCE_DIR;

void expect_to_cope(const std::filesystem::path& file, int agents, double seconds) {
    Result<Level> level = Level::read(file);
    ASSERT_TRUE(level) << level.error().message();
    const Result<NavMesh> mesh = level->bake();
    ASSERT_TRUE(mesh) << mesh.error().message();
    for (int seed = 1; seed <= cases(1); ++seed) {
        SCOPED_TRACE(seed);
        const SoakResult result = soak(*mesh, agents, seconds, static_cast<std::uint64_t>(seed));
        std::cout << result.reached << " goals reached, and " << result.missed << " missed\n";
        EXPECT_GT(result.reached, agents * seconds / 60);
        EXPECT_LE(result.missed, 0.05 * (result.reached + result.missed));
        EXPECT_EQ(result.off_mesh, 0);
        EXPECT_EQ(result.silent, 0);
        EXPECT_LE(result.overlap, 0.01);
    }
}

/// These levels are other people's, and are found as the benchmarks find them.
void expect_to_cope_if_there(const char* name) {
    const char* chosen = std::getenv("BYWAY_DATA");
    const std::filesystem::path file =
        (chosen != nullptr ? chosen : source_folder / "../shared/data") / "levels" / name;
    if (!exists(file)) {
        GTEST_SKIP() << file << " is absent; set BYWAY_DATA to the data's folder";
    }
    expect_to_cope(file, 200, 600);
}

// Many routes here lead through one door that is a body wide.
TEST(Soak, DemoLevel) { expect_to_cope(source_folder / "levels/demo.json", 25, 300); }
TEST(Soak, NavTest) { expect_to_cope_if_there("nav_test.obj"); }
TEST(Soak, Zdm2) { expect_to_cope_if_there("zdm2.glb"); }

}  // namespace
}  // namespace byway::test
