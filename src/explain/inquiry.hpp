// Asks one question of many variants of a mesh, to find the rule that decides it.
//
// Nothing here knows how a bake judges steps or headroom. It bakes again with other settings and looks at the result,
// so an explanation cannot disagree with the baker. Points are in the caller's axes.
#pragma once

#include <optional>
#include <span>

#include "byway/explain.hpp"
#include "core/math.hpp"
#include "core/memory.hpp"

namespace byway::detail {

/// Something that can keep a body out, in the order of suspicion: what is cheap to try comes first. Slope is before
/// climb, because a body that climbs high enough takes a short ramp for a step.
enum class Rule : std::uint8_t { areas, obstacles, links, islands, radius, slope, height, climb };

/// How far each rule is relaxed.
struct Leeway {
    bool any_area = false;
    std::span<const ObstacleId> removed = {};
    bool any_link = false;
    bool any_island = false;
    BodySize body = {};

    /// The same, but for one rule, which is as in `other`.
    [[nodiscard]] Leeway with(Rule rule, const Leeway& other) const;
    [[nodiscard]] bool agrees(Rule rule, const Leeway& other) const;
    /// For the rules from `radius` on.
    [[nodiscard]] double figure(Rule rule) const;
};

/// A mesh under some leeway, and the filter to ask it with. Each link's user data is its index in `Inquiry::links`.
struct Variant {
    NavMesh mesh;
    Filter filter;
};

/// Under `leeway` the answer is yes, and each of `rules` is needed for that.
struct Remedy {
    Leeway leeway;
    Array<Rule> rules;
};

/// Two values of one rule's figure, between which the answer changes.
struct Threshold {
    Leeway passing;
    Leeway failing;
};

class Inquiry {
  public:
    /// Asks whether `start` is walkable, or with a goal, whether a path joins them. The arguments must outlive it.
    Inquiry(const NavMesh& mesh, const ExplainOptions& options, Vec3 start, std::optional<Vec3> goal = std::nullopt);

    /// The mildest relaxation that turns the answer to yes: of one rule if possible.
    std::optional<Remedy> find_remedy();
    /// Bisects one rule's figure between a leeway that passes and the body's own.
    Threshold find_threshold(Rule rule, const Leeway& passing);
    /// An obstacle that must go for `passing` to pass, as near to `place` as there is one.
    ObstacleId find_obstacle(const Leeway& passing, Vec3 place);

    /// Empty if it cannot be made, as when that takes a scene and there is none.
    [[nodiscard]] Variant make(const Leeway& leeway) const;
    /// With no radius, so that its outline is within `thinnest_radius` of the walls and ledges themselves.
    [[nodiscard]] Variant make_thin(Leeway leeway) const;

    /// Keeps later bakes to the surroundings of some points.
    void focus_on(std::span<const Vec3> points);
    void unfocus() { region_.reset(); }

    [[nodiscard]] const NavMesh& mesh() const { return *mesh_; }
    [[nodiscard]] const Scene* scene() const { return options_->scene; }
    [[nodiscard]] const Leeway& strict() const { return strict_; }
    /// Without the filter's mask, obstacles, or limits on links.
    [[nodiscard]] Leeway open() const;
    [[nodiscard]] std::span<const LinkId> links() const { return links_; }
    [[nodiscard]] bool excludes(Area area) const { return ((options_->filter.excluded_areas >> area) & 1) != 0; }
    [[nodiscard]] MeshQuery& query() { return query_; }

  private:
    bool passes(const Leeway& leeway);
    [[nodiscard]] Array<Rule> rules_relaxed_by(const Leeway& leeway) const;
    [[nodiscard]] Leeway relaxed(double radius_share, double more_slope, double height_share, double climb_share) const;
    std::optional<Remedy> relax_one(const Leeway& limit, Rule first);
    std::optional<Remedy> relax_several(const Leeway& limit);

    [[nodiscard]] NavMesh bake_again(const BodySize& body) const;
    void furnish(NavMesh& baked, const Leeway& leeway) const;
    void unblock(NavMesh& copy, const Leeway& leeway) const;
    [[nodiscard]] LinkDef link_under(const Leeway& leeway, std::size_t index) const;

    const NavMesh* mesh_;
    const ExplainOptions* options_;
    Vec3 start_;
    std::optional<Vec3> goal_;
    Leeway strict_;
    /// Only those that carve.
    Array<ObstacleId> obstacles_;
    Array<LinkId> links_;
    std::optional<BakeVolume> region_;
    MeshQuery query_;
};

}  // namespace byway::detail
