#include "bake2d/flat_tiling.hpp"

#include "scene/tile_limit.hpp"

namespace byway::detail {
namespace {

Box tiles_within(const Bounds& bounds, double steps, const Layout& layout) {
    const auto tile = [&](double world, double shift) { return layout.tile_at(world / layout.step + shift); };
    return {{tile(bounds.min.x, -steps), tile(bounds.min.y, -steps)},
            {tile(bounds.max.x, steps), tile(bounds.max.y, steps)}};
}

/// All that may matter to the wanted tiles, and perhaps a little more.
Array<FlatPiece> pieces_near(const SceneData& scene, const Layout& layout, const SquareSet& wanted) {
    Array<FlatPiece> near;
    Array<Footprint::Piece> scratch;
    for (const SceneShape& entry : scene.shapes) {
        const Shape& shape = *entry.shape;
        if (shape.footprint.pieces.empty() || !wanted.meets(tiles_near(shape.bounds, layout))) {
            continue;
        }
        const std::span<const Footprint::Piece> pieces = scene.baked_pieces(entry, scratch);
        const bool has_stretches = shape.footprint.is_convex && pieces.size() == shape.footprint.pieces.size();
        for (std::size_t first = 0; first < pieces.size(); first += Footprint::stretch) {
            if (has_stretches &&
                !wanted.meets(tiles_near(shape.footprint.stretches[first / Footprint::stretch], layout))) {
                continue;
            }
            for (std::size_t i = first; i < std::min(first + Footprint::stretch, pieces.size()); ++i) {
                near.push_back({&shape, pieces[i]});
            }
        }
    }
    return near;
}

}  // namespace

Box tiles_near(const Bounds& bounds, const Layout& layout) {
    return tiles_within(bounds, 1.0 * layout.apron_cells * steps_per_cell + 2 * clip_margin, layout);
}

Result<FlatTiling> make_flat_tiling(const SceneData& scene, const BakeSettings& settings, const Layout& layout,
                                    const SquareSet& wanted) {
    Box limits = wanted.extent();
    if (const std::optional<BakeVolume>& volume = settings.volume) {
        const Bounds bounds = {volume->center - volume->half_extents, volume->center + volume->half_extents};
        limits = overlap_of(limits, tiles_within(bounds, 0, layout));
    }
    const Array<FlatPiece> pieces = pieces_near(scene, layout, wanted);
    SquareSet tiles;
    for (const FlatPiece& piece : pieces) {
        if (piece.shape->role != Role::solid) {
            continue;
        }
        // A floor that ends on a tile's border gives the next tile nothing.
        const Box box = overlap_of(tiles_within(piece.bounds(), -0.25, layout), limits);
        if (tiles.added().size() > most_tiles || (wanted.is_box() && points_in(box) > most_tiles)) {
            return too_many_tiles(settings.tile);
        }
        wanted.for_each_in(box, [&](TileKey key) { tiles.add(key); });
    }
    if (tiles.added().size() > most_tiles) {
        return too_many_tiles(settings.tile);
    }

    Array<std::pair<std::uint32_t, FlatPiece>> entries;
    for (const FlatPiece& piece : pieces) {
        tiles.for_each_in(tiles_near(piece.bounds(), layout),
                          [&](TileKey key) { entries.emplace_back(tiles.index_of(key), piece); });
        if (entries.size() > most_tile_entries) {
            return failure(ErrorCode::too_large, "too many shapes lie over too many tiles; use a larger tile");
        }
    }
    FlatTiling tiling = {tiles.added(), {}};
    tiling.pieces.build_from(tiling.keys.size(), entries);
    return tiling;
}

Error explain_empty_flat_bake(const SceneData& scene, const BakeSettings& settings, bool has_surface) {
    Array<Footprint::Piece> scratch;
    const auto has_floor = [&](const SceneShape& entry) {
        return entry.shape->role == Role::solid && !scene.baked_pieces(entry, scratch).empty();
    };
    std::string cause;
    if (has_surface) {
        cause =
            join("no ground is wide enough for a radius of ", settings.radius, " and leaves an island of ",
                 settings.min_island.value_or(0), "; try a smaller radius or min_island, or check the level's scale");
    } else if (std::ranges::any_of(scene.shapes, has_floor)) {
        cause =
            join("every floor is covered by walls", settings.volume ? ", is outside the bake volume" : "",
                 " or is narrower than ", 2 * settings.cell / steps_per_cell, "; check the shapes' roles and scale");
    } else {
        cause =
            "the scene has no floor (walls and paint are not floor, and movers, triggers and ignored layers are left "
            "out)";
    }
    return failure(ErrorCode::nothing_walkable, "nothing is walkable: ", cause);
}

}  // namespace byway::detail
