#include "mesh/header.hpp"

#include <array>

#include "core/error.hpp"

namespace byway::detail {
namespace {

constexpr double smallest_length = 1e-9;
constexpr double largest_length = 1e12;
/// In 3D every cell of a tile and its apron is looked at. A flat tile is limited only by the kernel's coordinates.
constexpr double largest_tile_cells = 4096;
constexpr double largest_flat_tile_cells = 1 << 18;
constexpr double largest_height_cells = 4096;

double power_of_two_below(double value) {
    int exponent = 0;
    static_cast<void>(std::frexp(value, &exponent));
    return std::ldexp(1.0, exponent - 1);
}

Result<> check_numbers(const BakeSettings& settings) {
    const std::array<std::pair<const char*, double>, 10> numbers = {{
        {"radius", settings.radius},
        {"height", settings.height},
        {"climb", settings.climb},
        {"slope", settings.slope},
        {"cell", settings.cell},
        {"tile", settings.tile},
        {"max_radius", settings.max_radius},
        {"min_island", settings.min_island.value_or(0)},
        {"edge_error", settings.edge_error},
        {"height_error", settings.height_error},
    }};
    for (const auto& [name, value] : numbers) {
        if (std::isnan(value) || value < 0 || value > largest_length) {
            return invalid(name, " is ", value, ", but must be from 0 to ", largest_length);
        }
    }
    if (settings.height < smallest_length) {
        return invalid("height is ", settings.height, ", but must be at least ", smallest_length);
    }
    if (settings.climb >= settings.height) {
        return invalid("climb is ", settings.climb, ", but must be less than the height of ", settings.height);
    }
    if (settings.slope > 85) {
        return invalid("slope is ", settings.slope, " degrees, but can be at most 85");
    }
    if (const auto& volume = settings.volume) {
        const Vec3 half = volume->half_extents;
        if (!is_finite(volume->center) || !is_finite(half) || std::min({half.x, half.y, half.z}) <= 0) {
            return invalid("the bake volume needs a finite centre and half-extents above 0");
        }
    }
    return {};
}

Result<> check_against_cell(const BakeSettings& settings, Space space, double largest_tile) {
    const double cell = settings.cell;
    if (space != Space::flat && (settings.height > largest_height_cells * cell || settings.height < cell / 2)) {
        return invalid("cell is ", cell, ", but for a height of ", settings.height, " it must be from ",
                       settings.height / largest_height_cells, " to ", 2 * settings.height);
    }
    if (settings.tile > largest_tile) {
        return invalid("tile is ", settings.tile, ", but can be at most ", largest_tile / cell, " cells, which is ",
                       largest_tile);
    }
    if (settings.radius > settings.max_radius) {
        return invalid("radius is ", settings.radius, ", but max_radius is only ", settings.max_radius);
    }
    if (settings.max_radius > largest_tile / 8) {
        return invalid("max_radius is ", settings.max_radius, " (by default, twice the radius), but can be at most ",
                       largest_tile / 8 / cell, " cells, which is ", largest_tile / 8, "; use a larger cell");
    }
    if (settings.edge_error < 0.06 * cell || settings.edge_error > cell) {
        return invalid("edge_error is ", settings.edge_error, ", but must be from ", 0.06 * cell, " to ", cell,
                       " with cells of ", cell);
    }
    return {};
}

/// Tile borders add polygons, so a flat level gets about 16 tiles across at most.
double automatic_flat_tile(const BakeSettings& settings, double width, double largest_tile) {
    double tile = 128 * settings.cell;
    while (tile < std::max(8 * settings.max_radius, width / 16) && tile < largest_tile) {
        tile *= 2;
    }
    return tile;
}

}  // namespace

Result<MeshHeader> MeshHeader::resolve(Space space, const BakeSettings& settings, double width) {
    if (settings.more_sizes.size() >= most_sizes) {
        return failure(ErrorCode::too_large, "a mesh can have at most ", most_sizes, " sizes");
    }
    MeshHeader header;
    header.space = space;
    header.sizes.push_back({settings.radius, settings.height, settings.climb, settings.slope});
    header.sizes.insert(header.sizes.end(), settings.more_sizes.begin(), settings.more_sizes.end());
    BakeSettings& own = header.settings = settings;
    own.more_sizes = {};
    double largest_radius = 0;
    for (const BodySize& size : header.sizes) {
        if (const Result<> numbers = check_numbers(header.settings_for(size)); !numbers) {
            return numbers.error();
        }
        largest_radius = std::max(largest_radius, size.radius);
    }

    const bool is_flat = space == Space::flat;
    own.y_down = own.y_down && is_flat;
    const auto chosen = [](double given, double automatic) { return given > 0 ? given : automatic; };
    const double cell = own.cell = power_of_two_below(chosen(own.cell, is_flat ? 0.25 : own.height / 5));
    const double block = cells_per_block * cell;
    const double largest_tile = (is_flat ? largest_flat_tile_cells : largest_tile_cells) * cell;
    own.max_radius = chosen(own.max_radius, std::max(2 * largest_radius, 4 * cell));
    own.tile = chosen(own.tile, is_flat ? automatic_flat_tile(own, width, largest_tile) : 128 * cell);
    own.tile = std::max(1.0, std::ceil(own.tile / block)) * block;
    own.min_island = own.min_island.value_or(is_flat ? 0 : 4 * cell * cell);
    own.edge_error = chosen(own.edge_error, 0.08 * cell);
    own.height_error = chosen(own.height_error, 0.2 * cell);
    for (const BodySize& size : header.sizes) {
        if (const Result<> fits = check_against_cell(header.settings_for(size), space, largest_tile); !fits) {
            return fits.error();
        }
    }
    return header;
}

Result<> MeshHeader::check_radius(double radius) const {
    if (is_authored) {
        return invalid("an authored mesh is used as it is, so it cannot be given another radius");
    }
    if (radius > settings.max_radius) {
        return invalid("radius is ", radius, ", but this mesh was baked for radii up to ", settings.max_radius,
                       "; bake it again with a larger max_radius");
    }
    return check_numbers({.radius = radius});
}

Result<Area> define_area(AreaTable& areas, std::string_view name, double cost) {
    if (name.empty() || !std::isfinite(cost) || cost <= 0) {
        return invalid("area '", name, "' needs a name and a finite cost above 0, and has the cost ", cost);
    }
    auto known = std::ranges::find_if(areas, [&](const NamedArea& area) { return area.name == name; });
    if (known == areas.end()) {
        if (areas.size() == area_count) {
            return failure(ErrorCode::too_large, "area '", name, "' is one too many: there are ", area_count,
                           ", with plain ground");
        }
        known = areas.insert(areas.end(), {String(name), cost});
    }
    known->cost = cost;
    return static_cast<Area>(known - areas.begin());
}

BakeSettings MeshHeader::settings_for(const BodySize& size) const {
    BakeSettings own = settings;
    own.radius = size.radius;
    own.height = size.height;
    own.climb = size.climb;
    own.slope = size.slope;
    return own;
}

Layout MeshHeader::layout_for(const BodySize& size) const {
    Layout layout;
    const double step = layout.step = settings.cell / steps_per_cell;
    layout.space = space;
    layout.is_authored = is_authored;
    layout.origin = origin;
    layout.tile = round_to_int(settings.tile / step);
    layout.climb = size.climb / step;
    layout.height = size.height / step;
    layout.height_error = settings.height_error / step;
    // An authored flat mesh may have a very fine cell, which says nothing about its units.
    layout.snap_range = 4 * std::max({size.radius, settings.cell, space == Space::flat ? 0.25 : 0}) / step;

    // In 3D, straightened outlines of floors that only touch may overlap. Shrinking by twice their error parts them.
    const double least = space == Space::flat ? 0 : 2 * settings.edge_error;
    layout.apron_cells = floor_to_int(arc_reach * std::max(settings.max_radius, least) / settings.cell + 0.25) + 1;
    if (space == Space::flat || is_authored) {
        // A step less, so that a corridor of exactly two radii stays open.
        layout.erosion = std::max(size.radius / step - 1, 0.0);
        return layout;
    }
    // Outlines are found half a bit short of their walls on average, and that is given back.
    layout.erosion = std::max(size.radius - settings.cell / 32, least) / step;
    // So a door that is 0.4 cells wider than the body passes, whatever its radius.
    layout.rounding.bulge = std::max(0.14 * steps_per_cell, 1.75 * settings.edge_error / step);
    layout.rounding.doubtful_edge = 3 * settings.edge_error / step;
    return layout;
}

}  // namespace byway::detail
