// What one camera sees of a model.
#pragma once

#include "byway/mesh.hpp"
#include "picture/depth_buffer.hpp"

namespace byway::cli {

struct View {
    /// `output` has one pixel for each of the picture's. `body` is what the ground was baked for.
    View(const Model& shown, const Camera& output, const BakeSettings& body, bool flat);

    /// Whether the walkable sheet, or a line on it, shows at this depth in front of a surface.
    [[nodiscard]] bool shows(double depth, DepthBuffer::Sample surface) const;
    [[nodiscard]] bool sees(Vec3 point_on_ground) const;

    const Model* model;
    /// A 2D level has no light, and hides nothing.
    bool is_flat;
    /// Each way, for each pixel of the picture.
    int samples;
    /// In samples.
    Camera camera;
    bool two_sided;
    DepthBuffer level;
    DepthBuffer ground;
    /// How far behind the level the sheet may be and still show.
    double slack;
};

}  // namespace byway::cli
