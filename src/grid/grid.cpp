#include "core/chunks.hpp"
#include "core/error.hpp"
#include "core/float_mode.hpp"
#include "core/hash.hpp"
#include "grid/grid_data.hpp"
#include "grid/nearest.hpp"
#include "search/path_data.hpp"

namespace byway {

using namespace detail;
using namespace detail::grid;

namespace {

enum class Change : std::uint8_t { solid, weight, wall };

void note_change(GridData& data, Change change, Box box, double value) {
    Hasher hasher = {data.stamp};
    hasher.add(static_cast<std::uint64_t>(change), std::uint64_t{data.layout().index(box.low)},
               std::uint64_t{data.layout().index(box.high)}, value);
    data.stamp = hasher.value;
}

std::uint64_t stamp_of(const GridDef& def, std::uint64_t contents) {
    ByteWriter out;
    put_def(out, def);
    out.put(contents);
    return hash_bytes(out.bytes());
}

std::optional<Local> find(const GridData* data, Cell cell) {
    return data != nullptr ? data->layout().find(cell) : std::nullopt;
}

Error outside(const Grid& grid, Cell cell) {
    const CellRect region = grid.def().region;
    if (region.width == 0 || region.height == 0) {
        return invalid("cell ", cell.x, ",", cell.y, " is outside the grid, which has no cells");
    }
    return invalid("cell ", cell.x, ",", cell.y, " is outside the grid, which has cells ", region.x, ",", region.y,
                   " to ", region.x + region.width - 1, ",", region.y + region.height - 1);
}

Result<> check_rect(CellRect rect) {
    if (rect.width < 0 || rect.height < 0) {
        return invalid("the rectangle is ", rect.width, " by ", rect.height, " cells, but neither may be below 0");
    }
    return {};
}

/// Carries over what is in both regions. The rest is open.
Cells reshaped(const Cells& old, const Layout& layout) {
    Cells cells(layout);
    layout.whole().for_each([&](Local at) {
        const std::optional<Local> was = old.layout().find(layout.cell(at));
        cells.set_open(at, !was || old.is_open(*was));
        if (!was) {
            return;
        }
        cells.set_weight(at, old.weight(*was));
        for_each_way(old.walls(*was), [&](Way way) {
            const std::optional<Local> other = layout.find(old.layout().cell(old.layout().step(*was, way)));
            if (const Way side = other ? layout.side_between(at, *other) : no_way; side != no_way) {
                cells.set_wall(at, side, true);
            }
        });
    });
    cells.update_rough(layout.whole());
    return cells;
}

}  // namespace

Result<Grid> Grid::create(const GridDef& def, std::span<const std::uint8_t> solid, const Allocator* allocator) {
    const FloatModeScope mode;
    const AllocatorScope scope(allocator);
    if (const Result<> checked = Layout::check(def); !checked) {
        return checked.error();
    }
    const Layout layout(def);
    if (!solid.empty() && solid.size() != layout.cell_count()) {
        return invalid("the grid has ", layout.cell_count(), " cells, but `solid` has ", solid.size());
    }
    Cells cells(layout);
    layout.whole().for_each([&](Local at) { cells.set_open(at, solid.empty() || solid[layout.index(at)] == 0); });
    const std::uint64_t stamp = stamp_of(def, hash_bytes(std::as_bytes(cells.open().rows.bytes())));
    Grid grid(allocator);
    grid.data_ = detail::create<GridData>(allocator, std::move(cells), stamp);
    return grid;
}

Grid::Grid(const Grid& other)
    : allocator_(other.allocator_),
      data_(other.data_ != nullptr ? detail::create<GridData>(allocator_, *other.data_) : nullptr) {}

Grid::Grid(Grid&& other) noexcept : allocator_(other.allocator_), data_(std::exchange(other.data_, nullptr)) {}

Grid& Grid::operator=(const Grid& other) {
    if (this != &other) {
        destroy(allocator_,
                std::exchange(data_,
                              other.data_ != nullptr ? detail::create<GridData>(allocator_, *other.data_) : nullptr));
    }
    return *this;
}

Grid& Grid::operator=(Grid&& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(data_, other.data_);
    return *this;
}

Grid::~Grid() { destroy(allocator_, data_); }

Result<Grid> Grid::load(std::span<const std::byte> bytes, const Allocator* allocator) {
    const FloatModeScope mode;
    const AllocatorScope scope(allocator);
    Result<Cells> cells = read_cells(bytes);
    if (!cells) {
        return cells.error();
    }
    Grid grid(allocator);
    grid.data_ = detail::create<GridData>(allocator, std::move(*cells), hash_bytes(bytes));
    return grid;
}

std::size_t Grid::save(std::span<std::byte> buffer) const {
    const FloatModeScope mode;
    const AllocatorScope scope(allocator_);
    return copy_out(data_ != nullptr ? write_cells(data_->cells) : write_cells({}), buffer);
}

std::uint64_t Grid::hash() const {
    const FloatModeScope mode;
    const AllocatorScope scope(allocator_);
    return hash_bytes((data_ != nullptr ? write_cells(data_->cells) : write_cells({})).bytes());
}

GridDef Grid::def() const { return data_ != nullptr ? data_->layout().def() : GridDef(); }

Result<> Grid::redefine(const GridDef& def) {
    const FloatModeScope mode;
    const AllocatorScope scope(allocator_);
    if (Result<> checked = Layout::check(def); !checked) {
        return checked;
    }
    Cells cells = data_ != nullptr ? reshaped(data_->cells, Layout(def)) : reshaped({}, Layout(def));
    const std::uint64_t stamp = stamp_of(def, data_ != nullptr ? data_->stamp : 0);
    destroy(allocator_, std::exchange(data_, detail::create<GridData>(allocator_, std::move(cells), stamp)));
    return {};
}

void Grid::clear() {
    GridDef empty = def();
    empty.region = {};
    static_cast<void>(redefine(empty));
}

Result<> Grid::set_solid(Cell cell, bool solid) {
    return contains(cell) ? fill_solid({cell.x, cell.y, 1, 1}, solid) : outside(*this, cell);
}

Result<> Grid::set_weight(Cell cell, double weight) {
    return contains(cell) ? fill_weight({cell.x, cell.y, 1, 1}, weight) : outside(*this, cell);
}

Result<> Grid::fill_solid(CellRect rect, bool solid) {
    if (Result<> checked = check_rect(rect); !checked) {
        return checked;
    }
    const std::optional<Box> box = data_ != nullptr ? data_->layout().clip(rect) : std::nullopt;
    if (box && data_->islands.set_open(data_->cells, *box, !solid)) {
        note_change(*data_, Change::solid, *box, solid ? 1 : 0);
    }
    return {};
}

Result<> Grid::fill_weight(CellRect rect, double weight) {
    const FloatModeScope mode;
    if (Result<> checked = check_rect(rect); !checked) {
        return checked;
    }
    if (std::isnan(weight) || weight < 0 || weight > max_weight) {
        return invalid("the weight is ", weight, ", but must be from 0 to ", max_weight);
    }
    const std::optional<Box> box = data_ != nullptr ? data_->layout().clip(rect) : std::nullopt;
    if (!box) {
        return {};
    }
    bool has_changed = false;
    box->for_each([&](Local at) { has_changed = data_->cells.set_weight(at, weight) || has_changed; });
    if (has_changed) {
        data_->cells.update_rough(*box);
        note_change(*data_, Change::weight, *box, weight);
    }
    return {};
}

Result<> Grid::set_wall(Cell a, Cell b, bool wall) {
    const std::optional<Local> from = find(data_, a);
    const std::optional<Local> to = find(data_, b);
    if (!from || !to) {
        return outside(*this, from ? b : a);
    }
    const Way side = data_->layout().side_between(*from, *to);
    if (side == no_way) {
        return invalid("cells ", a.x, ",", a.y, " and ", b.x, ",", b.y, " do not share a side");
    }
    if (has(data_->cells.walls(*from), side) != wall) {
        data_->islands.set_wall(data_->cells, *from, side, wall);
        data_->cells.update_rough({*from, *from});
        data_->cells.update_rough({*to, *to});
        note_change(*data_, Change::wall, {*from, *to}, wall ? 1 : 0);
    }
    return {};
}

bool Grid::contains(Cell cell) const { return find(data_, cell).has_value(); }

bool Grid::is_solid(Cell cell) const {
    const std::optional<Local> at = find(data_, cell);
    return !at || !data_->cells.is_open(*at);
}

std::optional<double> Grid::weight(Cell cell) const {
    const std::optional<Local> at = find(data_, cell);
    return at ? std::optional(data_->cells.weight(*at)) : std::nullopt;
}

bool Grid::has_wall(Cell a, Cell b) const {
    const std::optional<Local> from = find(data_, a);
    const std::optional<Local> to = find(data_, b);
    return from && to && has(data_->cells.walls(*from), data_->layout().side_between(*from, *to));
}

std::size_t Grid::neighbors(Cell cell, std::span<Cell, 8> found) const {
    std::size_t count = 0;
    if (const std::optional<Local> at = find(data_, cell)) {
        const Layout& layout = data_->layout();
        for_each_way(data_->cells.moves(*at), [&](Way way) { found[count++] = layout.cell(layout.step(*at, way)); });
    }
    return count;
}

Vec3 Grid::position(Cell cell) const {
    const FloatModeScope mode;
    return data_ != nullptr ? data_->layout().position(cell) : Layout().position(cell);
}

CellOutline Grid::outline(Cell cell) const {
    const FloatModeScope mode;
    return data_ != nullptr ? data_->layout().outline(cell) : Layout().outline(cell);
}

std::optional<Cell> Grid::cell_at(Vec3 point) const {
    const FloatModeScope mode;
    const std::optional<Local> at = data_ != nullptr ? data_->layout().local_at(point) : std::nullopt;
    return at ? std::optional(data_->layout().cell(*at)) : std::nullopt;
}

std::optional<Cell> Grid::nearest_open_cell(Vec3 point, double range) const {
    const FloatModeScope mode;
    if (GridData::of(*this) == nullptr) {
        return std::nullopt;
    }
    const std::optional<Local> nearest =
        nearest_in_world(data_->layout(), point, range, [&](Local at) { return data_->cells.is_open(at); });
    return nearest ? std::optional(data_->layout().cell(*nearest)) : std::nullopt;
}

bool Grid::is_reachable(Cell from, Cell to) const {
    const std::optional<Local> start = find(data_, from);
    const std::optional<Local> goal = find(data_, to);
    return start && goal && data_->cells.is_open(*start) && data_->cells.is_open(*goal) &&
           data_->islands.of(*start) == data_->islands.of(*goal);
}

bool Grid::has_line_of_sight(Cell from, Cell to) const {
    const std::optional<Local> start = find(data_, from);
    const std::optional<Local> end = find(data_, to);
    return start && end && grid::has_line_of_sight(data_->cells, *start, *end);
}

bool Grid::is_stale(const Path& path) const {
    const PathData* found = PathData::of(path);
    const GridData* data = GridData::of(*this);
    return found == nullptr || found->reason == PathReason::not_searched ||
           found->map_stamp != (data != nullptr ? data->stamp : 0);
}

GridInfo Grid::info() const {
    if (data_ == nullptr) {
        return {};
    }
    GridInfo info = data_->cells.info();
    info.islands = data_->islands.count();
    info.island_bytes = data_->islands.bytes();
    return info;
}

void Grid::draw(Canvas& canvas) const {
    const FloatModeScope mode;
    const AllocatorScope scope(allocator_);
    if (const GridData* data = GridData::of(*this)) {
        grid::draw(*data, canvas);
    }
}

}  // namespace byway
