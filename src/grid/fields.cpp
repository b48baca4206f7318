#include "grid/fields.hpp"

#include "core/float_mode.hpp"
#include "grid/path_finder.hpp"

namespace byway {

using namespace detail;
using namespace detail::grid;

namespace {

/// Opens a path. Returns the cell in the field's own terms, or fails the path.
std::optional<Local> begin_path(const FieldFacts* field, Cell cell, PathReason if_unknown, PathData& path) {
    if (field == nullptr || field->layout.cell_count() == 0) {
        path.fail(PathReason::not_searched);
        return std::nullopt;
    }
    path.space = field->layout.def().space;
    path.map_stamp = field->stamp;
    path.fail(if_unknown);
    return field->layout.find(cell);
}

PathStatus complete_path(const FieldFacts& field, double cost, PathData& path) {
    finish_path(field.layout, field.unit_size, false, path);
    path.cost = cost;
    path.is_shortest = true;
    path.reason = PathReason::none;
    return path.status = PathStatus::complete;
}

/// The cell, if a way leads from it to a goal.
std::optional<Local> on_flow(const FlowData* data, std::optional<Local> at) {
    return at && data->costs[data->layout.index(*at)] != infinity ? at : std::nullopt;
}

std::optional<Local> on_flow(const FlowData* data, Cell cell) {
    return data != nullptr ? on_flow(data, data->layout.find(cell)) : std::nullopt;
}

}  // namespace

RangeData& RangeData::reset(MovementRange& range) {
    if (range.data_ == nullptr) {
        range.data_ = create<RangeData>(range.allocator_);
    }
    static_cast<FieldFacts&>(*range.data_) = {};
    range.data_->cells.clear();
    range.data_->parents.clear();
    range.data_->by_index.clear();
    return *range.data_;
}

MovementRange::MovementRange(MovementRange&& other) noexcept
    : allocator_(other.allocator_), data_(std::exchange(other.data_, nullptr)) {}

MovementRange& MovementRange::operator=(MovementRange&& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(data_, other.data_);
    return *this;
}

MovementRange::~MovementRange() { destroy(allocator_, data_); }

std::span<const ReachedCell> MovementRange::cells() const {
    return data_ != nullptr ? data_->cells : std::span<const ReachedCell>();
}

std::optional<ReachedCell> MovementRange::find(Cell cell) const {
    const std::optional<Local> at = data_ != nullptr ? data_->layout.find(cell) : std::nullopt;
    const std::uint32_t found = at ? data_->by_index.find(data_->layout.index(*at)) : none;
    return found != none ? std::optional(data_->cells[found]) : std::nullopt;
}

Path MovementRange::path_to(Cell cell) const {
    Path path(allocator_);
    path_to(cell, path);
    return path;
}

PathStatus MovementRange::path_to(Cell cell, Path& path) const {
    const FloatModeScope mode;
    PathData& out = PathData::reset(path);
    const std::optional<Local> at = begin_path(data_, cell, PathReason::goal_unknown, out);
    if (!at) {
        return out.status;
    }
    const std::uint32_t end = data_->by_index.find(data_->layout.index(*at));
    if (end == none || !data_->cells[end].can_stop) {
        return out.fail(end == none ? PathReason::no_way : PathReason::goal_taken);
    }
    for (std::uint32_t step = end; step != none; step = data_->parents[step]) {
        out.cells.push_back(data_->cells[step].cell);
    }
    std::ranges::reverse(out.cells);
    return complete_path(*data_, data_->cells[end].cost, out);
}

void MovementRange::draw(Canvas& canvas) const {
    const FloatModeScope mode;
    for (const ReachedCell& reached : cells()) {
        if (reached.can_stop && canvas.wants(DrawKind::in_range)) {
            fill_cell(canvas, data_->layout, reached.cell, {.kind = DrawKind::in_range});
        }
    }
}

FlowData& FlowData::reset(FlowField& field) {
    if (field.data_ == nullptr) {
        field.data_ = create<FlowData>(field.allocator_);
    }
    static_cast<FieldFacts&>(*field.data_) = {};
    return *field.data_;
}

FlowField::FlowField(FlowField&& other) noexcept
    : allocator_(other.allocator_), data_(std::exchange(other.data_, nullptr)) {}

FlowField& FlowField::operator=(FlowField&& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(data_, other.data_);
    return *this;
}

FlowField::~FlowField() { destroy(allocator_, data_); }

std::optional<double> FlowField::cost(Cell cell) const {
    const std::optional<Local> at = on_flow(data_, cell);
    return at ? std::optional(data_->costs[data_->layout.index(*at)]) : std::nullopt;
}

std::optional<Cell> FlowField::next(Cell cell) const {
    const std::optional<Local> at = on_flow(data_, cell);
    const Way way = at ? data_->ways[data_->layout.index(*at)] : no_way;
    return way != no_way ? std::optional(data_->layout.cell(data_->layout.step(*at, way))) : std::nullopt;
}

std::optional<Vec3> FlowField::direction(Vec3 point) const {
    const FloatModeScope mode;
    if (data_ == nullptr) {
        return std::nullopt;
    }
    const Layout& layout = data_->layout;
    const Vec3 own = point - layout.unit_shift(data_->unit_size);
    const std::optional<Local> at = on_flow(data_, layout.local_at(own));
    if (!at) {
        return std::nullopt;
    }
    const Way way = data_->ways[layout.index(*at)];
    const Vec3 target = layout.position(layout.cell(way != no_way ? moved(*at, way) : *at));
    const Vec2 towards = layout.plan_of(target) - layout.plan_of(own);
    const double away = length(towards);
    return away > 0 ? swap_up({towards.x / away, towards.y / away, 0}, layout.def().space) : Vec3{};
}

Path FlowField::path_from(Cell cell) const {
    Path path(allocator_);
    path_from(cell, path);
    return path;
}

PathStatus FlowField::path_from(Cell cell, Path& path) const {
    const FloatModeScope mode;
    PathData& out = PathData::reset(path);
    if (!begin_path(data_, cell, PathReason::start_unknown, out)) {
        return out.status;
    }
    const std::optional<double> whole = cost(cell);
    if (!whole) {
        return out.fail(PathReason::no_way);
    }
    for (std::optional<Cell> step = cell; step; step = next(*step)) {
        out.cells.push_back(*step);
    }
    return complete_path(*data_, *whole, out);
}

bool FlowField::is_stale(const Grid& grid) const {
    const GridData* now = GridData::of(grid);
    return data_ == nullptr || now == nullptr || now->stamp != data_->stamp;
}

void FlowField::draw(Canvas& canvas) const {
    const FloatModeScope mode;
    if (data_ == nullptr || !canvas.wants(DrawKind::flow)) {
        return;
    }
    const Layout& layout = data_->layout;
    const Vec3 shift = layout.unit_shift(data_->unit_size);
    layout.whole().for_each([&](Local at) {
        if (const Way way = data_->ways[layout.index(at)]; way != no_way) {
            const Vec3 from = layout.position(layout.cell(at)) + shift;
            const Vec3 to = layout.position(layout.cell(moved(at, way))) + shift;
            canvas.line(from, (from + to) * 0.5, {.kind = DrawKind::flow});
        }
    });
}

}  // namespace byway
