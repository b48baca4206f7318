// A navmesh as the writers of model files take it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "byway/core.hpp"

namespace byway::detail {

/// The ground of one area, or the links.
struct ExportPart {
    std::string name;
    /// 0xRRGGBBAA.
    std::uint32_t colour = 0;
    /// Two indices a line, in place of three a triangle.
    bool is_lines = false;
    std::vector<Vec3> vertices = {};
    std::vector<std::uint32_t> indices = {};
};

std::string write_obj(const std::vector<ExportPart>& parts);
std::string write_gltf(const std::vector<ExportPart>& parts);
std::string write_glb(const std::vector<ExportPart>& parts);

}  // namespace byway::detail
