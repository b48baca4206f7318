#include <fmt/core.h>

#include "commands/commands.hpp"
#include "commands/common_flags.hpp"
#include "failure.hpp"
#include "files.hpp"
#include "view/bundle.hpp"
#include "view/editor_page.hpp"

namespace byway::cli {
namespace {

constexpr const char* examples = R"(Examples:
  byway view castle.glb --radius 0.3
  byway view market.json -o market.html
  byway view farm.tmx --as grid --costly water=3

The page holds the editor and the level, and works offline. It is made from byway-editor.html, which is looked for in
$BYWAY_EDITOR, or else beside this program and in ../share/byway from it.)";

struct ViewRequest {
    InputRequest input;
    std::optional<std::filesystem::path> output;
};

void run(const ViewRequest& request, const GivenFlags& given) {
    const std::filesystem::path name = request.output.value_or(request.input.file.stem() += ".html");
    const OutputFile output(name, request.input.file);
    // This keeps a slip of the hand from overwriting a level.
    if (extension_of(name) != ".html" && extension_of(name) != ".htm") {
        throw UsageError(name.string() + ": a page's name must end in .html");
    }
    const Bundle bundle = bundle_of(request.input, given);
    output.write(editor_page(bundle));
    fmt::print("{}\n", name.string());
}

}  // namespace

void add_view_command(Parser& parser) {
    const auto request = std::make_shared<ViewRequest>();
    const Flags flags = parser.add_command("view", "Write a web page in which to explore and edit a level", examples,
                                           [request](const GivenFlags& given) { run(*request, given); });
    flags.add({"-o,--output", "FILE", "The .html file to write [the input's name, in this folder]"},
              [request](const std::string& text) { request->output = text; });
    add_input_flags(flags, request->input);
    add_grid_flags(flags, request->input);
}

}  // namespace byway::cli
