// The answer of a search, on any kind of map.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "byway/core.hpp"
#include "byway/draw.hpp"

namespace byway {

/// How a search ended. On a grid or a graph a goal that cannot be reached gives `invalid`, unless the options ask for
/// `partial`.
enum class PathStatus : std::uint8_t {
    invalid = 0,        ///< There are no corners. `reason()` says why.
    complete = 1,       ///< The path reaches the goal.
    partial = 2,        ///< The goal cannot be reached. The path ends at the reachable point nearest to it.
    out_of_budget = 3,  ///< The search was stopped. The path can be walked, and leads as near as the search came.
};

/// Why a path is not complete.
enum class PathReason : std::uint8_t {
    none = 0,
    not_searched = 1,    ///< The path has not been filled yet.
    bad_input = 2,       ///< A point or an option is not a finite number, or is out of range.
    no_map = 3,          ///< The map has nothing to walk on.
    start_off_map = 4,   ///< No ground is within range of the start.
    goal_off_map = 5,    ///< No ground is within range of the goal.
    no_way = 6,          ///< No way joins the start's ground to the goal's.
    budget = 7,          ///< The search used up its budget.
    not_loaded = 8,      ///< An end, or perhaps the way, is in a tile that is not loaded.
    start_unknown = 9,   ///< The graph has no such point, or the cell is outside the grid.
    goal_unknown = 10,   ///< The same for the goal.
    start_blocked = 11,  ///< The start is disabled or solid, or the body does not fit there.
    goal_blocked = 12,   ///< The same for the goal.
    goal_taken = 13,     ///< The goal is a cell to pass, but not to stop on.
    one_way = 14,        ///< The ends are joined, but only by going against a one-way connection.
    barred = 15,         ///< There is a way, but the query's filter bars it.
};

/// How a side-scroller's body gets from one corner to the next.
enum class Leg : std::uint8_t {
    walk = 0,
    fall = 1,  ///< Off a ledge, or the side of a ladder.
    drop = 2,  ///< Through a one-way platform, or by letting go of a ladder.
    jump = 3,
    climb = 4,
    custom = 5,  ///< By a link of the game's own.
};

/// A link that a path crosses.
struct PathLink {
    LinkId id = {};
    /// The index of the corner where it lands. The corner before is its take-off.
    std::uint32_t landing = 0;
    std::uint64_t user_data = 0;
};

/// The enumerator's name, such as "out_of_budget". Like all of the library's texts, it is followed by a null character.
[[nodiscard]] std::string_view name(PathStatus status);
[[nodiscard]] std::string_view name(PathReason reason);
[[nodiscard]] std::string_view name(Leg leg);
/// The reason as a phrase to show to a person.
[[nodiscard]] std::string_view describe(PathReason reason);

namespace detail {
struct PathData;
}

/// A route of any length. It keeps its memory, so refilling a warm one does not allocate.
class Path {
  public:
    Path() = default;
    explicit Path(const Allocator* allocator) : allocator_(allocator) {}
    Path(const Path& other);
    Path(Path&& other) noexcept;
    Path& operator=(const Path& other);
    Path& operator=(Path&& other) noexcept;
    ~Path();

    [[nodiscard]] PathStatus status() const;
    /// `none` for a complete path.
    [[nodiscard]] PathReason reason() const;
    /// Both ends, and the points between. Valid until the path is changed.
    [[nodiscard]] std::span<const Vec3> corners() const;
    /// On a grid, the cell of each corner. On a graph, the point of each. Otherwise empty.
    [[nodiscard]] std::span<const Cell> cells() const;
    [[nodiscard]] std::span<const PointId> point_ids() const;
    /// On a jump map, one for each pair of corners. Otherwise empty.
    [[nodiscard]] std::span<const Leg> legs() const;
    /// In the order in which they are crossed.
    [[nodiscard]] std::span<const PathLink> links() const;
    /// Measured along the corners, in three dimensions.
    [[nodiscard]] double length() const;
    /// Length in plan view, times the cost of each area crossed, plus the costs of links. On a grid or a
    /// graph, the sum of the costs of its steps. On a jump map, seconds.
    [[nodiscard]] double cost() const;
    /// Whether it is certain that no path on this map to the same end costs less.
    [[nodiscard]] bool is_shortest() const;
    /// How far each end was moved to put it on the map.
    [[nodiscard]] double start_moved() const;
    [[nodiscard]] double goal_moved() const;
    /// The work that the search did, in the unit of its budget.
    [[nodiscard]] std::uint64_t expansions() const;

    /// As `route`, `route_link`, `route_start` and `route_end`.
    void draw(Canvas& canvas) const;

  private:
    friend struct detail::PathData;
    const Allocator* allocator_ = nullptr;
    detail::PathData* data_ = nullptr;
};

}  // namespace byway
