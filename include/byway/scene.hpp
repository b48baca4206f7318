// The level that a bake starts from.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "byway/core.hpp"
#include "byway/draw.hpp"

namespace byway {

class Grid;

/// Names a shape of a scene.
using ShapeId = Id<struct ShapeKind>;

/// What a shape does to the ground.
enum class Role : std::uint8_t {
    solid = 0,  ///< Blocks, and is floor where it is flat enough.
    wall = 1,   ///< Blocks, however low it is, and is never floor.
    paint = 2,  ///< Gives its area to the ground in its footprint, from a step below its bottom up to its top.
};

/// How a collider moves. Only fixed ones are baked, so a physics world can be handed over whole.
enum class Motion : std::uint8_t {
    fixed = 0,
    kinematic = 1,  ///< Agents and animated movers.
    dynamic = 2,
};

/// Where a shape is and what it does. It is scaled, turned and moved, in that order, and then `matrix` is applied.
/// A transform that mirrors keeps the faces pointing outwards.
struct ShapeDef {
    Vec3 position = {};
    Quat rotation = {};
    Vec3 scale = {1, 1, 1};
    /// An affine 4 x 4 matrix, column by column.
    std::optional<std::array<double, 16>> matrix = std::nullopt;
    Role role = Role::solid;
    /// The area of this shape's floors, or the one that it paints. 0, or one from `Scene::define_area`.
    Area area = 0;
    Motion motion = Motion::fixed;
    /// A trigger is left out, unless its role is to paint.
    bool trigger = false;
    /// A name by which the shape can be ignored.
    std::string_view layer = {};
    std::uint64_t user_data = 0;
};

/// Positions in a vertex buffer: three floats at the start of every `stride` bytes.
struct VertexBuffer {
    const void* data = nullptr;
    std::size_t count = 0;
    std::size_t stride = 3 * sizeof(float);
};

/// Heights on a grid, row by row. The first sample is at the shape's origin, columns run along x, and rows along the
/// plan's other axis. A NaN height leaves a hole.
struct Heightfield {
    std::span<const float> heights = {};
    std::size_t columns = 0;
    double spacing = 1;
};

/// Square cells of a flat scene, row by row. The first one's lowest corner is at the shape's origin, columns run along
/// x, and rows along y.
struct TileMap {
    static constexpr std::uint8_t blocked = 255;

    /// Each is an area, or `blocked`.
    std::span<const std::uint8_t> cells = {};
    std::size_t columns = 0;
    double cell_size = 1;
};

namespace detail {
struct SceneData;
}

/// Shapes, copied in. A shape that cannot be used is not added: its id is null, and `status()` and every bake of the
/// scene then fail with the reason. Primitives are centred on their origin, with their axis up.
///
/// In a flat scene each shape stands for its footprint: solids are floor, and walls are cut out of all floors. Shapes
/// may touch, overlap and nest. Where floors overlap the highest area wins, and where paint does, the last.
///
/// Copies share their shapes' geometry, so a copy to bake in the background is cheap.
class Scene {
  public:
    explicit Scene(Space space = Space::y_up, const Allocator* allocator = nullptr);
    Scene(const Scene& other);
    /// `other` may then only be assigned to or destroyed.
    Scene(Scene&& other) noexcept;
    Scene& operator=(const Scene& other);
    Scene& operator=(Scene&& other) noexcept;
    ~Scene();

    /// Three indices a triangle, anticlockwise seen from the walkable side. The triangles of one call that enclose a
    /// space, or would with a flat bottom added, are a solid with nothing walkable inside.
    ShapeId add_triangles(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices,
                          const ShapeDef& def = {});
    ShapeId add_triangles(VertexBuffer vertices, std::span<const std::uint32_t> indices, const ShapeDef& def = {});
    /// `size` is the whole length of each side.
    ShapeId add_box(Vec3 size, const ShapeDef& def = {});
    ShapeId add_sphere(double radius, const ShapeDef& def = {});
    /// `height` includes both caps.
    ShapeId add_capsule(double radius, double height, const ShapeDef& def = {});
    ShapeId add_cylinder(double radius, double height, const ShapeDef& def = {});
    ShapeId add_convex_hull(std::span<const Vec3> points, const ShapeDef& def = {});
    ShapeId add_heightfield(const Heightfield& field, const ShapeDef& def = {});

    /// For flat scenes only. As a wall, a circle is a polygon up to 2% larger, and otherwise one inside
    /// it.
    ShapeId add_circle(double radius, const ShapeDef& def = {});
    /// For flat scenes only. In either direction. It may be concave or cross itself, and covers whatever it winds
    /// round.
    ShapeId add_polygon(std::span<const Vec3> points, const ShapeDef& def = {});
    /// For flat scenes only. The open cells are floor or paint, each with its own area. If the role is wall, the
    /// blocked cells are walls instead.
    ShapeId add_tile_map(const TileMap& map, const ShapeDef& def = {});

    /// A grid's open cells as floor, where the grid has them, and its walls as walls a 32nd of a cell thick. Each
    /// weight but 1 becomes an area of that cost, named such as "weight 2.5". Too many of them, a weight of 0, or a
    /// grid with no cells is an error, which changes nothing. The scene must be flat. Nothing passes between cells that
    /// touch only at a corner, or round the edge of a grid that wraps.
    Result<> add_grid(const Grid& grid);

    /// An id that names no shape of this scene is an error, which leaves the scene usable.
    Result<> remove(ShapeId shape);

    /// Puts a shape, or a run of its triangles, in one more layer.
    void add_to_layer(ShapeId shape, std::string_view layer, std::size_t first_triangle = 0,
                      std::size_t triangle_count = SIZE_MAX);
    /// Leaves everything in a layer out of the bake, or takes it back in. A name that no shape has so far is an error.
    Result<> ignore_layer(std::string_view layer, bool ignored = true);
    /// The names of the layers, in the order of their first use.
    [[nodiscard]] std::size_t layer_count() const;
    [[nodiscard]] std::string_view layer_name(std::size_t index) const;

    /// Names the next free area, or changes the cost of one that has this name. Area 0 is "ground".
    Result<Area> define_area(std::string_view name, double cost = 1);

    /// Once a scene has such points, only the ground that can be reached from one of them is kept.
    void keep_reachable_from(Vec3 point);

    /// The first thing that could not be added.
    Result<> status() const;
    [[nodiscard]] Space space() const;
    /// The number and the bounds of the triangles that a bake would stand on or be blocked by. A flat scene has the
    /// bounds of its floors and walls, and counts no triangles.
    [[nodiscard]] std::uint64_t triangle_count() const;
    [[nodiscard]] Bounds bounds() const;
    /// Draws those triangles, or fills those floors and walls.
    void draw(Canvas& canvas) const;

  private:
    friend struct detail::SceneData;
    detail::SceneData* data_;
};

}  // namespace byway
