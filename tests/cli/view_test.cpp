// The editor's page, made from a stand-in for its template, and the gallery.
#include <filesystem>
#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace byway::test {
namespace {

using nlohmann::json;

const std::string before = R"(<p>null</p><script type="application/json" id="byway-level">)";
const std::string after = "</script><p>end</p>";

std::string from_base64(std::string_view text) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    std::size_t bits = 0;
    int count = 0;
    for (const char letter : text.substr(0, text.find('='))) {
        bits = bits << 6 | digits.find(letter);
        count += 6;
        if (count >= 8) {
            count -= 8;
            bytes += static_cast<char>(bits >> count);
        }
    }
    return bytes;
}

class View : public Program {
  protected:
    void SetUp() override {
        Program::SetUp();
        write("byway-editor.html", before + "null" + after);
        write("rooms.map", "type octile\nheight 3\nwidth 7\nmap\n...@...\n.T.@...\n.......\n");
    }

    Outcome view(const std::string& arguments) const { return run("view " + arguments, "export BYWAY_EDITOR=."); }

    /// Writes the page's files to an empty folder, and returns the path of the one to open.
    std::string unpacked(const std::string& arguments) const {
        const Outcome outcome = view(arguments + " -o page.html");
        EXPECT_EQ(outcome.out, "page.html\n") << outcome.err;
        const std::string page = read("page.html");
        EXPECT_TRUE(page.starts_with(before) && page.ends_with(after));
        const std::string text = page.substr(before.size(), page.size() - before.size() - after.size());
        EXPECT_EQ(text.find_first_of("<>&"), std::string::npos);
        const json level = json::parse(text);
        std::filesystem::remove_all(path_of("out"));
        std::filesystem::create_directory(path_of("out"));
        for (const json& file : level.at("files")) {
            write("out/" + file.at("name").get<std::string>(), from_base64(file.at("base64").get<std::string>()));
        }
        return "out/" + level.at("name").get<std::string>();
    }

    json ask(const std::string& arguments) const { return json::parse(output_of(arguments + " --json")); }
};

TEST_F(View, ThePagesLevelGivesTheMapThatBakeWould) {
    write("pit.json", R"({"orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "name": "t", "tilewidth": 8, "tileheight": 8, "tilecount": 1}],
        "layers": [{"type": "tilelayer", "name": "walls", "width": 2, "height": 1, "data": [0, 1]}]})");
    for (const std::string input :
         {"square.obj",
          "square.obj --scale 0.7 --radius 0.3 --two-sided --add-size 0.5,2 --volume 0,-1,0,5,1,5",
          "demo.json --ignore props --keep-from 1,0,4 --height 1.5 --up y",
          "yard.json --climb 0.3 --radius 0.2",
          "yard.json --volume 0,0,9,9",
          "rooms.map",
          "rooms.map --scale 0.1 --radius 0.01",
          "rooms.map --as grid --scale 0.3 --diagonals never --wrap x",
          "village.tmx --radius 3 --ignore cart",
          "village.tmx --costly mud=3 --scale 0.5",
          "village.tmx --as grid --costly mud=2 --metric manhattan",
          "village.json --costly mud=5",
          "village.json --as grid",
          "pit.json",
          "tactics.json --as mesh",
          "tactics.json --wrap y",
          "roads.json --scale 2",
          "caves.ldtk --as jump",
          "cliffs.json --air-jumps 1 --rate 50",
          "caves.ldtk --as jump --in-tiles --jump-height 2 --jump-distance 4 --rate 30"}) {
        const std::string scene = unpacked(input);
        EXPECT_TRUE(scene.ends_with(".json"));
        EXPECT_EQ(ask("info " + scene).at("hash"), ask("bake -o a.byway " + input).at("hash")) << input;
    }
}

TEST_F(View, GeneratedLinksAreWrittenIntoTheScene) {
    const std::string route = " --from -15,6.6,-6 --to 6,0,2";
    EXPECT_EQ(ask("path " + unpacked("demo.json --jumps") + route).at("corners"),
              ask("path demo.json --jumps" + route).at("corners"));
}

TEST_F(View, WhatNeedsNoChangeGoesInAsItIs) {
    output_of("bake square.obj -o square.byway");
    write("a.mesh", "mesh\n2\n3 1\n0 0 2 0 -1\n1 0 2 0 -1\n0 1 2 0 -1\n3 0 1 2 -1 -1 -1\n");
    for (const char* name : {"village.json", "square.byway", "a.mesh"}) {
        EXPECT_EQ(read(unpacked(name)), read(name));
    }
    EXPECT_TRUE(fails(view("square.byway --radius 0.2"), 2, "takes no settings"));
}

TEST_F(View, NamesStayText) {
    write("<!--a&b>.obj", square);
    EXPECT_EQ(unpacked("'<!--a&b>.obj'"), "out/<!--a&b>.json");
    EXPECT_EQ(view("out/../square.obj").out, "square.html\n");
}

TEST_F(View, BadInputGivesNoPage) {
    write("cut.byway", "BYWAY");
    const Words at_first = files();
    EXPECT_TRUE(fails(view("none.obj"), 1, "none.obj: cannot be opened"));
    EXPECT_TRUE(fails(view("cut.byway"), 1, "cut.byway"));
    EXPECT_TRUE(fails(view("square.obj --as grid"), 1, "it has no cells"));
    EXPECT_TRUE(fails(view("square.obj --slope 100"), 1, "slope"));
    EXPECT_TRUE(fails(view("square.obj -o yard.json"), 2, "must end in .html"));
    EXPECT_TRUE(fails(run("view square.obj", "export BYWAY_EDITOR=none.html"), 1, "./dev view"));
    EXPECT_TRUE(fails(run("view square.obj", "export BYWAY_EDITOR=yard.json"), 1, "not the editor's page"));
    EXPECT_EQ(files(), at_first);
}

std::string typed(const json& place) {
    const std::string text = place.dump();
    return place.is_array() ? text.substr(1, text.size() - 2) : text;
}

TEST_F(View, TheGalleryHasRoutesAndRunsWithoutTrouble) {
    for (const std::string name :
         {"demo", "bridge", "hops", "door", "cover", "yard", "village", "tactics", "roads", "cliffs", "crowd"}) {
        const std::string file = name + ".json";
        const json shown = json::parse(read(file)).at("view");
        const std::string route = " --from " + typed(shown.at("from")) + " --to " + typed(shown.at("to"));
        EXPECT_EQ(ask(("path " + file).append(route)).at("status"), "complete") << name;
        output_of("draw --pixels 800x500 -o a.svg " + file);
        EXPECT_TRUE(says(read("a.svg"), shown.at("title").get<std::string>()));
        if (name != "roads") {
            const Outcome outcome = run("sim " + file + (name == "crowd" ? " --seconds 1" : ""));
            EXPECT_EQ(outcome.err, "") << name;
        }
    }
}

}  // namespace
}  // namespace byway::test
