// A description of the C API. bindings/generator/python.py fills it in from the headers.
#pragma once

#include <cstddef>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>

#include "byway/world.h"

namespace byway::python {

enum class Kind {
    unused,  // Python has no such thing, and C gets null.
    boolean,
    real,
    signed_whole,
    whole,
    hash,
    bits,
    text,
    status,
    enumeration,
    optional,
    tuple,   // A struct that never grows.
    record,  // A struct that begins with its size.
    handle,
    jobs,
    callback
};

/// As in c_api.py.
enum class Form { value, pointer, array, each_in, chars, fixed, user, out, inout, each_out, list, fill, count };

/// For how long a handle goes on using the callbacks that it is given.
enum class Keeps { none, last, all };

using AnyFunction = void (*)();

/// A parameter or a field.
struct Slot {
    const char* name = "";
    int type = 0;
    Form form = Form::value;
    bool is_const = false;
    bool may_be_null = false;
    std::size_t offset = 0;
    /// The offset of an array's count, or the length of a text or an array that lies inside its struct.
    std::size_t extra = 0;
    /// For a callback, the C function that calls Python.
    AnyFunction trampoline = nullptr;
};

struct Type {
    /// That of its Python class, if it has one.
    const char* name = "";
    Kind kind = Kind::unused;
    std::size_t size = 0;
    /// The fields of a struct, the value of an optional, or the parameters of a callback.
    std::span<const Slot> slots = {};
    /// If many of these are a NumPy array, the type of its numbers, and how many make one.
    const char* dtype = nullptr;
    int width = 1;
    /// Whether many that come out together are a NumPy record array.
    bool is_row = false;
    void (*init)(void* record) = nullptr;
    void (*destroy)(void* handle) = nullptr;
    void* (*copy)(const void* handle) = nullptr;
    Keeps keeps = Keeps::none;
};

struct Function {
    std::span<const Slot> slots;
    int returns = 0;
    bool releases_gil = false;
    AnyFunction address = nullptr;
    /// Each argument points to the value to pass.
    void (*invoke)(AnyFunction address, void* const* arguments, void* result) = nullptr;
};

extern const std::span<const Type> types;
extern const std::span<const Function> functions;

/// Calls the Python function that `user` has for a slot. `result` is left as it is if that raises, or has before.
void call_back(const char* name, int type, int returns, void* user, void* const* arguments, void* result);

template <typename T>
T load(const void* from) {
    T value;
    std::memcpy(&value, from, sizeof value);
    return value;
}

template <typename T>
void store(void* to, T value) {
    std::memcpy(to, &value, sizeof value);
}

template <typename Result, typename... Parameters>
Function describe(std::span<const Slot> slots, int returns, bool releases_gil, Result (*function)(Parameters...)) {
    const auto invoke = [](AnyFunction address, void* const* arguments, void* result) {
        [&]<std::size_t... I>(std::index_sequence<I...>) {
            store(result, reinterpret_cast<Result (*)(Parameters...)>(address)(load<Parameters>(arguments[I])...));
        }(std::index_sequence_for<Parameters...>());
    };
    return {slots, returns, releases_gil, reinterpret_cast<AnyFunction>(function), invoke};
}

}  // namespace byway::python
