#include "input.hpp"

#include <fmt/core.h>

#include <chrono>
#include <span>
#include <utility>

#include "byway/bake.hpp"
#include "byway/import.hpp"
#include "failure.hpp"
#include "files.hpp"
#include "progress.hpp"
#include "text.hpp"

namespace byway::cli {
namespace {

static_assert(number_settings[0].field == &BakeSettings::radius);

template <typename T>
T value_of(Result<T> result, const std::filesystem::path& file) {
    if (!result) {
        throw FileError(file, result.error().message());
    }
    return *std::move(result);
}

double seconds_since(std::chrono::steady_clock::time_point start) {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::vector<std::string> flags_that_need_the_source(const InputRequest& request) {
    std::vector<std::string> flags;
    const auto note = [&](bool given, const char* flag) {
        if (given) {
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
    note(!request.ignored_layers.empty(), "--ignore");
    note(!request.keep_from.empty(), "--keep-from");
    return flags;
}

Input load_baked(const InputRequest& request, IfEmpty if_empty) {
    if (const std::vector<std::string> flags = flags_that_need_the_source(request); !flags.empty()) {
        throw UsageError(fmt::format("{}: {} {} the source level; a baked file can only change its --radius",
                                     request.file.string(), joined(flags), flags.size() == 1 ? "needs" : "need"));
    }
    const std::string bytes = read_file(request.file);
    Input input;
    input.mesh = value_of(NavMesh::load(std::as_bytes(std::span(bytes))), request.file);
    if (const std::optional<double> radius = request.numbers[0]) {
        ThreadPool pool(request.threads.value_or(0));
        const auto start = std::chrono::steady_clock::now();
        input.mesh = value_of(input.mesh.with_radius(*radius, pool.jobs()), request.file);
        input.bake_seconds = seconds_since(start);
    }
    if (input.mesh.empty()) {
        const std::string cause =
            fmt::format("nothing is walkable at radius {}; try a smaller --radius", input.mesh.settings().radius);
        if (if_empty == IfEmpty::fail) {
            throw FileError(request.file, cause);
        }
        warn(request.file, cause);
    }
    return input;
}

Level read_level(const InputRequest& request) {
    Result<Level> level = Level::read(request.file, {.scale = request.scale, .space = request.space});
    if (!level) {
        throw FileError(level.error().message());
    }
    for (std::size_t i = 0; i < level->warning_count(); ++i) {
        warn(level->warning(i));
    }
    return *std::move(level);
}

void trim_scene(Scene& scene, const InputRequest& request) {
    for (const std::string& layer : request.ignored_layers) {
        if (!scene.ignore_layer(layer)) {
            throw FileError(request.file, fmt::format("there is no layer named '{}'.{} `byway info` lists the layers.",
                                                      layer, did_you_mean(layer, layer_names(scene))));
        }
    }
    for (const Vec3 point : request.keep_from) {
        scene.keep_reachable_from(point);
    }
}

BakeSettings with_flags(BakeSettings settings, const InputRequest& request) {
    for (std::size_t i = 0; i < number_settings.size(); ++i) {
        double& setting = settings.*number_settings[i].field;
        setting = request.numbers[i].value_or(setting);
    }
    settings.two_sided = settings.two_sided || request.two_sided;
    if (request.volume) {
        settings.volume = request.volume;
    }
    return settings;
}

Result<NavMesh> bake_with_bar(const Scene& scene, const BakeSettings& settings, BakeOptions options) {
    ProgressBar bar;
    options.progress = ProgressBar::report;
    options.progress_user = &bar;
    return bake(scene, settings, options);
}

Input bake_source(const InputRequest& request, IfEmpty if_empty) {
    Level level = read_level(request);
    trim_scene(level.scene(), request);
    const BakeSettings settings = with_flags(level.settings(), request);
    ThreadPool pool(request.threads.value_or(level.threads()));

    const auto start = std::chrono::steady_clock::now();
    Result<NavMesh> mesh = bake_with_bar(level.scene(), settings, {.jobs = pool.jobs()});
    const double seconds = seconds_since(start);

    if (mesh) {
        if (const Result<> advice = check_scene(level.scene(), settings); !advice) {
            warn(request.file, advice.error().message());
        }
    } else if (mesh.error().code() == ErrorCode::nothing_walkable && if_empty == IfEmpty::warn) {
        // Only the error says why, and only a second bake gives an empty mesh with the right settings and bounds.
        warn(request.file, mesh.error().message());
        mesh = bake_with_bar(level.scene(), settings, {.jobs = pool.jobs(), .allow_empty = true});
    }
    return {value_of(std::move(mesh), request.file), std::move(level.scene()), seconds};
}

}  // namespace

Input load_input(const InputRequest& request, IfEmpty if_empty) {
    return extension_of(request.file) == ".byway" ? load_baked(request, if_empty) : bake_source(request, if_empty);
}

std::vector<std::string> layer_names(const Scene& scene) {
    std::vector<std::string> names;
    names.reserve(scene.layer_count());
    for (std::size_t i = 0; i < scene.layer_count(); ++i) {
        names.emplace_back(scene.layer_name(i));
    }
    return names;
}

}  // namespace byway::cli
