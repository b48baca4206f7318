// A grid as bytes. docs/file-format.md has the layout.
#include "core/chunks.hpp"
#include "core/error.hpp"
#include "grid/grid_data.hpp"

namespace byway::detail::grid {
namespace {

constexpr std::uint32_t weights_tag = tag("WGHT");
constexpr std::uint32_t walls_tag = tag("WALL");
/// A wall is saved once, by the cell from which it is in one of these directions.
constexpr Ways forward_ways = 0x0F;

struct WeightRun {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    double weight = 1;
};

GridDef get_def(ByteReader& in) {
    GridDef def;
    std::uint8_t wraps = 0;
    in.get(def.region.x, def.region.y, def.region.width, def.region.height);
    in.get(def.shape, def.space, def.diagonals, def.step_metric, def.nearest_metric, wraps);
    in.get(def.cell_width, def.cell_height, def.offset.x, def.offset.y, def.offset.z);
    def.wrap_x = (wraps & 1) != 0;
    def.wrap_y = (wraps & 2) != 0;
    if (wraps > 3) {
        in.fail();
    }
    return def;
}

void put_open(ByteWriter& out, const Cells& cells) {
    const std::uint32_t count = cells.layout().cell_count();
    Array<std::byte> bits((count + 7) / 8);
    cells.layout().whole().for_each([&](Local at) {
        const std::uint32_t index = cells.layout().index(at);
        bits[index / 8] |= static_cast<std::byte>((cells.is_open(at) ? 1 : 0) << index % 8);
    });
    out.put_bytes(bits);
}

void put_weights(ByteWriter& out, const Cells& cells) {
    WeightRun run;
    const auto finish = [&] {
        if (run.weight != 1) {
            out.put(run.first, run.count, run.weight);
        }
    };
    cells.layout().whole().for_each([&](Local at) {
        if (cells.weight(at) != run.weight) {
            finish();
            run = {cells.layout().index(at), 0, cells.weight(at)};
        }
        ++run.count;
    });
    finish();
}

void put_walls(ByteWriter& out, const Cells& cells) {
    cells.layout().whole().for_each([&](Local at) {
        for_each_way(cells.walls(at) & forward_ways, [&](Way way) { out.put(cells.layout().index(at), way); });
    });
}

Result<> take_cells(ByteReader& in, std::optional<Cells>& cells) {
    const GridDef def = get_def(in);
    if (const Result<> checked = Layout::check(def); !checked && !in.failed()) {
        return damaged_map(MapKind::grid, checked.error().message());
    }
    if (in.failed()) {
        return {};
    }
    const Layout layout(def);
    const std::span<const std::byte> bits = in.get_bytes((layout.cell_count() + 7) / 8);
    if (!in.failed()) {
        cells.emplace(layout);
        layout.whole().for_each([&](Local at) {
            const std::uint32_t index = layout.index(at);
            cells->set_open(at, (std::to_integer<int>(bits[index / 8]) >> index % 8 & 1) != 0);
        });
    }
    return {};
}

/// Runs are in order from `next` on, so no file makes more work than there are cells.
void take_weights(ByteReader& in, Cells& cells, std::uint64_t& next) {
    while (in.remaining() != 0) {
        WeightRun run;
        in.get(run.first, run.count, run.weight);
        const std::uint64_t end = std::uint64_t{run.first} + run.count;
        const bool is_weight = run.weight >= 0 && run.weight <= Grid::max_weight;
        if (run.first < next || end > cells.layout().cell_count() || !is_weight) {
            in.fail();
            return;
        }
        for (std::uint32_t index = run.first; index < end; ++index) {
            cells.set_weight(cells.layout().local(index), run.weight);
        }
        next = end;
    }
}

void take_walls(ByteReader& in, Cells& cells) {
    const Layout& layout = cells.layout();
    while (in.remaining() != 0) {
        std::uint32_t index = 0;
        Way way = 0;
        in.get(index, way);
        if (index >= layout.cell_count() || way >= no_way || !has(layout.sides(layout.local(index)), way) ||
            !layout.contains(layout.step(layout.local(index), way))) {
            in.fail();
            return;
        }
        cells.set_wall(layout.local(index), way, true);
    }
}

}  // namespace

void put_def(ByteWriter& out, const GridDef& def) {
    const auto wraps = static_cast<std::uint8_t>((def.wrap_x ? 1 : 0) | (def.wrap_y ? 2 : 0));
    out.put(def.region.x, def.region.y, def.region.width, def.region.height);
    out.put(def.shape, def.space, def.diagonals, def.step_metric, def.nearest_metric, wraps);
    out.put(def.cell_width, def.cell_height, def.offset.x, def.offset.y, def.offset.z);
}

ByteWriter write_cells(const Cells& cells) {
    ChunkWriter writer;
    writer.put_chunk(grid_tag, [&](ByteWriter& out) {
        put_def(out, cells.layout().def());
        put_open(out, cells);
    });
    if (cells.info().weighted_cells != 0) {
        writer.put_chunk(weights_tag, [&](ByteWriter& out) { put_weights(out, cells); });
    }
    if (cells.info().walls != 0) {
        writer.put_chunk(walls_tag, [&](ByteWriter& out) { put_walls(out, cells); });
    }
    return writer.finish();
}

Result<Cells> read_cells(std::span<const std::byte> bytes) {
    std::optional<Cells> cells;
    std::uint64_t next_weight = 0;
    const Result<> read = read_chunks(bytes, MapKind::grid, [&](std::uint32_t chunk_tag, ByteReader& in) -> Result<> {
        if (cells.has_value() == (chunk_tag == grid_tag)) {
            in.fail();
        } else if (chunk_tag == grid_tag) {
            return take_cells(in, cells);
        } else if (chunk_tag == weights_tag) {
            take_weights(in, *cells, next_weight);
        } else if (chunk_tag == walls_tag) {
            take_walls(in, *cells);
        } else {
            return skip_unknown_chunk(chunk_tag, MapKind::grid);
        }
        return {};
    });
    if (!read || !cells) {
        return read ? damaged_map(MapKind::grid, "it has no cells") : read.error();
    }
    cells->update_rough(cells->layout().whole());
    return std::move(*cells);
}

}  // namespace byway::detail::grid
