// Finding where a body can stand and climb.
#pragma once

#include "jump/chart.hpp"

namespace byway::detail::jump {

/// The spans of a tile, in order, without their ends or links.
Array<Span> find_spans(const Chart& chart, const Rect& tile);

/// Sets a span's `ends` and `next`, from the spans round it.
void find_ends(Chart& chart, SpanRef ref);

}  // namespace byway::detail::jump
