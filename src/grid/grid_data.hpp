// What a Grid holds.
#pragma once

#include "core/bytes.hpp"
#include "grid/islands.hpp"

namespace byway::detail {

struct GridData {
    grid::Cells cells;
    grid::Islands islands;
    /// A hash of how the grid was made and of each change since, so a copy has the same one until they differ.
    std::uint64_t stamp = 0;

    /// Finds the islands.
    explicit GridData(grid::Cells filled, std::uint64_t first_stamp)
        : cells(std::move(filled)), islands(cells), stamp(first_stamp) {}

    [[nodiscard]] const grid::Layout& layout() const { return cells.layout(); }

    /// Null if the grid has no cells.
    static const GridData* of(const Grid& grid) {
        return grid.data_ != nullptr && grid.data_->layout().cell_count() != 0 ? grid.data_ : nullptr;
    }
};

namespace grid {

void put_def(ByteWriter& out, const GridDef& def);
ByteWriter write_cells(const Cells& cells);
Result<Cells> read_cells(std::span<const std::byte> bytes);

bool has_line_of_sight(const Cells& cells, Local from, Local to);
void draw(const GridData& grid, Canvas& canvas);
/// Two triangles, or four for a hexagon.
void fill_cell(Canvas& canvas, const Layout& layout, Cell cell, DrawTag tag);

}  // namespace grid
}  // namespace byway::detail
