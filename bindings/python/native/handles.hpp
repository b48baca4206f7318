// Handles, and how threads take turns with them. All of this is used with the GIL held.
#pragma once

#include <nanobind/nanobind.h>

#include <vector>

#include "tables.hpp"

namespace byway::python {

namespace nb = nanobind;

/// What a Python object holds of its handle. The callbacks that C may still use are in its attribute `kept`, where the
/// garbage collector sees them.
struct Box {
    Box(const Type& its_type, void* handle) : type(&its_type), pointer(handle) {}
    Box(const Box&) = delete;
    Box& operator=(const Box&) = delete;
    ~Box();

    const Type* type;
    /// Null once a handle that was only lent has been taken back.
    void* pointer;
    /// The box of a handle that this one changes, such as the mesh of an edit.
    nb::object parent;
    bool has_callbacks = false;
    int readers = 0;
    int writers = 0;
};

struct Claim {
    nb::object owner;
    bool writes = false;

    [[nodiscard]] Box& box() const { return *nb::inst_ptr<Box>(owner); }
};

/// The right to use some handles: to read them beside other readers, or to change them alone. It takes all or none, and
/// in the order of asking, so nobody waits for ever.
class Turn {
  public:
    /// If it may not wait and would have to, it raises BusyError.
    Turn(const std::vector<Claim>& claims, bool may_wait);
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn();

  private:
    [[nodiscard]] const Box* first_in_use() const;
    [[nodiscard]] bool is_behind_another() const;
    void wait();

    const std::vector<Claim>& claims_;
};

/// Before 3.14, Python ends a late thread by unwinding its stack, which would abort in code without exceptions. Such a
/// thread sleeps here instead, until the process ends.
[[noreturn]] void park();
/// Both park the thread if Python has shut down meanwhile.
void take_gil_back(PyThreadState* state);
PyGILState_STATE take_gil();

/// For a function of Python's C API that may run Python code, which is where a late thread is ended. It is parked
/// before any destructor can touch an object without the GIL.
template <typename Function, typename... Arguments>
auto guarded(Function function, Arguments... arguments) {
    try {
        return function(arguments...);
    } catch (...) {
        park();
    }
}

/// Owns a new reference, or raises if there is none.
nb::object checked(PyObject* result);
nb::object call_python(nb::handle function, const nb::tuple& arguments, nb::handle keywords = {});

/// The module byway._runtime.
nb::handle runtime();

/// Calls a function of that module.
template <typename... Arguments>
nb::object ask(const char* name, const Arguments&... arguments) {
    return call_python(nb::getattr(runtime(), name), nb::make_tuple(arguments...));
}

}  // namespace byway::python
