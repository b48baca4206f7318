// Containers that take their memory from the caller's Allocator.
//
// Each public entry point opens an AllocatorScope. A container remembers the allocator that was in scope when it was
// made, so none has to be passed down by hand, and it can be freed from anywhere.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "byway/core.hpp"

namespace byway::detail {

/// A null allocator means the global heap.
void* allocate(const Allocator* allocator, std::size_t size, std::size_t alignment);
void release(const Allocator* allocator, void* memory, std::size_t size, std::size_t alignment);

class AllocatorScope {
  public:
    explicit AllocatorScope(const Allocator* allocator);
    AllocatorScope(const AllocatorScope&) = delete;
    AllocatorScope& operator=(const AllocatorScope&) = delete;
    ~AllocatorScope();

    /// The allocator of this thread's innermost scope.
    static const Allocator* current();

  private:
    const Allocator* outer_;
};

template <typename T>
struct Hooked {
    using value_type = T;
    using propagate_on_container_move_assignment = std::true_type;
    using propagate_on_container_swap = std::true_type;

    Hooked() = default;
    template <typename Other>
    Hooked(const Hooked<Other>& other) : allocator(other.allocator) {}

    T* allocate(std::size_t count) { return static_cast<T*>(detail::allocate(allocator, bytes(count), alignof(T))); }
    void deallocate(T* memory, std::size_t count) {
        release(allocator, static_cast<void*>(memory), bytes(count), alignof(T));
    }
    [[nodiscard]] Hooked select_on_container_copy_construction() const { return {}; }
    template <typename Other>
    bool operator==(const Hooked<Other>& other) const {
        return allocator == other.allocator;
    }

    const Allocator* allocator = AllocatorScope::current();

  private:
    static std::size_t bytes(std::size_t count) { return count * sizeof(T); }  // NOLINT(bugprone-sizeof-expression)
};

template <typename T>
using Array = std::vector<T, Hooked<T>>;
using String = std::basic_string<char, std::char_traits<char>, Hooked<char>>;

template <typename T, typename... Arguments>
std::shared_ptr<T> share(Arguments&&... arguments) {
    return std::allocate_shared<T>(Hooked<T>(), std::forward<Arguments>(arguments)...);
}

/// The body of an opaque public class. Its containers use `allocator` too.
template <typename T, typename... Arguments>
T* create(const Allocator* allocator, Arguments&&... arguments) {
    const AllocatorScope scope(allocator);
    return new (allocate(allocator, sizeof(T), alignof(T))) T(std::forward<Arguments>(arguments)...);
}

template <typename T>
void destroy(const Allocator* allocator, const T* object) {
    if (object != nullptr) {
        object->~T();
        release(allocator, const_cast<T*>(object), sizeof(T), alignof(T));
    }
}

/// The size of a container as an index. Callers keep their counts below 2^32.
template <typename Container>
std::uint32_t count_of(const Container& container) {
    return static_cast<std::uint32_t>(container.size());
}

/// Sorts, and keeps one of each run of equal items.
template <typename T>
void sort_and_merge(Array<T>& items) {
    std::ranges::sort(items);
    items.erase(std::ranges::unique(items).begin(), items.end());
}

/// The index that names nothing.
inline constexpr std::uint32_t none = 0xFFFFFFFF;

template <typename T>
std::size_t bytes_held(const Array<T>& array) {
    return array.capacity() * sizeof(T);
}

}  // namespace byway::detail
