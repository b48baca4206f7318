#include "commands/commands.hpp"
#include "worlds.hpp"

namespace byway::cli {
namespace {

constexpr const char* examples = R"(Examples:
  byway merge parts/*.shard -o world.byway
  byway merge parts/*.shard -o world --tiles

The file is the one that `byway bake` gives without --shard. A merge that fails leaves the output as it was.)";

}  // namespace

void add_merge_command(Parser& parser) {
    constexpr int most_threads = 1024;
    const auto request = std::make_shared<MergeRequest>();
    const Flags flags = parser.add_command("merge", "Join the shards of `bake --shard` into one navmesh", examples,
                                           [request](const GivenFlags& /*given*/) { merge_shards(*request); });
    flags.add({.names = "SHARDS", .value = "", .help = "All shards, in any order", .required = true, .repeats = true},
              [request](const std::string& text) { request->shards.emplace_back(text); });
    flags.add({.names = "-o,--output", .value = "PATH", .help = "The .byway file, or the folder", .required = true},
              [request](const std::string& text) { request->output = text; });
    flags.add_switch("--tiles", "Write a folder with a file for each tile, without holding the whole world",
                     [request] { request->tiles = true; });
    flags.add_switch("--json", "Print one JSON object", [request] { request->json = true; });
    flags.add(
        {"--threads", "N", "Threads to work on; the result is the same [0: one for each core]"},
        [request](const std::string& text) { request->threads = static_cast<int>(read_whole(text, 0, most_threads)); });
}

}  // namespace byway::cli
