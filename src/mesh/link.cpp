#include "mesh/link.hpp"

#include <tuple>

#include "core/error.hpp"
#include "core/hash.hpp"

namespace byway::detail {
namespace {

constexpr double most_lanes_a_side = 32;

/// Carving rounds vertices, so a point on a wall may be this many steps outside the carved polygons.
constexpr double carving_error = 1.5;

bool is_length(std::optional<double> value) { return std::isfinite(value.value_or(0)) && value.value_or(0) >= 0; }

Anchor anchor_at(Vec3 point, double range, const LinkGround& ground) {
    const Layout& layout = ground.layout;
    const Spot spot = nearest_spot({ground.plain, layout}, point, range);
    // An end waits for any missing tile that could hold nearer ground, so loading never moves it.
    std::optional<TileKey> awaited;
    const double reach = std::min(range, spot.distance);
    ground.missing.for_each_in(layout.tiles_round(plan(point), plan(point), reach), [&](TileKey key, bool /*mark*/) {
        if (Box{{0, 0}, {layout.tile, layout.tile}}.squared_distance(plan(point) - layout.origin_of(key)) <=
            reach * reach) {
            awaited = key;
        }
    });
    if (awaited) {
        return {.key = *awaited, .at = {}};
    }
    if (!spot) {
        return {.key = layout.tile_at(plan(point)), .at = {}};
    }
    Anchor anchor = {spot.tile->key, spot.at, spot.height, spot.polygon, spot.polygon};
    const Tile& carved = *ground.tiles.find(anchor.key);
    if (carved.source.sheet != spot.tile->source.sheet) {
        NearestSpot nearest(layout, spot.position(layout), layout.climb + carving_error);
        carved.grid.for_each_near(spot.at, carving_error, [&](std::uint32_t index) {
            if (carved.polygons[index].layer == spot.in().layer) {
                nearest.consider(carved, index);
            }
        });
        const Spot& found = nearest.best();
        anchor.polygon = found && length(found.at - spot.at) <= carving_error ? found.polygon : none;
    }
    return anchor;
}

}  // namespace

Result<std::shared_ptr<const Link>> Link::make(const LinkDef& def, std::uint32_t generation, const MeshHeader& header) {
    if (!is_finite(def.from) || !is_finite(def.to) || !is_finite(def.across.value_or(Vec3{}))) {
        return invalid("a link's ends must be finite, but are ", def.from, " and ", def.to);
    }
    if (!is_length(def.cost) || !is_length(def.width) || !is_length(def.snap_range) || !is_length(def.max_radius)) {
        return invalid("a link's cost, width, snap_range and max_radius must be finite and not negative");
    }
    if (def.area >= header.areas.size()) {
        return invalid("a link has area ", def.area, ", which has not been defined");
    }
    const Layout layout = header.layout_for({.radius = header.settings.max_radius});
    const std::array<Vec3, 2> ends = {layout.to_steps(def.from), layout.to_steps(def.to)};
    if (std::max({length(ends[0]), length(ends[1]), def.width / layout.step}) > 4 * farthest_steps) {
        return failure(ErrorCode::too_large, "a link reaches further from zero than any level can");
    }
    const Vec2 across = def.across ? plan(swap_up(*def.across, header.space)) : left_of(plan(ends[1] - ends[0]));
    if (def.width > 0 && !std::isnormal(length(across))) {
        return invalid("a wide link that is upright needs a level direction `across`");
    }
    const auto link = share<Link>(Link{def, generation, {}, {}});
    link->half_width = def.width > 0 ? across * (def.width / 2 / layout.step / length(across)) : Vec2{};
    const Vec2 half = {std::abs(link->half_width.x), std::abs(link->half_width.y)};
    const double range = def.snap_range ? *def.snap_range / layout.step : layout.snap_range;
    for (std::size_t end = 0; end < 2; ++end) {
        link->places[end] = layout.tiles_round(plan(ends[end]) - half, plan(ends[end]) + half, range + 1);
    }
    return std::shared_ptr<const Link>(link);
}

Attachment attach(const Link& link, const BodySize& body, const LinkGround& ground) {
    const Layout& layout = ground.layout;
    const LinkDef& def = link.def;
    Attachment attachment;
    if (body.radius > def.max_radius.value_or(infinity)) {
        return attachment;
    }
    Hasher hasher;
    hasher.add(def.cost.value_or(-1), def.enabled ? 1.0 : 0.0, def.two_way ? 1.0 : 0.0, std::uint64_t{def.area},
               def.user_data);
    const double range = def.snap_range ? *def.snap_range / layout.step : layout.snap_range;
    const int a_side =
        round_to_int(std::ceil(std::min(length(link.half_width) / layout.snap_range, most_lanes_a_side)));
    for (int index = -a_side; index <= a_side; ++index) {
        Lane& lane = attachment.lanes.emplace_back();
        lane.side = a_side > 0 ? static_cast<double>(index) / a_side : 0;
        const Vec3 shift = Vec3{link.half_width.x, link.half_width.y, 0} * lane.side;
        lane.ends = {anchor_at(layout.to_steps(def.from) + shift, range, ground),
                     anchor_at(layout.to_steps(def.to) + shift, range, ground)};
        for (const Anchor& end : lane.ends) {
            hasher.add(sort_key(end.key), end.at.x, end.at.y, end.polygon != none ? end.height : infinity);
        }
    }
    attachment.stamp = hasher.value;
    return attachment;
}

void add_docks(std::uint32_t index, const Link& link, const Attachment& attachment, const Walkable& ground, DockUse use,
               Array<Dock>& docks) {
    const LinkDef& def = link.def;
    const bool is_walking = use == DockUse::walking;
    const auto spot_of = [&](const Anchor& anchor) {
        const std::uint32_t polygon = is_walking ? anchor.polygon : anchor.plain_polygon;
        if (polygon == none) {
            return Spot{};
        }
        const Tile& tile = *ground.tiles.find(anchor.key);
        return Spot{&tile, polygon, nearest_in(tile.edges_of(tile.polygons[polygon]), anchor.at)};
    };
    for (std::uint32_t way_in = 0; way_in < 2 * attachment.lanes.size(); ++way_in) {
        const Anchor& near = attachment.lanes[way_in / 2].ends[way_in % 2];
        const Anchor& far = attachment.lanes[way_in / 2].ends[1 - way_in % 2];
        const Spot from = spot_of(near);
        if (!from || (is_walking && (!def.enabled || (way_in % 2 == 1 && !def.two_way)))) {
            continue;
        }
        const Spot to = spot_of(far);
        const double span = length(far.position(ground.layout) - near.position(ground.layout));
        docks.push_back({from.polygon, index, way_in, to ? to.polygon : none, near.key, far.key, from.at, to.at,
                         nudged_end(from), to ? nudged_start(to) : Vec2{},
                         def.cost ? *def.cost / ground.layout.step : span, def.cost.has_value(), def.area});
    }
}

void replace_docks(DockTable& table, std::span<const std::uint32_t> links, Array<TileKey> keys, Array<Dock> docks) {
    const auto order = [](const Dock& dock) { return std::tuple(dock.key, dock.polygon, dock.name()); };
    std::ranges::sort(docks, {}, order);
    std::ranges::transform(docks, std::back_inserter(keys), &Dock::key);
    sort_and_merge(keys);
    for (const TileKey key : keys) {
        change_list(table, key, [&](Array<Dock>& list) {
            std::erase_if(list, [&](const Dock& dock) { return std::ranges::binary_search(links, dock.link); });
            std::ranges::copy(std::ranges::equal_range(docks, key, {}, &Dock::key), std::back_inserter(list));
            std::ranges::sort(list, {}, order);
        });
    }
}

}  // namespace byway::detail
