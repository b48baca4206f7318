// Bakes that start from the last one.
#include <tuple>

#include "bake/changes.hpp"
#include "core/float_mode.hpp"
#include "scene/tile_limit.hpp"

namespace byway {
namespace detail {

namespace {

/// The surfaces of one batch, by tile.
class SurfaceStore {
  public:
    [[nodiscard]] std::size_t size() const { return surfaces_.size(); }
    [[nodiscard]] bool has(TileKey key) const {
        const std::uint32_t index = keys_.index_of(key);
        return index != none && surfaces_[index];
    }

    /// Replaces all that was in the tiles that were baked.
    void update(const SquareSet& baked, std::span<const std::shared_ptr<const Surface>> fresh) {
        for (const TileKey key : baked.added()) {
            if (has(key)) {
                surfaces_[keys_.index_of(key)] = nullptr;
            }
        }
        for (const std::shared_ptr<const Surface>& surface : fresh) {
            if (surface) {
                keys_.add(surface->key);
                surfaces_.resize(keys_.added().size());
                surfaces_[keys_.index_of(surface->key)] = surface;
            }
        }
    }

    void append_all_but(const SquareSet& tiles, Array<std::shared_ptr<const Surface>>& surfaces) const {
        std::ranges::copy_if(
            surfaces_, std::back_inserter(surfaces),
            [&](const std::shared_ptr<const Surface>& surface) { return surface && !tiles.contains(surface->key); });
    }

  private:
    SquareSet keys_;
    Array<std::shared_ptr<const Surface>> surfaces_;
};

}  // namespace

/// What the last bake that succeeded has left.
struct BakerData {
    const Allocator* allocator = nullptr;
    MeshHeader header;
    KnownShapes shapes;
    /// By batch.
    Array<SurfaceStore> stores;
    MeshBuilder builder;
};

namespace {

bool have_same_surfaces(const BakeSettings& a, const BakeSettings& b) {
    const auto all_but_radius = [](const BakeSettings& settings) {
        const BakeVolume volume = settings.volume.value_or(BakeVolume{});
        return std::tuple(settings.height, settings.climb, settings.slope, settings.cell, settings.tile,
                          settings.max_radius, settings.min_island, settings.edge_error, settings.height_error,
                          settings.two_sided, volume.center, volume.half_extents);
    };
    return all_but_radius(a) == all_but_radius(b);
}

Result<MeshHeader> header_after(const BakerData* last, const Scene& scene, BakeSettings settings) {
    Result<MeshHeader> header = header_for(scene, settings);
    if (!header || last == nullptr || settings.tile != 0 || header->space != Space::flat ||
        last->header.space != Space::flat) {
        return header;
    }
    const BakeSettings& before = last->header.settings;
    if (header->settings.cell != before.cell || header->settings.tile == before.tile) {
        return header;
    }
    settings.tile = before.tile;
    return header_for(scene, settings);
}

/// One bake. It changes nothing of the last until it has succeeded.
class Rebake {
  public:
    Rebake(const BakerData* last, const SceneData& scene, const MeshHeader& header)
        : scene_(scene),
          header_(header),
          batches_(batches_for(header)),
          last_(can_build_on(last) ? last : nullptr),
          changes_(last_ != nullptr ? last_->shapes : no_shapes_, scene, batches_) {
        if (last_ == nullptr) {
            return;
        }
        // Marking far more tiles than the level has would cost more than baking it all.
        const std::size_t most = std::min(4096 + 4 * last_->stores[0].size(), most_tiles);
        if (std::optional<SquareSet> touched = changes_.touched_tiles(batches_, most)) {
            dirty_ = std::move(*touched);
            keeps_sheets_ =
                last_->header.sizes == header.sizes && last_->header.settings.landmarks == header.settings.landmarks;
        } else {
            last_ = nullptr;
        }
    }

    Result<NavMesh> run(const BakeOptions& options) {
        for (std::size_t batch = 0; batch < batches_.size(); ++batch) {
            if (const Result<> planned = plan(batch); !planned) {
                return planned.error();
            }
        }
        Result<Array<GroundChange>> ground = run_batches(batches_, header_, options);
        if (!ground) {
            return ground.error();
        }
        if (keeps_sheets_) {
            builder_ = last_->builder;
            list_removed(*ground);
        }
        Result<NavMesh> mesh = builder_.build(header_, *ground, {}, options.jobs);
        if (mesh && mesh->empty() && !options.allow_empty) {
            return nothing_walkable(scene_, header_, !ground->front().tiles.empty() || keeps_a_surface());
        }
        return mesh;
    }

    void commit(BakerData& data) {
        if (last_ == nullptr) {
            data.stores.assign(batches_.size(), {});
        }
        for (std::size_t batch = 0; batch < batches_.size(); ++batch) {
            data.stores[batch].update(dirty_, batches_[batch].surfaces);
        }
        data.header = header_;
        data.shapes = std::move(changes_.now);
        data.builder = std::move(builder_);
    }

  private:
    [[nodiscard]] bool can_build_on(const BakerData* last) const {
        return last != nullptr && last->header.space == header_.space &&
               std::ranges::equal(batches_for(last->header), batches_, have_same_surfaces, &Batch::settings,
                                  &Batch::settings);
    }

    Result<> plan(std::size_t index) {
        Batch& batch = batches_[index];
        if (scene_.space != Space::flat) {
            for (const std::shared_ptr<const KnownShape>& known : changes_.now) {
                known->soups[index].append_near(dirty_, batch.body, batch.soup);
            }
        }
        Result<> planned = batch.plan(scene_, dirty_);
        if (last_ != nullptr && !keeps_sheets_) {
            last_->stores[index].append_all_but(dirty_, batch.surfaces);
        }
        return planned;
    }

    void list_removed(Array<GroundChange>& ground) const {
        for (std::size_t index = 0; index < batches_.size(); ++index) {
            const Batch& batch = batches_[index];
            SquareSet fresh;
            for (const TileSource& source : ground[batch.sizes[0]].tiles) {
                fresh.add(source.surface->key);
            }
            const auto has_gone = [&](TileKey key) { return last_->stores[index].has(key) && !fresh.contains(key); };
            for (const std::uint32_t size : batch.sizes) {
                std::ranges::copy_if(dirty_.added(), std::back_inserter(ground[size].removed), has_gone);
            }
        }
    }

    [[nodiscard]] bool keeps_a_surface() const {
        Array<std::shared_ptr<const Surface>> kept;
        if (last_ != nullptr) {
            last_->stores[0].append_all_but(dirty_, kept);
        }
        return !kept.empty();
    }

    const SceneData& scene_;
    const MeshHeader& header_;
    Array<Batch> batches_;
    /// Null if all is baked afresh.
    const BakerData* last_;
    KnownShapes no_shapes_;
    SceneChanges changes_;
    SquareSet dirty_{everywhere};
    bool keeps_sheets_ = false;
    MeshBuilder builder_;
};

}  // namespace
}  // namespace detail

using namespace detail;

Baker::Baker(Baker&& other) noexcept : data_(std::exchange(other.data_, nullptr)) {}

Baker& Baker::operator=(Baker&& other) noexcept {
    std::swap(data_, other.data_);
    return *this;
}

Baker::~Baker() {
    if (data_ != nullptr) {
        destroy(data_->allocator, data_);
    }
}

Result<NavMesh> Baker::bake(const Scene& scene, const BakeSettings& settings, const BakeOptions& options) {
    const AllocatorScope scope(options.allocator);
    const FloatModeScope mode;
    const Result<MeshHeader> header = header_after(data_, scene, settings);
    if (!header) {
        return header.error();
    }
    Rebake rebake(data_, SceneData::of(scene), *header);
    Result<NavMesh> mesh = rebake.run(options);
    if (mesh) {
        if (data_ == nullptr) {
            data_ = create<BakerData>(options.allocator);
            data_->allocator = options.allocator;
        }
        rebake.commit(*data_);
    }
    return mesh;
}

}  // namespace byway
