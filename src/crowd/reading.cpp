// The calls that only read a crowd.
#include <cstring>

#include "core/float_mode.hpp"
#include "crowd/crowd_data.hpp"
#include "crowd/snapshot.hpp"
#include "tasks/ring.hpp"

namespace byway {

using namespace detail;

namespace {

/// Null for a stale id.
const Agent* find_agent(const CrowdData* data, AgentId id) {
    return data != nullptr && data->roster.contains(id) ? &data->roster.agents[id.index] : nullptr;
}

/// Of an agent that has been removed on arrival, until its task has heard of that. Otherwise 0.
std::uint64_t parting_ticket(const CrowdData* data, AgentId id) {
    return data != nullptr ? data->roster.departures.ticket_of(id) : 0;
}

std::span<const Vec3> corners_ahead(const Agent& agent, const Belongings& own) {
    const bool has_route = agent.travel == Travel::moving && agent.cursor.kind != Aim::nothing;
    return has_route ? own.route.corners().subspan(agent.cursor.next) : std::span<const Vec3>();
}

/// A step may carry it past a corner, which it notices only in the next.
double remaining_distance(const Agent& agent, std::span<const Vec3> ahead, Space space) {
    const Cursor& cursor = agent.cursor;
    const Vec2 from_aim = agent.anchor() - cursor.aim;
    if (cursor.kind != Aim::corner || dot(from_aim, cursor.inward) <= 0 || length(from_aim) > 2 * agent.traits.radius) {
        return agent.remaining();
    }
    const Vec2 leg = plan(swap_up(ahead[1], space)) - cursor.aim;
    return std::max(cursor.beyond - length(leg), 0.0) + length(leg - from_aim);
}

void draw_errand(Canvas& canvas, const Agent& agent, const Belongings& own, Space space) {
    const std::uint64_t owner = own.profile.def().user_data;
    if (agent.travel != Travel::idle) {
        draw_ring(canvas, swap_up(agent.errand.goal, space), agent.errand.reach(), space,
                  {DrawKind::destination, 0, owner});
    }
    const std::span<const Vec3> ahead = corners_ahead(agent, own);
    Vec3 from = swap_up(agent.feet(), space);
    for (std::uint32_t i = 0; i < ahead.size(); ++i) {
        const bool is_link = std::ranges::count(own.route.links(), agent.cursor.next + i, &PathLink::landing) > 0;
        if (const DrawKind kind = is_link ? DrawKind::route_link : DrawKind::route; canvas.wants(kind)) {
            canvas.line(from, ahead[i], {kind, 0, owner});
        }
        from = ahead[i];
    }
    if (!ahead.empty() && canvas.wants(DrawKind::steering_target)) {
        canvas.point(ahead.front(), {DrawKind::steering_target, 0, owner});
    }
}

void draw_hurdle(Canvas& canvas, const Hurdle& hurdle, Space space) {
    const ObstacleDef def = hurdle.whole_def();
    const DrawTag tag = {DrawKind::obstacle, 0, def.user_data};
    const Vec3 middle = swap_up(def.position, space);
    const double bottom = space == Space::flat ? 0 : middle.z - height_of(def, space) / 2;
    if (def.shape == ObstacleShape::cylinder) {
        draw_ring(canvas, swap_up(at_height(plan(middle), bottom), space), def.radius, space, tag);
    }
    Array<Vec2> corners;
    find_corners(def, space, corners);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        canvas.line(swap_up(at_height(corners[i], bottom), space),
                    swap_up(at_height(corners[(i + 1) % corners.size()], bottom), space), tag);
    }
}

}  // namespace

std::string_view name(EventKind kind) {
    constexpr std::array<std::string_view, 13> names = {
        "refused", "path_changed", "waypoint", "link_entered", "link_left", "arrived", "finished",
        "blocked", "fell",         "landed",   "displaced",    "stranded",  "removed"};
    const auto index = static_cast<std::size_t>(kind);
    return index < names.size() ? names[index] : "unknown";
}

std::string_view name(Footing footing) {
    constexpr std::array<std::string_view, 5> names = {"unplaced", "mesh", "link", "off_mesh", "falling"};
    const auto index = static_cast<std::size_t>(footing);
    return index < names.size() ? names[index] : "unknown";
}

std::span<const Event> Crowd::events() const { return data_ != nullptr ? data_->events : std::span<const Event>(); }
CrowdStats Crowd::stats() const { return data_ != nullptr ? data_->stats : CrowdStats(); }
std::string_view Crowd::error() const { return data_ != nullptr ? data_->error.c_str() : ""; }
bool Crowd::contains(AgentId id) const { return find_agent(data_, id) != nullptr; }

std::size_t Crowd::agents(std::span<AgentId> ids) const {
    if (data_ == nullptr) {
        return 0;
    }
    const Roster& roster = data_->roster;
    std::size_t written = 0;
    for (std::uint32_t slot = 0; slot < roster.agents.size() && written < ids.size(); ++slot) {
        if (roster.agents[slot].generation != 0) {
            ids[written++] = {slot, roster.agents[slot].generation};
        }
    }
    return roster.agents.size() - roster.free_slots.size();
}

std::optional<AgentState> Crowd::state(AgentId id) const {
    const Agent* agent = find_agent(data_, id);
    if (agent == nullptr) {
        return std::nullopt;
    }
    const FloatModeScope mode;
    const Belongings& own = data_->roster.belongings[id.index];
    const Errand& errand = agent->errand;
    const auto outward = [&](Vec3 point) { return swap_up(point, data_->roster.space); };
    const std::span<const Vec3> ahead = corners_ahead(*agent, own);
    const bool is_moving = agent->travel == Travel::moving;
    const double straight = is_moving ? length(plan(errand.goal - agent->position)) : 0;
    const double speed = own.profile.def().speed.value_or(3.5 * own.profile.scale());
    const bool is_on_link = agent->footing == Footing::link;
    return AgentState{
        .position = outward(agent->position),
        .velocity = outward(agent->velocity),
        .facing = outward(agent->facing),
        .travel = agent->travel,
        .reason = agent->reason,
        .footing = agent->footing,
        .steering_target = ahead.empty() ? outward(agent->feet()) : ahead.front(),
        .final_position = ahead.empty() ? outward(agent->feet()) : ahead.back(),
        .remaining_distance = ahead.empty() ? straight : remaining_distance(*agent, ahead, data_->roster.space),
        .wanted_velocity = outward(at_height(agent->wanted, 0)),
        .safe_velocity = outward(at_height(agent->safe, 0)),
        .input = outward(at_height(speed > 0 ? no_longer_than(agent->safe * (1 / speed), 1) : Vec2{}, 0)),
        .is_reachable = agent->travel == Travel::arrived || (!ahead.empty() && errand.shortfall == TravelReason::none),
        .is_finished = !is_moving,
        .is_pending = errand.need != Need::nothing && (errand.is_queued || errand.need == Need::now) &&
                      agent->trouble == TravelReason::none,
        .is_stale = errand.is_stale,
        .is_blocked = agent->manner.is_blocked,
        .is_stopped = agent->is_stopped,
        .link = is_on_link ? own.crossing.link : LinkId(),
        .link_from = is_on_link ? outward(own.crossing.from) : Vec3(),
        .link_to = is_on_link ? outward(own.crossing.to) : Vec3(),
        .user_data = own.profile.def().user_data,
    };
}

std::optional<AgentDef> Crowd::def(AgentId id) const {
    const Agent* agent = find_agent(data_, id);
    if (agent == nullptr) {
        return std::nullopt;
    }
    const Profile& profile = data_->roster.belongings[id.index].profile;
    AgentDef def = profile.def();
    def.position = swap_up(agent->position, data_->roster.space);
    def.facing = swap_up(agent->facing, data_->roster.space);
    def.area_costs = profile.area_costs;
    return def;
}

std::optional<Destination> Crowd::destination(AgentId id) const {
    const Agent* agent = find_agent(data_, id);
    if (agent == nullptr || agent->travel == Travel::idle) {
        return std::nullopt;
    }
    const Errand& errand = agent->errand;
    return Destination{swap_up(errand.goal, data_->roster.space), errand.target,
                       errand.has_own_within ? std::optional(errand.within) : std::nullopt};
}

std::optional<Vec3> Crowd::position(AgentId id) const {
    const Agent* agent = find_agent(data_, id);
    return agent != nullptr ? std::optional(swap_up(agent->position, data_->roster.space)) : std::nullopt;
}

Travel Crowd::travel(AgentId id) const {
    const Agent* agent = find_agent(data_, id);
    return agent != nullptr ? agent->travel : Travel::idle;
}

std::span<const Vec3> Crowd::route(AgentId id) const {
    const Agent* agent = find_agent(data_, id);
    return agent != nullptr ? corners_ahead(*agent, data_->roster.belongings[id.index]) : std::span<const Vec3>();
}

std::size_t Crowd::save(std::span<std::byte> buffer) const {
    const AllocatorScope scope(allocator_);
    const ByteWriter writer = data_ != nullptr ? write_snapshot(data_->roster) : write_snapshot({});
    if (buffer.size() >= writer.bytes().size()) {
        std::memcpy(buffer.data(), writer.bytes().data(), writer.bytes().size());
    }
    return writer.bytes().size();
}

std::uint64_t Crowd::hash() const { return data_ != nullptr ? hash_state(data_->roster) : hash_state({}); }

void Crowd::draw(Canvas& canvas) const {
    if (data_ == nullptr) {
        return;
    }
    const AllocatorScope scope(allocator_);
    const FloatModeScope mode;
    const Roster& roster = data_->roster;
    for (std::size_t slot = 0; slot < roster.agents.size(); ++slot) {
        const Agent& agent = roster.agents[slot];
        if (agent.generation == 0) {
            continue;
        }
        draw_errand(canvas, agent, roster.belongings[slot], roster.space);
        if (const DrawTag tag = {DrawKind::agent, 0, roster.belongings[slot].profile.def().user_data};
            canvas.wants(tag.kind)) {
            const Vec3 feet = swap_up(agent.feet(), roster.space);
            draw_ring(canvas, feet, agent.traits.radius, roster.space, tag);
            canvas.line(feet, feet + swap_up(agent.facing, roster.space) * agent.traits.radius, tag);
        }
    }
    for (const Hurdle& hurdle : roster.hurdles) {
        if (hurdle.generation != 0 && canvas.wants(DrawKind::obstacle)) {
            draw_hurdle(canvas, hurdle, roster.space);
        }
    }
}

std::uint64_t AgentMover::ticket() const {
    const Agent* agent = find_agent(crowd_->data_, agent_);
    return agent != nullptr ? agent->errand.ticket : parting_ticket(crowd_->data_, agent_);
}

Travel AgentMover::travel() const {
    return crowd_->contains(agent_) || ticket() == 0 ? crowd_->travel(agent_) : Travel::arrived;
}

TravelReason AgentMover::reason() const {
    const Agent* agent = find_agent(crowd_->data_, agent_);
    if (agent != nullptr) {
        return agent->reason;
    }
    return ticket() != 0 ? TravelReason::none : TravelReason::stale_id;
}

std::span<const Vec3> AgentMover::route() const { return crowd_->route(agent_); }

}  // namespace byway
