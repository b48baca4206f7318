#include "bake3d/block_pass.hpp"

namespace byway::detail {
namespace {

/// A floor is listed a little less far than its open edges, so that it is never listed without them. Neither figure is
/// round, because levels are built on round figures.
constexpr float floor_margin = margin_bits - 0.13F;
constexpr float edge_margin = margin_bits - 0.07F;
constexpr float blocker_margin = 0.03F;
/// A floor takes up to 2 bits of a crack, and keeps lower floors one more away.
constexpr float close_margin = 3.03F;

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

}  // namespace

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
    floors_.clear();
    sorted_.clear();
    for (const std::uint32_t face : tile_.floors[index]) {
        add_floor(face);
    }
    const std::uint32_t first_bevel = count_of(tile_.faces);
    bevels_.add_floors(tile_, index, body_);
    for (std::uint32_t face = first_bevel; face < tile_.faces.size(); ++face) {
        add_floor(face);
    }
    candidates_.clear();
    blockers_.clear();
    for (const std::uint32_t face : tile_.others[index]) {
        candidates_.push_back({face, tile_.faces[face].blocked_heights(centre_of_block(block_), half_block, body_)});
    }

    Nodes::Block& block = nodes_.blocks[index];
    block.first_slab = count_of(nodes_.all);
    const Cells active = active_cells(block_, body_);
    Cells all_unsure = 0;
    find_levels(all_cells);
    for (std::size_t i = 0; i < levels_.size(); ++i) {
        auto [exposed, unsure] = exposed_and_unsure(i);
        exposed &= active;
        if (exposed == 0) {
            continue;
        }
        unsure = exposed & (unsure | blocked_cells(levels_[i]));
        add_slabs(levels_[i], exposed & ~unsure, active);
        block.slab_cells |= exposed & ~unsure;
        for (const Sorted& member : levels_[i].floors) {
            floors_[member.floor].unsure = unsure;
        }
        all_unsure |= unsure;
    }
    block.first_piece = count_of(nodes_.all);
    if (all_unsure != 0) {
        run_cells(all_unsure, block);
    }
    block.end = count_of(nodes_.all);
}

void BlockPass::add_floor(std::uint32_t index) {
    const Face& face = tile_.faces[index];
    const std::array<Vec2, 3> outline = face.outline(corner_of_block(block_));
    BlockFloor floor = {.face = index, .shape = Convex(outline, true)};
    floor.cells = floor.shape.cells(floor_margin);
    if (floor.cells == 0) {
        return;
    }
    floor.close = floor.shape.cells(close_margin);
    for (std::size_t i = 0; i < 3; ++i) {
        if ((face.open_edges >> i & 1) != 0) {
            floor.open |= Convex(std::array{outline[i], outline[(i + 1) % 3]}, true).cells(edge_margin);
        }
    }
    sorted_.push_back({face.heights_over(centre_of_block(block_), half_block + margin_bits), count_of(floors_)});
    floors_.push_back(floor);
}

void BlockPass::find_levels(Cells among) {
    std::ranges::sort(sorted_, {}, [](const Sorted& item) { return std::pair(item.heights.low, item.floor); });
    levels_.clear();
    for (const Sorted& item : sorted_) {
        const BlockFloor& floor = floors_[item.floor];
        const Area area = tile_.faces[floor.face].area;
        if (levels_.empty() || item.heights.low > levels_.back().heights.high + rounding) {
            levels_.push_back({.floors = {&item, 0}, .heights = {}, .area = area});
        }
        Level& level = levels_.back();
        level.floors = {level.floors.data(), level.floors.size() + 1};
        level.heights.include(item.heights);
        level.cells |= floor.cells & among;
        level.open |= floor.open;
        level.close |= floor.close;
        level.has_one_area = level.has_one_area && area == level.area;
    }
}

/// A level with no open edge covers every point of the block equally often, so one point tells whether that is once.
bool BlockPass::is_one_sheet(const Level& level) const {
    if (level.open != 0 || level.cells != all_cells) {
        return false;
    }
    const Vec2 point = centre_of_block(block_) + off_every_edge;
    return 1 == std::ranges::count_if(level.floors, [&](const Sorted& member) {
               return squared_distance_outside(tile_.faces[floors_[member.floor].face].outline(), point) == 0;
           });
}

/// The cells in which a level is not buried under another, and those in which floors alone leave a doubt about it.
std::pair<Cells, Cells> BlockPass::exposed_and_unsure(std::size_t index) const {
    const Level& level = levels_[index];
    const bool is_one_storey = level.heights.high - level.heights.low < body_.height || is_one_sheet(level);
    Cells exposed = level.cells & level.close;
    Cells unsure = is_one_storey && level.has_one_area ? level.open : all_cells;
    for (const Level& over : std::span(levels_).subspan(index + 1)) {
        if (over.heights.low >= level.heights.high + body_.height) {
            break;
        }
        if (over.heights.high < level.heights.low + body_.height) {
            exposed &= ~(over.cells & ~over.open);
        }
        unsure |= over.close;
    }
    return {exposed, unsure};
}

Cells BlockPass::blocked_cells(const Level& level) {
    Cells cells = 0;
    for (Candidate& candidate : candidates_) {
        if (!candidate.heights.overlaps(level.heights)) {
            continue;
        }
        if (candidate.blocker == none) {
            const Face& face = tile_.faces[candidate.face];
            candidate.blocker = count_of(blockers_);
            BlockBlocker& blocker = blockers_.emplace_back();
            blocker.face = candidate.face;
            blocker.shape = Convex(face.outline(corner_of_block(block_)), face.looks_up);
            blocker.cells = blocker.shape.cells(blocker_margin);
        }
        cells |= blockers_[candidate.blocker].cells;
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
    for (const Sorted& member : level.floors) {
        if (const BlockFloor& floor = floors_[member.floor]; (floor.cells & cells) != 0) {
            nodes_.footings.push_back({floor.face, floor.cells & cells});
            node.heights.include(member.heights);
        }
    }
    nodes_.add(node);
}

void BlockPass::run_cells(Cells unsure, Nodes::Block& block) {
    // In the order of their heights, which leaves little to sort in each cell.
    floors_by_cell_.build(64, [&](auto add) {
        for (const Sorted& item : sorted_) {
            for_each_cell(floors_[item.floor].cells & unsure, [&](int cell) { add(cell, item.floor); });
        }
    });
    blockers_by_cell_.build(64, [&](auto add) {
        for (std::uint32_t index = 0; index < blockers_.size(); ++index) {
            for_each_cell(blockers_[index].cells & unsure, [&](int cell) { add(cell, index); });
        }
    });

    block.table = count_of(nodes_.cell_starts);
    std::array<std::uint32_t, 65>& starts = nodes_.cell_starts.emplace_back();
    for (int cell = 0; cell < 64; ++cell) {
        starts[cell] = count_of(nodes_.all);
        if ((unsure >> cell & 1) != 0) {
            run_cell(cell);
        }
    }
    starts.back() = count_of(nodes_.all);
}

void BlockPass::run_cell(int cell) {
    const Cells bit = Cells{1} << cell;
    const Vec2 centre = corner_of_block(block_) + (to_vec2(cell_at(cell)) + Vec2{0.5, 0.5}) * bits_per_cell;
    sorted_.clear();
    for (const std::uint32_t floor : floors_by_cell_[cell]) {
        sorted_.push_back({tile_.faces[floors_[floor].face].heights_over(centre, half_cell + margin_bits), floor});
    }
    cell_blockers_.clear();
    for (const std::uint32_t index : blockers_by_cell_[cell]) {
        BlockBlocker& blocker = blockers_[index];
        cell_blockers_.push_back({&blocker, tile_.faces[blocker.face].blocked_heights(centre, half_cell, body_)});
    }

    find_levels(bit);
    cell_floors_.clear();
    float highest_wanted = -float_infinity;
    for (std::size_t i = 0; i < levels_.size(); ++i) {
        const Level& level = levels_[i];
        const auto is_in_the_way = [&](const CellBlocker& item) { return item.heights.overlaps(level.heights); };
        const auto [exposed, unsure] = exposed_and_unsure(i);
        bool is_wanted = (exposed & floors_[level.floors[0].floor].unsure & bit) != 0;
        if (is_wanted && (unsure & bit) == 0 && std::ranges::none_of(cell_blockers_, is_in_the_way)) {
            add_whole_cells(level, bit, false);
            is_wanted = false;
        }
        highest_wanted = is_wanted ? level.heights.high : highest_wanted;
        // A level that is settled matters only to those under it.
        if (level.heights.low < highest_wanted + body_.height) {
            for (const Sorted& member : level.floors) {
                cell_floors_.push_back({&floors_[member.floor], is_wanted});
            }
        }
    }
    if (!cell_floors_.empty()) {
        cell_pass_.run(block_, cell, cell_floors_, cell_blockers_);
    }
}

}  // namespace byway::detail
