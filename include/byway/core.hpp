// The types that every part of Byway shares: points, errors, and the hooks for memory and threads.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

namespace byway {

/// The library's version, as "major.minor.patch".
[[nodiscard]] std::string_view version();

/// Changes whenever the same input may give other bits. Lockstep peers must agree on it.
[[nodiscard]] std::uint32_t simulation_version();

/// A point or a direction, in the caller's own axes and units. It has no arithmetic, since inline code is shared with
/// the game, whose compiler flags could then change the library's results.
struct Vec3 {
    double x = 0;
    double y = 0;
    double z = 0;

    friend bool operator==(const Vec3&, const Vec3&) = default;
};

/// A column and a row of a grid.
struct Cell {
    std::int32_t x = 0;
    std::int32_t y = 0;

    friend bool operator==(const Cell&, const Cell&) = default;
};

/// Names a point of a waypoint graph. The caller chooses it.
using PointId = std::uint64_t;

/// A rotation. It need not have unit length.
struct Quat {
    double x = 0;
    double y = 0;
    double z = 0;
    double w = 1;
};

/// A right-handed turn about `axis`, which need not have unit length, with the same bits on every platform.
[[nodiscard]] Quat rotation(Vec3 axis, double degrees);

/// An axis-aligned box.
struct Bounds {
    Vec3 min = {};
    Vec3 max = {};
};

/// Which axis points up. The other two are the plan.
enum class Space : std::uint8_t {
    y_up = 0,
    z_up = 1,
    flat = 2,  ///< A 2D world of x and y. The z of what goes in is ignored, and of what comes out is 0.
};

/// A kind of ground, below `area_count`. Area 0 is plain ground.
using Area = std::uint8_t;
inline constexpr int area_count = 64;

/// Names one thing of a kind, and is known to be stale once that is removed. The default one names nothing.
/// It means something only to the object that gave it, and to copies of that. Ids can be sorted and hashed.
template <typename Kind>
struct Id {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    explicit operator bool() const { return generation != 0; }
    friend bool operator==(const Id&, const Id&) = default;
    friend std::strong_ordering operator<=>(const Id&, const Id&) = default;
};

/// Names a link of a navmesh, or a custom link of a jump map.
using LinkId = Id<struct LinkKind>;

/// The state of a stream of random numbers. Start it with any seed; the same seed gives the same numbers everywhere.
struct RandomState {
    std::uint64_t state = 0;
};

/// The kind of an Error. Later releases may add to this enum, as to all others.
enum class ErrorCode : std::uint8_t {
    invalid_argument = 1,  ///< A setting, a shape or an id cannot be used.
    too_large = 2,         ///< A stated limit was passed.
    cancelled = 3,         ///< The progress callback asked to stop.
    nothing_walkable = 4,  ///< A bake found no ground that fits the body, or a map has none.
    damaged_data = 5,      ///< A file or a blob is cut short or malformed.
    unsupported = 6,       ///< A format, a version or a feature that this release does not read.
    file_access = 7,       ///< A file cannot be opened, read or written.
};

/// Why a call failed. The message names the cause, for a person to act on. Its wording may change in any release.
class Error {
  public:
    /// The message is copied.
    Error(ErrorCode code, std::string_view message);
    Error(const Error& other);
    Error(Error&& other) noexcept;
    Error& operator=(const Error& other);
    Error& operator=(Error&& other) noexcept;
    ~Error();

    [[nodiscard]] ErrorCode code() const { return code_; }
    /// Ends in a null character, and lives as long as the error.
    [[nodiscard]] const char* message() const { return message_ != nullptr ? message_ : ""; }

  private:
    ErrorCode code_;
    char* message_;
};

namespace detail {
/// Prints the error of a Result whose value was taken without a check, and aborts.
[[noreturn]] void abort_on_misuse(const Error* error);
}  // namespace detail

/// A value, or the reason that there is none. Taking the side that is not there aborts with a message.
template <typename T = void>
class [[nodiscard]] Result {
  public:
    Result(T value) : value_(std::move(value)) {}
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return value_.has_value(); }
    T& operator*() & { return checked(*this); }
    const T& operator*() const& { return checked(*this); }
    T operator*() && { return std::move(checked(*this)); }
    T* operator->() { return &checked(*this); }
    const T* operator->() const { return &checked(*this); }

    [[nodiscard]] const Error& error() const {
        if (!error_) {
            detail::abort_on_misuse(nullptr);
        }
        return *error_;
    }

  private:
    template <typename Self>
    static auto& checked(Self& self) {
        if (!self.value_) {
            detail::abort_on_misuse(&self.error());
        }
        return *self.value_;
    }

    std::optional<T> value_;
    std::optional<Error> error_;
};

/// Success, or the reason for failure.
template <>
class [[nodiscard]] Result<void> {
  public:
    Result() = default;
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return !error_.has_value(); }

    [[nodiscard]] const Error& error() const {
        if (!error_) {
            detail::abort_on_misuse(nullptr);
        }
        return *error_;
    }

  private:
    std::optional<Error> error_;
};

/// The kinds of map that can be saved.
enum class MapKind : std::uint8_t {
    mesh = 0,
    grid = 1,
    graph = 2,
    jump = 3,
};

/// What a saved map says that it is, from its first bytes. None if they are not those of a saved map.
[[nodiscard]] std::optional<MapKind> saved_kind(std::span<const std::byte> bytes);

/// Where an object takes its memory from. It must outlive everything that was made with it, and be safe to call from
/// every thread that the object is used on. Returning null is fatal. Error texts and thread pools use the global heap.
struct Allocator {
    /// Sizes are in bytes, and `release` is given those that `allocate` was.
    void* (*allocate)(std::size_t size, std::size_t alignment, void* user) = nullptr;
    void (*release)(void* memory, std::size_t size, std::size_t alignment, void* user) = nullptr;
    void* user = nullptr;
};

/// Lets Byway use the game's own job system. The default runs everything on the calling thread.
/// Results never depend on the number of workers.
struct Jobs {
    /// How many tasks may run beside the calling thread, which works too.
    int workers = 0;
    /// Starts `task(data)` on any thread, and returns a handle for `wait`. It may also run the task at once.
    void* (*enqueue)(void (*task)(void* data), void* data, void* user) = nullptr;
    /// Returns when that task has ended. Called once for each handle.
    void (*wait)(void* handle, void* user) = nullptr;
    void* user = nullptr;
};

/// Threads for programs that have no job system. Any number of threads may share one pool.
class ThreadPool {
  public:
    /// `threads` counts the calling thread; 0 means one for each core.
    explicit ThreadPool(int threads = 0);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool();

    /// Valid while the pool lives.
    [[nodiscard]] Jobs jobs();

  private:
    struct State;
    State* state_;
};

}  // namespace byway

/// Lets an id be the key of an unordered container.
template <typename Kind>
struct std::hash<byway::Id<Kind>> {  // NOLINT(bugprone-std-namespace-modification): the standard allows this
    std::size_t operator()(const byway::Id<Kind>& id) const noexcept {
        return std::hash<std::uint64_t>()(std::uint64_t{id.generation} << 32U | id.index);
    }
};
