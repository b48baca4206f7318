// The inputs that fuzzing starts from.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "byway/mesh.hpp"
#include "targets.hpp"

namespace byway::fuzz {

struct Input {
    std::string name;
    std::string bytes;
};

/// Sound inputs: those in seeds/, the sample levels, and what the library makes. The target accepts them all.
std::vector<Input> seeds_of(const Target& target);
/// Those in finds/, each of which once broke the library.
std::vector<Input> finds_of(const Target& target);

/// Four small tiles with two storeys, two sizes, obstacles and links. Blobs are loaded into it, and crowds walk on it.
const NavMesh& yard();

}  // namespace byway::fuzz
