#include <array>
#include <cinttypes>
#include <cstdio>

#include "convert.hpp"

namespace byway::python {
namespace {

nb::handle namespace_of_classes;

nb::object text_to_python(const char* text) {
    // Names come from files, which may hold anything.
    text = text != nullptr ? text : "";
    return nb::steal(PyUnicode_DecodeUTF8(text, static_cast<Py_ssize_t>(std::strlen(text)), "replace"));
}

std::uint64_t load_unsigned(const void* from, std::size_t size) {
    if (size == 1) {
        return load<std::uint8_t>(from);
    }
    return size == 4 ? load<std::uint32_t>(from) : load<std::uint64_t>(from);
}

nb::object hash_to_python(std::uint64_t hash) {
    std::array<char, 17> digits = {};
    std::snprintf(digits.data(), digits.size(), "%016" PRIx64, hash);
    return nb::str(digits.data());
}

nb::object bits_to_python(std::uint64_t bits) {
    nb::list numbers;
    for (int i = 0; i < 64; ++i) {
        if ((bits >> i & 1) != 0) {
            numbers.append(i);
        }
    }
    return nb::frozenset(numbers);
}

nb::object handle_to_python(const Type& type, void* pointer) {
    const nb::object box = nb::cast(new Box(type, pointer), nb::rv_policy::take_ownership);
    nb::object object = class_of(type).attr("__new__")(class_of(type));
    object.attr("_box") = box;
    return object;
}

nb::object tuple_to_python(const Type& type, const std::byte* from) {
    nb::list items;
    for (const Slot& slot : type.slots) {
        items.append(to_python(types[slot.type], from + slot.offset));
    }
    return call_python(class_of(type), nb::tuple(items));
}

nb::object field_to_python(const Slot& slot, const std::byte* record) {
    const Type& type = types[slot.type];
    const std::byte* const from = record + slot.offset;
    if (slot.form == Form::chars) {
        return text_to_python(reinterpret_cast<const char*>(from));
    }
    if (slot.form == Form::fixed) {
        return to_python(type, from, slot.extra, Form::array);
    }
    if (slot.form == Form::array) {
        return to_python(type, load<const void*>(from), load<std::size_t>(record + slot.extra), Form::array);
    }
    if (type.kind == Kind::jobs) {
        return nb::int_(1);
    }
    return slot.form == Form::value ? to_python(type, from) : nb::none();
}

}  // namespace

void set_classes(const nb::dict& classes) { namespace_of_classes = classes.inc_ref(); }

nb::handle class_of(const Type& type) {
    static auto& found = *new std::vector<nb::handle>(types.size());
    nb::handle& entry = found[static_cast<std::size_t>(&type - types.data())];
    if (!entry.is_valid()) {
        entry = nb::object(namespace_of_classes[type.name]).release();
    }
    return entry;
}

nb::object box_of(nb::handle object) { return nb::getattr(object, "_box", nb::none()); }

nb::dict fields_to_python(const Type& type, const void* from) {
    nb::dict fields;
    for (const Slot& slot : type.slots) {
        if (types[slot.type].kind != Kind::unused) {
            fields[slot.name] = field_to_python(slot, static_cast<const std::byte*>(from));
        }
    }
    return fields;
}

nb::object to_python(const Type& type, const void* from) {
    const auto* const bytes = static_cast<const std::byte*>(from);
    switch (type.kind) {
        case Kind::boolean:
            return nb::bool_(load<bool>(from));
        case Kind::real:
            return nb::float_(type.size == sizeof(double) ? load<double>(from) : load<float>(from));
        case Kind::signed_whole:
            return nb::int_(load<std::int32_t>(from));
        case Kind::whole:
            return nb::int_(load_unsigned(from, type.size));
        case Kind::hash:
            return hash_to_python(load<std::uint64_t>(from));
        case Kind::bits:
            return bits_to_python(load<std::uint64_t>(from));
        case Kind::text:
            return text_to_python(load<const char*>(from));
        case Kind::enumeration:
            return ask("members_of", class_of(type))[load<std::int32_t>(from)];
        case Kind::optional:
            return load<bool>(from) ? to_python(types[type.slots[0].type], bytes + type.slots[0].offset) : nb::none();
        case Kind::tuple:
            return tuple_to_python(type, bytes);
        case Kind::record:
            return call_python(class_of(type), nb::tuple(), fields_to_python(type, from));
        case Kind::handle:
            return handle_to_python(type, load<void*>(from));
        default:
            return nb::none();
    }
}

nb::object to_python(const Type& type, const void* first, std::size_t count, Form form) {
    if (form != Form::array && type.dtype != nullptr) {
        return ask("unpack", nb::bytes(first, count * type.size), type.dtype, type.width);
    }
    if (form == Form::each_out && type.is_row) {
        return ask("unpack_rows", nb::bytes(first, count * type.size), class_of(type), type.size);
    }
    nb::list items;
    for (std::size_t i = 0; i < count; ++i) {
        items.append(to_python(type, static_cast<const std::byte*>(first) + i * type.size));
    }
    // The fields of a record are immutable, so that records compare and copy as values.
    return form == Form::array ? nb::object(nb::tuple(items)) : nb::object(items);
}

}  // namespace byway::python
