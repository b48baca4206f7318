// Opens the saved files in a folder of fixtures, as a game that links only the runtime would.
#include <byway/byway.hpp>
#include <fstream>
#include <iterator>
#include <span>
#include <string>
#include <vector>

#include "contents.hpp"

namespace {

template <typename Map>
Map load(const std::string& file, byway::MapKind kind) {
    std::ifstream in(file, std::ios::binary);
    const std::string text(std::istreambuf_iterator<char>(in), {});
    std::printf("%s\n", file.c_str());
    EXPECT(byway::saved_kind(std::as_bytes(std::span(text))) == kind);
    return take(Map::load(std::as_bytes(std::span(text))));
}

// Nothing may be lost when the file is saved again, either.
template <typename Map>
void open(const std::string& file, byway::MapKind kind, void (*expect_contents)(const Map&)) {
    const Map map = load<Map>(file, kind);
    expect_contents(map);
    std::vector<std::byte> bytes(map.save());
    EXPECT(map.save(bytes) == bytes.size());
    expect_contents(take(Map::load(bytes)));
}

void expect_authored(const byway::NavMesh& mesh) {
    byway::MeshQuery query;
    EXPECT_NEAR(mesh.info().walkable_area, 3 * 16, 0.01);
    EXPECT(area_at(mesh, {106, 1, 2}) == "scree");
    EXPECT_NEAR(query.find_path(mesh, {101, 0, 2}, {107, 1.5, 2}).cost(), 3 + 3 * 2, 0.1);
    EXPECT(query.is_walkable(mesh, {102, 0, 6}) && !query.is_reachable(mesh, {102, 0, 2}, {102, 0, 6}));
}

// Landmarks that were misread would give paths that are too long. The shortest go round the end of the slot.
void expect_horseshoe(const byway::NavMesh& mesh) {
    byway::MeshQuery query;
    EXPECT_NEAR(mesh.info().walkable_area, 24 * 24 - 22, 0.01);
    for (int row = 0; row < 22; row += 3) {
        const byway::Vec3 west = {2.5, row + 0.25};
        const byway::Vec3 east = {20.5, 21.25 - row};
        const double length = distance(west, {12, 22}) + 1 + distance({13, 22}, east);
        EXPECT_NEAR(query.find_path(mesh, west, east).length(), length, 0.01);
        EXPECT_NEAR(query.find_path(mesh, east, west).length(), length, 0.01);
    }
}

void stream_plain(const std::string& folder) {
    auto mesh = load<byway::NavMesh>(folder + "/base.byway", byway::MapKind::mesh);
    const auto stream = [&](const char* name) {
        byway::MeshEdit edit(mesh);
        edit.load_tiles(load<byway::NavMesh>(folder + name, byway::MapKind::mesh));
        need(edit.apply());
    };
    EXPECT(mesh.tiles() == 0 && mesh.tile_at({-6, 0, 6}) == byway::TileId{-1, 0});
    stream("/1_0.byway");
    stream("/-1_0.byway");
    EXPECT(byway::MeshQuery().find_path(mesh, {14, 0, 6}, {-6, 0, 6}).reason() == byway::PathReason::not_loaded);
    stream("/0_0.byway");
    expect_plain(mesh);
}

void expect_field(const byway::Grid& grid) {
    const byway::GridDef def = grid.def();
    EXPECT(def.region == byway::CellRect{-3, -2, 7, 5} && def.wrap_y && !def.wrap_x);
    EXPECT(def.diagonals == byway::Diagonals::at_least_one_walkable);
    EXPECT(def.step_metric == byway::Metric::manhattan && def.nearest_metric == byway::Metric::chebyshev);
    EXPECT(grid.position({1, -2}) == byway::Vec3{12, 1, 14});
    EXPECT(grid.info().solid_cells == 4 && grid.info().weighted_cells == 7 && grid.info().walls == 2);
    EXPECT(grid.is_solid({0, 1}) && grid.weight({3, 1}) == 2.5);
    EXPECT(grid.has_wall({-2, 0}, {-3, 0}) && grid.has_wall({3, -2}, {3, 2}));
    EXPECT(byway::GridQuery().find_path(grid, {-1, 2}, {1, 2}).cost() == 0.5 + 1);
}

// The second body can neither jump nor climb, and is the only one that may take the link.
void expect_saved_mine(const byway::JumpMap& saved) {
    expect_mine(saved);
    EXPECT(saved.body_count() == 2 && saved.body(1).value().width == 8);
    byway::JumpQuery query;
    const byway::Path ride = query.find_path(saved, {108, 80}, {220, 16}, {.body = 1});
    EXPECT(ride.links().size() == 1 && ride.links()[0].user_data == 99);
    EXPECT_NEAR(ride.cost(), 0.25, 0.01);
    EXPECT(query.find_path(saved, {108, 80}, {220, 16}).cost() > 112 / 60.0 - 0.01);

    byway::JumpMap map = saved;
    const byway::JumpShape plank = {.box = {{130, 78}, {150, 79}}};
    EXPECT(!map.add_shape(plank));
    need(map.restore_step(
        1,
        [](byway::JumpState& state, const byway::JumpInput& input, byway::JumpWorld& world, void* /*user*/) {
            world.step(state, input);
        },
        nullptr));
    EXPECT(map.add_shape(plank));
}

}  // namespace

int main(int count, char** words) {
    const std::string folder = count > 1 ? words[1] : ".";
    open(folder + "/keep.byway", byway::MapKind::mesh, expect_keep);
    open(folder + "/terrace.byway", byway::MapKind::mesh, expect_terrace);
    open(folder + "/town.byway", byway::MapKind::mesh, expect_town);
    open(folder + "/authored.byway", byway::MapKind::mesh, expect_authored);
    open(folder + "/horseshoe.byway", byway::MapKind::mesh, expect_horseshoe);
    stream_plain(folder + "/plain");
    open(folder + "/hexes.byway", byway::MapKind::grid, expect_hexes);
    open(folder + "/field.byway", byway::MapKind::grid, expect_field);
    open(folder + "/roads.byway", byway::MapKind::graph, expect_roads);
    open(folder + "/cliffs.byway", byway::MapKind::jump, expect_cliffs);
    open(folder + "/mine.byway", byway::MapKind::jump, expect_saved_mine);
    return verdict();
}
