// Counting what is taken from the heap. A program that links `byway_test_heap` has its global `new` replaced.
#pragma once

#include <atomic>
#include <cstddef>
#include <new>

#include "byway/core.hpp"

namespace byway::test {

/// This thread's calls to the global `new`. Those of a CountingAllocator are among them.
extern thread_local std::size_t global_allocations;
/// The bytes that those calls have asked for, in all.
extern thread_local std::size_t global_bytes;

struct CountingAllocator {
    std::atomic<std::size_t> calls = 0;
    std::atomic<std::size_t> held = 0;
    Allocator allocator = {allocate, release};

    const Allocator* hook() {
        allocator.user = this;
        return &allocator;
    }

    static void* allocate(std::size_t size, std::size_t alignment, void* user) {
        auto& self = *static_cast<CountingAllocator*>(user);
        ++self.calls;
        self.held += size;
        return operator new(size, std::align_val_t{alignment});
    }
    static void release(void* memory, std::size_t size, std::size_t alignment, void* user) {
        static_cast<CountingAllocator*>(user)->held -= size;
        operator delete(memory, std::align_val_t{alignment});
    }
};

}  // namespace byway::test
