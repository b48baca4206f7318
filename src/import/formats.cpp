#include "import/formats.hpp"

#include <algorithm>
#include <array>

#include "import/decoded.hpp"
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
    if (const auto format = std::ranges::find(formats, extension, &Format::extension); format != formats.end()) {
        return *format;
    }
    if (extension == ".map" || extension == ".mesh" || is_tile_map_extension(extension)) {
        fail(ErrorCode::invalid_argument, "a 2D map cannot be used as a model");
    }
    if (extension.empty()) {
        fail(ErrorCode::unsupported, "is a folder, or a file with no extension to tell its format by");
    }
    fail(ErrorCode::unsupported, "the extension ", in_quotes(extension),
         " is not that of a model (.obj .gltf .glb .fbx .ply .stl), a 2D map (.map .mesh .tmx .tmj .ldtk) or a ",
         "scene file (.json)");
}

}  // namespace

/// Chooses the reader by the file's extension. A model with no triangles is a problem.
std::shared_ptr<const Model> Files::model(const std::filesystem::path& file, bool keep_axes) const {
    const Format& format = format_of(file);
    ModelSource source = {*this, file, read(file), keep_axes};
    if (is_decoded(source.bytes)) {
        return std::make_shared<Model>(decode_model(source.bytes, keep_axes));
    }
    Model model = format.read(source);
    if (model.instances.empty()) {
        fail_damaged("the file has no triangles", source.warnings.hint());
    }
    model.warnings = std::move(source.warnings);
    return std::make_shared<Model>(std::move(model));
}

}  // namespace byway::detail
