// Best-first search over places that are numbered: the cells of a grid, or the points of a graph.
#pragma once

#include "core/heap.hpp"
#include "core/math.hpp"

namespace byway::detail {

/// The places that a search has come to, and those of them that are still to be expanded. Starting again costs nothing,
/// however large the map: a place's slot counts only if the node in it points back (Briggs and Torczon, 1993).
class Frontier {
  public:
    struct Node {
        double cost;
        std::uint32_t place;
        /// The node that it was reached from, or `none`.
        std::uint32_t parent;
        /// For the search's own use, such as the direction that it came in.
        std::uint8_t way;
        bool is_closed;
    };

    void start(std::size_t place_count) {
        if (slots_.size() < place_count) {
            slots_.resize(place_count);
        }
        nodes_.clear();
        open_.clear();
    }

    /// The node of a place, or `none`.
    [[nodiscard]] std::uint32_t find(std::uint32_t place) const {
        const std::uint32_t slot = slots_[place];
        return slot < nodes_.size() && nodes_[slot].place == place ? slot : none;
    }

    /// Queues a place, unless it has been reached as cheaply before. `estimate()` is at most the cost from there on.
    /// A closed place opens again, so the estimate need not be consistent.
    template <typename Estimate>
    void offer(std::uint32_t place, double cost, std::uint32_t parent, std::uint8_t way, Estimate estimate) {
        std::uint32_t index = find(place);
        if (index == none) {
            index = slots_[place] = count_of(nodes_);
            nodes_.push_back({cost, place, parent, way, false});
        } else if (cost < nodes_[index].cost * real_gain) {
            nodes_[index] = {cost, place, parent, way, false};
        } else {
            return;
        }
        open_.push(cost + estimate(), index);
    }

    /// Closes the most promising node, and returns it, or `none` if there is no more.
    std::uint32_t take() {
        while (!open_.empty()) {
            const std::uint32_t index = open_.pop().index;
            if (!std::exchange(nodes_[index].is_closed, true)) {
                return index;
            }
        }
        return none;
    }

    [[nodiscard]] const Node& operator[](std::uint32_t index) const { return nodes_[index]; }
    [[nodiscard]] const Array<Node>& nodes() const { return nodes_; }

  private:
    /// The same steps in another order differ by rounding. That is no reason to search a place again.
    static constexpr double real_gain = 1 - 0x1p-44;

    Array<std::uint32_t> slots_;
    Array<Node> nodes_;
    Heap open_;
};

}  // namespace byway::detail
