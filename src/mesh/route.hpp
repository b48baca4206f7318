// From the way that a search found, in plan view, to the corners of a Path.
#pragma once

#include "mesh/way.hpp"
#include "search/path_data.hpp"

namespace byway::detail {

class RouteWriter {
  public:
    /// Adds the corners and the cost of a way that has at least one stretch.
    void write(const Terms& terms, std::span<const Stretch> way, bool follow_ground, PathData& path);

  private:
    /// A point of the ground's profile along one straight line.
    struct Sample {
        double distance = 0;
        double height = 0;
    };

    static void cross_link(const Terms& terms, const Stretch& landing, PathData& path);
    void sample_ground(const Stretch& stretch, double distance_before);
    void ride_over_steps(double tolerance);
    void simplify(double tolerance);

    Array<Sample> samples_;
    Array<Sample> next_samples_;
    Array<std::uint32_t> pending_;
};

}  // namespace byway::detail
