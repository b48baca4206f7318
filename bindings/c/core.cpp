// Errors, hooks, drawings and paths.
#include <array>

#include "call.hpp"

using namespace byway;
using namespace byway::c;

namespace {

/// An array and not a string, so that no thread has a destructor to run after the library has been unloaded.
thread_local std::array<char, 8192> last_error = {};

}  // namespace

const char* byway_error_message() { return last_error.data(); }

byway_status byway_private_fail(byway_status status, const char* message) {
    const std::string_view text = message != nullptr ? message : "";
    std::size_t size = std::min(text.size(), last_error.size() - 1);
    // A cut must not fall inside a character.
    while (size > 0 && size < text.size() && (static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80) {
        --size;
    }
    std::memmove(last_error.data(), text.data(), size);
    last_error.at(size) = 0;
    return status;
}

const char* byway_version() { return Writer::make<const char*>(version()); }

uint32_t byway_simulation_version() { return simulation_version(); }

byway_maybe byway_saved_kind(const uint8_t* bytes, size_t byte_count, byway_map_kind* kind) {
    const auto kind_of = [](std::span<const std::uint8_t> saved) { return saved_kind(std::as_bytes(saved)); };
    return BYWAY_CALL(out(kind), kind_of, items(bytes, byte_count));
}

byway_status byway_rotation(byway_vec3 axis, double degrees, byway_quat* rotation) {
    return BYWAY_CALL(out(rotation), byway::rotation, axis, degrees);
}

byway_status byway_allocator_create(byway_allocate_fn allocate, byway_release_fn release, void* user,
                                    byway_allocator** allocator) {
    const auto make = [&](auto allocates, auto releases) { return Allocator{allocates, releases, user}; };
    return BYWAY_CALL(out(allocator), make, allocate, release);
}

byway_status byway_jobs_create(int32_t threads, byway_jobs** jobs) {
    const auto make = [](int count) -> Result<byway_jobs> {
        if (count < 0 || count > 1024) {
            return detail::invalid("threads must be from 0 to 1024, but is ", count);
        }
        const auto pool = std::make_shared<ThreadPool>(count);
        byway_jobs made(pool->jobs());
        made.kept = {pool};
        return made;
    };
    return BYWAY_CALL(out(jobs), make, threads);
}

byway_status byway_jobs_from_hooks(int32_t workers, byway_enqueue_fn enqueue, byway_wait_fn wait, void* user,
                                   byway_jobs** jobs) {
    const auto make = [&](auto enqueues, auto waits) -> Result<Jobs> {
        return workers < 0 ? Result<Jobs>(detail::invalid("workers is below 0")) : Jobs{workers, enqueues, waits, user};
    };
    return BYWAY_CALL(out(jobs), make, enqueue, wait);
}

void byway_allocator_destroy(byway_allocator* allocator) { delete allocator; }

void byway_jobs_destroy(byway_jobs* jobs) { delete jobs; }

void byway_drawing_destroy(byway_drawing* drawing) { delete drawing; }

void byway_path_destroy(byway_path* path) { delete path; }

byway_status byway_drawing_create(byway_drawing** drawing) { return BYWAY_CALL(out(drawing), construct<Drawing>); }

byway_status byway_drawing_clear(byway_drawing* drawing) {
    const auto clear = [](Drawing& it) {
        it.coordinates.clear();
        it.runs.clear();
    };
    return BYWAY_CALL(nothing, clear, drawing);
}

byway_status byway_drawing_show(byway_drawing* drawing, byway_draw_kind kind, bool is_shown) {
    const auto show = [&](Drawing& it, DrawKind shown) {
        const std::uint64_t bit = std::uint64_t{1} << static_cast<int>(shown);
        it.hidden = is_shown ? it.hidden & ~bit : it.hidden | bit;
    };
    return BYWAY_CALL(nothing, show, drawing, as<DrawKind>(kind));
}

byway_status byway_drawing_set_origin(byway_drawing* drawing, byway_vec3 origin) {
    return BYWAY_CALL(nothing, [](Drawing& it, Vec3 point) { it.origin = point; }, drawing, origin);
}

byway_status byway_drawing_get_vertices(const byway_drawing* drawing, float* coordinates, size_t capacity,
                                        size_t* count) {
    return BYWAY_CALL(list(coordinates, capacity, count), &Drawing::coordinates, drawing);
}

byway_status byway_drawing_get_runs(const byway_drawing* drawing, byway_draw_run* runs, size_t capacity,
                                    size_t* count) {
    return BYWAY_CALL(list(runs, capacity, count), &Drawing::runs, drawing);
}

byway_status byway_color_of(byway_draw_kind kind, uint32_t* color) {
    return BYWAY_CALL(out(color), color_of, as<DrawKind>(kind));
}

const char* byway_path_status_name(byway_path_status status) { return text_of<PathStatus>(status, name); }

const char* byway_path_reason_name(byway_path_reason reason) { return text_of<PathReason>(reason, name); }

const char* byway_leg_name(byway_leg leg) { return text_of<Leg>(leg, name); }

const char* byway_describe_path_reason(byway_path_reason reason) { return text_of<PathReason>(reason, describe); }

byway_status byway_path_create(const byway_allocator* allocator, byway_path** path) {
    return BYWAY_CALL(out(path), construct<Path>, maybe(allocator));
}

byway_status byway_path_copy(const byway_path* path, byway_path** copy) { return BYWAY_CALL(out(copy), itself, path); }

byway_status byway_path_get_status(const byway_path* path, byway_path_status* status) {
    return BYWAY_CALL(out(status), &Path::status, path);
}

byway_status byway_path_get_reason(const byway_path* path, byway_path_reason* reason) {
    return BYWAY_CALL(out(reason), &Path::reason, path);
}

byway_status byway_path_get_length(const byway_path* path, double* length) {
    return BYWAY_CALL(out(length), &Path::length, path);
}

byway_status byway_path_get_cost(const byway_path* path, double* cost) {
    return BYWAY_CALL(out(cost), &Path::cost, path);
}

byway_status byway_path_get_start_moved(const byway_path* path, double* distance) {
    return BYWAY_CALL(out(distance), &Path::start_moved, path);
}

byway_status byway_path_get_goal_moved(const byway_path* path, double* distance) {
    return BYWAY_CALL(out(distance), &Path::goal_moved, path);
}

byway_status byway_path_get_expansions(const byway_path* path, uint64_t* expansions) {
    return BYWAY_CALL(out(expansions), &Path::expansions, path);
}

byway_status byway_path_get_corners(const byway_path* path, byway_vec3* corners, size_t capacity, size_t* count) {
    return BYWAY_CALL(list(corners, capacity, count), &Path::corners, path);
}

byway_status byway_path_get_cells(const byway_path* path, byway_cell* cells, size_t capacity, size_t* count) {
    return BYWAY_CALL(list(cells, capacity, count), &Path::cells, path);
}

byway_status byway_path_get_point_ids(const byway_path* path, byway_point_id* ids, size_t capacity, size_t* count) {
    return BYWAY_CALL(list(ids, capacity, count), &Path::point_ids, path);
}

byway_status byway_path_get_legs(const byway_path* path, byway_leg* legs, size_t capacity, size_t* count) {
    return BYWAY_CALL(list(legs, capacity, count), &Path::legs, path);
}

byway_status byway_path_get_links(const byway_path* path, byway_path_link* links, size_t capacity, size_t* count) {
    return BYWAY_CALL(list(links, capacity, count), &Path::links, path);
}

byway_status byway_path_is_shortest(const byway_path* path, bool* is_shortest) {
    return BYWAY_CALL(out(is_shortest), &Path::is_shortest, path);
}

byway_status byway_path_draw(const byway_path* path, byway_drawing* drawing) {
    return BYWAY_CALL(nothing, &Path::draw, path, drawing);
}
