/* What every part of the C API shares: points, errors, and the hooks for memory and threads. */
#ifndef BYWAY_C_CORE_H
#define BYWAY_C_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define BYWAY_BEGIN extern "C" {
#define BYWAY_END }
#else
#define BYWAY_BEGIN
#define BYWAY_END
#endif

/* On Windows the build lists what a library exports. */
#if defined(__EMSCRIPTEN__)
#define BYWAY_API __attribute__((used, visibility("default")))
#elif defined(__GNUC__) && !defined(_WIN32)
#define BYWAY_API __attribute__((visibility("default")))
#else
#define BYWAY_API
#endif

/* These four say more of a parameter, to readers and to the generator of the bindings. They mean nothing to C. */

/* The usual value. A pointer may be null only if it has this mark, or is an array with a count of 0. */
#define BYWAY_DEFAULT(value)
/* An array that is as long as the call's first one. */
#define BYWAY_EACH
/* It is read, and then written. */
#define BYWAY_INOUT
/* A handle that is given the answer, in place of what it held. Its memory is used again. */
#define BYWAY_FILL

BYWAY_BEGIN

typedef int32_t byway_status;
enum {
    BYWAY_NONE = -1, /* There is no answer, and nothing was written. It is not an error. */
    BYWAY_OK = 0,
    BYWAY_INVALID_ARGUMENT = 1, /* A null pointer, a stale id, or a setting or a shape that cannot be used. */
    BYWAY_TOO_LARGE = 2,        /* A stated limit was passed. */
    BYWAY_CANCELLED = 3,        /* The progress callback asked to stop. */
    BYWAY_NOTHING_WALKABLE = 4, /* A bake found no ground that fits the body, or a map has none. */
    BYWAY_DAMAGED_DATA = 5,     /* A file or a blob is cut short or malformed. */
    BYWAY_UNSUPPORTED = 6,      /* A format, a version or a feature that this release does not read. */
    BYWAY_FILE_ACCESS = 7       /* A file cannot be opened, read or written. */
};

/* The status of a call that may give `BYWAY_NONE`. */
typedef byway_status byway_maybe;

/* The cause of the last error on this thread, in UTF-8. It lives until the next. */
BYWAY_API const char* byway_error_message(void);
/* The library's version, as "major.minor.patch". */
BYWAY_API const char* byway_version(void);
/* Changes whenever the same input may give other bits. Lockstep peers must agree on it. */
BYWAY_API uint32_t byway_simulation_version(void);

/* A point or a direction, in the caller's own axes and units. */
typedef struct byway_vec3 {
    double x;
    double y;
    double z;
} byway_vec3;

/* A rotation. It need not have unit length. */
typedef struct byway_quat {
    double x;
    double y;
    double z;
    double w;
} byway_quat;

/* An axis-aligned box. */
typedef struct byway_bounds {
    byway_vec3 min;
    byway_vec3 max;
} byway_bounds;

/* A column and a row of a grid. */
typedef struct byway_cell {
    int32_t x;
    int32_t y;
} byway_cell;

/* Each of these is its `value`, or nothing. */
typedef struct byway_optional_double {
    bool is_set;
    double value;
} byway_optional_double;

typedef struct byway_optional_int {
    bool is_set;
    int32_t value;
} byway_optional_int;

typedef struct byway_optional_vec3 {
    bool is_set;
    byway_vec3 value;
} byway_optional_vec3;

/* A number whose every bit counts. */
typedef uint64_t byway_key;
/* Names a point of a waypoint graph. The caller chooses it. */
typedef byway_key byway_point_id;
/* Equal on every platform, for equal content. */
typedef uint64_t byway_hash;
/* A set of the numbers from 0 to 63. */
typedef uint64_t byway_bits;

/* An id names one thing, and is known to be stale once that is removed. The value 0 names nothing. */
typedef struct byway_link_id {
    uint64_t value;
} byway_link_id;

typedef struct byway_agent_id {
    uint64_t value;
} byway_agent_id;

/* Which axis points up. The other two are the plan. */
typedef int32_t byway_space;
enum {
    BYWAY_SPACE_Y_UP = 0,
    BYWAY_SPACE_Z_UP = 1,
    BYWAY_SPACE_FLAT = 2 /* A 2D world of x and y. */
};

typedef int32_t byway_map_kind;
enum { BYWAY_MAP_KIND_MESH = 0, BYWAY_MAP_KIND_GRID = 1, BYWAY_MAP_KIND_GRAPH = 2, BYWAY_MAP_KIND_JUMP = 3 };

/* What a saved map says that it is, from its first bytes. None if they are not those of a saved map. */
BYWAY_API byway_maybe byway_saved_kind(const uint8_t* bytes, size_t byte_count, byway_map_kind* kind);
/* A right-handed turn about `axis`, with the same bits on every platform. */
BYWAY_API byway_status byway_rotation(byway_vec3 axis, double degrees, byway_quat* rotation);

/* Where objects take their memory from. Unlike other handles, it must outlive everything that was made with it. Handles
 * themselves, drawings and thread pools use the global heap. */
typedef struct byway_allocator byway_allocator;
/* Returning null is fatal. */
typedef void* (*byway_allocate_fn)(size_t size, size_t alignment, void* user);
typedef void (*byway_release_fn)(void* memory, size_t size, size_t alignment, void* user);

BYWAY_API byway_status byway_allocator_create(byway_allocate_fn allocate, byway_release_fn release, void* user,
                                              byway_allocator** allocator);
BYWAY_API void byway_allocator_destroy(byway_allocator* allocator);

/* Threads for a call to use. Without them it runs on the calling thread. Results are the same either way. */
typedef struct byway_jobs byway_jobs;
typedef void (*byway_task_fn)(void* data);
/* Starts `task(data)` on any thread, and returns a handle for the wait. */
typedef void* (*byway_enqueue_fn)(byway_task_fn task, void* data, void* user);
typedef void (*byway_wait_fn)(void* handle, void* user);

/* A pool. `threads` counts the calling thread, and is at most 1,024. 0 means one for each core. */
BYWAY_API byway_status byway_jobs_create(BYWAY_DEFAULT(0) int32_t threads, byway_jobs** jobs);
/* The game's own job system, on which `workers` tasks may run beside the calling thread. */
BYWAY_API byway_status byway_jobs_from_hooks(int32_t workers, byway_enqueue_fn enqueue, byway_wait_fn wait, void* user,
                                             byway_jobs** jobs);
BYWAY_API void byway_jobs_destroy(byway_jobs* jobs);

BYWAY_END

#endif
