// Assimp trusts the files that it reads: on one that is cut short it may make up data, loop for ever or crash. These
// walk a file first, and return the bytes that are safe to hand over.
#pragma once

#include <string>

#include "import/problem.hpp"

namespace byway::detail {

std::string checked_fbx(std::string bytes);
std::string checked_ply(std::string bytes, Warnings& warnings);
std::string checked_stl(std::string bytes);

}  // namespace byway::detail
