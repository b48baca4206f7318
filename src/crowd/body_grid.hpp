// Finding the bodies near a place.
#pragma once

#include "crowd/bodies.hpp"

namespace byway::detail {

/// A part of a list that may still grow.
struct Run {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// Where some bodies are, and how large.
struct BodyExtent {
    std::uint32_t count = 0;
    Vec2 min = {infinity, infinity};
    Vec2 max = {-infinity, -infinity};
    /// Of their reaches.
    double least = infinity;
    double largest = 0;

    static BodyExtent of(Vec2 at, double reach) { return {1, at, at, reach, reach}; }
    /// Absent bodies do not count.
    static BodyExtent of(std::span<const Body> bodies);

    void add(const BodyExtent& other) {
        count += other.count;
        min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y)};
        max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y)};
        least = std::min(least, other.least);
        largest = std::max(largest, other.largest);
    }
};

/// The places of the bodies that some searches have found, one search's after another's.
class Finds {
  public:
    void clear() { count_ = 0; }
    [[nodiscard]] std::span<const std::uint32_t> all() const { return {places_.data(), count_}; }
    [[nodiscard]] std::span<const std::uint32_t> operator[](Run run) const {
        return all().subspan(run.first, run.count);
    }

  private:
    friend class BodyGrid;

    Run keep(std::ptrdiff_t written) {
        const auto count = static_cast<std::uint32_t>(written);
        return {std::exchange(count_, count_ + count), count};
    }

    /// It is longer than the count, so that a search can write first and decide afterwards what to keep.
    Array<std::uint32_t> places_;
    std::uint32_t count_ = 0;
};

/// Bodies sorted into the cells of a grid. The grid wraps round, so its size follows the number of bodies and not the
/// size of the world. Bodies of very different sizes are in different grids, so one giant does not slow all searches.
///
/// Bodies are found in an order that depends only on their places and indices.
class BodyGrid {
  public:
    /// The bodies must stay as they are while it is used.
    void build(std::span<const Body> bodies, const BodyExtent& extent);

    /// Each body has a place, from 0 up to their number. Those that are near each other have places together.
    [[nodiscard]] std::uint32_t size() const { return count_of(bodies_); }
    [[nodiscard]] std::uint32_t index_at(std::uint32_t place) const { return indices_[place]; }
    [[nodiscard]] const Body& body_at(std::uint32_t place) const { return bodies_[indices_[place]]; }

    /// Finds the bodies that may come within `reach` of a point, but for the one at a place.
    Run find_near(Vec2 point, double reach, Finds& finds, std::uint32_t left_out = none) const;
    /// Finds the bodies within its range that a body may pass within `margin` times their two radii, if all keep to the
    /// mean of their velocities and their wanted ones. It may find the body itself.
    Run find_ahead(const Body& body, double margin, Finds& finds) const;

  private:
    /// Cells are 2 to these powers of a level's units wide and high. A search pays for each row and not for each
    /// column, so rows are the coarser.
    static constexpr int column_bits = 10;
    static constexpr int row_bits = 11;
    static constexpr std::uint32_t most_levels = 6;

    struct Level : BodyExtent {
        /// Places are whole units, of which only the low 32 bits are kept. Their differences are exact anywhere.
        double per_unit = 0;
        std::uint32_t columns = 1;
        std::uint32_t rows = 1;
        std::uint32_t first_cell = 0;

        [[nodiscard]] std::uint32_t to_units(double coordinate) const;
    };
    /// A body in its level's units.
    struct Entry {
        std::uint32_t x = 0;
        std::uint32_t y = 0;
        std::uint32_t cell = none;
        float reach = 0;
        Vec2f course;
    };

    [[nodiscard]] std::uint32_t level_of(const Body& body) const;
    void measure_levels(const BodyExtent& whole);
    std::uint32_t lay_out_cells();
    void count_into_cells();
    void fill_cells();
    std::uint32_t* make_room(Finds& finds) const;
    template <std::uint32_t Blocks, typename Test>
    std::uint32_t* scan(const Level& level, Vec2 point, double reach, std::uint32_t* found, Test test) const;

    std::span<const Body> bodies_;
    std::array<Level, most_levels> levels_;
    std::uint32_t level_count_ = 0;
    /// Of the smallest body's reach.
    int least_exponent_ = 0;
    /// By body.
    Array<Entry> entries_;
    /// By cell, and then an end.
    Array<std::uint32_t> starts_;
    /// By place, with room for wide loads at the end.
    Array<std::uint32_t> xs_;
    Array<std::uint32_t> ys_;
    Array<float> reaches_;
    Array<float> course_xs_;
    Array<float> course_ys_;
    Array<std::uint32_t> indices_;
};

}  // namespace byway::detail
