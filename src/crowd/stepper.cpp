#include "crowd/stepper.hpp"

#include <functional>
#include <numeric>

#include "core/parallel.hpp"
#include "crowd/crossing.hpp"
#include "crowd/moving.hpp"

namespace byway::detail {
namespace {

/// A longer step is made in parts, because contacts settle by one agent in each.
constexpr double longest_step = 1.0 / 16;
/// Threads take this many agents at a time. Fewer are not worth waking one for.
constexpr std::size_t batch = 256;

/// Calls `visit(slot)` in order for the agents that have any of some marks.
template <typename Visit>
void for_each_marked(const Roster& roster, unsigned wanted, Visit visit) {
    // Few have any, so they are skipped in groups.
    constexpr std::uint32_t group = 16;
    const std::uint32_t count = count_of(roster.marks);
    for (std::uint32_t first = 0; first < count; first += group) {
        const std::uint16_t* marks = &roster.marks[first];
        if (count - first >= group &&
            (std::accumulate(marks, marks + group, std::uint16_t{0}, std::bit_or<std::uint16_t>()) & wanted) == 0) {
            continue;
        }
        for (std::uint32_t slot = first; slot < std::min(first + group, count); ++slot) {
            if ((roster.marks[slot] & wanted) != 0) {
                visit(slot);
            }
        }
    }
}

/// Agents keep their points in the library's axes, so these turn when the up axis does.
void change_space(Roster& roster, Space space) {
    const auto convert = [&](Vec3& point) { point = swap_up(swap_up(point, roster.space), space); };
    for (std::uint32_t slot = 0; slot < roster.agents.size(); ++slot) {
        const Member member = roster.member(slot);
        Agent& agent = member.agent;
        for (Vec3* point :
             {&agent.position, &agent.velocity, &agent.facing, &agent.errand.goal, &member.own.own_wish}) {
            convert(*point);
        }
        member.own.home = plan(agent.position);
        agent.errand.goal.z = space == Space::flat ? 0 : agent.errand.goal.z;
        if (agent.footing == Footing::link) {
            member.tell(EventKind::link_left);
        }
        agent.footing = Footing::unplaced;
        agent.foothold = {};
        if (agent.travel != Travel::idle) {
            agent.errand.key = key_of(agent.errand);
        }
        if (agent.cursor.kind != Aim::nothing) {
            drop_route(member);
            agent.need(Need::now);
        }
    }
    roster.inquiry = {};
    roster.space = space;
}

void advance_clock(Roster& roster, World& world) {
    const auto beat_at = [](double time) {
        return static_cast<std::int64_t>(std::floor(time * beats_per_second + 0.5));
    };
    const std::int64_t first = beat_at(roster.time);
    roster.time += world.seconds;
    world.beat = beat_at(roster.time);
    world.turns = 0;
    for (std::int64_t beat = first; beat < world.beat; ++beat) {
        world.turns |= 1U << beat % beats_per_look;
    }
}

Event event_of(const Member& member, EventKind kind, Space space) {
    const Agent& agent = member.agent;
    Event event = {.kind = kind,
                   .agent = {member.slot, agent.generation},
                   .user_data = member.def().user_data,
                   .position = kind == EventKind::waypoint ? member.own.passed : swap_up(agent.position, space)};
    if (kind == EventKind::link_entered || kind == EventKind::link_left) {
        event.link = member.own.crossing.link;
        event.link_user_data = member.own.crossing.user_data;
    } else if (kind == EventKind::finished) {
        event.reason = agent.reason;
    } else if (kind == EventKind::fell || kind == EventKind::stranded) {
        event.reason = agent.trouble;
    } else if (kind == EventKind::blocked) {
        event.reason = TravelReason::blocked;
    }
    return event;
}

void collect_events(Roster& roster, Array<Event>& events) {
    // The order in which they can happen to one agent in one step.
    constexpr std::array order = {EventKind::link_left,    EventKind::displaced, EventKind::stranded,
                                  EventKind::path_changed, EventKind::waypoint,  EventKind::link_entered,
                                  EventKind::fell,         EventKind::landed,    EventKind::blocked,
                                  EventKind::arrived,      EventKind::finished,  EventKind::removed};
    for_each_marked(roster, ~0U, [&](std::uint32_t slot) {
        const unsigned marks = std::exchange(roster.marks[slot], 0);
        for (const EventKind kind : order) {
            if ((marks >> static_cast<unsigned>(kind) & 1) != 0) {
                events.push_back(event_of(roster.member(slot), kind, roster.space));
            }
        }
        if ((marks >> static_cast<unsigned>(EventKind::removed) & 1) != 0) {
            note_departure(roster, slot);
            remove_agent(roster, slot);
        }
    });
}

void queue_searches(Roster& roster) {
    for_each_marked(roster, wants_search, [&](std::uint32_t slot) {
        roster.marks[slot] ^= wants_search;
        roster.agents[slot].errand.is_queued = true;
        roster.queue.push_back({slot, roster.agents[slot].generation});
    });
}

}  // namespace

void remove_agent(Roster& roster, std::uint32_t slot) {
    roster.agents[slot] = {};
    roster.marks[slot] = 0;
    roster.free_slots.push_back(slot);
}

/// Calls `visit(run, worker)` for runs that make up the indices below a count, on any thread.
template <typename Visit>
void Stepper::for_each_batch(std::size_t count, const Jobs& jobs, const Visit& visit) {
    const std::size_t helpers = std::min(workers_in(jobs), (std::max<std::size_t>(count, 1) - 1) / batch);
    workers_.resize(std::max(workers_.size(), helpers + 1));
    std::atomic<std::size_t> next_worker = 0;
    std::atomic<std::size_t> next = 0;
    run_on_workers(jobs, helpers, [&](bool /*is_caller*/) {
        Worker& worker = workers_[next_worker++];
        for (std::size_t first = next.fetch_add(batch); first < count; first = next.fetch_add(batch)) {
            visit(Run{static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(std::min(batch, count - first))},
                  worker);
        }
    });
}

void Stepper::forget() {
    knows_mesh_ = false;
    may_have_targets_ = true;
    planner_.forget();
}

World Stepper::open_world(Roster& roster, const NavMesh* mesh) {
    const MeshData* data = mesh != nullptr ? MeshData::of(*mesh) : nullptr;
    const bool is_new = !knows_mesh_ || data != MeshData::of(mesh_);
    knows_mesh_ = mesh != nullptr;
    if (is_new) {
        mesh_ = mesh != nullptr ? *mesh : NavMesh();
        fingerprint_ = fingerprint_of(mesh_);
    }
    if (data != nullptr && mesh->space() != roster.space) {
        change_space(roster, mesh->space());
    }
    return {.mesh = mesh,
            .data = data,
            .fingerprint = fingerprint_,
            .is_new = is_new,
            .space = roster.space,
            .gravity = roster.gravity};
}

void Stepper::track_targets(Roster& roster) {
    if (!std::exchange(may_have_targets_, false)) {
        return;
    }
    for (std::uint32_t slot = 0; slot < roster.agents.size(); ++slot) {
        const Member member = roster.member(slot);
        Errand& errand = member.agent.errand;
        if (!errand.target || member.agent.reason == TravelReason::target_gone) {
            continue;
        }
        may_have_targets_ = true;
        if (!roster.contains(errand.target)) {
            drop_route(member);
            finish(member, TravelReason::target_gone);
            continue;
        }
        // It cannot come nearer than touching.
        const Agent& target = roster.agents[errand.target.index];
        const bool collide = member.agent.traits.avoids && target.traits.avoids;
        errand.touching = collide ? 1.125 * (member.agent.traits.body_radius + target.traits.body_radius) : 0;
        if (move_goal(member, target.feet(), roster.space)) {
            cancel_inquiry(roster, member);
        }
    }
}

void Stepper::prepare(Roster& roster, const World& world, const Jobs& jobs) {
    bodies_.resize(roster.agents.size());
    for (Worker& worker : workers_) {
        worker.census = {};
    }
    for_each_batch(roster.agents.size(), jobs, [&](Run slots, Worker& worker) {
        worker.census.add(prepare_agents(roster, world, slots, bodies_, false));
    });
}

/// Lists the piles, and adds the bodies of landings and obstacles.
BodyCensus Stepper::survey(Roster& roster, const World& world) {
    piles_.clear(roster.agents.capacity());
    for_each_marked(roster, joins_pile | claims_landing, [&](std::uint32_t slot) {
        const bool claims = (roster.marks[slot] & claims_landing) != 0;
        roster.marks[slot] &= static_cast<std::uint16_t>(~(joins_pile | claims_landing));
        if (const Body& body = bodies_[slot]; body.pile != 0 && body.kind != BodyKind::absent) {
            piles_.add(body);
        }
        if (const std::optional<Vec3> landing = claims ? landing_of(roster.member(slot), world) : std::nullopt) {
            bodies_.push_back(landing_body(bodies_[slot], roster.agents[slot], *landing, world));
        }
    });
    piles_.find_inner_piles(bodies_);
    for (Hurdle& hurdle : roster.hurdles) {
        if (hurdle.generation != 0) {
            hurdle.show(world, corners_, bodies_);
        }
    }
    BodyCensus census;
    for (const Worker& worker : workers_) {
        census.add(worker.census);
    }
    census.extent.add(BodyExtent::of(std::span(bodies_).subspan(roster.agents.size())));
    return census;
}

void Stepper::list_seniors(const BodyCensus& census, bool has_hurdles) {
    seniors_.clear();
    if (census.highest_priority > census.lowest_priority || has_hurdles) {
        for (const Body& body : bodies_) {
            const bool moves = !is_zero(body.wanted) || (body.is_firm && !is_zero(body.velocity));
            if (body.kind != BodyKind::absent && moves && (body.is_firm || body.priority > census.lowest_priority)) {
                seniors_.push_back(body);
            }
        }
    }
    senior_grid_.build(seniors_, BodyExtent::of(seniors_));
}

void Stepper::move(Roster& roster, const World& world, const Jobs& jobs) {
    const BodyCensus census = survey(roster, world);
    list_seniors(census, !roster.hurdles.empty());
    grid_.build(bodies_, census.extent);
    const Surroundings around = {world, bodies_, grid_, senior_grid_, piles_, census.fastest * world.seconds};
    for_each_batch(bodies_.size(), jobs,
                   [&](Run places, Worker& worker) { move_agents(roster, around, places, worker.scratch); });
}

CrowdStats Stepper::step(Roster& roster, const NavMesh* mesh, double seconds, const Jobs& jobs, Array<Event>& events) {
    World world = open_world(roster, mesh);
    const int parts = std::max(static_cast<int>(std::ceil(seconds / longest_step)), 1);
    world.seconds = seconds / parts;
    world.whole_seconds = seconds;
    CrowdStats stats;
    for (int part = 0; part < parts; ++part) {
        world.is_last_part = part + 1 == parts;
        advance_clock(roster, world);
        track_targets(roster);
        prepare(roster, world, jobs);
        world.is_new = false;
        queue_searches(roster);
        stats = planner_.plan(roster, world, bodies_, stats);
        for (const std::uint32_t slot : planner_.served()) {
            prepare_agents(roster, world, {slot, 1}, bodies_, true);
        }
        if (seconds > 0) {
            move(roster, world, jobs);
        }
        collect_events(roster, events);
    }
    return stats;
}

}  // namespace byway::detail
