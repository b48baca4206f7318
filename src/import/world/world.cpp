#include "byway/world.hpp"

#include "core/float_mode.hpp"
#include "import/file.hpp"
#include "import/world/group_baker.hpp"
#include "import/world/steps.hpp"
#include "import/world/tile_folder.hpp"

namespace byway {

using namespace detail;

namespace {

template <typename T, typename Action>
Result<T> run(std::string_view file, const Allocator* allocator, const Action& action) {
    const AllocatorScope scope(allocator);
    const FloatModeScope mode;
    return guarded<Result<T>>(file, action);
}

WorldWork write_shard(const WorldData& world, const WorldPlan& plan, Shard shard, const std::filesystem::path& output,
                      const BakeOptions& options) {
    const std::span<const Group> groups = plan.groups_of(shard);
    GroupBaker baker(world, plan.recipe.header, options.jobs);
    // An output that cannot be written must not cost a bake.
    static_cast<void>(DraftFile(output));
    Progress progress(options, groups.size());
    // With a cache the file is begun last, so a bake that is killed leaves no draft of it.
    for (const Group& group : world.cache ? groups : std::span<const Group>()) {
        baker.bytes_of(group);
        progress.advance();
    }
    DraftFile file(output);
    start_shard_file(file, plan, shard);
    for (const Group& group : groups) {
        file.append_record(bytes_in(baker.bytes_of(group)));
        if (!world.cache) {
            progress.advance();
        }
    }
    file.finish();
    return baker.work(groups.size());
}

Array<GroundChange> bake_ground(const WorldData& world, const WorldPlan& plan, const BakeOptions& options,
                                WorldWork* work) {
    const MeshHeader& header = plan.recipe.header;
    GroupBaker baker(world, header, options.jobs);
    Array<GroundChange> ground(header.sizes.size());
    Progress progress(options, plan.groups.size());
    for (const Group& group : plan.groups) {
        read_group(baker.bytes_of(group), header, ground);
        progress.advance();
    }
    if (work != nullptr) {
        *work = baker.work(plan.groups.size());
    }
    return ground;
}

}  // namespace

Result<World> World::open(const std::filesystem::path& file, const WorldOptions& options) {
    return run<World>(name_of(file), nullptr, [&] { return World(new WorldData(survey_world(file, options))); });
}

World::World(World&& other) noexcept : data_(std::exchange(other.data_, nullptr)) {}

World& World::operator=(World&& other) noexcept {
    std::swap(data_, other.data_);
    return *this;
}

World::~World() { delete data_; }

BakeSettings World::settings() const {
    BakeSettings settings = data_->level.settings;
    settings.more_sizes = data_->level.sizes;
    settings.y_down = data_->level.y_down;
    return settings;
}

MapKind World::kind() const { return data_->level.kind; }

int World::threads() const { return data_->level.threads; }

Space World::space() const { return data_->level.scene.space(); }

void World::keep_reachable_from(Vec3 point) { data_->level.scene.keep_reachable_from(point); }

Result<std::uint64_t> World::group_count(const BakeSettings& settings) const {
    return run<std::uint64_t>(data_->level.file_name, nullptr,
                              [&] { return std::uint64_t{WorldPlan(*data_, settings).groups.size()}; });
}

Result<WorldWork> World::bake_shard(Shard shard, const std::filesystem::path& output, const BakeSettings& settings,
                                    const BakeOptions& options) const {
    return run<WorldWork>(data_->level.file_name, options.allocator,
                          [&] { return write_shard(*data_, WorldPlan(*data_, settings), shard, output, options); });
}

Result<NavMesh> World::bake(const BakeSettings& settings, const BakeOptions& options, WorldWork* work) {
    return run<NavMesh>(data_->level.file_name, options.allocator, [&] {
        data_->level.bake_warnings.clear();
        const WorldPlan plan(*data_, settings);
        return plan.recipe.finish(bake_ground(*data_, plan, options, work), options, data_->level.bake_warnings);
    });
}

std::size_t World::warning_count() const { return data_->level.warnings.size() + data_->level.bake_warnings.size(); }

std::string_view World::warning(std::size_t index) const {
    if (index >= warning_count()) {
        return {};
    }
    const LevelData& level = data_->level;
    return index < level.warnings.size() ? level.warnings[index] : level.bake_warnings[index - level.warnings.size()];
}

Result<ShardSet> ShardSet::open(std::span<const std::filesystem::path> files) {
    return run<ShardSet>("", nullptr, [&] { return ShardSet(new ShardSetData(files)); });
}

bool ShardSet::is_shard(std::span<const std::byte> bytes) {
    return std::ranges::equal(bytes.first(std::min(bytes.size(), shard_magic.size())), bytes_in(shard_magic));
}

ShardSet::ShardSet(ShardSet&& other) noexcept : data_(std::exchange(other.data_, nullptr)) {}

ShardSet& ShardSet::operator=(ShardSet&& other) noexcept {
    std::swap(data_, other.data_);
    return *this;
}

ShardSet::~ShardSet() { delete data_; }

Result<NavMesh> ShardSet::merge(const BakeOptions& options) {
    return run<NavMesh>(data_->recipe.level_name, options.allocator, [&] {
        data_->warnings.clear();
        Array<GroundChange> ground(data_->recipe.header.sizes.size());
        // The last step is all that needs the whole world.
        Progress progress(options, data_->places.size() + 1);
        for (const Point group : data_->groups.added()) {
            data_->read(group, ground);
            progress.advance();
        }
        NavMesh mesh = data_->recipe.finish(ground, options, data_->warnings);
        progress.advance();
        return mesh;
    });
}

Result<std::uint64_t> ShardSet::write_tiles(const std::filesystem::path& folder, const BakeOptions& options) const {
    return run<std::uint64_t>("", options.allocator, [&] { return write_tile_folder(*data_, folder, options); });
}

std::size_t ShardSet::warning_count() const { return data_->warnings.size(); }

std::string_view ShardSet::warning(std::size_t index) const {
    return index < warning_count() ? std::string_view(data_->warnings[index]) : std::string_view();
}

}  // namespace byway
