#include "run.hpp"

#include <array>
#include <cfenv>
#include <cstdio>
#include <cstdlib>
#include <memory>

namespace hashes {
namespace {

/// The finalizer of SplitMix64 (Steele, Lea and Flood, 2014), and that generator's step.
std::uint64_t scramble(std::uint64_t value) {
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EB;
    return value ^ (value >> 31);
}
constexpr std::uint64_t golden_step = 0x9E3779B97F4A7C15;

#ifdef __EMSCRIPTEN__

// There is one thread and one way to round, but the library still divides its work as for more.
constexpr bool has_threads = false;

void* enqueue(void (*task)(void*), void* data, void* /*pool*/) {
    task(data);
    return nullptr;
}

void wait(void* /*handle*/, void* /*pool*/) {}

#else

constexpr bool has_threads = true;

struct Task {
    void (*run)(void*);
    void* data;
    void* handle;
};

void run_rounding_upwards(void* data) {
    const Task& task = *static_cast<const Task*>(data);
    const int before = std::fegetround();
    std::fesetround(FE_UPWARD);
    task.run(task.data);
    require(std::fegetround() == FE_UPWARD, "the library gives a thread its rounding mode back");
    std::fesetround(before);
}

void* enqueue(void (*run)(void*), void* data, void* pool) {
    const Jobs jobs = static_cast<ThreadPool*>(pool)->jobs();
    auto* task = new Task{run, data, nullptr};
    task->handle = jobs.enqueue(run_rounding_upwards, task, jobs.user);
    return task;
}

void wait(void* handle, void* pool) {
    const Jobs jobs = static_cast<ThreadPool*>(pool)->jobs();
    const std::unique_ptr<Task> task(static_cast<Task*>(handle));
    jobs.wait(task->handle, jobs.user);
}

#endif

}  // namespace

void require(bool is_met, std::string_view what) {
    if (!is_met) {
        std::fprintf(stderr, "byway_hashes: not so: %s\n", std::string(what).c_str());
        std::_Exit(EXIT_FAILURE);
    }
}

void Digest::add_word(std::uint64_t word) { value_ = scramble(value_ ^ word) + golden_step; }

void Digest::add_one(const Path& path) {
    add(path.status(), path.reason(), path.corners(), path.cells(), path.point_ids(), path.legs(), path.links());
    add(path.length(), path.cost(), path.is_shortest(), path.start_moved(), path.goal_moved(), path.expansions());
}

std::uint64_t Dice::next() { return scramble(state_ += golden_step); }

int Dice::below(int count) { return static_cast<int>(next() % static_cast<std::uint64_t>(count)); }

double Dice::between(double low, double high) {
    return low + (high - low) * (static_cast<double>(next() >> 11) * 0x1p-53);
}

// Braces, unlike arguments, are evaluated from left to right.
Vec3 Dice::within(const Bounds& box) {
    return {between(box.min.x, box.max.x), between(box.min.y, box.max.y), between(box.min.z, box.max.z)};
}

Run::Run(int threads) : threads_(threads), pool_(has_threads ? threads : 1) {}

Jobs Run::jobs() { return {.workers = threads_ - 1, .enqueue = enqueue, .wait = wait, .user = &pool_}; }

Digest& Run::part(std::string name) { return parts_.emplace_back(Part{std::move(name), {}}).digest; }

void Run::on_each_thread(const std::function<void(std::size_t)>& work) {
    struct Share {
        const std::function<void(std::size_t)>* work;
        std::size_t thread;
        void* handle;
    };
    const auto run = [](void* data) {
        const Share& share = *static_cast<const Share*>(data);
        (*share.work)(share.thread);
    };
    std::deque<Share> shares;
    for (std::size_t thread = 1; thread < static_cast<std::size_t>(threads_); ++thread) {
        Share& share = shares.emplace_back(Share{&work, thread, nullptr});
        share.handle = enqueue(run, &share, &pool_);
    }
    work(0);
    for (const Share& share : shares) {
        wait(share.handle, &pool_);
    }
}

void hash_spots(Digest& digest, const PathCosts& map, Vec3 from, double reach) {
    const std::array filters = {SpotFilter{.test = SpotTest::path_distance(), .at_most = 4 * reach}};
    const std::array scores = {SpotScore{.test = SpotTest::path_distance(), .weight = 0.7},
                               SpotScore{.test = SpotTest::distance(), .prefer = Prefer::higher}};
    const SpotDef def = {.from = from,
                         .donut = SpotDonut{.inner_radius = reach / 3, .outer_radius = reach, .points = 17},
                         .grid = SpotGrid{.half_width = reach, .spacing = reach / 3},
                         .filters = filters,
                         .scores = scores};
    SpotQuery query;
    must(query.find(def, map));
    require(query.spots().size() > 5, "spots are found");
    for (const FoundSpot& spot : query.spots()) {
        digest.add(spot.position, spot.score, spot.path_distance, spot.index);
    }
}

}  // namespace hashes
