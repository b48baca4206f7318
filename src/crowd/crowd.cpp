// The calls that change a crowd.
#include "byway/crowd.hpp"

#include "core/error.hpp"
#include "core/float_mode.hpp"
#include "crowd/crossing.hpp"
#include "crowd/crowd_data.hpp"
#include "crowd/follow.hpp"
#include "crowd/snapshot.hpp"
#include "mesh/obstacle.hpp"

namespace byway {

using namespace detail;

namespace {

constexpr std::size_t most_agents = 1 << 24;
constexpr double longest_time_step = 1;
/// A game that never steps must not fill its memory with refusals. `error` still names the last.
constexpr std::size_t most_refusals = 1024;

bool is_usable_length(std::optional<double> length) {
    return is_in_range({length.value_or(0), 0, 0}) && length.value_or(0) >= 0;
}

/// Calls `change(member)`, which returns an error or nothing.
template <typename Change>
bool change_agent(CrowdData& data, const Allocator* allocator, AgentId id, Change change) {
    const AllocatorScope scope(allocator);
    const FloatModeScope mode;
    if (!data.roster.contains(id)) {
        return data.refuse(id, TravelReason::stale_id, "there is no such agent: it has been removed, or never was");
    }
    const Result<> result = change(data.roster.member(id.index));
    return result || data.refuse(id, TravelReason::bad_input, result.error().message());
}

void define(const Member& member, const AgentDef& def) {
    Profile& profile = member.own.profile;
    if (!std::ranges::equal(def.area_costs, profile.area_costs)) {
        profile.area_costs = Array<double>(def.area_costs.begin(), def.area_costs.end());
    }
    profile.set(def);
    member.agent.traits = traits_of(def);
    member.agent.is_changed = true;
}

Result<> redefine(Roster& roster, const Member& member, const AgentDef& def) {
    if (const Result<> checked = check(def); !checked) {
        return checked;
    }
    Agent& agent = member.agent;
    const AgentDef old = member.def();
    const bool has_other_terms = def.excluded_areas != old.excluded_areas || def.radius != old.radius ||
                                 def.height != old.height || def.fast_paths != old.fast_paths ||
                                 !std::ranges::equal(def.area_costs, member.own.profile.area_costs);
    if (has_other_terms && agent.travel != Travel::idle && agent.travel != Travel::arrived) {
        cancel_inquiry(roster, member);
        agent.errand.is_stale = agent.cursor.kind != Aim::nothing;
        agent.need(Need::now);
    }
    if (def.drive != old.drive || def.base_offset != old.base_offset) {
        agent.safe = plan(agent.velocity);
        agent.is_moved = true;
    }
    if (def.turning == Turning::off) {
        agent.facing = swap_up(def.facing, roster.space);
    }
    if (!def.avoidance.enabled) {
        agent.manner.swerve = {};
        agent.manner.lane_rank = 0;
        agent.manner.pace = 1;
    }
    define(member, def);
    return {};
}

template <typename Field, typename Value>
bool set_field(CrowdData& data, const Allocator* allocator, AgentId id, Field AgentDef::* field, Value value) {
    return change_agent(data, allocator, id, [&](const Member& member) {
        AgentDef def = member.def();
        def.area_costs = member.own.profile.area_costs;
        def.facing = swap_up(member.agent.facing, data.roster.space);
        def.*field = value;
        return redefine(data.roster, member, def);
    });
}

Result<> check(const Destination& destination, AgentId id) {
    if (!destination.target && !is_in_range(destination.goal)) {
        return invalid("a destination's goal must be finite, but is ", destination.goal);
    }
    if (!is_usable_length(destination.within)) {
        return invalid("a destination's within must be finite and not negative, but is ", *destination.within);
    }
    return destination.target == id ? invalid("an agent cannot be its own target") : Result<>();
}

/// In a flat space the third number is ignored, so it must not tell goals apart.
Vec3 inward(Vec3 point, Space space) {
    return space == Space::flat ? Vec3{point.x, point.y, 0} : swap_up(point, space);
}

void send(CrowdData& data, const Member& member, Destination destination) {
    Roster& roster = data.roster;
    if (destination.target) {
        destination.goal =
            roster.contains(destination.target) ? roster.agents[destination.target.index].feet() : Vec3{};
        data.stepper.expect_targets();
    } else {
        destination.goal = inward(destination.goal, roster.space);
    }
    if (set_errand(member, destination, roster.space)) {
        cancel_inquiry(roster, member);
    }
    member.agent.errand.ticket = ++roster.last_ticket;
}

/// Vectors grow by a sixteenth, since agents are large.
template <typename T>
void add_one(Array<T>& array) {
    if (array.size() == array.capacity()) {
        array.reserve(array.size() + array.size() / 16 + 8);
    }
    array.emplace_back();
}

std::uint32_t take_slot(Roster& roster) {
    if (roster.free_slots.empty()) {
        add_one(roster.agents);
        add_one(roster.belongings);
        add_one(roster.marks);
        roster.free_slots.reserve(roster.agents.capacity());
        roster.queue.reserve(roster.agents.capacity());
        return count_of(roster.agents) - 1;
    }
    const std::uint32_t slot = roster.free_slots.back();
    roster.free_slots.pop_back();
    Belongings& own = roster.belongings[slot];
    Path route = std::move(own.route);
    PathData::reset(route);
    own = {};
    own.route = std::move(route);
    return slot;
}

std::uint32_t next_generation(Roster& roster) {
    roster.last_generation = roster.last_generation == UINT32_MAX ? 1 : roster.last_generation + 1;
    return roster.last_generation;
}

Hurdle* find_hurdle(CrowdData& data, CrowdObstacleId id) {
    Array<Hurdle>& hurdles = data.roster.hurdles;
    if (id && id.index < hurdles.size() && hurdles[id.index].generation == id.generation) {
        return &hurdles[id.index];
    }
    data.refuse({}, TravelReason::stale_id, "there is no such obstacle: it has been removed, or never was");
    return nullptr;
}

Result<> check_change(const ObstacleDef& before, const ObstacleDef& def) {
    const Result<> checked = check_hurdle(def);
    return checked ? check_shape_is_meant(def, before) : checked;
}

bool step_crowd(CrowdData& data, const NavMesh* mesh, double seconds, const Jobs& jobs) {
    const FloatModeScope mode;
    const bool is_usable = seconds >= 0 && seconds <= longest_time_step;
    if (!is_usable) {
        data.refuse({}, TravelReason::bad_input,
                    join("a step must be from 0 to ", longest_time_step, " seconds, but is ", seconds));
    }
    data.events.assign(data.refusals.begin(), data.refusals.end());
    data.refusals.clear();
    // So short a time moves nothing, and dividing by it could overflow.
    constexpr double shortest = 1e-9;
    data.stats = is_usable ? data.stepper.step(data.roster, mesh, seconds < shortest ? 0 : seconds, jobs, data.events)
                           : CrowdStats();
    return is_usable;
}

}  // namespace

bool CrowdData::refuse(AgentId id, TravelReason reason, std::string_view message) {
    error = message;
    if (refusals.size() < most_refusals) {
        Event& event = refusals.emplace_back(Event{.kind = EventKind::refused, .reason = reason, .agent = id});
        if (roster.contains(id)) {
            event.user_data = roster.belongings[id.index].profile.def().user_data;
            event.position = swap_up(roster.agents[id.index].position, roster.space);
        }
    }
    return false;
}

void CrowdData::replace(Roster&& other) {
    roster = std::move(other);
    stepper.forget();
    events.clear();
    refusals.clear();
    stats = {};
}

Crowd::Crowd(const CrowdDef& def) : allocator_(def.allocator) {
    set_search_budget(def.search_budget);
    set_gravity(def.gravity);
    if (def.space <= Space::flat) {
        data().roster.space = def.space;
    } else {
        data().refuse({}, TravelReason::bad_input, "a crowd's space is not a known one");
    }
}

Crowd::Crowd(const Crowd& other) : allocator_(other.allocator_) { *this = other; }

Crowd::Crowd(Crowd&& other) noexcept : allocator_(other.allocator_), data_(std::exchange(other.data_, nullptr)) {}

Crowd& Crowd::operator=(const Crowd& other) {
    if (this != &other) {
        const AllocatorScope scope(allocator_);
        const Roster empty;
        const Roster& source = other.data_ != nullptr ? other.data_->roster : empty;
        Roster roster = std::move(data().roster);
        // Element by element, which uses the memory that is there, and keeps to this crowd's allocator.
        roster.belongings.resize(source.belongings.size());
        roster = source;
        data().replace(std::move(roster));
    }
    return *this;
}

Crowd& Crowd::operator=(Crowd&& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(data_, other.data_);
    return *this;
}

Crowd::~Crowd() { destroy(allocator_, data_); }

CrowdData& Crowd::data() {
    if (data_ == nullptr) {
        data_ = create<CrowdData>(allocator_);
    }
    return *data_;
}

AgentId Crowd::add(const AgentDef& def) {
    const AllocatorScope scope(allocator_);
    const FloatModeScope mode;
    Roster& roster = data().roster;
    const bool is_full = roster.free_slots.empty() && roster.agents.size() == most_agents;
    if (const Result<> checked = is_full ? invalid("a crowd holds up to ", most_agents, " agents") : check(def);
        !checked) {
        data().refuse({}, TravelReason::bad_input, checked.error().message());
        return {};
    }
    const Member member = roster.member(take_slot(roster));
    member.agent.generation = next_generation(roster);
    member.agent.position = inward(def.position, roster.space);
    member.agent.facing = inward(def.facing, roster.space);
    member.own.home = plan(member.agent.position);
    define(member, def);
    return {member.slot, member.agent.generation};
}

bool Crowd::remove(AgentId id) {
    return change_agent(data(), allocator_, id, [&](const Member& member) {
        remove_agent(data().roster, member.slot);
        return Result<>();
    });
}

bool Crowd::set(AgentId id, const AgentDef& def) {
    return change_agent(data(), allocator_, id,
                        [&](const Member& member) { return redefine(data().roster, member, def); });
}

bool Crowd::set_speed(AgentId id, double speed) { return set_field(data(), allocator_, id, &AgentDef::speed, speed); }

bool Crowd::set_throttle(AgentId id, double throttle) {
    return set_field(data(), allocator_, id, &AgentDef::throttle, throttle);
}

bool Crowd::set_excluded_areas(AgentId id, std::uint64_t areas) {
    return set_field(data(), allocator_, id, &AgentDef::excluded_areas, areas);
}

bool Crowd::set_drive(AgentId id, Drive drive) { return set_field(data(), allocator_, id, &AgentDef::drive, drive); }

bool Crowd::set_destination(AgentId id, const Destination& destination) {
    return change_agent(data(), allocator_, id, [&](const Member& member) {
        Result<> checked = check(destination, id);
        if (checked) {
            send(data(), member, destination);
        }
        return checked;
    });
}

bool Crowd::repath(AgentId id) {
    return change_agent(data(), allocator_, id, [&](const Member& member) {
        // A search that is under way is left to end, so that calling this on every tick starves nobody.
        if (member.agent.travel != Travel::idle && member.agent.travel != Travel::arrived) {
            member.agent.need(Need::soon);
        }
        return Result<>();
    });
}

bool Crowd::clear_destination(AgentId id) {
    return change_agent(data(), allocator_, id, [&](const Member& member) {
        cancel_inquiry(data().roster, member);
        clear_errand(member);
        return Result<>();
    });
}

bool Crowd::set_path(AgentId id, const Path& path, std::optional<double> within) {
    return change_agent(data(), allocator_, id, [&](const Member& member) -> Result<> {
        if (path.corners().empty()) {
            return invalid("the path has no corners: ", describe(path.reason()));
        }
        const Destination destination = {.goal = path.corners().back(), .within = within};
        if (Result<> checked = check(destination, id); !checked) {
            return checked;
        }
        clear_errand(member);
        send(data(), member, destination);
        member.own.route = path;
        member.agent.errand.is_given = true;
        return {};
    });
}

bool Crowd::set_wanted_velocity(AgentId id, std::optional<Vec3> velocity) {
    return change_agent(data(), allocator_, id, [&](const Member& member) -> Result<> {
        if (!is_in_range(velocity.value_or(Vec3{}))) {
            return invalid("a wanted velocity must be finite, but is ", *velocity);
        }
        if (std::exchange(member.agent.has_own_wish, velocity.has_value()) && !velocity) {
            settle_home(member);
        }
        member.own.own_wish = inward(velocity.value_or(Vec3{}), data().roster.space);
        return {};
    });
}

bool Crowd::stop(AgentId id) {
    return change_agent(data(), allocator_, id, [](const Member& member) {
        member.agent.is_stopped = true;
        return Result<>();
    });
}

bool Crowd::resume(AgentId id) {
    return change_agent(data(), allocator_, id, [](const Member& member) {
        member.agent.is_stopped = false;
        return Result<>();
    });
}

bool Crowd::set_body(AgentId id, Vec3 position, Vec3 velocity) {
    return change_agent(data(), allocator_, id, [&](const Member& member) -> Result<> {
        if (!is_in_range(position) || !is_in_range(velocity)) {
            return invalid("a body's position and velocity must be finite, but are ", position, " and ", velocity);
        }
        Agent& agent = member.agent;
        const Vec2 anchor = agent.anchor();
        agent.position = inward(position, data().roster.space);
        agent.velocity = inward(velocity, data().roster.space);
        agent.foothold.offset = agent.foothold ? plan(agent.position) - anchor : Vec2{};
        agent.is_moved = true;
        agent.lag = 0;
        if (agent.traits.drive == Drive::crowd) {
            agent.safe = plan(agent.velocity);
        }
        return {};
    });
}

bool Crowd::warp(AgentId id, Vec3 position) {
    return change_agent(data(), allocator_, id, [&](const Member& member) -> Result<> {
        if (!is_in_range(position)) {
            return invalid("an agent's position must be finite, but is ", position);
        }
        Agent& agent = member.agent;
        if (agent.footing == Footing::link) {
            member.tell(EventKind::link_left);
        }
        cancel_inquiry(data().roster, member);
        agent.position = inward(position, data().roster.space);
        agent.velocity = {};
        agent.safe = {};
        agent.lag = 0;
        agent.footing = Footing::unplaced;
        agent.trouble = TravelReason::none;
        agent.foothold = {};
        agent.manner = {};
        member.own.home = plan(agent.position);
        if (agent.travel != Travel::idle && agent.reason != TravelReason::target_gone) {
            start_afresh(member);
        }
        return {};
    });
}

bool Crowd::finish_link(AgentId id) {
    return change_agent(data(), allocator_, id, [](const Member& member) -> Result<> {
        if (member.agent.footing != Footing::link) {
            return invalid("finish_link was called for an agent that is not on a link");
        }
        leave_link(member);
        return {};
    });
}

CrowdObstacleId Crowd::add_obstacle(const ObstacleDef& def) {
    const AllocatorScope scope(allocator_);
    if (const Result<> checked = check_change({}, def); !checked) {
        data().refuse({}, TravelReason::bad_input, checked.error().message());
        return {};
    }
    Array<Hurdle>& hurdles = data().roster.hurdles;
    const auto index =
        static_cast<std::uint32_t>(std::ranges::find(hurdles, 0U, &Hurdle::generation) - hurdles.begin());
    Hurdle& hurdle = index < hurdles.size() ? hurdles[index] : hurdles.emplace_back();
    hurdle.generation = next_generation(data().roster);
    hurdle.define(def);
    hurdle.last_position = def.position;
    hurdle.last_yaw = def.yaw;
    return {index, hurdle.generation};
}

bool Crowd::set_obstacle(CrowdObstacleId id, const ObstacleDef& def) {
    Hurdle* hurdle = find_hurdle(data(), id);
    if (hurdle == nullptr) {
        return false;
    }
    if (const Result<> checked = check_change(hurdle->def, def); !checked) {
        return data().refuse({}, TravelReason::bad_input, checked.error().message());
    }
    hurdle->define(def);
    return true;
}

bool Crowd::remove_obstacle(CrowdObstacleId id) {
    const AllocatorScope scope(allocator_);
    Hurdle* hurdle = find_hurdle(data(), id);
    if (hurdle != nullptr) {
        *hurdle = {};
    }
    return hurdle != nullptr;
}

void Crowd::set_search_budget(std::uint64_t expansions) { data().roster.search_budget = expansions; }

bool Crowd::set_gravity(double gravity) {
    if (!is_usable_length(gravity)) {
        return data().refuse({}, TravelReason::bad_input,
                             join("gravity must be finite and not negative, but is ", gravity));
    }
    data().roster.gravity = gravity;
    return true;
}

bool Crowd::step(const NavMesh& mesh, double seconds, const Jobs& jobs) {
    const AllocatorScope scope(allocator_);
    return step_crowd(data(), &mesh, seconds, jobs);
}

bool Crowd::step(double seconds, const Jobs& jobs) {
    const AllocatorScope scope(allocator_);
    return step_crowd(data(), nullptr, seconds, jobs);
}

Result<> Crowd::restore(std::span<const std::byte> bytes) {
    const AllocatorScope scope(allocator_);
    const FloatModeScope mode;
    Result<Roster> roster = read_snapshot(bytes);
    if (!roster) {
        return roster.error();
    }
    data().replace(std::move(*roster));
    return {};
}

std::uint64_t AgentMover::start(const Destination& destination) {
    crowd_->data().roster.departures.forget(agent_);
    const bool is_sent = change_agent(crowd_->data(), crowd_->allocator_, agent_, [&](const Member& member) {
        Result<> checked = check(destination, agent_);
        if (checked) {
            clear_errand(member);
            send(crowd_->data(), member, destination);
            member.agent.errand.ticket |= awaited_by_task;
        }
        return checked;
    });
    return is_sent ? ticket() : 0;
}

void AgentMover::cancel() {
    crowd_->data().roster.departures.forget(agent_);
    if (crowd_->contains(agent_)) {
        crowd_->clear_destination(agent_);
    }
}

}  // namespace byway
