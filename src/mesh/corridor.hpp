// The cheapest line through a given chain of polygons.
#pragma once

#include "mesh/way.hpp"

namespace byway::detail {

class Corridor {
  public:
    /// `in_polygon` is any edge of the polygon that holds `from`.
    void start(const Field& field, EdgeRef in_polygon, Vec2 from, const Dock* arrives_by);
    /// The next polygon is entered by this edge. `guess` is roughly where.
    void enter(const Field& field, EdgeRef edge, Vec2 guess);
    /// Adds the legs. The guesses are good to about `doubt` steps.
    void finish(const Field& field, Vec2 to, double doubt, Way& way);

  private:
    /// The start and the end are gates of no width.
    struct Gate {
        Vec2 left;
        Vec2 right;
        Vec2 crossing;
        /// Of the polygon after it.
        double rate = 1;
    };

    /// At one end of a gate.
    struct Turn {
        std::size_t gate = 0;
        bool is_left = false;
    };

    void settle_crossings(double doubt);
    void move_crossings(double spacing);
    [[nodiscard]] Turn next_turn(Vec2 apex, std::size_t start, std::size_t last) const;
    void pull_taut(const Field& field, std::size_t first, std::size_t last, Way& way);

    Array<Gate> gates_;
    /// For each gate but the last.
    Array<EdgeRef> edges_;
    const Dock* arrives_by_ = nullptr;

    /// The places that are tried on each gate, and for each the best on the gate before.
    static constexpr std::size_t tries = 5;
    struct Trial {
        std::array<Vec2, tries> places;
        std::array<std::uint8_t, tries> best_before = {};
    };
    Array<Trial> trials_;
};

}  // namespace byway::detail
