#include "crowd/bodies.hpp"

#include <bit>

#include "crowd/footing.hpp"
#include "crowd/piles.hpp"

namespace byway::detail {
namespace {

/// A number that sorts as the float does.
std::uint32_t ordered_bits(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    return (bits >> 31) != 0 ? ~bits : bits | 0x80000000;
}

int exponent_of(double value) { return static_cast<int>(std::bit_cast<std::uint64_t>(value) >> 52) - 1023; }

Tier tier_of(const Agent& agent) {
    if (agent.manner.is_overlapped || is_displaced(agent)) {
        return Tier::escaping;
    }
    const bool waits_to_cross = agent.is_walking() && agent.cursor.kind == Aim::take_off;
    if (agent.wanted == Vec2{} && !waits_to_cross) {
        return Tier::resting;
    }
    return agent.travel == Travel::moving || agent.has_own_wish ? Tier::travelling : Tier::homing;
}

void set_heights(Body& body, const Agent& agent, double feet, const World& world) {
    body.low = world.is_flat() ? 0 : static_cast<float>(feet);
    body.high = world.is_flat() ? 1 : static_cast<float>(feet + agent.height);
}

}  // namespace

/// From the top: 22 bits of priority, 2 of tier, 12 for when it was promoted, 20 of nearness to the goal, and 8 that
/// count down as the rank is lent from one agent to the next.
std::uint64_t own_rank(const Agent& agent, const World& world) {
    const Tier tier = tier_of(agent);
    std::uint64_t rank = std::uint64_t{ordered_bits(agent.traits.priority) >> 10} << 42 |
                         std::uint64_t{static_cast<std::uint8_t>(tier)} << 40 | 0xFF;
    if (tier == Tier::travelling) {
        const std::int64_t until = agent.manner.promoted_until;
        const auto remaining = static_cast<float>(agent.has_own_wish ? 0 : agent.remaining());
        rank |= static_cast<std::uint64_t>(until > world.beat ? until / (beats_per_second / 4) % 4095 + 1 : 0) << 28;
        rank |= std::uint64_t{(~std::bit_cast<std::uint32_t>(remaining) >> 11) & 0xFFFFF} << 8;
    }
    return rank;
}

Body body_of(const Agent& agent, std::uint32_t slot, const World& world) {
    const Traits& traits = agent.traits;
    const bool cannot_move = agent.trouble != TravelReason::none && traits.drive == Drive::crowd;
    const bool borrows = agent.manner.lent_rank > agent.manner.lane_rank;
    Body body = {
        .at = plan(agent.position),
        .velocity = plan(agent.velocity),
        .wanted = agent.wanted,
        .intent = agent.manner.intent,
        .bearing = borrows ? agent.manner.lent_bearing : agent.manner.bearing,
        .radius = traits.body_radius,
        .rank = std::max(own_rank(agent, world), agent.manner.lent_rank),
        .pile = pile_of(agent),
        .priority = traits.priority,
        .top_speed = cannot_move ? 0 : static_cast<float>(std::max(traits.top_speed, traits.cruise)),
        .stuck = agent.manner.stuck,
        .layers = traits.layers,
        .mask = traits.mask,
        .owner = slot,
        .lender = borrows ? agent.manner.lender : slot,
        .kind = traits.avoids && agent.reason != TravelReason::endless_fall ? BodyKind::agent : BodyKind::absent,
        .is_firm = traits.immovable || agent.footing == Footing::link || traits.top_speed == 0 || cannot_move,
        .is_still = agent.manner.still >= still_time && (agent.wanted == Vec2{} || is_displaced(agent)) &&
                    agent.footing != Footing::link,
        .is_game_driven = traits.drive == Drive::game,
        .is_resting = agent.is_resting(),
        .is_confined = agent.manner.is_confined,
        .is_cornered = agent.manner.cornered > 0,
    };
    set_heights(body, agent, agent.feet().z, world);
    return body;
}

Body landing_body(const Body& body, const Agent& agent, Vec3 landing, const World& world) {
    const bool is_taken = agent.footing == Footing::link;
    Body claim = {.at = plan(landing),
                  .radius = body.radius,
                  .rank = body.rank,
                  .priority = body.priority,
                  .layers = body.layers,
                  .mask = body.mask,
                  .owner = body.owner,
                  .kind = is_taken ? BodyKind::landing : BodyKind::claim,
                  .is_firm = is_taken};
    set_heights(claim, agent, landing.z, world);
    return claim;
}

std::uint32_t BodyGrid::Level::to_units(double coordinate) const {
    constexpr double most = 0x1p62;
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(std::clamp(coordinate * per_unit, -most, most)));
}

void BodyGrid::sort_into_levels(std::span<const Body> bodies) {
    int least = INT32_MAX;
    entries_.resize(bodies.size());
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const bool is_there = bodies[i].kind != BodyKind::absent;
        const int exponent = exponent_of(bodies[i].reach());
        least = is_there ? std::min(least, exponent) : least;
        entries_[i] = {.cell = is_there ? 0 : none, .level = static_cast<std::uint32_t>(exponent)};
    }
    levels_ = {};
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (Entry& entry = entries_[i]; entry.cell != none) {
            entry.level =
                std::min<std::uint32_t>((entry.level - static_cast<std::uint32_t>(least)) / 2, most_levels - 1);
            Level& level = levels_[entry.level];
            const Vec2 at = bodies[i].at;
            ++level.count;
            level.largest = std::max(level.largest, bodies[i].reach());
            level.min = {std::min(level.min.x, at.x), std::min(level.min.y, at.y)};
            level.max = {std::max(level.max.x, at.x), std::max(level.max.y, at.y)};
        }
    }
}

/// Returns the number of cells.
std::uint32_t BodyGrid::lay_out_cells() {
    std::uint32_t cells = 0;
    for (Level& level : levels_) {
        if (level.count == 0) {
            continue;
        }
        const double cell = std::ldexp(1.0, exponent_of(6 * level.largest));
        const Vec2 extent = (level.max - level.min) * (1 / cell) + Vec2{1, 1};
        level.per_unit = (1 << cell_bits) / cell;
        constexpr std::uint32_t longest = 1U << (32 - cell_bits);
        while (level.columns * level.rows <= 2 * level.count && std::max(level.columns, level.rows) < longest &&
               (level.columns < extent.x || level.rows < extent.y)) {
            (extent.x / level.columns >= extent.y / level.rows ? level.columns : level.rows) *= 2;
        }
        level.first_cell = std::exchange(cells, cells + level.columns * level.rows);
    }
    return cells;
}

void BodyGrid::build(std::span<const Body> bodies) {
    sort_into_levels(bodies);
    const std::uint32_t cells = lay_out_cells();
    starts_.reserve(4 * bodies.size() + 2 * most_levels);
    starts_.assign(cells + 1, 0);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (Entry& entry = entries_[i]; entry.cell != none) {
            const Level& level = levels_[entry.level];
            entry.x = level.to_units(bodies[i].at.x);
            entry.y = level.to_units(bodies[i].at.y);
            entry.cell = level.first_cell + (entry.y >> cell_bits & (level.rows - 1)) * level.columns +
                         (entry.x >> cell_bits & (level.columns - 1));
            ++starts_[entry.cell];
        }
    }
    std::uint32_t total = 0;
    for (std::uint32_t& start : starts_) {
        start = total += start;
    }
    const std::size_t room = bodies.size() + 3;
    for (Array<std::uint32_t>* words : {&xs_, &ys_, &indices_}) {
        words->resize(room);
    }
    for (Array<float>* floats : {&reaches_, &velocity_xs_, &velocity_ys_}) {
        floats->resize(room);
    }
    for (std::uint32_t i = count_of(bodies); i-- > 0;) {
        if (const Entry& entry = entries_[i]; entry.cell != none) {
            const std::uint32_t place = --starts_[entry.cell];
            const double per_unit = levels_[entry.level].per_unit;
            const Vec2 velocity = (bodies[i].velocity + bodies[i].wanted) * (per_unit / 2);
            xs_[place] = entry.x;
            ys_[place] = entry.y;
            reaches_[place] = static_cast<float>(bodies[i].reach() * per_unit);
            velocity_xs_[place] = static_cast<float>(velocity.x);
            velocity_ys_[place] = static_cast<float>(velocity.y);
            indices_[place] = i;
        } else {
            indices_[total++] = i;
        }
    }
}

/// Calls `test(place, x, y)` with the offsets of four bodies at a time, and adds those for which it holds.
template <typename Test>
void BodyGrid::scan(const Level& level, Vec2 point, double reach, Array<std::uint32_t>& found, Test test) const {
    const std::uint32_t x = level.to_units(point.x);
    const std::uint32_t y = level.to_units(point.y);
    const auto span = static_cast<std::uint32_t>(std::min((reach + level.largest) * level.per_unit + 2, 0x1p30));
    const auto cells_from = [&](std::uint32_t start, std::uint32_t most) {
        return std::min((((start & ((1U << cell_bits) - 1)) + 2 * span) >> cell_bits) + 1, most);
    };
    const std::uint32_t first_column = (x - span) >> cell_bits & (level.columns - 1);
    const std::uint32_t end_column = first_column + cells_from(x - span, level.columns);
    const std::uint32_t first_row = (y - span) >> cell_bits;
    const std::uint32_t end_row = first_row + cells_from(y - span, level.rows);

    const auto scan_cells = [&](std::uint32_t first_cell, std::uint32_t end_cell) {
        const std::uint32_t end = starts_[end_cell];
        for (std::uint32_t place = starts_[first_cell]; place < end; place += 4) {
            const Words hits =
                test(place, to_floats(load(&xs_[place]) - repeat(x)), to_floats(load(&ys_[place]) - repeat(y)));
            for (unsigned lanes = lane_bits(hits) & ((1U << std::min(end - place, 4U)) - 1); lanes != 0;
                 lanes &= lanes - 1) {
                found.push_back(indices_[place + static_cast<std::uint32_t>(std::countr_zero(lanes))]);
            }
        }
    };
    for (std::uint32_t row = first_row; row < end_row; ++row) {
        const std::uint32_t row_start = level.first_cell + (row & (level.rows - 1)) * level.columns;
        scan_cells(row_start + first_column, row_start + std::min(end_column, level.columns));
        if (end_column > level.columns) {
            scan_cells(row_start, row_start + end_column - level.columns);
        }
    }
}

void BodyGrid::find_near(Vec2 point, double reach, Array<std::uint32_t>& found) const {
    for (const Level& level : levels_) {
        if (level.count == 0) {
            continue;
        }
        // Each place is up to a unit out, on each axis.
        const Floats own = splat(static_cast<float>(reach * level.per_unit * 1.001 + 3));
        scan(level, point, reach, found, [&](std::uint32_t place, Floats x, Floats y) {
            const Floats both = own + load(&reaches_[place]);
            return x * x + y * y <= both * both;
        });
    }
}

void BodyGrid::find_ahead(const Course& course, Array<std::uint32_t>& found) const {
    for (const Level& level : levels_) {
        if (level.count == 0) {
            continue;
        }
        const auto in_units = [&](double value) { return splat(static_cast<float>(value * level.per_unit)); };
        const Floats own_x = in_units(course.velocity.x);
        const Floats own_y = in_units(course.velocity.y);
        const Floats radius = in_units(course.radius);
        const Floats range = in_units(course.range);
        const Floats margin = splat(static_cast<float>(course.margin));
        scan(level, course.at, course.range, found, [&](std::uint32_t place, Floats x, Floats y) {
            const Floats reach = load(&reaches_[place]);
            const Floats closing_x = own_x - load(&velocity_xs_[place]);
            const Floats closing_y = own_y - load(&velocity_ys_[place]);
            const Floats squared = x * x + y * y;
            const Floats miss = closing_x * y - closing_y * x;
            const Floats width = (radius + reach) * margin;
            const Words is_on_course =
                (miss * miss <= width * width * (closing_x * closing_x + closing_y * closing_y)) &
                (splat(0) <= x * closing_x + y * closing_y);
            return (squared <= (range + reach) * (range + reach)) & (is_on_course | (squared <= width * width));
        });
    }
}

}  // namespace byway::detail
