// The readers of model files, and the choice between them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "import/model.hpp"
#include "import/problem.hpp"

namespace byway::detail {

/// One file, as a reader gets it. The reader may take the bytes.
struct ModelSource {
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

/// Chooses the reader by the file's extension. A model with no triangles is a problem.
Model read_model(const std::filesystem::path& file, bool keep_axes, std::vector<std::string>& warnings);

}  // namespace byway::detail
