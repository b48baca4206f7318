// Walking one Path, from any kind of map, without a crowd.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "byway/path.hpp"
#include "byway/travel.hpp"

namespace byway {

/// Lengths are in world units. Each is finite, and none but `base_offset` may be below 0.
struct FollowOptions {
    /// It stops this far short of the end of a complete path, measured along it, but never before a link's landing.
    double within = 0;
    /// A body that is further than this from the line, in plan view, is off the route. Its radius is a good value.
    /// Corners are not turned any earlier for a larger one. By default how far it goes in 0.3 seconds at its highest
    /// speed on this path, which suits any unit, plus how far the path's start was moved.
    std::optional<double> tolerance = std::nullopt;
    /// Feet that are further than this above or below the path are on another storey. It must not be 0. The default
    /// is for metres, as a bake's are. A flat map has no use for it.
    double height_tolerance = 1;
    /// How far the body's origin is above its feet. A flat map has no use for it.
    double base_offset = 0;
    /// If set, it waits at each link's take-off until `PathFollower::finish_link`. Otherwise it goes straight across.
    bool manual_links = false;
};

/// A follower, as the last call left it. Speeds and distances are in plan view, except on a leg that is upright, such
/// as a ladder.
struct FollowState {
    /// Where the body's origin is to be at the end of this tick, at the height of the path plus `base_offset`.
    Vec3 position = {};
    /// What it should move at in this tick. It is level, except on an upright leg.
    Vec3 velocity = {};
    /// The corner that it is making for, on the ground.
    Vec3 steering_target = {};
    /// Along the path, to where it will stop. It never rises.
    double remaining_distance = 0;

    /// For `Journey::report`. At the end of a partial path it is `unreachable`. At the end of one that ran out of
    /// budget it is still `moving`, though `is_finished`: resume the search, or raise its budget.
    Travel travel = Travel::idle;
    TravelReason reason = TravelReason::none;
    /// Whether it has no more walking to do.
    bool is_finished = true;
    /// Whether the body has been pushed off the route. It is steered back, but a wall may be in the way: search again.
    bool is_off_route = false;
    /// Whether it waits for `finish_link`.
    bool is_waiting = false;

    /// Whether it is on a link, which that is, and its ends on the ground.
    bool is_on_link = false;
    PathLink link = {};
    Vec3 link_from = {};
    Vec3 link_to = {};
};

/// What a FollowEvent tells.
enum class FollowEventKind : std::uint8_t {
    refused = 0,   ///< A position, a speed or a time was not finite, or was below 0. It stands still for this tick.
    waypoint = 1,  ///< It has passed a corner between the path's ends.
    link_entered = 2,
    link_left = 3,
    arrived = 4,    ///< It is at the end of a complete path. `finished` follows.
    finished = 5,   ///< Once for each path, of any status.
    off_route = 6,  ///< The body has just left the route.
};

/// The enumerator's name, such as "off_route".
[[nodiscard]] std::string_view name(FollowEventKind kind);

/// Something that happened to a follower in a tick.
struct FollowEvent {
    FollowEventKind kind = FollowEventKind::refused;
    /// The corner that it reached, or else the one that it was making for: its index in the path, and where it is.
    std::uint32_t corner = 0;
    Vec3 position = {};
    /// For `link_entered` and `link_left`.
    PathLink link = {};
};

namespace detail {
struct FollowerData;
}

/// Leads a body along a path, or moves a point along it. It knows no map, so it keeps to the line and avoids nobody.
/// Reading never changes it, a copy goes on exactly as the original would, and a warm one does not allocate.
class PathFollower {
  public:
    PathFollower() = default;
    explicit PathFollower(const Allocator* allocator) : allocator_(allocator) {}
    PathFollower(const PathFollower& other);
    PathFollower(PathFollower&& other) noexcept;
    PathFollower& operator=(const PathFollower& other);
    PathFollower& operator=(PathFollower&& other) noexcept;
    ~PathFollower();

    /// Starts at the beginning of a path, which is copied, and which says which way is up. An invalid one is finished
    /// at once, as `unreachable`. Only a bad option is an error, and it changes nothing.
    Result<> follow(const Path& path, const FollowOptions& options = {});
    /// Drops the path, and is idle.
    void clear();

    /// For a body that the game moves: call it once a tick with the body's origin, and then move the body by the
    /// state's velocity for `seconds`. That never takes it past a turn or the end.
    FollowState steer(Vec3 body, double speed, double seconds);
    /// For a point that the follower moves: it goes exactly along the line, round any number of corners.
    FollowState advance(double speed, double seconds);
    /// Ends a wait, and goes on from the link's landing. Returns false if it was not waiting.
    bool finish_link();

    [[nodiscard]] FollowState state() const;
    /// Of the last `steer` or `advance`. They stay as they are until the next, so any other call may be made while
    /// they are handled.
    [[nodiscard]] std::span<const FollowEvent> events() const;
    /// The corners that are still ahead. They live until the next `follow`.
    [[nodiscard]] std::span<const Vec3> route() const;

  private:
    detail::FollowerData& data();

    const Allocator* allocator_ = nullptr;
    detail::FollowerData* data_ = nullptr;
};

}  // namespace byway
