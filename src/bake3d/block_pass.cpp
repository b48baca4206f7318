#include "bake3d/block_pass.hpp"

#include "bake3d/vector_width.hpp"
#include "core/simd.hpp"

namespace byway::detail {
namespace {

constexpr double half_block = bits_per_block / 2.0;
constexpr double half_cell = bits_per_cell / 2.0;

/// Floors that share an edge have heights that overlap, up to this much rounding.
constexpr float rounding = 0.1F;

/// The cells of a block that are in the tile or its apron.
Cells active_cells(Point block, const BakeBody& body) {
    const auto along = [&](std::int32_t index) {
        const std::int32_t first = std::clamp(-body.apron_cells - index * cells_per_block, 0, cells_per_block);
        const std::int32_t end =
            std::clamp(body.tile_cells + body.apron_cells - index * cells_per_block, 0, cells_per_block);
        return Point{first, end};
    };
    const Point columns = along(block.x);
    const Point rows = along(block.y);
    const Cells row = (Cells{1} << columns.y) - (Cells{1} << columns.x);
    return (row * west_column) >> 8 * (cells_per_block - rows.y + rows.x) << 8 * rows.x;
}

std::shared_ptr<CellPass> make_cell_pass(const BakeBody& body, const TileFaces& tile, Nodes& nodes) {
#ifdef BYWAY_WIDE_VECTORS
    if (const int bits = widest_vector_bits(); bits > 128) {
        return bits > 256 ? make_cell_pass_512(body, tile, nodes) : make_cell_pass_256(body, tile, nodes);
    }
#endif
    return make_cell_pass_128(body, tile, nodes);
}

template <typename Item>
void make_room(Array<Item>& items, std::size_t count) {
    items.resize(std::max(items.size(), count));
}

/// A few floors are nearly in order already. Ties are broken by their order, or among many by their places in the
/// block.
void sort_by_bottom(std::span<PlacedFloor> floors) {
    constexpr std::size_t few = 32;
    if (floors.size() > few) {
        std::ranges::sort(floors, [](const PlacedFloor& a, const PlacedFloor& b) {
            return a.heights.low != b.heights.low ? a.heights.low < b.heights.low : a.floor < b.floor;
        });
        return;
    }
    for (std::size_t i = 1; i < floors.size(); ++i) {
        if (floors[i].heights.low < floors[i - 1].heights.low) {
            const PlacedFloor moved = floors[i];
            std::size_t at = i;
            for (; at > 0 && moved.heights.low < floors[at - 1].heights.low; --at) {
                floors[at] = floors[at - 1];
            }
            floors[at] = moved;
        }
    }
}

}  // namespace

BlockPass::BlockPass(const BakeBody& body, TileFaces& tile, Nodes& nodes)
    : body_(body), tile_(tile), nodes_(nodes), cell_pass_(make_cell_pass(body, tile, nodes)) {}

void BlockPass::run() {
    nodes_.all.clear();
    nodes_.footings.clear();
    nodes_.cell_starts.clear();
    nodes_.masks.assign(1, {CellBits::full(), CellBits::full()});
    nodes_.blocks.assign(tile_.blocks.count(), {});
    for (std::uint32_t index = 0; index < tile_.blocks.count(); ++index) {
        if (!tile_.floors[index].empty()) {
            run_block(index);
        }
    }
}

void BlockPass::run_block(std::uint32_t index) {
    block_ = tile_.blocks.at(index);
    gather_faces(index);
    Nodes::Block& block = nodes_.blocks[index];
    block.first_slab = count_of(nodes_.all);
    const Cells active = active_cells(block_, body_);
    Cells all_unsure = 0;
    find_levels(in_block_, all_cells);
    for (Level& level : levels_) {
        narrow_close_cells(level);
    }
    for (const Level& level : levels_) {
        auto [exposed, unsure] = exposed_and_unsure(level);
        exposed &= active;
        if (exposed == 0) {
            continue;
        }
        unsure = exposed & (unsure | blocked_cells(level, exposed));
        add_slabs(level, exposed & ~unsure, active);
        for (const PlacedFloor& member : level.floors) {
            member.floor->unsure = unsure;
        }
        all_unsure |= unsure;
    }
    block.first_piece = count_of(nodes_.all);
    if (all_unsure != 0) {
        run_cells(all_unsure, block);
    }
    block.end = count_of(nodes_.all);
}

void BlockPass::gather_faces(std::uint32_t block) {
    // First, since it moves the faces.
    const std::size_t first_bevel = tile_.faces.size();
    bevels_.add_floors(tile_, block);
    const std::span<const Face> bevels = std::span(tile_.faces).subspan(first_bevel);

    floors_.clear();
    floors_.reserve(tile_.floors[block].size() + bevels.size());
    in_block_.clear();
    for (const std::uint32_t face : tile_.floors[block]) {
        add_floor(tile_.faces[face]);
    }
    for (const Face& face : bevels) {
        add_floor(face);
    }
    make_room(room_for_levels_, floors_.size());

    blockers_.clear();
    candidates_.clear();
    const Vec2 centre = centre_of_block(block_);
    for (const std::uint32_t face : tile_.others[block]) {
        candidates_.push_back({face, tile_.faces[face].blocked_heights(centre, half_block, body_)});
    }
}

void BlockPass::add_floor(const Face& face) {
    const std::array<Vec2, 3> outline = face.outline(corner_of_block(block_));
    const Convex shape = Convex::triangle(outline);
    const Cells cells = shape.cells(floor_margin);
    if (cells == 0) {
        return;
    }
    Cells open = 0;
    Cells rim = 0;
    for (std::uint32_t edges = face.open_edges; edges != 0; edges &= edges - 1) {
        const int corner = std::countr_zero(edges);
        const Convex edge = Convex::segment(outline[corner], outline[corner == 2 ? 0 : corner + 1]);
        if (const Cells touched = edge.cells(edge_margin); touched != 0) {
            open |= touched;
            rim |= edge.cells(rim_margin);
        }
    }
    floors_.push_back({&face, cells, open, rim, cells, 0, shape});
    in_block_.push_back({face.heights_over(centre_of_block(block_), half_block + margin_bits), &floors_.back()});
}

void BlockPass::find_levels(std::span<PlacedFloor> floors, Cells among) {
    sort_by_bottom(floors);
    std::size_t count = 0;
    for (auto next = floors.begin(); next != floors.end();) {
        const auto first = next;
        Level level = {.floors = {}, .heights = first->heights, .area = first->floor->face->area};
        for (; next != floors.end() && next->heights.low <= level.heights.high + rounding; ++next) {
            level.heights.high = std::max(level.heights.high, next->heights.high);
            level.cells |= next->floor->cells & among;
            level.open |= next->floor->open;
            level.rim |= next->floor->rim;
            level.close |= next->floor->close;
            level.has_one_area &= next->floor->face->area == level.area;
        }
        level.floors = {first, next};
        room_for_levels_[count++] = level;
    }
    levels_ = std::span(room_for_levels_).first(count);
}

/// Floors start as close to all their cells, which does no harm but to save less work. It is worth knowing better only
/// near an open edge, since elsewhere some floor of the level is close to every cell.
void BlockPass::narrow_close_cells(Level& level) {
    level.close = 0;
    for (const PlacedFloor& member : level.floors) {
        if ((member.floor->cells & level.open) != 0) {
            member.floor->close = member.floor->shape.cells(close_margin);
        }
        level.close |= member.floor->close;
    }
}

/// A level with no open edge covers every point of the block equally often, so one point tells whether that is once.
bool BlockPass::is_one_sheet(const Level& level) const {
    if (level.open != 0 || level.cells != all_cells) {
        return false;
    }
    const Vec2 point = centre_of_block(block_) + off_every_edge;
    return 1 == std::ranges::count_if(level.floors, [&](const PlacedFloor& member) {
               const auto [a, b, c] = member.floor->face->outline(point);
               return std::min({cross(a, b), cross(b, c), cross(c, a)}) >= 0;
           });
}

/// The cells in which a level is not buried under another, and those in which floors alone leave a doubt about it.
inline std::pair<Cells, Cells> BlockPass::exposed_and_unsure(const Level& level) const {
    const bool is_one_storey = level.heights.high - level.heights.low < body_.height || is_one_sheet(level);
    Cells exposed = level.cells & level.close;
    Cells unsure = is_one_storey && level.has_one_area ? level.rim : all_cells;
    for (const Level& over : levels_.subspan(&level + 1 - levels_.data())) {
        if (over.heights.low >= level.heights.high + body_.height) {
            break;
        }
        if (over.heights.high < level.heights.low + body_.height) {
            exposed &= ~(over.cells & over.close & ~over.rim);
        }
        unsure |= over.close;
    }
    return {exposed, unsure};
}

Cells BlockPass::blocked_cells(const Level& level, Cells among) {
    const Vec2 corner = corner_of_block(block_);
    Cells cells = 0;
    for (Candidate& candidate : candidates_) {
        if (!candidate.heights.overlaps(level.heights)) {
            continue;
        }
        if (candidate.blocker == none) {
            const Face& face = tile_.faces[candidate.face];
            const Cells in_box = face.extent.cells(corner, blocker_margin);
            if ((in_box & among) == 0) {
                continue;
            }
            candidate.blocker = count_of(blockers_);
            blockers_.emplace_back(face, corner, in_box);
        }
        cells |= blockers_[candidate.blocker].cells();
    }
    return cells;
}

/// A slab is a whole block, or connected cells of one quarter, because layers are divided along those lines.
void BlockPass::add_slabs(const Level& level, Cells cells, Cells active) {
    if (cells == active) {
        add_whole_cells(level, cells, true);
        return;
    }
    for (const int first_cell : {0, 4, 32, 36}) {
        for (Cells rest = cells & Cells{0x0F0F0F0F} << first_cell; rest != 0;) {
            Cells slab = rest & (0 - rest);
            while (const Cells more = cells_beside(slab) & rest & ~slab) {
                slab |= more;
            }
            add_whole_cells(level, slab, true);
            rest &= ~slab;
        }
    }
}

void BlockPass::add_whole_cells(const Level& level, Cells cells, bool is_slab) {
    Node node = {.block = block_, .cells = cells, .heights = {}, .area = level.area, .is_slab = is_slab};
    for (const auto& [heights, floor] : level.floors) {
        if ((floor->cells & cells) != 0) {
            nodes_.footings.push_back({tile_.index_of(*floor->face), floor->cells & cells});
            node.heights.include(heights);
        }
    }
    nodes_.add(node);
}

void BlockPass::run_cells(Cells unsure, Nodes::Block& block) {
    // In the order of their heights, which leaves little to sort in each cell.
    floors_by_cell_.reset(in_block_.size());
    for (std::size_t index = 0; index < in_block_.size(); ++index) {
        floors_by_cell_.add(index, in_block_[index].floor->cells & unsure);
    }
    blockers_by_cell_.reset(blockers_.size());
    for (std::size_t index = 0; index < blockers_.size(); ++index) {
        blockers_by_cell_.add(index, blockers_[index].cells() & unsure);
    }
    make_room(in_cell_, in_block_.size());
    make_room(cell_blockers_, blockers_.size());

    block.piece_cells = unsure;
    block.table = count_of(nodes_.cell_starts);
    std::array<std::uint32_t, 65>& starts = nodes_.cell_starts.emplace_back();
    std::uint32_t* unset = starts.data();
    for_each_cell(unsure, [&](int cell) {
        std::fill(unset, &starts[cell + 1], count_of(nodes_.all));
        unset = &starts[cell + 1];
        run_cell(cell);
    });
    std::fill(unset, starts.data() + starts.size(), count_of(nodes_.all));
}

void BlockPass::run_cell(int cell) {
    const Cells bit = Cells{1} << cell;
    const Vec2 centre = corner_of_block(block_) + (to_vec2(cell_at(cell)) + Vec2{0.5, 0.5}) * bits_per_cell;
    PlacedFloor* floors_end = in_cell_.data();
    floors_by_cell_.for_each_in(cell, [&](std::size_t index) {
        BlockFloor* const floor = in_block_[index].floor;
        *floors_end++ = {floor->face->heights_over(centre, half_cell + margin_bits), floor};
    });
    CellBlocker* blockers_end = cell_blockers_.data();
    blockers_by_cell_.for_each_in(cell, [&](std::size_t index) {
        *blockers_end++ = {&blockers_[index], blockers_[index].face().blocked_heights(centre, half_cell, body_)};
    });
    const std::span<const CellBlocker> blockers(cell_blockers_.data(), blockers_end);

    find_levels({in_cell_.data(), floors_end}, bit);
    std::size_t kept = 0;
    float highest_wanted = -float_infinity;
    for (Level& level : levels_) {
        const auto is_in_the_way = [&](const CellBlocker& item) { return item.heights.overlaps(level.heights); };
        if ((level.floors[0].floor->unsure & bit) != 0) {
            const auto [exposed, unsure] = exposed_and_unsure(level);
            level.is_wanted = exposed != 0;
            if (level.is_wanted && (unsure & bit) == 0 && std::ranges::none_of(blockers, is_in_the_way)) {
                add_whole_cells(level, bit, false);
                level.is_wanted = false;
            }
        }
        highest_wanted = level.is_wanted ? level.heights.high : highest_wanted;
        // A level that is settled matters only to those under it.
        if (level.heights.low < highest_wanted + body_.height) {
            levels_[kept++] = level;
        }
    }
    if (kept > 0) {
        cell_pass_->run(block_, cell, levels_.first(kept), blockers);
    }
}

}  // namespace byway::detail
