// Routes through a side-scroller, and the buttons that follow them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "byway/jump.hpp"
#include "byway/path_costs.hpp"
#include "byway/travel.hpp"

namespace byway {

/// How `JumpQuery` searches.
struct JumpPathOptions {
    /// The number that `JumpMap::add_body` gave.
    int body = 0;
    /// How far an end may be moved to put it on a span. By default the body's height, or two widths if that is more. A
    /// start that is in the air is put where it would fall, and one well inside a wall is `start_blocked`.
    std::optional<double> snap_range = std::nullopt;
    /// The search stops as `out_of_budget` after this many expansions, and cannot be resumed. 0: no limit.
    std::uint64_t budget = 0;
};

namespace detail {
struct JumpQueryData;
struct JumpFollowerData;
}  // namespace detail

/// Scratch memory for searches of jump maps. Use one for each thread. It stops allocating once it is warm.
class JumpQuery {
  public:
    JumpQuery() = default;
    explicit JumpQuery(const Allocator* allocator) : allocator_(allocator) {}
    JumpQuery(JumpQuery&& other) noexcept;
    JumpQuery& operator=(JumpQuery&& other) noexcept;
    ~JumpQuery();

    /// The quickest way over the graph, or else a partial one to the nearest place that can be reached. Its cost is in
    /// seconds, and it has `legs`. Each leg through the air is one of its `links`, with a null id unless it is custom.
    /// A link is taken at the nearest point of its take-off interval. Another point may be a few hundredths of a second
    /// quicker, so a path with such links does not say `is_shortest`.
    [[nodiscard]] Path find_path(const JumpMap& map, Vec3 start, Vec3 goal, const JumpPathOptions& options = {});
    /// The same, into a path whose memory is used again.
    PathStatus find_path(const JumpMap& map, Vec3 start, Vec3 goal, Path& path, const JumpPathOptions& options = {});
    /// The seconds to each goal, in one search, or infinity where there is no way. `costs` has room for each goal.
    /// Returns `none`, or the reason that all are infinite. The budget is not used.
    PathReason find_costs(const JumpMap& map, Vec3 start, std::span<const Vec3> goals, std::span<double> costs,
                          const JumpPathOptions& options = {});
    /// Draws the last path as `Path::draw` does, but with the arcs that the body would fly. The map must be unchanged.
    void draw_route(const JumpMap& map, Canvas& canvas) const;

  private:
    friend struct detail::JumpQueryData;
    const Allocator* allocator_ = nullptr;
    detail::JumpQueryData* data_ = nullptr;
};

/// A jump map, for spot queries. Spots are moved on to spans, and path distances are seconds. It only points to the map
/// and the query.
class JumpCosts final : public PathCosts {
  public:
    JumpCosts(const JumpMap& map, JumpQuery& query, int body = 0) : map_(&map), query_(&query), body_(body) {}

    [[nodiscard]] Space space() const override { return Space::flat; }
    [[nodiscard]] PathReason find_costs(Vec3 start, std::span<const Vec3> goals,
                                        std::span<double> costs) const override;
    /// The default range is that for the ends of paths.
    [[nodiscard]] std::optional<Vec3> place(Vec3 start, Vec3 point, std::optional<double> range) const override;
    /// An error if the map has no such body.
    Result<> validate() const override;

  private:
    const JumpMap* map_;
    JumpQuery* query_;
    int body_;
};

/// Says what to press, tick by tick, to take one body to its destination. It never moves the body. After a miss, a
/// knock or a change to the map it plans again, and if it keeps missing it gives up as `blocked`. It arrives standing,
/// and by default `within` is half of the body's width. A copy goes on exactly as the original would.
class JumpFollower final : public Mover {
  public:
    JumpFollower() = default;
    explicit JumpFollower(int body, const Allocator* allocator = nullptr) : allocator_(allocator), body_(body) {}
    JumpFollower(const JumpFollower& other);
    JumpFollower(JumpFollower&& other) noexcept;
    JumpFollower& operator=(const JumpFollower& other);
    JumpFollower& operator=(JumpFollower&& other) noexcept;
    ~JumpFollower() override;

    /// Call it once before each physics tick, with the body's position, velocity, `is_grounded` and `is_on_ladder`. A
    /// body in the air is steered to a safe landing even if there is no destination.
    JumpInput steer(const JumpMap& map, JumpQuery& query, const JumpState& state);

    /// Refuses a goal that is not finite, and a `within` that is not finite or is below 0. A jump that is under way is
    /// finished first.
    std::uint64_t start(const Destination& destination) override;
    void cancel() override;
    [[nodiscard]] std::uint64_t ticket() const override;
    [[nodiscard]] Travel travel() const override;
    [[nodiscard]] TravelReason reason() const override;
    [[nodiscard]] std::span<const Vec3> route() const override;

    /// As it was given, with the goal as it was last moved. None if there is no destination.
    [[nodiscard]] std::optional<Destination> destination() const;
    /// For a destination with a `target`, call one of these on each tick: where the target is, or that it is gone. Both
    /// keep the ticket, and return false if there is no destination.
    bool move_goal(Vec3 goal);
    bool lose_target();

    /// What it is doing.
    [[nodiscard]] Leg leg() const;
    /// The custom link at whose start it stands. The game takes the body across, and then calls `finish_link`, which
    /// returns false if it was not waiting. Since the body may be on its way, not even `cancel` ends the wait.
    [[nodiscard]] std::optional<PathLink> waiting_link() const;
    bool finish_link();
    /// How often it has had to plan again since `start`, because of a miss or a knock.
    [[nodiscard]] std::uint32_t misses() const;

    /// The ring round the goal, the steering target, and the route from the body's `feet`.
    void draw(const JumpMap& map, Canvas& canvas, Vec3 feet, std::uint64_t owner = 0) const;

  private:
    detail::JumpFollowerData& data();

    const Allocator* allocator_ = nullptr;
    int body_ = 0;
    detail::JumpFollowerData* data_ = nullptr;
};

}  // namespace byway
