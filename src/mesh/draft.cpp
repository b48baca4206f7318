#include "mesh/draft.hpp"

#include "core/index_map.hpp"
#include "core/parallel.hpp"
#include "mesh/carve.hpp"

namespace byway::detail {
namespace {

void count_tile(Net& net, const Tile* tile, int sign) {
    if (tile == nullptr) {
        return;
    }
    net.polygon_count += static_cast<std::uint64_t>(sign) * tile->polygons.size();
    for (std::uint64_t areas = tile->areas; areas != 0; areas &= areas - 1) {
        const int area = std::countr_zero(areas);
        net.tiles_with_area[area] += static_cast<std::uint32_t>(sign);
        net.areas_used &= ~(std::uint64_t{1} << area);
        net.areas_used |= static_cast<std::uint64_t>(net.tiles_with_area[area] != 0) << area;
    }
}

/// Whether landmarks that were measured with one link are safe with the other. They take links as on, both ways.
bool is_no_shorter(const Link* old, const LinkDef& now) {
    if (old == nullptr) {
        return false;
    }
    const LinkDef& was = old->def;
    return was.from == now.from && was.to == now.to && was.width == now.width && was.across == now.across &&
           was.snap_range == now.snap_range && was.max_radius == now.max_radius &&
           was.cost.has_value() == now.cost.has_value() && was.cost <= now.cost;
}

struct CarveScratch {
    Carver carver;
    Array<std::uint32_t> indices;
    Array<const Obstacle*> obstacles;
};

}  // namespace

Draft::Draft(NavMesh base) : base_(std::move(base)) {
    if (const MeshData* data = MeshData::of(base_)) {
        state_ = *static_cast<const MeshState*>(data);
        ++state_.revision;
    }
    old_nets_ = state_.nets.size();
    pending_.resize(old_nets_);
    stamp_.add(state_.stamp, state_.revision);
}

void Draft::set_header(const MeshHeader& header) {
    state_.header = share<MeshHeader>(header);
    while (state_.nets.size() < header.sizes.size()) {
        Net& net = state_.nets.emplace_back();
        net.body = header.sizes[state_.nets.size() - 1];
        net.layout = header.layout_for(net.body);
    }
    pending_.resize(state_.nets.size());
    Hasher costs;
    for (std::uint64_t area = 0; area < header.areas.size(); ++area) {
        if (header.areas[area].cost != 1) {
            costs.add(area, header.areas[area].cost);
        }
    }
    state_.costs_stamp = costs.value;
    stamp_.add(costs.value);
}

void Draft::drop_nets() {
    state_.nets.clear();
    pending_.clear();
    old_nets_ = 0;
}

void Draft::change_ground(std::size_t size, std::span<const TileChange> changes, const TileTable& like) {
    Pending& pending = pending_[size];
    pending.changes.insert(pending.changes.end(), changes.begin(), changes.end());
    pending.like = like;
}

void Draft::mark_missing(TileKey key) {
    state_.missing.set(key, share<bool>(true));
    doubtful_.push_back(key);
}

void Draft::forget_missing() {
    state_.missing.for_each([&](TileKey key, bool /*mark*/) { doubtful_.push_back(key); });
    state_.missing = {};
}

void Draft::set_obstacle(std::uint32_t index, std::shared_ptr<const Obstacle> obstacle) {
    for (const std::shared_ptr<const Obstacle>& moved : {state_.obstacles.share_of(index), obstacle}) {
        if (moved) {
            moved_obstacles_.push_back(moved);
        }
    }
    state_.obstacles.set(index, std::move(obstacle));
}

void Draft::set_link(std::uint32_t index, std::shared_ptr<const Link> link) {
    if (link && !is_no_shorter(state_.links.at(index), link->def) && !trusts_landmarks_) {
        for (Net& net : state_.nets) {
            net.landmarks = {};
        }
    }
    const auto width_of = [](const Link* any) { return any != nullptr && any->def.width > 0 ? 1 : 0; };
    state_.wide_links += width_of(link.get()) - width_of(state_.links.at(index));
    changed_links_.push_back(index);
    state_.links.set(index, std::move(link));
}

NavMesh Draft::finish(const Jobs& jobs) {
    if (!state_.header) {
        return {};
    }
    sort_and_merge(changed_links_);
    update_priced_links();
    Array<Array<TileKey>> changed;
    for (std::size_t size = 0; size < state_.nets.size(); ++size) {
        Net& net = state_.nets[size];
        changed.push_back(update_carved(net, update_plain(net, pending_[size], jobs), jobs));
    }
    for (const TileKey key : doubtful_) {
        if (std::ranges::any_of(state_.nets, [&](const Net& net) { return net.plain.find(key) != nullptr; })) {
            state_.missing.set(key, nullptr);
        }
    }
    for (std::size_t size = 0; size < state_.nets.size(); ++size) {
        changed[size].insert(changed[size].end(), doubtful_.begin(), doubtful_.end());
        update_links(state_.nets[size], changed[size], size >= old_nets_);
    }
    state_.stamp = stamp_.value;
    return MeshData::make(std::move(state_));
}

Array<TileKey> Draft::update_plain(Net& net, Pending& pending, const Jobs& jobs) {
    if (pending.changes.empty()) {
        return {};
    }
    Array<TileChange> changes;
    IndexMap seen;
    std::ranges::reverse(pending.changes);
    for (const TileChange& change : pending.changes) {
        const Tile* old = net.plain.find(change.key);
        if (seen.find_or_add(sort_key(change.key), count_of(changes)) != changes.size()) {
            continue;
        }
        changes.push_back(change);
        doubtful_.push_back(change.key);
        const TileSource& source = change.source;
        const bool is_measured = source.marks && source.marks->measurement == net.landmarks.measurement;
        const bool is_new = source.surface && (old == nullptr || old->source != source);
        const bool needs_marks = is_new || (source.surface && net.landmarks.measured > 0);
        if (needs_marks && !is_measured && !(trusts_landmarks_ && net.landmarks.are_needless)) {
            net.landmarks = {};
        }
    }
    return rejoin(net.plain, changes, net.layout, {&pending.like}, jobs);
}

/// `keys` are the tiles whose ground has changed.
Array<TileKey> Draft::update_carved(Net& net, Array<TileKey> keys, const Jobs& jobs) {
    for (const std::shared_ptr<const Obstacle>& obstacle : moved_obstacles_) {
        const Bounds& bounds = obstacle->bounds;
        net.plain.for_each_in(
            net.layout.tiles_round(plan(bounds.min), plan(bounds.max), obstacle->reach(net.layout.erosion)),
            [&](TileKey key, const Tile& /*tile*/) { keys.push_back(key); });
    }
    sort_and_merge(keys);
    Array<TileChange> changes(keys.size());
    parallel_for<CarveScratch>(jobs, keys.size(), [&](std::size_t i, CarveScratch& scratch) {
        changes[i].key = keys[i];
        const Tile* plain = net.plain.find(keys[i]);
        if (plain == nullptr) {
            return;
        }
        scratch.indices.clear();
        scratch.obstacles.clear();
        state_.obstacles.add_near(keys[i], scratch.indices);
        for (const std::uint32_t index : scratch.indices) {
            scratch.obstacles.push_back(state_.obstacles.at(index));
        }
        std::ranges::sort(scratch.obstacles, {}, &Obstacle::generation);
        const auto sheet = scratch.obstacles.empty() ? plain->source.sheet
                                                     : scratch.carver.carve(*plain, scratch.obstacles, net.layout);
        changes[i].source = sheet == plain->source.sheet ? plain->source : TileSource{plain->source.surface, sheet};
    });

    for (const TileKey key : keys) {
        count_tile(net, net.tiles.find(key), -1);
    }
    const double quantum = net.landmarks.measured > 0 ? net.landmarks.quantum : 0;
    rejoin(net.tiles, changes, net.layout, {&net.plain, quantum}, jobs);
    for (const TileKey key : keys) {
        const Tile* tile = net.tiles.find(key);
        count_tile(net, tile, 1);
        stamp_.add(sort_key(key), tile != nullptr ? tile->stamp : 0);
    }
    return keys;
}

void Draft::update_links(Net& net, std::span<const TileKey> changed, bool is_new) {
    Array<std::uint32_t> indices = changed_links_;
    if (is_new) {
        state_.links.for_each([&](std::uint32_t index, const Link& /*link*/) { indices.push_back(index); });
    }
    for (const TileKey key : changed) {
        state_.links.add_near(key, indices);
    }
    sort_and_merge(indices);
    Array<TileKey> old_keys;
    Array<Dock> docks;
    for (const std::uint32_t index : indices) {
        const std::shared_ptr<const Attachment> old = net.attachments.share_of(slot_key(index));
        for (const Lane& lane : old ? old->lanes : std::span<const Lane>()) {
            old_keys.insert(old_keys.end(), {lane.ends[0].key, lane.ends[1].key});
        }
        const Link* link = state_.links.at(index);
        const auto now =
            link != nullptr
                ? share<Attachment>(attach(*link, net.body, {net.layout, net.plain, net.tiles, state_.missing}))
                : nullptr;
        if (now) {
            add_docks(index, *link, *now, {net.tiles, net.layout}, DockUse::walking, docks);
        }
        stamp_.add(std::uint64_t{index}, now ? now->stamp : 0);
        net.attachments.set(slot_key(index), now);
    }
    replace_docks(net.docks, indices, std::move(old_keys), std::move(docks));
}

void Draft::update_priced_links() {
    const std::span<const std::uint32_t> before =
        state_.priced_links ? *state_.priced_links : std::span<const std::uint32_t>();
    const auto is_priced = [&](std::uint32_t index) {
        return state_.links.at(index) != nullptr && state_.links.at(index)->is_priced();
    };
    const auto is_as_before = [&](std::uint32_t index) {
        return is_priced(index) == std::ranges::binary_search(before, index);
    };
    if (std::ranges::all_of(changed_links_, is_as_before)) {
        return;
    }
    Array<std::uint32_t> priced;
    std::ranges::set_union(before, changed_links_, std::back_inserter(priced));
    std::erase_if(priced, [&](std::uint32_t index) {
        return std::ranges::binary_search(changed_links_, index) && !is_priced(index);
    });
    state_.priced_links = priced.empty() ? nullptr : share<Array<std::uint32_t>>(std::move(priced));
}

}  // namespace byway::detail
