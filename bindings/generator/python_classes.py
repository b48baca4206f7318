"""Writes the Python package's classes and functions, or their stubs."""

import textwrap

from c_api import OUTPUTS, Form, Function, Slot
from python_model import LEFT_OUT, Model, class_name, is_shown, python_name, slot_name

MANY = {Form.ARRAY, Form.EACH_IN, Form.EACH_OUT, Form.LIST, Form.FIXED}
PLAIN = {"bool": "bool", "double": "float", "float": "float", "text": "str", "hash": "str", "void": "None"}
NUMPY = {"f8": "float64", "f4": "float32", "i4": "int32", "u4": "uint32", "u8": "uint64"}
# The map that each query asks. Its questions are methods of that map too.
QUERIES = {"mesh_query": "nav_mesh", "grid_query": "grid", "graph_query": "graph", "jump_query": "jump_map"}
# The hand-written part of a class, in _handles.py.
BASES = {"crowd": "CrowdBase", "path": "PathBase", "mesh_edit": "EditBase"} | dict.fromkeys(QUERIES.values(), "MapBase")
# What keywords change, where that is not the defaults.
STARTS = {
    ("crowd_set", "agent_def"): "self.definition(id)",
    ("grid_redefine", "grid_def"): "self.definition",
    ("nav_mesh_set_link", "link_def"): "self.link(id)",
    ("nav_mesh_set_obstacle", "obstacle_def"): "self.obstacle(id)",
} | {
    (name, "bake_settings"): "dataclasses.replace(self.settings, more_sizes=self.sizes)"
    for name in ("level_bake", "world_bake", "world_bake_shard", "world_count_groups")
}
# Sizes that a 2D array says by its shape.
SHAPES = {
    "grid_create": "definition = r.with_region(definition, solid)",
    "jump_map_add_tiles": "tiles = r.with_columns(tiles)",
}

PREAMBLE = """# Written by bindings/generator/python.py from the C headers. Do not edit it.
from __future__ import annotations

import builtins
import dataclasses
import enum
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _handles, _native
from . import _runtime as r
from ._runtime import Numbers
"""


def docstring(text: str, indent: str, notes: list[str] | None = None) -> str:
    paragraphs = [textwrap.fill(text, 110), "\n".join(notes or [])]
    body = "\n\n".join(filter(None, paragraphs)).replace("\\", "\\\\").replace('"', '\\"')
    return textwrap.indent(f'"""{body}"""\n', indent) if body else ""


def note(name: str, doc: str) -> str:
    return f"{name}: {doc}" if doc else name


class Classes:
    def __init__(self, model: Model, is_stub: bool) -> None:
        self.model = model
        self.api = model.api
        self.is_stub = is_stub

    # Types

    def item_type(self, name: str, comes_in: bool) -> str:
        if name in self.api.optionals:
            return f"{self.item_type(self.api.optionals[name], comes_in)} | None"
        if name == "bits":
            return "Iterable[int]" if comes_in else "frozenset[int]"
        if name in self.api.enums:
            return class_name(name) + " | str" * comes_in
        if name in self.api.structs and comes_in:
            return self.struct_like(name)
        if name in self.api.structs | self.api.handles | self.api.callbacks and name != "jobs":
            return class_name(name)
        return PLAIN.get(name, "SupportsIndex" if comes_in else "int")

    def struct_like(self, name: str) -> str:
        if self.model.is_record(name):
            return f"{class_name(name)} | Mapping[str, Any] | Sequence[Any] | NDArray[Any]"
        is_flat = all(it.type in PLAIN or it.type == "int32_t" for it in self.api.structs[name].fields)
        return "Numbers" if is_flat else "Sequence[Any] | NDArray[Any]"

    def type_of(self, slot: Slot, comes_in: bool) -> str:
        item, array = self.item_type(slot.type, comes_in), self.model.array_of(slot.type)
        if slot.form not in MANY:
            return "str | os.PathLike[str]" if comes_in and (slot.type, slot.name) == ("text", "path") else item
        if comes_in:
            return "ArrayLike" if array else f"Iterable[{item}]"
        if slot.form in {Form.ARRAY, Form.FIXED}:
            return f"tuple[{item}, ...]"
        if array:
            return "builtins.bytes" if array[0] == "u1" else f"NDArray[np.{NUMPY[array[0]]}]"
        return (
            "np.recarray[Any, Any]" if slot.form is Form.EACH_OUT and self.model.is_row(slot.type) else f"list[{item}]"
        )

    def field_type(self, slot: Slot, comes_in: bool) -> str:
        may_lack = slot.type in self.api.callbacks or (slot.form is Form.POINTER and slot.type != "jobs")
        return self.type_of(slot, comes_in) + " | None" * may_lack

    def fields(self, name: str) -> list[Slot]:
        return [it for it in self.api.structs[name].fields if is_shown(it)]

    def enumeration(self, name: str) -> str:
        enum = self.api.enums[name]
        if [value for _, value, _ in enum.items] != list(range(len(enum.items))):
            raise ValueError(f"the values of {name} must count from 0")
        doc = docstring(enum.doc, "    ", [note(item, doc) for item, _, doc in enum.items if doc])
        members = "".join(f'    {item.upper()} = "{item}"\n' for item, _, _ in enum.items)
        return f"class {class_name(name)}(r.Choice):\n{doc}{members}"

    def named_tuple(self, name: str) -> str:
        fields = self.fields(name)
        zeros = {"double": " = 0.0", "bool": " = False"} if all(it.type in {"double", "bool"} for it in fields) else {}
        lines = "".join(f"    {slot_name(it)}: {self.type_of(it, False)}{zeros.get(it.type, '')}\n" for it in fields)
        return f"class {class_name(name)}(NamedTuple):\n{self.struct_doc(name)}{lines}"

    def struct_doc(self, name: str) -> str:
        notes = [note(slot_name(it), it.doc) for it in self.fields(name) if it.doc]
        return docstring(self.api.structs[name].doc, "    ", notes)

    def record(self, name: str) -> str:
        has_defaults = self.api.has(f"{name}_init")
        text = f"@dataclasses.dataclass(kw_only=True)\nclass {class_name(name)}:\n{self.struct_doc(name)}"
        if has_defaults and not self.is_stub:
            text += f"    _defaults = _native.defaults_of({self.model.types.index(name)})\n"
        for slot in self.fields(name):
            default = " = ..." if self.is_stub else f' = _defaults["{slot_name(slot)}"]'
            text += f"    {slot_name(slot)}: {self.field_type(slot, False)}{default * has_defaults}\n"
        if has_defaults and self.is_stub:
            text += f"    def __init__(self, *, {', '.join(map(self.keyword, self.fields(name)))}) -> None: ...\n"
        if self.model.is_row(name) and not self.is_stub:
            text += f"    _columns = [{', '.join(map(self.column, self.fields(name)))}]\n"
        return text

    def column(self, slot: Slot) -> str:
        dtype, width = self.model.array_of(slot.type) or ("?", 1)
        kind = (
            class_name(slot.type) if slot.type in self.api.enums else repr(f"({width},){dtype}" if width > 1 else dtype)
        )
        return f'("{slot_name(slot)}", {kind})'

    def keyword(self, slot: Slot) -> str:
        return f"{slot_name(slot)}: {self.field_type(slot, True)} = ..."

    def callback(self, name: str) -> str:
        callback = self.api.callbacks[name]
        given = ", ".join(self.type_of(it, False) for it in filter(is_shown, callback.slots))
        changed = [f"{self.type_of(it, False)} | None" for it in callback.slots if it.form is Form.INOUT]
        returns = changed[0] if changed else "object" if callback.returns == "bool" else PLAIN[callback.returns]
        return f"{class_name(name)}: TypeAlias = Callable[[{given}], {returns}]\n"

    # Functions

    def inputs(self, function: Function) -> list[Slot]:
        slots = [it for it in function.slots if is_shown(it) and it.form not in OUTPUTS - {Form.INOUT, Form.FILL}]
        return slots[1:] if function.has_self else slots

    def spread(self, function: Function) -> list[Slot]:
        """The records whose fields are keywords too: those that nothing required follows. A function that replaces a
        record has none unless it can start from the old one, since the fields that were not named would be lost."""
        spread: list[Slot] = []
        for slot in reversed(self.inputs(function)):
            replaces = function.verb in {"set_obstacle", "set_link", "set_shape"}
            is_safe = not replaces or (function.name, slot.type) in STARTS
            is_many = slot.form is Form.ARRAY and function.verb.startswith("add_")
            if self.model.is_record(slot.type) and (slot.form is Form.POINTER or is_many) and is_safe:
                spread.insert(0, slot)
            elif slot.default is None and slot.form is not Form.FILL:
                break
        return spread

    def keywords(self, function: Function) -> list[Slot]:
        fields = [field for slot in self.spread(function) for field in self.fields(slot.type)]
        fields += [inner for it in fields if it.name == "filter" for inner in self.fields(it.type)]
        taken, keywords = {slot_name(it) for it in self.inputs(function)}, []
        for field in fields:
            if slot_name(field) not in taken:
                taken.add(slot_name(field))
                keywords.append(field)
        return keywords

    def default_of(self, slot: Slot, function: Function) -> str | None:
        if slot.type == "jobs":
            return "1"
        is_spread = slot in self.spread(function) and slot.form is not Form.ARRAY
        if is_spread or slot.form is Form.FILL or slot.name == "columns":
            return "None"
        if slot.default is None:
            return None
        if slot.type in self.api.enums:
            return f"{class_name(slot.type)}.{slot.default.removeprefix(f'BYWAY_{slot.type.upper()}_')}"
        if slot.default == "NULL" or slot.type in self.api.optionals:
            return "None"
        return (
            "(0, 0, 0)" if slot.type == "vec3" else {"true": "True", "false": "False"}.get(slot.default, slot.default)
        )

    def parameter(self, slot: Slot, function: Function) -> str:
        kind, default = self.type_of(slot, True), self.default_of(slot, function)
        kind += " | None" * (default == "None" and not kind.endswith("None"))
        return f"{slot_name(slot)}: {kind}" + ("" if default is None else f" = {default}")

    def parameters(self, function: Function, shown: list[Slot]) -> list[str]:
        last = [it for it in shown if it.type == "jobs" or it.form is Form.FILL]
        named = [self.parameter(it, function) for it in last]
        named += map(self.keyword, self.keywords(function)) if self.is_stub else []
        rest = ["**fields: Any"] if self.spread(function) and not self.is_stub else []
        return [*(self.parameter(it, function) for it in shown if it not in last), *["*"] * bool(named), *named, *rest]

    def return_type(self, function: Function) -> str:
        if function.returns not in {"status", "maybe"}:
            return self.item_type(function.returns, False)
        outputs = [self.type_of(it, False) for it in function.slots if it.form in OUTPUTS]
        kind = f"tuple[{', '.join(outputs)}]" if len(outputs) > 1 else next(iter(outputs), "None")
        return kind + " | None" * (function.returns == "maybe")

    def preparation(self, function: Function) -> list[str]:
        lines, inputs = [], self.inputs(function)
        for slot in self.spread(function):
            name = slot_name(slot)
            if start := STARTS.get((function.name, slot.type)):
                lines.append(f"{name} = {start} if {name} is None else {name}")
            merge = "merge_each" if slot.form is Form.ARRAY else "merge"
            lines.append(f'{name} = r.{merge}("{name}", {class_name(slot.type)}, {name}, fields)')
        if self.spread(function):
            lines.append(f'r.refuse_rest("{self.name_of(function)}", fields)')
        for before, slot in zip([None, *inputs], inputs, strict=False):
            if slot.form is Form.FILL:
                lines.append(f"into = {class_name(slot.type)}() if into is None else into")
            elif slot.name == "columns" and before:
                lines.append(f"columns = r.columns_of({slot_name(before)}, columns)")
            elif slot.type == "bake_options":
                lines.append(f"{slot.name} = r.interruptible({slot.name})")
        return lines + ([SHAPES[function.name]] if function.name in SHAPES else [])

    def name_of(self, function: Function) -> str:
        if function.verb == "create" and function.owner:
            return class_name(function.owner)
        return python_name(function.verb.removeprefix("get_"))

    def is_property(self, function: Function) -> bool:
        """What makes a new handle is a method, and so is `info`, which takes an argument on some maps."""
        reads = function.has_self and not self.inputs(function) and function.verb.startswith(("get_", "is_", "has_"))
        return reads and function.slots[-1].type not in self.api.handles and function.verb != "get_info"

    def define(self, function: Function, name: str, first: list[str], shown: list[Slot], body: list[str]) -> str:
        returns = "None" if name == "__init__" else self.return_type(function)
        notes = [f"    {note(slot_name(it), it.doc)}" for it in self.keywords(function)]
        doc = docstring(function.doc, "    ", ["Keywords:", *notes] if notes else [])
        lines = "".join(f"    {line}\n" for line in (["..."] if self.is_stub else body))
        return f"def {name}({', '.join(first + self.parameters(function, shown))}) -> {returns}:\n{doc}{lines}"

    def function(self, function: Function) -> str:
        inputs, lines = self.inputs(function), self.preparation(function)
        arguments = [str(self.model.functions.index(function)), *["self"] * function.has_self, *map(slot_name, inputs)]
        call = f"_native.call({', '.join(arguments)})"
        if function.verb == "create" and function.owner:
            return self.define(function, "__init__", ["self"], inputs, [*lines, f"self._box = {call}._box"])
        text = self.define(
            function, self.name_of(function), ["self"] * function.has_self, inputs, [*lines, f"return {call}"]
        )
        if function.owner and not function.has_self:
            return "@staticmethod\n" + text
        return "@property\n" * self.is_property(function) + text

    def shortcut(self, function: Function) -> str:
        """A query's question, as a method of its map."""
        assert function.owner is not None
        rest = self.inputs(function)[1:]
        arguments = ", ".join([str(self.model.functions.index(function)), "query", "self", *map(slot_name, rest)])
        body = [f"with r.Spare({class_name(function.owner)}) as query:", f"    return _native.call({arguments})"]
        return self.define(function, self.name_of(function), ["self"], rest, self.preparation(function) + body)

    def handle(self, name: str) -> str:
        members = [self.function(it) for it in self.model.functions if it.owner == name]
        members += [
            self.shortcut(it)
            for it in self.model.functions
            if QUERIES.get(it.owner or "") == name and it.verb not in {"create", "resume", "draw_route"}
        ]
        base = BASES.get(name, "Copyable" if self.api.has(f"{name}_copy") else "Handle")
        head = f"class {class_name(name)}(_handles.{base}):\n{docstring(self.api.handles[name], '    ')}\n"
        return head + textwrap.indent("\n".join(members), "    ")

    def module(self) -> str:
        enums = [it for it in self.api.enums if it != "status"]
        handles = [it for it in self.api.handles if it not in LEFT_OUT]
        free = [it for it in self.model.functions if it.owner is None]
        classes = [class_name(it) for it in [*enums, *self.api.structs, *handles, *self.model.callbacks]]
        parts = [PREAMBLE, f"__all__ = {classes + [self.name_of(it) for it in free]}\n"]
        parts += [] if self.is_stub else ["_native.set_classes(globals())\n"]
        parts += map(self.enumeration, enums)
        parts += [self.named_tuple(it) for it in self.api.structs if not self.model.is_record(it)]
        parts += [self.record(it) for it in self.api.structs if self.model.is_record(it)]
        parts += [*map(self.handle, handles), *map(self.callback, self.model.callbacks), *map(self.function, free)]
        return "\n\n".join(parts)
