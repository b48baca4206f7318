// A level that is seen from the side, and the jump map that is made of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "byway/jump.hpp"
#include "import/run_plan.hpp"
#include "import/tile_shapes.hpp"

namespace byway::detail {

class Json;
struct LevelData;
struct SceneContext;

struct SideShape {
    JumpRole role = JumpRole::solid;
    std::vector<Vec3> points = {};
    bool is_closed = true;
    /// Where the file has it, for errors.
    std::string place = {};

    [[nodiscard]] JumpShape def() const { return {.role = role, .points = points, .is_closed = is_closed}; }
};

struct SideLevel {
    std::vector<SideShape> shapes = {};
    std::optional<JumpBody> body = std::nullopt;
    bool y_down = false;
    /// In world units, or 0 if it has no tiles.
    double tile_size = 0;
};

/// Each point is multiplied by `scale`, axis by axis, and then moved by `offset`.
void add_side_shapes(const MapShapes& map, Vec2 scale, Vec2 offset, SideLevel& side);
/// The geometry and the body of a scene file.
void read_side_scene(const Json& root, SceneContext& context, LevelData& level);
SideShape side_shape_of(const LevelObstacle& obstacle);

/// Without a body. `obstacles` gets the id of each of the level's.
Result<JumpMap> make_jump_map(const LevelData& level, double rate, std::vector<JumpShapeId>& obstacles);

}  // namespace byway::detail
