#include "bake3d/layering.hpp"

namespace byway::detail {
namespace {

Box box_of(const Node& node) {
    Cells columns = node.cells | node.cells >> 32;
    columns |= columns >> 16;
    const auto row = static_cast<std::uint8_t>(columns | columns >> 8);
    const Point corner = {node.block.x * cells_per_block, node.block.y * cells_per_block};
    return {corner + Point{std::countr_zero(row), std::countr_zero(node.cells) >> 3},
            corner + Point{7 - std::countl_zero(row), (63 - std::countl_zero(node.cells)) >> 3}};
}

/// The squares are `1 << size_bits` cells wide.
bool is_in_one_square(const Box& a, const Box& b, int size_bits) {
    const auto square = [&](Point cell) { return Point{cell.x >> size_bits, cell.y >> size_bits}; };
    return square(a.min) == square(a.max) && square(a.min) == square(b.min) && square(a.min) == square(b.max);
}

/// Whether a straight walk that starts in `home` and has come to `from` can go on to `to`: it never turns back.
bool leads_away(const Box& home, const Box& from, const Box& to) {
    const auto along = [&](std::int32_t Point::* axis) {
        return (from.min.*axis <= home.max.*axis || to.max.*axis >= from.min.*axis) &&
               (from.max.*axis >= home.min.*axis || to.min.*axis <= from.max.*axis);
    };
    return along(&Point::x) && along(&Point::y);
}

}  // namespace

void Layering::prepare(const Array<Linker::NodePair>& rivals) {
    list_both_ways(nodes_.all.size(), rivals, rivals_);
    notes_.assign(nodes_.all.size(), {});
    parcels_.clear();
    needs_.clear();
    tries_ = 0;
    layer_index_ = 0;
    find_quiet_blocks();
}

/// A parcel with no rival in its reach goes to the first layer that comes to it. Where that holds for all the parcels
/// in its reach too, they go together, and so each gets what it needs without asking.
void Layering::find_quiet_blocks() {
    const Blocks& blocks = tile_.blocks;
    const std::int32_t apron = (body_.apron_cells + cells_per_block - 1) / cells_per_block;
    is_quiet_.resize(blocks.count());
    for (std::uint32_t index = 0; index < blocks.count(); ++index) {
        const Point block = blocks.at(index);
        is_quiet_[index] =
            blocks.is_in_core(block - Point{apron, apron}) && blocks.is_in_core(block + Point{apron, apron});
    }
    std::optional<Point> last;
    for (std::uint32_t node = 0; node < nodes_.all.size(); ++node) {
        const Point block = nodes_.all[node].block;
        if (rivals_[node].empty() || std::exchange(last, block) == block) {
            continue;
        }
        for (std::int32_t y = block.y - 2 * apron; y <= block.y + 2 * apron; ++y) {
            for (std::int32_t x = block.x - 2 * apron; x <= block.x + 2 * apron; ++x) {
                if (blocks.is_in_core({x, y})) {
                    is_quiet_[blocks.index_of({x, y})] = false;
                }
            }
        }
    }
}

void Layering::start(std::span<const std::uint32_t> component) {
    for (const std::uint32_t node : component) {
        notes_[node].box = box_of(nodes_.all[node]);
    }
    seeds_.clear();
    for (const std::uint32_t node : component) {
        if (notes_[node].parcel == none && tile_.blocks.is_in_core(nodes_.all[node].block)) {
            add_parcel(node);
            seeds_.push(parcels_.back().height, count_of(parcels_) - 1);
        }
    }
}

bool Layering::has_rival(std::uint32_t node, std::uint32_t Notes::* field, std::uint32_t value) const {
    return std::ranges::any_of(rivals_[node], [&](std::uint32_t rival) { return notes_[rival].*field == value; });
}

/// Adds to the needs of the last parcel, nearest first, wherever `accept(from, to)`. Returns false if it has had to
/// leave out a node because a rival was needed already.
template <typename Accept>
bool Layering::spread_needs(Accept accept) {
    bool is_whole = true;
    for (std::size_t i = parcels_.back().first_need; i < needs_.size(); ++i) {
        const std::uint32_t from = needs_[i];
        for (const std::uint32_t to : nodes_.links[from]) {
            if (notes_[to].needed_by == tries_ || !accept(notes_[from], notes_[to])) {
                continue;
            }
            if (has_rival(to, &Notes::needed_by, tries_)) {
                is_whole = false;
            } else {
                notes_[to].needed_by = tries_;
                needs_.push_back(to);
            }
        }
    }
    return is_whole;
}

/// Near the post of a spiral stair, a quarter of a block and its apron are more than a whole turn. Smaller parcels are
/// then tried, down to one cell, whose needs can meet only behind the post.
void Layering::add_parcel(std::uint32_t seed) {
    Parcel& parcel = parcels_.emplace_back();
    parcel.first_need = count_of(needs_);
    parcel.height = nodes_.all[seed].heights.low;
    for (int size_bits = 2; !try_parcel(seed, size_bits) && size_bits > 0; --size_bits) {
    }
    parcel.need_count = count_of(needs_) - parcel.first_need;
    for (const std::uint32_t node : std::span(needs_).subspan(parcel.first_need, parcel.own_count)) {
        notes_[node].parcel = count_of(parcels_) - 1;
    }
}

bool Layering::try_parcel(std::uint32_t seed, int size_bits) {
    Parcel& parcel = parcels_.back();
    notes_[seed].needed_by = ++tries_;
    needs_.resize(parcel.first_need);
    needs_.push_back(seed);
    spread_needs([&](const Notes& from, const Notes& to) {
        return size_bits > 0 && to.parcel == none && is_in_one_square(from.box, to.box, size_bits);
    });
    parcel.own_count = count_of(needs_) - parcel.first_need;
    if (is_quiet_[tile_.blocks.index_of(nodes_.all[seed].block)]) {
        return true;
    }

    Box home;
    for (const std::uint32_t node : std::span(needs_).last(parcel.own_count)) {
        home.include(notes_[node].box.min);
        home.include(notes_[node].box.max);
    }
    const Point apron = {body_.apron_cells, body_.apron_cells};
    const Box reach = {home.min - apron, home.max + apron};
    return spread_needs([&](const Notes& from, const Notes& to) {
        return to.box.max.x >= reach.min.x && to.box.min.x <= reach.max.x && to.box.max.y >= reach.min.y &&
               to.box.min.y <= reach.max.y && leads_away(home, from.box, to.box);
    });
}

const LayerNodes* Layering::next_layer() {
    while (!seeds_.empty() && parcels_[seeds_.top().index].owner != none) {
        seeds_.pop();
    }
    if (seeds_.empty()) {
        return nullptr;
    }
    ++layer_index_;
    layer_.all.clear();
    layer_.shared.clear();
    try_to_take(seeds_.pop().index);
    while (!frontier_.empty()) {
        try_to_take(frontier_.pop().index);
    }
    std::ranges::sort(layer_.all);
    for (const std::uint32_t node : layer_.all) {
        if (notes_[node].parcel != none && parcels_[notes_[node].parcel].owner != layer_index_) {
            layer_.shared.push_back(node);
        }
    }
    return &layer_;
}

void Layering::try_to_take(std::uint32_t index) {
    Parcel& parcel = parcels_[index];
    const std::span<const std::uint32_t> needs = std::span(needs_).subspan(parcel.first_need, parcel.need_count);
    const auto is_refused = [&](std::uint32_t node) {
        return notes_[node].held_by != layer_index_ && has_rival(node, &Notes::held_by, layer_index_);
    };
    if (std::ranges::any_of(needs, is_refused)) {
        return;
    }
    parcel.owner = layer_index_;
    for (const std::uint32_t node : needs) {
        if (std::exchange(notes_[node].held_by, layer_index_) != layer_index_) {
            layer_.all.push_back(node);
        }
    }
    for (const std::uint32_t node : needs.first(parcel.own_count)) {
        for (const std::uint32_t next : nodes_.links[node]) {
            const std::uint32_t beside = notes_[next].parcel;
            if (beside != none && parcels_[beside].owner == none &&
                std::exchange(parcels_[beside].seen_by, layer_index_) != layer_index_) {
                frontier_.push(parcels_[beside].height, beside);
            }
        }
    }
}

}  // namespace byway::detail
