#include "grid/cells.hpp"

namespace byway::detail::grid {
namespace {

Box grown_within(Box box, Box limits) {
    return {{std::max(box.low.x - 1, limits.low.x), std::max(box.low.y - 1, limits.low.y)},
            {std::min(box.high.x + 1, limits.high.x), std::min(box.high.y + 1, limits.high.y)}};
}

}  // namespace

void WeightRange::add(double weight, std::uint32_t count) {
    const std::uint32_t key = key_of(weight);
    auto bin = std::ranges::lower_bound(bins_, key, {}, &Bin::key);
    if (bin == bins_.end() || bin->key != key) {
        bin = bins_.insert(bin, {key, 0});
    }
    bin->count += count;
}

void WeightRange::remove(double weight) {
    const auto bin = std::ranges::lower_bound(bins_, key_of(weight), {}, &Bin::key);
    if (--bin->count == 0) {
        bins_.erase(bin);
    }
}

Cells::Cells(const Layout& layout)
    : layout_(layout), open_(layout), rough_(layout), weights_(layout, 1), walls_(layout, 0) {
    weight_range_.add(1, layout.cell_count());
}

Ways Cells::open_round_edge(Local at) const {
    Ways open = 0;
    for (Way way = 0; way < 8; ++way) {
        open |= is_open(layout_.step(at, way)) ? bit(way) : 0;
    }
    return open;
}

Ways Cells::moves_among_walls(Local at, Ways open, Diagonals rule) const {
    const Ways here = walls_.get(at);
    Ways allowed = square_moves(open, rule) & ~here;
    const Ways passable = (rule == Diagonals::always ? straight_ways : open) & ~here;
    for_each_way(allowed & diagonal_ways, [&](Way way) {
        const Ways there = walls_.get(layout_.step(at, way));
        const auto is_clear = [&](int side) {
            return has(passable, turned(way, side)) && !has(there, opposite(turned(way, -side)));
        };
        const bool needs_both = rule == Diagonals::only_if_no_obstacles;
        if (needs_both ? !is_clear(-1) || !is_clear(1) : !is_clear(-1) && !is_clear(1)) {
            allowed &= static_cast<Ways>(~bit(way));
        }
    });
    return allowed;
}

bool Cells::set_open(Local at, bool is_open) {
    if (open_.get(at) == is_open) {
        return false;
    }
    open_.set(at, is_open);
    open_count_ += is_open ? 1 : -1;
    return true;
}

bool Cells::set_weight(Local at, double weight) {
    const double old = weights_.get(at);
    if (old == weight) {
        return false;
    }
    // The sign of a negative zero would put it in the last bin.
    weights_.set(at, std::abs(weight));
    weight_range_.add(std::abs(weight));
    weight_range_.remove(old);
    weighted_count_ += (old == 1 ? 1 : 0) - (weight == 1 ? 1 : 0);
    return true;
}

void Cells::set_wall(Local at, Way side, bool is_there) {
    if (has(walls(at), side) == is_there) {
        return;
    }
    const Local other = layout_.step(at, side);
    walls_.set(at, walls_.get(at) ^ bit(side));
    walls_.set(other, walls_.get(other) ^ bit(opposite(side)));
    wall_count_ += is_there ? 1 : -1;
}

void Cells::update_rough(Box changed) {
    if (layout_.is_hex() || layout_.wraps() || (rough_count_ == 0 && weighted_count_ == 0 && wall_count_ == 0)) {
        return;
    }
    grown_within(changed, layout_.whole()).for_each([&](Local at) {
        const double own = weight(at);
        bool is_rough = false;
        grown_within({at, at}, layout_.whole()).for_each([&](Local near) {
            is_rough = is_rough || weight(near) != own || walls(near) != 0;
        });
        if (is_rough != rough_.get(at)) {
            rough_.set(at, is_rough);
            rough_count_ += is_rough ? 1 : -1;
        }
    });
}

GridInfo Cells::info() const {
    return {.cells = layout_.cell_count(),
            .solid_cells = layout_.cell_count() - static_cast<std::uint64_t>(open_count_),
            .weighted_cells = static_cast<std::uint64_t>(weighted_count_),
            .walls = static_cast<std::uint64_t>(wall_count_),
            .bytes = open_.bytes() + rough_.bytes() + weights_.bytes() + walls_.bytes() + weight_range_.bytes()};
}

}  // namespace byway::detail::grid
