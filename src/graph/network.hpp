// A graph's points and connections, laid out for searching.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "byway/graph.hpp"
#include "core/index_map.hpp"
#include "core/math.hpp"

namespace byway::detail {

/// Coordinates, weights and costs are at most this large, so that no square, product or sum of them overflows.
inline constexpr double largest_graph_number = 1e100;

/// With these, slots and arcs fit 32 bits, with all their room to grow and their gaps.
inline constexpr std::size_t most_graph_points = 100'000'000;
inline constexpr std::size_t most_graph_pairs = 200'000'000;

inline bool is_usable(Vec3 point) {
    return std::abs(point.x) <= largest_graph_number && std::abs(point.y) <= largest_graph_number &&
           std::abs(point.z) <= largest_graph_number;
}

inline double squared_distance(Vec3 a, Vec3 b) { return dot(a - b, a - b); }

/// Counts the steps by what they cost for each unit of distance, so that the least is known after any edit.
class Rates {
  public:
    /// The class of steps that bound nothing: those that cannot be taken, or that cover no distance.
    static constexpr std::uint16_t no_class = 16 * 32;

    static std::uint16_t class_of(double rate);
    void replace(std::uint16_t old_class, std::uint16_t new_class);
    /// No more than the lowest rate, and within 6% of it from 2^-11 to 2^20. Exact for a power of two.
    [[nodiscard]] double least() const;

  private:
    std::array<std::uint32_t, no_class + 1> counts_ = {};
    std::uint16_t least_ = no_class;
};

/// A point's side of its connection with another. Both ends have one, even if it leads only one way.
struct Arc {
    /// Of the step, with the weight. Infinite if it does not lead this way, or if `to` is disabled.
    double cost = infinity;
    std::uint32_t to = none;
    std::uint16_t rate_class = Rates::no_class;
    bool leaves = false;
    bool arrives = false;
};

/// The slot of each id. Most games count their ids up from zero, and a plain table keeps those together in memory,
/// where a hash would scatter them.
class SlotsById {
  public:
    /// `none` if the id has none.
    [[nodiscard]] std::uint32_t find(PointId id) const {
        return id < low_.size() && low_[static_cast<std::size_t>(id)] != none ? low_[static_cast<std::size_t>(id)]
                                                                              : others_.find(id);
    }
    /// The id must have none yet.
    void add(PointId id, std::uint32_t slot);
    /// Makes room, so that there can be this many without allocating.
    void reserve(std::size_t count);
    /// Forgets all, and expects about this many.
    void reset(std::size_t count);

  private:
    Array<std::uint32_t> low_;
    /// Those that were too high for `low_` when they were added.
    IndexMap others_;
};

/// Points are numbered by slots, which only `renumber` changes. Slots must never reach a result: a point's arcs are in
/// the order of ids, so that graphs with equal content give equal answers, however they were built.
class Network {
  public:
    /// What a search does not read.
    struct Facts {
        PointId id = 0;
        double weight = 1;
        std::uint32_t room = 0;
        /// A removed point keeps its slot, as a disabled one with no arcs.
        bool is_removed = true;
        bool is_disabled = true;
    };

    /// The slot of an id, or `none`.
    [[nodiscard]] std::uint32_t find(PointId id) const {
        const std::uint32_t slot = slots_.find(id);
        return slot != none && !facts_[slot].is_removed ? slot : none;
    }
    [[nodiscard]] std::uint32_t slot_count() const { return count_of(points_); }
    [[nodiscard]] const Vec3& position(std::uint32_t slot) const { return points_[slot].position; }
    [[nodiscard]] const Facts& facts(std::uint32_t slot) const { return facts_[slot]; }
    [[nodiscard]] PointId id(std::uint32_t slot) const { return facts_[slot].id; }
    [[nodiscard]] bool is_enabled(std::uint32_t slot) const { return !facts_[slot].is_disabled; }
    [[nodiscard]] std::span<const Arc> arcs(std::uint32_t slot) const {
        return {arcs_.data() + points_[slot].first_arc, points_[slot].arc_count};
    }
    /// Asks for the memory that expanding a point will read. A search of a large graph otherwise mostly waits for it.
#ifdef __GNUC__
    [[gnu::always_inline]] void prefetch(std::uint32_t slot) const {  // or GCC drops the call, as having no effect
        const std::span<const Arc> list = arcs(slot);
        __builtin_prefetch(list.data());
        __builtin_prefetch(list.data() + list.size());
        // Its neighbours are likely to be in the slots beside it.
        __builtin_prefetch(&points_[std::max(slot, 2U) - 2]);
        __builtin_prefetch(&points_[std::min(slot + 2, slot_count() - 1)]);
    }
#else
    void prefetch(std::uint32_t /*slot*/) const {}
#endif
    /// Null if they are joined in neither direction.
    [[nodiscard]] const Arc* arc(std::uint32_t from, std::uint32_t to) const;
    /// What the caller gave in place of the distance.
    [[nodiscard]] std::optional<double> given_cost(const Arc& arc) const;
    /// Of an arc that leaves, whether or not its end is disabled.
    [[nodiscard]] double open_cost(std::uint32_t from, const Arc& arc) const;
    [[nodiscard]] Array<std::uint32_t> slots_by_id() const;

    [[nodiscard]] std::size_t point_count() const { return point_count_; }
    [[nodiscard]] std::size_t pair_count() const { return pair_count_; }
    [[nodiscard]] std::size_t one_way_count() const { return 2 * pair_count_ - step_count_; }
    [[nodiscard]] std::size_t capacity() const { return points_.capacity(); }
    /// No step costs less than its distance times this.
    [[nodiscard]] double least_rate() const { return rates_.least(); }
    /// Of the content alone. It is a sum over points and steps, so each edit keeps it up.
    [[nodiscard]] std::uint64_t hash() const { return hash_; }
    [[nodiscard]] std::size_t bytes() const;

    /// Returns the slot.
    std::uint32_t add(PointId id, Vec3 position, double weight);
    void remove(std::uint32_t slot);
    void set_position(std::uint32_t slot, Vec3 position);
    void set_terms(std::uint32_t slot, double weight, bool is_disabled);
    /// One direction.
    void connect(std::uint32_t from, std::uint32_t to, std::optional<double> cost);
    void disconnect(std::uint32_t from, std::uint32_t to);
    void reserve(std::size_t point_count);
    /// Gives each slot room for so many arcs. There must be none yet.
    void reserve_arcs(std::span<const std::uint32_t> counts);
    /// Gives slots from 0 to the points in this order, and closes the gaps between their arcs.
    void renumber(std::span<const std::uint32_t> order);

  private:
    struct Point {
        Vec3 position = {};
        std::uint32_t first_arc = 0;
        std::uint32_t arc_count = 0;
    };

    [[nodiscard]] std::uint32_t index_of(const Arc& arc) const {
        return static_cast<std::uint32_t>(&arc - arcs_.data());
    }
    [[nodiscard]] std::uint32_t place_for(std::uint32_t from, std::uint32_t to) const;
    [[nodiscard]] std::uint64_t point_hash(std::uint32_t slot) const;
    [[nodiscard]] std::uint64_t step_hash(std::uint32_t from, std::uint32_t index) const;
    void insert_arc(std::uint32_t from, std::uint32_t to);
    void erase_arc(std::uint32_t from, std::uint32_t index);
    void price(std::uint32_t from, std::uint32_t index);
    void price_steps_into(std::uint32_t slot);

    Array<Point> points_;
    Array<Facts> facts_;
    /// Each point has a run of these, with room to grow. One that outgrows it moves to the end.
    Array<Arc> arcs_;
    /// For each arc. Negative where the distance counts.
    Array<double> given_costs_;
    SlotsById slots_;
    Rates rates_;
    std::size_t point_count_ = 0;
    std::size_t pair_count_ = 0;
    std::size_t step_count_ = 0;
    std::uint64_t hash_ = 0;
};

}  // namespace byway::detail
