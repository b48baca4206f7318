#include <cstdio>

#include "commands/commands.hpp"
#include "commands/common_flags.hpp"
#include "failure.hpp"
#include "files.hpp"
#include "maps/map.hpp"
#include "worlds.hpp"

namespace byway::cli {
namespace {

constexpr const char* examples = R"(Examples:
  byway bake castle.glb -o castle.byway
  byway bake scan.obj -o scan.byway --up z --scale 0.01
  byway bake town.gltf -o town.byway --ignore Leaves --keep-from 0,0,0
  byway bake castle.glb -o castle.byway --add-size 0.9,2.6 --jumps
  byway bake castle.byway -o ogre.byway --radius 0.9
  byway bake farm.tmx -o farm.byway --as grid --solid fences --costly water=3
  byway bake world.json -o parts/3.shard --shard 3/7

A bake that fails leaves the output file as it was.)";

void run(const BakeRequest& request, const GivenFlags& given) {
    const OutputFile output(request.output, request.input.file);
    // Inputs are told apart by their extension. This also keeps a slip of the hand from overwriting a model.
    if (extension_of(request.output) != ".byway") {
        throw UsageError(request.output.string() + ": a baked file's name must end in .byway");
    }
    const Baked baked = open_map(request.input, given)->bake(request);
    output.write(baked.bytes);
    std::fputs(baked.report.c_str(), stdout);
}

}  // namespace

void add_bake_command(Parser& parser) {
    const auto request = std::make_shared<BakeRequest>();
    const auto world = std::make_shared<WorldFlags>();
    const auto run_either = [request, world](const GivenFlags& given) {
        world->shard || world->cache ? bake_world(*request, *world, given) : run(*request, given);
    };
    const Flags flags =
        parser.add_command("bake", "Bake a level into a navmesh, grid or graph file", examples, run_either);
    flags.add({.names = "-o,--output", .value = "FILE", .help = "The .byway file to write", .required = true},
              [request](const std::string& text) { request->output = text; });
    flags.add_switch("--json", "Print one JSON object", [request] { request->json = true; });
    add_input_flags(flags, request->input);
    add_grid_flags(flags, request->input);
    const Flags for_worlds = flags.under("Large worlds [default]");
    for_worlds.add({"--shard", "I/N", "Bake only part I of N, from 1, into a .shard file for `byway merge`"},
                   [world](const std::string& text) { world->shard = read_shard(text); });
    for_worlds.add(
        {"--cache", "FOLDER",
         "Keep finished tiles here, and bake only the missing [with --shard, .byway-cache beside the output]"},
        [world](const std::string& text) { world->cache = text; });
}

}  // namespace byway::cli
