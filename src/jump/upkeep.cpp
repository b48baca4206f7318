// Making a chart, and bringing the part of it that is near an edit up to date.
#include <numeric>
#include <tuple>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "jump/map_data.hpp"
#include "jump/proof.hpp"
#include "jump/spans.hpp"

namespace byway::detail {

using namespace jump;

namespace {

Array<std::uint32_t> tiles_near(const Chart& chart, std::span<const Rect> changes, Vec2 reach) {
    Array<std::uint32_t> found;
    for (const Rect& change : changes) {
        chart.for_each_tile(change.grown(reach.x, reach.y), [&](std::uint32_t tile) { found.push_back(tile); });
        // Many small changes name the same tiles.
        if (found.size() > 2 * chart.tiles.size()) {
            sort_and_merge(found);
        }
    }
    sort_and_merge(found);
    return found;
}

template <typename Visit>
void for_each_span_of(Chart& chart, const Array<std::uint32_t>& tiles, Visit visit) {
    for (const std::uint32_t tile : tiles) {
        for (std::uint32_t index = 0; index < chart.tiles[tile].spans.size(); ++index) {
            visit(SpanRef{tile, index});
        }
    }
}

/// A span that comes out as it was keeps its links.
void renew_spans(Chart& chart, Tile& tile) {
    Array<Span> fresh = find_spans(chart, tile.rect);
    for (Span& span : fresh) {
        const auto old = std::ranges::find_if(tile.spans, [&](const Span& it) {
            return it.from == span.from && it.to == span.to && it.is_ladder == span.is_ladder &&
                   it.has_platform == span.has_platform;
        });
        if (old != tile.spans.end()) {
            std::swap(span, *old);
        }
    }
    tile.spans = std::move(fresh);
}

std::size_t search_spans(Chart& chart, const Array<std::uint32_t>& tiles, const Jobs& jobs) {
    Array<SpanRef> due;
    for_each_span_of(chart, tiles, [&](SpanRef ref) {
        if (!chart[ref].is_searched) {
            due.push_back(ref);
        }
    });
    parallel_for<Explorer>(jobs, due.size(),
                           [&](std::size_t i, Explorer& explorer) { search_span(chart, due[i], explorer); });
    for (const SpanRef ref : due) {
        attach_span(chart, ref);
    }
    return due.size();
}

Array<std::uint32_t> all_tiles(const Chart& chart) {
    Array<std::uint32_t> tiles(chart.tiles.size());
    std::iota(tiles.begin(), tiles.end(), 0U);
    return tiles;
}

}  // namespace

bool jump::attach_span(Chart& chart, SpanRef ref) {
    Span& span = chart[ref];
    const Rect& tile = chart.tiles[ref.tile].rect;
    chart.influence = {
        std::max({chart.influence.x, tile.low.x - span.touched.low.x, span.touched.high.x - tile.high.x}),
        std::max({chart.influence.y, tile.low.y - span.touched.low.y, span.touched.high.y - tile.high.y})};
    return std::ranges::all_of(span.links, [&](Link& link) {
        const std::optional<Place> target = chart.locate(link.landing[0], link.lands_on_ladder);
        link.target = target.value_or(link.target);
        return target.has_value();
    });
}

std::size_t jump::complete_chart(Chart& chart, const Jobs& jobs) { return search_spans(chart, all_tiles(chart), jobs); }

std::size_t jump::update_chart(Chart& chart, std::span<const Rect> changes, const Jobs& jobs) {
    const JumpBody& body = chart.build.body;
    const Vec2 near = {2 * body.width, body.step_height + 2 * body.width * (1 + chart.build.max_rise)};
    Array<Rect> renewed;
    for (const std::uint32_t tile : tiles_near(chart, changes, near)) {
        renew_spans(chart, chart.tiles[tile]);
        renewed.push_back(chart.tiles[tile].rect);
    }
    for_each_span_of(chart, tiles_near(chart, renewed, near), [&](SpanRef ref) { find_ends(chart, ref); });

    // The renewed tiles' spans have new numbers, which any link that lands there must be given.
    const Array<std::uint32_t> reaching = tiles_near(chart, renewed, chart.influence);
    for_each_span_of(chart, reaching, [&](SpanRef ref) {
        Span& span = chart[ref];
        const auto is_touched = [&](const Rect& change) { return change.meets(span.touched); };
        span.is_searched = span.is_searched && std::ranges::none_of(changes, is_touched) && attach_span(chart, ref);
    });
    return search_spans(chart, reaching, jobs);
}

Result<Chart> JumpMapData::make_chart(const JumpBody& body) const {
    const Result<Build> build = Build::make(body, def);
    if (!build) {
        return build.error();
    }
    Chart chart(*build);
    Result<> checked;
    shapes.for_each(
        [&](std::uint32_t /*index*/, const Shape& shape) { checked = checked ? chart.check(shape) : checked; });
    if (!checked) {
        return checked.error();
    }
    shapes.for_each([&](std::uint32_t index, const Shape& shape) { chart.add(shape, index); });
    for (Tile& tile : chart.tiles) {
        renew_spans(chart, tile);
    }
    for_each_span_of(chart, all_tiles(chart), [&](SpanRef ref) { find_ends(chart, ref); });
    return chart;
}

void JumpMapData::attach_links() {
    for (std::size_t body = 0; body < charts.size(); ++body) {
        Chart& chart = charts[body];
        chart.gates.clear();
        links.for_each([&](std::uint32_t index, const CustomLink& link) {
            const std::optional<Place> from = chart.nearest(axes().in(link.from), chart.build.default_snap_range());
            const std::optional<Place> to = chart.nearest(axes().in(link.to), chart.build.default_snap_range());
            if (from && to && (link.bodies >> body & 1) != 0) {
                chart.gates.push_back({*from, *to, index});
                if (link.two_way) {
                    chart.gates.push_back({*to, *from, index});
                }
            }
        });
        std::ranges::sort(chart.gates, {},
                          [](const Gate& it) { return std::tuple(it.from.span.key(), it.link, it.from.along); });
    }
}

Result<> JumpMapData::check(const JumpMapDef& def) {
    if (std::isnan(def.rate) || def.rate < 10 || def.rate > 1000) {
        return invalid("the rate is ", def.rate, ", but must be from 10 to 1000 ticks a second");
    }
    return {};
}

Result<> JumpMapData::check(const CustomLink& link) {
    if (!is_finite(link.from) || !is_finite(link.to)) {
        return invalid("the link is from ", link.from, " to ", link.to, ", but both must be finite");
    }
    if (!std::isfinite(link.seconds) || link.seconds < 0) {
        return invalid("the link takes ", link.seconds, " seconds, but that must be finite, and 0 or more");
    }
    return {};
}

}  // namespace byway::detail
