// What the tests of tasks share.
#pragma once

#include <cstddef>
#include <new>

#include "support/support.hpp"

namespace byway::test {

inline constexpr double tick = 1.0 / 60;

/// A flat room of 20 x 10, with a wall from y = 0 to 6 across its middle, for a radius of 0.5.
inline NavMesh walled_room() {
    return baked(floor_plan({{{0, 0}, {20, 10}}}, {{{9.5, 0}, {10.5, 6}}}), {.radius = 0.5});
}

/// Two flat floors of 10 x 10, with a gap from x = 10 to 14.
inline NavMesh two_islands() { return baked(floor_plan({{{0, 0}, {10, 10}}, {{14, 0}, {24, 10}}}), {.radius = 0.5}); }

inline Path path_on(const NavMesh& mesh, Vec3 start, Vec3 goal, const PathOptions& options = {}) {
    return MeshQuery().find_path(mesh, start, goal, options);
}

struct CountedMemory {
    std::size_t calls = 0;
    std::size_t held = 0;
    Allocator allocator = {[](std::size_t size, std::size_t alignment, void* user) {
                               ++static_cast<CountedMemory*>(user)->calls;
                               static_cast<CountedMemory*>(user)->held += size;
                               return operator new(size, std::align_val_t{alignment});
                           },
                           [](void* memory, std::size_t size, std::size_t alignment, void* user) {
                               static_cast<CountedMemory*>(user)->held -= size;
                               operator delete(memory, std::align_val_t{alignment});
                           },
                           nullptr};

    const Allocator* hook() {
        allocator.user = this;
        return &allocator;
    }
};

}  // namespace byway::test
