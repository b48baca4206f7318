// A page with one plain view, without light or hiding, on which a grid or a graph is drawn.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "picture/picture.hpp"

namespace byway::cli {

class Chart {
  public:
    /// Lays out the title and the legend, and fits `extent` between them, `inset` pixels from the sides of the view.
    Chart(const Subject& subject, const PictureOptions& options, std::vector<LegendEntry> legend,
          std::span<const Vec3> extent, double inset);

    [[nodiscard]] Page& page() { return page_; }
    [[nodiscard]] const Camera& camera() const { return camera_; }
    [[nodiscard]] double zoom() const { return zoom_; }
    /// Where the camera's view starts on the page.
    [[nodiscard]] Point corner() const { return corner_; }
    /// These take upright points.
    [[nodiscard]] Point place(Vec3 point) const;
    [[nodiscard]] bool shows(Vec3 point) const { return contains(frame_, point); }
    /// Adds the part that is within the frame.
    void add_segment(std::vector<Polyline>& lines, const Segment& segment) const;

    void add_strokes(const Strokes& strokes);
    /// `weight` is 1 for the full size.
    void add_route_line(double weight);
    void add_pins(double weight);
    /// With the scale bar and the axes.
    [[nodiscard]] Page finish();

  private:
    [[nodiscard]] Camera lay_out(const PictureOptions& options, std::vector<LegendEntry> legend,
                                 std::span<const Vec3> extent, double inset);

    const Subject* subject_;
    Bounds frame_;
    double zoom_;
    Page page_;
    Point corner_;
    Camera camera_;
};

/// The two barbs of an arrow that comes from `from`.
[[nodiscard]] Polyline arrowhead(Point from, Point tip, double size);
[[nodiscard]] Point between(Point a, Point b, double share);
[[nodiscard]] double distance(Point a, Point b);

/// How the weights of cells or points are shown: browner above 1, and bluer below.
class WeightScale {
  public:
    void include(double weight);
    /// `plain` is the colour of weight 1.
    [[nodiscard]] Colour colour(double weight, Colour plain) const;
    /// Every weight but 1, or if there are many, some from the least to the most.
    [[nodiscard]] std::vector<double> samples() const;

  private:
    /// Sorted. It stops growing once there are too many to list.
    std::vector<double> few_;
    double least_ = 1;
    double most_ = 1;
};

[[nodiscard]] std::string weight_label(double weight);

}  // namespace byway::cli
