// The one shape that every function of the C API has: check and convert the arguments, call C++, write the answer.
#pragma once

#include <functional>
#include <tuple>

#include "twins.hpp"

/// `output` is `nothing`, `out(pointer)` or `list(items, capacity, count)`. Nothing is called unless it and all of the
/// arguments are good. Handles arrive as references to what they hold, and structs as their twins.
#define BYWAY_CALL(output, function, ...) \
    byway::c::call(__func__, #output, #__VA_ARGS__, output, function __VA_OPT__(, ) __VA_ARGS__)

/// Defines `type##_init`, which gives the defaults of the twin.
#define BYWAY_INIT(type, name)                                                                   \
    byway_status type##_init(type* name, size_t size) { /* NOLINT(bugprone-macro-parentheses) */ \
        return byway::c::init(__func__, #name, name, size);                                      \
    }

namespace byway::c {

// What an argument can be wrapped in.

/// A pointer that may be null, for the defaults.
template <typename C>
struct Maybe {
    const C* pointer;
};

template <typename C>
Maybe<C> maybe(const C* pointer) {
    return {pointer};
}

/// A number that stands for an enum or an area.
template <typename Cpp>
struct As {
    std::int32_t number;
};

template <typename Cpp>
As<Cpp> as(std::int32_t number) {
    return {number};
}

template <typename C>
struct Items {
    const C* items;
    std::size_t count;
};

/// An array that comes in. It arrives as a span.
template <typename C>
Items<C> items(const C* first, std::size_t count) {
    return {first, count};
}

template <typename C>
struct Each {
    C* items;
    std::size_t count;

    void set(std::size_t index, const auto& value) const { Writer::store(value, items, index); }
};

/// An array of a known length that the function itself fills, or a struct that it changes.
template <typename C>
Each<C> each(C* first, std::size_t count = 1) {
    return {first, count};
}

template <typename C>
struct Whole {
    C* pointer;
};

/// A handle that arrives as itself.
template <typename C>
Whole<C> whole(C* handle) {
    return {handle};
}

/// It arrives as the storage of the converted arguments, for an object that must keep that.
struct StorageWanted {};
inline constexpr StorageWanted storage;

template <typename T>
struct Referred {
    T* pointer;
};

template <typename C>
auto read(Reader& reader, const C& c) {
    if constexpr (HasTwin<C>) {
        CppOf<C> cpp{};
        reader.same("", c, cpp);
        return cpp;
    } else if constexpr (IsOptional<C>) {
        std::optional<decltype(read(reader, c.value))> cpp;
        reader.same("", c, cpp);
        return cpp;
    } else {
        return c;
    }
}

template <typename C>
auto read(Reader& reader, C* const& c) {
    if constexpr (std::is_function_v<C>) {
        reader.need("", c != nullptr ? &reader : nullptr);
        return c;
    } else if constexpr (std::is_same_v<C, const char>) {
        return std::string_view(reader.need("", c) ? c : "");
    } else if constexpr (IsHandle<C>) {
        return Referred<std::remove_reference_t<decltype((c->value))>>{reader.need("", c) ? &c->value : nullptr};
    } else {
        CppOf<std::remove_const_t<C>> cpp{};
        if (reader.need_whole("", c)) {
            reader.item("", c, 0, cpp);
        }
        return cpp;
    }
}

template <typename C>
auto read(Reader& reader, const Maybe<C>& c) {
    CppOf<C> cpp{};
    reader.pointer("", c.pointer, cpp);
    return cpp;
}

inline const Allocator* read(Reader& /*reader*/, const Maybe<byway_allocator>& c) {
    return c.pointer != nullptr ? &c.pointer->value : nullptr;
}

inline Jobs read(Reader& /*reader*/, const Maybe<byway_jobs>& c) {
    return c.pointer != nullptr ? c.pointer->value : Jobs();
}

template <typename Cpp>
Cpp read(Reader& reader, const As<Cpp>& c) {
    Cpp cpp{};
    reader.same("", c.number, cpp);
    return cpp;
}

template <typename C>
auto read(Reader& reader, const Items<C>& c) {
    std::span<const decltype(read(reader, *c.items))> cpp;
    reader.array("", c.items, c.count, cpp);
    return cpp;
}

template <typename C>
Each<C> read(Reader& reader, const Each<C>& c) {
    if (c.count > 0) {
        reader.need_whole("", c.items);
    }
    return c;
}

template <typename C>
Referred<C> read(Reader& reader, const Whole<C>& c) {
    reader.need("", c.pointer);
    return {c.pointer};
}

inline Referred<const Storage> read(Reader& reader, const StorageWanted& /*wanted*/) { return {&reader.storage()}; }

template <typename T>
T& unwrap(T& value) {
    return value;
}

template <typename T>
T& unwrap(Referred<T>& referred) {
    return *referred.pointer;  // NOLINT(clang-analyzer-core.uninitialized.UndefReturn): a null has ended the call
}

// Where an answer goes.

struct Nothing {
    void check(Reader& /*reader*/) const {}
    void take(const auto& /*value*/) const {}
};
inline constexpr Nothing nothing;

template <typename C>
struct Out {
    C* pointer;

    void check(Reader& reader) const { reader.need_whole("", pointer); }

    template <typename T>
    void take(T&& value) const {
        using Pointee = std::remove_pointer_t<C>;
        if constexpr (std::is_pointer_v<C> && IsHandle<Pointee>) {
            *pointer = new Pointee(std::forward<T>(value));
        } else {
            Writer::store(value, pointer);
        }
    }
};

template <typename C>
Out<C> out(C* pointer) {
    return {pointer};
}

template <typename C>
struct List {
    C* items;
    std::size_t capacity;
    std::size_t* count;

    void check(Reader& reader) const {
        if (capacity > 0) {
            reader.need_whole("", items);
        }
        reader.enter("count", 0);
        reader.need("", count);
    }

    void take(const std::ranges::random_access_range auto& values) const {
        *count = values.size();
        for (std::size_t i = 0; i < std::min(capacity, values.size()); ++i) {
            Writer::store(values[i], items, i);
        }
    }

    /// From a function that has filled the items itself.
    void take(std::size_t total) const { *count = total; }
};

template <typename C>
List<C> list(C* items, std::size_t capacity, std::size_t* count) {
    return {items, capacity, count};
}

inline byway_status fail(const Error& error) {
    return byway_private_fail(static_cast<byway_status>(error.code()), error.message());
}

template <typename T>
inline constexpr bool is_result = false;
template <typename T>
inline constexpr bool is_result<Result<T>> = true;
template <typename T>
inline constexpr bool is_std_optional = false;
template <typename T>
inline constexpr bool is_std_optional<std::optional<T>> = true;

template <typename T>
byway_status deliver(T&& answer, const auto& output) {
    using Answer = std::remove_cvref_t<T>;
    if constexpr (std::is_same_v<Answer, Result<>>) {
        return answer ? BYWAY_OK : fail(answer.error());
    } else if constexpr (is_result<Answer>) {
        return answer ? deliver(std::move(*answer), output) : fail(answer.error());
    } else if constexpr (is_std_optional<Answer>) {
        return answer ? deliver(std::move(*answer), output) : BYWAY_NONE;
    } else {
        output.take(std::forward<T>(answer));
        return BYWAY_OK;
    }
}

template <typename Function, typename... Arguments>
byway_status call(const char* name, const char* output_text, const char* argument_text, const auto& output,
                  const Function& function, const Arguments&... arguments) {
    Reader reader(name);
    int index = 0;
    [[maybe_unused]] const auto next = [&](const auto& argument) {
        reader.enter(argument_text, index++);
        return read(reader, argument);
    };
    // Braces make them be read in order.
    std::tuple<decltype(next(arguments))...> converted{next(arguments)...};  // NOLINT(misc-const-correctness)
    reader.enter(output_text, 0);
    output.check(reader);
    if (reader.status() != BYWAY_OK) {
        return reader.status();
    }
    const auto invoke = [&](auto&... values) -> decltype(auto) { return std::invoke(function, unwrap(values)...); };
    if constexpr (std::is_void_v<decltype(std::apply(invoke, converted))>) {
        std::apply(invoke, converted);
        return BYWAY_OK;
    } else {
        return deliver(std::apply(invoke, converted), output);
    }
}

template <typename C>
byway_status init(const char* function, const char* parameter, C* c, std::size_t size) {
    Reader reader(function);
    reader.enter(parameter, 0);
    if (!reader.need("", c)) {
        return reader.status();
    }
    C claimed{};
    claimed.struct_size = static_cast<std::uint32_t>(std::min<std::size_t>(size, UINT32_MAX));
    if (reader.need_whole("", &claimed)) {
        c->struct_size = claimed.struct_size;
        Writer::store(CppOf<C>{}, c);
    }
    return reader.status();
}

// Functions for BYWAY_CALL that many handles have.

template <typename T>
inline constexpr auto construct = [](const auto&... arguments) { return T(arguments...); };

inline constexpr auto itself = [](const auto& value) -> const auto& { return value; };

template <typename T>
inline constexpr auto load = [](std::span<const std::uint8_t> bytes, const Allocator* allocator) {
    return T::load(std::as_bytes(bytes), allocator);
};

inline auto save_into(std::uint8_t* bytes, std::size_t capacity) {
    return [=](const auto& saved) { return saved.save(std::as_writable_bytes(std::span(bytes, capacity))); };
}

inline constexpr auto find_path = [](auto& query, const auto& map, auto start, auto goal, Path& path,
                                     const auto& options) { query.find_path(map, start, goal, path, options); };

inline constexpr auto find_costs = [](auto& query, const auto& map, auto start, auto goals, Each<double> costs,
                                      const auto& who) {
    return query.find_costs(map, start, goals, {costs.items, costs.count}, who);
};

/// All the answers of a function that fills a span, and returns how many there are.
template <typename T>
std::vector<T> gather(const auto& fill) {
    std::vector<T> found(fill(std::span<T>()));
    fill(std::span(found));
    return found;
}

template <typename Count>
auto tabulate(Count count, const auto& item) {
    std::vector<decltype(item(count))> found;
    found.reserve(count);
    for (Count i = 0; i < count; ++i) {
        found.push_back(item(i));
    }
    return found;
}

/// The answer of `get`, if a check has passed.
auto after(const Result<>& check, const auto& get) -> Result<decltype(get())> {
    if (!check) {
        return check.error();
    }
    return get();
}

/// For the C++ getters that answer a stale id with none.
template <typename T>
Result<T> required(std::optional<T> value, const char* message) {
    return value ? Result<T>(std::move(*value)) : Error(ErrorCode::invalid_argument, message);
}

inline Result<> required(bool is_done, const char* message) {
    return is_done ? Result<>() : Error(ErrorCode::invalid_argument, message);
}

/// Makes an error of a function's false.
template <typename Function>
auto or_else(Function function, const char* message) {
    return [=](auto&... arguments) { return required(std::invoke(function, arguments...), message); };
}

inline constexpr auto start_moving = [](Mover& mover, const Destination& destination) {
    return required(mover.start(destination) != 0, "the goal must be finite, and within must be finite and 0 or more");
};

/// Does the items of a batch, up to the first that fails.
Result<> for_each_index(std::size_t count, const auto& action) {
    for (std::size_t i = 0; i < count; ++i) {
        if (const Result<> done = action(i); !done) {
            return detail::failure(done.error().code(), "at index ", i, ": ", done.error().message());
        }
    }
    return {};
}

template <typename Enum>
const char* text_of(std::int32_t number, std::string_view (*text)(Enum)) {
    const bool is_known = number >= 0 && number <= static_cast<int>(last<Enum>.value());
    return is_known ? Writer::make<const char*>(text(static_cast<Enum>(number))) : "";
}

}  // namespace byway::c
