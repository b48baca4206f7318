#include <algorithm>
#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "byway/core.hpp"

namespace byway {

struct ThreadPool::State {
    struct Task {
        void (*run)(void*) = nullptr;
        void* data = nullptr;
        bool finished = false;
    };

    void* enqueue(void (*run)(void*), void* data) {
        auto* task = new Task{run, data};
        const std::scoped_lock lock(mutex);
        waiting.push_back(task);
        work_added.notify_one();
        return task;
    }

    void wait(Task* handle) {
        const std::unique_ptr<Task> task(handle);
        std::unique_lock lock(mutex);
        // A task that nobody has started is run here, so that waiting cannot deadlock on a busy pool.
        if (std::erase(waiting, handle) > 0) {
            lock.unlock();
            task->run(task->data);
            return;
        }
        work_finished.wait(lock, [&] { return task->finished; });
    }

    void serve() {
        std::unique_lock lock(mutex);
        while (true) {
            work_added.wait(lock, [&] { return closing || !waiting.empty(); });
            if (waiting.empty()) {
                return;
            }
            Task* task = waiting.front();
            waiting.pop_front();
            lock.unlock();
            task->run(task->data);
            lock.lock();
            task->finished = true;
            work_finished.notify_all();
        }
    }

    std::mutex mutex;
    std::condition_variable work_added;
    std::condition_variable work_finished;
    std::deque<Task*> waiting;
    bool closing = false;
    std::vector<std::thread> threads;
};

ThreadPool::ThreadPool(int threads) : state_(new State) {
    constexpr int most_threads = 1024;
    const int wanted = threads > 0 ? threads : static_cast<int>(std::thread::hardware_concurrency());
    for (int i = 1; i < std::min(wanted, most_threads); ++i) {
        state_->threads.emplace_back([state = state_] { state->serve(); });
    }
}

ThreadPool::~ThreadPool() {
    {
        const std::scoped_lock lock(state_->mutex);
        state_->closing = true;
    }
    state_->work_added.notify_all();
    for (std::thread& thread : state_->threads) {
        thread.join();
    }
    delete state_;
}

Jobs ThreadPool::jobs() {
    return {
        .workers = static_cast<int>(state_->threads.size()),
        .enqueue = [](void (*task)(void*), void* data,
                      void* user) { return static_cast<State*>(user)->enqueue(task, data); },
        .wait = [](void* handle, void* user) { static_cast<State*>(user)->wait(static_cast<State::Task*>(handle)); },
        .user = state_};
}

}  // namespace byway
