#include "bake/authored.hpp"

#include "core/error.hpp"
#include "core/float_mode.hpp"
#include "mesh/builder.hpp"

namespace byway {

using namespace detail;

namespace {

/// Edges have 32-bit indices, with room for those that cutting adds.
constexpr std::size_t most_corners = std::size_t{1} << 28;
/// In steps.
constexpr double widest_tile = 1 << 26;
constexpr double fine_width = 1 << 24;
/// Its steps are already as fine as the floats that small meshes are usually stored in.
constexpr double finest_cell = 1.0 / 1024;

Result<> check_polygons(const PolygonMesh& mesh) {
    if (mesh.indices.size() > most_corners) {
        return failure(ErrorCode::too_large, "the mesh has more than ", most_corners, " corners");
    }
    const std::size_t count = mesh.corner_counts.empty() ? mesh.indices.size() / 3 : mesh.corner_counts.size();
    std::uint64_t corners = mesh.corner_counts.empty() ? 3 * count : 0;
    for (std::size_t i = 0; i < mesh.corner_counts.size(); ++i) {
        if (mesh.corner_counts[i] < 3) {
            return invalid("polygon ", i, " has only ", mesh.corner_counts[i], " corners");
        }
        corners += mesh.corner_counts[i];
    }
    if (corners != mesh.indices.size()) {
        return invalid("the polygons have ", corners, " corners, but there are ", mesh.indices.size(), " indices");
    }
    if (!mesh.walls.empty() && mesh.walls.size() != corners) {
        return invalid("there are ", mesh.walls.size(), " wall flags for ", corners, " edges");
    }
    if (!mesh.areas.empty() && mesh.areas.size() != count) {
        return invalid("there are ", mesh.areas.size(), " areas for ", count, " polygons");
    }
    for (std::size_t i = 0; i < mesh.areas.size(); ++i) {
        if (mesh.areas[i] >= std::max<std::size_t>(mesh.area_infos.size(), 1)) {
            return invalid("polygon ", i, " has area ", mesh.areas[i], ", which has not been defined");
        }
    }
    return {};
}

/// Of the vertices that are used, in the caller's axes.
Result<Bounds> checked_bounds(const PolygonMesh& mesh) {
    if (const Result<> polygons = check_polygons(mesh); !polygons) {
        return polygons.error();
    }
    Bounds bounds = no_bounds;
    for (const std::uint32_t index : mesh.indices) {
        if (index >= mesh.vertices.size()) {
            return invalid("a polygon uses vertex ", index, ", but there are only ", mesh.vertices.size());
        }
        Vec3 vertex = mesh.vertices[index];
        vertex.z = mesh.space == Space::flat ? 0 : vertex.z;
        if (!is_finite(vertex)) {
            return invalid("vertex ", index, " (", vertex, ") is not finite");
        }
        include(bounds, vertex);
    }
    return mesh.indices.empty() ? Bounds{} : bounds;
}

Result<AreaTable> area_table(std::span<const AreaInfo> infos) {
    if (infos.size() > area_count) {
        return failure(ErrorCode::too_large, "there are ", infos.size(), " areas, but there can be only ", area_count);
    }
    AreaTable areas;
    for (const AreaInfo& info : infos) {
        const bool is_new = std::ranges::none_of(areas, [&](const NamedArea& area) { return area.name == info.name; });
        if (info.name.empty() || !is_new || !std::isfinite(info.cost) || info.cost <= 0) {
            return invalid("area ", areas.size(), " needs a name of its own and a finite cost above 0");
        }
        areas.push_back({String(info.name), info.cost});
    }
    return areas.empty() ? plain_ground() : areas;
}

double farthest_in(const Bounds& bounds) {
    return std::max({-bounds.min.x, -bounds.min.y, -bounds.min.z, bounds.max.x, bounds.max.y, bounds.max.z});
}

/// Coarser than usual if one tile could not hold the mesh, and finer if that keeps its vertices nearer their places.
double flat_cell(const PolygonMesh& mesh, const Bounds& bounds, const BakeSettings& usual) {
    const double width = std::max(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y) * steps_per_cell;
    const double farthest = farthest_in(bounds) * steps_per_cell;
    double cell = usual.cell;
    const auto is_on_lattice = [&](std::uint32_t index) {
        const Vec2 steps = plan(mesh.vertices[index]) * (steps_per_cell / cell);
        return steps == Vec2{std::floor(steps.x), std::floor(steps.y)};
    };
    while (width / cell > widest_tile - steps_per_block && cell < 1024) {
        cell *= 2;
    }
    const double least = std::max({width / fine_width, farthest / farthest_steps, usual.radius / 128, finest_cell});
    while (cell / 2 >= least && !std::ranges::all_of(mesh.indices, is_on_lattice)) {
        cell /= 2;
    }
    return cell;
}

Result<MeshHeader> resolve_for(const PolygonMesh& mesh, const Bounds& bounds, BakeSettings settings) {
    settings.tile = 0;
    settings.min_island = 0;
    settings.volume = std::nullopt;
    Result<MeshHeader> usual = MeshHeader::resolve(mesh.space, settings);
    if (!usual || mesh.space != Space::flat || settings.cell != 0) {
        return usual;
    }
    settings.cell = flat_cell(mesh, bounds, usual->settings);
    const Result<MeshHeader> fitted = MeshHeader::resolve(mesh.space, settings);
    // The other settings may not allow that cell.
    return fitted ? fitted : usual;
}

Result<MeshHeader> authored_header(const PolygonMesh& mesh, const BakeSettings& settings) {
    const Result<Bounds> bounds = checked_bounds(mesh);
    if (!bounds) {
        return bounds.error();
    }
    Result<AreaTable> areas = area_table(mesh.area_infos);
    if (!areas) {
        return areas.error();
    }
    Result<MeshHeader> header = resolve_for(mesh, *bounds, settings);
    if (!header) {
        return header;
    }
    const double step = header->settings.cell / steps_per_cell;
    const Vec3 low = swap_up(bounds->min, mesh.space) * (1 / step);
    const Vec3 high = swap_up(bounds->max, mesh.space) * (1 / step);
    // With a cell to spare all round, no edge lies on the tile's border.
    header->origin = {std::floor(low.x) - steps_per_cell, std::floor(low.y) - steps_per_cell};
    const double width = std::max(high.x - header->origin.x, high.y - header->origin.y) + steps_per_cell;
    if (farthest_in({low, high}) > farthest_steps || width > widest_tile) {
        return failure(ErrorCode::too_large, "with cells of ", header->settings.cell, " a mesh can be at most ",
                       widest_tile * step, " wide, and reach ", farthest_steps * step, " from zero");
    }
    header->settings.tile = std::ceil(width / steps_per_block) * steps_per_block * step;
    header->is_authored = true;
    header->areas = std::move(*areas);
    header->source_bounds = *bounds;
    const std::size_t polygons = mesh.corner_counts.empty() ? mesh.indices.size() / 3 : mesh.corner_counts.size();
    header->source_triangles = mesh.space == Space::flat ? 0 : mesh.indices.size() - 2 * polygons;
    return header;
}

Sheet sheet_of(const AuthoredPolygons& mesh, const Array<std::uint32_t>& twins) {
    const Array<std::uint32_t> owners = mesh.owners();
    const auto layer_of = [&](std::uint32_t edge) { return mesh.polygons[owners[edge]].layer; };
    Sheet sheet = {{}, mesh.polygons};
    sheet.edges.reserve(twins.size());
    for (std::uint32_t edge = 0; edge < twins.size(); ++edge) {
        const std::uint32_t twin = twins[edge];
        sheet.edges.push_back(
            {mesh.corners[edge].at, twin < Sheet::sealed && layer_of(twin) != layer_of(edge) ? none : twin});
    }
    return sheet;
}

Result<TileSource> authored_tile(const PolygonMesh& mesh, const MeshHeader& header) {
    const Layout layout = header.layout_for(header.sizes[0]);
    Surface surface = {{0, 0}, std::floor(layout.to_steps(header.source_bounds.min).z), {}};
    AuthoredPolygons polygons = convex_polygons(mesh, layout, surface.base);
    const Array<std::uint32_t> twins = match_edges(polygons, layout);
    if (mesh.space == Space::flat) {
        surface.layers.resize(1);
    } else {
        assign_layers(polygons, twins, layout);
        Result<Array<Layer>> layers = make_layers(polygons);
        if (!layers) {
            return layers.error();
        }
        surface.layers = std::move(*layers);
    }
    return TileSource{share<Surface>(std::move(surface)), share<Sheet>(sheet_of(polygons, twins))};
}

}  // namespace

Result<NavMesh> make_mesh(const PolygonMesh& polygons, const BakeSettings& settings, const BakeOptions& options) {
    const AllocatorScope scope(options.allocator);
    const FloatModeScope mode;
    const Result<MeshHeader> header = authored_header(polygons, settings);
    if (!header) {
        return header.error();
    }
    const Result<TileSource> tile = authored_tile(polygons, *header);
    if (!tile) {
        return tile.error();
    }
    if (options.progress != nullptr && !options.progress(1, 1, options.user)) {
        return failure(ErrorCode::cancelled, "the bake was cancelled");
    }
    Array<GroundChange> changes(header->sizes.size());
    if (!tile->sheet->polygons.empty()) {
        changes.assign(changes.size(), {{*tile}, {}});
    } else if (!options.allow_empty) {
        return failure(ErrorCode::nothing_walkable,
                       "nothing is walkable: no polygon has any area in plan view; check the up axis and the scale");
    }
    return MeshBuilder().build(*header, changes, {}, options.jobs);
}

}  // namespace byway
