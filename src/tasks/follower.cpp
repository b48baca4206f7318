// A body is never sent past a stop, and a stop counts as passed only once the body has been there or gone beyond it.
// There is no circle round a corner to enter, so there is none to cut across or to orbit.
#include "byway/follower.hpp"

#include <array>

#include "core/error.hpp"
#include "core/float_mode.hpp"
#include "search/path_data.hpp"
#include "tasks/assign.hpp"
#include "tasks/course.hpp"
#include "tasks/points.hpp"

namespace byway {

using namespace detail;

namespace {

/// A body aims this many seconds ahead on its straight. Any nearer, and one with inertia weaves about the line.
constexpr double lead_time = 0.25;

/// A body that has missed a stop comes back slowly enough to need this many seconds, so that its turning circle
/// shrinks faster than its distance does.
constexpr double return_time = 1;

/// The default tolerance is how far a body goes in this many seconds: about a metre at a jog.
constexpr double tolerance_time = 0.3;

/// A body that was sent to a stop is there if it is within this share of a step.
constexpr double landing_share = 1.0 / 16;

/// Keeps the rounding of the game's `position += velocity * seconds` from taking a body past the end.
constexpr double just_short = 1 - 1e-14;

TravelReason travel_reason(PathReason reason) {
    switch (reason) {
        case PathReason::no_map:
            return TravelReason::no_map;
        case PathReason::start_off_map:
        case PathReason::start_unknown:
        case PathReason::start_blocked:
            return TravelReason::off_map;
        case PathReason::goal_off_map:
        case PathReason::goal_unknown:
            return TravelReason::goal_off_map;
        case PathReason::no_way:
        case PathReason::one_way:
        case PathReason::barred:
        case PathReason::goal_blocked:
        case PathReason::goal_taken:
            return TravelReason::no_way;
        case PathReason::not_loaded:
            return TravelReason::not_loaded;
        default:
            return TravelReason::bad_input;
    }
}

Result<> check(const FollowOptions& options) {
    if (!is_amount(options.within)) {
        return invalid("within must be finite and 0 or more, but is ", options.within);
    }
    if (!is_amount(options.tolerance.value_or(0))) {
        return invalid("tolerance must be finite and 0 or more, but is ", *options.tolerance);
    }
    if (!is_amount(options.height_tolerance) || options.height_tolerance == 0) {
        return invalid("height_tolerance must be finite and above 0, but is ", options.height_tolerance);
    }
    if (!std::isfinite(options.base_offset)) {
        return invalid("base_offset must be finite, but is ", options.base_offset);
    }
    return {};
}

/// How a body fares with the stop that it is making for.
struct Approach {
    /// If the last tick was to put it on the stop: the step of that tick, and how far it had to go.
    double step = -1;
    double distance = 0;
    bool has_missed = false;
};

/// All that starts afresh with each path.
struct Progress {
    /// The first corner that has not been passed, and how far along the body has ever been.
    std::uint32_t next = 0;
    double along = 0;
    /// The corner that it is making for. It is before `next` if the body has been pushed back round a turn.
    std::uint32_t heading_for = 1;
    Approach approach = {};
    /// The highest that it has been steered at.
    double top_speed = 0;
    /// What the next tick has to announce.
    bool has_landed = false;
    bool has_ended = false;
    FollowState state = {};
};

}  // namespace

struct detail::FollowerData : Progress {
    FollowOptions options;
    Space space = Space::y_up;
    PathStatus status = PathStatus::invalid;
    PathReason reason = PathReason::none;
    double start_moved = 0;
    Course course;
    Array<FollowEvent> events;

    [[nodiscard]] bool is_walking() const { return !state.is_finished && !state.is_waiting; }
    [[nodiscard]] double base_offset() const { return space == Space::flat ? 0 : options.base_offset; }
    [[nodiscard]] double tolerance() const {
        return options.tolerance.value_or(start_moved + top_speed * tolerance_time);
    }
    [[nodiscard]] Vec3 origin_over(Vec3 feet) const { return swap_up(feet + Vec3{0, 0, base_offset()}, space); }

    void start(const Path& path) {
        static_cast<Progress&>(*this) = {};
        const PathData* facts = PathData::of(path);
        space = facts != nullptr ? facts->space : Space::y_up;
        status = path.status();
        reason = path.reason();
        start_moved = path.start_moved();
        course.set(path, space, options);
        if (course.size() == 0) {
            finish();
            return;
        }
        state.travel = Travel::moving;
        state.is_finished = false;
        state.position = origin_over(course[0].at);
        describe();
    }

    void announce(FollowEventKind kind, std::uint32_t corner, const PathLink* link = nullptr) {
        const Vec3 position = corner < course.size() ? course.points()[corner] : Vec3{};
        events.push_back({kind, corner, position, link != nullptr ? *link : PathLink{}});
    }

    [[nodiscard]] std::uint32_t last_corner() const { return std::max(course.size(), 1U) - 1; }
    [[nodiscard]] std::uint32_t corner_ahead() const { return std::min(heading_for, last_corner()); }

    void finish() {
        has_ended = true;
        state.is_finished = true;
        state.is_off_route = false;
        if (status == PathStatus::complete) {
            state.travel = Travel::arrived;
        } else if (status == PathStatus::out_of_budget) {
            state.travel = Travel::moving;
        } else {
            state.travel = Travel::unreachable;
            state.reason = travel_reason(reason);
        }
    }

    void pass_next() {
        const std::uint32_t corner = next++;
        along = std::max(along, course[corner].along);
        heading_for = next;
        if (const PathLink* link = course.link_to(corner)) {
            announce(FollowEventKind::link_left, corner, link);
        }
        if (next == course.size()) {
            finish();
        } else if (corner > 0) {
            announce(FollowEventKind::waypoint, corner);
        }
        if (const PathLink* link = course.link_to(next)) {
            announce(FollowEventKind::link_entered, corner, link);
            state.is_waiting = options.manual_links;
        }
    }

    /// Returns false if it is refused.
    bool begin_tick(bool is_usable) {
        events.clear();
        state.velocity = {};
        if (!is_usable) {
            announce(FollowEventKind::refused, corner_ahead());
            return false;
        }
        if (is_walking() && (next == 0 || std::exchange(has_landed, false))) {
            pass_next();
        }
        return true;
    }

    void end_tick() {
        if (std::exchange(has_ended, false)) {
            if (state.travel == Travel::arrived) {
                announce(FollowEventKind::arrived, last_corner());
            }
            announce(FollowEventKind::finished, last_corner());
        }
        describe();
    }

    /// Fills in the part of the state that follows from the progress.
    void describe() {
        if (course.size() == 0) {
            return;
        }
        const PathLink* link = has_landed ? nullptr : course.link_to(next);
        state.steering_target = course.points()[corner_ahead()];
        state.remaining_distance = course.length() - along;
        state.is_on_link = link != nullptr;
        state.link = link != nullptr ? *link : PathLink{};
        state.link_from = link != nullptr ? course.points()[next - 1] : Vec3{};
        state.link_to = link != nullptr ? course.points()[next] : Vec3{};
    }

    void advance(double speed, double seconds) {
        const double reached = along + speed * seconds;
        while (is_walking() && course[next].along <= reached) {
            pass_next();
        }
        if (is_walking()) {
            const Straight straight = course.straight_to(next);
            along = std::max(along, reached);
            heading_for = next;
            state.position = origin_over(course.point_at(straight, along));
            state.velocity = swap_up(straight.heading * speed, space);
        } else if (course.size() != 0) {
            state.position = origin_over(course[next - 1].at);
        }
        state.is_off_route = false;
    }

    void steer(Vec3 body, double speed, double seconds) {
        const Vec3 feet = swap_up(body, space) - Vec3{0, 0, base_offset()};
        const double step = speed * seconds;
        const double lead = std::max(step, speed * lead_time);
        state.position = body;
        top_speed = std::max(top_speed, speed);
        if (is_walking()) {
            fall_back(feet, step);
        }
        while (is_walking() && has_reached_stop(feet, step, lead)) {
            pass_stop();
        }
        if (is_walking()) {
            const Straight straight = course.straight_to(heading_for);
            track(straight, feet);
            aim(straight, feet, speed, seconds);
        }
    }

    /// A body that has been pushed back round a turn must take the turn again.
    void fall_back(Vec3 feet, double step) {
        Straight straight = course.straight_to(heading_for);
        while (straight.first > 0 && course.link_to(straight.last) == nullptr &&
               course.link_to(straight.first) == nullptr) {
            const Straight before = course.straight_to(straight.first);
            if (before.reach_of(feet) >= before.length - step ||
                before.distance_to(feet) >= straight.distance_to(feet)) {
                return;
            }
            straight = before;
            heading_for = before.last;
            approach = {};
        }
    }

    [[nodiscard]] bool has_reached_stop(Vec3 feet, double step, double lead) const {
        const Straight straight = course.straight_to(heading_for);
        if (std::abs(feet.z - straight.to.z) > options.height_tolerance) {
            return false;
        }
        if (const std::optional<Vec3>& goal = course.goal_in_sight();
            goal && along == 0 && length(*goal - feet) < options.within) {
            return true;
        }
        const double distance = length(straight.counted(straight.to - feet));
        // A body with inertia swings wide at turns, which does no harm, but it must be truly at a link or at the end.
        const bool is_turn = straight.last != last_corner() && course.link_to(straight.last + 1) == nullptr;
        const double width = std::max(tolerance(), is_turn ? lead : step);
        if (straight.reach_of(feet) >= straight.length && distance <= width) {
            return true;
        }
        // One whose position is rounded, or that touches a wall, may get no nearer than it is.
        const bool has_stalled = distance >= approach.distance && distance <= std::min(tolerance(), approach.step);
        return has_stalled || distance <= approach.step * landing_share;
    }

    void pass_stop() {
        const std::uint32_t stop = course[heading_for].stop;
        while (next <= stop) {
            pass_next();
        }
        heading_for = stop + 1;
        state.is_off_route = state.is_off_route && !state.is_waiting;
        approach = {};
    }

    [[nodiscard]] bool is_on_route(const Straight& straight, Vec3 feet, double body_along) const {
        // Until it has had a speed, nothing tells what the default tolerance is.
        const bool has_tolerance = options.tolerance || top_speed > 0;
        if (has_tolerance && straight.distance_to(feet) > tolerance() + 1e-9 * straight.length) {
            return false;
        }
        const double height = course.point_at(straight, body_along).z;
        if (course.link_to(straight.last) != nullptr) {
            // A jump may go as high as it likes, and a drop may fall faster than its line does.
            return feet.z >= std::min(height, straight.to.z) - options.height_tolerance;
        }
        return std::abs(feet.z - height) <= options.height_tolerance;
    }

    /// Counts the way that the body has come along its straight.
    void track(const Straight& straight, Vec3 feet) {
        const double body_along = std::min(course[straight.first].along + std::max(straight.reach_of(feet), 0.0),
                                           course[straight.last].along);
        const bool was_off_route = std::exchange(state.is_off_route, !is_on_route(straight, feet, body_along));
        if (state.is_off_route) {
            if (!was_off_route) {
                announce(FollowEventKind::off_route, heading_for);
            }
            return;
        }
        along = std::max(along, body_along);
        while (next < straight.last && course[next].along <= body_along) {
            pass_next();
        }
        heading_for = std::min(next, straight.last);
    }

    void aim(const Straight& straight, Vec3 feet, double speed, double seconds) {
        const double step = speed * seconds;
        const double reach = std::max(straight.reach_of(feet), 0.0);
        const double lead = std::max(step, speed * lead_time);
        const Vec3 offset = straight.counted(straight.at(reach + lead) - feet);
        const double distance = length(offset);
        const bool lands = reach + lead >= straight.length && distance <= step;
        // A straight of no length has no far side, so there a body has missed once it gets further away.
        const bool is_past =
            straight.length > 0 ? reach >= straight.length : approach.distance > 0 && distance > approach.distance;
        const bool has_missed = approach.has_missed || (is_past && distance > step);
        approach = {lands ? step : -1, distance, has_missed};

        const double to_stop = length(straight.counted(straight.to - feet));
        double pace = has_missed ? std::min(speed, to_stop / return_time) : speed;
        if (lands) {
            pace = distance > 0 ? distance / seconds * just_short : 0;
        }
        const Vec3 velocity = distance > 0 ? offset * (1 / distance) * pace : Vec3{};
        Vec3 moved = lands ? straight.to : feet + velocity * seconds;
        if (!lands && !straight.is_upright) {
            moved.z = course.point_at(straight, course[straight.first].along + straight.reach_of(moved)).z;
        }
        state.velocity = swap_up(velocity, space);
        state.position = origin_over(moved);
    }

    void land() {
        has_landed = true;
        along = course[next].along;
        approach = {};
        state.is_waiting = false;
        state.position = origin_over(course[next].at);
        describe();
    }
};

std::string_view name(FollowEventKind kind) {
    constexpr std::array<std::string_view, 7> names = {"refused", "waypoint", "link_entered", "link_left",
                                                       "arrived", "finished", "off_route"};
    const auto index = static_cast<std::size_t>(kind);
    return index < names.size() ? names[index] : "unknown";
}

PathFollower::PathFollower(const PathFollower& other)
    : allocator_(other.allocator_),
      data_(other.data_ != nullptr ? create<FollowerData>(allocator_, *other.data_) : nullptr) {}

PathFollower::PathFollower(PathFollower&& other) noexcept
    : allocator_(other.allocator_), data_(std::exchange(other.data_, nullptr)) {}

PathFollower& PathFollower::operator=(const PathFollower& other) {
    if (this != &other) {
        assign(allocator_, data_, other.data_);
    }
    return *this;
}

PathFollower& PathFollower::operator=(PathFollower&& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(data_, other.data_);
    return *this;
}

PathFollower::~PathFollower() { destroy(allocator_, data_); }

FollowerData& PathFollower::data() {
    if (data_ == nullptr) {
        data_ = create<FollowerData>(allocator_);
    }
    return *data_;
}

Result<> PathFollower::follow(const Path& path, const FollowOptions& options) {
    const FloatModeScope mode;
    Result<> checked = check(options);
    if (checked) {
        // A path with no corners cannot say where the body is, so it stays where it was.
        const Vec3 position = data().state.position;
        data_->options = options;
        data_->start(path);
        data_->state.position = path.corners().empty() ? position : data_->state.position;
    }
    return checked;
}

void PathFollower::clear() {
    if (data_ != nullptr) {
        static_cast<Progress&>(*data_) = {.state = {.position = data_->state.position}};
        data_->course.set(Path(), data_->space, {});
    }
}

FollowState PathFollower::steer(Vec3 body, double speed, double seconds) {
    const FloatModeScope mode;
    FollowerData& follower = data();
    body = in_space(body, follower.space);
    if (follower.begin_tick(is_measurable(body) && is_amount(speed) && is_amount(seconds))) {
        follower.steer(body, speed, seconds);
        follower.end_tick();
    }
    return follower.state;
}

FollowState PathFollower::advance(double speed, double seconds) {
    const FloatModeScope mode;
    FollowerData& follower = data();
    if (follower.begin_tick(is_amount(speed) && is_amount(seconds))) {
        follower.advance(speed, seconds);
        follower.end_tick();
    }
    return follower.state;
}

bool PathFollower::finish_link() {
    if (!state().is_waiting) {
        return false;
    }
    const FloatModeScope mode;
    data_->land();
    return true;
}

FollowState PathFollower::state() const { return data_ != nullptr ? data_->state : FollowState(); }

std::span<const FollowEvent> PathFollower::events() const {
    return data_ != nullptr ? data_->events : std::span<const FollowEvent>();
}

std::span<const Vec3> PathFollower::route() const {
    return state().is_finished ? std::span<const Vec3>() : data_->course.points().subspan(data_->corner_ahead());
}

}  // namespace byway
