#include "byway/edit.hpp"
#include "core/chunks.hpp"
#include "core/float_mode.hpp"
#include "mesh/draft.hpp"
#include "mesh/file.hpp"
#include "mesh/islands.hpp"
#include "mesh/landmarks.hpp"
#include "mesh/prune.hpp"
#include "search/path_data.hpp"

namespace byway {

using namespace detail;

namespace {

const Allocator* allocator_of(const MeshData* mesh) { return mesh != nullptr ? mesh->allocator : nullptr; }

template <typename Change>
Result<> edit_once(NavMesh& mesh, Change change) {
    MeshEdit edit(mesh);
    change(edit);
    return edit.apply();
}

template <typename Thing, typename Kind>
std::size_t list_ids(const Registry<Thing>& registry, std::span<Id<Kind>> ids) {
    std::size_t count = 0;
    registry.for_each([&](std::uint32_t index, const Thing& thing) {
        if (count < ids.size()) {
            ids[count] = {index, thing.generation};
        }
        ++count;
    });
    return count;
}

std::size_t bytes_of(const Net& net) {
    std::size_t bytes = net.plain.bytes() + net.tiles.bytes() + net.attachments.bytes() + net.docks.bytes();
    net.tiles.for_each([&](TileKey key, const Tile& tile) {
        bytes += tile.bytes() + (net.plain.find(key) != &tile ? net.plain.find(key)->bytes() : 0);
    });
    return bytes;
}

}  // namespace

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
    const AllocatorScope scope(allocator_of(data_));
    return copy_out(write_mesh(data_, true), buffer);
}

std::uint64_t NavMesh::hash() const {
    const AllocatorScope scope(allocator_of(data_));
    return hash_bytes(write_mesh(data_, false).bytes());
}

Result<NavMesh> NavMesh::with_radius(double radius, const Jobs& jobs) const {
    if (data_ == nullptr) {
        return NavMesh();
    }
    const AllocatorScope scope(data_->allocator);
    const FloatModeScope mode;
    MeshHeader header = *data_->header;
    if (const Result<> fits = header.check_radius(radius); !fits) {
        return fits.error();
    }
    header.sizes.resize(1);
    header.settings.radius = header.sizes[0].radius = radius;
    const Result<Array<TileChange>> tiles =
        cut_again(data_->nets[0].plain.list(), header, header.layout_for(header.sizes[0]), data_->missing, jobs);
    if (!tiles) {
        return tiles.error();
    }
    Draft draft(*this);
    draft.drop_nets();
    draft.set_header(header);
    draft.change_ground(0, *tiles);
    return draft.finish(jobs);
}

Result<ObstacleId> NavMesh::add_obstacle(const ObstacleDef& def) {
    ObstacleId id;
    const Result<> done = edit_once(*this, [&](MeshEdit& edit) { id = edit.add_obstacle(def); });
    return done ? Result<ObstacleId>(id) : done.error();
}

Result<LinkId> NavMesh::add_link(const LinkDef& def) {
    LinkId id;
    const Result<> done = edit_once(*this, [&](MeshEdit& edit) { id = edit.add_link(def); });
    return done ? Result<LinkId>(id) : done.error();
}

Result<> NavMesh::set_obstacle(ObstacleId id, const ObstacleDef& def) {
    return edit_once(*this, [&](MeshEdit& edit) { edit.set_obstacle(id, def); });
}
Result<> NavMesh::remove_obstacle(ObstacleId id) {
    return edit_once(*this, [&](MeshEdit& edit) { edit.remove_obstacle(id); });
}
Result<> NavMesh::set_link(LinkId id, const LinkDef& def) {
    return edit_once(*this, [&](MeshEdit& edit) { edit.set_link(id, def); });
}
Result<> NavMesh::remove_link(LinkId id) {
    return edit_once(*this, [&](MeshEdit& edit) { edit.remove_link(id); });
}

std::optional<ObstacleDef> NavMesh::obstacle(ObstacleId id) const {
    const Obstacle* found = data_ != nullptr ? data_->obstacles.find(id) : nullptr;
    return found != nullptr ? std::optional(found->def) : std::nullopt;
}

std::optional<LinkDef> NavMesh::link(LinkId id) const {
    const Link* found = data_ != nullptr ? data_->links.find(id) : nullptr;
    return found != nullptr ? std::optional(found->def) : std::nullopt;
}

LinkEnds NavMesh::link_ends(LinkId id, int size) const {
    const Net* net = MeshData::net_of(*this, size);
    if (net == nullptr || data_->links.find(id) == nullptr) {
        return {};
    }
    // Of a wide link, the usable lane that is nearest its middle.
    const Array<Lane>& lanes = net->attachments.find(slot_key(id.index))->lanes;
    const auto lane =
        std::ranges::min_element(lanes, {}, [](const Lane& l) { return std::pair(!l.is_usable(), std::abs(l.side)); });
    const auto place = [&](const Anchor& end) {
        return end.polygon != none ? std::optional(net->layout.to_world(end.position(net->layout))) : std::nullopt;
    };
    return lane != lanes.end() ? LinkEnds{place(lane->ends[0]), place(lane->ends[1])} : LinkEnds{};
}

std::size_t NavMesh::obstacles(std::span<ObstacleId> ids) const {
    return data_ != nullptr ? list_ids(data_->obstacles, ids) : 0;
}
std::size_t NavMesh::links(std::span<LinkId> ids) const { return data_ != nullptr ? list_ids(data_->links, ids) : 0; }

std::size_t NavMesh::tiles(std::span<TileId> ids) const {
    std::size_t count = 0;
    for (int size = 0; size < size_count(); ++size) {
        const std::span<const Net> earlier = std::span(data_->nets).first(static_cast<std::size_t>(size));
        MeshData::net_of(*this, size)->plain.for_each([&](TileKey key, const Tile& /*tile*/) {
            const bool is_new =
                std::ranges::none_of(earlier, [&](const Net& net) { return net.plain.find(key) != nullptr; });
            if (is_new && count++ < ids.size()) {
                ids[count - 1] = {key.x, key.y};
            }
        });
    }
    return count;
}

TileId NavMesh::tile_at(Vec3 point) const {
    if (data_ == nullptr || !is_finite(point)) {
        return {};
    }
    const Layout& layout = data_->nets[0].layout;
    const TileKey key = layout.tile_at(plan(layout.to_steps(point)));
    return {key.x, key.y};
}

NavMesh NavMesh::part(std::span<const TileId> ids) const {
    if (data_ == nullptr) {
        return {};
    }
    const AllocatorScope scope(data_->allocator);
    const FloatModeScope mode;
    Draft draft({});
    draft.set_header(*data_->header);
    for (std::size_t size = 0; size < data_->nets.size(); ++size) {
        const Net& net = data_->nets[size];
        Array<TileChange> changes;
        for (const TileId id : ids) {
            const Tile* tile = net.plain.find({id.column, id.row});
            for (int around = 0; around < 9 && tile != nullptr; ++around) {
                const TileKey next = tile->key + Point{around % 3 - 1, around / 3 - 1};
                if (net.plain.find(next) != nullptr || data_->missing.find(next) != nullptr) {
                    draft.mark_missing(next);
                }
            }
            if (tile != nullptr) {
                changes.push_back({tile->key, tile->source});
            }
        }
        draft.state().nets[size].landmarks = net.landmarks;
        draft.change_ground(size, changes, net.plain);
    }
    return draft.finish({});
}

int NavMesh::size_count() const { return data_ != nullptr ? static_cast<int>(data_->nets.size()) : 0; }

BodySize NavMesh::size(int size) const {
    const Net* net = MeshData::net_of(*this, size);
    return net != nullptr ? net->body : BodySize{};
}

std::optional<int> NavMesh::size_for(double radius, double height) const {
    std::optional<int> best;
    const auto bulk = [&](int index) { return std::pair(size(index).radius, size(index).height); };
    for (int index = 0; index < size_count(); ++index) {
        const bool holds = size(index).radius >= radius && (size(index).height >= height || space() == Space::flat);
        if (holds && (!best || bulk(index) < bulk(*best))) {
            best = index;
        }
    }
    return best;
}

std::uint64_t NavMesh::revision() const { return data_ != nullptr ? data_->revision : 0; }

bool NavMesh::is_stale(const Path& path) const {
    const PathData* made = PathData::of(path);
    if (made == nullptr || made->reason == PathReason::not_searched) {
        return true;
    }
    if (made->map_stamp == (data_ != nullptr ? data_->stamp : 0)) {
        return false;
    }
    return data_ == nullptr || !is_still_good(*data_, *made);
}

bool detail::is_still_good(const MeshState& mesh, const PathData& path) {
    if (path.size < 0 || path.size >= std::ssize(mesh.nets) || path.status != PathStatus::complete ||
        path.costs_stamp != mesh.costs_stamp) {
        return false;
    }
    const Net& net = mesh.nets[static_cast<std::size_t>(path.size)];
    for (std::size_t i = 0; i < path.links.size(); ++i) {
        const LinkId id = path.links[i].id;
        if (mesh.links.find(id) == nullptr || net.attachments.find(slot_key(id.index))->stamp != path.link_stamps[i]) {
            return false;
        }
    }
    return std::ranges::all_of(path.part_stamps, [&](const auto& part) {
        const Tile* tile = net.tiles.find(from_sort_key(part.first));
        return tile != nullptr && tile->stamp == part.second;
    });
}

int NavMesh::missing_landmarks() const {
    int count = 0;
    for (int index = 0; index < size_count(); ++index) {
        count += landmarks_to_measure(*MeshData::net_of(*this, index));
    }
    return count;
}

bool NavMesh::empty() const {
    return data_ == nullptr || std::ranges::all_of(data_->nets, [](const Net& net) { return net.polygon_count == 0; });
}

Space NavMesh::space() const { return data_ != nullptr ? data_->header->space : Space::y_up; }

BakeSettings NavMesh::settings() const {
    return data_ != nullptr ? data_->header->settings : MeshHeader::resolve(Space::y_up, {})->settings;
}

int NavMesh::named_area_count() const { return data_ != nullptr ? static_cast<int>(data_->header->areas.size()) : 0; }

AreaInfo NavMesh::area(Area area) const {
    return area < named_area_count() ? AreaInfo{data_->header->areas[area].name, data_->header->areas[area].cost}
                                     : AreaInfo{};
}

std::optional<Area> NavMesh::find_area(std::string_view name) const {
    for (int index = 0; index < named_area_count(); ++index) {
        if (area(static_cast<Area>(index)).name == name) {
            return static_cast<Area>(index);
        }
    }
    return std::nullopt;
}

MeshInfo NavMesh::info(int size) const {
    const Net* net = MeshData::net_of(*this, size);
    if (net == nullptr) {
        return {};
    }
    const AllocatorScope scope(data_->allocator);
    const FloatModeScope mode;
    const Islands islands(net->tiles);
    MeshInfo info = {.triangles = data_->header->source_triangles,
                     .bounds = data_->header->source_bounds,
                     .tiles = net->tiles.size(),
                     .polygons = net->polygon_count,
                     .islands = islands.sizes().size(),
                     .bytes = sizeof(MeshData) + data_->obstacles.bytes() + data_->links.bytes(),
                     .obstacles = data_->obstacles.size(),
                     .links = data_->links.size()};
    for (const double area : islands.sizes()) {
        info.walkable_area += area * net->layout.step * net->layout.step;
    }
    for (const Net& any : data_->nets) {
        info.bytes += bytes_of(any);
    }
    for (const Tile* tile : net->tiles.list()) {
        info.wall_edges += static_cast<std::uint64_t>(std::ranges::count(tile->edges, none, &Tile::Edge::behind));
    }
    return info;
}

}  // namespace byway
