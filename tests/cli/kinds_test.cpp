// The commands on grids, graphs and tile maps.
#include <nlohmann/json.hpp>
#include <numbers>

#include "cli/picture.hpp"
#include "cli/program.hpp"

namespace byway::test {
namespace {

using nlohmann::json;

bool is_dark(Pixel pixel) { return pixel.red < 120 && pixel.blue < 140; }
bool is_blue(Pixel pixel) { return pixel.blue > pixel.red + 50; }

class Kinds : public Program {
  protected:
    void SetUp() override {
        Program::SetUp();
        // A wall with a door at 3,3, and a closed room in the last column.
        write("rooms.map",
              "type octile\nheight 5\nwidth 9\nmap\n...@...@.\n...@...@.\n...@...@.\n.......@.\n...@...@.\n");
        // Three by two tiles, whose top row is rock.
        write("ledge.tmj", R"({"type": "map", "orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 8,
            "tileheight": 8,
            "tilesets": [{"firstgid": 1, "name": "set", "tilecount": 1, "tilewidth": 8, "tileheight": 8}], "layers": [
            {"type": "tilelayer", "name": "rock", "width": 3, "height": 2, "data": [1, 1, 1, 0, 0, 0]},
            {"type": "tilelayer", "name": "bog", "width": 3, "height": 2, "data": [0, 0, 0, 0, 1, 0]}]})");
    }

    json ask(const std::string& arguments) const { return json::parse(output_of(arguments + " --json")); }

    Picture png(const std::string& arguments) const {
        output_of("draw -o a.png --pixels 600x600 " + arguments);
        return Picture(path_of("a.png"));
    }
};

TEST_F(Kinds, AGridPathIsInCells) {
    const json path = ask("path rooms.map --as grid --scale 10 --from 1,2 --to 5,3 --turns-only");
    EXPECT_EQ(path["corners"], json::parse("[[1,2],[2,3],[5,3]]"));
    EXPECT_EQ(path["positions"], json::parse("[[15,25],[25,35],[55,35]]"));
    EXPECT_DOUBLE_EQ(path["length"], 3 + std::numbers::sqrt2);
}

TEST_F(Kinds, FlagsChangeAGridsRules) {
    const std::string route = "path rooms.map --as grid --from 0,0 ";
    EXPECT_EQ(ask(route + "--to 2,2 --diagonals never")["cost"], 4);
    EXPECT_EQ(ask(route + "--to 2,2 --metric chebyshev")["cost"], 2);
    EXPECT_EQ(ask(route + "--to 8,0")["status"], "partial");
    EXPECT_EQ(ask(route + "--to 8,0 --wrap x")["length"], 1);
    EXPECT_EQ(ask(route + "--to 5,0 --unit-size 2")["status"], "partial");
    EXPECT_EQ(ask(route + "--to 5,0 --budget 1")["status"], "out_of_budget");
}

TEST_F(Kinds, EndsOnAGridAreItsCells) {
    EXPECT_EQ(ask("path rooms.map --as grid --from 0,0 --to 1e30,0")["reason"], "goal_unknown");
    EXPECT_TRUE(fails(run("path rooms.map --as grid --from 0.5,0 --to 1,1"), 2, "--from needs a cell"));
    write("q.txt", "0 0 1 1\n0 0 1.5 1\n");
    EXPECT_TRUE(fails(run("path rooms.map --as grid --queries q.txt"), 1, "q.txt: line 2"));
}

TEST_F(Kinds, SavedMapsAnswerAsTheirSourcesDo) {
    for (const auto& [source, route] :
         {std::pair<std::string, std::string>("rooms.map --as grid --diagonals never", " --from 0,0 --to 6,0"),
          {"roads.json", " --from 1 --to 7"}}) {
        EXPECT_EQ(ask("bake -o saved.byway " + source)["hash"], ask("info " + source)["hash"]);
        EXPECT_EQ(ask("path saved.byway" + route), ask(("path " + source).append(route)));
        EXPECT_TRUE(fails(run("info saved.byway --as mesh"), 2, "this is a saved g"));
        EXPECT_TRUE(fails(run("info saved.byway --scale 2"), 2, "--scale needs the source level"));
        write("cut.byway", read("saved.byway").substr(0, 40));
        EXPECT_TRUE(fails(run("info cut.byway"), 1, "cut.byway"));
    }
}

TEST_F(Kinds, WhatMeansNothingForAKindIsRefused) {
    EXPECT_TRUE(fails(run("info rooms.map --as grid --radius 1"), 2, "--unit-size"));
    EXPECT_TRUE(fails(run("info rooms.map --wrap x"), 2, "--wrap is for a grid"));
    EXPECT_TRUE(fails(run("path roads.json --from 1 --to 2 --fast"), 2, "nothing for a graph"));
    EXPECT_TRUE(fails(run("path rooms.map --from 1 --to 2"), 2, "only a graph has ids"));
    EXPECT_TRUE(fails(run("draw rooms.map --as grid -o a.png --range 3"), 2, "--range needs --from"));
    EXPECT_TRUE(fails(run("export rooms.map --as grid -o a.obj"), 2, "export needs a mesh"));
    EXPECT_TRUE(fails(run("sim roads.json"), 2, "sim needs a mesh"));
    EXPECT_TRUE(fails(run("info yard.json --as graph"), 1, "there is no graph"));
    EXPECT_TRUE(fails(run("info square.obj --solid walls"), 1, "LDtk"));
}

TEST_F(Kinds, AGraphsEndsAreIdsOrPositions) {
    const json path = ask("path roads.json --from -3,-4 --to 7");
    EXPECT_EQ(path["ids"], json::parse("[1,4,5,3,7]"));
    EXPECT_EQ(path["start_moved"], 5);
    EXPECT_EQ(ask("path roads.json --from 1 --to 99")["reason"], "goal_unknown");
    write("q.txt", "1 2\n0 0 10 0\n");
    EXPECT_EQ(output_of("path roads.json --queries q.txt"),
              "complete: length 10.00, cost 40.00, 2 corners\ncomplete: length 10.00, cost 40.00, 2 corners\n");
}

TEST_F(Kinds, WhyNamesWhatToChange) {
    const json sealed = ask("why rooms.map --as grid --from 0,0 --to 8,0");
    EXPECT_EQ(sealed["cause"], "solid_cell");
    EXPECT_EQ(sealed["cell"][0], 7);
    EXPECT_EQ(sealed["barriers"].size(), 1U);
    EXPECT_TRUE(says(output_of("why rooms.map --as grid --from 0,0 --to 5,0 --unit-size 2"), "narrow: the gap at 3,3"));
    EXPECT_EQ(ask("why roads.json --from 7 --to 1")["to_id"], 3);
    EXPECT_TRUE(says(output_of("why roads.json --at 10,-6"), "point 6 is disabled"));
    EXPECT_EQ(ask("why roads.json --at 18446744073709551615")["id"].get<std::uint64_t>(), UINT64_MAX);
}

TEST_F(Kinds, LaterTileFlagsWin) {
    const std::string map = "ledge.tmj --as grid --solid rock ";
    EXPECT_EQ(ask("info " + map + "--costly bog=4 --solid bog")["solid_cells"], 4);
    EXPECT_EQ(ask("path " + map + "--solid bog --costly bog=4 --from 0,1 --to 2,1")["cost"], 5);
    EXPECT_EQ(ask("info " + map + "--solid bog --ignore bog")["solid_cells"], 3);
    EXPECT_EQ(ask("info " + map)["parts"][0]["role"], "solid");
    EXPECT_TRUE(says(output_of("info " + map + "--costly bog=4"), "costly (4)"));
}

TEST_F(Kinds, ATileMapIsDrawnAsInItsEditor) {
    for (const std::string& kind : Words{"mesh", "grid"}) {
        const Picture picture = png("ledge.tmj --solid rock --as " + kind);
        EXPECT_TRUE(is_dark(picture.at(0.5, 0.35))) << kind;
        EXPECT_FALSE(is_dark(picture.at(0.5, 0.6))) << kind;
    }
}

TEST_F(Kinds, RangesAndFlowFieldsAreDrawn) {
    EXPECT_EQ(png("rooms.map --as grid").share(is_blue), 0);
    EXPECT_GT(png("rooms.map --as grid --from 5,2 --range 2").share(is_blue), 0.3);
    EXPECT_GT(png("rooms.map --as grid --to 0,0 --flow").share(is_blue), 0.002);
    EXPECT_TRUE(fails(run("draw rooms.map --as grid -o a.png --to 3,0 --flow"), 1, "cell 3,0 is solid"));
}

TEST_F(Kinds, AGraphsPictureHasItsIdsAndAKey) {
    output_of("draw roads.json -o a.svg --from 1 --to 7 --title '<b>'");
    for (const char* words : {">7<", ">2 (×4)<", ">Disabled<", ">One-way<", ">cost 6<", ">Route, cost", "&lt;b&gt;"}) {
        EXPECT_TRUE(says(read("a.svg"), words));
    }
    EXPECT_TRUE(fails(run("draw roads.json -o a.svg --frame 90,90,99,99"), 1, "nothing to draw"));
}

}  // namespace
}  // namespace byway::test
