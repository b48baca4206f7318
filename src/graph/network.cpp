#include "graph/network.hpp"

#include <bit>

#include "core/hash.hpp"

namespace byway::detail {

namespace {

constexpr double by_distance = -1;

/// A class is the exponent of a double and the first four bits of its fraction, counted from 2^-11. Class 0 is all that
/// lies below the next.
constexpr int class_shift = 48;
constexpr std::int64_t first_class = (1023 - 11) * 16;

}  // namespace

std::uint16_t Rates::class_of(double rate) {
    const std::int64_t from_first = (std::bit_cast<std::int64_t>(rate) >> class_shift) - first_class;
    return static_cast<std::uint16_t>(std::clamp<std::int64_t>(from_first, 0, no_class - 1));
}

void Rates::replace(std::uint16_t old_class, std::uint16_t new_class) {
    ++counts_[new_class];
    --counts_[old_class];
    least_ = std::min(least_, new_class);
    while (least_ < no_class && counts_[least_] == 0) {
        ++least_;
    }
}

double Rates::least() const { return least_ == 0 ? 0 : std::bit_cast<double>((first_class + least_) << class_shift); }

std::uint32_t Network::place_for(std::uint32_t from, std::uint32_t to) const {
    const std::span<const Arc> list = arcs(from);
    const auto place = std::ranges::lower_bound(list, id(to), {}, [&](const Arc& other) { return id(other.to); });
    return static_cast<std::uint32_t>(place - list.begin());
}

const Arc* Network::arc(std::uint32_t from, std::uint32_t to) const {
    std::span<const Arc> list = arcs(from);
    // A short list is quicker to scan than its points' ids are to fetch.
    if (list.size() > 32) {
        list = list.subspan(std::min<std::size_t>(place_for(from, to), list.size() - 1), 1);
    }
    const auto found = std::ranges::find(list, to, &Arc::to);
    return found != list.end() ? &*found : nullptr;
}

std::optional<double> Network::given_cost(const Arc& arc) const {
    const double cost = given_costs_[index_of(arc)];
    return cost >= 0 ? std::optional(cost) : std::nullopt;
}

double Network::open_cost(std::uint32_t from, const Arc& arc) const {
    return given_cost(arc).value_or(length(position(arc.to) - position(from))) * facts_[arc.to].weight;
}

Array<std::uint32_t> Network::slots_by_id() const {
    Array<std::uint32_t> slots;
    slots.reserve(point_count_);
    for (std::uint32_t slot = 0; slot < slot_count(); ++slot) {
        if (!facts_[slot].is_removed) {
            slots.push_back(slot);
        }
    }
    std::ranges::sort(slots, {}, [&](std::uint32_t slot) { return id(slot); });
    return slots;
}

std::size_t Network::bytes() const {
    // The table of ids is at most half full of 16-byte entries, and lists those that are used.
    const std::size_t table = capacity() == 0 ? 0 : 16 * std::bit_ceil(2 * capacity()) + 4 * capacity();
    return bytes_held(points_) + bytes_held(facts_) + bytes_held(arcs_) + bytes_held(given_costs_) + table;
}

std::uint64_t Network::point_hash(std::uint32_t slot) const {
    const Vec3& at = position(slot);
    Hasher hasher = {is_enabled(slot) ? 1U : 2U};
    hasher.add(at.x, at.y, at.z, facts_[slot].weight, id(slot));
    return hasher.value;
}

std::uint64_t Network::step_hash(std::uint32_t from, std::uint32_t index) const {
    Hasher hasher = {3};
    hasher.add(given_costs_[index], id(from), id(arcs_[index].to));
    return hasher.value;
}

void Network::price(std::uint32_t from, std::uint32_t index) {
    Arc& step = arcs_[index];
    std::uint16_t rate_class = Rates::no_class;
    step.cost = infinity;
    if (step.leaves && is_enabled(step.to)) {
        step.cost = open_cost(from, step);
        const double distance = length(position(step.to) - position(from));
        if (distance > 0) {
            rate_class = Rates::class_of(given_cost(step) ? step.cost / distance : facts_[step.to].weight);
        }
    }
    rates_.replace(std::exchange(step.rate_class, rate_class), rate_class);
}

void Network::price_steps_into(std::uint32_t slot) {
    for (const Arc& side : arcs(slot)) {
        if (side.arrives) {
            price(side.to, index_of(*arc(side.to, slot)));
        }
    }
}

void SlotsById::add(PointId id, std::uint32_t slot) {
    if (id < low_.size()) {
        low_[static_cast<std::size_t>(id)] = slot;
    } else {
        others_.find_or_add(id, slot);
    }
}

void SlotsById::reserve(std::size_t count) {
    low_.resize(std::max(low_.size(), count), none);
    others_.reserve(count);
}

void SlotsById::reset(std::size_t count) {
    low_.assign(count, none);
    others_.clear();
}

std::uint32_t Network::add(PointId id, Vec3 position, double weight) {
    std::uint32_t slot = slots_.find(id);
    if (slot == none) {
        slot = slot_count();
        slots_.add(id, slot);
        points_.emplace_back();
        facts_.emplace_back();
    }
    points_[slot].position = position;
    facts_[slot] = {.id = id, .weight = weight, .room = facts_[slot].room, .is_removed = false, .is_disabled = false};
    hash_ += point_hash(slot);
    ++point_count_;
    return slot;
}

void Network::remove(std::uint32_t slot) {
    while (!arcs(slot).empty()) {
        const std::uint32_t other = arcs(slot).back().to;
        disconnect(slot, other);
        disconnect(other, slot);
    }
    hash_ -= point_hash(slot);
    facts_[slot].is_removed = true;
    facts_[slot].is_disabled = true;
    --point_count_;
}

void Network::set_position(std::uint32_t slot, Vec3 position) {
    hash_ -= point_hash(slot);
    points_[slot].position = position;
    hash_ += point_hash(slot);
    for (const Arc& side : arcs(slot)) {
        price(slot, index_of(side));
    }
    price_steps_into(slot);
}

void Network::set_terms(std::uint32_t slot, double weight, bool is_disabled) {
    hash_ -= point_hash(slot);
    facts_[slot].weight = weight;
    facts_[slot].is_disabled = is_disabled;
    hash_ += point_hash(slot);
    price_steps_into(slot);
}

void Network::insert_arc(std::uint32_t from, std::uint32_t to) {
    Point& point = points_[from];
    if (point.arc_count == facts_[from].room) {
        const std::uint32_t first = count_of(arcs_);
        facts_[from].room = std::max(4U, 2 * point.arc_count);
        arcs_.resize(first + facts_[from].room);
        given_costs_.resize(arcs_.size());
        std::copy_n(arcs_.data() + point.first_arc, point.arc_count, arcs_.data() + first);
        std::copy_n(given_costs_.data() + point.first_arc, point.arc_count, given_costs_.data() + first);
        point.first_arc = first;
    }
    const std::uint32_t index = point.first_arc + place_for(from, to);
    const std::uint32_t end = point.first_arc + point.arc_count++;
    std::copy_backward(arcs_.data() + index, arcs_.data() + end, arcs_.data() + end + 1);
    std::copy_backward(given_costs_.data() + index, given_costs_.data() + end, given_costs_.data() + end + 1);
    arcs_[index] = {.to = to};
    given_costs_[index] = by_distance;
}

void Network::erase_arc(std::uint32_t from, std::uint32_t index) {
    const std::uint32_t end = points_[from].first_arc + points_[from].arc_count--;
    std::copy(arcs_.data() + index + 1, arcs_.data() + end, arcs_.data() + index);
    std::copy(given_costs_.data() + index + 1, given_costs_.data() + end, given_costs_.data() + index);
}

void Network::connect(std::uint32_t from, std::uint32_t to, std::optional<double> cost) {
    if (arc(from, to) == nullptr) {
        insert_arc(from, to);
        insert_arc(to, from);
        ++pair_count_;
    }
    const std::uint32_t index = index_of(*arc(from, to));
    if (std::exchange(arcs_[index].leaves, true)) {
        hash_ -= step_hash(from, index);
    } else {
        arcs_[index_of(*arc(to, from))].arrives = true;
        ++step_count_;
    }
    given_costs_[index] = cost.value_or(by_distance);
    hash_ += step_hash(from, index);
    price(from, index);
}

void Network::disconnect(std::uint32_t from, std::uint32_t to) {
    const Arc* found = arc(from, to);
    if (found == nullptr || !found->leaves) {
        return;
    }
    const std::uint32_t index = index_of(*found);
    const std::uint32_t back = index_of(*arc(to, from));
    hash_ -= step_hash(from, index);
    arcs_[index].leaves = false;
    arcs_[back].arrives = false;
    --step_count_;
    price(from, index);
    if (!arcs_[index].arrives) {
        erase_arc(from, index);
        erase_arc(to, back);
        --pair_count_;
    }
}

void Network::reserve(std::size_t point_count) {
    points_.reserve(point_count);
    facts_.reserve(point_count);
    slots_.reserve(point_count);
}

void Network::reserve_arcs(std::span<const std::uint32_t> counts) {
    std::uint32_t total = 0;
    for (std::size_t slot = 0; slot < counts.size(); ++slot) {
        points_[slot].first_arc = total;
        total += facts_[slot].room = counts[slot];
    }
    arcs_.resize(total);
    given_costs_.resize(total);
}

void Network::renumber(std::span<const std::uint32_t> order) {
    Array<std::uint32_t> new_slots(slot_count());
    for (std::uint32_t slot = 0; slot < order.size(); ++slot) {
        new_slots[order[slot]] = slot;
    }
    Array<Point> points;
    Array<Facts> facts;
    Array<Arc> packed;
    Array<double> given_costs;
    points.reserve(capacity());
    facts.reserve(capacity());
    packed.reserve(2 * pair_count_);
    given_costs.reserve(2 * pair_count_);
    slots_.reset(capacity());
    for (const std::uint32_t old : order) {
        slots_.add(id(old), count_of(points));
        points.push_back({position(old), count_of(packed), points_[old].arc_count});
        facts.push_back(facts_[old]);
        facts.back().room = points_[old].arc_count;
        for (const Arc& side : arcs(old)) {
            packed.push_back(side);
            packed.back().to = new_slots[side.to];
            given_costs.push_back(given_costs_[index_of(side)]);
        }
    }
    points_ = std::move(points);
    facts_ = std::move(facts);
    arcs_ = std::move(packed);
    given_costs_ = std::move(given_costs);
}

}  // namespace byway::detail
