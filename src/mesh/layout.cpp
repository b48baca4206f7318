#include "mesh/layout.hpp"

#include <array>

#include "core/error.hpp"

namespace byway::detail {
namespace {

constexpr double smallest_length = 1e-9;
constexpr double largest_length = 1e12;
constexpr double largest_tile_cells = 4096;
constexpr double largest_radius_cells = 512;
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
        {"min_island", settings.min_island},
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

Result<> check_against_cell(const BakeSettings& settings) {
    const double cell = settings.cell;
    if (settings.height > largest_height_cells * cell || settings.height < cell / 2) {
        return invalid("cell is ", cell, ", but for a height of ", settings.height, " it must be from ",
                       settings.height / largest_height_cells, " to ", 2 * settings.height);
    }
    if (settings.tile > largest_tile_cells * cell) {
        return invalid("tile is ", settings.tile, ", but can be at most 4096 cells, which is ",
                       largest_tile_cells * cell);
    }
    if (settings.radius > settings.max_radius) {
        return invalid("radius is ", settings.radius, ", but max_radius is only ", settings.max_radius);
    }
    if (settings.max_radius > largest_radius_cells * cell) {
        return invalid("max_radius is ", settings.max_radius, " (by default, twice the radius), but can be at most ",
                       "512 cells, which is ", largest_radius_cells * cell, "; use a larger cell");
    }
    if (settings.edge_error < 0.06 * cell || settings.edge_error > cell) {
        return invalid("edge_error is ", settings.edge_error, ", but must be from ", 0.06 * cell, " to ", cell,
                       " with cells of ", cell);
    }
    return {};
}

}  // namespace

Result<BakeSettings> resolve(BakeSettings settings) {
    if (const Result<> numbers = check_numbers(settings); !numbers) {
        return numbers.error();
    }
    const auto chosen = [](double given, double automatic) { return given > 0 ? given : automatic; };
    const double cell = settings.cell = power_of_two_below(chosen(settings.cell, settings.height / 5));
    const double block = cells_per_block * cell;
    settings.tile = std::max(1.0, std::ceil(chosen(settings.tile, 128 * cell) / block)) * block;
    settings.max_radius = chosen(settings.max_radius, std::max(2 * settings.radius, 4 * cell));
    settings.edge_error = chosen(settings.edge_error, 0.08 * cell);
    settings.height_error = chosen(settings.height_error, 0.2 * cell);
    if (const Result<> sizes = check_against_cell(settings); !sizes) {
        return sizes.error();
    }
    return settings;
}

Layout::Layout(const BakeSettings& settings, Space axes)
    : space(axes),
      step(settings.cell / steps_per_cell),
      tile(round_to_int(settings.tile / step)),
      climb(settings.climb / step),
      height(settings.height / step),
      height_error(settings.height_error / step) {
    // Straightened outlines of floors that only touch may overlap. Shrinking by twice their error parts them again.
    const double least = 2 * settings.edge_error;
    // Outlines are found half a bit short of their walls on average, and that is given back.
    erosion = std::max(settings.radius - settings.cell / 32, least) / step;
    // So a door that is 0.4 cells wider than the body passes, whatever its radius.
    rounding.bulge = std::max(0.14 * steps_per_cell, 1.75 * settings.edge_error / step);
    rounding.doubtful_edge = 3 * settings.edge_error / step;
    apron_cells = floor_to_int(arc_reach * std::max(settings.max_radius, least) / settings.cell + 0.25) + 1;
}

}  // namespace byway::detail
