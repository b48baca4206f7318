// Sending a character somewhere from a behaviour tree, whether a crowd moves it or the game does.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "byway/draw.hpp"
#include "byway/travel.hpp"

namespace byway {

namespace detail {
struct JourneyData;
}

/// The Mover of a character that the game moves in its own way, on any kind of map. The AI writes the destination, and
/// the game's movement reads it and reports back. A copy has the same tickets, so it can be rolled back with its tasks.
/// `report`, `set_route` and `move_goal` are for the movement. They return false, and change nothing, if there is no
/// destination or if a point is not finite.
class Journey final : public Mover {
  public:
    Journey() = default;
    explicit Journey(const Allocator* allocator) : allocator_(allocator) {}
    Journey(const Journey& other);
    Journey(Journey&& other) noexcept;
    Journey& operator=(const Journey& other);
    Journey& operator=(Journey&& other) noexcept;
    ~Journey() override;

    /// Refuses a goal that is not finite, and a `within` that is not finite or is below 0. Nothing then changes.
    std::uint64_t start(const Destination& destination) override;
    void cancel() override;
    [[nodiscard]] std::uint64_t ticket() const override;
    [[nodiscard]] Travel travel() const override;
    [[nodiscard]] TravelReason reason() const override;
    [[nodiscard]] std::span<const Vec3> route() const override;

    /// None if the character is to stand still. Its `within` is always filled in.
    [[nodiscard]] std::optional<Destination> destination() const;

    /// Says how it goes, with any Travel but `idle`. For a target that no longer exists, report `unreachable` and
    /// `target_gone`. An `unreachable` with no reason is given `no_way`.
    bool report(Travel travel, TravelReason reason = TravelReason::none);
    /// The points are copied. Once warm, that does not allocate.
    bool set_route(std::span<const Vec3> points);
    /// Says where the goal now is, and keeps the ticket. The ring round a target is not drawn until this is called.
    bool move_goal(Vec3 goal);

    /// The ring round the goal, and the route from the character's `feet`.
    void draw(Canvas& canvas, Vec3 feet, Space space, std::uint64_t owner = 0) const;

  private:
    const Allocator* allocator_ = nullptr;
    detail::JourneyData* data_ = nullptr;
};

/// What a task tells its behaviour tree.
enum class TaskStatus : std::uint8_t {
    running = 0,
    succeeded = 1,
    failed = 2,
};

/// The enumerator's name, such as "running".
[[nodiscard]] std::string_view name(TaskStatus status);

/// How a `MoveTo` ends.
struct MoveOptions {
    /// How near counts as there. By default as for a `Destination`.
    std::optional<double> within = std::nullopt;
    /// If set, an interruption does not stop the move.
    bool graceful = false;
};

/// One move, as a task that any behaviour tree can tick. It is a plain value that points to nothing. Give it the same
/// character's Mover on each call.
///
/// However it ends, it takes off the destination that it set, and never one that has been set since. It then keeps its
/// answer: to go again, assign a new one.
class MoveTo {
  public:
    /// The same as `found(std::nullopt)`.
    MoveTo() = default;

    /// To a place on the ground.
    [[nodiscard]] static MoveTo point(Vec3 goal, const MoveOptions& options = {});
    /// Wherever that agent goes. It fails with `target_gone` if there is no such agent.
    [[nodiscard]] static MoveTo target(AgentId agent, const MoveOptions& options = {});
    /// To `SpotQuery::best`, or to any point that may be missing. Without one it fails with `nothing_found`.
    [[nodiscard]] static MoveTo found(std::optional<Vec3> spot, const MoveOptions& options = {});

    /// The first tick sets the destination, so movement that runs after it starts in the same tick. It succeeds on
    /// `arrived`, and fails on `unreachable` or if its destination is replaced.
    TaskStatus tick(Mover& mover);
    TaskStatus tick(Mover&& mover) { return tick(mover); }
    /// Call this when the tree leaves the task early. The character stops, and the task fails with `replaced`. A
    /// graceful move that is under way returns `running` instead: go on ticking it until it ends.
    TaskStatus interrupt(Mover& mover);
    TaskStatus interrupt(Mover&& mover) { return interrupt(mover); }

    /// Whether it has started, and has not ended.
    [[nodiscard]] bool is_under_way() const { return ticket_ != 0; }
    /// Why it failed. Otherwise `none`.
    [[nodiscard]] TravelReason reason() const { return reason_; }

  private:
    void start(Mover& mover);
    void end(Mover& mover, TravelReason failure);

    Destination destination_ = {};
    std::uint64_t ticket_ = 0;
    /// Set from the start if there is nowhere to go.
    TravelReason refusal_ = TravelReason::nothing_found;
    TravelReason reason_ = TravelReason::none;
    TaskStatus status_ = TaskStatus::running;
    bool is_graceful_ = false;
};

}  // namespace byway
