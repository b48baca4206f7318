#include <fmt/core.h>

#include "byway/import.hpp"
#include "commands/commands.hpp"
#include "commands/common_flags.hpp"
#include "failure.hpp"
#include "files.hpp"
#include "text.hpp"

namespace byway::cli {
namespace {

constexpr const char* examples = R"(Examples:
  byway export castle.glb -o castle-navmesh.glb
  byway export castle.byway -o ogre.obj --radius 0.9

The model has the level's own axes. Each area is a group in OBJ and a material in glTF, and links are lines.)";

struct ExportRequest {
    InputRequest input;
    std::filesystem::path output;
};

ModelFormat format_of(const std::filesystem::path& file) {
    const std::string extension = extension_of(file);
    if (extension == ".obj") {
        return ModelFormat::obj;
    }
    if (extension != ".gltf" && extension != ".glb") {
        throw UsageError(file.string() + ": a model's name must end in .obj, .gltf or .glb");
    }
    return extension == ".gltf" ? ModelFormat::gltf : ModelFormat::glb;
}

void run(const ExportRequest& request, const GivenFlags& given) {
    const ModelFormat format = format_of(request.output);
    const OutputFile output(request.output, request.input.file);
    Input input = read_mesh_input(request.input, given, "export");
    finish_input(input, request.input, Purpose::look);
    std::string model(value_of(export_mesh(input.mesh, format, {}, input.size), input.file), '\0');
    value_of(export_mesh(input.mesh, format, std::as_writable_bytes(std::span(model)), input.size), input.file);
    output.write(model);
    fmt::print("Wrote {}, the ground of {}\n", request.output.string(),
               counted(input.mesh.info(input.size).polygons, "polygon"));
}

}  // namespace

void add_export_command(Parser& parser) {
    const auto request = std::make_shared<ExportRequest>();
    const Flags flags = parser.add_command("export", "Write the navmesh as a model", examples,
                                           [request](const GivenFlags& given) { run(*request, given); });
    flags.add(
        {.names = "-o,--output", .value = "FILE", .help = "The .obj, .gltf or .glb file to write", .required = true},
        [request](const std::string& text) { request->output = text; });
    add_size_flag(flags, request->input);
    add_input_flags(flags, request->input);
}

}  // namespace byway::cli
