#include "mesh/way.hpp"

#include "mesh/ray.hpp"

namespace byway::detail {
namespace {

bool bends(Vec2 before, Vec2 corner, Vec2 after) {
    const Vec2 gap = corner - nearest_on_segment(corner, before, after);
    return dot(gap, gap) > least_bend * least_bend;
}

bool carries_on(const Stretch& open, const Tile& tile, const Tile::Polygon& polygon, double rate) {
    return open.tile == &tile && open.polygon->layer == polygon.layer && open.rate == rate;
}

double cost_of(std::span<const Stretch> stretches) {
    double cost = 0;
    for (const Stretch& stretch : stretches) {
        cost += length(stretch.to - stretch.from) * stretch.rate;
    }
    return cost;
}

/// A stretch's polygon holds its start. For its end, only the layer and so the height are right.
Spot spot_on(const Stretch& stretch, Vec2 point) {
    return Spot::on(*stretch.tile, static_cast<std::uint32_t>(stretch.polygon - stretch.tile->polygons.data()), point);
}

}  // namespace

double Way::cost(const Terms& terms) const {
    double cost = cost_of(stretches_);
    for (const Stretch& stretch : stretches_) {
        cost += stretch.arrives_by != nullptr ? terms.price(*stretch.arrives_by) : 0;
    }
    return cost;
}

void Way::add(const Field& field, const Leg& leg) {
    const Visits& visits = field.visits;
    const bool is_new = stretches_.empty() || leg.arrives_by != nullptr;
    const bool turns = is_new || bends(last_turn_, leg.from, leg.to);
    last_turn_ = turns ? leg.from : last_turn_;
    double share = 0;
    Vec2 origin;
    for (std::size_t i = 0; i < leg.edges.size(); ++i) {
        const EdgeRef edge = leg.edges[i];
        const Tile::Polygon& polygon = visits.polygon(edge);
        const double rate = field.terms.rate(visits.tile(edge), polygon);
        if (i > 0) {
            if (carries_on(stretches_.back(), visits.tile(edge), polygon, rate)) {
                continue;
            }
            share = std::clamp(reach_of(leg.from, leg.to - leg.from, visits.from(edge), visits.to(edge)), share, 1.0);
        }
        const Vec2 at = leg.from + (leg.to - leg.from) * share;
        if (i > 0) {
            stretches_.back().to = at - origin;
        }
        origin = visits[edge.visit].origin;
        stretches_.push_back({&visits.tile(edge), &polygon, at - origin, leg.to - origin, rate, turns && i == 0,
                              leg.is_loose && !is_new, i == 0 ? leg.arrives_by : nullptr});
    }
}

/// Appends the stretches of a straight walk. Returns false, having appended some, unless it arrives.
bool Way::cast(const Terms& terms, const Spot& from, const Spot& to, Array<Stretch>& stretches) {
    const Layout& layout = terms.layout();
    Ray ray(terms.ground(), *from.tile, from.polygon, from.at, to.at + layout.origin_of(to.tile->key - from.tile->key));
    stretches.push_back({from.tile, &from.in(), from.at, ray.end(), terms.rate(*from.tile, from.in()), true});
    while (ray.advance()) {
        const Tile::Polygon& polygon = ray.tile().polygons[ray.polygon()];
        const double rate = terms.rate(ray.tile(), polygon);
        if (rate == infinity) {
            return false;
        }
        if (Stretch& open = stretches.back(); !carries_on(open, ray.tile(), polygon, rate)) {
            open.to = ray.at() + layout.origin_of(ray.tile().key - open.tile->key);
            stretches.push_back({&ray.tile(), &polygon, ray.at(), ray.end(), rate});
        }
    }
    return ray.wall() == none &&
           std::abs(Spot::on(ray.tile(), ray.polygon(), ray.end()).height - to.height) <= layout.climb;
}

bool Way::try_straight(const Terms& terms, const Spot& start, const Spot& goal) {
    stretches_.clear();
    if (!cast(terms, start, goal, stretches_)) {
        return false;
    }
    // The sums of a ray round, and the goal must come out as it went in.
    Stretch& last = stretches_.back();
    last.to = goal.at + terms.layout().origin_of(goal.tile->key - last.tile->key);
    return true;
}

Way::Line Way::line_at(std::size_t first) const {
    std::size_t end = first + 1;
    while (end < stretches_.size() && !stretches_[end].turns) {
        ++end;
    }
    return std::span(stretches_).subspan(first, end - first);
}

void Way::polish(const Terms& terms) {
    if (std::ranges::any_of(stretches_, &Stretch::is_loose)) {
        straighten(terms);
    }
    if (terms.net().docks.empty()) {
        return;
    }
    for (std::size_t before = 0; before < stretches_.size(); before += line_at(before).size()) {
        const std::size_t after = before + line_at(before).size();
        if (after < stretches_.size() && stretches_[after].arrives_by != nullptr) {
            slide_link(terms, before, after);
        }
    }
}

void Way::straighten(const Terms& terms) {
    polished_.clear();
    std::size_t last_line = 0;
    for (std::size_t first = 0; first < stretches_.size();) {
        const Line line = line_at(first);
        first += line.size();
        trial_.clear();
        if (line[0].is_loose) {
            const Stretch start = polished_[last_line];
            if (cast(terms, spot_on(start, start.from), spot_on(line.back(), line.back().to), trial_) &&
                cost_of(trial_) <= cost_of(std::span(polished_).subspan(last_line)) + cost_of(line) + least_bend) {
                trial_[0].arrives_by = start.arrives_by;
                polished_.resize(last_line);
                polished_.insert(polished_.end(), trial_.begin(), trial_.end());
                continue;
            }
        }
        last_line = polished_.size();
        polished_.insert(polished_.end(), line.begin(), line.end());
    }
    stretches_.swap(polished_);
}

/// The lines at these two places come to a link and leave it. The search has taken the best of its lanes, and the best
/// crossing is within one lane of that.
void Way::slide_link(const Terms& terms, std::size_t before, std::size_t after) {
    const Dock& dock = *stretches_[after].arrives_by;
    const Vec2 half_width = terms.mesh().links.at(dock.link)->half_width;
    const Array<Lane>& lanes = terms.net().attachments.find(slot_key(dock.link))->lanes;
    if (lanes.size() == 1) {
        return;
    }
    const Line coming = line_at(before);
    const Line leaving = line_at(after);
    const Spot first = spot_on(coming[0], coming[0].from);
    const Spot last = spot_on(leaving.back(), leaving.back().to);
    std::array<Spot, 2> ends = {Spot::on(*terms.net().tiles.find(dock.key), dock.polygon, dock.at),
                                Spot::on(*terms.net().tiles.find(dock.far_key), dock.far_polygon, dock.far_at)};

    // With the link's span taken out, the best way is a straight line, or one that is mirrored in the link's ends.
    const Layout& layout = terms.layout();
    const Vec2 back = plan(first.position(layout) - ends[0].position(layout));
    const Vec2 ahead = plan(last.position(layout) - ends[1].position(layout));
    const double depth_back = std::abs(cross(half_width, back));
    const double depths = depth_back + std::abs(cross(half_width, ahead));
    const Vec2 best = back + (ahead - back) * (depths > 0 ? depth_back / depths : 0);
    const double side = lanes[dock.way_in / 2].side;
    const double lane_width = lanes[1].side - lanes[0].side;
    const double slide = std::clamp(dot(best, half_width) / dot(half_width, half_width),
                                    std::max(-lane_width, -1 - side), std::min(lane_width, 1 - side));
    for (Spot& end : ends) {
        Ray ray(terms.ground(), *end.tile, end.polygon, end.at, end.at + half_width * slide);
        while (ray.advance()) {
        }
        if (ray.wall() != none) {
            return;
        }
        end = Spot::on(ray.tile(), ray.polygon(), ray.end());
    }

    trial_.clear();
    const bool comes = cast(terms, first, ends[0], trial_);
    const std::size_t landing = trial_.size();
    if (comes && cast(terms, ends[1], last, trial_) && cost_of(trial_) < cost_of(coming) + cost_of(leaving)) {
        trial_[0].arrives_by = coming[0].arrives_by;
        trial_[landing].arrives_by = &dock;
        const auto begin = stretches_.begin() + static_cast<std::ptrdiff_t>(before);
        const auto place = stretches_.erase(begin, begin + std::ssize(coming) + std::ssize(leaving));
        stretches_.insert(place, trial_.begin(), trial_.end());
    }
}

}  // namespace byway::detail
