// Everything that a picture shows, gathered through the library's drawing interface.
#pragma once

#include <optional>
#include <vector>

#include "byway/draw.hpp"
#include "picture/geometry.hpp"

namespace byway::cli {

struct Face {
    Corners corners = {};
    /// Of unit length.
    Vec3 normal = {};
    DrawTag tag = {};
};

struct Line {
    Segment segment = {};
    DrawTag tag = {};
};

struct Model {
    std::vector<Face> level;
    std::vector<Face> ground;
    std::vector<Line> outlines;
    std::vector<Line> polygon_edges;
    /// Links and the outlines of obstacles.
    std::vector<Line> overlays;
    /// With the parts that cross links.
    std::vector<Line> route;
    /// The ends of the route.
    std::optional<Vec3> start;
    std::optional<Vec3> end;
    /// The goal, if the route does not reach it.
    std::optional<Vec3> missed_goal;
    /// Where the agents of a run go.
    Bounds action = nowhere;

    template <typename Visit>
    void for_each_corner(Visit visit) const {
        for (const std::vector<Face>* faces : {&level, &ground}) {
            for (const Face& face : *faces) {
                std::ranges::for_each(face.corners, visit);
            }
        }
    }
};

class ModelCanvas final : public Canvas {
  public:
    ModelCanvas(Model& model, Axes axes, bool with_polygon_edges)
        : model_(&model), axes_(axes), with_polygon_edges_(with_polygon_edges) {}

    [[nodiscard]] bool wants(DrawKind kind) const override;
    void point(Vec3 at, DrawTag tag) override;
    void line(Vec3 from, Vec3 to, DrawTag tag) override;
    void triangle(Vec3 a, Vec3 b, Vec3 c, DrawTag tag) override;

    /// In 2D, what is not floor is blocked. This lays a wall under all of the box.
    void add_backdrop(const Bounds& box);

  private:
    Model* model_;
    Axes axes_;
    bool with_polygon_edges_;
};

}  // namespace byway::cli
