#include "byway/travel.hpp"

#include <array>

#include "core/math.hpp"
#include "tasks/ring.hpp"

namespace byway {

using namespace detail;

namespace {

struct ReasonText {
    std::string_view name;
    std::string_view phrase;
};

ReasonText text_of(TravelReason reason) {
    constexpr std::array<ReasonText, 14> texts = {{
        {"none", "nothing is wrong"},
        {"bad_input", "a number is not finite, or is out of range"},
        {"stale_id", "the id names nothing, or something that has been removed"},
        {"no_map", "the map has nothing to walk on"},
        {"off_map", "no walkable ground is within range of the character"},
        {"too_large", "the body is wider or taller than every size of the mesh"},
        {"goal_off_map", "the goal is too far from any walkable ground"},
        {"no_way", "no way leads to the goal"},
        {"not_loaded", "the way, or an end of it, is in a tile that is not loaded"},
        {"blocked", "other bodies shut the way"},
        {"target_gone", "the target has been removed"},
        {"endless_fall", "there is nothing to land on"},
        {"nothing_found", "the spot query found no spot"},
        {"replaced", "the destination has been replaced or taken off"},
    }};
    const auto index = static_cast<std::size_t>(reason);
    return index < texts.size() ? texts[index] : ReasonText{"unknown", "an unknown reason"};
}

}  // namespace

std::string_view name(Travel travel) {
    constexpr std::array<std::string_view, 4> names = {"idle", "moving", "arrived", "unreachable"};
    const auto index = static_cast<std::size_t>(travel);
    return index < names.size() ? names[index] : "unknown";
}

std::string_view name(TravelReason reason) { return text_of(reason).name; }
std::string_view describe(TravelReason reason) { return text_of(reason).phrase; }

void detail::draw_ring(Canvas& canvas, Vec3 center, double radius, Space space, DrawTag tag) {
    constexpr int sides = 24;
    if (!canvas.wants(tag.kind)) {
        return;
    }
    const auto corner = [&](int index) {
        const Vec2 offset = direction(360.0 * index / sides) * radius;
        return center + swap_up({offset.x, offset.y, 0}, space);
    };
    for (int side = 0; side < sides; ++side) {
        canvas.line(corner(side), corner(side + 1), tag);
    }
}

}  // namespace byway
