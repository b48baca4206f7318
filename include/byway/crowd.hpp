// Agents: characters that walk to their destinations, cross links, and keep out of each other's way.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "byway/mesh.hpp"
#include "byway/path.hpp"
#include "byway/travel.hpp"

namespace byway {

/// Who moves an agent's body.
enum class Drive : std::uint8_t {
    crowd = 0,
    game = 1,  ///< The game reports the body with `Crowd::set_body`, and reads where it should go from the state.
};

/// How an agent turns.
enum class Turning : std::uint8_t {
    follows = 0,  ///< It moves in any direction, and turns to face the way that it goes.
    leads = 1,    ///< It walks only the way that it faces, and slows down to turn.
    off = 2,      ///< The game aims it.
};

/// How an agent treats other bodies. None of these but `enabled`, `layers` and `mask` can make two overlap.
struct Avoidance {
    /// If off, it passes through others, and they through it.
    bool enabled = true;
    /// It avoids those that have a layer in its mask.
    std::uint32_t layers = 1;
    std::uint32_t mask = 0xFFFFFFFF;
    /// Towards other bodies. By default the radius that it keeps from walls.
    std::optional<double> radius = std::nullopt;
    /// How far it looks for others to steer round. By default 12 radii.
    std::optional<double> range = std::nullopt;
    /// How many of them it steers round at once, nearest first. From 0 to 32.
    int neighbors = 16;
    /// How many seconds before a collision it starts to steer: round agents, and round the crowd's obstacles.
    double agent_horizon = 3;
    double obstacle_horizon = 1;
    /// The fastest that it moves to get out of the way. By default its speed.
    std::optional<double> top_speed = std::nullopt;
};

/// An agent's body and its ways. Lengths are in world units, and times in seconds. The defaults of speeds and
/// distances are given for a radius of 0.4, and scale with the radius.
struct AgentDef {
    /// Of the body's origin, which is `base_offset` above the middle of its feet.
    Vec3 position = {};
    /// Above 0. It walks on the smallest of the mesh's sizes that holds it, and waits as `too_large` if none does.
    double radius = 0.4;
    /// In plan view. By default 3.5.
    std::optional<double> speed = std::nullopt;
    /// By default 16/3 of its speed each second. It brakes harder when it would else hit something.
    std::optional<double> acceleration = std::nullopt;
    /// By default that of its size. Bodies that are wholly above or below it are on another storey, and are ignored.
    std::optional<double> height = std::nullopt;
    /// How far its origin is above its feet. Goals and routes are always on the ground.
    double base_offset = 0;
    /// From 0 to 1. It scales the speed.
    double throttle = 1;
    /// Whether it slows down as it nears its destination. It stops dead there either way.
    bool auto_brake = true;

    Drive drive = Drive::crowd;
    Turning turning = Turning::follows;
    /// In degrees a second.
    double turn_rate = 720;
    /// The way that it faces at first. By default +x.
    Vec3 facing = {1, 0, 0};

    /// Higher goes first, and the others make way.
    double priority = 0;
    /// It never gives way and is never pushed: a player, or a unit that holds its ground. While it stands still, others
    /// that it holds up look for a way round.
    bool immovable = false;
    /// Whether it walks back, after being pushed from where it stood or arrived.
    bool returns = false;
    Avoidance avoidance = {};

    /// Bit n keeps its centre out of area n.
    std::uint64_t excluded_areas = 0;
    /// By area, in place of the mesh's own costs. They are copied.
    std::span<const double> area_costs = {};
    /// Whether its searches are the fast ones, whose paths are on average less than 1% longer.
    bool fast_paths = false;
    /// How near a corner it may turn for the next one, if the way there is open. By default 0.1.
    std::optional<double> waypoint_tolerance = std::nullopt;
    /// It searches again when its goal has moved this far, and until then only moves the route's end. By default 1.5.
    std::optional<double> repath_distance = std::nullopt;
    /// The least time between two of its searches, unless the first route is of no use.
    double least_repath_interval = 0.25;
    /// A goal that has moved by less, and that the route's end cannot follow, is searched for after this long.
    double repath_interval = 1;
    /// After this long in a jam without getting nearer, it rests as `unreachable`, and tries again later.
    double patience = 30;

    /// If set, it waits on each link until `Crowd::finish_link`, and the game moves it meanwhile with `set_body`.
    /// Without this, a body that the game drives is steered to the landing, and leaves the link when it is there.
    bool manual_links = false;
    /// Where the mesh does not lead to its goal, it leaves the mesh and goes straight on, over ledges too.
    bool pursue_off_mesh = false;
    /// It is removed as soon as it is within reach of its goal.
    bool remove_on_arrival = false;
    std::uint64_t user_data = 0;
};

/// What an agent stands on.
enum class Footing : std::uint8_t {
    unplaced = 0,  ///< It has been added or warped since the last step.
    mesh = 1,
    link = 2,      ///< From when it starts to wind up until it lands.
    off_mesh = 3,  ///< It walks back to the mesh, or pursues, or there is no mesh.
    falling = 4,
};

/// The enumerator's name, such as "off_mesh".
[[nodiscard]] std::string_view name(Footing footing);

/// An agent, as the last step and the calls since have left it.
struct AgentState {
    Vec3 position = {};
    Vec3 velocity = {};
    /// Level, and of unit length.
    Vec3 facing = {};
    Travel travel = Travel::idle;
    TravelReason reason = TravelReason::none;
    Footing footing = Footing::unplaced;

    /// The point of its route that it is making for, and the last one. Its own feet if it has no route.
    Vec3 steering_target = {};
    Vec3 final_position = {};
    /// Along its route, in plan view. While it waits for a search, the straight line.
    double remaining_distance = 0;
    /// What it would do if it were alone, and what it can do among the others. Both are level.
    Vec3 wanted_velocity = {};
    Vec3 safe_velocity = {};
    /// The safe velocity over its speed: the stick of a character controller.
    Vec3 input = {};

    /// Whether its route leads to the goal.
    bool is_reachable = false;
    /// Whether it has no more walking to do. It may not have reached its goal: `travel` tells.
    bool is_finished = true;
    /// Whether it waits for a search, and whether it keeps meanwhile to a route under which the mesh has changed.
    bool is_pending = false;
    bool is_stale = false;
    /// Whether something has kept it from getting nearer for 3 seconds or more.
    bool is_blocked = false;
    bool is_stopped = false;

    /// The link that it is on, and where that takes it.
    LinkId link = {};
    Vec3 link_from = {};
    Vec3 link_to = {};
    std::uint64_t user_data = 0;
};

/// What an Event tells.
enum class EventKind : std::uint8_t {
    refused = 0,       ///< A call had bad input, and changed nothing.
    path_changed = 1,  ///< It has a new route.
    waypoint = 2,      ///< It has passed a corner, or several.
    link_entered = 3,
    link_left = 4,
    arrived = 5,     ///< It has reached its goal, and stopped. `finished` follows.
    finished = 6,    ///< It has no more walking to do. If it has not arrived, the reason says why.
    blocked = 7,     ///< Other bodies, or something that the mesh lacks, keep it from getting nearer.
    fell = 8,        ///< It has left the ground; or, with the reason `endless_fall`, it is past all ground.
    landed = 9,      ///< After a fall.
    displaced = 10,  ///< Its ground is covered or gone, and it walks to the nearest that is left.
    stranded = 11,   ///< It cannot be put on the mesh, and waits until it can. The reason says why.
    removed = 12,    ///< By `remove_on_arrival`. Its id is now stale.
};

/// The enumerator's name, such as "link_left".
[[nodiscard]] std::string_view name(EventKind kind);

/// Something that happened to an agent in a step.
struct Event {
    EventKind kind = EventKind::refused;
    TravelReason reason = TravelReason::none;
    AgentId agent = {};
    /// The agent's.
    std::uint64_t user_data = 0;
    /// The agent's. For a waypoint, the corner's.
    Vec3 position = {};
    /// For `link_entered` and `link_left`.
    LinkId link = {};
    std::uint64_t link_user_data = 0;
};

/// A field that cannot be used is left at its default, and `Crowd::error` says so.
struct CrowdDef {
    /// Which way is up while there is no mesh. A mesh's own space wins.
    Space space = Space::y_up;
    /// In world units a second squared: 0 or more.
    double gravity = 9.81;
    /// The most expansions that searches make in a step. Agents take turns, and a long search goes on in the next step.
    /// 0: no limit.
    std::uint64_t search_budget = 20000;
    const Allocator* allocator = nullptr;
};

/// The work of the last step.
struct CrowdStats {
    /// Whole searches that ended, routes that were taken from an agent with the same goal, and short searches that led
    /// an agent back to its route.
    std::uint64_t searches = 0;
    std::uint64_t shared_routes = 0;
    std::uint64_t repairs = 0;
    /// In the unit of the budget.
    std::uint64_t expansions = 0;
    /// Agents that still wait for a search.
    std::uint64_t pending = 0;
};

/// Names a shape that a crowd's agents avoid.
using CrowdObstacleId = Id<struct CrowdObstacleKind>;

class Crowd;

/// An agent, for tasks such as `MoveTo`. It is cheap to make, and must not outlive its crowd. If an agent that it has
/// started is removed on arrival, it says `arrived`, with the same ticket, until `cancel`.
class AgentMover final : public Mover {
  public:
    AgentMover(Crowd& crowd, AgentId agent) : crowd_(&crowd), agent_(agent) {}

    std::uint64_t start(const Destination& destination) override;
    void cancel() override;
    [[nodiscard]] std::uint64_t ticket() const override;
    [[nodiscard]] Travel travel() const override;
    [[nodiscard]] TravelReason reason() const override;
    [[nodiscard]] std::span<const Vec3> route() const override;

  private:
    Crowd* crowd_;
    AgentId agent_;
};

namespace detail {
struct CrowdData;
}

/// A set of agents that are stepped together. Calls may come in any order, and reading never changes anything.
///
/// A call with bad input changes nothing, and returns false or a null id. `error` then names the cause, and the next
/// step has a `refused` event. Any number of threads may read a crowd, while none changes it.
class Crowd {
  public:
    Crowd() : Crowd(CrowdDef{}) {}
    explicit Crowd(const CrowdDef& def);
    /// A copy goes on exactly as the original would. It has no events.
    Crowd(const Crowd& other);
    Crowd(Crowd&& other) noexcept;
    Crowd& operator=(const Crowd& other);
    Crowd& operator=(Crowd&& other) noexcept;
    ~Crowd();

    /// The next step puts it on the mesh. If it is beside the mesh it walks on to it, and if it is above it falls.
    AgentId add(const AgentDef& def);
    /// Its id is then stale. Those that follow it rest as `target_gone`.
    bool remove(AgentId id);
    /// Changes all but its position. `facing` counts only if `turning` is off.
    bool set(AgentId id, const AgentDef& def);
    bool set_speed(AgentId id, double speed);
    bool set_throttle(AgentId id, double throttle);
    bool set_excluded_areas(AgentId id, std::uint64_t areas);
    bool set_drive(AgentId id, Drive drive);

    /// Cheap enough for every tick. An agent that has arrived stays so if the new goal is within reach too.
    bool set_destination(AgentId id, const Destination& destination);
    /// Drops the destination and the route. The agent brakes, or finishes its link, and is idle.
    bool clear_destination(AgentId id);
    /// It searches again, and keeps its destination and its ticket. By itself it does so when its own route changes,
    /// but not when a shorter way opens elsewhere. An agent that is idle or has arrived stays so.
    bool repath(AgentId id);
    /// Follows a path of the game's own, to its end. If the path cannot be walked, the agent searches for that end.
    bool set_path(AgentId id, const Path& path, std::optional<double> within = std::nullopt);
    /// The agent wants this velocity instead of following a route, until it is given none. It needs no destination.
    bool set_wanted_velocity(AgentId id, std::optional<Vec3> velocity);
    /// A stopped agent keeps its destination.
    bool stop(AgentId id);
    bool resume(AgentId id);

    /// Says where the body now is: on every tick if the game moves it, or after a shove. It keeps its route.
    bool set_body(AgentId id, Vec3 position, Vec3 velocity = {});
    /// Puts it somewhere else, at rest. It keeps its destination, and searches again.
    bool warp(AgentId id, Vec3 position);
    /// Ends the crossing of a link. If the crowd moves the agent, it is put on the landing.
    bool finish_link(AgentId id);

    /// A shape that agents avoid, and that carves nothing, so it is cheap to move on every tick. `paint` is not used.
    /// While it stands still, agents that it holds up look for a way round.
    CrowdObstacleId add_obstacle(const ObstacleDef& def);
    bool set_obstacle(CrowdObstacleId id, const ObstacleDef& def);
    bool remove_obstacle(CrowdObstacleId id);

    /// For each step. 0: no limit.
    void set_search_budget(std::uint64_t expansions);
    /// In world units a second squared: 0 or more.
    bool set_gravity(double gravity);

    /// Moves time on by 0 to 1 seconds, with the same bits for any jobs. A longer step is refused, and one of 0 only
    /// places agents and finds their routes. The mesh may be another on each call. On an empty one agents wait.
    /// The crowd shares the mesh's memory until its next step with another.
    bool step(const NavMesh& mesh, double seconds, const Jobs& jobs = {});
    /// The same on open, level ground, where agents go straight and only avoid each other.
    bool step(double seconds, const Jobs& jobs = {});
    /// Of the last step. They stay as they are until the next, so anything may be called while they are handled.
    [[nodiscard]] std::span<const Event> events() const;
    [[nodiscard]] CrowdStats stats() const;
    /// Why the last call that was refused was refused. Empty if none has been. It lives until the next is.
    [[nodiscard]] std::string_view error() const;

    /// Returns how many agents there are, and writes as many ids as fit.
    std::size_t agents(std::span<AgentId> ids = {}) const;
    [[nodiscard]] bool contains(AgentId id) const;
    /// None for a stale id. A definition has the present position and facing; its `area_costs` live until the agent is
    /// changed.
    [[nodiscard]] std::optional<AgentState> state(AgentId id) const;
    [[nodiscard]] std::optional<AgentDef> def(AgentId id) const;
    [[nodiscard]] std::optional<Destination> destination(AgentId id) const;
    /// Cheaper than the whole state. For a stale id the travel is `idle`.
    [[nodiscard]] std::optional<Vec3> position(AgentId id) const;
    [[nodiscard]] Travel travel(AgentId id) const;
    /// The corners that are still ahead. They live until the crowd is changed.
    [[nodiscard]] std::span<const Vec3> route(AgentId id) const;
    /// For `MoveTo`.
    [[nodiscard]] AgentMover mover(AgentId id) { return {*this, id}; }

    /// Returns the size of a snapshot, and writes it if `buffer` is at least that large. It holds all but the mesh and
    /// the events, and can be restored on any platform that has the same `simulation_version`.
    std::size_t save(std::span<std::byte> buffer = {}) const;
    /// Any damage is an error, and changes nothing. Ids are as they were.
    Result<> restore(std::span<const std::byte> bytes);
    /// Of all that a snapshot holds.
    [[nodiscard]] std::uint64_t hash() const;

    /// Bodies, routes, steering targets, destination rings and obstacles, tagged with their user data.
    void draw(Canvas& canvas) const;

  private:
    friend class AgentMover;
    detail::CrowdData& data();

    const Allocator* allocator_ = nullptr;
    /// Null only once it has been moved from, when it acts as an empty crowd.
    detail::CrowdData* data_ = nullptr;
};

}  // namespace byway
