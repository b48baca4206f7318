// Gathers what a navmesh draws into the parts of a model.
#include <algorithm>
#include <array>
#include <map>

#include "byway/import.hpp"
#include "core/error.hpp"
#include "import/export_parts.hpp"
#include "import/text.hpp"

namespace byway {
namespace detail {
namespace {

constexpr std::array<std::uint32_t, 6> area_colours = {0xFFBE2EFF, 0x2DBE7EFF, 0x9B72E6FF,
                                                       0xF58A3CFF, 0x22CFD4FF, 0xEE82C3FF};

class PartCanvas final : public Canvas {
  public:
    [[nodiscard]] bool wants(DrawKind kind) const override {
        return kind == DrawKind::ground || kind == DrawKind::link;
    }

    void line(Vec3 from, Vec3 to, DrawTag tag) override {
        if (tag.kind == DrawKind::link) {
            links_.add(from);
            links_.add(to);
        }
    }

    void triangle(Vec3 a, Vec3 b, Vec3 c, DrawTag tag) override {
        if (tag.kind == DrawKind::ground) {
            for (const Vec3 corner : {a, b, c}) {
                areas_[tag.area].add(corner);
            }
        }
    }

    std::vector<ExportPart> parts(const NavMesh& mesh) && {
        std::vector<ExportPart> parts;
        for (auto& [area, welder] : areas_) {
            const std::string_view name = mesh.area(area).name;
            welder.part.name = name.empty() ? join("area_", int{area}) : as_utf8(name);
            welder.part.colour =
                area == 0 ? color_of(DrawKind::ground) : area_colours[(area - 1U) % area_colours.size()];
            parts.push_back(std::move(welder.part));
        }
        if (!parts.empty() && !links_.part.indices.empty()) {
            links_.part.name = "links";
            links_.part.colour = color_of(DrawKind::link);
            links_.part.is_lines = true;
            parts.push_back(std::move(links_.part));
        }
        return parts;
    }

  private:
    /// Shares equal corners, so that a modelling tool sees one surface.
    struct Welder {
        ExportPart part;
        std::map<std::array<double, 3>, std::uint32_t> known;

        void add(Vec3 point) {
            const auto next = static_cast<std::uint32_t>(part.vertices.size());
            const auto [place, is_new] = known.try_emplace({point.x, point.y, point.z}, next);
            if (is_new) {
                part.vertices.push_back(point);
            }
            part.indices.push_back(place->second);
        }
    };

    std::map<Area, Welder> areas_;
    Welder links_;
};

std::string write_model(const std::vector<ExportPart>& parts, ModelFormat format) {
    if (format == ModelFormat::obj) {
        return write_obj(parts);
    }
    return format == ModelFormat::gltf ? write_gltf(parts) : write_glb(parts);
}

}  // namespace
}  // namespace detail

using namespace detail;

Result<std::size_t> export_mesh(const NavMesh& mesh, ModelFormat format, std::span<std::byte> buffer, int size) {
    PartCanvas canvas;
    mesh.draw(canvas, size);
    const std::vector<ExportPart> parts = std::move(canvas).parts(mesh);
    if (parts.empty()) {
        return failure(ErrorCode::nothing_walkable, "size ", size, " of the mesh has no ground to export");
    }
    const std::string model = write_model(parts, format);
    if (buffer.size() >= model.size()) {
        std::ranges::copy(std::as_bytes(std::span(model)), buffer.begin());
    }
    return model.size();
}

}  // namespace byway
