// Shards, the cache and merging. The answer to compare with is always a plain bake.
#include <algorithm>
#include <byway/byway.hpp>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace byway::test {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

/// A floor 32 by 32, with a ramp up to a deck, a wall, and a table of the given height.
std::string yard(const std::string& table = "1") {
    return "o floor\nv 0 0 0\nv 0 0 32\nv 32 0 32\nv 32 0 0\nf 1 2 3 4\n"
           "o deck\nv 4 0 6\nv 4 0 9\nv 12 3 9\nv 12 3 6\nv 20 3 9\nv 20 3 6\nf 5 6 7 8\nf 8 7 9 10\n"
           "o wall\nv 9 0 20\nv 25 0 23\nv 25 3 23\nv 9 3 20\nf 11 12 13 14\n"
           "o table\nv 26 " +
           table + " 12\nv 26 " + table + " 15\nv 29 " + table + " 15\nv 29 " + table + " 12\nf 15 16 17 18\n";
}

std::string yard_name(int column, int row) { return "yard" + std::to_string(column) + std::to_string(row) + ".obj"; }

/// Groups are 32 wide, and their borders run through the yards.
class World : public Program {
  protected:
    void SetUp() override {
        Program::SetUp();
        level_ = Json::parse(R"({"byway": 1, "space": "3d", "bake": {"tile": 8, "min_island": 12},
            "sizes": [{"radius": 0.7}, {"radius": 0.2, "height": 0.9}], "areas": {"mud": 3, "road": 0.5},
            "geometry": [
                {"box": [[-3, -1, 10], [40, 1, 14]], "role": "paint", "area": "mud"},
                {"box": [[30, 4, 30], [34, 4.2, 34]]},
                {"box": [[-3, 4, -3], [3, 4.2, 3]]},
                {"model": "square.obj", "position": [5, 0, 8], "role": "paint", "area": "road"},
                {"box": [[8, -1, 5], [10, 1, 25]], "role": "paint", "area": "mud"},
                {"model": "square.obj", "position": [60, 6, 28], "yaw": 30, "area": "road", "layer": "roof"}],
            "obstacles": [{"box": [[31, 0, 20], [33, 2, 22]]}],
            "links": [{"from": [1, 0, 5], "to": [1, 4.2, 1]}]})");
        for (int column = 0; column < 4; ++column) {
            for (int row = 0; row < 3; ++row) {
                write(yard_name(column, row), yard());
                level_["geometry"].push_back(
                    {{"model", yard_name(column, row)}, {"position", {32 * column - 45, 0, 32 * row - 39}}});
            }
        }
        save_level();
    }

    void save_level() const { write("world.json", level_.dump()); }

    std::string plain(const std::string& input = "world.json") const {
        output_of("bake -o plain.byway " + input);
        return read("plain.byway");
    }

    /// The sums of what the shards report.
    Json bake_shards(int count, const std::string& input = "world.json") const {
        Json sums = {{"groups", 0}, {"groups_baked", 0}, {"models_read", 0}};
        for (int i = 1; i <= count; ++i) {
            const Json report =
                Json::parse(output_of("bake --json " + input + " -o " + std::to_string(i) + ".shard --shard " +
                                      std::to_string(i) + "/" + std::to_string(count)));
            for (const char* key : {"groups", "groups_baked", "models_read"}) {
                sums[key] = sums[key].get<int>() + report[key].get<int>();
            }
        }
        return sums;
    }

    std::string merged() const {
        output_of("merge *.shard -o merged.byway");
        return read("merged.byway");
    }

    NavMesh load(const std::string& name) const {
        const std::string bytes = read(name);
        return *NavMesh::load(std::as_bytes(std::span(bytes)));
    }

    Words cached_tiles() const {
        Words names;
        for (const fs::directory_entry& entry : fs::directory_iterator(path_of(".byway-cache"))) {
            if (entry.path().extension() == ".tiles") {
                names.push_back(".byway-cache/" + entry.path().filename().string());
            }
        }
        return names;
    }

    Json& level() { return level_; }

  private:
    Json level_;
};

TEST_F(World, SevenShardsMergeIntoThePlainFile) {
    for (const std::string flags : {"", "--keep-from 0,0,8", "--ignore table --ignore roof --add-size 0.3",
                                    "--volume -20,-5,-20,50,9,40 --scale 1.5 --two-sided"}) {
        bake_shards(7, "world.json " + flags);
        EXPECT_TRUE(merged() == plain("world.json " + flags)) << flags;
    }
}

TEST_F(World, LandmarksAreTheSameWithLinksAndWithout) {
    level().erase("sizes");
    save_level();
    for (int pass = 0; pass < 2; ++pass) {
        bake_shards(2, "world.json --tile 4");
        EXPECT_TRUE(merged() == plain("world.json --tile 4"));
        EXPECT_NE(read("merged.byway").find("mark"), std::string::npos);
        level().erase("links");
        save_level();
    }
}

TEST_F(World, AModelAndFlatLevelsAreWorldsToo) {
    for (const char* input : {"yard00.obj --tile 4", "demo.json --tile 4", "yard.json --tile 2", "square.obj",
                              "village.tmx --as mesh --tile 32"}) {
        bake_shards(3, input);
        EXPECT_TRUE(merged() == plain(input)) << input;
    }
}

TEST_F(World, OnlyWhatIsMissingOrDamagedIsBaked) {
    const Json first = bake_shards(3);
    EXPECT_EQ(first["groups_baked"], 5 * 4);
    const Json again = bake_shards(7);
    EXPECT_EQ(again["groups_baked"], 0);
    EXPECT_EQ(again["models_read"], 0);

    const Words kept = cached_tiles();
    ASSERT_EQ(kept.size(), 20U);
    fs::remove(path_of(kept[0]));
    write(kept[1], read(kept[1]).substr(0, 20));
    std::string changed = read(kept[2]);
    changed.back() ^= 1;
    write(kept[2], changed);
    write(kept[3], read(kept[4]));
    EXPECT_EQ(bake_shards(7)["groups_baked"], 4);
    EXPECT_TRUE(merged() == plain());
}

TEST_F(World, AChangedModelBakesOnlyTheGroupsUnderIt) {
    const auto bake = [&] { return Json::parse(output_of("bake world.json -o out.byway --cache kept --json")); };
    bake();
    write("yard00.obj", yard("2"));
    const Json report = bake();
    EXPECT_EQ(report["groups_baked"], 4);
    EXPECT_TRUE(read("out.byway") == plain());

    level()["geometry"].back()["position"][1] = 0.25;
    save_level();
    EXPECT_EQ(bake()["groups_baked"], 4);
    EXPECT_TRUE(read("out.byway") == plain());
}

TEST_F(World, AShardReadsOnlyTheModelsThatItTouches) {
    const auto long_ago = fs::file_time_type::clock::now() - std::chrono::hours(1);
    const auto replace = [&](const std::string& bytes) {
        write("yard32.obj", bytes);
        fs::last_write_time(path_of("yard32.obj"), long_ago);
    };
    replace(yard());
    output_of("bake world.json -o 4.shard --shard 4/7");
    // With the same size and time, only a reader would notice.
    replace(std::string(yard().size(), '?'));
    EXPECT_EQ(run("bake world.json -o 1.shard --shard 1/7").status, 0);
    EXPECT_TRUE(fails(run("bake world.json -o 7.shard --shard 7/7"), 1, "yard32.obj"));
    replace(yard("2"));
    EXPECT_TRUE(fails(run("bake world.json -o 7.shard --shard 7/7"), 1, "yard32.obj: it has changed"));
    bake_shards(7);
    EXPECT_TRUE(merged() == plain());
}

TEST_F(World, AWrongSetOfShardsIsNamedAndLeavesTheOutput) {
    bake_shards(3);
    output_of("bake world.json -o wide.shard --shard 2/3 --radius 0.5");
    output_of("bake world.json -o half.shard --shard 2/2");
    output_of("bake world.json -o bare.shard --shard 2/3 --ignore table");
    fs::copy_file(path_of("world.json"), path_of("other.json"));
    output_of("bake other.json -o other.shard --shard 2/3 --ignore wall");
    std::string bytes = read("2.shard");
    write("short.shard", bytes.substr(0, bytes.size() - 1));
    bytes[bytes.size() / 2] ^= 1;
    write("bent.shard", bytes);
    write("out.byway", "as it was");
    const Words before = files();
    for (const auto& [second, words] : std::initializer_list<std::pair<std::string, std::string>>{
             {"", "shard 2/3 of world.json is missing"},
             {"2.shard 3.shard", "shard 3/3 is given twice"},
             {"wide.shard", "wide.shard was baked with other settings than 3.shard: radius is 0.5, not 0.4"},
             {"half.shard", "half.shard is one of 2 shards"},
             {"bare.shard", "bare.shard was baked from another version of world.json"},
             {"other.shard", "other.shard was baked from another level"},
             {"short.shard", "short.shard: it is damaged"},
             {"bent.shard", "bent.shard: it is damaged"},
             {"square.obj", "square.obj: it is not a shard"},
             {"absent.shard", "absent.shard: cannot be opened"}}) {
        EXPECT_TRUE(fails(run("merge " + second + " 3.shard 1.shard -o out.byway"), 1, words));
    }
    EXPECT_EQ(read("out.byway"), "as it was");
    EXPECT_EQ(files(), before);
}

TEST_F(World, AShardWithTheNameOfAMeshIsWarnedOf) {
    EXPECT_TRUE(says(run("bake square.obj -o a.byway --shard 1/2").err, "warning: a.byway: this will be a shard"));
    EXPECT_FALSE(says(run("bake square.obj -o a.shard --shard 1/2").err, "warning"));
}

TEST_F(World, WhatCannotBeShardedIsRefused) {
    for (const std::string shard : {"0/7", "8/7", "3", "1/0", "a/b", "1/2/3"}) {
        EXPECT_TRUE(fails(run("bake world.json -o a.shard --shard " + shard), 2, "I from 1 to N"));
    }
    EXPECT_TRUE(fails(run("bake world.json -o a.shard --shard 1/2 --jumps"), 2, "--jumps"));
    EXPECT_TRUE(fails(run("bake village.tmx -o a.shard --shard 1/2 --as grid"), 2, "needs a mesh"));
    EXPECT_TRUE(fails(run("bake world.json -o square.obj --shard 1/2"), 2, "must end in .shard"));
    EXPECT_TRUE(fails(run("bake world.json -o a.shard --shard 1/2 --ignore sofa"), 1, "no layer named 'sofa'"));
    EXPECT_TRUE(fails(run("bake world.json -o a.shard --shard 1/2 --cache square.obj"), 1, "cache folder"));
    bake_shards(1, "square.obj --radius 9");
    EXPECT_TRUE(fails(run("merge 1.shard -o a.byway"), 1, "nothing is walkable"));
    EXPECT_TRUE(fails(run("info 1.shard"), 1, "byway merge"));
    fs::remove(path_of("yard11.obj"));
    EXPECT_TRUE(fails(run("bake world.json -o a.shard --shard 1/2"), 1, "yard11.obj: cannot be opened"));
}

TEST_F(World, AFolderOfTilesHasThePlainMeshsGround) {
    for (const std::string flags : {"", "--keep-from 0,0,8"}) {
        bake_shards(3, "world.json " + flags);
        output_of("merge 1.shard 2.shard 3.shard -o tiles --tiles");
        plain("world.json " + flags);
        const NavMesh whole = load("plain.byway");
        NavMesh streamed = load("tiles/base.byway");
        MeshEdit edit(streamed);
        for (const fs::directory_entry& entry : fs::directory_iterator(path_of("tiles"))) {
            edit.load_tiles(load("tiles/" + entry.path().filename().string()));
        }
        edit.refresh_landmarks();
        ASSERT_TRUE(edit.apply());
        EXPECT_EQ(streamed.hash(), whole.hash()) << flags;
    }
    write("tiles/notes.txt", "mine");
    EXPECT_TRUE(fails(run("merge 1.shard 2.shard 3.shard -o tiles --tiles"), 1, "notes.txt"));
    EXPECT_EQ(read("tiles/notes.txt"), "mine");
}

TEST_F(World, AWalkerCrossesItWithOnlyNearbyTiles) {
    bake_shards(1);
    EXPECT_GT(Json::parse(output_of("merge 1.shard -o tiles --tiles --json"))["tiles"], 200);
    const Outcome walk = run("--version", BYWAY_WALKER " tiles -43,0,-37 81,0,55 >walk.txt");
    EXPECT_EQ(walk.status, 0);
    EXPECT_TRUE(says(read("walk.txt"), "arrived at 81.0,0.0,55.0"));
    EXPECT_TRUE(says(read("walk.txt"), "at most 25 tiles"));
}

}  // namespace
}  // namespace byway::test
