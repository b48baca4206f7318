#include "byway/tasks.hpp"
#include "core/float_mode.hpp"
#include "tasks/assign.hpp"
#include "tasks/points.hpp"
#include "tasks/ring.hpp"

namespace byway {

using namespace detail;

namespace {
constexpr double default_within = 0.5;
}

struct detail::JourneyData {
    Destination destination;
    /// It outlasts a destination, so that no ticket is given twice.
    std::uint64_t last_ticket = 0;
    Travel travel = Travel::idle;
    TravelReason reason = TravelReason::none;
    bool is_goal_known = false;
    Array<Vec3> route;
};

Journey::Journey(const Journey& other)
    : allocator_(other.allocator_),
      data_(other.data_ != nullptr ? create<JourneyData>(allocator_, *other.data_) : nullptr) {}

Journey::Journey(Journey&& other) noexcept : allocator_(other.allocator_), data_(std::exchange(other.data_, nullptr)) {}

Journey& Journey::operator=(const Journey& other) {
    if (this != &other) {
        assign(allocator_, data_, other.data_);
    }
    return *this;
}

Journey& Journey::operator=(Journey&& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(data_, other.data_);
    return *this;
}

Journey::~Journey() { destroy(allocator_, data_); }

std::uint64_t Journey::start(const Destination& destination) {
    if (!is_valid(destination)) {
        return 0;
    }
    if (data_ == nullptr) {
        data_ = create<JourneyData>(allocator_);
    }
    cancel();
    data_->destination = destination;
    data_->destination.within = destination.within.value_or(default_within);
    data_->travel = Travel::moving;
    data_->is_goal_known = !destination.target;
    return ++data_->last_ticket;
}

void Journey::cancel() {
    if (data_ != nullptr) {
        data_->travel = Travel::idle;
        data_->reason = TravelReason::none;
        data_->route.clear();
    }
}

std::uint64_t Journey::ticket() const { return travel() != Travel::idle ? data_->last_ticket : 0; }
Travel Journey::travel() const { return data_ != nullptr ? data_->travel : Travel::idle; }
TravelReason Journey::reason() const { return data_ != nullptr ? data_->reason : TravelReason::none; }
std::span<const Vec3> Journey::route() const { return data_ != nullptr ? data_->route : std::span<const Vec3>(); }

std::optional<Destination> Journey::destination() const {
    return ticket() != 0 ? std::optional(data_->destination) : std::nullopt;
}

bool Journey::report(Travel travel, TravelReason reason) {
    if (ticket() == 0 || travel == Travel::idle || travel > Travel::unreachable) {
        return false;
    }
    data_->travel = travel;
    data_->reason = travel == Travel::unreachable && reason == TravelReason::none ? TravelReason::no_way : reason;
    return true;
}

bool Journey::set_route(std::span<const Vec3> points) {
    if (ticket() == 0 || !std::ranges::all_of(points, is_finite)) {
        return false;
    }
    // Not `assign`, because the points may be a part of the route itself.
    Array<Vec3>& route = data_->route;
    route.resize(std::max(route.size(), points.size()));
    for (std::size_t i = 0; i < points.size(); ++i) {
        route[i] = points[i];
    }
    route.resize(points.size());
    return true;
}

bool Journey::move_goal(Vec3 goal) {
    if (ticket() == 0 || !is_finite(goal)) {
        return false;
    }
    data_->destination.goal = goal;
    data_->is_goal_known = true;
    return true;
}

void Journey::draw(Canvas& canvas, Vec3 feet, Space space, std::uint64_t owner) const {
    if (ticket() == 0) {
        return;
    }
    const FloatModeScope mode;
    if (data_->is_goal_known) {
        draw_ring(canvas, in_space(data_->destination.goal, space), data_->destination.within.value_or(0), space,
                  {.kind = DrawKind::destination, .owner = owner});
    }
    if (canvas.wants(DrawKind::route)) {
        Vec3 from = feet;
        for (const Vec3 to : data_->route) {
            canvas.line(in_space(from, space), in_space(to, space), {.kind = DrawKind::route, .owner = owner});
            from = to;
        }
    }
}

}  // namespace byway
