#include "plaza.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <utility>

#include "random.hpp"

namespace byway::bench {
namespace {

constexpr double trip_length = 100;
// Each square plot has one box, with sides of 2 to 6 m. That is 16 square metres on average, out of 160.
constexpr double plot_side = 12.65;
constexpr double shortest_side = 2;
constexpr double longest_side = 6;
/// Between a box and the edge of its plot, so that no gap is too narrow for Recast.
constexpr double plot_margin = 1.5;
/// Too low to stand in, or Recast would find floor inside.
constexpr double box_height = 1.5;
/// Starts and goals keep this far from boxes. Recast's cells put its walls up to 0.6 m out.
constexpr double clearance = 0.6;

/// The boxes of a square of plots, which is centred on the origin.
class Boxes {
  public:
    Boxes(double least_reach, std::mt19937& random)
        : columns_(static_cast<std::size_t>(std::ceil(2 * least_reach / plot_side))) {
        const auto extent_in = [&](std::size_t plot) {
            const double side = between(random, shortest_side, longest_side);
            const double low = static_cast<double>(plot) * plot_side - reach() +
                               between(random, plot_margin, plot_side - plot_margin - side);
            return std::pair(low, low + side);
        };
        for (std::size_t plot = 0; plot < columns_ * columns_; ++plot) {
            const auto [west, east] = extent_in(plot % columns_);
            const auto [south, north] = extent_in(plot / columns_);
            boxes_.push_back({{west, 0, south}, {east, box_height, north}});
        }
    }

    /// From the origin to each side.
    [[nodiscard]] double reach() const { return static_cast<double>(columns_) * plot_side / 2; }
    [[nodiscard]] const std::vector<Bounds>& all() const { return boxes_; }

    [[nodiscard]] bool is_clear(Vec3 point) const {
        const auto plot_at = [&](double at) { return static_cast<std::size_t>((at + reach()) / plot_side); };
        const Bounds& box = boxes_.at(plot_at(point.z) * columns_ + plot_at(point.x));
        return std::max({box.min.x - point.x, point.x - box.max.x, box.min.z - point.z, point.z - box.max.z}) >
               clearance;
    }

  private:
    std::size_t columns_;
    std::vector<Bounds> boxes_;
};

/// Four corners, anticlockwise from above.
void add_corners(Triangles& level, const Bounds& box, double height) {
    for (const Vec3 corner : {Vec3{box.min.x, height, box.min.z}, Vec3{box.min.x, height, box.max.z},
                              Vec3{box.max.x, height, box.max.z}, Vec3{box.max.x, height, box.min.z}}) {
        level.vertices.push_back(to_vertex(corner));
    }
}

void add_quad(Triangles& level, std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    level.indices.insert(level.indices.end(), {a, b, c, a, c, d});
}

Triangles level_of(const Boxes& boxes) {
    Triangles level;
    add_corners(level, {{-boxes.reach(), 0, -boxes.reach()}, {boxes.reach(), 0, boxes.reach()}}, 0);
    add_quad(level, 0, 1, 2, 3);
    for (const Bounds& box : boxes.all()) {
        const auto bottom = static_cast<std::uint32_t>(level.vertices.size());
        const std::uint32_t top = bottom + 4;
        add_corners(level, box, box.min.y);
        add_corners(level, box, box.max.y);
        add_quad(level, top, top + 1, top + 2, top + 3);
        for (std::uint32_t side = 0; side < 4; ++side) {
            const std::uint32_t next = (side + 1) % 4;
            add_quad(level, bottom + side, bottom + next, top + next, top + side);
        }
    }
    return level;
}

/// The free points that are nearest the middle, out of those up to `rings` points from it.
std::vector<Vec3> choose_starts(const Lattice& lattice, int rings, const Boxes& boxes, std::mt19937& random) {
    const auto near = [&](int at) { return at * lattice.spacing + between(random, -lattice.jitter, lattice.jitter); };
    std::vector<Vec3> starts;
    for (int row = -rings; row <= rings; ++row) {
        for (int column = -rings; column <= rings; ++column) {
            if (const Vec3 start = {near(column), 0, near(row)}; boxes.is_clear(start)) {
                starts.push_back(start);
            }
        }
    }
    std::ranges::stable_sort(starts, {}, [](Vec3 start) { return std::max(std::abs(start.x), std::abs(start.z)); });
    starts.resize(std::min(starts.size(), lattice.agents));
    // A game's agents do not lie in memory as they do on the map.
    for (std::size_t left = starts.size(); left > 1; --left) {
        std::swap(starts[left - 1], starts[random() % left]);
    }
    return starts;
}

Vec3 choose_goal(Vec3 start, const Boxes& boxes, std::mt19937& random) {
    while (true) {
        const double angle = between(random, 0, 2 * std::numbers::pi);
        const Vec3 goal = {start.x + trip_length * std::cos(angle), 0, start.z + trip_length * std::sin(angle)};
        if (boxes.is_clear(goal)) {
            return goal;
        }
    }
}

}  // namespace

Plaza make_plaza(const Lattice& lattice) {
    std::mt19937 random = fixed_random();
    // Boxes and their clearance take about a sixth of the points. This allows for a quarter.
    const int rings = static_cast<int>(std::sqrt(static_cast<double>(lattice.agents) / 0.75) / 2) + 2;
    const Boxes boxes((rings + 2) * lattice.spacing + trip_length, random);
    Plaza plaza = {.level = level_of(boxes), .trips = {}};
    for (const Vec3 start : choose_starts(lattice, rings, boxes, random)) {
        plaza.trips.push_back({start, choose_goal(start, boxes, random)});
    }
    return plaza;
}

}  // namespace byway::bench
