// Choosing where to go: make candidate spots, drop those that fail the filters, and rank the rest.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "byway/path_costs.hpp"

namespace byway {

/// Level rings of spots, evenly spaced from the inner radius to the outer. A single ring is at the outer.
struct SpotDonut {
    double inner_radius = 1;
    double outer_radius = 5;
    int rings = 3;
    /// On each ring. The first is towards +x.
    int points = 16;
    /// By default the query's `from`.
    std::optional<Vec3> center = std::nullopt;
};

/// A level square of spots along the plan's axes, with one at its centre.
struct SpotGrid {
    /// How far it reaches to each side.
    double half_width = 5;
    double spacing = 1;
    /// By default the query's `from`.
    std::optional<Vec3> center = std::nullopt;
};

/// What a test measures.
enum class SpotMeasure : std::uint8_t {
    distance = 0,       ///< In a straight line, in three dimensions.
    path_distance = 1,  ///< The cost of a path from the query's `from`. On plain ground, its length in plan view.
    custom = 2,
};

/// A number for each spot. One that is not finite is no answer, as for the path to a spot that cannot be reached.
struct SpotTest {
    /// For a test of yes or no, return 1 or 0. It must not use the SpotQuery that calls it.
    using Function = double (*)(Vec3 spot, void* user);

    SpotMeasure measure = SpotMeasure::distance;
    /// Only for `distance`. By default the query's `from`.
    std::optional<Vec3> to = std::nullopt;
    /// Only for `custom`.
    Function function = nullptr;
    void* user = nullptr;

    static SpotTest distance(std::optional<Vec3> point = std::nullopt) { return {.to = point}; }
    static SpotTest path_distance() { return {.measure = SpotMeasure::path_distance}; }
    static SpotTest custom(Function test, void* data = nullptr) {
        return {.measure = SpotMeasure::custom, .function = test, .user = data};
    }
};

/// Keeps the spots that have an answer, and whose answer is within the limits that are set.
struct SpotFilter {
    SpotTest test = {};
    std::optional<double> at_least = std::nullopt;
    std::optional<double> at_most = std::nullopt;
};

/// Which answers score best.
enum class Prefer : std::uint8_t {
    lower = 0,
    higher = 1,
};

/// Gives the best answer among the spots `weight`, the worst 0, and the others their share. No answer scores 0.
struct SpotScore {
    SpotTest test = {};
    Prefer prefer = Prefer::lower;
    /// 0 or more.
    double weight = 1;
};

/// A question about where to go.
struct SpotDef {
    /// The feet of the character who asks.
    Vec3 from = {};
    /// The candidates are those of all three, in this order, up to 1,048,576.
    std::optional<SpotDonut> donut = std::nullopt;
    std::optional<SpotGrid> grid = std::nullopt;
    std::span<const Vec3> points = {};
    /// Each sees only the spots that those before it kept, so put the cheap ones first.
    std::span<const SpotFilter> filters = {};
    /// They are added up.
    std::span<const SpotScore> scores = {};
    /// How far a candidate may be moved to put it on the map, before any test. The others are dropped.
    std::optional<double> snap_range = std::nullopt;
    /// Which way is up if there is no map. A map's own space wins.
    Space space = Space::y_up;
};

/// A spot that has passed the filters.
struct FoundSpot {
    Vec3 position = {};
    double score = 0;
    /// None if no test asked for it, or there is no way.
    std::optional<double> path_distance = std::nullopt;
    /// Its place among the candidates.
    std::uint32_t index = 0;
};

namespace detail {
struct SpotQueryData;
}

/// The scratch memory and the answer of spot queries. Use one for each thread. It stops allocating once it is warm.
class SpotQuery {
  public:
    SpotQuery() = default;
    explicit SpotQuery(const Allocator* allocator) : allocator_(allocator) {}
    SpotQuery(SpotQuery&& other) noexcept;
    SpotQuery& operator=(SpotQuery&& other) noexcept;
    ~SpotQuery();

    /// Path distances are asked of the map once, for all the spots that are left when a test first needs them. To find
    /// no spot is not an error. After an error there are no spots.
    Result<> find(const SpotDef& def, const PathCosts& map);
    /// Without a map, candidates stay where they are, and a test of path distance is an error.
    Result<> find(const SpotDef& def);

    /// Of the last `find`, for `MoveTo::found`.
    [[nodiscard]] std::optional<Vec3> best() const;
    /// All that passed, by falling score. Of equals, those with more answers come first, and then earlier candidates.
    /// They live until the next `find`.
    [[nodiscard]] std::span<const FoundSpot> spots() const;
    /// Why the map had no answer for any spot, such as `start_off_map`; or `goal_off_map`, if no candidate was on it.
    [[nodiscard]] PathReason reason() const;

  private:
    Result<> run(const SpotDef& def, const PathCosts* map);

    const Allocator* allocator_ = nullptr;
    detail::SpotQueryData* data_ = nullptr;
};

}  // namespace byway
