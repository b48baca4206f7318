// The values that several parts of a scene file share.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "import/json.hpp"

namespace byway::detail {

double read_length(const Json& value);
double read_not_negative(const Json& value);
/// The same, for keys that may be absent.
std::optional<double> length_at(const Json& entry, std::string_view key);
std::optional<double> amount_at(const Json& entry, std::string_view key);

/// Two numbers in a flat scene, and otherwise three.
Vec3 read_point(const Json& value, Space space);

struct CenteredBox {
    Vec3 center;
    Vec3 size;
};

/// From `[min, max]`.
CenteredBox read_box(const Json& value, Space space);

struct Circle {
    Vec3 center;
    double radius;
};

/// From `[x, y, radius]`.
Circle read_circle(const Json& value);

/// Points of two numbers each, which are put on the plan's axes.
std::vector<Vec3> read_polygon(const Json& value, Space space);

/// `names` are by area number.
Area read_area(const Json& name, std::span<const std::string_view> names);

/// The position among `keys` of the one that an entry has. Two are a problem, whose message ends with `advice`.
std::optional<std::size_t> one_key_of(const Json& entry, std::span<const std::string_view> keys,
                                      std::string_view advice);

/// The position among `shapes` of the one key that gives an entry its shape.
std::size_t shape_of(const Json& entry, std::span<const std::string_view> shapes);

/// With commas between them.
std::string listed(std::span<const std::string_view> words);

}  // namespace byway::detail
