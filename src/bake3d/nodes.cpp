#include "bake3d/nodes.hpp"

namespace byway::detail {

double Nodes::height_at(const Node& node, int cell, Vec2 point, const Array<Face>& faces) const {
    if (node.heights.low == node.heights.high) {
        return node.heights.low;
    }
    // The nearest floor, and of those the highest.
    std::pair<double, double> best = {-infinity, 0};
    for (const Footing& footing : footings_of(node)) {
        if ((footing.cells >> cell & 1) != 0) {
            const Face& face = faces[footing.face];
            best = std::max(best, {-squared_distance_outside(face.outline(), point), face.slope.at(point)});
        }
    }
    return best.second;
}

Range Nodes::planes_at(const Node& node, int cell, Vec2 point, const Array<Face>& faces) const {
    Range heights;
    for (const Footing& footing : footings_of(node)) {
        if ((footing.cells >> cell & 1) != 0) {
            const auto height = static_cast<float>(faces[footing.face].slope.at(point));
            heights.include({height, height});
        }
    }
    return heights;
}

}  // namespace byway::detail
