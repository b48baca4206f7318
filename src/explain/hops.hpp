// Trial jumps from a mesh's ledges. Everything here is in the library's axes.
#pragma once

#include "byway/explain.hpp"
#include "explain/blockers.hpp"
#include "explain/outline.hpp"

namespace byway::detail {

/// A jump from a ledge to ground that is level with it or lower. Jumps upwards are these in reverse, since the higher
/// end always has a ledge.
struct Hop {
    Vec3 ledge = {};
    Vec3 landing = {};
    /// Which ways it may be taken.
    bool outwards = false;
    bool inwards = false;
    /// The edge of the outline, the trial along it, and the number of strides out to the landing.
    std::uint32_t edge = 0;
    int trial = 0;
    int strides = 0;
};

class HopFinder {
  public:
    /// The settings have been checked. The mesh must outlive the finder.
    HopFinder(const NavMesh& mesh, const Scene& scene, const JumpLinkSettings& settings);

    /// By edge, the longest first.
    Array<Hop> find_all();
    /// Whether every jump between two neighbouring ones can be made too.
    bool is_clear_between(const Hop& a, const Hop& b);

    [[nodiscard]] double spacing() const { return spacing_; }

  private:
    void try_edge(const OutlineEdge& edge, std::uint32_t index, Array<Hop>& hops);
    void try_from(Hop hop, Vec2 outwards, Array<Hop>& hops);
    std::optional<Vec3> ground_below(Vec3 point, double depth);
    [[nodiscard]] bool is_clear(const Hop& a, const Hop& b) const;
    bool is_short_walk(Vec3 from, Vec3 to);
    [[nodiscard]] Vec3 outside(Vec3 point) const { return swap_up(point, mesh_->space()); }

    const NavMesh* mesh_;
    JumpLinkSettings settings_;
    BodySize body_;
    Filter filter_;
    double accuracy_;
    double spacing_;
    double stride_;
    Blockers blockers_;
    MeshQuery query_;
    Path path_;
};

}  // namespace byway::detail
