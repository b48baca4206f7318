#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/parallel.hpp"
#include "mesh/assemble.hpp"
#include "mesh/file.hpp"
#include "mesh/islands.hpp"

namespace byway {

using namespace detail;

NavMesh::NavMesh(const NavMesh& other) : data_(other.data_) {
    if (data_ != nullptr) {
        ++data_->references;
    }
}

NavMesh::NavMesh(NavMesh&& other) noexcept : data_(std::exchange(other.data_, nullptr)) {}

NavMesh& NavMesh::operator=(const NavMesh& other) {
    if (this != &other) {
        *this = NavMesh(other);
    }
    return *this;
}

NavMesh& NavMesh::operator=(NavMesh&& other) noexcept {
    NavMesh old(std::move(other));
    std::swap(data_, old.data_);
    return *this;
}

NavMesh::~NavMesh() {
    if (data_ != nullptr && --data_->references == 0) {
        destroy(data_->allocator, data_);
    }
}

Result<NavMesh> NavMesh::load(std::span<const std::byte> bytes, const Allocator* allocator) {
    const AllocatorScope scope(allocator);
    const FloatModeScope mode;
    return read_mesh(bytes);
}

std::size_t NavMesh::save(std::span<std::byte> buffer) const {
    const AllocatorScope scope(data_ != nullptr ? data_->allocator : nullptr);
    const ByteWriter file = write_mesh(data_);
    if (buffer.size() >= file.bytes().size()) {
        std::ranges::copy(file.bytes(), buffer.begin());
    }
    return file.bytes().size();
}

std::uint64_t NavMesh::hash() const {
    const AllocatorScope scope(data_ != nullptr ? data_->allocator : nullptr);
    return hash_bytes(write_mesh(data_).bytes());
}

Result<NavMesh> NavMesh::with_radius(double radius, const Jobs& jobs) const {
    if (data_ == nullptr) {
        return NavMesh();
    }
    const AllocatorScope scope(data_->allocator);
    const FloatModeScope mode;
    MeshHeader header = *static_cast<const MeshHeader*>(data_);
    if (radius > header.settings.max_radius) {
        return invalid("radius is ", radius, ", but this mesh was baked for radii up to ", header.settings.max_radius,
                       "; bake it again with a larger max_radius");
    }
    header.settings.radius = radius;
    if (const Result<BakeSettings> checked = resolve(header.settings); !checked) {
        return checked.error();
    }
    header.layout = Layout(header.settings, header.layout.space);

    const Array<const Tile*> tiles = data_->tiles.list();
    Array<TileSource> sources(tiles.size());
    parallel_for<SheetCutter>(jobs, tiles.size(), [&](std::size_t index, SheetCutter& cutter) {
        const std::shared_ptr<const Surface>& surface = tiles[index]->source.surface;
        sources[index] = {surface, share<Sheet>(cutter.cut(*surface, header.layout))};
    });
    return assemble_and_prune(header, sources, jobs);
}

bool NavMesh::empty() const { return data_ == nullptr || data_->polygon_count == 0; }
Space NavMesh::space() const { return data_ != nullptr ? data_->layout.space : Space::y_up; }
BakeSettings NavMesh::settings() const { return data_ != nullptr ? data_->settings : *resolve({}); }
int NavMesh::named_areas() const { return data_ != nullptr ? static_cast<int>(data_->areas.size()) : 0; }

AreaInfo NavMesh::area(Area area) const {
    return area < named_areas() ? AreaInfo{data_->areas[area].name, data_->areas[area].cost} : AreaInfo{};
}

MeshInfo NavMesh::info() const {
    if (data_ == nullptr) {
        return {};
    }
    const AllocatorScope scope(data_->allocator);
    const FloatModeScope mode;
    const Islands islands(data_->tiles);
    MeshInfo info = {.triangles = data_->source_triangles,
                     .bounds = data_->source_bounds,
                     .polygons = data_->polygon_count,
                     .islands = islands.sizes().size(),
                     .bytes = sizeof(MeshData) + data_->tiles.bytes()};
    for (const double size : islands.sizes()) {
        info.walkable_area += size * data_->layout.step * data_->layout.step;
    }
    for (const Tile* tile : data_->tiles.list()) {
        ++info.tiles;
        info.bytes += tile->bytes();
        info.wall_edges += static_cast<std::uint64_t>(std::ranges::count(tile->edges, none, &Tile::Edge::behind));
    }
    return info;
}

}  // namespace byway
