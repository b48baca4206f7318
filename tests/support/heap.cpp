#include "support/heap.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>

thread_local std::size_t byway::test::global_allocations = 0;
thread_local std::size_t byway::test::global_bytes = 0;

namespace {

constexpr std::size_t usual_alignment = alignof(std::max_align_t);

/// Usual blocks get no padding, so that a sanitizer sees their ends. Others have their address kept just before them.
void* take(std::size_t size, std::size_t alignment) {
    ++byway::test::global_allocations;
    byway::test::global_bytes += size;
    std::size_t room = size + alignment;
    void* block = std::malloc(alignment <= usual_alignment ? std::max<std::size_t>(size, 1) : sizeof(void*) + room);
    if (block == nullptr) {
        std::abort();
    }
    if (alignment <= usual_alignment) {
        return block;
    }
    void* memory = static_cast<char*>(block) + sizeof(void*);
    std::align(alignment, size, memory, room);
    static_cast<void**>(memory)[-1] = block;
    return memory;
}

void give_back(void* memory, std::size_t alignment = usual_alignment) {
    std::free(memory == nullptr || alignment <= usual_alignment ? memory : static_cast<void**>(memory)[-1]);
}

}  // namespace

// These replace the global ones for the whole program.
void* operator new(std::size_t size) { return take(size, usual_alignment); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return operator new(size); }
void* operator new(std::size_t size, std::align_val_t alignment) {
    return take(size, static_cast<std::size_t>(alignment));
}
void* operator new(std::size_t size, std::align_val_t alignment, const std::nothrow_t& /*tag*/) noexcept {
    return operator new(size, alignment);
}
void operator delete(void* memory) noexcept { give_back(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { give_back(memory); }
void operator delete(void* memory, std::align_val_t alignment) noexcept {
    give_back(memory, static_cast<std::size_t>(alignment));
}
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t alignment) noexcept {
    give_back(memory, static_cast<std::size_t>(alignment));
}
