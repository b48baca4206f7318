#include "graph/point_tree.hpp"

namespace byway::detail {

namespace {

constexpr std::array<double Vec3::*, 3> axes = {&Vec3::x, &Vec3::y, &Vec3::z};

void include_box(Bounds& bounds, const Bounds& other) {
    for (const auto axis : axes) {
        bounds.min.*axis = std::min(bounds.min.*axis, other.min.*axis);
        bounds.max.*axis = std::max(bounds.max.*axis, other.max.*axis);
    }
}

Vec3 clamp_into(const Bounds& box, Vec3 point) {
    for (const auto axis : axes) {
        point.*axis = std::max(box.min.*axis, std::min(box.max.*axis, point.*axis));
    }
    return point;
}

/// The place nearest to `to`, and how far along it is.
std::pair<Vec3, double> project(Vec3 to, Vec3 a, Vec3 b) {
    const double reach = dot(to - a, b - a);
    const double whole = squared_distance(a, b);
    if (reach <= 0) {
        return {a, 0};
    }
    if (reach >= whole) {
        return {b, 1};
    }
    // Rounding must not put it outside the boxes that the tree prunes by.
    Bounds box = {a, a};
    include(box, b);
    return {clamp_into(box, a + (b - a) * (reach / whole)), reach / whole};
}

}  // namespace

void PointTree::Summary::add(const Summary& other) {
    include_box(points, other.points);
    include_box(segments, other.segments);
    lowest_id = std::min(lowest_id, other.lowest_id);
    count += other.count;
    enabled += other.enabled;
}

double PointTree::squared_distance_to(const Bounds& box, Vec3 point) {
    return squared_distance(clamp_into(box, point), point);
}

PointTree::Key PointTree::key_of(const Network& network, std::uint32_t slot, std::uint32_t axis) {
    return {network.position(slot).*axes[axis], network.id(slot)};
}

PointTree::Summary PointTree::summary_of(const Network& network, std::uint32_t slot) {
    const Vec3 at = network.position(slot);
    Summary summary = {{at, at}, no_bounds, network.id(slot), 1, network.is_enabled(slot) ? 1U : 0U};
    for (const Arc& arc : network.arcs(slot)) {
        include(summary.segments, at);
        include(summary.segments, network.position(arc.to));
    }
    return summary;
}

std::uint32_t PointTree::leaf_for(const Network& network, std::uint32_t slot) const {
    std::uint32_t index = 0;
    while (!nodes_[index].is_leaf()) {
        const Node& node = nodes_[index];
        index = node.children[key_of(network, slot, node.axis) < node.split ? 0 : 1];
    }
    return index;
}

void PointTree::widen(std::uint32_t leaf, Bounds Summary::* box, Vec3 point) {
    for (std::uint32_t index = leaf; index != none; index = nodes_[index].parent) {
        Bounds& bounds = nodes_[index].summary.*box;
        if (clamp_into(bounds, point) == point) {
            return;
        }
        include(bounds, point);
    }
}

void PointTree::refit(const Network& network, std::uint32_t index) {
    Node& node = nodes_[index];
    Summary summary;
    if (node.is_leaf()) {
        for (const std::uint32_t slot : node.points()) {
            summary.add(summary_of(network, slot));
        }
    } else {
        summary = nodes_[node.children[0]].summary;
        summary.add(nodes_[node.children[1]].summary);
    }
    node.summary = summary;
    node.slack = 0;
}

void PointTree::dismantle(std::uint32_t index, Array<std::uint32_t>& slots) {
    const Node& node = nodes_[index];
    if (node.is_leaf()) {
        slots.insert(slots.end(), node.points().begin(), node.points().end());
        return;
    }
    for (const std::uint32_t child : node.children) {
        dismantle(child, slots);
        spare_.push_back(child);
    }
}

void PointTree::build(const Network& network, std::uint32_t index, std::span<std::uint32_t> slots) {
    if (slots.size() <= leaf_size) {
        nodes_[index].children = {none, none};
        nodes_[index].summary.count = count_of(slots);
        std::ranges::copy(slots, nodes_[index].slots.begin());
        for (const std::uint32_t slot : slots) {
            leaves_[slot] = index;
        }
        refit(network, index);
        return;
    }
    Bounds box = no_bounds;
    for (const std::uint32_t slot : slots) {
        include(box, network.position(slot));
    }
    const Vec3 size = box.max - box.min;
    std::uint32_t axis = size.y > size.x ? 1 : 0;
    axis = size.z > size.*axes[axis] ? 2 : axis;
    const std::size_t half = slots.size() / 2;
    const auto key = [&](std::uint32_t slot) { return key_of(network, slot, axis); };
    std::ranges::nth_element(slots, slots.begin() + static_cast<std::ptrdiff_t>(half), {}, key);
    nodes_[index].axis = axis;
    nodes_[index].split = key(slots[half]);
    for (std::size_t side = 0; side < 2; ++side) {
        if (spare_.empty()) {
            spare_.push_back(count_of(nodes_));
            nodes_.emplace_back();
        }
        const std::uint32_t child = spare_.back();
        spare_.pop_back();
        nodes_[index].children[side] = child;
        nodes_[child].parent = index;
        build(network, child, side == 0 ? slots.first(half) : slots.subspan(half));
    }
    refit(network, index);
}

void PointTree::rebalance(const Network& network, std::uint32_t leaf) {
    std::uint32_t highest = nodes_[leaf].summary.count > leaf_size ? leaf : none;
    for (std::uint32_t child = leaf; nodes_[child].parent != none; child = nodes_[child].parent) {
        const std::uint32_t part = nodes_[child].summary.count;
        const std::uint32_t whole = nodes_[nodes_[child].parent].summary.count;
        if (whole <= leaf_size / 2 || std::min(part, whole - part) < whole / 6) {
            highest = nodes_[child].parent;
        }
    }
    if (highest != none) {
        Array<std::uint32_t> slots;
        slots.reserve(nodes_[highest].summary.count);
        dismantle(highest, slots);
        build(network, highest, slots);
    }
}

void PointTree::fill(const Network& network) {
    Array<std::uint32_t> slots = network.slots_by_id();
    nodes_.emplace_back();
    leaves_.resize(network.slot_count());
    build(network, 0, slots);
}

void PointTree::insert(const Network& network, std::uint32_t slot) {
    if (nodes_.empty()) {
        nodes_.emplace_back();
    }
    leaves_.resize(network.slot_count());
    const std::uint32_t leaf = leaves_[slot] = leaf_for(network, slot);
    nodes_[leaf].slots[nodes_[leaf].summary.count] = slot;
    const Summary added = summary_of(network, slot);
    for (std::uint32_t index = leaf; index != none; index = nodes_[index].parent) {
        nodes_[index].summary.add(added);
    }
    rebalance(network, leaf);
}

void PointTree::erase(const Network& network, std::uint32_t slot, bool was_enabled) {
    const std::uint32_t leaf = leaves_[slot];
    Node& node = nodes_[leaf];
    *std::ranges::find(node.slots, slot) = node.points().back();
    for (std::uint32_t index = leaf; index != none; index = nodes_[index].parent) {
        --nodes_[index].summary.count;
        nodes_[index].summary.enabled -= was_enabled ? 1 : 0;
    }
    loosen(network, slot);
    rebalance(network, leaf);
}

void PointTree::move(const Network& network, std::uint32_t slot) {
    if (leaf_for(network, slot) == leaves_[slot]) {
        widen(leaves_[slot], &Summary::points, network.position(slot));
        loosen(network, slot);
    } else {
        erase(network, slot, network.is_enabled(slot));
        insert(network, slot);
    }
    for (const Arc& arc : network.arcs(slot)) {
        connect(network, slot, arc.to);
        if (leaves_[arc.to] != leaves_[slot]) {
            loosen(network, arc.to);
        }
    }
}

void PointTree::toggle(const Network& network, std::uint32_t slot) {
    for (std::uint32_t index = leaves_[slot]; index != none; index = nodes_[index].parent) {
        std::uint32_t& enabled = nodes_[index].summary.enabled;
        enabled = network.is_enabled(slot) ? enabled + 1 : enabled - 1;
    }
}

void PointTree::connect(const Network& network, std::uint32_t a, std::uint32_t b) {
    for (const std::uint32_t end : {a, b}) {
        widen(leaves_[a], &Summary::segments, network.position(end));
        widen(leaves_[b], &Summary::segments, network.position(end));
    }
}

void PointTree::loosen(const Network& network, std::uint32_t slot) {
    // Measuring a leaf reads all of its arcs, so it waits for several edits.
    if (++nodes_[leaves_[slot]].slack < 2 * leaf_size) {
        return;
    }
    for (std::uint32_t index = leaves_[slot]; index != none; index = nodes_[index].parent) {
        refit(network, index);
    }
}

void PointTree::renumber_under(std::uint32_t index, Array<std::uint32_t>& order) {
    Node& node = nodes_[index];
    if (!node.is_leaf()) {
        renumber_under(node.children[0], order);
        renumber_under(node.children[1], order);
        return;
    }
    for (std::uint32_t i = 0; i < node.summary.count; ++i) {
        leaves_[order.size()] = index;
        order.push_back(std::exchange(node.slots[i], count_of(order)));
    }
}

Array<std::uint32_t> PointTree::renumber() {
    Array<std::uint32_t> order;
    if (!nodes_.empty()) {
        order.reserve(nodes_[0].summary.count);
        renumber_under(0, order);
    }
    leaves_.resize(order.size());
    return order;
}

std::uint32_t PointTree::nearest_point(const Network& network, Vec3 to, bool include_disabled) const {
    Key best = {infinity, 0};
    std::uint32_t found = none;
    const auto wants = [&](const Summary& part, double distance) {
        return (include_disabled || part.enabled > 0) && Key(distance, part.lowest_id) < best;
    };
    const auto visit = [&](std::uint32_t slot) {
        const Key key = {squared_distance(network.position(slot), to), network.id(slot)};
        if (key < best && (include_disabled || network.is_enabled(slot))) {
            best = key;
            found = slot;
        }
    };
    descend(to, &Summary::points, wants, visit);
    return found;
}

std::optional<SegmentPoint> PointTree::closest_on_segment(const Network& network, Vec3 to) const {
    Key best = {infinity, 0};
    std::optional<SegmentPoint> found;
    const auto wants = [&](const Summary& part, double distance) {
        return part.enabled > 0 && Key(distance, part.lowest_id) < best;
    };
    // Each connection is measured from its lower id. That point's arcs are in order, which settles the other id.
    const auto visit = [&](std::uint32_t slot) {
        const PointId low = network.id(slot);
        for (const Arc& arc : network.arcs(slot)) {
            const PointId high = network.id(arc.to);
            if (high < low || !network.is_enabled(slot) || !network.is_enabled(arc.to)) {
                continue;
            }
            const auto [at, fraction] = project(to, network.position(slot), network.position(arc.to));
            if (const Key key = {squared_distance(at, to), low}; key < best) {
                best = key;
                found = arc.leaves ? SegmentPoint{at, std::sqrt(key.first), low, high, fraction}
                                   : SegmentPoint{at, std::sqrt(key.first), high, low, 1 - fraction};
            }
        }
    };
    descend(to, &Summary::segments, wants, visit);
    return found;
}

}  // namespace byway::detail
