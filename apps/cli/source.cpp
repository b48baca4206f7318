#include "source.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "byway/world.hpp"
#include "failure.hpp"
#include "files.hpp"
#include "flag_settings.hpp"
#include "text.hpp"

namespace byway::cli {
namespace {

const char* flag_of(TileRole role) {
    constexpr std::array flags = {"--solid", "--floor", "--costly", "--ignore", "--platform", "--ladder", "--hazard"};
    return flags.at(static_cast<std::size_t>(role));
}

Source read_saved(const InputRequest& request, const GivenFlags& given) {
    Source source = {.file = request.file, .saved = read_file(request.file)};
    if (ShardSet::is_shard(source.bytes())) {
        throw FileError(request.file, "this is one shard of a bake; `byway merge` makes a map of them all");
    }
    // What is no saved map at all is left to a loader, which says what is wrong with it.
    source.kind = saved_kind(source.bytes()).value_or(request.kind.value_or(MapKind::mesh));
    if (request.kind && request.kind != source.kind) {
        throw UsageError(fmt::format("{}: this is a saved {}; --as {} needs the source level", request.file.string(),
                                     noun_of(source.kind), name_of(*request.kind)));
    }
    refuse_unsuited(given, source.kind);
    if (const std::vector<std::string> flags = flags_that_need_the_source(request); !flags.empty()) {
        throw UsageError(fmt::format(
            "{}: {} {} the source level{}", request.file.string(), joined(flags), flags.size() == 1 ? "needs" : "need",
            source.kind == MapKind::mesh ? "; a baked file can only change its --radius" : ""));
    }
    return source;
}

template <typename Value>
Value read_with(Result<Value> (*read)(const std::filesystem::path&, const ImportOptions&),
                const InputRequest& request) {
    return value_of(read(request.file, ImportFlags(request).options()));
}

/// The reader applies every rule to a tile map, but leaves the layers of any other file to its caller.
void ignore_layers(Scene& scene, const InputRequest& request, MapKind kind) {
    for (const TileFlag& rule : request.tile_rules) {
        if (rule.role != TileRole::ignored) {
            continue;
        }
        if (kind != MapKind::mesh) {
            throw UsageError(
                fmt::format("{}: on a {}, --ignore is for Tiled and LDtk maps", request.file.string(), noun_of(kind)));
        }
        if (!scene.ignore_layer(rule.what)) {
            throw FileError(request.file, fmt::format("there is no layer named '{}'.{} `byway info` lists the layers.",
                                                      rule.what, did_you_mean(rule.what, layer_names(scene))));
        }
    }
}

}  // namespace

std::vector<std::string> flags_that_need_the_source(const InputRequest& request) {
    std::vector<std::string> flags;
    const auto note = [&](bool given, const char* flag) {
        if (given && std::ranges::find(flags, flag) == flags.end()) {
            flags.emplace_back(flag);
        }
    };
    for (std::size_t i = 1; i < number_settings.size(); ++i) {
        note(request.numbers[i].has_value(), number_settings[i].flag);
    }
    note(request.scale.has_value(), "--scale");
    note(request.space.has_value(), "--up");
    note(request.two_sided, "--two-sided");
    note(request.volume.has_value(), "--volume");
    for (const TileFlag& rule : request.tile_rules) {
        note(true, flag_of(rule.role));
    }
    note(!request.levels.empty(), "--level");
    note(!request.keep_from.empty(), "--keep-from");
    note(!request.added_sizes.empty(), "--add-size");
    note(request.jumps.has_value(), "--jumps");
    note(request.body.is_given(), "a change of body");
    return flags;
}

FileSet gather_source(const InputRequest& request) { return read_with(FileSet::gather, request); }

Source read_source(const InputRequest& request, const GivenFlags& given, bool is_for_agents) {
    if (request.kind) {
        refuse_unsuited(given, *request.kind);
    }
    if (extension_of(request.file) == ".byway" || extension_of(request.file) == ".shard") {
        return read_saved(request, given);
    }
    Level level = read_with(Level::read, request);
    show_warnings(level, 0);
    const MapKind kind =
        request.kind.value_or(is_for_agents && level.kind() == MapKind::grid ? MapKind::mesh : level.kind());
    refuse_unsuited(given, kind);
    if (level.is_side_view() && kind != MapKind::jump) {
        throw UsageError(
            fmt::format("{}: a side scene makes a jump map, not a {}", request.file.string(), noun_of(kind)));
    }
    if (!level.is_tile_map()) {
        ignore_layers(level.scene(), request, kind);
    }
    return {.file = request.file, .kind = kind, .level = std::move(level)};
}

std::vector<TileEntry> tile_entries(const std::optional<Level>& level) {
    std::vector<TileEntry> entries;
    for (std::size_t i = 0; level && i < level->tile_entry_count(); ++i) {
        entries.push_back(level->tile_entry(i));
    }
    return entries;
}

std::vector<std::string> level_names(const std::optional<Level>& level) {
    std::vector<std::string> names;
    for (std::size_t i = 0; level && i < level->level_count(); ++i) {
        names.emplace_back(level->level_name(i));
    }
    return names;
}

void show_warnings(const Level& level, std::size_t first) {
    for (std::size_t i = first; i < level.warning_count(); ++i) {
        warn(level.warning(i));
    }
}

std::vector<std::string> layer_names(const Scene& scene) {
    std::vector<std::string> names;
    names.reserve(scene.layer_count());
    for (std::size_t i = 0; i < scene.layer_count(); ++i) {
        names.emplace_back(scene.layer_name(i));
    }
    return names;
}

double seconds_since(std::chrono::steady_clock::time_point start) {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace byway::cli
