// Help, wrong calls, input that cannot be used, and what becomes of the output file.
#include "cli/program.hpp"

namespace byway::test {
namespace {

using Calls = Program;
using BadInput = Program;
using Output = Program;

TEST_F(Calls, EveryCommandHasHelpWithAnExample) {
    for (const std::string& command : Words{"bake", "info", "path", "why", "draw", "export"}) {
        EXPECT_TRUE(says(output_of("--help"), "\n  " + command));
        EXPECT_TRUE(says(output_of(command + " --help"), "Examples:\n  byway " + command));
        EXPECT_EQ(output_of("help " + command), output_of(command + " --help"));
    }
    EXPECT_EQ(output_of("help"), output_of("--help"));
}

TEST_F(Calls, SlipsGetASuggestion) {
    EXPECT_TRUE(fails(run("bkae square.obj"), 2, "Did you mean 'bake'?"));
    EXPECT_TRUE(fails(run("info square.obj --raduis 1"), 2, "'--radius'"));
    EXPECT_TRUE(fails(run("info demo.json --ignore prop"), 1, "Did you mean 'props'?"));
    EXPECT_TRUE(fails(run("path square.obj --from 1 0 1 --to 2,0,2"), 2, "without spaces"));
}

TEST_F(Calls, AWrongCallExitsWithTwo) {
    EXPECT_TRUE(fails(run(""), 2, "a command is needed"));
    EXPECT_TRUE(fails(run("info"), 2, "INPUT"));
    EXPECT_TRUE(fails(run("bake square.obj"), 2, "--output"));
    EXPECT_TRUE(fails(run("info square.obj --radius nan"), 2, "--radius needs a finite number"));
    EXPECT_TRUE(fails(run("path square.obj"), 2, "--queries"));
    EXPECT_TRUE(fails(run("path square.obj --from 1,0,1"), 2, "--from needs --to"));
    EXPECT_TRUE(fails(run("path square.obj --from 1,one,1 --to 2,0,2"), 2, "'1,one,1'"));
    EXPECT_TRUE(fails(run("draw square.obj -o a.jpg"), 2, ".png or .svg"));
    EXPECT_TRUE(fails(run("draw square.obj -o a.png --panels --storey 1"), 2, "--panels"));
}

TEST_F(Calls, FlagsMustSuitTheLevel) {
    EXPECT_TRUE(fails(run("path square.obj --from 1,1 --to 2,2"), 2, "--from needs 3 numbers"));
    EXPECT_TRUE(fails(run("why yard.json --at 1,0,1"), 2, "--at needs 2 numbers"));
    EXPECT_TRUE(fails(run("why yard.json"), 2, "either --at"));
    EXPECT_TRUE(fails(run("info yard.json --jumps"), 2, "needs a 3D level"));
    EXPECT_TRUE(fails(run("info yard.json --as maze"), 2, "mesh|grid|graph"));
    EXPECT_TRUE(fails(run("info yard.json --size 2"), 1, "there is no size 2"));
    EXPECT_TRUE(fails(run("draw yard.json -o a.png --storey 1"), 2, "2D"));
    EXPECT_TRUE(fails(run("export yard.json -o a.fbx"), 2, ".obj, .gltf or .glb"));
    EXPECT_TRUE(fails(run("path yard.json --from 1,1 --to 2,2 --exclude mdu"), 1, "Did you mean 'mud'?"));
    EXPECT_TRUE(fails(run("path yard.json --from 1,1 --to 2,2 --cost mud=0"), 2, "mud=3"));
}

TEST_F(BadInput, MissingAndEmptyFilesAreNamed) {
    for (const std::string& name : Words{"a.obj", "a.glb", "a.ply", "a.map", "a.mesh", "a.json", "a.byway"}) {
        EXPECT_TRUE(fails(run("info " + name), 1, name));
        write(name, "");
        EXPECT_TRUE(fails(run("info " + name), 1, name));
    }
}

TEST_F(BadInput, ADamagedBakedFileIsRefused) {
    output_of("bake square.obj -o good.byway");
    std::string bytes = read("good.byway");
    write("cut.byway", bytes.substr(0, bytes.size() - 1));
    bytes[bytes.size() / 2] ^= 1;
    write("flipped.byway", bytes);
    EXPECT_TRUE(fails(run("info cut.byway"), 1, "cut.byway"));
    EXPECT_TRUE(fails(run("info flipped.byway"), 1, "flipped.byway"));
}

TEST_F(BadInput, NothingWalkableComesWithAdviceThatWorks) {
    write("z.obj", "v 0 0 0\nv 10 0 0\nv 10 10 0\nv 0 10 0\nf 1 2 3 4\n");
    write("down.obj", "v 0 0 0\nv 10 0 0\nv 10 0 10\nv 0 0 10\nf 1 2 3 4\n");
    write("tiny.obj", "v 0 0 0\nv 0 0 0.1\nv 0.1 0 0.1\nv 0.1 0 0\nf 1 2 3 4\n");
    EXPECT_TRUE(fails(run("bake z.obj -o a.byway"), 1, "--up z"));
    EXPECT_TRUE(fails(run("bake down.obj -o a.byway"), 1, "--two-sided"));
    EXPECT_TRUE(fails(run("bake tiny.obj -o a.byway"), 1, "--scale"));
    for (const std::string& input : Words{"z.obj --up z", "down.obj --two-sided", "tiny.obj --scale 100"}) {
        EXPECT_TRUE(says(output_of("bake -o a.byway " + input), "1 island"));
    }
}

TEST_F(BadInput, InfoOnlyWarnsThatNothingIsWalkable) {
    const Outcome outcome = run("info square.obj --radius 6");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(says(outcome.err, "warning: square.obj: nothing is walkable"));
    EXPECT_TRUE(says(outcome.out, "0 islands"));
}

TEST_F(Output, AFailedBakeChangesNoFile) {
    write("kept.byway", "old");
    const Words before = files();
    for (const std::string& input : Words{"gone.obj", "square.obj --radius -1", "square.obj --radius 6"}) {
        EXPECT_EQ(run("bake -o kept.byway " + input).status, 1);
        EXPECT_EQ(run("bake -o fresh.byway " + input).status, 1);
    }
    EXPECT_EQ(read("kept.byway"), "old");
    EXPECT_EQ(files(), before);
}

TEST_F(Output, AWriteThatStopsHalfWayChangesNoFile) {
    write("kept.byway", "old");
    const Words before = files();
    const std::string room_for_little = "trap '' XFSZ && ulimit -f 2";
    EXPECT_TRUE(fails(run("bake demo.json -o kept.byway", room_for_little), 1, "kept.byway: cannot be written"));
    EXPECT_EQ(read("kept.byway"), "old");
    EXPECT_EQ(files(), before);
}

TEST_F(Output, NeverReplacesAModelOrAReadOnlyFile) {
    write("locked.byway", "old");
    EXPECT_TRUE(fails(run("bake square.obj -o ./square.obj"), 2, "overwrite the input"));
    EXPECT_TRUE(fails(run("bake demo.json -o square.obj"), 2, "must end in .byway"));
    EXPECT_TRUE(fails(run("bake square.obj -o locked.byway", "chmod a-w locked.byway"), 1, "read-only"));
    EXPECT_EQ(read("square.obj"), square);
    EXPECT_EQ(read("locked.byway"), "old");
}

TEST_F(Output, NoProgressBarGoesIntoALog) {
    const Outcome outcome = run("bake demo.json -o demo.byway --cell 0.05");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
}

}  // namespace
}  // namespace byway::test
