#include "picture/shading.hpp"

#include <numbers>

#include "picture/section.hpp"

namespace byway::cli {
namespace {

using Sample = DepthBuffer::Sample;

/// High, and behind the viewer's left shoulder, so that shadows are short and the sides of a box differ.
class Sun {
  public:
    explicit Sun(const View& view) : camera_(aim(view)), nearest_(camera_, view.model->level, view.two_sided) {}

    /// From 0 in the shade to 1 on a face that looks straight at the sun.
    [[nodiscard]] double strength(Vec3 point, Vec3 normal) const {
        const double facing = -dot(normal, camera_.forward());
        if (facing <= 0) {
            return 0;
        }
        // Tested a little off the face, which would otherwise shade itself in stripes.
        const Vec3 screen = camera_.to_screen(point + normal * (1.5 * camera_.pixel_size()));
        return screen.z <= nearest_.at(screen).depth ? facing : 0;
    }

  private:
    static Camera aim(const View& view) {
        constexpr int most_pixels = 3072;
        const double yaw = std::atan2(view.camera.right().y, view.camera.right().x) * 180 / std::numbers::pi;
        const int pixels = std::min(most_pixels, std::max(view.camera.width(), view.camera.height()));
        return {{.yaw = yaw - 62, .pitch = 60}, *view.model, pixels, pixels};
    }

    Camera camera_;
    DepthBuffer nearest_;
};

class Shader {
  public:
    Shader(const View& view, const Colouring& colouring, double fade_below)
        : view_(&view), colouring_(colouring), fade_below_(fade_below), sun_(view) {}

    [[nodiscard]] Colour sample(int x, int y) const {
        const Sample surface = view_->level.at(x, y);
        const Sample sheet = view_->ground.at(x, y);
        if (surface.face == cut_face) {
            return palette::cut;
        }
        const bool has_sheet = sheet.face != DepthBuffer::no_face && view_->shows(sheet.depth, surface);
        const bool has_level = surface.face != DepthBuffer::no_face;
        if (!has_level && !has_sheet) {
            return palette::paper;
        }
        // Where the sheet lies on the level it takes the level's light, so that steps show through it.
        const bool on_level = has_level && (!has_sheet || surface.depth <= sheet.depth + 2 * view_->slack);
        const Face& face = on_level ? view_->model->level[surface.face] : view_->model->ground[sheet.face];
        const Vec3 point = position(x, y, on_level ? surface : sheet);

        Colour colour = face.tag.kind == DrawKind::level_wall ? palette::wall : palette::level;
        if (has_sheet) {
            colour = mix(colour, sheet_colour(x, y, sheet), sheet_opacity);
        }
        colour = colour * light(point, face.normal);
        if (on_level && is_on_edge(x, y, point, face.normal)) {
            colour = mix(colour, palette::ink, has_sheet ? 0.2 : 0.42);
        }
        return point.z < fade_below_ ? mix(colour, palette::paper, 0.62) : colour;
    }

  private:
    [[nodiscard]] Vec3 position(int x, int y, Sample sample) const {
        return view_->camera.to_world({x + 0.5, y + 0.5, sample.depth});
    }

    [[nodiscard]] Colour sheet_colour(int x, int y, Sample sheet) const {
        const DrawTag& tag = view_->model->ground[sheet.face].tag;
        return palette::sheets[colour_index(colouring_.group_of(tag, position(x, y, sheet).z))];
    }

    [[nodiscard]] Colour light(Vec3 point, Vec3 normal) const {
        constexpr Colour sky = {0.76, 0.79, 0.85};
        constexpr Colour sunlight = {0.28, 0.245, 0.175};
        if (dot(normal, view_->camera.forward()) > 0) {
            normal = normal * -1;
        }
        const double open_sky = 0.86 + 0.14 * normal.z - 0.05 * dot(normal, view_->camera.right());
        return sky * open_sky + sunlight * sun_.strength(point, normal);
    }

    /// Whether the level folds sharply here, or ends in front of something else.
    [[nodiscard]] bool is_on_edge(int x, int y, Vec3 point, Vec3 normal) const {
        const std::uint32_t face = view_->level.at(x, y).face;
        const auto differs = [&](int other_x, int other_y) {
            const Sample other = view_->level.at(other_x, other_y);
            if (other.face == face || other.face == cut_face) {
                return false;
            }
            if (other.face == DepthBuffer::no_face) {
                return true;
            }
            constexpr double sharp_fold = 0.82;
            const double off_plane = std::abs(dot(position(other_x, other_y, other) - point, normal));
            return std::abs(dot(view_->model->level[other.face].normal, normal)) < sharp_fold ||
                   off_plane > 2 * view_->camera.pixel_size();
        };
        return differs(x - 1, y) || differs(x + 1, y) || differs(x, y - 1) || differs(x, y + 1);
    }

    const View* view_;
    Colouring colouring_;
    double fade_below_;
    Sun sun_;
};

/// A 2D level is a plan, in plain colours.
class FlatShader {
  public:
    FlatShader(const View& view, const Colouring& colouring) : view_(&view), colouring_(colouring) {}

    [[nodiscard]] Colour sample(int x, int y) const {
        if (const std::uint32_t sheet = view_->ground.at(x, y).face; sheet != DepthBuffer::no_face) {
            const std::uint64_t group = colouring_.group_of(view_->model->ground[sheet].tag, 0);
            return mix(palette::level, palette::sheets[colour_index(group)], sheet_opacity);
        }
        const std::uint32_t face = view_->level.at(x, y).face;
        if (face == DepthBuffer::no_face) {
            return palette::paper;
        }
        return view_->model->level[face].tag.kind == DrawKind::level_wall ? palette::flat_wall : palette::level;
    }

  private:
    const View* view_;
    Colouring colouring_;
};

Colour average(const auto& shader, int x, int y, int samples) {
    Colour sum;
    for (int row = 0; row < samples; ++row) {
        for (int column = 0; column < samples; ++column) {
            sum = sum + shader.sample(x * samples + column, y * samples + row);
        }
    }
    return sum * (1.0 / (samples * samples));
}

Image image_of(const View& view, const auto& shader) {
    Image image;
    image.width = view.camera.width() / view.samples;
    image.height = view.camera.height() / view.samples;
    image.pixels.reserve(static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height));
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            image.pixels.push_back(average(shader, x, y, view.samples).hex());
        }
    }
    return image;
}

}  // namespace

Image shade(const View& view, const Colouring& colouring, double fade_below) {
    return view.is_flat ? image_of(view, FlatShader(view, colouring))
                        : image_of(view, Shader(view, colouring, fade_below));
}

}  // namespace byway::cli
