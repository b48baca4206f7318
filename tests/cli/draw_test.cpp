// What pictures show: the pixels of a PNG, and the text of an SVG.
#include "cli/picture.hpp"
#include "cli/program.hpp"

namespace byway::test {
namespace {

bool is_first_storey(Pixel pixel) { return pixel.blue > pixel.red + 60 && pixel.blue > pixel.green; }
bool is_second_storey(Pixel pixel) { return pixel.green > pixel.blue + 50 && pixel.red > pixel.green; }
bool is_route(Pixel pixel) { return pixel.red > pixel.green + 120; }

class Draw : public Program {
  protected:
    void SetUp() override {
        Program::SetUp();
        // A balcony over the corner with the least x and z.
        write("balcony.obj", std::string(square) + "v 0 3 0\nv 0 3 5\nv 5 3 5\nv 5 3 0\nf 5 6 7 8\n");
    }

    Picture png(const std::string& arguments) const {
        output_of("draw -o a.png --pixels 500x500 " + arguments);
        return Picture(path_of("a.png"));
    }

    std::string svg(const std::string& arguments) const {
        output_of("draw -o a.svg --pixels 800 " + arguments);
        return read("a.svg");
    }
};

TEST_F(Draw, APictureHasTheSizeAskedFor) {
    const Picture picture = png("square.obj --pixels 320x240");
    EXPECT_EQ(picture.width(), 320);
    EXPECT_EQ(picture.height(), 240);
}

TEST_F(Draw, EachStoreyHasItsColourAndThePlanIsNotMirrored) {
    const Picture picture = png("balcony.obj --view top");
    EXPECT_TRUE(is_second_storey(picture.at(0.35, 0.35)));
    EXPECT_TRUE(is_first_storey(picture.at(0.65, 0.35)));
    EXPECT_TRUE(is_first_storey(picture.at(0.35, 0.65)));
}

TEST_F(Draw, ChoosingAStoreyTakesOffWhatIsAbove) {
    EXPECT_TRUE(is_first_storey(png("balcony.obj --view top --storey 1").at(0.35, 0.35)));
    EXPECT_TRUE(fails(run("draw balcony.obj -o a.png --storey 3"), 1, "the level has 2 storeys"));
}

TEST_F(Draw, AStillOfARunShowsTheTrailBehindAndTheRouteAhead) {
    write("run.json", R"({"byway": 1, "space": "2d", "geometry": [{"box": [[0, 0], [10, 4]]}], "seconds": 4,
                          "agents": [{"position": [1, 2], "goal": [9, 2], "radius": 0.5, "speed": 1}]})");
    const auto still = [&](const std::string& flags) {
        output_of("sim run.json --picture a.png --pixels 800x500 " + flags);
        return Picture(path_of("a.png"));
    };
    const auto is_trail = [](Pixel pixel) { return pixel.blue > pixel.red + 50 && pixel.green < 150; };
    const auto is_arrived = [](Pixel pixel) { return pixel.red < 30 && pixel.green > pixel.blue + 30; };
    const Picture half_way = still("");
    EXPECT_GT(half_way.share(is_route), 0.01);
    EXPECT_EQ(half_way.share(is_arrived, 0.4), 0);
    const Picture end = still("--seconds 12");
    EXPECT_EQ(end.share(is_route), 0);
    EXPECT_GT(end.share(is_trail, 0.05), 0);
    EXPECT_GT(end.share(is_arrived, 0.4), 0.005);
}

TEST_F(Draw, TheRouteShowsOnlyWhenAskedFor) {
    EXPECT_EQ(png("square.obj").share(is_route), 0);
    EXPECT_GT(png("square.obj --from 1,0,1 --to 9,0,9").share(is_route), 0.002);
}

TEST_F(Draw, JoinedGroundHasNoCracksWhenSeenFromTheSide) {
    write("step.json", R"({"byway": 1, "space": "3d", "geometry": [
        {"box": [[0, -1, 0], [10, 0, 10]]}, {"box": [[0, 0, 0], [10, 0.3, 5]]}]})");
    output_of("bake step.json -o step.byway");
    EXPECT_EQ(png("step.byway --yaw 0").share(is_first_storey, 0.1), 1);
}

TEST_F(Draw, PanelsNameEveryStorey) {
    const std::string picture = svg("demo.json --panels");
    for (const char* caption : {"Storey 1, y = 0", "Storey 2, y = 3", "Storey 3, y = 6.6"}) {
        EXPECT_TRUE(says(picture, std::string(R"("bold">)") + caption + "</text>"));
    }
}

TEST_F(Draw, UsersWordsStayTextInAnSvg) {
    write("named.json", R"({"byway": 1, "space": "3d", "areas": {"<i>mud</i>": 2},
                            "geometry": [{"model": "square.obj", "area": "<i>mud</i>"}]})");
    const std::string picture = svg("named.json --colour area --title '<b>R&D</b> château\x01\xFF'");
    EXPECT_TRUE(says(picture, ">&lt;b&gt;R&amp;D&lt;/b&gt; château"));
    EXPECT_TRUE(says(picture, ">&lt;i&gt;mud&lt;/i&gt;</text>"));
    for (const char* not_xml : {"<b>", "<i>", "\x01", "\xFF"}) {
        EXPECT_FALSE(says(picture, not_xml));
    }
}

TEST_F(Draw, ALevelWithNothingWalkableIsStillDrawn) {
    EXPECT_TRUE(says(svg("square.obj --radius 6"), "nothing is walkable</text>"));
}

TEST_F(Draw, AMapLooksAsItsFileDoes) {
    write("a.map", "type octile\nheight 2\nwidth 2\nmap\n@.\n..\n");
    const Picture as_written = png("a.map");
    EXPECT_FALSE(is_first_storey(as_written.at(0.35, 0.35)));
    EXPECT_TRUE(is_first_storey(as_written.at(0.35, 0.65)));
    EXPECT_TRUE(is_first_storey(png("a.map --y-axis up").at(0.35, 0.35)));
    EXPECT_EQ(run("bake a.map -o a.byway").status, 0);
    EXPECT_TRUE(is_first_storey(png("a.byway").at(0.35, 0.65)));
    EXPECT_FALSE(is_first_storey(png("a.byway").at(0.35, 0.35)));
}

TEST_F(Draw, TheKeyListsAreasObstaclesAndLinks) {
    const std::string picture = svg("yard.json --from 2,2 --to 33,9");
    for (const std::string& label : Words{"mud", "Blocked", "Obstacle", "Link", "Link, off", "By a link"}) {
        EXPECT_TRUE(says(picture, ">" + label + "</text>"));
    }
    EXPECT_FALSE(says(picture, "not attached"));
}

TEST_F(Draw, ALinkToNowhereIsShownNearTheLevel) {
    write("far.json", R"({"byway": 1, "space": "2d", "geometry": [{"box": [[0, 0], [5, 5]]}],
                          "links": [{"from": [1, 1], "to": [1e8, 1]}]})");
    EXPECT_TRUE(says(svg("far.json"), ">Link, not attached</text>"));
}

}  // namespace
}  // namespace byway::test
