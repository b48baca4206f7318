// Assimp trusts the files that it reads: on one that is cut short it may make up data, loop for ever or crash. These
// walk a file first, and return the bytes that are safe to hand over.
#pragma once

#include <string>
#include <vector>

#include "import/problem.hpp"

namespace byway::detail {

struct CheckedFbx {
    std::string bytes;
    /// The names of the nodes that have polygons. Assimp drops a mesh that it cannot parse without a word.
    std::vector<std::string> mesh_nodes;
};

struct CheckedPly {
    std::string bytes;
    /// To be added to every position. Assimp keeps floats, which are too coarse for a scan in map coordinates.
    Vec3 origin;
};

CheckedFbx checked_fbx(std::string bytes);
CheckedPly checked_ply(std::string bytes, Warnings& warnings);
/// The names of solids are percent-encoded.
std::string checked_stl(std::string bytes);

}  // namespace byway::detail
