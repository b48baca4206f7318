// Copying between the bodies of opaque classes.
#pragma once

#include "core/memory.hpp"

namespace byway::detail {

/// Either may be null. `body` keeps its memory, so rolling back into a warm object does not allocate.
template <typename T>
void assign(const Allocator* allocator, T*& body, const T* other) {
    if (body == nullptr) {
        body = create<T>(allocator);
    }
    const T fresh;
    *body = other != nullptr ? *other : fresh;
}

}  // namespace byway::detail
