#include "import/formats.hpp"

#include <algorithm>
#include <array>

#include "import/file.hpp"
#include "import/text.hpp"
#include "import/tile_level.hpp"

namespace byway::detail {
namespace {

struct Format {
    std::string_view extension;
    Model (*read)(ModelSource&);
};

constexpr std::array<Format, 6> formats = {{{".obj", read_obj},
                                            {".gltf", read_gltf},
                                            {".glb", read_gltf},
                                            {".fbx", read_fbx},
                                            {".ply", read_ply},
                                            {".stl", read_stl}}};

const Format& format_of(const std::filesystem::path& file) {
    const std::string extension = extension_of(file);
    if (const auto* format = std::ranges::find(formats, extension, &Format::extension); format != formats.end()) {
        return *format;
    }
    if (extension == ".map" || extension == ".mesh" || is_tile_map_extension(extension)) {
        fail(ErrorCode::invalid_argument, "a 2D map cannot be used as a model");
    }
    fail(ErrorCode::unsupported, "the extension ", in_quotes(extension),
         " is not that of a model (.obj .gltf .glb .fbx .ply .stl), a 2D map (.map .mesh .tmx .tmj .ldtk) or a ",
         " scene file (.json)");
}

}  // namespace

Model read_model(const std::filesystem::path& file, bool keep_axes, std::vector<std::string>& warnings) {
    const Format& format = format_of(file);
    ModelSource source = {.file = file, .bytes = read_file(file), .keep_axes = keep_axes};
    Model model = format.read(source);
    if (model.instances.empty()) {
        fail_damaged("the file has no triangles", source.warnings.hint());
    }
    source.warnings.report(name_of(file), warnings);
    return model;
}

}  // namespace byway::detail
