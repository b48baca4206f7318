#include "bake3d/advice.hpp"

#include "bake3d/soup.hpp"
#include "core/error.hpp"

namespace byway::detail {
namespace {

/// Areas and sizes in world units, and in the library's axes.
struct Survey {
    std::uint64_t triangles = 0;
    Bounds bounds = no_bounds;
    double looking_up = 0;
    double looking_down = 0;
    /// The faces that would be floor if the other axis were up.
    double looking_along = 0;

    [[nodiscard]] Vec3 size() const { return bounds.max - bounds.min; }
};

Survey survey_of(const SceneData& scene, const BakeSettings& settings) {
    Survey survey;
    const SlopeTest is_flat_enough(settings.slope);
    scene.for_each_triangle([&](const Shape& shape, Vec3 a, Vec3 b, Vec3 c) {
        ++survey.triangles;
        for (const Vec3 corner : {a, b, c}) {
            include(survey.bounds, corner);
        }
        const Vec3 normal = normal_of({a, b, c});
        const double area = shape.role == Role::solid ? length(normal) / 2 : 0;
        survey.looking_up += is_flat_enough(normal) ? area : 0;
        survey.looking_down += is_flat_enough(normal * -1) ? area : 0;
        survey.looking_along += is_flat_enough({normal.x, normal.z, normal.y}) ? area : 0;
    });
    return survey;
}

std::optional<std::string> mistake_in(const Survey& survey, Space space, const BakeSettings& settings) {
    if (survey.triangles == 0) {
        return std::nullopt;
    }
    const Vec3 size = survey.size();
    const double width = std::max(size.x, size.y);
    const double floors = survey.looking_up + (settings.two_sided ? survey.looking_down : 0);
    // Levels are wide and low, and have more floor than they have wall looking any one way.
    if (size.z > 1.5 * size.y && survey.looking_along > 1.5 * std::max(survey.looking_up, survey.looking_down)) {
        const char* other = space == Space::y_up ? "z" : "y";
        return join("the level looks ", other, "-up: it is ", size.z, " tall but only ", size.y,
                    " deep, and most of its faces look along ", other, "; try making ", other, " the up axis");
    }
    if (!settings.two_sided && survey.looking_down > 4 * survey.looking_up) {
        return join("most of its flat faces point down, so they count as ceilings; turn them over, or make both sides ",
                    "count");
    }
    if (width > 100 * settings.height && size.z > 100 * settings.height &&
        floors > 100 * settings.height * settings.height * static_cast<double>(survey.triangles)) {
        return join("the level is ", width, " wide and ", size.z, " tall for a body ", settings.height,
                    " tall, so it looks like centimetres; try scaling it by 0.01");
    }
    if (width < 2 * settings.height && width < 4 * settings.radius) {
        return join("the level is only ", width, " wide, for a body ", 2 * settings.radius,
                    " wide; try scaling it up, ", "or if the body is in centimetres, give it in the level's units");
    }
    return std::nullopt;
}

std::string plain_cause(const Survey& survey, const BakeSettings& settings, bool has_surface) {
    if (survey.triangles == 0) {
        return "the scene has no triangles to stand on (movers, triggers and ignored layers are left out)";
    }
    if (has_surface) {
        return join("no ground is wide enough for a radius of ", settings.radius, " and leaves an island of ",
                    settings.min_island.value_or(0),
                    "; try a smaller radius or min_island, or check the level's scale");
    }
    if (survey.looking_up == 0 && (survey.looking_down == 0 || !settings.two_sided)) {
        return join("no face of a solid looks up within the slope of ", settings.slope,
                    " degrees; try a larger slope, or check the up axis");
    }
    return join("every floor is too small, has less headroom than ", settings.height, ", or is inside a closed solid",
                settings.volume ? " or outside the bake volume" : "", "; check the level's scale");
}

}  // namespace

std::optional<std::string> find_mistake(const SceneData& scene, const BakeSettings& settings) {
    return mistake_in(survey_of(scene, settings), scene.space, settings);
}

Error explain_empty_bake(const SceneData& scene, const BakeSettings& settings, bool has_surface) {
    const Survey survey = survey_of(scene, settings);
    const std::optional<std::string> mistake = mistake_in(survey, scene.space, settings);
    return failure(ErrorCode::nothing_walkable,
                   "nothing is walkable: ", mistake ? *mistake : plain_cause(survey, settings, has_surface));
}

}  // namespace byway::detail
