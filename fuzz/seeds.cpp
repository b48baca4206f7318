#include "seeds.hpp"

#include <array>
#include <tuple>

#include "byway/byway.hpp"
#include "byway/import.hpp"
#include "core/chunks.hpp"
#include "import/file.hpp"
#include "import/world/groups.hpp"
#include "import/world/model_record.hpp"
#include "mesh/mesh_bytes.hpp"
#include "mesh/mesh_data.hpp"
#include "sealing.hpp"

namespace byway::fuzz {
namespace {

using namespace detail;
namespace fs = std::filesystem;

fs::path project_file(const fs::path& name) { return BYWAY_SOURCE_DIR / name; }

std::vector<Input> inputs_in(const fs::path& folder, std::string_view extension = {}) {
    std::vector<Input> inputs;
    std::error_code no_folder;
    for (const fs::path& file : fs::directory_iterator(project_file(folder), no_folder)) {
        if (extension.empty() || file.extension() == extension) {
            inputs.push_back({name_of(file.filename()), read_from_disk(file)});
        }
    }
    std::ranges::sort(inputs, {}, &Input::name);
    return inputs;
}

void must(const Result<>& result) { require(static_cast<bool>(result), result ? "" : result.error().message()); }

NavMesh bake_yard() {
    Scene scene;
    const Area mud = *scene.define_area("mud", 3);
    const std::array<Vec3, 4> ramp = {{{1, 0, 5}, {1, 0, 7}, {5, 2.5, 7}, {5, 2.5, 5}}};
    scene.add_box({7, 1, 7}, {.position = {4, -0.5, 4}});
    scene.add_box({2, 0.2, 4}, {.position = {6, 2.4, 5}});
    scene.add_triangles(ramp, std::array<std::uint32_t, 6>{0, 1, 2, 0, 2, 3});
    scene.add_box({2, 1, 1}, {.position = {4, 0, 1}, .role = Role::paint, .area = mud});
    const std::array<BodySize, 1> sizes = {{{.radius = 0.45}}};
    NavMesh mesh = *bake(scene, {.radius = 0.3, .tile = 4, .more_sizes = sizes});

    const std::array<Vec3, 3> wedge = {{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}};
    MeshEdit edit(mesh);
    edit.add_obstacle({.position = {4, 0.5, 3}, .size = {0.5, 1, 0.5}, .yaw = 30});
    edit.add_obstacle({.shape = ObstacleShape::polygon, .position = {6, 0.5, 1}, .points = wedge, .paint = mud});
    edit.add_link({.from = {6, 2.5, 3.5}, .to = {6, 0, 2}, .width = 0.5});
    edit.add_link({.from = {1, 0, 1}, .to = {6, 2.5, 6}, .two_way = false, .cost = 1});
    must(edit.apply());
    return mesh;
}

NavMesh bake_room() {
    Scene scene(Space::flat);
    scene.add_box({6, 3, 0}, {.position = {3, 1.5, 0}});
    scene.add_box({1, 1, 0}, {.position = {2, 1.5, 0}, .role = Role::wall});
    NavMesh mesh = *bake(scene, {.radius = 0.2, .tile = 4});
    require(static_cast<bool>(mesh.add_obstacle({.shape = ObstacleShape::cylinder, .position = {4, 1, 0}})), "it fits");
    return mesh;
}

NavMesh make_authored() {
    const std::array<Vec3, 6> vertices = {{{0, 0, 0}, {4, 0, 0}, {4, 0, 3}, {0, 0, 3}, {8, 1, 0}, {8, 1, 3}}};
    const std::array<std::uint32_t, 12> indices = {0, 1, 2, 0, 2, 3, 1, 4, 5, 1, 5, 2};
    return *make_mesh({.vertices = vertices, .indices = indices});
}

std::string without_caches(std::string_view file) {
    std::vector<Chunk> chunks = chunks_of(file);
    std::erase_if(chunks, [](const Chunk& chunk) { return static_cast<bool>(skip_unknown_chunk(chunk.tag, {})); });
    return file_of(chunks);
}

/// Only a large mesh is given landmarks, so these are made up. They are safe, since all distances to them are 0.
std::string with_landmarks(const NavMesh& mesh) {
    std::vector<Chunk> chunks;
    for (const Chunk& chunk : chunks_of(saved(mesh))) {
        chunks.push_back(chunk);
        ByteWriter out;
        if (chunk.tag == tag("land")) {
            put_landmarks(out, {.places = Array<Vec3>(landmark_count), .measured = landmark_count});
            chunks.back().body = text_of(out.bytes());
        } else if (chunk.tag == tag("poly")) {
            std::uint32_t edges = 0;
            ByteReader(bytes_of(chunk.body)).get(edges);
            put_marks(out, {0, 1, Array<MarkRow>(1), Array<std::uint32_t>(edges)});
            chunks.push_back({tag("mark"), text_of(out.bytes())});
        }
    }
    return file_of(chunks);
}

std::vector<Input> mesh_seeds() {
    return {{"yard", saved(yard())},
            {"landmarks", with_landmarks(bake_room())},
            {"room", saved(bake_room())},
            {"uncut", without_caches(saved(bake_room()))},
            {"authored", saved(make_authored())}};
}

std::vector<Input> tile_seeds() {
    const auto blob = [](TileId id) { return saved(yard().part({&id, 1})); };
    return {{"flat", blob({0, 0})}, {"storeys", blob({1, 1})}, {"uncut", without_caches(blob({1, 0}))}};
}

std::vector<Input> grid_seeds() {
    std::vector<Input> seeds;
    for (const CellShape shape : {CellShape::square, CellShape::hex_axial, CellShape::hex_odd_rows}) {
        Grid grid = *Grid::create({.region = {-2, -2, 18, 6}, .shape = shape, .wrap_y = seeds.size() == 2});
        must(grid.fill_solid({3, -2, 1, 5}));
        must(grid.fill_weight({6, 0, 3, 2}, 2.5));
        must(grid.set_wall({0, 0}, {1, 0}));
        seeds.push_back({join("shape", static_cast<int>(shape)), saved(grid)});
    }
    return seeds;
}

std::vector<Input> graph_seeds() {
    Graph graph = *Level::read(project_file("levels/roads.json"))->graph();
    const std::string plain = saved(graph);
    graph.measure_landmarks();
    return {{"roads", plain}, {"landmarks", saved(graph)}};
}

std::vector<Input> jump_seeds() {
    const std::array<Vec3, 3> slope = {{{4, 0, 0}, {7, 0, 0}, {7, 1, 0}}};
    JumpMap map = *JumpMap::create({.rate = 20});
    must(map.add_shapes(std::to_array<JumpShape>({
        {.box = {{0, -1}, {2, 0}}},
        {.points = slope},
        {.role = JumpRole::platform, .box = {{0, 1.5}, {1, 2}}},
        {.role = JumpRole::ladder, .box = {{6, 1}, {7, 4}}},
        {.role = JumpRole::hazard, .box = {{2, -2}, {4, -1}}},
    })));
    require(static_cast<bool>(map.add_link({.from = {6.5, 4}, .to = {0.5, 2}})), "the link is sound");
    std::vector<Input> seeds = {{"shapes", saved(map)}};
    for (const JumpBody& body : {JumpBody{}, JumpBody{.ground_acceleration = 40, .air_jumps = 1}}) {
        JumpMap own = map;
        require(static_cast<bool>(own.add_body(body)), "the body can stand");
        seeds.push_back({join("jumps", body.air_jumps), saved(own)});
    }
    return seeds;
}

/// One crowd at several times, so that agents wait for searches, walk, cross links, fall and rest.
std::vector<Input> snapshot_seeds() {
    const std::array costs = {1.0, 5.0};
    Crowd crowd({.search_budget = 10});
    const AgentId first = crowd.add({.position = {1.5, 0, 1.5}, .radius = 0.3, .area_costs = costs});
    const AgentId gone = crowd.add({});
    const AgentId chaser = crowd.add({.position = {6, 4, 5}, .radius = 0.3, .pursue_off_mesh = true});
    const AgentId last = crowd.add({.position = {2.2, 0, 1.5}, .returns = true});
    crowd.remove(gone);
    crowd.add_obstacle({.position = {4, 0.5, 2}});
    crowd.set_destination(first, {.goal = {6, 2.5, 4}});
    crowd.set_destination(chaser, {.target = last});
    crowd.set_destination(last, {.goal = {6.5, 0, 6.5}});

    std::vector<Input> seeds;
    for (int step = 0, next = 0; step <= 127; ++step) {
        if (step == next) {
            seeds.push_back({join("step", step), saved(crowd)});
            next = 2 * next + 1;
        }
        crowd.step(yard(), 0.05);
    }
    return seeds;
}

std::string records_of(const NavMesh& mesh) {
    const MeshData& data = *MeshData::of(mesh);
    Array<GroundChange> ground;
    for (const Net& net : data.nets) {
        GroundChange& change = ground.emplace_back();
        net.plain.for_each([&](TileKey /*key*/, const Tile& tile) { change.tiles.push_back(tile.source); });
    }
    const Recipe recipe = {
        .header = *data.header, .obstacles = {{}}, .links = {{"hop", {.from = {1, 0, 1}, .to = {3, 0, 1}}}}};
    ByteWriter out;
    recipe.put(out);
    return text_of(out.bytes()) + write_group({0, 0}, ground, recipe.header);
}

std::vector<Input> record_seeds() {
    const ModelRecord model = {{{"house.glb", 1, 2}}, {{}}, {1}, {{"a warning"}, 1}};
    return {{"yard", records_of(yard())}, {"room", records_of(bake_room())}, {"model", model.write()}};
}

std::vector<Input> scene_seeds() {
    std::vector<Input> seeds = inputs_in("levels", ".json");
    for (Input& seed : seeds) {
        for (const std::string_view name : {"village.tmx", "caves.ldtk"}) {
            if (seed.bytes.find(name) != std::string::npos) {
                seed.bytes += join("\n--- ", name, "\n", read_from_disk(project_file("levels") / name));
            }
        }
    }
    return seeds;
}

std::vector<Input> model_seeds(ModelFormat format) {
    const NavMesh mesh = make_authored();
    std::string bytes(*export_mesh(mesh, format), '\0');
    require(*export_mesh(mesh, format, std::as_writable_bytes(std::span(bytes))) == bytes.size(), "a mesh is exported");
    return {{"exported", bytes}};
}

std::vector<Input> gathered_seeds() {
    std::vector<Input> seeds;
    for (const char* name : {"levels/village.tmx", "fuzz/seeds/obj/rooms.obj"}) {
        const FileSet files = *FileSet::gather(project_file(name));
        seeds.push_back({std::string(files.name(0)), text_of(*files.bytes(files.name(0)))});
    }
    return seeds;
}

/// A square, and a bow tie across it in the other channel.
std::vector<Input> geometry_seeds() {
    const std::string corners = {0, 0, 0, 0, 0, 40, 0,  0, 0, 0, 40, 40, 0, 0, 0, 0, 40, 0, 0, 2,
                                 9, 9, 1, 0, 0, 60, 31, 0, 1, 0, 60, 9,  0, 0, 0, 9, 30, 0, 0, 3};
    return {{"small", std::string{0, 16} + corners}, {"large", std::string{20, 16} + corners}};
}

}  // namespace

const NavMesh& yard() {
    static const NavMesh mesh = bake_yard();
    return mesh;
}

std::vector<Input> seeds_of(const Target& target) {
    using Make = std::vector<Input> (*)();
    static constexpr auto makers = std::to_array<std::pair<std::string_view, Make>>({
        {"mesh", mesh_seeds},
        {"tile", tile_seeds},
        {"grid", grid_seeds},
        {"graph", graph_seeds},
        {"jump", jump_seeds},
        {"snapshot", snapshot_seeds},
        {"records", record_seeds},
        {"scene", scene_seeds},
        {"gltf", [] { return model_seeds(ModelFormat::gltf); }},
        {"glb", [] { return model_seeds(ModelFormat::glb); }},
        {"obj", [] { return model_seeds(ModelFormat::obj); }},
        {"tmx", [] { return inputs_in("levels", ".tmx"); }},
        {"ldtk", [] { return inputs_in("levels", ".ldtk"); }},
        {"gathered", gathered_seeds},
        {"geometry", geometry_seeds},
    });
    std::vector<Input> seeds = inputs_in(fs::path("fuzz/seeds") / target.name);
    for (const auto& [name, make] : makers) {
        if (name == target.name) {
            std::ranges::move(make(), std::back_inserter(seeds));
        }
    }
    return seeds;
}

std::vector<Input> finds_of(const Target& target) { return inputs_in(fs::path("fuzz/finds") / target.name); }

}  // namespace byway::fuzz
