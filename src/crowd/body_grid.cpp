#include "crowd/body_grid.hpp"

#include <bit>

#include "core/simd.hpp"

namespace byway::detail {
namespace {

/// A search tests bodies in blocks of this many, and reads up to two blocks past the last.
constexpr std::uint32_t block = 4;

constexpr std::array<std::uint32_t, block> lane_numbers = {0, 1, 2, 3};

/// For each set of a block's lanes: what to take from each lane's number to list the set first, and how many it has.
struct LaneSet {
    std::array<std::uint32_t, block> packing = {};
    std::size_t count = 0;
};
constexpr auto lane_sets = [] {
    std::array<LaneSet, 1U << block> sets = {};
    for (std::uint32_t bits = 0; bits < sets.size(); ++bits) {
        LaneSet& set = sets[bits];
        for (const std::uint32_t lane : lane_numbers) {
            if ((bits >> lane & 1) != 0) {
                set.packing[set.count] = static_cast<std::uint32_t>(set.count) - lane;
                ++set.count;
            }
        }
    }
    return sets;
}();

int exponent_of(double value) { return static_cast<int>(std::bit_cast<std::uint64_t>(value) >> 52) - 1023; }

/// The mean of a body's velocity and its wanted one, times a scale.
Vec2f course_of(const Body& body, float scale) {
    Vec2f course;
    course.x = (body.velocity.x + body.wanted.x) * (scale / 2);
    course.y = (body.velocity.y + body.wanted.y) * (scale / 2);
    return course;
}

/// Whether to double a grid's columns rather than its rows, for bodies that are spread over so many cells.
bool needs_more_columns(Vec2 extent, std::uint32_t columns, std::uint32_t rows) {
    // One body that is parked far away must not squeeze the other axis, along which the crowd would then wrap.
    constexpr std::uint32_t most_ratio = 8;
    if (columns < extent.x && rows >= most_ratio * columns) {
        return true;
    }
    if (rows < extent.y && columns >= most_ratio * rows) {
        return false;
    }
    return extent.x / columns >= extent.y / rows;
}

}  // namespace

BodyExtent BodyExtent::of(std::span<const Body> bodies) {
    BodyExtent extent;
    for (const Body& body : bodies) {
        if (body.kind != BodyKind::absent) {
            extent.add(of(body.at, body.reach()));
        }
    }
    return extent;
}

/// After this addition the low bits of a double are the nearest whole number. That holds for 2^41 cells each way from
/// zero, which is about where a double stops telling the steps of such bodies apart.
std::uint32_t BodyGrid::Level::to_units(double coordinate) const {
    return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(coordinate * per_unit + 0x1.8p52));
}

std::uint32_t BodyGrid::level_of(const Body& body) const {
    return std::min(static_cast<std::uint32_t>(exponent_of(body.reach()) - least_exponent_) / 2, most_levels - 1);
}

void BodyGrid::measure_levels(const BodyExtent& whole) {
    least_exponent_ = exponent_of(whole.least);
    levels_ = {};
    if (exponent_of(whole.largest) < least_exponent_ + 2) {
        levels_[0].add(whole);
        level_count_ = 1;
        return;
    }
    for (const Body& body : bodies_) {
        if (body.kind != BodyKind::absent) {
            levels_[level_of(body)].add(BodyExtent::of(body.at, body.reach()));
        }
    }
    level_count_ = most_levels;
}

/// Returns the number of cells.
std::uint32_t BodyGrid::lay_out_cells() {
    std::uint32_t cells = 0;
    for (Level& level : levels_) {
        if (level.count == 0) {
            continue;
        }
        level.per_unit = std::ldexp(1.0, column_bits - exponent_of(6 * level.largest));
        const Vec2 units = (level.max - level.min) * level.per_unit;
        const Vec2 extent = {units.x / (1 << column_bits) + 1, units.y / (1 << row_bits) + 1};
        constexpr std::uint32_t longest = 1U << (32 - row_bits);
        while (level.columns * level.rows <= 2 * level.count && std::max(level.columns, level.rows) < longest &&
               (level.columns < extent.x || level.rows < extent.y)) {
            (needs_more_columns(extent, level.columns, level.rows) ? level.columns : level.rows) *= 2;
        }
        level.first_cell = std::exchange(cells, cells + level.columns * level.rows);
    }
    return cells;
}

void BodyGrid::count_into_cells() {
    entries_.resize(bodies_.size());
    auto entry = entries_.begin();
    for (const Body& body : bodies_) {
        if (body.kind == BodyKind::absent) {
            *entry++ = {};
            continue;
        }
        const Level& level = level_count_ == 1 ? levels_[0] : levels_[level_of(body)];
        const std::uint32_t x = level.to_units(body.at.x);
        const std::uint32_t y = level.to_units(body.at.y);
        const std::uint32_t cell = level.first_cell + (y >> row_bits & (level.rows - 1)) * level.columns +
                                   (x >> column_bits & (level.columns - 1));
        const auto scale = static_cast<float>(level.per_unit);
        *entry++ = {x, y, cell, static_cast<float>(body.reach()) * scale, course_of(body, scale)};
        ++starts_[cell];
    }
}

/// The absent bodies go last.
void BodyGrid::fill_cells() {
    std::uint32_t total = 0;
    for (std::uint32_t& start : starts_) {
        start = total += start;
    }
    const std::size_t room = entries_.size() + 2 * block;
    for (Array<std::uint32_t>* words : {&xs_, &ys_, &indices_}) {
        words->resize(room);
    }
    for (Array<float>* floats : {&reaches_, &course_xs_, &course_ys_}) {
        floats->resize(room);
    }
    for (std::uint32_t i = count_of(entries_); i-- > 0;) {
        if (const Entry& entry = entries_[i]; entry.cell != none) {
            const std::uint32_t place = --starts_[entry.cell];
            xs_[place] = entry.x;
            ys_[place] = entry.y;
            reaches_[place] = entry.reach;
            course_xs_[place] = entry.course.x;
            course_ys_[place] = entry.course.y;
            indices_[place] = i;
        } else {
            indices_[total++] = i;
        }
    }
}

void BodyGrid::build(std::span<const Body> bodies, const BodyExtent& extent) {
    bodies_ = bodies;
    measure_levels(extent);
    starts_.reserve(4 * bodies.size() + 2 * most_levels);
    starts_.assign(lay_out_cells() + 1, 0);
    count_into_cells();
    fill_cells();
}

/// Returns where the next search writes, which may find every body.
inline std::uint32_t* BodyGrid::make_room(Finds& finds) const {
    // Enough for the earlier searches of the densest crowd of one size, so that a first jam allocates nothing.
    constexpr std::size_t spare = 2048;
    if (const std::size_t needed = finds.count_ + bodies_.size() + block; needed > finds.places_.size()) {
        finds.places_.resize(needed + spare);
    }
    return finds.places_.data() + finds.count_;
}

/// Calls `test(place, places, x, y)` with the first place, the places and the offsets of a block of bodies at a time,
/// and writes the places of those for which it holds. Returns the end of those.
///
/// A wrong guess at a branch costs as much as a block. So the number of rows does not depend on the point, each row is
/// given `Blocks` blocks even if it is empty, and what is found is kept without a branch.
template <std::uint32_t Blocks, typename Test>
inline std::uint32_t* BodyGrid::scan(const Level& level, Vec2 point, double reach, std::uint32_t* found,
                                     Test test) const {
    const std::uint32_t x = level.to_units(point.x);
    const std::uint32_t y = level.to_units(point.y);
    const auto span = static_cast<std::uint32_t>(std::min((reach + level.largest) * level.per_unit + 2, 0x1p30));
    const std::uint32_t columns = level.columns;
    const std::uint32_t cell_mask = columns * level.rows - 1;
    const std::uint32_t first_row = ((y - span) >> row_bits) * columns;
    const std::uint32_t end_row = first_row + std::min((2 * span >> row_bits) + 2, level.rows) * columns;
    const std::uint32_t* starts = &starts_[level.first_cell];
    const std::uint32_t* xs = xs_.data();
    const std::uint32_t* ys = ys_.data();

    const auto scan_cells = [&](std::size_t place, std::uint32_t end) {
        Words places = repeat(static_cast<std::uint32_t>(place)) - (repeat(0) - load(lane_numbers.data()));
        do {
            for (std::uint32_t i = 0; i < Blocks; ++i, place += block, places = places - repeat(0 - block)) {
                const Words holds = test(place, places, to_floats(load(xs + place) - repeat(x)),
                                         to_floats(load(ys + place) - repeat(y)));
                // A difference of places has its top bit set if the first is the lower.
                const LaneSet& hits = lane_sets[lane_bits(holds & (places - repeat(end)))];
                store(places - load(hits.packing.data()), found);
                found += hits.count;
            }
        } while (place < end);
    };
    std::uint32_t first_column = (x - span) >> column_bits & (columns - 1);
    std::uint32_t columns_left =
        std::min(((((x - span) & ((1U << column_bits) - 1)) + 2 * span) >> column_bits) + 1, columns);
    // A second time if the columns wrap round.
    do {
        const std::uint32_t width = std::min(columns_left, columns - first_column);
        for (std::uint32_t row = first_row; row != end_row; row += columns) {
            const std::uint32_t* cells = starts + ((row + first_column) & cell_mask);
            scan_cells(cells[0], cells[width]);
        }
        columns_left -= width;
        first_column = 0;
    } while (columns_left > 0);
    return found;
}

Run BodyGrid::find_near(Vec2 point, double reach, Finds& finds, std::uint32_t left_out) const {
    std::uint32_t* const first = make_room(finds);
    std::uint32_t* found = first;
    const float* reaches = reaches_.data();
    for (const Level& level : std::span(levels_).first(level_count_)) {
        // Each place is up to a unit out, on each axis.
        const Floats own = splat(static_cast<float>(reach * level.per_unit * 1.001 + 3));
        const auto is_near = [&](std::size_t place, Words places, Floats x, Floats y) {
            const Floats both = own + load(reaches + place);
            return (x * x + y * y <= both * both) & ((places - repeat(left_out)) | (repeat(left_out) - places));
        };
        found = level.count > 0 ? scan<1>(level, point, reach, found, is_near) : found;
    }
    return finds.keep(found - first);
}

Run BodyGrid::find_ahead(const Body& body, double margin, Finds& finds) const {
    std::uint32_t* const first = make_room(finds);
    std::uint32_t* found = first;
    const float* reaches = reaches_.data();
    const float* course_xs = course_xs_.data();
    const float* course_ys = course_ys_.data();
    for (const Level& level : std::span(levels_).first(level_count_)) {
        const auto in_units = [&](double value) { return splat(static_cast<float>(value * level.per_unit)); };
        const Vec2f course = course_of(body, static_cast<float>(level.per_unit));
        const Floats own_x = splat(course.x);
        const Floats own_y = splat(course.y);
        const Floats radius = in_units(body.radius);
        const Floats range = in_units(body.range);
        const Floats widening = splat(static_cast<float>(margin));
        const auto is_in_way = [&](std::size_t other, Words /*places*/, Floats x, Floats y) {
            const Floats reach = load(reaches + other);
            const Floats closing_x = own_x - load(course_xs + other);
            const Floats closing_y = own_y - load(course_ys + other);
            const Floats squared = x * x + y * y;
            const Floats miss = closing_x * y - closing_y * x;
            const Floats width = (radius + reach) * widening;
            const Words is_on_course =
                (miss * miss <= width * width * (closing_x * closing_x + closing_y * closing_y)) &
                (splat(0) <= x * closing_x + y * closing_y);
            return (squared <= (range + reach) * (range + reach)) & (is_on_course | (squared <= width * width));
        };
        found = level.count > 0 ? scan<2>(level, body.at, body.range, found, is_in_way) : found;
    }
    return finds.keep(found - first);
}

}  // namespace byway::detail
