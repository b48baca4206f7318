// Where polygons of different layers or tiles meet. Two polygons are joined wherever their edges overlap on one line,
// face each other, and have the same ground. In a baked mesh, such lines run along the sides of cells.
#pragma once

#include <memory>

#include "mesh/marks.hpp"
#include "mesh/sheet.hpp"

namespace byway::detail {

/// A tile before it has been joined to anything.
struct TileSource {
    std::shared_ptr<const Surface> surface;
    std::shared_ptr<const Sheet> sheet;
    /// Null until landmarks are measured, and for a sheet with obstacles.
    std::shared_ptr<const SheetMarks> marks = nullptr;

    friend bool operator==(const TileSource&, const TileSource&) = default;
};

struct Seam {
    /// The edge of the polygon to the west or the south, and the edge of the other.
    std::array<std::uint32_t, 2> edges = {};
    /// The shared part, as the first polygon's tile sees it. `from` is the lower end.
    Point from;
    Point to;
};

/// The seams between the layers of a tile.
Array<Seam> seams_inside(const TileSource& tile, const Layout& layout);

/// The seams between a tile and the one to its east or north. Both tiles ask this, and so agree on their order.
Array<Seam> seams_between(const TileSource& first, const TileSource& second, int side, const Layout& layout);

}  // namespace byway::detail
