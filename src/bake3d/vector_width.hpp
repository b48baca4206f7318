// The widest vectors that the processor has, of those that there is code for.
#pragma once

namespace byway::detail {

/// 128, 256 or 512. A build can lower it by defining BYWAY_MAX_VECTOR_BITS.
int widest_vector_bits();

}  // namespace byway::detail
