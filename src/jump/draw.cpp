// Debug drawing of a jump map.
#include "core/groups.hpp"
#include "jump/map_data.hpp"
#include "jump/trial.hpp"

namespace byway::detail::jump {
namespace {

void draw_shape(const Shape& shape, Axes axes, Canvas& canvas) {
    constexpr std::array kinds = {DrawKind::level, DrawKind::platform, DrawKind::ladder, DrawKind::hazard};
    const DrawTag tag = {.kind = kinds[static_cast<std::size_t>(shape.role)], .owner = shape.user_data};
    if (!canvas.wants(tag.kind)) {
        return;
    }
    shape.for_each_slab([&](const Slab& slab) {
        const std::array corners = {axes.out({slab.left, slab.bottom[0]}), axes.out({slab.right, slab.bottom[1]}),
                                    axes.out({slab.right, slab.top[1]}), axes.out({slab.left, slab.top[0]})};
        for (const std::size_t third : {2, 3}) {
            canvas.triangle(corners[0], corners[axes.up > 0 ? third - 1 : third],
                            corners[axes.up > 0 ? third : third - 1], tag);
        }
        if (slab.left == slab.right) {
            canvas.line(corners[0], corners[3], tag);
        } else if (shape.role == JumpRole::platform || slab.bottom == slab.top) {
            canvas.line(corners[3], corners[2], tag);
        }
    });
}

void draw_links(const Chart& chart, SpanRef ref, Canvas& canvas) {
    const Span& span = chart[ref];
    const Axes axes = chart.build.axes;
    for (const Link& link : span.links) {
        if (canvas.wants(DrawKind::take_off)) {
            canvas.line(axes.out(span.point(link.take_off[0])), axes.out(span.point(link.take_off[1])),
                        {.kind = DrawKind::take_off});
        }
        const DrawKind kind = link.kind == Leg::jump ? DrawKind::jump_arc : DrawKind::fall_arc;
        draw_flight(chart, {ref, (link.take_off[0] + link.take_off[1]) / 2}, link, {.kind = kind}, canvas);
    }
}

/// With turns at forks.
bool walks_to(const Chart& chart, SpanRef from, SpanRef to) {
    Array<SpanRef> found = {from};
    IndexMap seen;
    for (std::size_t i = 0; i < found.size() && found[i] != to; ++i) {
        for (const SpanRef next : chart[found[i]].next) {
            if (next && seen.find_or_add(next.key(), count_of(found)) == found.size()) {
                found.push_back(next);
            }
        }
    }
    return seen.find(to.key()) != none;
}

}  // namespace

Array<std::uint32_t> number_floors(const Chart& chart, const Array<SpanRef>& spans) {
    IndexMap places;
    for (std::uint32_t i = 0; i < spans.size(); ++i) {
        places.find_or_add(spans[i].key(), i);
    }
    UnionFind groups;
    groups.reset(spans.size());
    for (std::uint32_t i = 0; i < spans.size(); ++i) {
        for (const std::size_t side : {0, 1}) {
            const SpanRef next = chart[spans[i]].next[side];
            if (next && (chart[next].next[1 - side] == spans[i] || walks_to(chart, next, spans[i]))) {
                groups.join(i, places.find(next.key()));
            }
        }
    }
    Array<std::uint32_t> floors(spans.size());
    for (std::uint32_t i = 0, count = 0; i < spans.size(); ++i) {
        floors[i] = groups.find(i) == i ? count++ : floors[groups.find(i)];
    }
    return floors;
}

void draw_flight(const Chart& chart, Place take_off, const Link& link, DrawTag tag, Canvas& canvas) {
    if (!canvas.wants(tag.kind)) {
        return;
    }
    Trial trial(chart, take_off.span);
    Runner runner = {poised(chart.point(take_off), trial.span().is_ladder, link.speed)};
    Playback playback(trial.span().presses_of(link));
    Vec2 from = plan(runner.state.position);
    const std::uint32_t last = std::min(link.ticks, chart.build.ticks_in(Build::longest_flight)) + 8;
    for (std::uint32_t tick = 1; runner.fate == Fate::going && tick <= last; ++tick) {
        trial.tick(runner, playback.next());
        if (runner.fate != Fate::going || tick % chart.build.period == 0) {
            const Vec2 to = plan(runner.state.position);
            canvas.line(chart.build.axes.out(std::exchange(from, to)), chart.build.axes.out(to), tag);
        }
    }
}

void draw_map(const JumpMapData& map, const Chart* chart, std::size_t body, Canvas& canvas) {
    map.shapes.for_each([&](std::uint32_t /*index*/, const Shape& shape) { draw_shape(shape, map.axes(), canvas); });
    if (chart == nullptr) {
        return;
    }
    const Array<SpanRef> spans = chart->all_spans();
    const Array<std::uint32_t> floors = number_floors(*chart, spans);
    for (std::size_t i = 0; i < spans.size(); ++i) {
        const Span& span = (*chart)[spans[i]];
        if (canvas.wants(DrawKind::span)) {
            canvas.line(map.axes().out(span.from), map.axes().out(span.to),
                        {.kind = DrawKind::span, .owner = floors[i]});
        }
        draw_links(*chart, spans[i], canvas);
    }
    Array<std::uint8_t> is_attached(map.links.slots().size());
    for (const Gate& gate : chart->gates) {
        is_attached[gate.link] = 1;
    }
    map.links.for_each([&](std::uint32_t index, const CustomLink& link) {
        const DrawTag tag = {.kind = is_attached[index] != 0 ? DrawKind::link : DrawKind::link_loose,
                             .owner = link.user_data};
        if ((link.bodies >> body & 1) != 0 && canvas.wants(tag.kind)) {
            canvas.line({link.from.x, link.from.y}, {link.to.x, link.to.y}, tag);
        }
    });
}

}  // namespace byway::detail::jump
