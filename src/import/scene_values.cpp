#include "import/scene_values.hpp"

#include <algorithm>

#include "core/math.hpp"
#include "import/text.hpp"

namespace byway::detail {

double read_length(const Json& value) {
    if (value.number() <= 0) {
        value.refuse("must be above 0, but is ", value.number());
    }
    return value.number();
}

double read_not_negative(const Json& value) {
    if (value.number() < 0) {
        value.refuse("must not be negative, but is ", value.number());
    }
    return value.number();
}

std::optional<double> length_at(const Json& entry, std::string_view key) {
    const std::optional<Json> value = entry.find(key);
    return value ? std::optional(read_length(*value)) : std::nullopt;
}

std::optional<double> amount_at(const Json& entry, std::string_view key) {
    const std::optional<Json> value = entry.find(key);
    return value ? std::optional(read_not_negative(*value)) : std::nullopt;
}

Vec3 read_point(const Json& value, Space space) {
    if (space != Space::flat) {
        return value.point();
    }
    const auto [x, y] = value.numbers<2>();
    return {x, y, 0};
}

CenteredBox read_box(const Json& value, Space space) {
    if (value.size() != 2) {
        value.refuse("expected two points, [min, max], but found a list of ", value.size());
    }
    const Vec3 min = read_point(value.item(0), space);
    const Vec3 max = read_point(value.item(1), space);
    const Vec3 size = max - min;
    if (std::min({size.x, size.y, size.z}) < 0) {
        value.refuse("expected [min, max], but the first point is not below the second on every axis");
    }
    // In 3D a box with no thickness is still a face. Here it would be a wall that blocks nothing.
    if (space == Space::flat && std::min(size.x, size.y) == 0) {
        value.refuse("has no area; give it a thickness");
    }
    return {(min + max) * 0.5, size};
}

Circle read_circle(const Json& value) {
    const auto [x, y, radius] = value.numbers<3>();
    if (radius <= 0) {
        value.refuse("expected [x, y, radius] with a radius above 0, but it is ", radius);
    }
    return {{x, y, 0}, radius};
}

std::vector<Vec3> read_polygon(const Json& value, Space space) {
    if (value.size() < 3) {
        value.refuse("needs at least 3 points, but has ", value.size());
    }
    std::vector<Vec3> points;
    for (const Json& point : value.items()) {
        points.push_back(swap_up(read_point(point, Space::flat), space));
    }
    return points;
}

Area read_area(const Json& name, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, name.text());
    if (found == names.end()) {
        name.refuse(in_quotes(name.text()), " is not in 'areas'", suggestion(name.text(), names));
    }
    return static_cast<Area>(found - names.begin());
}

std::optional<std::size_t> one_key_of(const Json& entry, std::span<const std::string_view> keys,
                                      std::string_view advice) {
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (!entry.find(keys[i])) {
            continue;
        }
        if (found) {
            entry.refuse("has both '", keys[*found], "' and '", keys[i], "'; ", advice);
        }
        found = i;
    }
    return found;
}

std::size_t shape_of(const Json& entry, std::span<const std::string_view> shapes) {
    const std::optional<std::size_t> found = one_key_of(entry, shapes, "give each shape an entry of its own");
    if (!found) {
        entry.refuse("needs a shape, one of: ", listed(shapes));
    }
    return *found;
}

std::string listed(std::span<const std::string_view> words) {
    std::string list;
    for (const std::string_view word : words) {
        list += join(list.empty() ? "" : ", ", word);
    }
    return list;
}

}  // namespace byway::detail
