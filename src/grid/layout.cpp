#include "grid/layout.hpp"

#include <numbers>

#include "core/error.hpp"

namespace byway::detail::grid {
namespace {

/// Keeps every position, and the square of every distance, finite.
constexpr double largest_length = 1e30;

Result<> check_region(CellRect region) {
    if (region.width < 0 || region.height < 0) {
        return invalid("the grid's region is ", region.width, " by ", region.height, ", but neither may be below 0");
    }
    if (std::max(region.width, region.height) > Layout::longest_side ||
        std::int64_t{region.width} * region.height > Layout::most_cells) {
        return failure(ErrorCode::too_large, "the grid is ", region.width, " by ", region.height,
                       " cells; the limits are ", Layout::longest_side, " a side, and ", Layout::most_cells, " in all");
    }
    if (std::min(region.x, region.y) < -Layout::furthest || region.x > Layout::furthest - region.width ||
        region.y > Layout::furthest - region.height) {
        return failure(ErrorCode::too_large, "the grid's region must be within ", Layout::furthest, " cells of zero");
    }
    return {};
}

Result<> check_wrap(std::string_view name, std::string_view lines, std::int32_t count, bool is_staggered) {
    if (count > 0 && count < 3) {
        return invalid(name, " needs at least 3 ", lines, ", but the grid has ", count);
    }
    if (is_staggered && count % 2 != 0) {
        return invalid(name, " needs an even number of ", lines, " for this cell shape, but the grid has ", count);
    }
    return {};
}

Ways sides_of(CellShape shape, bool is_odd) {
    constexpr auto with = [](Way a, Way b) { return static_cast<Ways>(straight_ways | bit(a) | bit(b)); };
    switch (shape) {
        case CellShape::hex_axial:
            return with(3, 7);
        case CellShape::hex_odd_rows:
        case CellShape::hex_even_rows:
            return is_odd == (shape == CellShape::hex_odd_rows) ? with(1, 7) : with(3, 5);
        case CellShape::hex_odd_columns:
        case CellShape::hex_even_columns:
            return is_odd == (shape == CellShape::hex_odd_columns) ? with(1, 3) : with(5, 7);
        default:
            return straight_ways;
    }
}

std::int32_t modulo(std::int32_t value, std::int32_t period) {
    return value >= 0 && value < period ? value : (value % period + period) % period;
}

/// From a coordinate to an interval, the shorter way round if there is a period.
std::int32_t gap(std::int32_t value, std::int32_t low, std::int32_t high, std::int32_t period) {
    if (value >= low && value <= high) {
        return 0;
    }
    const std::int32_t direct = value < low ? low - value : value - high;
    return period == 0 ? direct : std::min(direct, period - direct - (high - low));
}

/// The hexagon that a point is in: round all three cube coordinates, and mend the one that moved furthest.
Vec2 round_axial(double q, double r) {
    const double s = -q - r;
    const Vec3 whole = {std::floor(q + 0.5), std::floor(r + 0.5), std::floor(s + 0.5)};
    const Vec3 slip = {std::abs(whole.x - q), std::abs(whole.y - r), std::abs(whole.z - s)};
    if (slip.x > slip.y && slip.x > slip.z) {
        return {-whole.y - whole.z, whole.y};
    }
    return {whole.x, slip.y > slip.z ? -whole.x - whole.z : whole.y};
}

}  // namespace

double measure(Metric metric, double across, double down) {
    const auto [less, more] = std::minmax(across, down);
    switch (metric) {
        case Metric::manhattan:
            return more + less;
        case Metric::octile:
            return more + (std::numbers::sqrt2 - 1) * less;
        case Metric::chebyshev:
            return more;
        default:
            return std::sqrt(more * more + less * less);
    }
}

Result<> Layout::check(const GridDef& def) {
    if (Result<> region = check_region(def.region); !region) {
        return region;
    }
    if (def.shape > CellShape::hex_even_columns || def.space > Space::flat ||
        def.diagonals > Diagonals::only_if_no_obstacles || def.step_metric > Metric::chebyshev ||
        def.nearest_metric > Metric::chebyshev) {
        return invalid("the grid's shape, space, diagonals or one of its metrics is not a known value");
    }
    const auto is_size = [](double size) { return size >= 1 / largest_length && size <= largest_length; };
    if (!is_size(def.cell_width) || !is_size(def.cell_height)) {
        return invalid("the grid's cells are ", def.cell_width, " by ", def.cell_height,
                       ", but each must be from 1e-30 to 1e30");
    }
    if (!(length(def.offset) <= largest_length)) {
        return invalid("the grid's offset is ", def.offset, ", but must be within 1e30 of zero");
    }
    const bool moves_columns = def.shape >= CellShape::hex_odd_columns;
    const bool moves_rows = !moves_columns && def.shape >= CellShape::hex_odd_rows;
    if (Result<> wrap = check_wrap("wrap_x", "columns", def.wrap_x ? def.region.width : 0, moves_columns); !wrap) {
        return wrap;
    }
    return check_wrap("wrap_y", "rows", def.wrap_y ? def.region.height : 0, moves_rows);
}

Layout::Layout(const GridDef& def) : def_(def), diagonal_length_(is_hex() ? 1 : measure(def.step_metric, 1, 1)) {
    if (def.space == Space::flat) {
        def_.offset.z = 0;
    }
    const bool starts_odd = ((has_moved_columns() ? def.region.x : def.region.y) & 1) != 0;
    sides_ = {sides_of(def.shape, starts_odd), sides_of(def.shape, !starts_odd)};
}

std::optional<Local> Layout::find(Cell cell) const {
    const std::int64_t x = std::int64_t{cell.x} - def_.region.x;
    const std::int64_t y = std::int64_t{cell.y} - def_.region.y;
    if (x < 0 || y < 0 || x >= width() || y >= height()) {
        return std::nullopt;
    }
    return Local{static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)};
}

std::optional<Box> Layout::clip(CellRect rect) const {
    const auto within = [](std::int64_t value, std::int32_t size) {
        return static_cast<std::int32_t>(std::clamp<std::int64_t>(value, 0, size));
    };
    const std::int64_t x = std::int64_t{rect.x} - def_.region.x;
    const std::int64_t y = std::int64_t{rect.y} - def_.region.y;
    const Box box = {{within(x, width()), within(y, height())},
                     {within(x + rect.width, width()) - 1, within(y + rect.height, height()) - 1}};
    return box.contains(box.low) ? std::optional(box) : std::nullopt;
}

Local Layout::wrapped(Local at) const {
    return {def_.wrap_x ? modulo(at.x, width()) : at.x, def_.wrap_y ? modulo(at.y, height()) : at.y};
}

Way Layout::side_between(Local a, Local b) const {
    Way found = no_way;
    for_each_way(sides(a), [&](Way way) { found = step(a, way) == b ? way : found; });
    return found;
}

Local Layout::nearest_image(Local from, Local to) const {
    if (!wraps()) {
        return to;
    }
    const auto distance = [&](Local image) {
        return is_hex() ? hex_steps(from, image) : std::abs(image.x - from.x) + std::abs(image.y - from.y);
    };
    const Local reach = {def_.wrap_x ? 1 : 0, def_.wrap_y ? 1 : 0};
    Local best = to;
    std::int64_t least = distance(to);
    Box{{-reach.x, -reach.y}, reach}.for_each([&](Local turns) {
        const Local image = {to.x + turns.x * width(), to.y + turns.y * height()};
        if (const std::int64_t away = distance(image); away < least) {
            least = away;
            best = image;
        }
    });
    return best;
}

std::int64_t Layout::hex_steps(Local a, Local b) const {
    const Axial from = axial(a);
    const Axial to = axial(b);
    const std::int64_t q = to.q - from.q;
    const std::int64_t r = to.r - from.r;
    return (std::abs(q) + std::abs(r) + std::abs(q + r)) / 2;
}

double Layout::nearness(Local a, Local b) const {
    const Local image = nearest_image(a, b);
    return is_hex() ? static_cast<double>(hex_steps(a, image))
                    : measure(def_.nearest_metric, std::abs(image.x - a.x), std::abs(image.y - a.y));
}

double Layout::least_nearness(Box box, Local to) const {
    return measure(is_hex() ? Metric::chebyshev : def_.nearest_metric,
                   gap(to.x, box.low.x, box.high.x, def_.wrap_x ? width() : 0),
                   gap(to.y, box.low.y, box.high.y, def_.wrap_y ? height() : 0));
}

std::int64_t Layout::slant(std::int64_t line) const {
    switch (def_.shape) {
        case CellShape::hex_odd_rows:
        case CellShape::hex_odd_columns:
            return line >> 1;
        case CellShape::hex_even_rows:
        case CellShape::hex_even_columns:
            return (line + 1) >> 1;
        default:
            return 0;
    }
}

Axial Layout::axial(Local at) const {
    const auto [x, y] = cell(at);
    return has_moved_columns() ? Axial{y - slant(x), x} : Axial{x - slant(y), y};
}

Local Layout::local(Axial hex) const {
    const std::int64_t along = hex.q + slant(hex.r);
    return {static_cast<std::int32_t>((has_moved_columns() ? hex.r : along) - def_.region.x),
            static_cast<std::int32_t>((has_moved_columns() ? along : hex.r) - def_.region.y)};
}

Vec2 Layout::middle(Cell cell) const {
    const double x = cell.x;
    const double y = cell.y;
    const auto half_if_odd = [](std::int32_t line) { return 0.5 * (line & 1); };
    switch (def_.shape) {
        case CellShape::isometric_right:
            return {(x + y + 1) / 2, (y - x + 1) / 2};
        case CellShape::isometric_down:
            return {(x - y + 1) / 2, (x + y + 1) / 2};
        case CellShape::hex_axial:
            return {x + y / 2, y};
        case CellShape::hex_odd_rows:
            return {x + half_if_odd(cell.y), y};
        case CellShape::hex_even_rows:
            return {x + half_if_odd(~cell.y), y};
        case CellShape::hex_odd_columns:
            return {x, y + half_if_odd(cell.x)};
        case CellShape::hex_even_columns:
            return {x, y + half_if_odd(~cell.x)};
        default:
            return {x, y};
    }
}

void Layout::positions(std::span<const Cell> cells, Vec3 shift, std::span<Vec3> found) const {
    std::ranges::transform(cells, found.begin(), [&](Cell cell) { return position(cell) + shift; });
}

Vec3 Layout::unit_shift(int unit_size) const {
    if (is_hex()) {
        return {};
    }
    const Vec2 shift = (middle({unit_size - 1, unit_size - 1}) - middle({0, 0})) * 0.5;
    return swap_up({shift.x * def_.cell_width, shift.y * def_.cell_height, 0}, def_.space);
}

CellOutline Layout::outline(Cell cell) const {
    constexpr std::array<Vec2, 6> square = {{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}}};
    constexpr std::array<Vec2, 6> diamond = {{{0, -0.5}, {0.5, 0}, {0, 0.5}, {-0.5, 0}}};
    constexpr std::array<Vec2, 6> hexagon = {
        {{0, -2.0 / 3}, {0.5, -1.0 / 3}, {0.5, 1.0 / 3}, {0, 2.0 / 3}, {-0.5, 1.0 / 3}, {-0.5, -1.0 / 3}}};
    const std::array<Vec2, 6>& quadrilateral = def_.shape == CellShape::square ? square : diamond;
    CellOutline outline = {.count = is_hex() ? 6U : 4U};
    for (std::size_t i = 0; i < outline.count; ++i) {
        const Vec2 corner = is_hex() ? hexagon[i] : quadrilateral[i];
        outline.corners[i] = world(middle(cell) + (has_moved_columns() ? left_of(corner) : corner));
    }
    return outline;
}

std::optional<Local> Layout::local_at(Vec3 point) const {
    const Vec2 from_offset = plan_of(point) - plan_of(def_.offset);
    const Vec2 at = {from_offset.x / def_.cell_width, from_offset.y / def_.cell_height};
    if (!(std::abs(at.x) + std::abs(at.y) < 4.0 * furthest)) {
        return std::nullopt;
    }
    Vec2 whole = {std::floor(at.x + 0.5), std::floor(at.y + 0.5)};
    if (def_.shape == CellShape::isometric_right) {
        whole = {std::floor(at.x - at.y + 0.5), std::floor(at.x + at.y - 0.5)};
    } else if (def_.shape == CellShape::isometric_down) {
        whole = {std::floor(at.x + at.y - 0.5), std::floor(at.y - at.x + 0.5)};
    } else if (is_hex()) {
        const Vec2 from_first = at - middle({0, 0});
        const Vec2 in_rows = has_moved_columns() ? Vec2{from_first.y, from_first.x} : from_first;
        const Vec2 hex = round_axial(in_rows.x - in_rows.y / 2, in_rows.y);
        const double along = hex.x + static_cast<double>(slant(static_cast<std::int64_t>(hex.y)));
        whole = has_moved_columns() ? Vec2{hex.y, along} : Vec2{along, hex.y};
    }
    if (std::max(std::abs(whole.x), std::abs(whole.y)) > furthest) {
        return std::nullopt;
    }
    return find({static_cast<std::int32_t>(whole.x), static_cast<std::int32_t>(whole.y)});
}

}  // namespace byway::detail::grid
