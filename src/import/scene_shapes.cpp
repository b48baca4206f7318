// The shapes of a scene file.
#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <numeric>

#include "import/file.hpp"
#include "import/placement.hpp"
#include "import/scene_file.hpp"
#include "import/scene_values.hpp"

namespace byway::detail {
namespace {

/// In the order of the enums.
constexpr auto role_names = std::to_array<std::string_view>({"solid", "wall", "paint"});
constexpr auto flat_role_names = std::to_array<std::string_view>({"floor", "wall", "paint"});
constexpr auto motion_names = std::to_array<std::string_view>({"fixed", "kinematic", "dynamic"});

constexpr auto common_keys =
    std::to_array<std::string_view>({"position", "scale", "yaw", "role", "area", "layer", "motion", "trigger"});

Vec3 read_scale(const Json& value, Space space) {
    Vec3 scale = value.is_list() ? read_point(value, space) : Vec3{1, 1, 1} * value.number();
    scale.z = space == Space::flat ? 1 : scale.z;
    if (scale.x == 0 || scale.y == 0 || scale.z == 0) {
        value.refuse("must not be 0");
    }
    return scale;
}

/// Reads a list of lists of a fixed length, such as the three corners of a triangle.
void append_points(const Json& list, std::size_t count, std::vector<Vec3>& points) {
    if (list.size() != count) {
        list.refuse("expected ", count, " points of three numbers each, but found a list of ", list.size());
    }
    for (std::size_t i = 0; i < count; ++i) {
        points.push_back(list.item(i).point());
    }
}

float read_height(const Json& value) {
    if (value.is_null()) {
        return std::numeric_limits<float>::quiet_NaN();
    }
    if (std::abs(value.number()) > std::numeric_limits<float>::max()) {
        value.refuse("the height ", value.number(), " is too large");
    }
    return static_cast<float>(value.number());
}

class ShapeReader {
  public:
    ShapeReader(const SceneContext& context, LevelData& level)
        : context_(context),
          scene_(level.scene),
          warnings_(level.warnings),
          kinds_(is_flat() ? std::span<const Kind>(flat_kinds) : solid_kinds),
          keys_(kinds_.size() + common_keys.size()) {
        std::ranges::copy(common_keys, std::ranges::transform(kinds_, keys_.begin(), &Kind::key).out);
        keys_.emplace_back("tile_map");
    }

    /// Refuses too many triangles before memory is taken for any. An entry that is wrong in itself is left to `add`.
    void count_models(std::span<const Json> entries) {
        if (is_flat() || context_.files.unread_models() != nullptr) {
            return;
        }
        Load load;
        for (const Json& entry : entries) {
            if (const std::optional<Json> path = entry.find("model"); path && path->is_text()) {
                path->blame([&] { model_at(model_file(path->text())).count_in(load); });
            }
        }
    }

    /// Its shapes get its place in the list as their user data.
    void add(const Json& entry, std::size_t index) {
        const Kind& kind = kind_of(entry);
        ShapeDef def = read_def(entry);
        def.user_data = index;
        (this->*kind.add)(entry.at(kind.key), def);
        entry.blame([&] { check_status(scene_); });
    }

    /// Where a tile map goes. Its own rules give its shapes their roles.
    [[nodiscard]] ShapeDef read_place(const Json& entry, std::size_t index) const {
        if (!is_flat()) {
            entry.refuse("a tile map is a shape of 2D scenes");
        }
        entry.allow_keys(
            std::to_array<std::string_view>({"tile_map", "rules", "levels", "position", "scale", "yaw", "layer"}));
        ShapeDef def = read_def(entry);
        def.user_data = index;
        return def;
    }

  private:
    struct Kind {
        std::string_view key;
        void (ShapeReader::*add)(const Json& shape, const ShapeDef& def);
    };
    static const std::array<Kind, 3> flat_kinds;
    static const std::array<Kind, 8> solid_kinds;

    [[nodiscard]] bool is_flat() const { return scene_.space() == Space::flat; }

    [[nodiscard]] const Kind& kind_of(const Json& entry) const {
        if (!is_flat() && (entry.find("polygon") || entry.find("circle"))) {
            entry.refuse("polygons and circles are shapes of 2D scenes; in 3D use 'hull' or 'cylinder'");
        }
        entry.allow_keys(keys_);
        return kinds_[shape_of(entry, std::span(keys_).first(kinds_.size()))];
    }

    /// Yaw turns +x towards the plan's second axis. With y up that is +z, a left-handed turn.
    [[nodiscard]] Quat yaw_rotation(double degrees) const {
        return scene_.space() == Space::y_up ? rotation({0, 1, 0}, -degrees) : rotation({0, 0, 1}, degrees);
    }

    [[nodiscard]] ShapeDef read_def(const Json& entry) const {
        ShapeDef def = {.matrix = scaling(context_.scale)};
        if (const std::optional<Json> value = entry.find("position")) {
            def.position = read_point(*value, scene_.space());
        }
        if (const std::optional<Json> value = entry.find("scale")) {
            def.scale = read_scale(*value, scene_.space());
        }
        if (const std::optional<Json> value = entry.find("yaw")) {
            def.rotation = yaw_rotation(value->number());
        }
        if (const std::optional<Json> value = entry.find("role")) {
            def.role = static_cast<Role>(value->choice(is_flat() ? flat_role_names : role_names));
        }
        if (const std::optional<Json> value = entry.find("motion")) {
            def.motion = static_cast<Motion>(value->choice(motion_names));
        }
        if (const std::optional<Json> value = entry.find("trigger")) {
            def.trigger = value->boolean();
        }
        if (const std::optional<Json> value = entry.find("layer")) {
            def.layer = value->text();
        }
        if (const std::optional<Json> value = entry.find("area")) {
            def.area = read_area(*value, context_.area_names);
        } else if (def.role == Role::paint) {
            entry.refuse("a shape with the role 'paint' needs an 'area'");
        }
        return def;
    }

    static ShapeDef moved(ShapeDef def, Vec3 offset) {
        def.position = def.position + offset;
        return def;
    }

    void add_rectangle(const Json& value, const ShapeDef& def) {
        const CenteredBox box = read_box(value, Space::flat);
        const double x = box.size.x / 2;
        const double y = box.size.y / 2;
        scene_.add_polygon(std::to_array<Vec3>({{-x, -y}, {x, -y}, {x, y}, {-x, y}}), moved(def, box.center));
    }

    void add_polygon(const Json& value, const ShapeDef& def) {
        scene_.add_polygon(read_polygon(value, Space::flat), def);
    }

    void add_circle(const Json& value, const ShapeDef& def) {
        const Circle circle = read_circle(value);
        scene_.add_circle(circle.radius, moved(def, circle.center));
    }

    void add_box(const Json& value, const ShapeDef& def) {
        const CenteredBox box = read_box(value, scene_.space());
        scene_.add_box(box.size, moved(def, box.center));
    }

    [[nodiscard]] std::filesystem::path model_file(std::string_view name) const {
        std::filesystem::path file = file_beside(context_.file, name);
        if (extension_of(file) == ".json") {
            fail(ErrorCode::invalid_argument, name_of(file), " is a scene file, which cannot be used as a model");
        }
        return file;
    }

    void add_model(const Json& path, const ShapeDef& def) {
        const std::string_view name = path.text();
        const Matrix transform = multiply(scaling(context_.scale), compose(def.position, def.rotation, def.scale));
        path.blame([&] {
            const std::filesystem::path file = model_file(name);
            if (UnreadModels* unread = context_.files.unread_models()) {
                unread->placements.push_back({path_of(name), transform, def, std::string(def.layer)});
                unread->placements.back().def.layer = {};
                unread->keep_axes = context_.keep_axes;
            } else {
                model_at(file).add_to(scene_, def, transform, load_);
            }
        });
    }

    /// A level may place the same prop a thousand times.
    const Model& model_at(const std::filesystem::path& file) {
        auto known = models_.find(file);
        if (known == models_.end()) {
            auto model = within(name_of(file), [&] { return context_.files.model(file, context_.keep_axes); });
            model->warnings.report(name_of(file), warnings_);
            known = models_.emplace(file, std::move(model)).first;
        }
        return *known->second;
    }

    void add_triangles(const Json& triangles, const ShapeDef& def) {
        std::vector<Vec3> vertices;
        for (const Json& triangle : triangles.items()) {
            append_points(triangle, 3, vertices);
        }
        std::vector<std::uint32_t> indices(vertices.size());
        std::iota(indices.begin(), indices.end(), 0U);
        scene_.add_triangles(vertices, indices, def);
    }

    void add_sphere(const Json& sphere, const ShapeDef& def) {
        sphere.allow_keys(std::to_array<std::string_view>({"radius"}));
        scene_.add_sphere(read_length(sphere.at("radius")), def);
    }

    void add_capsule(const Json& capsule, const ShapeDef& def) {
        capsule.allow_keys(std::to_array<std::string_view>({"radius", "height"}));
        const double radius = read_length(capsule.at("radius"));
        scene_.add_capsule(radius, read_length(capsule.at("height")), def);
    }

    void add_cylinder(const Json& cylinder, const ShapeDef& def) {
        cylinder.allow_keys(std::to_array<std::string_view>({"radius", "height"}));
        const double radius = read_length(cylinder.at("radius"));
        scene_.add_cylinder(radius, read_length(cylinder.at("height")), def);
    }

    void add_hull(const Json& hull, const ShapeDef& def) {
        std::vector<Vec3> points;
        append_points(hull, hull.size(), points);
        scene_.add_convex_hull(points, def);
    }

    void add_heightfield(const Json& field, const ShapeDef& def) {
        field.allow_keys(std::to_array<std::string_view>({"heights", "spacing"}));
        const std::vector<Json> rows = field.at("heights").items();
        const std::size_t columns = rows.empty() ? 0 : rows[0].size();
        std::vector<float> heights;
        for (const Json& row : rows) {
            if (row.size() != columns) {
                row.refuse("has ", row.size(), " heights, but the first row has ", columns);
            }
            for (const Json& height : row.items()) {
                heights.push_back(read_height(height));
            }
        }
        const std::optional<Json> spacing = field.find("spacing");
        scene_.add_heightfield({.heights = heights, .columns = columns, .spacing = spacing ? read_length(*spacing) : 1},
                               def);
    }

    const SceneContext& context_;
    Scene& scene_;
    std::vector<std::string>& warnings_;
    std::span<const Kind> kinds_;
    /// Those of the kinds come first.
    std::vector<std::string_view> keys_;
    std::map<std::filesystem::path, std::shared_ptr<const Model>> models_;
    Load load_;
};

const std::array<ShapeReader::Kind, 3> ShapeReader::flat_kinds = {{{"box", &ShapeReader::add_rectangle},
                                                                   {"polygon", &ShapeReader::add_polygon},
                                                                   {"circle", &ShapeReader::add_circle}}};

const std::array<ShapeReader::Kind, 8> ShapeReader::solid_kinds = {{{"box", &ShapeReader::add_box},
                                                                    {"model", &ShapeReader::add_model},
                                                                    {"triangles", &ShapeReader::add_triangles},
                                                                    {"sphere", &ShapeReader::add_sphere},
                                                                    {"capsule", &ShapeReader::add_capsule},
                                                                    {"cylinder", &ShapeReader::add_cylinder},
                                                                    {"hull", &ShapeReader::add_hull},
                                                                    {"heightfield", &ShapeReader::add_heightfield}}};

}  // namespace

void add_geometry(std::span<const Json> entries, SceneContext& context, LevelData& level) {
    context.has_one_shape = entries.size() == 1;
    ShapeReader reader(context, level);
    reader.count_models(entries);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const Json& entry = entries[i];
        if (entry.find("tile_map")) {
            add_tile_map(entry, reader.read_place(entry, i), context, level);
        } else {
            reader.add(entry, i);
        }
    }
}

}  // namespace byway::detail
