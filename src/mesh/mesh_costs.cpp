#include "byway/mesh_costs.hpp"

#include "core/error.hpp"
#include "core/float_mode.hpp"
#include "mesh/terms.hpp"

namespace byway {

using namespace detail;

Space MeshCosts::space() const { return mesh_->space(); }

PathReason MeshCosts::find_costs(Vec3 start, std::span<const Vec3> goals, std::span<double> costs) const {
    return query_->find_costs(*mesh_, start, goals, costs, filter_);
}

std::optional<Vec3> MeshCosts::place(Vec3 /*start*/, Vec3 point, std::optional<double> range) const {
    const FloatModeScope mode;
    const Net* net = MeshData::net_of(*mesh_, filter_.size);
    if (net == nullptr) {
        return std::nullopt;
    }
    const std::optional<MeshPoint> nearest =
        query_->nearest_point(*mesh_, point, range.value_or(net->layout.snap_range * net->layout.step), filter_);
    return nearest ? std::optional(nearest->position) : std::nullopt;
}

Result<> MeshCosts::validate() const {
    if (mesh_->empty()) {
        return failure(ErrorCode::nothing_walkable, "the mesh has nothing to walk on");
    }
    if (MeshData::net_of(*mesh_, filter_.size) == nullptr) {
        return invalid("the filter's size is ", filter_.size, ", but the mesh has sizes 0 to ",
                       mesh_->size_count() - 1);
    }
    if (!has_usable_costs(filter_)) {
        return invalid("each of the filter's area_costs must be finite and above 0");
    }
    return {};
}

}  // namespace byway
