// What bake, info, path and why answer, read from their JSON.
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

TEST_F(Answers, A2dLevelHasPointsOfTwoNumbers) {
    EXPECT_EQ(field("path yard.json --from 1,1 --to 4,5", "/corners"), "[[1.0,1.0],[4.0,5.0]]");
    EXPECT_EQ(field("info yard.json", "/bounds/0"), "[0.0,0.0]");
    EXPECT_EQ(field("info yard.json", "/triangles"), "0");
}

TEST_F(Answers, FlagsExcludeAreasAndChangeTheirCosts) {
    const std::string path = "path yard.json --from 4,1 --to 10.5,1";
    EXPECT_NEAR(number(path + " --cost mud=1", "/cost"), 6.5, 1e-6);
    EXPECT_GT(number(path, "/cost"), 10);
    EXPECT_GT(number(path + " --cost mud=1 --exclude mud", "/length"), 12);
}

TEST_F(Answers, APathListsWhereItsLinksLand) {
    for (const std::string& flag : Words{"", " --fast"}) {
        const std::string path = "path yard.json --from 23,2 --to 29,9" + flag;
        EXPECT_EQ(field(path, "/links"), "[2]");
        EXPECT_EQ(field(path, "/corners/2"), "[29.0,8.0]");
    }
}

TEST_F(Answers, InfoCountsObstaclesLinksAndSizes) {
    EXPECT_EQ(field("info yard.json", "/obstacles"), "2");
    EXPECT_EQ(field("info yard.json --add-size 0.6", "/sizes/2/radius"), "0.6");
    EXPECT_TRUE(says(output_of("info yard.json"), "2 links, 1 one-way, 1 switched off"));
}

TEST_F(Answers, ARadiusPicksABakedSizeIfThereIsOne) {
    output_of("bake yard.json -o yard.byway");
    EXPECT_EQ(output_of("info yard.byway --radius 0.9"), output_of("info yard.byway --size 1"));
    EXPECT_EQ(field("info yard.byway --radius 0.7", "/sizes/0/radius"), "0.7");
    const std::string through_the_door = "path yard.byway --from 10.5,3.6 --to 13.5,3.6";
    EXPECT_NEAR(number(through_the_door, "/length"), 3, 1e-6);
    EXPECT_GT(number(through_the_door + " --size 1", "/length"), 15);
}

TEST_F(Answers, WhyNamesTheCauseAndThePlace) {
    const std::string route = "why demo.json --from -14,0,9 --to -6,0,6 --radius 0.5";
    EXPECT_EQ(field(route, "/cause"), R"("narrow")");
    EXPECT_NEAR(number(route, "/measured"), 0.9, 0.05);
    EXPECT_NEAR(number(route, "/position/0"), -9.5, 0.5);
    EXPECT_EQ(field("why yard.json --at 1,1", "/cause"), R"("none")");
    EXPECT_EQ(field("why yard.json --at 31,8", "/name"), R"("barrel")");
    EXPECT_EQ(field("why yard.json --at 18,3 --exclude water", "/area"), R"("water")");
    EXPECT_TRUE(output_of("why yard.json --at 31,8").starts_with("obstacle: "));
}

TEST_F(Answers, GeneratedLinksCrossAGapUpToTheWidthAskedFor) {
    write("gap.json", R"({"byway": 1, "space": "3d", "geometry": [
        {"box": [[0, -1, 0], [5, 0, 5]]}, {"box": [[6.5, -1, 0], [12, 0, 5]]}]})");
    const std::string path = "path gap.json --from 1,0,2 --to 10,0,2";
    EXPECT_EQ(field(path, "/status"), R"("partial")");
    EXPECT_EQ(field(path + " --jumps", "/status"), R"("complete")");
    EXPECT_EQ(field(path + " --max-gap 1", "/status"), R"("partial")");
}

TEST_F(Answers, AnExportedMeshIsTheShrunkGround) {
    for (const std::string& name : Words{"a.obj", "a.glb"}) {
        output_of("export square.obj --radius 1 -o " + name);
        EXPECT_NEAR(number("info " + name, "/bounds/0/0"), 1, 0.05);
        EXPECT_NEAR(number("info " + name, "/bounds/1/2"), 9, 0.05);
    }
}

}  // namespace
}  // namespace byway::test
