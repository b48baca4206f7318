// Turning what the search found into links that are sure to land.
#pragma once

#include "jump/explorer.hpp"

namespace byway::detail::jump {

/// Gives a span its links, and its `touched`. It writes to nothing else, so spans can be searched side by side.
void search_span(Chart& chart, SpanRef ref, Explorer& explorer);

}  // namespace byway::detail::jump
