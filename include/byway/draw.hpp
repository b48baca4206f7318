// Debug drawing: Byway says what is where, and the host renders it.
#pragma once

#include <cstdint>

#include "byway/core.hpp"

namespace byway {

/// What a primitive stands for.
enum class DrawKind : std::uint8_t {
    level = 0,             ///< Triangles of solid source geometry.
    level_wall = 1,        ///< Triangles of source geometry that blocks but is never floor.
    ground = 2,            ///< Triangles of the walkable sheet. They follow the ground's height.
    outline = 3,           ///< Lines round the walkable sheet.
    polygon_edge = 4,      ///< Lines between the mesh's polygons.
    route = 5,             ///< The lines of a path.
    route_start = 6,       ///< The point where a path starts.
    route_end = 7,         ///< The point where a path ends.
    link = 8,              ///< The lines of a link's arc, with an arrowhead at each end where it lands.
    link_off = 9,          ///< The same for a link that is switched off.
    link_loose = 10,       ///< The same for a link with an end that is on no ground.
    obstacle = 11,         ///< The lines round an obstacle, before it is grown by the radius.
    painted = 12,          ///< The same for one that paints an area.
    route_link = 13,       ///< The lines of a path that cross a link.
    agent = 14,            ///< The ring round an agent's feet, and a line the way that it faces.
    steering_target = 15,  ///< The point that an agent is making for.
    destination = 16,      ///< The ring round a goal, as wide as how near counts as there.
    waypoint = 17,         ///< A point of a graph.
    waypoint_off = 18,     ///< One that is disabled.
    connection = 19,       ///< The line of a two-way connection.
    one_way = 20,          ///< The line of a one-way connection, and its arrowhead.
    in_range = 21,         ///< Triangles of the cells that a unit can move to.
    flow = 22,             ///< The line from a cell towards the next in a flow field.
    platform = 23,         ///< Triangles of a one-way platform, and the line of its top.
    ladder = 24,           ///< Triangles of a ladder.
    hazard = 25,           ///< Triangles of what a body must not touch.
    span = 26,             ///< The line along which a body's feet can stand or climb.
    jump_arc = 27,         ///< The lines of a jump, from the middle of its take-off.
    fall_arc = 28,         ///< The same for a fall, a drop or a climb.
    take_off = 29,         ///< The line of the places that a link may start from.
};

/// A colour that suits a kind, as 0xRRGGBBAA. The ground's is translucent.
[[nodiscard]] std::uint32_t color_of(DrawKind kind);

/// What a primitive stands for, and whose it is.
struct DrawTag {
    DrawKind kind = DrawKind::level;
    Area area = 0;
    /// For shapes, obstacles, links and agents, their user data. For the ground, its island: 0 is the largest.
    /// For a waypoint, its id, and for a connection, that of the point that it leaves.
    std::uint64_t owner = 0;
    /// Of a grid's cell or a graph's point.
    double weight = 1;
};

/// Derive from this, and override what you can render. Triangles are anticlockwise, seen from their front. It is
/// called only during a `draw`, on that thread, and must not change what is being drawn.
class Canvas {
  public:
    virtual ~Canvas() = default;

    /// Return false to leave a kind out, and save the work of making it.
    [[nodiscard]] virtual bool wants(DrawKind /*kind*/) const { return true; }
    virtual void point(Vec3 /*at*/, DrawTag /*tag*/) {}
    virtual void line(Vec3 /*from*/, Vec3 /*to*/, DrawTag /*tag*/) {}
    virtual void triangle(Vec3 /*a*/, Vec3 /*b*/, Vec3 /*c*/, DrawTag /*tag*/) {}
};

}  // namespace byway
