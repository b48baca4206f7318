#include "recast_bake.hpp"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>
#include <vector>

#include "recast_settings.hpp"

namespace byway::bench {
namespace {

using namespace recast;

/// The triangles that reach into a tile or its border, as Recast takes them.
struct Bin {
    std::vector<int> indices;
    std::vector<unsigned char> areas;
    bool has_floor = false;
};

struct TileGrid {
    Vertex min = {};
    Vertex max = {};
    int columns = 0;
    int rows = 0;
    std::vector<Bin> bins = {};
};

const float* coordinates(const Triangles& level) { return level.vertices.front().data(); }

int vertex_count(const Triangles& level) { return static_cast<int>(level.vertices.size()); }

TileGrid empty_grid(const Triangles& level) {
    TileGrid grid;
    rcCalcBounds(coordinates(level), vertex_count(level), grid.min.data(), grid.max.data());
    grid.columns = static_cast<int>((grid.max[0] - grid.min[0]) / tile_size) + 1;
    grid.rows = static_cast<int>((grid.max[2] - grid.min[2]) / tile_size) + 1;
    grid.bins.resize(grid.columns * grid.rows);
    return grid;
}

/// Done once for the level, since a triangle may lie in many tiles.
std::vector<unsigned char> mark_floors(rcContext& context, const Triangles& level) {
    std::vector<int> indices(level.indices.begin(), level.indices.end());
    std::vector<unsigned char> areas(indices.size() / 3, RC_NULL_AREA);
    const auto mark = [&] {
        rcMarkWalkableTriangles(&context, body_slope, coordinates(level), vertex_count(level), indices.data(),
                                static_cast<int>(areas.size()), areas.data());
    };
    mark();
    if (level.two_sided) {
        for (std::size_t first = 0; first < indices.size(); first += 3) {
            std::swap(indices[first], indices[first + 1]);
        }
        mark();
    }
    return areas;
}

/// The first and the last tile, along one axis, whose border holds any of three coordinates' span.
std::pair<int, int> tiles_reached(float a, float b, float c, float origin, int tiles) {
    const auto tile_at = [&](float at) {
        return std::clamp(static_cast<int>((at - origin) / tile_size), 0, tiles - 1);
    };
    return {tile_at(std::min({a, b, c}) - border_size), tile_at(std::max({a, b, c}) + border_size)};
}

void add_to_bins(TileGrid& grid, const Triangles& level, std::size_t triangle, unsigned char area) {
    const std::uint32_t* corners = &level.indices[3 * triangle];
    const Vertex& a = level.vertices[corners[0]];
    const Vertex& b = level.vertices[corners[1]];
    const Vertex& c = level.vertices[corners[2]];
    const auto [first_column, last_column] = tiles_reached(a[0], b[0], c[0], grid.min[0], grid.columns);
    const auto [first_row, last_row] = tiles_reached(a[2], b[2], c[2], grid.min[2], grid.rows);
    for (int row = first_row; row <= last_row; ++row) {
        for (int column = first_column; column <= last_column; ++column) {
            Bin& bin = grid.bins[row * grid.columns + column];
            bin.indices.insert(bin.indices.end(), corners, corners + 3);
            bin.areas.push_back(area);
            bin.has_floor |= area != RC_NULL_AREA;
        }
    }
}

TileGrid bin_triangles(rcContext& context, const Triangles& level) {
    TileGrid grid = empty_grid(level);
    const std::vector<unsigned char> areas = mark_floors(context, level);
    for (std::size_t triangle = 0; triangle < areas.size(); ++triangle) {
        add_to_bins(grid, level, triangle, areas[triangle]);
    }
    return grid;
}

DetourMesh empty_mesh(const TileGrid& grid) {
    const auto used = static_cast<unsigned>(std::ranges::count(grid.bins, true, &Bin::has_floor));
    auto mesh = std::make_unique<dtNavMesh>();
    start_tiled_mesh(*mesh, grid.min, static_cast<int>(std::bit_ceil(used)));
    return mesh;
}

/// Takes one tile through Recast's stages.
class TileBake {
  public:
    TileBake(rcContext& context, int column, int row, float radius)
        : context_(&context), column_(column), row_(row), radius_(radius) {}

    void run(const Triangles& level, const TileGrid& grid, dtNavMesh& mesh) {
        if (find_ground(level, grid).spanCount == 0) {
            return;
        }
        trace_regions();
        if (contours_.nconts == 0) {
            return;
        }
        make_polygons();
        if (polygons_.npolys > 0) {
            add_to(mesh);
        }
    }

    rcCompactHeightfield& find_ground(const Triangles& level, const TileGrid& grid) {
        rasterize(level, grid);
        filter();
        if (ground_.spanCount > 0) {
            require(rcErodeWalkableArea(context_, static_cast<int>(std::ceil(radius_ / cell)), ground_), "erode");
        }
        return ground_;
    }

  private:
    void rasterize(const Triangles& level, const TileGrid& grid) {
        constexpr int cells = tile_cells + 2 * border_cells;
        const Vertex min = {grid.min[0] + static_cast<float>(column_) * tile_size - border_size, grid.min[1],
                            grid.min[2] + static_cast<float>(row_) * tile_size - border_size};
        const Vertex max = {min[0] + cells * cell, grid.max[1], min[2] + cells * cell};
        const Bin& bin = grid.bins[row_ * grid.columns + column_];
        require(rcCreateHeightfield(context_, solid_, cells, cells, min.data(), max.data(), cell, cell_height) &&
                    rcRasterizeTriangles(context_, coordinates(level), vertex_count(level), bin.indices.data(),
                                         bin.areas.data(), static_cast<int>(bin.areas.size()), solid_, climb_cells),
                "rasterize");
    }

    void filter() {
        rcFilterLowHangingWalkableObstacles(context_, climb_cells, solid_);
        rcFilterLedgeSpans(context_, height_cells, climb_cells, solid_);
        rcFilterWalkableLowHeightSpans(context_, height_cells, solid_);
        require(rcBuildCompactHeightfield(context_, height_cells, climb_cells, solid_, ground_), "compact");
    }

    void trace_regions() {
        require(rcBuildDistanceField(context_, ground_) &&
                    rcBuildRegions(context_, ground_, border_cells, least_region_cells, merged_region_cells),
                "find regions");
        require(rcBuildContours(context_, ground_, edge_error_cells, longest_edge_cells, contours_), "trace contours");
    }

    void make_polygons() {
        require(rcBuildPolyMesh(context_, contours_, DT_VERTS_PER_POLYGON, polygons_), "make polygons");
        require(rcBuildPolyMeshDetail(context_, polygons_, ground_, detail_spacing, detail_error, *detail_),
                "make the detail mesh");
        std::fill_n(polygons_.flags, polygons_.npolys, 1);
    }

    [[nodiscard]] dtNavMeshCreateParams describe() const {
        dtNavMeshCreateParams tile = {};
        tile.tileX = column_;
        tile.tileY = row_;
        std::ranges::copy(polygons_.bmin, tile.bmin);
        std::ranges::copy(polygons_.bmax, tile.bmax);
        tile.cs = cell;
        tile.ch = cell_height;
        tile.walkableRadius = radius_;
        tile.walkableHeight = body_height;
        tile.walkableClimb = body_climb;
        tile.buildBvTree = true;

        tile.nvp = polygons_.nvp;
        tile.vertCount = polygons_.nverts;
        tile.verts = polygons_.verts;
        tile.polyCount = polygons_.npolys;
        tile.polys = polygons_.polys;
        tile.polyFlags = polygons_.flags;
        tile.polyAreas = polygons_.areas;

        tile.detailMeshes = detail_->meshes;
        tile.detailVertsCount = detail_->nverts;
        tile.detailVerts = detail_->verts;
        tile.detailTriCount = detail_->ntris;
        tile.detailTris = detail_->tris;
        return tile;
    }

    void add_to(dtNavMesh& mesh) const {
        dtNavMeshCreateParams tile = describe();
        unsigned char* data = nullptr;
        int size = 0;
        require(dtCreateNavMeshData(&tile, &data, &size), "pack a tile");
        const bool added = dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr));
        if (!added) {
            dtFree(data);
        }
        require(added, "add a tile");
    }

    rcContext* context_;
    int column_;
    int row_;
    float radius_;
    rcHeightfield solid_;
    rcCompactHeightfield ground_;
    rcContourSet contours_;
    rcPolyMesh polygons_;
    // Unlike the others, it has no destructor.
    std::unique_ptr<rcPolyMeshDetail, void (*)(rcPolyMeshDetail*)> detail_{rcAllocPolyMeshDetail(),
                                                                           rcFreePolyMeshDetail};
};

}  // namespace

void start_tiled_mesh(dtNavMesh& mesh, const Vertex& origin, int tiles) {
    dtNavMeshParams params = {};
    std::ranges::copy(origin, params.orig);
    params.tileWidth = tile_size;
    params.tileHeight = tile_size;
    params.maxTiles = tiles;
    // A reference to a polygon has 22 bits to share between the tile and the polygon.
    params.maxPolys = (1 << 22) / tiles;
    require(dtStatusSucceed(mesh.init(&params)), "make an empty mesh");
}

DetourMesh bake_with_recast(const Triangles& level, float radius) {
    require(!level.indices.empty(), "find any triangles");
    rcContext context(false);  // No log and no timers.
    const TileGrid grid = bin_triangles(context, level);
    DetourMesh mesh = empty_mesh(grid);
    for (int row = 0; row < grid.rows; ++row) {
        for (int column = 0; column < grid.columns; ++column) {
            if (grid.bins[row * grid.columns + column].has_floor) {
                TileBake(context, column, row, radius).run(level, grid, *mesh);
            }
        }
    }
    return mesh;
}

Vertex for_each_recast_ground(const Triangles& level, const GroundVisitor& visit) {
    rcContext context(false);
    const TileGrid grid = bin_triangles(context, level);
    for (int row = 0; row < grid.rows; ++row) {
        for (int column = 0; column < grid.columns; ++column) {
            if (grid.bins[row * grid.columns + column].has_floor) {
                visit(TileBake(context, column, row, body_radius).find_ground(level, grid), column, row);
            }
        }
    }
    return grid.min;
}

std::size_t count_polygons(const dtNavMesh& mesh) {
    std::size_t count = 0;
    for (int index = 0; index < mesh.getMaxTiles(); ++index) {
        if (const dtMeshHeader* header = mesh.getTile(index)->header) {
            count += header->polyCount;
        }
    }
    return count;
}

}  // namespace byway::bench
