#include "handles.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace byway::python {
namespace {

struct Queue {
    std::vector<const Turn*> turns;
    std::mutex mutex;
    std::condition_variable moved;
};

/// It is never destroyed, since daemon threads may wait in it when the process ends.
Queue& queue() {
    static auto* const only = new Queue;
    return *only;
}

void wake_waiters() {
    if (!queue().turns.empty()) {
        const std::scoped_lock lock(queue().mutex);
        queue().moved.notify_all();
    }
}

void sleep_until_woken() {
    constexpr std::chrono::milliseconds between_checks_for_signals(50);
    std::unique_lock lock(queue().mutex);
    PyThreadState* const state = PyEval_SaveThread();
    queue().moved.wait_for(lock, between_checks_for_signals);
    lock.unlock();
    take_gil_back(state);
}

}  // namespace

void park() {
    for (;;) {
        std::this_thread::sleep_for(std::chrono::hours(1));
    }
}

void take_gil_back(PyThreadState* state) { guarded(PyEval_RestoreThread, state); }

PyGILState_STATE take_gil() {
    if (Py_IsInitialized() == 0) {
        park();
    }
    return guarded(PyGILState_Ensure);
}

nb::object checked(PyObject* result) {
    if (result == nullptr) {
        throw nb::python_error();
    }
    return nb::steal(result);
}

nb::object call_python(nb::handle function, const nb::tuple& arguments, nb::handle keywords) {
    return checked(guarded(PyObject_Call, function.ptr(), arguments.ptr(), keywords.ptr()));
}

nb::handle runtime() {
    static nb::handle module;
    if (!module.is_valid()) {
        module = nb::module_::import_("byway._runtime").release();
    }
    return module;
}

Box::~Box() {
    if (type->destroy != nullptr) {
        type->destroy(pointer);
    }
}

Turn::Turn(const std::vector<Claim>& claims, bool may_wait) : claims_(claims) {
    if (may_wait) {
        wait();
    } else if (const Box* const busy = first_in_use()) {
        ask("raise_busy", busy->type->name);
    }
    for (const Claim& claim : claims_) {
        ++(claim.writes ? claim.box().writers : claim.box().readers);
    }
}

Turn::~Turn() {
    for (const Claim& claim : claims_) {
        --(claim.writes ? claim.box().writers : claim.box().readers);
    }
    wake_waiters();
}

const Box* Turn::first_in_use() const {
    for (const Claim& claim : claims_) {
        if (claim.box().writers > 0 || (claim.writes && claim.box().readers > 0)) {
            return &claim.box();
        }
    }
    return nullptr;
}

bool Turn::is_behind_another() const {
    for (const Turn* const other : queue().turns) {
        if (other == this) {
            break;
        }
        for (const Claim& theirs : other->claims_) {
            const auto clashes = [&](const Claim& ours) {
                return ours.owner.is(theirs.owner) && (ours.writes || theirs.writes);
            };
            if (std::ranges::any_of(claims_, clashes)) {
                return true;
            }
        }
    }
    return false;
}

void Turn::wait() {
    queue().turns.push_back(this);
    bool is_interrupted = false;
    while (!is_interrupted && (first_in_use() != nullptr || is_behind_another())) {
        sleep_until_woken();
        is_interrupted = PyErr_CheckSignals() != 0;
    }
    std::erase(queue().turns, this);
    if (is_interrupted) {
        throw nb::python_error();
    }
}

}  // namespace byway::python
