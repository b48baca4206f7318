// Turning C values into their C++ twins and back. twins.hpp says which fields go together.
#pragma once

#include <algorithm>
#include <cstring>
#include <string>
#include <type_traits>

#include "core/error.hpp"
#include "handles.hpp"

namespace byway::c {

/// `Cpp` is the twin of a C struct, and `pair` hands each two fields to a Reader or a Writer.
template <typename C>
struct Twin;

template <typename C>
using CppOf = typename Twin<C>::Cpp;  // NOLINT(readability-redundant-typename): Clang 15 needs it

/// The last enumerator of an enum that may come in.
template <typename Enum>
inline constexpr std::optional<Enum> last = std::nullopt;

template <typename C>
concept HasTwin = requires { typename Twin<C>::Cpp; };
template <typename C>
concept Sized = requires(C c) { c.struct_size; };
template <typename C>
concept IsOptional = requires(C c) { c.is_set; };
template <typename C>
concept IsHandle = requires(C c) { c.value; } && !IsOptional<C> && !HasTwin<C>;

/// Arrays of these are passed as they are, with no copy.
template <typename C, typename Cpp>
inline constexpr bool is_laid_out_alike = std::is_same_v<C, Cpp>;
template <>
inline constexpr bool is_laid_out_alike<byway_vec3, Vec3> = true;
template <>
inline constexpr bool is_laid_out_alike<byway_cell, Cell> = true;
template <>
inline constexpr bool is_laid_out_alike<byway_tile_id, TileId> = true;
template <>
inline constexpr bool is_laid_out_alike<byway_jump_press, JumpPress> = true;

template <typename To, typename From>
To* view_as(From* items) {
    static_assert(sizeof(To) == sizeof(From) && alignof(To) == alignof(From));
    return reinterpret_cast<To*>(items);
}

/// The distance between the items of an array. That of structs which may grow is the size that the caller knows.
template <typename C>
std::size_t stride_of(const C* items) {
    if constexpr (Sized<C>) {
        return items->struct_size;
    } else {
        return sizeof(C);
    }
}

class Writer {
  public:
    static constexpr bool reads = false;

    /// A whole struct of this release.
    template <typename C, typename Cpp>
    static C make(const Cpp& cpp) {
        C c{};
        Writer().same("", c, cpp);
        return c;
    }

    /// Writes no more of a struct than the caller has room for.
    template <typename C, typename Cpp>
    static void store(const Cpp& cpp, C* items, std::size_t index = 0) {
        C c = make<C>(cpp);
        const std::size_t stride = stride_of(items);
        if constexpr (Sized<C>) {
            c.struct_size = static_cast<std::uint32_t>(stride);
        }
        std::memcpy(reinterpret_cast<std::byte*>(items) + index * stride, static_cast<const void*>(&c), stride);
    }

    template <typename C, typename Cpp>
    void same(const char* name, C& c, const Cpp& cpp) {
        if constexpr (IsOptional<C>) {
            c.is_set = cpp.has_value();
            if (cpp) {
                same(name, c.value, *cpp);
            }
        } else if constexpr (HasTwin<C>) {
            if constexpr (Sized<C>) {
                c.struct_size = sizeof(C);
            }
            Twin<C>::pair(c, cpp, *this);
        } else {
            c = static_cast<C>(cpp);
        }
    }

    /// The library's texts are followed by a null character.
    static void same(const char* /*name*/, const char*& c, std::string_view cpp) { c = cpp.empty() ? "" : cpp.data(); }

    template <std::size_t Count>
    static void numbers(double* c, const std::array<double, Count>& cpp) {
        std::ranges::copy(cpp, c);
    }

    template <typename Kind>
    static void id(std::uint64_t& c, Id<Kind> cpp) {
        c = std::uint64_t{cpp.generation} << 32 | cpp.index;
    }

    /// Arrays that would need a copy never come out.
    template <typename C, typename Cpp>
    void array(const char* /*name*/, const C*& items, std::size_t& count, std::span<const Cpp> cpp) {
        if constexpr (is_laid_out_alike<C, Cpp>) {
            items = view_as<const C>(cpp.data());
            count = cpp.size();
        }
    }

    /// Nor do handles and nested structs.
    void pointer(const char* /*name*/, const void* /*c*/, const auto& /*cpp*/) {}
};

/// Remembers the first thing that is wrong with a call's arguments.
class Reader {
  public:
    static constexpr bool reads = true;

    explicit Reader(const char* function) : function_(function) {}

    [[nodiscard]] byway_status status() const { return status_; }
    [[nodiscard]] const Storage& storage() const { return storage_; }

    /// `arguments` is the call's argument list as it stands in the source, and `index` the one that is read next.
    void enter(const char* arguments, int index) {
        arguments_ = arguments;
        index_ = index;
    }

    void refuse(const char* field, std::string_view why);

    /// Says whether a pointer can be used.
    bool need(const char* field, const void* pointer) {
        if (pointer == nullptr) {
            refuse(field, "is null");
        }
        return pointer != nullptr;
    }

    /// The same, for a struct that may state its size.
    template <typename C>
    bool need_whole(const char* field, const C* c) {
        if constexpr (Sized<C>) {
            return need(field, c) && has_good_size(field, c->struct_size, sizeof(C), alignof(C));
        } else {
            return need(field, static_cast<const void*>(c));
        }
    }

    template <typename T>
    T& keep(T value) {
        auto owned = std::make_shared<T>(std::move(value));
        storage_.push_back(owned);
        return *owned;
    }

    template <typename C, typename Cpp>
    void same(const char* name, const C& c, Cpp& cpp) {
        if constexpr (IsOptional<C>) {
            cpp.reset();
            if (c.is_set) {
                same(name, c.value, cpp.emplace());
            }
        } else if constexpr (HasTwin<C>) {
            Twin<C>::pair(c, cpp, *this);
        } else if constexpr (std::is_enum_v<Cpp>) {
            cpp = static_cast<Cpp>(up_to(name, c, static_cast<int>(last<Cpp>.value())));
        } else if constexpr (std::is_same_v<Cpp, std::uint8_t>) {
            cpp = static_cast<Cpp>(up_to(name, c, UINT8_MAX));
        } else {
            cpp = c;
        }
    }

    static void same(const char* /*name*/, const char* c, std::string_view& cpp) { cpp = c == nullptr ? "" : c; }

    template <std::size_t Count>
    static void numbers(const double* c, std::array<double, Count>& cpp) {
        std::copy_n(c, Count, cpp.begin());
    }

    template <typename Kind>
    static void id(std::uint64_t c, Id<Kind>& cpp) {
        cpp = {static_cast<std::uint32_t>(c), static_cast<std::uint32_t>(c >> 32)};
    }

    /// Reads an item of an array that `need_whole` has passed. Fields that the caller's struct lacks get their
    /// defaults.
    template <typename C, typename Cpp>
    void item(const char* name, const C* items, std::size_t index, Cpp& cpp) {
        if constexpr (Sized<C>) {
            const std::size_t stride = stride_of(items);
            C whole = stride < sizeof(C) ? Writer::make<C>(CppOf<C>{}) : C{};
            std::memcpy(&whole, reinterpret_cast<const std::byte*>(items) + index * stride, stride);
            if (whole.struct_size != stride) {
                refuse(name, detail::join("has another struct_size at index ", index, " than at 0"));
                return;
            }
            same(name, whole, cpp);
        } else {
            same(name, items[index], cpp);
        }
    }

    template <typename C, typename Cpp>
    void array(const char* name, const C* items, std::size_t count, std::span<const Cpp>& cpp) {
        if (count == 0 || !need_whole(name, items)) {
            cpp = {};
        } else if constexpr (is_laid_out_alike<C, Cpp>) {
            cpp = {view_as<const Cpp>(items), count};
        } else {
            std::vector<Cpp>& copies = keep(std::vector<Cpp>(count));
            for (std::size_t i = 0; i < count; ++i) {
                item(name, items, i, copies[i]);
            }
            cpp = copies;
        }
    }

    /// A handle or a nested struct. Null leaves the default.
    template <typename C, typename Cpp>
    void pointer(const char* name, const C* c, Cpp& cpp) {
        if (c == nullptr || !need_whole(name, c)) {
            return;
        }
        if constexpr (std::is_pointer_v<Cpp>) {
            cpp = &c->value;
        } else if constexpr (IsHandle<C>) {
            cpp = c->value;
        } else {
            CppOf<C> nested;
            item(name, c, 0, nested);
            cpp = nested;
        }
    }

  private:
    bool has_good_size(const char* field, std::size_t size, std::size_t whole, std::size_t alignment);
    int up_to(const char* field, int number, int most);

    const char* function_;
    const char* arguments_ = "";
    int index_ = 0;
    byway_status status_ = BYWAY_OK;
    Storage storage_;
};

/// The name of the parameter in an argument list's item, which may be wrapped, as in "maybe(options)".
inline std::string_view parameter_name(std::string_view arguments, int index) {
    int depth = 0;
    while (index > 0 && !arguments.empty()) {
        const char letter = arguments.front();
        depth += static_cast<int>(letter == '(') - static_cast<int>(letter == ')');
        index -= static_cast<int>(letter == ',' && depth == 0);
        arguments.remove_prefix(1);
    }
    arguments = arguments.substr(0, arguments.find_first_of(",)"));
    return arguments.substr(arguments.find_last_of("( ") + 1);
}

inline void Reader::refuse(const char* field, std::string_view why) {
    if (status_ == BYWAY_OK) {
        const std::string text =
            detail::join(function_, ": ", parameter_name(arguments_, index_), *field == 0 ? "" : ".", field, " ", why);
        status_ = byway_private_fail(BYWAY_INVALID_ARGUMENT, text.c_str());
    }
}

inline bool Reader::has_good_size(const char* field, std::size_t size, std::size_t whole, std::size_t alignment) {
    const bool is_good = size > 0 && size <= whole && size % alignment == 0;
    if (!is_good) {
        refuse(field,
               detail::join("has a struct_size of ", size, ", and not ", whole,
                            "; fill it with its _init function first, and use headers no newer than the library"));
    }
    return is_good;
}

inline int Reader::up_to(const char* field, int number, int most) {
    if (number < 0 || number > most) {
        refuse(field, detail::join("is ", number, ", but must be from 0 to ", most));
        return 0;
    }
    return number;
}

}  // namespace byway::c
