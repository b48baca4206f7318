#include "import/world/groups.hpp"

#include "bake/batch.hpp"
#include "core/hash.hpp"
#include "import/level_bake.hpp"
#include "import/world/steps.hpp"
#include "mesh/mesh_bytes.hpp"
#include "scene/tile_limit.hpp"

namespace byway::detail {
namespace {

constexpr std::uint32_t most_shards = 1'000'000;
constexpr std::size_t most_groups = most_tiles / (std::size_t{tiles_per_group} * tiles_per_group);
/// What a group of open ground costs, in triangles.
constexpr std::uint64_t least_weight = 100;

MeshHeader header_of(const WorldData& world, BakeSettings settings) {
    const std::vector<BodySize> sizes = value_or_fail(further_sizes(world.level.run, settings));
    settings.more_sizes = sizes;
    const Scene& scene = world.level.scene;
    if (world.models.empty()) {
        return value_or_fail(header_for(scene, settings));
    }
    Bounds bounds = no_bounds;
    std::uint64_t triangles = 0;
    for (const Part& part : world.parts) {
        if (part.role != Role::paint) {
            include(bounds, swap_up(part.facts.bounds.min, scene.space()));
            include(bounds, swap_up(part.facts.bounds.max, scene.space()));
            triangles += part.facts.triangles;
        }
    }
    return value_or_fail(header_for(scene, triangles > 0 ? bounds : Bounds{}, triangles, settings));
}

/// Leaves out what only the merge uses, and what any change to the level would alter.
std::uint64_t hash_of_settings(MeshHeader header) {
    header.areas.clear();
    header.seeds.clear();
    header.source_triangles = 0;
    header.source_bounds = {};
    ByteWriter out;
    put_text(out, release_name());
    put_header(out, header);
    return hash_bytes(out.bytes());
}

Box groups_near(const Bounds& bounds, std::int32_t cells, const Layout& layout) {
    const double scale = 1 / layout.step;
    return groups_over(
        layout.tiles_round(plan(bounds.min) * scale, plan(bounds.max) * scale, 1.0 * cells * steps_per_cell));
}

SquareSet groups_with_floors(const WorldData& world, const MeshHeader& header, const Layout& layout) {
    Box limits = everywhere;
    if (const std::optional<BakeVolume>& volume = header.settings.volume) {
        limits = groups_near({swap_up(volume->center - volume->half_extents, header.space),
                              swap_up(volume->center + volume->half_extents, header.space)},
                             1, layout);
    }
    SquareSet keys;
    for (const Part& part : world.parts) {
        if (part.role != Role::solid) {
            continue;
        }
        const Box box = overlap_of(groups_near(part.facts.bounds, 1, layout), limits);
        if (points_in(box) <= most_groups) {
            SquareSet(box).for_each_in(box, [&](Point key) { keys.add(key); });
        }
        if (points_in(box) > most_groups || keys.added().size() > most_groups) {
            fail(ErrorCode::too_large, too_many_tiles(header.settings.tile).message());
        }
    }
    return keys;
}

std::uint64_t z_order(Point offset) {
    std::uint64_t code = 0;
    for (int bit = 0; bit < 31; ++bit) {
        code |= static_cast<std::uint64_t>((offset.x >> bit & 1) | (offset.y >> bit & 1) << 1) << (2 * bit);
    }
    return code;
}

std::vector<Group> list_groups(const WorldData& world, const MeshHeader& header) {
    const Layout layout = header.layout_for(header.sizes[0]);
    const SquareSet keys = groups_with_floors(world, header, layout);
    const std::uint64_t settings = hash_of_settings(header);
    std::vector<Group> groups;
    for (const Point key : keys.added()) {
        groups.push_back({key, scramble(settings ^ scramble(sort_key(key))), least_weight});
    }
    for (std::uint32_t index = 0; index < world.parts.size(); ++index) {
        const PartFacts& facts = world.parts[index].facts;
        // Both bakers look less than a cell beyond a tile's apron.
        const Box box = groups_near(facts.bounds, layout.apron_cells + 1, layout);
        keys.for_each_in(box, [&](Point key) {
            Group& group = groups[keys.index_of(key)];
            Hasher hasher = {group.hash};
            hasher.add(facts.hash);
            group.hash = hasher.value;
            group.weight += facts.triangles / static_cast<std::uint64_t>(points_in(box));
            group.parts.push_back(index);
        });
    }
    std::ranges::sort(groups, {}, [&](const Group& group) { return z_order(group.key - keys.extent().min); });
    return groups;
}

}  // namespace

Box tiles_of_group(Point group) {
    const Point first = {group.x * tiles_per_group, group.y * tiles_per_group};
    return {first, first + Point{tiles_per_group - 1, tiles_per_group - 1}};
}

Box groups_over(const Box& tiles) {
    const auto group_of = [](std::int32_t tile) { return floor_to_int(1.0 * tile / tiles_per_group); };
    return {{group_of(tiles.min.x), group_of(tiles.min.y)}, {group_of(tiles.max.x), group_of(tiles.max.y)}};
}

WorldPlan::WorldPlan(const WorldData& world, const BakeSettings& settings)
    : recipe{header_of(world, settings), settings.landmarks, world.level.file_name, world.level.obstacles,
             world.level.links},
      groups(list_groups(world, recipe.header)) {
    ByteWriter out;
    recipe.put(out);
    out.put_list(groups, [&](const Group& group) { out.put(group.hash); });
    hash = hash_bytes(out.bytes());
}

std::span<const Group> WorldPlan::groups_of(Shard shard) const {
    if (shard.number < 1 || shard.number > shard.count || shard.count > most_shards) {
        fail(ErrorCode::invalid_argument, "there is no shard ", shard.number, "/", shard.count,
             ": shards are numbered from 1 to their count, which is at most ", most_shards);
    }
    std::uint64_t total = 0;
    for (const Group& group : groups) {
        total += group.weight;
    }
    // A group goes to the shard that has the middle of its share of the work.
    const auto end_of = [&](std::uint64_t number) {
        std::size_t end = 0;
        for (std::uint64_t done = 0; end < groups.size(); done += groups[end++].weight) {
            if ((done + groups[end].weight / 2) * shard.count >= number * total) {
                break;
            }
        }
        return end;
    };
    return std::span(groups).first(end_of(shard.number)).subspan(end_of(shard.number - 1));
}

std::string write_group(Point key, std::span<const GroundChange> ground, const MeshHeader& header) {
    ByteWriter out;
    out.put(key.x, key.y);
    for (const Batch& batch : batches_for(header)) {
        const Array<TileSource>& tiles = ground[batch.sizes[0]].tiles;
        out.put(count_of(tiles));
        for (std::size_t i = 0; i < tiles.size(); ++i) {
            put_surface(out, *tiles[i].surface);
            for (const std::uint32_t size : batch.sizes) {
                put_sheet(out, *ground[size].tiles[i].sheet);
            }
        }
    }
    return text_of(out.bytes());
}

Point key_of_group(std::string_view bytes) {
    constexpr std::int32_t farthest = largest_coordinate / tiles_per_group;
    Point key;
    ByteReader(bytes_in(bytes)).get(key.x, key.y);
    if (!Box{{-farthest, -farthest}, {farthest, farthest}}.contains(key)) {
        fail_damaged("it is damaged: a group of tiles is out of range");
    }
    return key;
}

void read_group(std::string_view bytes, const MeshHeader& header, Array<GroundChange>& ground) {
    const Box tiles = tiles_of_group(key_of_group(bytes));
    ByteReader in(bytes_in(bytes));
    in.get_bytes(sizeof(Point));
    ground.resize(header.sizes.size());
    for (const Batch& batch : batches_for(header)) {
        std::uint32_t count = 0;
        in.get(count);
        SquareSet seen;
        for (std::uint32_t i = 0; i < count && !in.failed(); ++i) {
            const auto surface = share<Surface>(get_surface(in, header));
            if (in.failed() || !tiles.contains(surface->key) || seen.contains(surface->key)) {
                in.fail();
                break;
            }
            seen.add(surface->key);
            for (const std::uint32_t size : batch.sizes) {
                ground[size].tiles.push_back({surface, share<Sheet>(get_sheet(in, *surface, header))});
            }
        }
    }
    if (in.failed()) {
        fail_damaged("it is damaged: a group of tiles is malformed");
    }
}

}  // namespace byway::detail
