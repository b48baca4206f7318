"""Writes the typed classes of the JavaScript package: `python3 typescript.py OUTPUT.ts`.

They only describe each C function. The code that calls one is in bindings/js/src.
"""

import re
import sys
from pathlib import Path

from c_api import OUTPUTS, SCALARS, WIDE, Api, Form, Function, Slot, camel, is_plumbing, is_property, pascal, read_api

# WebAssembly has one heap and one thread.
LEFT_OUT = {"allocator", "jobs"}
# These are also taken as arrays, so their codecs are written by hand.
TUPLES = {"vec3", "cell", "quat"}
TYPED_ARRAYS = {"uint8_t": "Uint8Array", "uint32_t": "Uint32Array", "float": "Float32Array", "double": "Float64Array"}
PLAIN = {"bool": "boolean", "text": "string", "key": "Key", "point_id": "Key", "hash": "string", "void": "void"}

PREAMBLE = """// Written by bindings/generator/typescript.py from the C headers. Do not edit it.
import * as c from './codecs.js';
import { Handle, adopt } from './handle.js';
import * as p from './parameters.js';
import { bind } from './call.js';
import type { Cell, CellLike, Id, Key, Points, Quat, QuatLike, Vec3, Vec3Like } from './types.js';
"""


def comment(text: str, indent: str = "") -> str:
    text = re.sub(r"`(\w+)`", lambda name: f"`{camel(name[1])}`", text)
    return f"{indent}/** {text} */\n" if text else ""


def is_shown(slot: Slot) -> bool:
    return slot.type not in LEFT_OUT and slot.form is not Form.USER


def struct_name(name: str) -> str:
    return pascal(name.removesuffix("_fn") + "_function" if name.endswith("_fn") else name)


class Writer:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.functions = [it for it in api.functions if not is_plumbing(it) and it.owner not in LEFT_OUT]
        slots = [slot for function in self.functions for slot in function.slots]
        self.callbacks = {
            slot.type
            for slot in slots + [it for s in api.structs.values() for it in s.fields]
            if slot.type in api.callbacks
        }
        given = [slot for name in self.callbacks for slot in api.callbacks[name].slots]
        self.coming_in = self.structs_under([it for it in slots if it.form not in OUTPUTS - {Form.INOUT}])
        self.going_out = self.structs_under([it for it in slots if it.form in OUTPUTS] + given)

    def structs_under(self, slots: list[Slot]) -> set[str]:
        names = {self.api.optionals.get(it.type, it.type) for it in slots} & self.api.structs.keys() - TUPLES
        return names.union(*(self.structs_under(self.api.structs[name].fields) for name in names))

    # Types

    def type_of(self, name: str, comes_in: bool) -> str:
        if name in self.api.optionals:
            return f"{self.type_of(self.api.optionals[name], comes_in)} | undefined"
        if name == "bits":
            return "readonly number[]" if comes_in else "number[]"
        if name in PLAIN or name in SCALARS:
            return PLAIN.get(name, "number")
        has_two_forms = name in TUPLES or name in self.coming_in & self.going_out
        return struct_name(name) + ("Like" if comes_in and has_two_forms else "")

    def slot_type(self, slot: Slot, comes_in: bool) -> str:
        item = self.type_of(slot.type, comes_in)
        if slot.form is Form.FIXED:
            return f"readonly {item}[]" if comes_in else f"{item}[]"
        if slot.form not in {Form.ARRAY, Form.EACH_IN, Form.EACH_OUT, Form.LIST}:
            return item
        if slot.type in TYPED_ARRAYS:
            return "ArrayLike<number>" if comes_in else TYPED_ARRAYS[slot.type]
        if slot.type == "vec3" and (comes_in or slot.form is Form.EACH_OUT):
            return "Points" if comes_in else "Float64Array"
        return f"readonly {item}[]" if comes_in else f"{item}[]"

    def enums(self) -> str:
        text = ""
        for name, enum in self.api.enums.items():
            notes = "".join(f"\n * - `{item}`: {doc}" for item, _, doc in enum.items if doc)
            union = " | ".join(f"'{item}'" for item, value, _ in enum.items if name != "status" or value > 0)
            text += f"{comment(enum.doc + notes)}export type {'ErrorCode' if name == 'status' else pascal(name)} = {union};\n"
        return text + "".join(f"export type {pascal(name)} = Id<'{name}'>;\n" for name in self.api.ids)

    def interface(self, name: str, comes_in: bool) -> str:
        struct = self.api.structs[name]
        text = f"{comment(struct.doc)}export interface {self.type_of(name, comes_in)} {{\n"
        for slot in filter(is_shown, struct.fields):
            if not comes_in and not self.comes_out(slot):
                continue
            kind = self.slot_type(slot, comes_in)
            may_lack = comes_in and (struct.is_sized or slot.type in {"bool", "double"})
            tail = " | undefined" if may_lack and slot.type not in self.api.optionals else ""
            mark = "?" if may_lack else ""
            text += f"{comment(slot.doc, '  ')}  {camel(slot.name)}{mark}: {kind}{tail};\n"
        return text + "}\n"

    def comes_out(self, slot: Slot) -> bool:
        is_sized = slot.type in self.api.structs and self.api.structs[slot.type].is_sized
        return slot.type not in self.api.callbacks and slot.form is not Form.POINTER and not is_sized

    def callback_type(self, name: str) -> str:
        callback = self.api.callbacks[name]
        given = ", ".join(f"{camel(it.name)}: {self.slot_type(it, False)}" for it in filter(is_shown, callback.slots))
        changed = [self.type_of(it.type, True) for it in callback.slots if it.form is Form.INOUT]
        returns = changed[0] if changed else self.type_of(callback.returns, True)
        return f"{comment(callback.doc)}export type {struct_name(name)} = ({given}) => {returns};\n"

    # Codecs

    def codec(self, name: str) -> str:
        if name in self.api.optionals:
            return f"c.optional({self.codec(self.api.optionals[name])})"
        if name in self.api.handles:
            return "c.unused" if name in LEFT_OUT else f"c.handle(() => {pascal(name)})"
        if name in self.api.ids:
            return "c.id"
        if name in SCALARS | WIDE | TUPLES | {"text"}:
            return "c." + {"point_id": "key"}.get(name, name.removesuffix("_t"))
        return f"{camel(name)}Codec"

    def field_codec(self, slot: Slot) -> str:
        if slot.form is Form.USER:
            return "c.user"
        if slot.form is Form.CHARS:
            return f"c.chars({slot.count})"
        if slot.form is Form.FIXED:
            return f"c.fixed({self.codec(slot.type)}, {slot.count})"
        if slot.form is Form.ARRAY:
            return f"c.array({self.codec(slot.type)})"
        if slot.type in self.api.callbacks:
            return f"c.callback('{camel(slot.name)}', {self.signature(slot.type)})"
        is_nested = slot.form is Form.POINTER and slot.type in self.api.structs
        return f"c.nested({self.codec(slot.type)})" if is_nested else self.codec(slot.type)

    def signature(self, name: str) -> str:
        callback = self.api.callbacks[name]
        given = ", ".join(self.codec(it.type) for it in filter(is_shown, callback.slots))
        returns = "undefined" if callback.returns == "void" else self.codec(callback.returns)
        return f"{{ given: [{given}], returns: {returns} }}"

    def struct_codecs(self) -> str:
        done: dict[str, str] = {}

        def add(name: str) -> None:
            name = self.api.optionals.get(name, name)
            if name in self.api.callbacks:
                for slot in self.api.callbacks[name].slots:
                    add(slot.type)
            if name in done or name in TUPLES or name not in self.api.structs:
                return
            struct = self.api.structs[name]
            for slot in struct.fields:
                add(slot.type)
            fields = ", ".join(f"{camel(it.name)}: {self.field_codec(it)}" for it in struct.fields)
            init = f", 'byway_{name}_init'" if self.api.has(f"{name}_init") else ""
            done[name] = (
                f"const {camel(name)}Codec = c.{'sized' if struct.is_sized else 'struct'}({{ {fields} }}{init});\n"
            )

        for name in self.api.structs:
            add(name)
        return "".join(done.values())

    def enum_codecs(self) -> str:
        return "".join(
            f"const {camel(name)}Codec = c.enumeration({[item for item, _, _ in enum.items]});\n"
            for name, enum in self.api.enums.items()
            if name != "status"
        )

    # Functions

    def default_of(self, slot: Slot) -> str:
        assert slot.default is not None
        if slot.type in self.api.enums:
            return repr(slot.default.lower().removeprefix(f"byway_{slot.type}_"))
        if slot.type == "vec3":
            return "[0, 0, 0]"
        return "undefined" if slot.default == "NULL" or slot.type in self.api.optionals else slot.default

    def parameter(self, slot: Slot, function: Function) -> str:
        name, codec = f"'{camel(slot.name)}'", self.codec(slot.type) if slot.type != "void" else ""
        if slot.type in LEFT_OUT:
            return "p.unused"
        if slot.form is Form.USER:
            return "p.user"
        if slot.type in self.api.callbacks:
            return f"p.callback({name}, {self.signature(slot.type)})"
        if slot.form is Form.FILL:
            return f"p.fill({name}, {codec}, () => new {pascal(slot.type)}())"
        if slot.form is Form.OUT and function.verb == "create":
            return "p.out('', c.size)"
        if slot.form is Form.VALUE and slot.name.endswith("_count"):
            return f"p.count({name})"
        if slot.form in {Form.VALUE, Form.POINTER, Form.ARRAY}:
            tail = "" if slot.default is None else f", {{ otherwise: {self.default_of(slot)} }}"
            return f"p.{'array' if slot.form is Form.ARRAY else 'value'}({name}, {codec}{tail})"
        return f"p.{camel(slot.form.name.lower())}({name}, {codec})"

    def binding(self, function: Function) -> str:
        parameters = ", ".join(self.parameter(slot, function) for slot in function.slots)
        tail = "" if function.returns in {"status", "maybe"} else f", {self.codec(function.returns)}"
        return f"const {camel('byway_' + function.name)} = bind('byway_{function.name}', [{parameters}]{tail});\n"

    def return_type(self, function: Function) -> str:
        outputs = {camel(it.name): self.slot_type(it, False) for it in function.slots if it.form in OUTPUTS}
        if function.returns not in {"status", "maybe"}:
            return self.type_of(function.returns, False)
        several = "{ " + "; ".join(f"{name}: {kind}" for name, kind in outputs.items()) + " }"
        kind = several if len(outputs) > 1 else next(iter(outputs.values()), "void")
        return kind + (" | undefined" if function.returns == "maybe" else "")

    def declare(self, function: Function) -> str:
        inputs = [it for it in function.slots if is_shown(it) and it.form not in OUTPUTS - {Form.INOUT, Form.FILL}]
        names = ["this" if function.has_self and it is inputs[0] else camel(it.name) for it in inputs]
        listed = ", ".join(
            f"{name}{'?' if it.default is not None or it.form is Form.FILL else ''}: {self.slot_type(it, True)}"
            for name, it in zip(names, inputs, strict=True)
            if name != "this"
        )
        call = f"{camel('byway_' + function.name)}({', '.join(names)})"
        kind = self.return_type(function)
        body = f"{{ {call}; }}" if kind == "void" else f"{{ return {call} as {kind}; }}"
        name = camel(function.verb.removeprefix("get_"))
        if function.owner is None:
            return f"{comment(function.doc)}export function {name}({listed}): {kind} {body}\n"
        if function.verb == "create":
            return (
                f"{comment(function.doc, '  ')}  constructor({listed}) {{ super(); adopt(this, {call} as number); }}\n"
            )
        prefix = "get " if is_property(self.api, function) else "" if function.has_self else "static "
        return f"{comment(function.doc, '  ')}  {prefix}{name}({listed}): {kind} {body}\n"

    def handle_class(self, name: str) -> str:
        destroy = f"'byway_{name}_destroy'" if self.api.has(f"{name}_destroy") else "undefined"
        members = [self.declare(it) for it in self.functions if it.owner == name]
        if not self.api.has(f"{name}_create"):
            members.insert(0, "  private constructor() { super(); }\n")
        head = f"{comment(self.api.handles[name])}export class {pascal(name)} extends Handle {{\n"
        brand = (
            f"  static override readonly kind = '{pascal(name)}';\n  static override readonly destroy = {destroy};\n"
        )
        return head + brand + "".join(members) + "}\n"

    def module(self) -> str:
        parts = [PREAMBLE, self.enums()]
        for name in self.api.structs:
            parts += [self.interface(name, True)] if name in self.coming_in else []
            parts += [self.interface(name, False)] if name in self.going_out else []
        parts += [self.callback_type(name) for name in sorted(self.callbacks)]
        parts += [self.handle_class(name) for name in self.api.handles if name not in LEFT_OUT]
        parts += [self.declare(it) for it in self.functions if it.owner is None]
        parts += [self.enum_codecs(), self.struct_codecs(), *map(self.binding, self.functions)]
        return "\n".join(parts)


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(Writer(read_api(has_disk=False)).module(), encoding="utf-8")
