// A game that links only byway::runtime, and is given a level that the program has baked.
#include <gtest/gtest.h>

#include <fstream>
#include <iterator>
#include <vector>

#include "byway/crowd.hpp"
#include "byway/edit.hpp"
#include "byway/query.hpp"

namespace byway::test {
namespace {

TEST(Runtime, LoadsEditsSearchesAndWalksWithoutTheBaker) {
    std::ifstream file(BYWAY_BAKED_DEMO, std::ios::binary);
    const std::vector<char> bytes{std::istreambuf_iterator<char>(file), {}};
    Result<NavMesh> mesh = NavMesh::load(std::as_bytes(std::span(bytes)));
    ASSERT_TRUE(mesh) << mesh.error().message();
    const Vec3 yard = {-14, 0, 9};
    const Vec3 tower = {-15, 6.6, -6};

    MeshEdit edit(*mesh);
    const int broad = edit.add_size(0.6);
    ASSERT_TRUE(edit.apply());
    EXPECT_EQ(MeshQuery().find_path(*mesh, yard, tower).status(), PathStatus::complete);
    EXPECT_EQ(MeshQuery().find_path(*mesh, yard, tower, {.filter = {.size = broad}}).status(), PathStatus::partial);

    Crowd crowd;
    const AgentId agent = crowd.add({.position = yard});
    crowd.set_destination(agent, {.goal = tower});
    for (int step = 0; step < 600 && crowd.travel(agent) == Travel::moving; ++step) {
        crowd.step(*mesh, 0.1);
    }
    EXPECT_EQ(crowd.travel(agent), Travel::arrived);
}

}  // namespace
}  // namespace byway::test
