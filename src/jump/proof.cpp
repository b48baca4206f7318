#include "jump/proof.hpp"

namespace byway::detail::jump {
namespace {

/// A link is left out if walking to and from another takes at most this many seconds longer.
constexpr double time_worth_a_link = 0.15;
/// What each change of input counts, in seconds, in choosing between links.
constexpr double press_penalty = 0.08;

struct Flight {
    Place landing = {};
    std::uint32_t ticks = 0;
    /// The sum of its heights. Two flights with the same one met the same floors and ceilings at the same times.
    double profile = 0;
};

/// Replays one candidate's inputs from many take-offs.
class Proof {
  public:
    Proof(Trial& trial, const Candidate& candidate, std::span<const JumpPress> presses)
        : trial_(trial), chart_(trial.chart()), build_(chart_.build), candidate_(candidate), presses_(presses) {}

    std::optional<Link> prove() {
        const std::optional<Flight> middle = fly_all(candidate_.take_off);
        if (!middle) {
            return std::nullopt;
        }
        middle_ = *middle;
        const std::optional<Limit> low = find_limit(-1);
        const std::optional<Limit> high = low ? find_limit(1) : std::nullopt;
        if (!low || !high) {
            return std::nullopt;
        }
        // Where there is room, it keeps well clear of the edges, which also looks better.
        const double room = (high->along - low->along) / (low->is_edge && high->is_edge ? 2 : 1);
        const double inset = std::min(build_.body.width / 2, room);
        const double first = low->along + (low->is_edge ? inset : 0);
        return make_link(first, std::max(first, high->along - (high->is_edge ? inset : 0)));
    }

  private:
    struct Limit {
        double along = 0;
        /// Whether a take-off beyond it and the margin fails.
        bool is_edge = false;
    };

    std::optional<Flight> fly(double take_off, double nudge) {
        std::optional<Runner> runner = trial_.start(take_off, candidate_.speed);
        Playback playback(presses_);
        Flight flight;
        bool is_nudge_due = true;
        for (; runner && runner->fate == Fate::going && flight.ticks < 2 * candidate_.ticks + 30; ++flight.ticks) {
            const bool was_rising = runner->state.velocity.y > 0;
            trial_.tick(*runner, playback.next());
            Vec3& at = runner->state.position;
            if (nudge != 0 && runner->has_left && runner->fate == Fate::going) {
                // A ceiling undoes the nudge, so it is given again as soon as there is room.
                is_nudge_due = is_nudge_due || (was_rising && runner->state.velocity.y == 0 &&
                                                !trial_.physics().is_free({at.x, at.y + 4 * build_.skin}));
                if (is_nudge_due && trial_.physics().is_free({at.x, at.y + nudge})) {
                    at.y += nudge;
                    is_nudge_due = false;
                }
            }
            flight.profile += at.y;
        }
        if (!runner || runner->fate != Fate::arrived || !is_same_floor(chart_, runner->landing, candidate_.landing) ||
            !has_footing(*runner)) {
            return std::nullopt;
        }
        flight.landing = runner->landing;
        return flight;
    }

    bool has_footing(const Runner& runner) const {
        const auto is_ledge_at = [&](double distance) {
            return chart_.walk(runner.landing, distance).end == End::ledge;
        };
        if (is_ledge_at(build_.footing()) || is_ledge_at(-build_.footing())) {
            return false;
        }
        if (!build_.has_inertia() || runner.state.is_on_ladder) {
            return true;
        }
        const double speed = runner.state.velocity.x;
        const End end = chart_.walk(runner.landing, std::copysign(build_.run_up(speed), speed)).end;
        return end == End::joined || end == End::wall;
    }

    /// As it is, and a little higher and lower, so that no link rests on how a game rounds.
    std::optional<Flight> fly_all(double take_off) {
        const std::optional<Flight> higher = fly(take_off, build_.nudge());
        const std::optional<Flight> lower = higher ? fly(take_off, -build_.nudge()) : std::nullopt;
        std::optional<Flight> plain = lower ? fly(take_off, 0) : std::nullopt;
        if (plain) {
            plain->profile += higher->profile + lower->profile;
        }
        return plain;
    }

    /// Moves the take-off one way while it lands. Between two flights with the same profile that are less than a width
    /// apart, any other stays inside the room that they swept. Elsewhere it goes in short strides.
    std::optional<Limit> find_limit(double sign) {
        const Span& span = trial_.span();
        const double shortest = build_.margin / 4;
        const double to_end = sign < 0 ? candidate_.take_off - span.low() : span.high() - candidate_.take_off;
        const double most = to_end + build_.margin;
        double gone = 0;
        double stride = build_.margin;
        double profile = middle_.profile;
        bool is_edge = false;
        while (gone < most && !is_edge) {
            const double next = std::min(gone + stride, gone < build_.margin ? build_.margin : most);
            const std::optional<Flight> flight = fly_all(candidate_.take_off + sign * next);
            const bool is_alike = flight && std::abs(flight->profile - profile) <= build_.skin;
            if (!is_alike && next - gone > shortest * 1.01 && (flight || gone >= build_.margin)) {
                stride = std::max((next - gone) / 2, shortest);
                continue;
            }
            if (flight && next > build_.margin && takes_other_time(*flight)) {
                break;
            }
            is_edge = !flight || (!is_alike && !lands_between({candidate_.take_off + sign * gone, profile},
                                                              {candidate_.take_off + sign * next, flight->profile}));
            if (!is_edge) {
                gone = next;
                profile = flight->profile;
                stride = is_alike ? std::min(2 * stride, 0.9 * build_.body.width) : shortest;
            }
        }
        if (gone < build_.margin) {
            return std::nullopt;
        }
        return Limit{std::clamp(candidate_.take_off + sign * (gone - build_.margin), span.low(), span.high()), is_edge};
    }

    /// Where one kind of flight turns into another, a third may lie between them, such as one that clips a corner. Each
    /// is a take-off and its profile.
    bool lands_between(std::pair<double, double> first, std::pair<double, double> last) {
        while (std::abs(last.first - first.first) > build_.skin) {
            const double middle = (first.first + last.first) / 2;
            const std::optional<Flight> flight = fly_all(middle);
            const auto is_like = [&](double profile) { return std::abs(flight->profile - profile) <= build_.skin; };
            // From a slope, no two flights are alike.
            if (!flight || (!is_like(first.second) && !is_like(last.second))) {
                return flight.has_value();
            }
            (is_like(first.second) ? first : last).first = middle;
        }
        return true;
    }

    /// A link has one time for its whole interval.
    [[nodiscard]] bool takes_other_time(const Flight& flight) const {
        const double more = std::abs(static_cast<double>(flight.ticks) - middle_.ticks) * build_.tick;
        return more > time_worth_a_link / 2;
    }

    std::optional<Link> make_link(double low, double high) {
        const std::optional<Flight> first = fly(low, 0);
        const std::optional<Flight> last = fly(high, 0);
        if (!first || !last) {
            return std::nullopt;
        }
        return Link{.kind = kind(first->landing),
                    .take_off = {low, high},
                    .landing = {chart_.point(first->landing), chart_.point(last->landing)},
                    .lands_on_ladder = chart_[first->landing.span].is_ladder,
                    .speed = candidate_.speed,
                    .ticks = std::max(first->ticks, last->ticks),
                    .target = first->landing};
    }

    Leg kind(Place landing) {
        const JumpInput& first = presses_.front().input;
        if (std::ranges::any_of(presses_, [](const JumpPress& press) { return press.input.jump; })) {
            return Leg::jump;
        }
        if (first.drop || first.climb != 0) {
            return first.drop ? Leg::drop : Leg::climb;
        }
        const double down = trial_.span().point(candidate_.take_off).y - chart_.point(landing).y;
        return down > 0 ? Leg::fall : Leg::walk;
    }

    Trial& trial_;
    const Chart& chart_;
    const Build& build_;
    const Candidate& candidate_;
    std::span<const JumpPress> presses_;
    Flight middle_ = {};
};

double seconds_of(const Chart& chart, const Span& span, const Candidate& candidate) {
    return chart.seconds(span, {.lands_on_ladder = chart[candidate.landing.span].is_ladder,
                                .speed = candidate.speed,
                                .ticks = candidate.ticks});
}

bool is_served(const Chart& chart, const Span& span, const Candidate& candidate) {
    const double limit = seconds_of(chart, span, candidate) + time_worth_a_link;
    return std::ranges::any_of(span.links, [&](const Link& link) {
        if (link.lands_on_ladder != chart[candidate.landing.span].is_ladder) {
            return false;
        }
        const double take_off = std::clamp(candidate.take_off, link.take_off[0], link.take_off[1]);
        const double so_far =
            std::abs(take_off - candidate.take_off) / chart.speed_on(span) + chart.seconds(span, link);
        return so_far <= limit && so_far + chart.distance(chart.landing(link, take_off), candidate.landing) /
                                               chart.speed_on(chart[link.target.span]) <=
                                      limit;
    });
}

/// A link's interval is drawn in from its edges, so it may turn out to be much like one that is there.
bool is_served(const Chart& chart, const Span& span, const Link& link) {
    return std::ranges::all_of(link.take_off, [&](double take_off) {
        return is_served(chart, span, Candidate{take_off, link.speed, chart.landing(link, take_off), link.ticks});
    });
}

/// Quick and simple ones come first. Ground that is covered in the air need not be walked, so half of that is credited.
Array<std::pair<double, std::uint32_t>> rank(const Chart& chart, const Span& span, const Array<Candidate>& candidates) {
    Array<std::pair<double, std::uint32_t>> order;
    order.reserve(candidates.size());
    for (const Candidate& candidate : candidates) {
        const double covered = std::abs(chart.point(candidate.landing).x - span.point(candidate.take_off).x);
        const double merit = seconds_of(chart, span, candidate) + press_penalty * candidate.press_count -
                             covered / chart.build.body.run_speed / 2;
        order.emplace_back(merit, count_of(order));
    }
    std::ranges::sort(order);
    return order;
}

}  // namespace

void search_span(Chart& chart, SpanRef ref, Explorer& explorer) {
    Trial trial(chart, ref);
    explorer.explore(trial);
    Span& span = chart[ref];
    span.links.clear();
    span.presses.clear();
    for (const auto& [merit, index] : rank(chart, span, explorer.candidates)) {
        const Candidate& candidate = explorer.candidates[index];
        const auto presses = std::span(explorer.presses).subspan(candidate.first_press, candidate.press_count);
        std::optional<Link> link =
            is_served(chart, span, candidate) ? std::nullopt : Proof(trial, candidate, presses).prove();
        if (link && !is_served(chart, span, *link)) {
            link->first_press = count_of(span.presses);
            link->press_count = candidate.press_count;
            span.presses.insert(span.presses.end(), presses.begin(), presses.end());
            span.links.push_back(*link);
        }
    }
    // The explorer notes where it is only now and then, and a proof starts from places between its own.
    const Build& build = chart.build;
    const double spare = build.body.width + 2 * (build.stride() + build.margin);
    const double run_up = build.has_inertia() ? build.run_up(build.body.run_speed) : 0;
    span.touched = explorer.touched.grown(spare + run_up, spare + build.body.height);
    span.is_searched = true;
}

}  // namespace byway::detail::jump
