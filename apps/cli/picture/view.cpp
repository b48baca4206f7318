#include "picture/view.hpp"

#include "picture/seams.hpp"
#include "picture/section.hpp"

namespace byway::cli {
namespace {

/// Fewer for large pictures, where memory matters and jagged edges do not.
int samples_for(const Camera& output) {
    const double pixels = static_cast<double>(output.width()) * output.height();
    if (pixels < 1e6) {
        return 3;
    }
    return pixels < 6e6 ? 2 : 1;
}

/// The sheet may lie up to a step under the true ground, and must show there. It must not show through walls, which
/// are at least a radius from it.
double slack_for(const Camera& camera, const BakeSettings& body) {
    const double sine = -camera.forward().z;
    const double cosine = std::max(camera.up().z, 1e-6);
    const double through_step = (body.climb + body.height_error) / sine;
    const double through_wall = body.radius / cosine;
    const double least = (1.5 * body.height_error + camera.pixel_size()) / sine;
    return std::max(least, std::min(through_step, through_wall));
}

}  // namespace

View::View(const Model& shown, const Camera& output, const BakeSettings& body, bool flat)
    : model(&shown),
      is_flat(flat),
      samples(samples_for(output)),
      camera(output.magnified(samples)),
      // Where nothing is walkable, faces that look the wrong way may be the very thing to see.
      two_sided(body.two_sided || shown.ground.empty()),
      level(camera, shown.level, two_sided),
      ground(camera, shown.ground, true),
      slack(flat ? infinity : slack_for(camera, body)) {
    if (!flat) {
        close_seams(ground, camera, body.climb + body.height_error);
    }
}

bool View::shows(double depth, DepthBuffer::Sample surface) const {
    return surface.face != cut_face && depth <= surface.depth + slack;
}

bool View::sees(Vec3 point_on_ground) const {
    const Vec3 screen = camera.to_screen(point_on_ground);
    return shows(screen.z, level.at(screen)) && shows(screen.z, ground.at(screen));
}

}  // namespace byway::cli
