// The maps and scenarios of Moving AI, which are not part of the project.
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

#include "grid/boards.hpp"

namespace byway::test {
namespace {

Grid read_map(const std::filesystem::path& file) {
    std::ifstream in(file);
    GridDef def = {.diagonals = Diagonals::only_if_no_obstacles};
    std::string word;
    in >> word >> word >> word >> def.region.height >> word >> def.region.width >> word;
    std::vector<std::uint8_t> solid;
    for (char letter = 0; in >> letter;) {
        solid.push_back(std::string_view(".GS").find(letter) == std::string_view::npos ? 1 : 0);
    }
    return *Grid::create(def, solid);
}

bool is_legal(const Grid& grid, std::span<const Cell> cells) {
    for (std::size_t index = 1; index < cells.size(); ++index) {
        const Cell a = cells[index - 1];
        const Cell b = cells[index];
        if (std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)) != 1 || grid.is_solid(b) || grid.is_solid({a.x, b.y}) ||
            grid.is_solid({b.x, a.y})) {
            return false;
        }
    }
    return true;
}

class MovingAi : public testing::TestWithParam<const char*> {};

TEST_P(MovingAi, EveryScenarioIsOptimal) {
    const char* chosen = std::getenv("BYWAY_DATA");
    std::filesystem::path file = chosen != nullptr ? chosen : BYWAY_SOURCE_DIR "/../shared/data";
    file /= std::string("grids/") + GetParam() + ".map";
    if (!exists(file)) {
        GTEST_SKIP() << file << " is absent; set BYWAY_DATA to the data's folder";
    }
    const Grid grid = read_map(file);
    std::ifstream in(file += ".scen");
    std::string word;
    std::getline(in, word);
    GridQuery query;
    Path path;
    Cell start;
    Cell goal;
    int count = 0;
    for (double length = 0; in >> word >> word >> word >> word >> start.x >> start.y >> goal.x >> goal.y >> length;) {
        ASSERT_EQ(query.find_path(grid, start, goal, path), PathStatus::complete) << start << goal;
        // The published lengths are rounded.
        ASSERT_NEAR(path.cost(), length, 0.011 + 1e-5 * length) << start << goal;
        ASSERT_NEAR(path.length(), path.cost(), 1e-6);
        ASSERT_TRUE(path.cells().front() == start && path.cells().back() == goal && is_legal(grid, path.cells()))
            << start << goal;
        ++count;
    }
    EXPECT_TRUE(in.eof());
    EXPECT_GT(count, 100);
}

INSTANTIATE_TEST_SUITE_P(Maps, MovingAi,
                         testing::Values("8room_000", "AR0602SR", "AcrosstheCape", "Aurora", "Berlin_0_256",
                                         "Paris_0_1024", "arena", "brc202d", "den520d", "maze512-4-0", "orz900d",
                                         "random512-10-0"));

}  // namespace
}  // namespace byway::test
