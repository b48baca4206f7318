// Runs each target on its seeds and on its past finds, with any compiler.
#include <gtest/gtest.h>

#include <iostream>

#include "seeds.hpp"

namespace byway::fuzz {

static void PrintTo(const Target& target, std::ostream* out) { *out << target.name; }  // NOLINT

namespace {

class Fuzz : public testing::TestWithParam<Target> {
  protected:
    /// A broken promise aborts, so the input is named first.
    static bool accepts(const Input& input) {
        std::cerr << input.name << '\n';
        return GetParam().run(input.bytes);
    }
};

TEST_P(Fuzz, SeedsAreAcceptedAndPastFindsAreHarmless) {
    const std::vector<Input> seeds = seeds_of(GetParam());
    ASSERT_FALSE(seeds.empty());
    for (const Input& seed : seeds) {
        EXPECT_TRUE(accepts(seed)) << seed.name;
    }
    // Sealing makes that into a file with no chunks, which is an empty mesh.
    EXPECT_EQ(accepts({"nothing", ""}), GetParam().name == "mesh" || GetParam().name == "tile");
    // The name of a find says what must become of it.
    for (const Input& find : finds_of(GetParam())) {
        EXPECT_EQ(accepts(find), !find.name.starts_with("refused_")) << find.name;
    }
}

INSTANTIATE_TEST_SUITE_P(, Fuzz, testing::ValuesIn(targets().begin(), targets().end()));

}  // namespace
}  // namespace byway::fuzz
