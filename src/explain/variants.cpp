// Makes the variants that an Inquiry asks.
#include <algorithm>

#include "byway/bake.hpp"
#include "explain/inputs.hpp"
#include "explain/inquiry.hpp"
#include "scene/scene_data.hpp"

namespace byway::detail {
namespace {

bool differ_only_in_radius(BodySize a, const BodySize& b) {
    a.radius = b.radius;
    return a == b;
}

NavMesh or_empty(Result<NavMesh> mesh) { return mesh ? *std::move(mesh) : NavMesh(); }

Scene without_seeds(Scene scene) {
    const_cast<SceneData&>(SceneData::of(scene)).seeds.clear();
    return scene;
}

void clip(double& low, double& high, double center, double half_extent) {
    low = std::clamp(low, center - half_extent, center + half_extent);
    high = std::clamp(high, center - half_extent, center + half_extent);
}

}  // namespace

Variant Inquiry::make(const Leeway& leeway) const {
    Variant variant = {.mesh = {}, .filter = {.excluded_areas = leeway.any_area ? 0 : options_->filter.excluded_areas}};
    if (!leeway.any_island && leeway.body == strict_.body) {
        variant.mesh = *mesh_;
        variant.filter.size = options_->filter.size;
        unblock(variant.mesh, leeway);
    } else if (!leeway.any_island && differ_only_in_radius(leeway.body, mesh_->size(0))) {
        variant.mesh = or_empty(mesh_->with_radius(leeway.body.radius, options_->jobs));
        unblock(variant.mesh, leeway);
    } else if (scene() != nullptr) {
        variant.mesh = bake_again(leeway.body);
        furnish(variant.mesh, leeway);
    }
    return variant;
}

Variant Inquiry::make_thin(Leeway leeway) const {
    leeway.body.radius = 0;
    return make(leeway);
}

void Inquiry::focus_on(std::span<const Vec3> points) {
    if (scene() == nullptr) {
        return;
    }
    const Space space = mesh_->space();
    Bounds box = no_bounds;
    for (const Vec3& point : points) {
        include(box, swap_up(point, space));
    }
    // Every storey is kept, so that the volume's top and bottom cut nothing.
    const Bounds level = scene()->bounds();
    box.min.z = std::min(box.min.z, swap_up(level.min, space).z);
    box.max.z = std::max(box.max.z, swap_up(level.max, space).z);
    const double margin = 8 * std::max(strict_.body.height, 2 * strict_.body.radius);
    Vec3 low = swap_up(box.min, space) - Vec3{margin, margin, margin};
    Vec3 high = swap_up(box.max, space) + Vec3{margin, margin, margin};
    if (const std::optional<BakeVolume> volume = mesh_->settings().volume) {
        clip(low.x, high.x, volume->center.x, volume->half_extents.x);
        clip(low.y, high.y, volume->center.y, volume->half_extents.y);
        clip(low.z, high.z, volume->center.z, volume->half_extents.z);
    }
    region_ = {.center = (low + high) * 0.5, .half_extents = (high - low) * 0.5};
}

/// It keeps every island, because a part of a level cannot tell which of them the whole would drop.
NavMesh Inquiry::bake_again(const BodySize& body) const {
    BakeSettings settings = mesh_->settings();
    settings.radius = body.radius;
    settings.height = body.height;
    settings.climb = body.climb;
    settings.slope = body.slope;
    settings.min_island = 0;
    settings.landmarks = false;
    if (region_) {
        settings.volume = region_;
    }
    return or_empty(bake(without_seeds(*scene()), settings,
                         {.jobs = options_->jobs, .allocator = options_->allocator, .allow_empty = true}));
}

LinkDef Inquiry::link_under(const Leeway& leeway, std::size_t index) const {
    LinkDef link = def_of(*mesh_, links_[index]);
    link.user_data = index;
    if (leeway.any_link) {
        link.enabled = true;
        link.two_way = true;
    } else if (link.max_radius && *link.max_radius < strict_.body.radius) {
        // Or a thinner body would take it, and the radius would get the blame.
        link.enabled = false;
    }
    link.max_radius.reset();
    return link;
}

/// Gives a new bake what was added to the mesh at run time.
void Inquiry::furnish(NavMesh& baked, const Leeway& leeway) const {
    const auto order = [](ObstacleId id) { return id.index; };
    Array<ObstacleId> removed(leeway.removed.begin(), leeway.removed.end());
    std::ranges::sort(removed, {}, order);

    MeshEdit edit(baked);
    for (int area = baked.named_area_count(); area < mesh_->named_area_count(); ++area) {
        edit.define_area(mesh_->area(static_cast<Area>(area)).name);
    }
    for (const ObstacleId id : obstacles_of(*mesh_)) {
        if (!std::ranges::binary_search(removed, id.index, {}, order)) {
            edit.add_obstacle(def_of(*mesh_, id));
        }
    }
    for (std::size_t index = 0; goal_ && index < links_.size(); ++index) {
        edit.add_link(link_under(leeway, index));
    }
    if (!edit.apply(options_->jobs)) {
        baked = NavMesh();
    }
}

/// Takes from a copy of the mesh what the leeway leaves out.
void Inquiry::unblock(NavMesh& copy, const Leeway& leeway) const {
    MeshEdit edit(copy);
    for (const ObstacleId id : leeway.removed) {
        edit.remove_obstacle(id);
    }
    for (std::size_t index = 0; goal_ && index < links_.size(); ++index) {
        edit.set_link(links_[index], link_under(leeway, index));
    }
    if (!edit.apply(options_->jobs)) {
        copy = NavMesh();
    }
}

}  // namespace byway::detail
