#include "explain/wording.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "core/error.hpp"
#include "core/math.hpp"

namespace byway {

std::string_view name(Cause cause) {
    constexpr auto names = std::to_array<std::string_view>(
        {"none",       "narrow",      "near_wall",     "step",           "slope",    "headroom",     "excluded_area",
         "obstacle",   "link_off",    "link_one_way",  "island",         "no_floor", "inside_solid", "gap",
         "not_loaded", "cost_factor", "outside",       "solid_cell",     "wall",     "diagonal",     "pass_only",
         "blocked",    "barred",      "missing_point", "disabled_point", "one_way",  "hazard",       "fall"});
    const auto index = static_cast<std::size_t>(cause);
    return index < names.size() ? names[index] : "unknown";
}

namespace detail {
namespace {

/// The last decimal place that a mesh can vouch for.
double last_place(const NavMesh& mesh) {
    double place = 1;
    while (place > mesh.settings().cell / 10 && place > 1e-9) {
        place /= 10;
    }
    return place;
}

/// Adding zero drops the sign of a negative one.
double rounded(double value, double place) { return std::round(value / place) * place + 0.0; }

Vec3 rounded(Vec3 point, double place) {
    return {rounded(point.x, place), rounded(point.y, place), rounded(point.z, place)};
}

std::string place_text(Vec3 point, const NavMesh& mesh) {
    const Vec3 shown = rounded(point, last_place(mesh));
    return mesh.space() == Space::flat ? join(shown.x, ",", shown.y) : join(shown);
}

/// With one more digit if it would read the same as the figure that it misses.
double shown_figure(const Explanation& why, const NavMesh& mesh) {
    const double place = why.cause == Cause::slope ? 0.1 : last_place(mesh);
    const double measured = why.measured.value_or(0);
    const bool is_close = why.needed && std::abs(measured - *why.needed) < place;
    return rounded(measured, is_close ? place / 10 : place);
}

std::string area_text(Area area, const NavMesh& mesh) {
    const std::string_view area_name = mesh.area(area).name;
    return area_name.empty() ? join("area ", area) : join("the area \"", area_name.substr(0, 64), "\"");
}

std::string sentence(const Explanation& why, const NavMesh& mesh) {
    const std::string at = place_text(why.position, mesh);
    const double measured = shown_figure(why, mesh);
    const double needed = why.needed.value_or(0);
    const char* margin = measured >= needed ? ", and up to 9% more at corners" : "";
    switch (why.cause) {
        case Cause::none:
            return nothing_in_the_way;
        case Cause::narrow:
            return join(measured, " wide at ", at, "; the body needs ", needed, margin);
        case Cause::near_wall:
            return join(measured, " from a wall or a ledge at ", at, "; the body needs ", needed, margin);
        case Cause::step:
            return join("a step of ", measured, " at ", at, "; the body climbs ", needed);
        case Cause::slope:
            return join("a slope of ", measured, " degrees at ", at, "; the body walks up to ", needed);
        case Cause::headroom:
            return join(measured, " of headroom at ", at, "; the body needs ", needed);
        case Cause::excluded_area:
            return join("the filter excludes ", area_text(why.area, mesh), " at ", at);
        case Cause::obstacle:
            return join("an obstacle is in the way at ", at);
        case Cause::link_off:
            return why.needed
                       ? join("the link at ", at, " is for a radius up to ", measured, "; the body's is ", needed)
                       : join("the link at ", at, " is switched off");
        case Cause::link_one_way:
            return join("the link at ", at, " leads only the other way");
        case Cause::island:
            return join("the island at ", at, " was dropped: its area is ", measured, ", and min_island is ", needed);
        case Cause::no_floor:
            return join("there is no floor at ", at, why.measured ? join("; the mesh is ", measured, " away") : "");
        case Cause::inside_solid:
            return join(at, " is inside a solid");
        case Cause::gap:
            return join("a gap of ", measured, " at ", at);
        case Cause::not_loaded:
            return join("ground at or beyond ", at, " is not loaded");
        case Cause::cost_factor:
            return join("the filter's cost_factor bars every way on from ", at);
        default:
            return {};
    }
}

}  // namespace

Explanation with_text(Explanation explanation, std::string_view text) {
    explanation.text = {};
    text.copy(explanation.text.data(), explanation.text.size() - 1);
    return explanation;
}

Explanation worded(Explanation explanation, const NavMesh& mesh) {
    return with_text(explanation, sentence(explanation, mesh));
}

Explanation worded(Explanation explanation, const NavMesh& mesh, std::string_view clause) {
    return with_text(explanation, join(place_text(explanation.position, mesh), " ", clause));
}

Explanation worded_gap(Vec3 near_side, Vec3 far_side, const NavMesh& mesh) {
    const Explanation gap = {
        .cause = Cause::gap, .position = (near_side + far_side) * 0.5, .measured = length(far_side - near_side)};
    return with_text(gap, join("no ground joins ", place_text(near_side, mesh), " to ", place_text(far_side, mesh),
                               ", which is ", shown_figure(gap, mesh), " away"));
}

}  // namespace detail
}  // namespace byway
