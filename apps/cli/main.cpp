#include <cstdio>
#include <exception>
#include <new>
#include <string>

#include "byway/core.hpp"
#include "commands/commands.hpp"
#include "failure.hpp"

namespace byway::cli {
namespace {

constexpr const char* description =
    "Byway bakes game levels into navigation meshes, grids and graphs, finds paths across them, and runs crowds.";

constexpr const char* footer = R"(Examples:
  byway bake castle.glb -o castle.byway
  byway path castle.byway --from -3,0,2 --to 12,6,-8
  byway why castle.glb --at 4,0,9
  byway sim market.json --picture market.svg
  byway draw castle.glb -o castle.png
  byway view castle.glb
  byway path farm.tmx --as grid --from 1,1 --to 20,9

`byway COMMAND --help` lists a command's flags.
Exit status: 0 if the command ran, 1 for a file that cannot be used, 2 for a wrong call.)";

void run(int argument_count, const char* const* arguments) {
    Parser parser(description, footer, "byway " + std::string(version()));
    add_bake_command(parser);
    add_info_command(parser);
    add_path_command(parser);
    add_why_command(parser);
    add_sim_command(parser);
    add_draw_command(parser);
    add_view_command(parser);
    add_export_command(parser);
    add_merge_command(parser);
    parser.run(argument_count, arguments);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        throw FileError("standard output cannot be written");
    }
}

int fail(const char* message, ExitStatus status) {
    std::fprintf(stderr, "byway: error: %s\n", message);
    return static_cast<int>(status);
}

}  // namespace
}  // namespace byway::cli

int main(int argc, char** argv) {
    using namespace byway::cli;
    try {
        run(argc, argv);
        return static_cast<int>(ExitStatus::ran);
    } catch (const UsageError& error) {
        return fail(error.what(), ExitStatus::wrong_call);
    } catch (const std::bad_alloc&) {
        return fail("out of memory", ExitStatus::bad_input);
    } catch (const std::exception& error) {
        return fail(with_flags(error.what()).c_str(), ExitStatus::bad_input);
    }
}
