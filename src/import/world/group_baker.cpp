#include "import/world/group_baker.hpp"

#include <set>

#include "bake/batch.hpp"
#include "import/world/steps.hpp"

namespace byway::detail {

std::string GroupBaker::bytes_of(const Group& group) {
    constexpr std::string_view extension = ".tiles";
    if (std::optional<std::string> kept = world_.cache.find(group.hash, extension)) {
        return *std::move(kept);
    }
    std::string bytes = bake(group);
    world_.cache.keep(group.hash, extension, bytes_in(bytes));
    ++groups_baked_;
    return bytes;
}

std::string GroupBaker::bake(const Group& group) {
    const SquareSet tiles(tiles_of_group(group.key));
    Array<Batch> batches = batches_for(header_);
    // A flat scene has no models, and is planned from its own shapes.
    if (header_.space != Space::flat) {
        keep_only_parts_of(group);
        for (const std::uint32_t part : group.parts) {
            const PartSoups& soups = soups_of(part);
            for (std::size_t i = 0; i < batches.size(); ++i) {
                for (const ShapeSoup& soup : soups[i]) {
                    soup.append_near(tiles, batches[i].body, batches[i].soup);
                }
            }
        }
    }
    for (Batch& batch : batches) {
        if (const Result<> planned = batch.plan(SceneData::of(world_.level.scene), tiles); !planned) {
            fail(planned.error().code(), planned.error().message());
        }
    }
    return write_group(group.key, value_or_fail(run_batches(batches, header_, {.jobs = jobs_})), header_);
}

void GroupBaker::keep_only_parts_of(const Group& group) {
    std::set<std::uint32_t> models;
    for (const std::uint32_t part : group.parts) {
        models.insert(world_.parts[part].model);
    }
    std::erase_if(models_, [&](const auto& held) { return !models.contains(held.first); });
    std::erase_if(parts_, [&](const auto& held) { return !std::ranges::binary_search(group.parts, held.first); });
}

const GroupBaker::PartSoups& GroupBaker::soups_of(std::uint32_t part) {
    const auto [held, is_new] = parts_.try_emplace(part);
    if (!is_new) {
        return held->second;
    }
    const Part& own = world_.parts[part];
    std::optional<Scene> placed;
    if (own.model != none) {
        std::shared_ptr<const Model>& model = models_[own.model];
        if (!model) {
            model = read_model(world_, own.model);
            ++models_read_;
        }
        placed = place_part(world_, own, *model);
        if (world_.models[own.model].placements.size() == 1) {
            models_.erase(own.model);
        }
    }
    const SceneData& scene = SceneData::of(placed ? *placed : world_.level.scene);
    const std::span<const SceneShape> all = scene.shapes;
    for (const Batch& batch : batches_for(header_)) {
        std::vector<ShapeSoup>& soups = held->second.emplace_back();
        for (const SceneShape& shape : placed ? all : all.subspan(own.index, 1)) {
            soups.emplace_back(scene, shape, batch.settings, batch.body);
        }
    }
    return held->second;
}

}  // namespace byway::detail
