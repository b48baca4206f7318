#include "worlds.hpp"

#include <fmt/core.h>

#include <chrono>
#include <cstdio>

#include "failure.hpp"
#include "files.hpp"
#include "flag_settings.hpp"
#include "progress.hpp"
#include "report.hpp"
#include "text.hpp"

namespace byway::cli {
namespace {

using Clock = std::chrono::steady_clock;

/// Runs `action(options)`. A farm keeps logs, so the progress goes there too.
template <typename Action>
auto with_bar(const char* label, const Jobs& jobs, const Action& action) {
    ProgressBar bar(label, ProgressBar::Shown::in_logs_too);
    return value_of(action(BakeOptions{.jobs = jobs, .progress = ProgressBar::report, .user = &bar}));
}

template <typename Owner>
void show_warnings_from(const Owner& owner, std::size_t first) {
    for (std::size_t i = first; i < owner.warning_count(); ++i) {
        warn(owner.warning(i));
    }
}

void check_request(const BakeRequest& request, const WorldFlags& flags, const GivenFlags& given) {
    const char* flag = flags.shard ? "--shard" : "--cache";
    const std::string extension = extension_of(request.output);
    if (extension != ".byway" && !(flags.shard && extension == ".shard")) {
        throw UsageError(request.output.string() + (flags.shard ? ": a shard's name must end in .shard or .byway"
                                                                : ": a baked file's name must end in .byway"));
    }
    if (extension_of(request.input.file) == ".byway") {
        throw UsageError(fmt::format("{}: {} needs the source level", request.input.file.string(), flag));
    }
    if (request.input.jumps) {
        throw UsageError(fmt::format("--jumps needs the whole level in memory, so it cannot be used with {}", flag));
    }
    require_mesh(request.input.kind.value_or(MapKind::mesh), request.input, flag);
    refuse_unsuited(given, MapKind::mesh);
    if (flags.shard && extension == ".byway") {
        warn(request.output, "this will be a shard, which only `byway merge` reads; such names usually end in .shard");
    }
}

World open_world(const BakeRequest& request, const WorldFlags& flags) {
    const InputRequest& input = request.input;
    const ImportFlags import(input);
    const std::filesystem::path cache = flags.cache.value_or(request.output.parent_path() / ".byway-cache");
    World world = with_bar("Surveying", {}, [&](const BakeOptions& options) {
        return World::open(input.file, {import.options(), cache, options.progress, options.user});
    });
    show_warnings_from(world, 0);
    require_mesh(input.kind.value_or(world.kind()), input, flags.shard ? "--shard" : "--cache");
    for (const TypedPoint& point : input.keep_from) {
        world.keep_reachable_from(point.in(world.space(), "--keep-from"));
    }
    return world;
}

std::string work_text(const WorldWork& work) {
    return fmt::format("{} of tiles: {} baked, {} from the cache; models read: {}\n", counted(work.groups, "group"),
                       work.groups_baked, work.groups - work.groups_baked, work.models_read);
}

/// The members of an object, without its braces.
std::string work_json(const WorldWork& work) {
    return fmt::format(R"("groups":{},"groups_baked":{},"models_read":{})", work.groups, work.groups_baked,
                       work.models_read);
}

/// Saves the mesh, and returns the report of a plain bake.
std::string save(const Input& input, const OutputFile& file, const std::filesystem::path& name, bool json) {
    if (input.mesh.empty()) {
        throw FileError(input.file, "the obstacles leave nothing walkable");
    }
    const std::string bytes = bytes_of(input.mesh);
    file.write(bytes);
    return json ? bake_json(input, bytes.size()) : bake_text(input, name, bytes.size());
}

void print(const std::string& report) { std::fputs(report.c_str(), stdout); }

void write_tiles(const MergeRequest& request, const Jobs& jobs) {
    const auto start = Clock::now();
    const ShardSet shards = value_of(ShardSet::open(request.shards));
    const std::uint64_t tiles =
        with_bar("Merging", jobs, [&](const BakeOptions& how) { return shards.write_tiles(request.output, how); });
    const double seconds = seconds_since(start);
    print(request.json ? fmt::format("{{\"tiles\":{},\"seconds\":{}}}\n", tiles, seconds)
                       : fmt::format("Wrote {} and base.byway to {} in {:.3f} s\n", counted(tiles, "tile"),
                                     request.output.string(), seconds));
}

}  // namespace

Shard read_shard(std::string_view text) {
    constexpr PointId most = 1'000'000;
    const std::vector<std::string_view> parts = split(text, "/");
    const PointId number = parse_id(parts.front()).value_or(0);
    const PointId count = parse_id(parts.back()).value_or(0);
    if (parts.size() != 2 || number < 1 || number > count || count > most) {
        throw BadValue("I/N, with I from 1 to N, such as 3/7");
    }
    return {static_cast<std::uint32_t>(number), static_cast<std::uint32_t>(count)};
}

void bake_world(const BakeRequest& request, const WorldFlags& flags, const GivenFlags& given) {
    const OutputFile output(request.output, request.input.file);
    check_request(request, flags, given);
    World world = open_world(request, flags);
    std::vector<BodySize> sizes;
    const BakeSettings settings = settings_with_flags(world.settings(), request.input, world.space(), sizes);
    ThreadPool pool(request.input.threads.value_or(world.threads()));
    const auto start = Clock::now();

    if (const std::optional<Shard> shard = flags.shard) {
        const WorldWork work = with_bar("Baking", pool.jobs(), [&](const BakeOptions& options) {
            return world.bake_shard(*shard, request.output, settings, options);
        });
        const double seconds = seconds_since(start);
        print(request.json ? fmt::format("{{\"shard\":{},\"shards\":{},{},\"seconds\":{}}}\n", shard->number,
                                         shard->count, work_json(work), seconds)
                           : fmt::format("Baked shard {}/{} as {} in {:.3f} s\n{}", shard->number, shard->count,
                                         request.output.string(), seconds, work_text(work)));
        return;
    }
    const std::size_t warnings_shown = world.warning_count();
    WorldWork work;
    Input input = {.file = request.input.file};
    input.mesh =
        with_bar("Baking", pool.jobs(), [&](const BakeOptions& how) { return world.bake(settings, how, &work); });
    input.bake_seconds = seconds_since(start);
    show_warnings_from(world, warnings_shown);
    const std::string report = save(input, output, request.output, request.json);
    print(request.json ? fmt::format("{},{}}}\n", report.substr(0, report.rfind('}')), work_json(work))
                       : report + work_text(work));
}

void merge_shards(const MergeRequest& request) {
    ThreadPool pool(request.threads);
    if (request.tiles) {
        write_tiles(request, pool.jobs());
        return;
    }
    if (extension_of(request.output) != ".byway") {
        throw UsageError(request.output.string() + ": a baked file's name must end in .byway; --tiles writes a folder");
    }
    for (const std::filesystem::path& shard : request.shards) {
        if (std::error_code ignored; std::filesystem::equivalent(shard, request.output, ignored)) {
            throw UsageError(request.output.string() + ": the output is among the shards; give it another name");
        }
    }
    const OutputFile output(request.output, {});
    const auto start = Clock::now();
    ShardSet shards = value_of(ShardSet::open(request.shards));
    Input input = {.file = request.output};
    input.mesh = with_bar("Merging", pool.jobs(), [&](const BakeOptions& options) { return shards.merge(options); });
    input.bake_seconds = seconds_since(start);
    show_warnings_from(shards, 0);
    print(save(input, output, request.output, request.json));
}

}  // namespace byway::cli
