// Checks the arguments of the two questions.
#include "byway/explain.hpp"

#include <cmath>
#include <initializer_list>

#include "core/float_mode.hpp"
#include "explain/inputs.hpp"
#include "explain/route.hpp"
#include "explain/spot.hpp"

namespace byway {

using namespace detail;

namespace {

Vec3 in_space_of(const NavMesh& mesh, Vec3 point) {
    return mesh.space() == Space::flat ? Vec3{point.x, point.y, 0} : point;
}

Result<> check(const NavMesh& mesh, std::initializer_list<Vec3> points, const ExplainOptions& options) {
    for (const Vec3 point : points) {
        if (!is_finite(in_space_of(mesh, point))) {
            return invalid("the point ", point, " is not finite");
        }
    }
    if (options.snap_range && (std::isnan(*options.snap_range) || *options.snap_range < 0)) {
        return invalid("snap_range is ", *options.snap_range, ", but must be 0 or more");
    }
    for (const double cost : options.filter.area_costs) {
        if (!std::isfinite(cost) || cost <= 0) {
            return invalid("area_costs holds ", cost, ", but each must be finite and above 0");
        }
    }
    if (Result<> size = check_size(mesh, options.filter.size); !size) {
        return size;
    }
    return options.scene != nullptr ? check_source(mesh, *options.scene) : Result<>();
}

}  // namespace

Result<Explanation> explain_spot(const NavMesh& mesh, Vec3 point, const ExplainOptions& options) {
    const AllocatorScope scope(options.allocator);
    const FloatModeScope mode;
    if (const Result<> checked = check(mesh, {point}, options); !checked) {
        return checked.error();
    }
    return why_not_walkable(mesh, in_space_of(mesh, point), options);
}

Result<Explanation> explain_route(const NavMesh& mesh, Vec3 start, Vec3 goal, const ExplainOptions& options) {
    const AllocatorScope scope(options.allocator);
    const FloatModeScope mode;
    if (const Result<> checked = check(mesh, {start, goal}, options); !checked) {
        return checked.error();
    }
    return why_no_route(mesh, in_space_of(mesh, start), in_space_of(mesh, goal), options);
}

}  // namespace byway
