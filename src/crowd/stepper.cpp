#include "crowd/stepper.hpp"

#include "core/parallel.hpp"
#include "crowd/contacts.hpp"
#include "crowd/crossing.hpp"
#include "crowd/follow.hpp"
#include "crowd/footing.hpp"
#include "crowd/steer.hpp"

namespace byway::detail {
namespace {

/// A longer step is made in parts, because contacts settle by one agent in each.
constexpr double longest_step = 1.0 / 16;
/// Threads take this many agents at a time. Fewer are not worth waking one for.
constexpr std::size_t batch = 256;

/// How many agents ahead of the one at hand a pass asks for memory.
constexpr std::size_t fetch_ahead = 3;

template <typename T>
void prefetch_all(const T& object) {
    constexpr std::size_t cache_line = 64;
    for (std::size_t offset = 0; offset < sizeof(T); offset += cache_line) {
        prefetch(reinterpret_cast<const char*>(&object) + offset);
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

void move_one(const Member& member, const Surroundings& around, Scratch& scratch) {
    Agent& agent = member.agent;
    const World& world = around.world;
    const Body& body = around.bodies[member.slot];
    Hindrance hindrance;
    if (agent.footing == Footing::link) {
        cross_link(member, world);
    } else if (agent.trouble != TravelReason::none && (agent.traits.drive == Drive::crowd || agent.size >= 0)) {
        agent.safe = {};
    } else if (is_ready_to_cross(agent) &&
               (body.kind == BodyKind::absent ||
                is_landing_clear(landing_body(body, agent, *landing_of(member, world), world), around, scratch,
                                 hindrance))) {
        enter_link(member, world);
    } else {
        if (world.looks(member.slot) && body.kind != BodyKind::absent) {
            steer(member, around, scratch);
        }
        move_among_others(member, around, scratch, hindrance);
    }
    if (agent.traits.turning == Turning::follows) {
        turn_to_follow(agent, world);
    }
    const Vec2 velocity = plan(agent.velocity);
    const bool stands = dot(velocity, velocity) <= 1e-4 * agent.traits.radius * agent.traits.radius;
    agent.manner.still = stands ? agent.manner.still + static_cast<float>(world.seconds) : 0;
    judge_errand(member, world, around.piles, hindrance);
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
    for (std::uint32_t slot = 0; slot < roster.marks.size(); ++slot) {
        const unsigned marks = std::exchange(roster.marks[slot], 0) & ~unsigned{claims_landing};
        if (marks == 0) {
            continue;
        }
        for (const EventKind kind : order) {
            if ((marks >> static_cast<unsigned>(kind) & 1) != 0) {
                events.push_back(event_of(roster.member(slot), kind, roster.space));
            }
        }
        if ((marks >> static_cast<unsigned>(EventKind::removed) & 1) != 0) {
            note_departure(roster, slot);
            remove_agent(roster, slot);
        }
    }
}

void queue_searches(Roster& roster) {
    for (std::uint32_t slot = 0; slot < roster.marks.size(); ++slot) {
        if ((roster.marks[slot] & wants_search) != 0) {
            roster.marks[slot] ^= wants_search;
            roster.agents[slot].errand.is_queued = true;
            roster.queue.push_back({slot, roster.agents[slot].generation});
        }
    }
}

}  // namespace

void remove_agent(Roster& roster, std::uint32_t slot) {
    roster.agents[slot] = {};
    roster.marks[slot] = 0;
    roster.free_slots.push_back(slot);
}

/// Calls `visit(index, scratch)`, on any thread.
template <typename Visit>
void Stepper::for_each_below(std::size_t count, const Jobs& jobs, const Visit& visit) {
    const std::size_t helpers = std::min(workers_in(jobs), (std::max<std::size_t>(count, 1) - 1) / batch);
    scratches_.resize(std::max(scratches_.size(), helpers + 1));
    std::atomic<std::size_t> next_scratch = 0;
    std::atomic<std::size_t> next = 0;
    run_on_workers(jobs, helpers, [&](bool /*is_caller*/) {
        Scratch& scratch = scratches_[next_scratch++];
        for (std::size_t first = next.fetch_add(batch); first < count; first = next.fetch_add(batch)) {
            for (std::size_t index = first; index < std::min(first + batch, count); ++index) {
                visit(static_cast<std::uint32_t>(index), scratch);
            }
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

void Stepper::show(const Member& member, const World& world) {
    if (member.agent.footing != Footing::link) {
        follow(member, world);
    }
    bodies_[member.slot] = body_of(member.agent, member.slot, world);
    if (landing_of(member, world) && bodies_[member.slot].kind != BodyKind::absent) {
        member.marks |= claims_landing;
    }
}

void Stepper::prepare(Roster& roster, const World& world, const Jobs& jobs) {
    bodies_.resize(roster.agents.size());
    for_each_below(roster.agents.size(), jobs, [&](std::uint32_t slot, Scratch& /*scratch*/) {
        if (slot + fetch_ahead < roster.agents.size()) {
            prefetch_all(roster.agents[slot + fetch_ahead]);
        }
        const Member member = roster.member(slot);
        if (member.agent.generation == 0) {
            bodies_[member.slot] = {};
            return;
        }
        find_footing(member, world);
        review_errand(member, world);
        show(member, world);
    });
}

/// Lists the other bodies, and the piles. Returns the longest stride.
double Stepper::survey(Roster& roster, const World& world) {
    piles_.clear(roster.agents.capacity());
    float fastest = 0;
    float lowest = float_infinity;
    bool has_seniors = false;
    for (std::uint32_t slot = 0; slot < roster.agents.size(); ++slot) {
        if (const Body& body = bodies_[slot]; body.kind != BodyKind::absent) {
            fastest = std::max(fastest, body.top_speed);
            has_seniors = has_seniors || body.is_firm || (body.priority != lowest && lowest < float_infinity);
            lowest = std::min(lowest, body.priority);
            if (body.pile != 0) {
                piles_.add(body.pile, body.at, body.radius, body.is_resting);
            }
        }
        if ((roster.marks[slot] & claims_landing) != 0) {
            roster.marks[slot] ^= claims_landing;
            if (const std::optional<Vec3> landing = landing_of(roster.member(slot), world)) {
                bodies_.push_back(landing_body(bodies_[slot], roster.agents[slot], *landing, world));
            }
        }
    }
    for (Hurdle& hurdle : roster.hurdles) {
        if (hurdle.generation != 0) {
            hurdle.show(world, corners_, bodies_);
        }
    }
    seniors_.clear();
    if (has_seniors || !roster.hurdles.empty()) {
        list_seniors(lowest);
    }
    return fastest * world.seconds;
}

void Stepper::list_seniors(float lowest_priority) {
    for (const Body& body : bodies_) {
        const bool moves = body.wanted != Vec2{} || (body.is_firm && body.velocity != Vec2{});
        if (body.kind != BodyKind::absent && moves && (body.is_firm || body.priority > lowest_priority)) {
            seniors_.push_back(body);
        }
    }
    senior_grid_.build(seniors_);
}

void Stepper::move(Roster& roster, const World& world, const Jobs& jobs) {
    const double longest_stride = survey(roster, world);
    grid_.build(bodies_);
    const Surroundings around = {world, bodies_, grid_, seniors_, senior_grid_, piles_, longest_stride};
    // In the grid's order, neighbours and the mesh are in the cache, and only the agent itself must be fetched.
    const std::span<const std::uint32_t> order = grid_.order();
    for_each_below(order.size(), jobs, [&](std::uint32_t place, Scratch& scratch) {
        if (place + fetch_ahead < order.size() && order[place + fetch_ahead] < roster.agents.size()) {
            prefetch_all(roster.agents[order[place + fetch_ahead]]);
            prefetch_all(bodies_[order[place + fetch_ahead]]);
        }
        if (order[place] < roster.agents.size() && roster.agents[order[place]].generation != 0) {
            move_one(roster.member(order[place]), around, scratch);
        }
    });
}

CrowdStats Stepper::step(Roster& roster, const NavMesh* mesh, double seconds, const Jobs& jobs, Array<Event>& events) {
    World world = open_world(roster, mesh);
    const int parts = std::max(static_cast<int>(std::ceil(seconds / longest_step)), 1);
    world.seconds = seconds / parts;
    CrowdStats stats;
    for (int part = 0; part < parts; ++part) {
        advance_clock(roster, world);
        track_targets(roster);
        prepare(roster, world, jobs);
        world.is_new = false;
        queue_searches(roster);
        stats = planner_.plan(roster, world, bodies_, stats);
        for (const std::uint32_t slot : planner_.served()) {
            show(roster.member(slot), world);
        }
        if (seconds > 0) {
            move(roster, world, jobs);
        }
        collect_events(roster, events);
    }
    return stats;
}

}  // namespace byway::detail
