// What agents see of each other in a step, and a grid to find it in.
#pragma once

#include "core/simd.hpp"
#include "crowd/world.hpp"

namespace byway::detail {

/// A body counts as standing after this many seconds.
inline constexpr double still_time = 0.25;

enum class BodyKind : std::uint8_t {
    absent,  ///< A free slot, or an agent that nothing avoids.
    agent,
    claim,     ///< The landing of a link that an agent waits to take. Those of lower rank keep off it.
    landing,   ///< The same once the agent is on the link.
    obstacle,  ///< A cylinder, or one side of another shape.
};

struct Body {
    Vec2 at = {};
    Vec2f velocity = {};
    Vec2f wanted = {};
    /// For the side of an obstacle, this is instead half of it, from `at`, with the outside to its right.
    Vec2f intent = {};
    /// That of the agent whose rank it has.
    Vec2f bearing = {};
    double radius = 0;
    /// Higher goes first.
    std::uint64_t rank = 0;
    /// The key of the pile that it belongs to, or 0.
    std::uint64_t pile = 0;
    /// Its own, which its rank may not show.
    float priority = 0;
    float low = 0;
    float high = 0;
    float top_speed = 0;
    /// How long those of lower rank have held it up, in seconds.
    float stuck = 0;
    std::uint32_t layers = 0;
    std::uint32_t mask = 0;
    /// The agent's slot, or `none`.
    std::uint32_t owner = none;
    /// The same of the agent whose rank it has. An agent must not make way for the echo of its own.
    std::uint32_t lender = none;
    BodyKind kind = BodyKind::absent;
    /// It makes way for nobody.
    bool is_firm = false;
    /// It has stood for a while, and wants to.
    bool is_still = false;
    bool is_game_driven = false;
    /// It has arrived, or given up.
    bool is_resting = false;
    /// As in its Manner.
    bool is_confined = false;
    bool is_cornered = false;

    [[nodiscard]] bool is_side() const { return kind == BodyKind::obstacle && intent != Vec2{}; }
    /// Of a circle round `at` that holds it.
    [[nodiscard]] double reach() const { return is_side() ? length(intent) : radius; }
    [[nodiscard]] bool avoids(const Body& other) const {
        return (mask & other.layers) != 0 && other.owner != owner && other.low < high && low < other.high;
    }
    /// From a point to the body's centre, or to the nearest point of a side. None from behind a side.
    [[nodiscard]] std::optional<Vec2> seen_from(Vec2 point) const {
        if (!is_side()) {
            return at - point;
        }
        if (cross(intent, point - at) >= 0) {
            return std::nullopt;
        }
        return nearest_on_segment(point, at - intent, at + intent) - point;
    }
};

/// What a rank is made of, in order of importance after the agent's priority.
enum class Tier : std::uint8_t { resting, homing, travelling, escaping };

std::uint64_t own_rank(const Agent& agent, const World& world);
/// Whether two ranks have the same priority and tier.
inline bool is_same_class(std::uint64_t rank, std::uint64_t other) { return rank >> 40 == other >> 40; }
/// A rank loses a toll each time that it is lent, and is 0 once it has lost 255.
inline std::uint64_t lent(std::uint64_t rank, unsigned toll) { return (rank & 0xFF) >= toll ? rank - toll : 0; }
inline bool is_lent(std::uint64_t rank) { return (rank & 0xFF) != 0xFF; }
inline Tier tier_in(std::uint64_t rank) { return static_cast<Tier>(rank >> 40 & 3); }
/// How long a promotion lasts, in beats.
inline constexpr std::int64_t promotion_beats = 40 * beats_per_second;

Body body_of(const Agent& agent, std::uint32_t slot, const World& world);
Body landing_body(const Body& body, const Agent& agent, Vec3 landing, const World& world);
/// Whether an agent should look for a way round a body, if that holds it up.
inline bool will_not_move(const Body& body, const Body& asker) {
    return body.is_still && (body.is_firm || body.is_game_driven || body.priority > asker.priority);
}

/// Bodies sorted into the cells of a grid. The grid wraps round, so its size follows the number of bodies and not the
/// size of the world. Bodies of very different sizes are in different grids, so one giant does not slow all searches.
///
/// Bodies are found in an order that depends only on their places and indices.
class BodyGrid {
  public:
    void build(std::span<const Body> bodies);

    /// All the bodies' indices, with those that are near each other together.
    [[nodiscard]] std::span<const std::uint32_t> order() const { return {indices_.data(), entries_.size()}; }

    /// Adds the indices of the bodies that may come within `reach` of a point.
    void find_near(Vec2 point, double reach, Array<std::uint32_t>& found) const;

    /// A disc that moves in a straight line.
    struct Course {
        Vec2 at;
        Vec2 velocity;
        double radius = 0;
        /// It looks this far from its centre.
        double range = 0;
        /// A body counts if it will pass within this many times the two radii.
        double margin = 1;
    };
    /// Adds those that it may meet, if they keep to the mean of their velocities and their wanted ones.
    void find_ahead(const Course& course, Array<std::uint32_t>& found) const;

  private:
    /// Cells are 2 to this power of a level's units wide.
    static constexpr int cell_bits = 10;
    static constexpr int most_levels = 6;

    struct Level {
        std::uint32_t count = 0;
        double largest = 0;
        Vec2 min = {infinity, infinity};
        Vec2 max = {-infinity, -infinity};
        /// Places are whole units, of which only the low 32 bits are kept. Their differences are exact anywhere.
        double per_unit = 0;
        std::uint32_t columns = 1;
        std::uint32_t rows = 1;
        std::uint32_t first_cell = 0;

        [[nodiscard]] std::uint32_t to_units(double coordinate) const;
    };
    struct Entry {
        std::uint32_t x = 0;
        std::uint32_t y = 0;
        std::uint32_t cell = none;
        std::uint32_t level = 0;
    };

    void sort_into_levels(std::span<const Body> bodies);
    std::uint32_t lay_out_cells();
    template <typename Test>
    void scan(const Level& level, Vec2 point, double reach, Array<std::uint32_t>& found, Test test) const;

    std::array<Level, most_levels> levels_;
    Array<Entry> entries_;
    /// By cell, and then an end.
    Array<std::uint32_t> starts_;
    /// In the order of the cells, with room for a wide load at the end. Lengths are in the level's units.
    Array<std::uint32_t> xs_;
    Array<std::uint32_t> ys_;
    Array<float> reaches_;
    Array<float> velocity_xs_;
    Array<float> velocity_ys_;
    Array<std::uint32_t> indices_;
};

}  // namespace byway::detail
