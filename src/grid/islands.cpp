#include "grid/islands.hpp"

#include <iterator>

namespace byway::detail::grid {
namespace {

/// How many blocks of one level lie along each side of a block of the next.
constexpr std::uint32_t fan = 4;

/// The steps that count for islands. Unless it may squeeze, a diagonal joins nothing that two straight steps do not.
Ways joins(const Cells& cells, Local at) {
    if (!cells.is_open(at)) {
        return 0;
    }
    const bool squeezes = cells.layout().def().diagonals == Diagonals::always;
    return cells.moves(at, cells.open_round(at), squeezes ? Diagonals::always : Diagonals::never);
}

/// Those of them that lead to cells before it by rows. Among squares, the cell to its left often has the others.
Ways joins_to_earlier(const Cells& cells, Local at, bool may_use_left) {
    constexpr Way left = 4;
    constexpr Way above = 6;
    const Ways earlier = joins(cells, at) & 0xF0;
    if (!may_use_left || !has(earlier, left) || cells.has_walls() || cells.layout().is_hex() ||
        !cells.is_open({at.x - 1, at.y - 1})) {
        return earlier;
    }
    return has(earlier, above) ? bit(left) : earlier & (bit(left) | bit(turned(above, 1)));
}

/// Whether these neighbours of a cell are joined to each other by the ring of open cells round it.
bool are_joined_round(Ways neighbours, Ways open, Ways ring) {
    open &= ring;
    // A hexagon's ring leaves two directions out, and the cells on both sides of such a one touch.
    open |= static_cast<Ways>(~ring & std::rotl(open, 1) & std::rotr(open, 1));
    auto reached = static_cast<Ways>(neighbours & -neighbours);
    for (int i = 0; i < 7; ++i) {
        reached |= static_cast<Ways>((std::rotl(reached, 1) | std::rotr(reached, 1)) & open);
    }
    return (neighbours & ~reached) == 0;
}

template <typename Visit>
void for_each_on_border(Box box, Visit visit) {
    for (std::int32_t y = box.low.y; y <= box.high.y; ++y) {
        const std::int32_t stride = y == box.low.y || y == box.high.y ? 1 : std::max(box.high.x - box.low.x, 1);
        for (std::int32_t x = box.low.x; x <= box.high.x; x += stride) {
            visit(Local{x, y});
        }
    }
}

}  // namespace

Islands::Islands(const Cells& cells) : blocks_(cells.layout()), pieces_(std::size_t{blocks_.count()} * Blocks::cells) {
    if (blocks_.count() == 0) {
        return;
    }
    const auto add_level = [&](std::uint32_t across, std::uint32_t down) {
        levels_.push_back({across, down, Array<Block>(std::size_t{across} * down)});
    };
    add_level(blocks_.across(), blocks_.count() / blocks_.across());
    // Even a single block needs a level above it, since it has edges to itself if the grid wraps.
    while (levels_.size() == 1 || levels_.back().blocks.size() > 1) {
        add_level((levels_.back().across + fan - 1) / fan, (levels_.back().down + fan - 1) / fan);
    }
    list_blocks(cells.layout().whole());
    update(cells);
}

std::uint32_t Islands::block_above(std::size_t level, std::uint32_t block) const {
    const std::uint32_t across = levels_[level].across;
    return block / across / fan * levels_[level + 1].across + block % across / fan;
}

template <typename Visit>
void Islands::for_each_below(std::size_t level, std::uint32_t block, Visit visit) const {
    const Level& below = levels_[level - 1];
    const std::uint32_t left = block % levels_[level].across * fan;
    const std::uint32_t top = block / levels_[level].across * fan;
    for (std::uint32_t y = top; y < std::min(top + fan, below.down); ++y) {
        for (std::uint32_t x = left; x < std::min(left + fan, below.across); ++x) {
            visit(y * below.across + x, y % fan * fan + x % fan);
        }
    }
}

Island Islands::island_of(Piece piece) const {
    for (std::size_t level = 0;; ++level) {
        const std::uint32_t parent = levels_[level].blocks[piece.block].parents[piece.number];
        if (parent == none) {
            return Island{level} << 56 | Island{piece.block} << 32 | piece.number;
        }
        piece = {block_above(level, piece.block), parent};
    }
}

bool Islands::block_has(Local at, std::span<const Island> islands) const {
    const std::uint32_t block = blocks_.of(at);
    for (std::uint32_t number = 0; number < levels_.front().blocks[block].parents.size(); ++number) {
        if (std::ranges::find(islands, island_of({block, number})) != islands.end()) {
            return true;
        }
    }
    return false;
}

std::uint64_t Islands::count() const {
    std::uint64_t total = 0;
    for (const Level& level : levels_) {
        for (const Block& block : level.blocks) {
            total += static_cast<std::uint64_t>(std::ranges::count(block.parents, none));
        }
    }
    return total;
}

std::size_t Islands::bytes() const {
    std::size_t total = bytes_held(pieces_) + bytes_held(dirty_) + bytes_held(changed_) + bytes_held(beside_) +
                        bytes_held(numbers_) + bytes_held(edges_) + bytes_held(levels_);
    for (const Level& level : levels_) {
        total += bytes_held(level.blocks);
        for (const Block& block : level.blocks) {
            total += bytes_held(block.parents) + bytes_held(block.edges);
        }
    }
    return total;
}

bool Islands::set_open(Cells& cells, Box box, bool is_open) {
    if (box.low == box.high && cells.is_open(box.low) != is_open && flip_within_piece(cells, box.low)) {
        return true;
    }
    bool has_changed = false;
    box.for_each([&](Local at) { has_changed = cells.set_open(at, is_open) || has_changed; });
    if (has_changed) {
        list_blocks(box);
        update(cells);
    }
    return has_changed;
}

/// Most edits are to a cell inside a block whose neighbours are joined without it. No piece then changes its edges.
bool Islands::flip_within_piece(Cells& cells, Local at) {
    const Box block = blocks_.box(blocks_.of(at));
    if (at.x == block.low.x || at.x == block.high.x || at.y == block.low.y || at.y == block.high.y) {
        return false;
    }
    Ways walls = 0;
    for (Way way = 0; way < 8; ++way) {
        walls |= cells.walls(moved(at, way));
    }
    const Layout& layout = cells.layout();
    const Ways open = cells.open_round(at);
    const Ways ring = layout.is_hex() ? layout.sides(at) : 0xFF;
    const Ways neighbours = open & (layout.def().diagonals == Diagonals::always ? ring : layout.sides(at));
    if (walls != 0 || neighbours == 0 || !are_joined_round(neighbours, open, ring)) {
        return false;
    }
    const Local neighbour = moved(at, static_cast<Way>(std::countr_zero(neighbours)));
    pieces_[blocks_.of(at) * Blocks::cells + Blocks::inner(at)] = static_cast<std::uint8_t>(piece_at(neighbour).number);
    return cells.set_open(at, !cells.is_open(at));
}

void Islands::set_wall(Cells& cells, Local at, Way side, bool is_there) {
    cells.set_wall(at, side, is_there);
    // A wall also bars the diagonals past it. All of those have both ends within one step.
    dirty_.assign(1, blocks_.of(at));
    for (Way way = 0; way < 8; ++way) {
        if (const Local next = cells.layout().step(at, way); cells.layout().contains(next)) {
            dirty_.push_back(blocks_.of(next));
        }
    }
    sort_and_merge(dirty_);
    update(cells);
}

void Islands::list_blocks(Box box) {
    dirty_.clear();
    const Box in_blocks = {{box.low.x / Blocks::side, box.low.y / Blocks::side},
                           {box.high.x / Blocks::side, box.high.y / Blocks::side}};
    in_blocks.for_each([&](Local at) { dirty_.push_back(blocks_.of({at.x * Blocks::side, at.y * Blocks::side})); });
}

void Islands::update(const Cells& cells) {
    for (std::size_t level = 0; level < levels_.size() && !dirty_.empty(); ++level) {
        Array<Block>& blocks = levels_[level].blocks;
        changed_.clear();
        for (const std::uint32_t block : dirty_) {
            const std::uint32_t count = level == 0 ? join_cells(cells, block) : join_pieces(level, block);
            if (count != blocks[block].parents.size()) {
                blocks[block].parents.assign(count, none);
                changed_.push_back(block);
            }
        }
        beside_.clear();
        for (const std::uint32_t block : dirty_) {
            if (find_edges(cells, level, block)) {
                changed_.push_back(block);
                for (const Edge& edge : edges_) {
                    if (!std::ranges::binary_search(dirty_, edge.to.block)) {
                        beside_.push_back(edge.to.block);
                    }
                }
            }
        }
        sort_and_merge(beside_);
        std::ranges::copy_if(beside_, std::back_inserter(changed_),
                             [&](std::uint32_t block) { return find_edges(cells, level, block); });

        dirty_.clear();
        for (std::size_t i = 0; i < changed_.size() && level + 1 < levels_.size(); ++i) {
            dirty_.push_back(block_above(level, changed_[i]));
        }
        sort_and_merge(dirty_);
    }
}

std::uint32_t Islands::join_cells(const Cells& cells, std::uint32_t block) {
    const Box box = blocks_.box(block);
    groups_.reset(Blocks::cells);
    box.for_each([&](Local at) {
        for_each_way(joins_to_earlier(cells, at, at.x != box.low.x), [&](Way way) {
            if (box.contains(moved(at, way))) {
                groups_.join(Blocks::inner(at), Blocks::inner(moved(at, way)));
            }
        });
    });
    std::uint32_t count = 0;
    std::uint8_t* numbers = &pieces_[std::size_t{block} * Blocks::cells];
    box.for_each([&](Local at) {
        if (cells.is_open(at)) {
            const std::uint32_t first = groups_.find(Blocks::inner(at));
            numbers[Blocks::inner(at)] =
                first == Blocks::inner(at) ? static_cast<std::uint8_t>(count++) : numbers[first];
        }
    });
    return count;
}

std::uint32_t Islands::join_pieces(std::size_t level, std::uint32_t block) {
    Level& below = levels_[level - 1];
    // The pieces below are numbered on from block to block.
    std::array<std::uint32_t, fan * fan> firsts = {};
    std::uint32_t total = 0;
    for_each_below(level, block, [&](std::uint32_t part, std::uint32_t place) {
        firsts[place] = std::exchange(total, total + count_of(below.blocks[part].parents));
    });
    groups_.reset(total);
    for_each_below(level, block, [&](std::uint32_t part, std::uint32_t place) {
        for (const Edge& edge : below.blocks[part].edges) {
            if (edge.to.block <= part && block_above(level - 1, edge.to.block) == block) {
                const std::uint32_t other =
                    edge.to.block / below.across % fan * fan + edge.to.block % below.across % fan;
                groups_.join(firsts[place] + edge.from, firsts[other] + edge.to.number);
            }
        }
    });
    std::uint32_t count = 0;
    numbers_.assign(total, none);
    for_each_below(level, block, [&](std::uint32_t part, std::uint32_t place) {
        std::ranges::fill(below.blocks[part].parents, none);
        for (const Edge& edge : below.blocks[part].edges) {
            std::uint32_t& number = numbers_[groups_.find(firsts[place] + edge.from)];
            number = number == none ? count++ : number;
            below.blocks[part].parents[edge.from] = number;
        }
    });
    return count;
}

bool Islands::find_edges(const Cells& cells, std::size_t level, std::uint32_t block) {
    edges_.clear();
    level == 0 ? list_cell_edges(cells, block) : list_piece_edges(level, block);
    sort_and_merge(edges_);
    Array<Edge>& kept = levels_[level].blocks[block].edges;
    if (edges_ == kept) {
        return false;
    }
    const auto fresh = static_cast<std::ptrdiff_t>(edges_.size());
    edges_.insert(edges_.end(), kept.begin(), kept.end());
    kept.assign(edges_.begin(), edges_.begin() + fresh);
    return true;
}

void Islands::list_cell_edges(const Cells& cells, std::uint32_t block) {
    const Box box = blocks_.box(block);
    for_each_on_border(box, [&](Local at) {
        for_each_way(joins(cells, at), [&](Way way) {
            if (box.contains(moved(at, way))) {
                return;
            }
            // The border is taken row by row, so its left and right sides alternate.
            const Edge edge = {piece_at(at).number, piece_at(cells.layout().step(at, way))};
            const std::size_t count = edges_.size();
            if (count < 2 || (edge != edges_[count - 1] && edge != edges_[count - 2])) {
                edges_.push_back(edge);
            }
        });
    });
}

void Islands::list_piece_edges(std::size_t level, std::uint32_t block) {
    const Array<Block>& below = levels_[level - 1].blocks;
    for_each_below(level, block, [&](std::uint32_t part, std::uint32_t /*place*/) {
        for (const Edge& edge : below[part].edges) {
            if (const std::uint32_t other = block_above(level - 1, edge.to.block); other != block) {
                edges_.push_back(
                    {below[part].parents[edge.from], {other, below[edge.to.block].parents[edge.to.number]}});
            }
        }
    });
}

}  // namespace byway::detail::grid
