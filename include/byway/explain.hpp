// Why a body cannot stand or go somewhere, and the jumps and drops that would take it there.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "byway/edit.hpp"
#include "byway/mesh.hpp"
#include "byway/query.hpp"
#include "byway/scene.hpp"

namespace byway {

/// What is in the way. Each says what an Explanation's `measured` and `needed` are, if it has them.
enum class Cause : std::uint8_t {
    none = 0,           ///< The spot is walkable, or the route is complete.
    narrow = 1,         ///< The width of an opening, and the body's.
    near_wall = 2,      ///< The distance to a wall or a ledge, and the radius.
    step = 3,           ///< The height of a step, and the climb.
    slope = 4,          ///< The ground's slope, and the steepest allowed, in degrees.
    headroom = 5,       ///< The headroom, and the body's height.
    excluded_area = 6,  ///< The filter excludes `area`.
    obstacle = 7,       ///< `obstacle` blocks the way.
    link_off = 8,       ///< `link` is switched off, or is for smaller bodies: its `max_radius`, and the radius.
    link_one_way = 9,   ///< `link` leads only the other way.
    island = 10,        ///< The bake dropped this ground: its area, and `min_island`, if that is why.
    no_floor = 11,      ///< There is nothing to stand on. The distance to the nearest ground.
    inside_solid = 12,  ///< The spot is inside the level's geometry.
    gap = 13,           ///< No setting joins the two pieces of ground. The distance between their edges.
    not_loaded = 14,    ///< The spot, or perhaps the way, is in a tile that is not loaded.
    cost_factor = 15,   ///< The filter's `cost_factor` bars every way.

    // The rest are for grids and graphs, which also have `narrow` and `gap`.
    outside = 16,         ///< `cell` is outside the grid.
    solid_cell = 17,      ///< `cell` is solid.
    wall = 18,            ///< A wall stands between `cell` and `to_cell`.
    diagonal = 19,        ///< The grid's rule forbids the diagonal step from `cell` to `to_cell`.
    pass_only = 20,       ///< `cell` may be passed, but not stopped on.
    blocked = 21,         ///< The filter lists `cell` or `point` as blocked.
    barred = 22,          ///< The filter's `allows` or `step_cost` bars the step between the two cells or points.
    missing_point = 23,   ///< The graph has no `point`.
    disabled_point = 24,  ///< `point` is disabled.
    one_way = 25,         ///< The way needs a step from `point` to `to_point`, whose connection leads only back.

    // These two are for jump maps, which also have `gap`, `step`, `headroom`, `wall`, `inside_solid` and `no_floor`.
    hazard = 26,  ///< A hazard is in the way. Its width, and the most that the body clears, if that is why.
    fall = 27,    ///< The depth of a fall, and the body's `max_fall`.
};

/// The enumerator's name, such as "near_wall".
[[nodiscard]] std::string_view name(Cause cause);

/// What keeps a body from a spot or a goal. It points to nothing.
struct Explanation {
    Cause cause = Cause::none;
    /// Where the trouble is.
    Vec3 position = {};
    std::optional<double> measured = std::nullopt;
    std::optional<double> needed = std::nullopt;
    /// What is to blame, for the causes that name one.
    Area area = 0;
    ObstacleId obstacle = {};
    LinkId link = {};
    /// A sentence, such as "0.72 wide at 4.1,0,9.0; the body needs 0.8". It ends in a null character.
    std::array<char, 256> text = {};
    /// What is to blame on a grid or a graph. The second of each pair is for causes that lie between two.
    Cell cell = {};
    Cell to_cell = {};
    PointId point = 0;
    PointId to_point = 0;

    [[nodiscard]] const char* message() const { return text.data(); }
};

/// Who is asking about a navmesh, and what may be used to find out.
struct ExplainOptions {
    /// What the mesh was baked from. Without it, slopes, headroom, solids and dropped islands cannot be told
    /// apart, and come back as `gap` or `no_floor`.
    const Scene* scene = nullptr;
    Filter filter = {};
    /// As for paths: how far the ends of a route may be moved to put them on the mesh.
    std::optional<double> snap_range = std::nullopt;
    Jobs jobs = {};
    /// For scratch memory.
    const Allocator* allocator = nullptr;
};

/// Why `MeshQuery::is_walkable` is false at a point. These two may bake parts of the level many times, so they are for
/// tools rather than for every frame. They fail only on bad input.
Result<Explanation> explain_spot(const NavMesh& mesh, Vec3 point, const ExplainOptions& options = {});
/// Why a path is not complete. Of several causes it names the first on the way. Of several doors or steps in a row
/// it names the worst, on the way where that is least bad.
Result<Explanation> explain_route(const NavMesh& mesh, Vec3 start, Vec3 goal, const ExplainOptions& options = {});

/// What a body on a navmesh can jump. Lengths are in world units.
struct JumpLinkSettings {
    /// How far below and above its take-off a landing may be. A link is two-way if the way back is allowed too.
    double max_drop = 3;
    double max_rise = 1;
    /// The widest gap, from ledge to ledge in plan view. 0: only straight up and down.
    double max_gap = 2;
    /// The distance between trial jumps along a ledge. 0: the body's width, and at least two cells.
    double spacing = 0;
    /// No link is made where the walk between its ends is at most this many times as long as it is.
    double min_detour = 2;
    /// The size of body that jumps. Larger ones cannot use the links.
    int size = 0;
    /// Given to every link.
    Area area = 0;
    std::uint64_t user_data = 0;
    /// For scratch memory.
    const Allocator* allocator = nullptr;
};

/// Finds the jumps and drops from the mesh's ledges that the body can make without touching the scene or an obstacle,
/// and adds them to `edit`. Neighbouring ones become one wide link. Returns how many links that makes.
Result<std::size_t> add_jump_links(MeshEdit& edit, const NavMesh& mesh, const Scene& scene,
                                   const JumpLinkSettings& settings = {});
/// The same, but hands each link to `found`, to be changed, kept or left out.
Result<std::size_t> find_jump_links(const NavMesh& mesh, const Scene& scene, const JumpLinkSettings& settings,
                                    void (*found)(const LinkDef& link, void* user), void* user);

}  // namespace byway
