// A platformer's physics, from the rules in docs/side-scrollers.md. It shares no code or method with the library's: it
// tests a box against triangles by separating axes, and finds contacts by halving.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "byway/jump_query.hpp"
#include "support/support.hpp"

namespace byway::test {

class Game {
  public:
    /// It takes the shapes from what the map draws. Platforms must be level.
    explicit Game(const JumpMap& map, int body = 0);

    void step(JumpState& state, const JumpInput& input);

  private:
    /// With y up.
    struct Piece {
        std::array<Vec3, 3> corners;
        Bounds box;
        DrawKind kind;
    };

    [[nodiscard]] bool overlaps(const Piece& piece, Vec3 feet) const;
    [[nodiscard]] bool hits(DrawKind kind, Vec3 feet) const;
    [[nodiscard]] std::optional<double> ladder_top(Vec3 feet) const;
    /// Returns whether a solid stopped it.
    bool sweep(Vec3& feet, double x, double y) const;
    bool come_down(Vec3& feet, double depth, bool drops) const;
    void accelerate(JumpState& state, const JumpInput& input) const;
    void move(JumpState& state, const JumpInput& input) const;
    void move_across(JumpState& state, bool drops) const;

    JumpBody body_;
    double tick_;
    double up_;
    double skin_;
    std::vector<Piece> pieces_;
    std::vector<const Piece*> near_;
};

std::vector<JumpSpan> spans_of(const JumpMap& map, int body = 0);
std::vector<JumpLink> links_of(const JumpMap& map, int body = 0);
/// The floor or the ladder that a body has, by the numbers of `spans`.
std::optional<std::uint32_t> floor_of(const std::vector<JumpSpan>& spans, const JumpState& state, double width);

JumpShape box(double left, double bottom, double right, double top, JumpRole role = JumpRole::solid);
JumpMap map_of(const std::vector<JumpShape>& shapes, const JumpBody& body = {}, const JumpMapDef& def = {});

struct Terrain {
    int columns = 40;
    bool has_slopes_and_ladders = true;
    /// The size of a tile. Below 0, y runs down.
    double unit = 1;
    double rate = 60;
};

/// Hills and pits, with platforms, slabs and hazards over them. It has no body yet.
JumpMap random_level(std::uint64_t seed, const Terrain& terrain = {});

struct Trip {
    JumpState end;
    int ticks = 0;
    bool was_hurt = false;
};

/// Steps the body until the follower is no longer moving, or for two minutes.
template <typename Step>
Trip follow(const JumpMap& map, JumpFollower& follower, JumpState state, Step step) {
    JumpQuery query;
    Trip trip;
    for (; follower.travel() == Travel::moving && trip.ticks < 120 * map.def().rate; ++trip.ticks) {
        step(state, follower.steer(map, query, state));
        trip.was_hurt = trip.was_hurt || state.is_hurt;
    }
    trip.end = state;
    return trip;
}

}  // namespace byway::test
