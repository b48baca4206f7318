// Writes OBJ.
#include <algorithm>

#include "core/error.hpp"
#include "import/export_parts.hpp"
#include "import/text.hpp"

namespace byway::detail {
namespace {

/// A space would make two groups of one, and the others would end the line or continue it.
std::string group_name(std::string name) {
    const auto is_special = [](unsigned char letter) { return letter <= ' ' || letter == '#' || letter == '\\'; };
    std::ranges::replace_if(name, is_special, '_');
    return name;
}

}  // namespace

std::string write_obj(const std::vector<ExportPart>& parts) {
    std::string text = "# A navmesh from Byway, with a group for each area.\no navmesh\n";
    std::size_t first_vertex = 1;
    for (const ExportPart& part : parts) {
        text += join("g ", group_name(part.name), "\n");
        for (const Vec3 vertex : part.vertices) {
            text += join("v ", number_text(vertex.x), " ", number_text(vertex.y), " ", number_text(vertex.z), "\n");
        }
        const std::size_t corners = part.is_lines ? 2 : 3;
        for (std::size_t i = 0; i < part.indices.size(); i += corners) {
            text += part.is_lines ? 'l' : 'f';
            for (std::size_t corner = 0; corner < corners; ++corner) {
                text += join(" ", first_vertex + part.indices[i + corner]);
            }
            text += '\n';
        }
        first_vertex += part.vertices.size();
    }
    return text;
}

}  // namespace byway::detail
