"""Writes the tables that the Python package's extension module calls the C API by. See its tables.hpp."""

from collections.abc import Container

from c_api import Form, Function, Slot
from python_model import Model, class_name, slot_name

KINDS = {
    "void": "unused", "allocator": "unused", "jobs": "jobs", "bool": "boolean", "double": "real", "float": "real",
    "int32_t": "signed_whole", "hash": "hash", "bits": "bits", "text": "text", "status": "status", "maybe": "status",
}  # fmt: skip
# A search uses its callbacks until the next one starts. A step function goes wherever its map is copied to.
KEEPS = {"path_search": "last", "grid_query": "last", "graph_query": "last", "jump_map": "all", "simulation": "all"}
# What a callback gives once it has raised: the answer that ends the work soonest.
FAILED = {"bool": "false", "double": "std::numeric_limits<double>::infinity()", "void": "0"}
# These calls are so short that releasing the GIL would cost more than it gives. A JumpWorld also relies on the GIL to
# stay alive.
QUICK_VERBS = ("get_", "is_", "has_", "contains")
QUICK_OWNERS = {"jump_world", "journey", "move_to", "path", "path_follower", "random"}


def c_type(name: str) -> str:
    if name == "text":
        return "const char*"
    return name if name in {"void", "bool", "double", "float"} or name.endswith("_t") else f"byway_{name}"


def releases_gil(function: Function) -> bool:
    return function.owner not in QUICK_OWNERS and not function.verb.startswith(QUICK_VERBS)


class Tables:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.api = model.api
        self.lists: list[str] = []

    def kind_of(self, name: str) -> str:
        if name in KINDS:
            return KINDS[name]
        if name in self.api.structs:
            return "record" if self.model.is_record(name) else "tuple"
        groups: dict[str, Container[str]] = {
            "enumeration": self.api.enums,
            "optional": self.api.optionals,
            "handle": self.api.handles,
            "callback": self.api.callbacks,
        }
        return next((kind for kind, names in groups.items() if name in names), "whole")

    def trampoline(self, slot: Slot) -> str:
        callback = self.api.callbacks[slot.type]
        parameters = ", ".join(
            f"{'const ' * it.is_const}{c_type(it.type)}{'*' * (it.form is not Form.VALUE)} {it.name}"
            for it in callback.slots
        )
        given = ", ".join(f"&{it.name}" for it in callback.slots if it.form is not Form.USER)
        types = f"{self.model.types.index(slot.type)}, {self.model.types.index(callback.returns)}"
        return (
            f"reinterpret_cast<AnyFunction>(+[]({parameters}) {{ void* const given[] = {{{given}}}; "
            f'auto result = {FAILED[callback.returns]}; call_back("{slot.name}", {types}, user, given, &result); '
            f"return static_cast<{callback.returns}>(result); }})"
        )

    def slot(self, slot: Slot, struct: str | None) -> str:
        is_callback = slot.type in self.api.callbacks
        is_count = struct is None and slot.form is Form.VALUE and slot.name.endswith("_count")
        may_be_null = slot.default == "NULL" or (struct is not None and (is_callback or slot.form is not Form.VALUE))
        offset, extra = "0", slot.count if slot.form in {Form.CHARS, Form.FIXED} else "0"
        if struct is not None:
            offset = f"offsetof(byway_{struct}, {slot.name})"
            extra = f"offsetof(byway_{struct}, {slot.count})" if slot.form is Form.ARRAY else extra
        return (
            f'{{"{slot_name(slot)}", {self.model.types.index(slot.type)}, '
            f"Form::{'count' if is_count else slot.form.name.lower()}, {str(slot.is_const).lower()}, "
            f"{str(may_be_null).lower()}, {offset}, {extra}, {self.trampoline(slot) if is_callback else 'nullptr'}}}"
        )

    def slots(self, slots: list[Slot], struct: str | None = None) -> str:
        if not slots:
            return "{}"
        name = f"slots_{len(self.lists)}"
        rows = "".join(f"    {self.slot(it, struct)},\n" for it in slots)
        self.lists.append(f"const Slot {name}[] = {{\n{rows}}};\n")
        return name

    def members(self, name: str) -> str:
        if name in self.api.structs:
            return self.slots(self.api.structs[name].fields, name)
        if name in self.api.optionals:
            return self.slots([Slot("value", self.api.optionals[name], Form.VALUE)], name)
        if name in self.api.callbacks:
            return self.slots([it for it in self.api.callbacks[name].slots if it.form is not Form.USER])
        return "{}"

    def hooks(self, name: str) -> list[str]:
        c, hooks = c_type(name), []
        if self.api.has(f"{name}_init"):
            hooks.append(f".init = [](void* it) {{ {c}_init(static_cast<{c}*>(it), sizeof({c})); }}")
        if self.api.has(f"{name}_destroy"):
            hooks.append(f".destroy = [](void* it) {{ {c}_destroy(static_cast<{c}*>(it)); }}")
        if KEEPS.get(name) == "all":
            body = f"{c}* copy = nullptr; {c}_copy(static_cast<const {c}*>(it), &copy); return copy;"
            hooks.append(f".copy = [](const void* it) -> void* {{ {body} }}")
        return [*hooks, f".keeps = Keeps::{KEEPS.get(name, 'none')}"]

    def type(self, name: str) -> str:
        size = "void*" if name in self.api.handles or name == "void" else c_type(name)
        parts = [f'.name = "{class_name(name)}"', f".kind = Kind::{self.kind_of(name)}", f".size = sizeof({size})"]
        parts.append(f".slots = {self.members(name)}")
        if array := self.model.array_of(name):
            parts += [f'.dtype = "{array[0]}"', f".width = {array[1]}"]
        parts.append(f".is_row = {str(self.model.is_row(name)).lower()}")
        return f"    {{{', '.join(parts + self.hooks(name))}}},\n"

    def function(self, function: Function) -> str:
        returns, releases = self.model.types.index(function.returns), str(releases_gil(function)).lower()
        return f"    describe({self.slots(function.slots)}, {returns}, {releases}, byway_{function.name}),\n"

    def source(self) -> str:
        types = "".join(map(self.type, self.model.types))
        functions = "".join(map(self.function, self.model.functions))
        return (
            "// Written by bindings/generator/python.py from the C headers. Do not edit it.\n"
            '#include "tables.hpp"\n\n#include <limits>\n\nnamespace byway::python {\nnamespace {\n\n'
            f"{''.join(self.lists)}\nconst Type all_types[] = {{\n{types}}};\n\n"
            f"const Function all_functions[] = {{\n{functions}}};\n\n}}  // namespace\n\n"
            "const std::span<const Type> types = all_types;\n"
            "const std::span<const Function> functions = all_functions;\n\n}  // namespace byway::python\n"
        )
