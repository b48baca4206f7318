#include "core/memory.hpp"

#include <cstdio>
#include <cstdlib>

namespace byway::detail {
namespace {

thread_local const Allocator* innermost = nullptr;

bool is_hooked(const Allocator* allocator) {
    return allocator != nullptr && allocator->allocate != nullptr && allocator->release != nullptr;
}

}  // namespace

void* allocate(const Allocator* allocator, std::size_t size, std::size_t alignment) {
    void* memory = nullptr;
    if (is_hooked(allocator)) {
        memory = allocator->allocate(size, alignment, allocator->user);
    } else if (alignment <= __STDCPP_DEFAULT_NEW_ALIGNMENT__) {
        memory = ::operator new(size, std::nothrow);
    } else {
        memory = ::operator new(size, std::align_val_t{alignment}, std::nothrow);
    }
    if (memory == nullptr) {
        std::fprintf(stderr, "byway: out of memory, asking for %zu bytes\n", size);
        std::abort();
    }
    return memory;
}

void release(const Allocator* allocator, void* memory, std::size_t size, std::size_t alignment) {
    if (is_hooked(allocator)) {
        allocator->release(memory, size, alignment, allocator->user);
    } else if (alignment <= __STDCPP_DEFAULT_NEW_ALIGNMENT__) {
        ::operator delete(memory);
    } else {
        ::operator delete(memory, std::align_val_t{alignment});
    }
}

AllocatorScope::AllocatorScope(const Allocator* allocator) : outer_(innermost) { innermost = allocator; }

AllocatorScope::~AllocatorScope() { innermost = outer_; }

const Allocator* AllocatorScope::current() { return innermost; }

}  // namespace byway::detail
