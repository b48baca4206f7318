#include "bake3d/components.hpp"

namespace byway::detail {

void Components::run(const Linker& linker) {
    groups_.reset(nodes_.all.size());
    for (const auto& [a, b] : linker.links()) {
        groups_.join(a, b);
    }
    measure();
    if (!soup_.shells.empty()) {
        place_probes();
        find_crossings();
        drop_those_in_solids();
    }
    rivals_.clear();
    for (const auto& [a, b] : linker.rivals()) {
        if (component_of_[a] == component_of_[b]) {
            found_[component_of_[a]].lies_over_itself = true;
            rivals_.emplace_back(a, b);
        }
    }
    members_.build(found_.size(), [&](auto add) {
        for (std::uint32_t node = 0; node < nodes_.all.size(); ++node) {
            if (found_[component_of_[node]].is_kept) {
                add(component_of_[node], node);
            }
        }
    });
}

void Components::measure() {
    found_.clear();
    component_of_.resize(nodes_.all.size());
    for (std::uint32_t index = 0; index < nodes_.all.size(); ++index) {
        const std::uint32_t first = groups_.find(index);
        component_of_[index] = first == index ? count_of(found_) : component_of_[first];
        Component& component = first == index ? found_.emplace_back() : found_[component_of_[index]];
        const Node& node = nodes_.all[index];
        if (component.size < body_.min_island) {
            component.size += std::popcount(node.cells) * nodes_.masks[node.mask].bits.count();
        }
        if (!tile_.blocks.is_in_core(node.block)) {
            component.is_in_apron = true;
        } else if (component.sample == none || (node.mask == 0 && nodes_.all[component.sample].mask != 0)) {
            component.sample = index;
        }
    }
    for (Component& component : found_) {
        component.is_kept = component.sample != none && (component.is_in_apron || component.size >= body_.min_island);
    }
}

/// Every face between a step and a body's height over the ground parts it. So at that level a component is wholly
/// inside a shell or wholly outside, and one point tells which.
void Components::place_probes() {
    placed_.clear();
    for (std::uint32_t index = 0; index < found_.size(); ++index) {
        if (!found_[index].is_kept) {
            continue;
        }
        const Node& node = nodes_.all[found_[index].sample];
        const Vec2 at = corner_of_block(node.block) + to_vec2(cell_at(node.cell())) * bits_per_cell +
                        to_vec2(nodes_.masks[node.mask].bits.first()) + off_every_edge;
        const double height = nodes_.height_at(node, node.cell(), at, tile_.faces) + body_.storey_gap;
        placed_.push_back({tile_.blocks.index_of(node.block), {{at.x, at.y, height}, index}});
    }
    probes_.build_from(tile_.blocks.count(), placed_);
}

void Components::find_crossings() {
    crossings_.clear();
    for (const Face& face : tile_.faces) {
        if (face.shell == none || normal_of(face.corners).z == 0) {
            continue;
        }
        const auto cast = [&](const Probe& probe) {
            // Twice the areas that the probe divides the face into, which weigh the heights of its corners.
            const auto [a, b, c] = face.outline(plan(probe.at));
            const Vec3 weights = Vec3{cross(b, c), cross(c, a), cross(a, b)} * (face.looks_up ? 1 : -1);
            const Vec3 heights = Vec3{face.corners[0].z, face.corners[1].z, face.corners[2].z} -
                                 Vec3{probe.at.z, probe.at.z, probe.at.z};
            const double floor = tile_.base + probe.at.z - body_.storey_gap;
            if (std::min({weights.x, weights.y, weights.z}) > 0 && dot(weights, heights) > 0 &&
                floor + body_.climb >= soup_.shells[face.shell].bottom) {
                crossings_.push_back({probe.component, face.shell, face.looks_up != face.is_flipped ? 1 : -1});
            }
        };
        tile_.blocks.for_each_under(
            face, 0, [&](Point block) { std::ranges::for_each(probes_[tile_.blocks.index_of(block)], cast); });
    }
    std::ranges::sort(crossings_);
}

/// Of the shells round a probe the smallest decides, so that a room in a rock and a rock in a room both come out right.
void Components::drop_those_in_solids() {
    for (auto next = crossings_.begin(); next != crossings_.end();) {
        const std::uint32_t component = next->component;
        double volume = -infinity;
        while (next != crossings_.end() && next->component == component) {
            const std::uint32_t shell = next->shell;
            int winding = 0;
            for (; next != crossings_.end() && next->component == component && next->shell == shell; ++next) {
                winding += next->winding;
            }
            if (winding != 0 && std::abs(soup_.shells[shell].volume) < std::abs(volume)) {
                volume = soup_.shells[shell].volume;
            }
        }
        found_[component].is_kept = volume <= 0;
    }
}

}  // namespace byway::detail
