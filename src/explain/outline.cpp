#include "explain/outline.hpp"

#include "core/math.hpp"

namespace byway::detail {
namespace {

struct OutlineCanvas : Canvas {
    [[nodiscard]] bool wants(DrawKind kind) const override { return kind == DrawKind::outline; }

    void line(Vec3 from, Vec3 to, DrawTag tag) override {
        if (tag.kind == DrawKind::outline) {
            segments.push_back({swap_up(from, space), swap_up(to, space)});
        }
    }

    Space space = Space::y_up;
    Array<OutlineEdge> segments;
};

}  // namespace

Array<OutlineEdge> outline_of(const NavMesh& mesh, int size) {
    OutlineCanvas canvas;
    canvas.space = mesh.space();
    mesh.draw(canvas, size);
    return std::move(canvas.segments);
}

}  // namespace byway::detail
