// The velocity nearest to a wished one, within a top speed and a list of half-planes.
#pragma once

#include "crowd/world.hpp"

namespace byway::detail {

/// An incremental linear program (Seidel, "Small-dimensional linear programming and convex hulls made easy", 1991).
/// Earlier limits win: one that cannot be kept is loosened until it can.
class Limits {
  public:
    Limits() { limits_.reserve(64); }

    void start(Vec2 wish, double top_speed) {
        limits_.clear();
        wish_ = wish;
        top_speed_ = top_speed;
        velocity_ = no_longer_than(wish, top_speed);
    }
    /// Keeps `dot(velocity, normal)` at most `bound`. The normal has unit length.
    void add(Vec2 normal, double bound) {
        const bool binds = dot(velocity_, normal) > bound;
        limits_.push_back({normal, binds ? tighten(normal, bound) : bound});
    }
    [[nodiscard]] Vec2 velocity() const { return velocity_; }

  private:
    struct Limit {
        Vec2 normal;
        double bound = 0;
    };

    double tighten(Vec2 normal, double bound);
    [[nodiscard]] std::optional<Vec2> best_on(const Limit& line, std::size_t count, Vec2 wish) const;

    Array<Limit> limits_;
    Vec2 wish_;
    double top_speed_ = 0;
    Vec2 velocity_;
};

}  // namespace byway::detail
