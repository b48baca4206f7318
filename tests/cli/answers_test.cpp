// What bake, info and path answer, read from their JSON.
#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace byway::test {
namespace {

class Answers : public Program {
  protected:
    /// The value at a JSON pointer in the command's output, as JSON text.
    std::string field(const std::string& arguments, const std::string& pointer) const {
        return nlohmann::json::parse(output_of(arguments + " --json")).at(nlohmann::json::json_pointer(pointer)).dump();
    }

    double number(const std::string& arguments, const std::string& pointer) const {
        return std::stod(field(arguments, pointer));
    }
};

TEST_F(Answers, InfoGivesTheLevelsFigures) {
    EXPECT_EQ(field("info square.obj", "/triangles"), "2");
    EXPECT_EQ(field("info square.obj --scale 2", "/bounds"), "[[0.0,0.0,0.0],[20.0,0.0,20.0]]");
    EXPECT_NEAR(number("info square.obj", "/walkable_area"), 9.2 * 9.2, 1);
}

TEST_F(Answers, FlagsWinOverTheScenesBakeBlock) {
    write("room.json", R"({"byway": 1, "space": "3d", "bake": {"radius": 1, "height": 2.5},
                           "geometry": [{"model": "square.obj"}]})");
    EXPECT_EQ(number("info room.json --radius 0.5", "/settings/radius"), 0.5);
    EXPECT_EQ(number("info room.json --radius 0.5", "/settings/height"), 2.5);
}

TEST_F(Answers, ABakedFileAnswersAsItsSourceDoes) {
    EXPECT_GT(number("bake demo.json -o demo.byway", "/seconds"), 0);
    EXPECT_EQ(field("info demo.byway", "/hash"), field("info demo.json", "/hash"));
    EXPECT_EQ(output_of("path demo.byway --queries demo.queries --json"),
              output_of("path demo.json --queries demo.queries --json"));
}

TEST_F(Answers, ThreadsDoNotChangeTheFile) {
    output_of("bake demo.json -o one.byway --threads 1");
    output_of("bake demo.json -o three.byway --threads 3");
    EXPECT_TRUE(read("one.byway") == read("three.byway"));
}

TEST_F(Answers, ABakedFileTakesAnotherRadiusAndNoOtherSetting) {
    output_of("bake square.obj -o a.byway");
    EXPECT_NEAR(number("info a.byway --radius 1", "/walkable_area"), 8 * 8, 1);
    EXPECT_TRUE(fails(run("info a.byway --radius 1.5"), 1, "max_radius"));
    EXPECT_TRUE(fails(run("info a.byway --height 2"), 2, "--height needs the source level"));
}

TEST_F(Answers, PointsKeepTheFilesAxesAndMayBeNegative) {
    write("z.obj", "v -9 -9 2\nv 9 -9 2\nv 9 9 2\nv -9 9 2\nf 1 2 3 4\n");
    const std::string path = "path z.obj --up z --from -3,-4,2 --to 3,4,2";
    EXPECT_NEAR(number(path, "/length"), 10, 1e-6);
    EXPECT_NEAR(number(path, "/corners/0/1"), -4, 1e-6);
    EXPECT_NEAR(number(path, "/corners/1/2"), 2, 0.01);
}

TEST_F(Answers, APathThatIsNotFoundIsAnAnswer) {
    const std::string path = "path square.obj --from 50,0,0 --to 5,0,5";
    EXPECT_EQ(field(path, "/status"), R"("invalid")");
    EXPECT_EQ(field(path, "/reason"), R"("start_off_map")");
    EXPECT_EQ(field(path, "/corners"), "[]");
}

TEST_F(Answers, TheDemoRoutesAreCompleteUntilTheBodyIsWiderThanTheDoors) {
    const std::string answers = output_of("path demo.json --queries demo.queries");
    EXPECT_TRUE(answers.starts_with("complete"));
    EXPECT_FALSE(says(answers, "partial") || says(answers, "invalid") || says(answers, "moved")) << answers;
    EXPECT_TRUE(output_of("path demo.json --queries demo.queries --radius 0.5").starts_with("partial"));
}

}  // namespace
}  // namespace byway::test
