// A map of waypoints and the connections between them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "byway/core.hpp"
#include "byway/draw.hpp"
#include "byway/path.hpp"

namespace byway {

/// A point of a graph.
struct Waypoint {
    PointId id = 0;
    Vec3 position = {};
    /// Multiplies the cost of every step into it.
    double weight = 1;
    bool disabled = false;
};

/// How `Graph::connect` joins two points.
struct ConnectionDef {
    bool two_way = true;
    /// In place of the distance between the points: 0 or more. It is still multiplied by the weight.
    std::optional<double> cost = std::nullopt;
};

/// One direction of a connection.
struct Connection {
    PointId from = 0;
    PointId to = 0;
    std::optional<double> cost = std::nullopt;
};

/// A place on a connection.
struct SegmentPoint {
    Vec3 position = {};
    double distance = 0;
    /// The connection can be taken in this direction, and perhaps in the other.
    PointId from = 0;
    PointId to = 0;
    /// How far along it is, from 0 to 1.
    double fraction = 0;
};

/// What an audit can find.
enum class GraphFaultKind : std::uint8_t {
    missing_point = 0,
    disabled_point = 1,
    missing_connection = 2,
    reversed_connection = 3,  ///< It leads only the other way.
};

/// What an audit found. `to` is only for connections.
struct GraphFault {
    GraphFaultKind kind = GraphFaultKind::missing_point;
    PointId point = 0;
    PointId to = 0;
};

/// Figures about a graph.
struct GraphInfo {
    std::uint64_t points = 0;
    std::uint64_t disabled_points = 0;
    /// Pairs of points that are joined, and how many of those only one way.
    std::uint64_t connections = 0;
    std::uint64_t one_way_connections = 0;
    /// Groups of enabled points that nothing joins, in either direction.
    std::uint64_t islands = 0;
    Bounds bounds = {};
    std::uint64_t bytes = 0;
};

namespace detail {
struct GraphData;
}

/// Points with ids of the caller's choosing. An edit takes effect on return, or is an error that changes nothing. Any
/// number of threads may read and search a graph while none edits it. A copy is a whole graph of its own.
/// Answers depend on what the graph holds, never on the order in which it was built.
///
/// Coordinates, weights and costs are at most 1e100 in size. It holds up to 100 million points and 200 million
/// connections.
///
/// A call that fills a span returns how many there are in all, and writes as many as fit.
class Graph {
  public:
    /// A flat graph ignores z. For points in three dimensions, say which axis is up.
    explicit Graph(Space space = Space::flat, const Allocator* allocator = nullptr);
    Graph(const Graph& other);
    Graph(Graph&& other) noexcept;
    Graph& operator=(const Graph& other);
    Graph& operator=(Graph&& other) noexcept;
    ~Graph();

    /// Reads what `save` wrote. Any damage is an error. The bytes are not kept.
    static Result<Graph> load(std::span<const std::byte> bytes, const Allocator* allocator = nullptr);
    /// Returns the size of the saved graph, and writes it if `buffer` is at least that large.
    std::size_t save(std::span<std::byte> buffer = {}) const;

    /// An id that is in use is an error. The weight is 0 or more.
    Result<> add_point(PointId id, Vec3 position, double weight = 1);
    /// With its connections, in both directions.
    Result<> remove_point(PointId id);
    Result<> set_position(PointId id, Vec3 position);
    Result<> set_weight(PointId id, double weight);
    Result<> set_disabled(PointId id, bool disabled = true);
    /// Directions add up: a one-way call leaves the way back as it is. A direction that is there gets the new cost.
    Result<> connect(PointId from, PointId to, const ConnectionDef& def = {});
    /// It is no error if they are not connected.
    Result<> disconnect(PointId from, PointId to, bool both_ways = true);
    void clear();
    Result<> reserve(std::size_t point_count);
    /// Makes long searches about twice as fast, for about the work of ten searches of the whole graph. Landmarks last
    /// through `set_disabled`, copying and saving. Any other change drops them. Costs are the same with and without.
    void measure_landmarks();

    [[nodiscard]] bool has_landmarks() const;
    [[nodiscard]] Space space() const;
    [[nodiscard]] std::size_t point_count() const;
    [[nodiscard]] std::size_t capacity() const;
    [[nodiscard]] bool has_point(PointId id) const;
    [[nodiscard]] std::optional<Waypoint> point(PointId id) const;
    /// The lowest id that is not in use. It reserves nothing.
    [[nodiscard]] PointId available_id() const;
    /// In rising order, with the disabled ones.
    std::size_t point_ids(std::span<PointId> ids = {}) const;
    /// Those that leave a point, in the order of the ids that they lead to.
    std::size_t connections(PointId id, std::span<Connection> found = {}) const;
    [[nodiscard]] bool are_connected(PointId from, PointId to, bool either_way = true) const;

    /// Of equally near points, the lowest id. None if there is no such point, or if `to` is not a usable position.
    [[nodiscard]] std::optional<PointId> nearest_point(Vec3 to, bool include_disabled = false) const;
    /// Connections with a disabled end are left out. Of equally near ones, that with the lowest ids.
    [[nodiscard]] std::optional<SegmentPoint> nearest_position_on_segment(Vec3 to) const;

    /// Whether a path would be complete, without searching for one.
    [[nodiscard]] bool is_reachable(PointId from, PointId to) const;
    /// Whether the graph differs from the one that a path was found on.
    [[nodiscard]] bool is_stale(const Path& path) const;
    /// Checks that these points are there and enabled, and that these connections can be taken from `from` to `to`.
    std::size_t audit(std::span<const PointId> points, std::span<const Connection> connections,
                      std::span<GraphFault> faults) const;

    [[nodiscard]] GraphInfo info() const;
    /// Of all that is saved. Equal on every platform.
    [[nodiscard]] std::uint64_t hash() const;
    /// As `waypoint`, `waypoint_off`, `connection` and `one_way`.
    void draw(Canvas& canvas) const;

  private:
    friend struct detail::GraphData;
    const Allocator* allocator_ = nullptr;
    detail::GraphData* data_ = nullptr;
};

}  // namespace byway
