// The mesh and the time, as one step of a crowd sees them.
#pragma once

#include "crowd/agent.hpp"
#include "mesh/mesh_data.hpp"

namespace byway::detail {

/// Time is also counted in beats. An agent looks about on every 16th, and each agent on another.
inline constexpr int beats_per_second = 240;
inline constexpr int beats_per_look = 16;
inline constexpr double look_interval = 1.0 * beats_per_look / beats_per_second;

inline Vec2 unit_or_zero(Vec2 vector) {
    const double size = length(vector);
    return size > 0 ? vector * (1 / size) : Vec2{};
}

/// One that is longer only by rounding stays as it is, which spares most steps at top speed a root and a division.
inline Vec2 no_longer_than(Vec2 vector, double most) {
    constexpr double rounding = 1 + 0x1p-48;
    const double squared = dot(vector, vector);
    return squared > most * most * rounding ? vector * (most / std::sqrt(squared)) : vector;
}

inline Vec3 at_height(Vec2 point, double height) { return {point.x, point.y, height}; }

/// One size of the mesh, as one agent may walk on it, in world units.
class Turf {
  public:
    Turf(const TileTable& tiles, const Layout& layout, std::uint64_t excluded)
        : walkable{tiles, layout, excluded}, step(layout.step), per_step_(1 / layout.step) {}

    /// How far a straight walk gets.
    struct Walk {
        const Tile* tile = nullptr;
        std::uint32_t polygon = 0;
        double fraction = 1;
        /// If a wall stops it: of unit length, into the wall.
        Vec2 wall;
    };

    [[nodiscard]] Walk walk(const Tile& tile, std::uint32_t polygon, Vec2 from, Vec2 to) const;
    [[nodiscard]] Walk walk(const Agent& agent, Vec2 to) const {
        if (agent.foothold.room.holds(to)) {
            return {agent.foothold.tile, agent.foothold.polygon, 1, {}};
        }
        return walk(*agent.foothold.tile, agent.foothold.polygon, agent.anchor(), to);
    }
    /// Puts the foothold's room round a point. Returns whether the point is in the polygon, so that a walk to it would
    /// not leave that.
    bool measure_room(Foothold& foothold, Vec2 point) const;
    /// Whether a straight walk from one spot ends at another, and not on a storey above or below it.
    [[nodiscard]] bool joins(const Spot& from, const Spot& to) const;

    [[nodiscard]] Vec3 to_steps(Vec3 point) const {
        return at_height(plan(point) * per_step_ - walkable.layout.origin, point.z * per_step_);
    }
    [[nodiscard]] Vec2 in_tile(const Tile& tile, Vec2 point) const {
        return point * per_step_ - walkable.layout.origin - walkable.layout.origin_of(tile.key);
    }
    [[nodiscard]] Vec3 position_of(const Spot& spot) const {
        return (spot.position(walkable.layout) + at_height(walkable.layout.origin, 0)) * step;
    }
    [[nodiscard]] Spot spot_at(const Tile& tile, std::uint32_t polygon, Vec2 point) const {
        return Spot::on(tile, polygon, in_tile(tile, point));
    }
    /// Within the range by which the ends of paths are moved.
    [[nodiscard]] Spot spot_near(Vec3 point) const {
        return nearest_spot(walkable, to_steps(point), walkable.layout.snap_range);
    }
    [[nodiscard]] double climb() const { return walkable.layout.climb * step; }

    Walkable walkable;
    double step;

  private:
    double per_step_;
};

struct World {
    /// Null on open ground.
    const NavMesh* mesh = nullptr;
    /// Null for an empty mesh too.
    const MeshData* data = nullptr;
    /// Of the mesh's tiles and links. Unlike its address or its stamp, it is the same on every peer.
    std::uint64_t fingerprint = 0;
    /// Whether the mesh may differ from the last step's.
    bool is_new = false;
    Space space = Space::y_up;
    double gravity = 0;
    /// A long step is made in parts. These are the lengths of this part and of all of them.
    double seconds = 0;
    double whole_seconds = 0;
    bool is_last_part = true;
    /// The beat on which the step ends, and a bit for each sixteenth of the agents whose turn it is to look about.
    std::int64_t beat = 0;
    std::uint32_t turns = 0;

    [[nodiscard]] bool is_open() const { return mesh == nullptr; }
    [[nodiscard]] bool is_flat() const { return space == Space::flat; }
    /// How long an agent keeps to the velocity that it chooses now. The game moves its bodies once for all the parts.
    [[nodiscard]] double stride_time(const Agent& agent) const {
        return agent.traits.drive == Drive::game ? whole_seconds : seconds;
    }
    [[nodiscard]] bool looks(std::uint32_t slot) const { return (turns >> slot % beats_per_look & 1) != 0; }
    /// On every fourth look.
    [[nodiscard]] bool looks_far(std::uint32_t slot) const {
        return looks(slot) && static_cast<std::uint64_t>(beat - 1 - slot) / beats_per_look % 4 == 0;
    }
    /// Between the caller's axes and the library's, either way.
    [[nodiscard]] Vec3 swapped(Vec3 point) const { return swap_up(point, space); }
    [[nodiscard]] double distance(Vec3 a, Vec3 b) const { return is_flat() ? length(plan(a - b)) : length(a - b); }

    /// The agent must have a size.
    [[nodiscard]] const Net& net(const Agent& agent) const { return data->nets[static_cast<std::size_t>(agent.size)]; }
    [[nodiscard]] Turf turf(const Agent& agent) const {
        return {net(agent).tiles, net(agent).layout, agent.traits.excluded_areas};
    }
};

std::uint64_t fingerprint_of(const NavMesh& mesh);

}  // namespace byway::detail
