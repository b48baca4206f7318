// Tells the walls in a layer's outline from its ledges. A stretch of outline is a wall if a face is in a body's way
// just outside it, or if a slope that is too steep goes up from it.
//
// The cell pass cannot tell: it stops looking where a floor ends, and sees a slope only where that is a step high.
#pragma once

#include "bake3d/rough_box.hpp"
#include "mesh/surface.hpp"

namespace byway::detail {

class WallFinder {
  public:
    WallFinder(const BakeBody& body, const TileFaces& tile) : body_(body), tile_(tile) {}

    /// Once for each tile.
    void prepare();
    /// For a layer that has its outline and its ground.
    Array<Segment> run(const Layer& layer);

  private:
    /// Part of the edge, in bits from its start.
    struct Stretch {
        double first = 0;
        double last = 0;
    };

    /// The space just outside a stretch of the edge, over ground that is straight along it.
    struct Strip {
        Stretch along;
        /// The ground's height is `floor + rise * distance along the edge`.
        double floor = 0;
        double rise = 0;
        /// Only faces that reach into these can matter.
        Vec2 min;
        Vec2 max;
        Range heights;
        std::uint64_t probe = 0;
    };

    void run_edge(Point from, Point to);
    [[nodiscard]] double floor_at(double distance) const;
    void look_along(Stretch stretch, double first_floor, double last_floor);
    void look_in(const Strip& strip);
    bool is_closed_by(std::span<const std::uint32_t> faces, const Strip& strip);
    [[nodiscard]] std::optional<Stretch> blocked_by(const Face& face, const Strip& strip) const;
    [[nodiscard]] bool is_blocked(Stretch stretch) const;
    void add_blocked(Stretch stretch);

    const BakeBody& body_;
    const TileFaces& tile_;
    RoughBoxes rough_{body_};
    /// By face. Each top is lowered by as much of the face as can be stepped over.
    Array<std::uint64_t> boxes_;
    const Ground* ground_ = nullptr;
    /// The edge's start in bits, and its direction, of unit length.
    Vec2 start_;
    Vec2 heading_;
    /// In order, and apart.
    Array<Stretch> blocked_;
    Array<Segment> walls_;
};

}  // namespace byway::detail
