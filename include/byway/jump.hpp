// A side-scroller's level, and for each body the places to stand and the inputs that lead between them.
// x runs along the level, y is up or down, and z is ignored.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "byway/core.hpp"
#include "byway/draw.hpp"
#include "byway/path.hpp"

namespace byway {

/// What a shape does to a body.
enum class JumpRole : std::uint8_t {
    solid = 0,
    platform = 1,  ///< Its top is a floor that can be jumped up through, and dropped down through.
    ladder = 2,    ///< It is climbed along the middle of its bounds, and its top is a platform.
    hazard = 3,    ///< No route touches it.
};

/// Names a shape of a jump map.
using JumpShapeId = Id<struct JumpShapeKind>;

/// A box, or if it has points, a polygon. Shapes may touch and overlap.
struct JumpShape {
    JumpRole role = JumpRole::solid;
    /// Its lowest and highest x and y, if it has no points.
    Bounds box = {};
    /// Up to 10,000, in either direction. It may be concave, but must not cross itself. They are copied.
    std::span<const Vec3> points = {};
    /// If not, the points are a line of no thickness.
    bool is_closed = true;
    std::uint64_t user_data = 0;
};

/// Square tiles, row by row. Columns run along +x from `origin`, and rows along +y.
struct JumpTiles {
    static constexpr std::uint8_t empty = 255;

    /// Each is a `JumpRole`, or `empty`.
    std::span<const std::uint8_t> cells = {};
    std::size_t columns = 0;
    double cell_size = 1;
    Vec3 origin = {};
};

/// What is pressed during one tick.
struct JumpInput {
    /// From -1 to 1, as a share of the run speed. 1 is towards +x.
    double move = 0;
    /// The same for ladders, where 1 is up. Anything but 0 takes hold of one.
    double climb = 0;
    /// A jump starts in the tick in which this is first held.
    bool jump = false;
    /// While it is held, the body falls through platforms and lets go of ladders.
    bool drop = false;

    friend bool operator==(const JumpInput&, const JumpInput&) = default;
};

/// A body between two ticks.
struct JumpState {
    /// The middle of its feet.
    Vec3 position = {};
    Vec3 velocity = {};
    bool is_grounded = false;
    bool is_on_ladder = false;
    /// Whether `jump` was held in the last tick, and how many jumps it has made since it left the ground.
    bool was_jump_held = false;
    std::uint8_t air_jumps_made = 0;
    /// Whether the last tick touched a hazard.
    bool is_hurt = false;
    /// For a step function of the game's own, such as for timers. Each link starts with zeros.
    std::array<double, 4> memory = {};

    friend bool operator==(const JumpState&, const JumpState&) = default;
};

class JumpWorld;
/// Moves a body on by one tick. It must depend only on its arguments and on the level, and may be called from several
/// threads at once.
using JumpStep = void (*)(JumpState& state, const JumpInput& input, JumpWorld& world, void* user);

/// An upright box, and how it moves. Lengths are in world units, and times in seconds. None may be below 0, whichever
/// way y points.
struct JumpBody {
    double width = 0.6;
    double height = 1.6;
    /// Along x, on slopes too.
    double run_speed = 6;
    /// What a jump sets the upward speed to, before that tick's gravity. 0: it cannot jump.
    double jump_speed = 12;
    /// In world units a second squared.
    double gravity = 30;
    /// How fast the speed along x nears what `move` asks for, when it brakes too. By default it does so at once. In
    /// the air, 0 is no control at all.
    std::optional<double> ground_acceleration = std::nullopt;
    std::optional<double> air_acceleration = std::nullopt;
    /// The fastest that it falls.
    std::optional<double> terminal_speed = std::nullopt;
    /// For variable jump height: while `jump` is not held, the upward speed is cut to this.
    std::optional<double> released_speed = std::nullopt;
    /// 1 for a double jump, and at most 3. Their speed is by default `jump_speed`.
    int air_jumps = 0;
    std::optional<double> air_jump_speed = std::nullopt;
    /// On a ladder, in both directions. By default the run speed. 0: it cannot climb.
    std::optional<double> climb_speed = std::nullopt;
    /// The steepest floor, in degrees up to 80, and the tallest step that it walks up and down. They are the game's
    /// physics, as `slope` and `climb` are for a navmesh.
    double max_slope = 50;
    double step_height = 0;
    /// Every link lands from a take-off that is this far out. By default a fifth of the width, and at most the width.
    /// With a `ground_acceleration` it is raised to 0.6 of a tick's run.
    std::optional<double> margin = std::nullopt;
    /// How far below its take-off a link may land. By default 32 widths, or 8 jumps' height if that is more.
    std::optional<double> max_fall = std::nullopt;
    /// In place of the built-in tick. The numbers above must still describe it roughly: they give the floors, the
    /// inputs that are tried, and how a follower walks.
    JumpStep step = nullptr;
    /// For `step`. It must stay good while the map, or any copy of that, is in use.
    void* user = nullptr;
};

/// The body, with the jump speed and the gravity that just take it on to a ledge `height` high, and move its feet by
/// `distance` in a running jump over level ground.
[[nodiscard]] JumpBody with_jump(JumpBody body, double height, double distance, double rate = 60);

namespace detail {
struct JumpMapData;
namespace jump {
class Physics;
}
}  // namespace detail

/// The level, as a step function sees it. It lives only during that call.
class JumpWorld {
  public:
    [[nodiscard]] const JumpBody& body() const;
    /// The length of a tick.
    [[nodiscard]] double seconds() const;
    /// The whole of the built-in tick.
    void step(JumpState& state, const JumpInput& input);
    /// Its second half: moves the body by its velocity, along x and then along y, and stops it at what it meets. Of the
    /// input it reads only `drop`.
    void move(JumpState& state, const JumpInput& input);

  private:
    friend class detail::jump::Physics;
    explicit JumpWorld(detail::jump::Physics& physics) : physics_(&physics) {}
    detail::jump::Physics* physics_;
};

/// A straight stretch along which a body's feet can be. It reaches half the body's width past a ledge, and stops that
/// far short of a wall. Long floors are made of several.
struct JumpSpan {
    /// The left end, or the foot of a ladder.
    Vec3 from = {};
    Vec3 to = {};
    bool is_ladder = false;
    /// Spans that can be walked between have the same number.
    std::uint32_t floor = 0;
};

/// Inputs that are held for some ticks.
struct JumpPress {
    JumpInput input = {};
    std::uint32_t ticks = 0;
};

/// A way from one floor or ladder to another, which has been proved by stepping the body.
struct JumpLink {
    Leg kind = Leg::jump;
    /// It may start anywhere between these two, and still lands if it starts up to the body's margin further out.
    Vec3 take_off_from = {};
    Vec3 take_off_to = {};
    /// Where it lands from each of those.
    Vec3 landing_from = {};
    Vec3 landing_to = {};
    /// The speed along x that it starts with, and the floor behind it that this takes. Both are 0 unless the body has
    /// an acceleration.
    double take_off_speed = 0;
    double run_up = 0;
    /// With what it loses by taking off slowly, or by moving over to a ladder's middle.
    double seconds = 0;
    /// The last is held until the body stands on, or holds, something other than what it started from.
    std::span<const JumpPress> presses = {};
    /// Their places in the list of `JumpMap::spans`.
    std::uint32_t from_span = 0;
    std::uint32_t to_span = 0;
};

/// A way that the game carries out itself: a door, a lift, a spring or a wall jump. Each end is moved to the nearest
/// span, as the ends of paths are, and a body for which there is none cannot use it.
struct CustomLink {
    Vec3 from = {};
    Vec3 to = {};
    /// What it costs: 0 or more.
    double seconds = 1;
    bool two_way = true;
    /// Bit n lets body n use it.
    std::uint64_t bodies = UINT64_MAX;
    std::uint64_t user_data = 0;
};

/// What a jump map must know of the game.
struct JumpMapDef {
    /// The game's physics ticks in a second, from 10 to 1,000.
    double rate = 60;
    /// Whether gravity pulls towards +y.
    bool y_down = false;
};

/// Figures about a jump map, and the graph of one of its bodies.
struct JumpInfo {
    std::uint64_t shapes = 0;
    Bounds bounds = {};
    std::uint64_t spans = 0;
    std::uint64_t floors = 0;
    std::uint64_t links = 0;
    std::uint64_t custom_links = 0;
    /// Held for all bodies.
    std::uint64_t bytes = 0;
    /// How many spans' links the last edit had to find again.
    std::uint64_t spans_searched = 0;
};

/// Shapes, and a graph for each of up to 64 bodies. An edit rebuilds what is near it and takes effect on return, or is
/// an error that changes nothing. So any order works, but it is quickest to add the level first and the bodies last.
/// Any number of threads may read and search a map while none edits it. A copy is a whole map of its own.
///
/// Shapes must lie within 10,000,000 widths of zero, for each body, and be at most 100,000 widths long. A call that
/// fills a span returns how many there are in all, and writes as many as fit.
class JumpMap {
  public:
    /// It has 60 ticks a second, and y up.
    JumpMap() = default;
    static Result<JumpMap> create(const JumpMapDef& def, const Allocator* allocator = nullptr);
    JumpMap(const JumpMap& other);
    JumpMap(JumpMap&& other) noexcept;
    JumpMap& operator=(const JumpMap& other);
    JumpMap& operator=(JumpMap&& other) noexcept;
    ~JumpMap();

    /// Reads what `save` wrote, with its ids. Any damage is an error. The bytes are not kept.
    static Result<JumpMap> load(std::span<const std::byte> bytes, const Allocator* allocator = nullptr);
    /// Returns the size of the saved map, and writes it if `buffer` is at least that large.
    std::size_t save(std::span<std::byte> buffer = {}) const;
    /// A step function cannot be saved, so give it back after loading. Until then, edits are errors.
    Result<> restore_step(int body, JumpStep function, void* user);

    Result<JumpShapeId> add_shape(const JumpShape& shape);
    /// As one edit. If `ids` is given, it is as long as `shapes`.
    Result<> add_shapes(std::span<const JumpShape> shapes, std::span<JumpShapeId> ids = {}, const Jobs& jobs = {});
    /// If `ids` is given, it is as long as the cells, and each tile is a shape that can be removed. Otherwise runs of
    /// tiles are merged. Each ladder shape has a top to stand on, so a ladder that is not merged has one on every tile.
    Result<> add_tiles(const JumpTiles& tiles, std::span<JumpShapeId> ids = {}, const Jobs& jobs = {});
    /// Moves or changes a shape, which keeps its id.
    Result<> set_shape(JumpShapeId id, const JumpShape& shape);
    Result<> remove_shape(JumpShapeId id);
    Result<LinkId> add_link(const CustomLink& link);
    /// Moves or changes a link, which keeps its id. To switch it off, give it no `bodies`.
    Result<> set_link(LinkId id, const CustomLink& link);
    Result<> remove_link(LinkId id);
    /// Builds its graph, with the same bits for any jobs, and returns its number. They count from 0. It is the error
    /// `nothing_walkable` if there are shapes, and the body can stand on none of them.
    Result<int> add_body(const JumpBody& body, const Jobs& jobs = {});

    [[nodiscard]] JumpMapDef def() const;
    [[nodiscard]] int body_count() const;
    /// With its margin and its other defaults filled in.
    [[nodiscard]] std::optional<JumpBody> body(int body = 0) const;

    /// One tick of the body's physics, for a game that has none of its own. Returns false, and changes nothing, if
    /// there is no such body, its step function has not been restored, or a number is not finite.
    bool step(JumpState& state, const JumpInput& input, int body = 0) const;
    /// The state of a body that is here and moves like this. It is grounded if a floor is within half of its margin and
    /// it is not leaving that. It is never on a ladder, so set `is_on_ladder` while the game's body climbs.
    [[nodiscard]] JumpState state_at(Vec3 position, Vec3 velocity = {}, int body = 0) const;
    /// Whether the body would be clear of solids and hazards.
    [[nodiscard]] bool fits(Vec3 position, int body = 0) const;
    /// The nearest place on a span that is at least the margin from a ledge, or none within `range`.
    [[nodiscard]] std::optional<Vec3> nearest_point(Vec3 point, double range, int body = 0) const;
    /// The highest ledge that the body gets on to, and the widest gap that it clears to land `rise` higher, under an
    /// open sky and with its margin. The gap is none if that is too high. Both are by the built-in tick.
    [[nodiscard]] double highest_ledge(int body = 0) const;
    [[nodiscard]] std::optional<double> widest_gap(double rise, int body = 0) const;

    /// The links' presses live until the next edit.
    std::size_t spans(std::span<JumpSpan> found = {}, int body = 0) const;
    std::size_t links(std::span<JumpLink> found = {}, int body = 0) const;
    /// Whether the map has changed since a path was found on it.
    [[nodiscard]] bool is_stale(const Path& path) const;
    [[nodiscard]] JumpInfo info(int body = 0) const;
    /// Of all that is saved. Equal on every platform.
    [[nodiscard]] std::uint64_t hash() const;
    /// The shapes as `level`, `platform`, `ladder` and `hazard`. For the body, `span` with its floor as the owner,
    /// `take_off`, `jump_arc` and `fall_arc`, and custom links as `link` or `link_loose`.
    void draw(Canvas& canvas, int body = 0) const;

  private:
    friend struct detail::JumpMapData;
    detail::JumpMapData& data();

    const Allocator* allocator_ = nullptr;
    detail::JumpMapData* data_ = nullptr;
};

}  // namespace byway
