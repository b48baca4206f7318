#include "crowd/detour.hpp"

#include "byway/edit.hpp"
#include "core/hash.hpp"

namespace byway::detail {

void Detour::begin_step(const CrowdState& state, const World& world, std::span<const Body> bodies) {
    state_ = &state;
    bodies_ = bodies;
    asked_.reset();
    // The game may be about to destroy the old mesh's allocator.
    if (MeshData::of(base_) != world.data) {
        carved_ = base_ = NavMesh();
    }
}

template <typename Visit>
void Detour::for_each_blocker(const Body& asker, Visit visit) const {
    for (const Body& body : bodies_) {
        if (body.kind == BodyKind::agent && body.owner != asker.owner && will_not_move(body, asker) &&
            (asker.mask & body.layers) != 0) {
            const Vec3 middle = at_height(body.at, (1.0 * body.low + body.high) / 2);
            visit({.shape = ObstacleShape::cylinder,
                   .position = swap_up(middle, state_->space),
                   .radius = body.radius,
                   .height = std::max(1.0 * body.high - body.low, body.radius)});
        }
    }
    for (const Hurdle& hurdle : state_->hurdles) {
        if (hurdle.generation != 0 && hurdle.is_still()) {
            visit(hurdle.whole_def());
        }
    }
}

std::uint64_t Detour::blockers(const Body& asker) {
    const std::tuple question = {asker.priority, asker.mask, will_not_move(asker, asker) ? asker.owner : none};
    if (std::exchange(asked_, question) != question) {
        Hasher hasher;
        for_each_blocker(asker, [&](const ObstacleDef& def) {
            hasher.add(static_cast<std::uint64_t>(def.shape), def.position.x, def.position.y, def.position.z,
                       def.size.x, def.size.y, def.size.z, def.radius, def.height, def.yaw);
            for (const Vec3 point : def.points) {
                hasher.add(point.x, point.y, point.z);
            }
        });
        answer_ = hasher.value;
    }
    return answer_;
}

const NavMesh& Detour::mesh_for(const Body& asker, const World& world) {
    if (MeshData::of(base_) == world.data && carved_blockers_ == blockers(asker)) {
        return carved_;
    }
    carved_ = base_ = *world.mesh;
    carved_blockers_ = blockers(asker);
    MeshEdit edit(carved_);
    for_each_blocker(asker, [&](const ObstacleDef& def) { edit.add_obstacle(def); });
    // If a shape cannot be carved, the mesh stays as it is, and the agent goes on saying that it is blocked.
    static_cast<void>(edit.apply());
    return carved_;
}

}  // namespace byway::detail
