#include "detour_crowd.hpp"

#include <array>

#include "recast_settings.hpp"

namespace byway::bench {
namespace {

using recast::require;

/// One less than an agent's corridor has room for, as Detour asks.
constexpr int longest_route = 255;

dtCrowdAgentParams agent_settings() {
    dtCrowdAgentParams settings = {};
    settings.radius = walker::radius;
    settings.height = recast::body_height;
    settings.maxAcceleration = walker::acceleration;
    settings.maxSpeed = walker::speed;
    settings.collisionQueryRange = 12 * walker::radius;
    settings.pathOptimizationRange = 30 * walker::radius;
    settings.updateFlags =
        DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
    return settings;
}

void set_sampling(dtCrowd& crowd) {
    dtObstacleAvoidanceParams sampling = *crowd.getObstacleAvoidanceParams(0);
    sampling.velBias = 0.5f;
    sampling.adaptiveDivs = 7;
    sampling.adaptiveRings = 3;
    sampling.adaptiveDepth = 3;
    crowd.setObstacleAvoidanceParams(0, &sampling);
}

}  // namespace

DetourCrowd::DetourCrowd(const Plaza& plaza) : mesh_(bake_with_recast(plaza.level, walker::radius)) {
    require(crowd_.init(static_cast<int>(plaza.trips.size()), walker::radius, mesh_.get()), "make a crowd");
    set_sampling(crowd_);
    dtNavMeshQuery query;
    require(dtStatusSucceed(query.init(mesh_.get(), 8192)), "make a query");
    const dtCrowdAgentParams settings = agent_settings();
    for (const Trip& trip : plaza.trips) {
        dtCrowdAgent* agent = crowd_.getEditableAgent(crowd_.addAgent(to_vertex(trip.start).data(), &settings));
        require(agent != nullptr && agent->state == DT_CROWDAGENT_STATE_WALKING, "place an agent");
        send(*agent, trip.goal, query);
    }
}

Vec3 DetourCrowd::position(std::size_t agent) {
    const float* at = crowd_.getAgent(static_cast<int>(agent))->npos;
    return {at[0], at[1], at[2]};
}

// Leaves the agent as the crowd's own queue of searches would. That queue visits 100 polygons a step, so it would take
// thousands of steps to get round to everyone.
void DetourCrowd::send(dtCrowdAgent& agent, Vec3 goal, const dtNavMeshQuery& query) {
    const dtQueryFilter* filter = crowd_.getFilter(0);
    query.findNearestPoly(to_vertex(goal).data(), crowd_.getQueryHalfExtents(), filter, &agent.targetRef,
                          agent.targetPos);
    std::array<dtPolyRef, longest_route> route = {};
    int count = 0;
    query.findPath(agent.corridor.getFirstPoly(), agent.targetRef, agent.npos, agent.targetPos, filter, route.data(),
                   &count, longest_route);
    require(count > 0 && route[count - 1] == agent.targetRef, "find an agent's route");
    agent.corridor.setCorridor(agent.targetPos, route.data(), count);
    agent.targetState = DT_CROWDAGENT_TARGET_VALID;
}

}  // namespace byway::bench
