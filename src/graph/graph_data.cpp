#include "graph/graph_data.hpp"

#include "core/hash.hpp"

namespace byway::detail {

void FreeIds::note_added(const Network& network) {
    while (network.find(lowest()) != none) {
        if (gaps_.empty()) {
            ++end_;
        } else {
            gaps_.pop();
        }
    }
}

void FreeIds::note_removed(PointId id) {
    if (id < end_) {
        gaps_.push(static_cast<double>(id), static_cast<std::uint32_t>(id));
    }
}

const GraphData& GraphData::of(const Graph& graph) {
    if (graph.data_ != nullptr) {
        return *graph.data_;
    }
    const AllocatorScope scope(nullptr);
    static const GraphData empty(Space::flat);
    return empty;
}

GraphData& GraphData::to_edit(Graph& graph) {
    if (graph.data_ == nullptr) {
        graph.data_ = create<GraphData>(graph.allocator_, Space::flat);
    }
    return *graph.data_;
}

std::uint64_t GraphData::stamp() const { return scramble(network.hash() + static_cast<std::uint64_t>(space) + 1); }

void GraphData::note_change() { history = scramble(history ^ stamp()); }

void GraphData::finish_edit(std::size_t churn) {
    note_change();
    landmarks.drop();
    churn_since_tidy += churn;
    // A share of the whole, so that the cost for each edit is constant.
    if (churn_since_tidy > 256 + (network.point_count() + network.pair_count()) / 4) {
        tidy();
    }
    components.reserve(network);
}

void GraphData::tidy() {
    network.renumber(tree.renumber());
    components.drop();
    free_ids = {};
    free_ids.note_added(network);
    history = scramble(history + 1);
    churn_since_tidy = 0;
}

}  // namespace byway::detail
