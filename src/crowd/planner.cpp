#include "crowd/planner.hpp"

#include "core/hash.hpp"
#include "crowd/errand.hpp"
#include "crowd/follow.hpp"
#include "crowd/footing.hpp"

namespace byway::detail {
namespace {

/// Placing the ends of a route and casting a ray take about as long as this many expansions.
constexpr std::uint64_t least_charge = 16;
/// Agents can share a route if they are in one square of this many radii, and it is this many times longer than they
/// are apart. The one that borrows it then walks a quarter further at the very worst, and under 1% as a rule.
constexpr double sharing_square = 32;
constexpr double sharing_ratio = 8;

std::uint64_t sharing_key(const Agent& agent) {
    const Vec2 square = plan(agent.position) * (1 / (sharing_square * agent.traits.radius));
    Hasher hasher;
    hasher.add(agent.errand.key, std::floor(square.x), std::floor(square.y), std::int64_t{agent.size},
               agent.traits.excluded_areas);
    return hasher.value;
}

bool can_search(const Agent& agent) {
    return agent.errand.need != Need::nothing && agent.size >= 0 && agent.trouble == TravelReason::none &&
           agent.footing != Footing::link && agent.footing != Footing::falling;
}

bool is_strict(const Member& member, const NavMesh& mesh) {
    Terms terms;
    return terms.set(mesh, member.filter()) != PathReason::none || !terms.is_uniform() || member.agent.errand.is_wary;
}

Vec3 start_of(const Agent& agent, const World& world) {
    if (!agent.foothold) {
        return agent.feet();
    }
    const Turf turf = world.turf(agent);
    return turf.position_of(turf.spot_at(*agent.foothold.tile, agent.foothold.polygon, agent.anchor()));
}

/// Routes are a large part of an agent's memory, so room starts small. It doubles, so that it is seldom outgrown.
void copy_route(const Path& from, Path& to) {
    constexpr std::size_t least_corners = 8;
    constexpr std::size_t least_tiles = 4;
    PathData& route = PathData::reset(to);
    const PathData& found = *PathData::of(from);
    route.corners.reserve(std::bit_ceil(std::max(found.corners.size(), least_corners)));
    route.part_stamps.reserve(std::bit_ceil(std::max(found.part_stamps.size(), least_tiles)));
    route = found;
}

}  // namespace

CrowdStats Planner::plan(Roster& roster, const World& world, std::span<const Body> bodies, const CrowdStats& so_far) {
    world_ = &world;
    bodies_ = bodies;
    budget_ = roster.search_budget > 0 ? roster.search_budget : UINT64_MAX;
    stats_ = so_far;
    leaders_.clear();
    served_.clear();
    detour_.begin_step(roster, world, bodies);
    std::size_t done = 0;
    for (; done < roster.queue.size(); ++done) {
        const AgentId id = roster.queue[done];
        if (roster.contains(id)) {
            if (!serve(roster, roster.member(id.index))) {
                break;
            }
            roster.agents[id.index].errand.is_queued = false;
        }
        roster.inquiry = {};
    }
    roster.queue.erase(roster.queue.begin(), roster.queue.begin() + static_cast<std::ptrdiff_t>(done));
    share_routes(roster);
    if (!roster.inquiry.is_open) {
        searched_ = {};
    }
    stats_.pending = roster.queue.size();
    return stats_;
}

/// Returns false if the budget has run out first.
bool Planner::serve(Roster& roster, const Member& member) {
    RouteRequest& inquiry = roster.inquiry;
    if (!can_search(member.agent)) {
        return true;
    }
    if (!inquiry.is_open) {
        if (budget_left() < std::min(least_charge, budget_)) {
            return false;
        }
        stats_.expansions += std::min(least_charge, budget_);
        const std::uint32_t leader = leaders_.find(sharing_key(member.agent));
        if ((leader != none && take_from(member, roster.member(leader))) || !open_inquiry(inquiry, member)) {
            return true;
        }
    }
    if (!run(inquiry, member)) {
        return false;
    }
    if (!inquiry.is_repair) {
        take_found(member, inquiry.goal);
        leaders_.find_or_add(sharing_key(member.agent), member.slot);
    } else if (!splice_found(member, inquiry.corner)) {
        member.agent.need(Need::now);
    }
    return true;
}

/// Returns false if a search could find nothing new.
bool Planner::open_inquiry(RouteRequest& inquiry, const Member& member) {
    const Agent& agent = member.agent;
    Errand& errand = member.agent.errand;
    const bool is_goal_same = errand.goal == errand.searched_goal;
    if (errand.need == Need::backstop && errand.is_wary && !errand.is_pursuing && is_goal_same &&
        detour_.blockers(bodies_[member.slot]) == errand.blockers) {
        errand.need = Need::nothing;
        errand.since_search = 0;
        return false;
    }
    is_running_ = false;
    inquiry = {
        .is_open = true, .start = world_->swapped(start_of(agent, *world_)), .goal = world_->swapped(errand.goal)};
    const bool is_goal_near =
        world_->distance(errand.goal, errand.searched_goal) <= member.own.profile.repath_distance();
    if (errand.need == Need::repair && !errand.is_stale && is_goal_near && agent.cursor.kind != Aim::nothing) {
        // The corner after the aim, since from here the aim may be out of the way.
        inquiry.is_repair = true;
        inquiry.corner = agent.cursor.next + (agent.cursor.kind == Aim::corner ? 1 : 0);
        inquiry.goal = member.own.route.corners()[inquiry.corner];
    }
    return true;
}

/// Returns whether the search has ended. One that has been restored, or whose mesh has changed, first does again what
/// it had done. That is not charged, or a mesh that changed on every step would starve it.
bool Planner::run(RouteRequest& inquiry, const Member& member) {
    const Agent& agent = member.agent;
    const NavMesh& mesh = agent.errand.is_wary ? detour_.mesh_for(bodies_[member.slot], *world_) : *world_->mesh;
    std::uint64_t again = 0;
    if (!is_running_ || MeshData::of(mesh) != MeshData::of(searched_)) {
        searched_ = mesh;
        finder_.start(searched_, inquiry.start, inquiry.goal,
                      {.follow_ground = false, .fast = member.def().fast_paths, .filter = member.filter()}, false);
        is_running_ = true;
        again = inquiry.expansions;
    }
    const std::uint64_t budget = budget_left();
    if (!finder_.search(again + std::min(budget, UINT64_MAX - again))) {
        stats_.expansions += budget;
        inquiry.expansions += budget;
        return false;
    }
    finder_.write(PathData::reset(found_));
    stats_.expansions += std::min(found_.expansions() - std::min(found_.expansions(), inquiry.expansions), budget);
    is_running_ = false;
    return true;
}

void Planner::take_found(const Member& member, Vec3 goal) {
    Errand& errand = member.agent.errand;
    copy_route(found_, member.own.route);
    errand.need = Need::nothing;
    errand.since_search = 0;
    errand.searched_goal = world_->swapped(goal);
    errand.is_goal_new = errand.goal != errand.searched_goal;
    errand.blockers = errand.is_wary ? detour_.blockers(bodies_[member.slot]) : 0;
    member.agent.cursor.is_strict = is_strict(member, *world_->mesh);
    adopt_route(member, *world_);
    served_.push_back(member.slot);
    ++stats_.searches;
}

/// Puts what was found in place of the route up to a corner.
bool Planner::splice_found(const Member& member, std::uint32_t corner) {
    Agent& agent = member.agent;
    if (agent.errand.need != Need::repair || agent.cursor.kind == Aim::nothing || agent.cursor.next > corner ||
        corner >= member.own.route.corners().size() || found_.status() != PathStatus::complete ||
        found_.goal_moved() > agent.traits.radius / 4 || !found_.links().empty()) {
        return false;
    }
    PathData& route = *PathData::of(member.own.route);
    const PathData& found = *PathData::of(found_);
    const auto passed =
        std::ranges::count_if(route.links, [&](const PathLink& link) { return link.landing <= corner; });
    route.links.erase(route.links.begin(), route.links.begin() + passed);
    route.link_stamps.erase(route.link_stamps.begin(), route.link_stamps.begin() + passed);
    const std::uint32_t added = count_of(found.corners) - 1;
    for (PathLink& link : route.links) {
        link.landing = link.landing - corner + added;
    }
    route.corners.erase(route.corners.begin(), route.corners.begin() + corner);
    route.corners.insert(route.corners.begin(), found.corners.begin(), found.corners.end() - 1);
    for (const auto& part : found.part_stamps) {
        if (std::ranges::count(route.part_stamps, part) == 0) {
            route.part_stamps.push_back(part);
        }
    }
    agent.errand.need = agent.errand.goal == agent.errand.searched_goal ? Need::nothing : Need::backstop;
    aim_at(member, *world_, std::min(added, 1U));
    served_.push_back(member.slot);
    ++stats_.repairs;
    return true;
}

/// Serves those further back in the queue that can borrow a route of this step.
void Planner::share_routes(Roster& roster) {
    if (served_.empty() || roster.queue.empty()) {
        return;
    }
    const auto borrows = [&](AgentId id) {
        if (!roster.contains(id) || !can_search(roster.agents[id.index])) {
            return false;
        }
        const std::uint32_t leader = leaders_.find(sharing_key(roster.agents[id.index]));
        if (leader == none || !take_from(roster.member(id.index), roster.member(leader))) {
            return false;
        }
        roster.agents[id.index].errand.is_queued = false;
        return true;
    };
    roster.queue.erase(std::remove_if(roster.queue.begin() + 1, roster.queue.end(), borrows), roster.queue.end());
}

bool Planner::take_from(const Member& member, const Member& leader) {
    Agent& agent = member.agent;
    const Path& route = leader.own.route;
    const bool is_alike = leader.agent.errand.searched_goal == agent.errand.goal && leader.agent.size == agent.size &&
                          leader.own.profile.area_costs == member.own.profile.area_costs;
    if (!is_alike || route.corners().size() < 3 || leader.agent.cursor.is_strict || agent.errand.is_wary ||
        agent.errand.need == Need::repair || !is_on_mesh(agent) || !is_on_mesh(leader.agent) ||
        leader.agent.cursor.kind == Aim::nothing ||
        sharing_ratio * length(agent.position - leader.agent.position) > route.length()) {
        return false;
    }
    const Turf turf = world_->turf(agent);
    const auto spot_of = [&](const Agent& one) {
        return turf.spot_at(*one.foothold.tile, one.foothold.polygon, one.anchor());
    };
    if (!turf.joins(spot_of(agent), spot_of(leader.agent)) || link_landing_at(route, 1) != nullptr) {
        return false;
    }
    // If it cannot see the first corner, a repair leads it there.
    copy_route(route, member.own.route);
    PathData::of(member.own.route)->corners.front() = world_->swapped(agent.feet());
    agent.errand.need = Need::nothing;
    agent.errand.since_search = 0;
    agent.errand.searched_goal = agent.errand.goal;
    agent.cursor.is_strict = false;
    adopt_route(member, *world_);
    served_.push_back(member.slot);
    ++stats_.shared_routes;
    return true;
}

}  // namespace byway::detail
