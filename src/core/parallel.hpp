// A loop over the caller's job system.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <span>

#include "core/float_mode.hpp"
#include "core/memory.hpp"

namespace byway::detail {

inline constexpr std::size_t most_workers = 1024;

/// How many threads can help the calling one.
inline std::size_t workers_in(const Jobs& jobs) {
    const bool has_any = jobs.enqueue != nullptr && jobs.wait != nullptr && jobs.workers > 0;
    return has_any ? std::min(static_cast<std::size_t>(jobs.workers), most_workers) : 0;
}

/// Runs `work` on the calling thread and on up to `helpers` others, with the caller's allocator and our float mode.
/// Its argument is true on the calling thread.
template <typename Work>
void run_on_workers(const Jobs& jobs, std::size_t helpers, const Work& work) {
    struct Task {
        const Work& work;
        const Allocator* allocator;
    } task = {work, AllocatorScope::current()};
    const auto run = [](void* data) {
        const Task& shared = *static_cast<const Task*>(data);
        const AllocatorScope scope(shared.allocator);
        const FloatModeScope mode;
        shared.work(false);
    };

    // On the stack, so that a warm caller allocates nothing.
    std::array<void*, most_workers> room;
    const std::span<void*> handles(room.data(), std::min(helpers, workers_in(jobs)));
    for (void*& handle : handles) {
        handle = jobs.enqueue(run, &task, jobs.user);
    }
    work(true);
    for (void* handle : handles) {
        jobs.wait(handle, jobs.user);
    }
}

/// Calls `body(index, scratch)` for each index below `count`, with one Scratch for each thread. Which thread takes an
/// index varies, so a body writes only its own results, and nothing in a Scratch may carry over into them.
///
/// The calling thread calls `keep_going(finished)` after each of its own indices. Returns false if that said to stop.
template <typename Scratch, typename Body, typename KeepGoing>
bool parallel_for(const Jobs& jobs, std::size_t count, const Body& body, const KeepGoing& keep_going) {
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> finished = 0;
    std::atomic<bool> stopped = false;
    run_on_workers(jobs, std::max<std::size_t>(count, 1) - 1, [&](bool is_caller) {
        Scratch scratch;
        for (std::size_t index = next++; index < count && !stopped; index = next++) {
            body(index, scratch);
            const std::size_t so_far = ++finished;
            if (is_caller && !keep_going(so_far)) {
                stopped = true;
            }
        }
    });
    return !stopped;
}

template <typename Scratch, typename Body>
void parallel_for(const Jobs& jobs, std::size_t count, const Body& body) {
    parallel_for<Scratch>(jobs, count, body, [](std::size_t /*finished*/) { return true; });
}

}  // namespace byway::detail
