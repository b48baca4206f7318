// One step of a crowd, in passes. Each pass reads only what an earlier one wrote, and an agent writes only to itself,
// so the threads cannot change the result.
#pragma once

#include "crowd/errand.hpp"
#include "crowd/planner.hpp"
#include "crowd/preparing.hpp"
#include "crowd/surroundings.hpp"

namespace byway::detail {

class Stepper {
  public:
    /// `mesh` is null for open ground. Adds to the events.
    CrowdStats step(Roster& roster, const NavMesh* mesh, double seconds, const Jobs& jobs, Array<Event>& events);
    /// After the state has been replaced.
    void forget();
    /// An agent has been given a target.
    void expect_targets() { may_have_targets_ = true; }

  private:
    struct Worker {
        BodyCensus census;
        Scratch scratch;
    };

    World open_world(Roster& roster, const NavMesh* mesh);
    void track_targets(Roster& roster);
    void prepare(Roster& roster, const World& world, const Jobs& jobs);
    BodyCensus survey(Roster& roster, const World& world);
    void list_seniors(const BodyCensus& census, bool has_hurdles);
    void move(Roster& roster, const World& world, const Jobs& jobs);
    template <typename Visit>
    void for_each_batch(std::size_t count, const Jobs& jobs, const Visit& visit);

    /// The mesh of the last step, which the footholds point into.
    NavMesh mesh_;
    std::uint64_t fingerprint_ = 0;
    bool knows_mesh_ = false;
    bool may_have_targets_ = false;

    Planner planner_;
    Array<Body> bodies_;
    BodyGrid grid_;
    Array<Body> seniors_;
    BodyGrid senior_grid_;
    Piles piles_;
    Array<Vec2> corners_;
    /// One for each thread.
    Array<Worker> workers_;
};

/// Frees an agent's slot.
void remove_agent(Roster& roster, std::uint32_t slot);

}  // namespace byway::detail
