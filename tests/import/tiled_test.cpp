// Tiled's encodings, orientations, shapes and shared files, and what can be wrong with them.
#include <cmath>
#include <numbers>

#include "import/tile_maps.hpp"

namespace byway::test {
namespace {

Gids walls() { return {1, 0, 0, 0, 0, 0x80000002, 2, 0, 0, 0, 0, 3}; }
std::string plain() { return tmx(4, 3, tileset() + layer("Walls", walls())); }
std::string json_tileset() {
    return R"({"firstgid": 1, "name": "set", "tilewidth": 16, "tileheight": 16, "tilecount": 8})";
}
std::string infinite() { return R"(orientation="orthogonal" tilewidth="16" tileheight="16" infinite="1")"; }
std::string isometric() { return R"(orientation="isometric" tilewidth="32" tileheight="16")"; }

std::string with_data(const std::string& attributes, const std::string& data) {
    return tmx(4, 3, tileset() + "<layer name=\"Walls\"><data " + attributes + ">\n   " + data + "\n  </data></layer>");
}

std::string with_packed(const std::string& compression, const std::string& data) {
    return with_data(R"(encoding="base64" compression=")" + compression + "\"", data);
}

/// `fields` are those of its one layer.
std::string tmj(const std::string& fields, const std::string& tilesets = json_tileset()) {
    return R"({"type": "map", "orientation": "orthogonal", "width": 4, "height": 3, "tilewidth": 16, "tileheight": 16,
        "tilesets": [)" +
           tilesets + R"(], "layers": [{"name": "Walls", )" + fields + "}]}";
}

std::string chunk(int x, int y, const Gids& gids) {
    return "<chunk x=\"" + std::to_string(x) + "\" y=\"" + std::to_string(y) + R"(" width="2" height="2">)" +
           csv(gids) + "</chunk>";
}

std::string in_chunks(const std::string& chunks) {
    return tmx(30, 20, tileset() + R"(<layer name="Walls"><data encoding="csv">)" + chunks + "</data></layer>",
               infinite());
}

testing::AssertionResult is_same(std::string_view name, const std::string& text) {
    static const std::uint64_t grid = grid_of(read("same.tmx", plain())).hash();
    static const std::uint64_t mesh = mesh_of(read("same.tmx", plain())).hash();
    if (grid_of(read(name, text)).hash() == grid && mesh_of(read(name, text)).hash() == mesh) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << picture(read(name, text)) << " from " << text;
}

/// The bounds of the solids alone.
testing::AssertionResult has_solids(const std::string& text, Vec3 min, Vec3 max, std::string_view name = "a.tmx") {
    const Rules rules = {{"Walls", TileRole::floor}};
    return has_bounds(read(name, text, {.tile_rules = rules}), min, max);
}

TEST(Tiled, CellsAreTheMapsAndPositionsAreItsPixels) {
    EXPECT_EQ(picture(read("a.tmx", plain())), "#.../.##./...#");
    const Grid grid = grid_of(read("a.tmx", plain(), {.scale = 0.5}));
    EXPECT_TRUE(is_near(grid.position({3, 1}), {28, 12}));
    EXPECT_EQ(grid.def().diagonals, Diagonals::only_if_no_obstacles);
    const NavMesh mesh = mesh_of(read("a.tmx", plain(), {.scale = 0.5}));
    EXPECT_DOUBLE_EQ(mesh.info().walkable_area, 8 * 64);
    EXPECT_EQ(mesh.info().islands, 2U);
}

TEST(Tiled, EveryEncodingGivesTheSameGridAndMesh) {
    std::string elements;
    for (const std::uint32_t gid : walls()) {
        elements += gid == 0 ? "<tile/>" : "<tile gid=\"" + std::to_string(gid) + "\"/>";
    }
    EXPECT_TRUE(is_same("a.tmx", with_data("", elements)));
    for (const std::string compression : {"", "zlib", "gzip", "zstd"}) {
        const std::string data = packed(walls(), compression);
        EXPECT_TRUE(is_same("a.tmx", with_packed(compression, data)));
        const std::string fields = R"("type": "tilelayer", "encoding": "base64", "compression": "HOW", "data": "DATA")";
        EXPECT_TRUE(is_same("a.tmj", tmj(replaced(replaced(fields, "HOW", compression), "DATA", data))));
    }
    const std::string listed = tmj(R"("type": "tilelayer", "visible": false, "data": [)" + csv(walls()) + "]");
    EXPECT_TRUE(is_same("a.TMJ", listed));
    EXPECT_TRUE(is_same("a.json", listed));
    EXPECT_TRUE(
        is_same("a.tmx", in_chunks(chunk(2, 2, {0, 3, 0, 0}) + chunk(0, 0, {1, 0, 0, 2}) + chunk(2, 0, {0, 0, 2, 0}))));
    EXPECT_TRUE(
        is_same("a.tmj", tmj(R"("type": "tilelayer", "chunks": [{"x": 0, "y": 0, "width": 4, "height": 3, "data": [)" +
                             csv(walls()) + "]}]")));
}

TEST(Tiled, TextMayBeSavedInAnyWay) {
    EXPECT_TRUE(is_same("a.tmx", "\xEF\xBB\xBF" + plain()));
    EXPECT_TRUE(is_same("a.tmx", as_utf16(plain())));
    EXPECT_TRUE(
        is_same("a.tmx", with_data(R"(encoding="csv")", "1,0,0,0,\r\n0, 2,2,0,\r\n<!-- 7, --><![CDATA[0,0,0,3]]>")));
    EXPECT_TRUE(is_same("a.tmx", replaced(plain(), "<map ", "<!DOCTYPE map SYSTEM \"map.dtd\">\n<map ")));
    const Rules rules = {{"Mauern & T\xC3\xBCren"}};
    for (const std::string_view name : {"Mauern &amp; T&#252;ren", "Mauern &amp; T\xFCren"}) {
        EXPECT_EQ(picture(read("a.tmx", replaced(plain(), "Walls", name), {.tile_rules = rules})), "#.../.##./...#");
    }
}

TEST(Tiled, AnInfiniteMapSpansItsTiles) {
    const std::string text = in_chunks(chunk(-2, -2, {0, 1, 0, 0}) + chunk(0, 0, {0, 1, 0, 0}));
    const Level level = read("a.tmx", text);
    EXPECT_EQ(grid_of(level).def().region, (CellRect{-1, -2, 3, 3}));
    EXPECT_EQ(picture(level), "#../.../..#");
    EXPECT_TRUE(has_bounds(level, {-16, -32}, {32, 16}));
}

TEST(Tiled, AnInfiniteMapMovesWithItsFirstLayer) {
    const std::string text =
        replaced(in_chunks(chunk(0, 0, {1, 0, 0, 1})), "<layer ", R"(<layer offsetx="64" offsety="-32" )");
    const Level level = read("a.tmx", text);
    EXPECT_EQ(grid_of(level).def().region, (CellRect{4, -2, 2, 2}));
    EXPECT_EQ(picture(level), "#./.#");
    EXPECT_TRUE(has_bounds(level, {64, -32}, {96, 0}));
}

TEST(Tiled, ARaisedLayerAddsNoGroundToAnInfiniteMap) {
    const std::string roof = R"(<layer name="Roof" offsety="-16"><data encoding="csv">)" + chunk(0, 0, {1, 1, 1, 1});
    const std::string text = replaced(in_chunks(chunk(0, 0, {1, 0, 0, 1})), "</map>", roof + "</data></layer></map>");
    EXPECT_EQ(picture(read("a.tmx", text)), "#./.#");
}

TEST(Tiled, FloorsOutsideTheMapAreInTheGridAsInTheMesh) {
    const std::string yard = objects("Ground", R"(<object x="-32" y="0" width="32" height="16"/>)");
    const std::string text = tmx(2, 1, tileset() + layer("Ground", {1, 1}, R"(offsetx="16")") + yard);
    Level level = read("a.tmx", text, {.tile_rules = Rules{{"Ground", TileRole::floor}}});
    EXPECT_EQ(picture(level), "..#..");
    EXPECT_DOUBLE_EQ(mesh_of(std::move(level)).info().walkable_area, 4 * 256);
}

TEST(Tiled, ATilesetsFileMayCountTooFewTiles) {
    write("grown.tsx", tileset());
    const Level level =
        read("a.tmx", tmx(2, 1, R"(<tileset firstgid="1" source="grown.tsx"/>)" + layer("Walls", {9, 0})));
    EXPECT_EQ(picture(level), "#.");
    EXPECT_TRUE(says(warnings(level), "more than the 8 tiles of the tileset 'set'"));
}

/// Where the editor draws the middle of a tile of 32 by 16 pixels.
struct Layout {
    std::string attributes;
    Vec3 (*middle)(int column, int row);
    double tile_area;
};

std::vector<Layout> layouts() {
    const auto staggered = [](const std::string& kind, const std::string& axis, const std::string& index) {
        return R"(tilewidth="32" tileheight="16" hexsidelength="8" orientation=")" + kind + "\" staggeraxis=\"" + axis +
               "\" staggerindex=\"" + index + "\"";
    };
    return {{R"(tilewidth="32" tileheight="16")", [](int x, int y) { return Vec3{32. * x + 16, 16. * y + 8}; }, 512},
            {isometric(), [](int x, int y) { return Vec3{16. * (x - y + 7), 8. * (x + y + 1)}; }, 256},
            {staggered("staggered", "y", "odd"),
             [](int x, int y) { return Vec3{32. * x + 16 + 16 * (y % 2), 8. * y + 8}; }, 256},
            {staggered("staggered", "y", "even"),
             [](int x, int y) { return Vec3{32. * x + 32 - 16 * (y % 2), 8. * y + 8}; }, 256},
            {staggered("staggered", "x", "odd"),
             [](int x, int y) { return Vec3{16. * x + 16, 16. * y + 8 + 8 * (x % 2)}; }, 256},
            {staggered("staggered", "x", "even"),
             [](int x, int y) { return Vec3{16. * x + 16, 16. * y + 16 - 8 * (x % 2)}; }, 256},
            {staggered("hexagonal", "y", "odd"),
             [](int x, int y) { return Vec3{32. * x + 16 + 16 * (y % 2), 12. * y + 8}; }, 384},
            {staggered("hexagonal", "y", "even"),
             [](int x, int y) { return Vec3{32. * x + 32 - 16 * (y % 2), 12. * y + 8}; }, 384},
            {staggered("hexagonal", "x", "odd"),
             [](int x, int y) { return Vec3{20. * x + 16, 16. * y + 8 + 8 * (x % 2)}; }, 320},
            {staggered("hexagonal", "x", "even"),
             [](int x, int y) { return Vec3{20. * x + 16, 16. * y + 16 - 8 * (x % 2)}; }, 320}};
}

std::string wide_tileset() { return R"(<tileset firstgid="1" tilewidth="32" tileheight="16"/>)"; }

void check_layout(const Layout& layout, std::uint32_t seed) {
    Dice dice(seed);
    Gids gids(9 * 7);
    std::ranges::generate(gids, [&] { return dice.below(3) == 0 ? 1 : 0; });
    const double scale = seed % 2 == 0 ? 1 : 0.3;
    Level level = read("a.tmx", tmx(9, 7, wide_tileset() + layer("Walls", gids), layout.attributes), {.scale = scale});
    const Grid grid = grid_of(level);
    const NavMesh mesh = mesh_of(std::move(level));
    const auto open = static_cast<std::uint64_t>(std::ranges::count(gids, 0U));
    EXPECT_EQ(grid.info().cells - grid.info().solid_cells, open);
    EXPECT_NEAR(mesh.info().walkable_area / scale / scale, layout.tile_area * static_cast<double>(open), 10);
    EXPECT_EQ(mesh.info().islands, grid.info().islands);
    for (int i = 0; i < 9 * 7; ++i) {
        const Vec3 pixels = layout.middle(i % 9, i / 9);
        const Vec3 middle = {pixels.x * scale, pixels.y * scale};
        const std::optional<Cell> cell = grid.cell_at(middle);
        ASSERT_TRUE(cell);
        EXPECT_TRUE(is_near(grid.position(*cell), middle));
        EXPECT_EQ(grid.is_solid(*cell), gids[i] != 0);
        EXPECT_EQ(can_stand(mesh, middle), gids[i] == 0);
        if (layout.attributes.find("\"staggered\"") == std::string::npos || i == 0) {
            EXPECT_EQ(*cell, (Cell{i % 9, i / 9}));
        }
    }
}

TEST(Tiled, TilesLieWhereTheEditorDrawsThemInEveryOrientation) {
    for (const Layout& layout : layouts()) {
        for (std::uint32_t seed = 0; seed < 6; ++seed) {
            SCOPED_TRACE(layout.attributes + ", seed " + std::to_string(seed));
            check_layout(layout, seed);
        }
    }
}

/// Polygons and polylines, and their geometry worked out the plain way.
class Scribbles {
  public:
    Scribbles(std::uint32_t seed, bool is_isometric) {
        Dice dice(seed);
        for (int shape = 0; shape < 4; ++shape) {
            const bool is_closed = shape % 2 == 0;
            text_ += is_closed ? "<object><polygon points=\"" : "<object><polyline points=\"";
            std::array<Vec3, 4> points;
            for (Vec3& point : points) {
                point = {dice.between(-20, 200), dice.between(-20, 120)};
                text_ += text_of(point.x) + "," + text_of(point.y) + " ";
                point = is_isometric ? Vec3{point.x - point.y + 7 * 16, (point.x + point.y) / 2} : point;
            }
            text_ += "\"/></object>";
            for (std::size_t i = 0; i < (is_closed ? 4U : 3U); ++i) {
                edges_.push_back({points[i], points[(i + 1) % 4], shape});
            }
        }
    }

    [[nodiscard]] const std::string& text() const { return text_; }

    [[nodiscard]] bool cross(Vec3 from, Vec3 to) const {
        return std::ranges::any_of(edges_, [&](const Edge& edge) { return crosses(edge, from, to); });
    }

    [[nodiscard]] bool cover(Vec3 point) const {
        std::array<int, 4> windings{};
        for (const Edge& edge : edges_) {
            if (crosses(edge, point, {1000, point.y})) {
                windings[edge.shape] += edge.from.y < edge.to.y ? 1 : -1;
            }
        }
        return windings[0] != 0 || windings[2] != 0;
    }

    /// A line has some thickness in a mesh.
    [[nodiscard]] bool graze(Vec3 point) const {
        return cross({point.x - 0.1, point.y}, {point.x + 0.1, point.y}) ||
               cross({point.x, point.y - 0.1}, {point.x, point.y + 0.1});
    }

  private:
    struct Edge {
        Vec3 from;
        Vec3 to;
        int shape;
    };

    static bool crosses(const Edge& edge, Vec3 from, Vec3 to) {
        const auto is_left = [](Vec3 a, Vec3 b, Vec3 c) {
            return (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);
        };
        return is_left(from, to, edge.from) != is_left(from, to, edge.to) &&
               is_left(edge.from, edge.to, from) != is_left(edge.from, edge.to, to);
    }

    std::string text_;
    std::vector<Edge> edges_;
};

void check_scribbles(const Layout& layout, std::uint32_t seed) {
    const Scribbles shapes(seed, layout.attributes == isometric());
    Level level = read("a.tmx", tmx(9, 7, objects("Collision", shapes.text()), layout.attributes));
    const Grid grid = grid_of(level);
    const NavMesh mesh = mesh_of(std::move(level));
    GridDef def = grid.def();
    def.diagonals = Diagonals::never;
    const Grid open = *Grid::create(def);
    for (int i = 0; i < 9 * 7; ++i) {
        const Vec3 middle = layout.middle(i % 9, i / 9);
        const Cell cell = *grid.cell_at(middle);
        EXPECT_EQ(grid.is_solid(cell), shapes.cover(middle));
        EXPECT_TRUE(shapes.graze(middle) || can_stand(mesh, middle) != shapes.cover(middle));
        std::array<Cell, 8> found{};
        for (const Cell next : std::span(found).first(open.neighbors(cell, found))) {
            const bool are_open = !grid.is_solid(cell) && !grid.is_solid(next);
            EXPECT_EQ(grid.has_wall(cell, next), are_open && shapes.cross(middle, grid.position(next)));
        }
    }
}

TEST(Tiled, AnyShapeCoversTheCellsUnderItAndWallsOffThoseThatItPassesBetween) {
    for (const Layout& layout : layouts()) {
        for (std::uint32_t seed = 0; seed < 20; ++seed) {
            SCOPED_TRACE(layout.attributes + ", seed " + std::to_string(seed));
            check_scribbles(layout, seed);
        }
    }
}

TEST(Tiled, CollisionShapesFlipWithTheirTiles) {
    const std::string set =
        tileset(R"(<tile id="0"><objectgroup><object x="1" y="5" width="2" height="2"/></objectgroup></tile>)");
    // By the bits for x, y and the diagonal.
    const std::array<Vec3, 8> middles = {{{2, 6}, {6, 2}, {2, 10}, {6, 14}, {14, 6}, {10, 2}, {14, 10}, {10, 14}}};
    for (std::uint32_t flips = 0; flips < 8; ++flips) {
        const NavMesh mesh = mesh_of(read("a.tmx", tmx(1, 1, set + layer("Things", {flips << 29 | 0x10000001}))));
        EXPECT_DOUBLE_EQ(mesh.info().walkable_area, 252);
        EXPECT_FALSE(can_stand(mesh, middles[flips])) << flips;
    }
    const std::string hexagons = R"(orientation="hexagonal" tilewidth="16" tileheight="16" hexsidelength="8")";
    const std::string right = replaced(set, R"(x="1" y="5")", R"(x="11" y="7")");
    EXPECT_FALSE(can_stand(mesh_of(read("a.tmx", tmx(1, 1, right + layer("A", {0x20000001}), hexagons))), {10, 11.46}));
    EXPECT_FALSE(can_stand(mesh_of(read("a.tmx", tmx(1, 1, right + layer("A", {0x10000001}), hexagons))), {6, 11.46}));
}

TEST(Tiled, ShapesOfTilesInARowAreOneWallAndACellGoesByItsMiddle) {
    const std::string set =
        tileset(R"(<tile id="0"><objectgroup><object y="12" width="16" height="4"/></objectgroup></tile>
        <tile id="1"><objectgroup><object width="16" height="8"/></objectgroup></tile>)");
    const std::string text = tmx(3, 2, set + layer("Things", {1, 1, 2, 0, 0, 0}));
    EXPECT_EQ(picture(read("a.tmx", text)), "..#/...");
    const Grid grid = grid_of(read("a.tmx", text));
    EXPECT_EQ(grid.info().walls, 2U);
    EXPECT_TRUE(grid.has_wall({1, 0}, {1, 1}));
    EXPECT_DOUBLE_EQ(mesh_of(read("a.tmx", text)).info().walkable_area, 6 * 256 - 2 * 64 - 128);
}

TEST(Tiled, APictureOfAnotherSizeStandsOnTheBottomLeftOfItsCell) {
    const std::string set =
        R"(<tileset firstgid="1" tilewidth="32" tileheight="48" tilecount="1"><tileoffset x="2" y="3"/>
        <tile id="5"><image source="gone.png" width="20" height="40"/></tile></tileset>)";
    EXPECT_TRUE(has_solids(tmx(2, 1, set + layer("Walls", {0, 6})), {18, -21}, {38, 19}));
    EXPECT_TRUE(has_solids(tmx(2, 1, set + layer("Walls", {0, 0x20000006})), {18, -1}, {58, 19}));
    const std::string fitted =
        replaced(replaced(set, "tilecount", R"(tilerendersize="grid" tilecount)"), "tileoffset", "other");
    EXPECT_TRUE(has_solids(tmx(2, 1, fitted + layer("Walls", {0, 6})), {16, 0}, {32, 16}));
    EXPECT_TRUE(says(error_of("a.tmx", tmx(2, 1, set + layer("Walls", {0, 1}))), "gid 1 is in none"));
}

TEST(Tiled, ObjectsTurnAboutTheirPositions) {
    const auto with = [](const std::string& object) { return tmx(8, 8, tileset() + objects("Walls", object)); };
    EXPECT_TRUE(
        has_solids(with(R"(<object x="40" y="20" width="30" height="10" rotation="90"/>)"), {30, 20}, {40, 50}));
    EXPECT_TRUE(
        has_solids(with(R"(<object x="40" y="20"><polygon points="0,0 8,-4 2.5,9"/></object>)"), {40, 16}, {48, 29}));
    EXPECT_TRUE(has_solids(with(R"(<object gid="1" x="40" y="60" width="32" height="8"/>)"), {40, 52}, {72, 60}));
    const std::string turned = with(R"(<object gid="1" x="40" y="60" rotation="90"/>)");
    EXPECT_TRUE(has_solids(turned, {40, 60}, {56, 76}));
    EXPECT_TRUE(has_solids(replaced(turned, "tilecount", R"(objectalignment="top" tilecount)"), {24, 52}, {40, 68}));

    const std::string ellipse = with(R"(<object x="10" y="10" width="80" height="40"><ellipse/></object>
        <object x="100" y="100"><point/></object><object x="0" y="90" width="50" height="9"><text>Hi</text></object>)");
    EXPECT_TRUE(has_solids(ellipse, {10, 10}, {90, 50}));
    const double covered = 128 * 128 - mesh_of(read("a.tmx", ellipse)).info().walkable_area;
    EXPECT_NEAR(covered / (std::numbers::pi * 40 * 20), 1.005, 0.005);
    EXPECT_TRUE(has_solids(tmj(R"("type": "objectgroup", "offsetx": 1, "objects": [
        {"x": 4, "y": 5, "ellipse": false, "polygon": [{"x": 0, "y": 0}, {"x": 9, "y": 0}, {"x": 0, "y": 7}]}])"),
                           {5, 5}, {14, 12}, "a.tmj"));
}

TEST(Tiled, IsometricObjectsLieAlongTheDiamonds) {
    const std::string box =
        tmx(3, 2, objects("Walls", R"(<object x="32" y="0" width="16" height="16"/>)"), isometric());
    EXPECT_EQ(picture(read("a.tmx", box)), "..#/...");
    EXPECT_TRUE(has_solids(box, {48, 16}, {80, 32}));
    EXPECT_TRUE(has_solids(tmx(3, 2, tileset() + objects("Walls", R"(<object gid="1" x="32" y="0"/>)"), isometric()),
                           {56, 0}, {72, 16}));
    const std::string tall =
        R"(<tileset firstgid="1" tilewidth="32" tileheight="48"><grid orientation="isometric" width="32" height="16"/>
        <tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile></tileset>)";
    const NavMesh mesh = mesh_of(read("a.tmx", tmx(3, 2, tall + layer("Trees", {0, 0, 0, 0, 1, 0}), isometric())));
    EXPECT_NEAR(mesh.info().walkable_area, 5 * 256, 0.1);
    EXPECT_FALSE(can_stand(mesh, {32, 24}));
}

TEST(Tiled, OffsetsOfGroupsAddUpAndTheGridFollowsTheTiles) {
    const std::string text =
        tmx(3, 1,
            tileset() + R"(<group name="Walls" offsetx="16" visible="0"><group offsetx="5" offsety="-1">)" +
                layer("A", {1, 0, 0}, R"(offsetx="3")") + "</group></group>");
    EXPECT_TRUE(has_solids(text, {24, -1}, {40, 15}));
    EXPECT_EQ(picture(read("a.tmx", text)), ".#.");
    EXPECT_TRUE(is_near(grid_of(read("a.tmx", text)).position({1, 0}), {32, 7}));
}

TEST(Tiled, TilesetsAndTemplatesMayBeFilesOfEitherFormat) {
    write("shared/set.tsx", R"(<tileset tilewidth="16" tileheight="16"><tile id="1" class="wall"/></tileset>)");
    write("shared/set.tsj",
          R"({"type": "tileset", "tilewidth": 16, "tileheight": 16, "tiles": [{"id": 1, "type": "wall"}]})");
    write("shared/old.json",
          R"({"tilewidth": 16, "tileheight": 16, "tiles": {}, "tileproperties": {"1": {"solid": true}}})");
    for (const std::string source : {"..\\shared\\set.tsx", "../shared/set.tsj", "../shared/old.json"}) {
        const std::string sets = tileset() + R"(<tileset firstgid="9" source=")" + source + "\"/>";
        EXPECT_EQ(picture(read("maps/a.tmx", tmx(3, 1, sets + layer("A", {2, 9, 10})))), "..#") << source;
    }
    write("shared/post.tx",
          R"(<template><tileset firstgid="1" source="set.tsj"/><object gid="2" width="16" height="16"/></template>)");
    write("shared/bar.tj", R"({"type": "template", "object": {"type": "obstacle", "width": 32, "height": 16}})");
    const std::string placed =
        R"(<object template="shared/post.tx" x="48" y="16"/><object template="shared/bar.tj" y="16"/>
        <object template="shared/bar.tj" y="32" width="48"/><object template="shared/bar.tj" type="rug"/>)";
    EXPECT_EQ(picture(read("a.tmx", tmx(4, 3, objects("A", placed)))), "...#/##../###.");
}

TEST(Tiled, AMissingFileIsAnErrorOnlyIfItIsNeeded) {
    const std::string sets = tileset() + R"(<tileset firstgid="9" source="lost.tsx"/>)";
    EXPECT_TRUE(is_refused("a.tmx", tmx(1, 1, sets + layer("Walls", {9})), ErrorCode::file_access, "lost.tsx"));
    EXPECT_TRUE(is_refused("a.tmx", tmx(1, 1, sets + layer("Art", {9})), ErrorCode::file_access, "lost.tsx"));
    const std::string lost = R"(<object template="lost.tx"/>)";
    EXPECT_TRUE(is_refused("a.tmx", tmx(1, 1, objects("Walls", lost)), ErrorCode::file_access, "lost.tx"));
    const Level level =
        read("a.tmx", tmx(2, 1, sets + layer("Art", {9, 9}) + layer("Walls", {0, 1}) + objects("B", lost)));
    EXPECT_EQ(picture(level), ".#");
    EXPECT_TRUE(says(warnings(level), "lost.tsx"));
    EXPECT_TRUE(says(warnings(level), "lost.tx"));
}

TEST(Tiled, FilesThatLeadBackToThemselvesEnd) {
    write("loop.tx", R"(<template><object template="loop.tx"/></template>)");
    EXPECT_TRUE(says(error_of("a.tmx", tmx(1, 1, objects("Walls", R"(<object template="loop.tx"/>)"))),
                     "cannot have a template"));
    write("ring.tx",
          R"(<template><tileset firstgid="1" source="ring.tsx"/><object gid="1" width="16" height="16"/></template>)");
    write(
        "ring.tsx",
        R"(<tileset tilewidth="16" tileheight="16"><tile id="0"><objectgroup><object template="ring.tx"/></objectgroup></tile></tileset>)");
    EXPECT_EQ(picture(read("a.tmx", tmx(2, 1, objects("Walls", R"(<object template="ring.tx" y="16"/>)")))), "#.");
    EXPECT_TRUE(says(error_of("a.tmx", tmx(1, 1, R"(<tileset firstgid="1" source="a.tmx"/>)" + layer("Walls", {1}))),
                     "expected a Tiled tileset"));
}

TEST(Tiled, ALayerMustUnpackToItsSize) {
    const auto is_damaged = [](const std::string& text, std::string_view words) {
        return is_refused("a.tmx", text, ErrorCode::damaged_data, words);
    };
    for (const std::string how : {"zlib", "gzip", "zstd"}) {
        EXPECT_TRUE(is_damaged(with_packed(how, packed(Gids(1'000'000), how)), "more than the 12 tiles"));
        EXPECT_TRUE(
            is_damaged(with_packed(how, packed(Gids(11), how)), "layer 'Walls': line 4: <data>: it has 11 tiles"));
        EXPECT_TRUE(is_damaged(with_packed(how, packed(walls(), how).substr(0, 20)), "cut short"));
        EXPECT_TRUE(is_damaged(with_packed(how, packed(walls(), "")), "damaged"));
    }
    EXPECT_TRUE(is_damaged(with_packed("", "AAAA!"), "base64"));
    EXPECT_TRUE(is_damaged(tmx(4, 3, tileset() + layer("Walls", Gids(13))), "13 tiles"));
    EXPECT_TRUE(is_damaged(replaced(plain(), "1,0,0", "1,,0"), "'' is not the number of a tile"));
    EXPECT_TRUE(is_damaged(replaced(plain(), "1,0,0", "-1,0,0"), "'-1'"));
    EXPECT_TRUE(is_damaged(replaced(plain(), "1,0,0", "9,0,0"), "the gid 9 is in none of the tilesets"));
    EXPECT_TRUE(is_refused("a.tmx", with_packed("lzma", "AAAA"), ErrorCode::unsupported, "'lzma'"));
}

TEST(Tiled, WhatIsTooLargeOrNotUnderstoodIsRefused) {
    const auto is_too_large = [](const std::string& text, std::string_view words) {
        return is_refused("a.tmx", text, ErrorCode::too_large, words);
    };
    EXPECT_TRUE(is_too_large(tmx(100'000, 100'000, layer("Walls", {0})), "cells"));
    EXPECT_TRUE(is_too_large(tmx(2'000'000'000, 1, ""), "'width'"));
    EXPECT_TRUE(
        is_too_large(tmx(1, 1, layer("Walls", {0}, R"(width="900000" height="900000")")), "tiles in all layers"));
    EXPECT_TRUE(
        is_too_large(in_chunks(chunk(-90'000, -90'000, {1, 1, 1, 1}) + chunk(0, 0, {1, 1, 1, 1})), "span 90002"));
    EXPECT_TRUE(is_too_large(tmx(1, 1, repeated("<group>", 100'000) + repeated("</group>", 100'000)), "nested groups"));
    EXPECT_TRUE(
        is_too_large(tmx(1, 1, objects("Walls", R"(<object><polygon points="0,0 1e300,0 1,1"/></object>)")), "pixels"));
    EXPECT_TRUE(is_refused("a.tmx", replaced(plain(), "<map ", "<!DOCTYPE map [<!ENTITY a \"b\">]><map "),
                           ErrorCode::unsupported, "entities"));
    EXPECT_TRUE(is_refused("a.tmx", replaced(plain(), "orthogonal", "oblique"), ErrorCode::unsupported, "'oblique'"));
    EXPECT_TRUE(is_refused("a.tmx", tmx(1, 1, objects("Walls", R"(<object x="1,5"/>)")), ErrorCode::damaged_data,
                           "'x' must be a number"));
    EXPECT_TRUE(is_refused("a.tmj", tmj(R"("type": "objectgroup", "offsetx": null)"), ErrorCode::damaged_data,
                           "layers[0].offsetx"));
    EXPECT_TRUE(is_refused_when_cut("a.tmx", plain()));
}

TEST(Tiled, DamageGivesAnErrorOrAMap) {
    const std::string whole =
        tmx(4, 3, tileset() + layer("Walls", walls()) + objects("Solid", Scribbles(1, false).text()),
            layouts()[8].attributes);
    constexpr std::string_view telling = "0123456789-e.,<>\"/ ";
    int grids = 0;
    for (std::uint32_t seed = 0; seed < 1000; ++seed) {
        Dice dice(seed);
        std::string text = whole;
        text.replace(dice.below(text.size()), dice.below(2), 1, telling[dice.below(telling.size())]);
        const Result<Level> level = Level::read(write("damaged.tmx", text));
        EXPECT_TRUE(level || says(level.error().message(), "damaged.tmx"));
        grids += level && level->make_grid() ? 1 : 0;
    }
    EXPECT_GT(grids, 100);
}

}  // namespace
}  // namespace byway::test
