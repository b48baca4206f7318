// Flat triangles, filled straight into an image. Its size does not depend on how many there are.
#pragma once

#include <cstdint>
#include <vector>

#include "picture/chart.hpp"

namespace byway::cli {

class Raster {
  public:
    /// Covers the frame, as the chart shows it from above.
    Raster(const Chart& chart, const Bounds& frame);

    /// The corners are upright points.
    void fill(const Corners& corners, Colour colour, double opacity = 1);
    [[nodiscard]] Image image() const;

  private:
    /// Each way, for each pixel.
    int samples_;
    const Chart* chart_;
    Point corner_;
    /// In samples.
    int width_;
    int height_;
    std::vector<std::uint32_t> colours_;
};

}  // namespace byway::cli
