// A crowd with its mesh and a log of its events, for tests that follow a few agents.
#pragma once

#include <functional>
#include <vector>

#include "byway/crowd.hpp"
#include "support/support.hpp"

namespace byway {

std::ostream& operator<<(std::ostream& out, Travel travel);
std::ostream& operator<<(std::ostream& out, TravelReason reason);
std::ostream& operator<<(std::ostream& out, Footing footing);
std::ostream& operator<<(std::ostream& out, EventKind kind);

}  // namespace byway

namespace byway::test {

/// Levels and `Stage::place` have z up in every space. A floor's top is at the z of its highest corner.
struct Level {
    std::vector<Bounds> floors;
    std::vector<Bounds> walls = {};
};

/// A room of 20 x 10 with a wall from y = 0 to 6. From (2, 2) to (18, 2) is `round_the_wall` for a radius of 0.5.
inline const Level wall_level = {{{{0, 0}, {20, 10}}}, {{{9.5, 0}, {10.5, 6}}}};
inline constexpr double round_the_wall = 18.519;
/// A room of 20 x 12 with a wall from y = 0 to 8, which has a door from y = 1 to 3.
inline const Level gate_level = {{{{0, 0}, {20, 12}}}, {{{9.5, 0}, {10.5, 1}}, {{9.5, 3}, {10.5, 8}}}};
/// The same with no way but the door.
inline const Level door_level = {{{{0, 0}, {20, 12}}}, {{{9.5, 0}, {10.5, 1}}, {{9.5, 3}, {10.5, 12}}}};
inline const Level open_level = {{{{-30, -30}, {30, 30}}}};
/// Three pads of 5 x 5, with gaps from x = 5 to 8 and from 13 to 16.
inline const Level pads_level = {{{{0, 0}, {5, 5}}, {{8, 0}, {13, 5}}, {{16, 0}, {21, 5}}}};

inline constexpr BakeSettings half_metre = {.radius = 0.5};

Scene scene_of(const Level& level, Space space = Space::flat);
double norm(Vec3 vector);
std::vector<AgentId> ids_of(const Crowd& crowd);
std::vector<std::byte> saved(const Crowd& crowd);

struct Stage {
    /// Open ground.
    explicit Stage(Space up = Space::flat);
    explicit Stage(const Level& level, Space up = Space::flat, const BakeSettings& settings = half_metre);
    explicit Stage(NavMesh ground);

    /// In the caller's axes.
    [[nodiscard]] Vec3 at(double x, double y, double height = 0) const;
    [[nodiscard]] Vec3 place(AgentId id) const;
    [[nodiscard]] AgentState state(AgentId id) const { return crowd.state(id).value(); }
    /// A box over the door of `gate_level`.
    [[nodiscard]] ObstacleDef door() const { return {.position = at(10, 2, 1), .size = {2, 2, 2}}; }

    /// An agent with a radius of 0.5 and, unless the definition has one, a speed of 3.
    AgentId add(Vec3 position, AgentDef def = {});
    AgentId send(Vec3 position, Vec3 goal, const AgentDef& def = {}, double within = 0.1);
    void change(AgentId id, const std::function<void(AgentDef&)>& edit);

    using Watch = std::function<void()>;
    void step();
    /// `watch` is called after each step.
    void run(double seconds, const Watch& watch = {});
    /// These return how long it took, or infinity if it took more than `limit`.
    double run_until(const std::function<bool()>& is_done, double limit, const Watch& watch = {});
    double run_until_arrived(AgentId id, double limit, const Watch& watch = {});
    double run_until_all_arrived(double limit, const Watch& watch = {});
    /// Moves a body at its safe velocity, as a game would.
    void drive(AgentId id);

    [[nodiscard]] std::vector<Event> events(EventKind kind, AgentId id = {}) const;
    [[nodiscard]] std::size_t count(EventKind kind, AgentId id = {}) const { return events(kind, id).size(); }
    /// Between the centres of the nearest two agents.
    [[nodiscard]] double least_distance() const;

    Space space;
    /// None for open ground.
    std::optional<NavMesh> mesh;
    Crowd crowd;
    double tick = 1.0 / 60;
    std::vector<Event> log;
    std::uint64_t searches = 0;
};

/// For tests that run in each space.
class InEachSpace : public testing::TestWithParam<Space> {};
class WithHeights : public testing::TestWithParam<Space> {};

}  // namespace byway::test
