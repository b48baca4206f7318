// The readers of model files, and the choice between them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "import/files.hpp"
#include "import/problem.hpp"

namespace byway::detail {

/// One file, as a reader gets it. The reader may take the bytes.
struct ModelSource {
    const Files& files;
    std::filesystem::path file;
    std::string bytes;
    /// Whether the user has said which axis is up. If not, a file that states its own is turned to have y up.
    bool keep_axes = false;
    Warnings warnings = {};
};

Model read_obj(ModelSource& source);
/// Takes the text and the binary form alike.
Model read_gltf(ModelSource& source);
Model read_fbx(ModelSource& source);
Model read_ply(ModelSource& source);
Model read_stl(ModelSource& source);

}  // namespace byway::detail
