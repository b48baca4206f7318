#include "jump/trial.hpp"

namespace byway::detail::jump {

Trial::Trial(const Chart& chart, SpanRef source) : chart_(chart), source_(source), physics_(chart) {
    const double reach = span().is_ladder ? chart.build.max_fall : chart.build.furthest_flight();
    own_floor_.push_back(source);
    for (const std::size_t side : {0, 1}) {
        for (SpanRef at = span().next[side]; at; at = chart[at].next[side]) {
            if (chart[at].high() < span().low() - reach || chart[at].low() > span().high() + reach) {
                break;
            }
            own_floor_.push_back(at);
        }
    }
}

std::optional<Runner> Trial::start(double take_off, double speed) const {
    const Build& build = chart_.build;
    const Place from = {source_, std::clamp(take_off, span().low(), span().high())};
    const auto [place, end] = chart_.walk(from, take_off - from.along);
    // A span stops the margin short of a hazard.
    const bool is_beside_hazard = end == End::hazard && std::abs(take_off - place.along) <= build.margin;
    if (end == End::ledge || (end == End::hazard && !is_beside_hazard)) {
        return std::nullopt;
    }
    if (speed != 0 &&
        (end == End::wall || chart_.walk(place, std::copysign(build.run_up(speed), -speed)).end != End::joined)) {
        return std::nullopt;
    }
    return Runner{poised(chart_[place.span].point(is_beside_hazard ? take_off : place.along), span().is_ladder, speed)};
}

void Trial::tick(Runner& runner, const JumpInput& input) {
    physics_.tick(runner.state, input);
    if (runner.state.is_hurt || physics_.has_scraped()) {
        runner.fate = Fate::failed;
        return;
    }
    if (!is_held(runner.state)) {
        runner.has_left = true;
        return;
    }
    const std::optional<Place> place = chart_.locate(plan(runner.state.position), runner.state.is_on_ladder);
    if (place && std::ranges::find(own_floor_, place->span) == own_floor_.end()) {
        runner.fate = Fate::arrived;
        runner.landing = *place;
    } else if (runner.has_left) {
        runner.fate = Fate::failed;
    }
}

}  // namespace byway::detail::jump
