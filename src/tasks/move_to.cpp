#include <array>

#include "byway/tasks.hpp"

namespace byway {

namespace {

/// A mover whose character has been removed gives no ticket and holds none, and that is then the better reason.
TravelReason stale_or(TravelReason reason, const Mover& mover) {
    return mover.reason() == TravelReason::stale_id ? TravelReason::stale_id : reason;
}

}  // namespace

std::string_view name(TaskStatus status) {
    constexpr std::array<std::string_view, 3> names = {"running", "succeeded", "failed"};
    const auto index = static_cast<std::size_t>(status);
    return index < names.size() ? names[index] : "unknown";
}

MoveTo MoveTo::point(Vec3 goal, const MoveOptions& options) {
    MoveTo task;
    task.destination_ = {.goal = goal, .within = options.within};
    task.refusal_ = TravelReason::none;
    task.is_graceful_ = options.graceful;
    return task;
}

MoveTo MoveTo::target(AgentId agent, const MoveOptions& options) {
    MoveTo task = point({}, options);
    task.destination_.target = agent;
    // A mover would take the null id for no target, and walk to zero.
    task.refusal_ = agent ? TravelReason::none : TravelReason::target_gone;
    return task;
}

MoveTo MoveTo::found(std::optional<Vec3> spot, const MoveOptions& options) {
    return spot ? point(*spot, options) : MoveTo();
}

TaskStatus MoveTo::tick(Mover& mover) {
    if (status_ == TaskStatus::running && !is_under_way()) {
        start(mover);
    }
    if (!is_under_way()) {
        return status_;
    }
    if (mover.ticket() != ticket_) {
        end(mover, stale_or(TravelReason::replaced, mover));
    } else if (mover.travel() == Travel::arrived) {
        end(mover, TravelReason::none);
    } else if (mover.travel() == Travel::unreachable) {
        end(mover, mover.reason() != TravelReason::none ? mover.reason() : TravelReason::no_way);
    }
    return status_;
}

TaskStatus MoveTo::interrupt(Mover& mover) {
    if (is_under_way()) {
        tick(mover);
    }
    if (status_ == TaskStatus::running && !(is_graceful_ && is_under_way())) {
        end(mover, TravelReason::replaced);
    }
    return status_;
}

void MoveTo::start(Mover& mover) {
    if (refusal_ != TravelReason::none) {
        end(mover, refusal_);
        return;
    }
    ticket_ = mover.start(destination_);
    if (ticket_ == 0) {
        end(mover, stale_or(TravelReason::bad_input, mover));
    }
}

void MoveTo::end(Mover& mover, TravelReason failure) {
    if (is_under_way() && mover.ticket() == ticket_) {
        mover.cancel();
    }
    ticket_ = 0;
    reason_ = failure;
    status_ = failure == TravelReason::none ? TaskStatus::succeeded : TaskStatus::failed;
}

}  // namespace byway
