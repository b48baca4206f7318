#include "byway/spots.hpp"

#include "core/error.hpp"
#include "core/float_mode.hpp"
#include "core/memory.hpp"
#include "tasks/points.hpp"

namespace byway {

using namespace detail;

namespace {

constexpr int most_candidates = 1 << 20;

/// How many spots a grid has to each side of its centre. The slack is for widths such as 0.3 with a spacing of 0.1.
double reach_of(const SpotGrid& grid) { return std::floor(grid.half_width / grid.spacing + 1e-9); }

bool is_usable_point(std::optional<Vec3> point, Space space) {
    return is_measurable(in_space(point.value_or(Vec3{}), space));
}

Result<> check_donut(const SpotDonut& donut, Space space) {
    if (!is_amount(donut.inner_radius) || !is_amount(donut.outer_radius) || donut.inner_radius > donut.outer_radius) {
        return invalid("the donut needs 0 <= inner_radius <= outer_radius, but has ", donut.inner_radius, " and ",
                       donut.outer_radius);
    }
    if (donut.rings < 1 || donut.points < 1) {
        return invalid("the donut needs 1 or more rings and points, but has ", donut.rings, " and ", donut.points);
    }
    return is_usable_point(donut.center, space) ? Result<>() : invalid("the donut's center is not finite");
}

Result<> check_grid(const SpotGrid& grid, Space space) {
    if (!is_amount(grid.half_width)) {
        return invalid("the grid's half_width must be finite and 0 or more, but is ", grid.half_width);
    }
    if (!is_amount(grid.spacing) || grid.spacing == 0) {
        return invalid("the grid's spacing must be finite and above 0, but is ", grid.spacing);
    }
    return is_usable_point(grid.center, space) ? Result<>() : invalid("the grid's center is not finite");
}

Result<> check_candidates(const SpotDef& def, Space space) {
    auto count = static_cast<double>(def.points.size());
    if (def.donut) {
        if (Result<> checked = check_donut(*def.donut, space); !checked) {
            return checked;
        }
        count += static_cast<double>(def.donut->rings) * def.donut->points;
    }
    if (def.grid) {
        if (Result<> checked = check_grid(*def.grid, space); !checked) {
            return checked;
        }
        const double side = 2 * reach_of(*def.grid) + 1;
        count += side * side;
    }
    if (count > most_candidates) {
        return failure(ErrorCode::too_large, "the query has ", count, " candidates, and the limit is ",
                       most_candidates);
    }
    for (std::size_t index = 0; index < def.points.size(); ++index) {
        if (!is_usable_point(def.points[index], space)) {
            return invalid("points[", index, "] is not finite");
        }
    }
    return {};
}

/// Empty if nothing is wrong.
std::string_view fault_of(const SpotTest& test, Space space, bool has_map) {
    if (test.measure > SpotMeasure::custom) {
        return "has an unknown measure";
    }
    if ((test.measure == SpotMeasure::custom) != (test.function != nullptr)) {
        return "must have a function if its measure is custom, and only then";
    }
    if (test.to && test.measure != SpotMeasure::distance) {
        return "has a `to`, which only a straight distance can use";
    }
    if (test.measure == SpotMeasure::path_distance && !has_map) {
        return "tests path distance, but the query was given no PathCosts";
    }
    return is_usable_point(test.to, space) ? "" : "measures to a point that is not finite";
}

Result<> check_tests(const SpotDef& def, Space space, bool has_map) {
    for (std::size_t index = 0; index < def.filters.size(); ++index) {
        const SpotFilter& filter = def.filters[index];
        if (const std::string_view fault = fault_of(filter.test, space, has_map); !fault.empty()) {
            return invalid("filters[", index, "] ", fault);
        }
        const bool is_in_order = filter.at_least.value_or(-infinity) <= filter.at_most.value_or(infinity);
        if (!is_in_order) {
            return invalid("filters[", index, "] needs numbers with at_least <= at_most");
        }
    }
    for (std::size_t index = 0; index < def.scores.size(); ++index) {
        const SpotScore& score = def.scores[index];
        if (const std::string_view fault = fault_of(score.test, space, has_map); !fault.empty()) {
            return invalid("scores[", index, "] ", fault);
        }
        if (!is_amount(score.weight)) {
            return invalid("scores[", index, "] needs a finite weight of 0 or more, but has ", score.weight);
        }
    }
    return {};
}

Result<> check(const SpotDef& def, Space space, const PathCosts* map) {
    if (!is_usable_point(def.from, space)) {
        return invalid("from is not finite");
    }
    if (const double range = def.snap_range.value_or(0); std::isnan(range) || range < 0) {
        return invalid("snap_range must be 0 or more, but is ", range);
    }
    if (Result<> checked = check_candidates(def, space); !checked) {
        return checked;
    }
    if (Result<> checked = check_tests(def, space, map != nullptr); !checked) {
        return checked;
    }
    return map != nullptr ? map->validate() : Result<>();
}

struct Candidate : FoundSpot {
    /// To the test in hand.
    double answer = 0;
    std::uint32_t unanswered_scores = 0;
};

bool ranks_before(const Candidate& a, const Candidate& b) {
    if (a.score != b.score) {
        return a.score > b.score;
    }
    return std::pair(a.unanswered_scores, a.index) < std::pair(b.unanswered_scores, b.index);
}

}  // namespace

struct detail::SpotQueryData {
    Array<FoundSpot> found;
    PathReason reason = PathReason::none;

    // These mean something only during a call.
    const PathCosts* map = nullptr;
    Space space = Space::y_up;
    Vec3 from;
    bool has_path_distances = false;
    Array<Candidate> candidates;
    Array<Vec3> goals;
    Array<double> costs;

    void add(Vec3 position) {
        Candidate candidate;
        candidate.position = in_space(position, space);
        candidate.index = count_of(candidates);
        candidates.push_back(candidate);
    }

    void add_beside(std::optional<Vec3> center, Vec2 offset) {
        add(center.value_or(from) + swap_up({offset.x, offset.y, 0}, space));
    }

    void add_donut(const SpotDonut& donut) {
        for (int ring = 0; ring < donut.rings; ++ring) {
            const double share = donut.rings > 1 ? static_cast<double>(ring) / (donut.rings - 1) : 1;
            const double radius = donut.inner_radius * (1 - share) + donut.outer_radius * share;
            for (int point = 0; point < donut.points; ++point) {
                add_beside(donut.center, direction(360.0 * point / donut.points) * radius);
            }
        }
    }

    void add_grid(const SpotGrid& grid) {
        const auto reach = static_cast<int>(reach_of(grid));
        for (int row = -reach; row <= reach; ++row) {
            for (int column = -reach; column <= reach; ++column) {
                add_beside(grid.center, {column * grid.spacing, row * grid.spacing});
            }
        }
    }

    void generate(const SpotDef& def) {
        candidates.clear();
        if (def.donut) {
            add_donut(*def.donut);
        }
        if (def.grid) {
            add_grid(*def.grid);
        }
        for (const Vec3 point : def.points) {
            add(point);
        }
    }

    void place(std::optional<double> range) {
        for (Candidate& candidate : candidates) {
            candidate.position = map->place(from, candidate.position, range).value_or(Vec3{infinity, 0, 0});
        }
        const auto dropped = std::erase_if(candidates, [](const Candidate& spot) { return !is_finite(spot.position); });
        if (dropped != 0 && candidates.empty()) {
            reason = PathReason::goal_off_map;
        }
    }

    void ask_path_distances() {
        if (std::exchange(has_path_distances, true) || candidates.empty()) {
            return;
        }
        goals.clear();
        for (const Candidate& candidate : candidates) {
            goals.push_back(candidate.position);
        }
        costs.assign(goals.size(), infinity);
        reason = map->find_costs(from, goals, costs);
        for (std::size_t i = 0; i < costs.size() && reason == PathReason::none; ++i) {
            candidates[i].path_distance = std::isfinite(costs[i]) ? std::optional(costs[i]) : std::nullopt;
        }
    }

    void answer(const SpotTest& test) {
        if (test.measure == SpotMeasure::path_distance) {
            ask_path_distances();
        }
        const Vec3 to = in_space(test.to.value_or(from), space);
        for (Candidate& candidate : candidates) {
            if (test.measure == SpotMeasure::distance) {
                candidate.answer = length(candidate.position - to);
            } else if (test.measure == SpotMeasure::path_distance) {
                candidate.answer = candidate.path_distance.value_or(infinity);
            } else {
                candidate.answer = test.function(candidate.position, test.user);
            }
        }
    }

    void apply(const SpotFilter& filter) {
        answer(filter.test);
        std::erase_if(candidates, [&](const Candidate& candidate) {
            return !std::isfinite(candidate.answer) || candidate.answer < filter.at_least.value_or(-infinity) ||
                   candidate.answer > filter.at_most.value_or(infinity);
        });
    }

    void apply(const SpotScore& score) {
        answer(score.test);
        // Halved, so that the difference of any two is finite.
        const double sign = score.prefer == Prefer::higher ? 0.5 : -0.5;
        double worst = infinity;
        double best = -infinity;
        for (const Candidate& candidate : candidates) {
            if (std::isfinite(candidate.answer)) {
                worst = std::min(worst, sign * candidate.answer);
                best = std::max(best, sign * candidate.answer);
            }
        }
        for (Candidate& candidate : candidates) {
            if (std::isfinite(candidate.answer)) {
                candidate.score +=
                    score.weight * (best > worst ? (sign * candidate.answer - worst) / (best - worst) : 1);
            } else {
                ++candidate.unanswered_scores;
            }
        }
    }

    void run(const SpotDef& def) {
        from = in_space(def.from, space);
        has_path_distances = false;
        generate(def);
        if (map != nullptr) {
            place(def.snap_range);
        }
        for (const SpotFilter& filter : def.filters) {
            apply(filter);
        }
        for (const SpotScore& score : def.scores) {
            apply(score);
        }
        std::ranges::sort(candidates, ranks_before);
        found.assign(candidates.begin(), candidates.end());
    }
};

SpotQuery::SpotQuery(SpotQuery&& other) noexcept
    : allocator_(other.allocator_), data_(std::exchange(other.data_, nullptr)) {}

SpotQuery& SpotQuery::operator=(SpotQuery&& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(data_, other.data_);
    return *this;
}

SpotQuery::~SpotQuery() { destroy(allocator_, data_); }

Result<> SpotQuery::find(const SpotDef& def, const PathCosts& map) { return run(def, &map); }
Result<> SpotQuery::find(const SpotDef& def) { return run(def, nullptr); }

Result<> SpotQuery::run(const SpotDef& def, const PathCosts* map) {
    const FloatModeScope mode;
    if (data_ == nullptr) {
        data_ = create<SpotQueryData>(allocator_);
    }
    data_->found.clear();
    data_->reason = PathReason::none;
    data_->map = map;
    data_->space = map != nullptr ? map->space() : def.space;
    Result<> checked = check(def, data_->space, map);
    if (checked) {
        data_->run(def);
    }
    return checked;
}

std::optional<Vec3> SpotQuery::best() const {
    return spots().empty() ? std::nullopt : std::optional(spots().front().position);
}

std::span<const FoundSpot> SpotQuery::spots() const {
    return data_ != nullptr ? data_->found : std::span<const FoundSpot>();
}

PathReason SpotQuery::reason() const { return data_ != nullptr ? data_->reason : PathReason::none; }

}  // namespace byway
