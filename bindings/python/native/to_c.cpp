#include <cstdint>
#include <limits>
#include <string>

#include "convert.hpp"

namespace byway::python {
namespace {

[[noreturn]] void refuse(const char* name, const std::string& wanted, nb::handle value, bool is_type_wrong = true) {
    PyErr_Clear();
    ask("refuse", name, wanted.c_str(), value, is_type_wrong);
    throw nb::type_error(name);
}

double read_real(const char* name, nb::handle value) {
    const double number = guarded(PyFloat_AsDouble, value.ptr());
    if (number == -1 && PyErr_Occurred() != nullptr) {
        refuse(name, "a number", value);
    }
    return number;
}

template <typename T>
T read_whole(const char* name, nb::handle value, T most = std::numeric_limits<T>::max()) {
    const nb::object whole = nb::steal(guarded(PyNumber_Index, value.ptr()));
    if (!whole.is_valid()) {
        refuse(name, "a whole number", value);
    }
    T number = 0;
    if (!nb::try_cast(whole, number) || number > most) {
        refuse(name, "from " + std::to_string(std::numeric_limits<T>::min()) + " to " + std::to_string(most), value,
               false);
    }
    return number;
}

void read_unsigned(const char* name, std::size_t size, nb::handle value, void* to) {
    if (size == 1) {
        store(to, read_whole<std::uint8_t>(name, value));
    } else if (size == 4) {
        store(to, read_whole<std::uint32_t>(name, value));
    } else {
        store(to, read_whole<std::uint64_t>(name, value));
    }
}

bool read_boolean(const char* name, nb::handle value) {
    const int truth = PyNumber_Check(value.ptr()) != 0 ? guarded(PyObject_IsTrue, value.ptr()) : -1;
    if (truth < 0) {
        refuse(name, "True or False", value);
    }
    return truth != 0;
}

nb::tuple items_of(const char* name, const char* wanted, nb::handle value) {
    const bool is_iterable = nb::hasattr(value, "__iter__") || PySequence_Check(value.ptr()) != 0;
    if (!is_iterable || nb::isinstance<nb::str>(value) || nb::isinstance<nb::dict>(value)) {
        refuse(name, wanted, value);
    }
    return nb::borrow<nb::tuple>(checked(guarded(PySequence_Tuple, value.ptr())));
}

std::uint64_t read_bits(const char* name, nb::handle value) {
    std::uint64_t bits = 0;
    for (const nb::handle item : items_of(name, "a set of numbers", value)) {
        bits |= std::uint64_t{1} << read_whole<std::uint32_t>(name, item, 63);
    }
    return bits;
}

/// The last that was used is kept, so that a step on every tick does not start threads.
struct Pool {
    int threads = 0;
    std::shared_ptr<byway_jobs> jobs;
};

Pool*& last_pool() {
    static auto* pool = new Pool;
    return pool;
}

std::shared_ptr<byway_jobs> pool_of(int threads) {
    if (threads == 1) {
        return nullptr;
    }
    if (!last_pool()->jobs || last_pool()->threads != threads) {
        byway_jobs* jobs = nullptr;
        if (const byway_status status = byway_jobs_create(threads, &jobs); status != BYWAY_OK) {
            ask("raise_error", status, byway_error_message());
        }
        *last_pool() = {threads, {jobs, byway_jobs_destroy}};
    }
    return last_pool()->jobs;
}

}  // namespace

// NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): after a fork the old pool has no threads to join.
void forget_threads() { last_pool() = new Pool; }

std::byte* Reader::allocate_bytes(std::size_t size, std::size_t count) {
    if (size != 0 && count > PTRDIFF_MAX / size) {
        throw std::bad_alloc();
    }
    return blocks_.emplace_back(std::make_unique<std::byte[]>(size * count)).get();
}

std::byte* Reader::allocate(const Type& type, std::size_t count) {
    std::byte* const first = allocate_bytes(type.size, count);
    for (std::size_t i = 0; type.kind == Kind::record && i < count; ++i) {
        store(first + i * type.size, static_cast<std::uint32_t>(type.size));
    }
    return first;
}

void Reader::read(const char* name, const Type& type, nb::handle value, void* to) {
    auto* const bytes = static_cast<std::byte*>(to);
    switch (type.kind) {
        case Kind::boolean:
            return store(to, read_boolean(name, value));
        case Kind::real: {
            const double number = read_real(name, value);
            return type.size == sizeof number ? store(to, number) : store(to, static_cast<float>(number));
        }
        case Kind::signed_whole:
            return store(to, read_whole<std::int32_t>(name, value));
        case Kind::whole:
            return read_unsigned(name, type.size, value, to);
        case Kind::hash:
            return store(to, nb::cast<std::uint64_t>(ask("hash_number", value)));
        case Kind::bits:
            return store(to, read_bits(name, value));
        case Kind::text:
            return store(to, read_text(name, value));
        case Kind::enumeration:
            return store(to, nb::cast<std::int32_t>(ask("enum_number", name, class_of(type), value)));
        case Kind::optional:
            store(to, !value.is_none());
            if (!value.is_none()) {
                read(name, types[type.slots[0].type], value, bytes + type.slots[0].offset);
            }
            return;
        case Kind::tuple:
            return read_tuple(name, type, value, bytes);
        case Kind::record:
            return read_record(name, type, value, bytes);
        case Kind::jobs:
            return store(to, pools_.emplace_back(pool_of(read_whole<std::int32_t>(name, value))).get());
        default:
            return;
    }
}

const char* Reader::read_text(const char* name, nb::handle value) {
    if (nb::isinstance<nb::str>(value) || nb::hasattr(value, "__fspath__")) {
        const auto text = nb::cast<nb::bytes>(ask("utf8", name, value));
        return static_cast<const char*>(std::memcpy(allocate_bytes(text.size() + 1), text.c_str(), text.size()));
    }
    refuse(name, "a string", value);
}

void Reader::read_tuple(const char* name, const Type& type, nb::handle value, std::byte* to) {
    const bool is_point = std::strcmp(type.name, "Vec3") == 0;
    const std::string wanted =
        is_point ? "2 or 3 numbers" : "the " + std::to_string(type.slots.size()) + " parts of a " + type.name;
    const nb::tuple items = items_of(name, wanted.c_str(), value);
    if (items.size() != type.slots.size() && (!is_point || items.size() != 2)) {
        refuse(name, wanted, value, false);
    }
    std::memset(to, 0, type.size);
    for (std::size_t i = 0; i < items.size(); ++i) {
        read(name, types[type.slots[i].type], items[i], to + type.slots[i].offset);
    }
}

void Reader::read_record(const char* name, const Type& type, nb::handle value, std::byte* to) {
    const auto fields = nb::cast<nb::dict>(ask("fields_of", name, class_of(type), value));
    if (type.init != nullptr) {
        type.init(to);
    }
    for (const Slot& slot : type.slots) {
        const nb::object field = nb::borrow(PyDict_GetItemString(fields.ptr(), slot.name));
        if (slot.form == Form::user) {
            read_user(to + slot.offset);
        } else if (field.is_valid() && slot.form == Form::array) {
            const Items items = read_items(slot, field);
            store(to + slot.offset, items.first);
            store(to + slot.extra, items.count);
        } else if (field.is_valid() && slot.form == Form::fixed) {
            const Items items = read_items(slot, field);
            if (items.count != slot.extra) {
                refuse(slot.name, std::to_string(slot.extra) + " numbers", field, false);
            }
            std::memcpy(to + slot.offset, items.first, items.count * types[slot.type].size);
        } else if (field.is_valid() && slot.form != Form::chars) {
            read_slot(slot, field, to + slot.offset);
        }
    }
}

void Reader::read_slot(const Slot& slot, nb::handle value, void* to) {
    const Type& type = types[slot.type];
    if (type.kind == Kind::unused || (slot.may_be_null && value.is_none())) {
        return;
    }
    if (type.kind == Kind::handle) {
        read_handle(slot, value, to);
    } else if (type.kind == Kind::callback) {
        read_callback(slot, value, to);
    } else if (slot.form == Form::value || type.kind == Kind::jobs) {
        read(slot.name, type, value, to);
    } else {
        std::byte* const pointee = allocate(type);
        read(slot.name, type, value, pointee);
        store(to, pointee);
    }
}

Reader::Items Reader::read_items(const Slot& slot, nb::handle value) {
    const Type& type = types[slot.type];
    if (slot.may_be_null && value.is_none()) {
        return {};
    }
    if (type.dtype != nullptr) {
        const auto packed = nb::cast<nb::bytes>(ask("pack", slot.name, value, type.dtype, type.width));
        const std::size_t count = packed.size() / type.size;
        return {count > 0 ? std::memcpy(allocate(type, count), packed.data(), count * type.size) : nullptr, count};
    }
    const nb::tuple items = items_of(slot.name, "a sequence", value);
    std::byte* const first = allocate(type, items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (type.kind == Kind::handle) {
            read_handle(slot, items[i], first + i * type.size);
        } else {
            read(slot.name, type, items[i], first + i * type.size);
        }
    }
    return {items.empty() ? nullptr : first, items.size()};
}

void Reader::read_handle(const Slot& slot, nb::handle value, void* to) {
    const nb::object owner = box_of(value);
    if (!nb::isinstance<Box>(owner) || nb::inst_ptr<Box>(owner)->type != &types[slot.type]) {
        refuse(slot.name, std::string("a ") + types[slot.type].name, value);
    }
    const Box& box = *nb::inst_ptr<Box>(owner);
    places_.emplace_back(&box, to);
    claims.push_back({owner, !slot.is_const});
    if (box.parent.is_valid()) {
        claims.push_back({box.parent, !slot.is_const});
    }
}

void Reader::place_handles() const {
    for (const auto& [box, to] : places_) {
        if (box->pointer == nullptr) {
            ask("raise_expired", box->type->name);
        }
        store(to, box->pointer);
    }
}

void Reader::read_callback(const Slot& slot, nb::handle value, void* to) {
    if (PyCallable_Check(value.ptr()) == 0) {
        refuse(slot.name, "a function", value);
    }
    if (!callbacks_.is_valid()) {
        callbacks_ = nb::dict();
    }
    callbacks_[slot.name] = value;
    store(to, slot.trampoline);
}

void Reader::read_user(void* to) {
    if (callbacks_.is_valid()) {
        store(to, callbacks_.ptr());
        users.push_back(std::exchange(callbacks_, nb::object()));
    }
}

}  // namespace byway::python
