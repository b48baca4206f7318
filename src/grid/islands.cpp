#include "grid/islands.hpp"

namespace byway::detail::grid {
namespace {

/// The steps that count for islands. Unless it may squeeze, a diagonal joins nothing that two straight steps do not.
Ways joins(const Cells& cells, Local at) {
    if (!cells.is_open(at)) {
        return 0;
    }
    const bool squeezes = cells.layout().def().diagonals == Diagonals::always;
    return cells.moves(at, cells.open_round(at), squeezes ? Diagonals::always : Diagonals::never);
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

std::uint32_t Labels::make() {
    ++root_count_;
    if (unused_.empty()) {
        entries_.emplace_back();
        return count_of(entries_) - 1;
    }
    const std::uint32_t label = unused_.back();
    unused_.pop_back();
    entries_[label] = {};
    return label;
}

void Labels::drop(std::uint32_t label) {
    while (label != none && --entries_[label].holders == 0) {
        unused_.push_back(label);
        label = entries_[label].parent;
        root_count_ -= label == none ? 1 : 0;
    }
}

void Labels::merge(std::uint32_t a, std::uint32_t b) {
    a = root(a);
    b = root(b);
    if (a == b) {
        return;
    }
    if (entries_[a].rank < entries_[b].rank) {
        std::swap(a, b);
    }
    entries_[a].rank = std::max(entries_[a].rank, entries_[b].rank + 1);
    entries_[b].parent = a;
    hold(a);
    --root_count_;
}

Islands::Islands(const Cells& cells)
    : blocks_(cells.layout()), pieces_(std::size_t{blocks_.count()} * Blocks::cells), contents_(blocks_.count()) {
    if (blocks_.count() != 0) {
        list_blocks(cells.layout().whole());
        update(cells, false);
    }
}

bool Islands::block_has(Local at, std::span<const std::uint32_t> islands) const {
    return std::ranges::any_of(contents_[blocks_.of(at)].pieces, [&](const Piece& part) {
        return std::ranges::find(islands, labels_.root(part.label)) != islands.end();
    });
}

std::size_t Islands::bytes() const {
    std::size_t total = bytes_held(pieces_) + bytes_held(contents_) + labels_.bytes() + bytes_held(dirty_);
    for (const Block& block : contents_) {
        total += bytes_held(block.pieces) + bytes_held(block.edges);
    }
    return total;
}

bool Islands::set_open(Cells& cells, Box box, bool is_open) {
    if (box.low == box.high && cells.is_open(box.low) != is_open && flip_within_piece(cells, box.low)) {
        return true;
    }
    cut_sides_.clear();
    if (!is_open) {
        for_each_on_border(box, [&](Local at) {
            for_each_way(joins(cells, at), [&](Way way) { cut_sides_.push_back(cells.layout().step(at, way)); });
        });
    }
    bool has_changed = false;
    box.for_each([&](Local at) { has_changed = cells.set_open(at, is_open) || has_changed; });
    if (has_changed) {
        list_blocks(box);
        update(cells, !is_open);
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
    pieces_[blocks_.of(at) * Blocks::cells + Blocks::inner(at)] = static_cast<std::uint8_t>(piece_at(neighbour));
    return cells.set_open(at, !cells.is_open(at));
}

void Islands::set_wall(Cells& cells, Local at, Way side, bool is_there) {
    // A wall also bars the diagonals past it. All of those have both ends within one step.
    Array<Local>& near = cut_sides_;
    near.assign(1, at);
    for (Way way = 0; way < 8; ++way) {
        if (const Local next = cells.layout().step(at, way); cells.layout().contains(next)) {
            near.push_back(next);
        }
    }
    std::array<Ways, 9> before = {};
    std::ranges::transform(near, before.begin(), [&](Local cell) { return joins(cells, cell); });
    cells.set_wall(at, side, is_there);

    dirty_.clear();
    std::size_t changed = 0;
    for (std::size_t i = 0; i < near.size(); ++i) {
        if (joins(cells, near[i]) != before[i]) {
            dirty_.push_back(blocks_.of(near[i]));
            near[changed++] = near[i];
        }
    }
    near.resize(changed);
    sort_and_merge(dirty_);
    update(cells, is_there);
}

void Islands::list_blocks(Box box) {
    dirty_.clear();
    const Box in_blocks = {{box.low.x / Blocks::side, box.low.y / Blocks::side},
                           {box.high.x / Blocks::side, box.high.y / Blocks::side}};
    in_blocks.for_each([&](Local at) { dirty_.push_back(blocks_.of({at.x * Blocks::side, at.y * Blocks::side})); });
}

void Islands::update(const Cells& cells, bool has_closed) {
    for (const std::uint32_t block : dirty_) {
        remove_edges(block);
        find_pieces(cells, block, has_closed);
    }
    for (const std::uint32_t block : dirty_) {
        find_edges(cells, block);
    }
    if (has_closed) {
        test_cuts(cells);
    }
}

void Islands::remove_edges(std::uint32_t block) {
    for (const Edge& edge : contents_[block].edges) {
        if (edge.to >> 8 != block) {
            std::erase(contents_[edge.to >> 8].edges, Edge{edge.to, edge.from});
        }
    }
    contents_[block].edges.clear();
}

/// After cells have closed, each piece is part of an old one, and keeps its label. Otherwise it starts with its own.
void Islands::find_pieces(const Cells& cells, std::uint32_t block, bool keeps_labels) {
    constexpr Ways earlier_ways = 0xF0;
    const Box box = blocks_.box(block);
    groups_.reset(Blocks::cells);
    box.for_each([&](Local at) {
        for_each_way(joins(cells, at) & earlier_ways, [&](Way way) {
            if (box.contains(moved(at, way))) {
                groups_.join(Blocks::inner(at), Blocks::inner(moved(at, way)));
            }
        });
    });

    Array<Piece>& pieces = contents_[block].pieces;
    old_pieces_.assign(pieces.begin(), pieces.end());
    pieces.clear();
    std::uint8_t* numbers = &pieces_[std::size_t{block} * Blocks::cells];
    box.for_each([&](Local at) {
        if (!cells.is_open(at)) {
            return;
        }
        const std::uint32_t cell = Blocks::inner(at);
        if (const std::uint32_t first = groups_.find(cell); first != cell) {
            numbers[cell] = numbers[first];
            return;
        }
        const std::uint32_t label = keeps_labels ? labels_.root(old_pieces_[numbers[cell]].label) : labels_.make();
        labels_.hold(label);
        numbers[cell] = static_cast<std::uint8_t>(pieces.size());
        pieces.push_back({label});
    });
    for (const Piece& old : old_pieces_) {
        labels_.drop(old.label);
    }
}

void Islands::find_edges(const Cells& cells, std::uint32_t block) {
    const Box box = blocks_.box(block);
    Edge last = {none, none};
    for_each_on_border(box, [&](Local at) {
        for_each_way(joins(cells, at), [&](Way way) {
            if (box.contains(moved(at, way))) {
                return;
            }
            const Edge edge = {piece_at(at), piece_at(cells.layout().step(at, way))};
            if (edge != std::exchange(last, edge)) {
                add_edge(edge);
            }
        });
    });
}

void Islands::add_edge(Edge edge) {
    Array<Edge>& edges = contents_[edge.from >> 8].edges;
    if (edge.from != edge.to && std::ranges::find(edges, edge) == edges.end()) {
        edges.push_back(edge);
        contents_[edge.to >> 8].edges.push_back({edge.to, edge.from});
        labels_.merge(piece(edge.to).label, piece(edge.from).label);
    }
}

void Islands::test_cuts(const Cells& cells) {
    starts_.clear();
    for (const Local at : cut_sides_) {
        if (cells.is_open(at)) {
            starts_.push_back(std::uint64_t{of(at)} << 32 | piece_at(at));
        }
    }
    sort_and_merge(starts_);
    for (auto first = starts_.begin(); first != starts_.end();) {
        const auto end = std::upper_bound(first, starts_.end(), *first | none);
        test_cut({first, end});
        first = end;
    }
}

/// Each start is a piece, in its low half, that was in one island with the others.
void Islands::test_cut(std::span<const std::uint64_t> starts) {
    reached_.clear();
    for (const std::uint64_t start : starts) {
        piece(static_cast<PieceId>(start)).front = count_of(reached_);
        reached_.push_back(static_cast<PieceId>(start));
    }
    groups_.reset(starts.size());
    waiting_.assign(starts.size(), 1);
    new_labels_.assign(starts.size(), none);

    std::size_t fronts = starts.size();
    for (std::size_t next = 0; fronts > 1; ++next) {
        const PieceId from = reached_[next];
        std::uint32_t front = groups_.find(piece(from).front);
        for (const Edge& edge : contents_[from >> 8].edges) {
            if (edge.from != from) {
                continue;
            }
            if (std::uint32_t& theirs = piece(edge.to).front; theirs == none) {
                theirs = front;
                ++waiting_[front];
                reached_.push_back(edge.to);
            } else if (const std::uint32_t other = groups_.find(theirs); other != front) {
                const std::uint32_t both = waiting_[front] + waiting_[other];
                groups_.join(front, other);
                front = groups_.find(front);
                waiting_[front] = both;
                --fronts;
            }
        }
        if (--waiting_[front] == 0 && fronts > 1) {
            new_labels_[front] = labels_.make();
            --fronts;
        }
    }

    for (const PieceId id : reached_) {
        Piece& part = piece(id);
        if (const std::uint32_t label = new_labels_[groups_.find(std::exchange(part.front, none))]; label != none) {
            labels_.hold(label);
            labels_.drop(std::exchange(part.label, label));
        }
    }
}

}  // namespace byway::detail::grid
