// Which points of a graph can all be reached from each other.
#pragma once

#include <atomic>
#include <mutex>

#include "core/groups.hpp"
#include "graph/network.hpp"

namespace byway::detail {

/// A set of indices that is also the queue of a breadth-first search. Emptying it costs nothing, as with `Frontier`.
class Spread {
  public:
    /// Nothing more is allocated until the next start.
    void start(std::size_t index_count) {
        if (places_.size() < index_count) {
            places_.resize(index_count);
            members_.reserve(places_.capacity());
        }
        members_.clear();
        taken_ = 0;
    }
    [[nodiscard]] bool has(std::uint32_t index) const {
        return places_[index] < members_.size() && members_[places_[index]] == index;
    }
    void add(std::uint32_t index) {
        if (!has(index)) {
            places_[index] = count_of(members_);
            members_.push_back(index);
        }
    }
    [[nodiscard]] bool is_spent() const { return taken_ == members_.size(); }
    std::uint32_t take() { return members_[taken_++]; }
    [[nodiscard]] std::span<const std::uint32_t> members() const { return members_; }
    [[nodiscard]] std::size_t bytes() const { return bytes_held(places_) + bytes_held(members_); }

  private:
    Array<std::uint32_t> places_;
    Array<std::uint32_t> members_;
    std::size_t taken_ = 0;
};

/// The arcs that a spread follows.
enum class Along : std::uint8_t { forwards, backwards, either_way };

inline bool can_follow(const Network& network, const Arc& arc, Along along) {
    if (along == Along::forwards) {
        return arc.cost < infinity;
    }
    return (arc.arrives || along == Along::either_way) && network.is_enabled(arc.to);
}

/// Adds the neighbours of the next point.
inline void advance(Spread& spread, const Network& network, Along along) {
    for (const Arc& arc : network.arcs(spread.take())) {
        if (can_follow(network, arc, along)) {
            spread.add(arc.to);
        }
    }
}

/// The strongly connected components of the enabled points. It is a cache: an edit that cannot be shown to leave it
/// right drops it, and any reader may fill it again. No answer depends on whether it was there.
class GraphComponents {
  public:
    GraphComponents() = default;
    /// A copy starts empty, since another thread may be filling the original.
    GraphComponents(const GraphComponents& /*other*/) {}
    GraphComponents& operator=(const GraphComponents&) = delete;
    ~GraphComponents() = default;

    [[nodiscard]] bool is_filled() const { return is_filled_.load(std::memory_order_acquire); }
    /// Any number of threads may call it.
    void fill(const Network& network) const;
    /// Readers count here the points that they visit for want of the cache. False once filling it is the better buy.
    [[nodiscard]] bool may_spend(const Network& network, std::size_t visits) const;

    /// These four need it filled. Exits lead only to components with lower numbers.
    [[nodiscard]] std::uint32_t of(std::uint32_t slot) const { return tables_.components[slot]; }
    [[nodiscard]] std::uint32_t island_of(std::uint32_t slot) const { return tables_.islands[of(slot)]; }
    [[nodiscard]] std::span<const std::uint32_t> exits(std::uint32_t component) const;
    [[nodiscard]] std::size_t island_count() const { return tables_.island_count; }

    /// Makes room, so that filling it allocates nothing.
    void reserve(const Network& network);
    void drop();
    /// Each of these is called after the edit.
    void toggle(const Network& network, std::uint32_t slot);
    void connect(const Network& network, std::uint32_t a, std::uint32_t b);
    void disconnect(const Network& network, std::uint32_t a, std::uint32_t b);

    [[nodiscard]] std::size_t bytes() const;

  private:
    struct Tables {
        struct Visit {
            std::uint32_t slot;
            std::uint32_t next_arc;
            /// The lowest place on the stack that it is known to lead to.
            std::uint32_t lowest;
        };

        void fill(const Network& network);
        void explore(const Network& network, std::uint32_t root);
        void close_component(const Network& network, std::uint32_t first_place);
        void join_islands();

        /// For each slot.
        Array<std::uint32_t> components;
        Array<std::uint32_t> places;
        /// For each component.
        Array<std::uint32_t> islands;
        Array<std::uint32_t> exit_starts;
        Array<std::uint32_t> exits;
        std::size_t island_count = 0;

        Array<std::uint32_t> stack;
        Array<Visit> visits;
        UnionFind joined;
    };

    bool leads_to_all(const Network& network, std::uint32_t from, std::span<const Arc> ends, Along along);

    mutable Tables tables_;
    mutable std::mutex mutex_;
    mutable std::atomic<bool> is_filled_ = false;
    mutable std::atomic<std::size_t> spent_ = 0;
    std::size_t slot_room_ = 0;
    std::size_t exit_room_ = 0;
    /// For edits.
    Spread nearby_;
};

}  // namespace byway::detail
