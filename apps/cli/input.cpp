#include "input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "failure.hpp"
#include "flag_settings.hpp"
#include "progress.hpp"

namespace byway::cli {
namespace {

static_assert(std::string_view(number_settings[0].key) == "radius");

NavMesh load_baked(const Source& source, const InputRequest& request) {
    if (request.size && request.numbers[0]) {
        throw UsageError(request.file.string() + ": --size and --radius both choose a body; give one of them");
    }
    return value_of(NavMesh::load(source.bytes()), request.file);
}

void choose_radius(Input& input, double radius, const InputRequest& request, Purpose purpose) {
    const int candidates = purpose == Purpose::save ? 1 : input.mesh.size_count();
    for (int size = 0; size < candidates; ++size) {
        if (input.mesh.size(size).radius == radius) {
            input.size = size;
            return;
        }
    }
    ThreadPool pool(request.threads.value_or(0));
    const auto start = std::chrono::steady_clock::now();
    input.mesh = value_of(input.mesh.with_radius(radius, pool.jobs()), request.file);
    input.bake_seconds = seconds_since(start);
}

void refuse_flags_that_do_not_suit(const Level& level, const InputRequest& request) {
    if (request.jumps && level.scene().space() == Space::flat) {
        throw UsageError(request.file.string() + ": --jumps needs a 3D level");
    }
    if (level.polygons() && (request.volume || !request.keep_from.empty())) {
        throw UsageError(request.file.string() +
                         ": its polygons are used as they are, without --volume or --keep-from");
    }
}

Result<NavMesh> bake_with_bar(Level& level, const BakeSettings& settings, BakeOptions options) {
    ProgressBar bar;
    options.progress = ProgressBar::report;
    options.user = &bar;
    return level.bake(settings, options);
}

void add_jumps(Input& input, const Scene& scene, JumpLinkSettings jumps, const Jobs& jobs) {
    jumps.user_data = generated_link;
    MeshEdit edit(input.mesh);
    if (value_of(add_jump_links(edit, input.mesh, scene, jumps), input.file) == 0) {
        warn(input.file, "no jumps or drops were found");
    }
    edit.refresh_landmarks();
    if (const Result<> applied = edit.apply(jobs); !applied) {
        throw FileError(input.file, applied.error().message());
    }
}

/// Returns false if nothing is walkable, and a warning has said why.
bool bake_level(Input& input, Level& level, const InputRequest& request, Purpose purpose) {
    std::vector<BodySize> sizes;
    const BakeSettings settings = settings_with_flags(level.settings(), request, input.space(), sizes);
    ThreadPool pool(request.threads.value_or(level.threads()));
    const std::size_t warnings_shown = level.warning_count();

    const auto start = std::chrono::steady_clock::now();
    Result<NavMesh> mesh = bake_with_bar(level, settings, {.jobs = pool.jobs()});
    const bool has_ground = static_cast<bool>(mesh);
    if (!mesh && mesh.error().code() == ErrorCode::nothing_walkable && purpose == Purpose::look) {
        // Only the error says why, and only a second bake gives an empty mesh with the right settings and bounds.
        warn(mesh.error().message());
        mesh = bake_with_bar(level, settings, {.jobs = pool.jobs(), .allow_empty = true});
    }
    input.mesh = value_of(std::move(mesh));
    if (request.jumps && has_ground) {
        add_jumps(input, level.scene(), *request.jumps, pool.jobs());
    }
    input.bake_seconds = seconds_since(start);

    show_warnings(level, warnings_shown);
    if (level.polygons() && settings.radius > 0) {
        warn(request.file, "its polygons are used as they are, so the radius does not keep paths from walls");
    }
    if (has_ground && input.scene() != nullptr) {
        if (const Result<> advice = check_scene(level.scene(), settings); !advice) {
            warn(request.file, advice.error().message());
        }
    }
    return has_ground;
}

void complain_of_no_ground(const Input& input, Purpose purpose) {
    const std::string cause =
        input.level ? "the obstacles leave nothing walkable"
                    : fmt::format("nothing is walkable at radius {}; try a smaller --radius", input.settings().radius);
    if (purpose == Purpose::save) {
        throw FileError(input.file, cause);
    }
    warn(input.file, cause);
}

}  // namespace

BakeSettings Input::settings() const {
    BakeSettings settings = mesh.settings();
    const BodySize body = mesh.size(size);
    settings.radius = body.radius;
    settings.height = body.height;
    settings.climb = body.climb;
    settings.slope = body.slope;
    return settings;
}

Input start_input(Source source, const InputRequest& request) {
    if (!source.level) {
        return {.file = request.file, .mesh = load_baked(source, request)};
    }
    refuse_flags_that_do_not_suit(*source.level, request);
    Scene& scene = source.level->scene();
    for (const TypedPoint& point : request.keep_from) {
        scene.keep_reachable_from(point.in(scene.space(), "--keep-from"));
    }
    return {.file = request.file, .level = std::move(source.level)};
}

void require_mesh(MapKind kind, const InputRequest& request, std::string_view command) {
    if (kind != MapKind::mesh) {
        throw UsageError(
            fmt::format("{}: {} needs a mesh, and this is a {}", request.file.string(), command, noun_of(kind)));
    }
}

Input read_mesh_input(const InputRequest& request, const GivenFlags& given, std::string_view command) {
    require_mesh(request.kind.value_or(MapKind::mesh), request, command);
    Source source = read_source(request, given);
    require_mesh(source.kind, request, command);
    return start_input(std::move(source), request);
}

void finish_input(Input& input, const InputRequest& request, Purpose purpose) {
    bool has_warned = false;
    if (input.level) {
        has_warned = !bake_level(input, *input.level, request, purpose);
    } else if (const std::optional<double> radius = request.numbers[0]) {
        choose_radius(input, *radius, request, purpose);
    }
    input.size = request.size.value_or(input.size);
    if (request.size && input.size >= input.mesh.size_count()) {
        throw FileError(input.file, fmt::format("there is no size {}; the last is {}. `byway info` lists the sizes.",
                                                input.size, input.mesh.size_count() - 1));
    }
    if (input.mesh.empty() && !has_warned) {
        complain_of_no_ground(input, purpose);
    }
}

std::vector<std::string> area_names(const NavMesh& mesh) {
    std::vector<std::string> names;
    names.reserve(static_cast<std::size_t>(mesh.named_area_count()));
    for (int i = 0; i < mesh.named_area_count(); ++i) {
        names.emplace_back(mesh.area(static_cast<Area>(i)).name);
    }
    return names;
}

}  // namespace byway::cli
