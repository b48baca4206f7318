// The commands on side-scrollers.
#include <nlohmann/json.hpp>

#include "cli/picture.hpp"
#include "cli/program.hpp"

namespace byway::test {
namespace {

using nlohmann::json;

class Side : public Program {
  protected:
    void SetUp() override {
        Program::SetUp();
        // Ten by two tiles of 8 pixels, with a pit of 4 in the bottom row.
        write("pit.tmj", R"({"type": "map", "orientation": "orthogonal", "width": 10, "height": 2, "tilewidth": 8,
            "tileheight": 8,
            "tilesets": [{"firstgid": 1, "name": "set", "tilecount": 1, "tilewidth": 8, "tileheight": 8}], "layers": [
            {"type": "tilelayer", "name": "walls", "width": 10, "height": 2,
             "data": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1]}]})");
    }

    /// Two floors at height 0, with a gap that starts at x = 10.
    void write_gap(double gap, const std::string& more = "") const {
        json scene = json::parse(R"({"byway": 1, "space": "side",
            "body": {"width": 0.6, "height": 1.6, "run_speed": 6, "jump_speed": 12, "gravity": 30},
            "geometry": [{"box": [[0, -1], [10, 0]]}, {"box": [[0, -1], [30, 0]]}])" +
                                 more + "}");
        scene["geometry"][1]["box"][0][0] = 10 + gap;
        write("gap.json", scene.dump());
    }

    json ask(const std::string& arguments) const { return json::parse(output_of(arguments + " --json")); }
};

TEST_F(Side, APathHasLegsAndCostsSeconds) {
    write_gap(4);
    const json path = ask("path gap.json --from 1,0 --to 25,0");
    EXPECT_EQ(path["status"], "complete");
    EXPECT_EQ(path["legs"], json::parse(R"(["walk", "jump", "walk"])"));
    EXPECT_NEAR(path["cost"], 24.0 / 6, 0.16);
}

TEST_F(Side, WhyMeasuresTheGap) {
    write_gap(6);
    EXPECT_EQ(ask("path gap.json --from 1,0 --to 25,0")["status"], "partial");
    const json why = ask("why gap.json --from 1,0 --to 25,0");
    EXPECT_EQ(why["cause"], "gap");
    EXPECT_NEAR(why["measured"], 6, 0.01);
    EXPECT_NEAR(why["needed"], ask("info gap.json")["widest_gap"], 0.01);
    EXPECT_EQ(ask("why gap.json --at 5,-0.9")["cause"], "inside_solid");
}

TEST_F(Side, FlagsWinOverTheScenesBody) {
    write_gap(6);
    EXPECT_EQ(ask("path gap.json --from 1,0 --to 25,0 --run-speed 8")["status"], "complete");
    EXPECT_EQ(ask("path gap.json --from 1,0 --to 25,0 --air-jumps 1")["status"], "complete");
    EXPECT_EQ(ask("info gap.json --gravity 20")["body"]["gravity"], 20);
}

TEST_F(Side, ASavedMapAnswersAsItsSourceDoes) {
    const json baked = ask("bake cliffs.json -o cliffs.byway");
    EXPECT_EQ(ask("info cliffs.byway")["hash"], baked["hash"]);
    EXPECT_EQ(ask("path cliffs.byway --from 1,0 --to 2,8"), ask("path cliffs.json --from 1,0 --to 2,8"));
    EXPECT_EQ(run("info cliffs.byway --gravity 10").status, 2);
}

TEST_F(Side, ATileMapHasABodyInTiles) {
    const std::string route = "path pit.tmj --as jump --from 4,8 --to 76,8 ";
    EXPECT_EQ(ask(route)["status"], "complete");
    EXPECT_TRUE(says(run(route).err, "0.6 by 0.9 tiles"));
    EXPECT_EQ(ask(route + "--in-tiles --jump-distance 3")["status"], "partial");
    EXPECT_EQ(ask(route + "--jump-distance 36")["status"], "complete");
}

TEST_F(Side, AgentsArriveWithTheSameBitsOnAnyThreads) {
    const json one = ask("sim cliffs.json --threads 1 --trace t.csv --every 60");
    EXPECT_EQ(one["arrived"], 2);
    EXPECT_EQ(ask("sim cliffs.json --threads 3")["hash"], one["hash"]);
    EXPECT_TRUE(read("t.csv").starts_with("t,agent,x,y,travel\n0.000000,0,1,0,"));
}

TEST_F(Side, ThePictureShowsTheRoute) {
    write_gap(4);
    const auto share_of_route = [&](const std::string& ends) {
        output_of("draw gap.json -o a.png --pixels 600x400 --no-arcs " + ends);
        return Picture(path_of("a.png")).share([](Pixel it) { return it.red > it.green + 80; });
    };
    EXPECT_GT(share_of_route("--from 1,0 --to 25,0"), share_of_route("") + 0.002);
}

TEST_F(Side, BadBodiesAndStartsAreNamed) {
    write_gap(4, R"(, "agents": [{"position": [5, -0.8], "goal": [1, 0]}])");
    EXPECT_TRUE(fails(run("info gap.json --gravity 0"), 1, "gravity"));
    EXPECT_TRUE(fails(run("sim gap.json"), 1, "agents[0]: at 5,-0.8 the body is inside a solid"));
    EXPECT_TRUE(fails(run("info gap.json --jump-height 2"), 2, "go together"));
    EXPECT_TRUE(fails(run("info gap.json --radius 1"), 2, "means nothing for a jump map"));
    EXPECT_TRUE(fails(run("info square.obj --as jump"), 1, "'side' scene"));
}

}  // namespace
}  // namespace byway::test
