#include "byway/edit.hpp"

#include <tuple>

#include "core/error.hpp"
#include "core/float_mode.hpp"
#include "mesh/draft.hpp"
#include "mesh/landmarks.hpp"
#include "mesh/prune.hpp"

namespace byway {

using namespace detail;

struct detail::EditData {
    explicit EditData(const NavMesh& mesh) : draft(mesh), cut_sizes(draft.state().nets.size()) {}

    const Allocator* allocator = AllocatorScope::current();
    Draft draft;
    std::optional<Error> first_error;
    /// The sizes after these have been added by the edit, and are cut last of all.
    std::size_t cut_sizes;
    int landmarks_to_measure = 0;

    /// Runs a change, and notes why it failed.
    template <typename Change>
    bool attempt(Change change) {
        const AllocatorScope scope(allocator);
        const FloatModeScope mode;
        const Result<> result = change(draft.state());
        if (!result && !first_error) {
            first_error = result.error();
        }
        return static_cast<bool>(result);
    }

    /// The same, for a change that needs the mesh's settings.
    template <typename Change>
    bool attempt_on_ground(Change change) {
        return attempt([&](MeshState& state) -> Result<> {
            if (!state.header) {
                return invalid("this mesh has never been baked or loaded, so it cannot be edited; load tiles first");
            }
            return change(state);
        });
    }

    /// Adds an obstacle or a link if `id` is none, and else replaces it.
    template <typename Thing, typename Kind, typename Def>
    Id<Kind> put(Registry<Thing> MeshState::* which, std::optional<Id<Kind>> id, const Def& def) {
        Id<Kind> own;
        const bool is_done = attempt_on_ground([&](MeshState& state) -> Result<> {
            Registry<Thing>& registry = state.*which;
            if (id && registry.find(*id) == nullptr) {
                return stale();
            }
            if (!id && registry.size() >= Registry<Thing>::most) {
                return failure(ErrorCode::too_large, "a mesh holds at most ", Registry<Thing>::most,
                               " obstacles or links");
            }
            own = id ? *id : Id<Kind>{registry.free_index(), std::max(++state.last_generation, 1U)};
            const Result<std::shared_ptr<const Thing>> thing = Thing::make(def, own.generation, *state.header);
            if (!thing) {
                return thing.error();
            }
            set(own.index, *thing);
            return {};
        });
        return is_done ? own : Id<Kind>{};
    }

    template <typename Thing, typename Kind>
    void remove(Registry<Thing> MeshState::* which, Id<Kind> id) {
        attempt([&](MeshState& state) -> Result<> {
            if ((state.*which).find(id) == nullptr) {
                return stale();
            }
            set(id.index, std::shared_ptr<const Thing>());
            return {};
        });
    }

    void set(std::uint32_t index, std::shared_ptr<const Obstacle> obstacle) {
        draft.set_obstacle(index, std::move(obstacle));
    }
    void set(std::uint32_t index, std::shared_ptr<const Link> link) { draft.set_link(index, std::move(link)); }
    static Error stale() { return invalid("the id names nothing in this mesh: it is null, or has been removed"); }

    /// Obstacles and links are kept in steps and by tile, so they are made again for a header with other settings.
    template <typename Thing>
    Result<> remake(Registry<Thing> MeshState::* which) {
        const Registry<Thing> before = draft.state().*which;
        Result<> result;
        before.for_each([&](std::uint32_t index, const Thing& old) {
            const auto thing = Thing::make(old.def, old.generation, *draft.state().header);
            if (thing) {
                set(index, *thing);
            } else if (result) {
                result = thing.error();
            }
        });
        return result;
    }

    Result<> start_over(const MeshHeader& header);
    Result<> take_header(const MeshData& source, bool is_whole);
    Result<> take_tiles(const MeshData& source, bool drops_others);
    Result<NavMesh> finish(const Jobs& jobs);
};

namespace {

bool have_same_tiles(const MeshHeader& a, const MeshHeader& b) {
    return a.space == b.space && a.settings.cell == b.settings.cell && a.settings.tile == b.settings.tile &&
           a.settings.max_radius == b.settings.max_radius && a.is_authored == b.is_authored && a.origin == b.origin;
}

/// The net of a size, or else of one that has the same surfaces.
const Net* net_like(const MeshState& mesh, const BodySize& body) {
    auto found = std::ranges::find(mesh.nets, body, &Net::body);
    if (found == mesh.nets.end() && !mesh.header->is_authored) {
        found = std::ranges::find_if(mesh.nets, [&](const Net& net) {
            return BodySize{body.radius, net.body.height, net.body.climb, net.body.slope} == body;
        });
    }
    return found != mesh.nets.end() ? &*found : nullptr;
}

/// Whether a bake has a mesh's settings, and its sizes but for some radii at the end, which can be cut from it.
bool has_same_settings(const MeshState& bake, const MeshHeader& mesh) {
    const auto others = [](const BakeSettings& settings) {
        const BakeVolume volume = settings.volume.value_or(BakeVolume{});
        return std::tuple(settings.min_island, settings.edge_error, settings.height_error, settings.two_sided,
                          settings.y_down, volume.center, volume.half_extents);
    };
    const MeshHeader& theirs = *bake.header;
    return have_same_tiles(mesh, theirs) && others(mesh.settings) == others(theirs.settings) &&
           std::ranges::mismatch(theirs.sizes, mesh.sizes).in1 == theirs.sizes.end() &&
           std::ranges::all_of(mesh.sizes, [&](const BodySize& size) { return net_like(bake, size) != nullptr; });
}

/// Adds the areas that only another bake has. Those that both have keep their costs.
Result<> merge_areas(AreaTable& ours, const AreaTable& theirs) {
    for (std::size_t area = 0; area < theirs.size(); ++area) {
        if (area == ours.size()) {
            ours.push_back(theirs[area]);
        } else if (ours[area].name != theirs[area].name) {
            return invalid("area ", area, " is '", theirs[area].name, "' in the tiles, but '", ours[area].name,
                           "' in this mesh");
        }
    }
    return {};
}

/// Of a tile of another size only the surface is taken, and marks matter only if they are in use.
bool brings_news(const TileSource& theirs, const TileSource& ours, bool is_same_size, const Landmarks& landmarks) {
    return theirs.surface != ours.surface ||
           (is_same_size && (theirs.sheet != ours.sheet || (landmarks.measured > 0 && theirs.marks != ours.marks)));
}

/// Cuts tiles of another size for this one. Ground that meets a tile which is left out may go on there.
Result<Array<TileChange>> cut_some(std::span<const Tile* const> tiles, const MeshData& source, const Net& from,
                                   const Layout& layout) {
    SharedMap<bool> beyond = source.missing;
    const auto mark = share<bool>(true);
    from.plain.for_each([&](TileKey key, const Tile& /*tile*/) { beyond.set(key, mark); });
    for (const Tile* tile : tiles) {
        beyond.set(tile->key, nullptr);
    }
    return cut_again(tiles, *source.header, layout, beyond, {});
}

}  // namespace

/// Drops all ground and sizes, and keeps the obstacles and links.
Result<> EditData::start_over(const MeshHeader& header) {
    draft.drop_nets();
    draft.set_header(header);
    cut_sizes = header.sizes.size();
    const Result<> remade = remake(&MeshState::obstacles);
    return remade ? remake(&MeshState::links) : remade;
}

/// Checks that another bake fits this mesh, and takes the areas that only it has. A whole one brings its settings.
Result<> EditData::take_header(const MeshData& source, bool is_whole) {
    const MeshHeader& theirs = *source.header;
    if (!draft.state().header) {
        return start_over(theirs);
    }
    MeshHeader header = *draft.state().header;
    if (header.space != theirs.space || (!is_whole && !have_same_tiles(header, theirs))) {
        return invalid("the tiles were baked with another space", is_whole ? "" : ", cell, tile or max_radius",
                       " than this mesh");
    }
    if (Result<> merged = merge_areas(header.areas, theirs.areas); !merged) {
        return merged;
    }
    if (is_whole && !has_same_settings(source, header)) {
        MeshHeader fresh = theirs;
        fresh.areas = header.areas;
        return start_over(fresh);
    }
    if (is_whole) {
        header.seeds = theirs.seeds;
        header.source_triangles = theirs.source_triangles;
        header.source_bounds = theirs.source_bounds;
    }
    draft.set_header(header);
    return {};
}

Result<> EditData::take_tiles(const MeshData& source, bool drops_others) {
    if (const Result<> fits = take_header(source, drops_others); !fits) {
        return fits.error();
    }
    MeshState& state = draft.state();
    for (std::size_t size = 0; size < cut_sizes; ++size) {
        Net& net = state.nets[size];
        const Net* from = net_like(source, net.body);
        if (from == nullptr) {
            return invalid("the tiles were not baked for the height, climb and slope of size ", size);
        }
        const bool is_same_size = from->body == net.body;
        if (is_same_size && state.links.size() == 0 && (drops_others || net.plain.empty())) {
            net.landmarks = from->landmarks;
        }
        Array<const Tile*> fresh;
        Array<TileChange> changes;
        from->plain.for_each_not_in(
            draft.has_changes(size) ? TileTable() : net.plain, [&](TileKey key, const Tile& tile) {
                const Tile* old = draft.has_changes(size) ? nullptr : net.plain.find(key);
                if (old == nullptr || brings_news(tile.source, old->source, is_same_size, from->landmarks)) {
                    fresh.push_back(&tile);
                    changes.push_back({key, tile.source});
                }
            });
        if (!is_same_size) {
            const Result<Array<TileChange>> cut = cut_some(fresh, source, *from, net.layout);
            if (!cut) {
                return cut.error();
            }
            changes = *cut;
        }
        if (drops_others) {
            draft.forget_changes(size);
            net.plain.for_each_not_in(from->plain, [&](TileKey key, const Tile& /*tile*/) {
                if (from->plain.find(key) == nullptr) {
                    changes.push_back({key, {}});
                }
            });
        }
        draft.change_ground(size, changes, from->plain);
    }
    if (drops_others) {
        draft.forget_missing();
    }
    source.missing.for_each([&](TileKey key, bool /*mark*/) { draft.mark_missing(key); });
    return {};
}

Result<NavMesh> EditData::finish(const Jobs& jobs) {
    if (first_error) {
        return *first_error;
    }
    NavMesh mesh = draft.finish(jobs);
    const MeshData* made = MeshData::of(mesh);
    if (made != nullptr && cut_sizes < made->nets.size()) {
        Draft rest(mesh);
        rest.state().revision = made->revision;
        for (std::size_t size = cut_sizes; size < made->nets.size(); ++size) {
            const Result<Array<TileChange>> tiles =
                cut_again(made->nets[0].plain.list(), *made->header, made->nets[size].layout, made->missing, jobs);
            if (!tiles) {
                return tiles.error();
            }
            rest.change_ground(size, *tiles);
        }
        mesh = rest.finish(jobs);
    }
    return with_landmarks(mesh, landmarks_to_measure, jobs);
}

MeshEdit::MeshEdit(NavMesh& mesh) : mesh_(&mesh) {}

MeshEdit::~MeshEdit() {
    if (data_ != nullptr) {
        destroy(data_->allocator, data_);
    }
}

EditData& MeshEdit::data() {
    if (data_ == nullptr) {
        const MeshData* mesh = MeshData::of(*mesh_);
        data_ = create<EditData>(mesh != nullptr ? mesh->allocator : nullptr, *mesh_);
    }
    return *data_;
}

ObstacleId MeshEdit::add_obstacle(const ObstacleDef& def) {
    if (!data().attempt([&](const MeshState& /*state*/) { return check_shape_is_meant(def, {}); })) {
        return {};
    }
    return data().put(&MeshState::obstacles, std::optional<ObstacleId>(), def);
}
void MeshEdit::set_obstacle(ObstacleId id, const ObstacleDef& def) {
    const auto is_meant = [&](const MeshState& state) {
        const Obstacle* before = state.obstacles.find(id);
        return before != nullptr ? check_shape_is_meant(def, before->def) : Result<>();
    };
    if (data().attempt(is_meant)) {
        data().put(&MeshState::obstacles, std::optional(id), def);
    }
}
void MeshEdit::remove_obstacle(ObstacleId id) { data().remove(&MeshState::obstacles, id); }

LinkId MeshEdit::add_link(const LinkDef& def) { return data().put(&MeshState::links, std::optional<LinkId>(), def); }
void MeshEdit::set_link(LinkId id, const LinkDef& def) { data().put(&MeshState::links, std::optional(id), def); }
void MeshEdit::remove_link(LinkId id) { data().remove(&MeshState::links, id); }

Area MeshEdit::define_area(std::string_view name, double cost) {
    Area area = 0;
    data().attempt_on_ground([&](MeshState& state) -> Result<> {
        MeshHeader header = *state.header;
        const Result<Area> defined = detail::define_area(header.areas, name, cost);
        if (!defined) {
            return defined.error();
        }
        area = *defined;
        data_->draft.set_header(header);
        return {};
    });
    return area;
}

int MeshEdit::add_size(double radius) {
    int index = 0;
    data().attempt_on_ground([&](MeshState& state) -> Result<> {
        MeshHeader header = *state.header;
        BodySize size = header.sizes[0];
        size.radius = radius;
        const auto place = std::ranges::find(header.sizes, size) - header.sizes.begin();
        if (place == std::ssize(header.sizes)) {
            if (const Result<> fits = header.check_radius(radius); !fits) {
                return fits.error();
            }
            if (header.sizes.size() == most_sizes) {
                return failure(ErrorCode::too_large, "a mesh can have at most ", most_sizes, " sizes");
            }
            header.sizes.push_back(size);
            data_->draft.set_header(header);
        }
        index = static_cast<int>(place);
        return {};
    });
    return index;
}

void MeshEdit::load_tiles(const NavMesh& source) {
    const MeshData* from = MeshData::of(source);
    data().attempt(
        [&](MeshState& /*state*/) { return from != nullptr ? data_->take_tiles(*from, false) : Result<>(); });
}

void MeshEdit::replace_ground(const NavMesh& source) {
    const MeshData* from = MeshData::of(source);
    data().attempt([&](MeshState& /*state*/) -> Result<> {
        return from != nullptr ? data_->take_tiles(*from, true)
                               : invalid("the new ground has never been baked or loaded");
    });
}

void MeshEdit::unload_tile(TileId id) {
    const TileChange change = {{id.column, id.row}, {}};
    data().attempt([&](MeshState& state) {
        for (std::size_t size = 0; size < data_->cut_sizes; ++size) {
            if (state.nets[size].plain.find(change.key) != nullptr || data_->draft.will_have(size, change.key)) {
                data_->draft.change_ground(size, {&change, 1});
                data_->draft.mark_missing(change.key);
            }
        }
        return Result<>();
    });
}

void MeshEdit::refresh_landmarks(int count) {
    int& wanted = data().landmarks_to_measure;
    wanted = std::min(wanted + std::clamp(count, 0, 1 << 20), 1 << 20);
}

Result<> MeshEdit::apply(const Jobs& jobs) {
    if (data_ == nullptr) {
        return {};
    }
    const AllocatorScope scope(data_->allocator);
    const FloatModeScope mode;
    const bool is_current = MeshData::of(data_->draft.base()) == MeshData::of(*mesh_);
    Result<NavMesh> mesh =
        is_current ? data_->finish(jobs) : invalid("the mesh has been changed since this edit began");
    destroy(data_->allocator, data_);
    data_ = nullptr;
    if (!mesh) {
        return mesh.error();
    }
    *mesh_ = std::move(*mesh);
    return {};
}

}  // namespace byway
