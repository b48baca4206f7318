// What a JumpMap holds, and keeping its charts up with its shapes.
#pragma once

#include <functional>

#include "core/bytes.hpp"
#include "jump/chart.hpp"

namespace byway::detail {

namespace jump {

/// Things with ids. A slot is used again with a higher generation.
template <typename T>
class Slots {
  public:
    struct Slot {
        std::uint32_t generation = 0;
        std::optional<T> item = std::nullopt;
    };

    template <typename Id>
    Id add(T item) {
        if (unused_.empty()) {
            unused_.push_back(count_of(slots_));
            slots_.emplace_back();
        }
        const std::uint32_t index = unused_.back();
        unused_.pop_back();
        slots_[index].item = std::move(item);
        slots_[index].generation = std::max(slots_[index].generation + 1, 1U);
        return {index, slots_[index].generation};
    }
    /// Null if the id is stale.
    template <typename Id>
    T* find(Id id) {
        const bool is_there =
            id.index < slots_.size() && slots_[id.index].generation == id.generation && slots_[id.index].item;
        return is_there ? &*slots_[id.index].item : nullptr;
    }
    /// The lowest slot is used first, so that a loaded map gives the same ids as its source.
    void remove(std::uint32_t index) {
        slots_[index].item.reset();
        unused_.insert(std::ranges::lower_bound(unused_, index, std::greater<>()), index);
    }
    void restore(Array<Slot> slots) {
        slots_ = std::move(slots);
        unused_.clear();
        for (std::uint32_t index = count_of(slots_); index-- > 0;) {
            if (!slots_[index].item) {
                unused_.push_back(index);
            }
        }
    }

    template <typename Visit>
    void for_each(Visit visit) const {
        for (std::uint32_t index = 0; index < slots_.size(); ++index) {
            if (slots_[index].item) {
                visit(index, *slots_[index].item);
            }
        }
    }
    [[nodiscard]] const Array<Slot>& slots() const { return slots_; }
    [[nodiscard]] std::size_t count() const { return slots_.size() - unused_.size(); }

  private:
    Array<Slot> slots_;
    Array<std::uint32_t> unused_;
};

}  // namespace jump

struct JumpMapData {
    static constexpr std::size_t most_bodies = 64;

    JumpMapDef def = {};
    jump::Slots<jump::Shape> shapes;
    jump::Slots<CustomLink> links;
    /// One for each body.
    Array<jump::Chart> charts;
    /// Bit n is set while body n lacks the step function that it was saved with.
    std::uint64_t steps_missing = 0;
    /// A hash of how the map was made and of each change since.
    std::uint64_t stamp = 0;
    std::uint64_t spans_searched = 0;

    static Result<> check(const JumpMapDef& def);
    static Result<> check(const CustomLink& link);
    static const JumpMapData* of(const JumpMap& map) { return map.data_; }
    /// Null if there is no such body.
    static const jump::Chart* chart_of(const JumpMap& map, int body) {
        const bool is_there =
            map.data_ != nullptr && body >= 0 && static_cast<std::size_t>(body) < map.data_->charts.size();
        return is_there ? &map.data_->charts[static_cast<std::size_t>(body)] : nullptr;
    }

    [[nodiscard]] jump::Axes axes() const { return {def.y_down ? -1.0 : 1.0}; }
    /// With all the shapes and their spans, none of which has been searched.
    [[nodiscard]] Result<jump::Chart> make_chart(const JumpBody& body) const;
    /// Puts the ends of the custom links on spans.
    void attach_links();
};

namespace jump {

/// Follows a change to the barriers within these rectangles. Returns how many spans it searched.
std::size_t update_chart(Chart& chart, std::span<const Rect> changes, const Jobs& jobs);
/// Searches the spans that have not been, and returns how many that is.
std::size_t complete_chart(Chart& chart, const Jobs& jobs);
/// Finds a span's links' targets, and notes how far it reaches. Returns false if a target is not there.
bool attach_span(Chart& chart, SpanRef ref);

ByteWriter write_map(const JumpMapData& map);
Result<> read_map(std::span<const std::byte> bytes, JumpMapData& map);

/// For each of `all_spans`, a number that those which can be walked between share. They count from 0.
Array<std::uint32_t> number_floors(const Chart& chart, const Array<SpanRef>& spans);
void draw_map(const JumpMapData& map, const Chart* chart, std::size_t body, Canvas& canvas);
void draw_flight(const Chart& chart, Place take_off, const Link& link, DrawTag tag, Canvas& canvas);

}  // namespace jump
}  // namespace byway::detail
