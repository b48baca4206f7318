#include "crowd/piles.hpp"

namespace byway::detail {
namespace {

/// A pile's disc is this many times as wide as one that its agents would fill with no gaps.
constexpr double pile_spread = 1.33;

}  // namespace

void Pile::add(Vec2 at, double radius, bool is_resting) {
    first_ = count_ == 0 ? at : first_;
    const Vec2 offset = at - first_;
    count_ += 1;
    size_ += radius * radius;
    resting_size_ += is_resting ? radius * radius : 0;
    sum_ = sum_ + offset;
    xx_ += offset.x * offset.x;
    xy_ += offset.x * offset.y;
    yy_ += offset.y * offset.y;
}

double Pile::radius() const { return pile_spread * std::sqrt(size_); }

double Pile::resting_radius(double newcomer) const {
    return resting_size_ > 0 ? pile_spread * std::sqrt(resting_size_ + newcomer * newcomer) : 0;
}

Vec2 Pile::place_for(Vec2 at) const {
    // The covariance of their bodies, which is never singular.
    const Vec2 mean = sum_ * (1 / count_);
    const double own = size_ / count_ / 4;
    const double xx = std::max(xx_ / count_ - mean.x * mean.x, 0.0) + own;
    const double xy = xy_ / count_ - mean.x * mean.y;
    const double yy = std::max(yy_ / count_ - mean.y * mean.y, 0.0) + own;
    // Its inverse square root, in closed form, makes their spread 1 each way. That of a disc is half its radius.
    const double root = std::sqrt(std::max(xx * yy - xy * xy, own * own));
    const double scale = radius() / 2 / (root * std::sqrt(xx + yy + 2 * root));
    const Vec2 offset = at - first_ - mean;
    const Vec2 place = {(yy + root) * offset.x - xy * offset.y, (xx + root) * offset.y - xy * offset.x};
    return no_longer_than(place * scale, 0.92 * radius());
}

void Piles::clear(std::size_t agents) {
    indices_.clear();
    entries_.clear();
    // Large crowds seldom have a goal each in sight, and would pay for it on every agent.
    constexpr std::size_t most_reserved = 1024;
    indices_.reserve(std::min(agents, most_reserved));
    entries_.reserve(std::min(agents, most_reserved));
    matters_ = false;
}

void Piles::add(const Body& body) {
    const std::uint32_t index = indices_.find_or_add(body.pile, count_of(entries_));
    matters_ = matters_ || body.is_resting || index < entries_.size();
    Entry& entry = index < entries_.size() ? entries_[index] : entries_.emplace_back();
    entry.pile.add(body.at, body.radius, body.is_resting);
    entry.least_reach = std::min(entry.least_reach, body.goal_reach);
    entry.most_reach = std::max(entry.most_reach, body.goal_reach);
}

void Piles::find_inner_piles(std::span<const Body> bodies) {
    if (!matters_ || std::ranges::none_of(entries_, &Entry::is_mixed)) {
        return;
    }
    inner_piles_.assign(entries_.size(), {});
    for (const Body& body : bodies) {
        const std::uint32_t index = body.pile != 0 && body.kind != BodyKind::absent ? indices_.find(body.pile) : none;
        if (index != none && entries_[index].is_inner(body.goal_reach)) {
            inner_piles_[index].add(body.at, body.radius, body.is_resting);
        }
    }
}

Piles::Found Piles::find(std::uint64_t key, float reach) const {
    const std::uint32_t index = matters_ ? indices_.find(key) : none;
    if (index == none) {
        return {empty_, empty_};
    }
    const Entry& entry = entries_[index];
    return {entry.pile, entry.is_mixed() && entry.is_inner(reach) ? inner_piles_[index] : entry.pile};
}

}  // namespace byway::detail
