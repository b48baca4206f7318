// The search among variants. variants.cpp makes them.
#include "explain/inquiry.hpp"

#include <algorithm>
#include <array>

#include "explain/inputs.hpp"

namespace byway::detail {
namespace {

constexpr std::array all_rules = {Rule::areas,  Rule::obstacles, Rule::links,  Rule::islands,
                                  Rule::radius, Rule::slope,     Rule::height, Rule::climb};
constexpr double steepest_slope = 85;
constexpr int bisections = 9;

double BodySize::* member_for(Rule rule) {
    switch (rule) {
        case Rule::slope:
            return &BodySize::slope;
        case Rule::height:
            return &BodySize::height;
        case Rule::climb:
            return &BodySize::climb;
        default:
            return &BodySize::radius;
    }
}

}  // namespace

Leeway Leeway::with(Rule rule, const Leeway& other) const {
    Leeway result = *this;
    switch (rule) {
        case Rule::areas:
            result.any_area = other.any_area;
            break;
        case Rule::obstacles:
            result.removed = other.removed;
            break;
        case Rule::links:
            result.any_link = other.any_link;
            break;
        case Rule::islands:
            result.any_island = other.any_island;
            break;
        default:
            result.body.*member_for(rule) = other.figure(rule);
    }
    return result;
}

bool Leeway::agrees(Rule rule, const Leeway& other) const {
    const Leeway mixed = with(rule, other);
    return mixed.any_area == any_area && mixed.removed.size() == removed.size() && mixed.any_link == any_link &&
           mixed.any_island == any_island && mixed.body == body;
}

double Leeway::figure(Rule rule) const { return body.*member_for(rule); }

Inquiry::Inquiry(const NavMesh& mesh, const ExplainOptions& options, Vec3 start, std::optional<Vec3> goal)
    : mesh_(&mesh),
      options_(&options),
      start_(start),
      goal_(goal),
      strict_{.body = mesh.size(options.filter.size)},
      obstacles_(obstacles_of(mesh)),
      links_(links_of(mesh)),
      query_(options.allocator) {
    std::erase_if(obstacles_, [&](ObstacleId id) { return def_of(mesh, id).paint.has_value(); });
}

bool Inquiry::passes(const Leeway& leeway) {
    const auto [mesh, filter] = make(leeway);
    return goal_ ? query_.is_reachable(mesh, start_, *goal_, filter) : query_.is_walkable(mesh, start_, filter);
}

Leeway Inquiry::open() const {
    return {.any_area = options_->filter.excluded_areas != 0,
            .removed = obstacles_,
            .any_link = goal_ && !links_.empty(),
            .body = strict_.body};
}

/// Height and climb each take a share of the distance between them, since a bake needs the climb to be the smaller.
Leeway Inquiry::relaxed(double radius_share, double more_slope, double height_share, double climb_share) const {
    Leeway leeway = open();
    BodySize& body = leeway.body;
    body.radius *= 1 - radius_share;
    if (scene() == nullptr) {
        return leeway;
    }
    // Only links can make a dropped island part of a route.
    leeway.any_island = !goal_ || !links_.empty();
    if (mesh_->space() != Space::flat) {
        const double between = body.height - body.climb;
        body.slope = std::min(body.slope + more_slope, steepest_slope);
        body.height -= between * height_share;
        // A spot counts as walkable within a step of the ground, so more climb would pass one that is in the air.
        body.climb += goal_ ? between * climb_share : 0;
    }
    return leeway;
}

Array<Rule> Inquiry::rules_relaxed_by(const Leeway& leeway) const {
    Array<Rule> rules(all_rules.begin(), all_rules.end());
    std::erase_if(rules, [&](Rule rule) { return leeway.agrees(rule, strict_); });
    return rules;
}

std::optional<Remedy> Inquiry::relax_one(const Leeway& limit, Rule first) {
    for (const Rule rule : rules_relaxed_by(limit)) {
        if (const Leeway leeway = strict_.with(rule, limit); rule >= first && passes(leeway)) {
            return Remedy{leeway, {rule}};
        }
    }
    return std::nullopt;
}

std::optional<Remedy> Inquiry::relax_several(const Leeway& limit) {
    const Array<Rule> rules = rules_relaxed_by(limit);
    if (rules.size() < 2 || !passes(limit)) {
        return std::nullopt;
    }
    Remedy remedy = {limit, {}};
    for (std::size_t index = rules.size(); index-- > 0;) {
        if (const Leeway stricter = remedy.leeway.with(rules[index], strict_); passes(stricter)) {
            remedy.leeway = stricter;
        } else {
            remedy.rules.insert(remedy.rules.begin(), rules[index]);
        }
    }
    return remedy.rules.empty() ? std::nullopt : std::optional(remedy);
}

std::optional<Remedy> Inquiry::find_remedy() {
    // Near misses come first: a step that is a little too high is a better answer than a crack in the wall.
    const Leeway mild = relaxed(0.5, 10, 0.3, 0.15);
    std::optional<Remedy> remedy = relax_one(mild, Rule::areas);
    if (!remedy) {
        remedy = relax_several(mild);
    }
    if (!remedy) {
        remedy = relax_one(relaxed(1, steepest_slope, 0.98, 0.98), Rule::radius);
    }
    return remedy ? remedy : relax_several(relaxed(1, steepest_slope, 0.5, 0.45));
}

Threshold Inquiry::find_threshold(Rule rule, const Leeway& passing) {
    Threshold threshold = {passing, passing.with(rule, strict_)};
    for (int round = 0; round < bisections; ++round) {
        Leeway middle = passing;
        middle.body.*member_for(rule) = (threshold.passing.figure(rule) + threshold.failing.figure(rule)) / 2;
        (passes(middle) ? threshold.passing : threshold.failing) = middle;
    }
    return threshold;
}

ObstacleId Inquiry::find_obstacle(const Leeway& passing, Vec3 place) {
    Array<ObstacleId> by_distance = obstacles_;
    std::ranges::sort(by_distance, {},
                      [&](ObstacleId id) { return std::pair(length(def_of(*mesh_, id).position - place), id.index); });
    // The last of the fewest that must go is needed, whatever the others do.
    std::size_t too_few = 0;
    std::size_t enough = by_distance.size();
    while (enough - too_few > 1) {
        Leeway leeway = passing;
        leeway.removed = std::span(by_distance).first((too_few + enough) / 2);
        (passes(leeway) ? enough : too_few) = leeway.removed.size();
    }
    return by_distance[enough - 1];
}

}  // namespace byway::detail
