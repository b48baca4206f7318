"""Writes the typed classes of the C# binding: `python3 csharp.py OUTPUT.cs`.

They are C# 7.2, which every Unity that has spans accepts. The code that they stand on is in bindings/csharp/src.
"""

import re
import sys
from html import escape
from pathlib import Path

from c_api import HEADERS, WIDE, Api, Form, Function, Slot, camel, is_plumbing, is_property, pascal, read_api

NUMBERS = {
    "double": "double",
    "float": "float",
    "int32_t": "int",
    "uint8_t": "byte",
    "uint32_t": "uint",
    "void": "void",
}
NUMBERS |= dict.fromkeys(["uint64_t", *WIDE], "ulong")
# These would clash with System's.
RENAMED = {"path": "NavPath", "random": "RandomStream", "status": "ErrorCode"}
# A hook for each allocation or task would cost more in crossing than it could save.
LEFT_OUT = {"allocator", "jobs_from_hooks"}
# They start a search that can be resumed, and so goes on using its callbacks.
RESUMABLE = {"grid_query_find_path", "graph_query_find_path", "path_search_start"}
# A map's step functions live as long as any of these that was made of it.
STEPPERS = {"jump_map", "simulation"}
ARRAYS = {Form.ARRAY, Form.EACH_IN, Form.EACH_OUT, Form.LIST}


def summary(text: str) -> str:
    text = re.sub(r"`(\w+)`", lambda name: f"<c>{camel(name[1])}</c>", escape(text, quote=False))
    return f"/// <summary>{text}</summary>\n" if text else ""


def type_name(name: str) -> str:
    return RENAMED.get(name) or pascal(re.sub("_fn$", "_function", name))


def local(slot: Slot) -> str:
    return "@" + camel(slot.name)


def is_shown(slot: Slot) -> bool:
    return slot.type not in LEFT_OUT and slot.form is not Form.USER


def indented(text: str) -> str:
    lines, depth = [], 0
    for line in text.splitlines():
        lines.append("    " * (depth - line.startswith("}")) + line if line else "")
        depth += 0 if line.startswith("///") else line.count("{") - line.count("}")
    return "\n".join(lines) + "\n"


class Types:
    """How each C type is shown, how it lies in memory, and the way from one to the other."""

    def __init__(self, api: Api) -> None:
        self.api = api

    def is_sized(self, name: str) -> bool:
        return name in self.api.structs and self.api.structs[name].is_sized

    def shown(self, name: str) -> str:
        if name in self.api.optionals:
            return self.shown(self.api.optionals[name]) + "?"
        return NUMBERS.get(name) or {"bool": "bool", "size_t": "int", "text": "string"}.get(name) or type_name(name)

    def raw(self, name: str) -> str:
        if name in self.api.optionals or self.is_sized(name):
            return f"Native.{pascal(name)}"
        if name in self.api.handles or name in self.api.callbacks or name == "text":
            return "IntPtr"
        return {"bool": "byte", "size_t": "UIntPtr"}.get(name) or self.shown(name)

    def to_raw(self, name: str, value: str) -> str:
        if name in self.api.optionals:
            return f"new {self.raw(name)}({value})"
        if self.is_sized(name):
            return f"{value}.ToNative(call)"
        forms = {
            "bool": f"(byte)({value} ? 1 : 0)",
            "size_t": f"checked((UIntPtr)(uint){value})",
            "text": f"call.Text({value})",
        }
        return forms.get(name, value)

    def from_raw(self, name: str, value: str) -> str:
        if name in self.api.optionals:
            return f"{value}.Get()"
        if self.is_sized(name) or name in self.api.handles:
            return f"new Byway.{self.shown(name)}({value})"
        return {
            "bool": f"{value} != 0",
            "size_t": f"checked((int){value}.ToUInt64())",
            "text": f"Call.Read({value})",
        }.get(name, value)

    def placed(self, slot: Slot, span: str, count: str) -> str:
        """Statements that leave a native copy of a span in the variable `NAME_`."""
        name, raw = f"{camel(slot.name)}_", self.raw(slot.type)
        return (
            f"var {name} = ({raw}*)call.Room({count}, sizeof({raw}));\n"
            f"for (int i = 0; i < {count}; ++i) {name}[i] = {self.to_raw(slot.type, f'{span}[i]')};\n"
        )


class Structs(Types):
    def enums(self) -> str:
        text = ""
        for name, enum in self.api.enums.items():
            items = [
                f"{summary(doc)}{pascal(item)} = {value},\n"
                for item, value, doc in enum.items
                if value > 0 or name != "status"
            ]
            text += f"{summary(enum.doc)}public enum {type_name(name)}\n{{\n{''.join(items)}}}\n\n"
        return text

    def equality(self, name: str, fields: list[str]) -> str:
        same = " && ".join(f"{it}.Equals(other.{it})" for it in fields)
        mixed = "".join(f"hash = hash * 31 + {it}.GetHashCode(); " for it in fields)
        return (
            f"public bool Equals({name} other) => {same};\n"
            f"public override bool Equals(object other) => other is {name} && Equals(({name})other);\n"
            f"public override int GetHashCode() {{ int hash = 0; unchecked {{ {mixed}}} return hash; }}\n"
            f"public static bool operator ==({name} a, {name} b) => a.Equals(b);\n"
            f"public static bool operator !=({name} a, {name} b) => !a.Equals(b);\n"
            f'public override string ToString() => FormattableString.Invariant($"({", ".join(f"{{{it}}}" for it in fields)})");\n'
        )

    def plain(self, name: str, doc: str, fields: list[Slot]) -> str:
        """It lies as the C struct does, so that spans of it are passed with no copy."""
        kind, body = type_name(name), ""
        for slot in fields:
            shown, raw, hidden = self.shown(slot.type), self.raw(slot.type), f"{camel(slot.name)}_"
            if shown == raw:
                body += f"{summary(slot.doc)}public {shown} {pascal(slot.name)};\n"
            else:
                access = (
                    f"get => {self.from_raw(slot.type, hidden)}; set => {hidden} = {self.to_raw(slot.type, 'value')};"
                )
                body += f"{raw} {hidden};\n{summary(slot.doc)}public {shown} {pascal(slot.name)} {{ {access} }}\n"
        given = ", ".join(
            f"{self.shown(it.type)} {local(it)}" + " = 0" * (name == "vec3" and it.name == "z") for it in fields
        )
        assigned = " ".join(f"{pascal(it.name)} = {local(it)};" for it in fields)
        body += f"public {kind}({given}) : this() {{ {assigned} }}\n" + self.equality(
            kind, [pascal(it.name) for it in fields]
        )
        layout = "[StructLayout(LayoutKind.Sequential)]\n"
        return f"{summary(doc)}{layout}public partial struct {kind} : IEquatable<{kind}>\n{{\n{body}}}\n\n"

    def native(self, name: str) -> str:
        body = "public uint struct_size;\n"
        for slot in self.api.structs[name].fields:
            if slot.form in {Form.CHARS, Form.FIXED}:
                body += f"public fixed {NUMBERS.get(slot.type, 'byte')} @{slot.name}[{slot.count}];\n"
            else:
                body += f"public {self.raw(slot.type) if slot.form is Form.VALUE else 'IntPtr'} @{slot.name};\n"
                body += f"public UIntPtr {slot.count};\n" if slot.form is Form.ARRAY else ""
        return f"[StructLayout(LayoutKind.Sequential)]\ninternal struct {pascal(name)}\n{{\n{body}}}\n\n"

    def optional(self, name: str) -> str:
        kind, value = pascal(name), self.shown(self.api.optionals[name])
        return (
            f"[StructLayout(LayoutKind.Sequential)]\ninternal struct {kind}\n{{\nbyte isSet;\n{value} value;\n"
            f"public {kind}({value}? given) {{ isSet = (byte)(given.HasValue ? 1 : 0); value = given.GetValueOrDefault(); }}\n"
            f"public {value}? Get() => isSet != 0 ? value : ({value}?)null;\n}}\n\n"
        )

    def managed(self, slot: Slot) -> tuple[str, str, str] | None:
        """For a field that is kept apart from the native struct: its type, and the statements that write and read it."""
        field, raw, shown = pascal(slot.name), f"raw.@{slot.name}", self.shown(slot.type)
        if slot.form is Form.ARRAY:
            write = self.placed(slot, f"{field}.Span", f"{field}.Length")
            write += f"{raw} = (IntPtr){camel(slot.name)}_;\nraw.{slot.count} = (UIntPtr){field}.Length;\n"
            read = f"{field} = new ReadOnlySpan<{shown}>((void*){raw}, (int)raw.{slot.count}).ToArray();\n"
            return f"ReadOnlyMemory<{shown}>", write, read if shown == self.raw(slot.type) else ""
        if slot.form is Form.CHARS:
            return "string", "", f"{field} = Call.Read((IntPtr){raw});\n"
        if slot.type == "text":
            return "string", f'{raw} = call.Text({field} ?? "");\n', f"{field} = Call.Read({raw});\n"
        if slot.type in self.api.handles:
            return shown, f"{raw} = call.UseIfGiven({field});\n", ""
        if slot.form is Form.POINTER:
            return f"{shown}?", f"{raw} = (IntPtr)Byway.{shown}.Place({field}, call);\n", ""
        return None

    def accessors(self, slot: Slot) -> str:
        """For numbers that lie inside their struct. An array of them would be garbage on each call."""
        name, shown = pascal(slot.name), self.shown(slot.type)
        pin, item = f"fixed ({shown}* items = fields.@{slot.name})", f"items[Call.CheckIndex(index, {slot.count})]"
        return (
            f"{summary(slot.doc)}public {shown} Get{name}(int index) {{ {pin} return {item}; }}\n"
            f"public void Set{name}(int index, {shown} value) {{ Start(); {pin} {item} = value; }}\n"
        )

    def sized(self, name: str) -> str:
        """It reads as the library's defaults until a field is set, so that `new Def { ... }` has them."""
        struct, kind, raw = self.api.structs[name], type_name(name), self.raw(name)
        has_defaults = self.api.has(f"{name}_init")
        body, writes, reads = f"{raw} fields;\n", "", ""
        callbacks = [it for it in struct.fields if it.type in self.api.callbacks]
        for slot in filter(is_shown, struct.fields):
            if slot.form is Form.FIXED:
                body += self.accessors(slot)
                continue
            shown, field, parts = self.shown(slot.type), f"fields.@{slot.name}", self.managed(slot)
            if slot in callbacks:
                parts = (
                    shown,
                    f"raw.@{slot.name} = {pascal(slot.name)} == null ? IntPtr.Zero : Native.{self.thunk_name(slot, callbacks)};\n",
                    "",
                )
            if parts:
                body += f"{summary(slot.doc)}public {parts[0]} {pascal(slot.name)};\n"
                writes, reads = writes + parts[1], reads + parts[2]
                continue
            value = f"(fields.struct_size == 0 ? Defaults.@{slot.name} : {field})" if has_defaults else field
            setter = f" set {{ Start(); {field} = {self.to_raw(slot.type, 'value')}; }}" * has_defaults
            body += f"{summary(slot.doc)}public {shown} {pascal(slot.name)} {{ get => {self.from_raw(slot.type, value)};{setter} }}\n"
        if callbacks:
            held = [pascal(it.name) for it in callbacks] + ["null"] * (3 - len(callbacks))
            writes += f"raw.user = call.Hold({', '.join(held)});\n"
        body += f"internal {kind}({raw} raw) : this()\n{{\nfields = raw;\n{reads}}}\n"
        if has_defaults:
            body += (
                f"static readonly {raw} Defaults = Ask();\n"
                f"static {raw} Ask() {{ {raw} raw; Call.Check(Native.byway_{name}_init(&raw, (UIntPtr)sizeof({raw}))); return raw; }}\n"
                "void Start() { if (fields.struct_size == 0) fields = Defaults; }\n"
                f"internal {raw} ToNative(Call call)\n{{\nvar raw = fields.struct_size == 0 ? Defaults : fields;\n{writes}return raw;\n}}\n"
                f"internal static {raw}* Place({kind}? given, Call call)\n{{\nif (!given.HasValue) return null;\n"
                f"var placed = ({raw}*)call.Room(1, sizeof({raw}));\n*placed = given.Value.ToNative(call);\nreturn placed;\n}}\n"
            )
        return f"{summary(struct.doc)}public unsafe partial struct {kind}\n{{\n{body}}}\n\n"

    @staticmethod
    def thunk_name(slot: Slot, callbacks: list[Slot]) -> str:
        return f"{type_name(slot.type)}{callbacks.index(slot)}"

    def thunk(self, name: str, place: int) -> str:
        """A static method, since IL2CPP can give C a pointer to no other. It finds the delegate by the user pointer."""
        callback, kind = self.api.callbacks[name], type_name(name)
        declared, given, before, after = [], [], "", ""
        for slot in callback.slots:
            is_pointer = slot.form in {Form.POINTER, Form.INOUT} and slot.type not in self.api.handles
            declared.append(
                f"{'IntPtr' if slot.form is Form.USER else self.raw(slot.type) + '*' * is_pointer} {local(slot)}"
            )
            value = self.from_raw(slot.type, "*" * is_pointer + local(slot))
            if slot.form is Form.INOUT:
                before, after = (
                    f"{before}var changed = {value};\n",
                    f"*{local(slot)} = changed.ToNative(default(Call));\n",
                )
                given.append("ref changed")
            elif slot.type in self.api.handles:
                before += f"using (var lent = {value})\n"
                given.append("lent")
            elif slot.form is not Form.USER:
                given.append(value)
        invoke = f"(({kind})Callbacks.Of(@user, {place}))({', '.join(given)})"
        returns, own = self.raw(callback.returns), f"{kind}{place}"
        work = f"{invoke};\n{after}" if returns == "void" else f"return {self.to_raw(callback.returns, invoke)};\n"
        # NaN and false make a search or a bake stop soon.
        refusal = {"void": "", "double": " return double.NaN;"}.get(returns, " return 0;")
        return (
            f"[UnmanagedFunctionPointer(CallingConvention.Cdecl)]\ndelegate {returns} {own}Type({', '.join(declared)});\n"
            f"[MonoPInvokeCallback(typeof({own}Type))]\nstatic {returns} Call{own}({', '.join(declared)})\n"
            f"{{\ntry\n{{\n{before}{work}}}\ncatch (Exception error) {{ Callbacks.Caught(error);{refusal} }}\n}}\n"
            f"static readonly {own}Type Kept{own} = Call{own};\n"
            f"internal static readonly IntPtr {own} = Marshal.GetFunctionPointerForDelegate(Kept{own});\n\n"
        )

    def delegate(self, name: str) -> str:
        callback = self.api.callbacks[name]
        given = ", ".join(
            f"{'ref ' * (it.form is Form.INOUT)}{self.shown(it.type)} {local(it)}"
            for it in filter(is_shown, callback.slots)
        )
        return f"{summary(callback.doc)}public delegate {self.shown(callback.returns)} {type_name(name)}({given});\n\n"


class Method(Types):
    """One C function as a member. Each kind of parameter adds to the lists."""

    def __init__(self, api: Api, function: Function) -> None:
        super().__init__(api)
        self.function = function
        self.required: list[str] = []
        self.optional: list[str] = []
        self.words: list[str] = []
        self.before = self.pins = self.after = ""
        self.length = ""
        # The type and the expression of what is returned.
        self.answer = ("void", "")
        for slot in function.slots:
            self.add(slot)

    def add(self, slot: Slot) -> None:
        if slot.type in LEFT_OUT:
            self.words.append("IntPtr.Zero")
        elif slot is self.function.slots[0] and self.function.has_self:
            self.words.append('call.Use(this, "this")')
        elif slot.form is Form.USER:
            self.words.append("held")
        elif slot.form in ARRAYS:
            self.add_array(slot)
        elif slot.form in {Form.OUT, Form.INOUT}:
            self.add_output(slot)
        elif slot.type in self.api.handles:
            self.add_handle(slot)
        else:
            self.add_value(slot)

    def add_value(self, slot: Slot) -> None:
        name, shown = local(slot), self.shown(slot.type)
        if slot.form is Form.VALUE and slot.name.endswith("_count"):
            self.length = f"{local(self.function.slots[-1])}.Length"
            self.words.append(f"(UIntPtr){self.length}")
            return
        if slot.type in self.api.callbacks:
            self.before += f"var held = call.Hold({name}, null, null);\n"
            self.words.append(f"{name} == null ? IntPtr.Zero : Native.{shown}0")
        elif slot.form is Form.POINTER:
            self.words.append(f"{shown}.Place({name}, call)" if self.is_sized(slot.type) else f"&{name}")
        else:
            self.words.append(self.to_raw(slot.type, name))
        if slot.default is None:
            self.required.append(f"{shown} {name}")
        elif slot.type in self.api.enums:
            self.optional.append(
                f"{shown} {name} = {shown}.{pascal(slot.default.lower().removeprefix(f'byway_{slot.type}_'))}"
            )
        elif slot.type in NUMBERS or slot.type == "bool":
            self.optional.append(f"{shown} {name} = {slot.default}")
        else:
            kind = shown + "?" * (slot.form is Form.POINTER)
            self.optional.append(f"{kind} {name} = default({kind})")

    def add_handle(self, slot: Slot) -> None:
        name, shown = local(slot), self.shown(slot.type)
        if slot.form is Form.FILL:
            self.before += f"{name} = {name} ?? new {shown}();\n"
            self.answer = shown, name
        is_optional = slot.form is Form.FILL or slot.default is not None
        (self.optional if is_optional else self.required).append(f"{shown} {name}" + " = null" * is_optional)
        self.words.append(f"call.UseIfGiven({name})" if is_optional else f'call.Use({name}, "{camel(slot.name)}")')

    def add_output(self, slot: Slot) -> None:
        raw = self.raw(slot.type)
        self.words.append("&answer")
        if slot.form is Form.INOUT:
            self.required.append(f"ref {self.shown(slot.type)} {local(slot)}")
            self.before += f"var answer = {self.to_raw(slot.type, local(slot))};\n"
            self.after += f"{local(slot)} = {self.from_raw(slot.type, 'answer')};\n"
            return
        self.before += (
            f"var answer = default({raw});\n"
            + f"answer.struct_size = (uint)sizeof({raw});\n" * self.is_sized(slot.type)
        )
        answer = self.from_raw(slot.type, "answer")
        if slot.type in STEPPERS and any(it.type in STEPPERS for it in self.function.slots if it is not slot):
            answer = f"call.ShareSteps({answer})"
        self.answer = self.shown(slot.type), answer

    def add_array(self, slot: Slot) -> None:
        name, pointer, shown, raw = local(slot), f"{camel(slot.name)}_", self.shown(slot.type), self.raw(slot.type)
        comes_in = slot.form in {Form.ARRAY, Form.EACH_IN}
        span = f"{'ReadOnlySpan' if comes_in else 'Span'}<{shown}>"
        (self.optional if slot.default else self.required).append(
            f"{span} {name}" + f" = default({span})" * bool(slot.default)
        )
        self.words.append(pointer)
        count = f"{name}.Length"
        if slot.form in {Form.ARRAY, Form.LIST}:
            self.length = self.length or count
            self.words.append(f"(UIntPtr){count}")
        else:
            self.before += f'Call.CheckLength({count}, {self.length}, "{camel(slot.name)}");\n'
            count = self.length
        if slot.form is Form.LIST:
            self.before += "UIntPtr total;\n"
            self.words.append("&total")
            self.answer = "int", self.from_raw("size_t", "total")
        if shown == raw:
            self.pins += f"fixed ({raw}* {pointer} = &MemoryMarshal.GetReference({name}))\n"
        elif comes_in:
            self.before += self.placed(slot, name, count)
        else:
            self.before += f"var {pointer} = ({raw}*)call.Room({count} + 1, sizeof({raw}));\n"
            self.before += f"{pointer}->struct_size = (uint)sizeof({raw});\n" * self.is_sized(slot.type)
            written = f"Math.Min({count}, (int)total)" if slot.form is Form.LIST else count
            self.after += (
                f"for (int i = 0; i < {written}; ++i) {name}[i] = {self.from_raw(slot.type, f'{pointer}[i]')};\n"
            )

    def body(self) -> tuple[str, str]:
        """Its return type, and its statements."""
        function, (kind, answer) = self.function, self.answer
        invoke = f"Native.byway_{function.name}({', '.join(self.words)})"
        if function.returns not in {"status", "maybe"}:
            return self.shown(function.returns), f"return {self.from_raw(function.returns, invoke)};\n"
        keep = "call.KeepCallbacks(this);\n" * (function.name in RESUMABLE)
        takes_steps = any(it.type in {"jump_map", "jump_body", "jump_step_fn"} for it in function.slots[1:])
        if function.has_self and function.owner in STEPPERS and not function.slots[0].is_const and takes_steps:
            keep = "call.ShareSteps(this);\n"
        text = f"int outcome;\n{self.before}{self.pins}outcome = {invoke};\n{keep}"
        if function.verb == "create":
            text += "Call.Check(outcome);\nSetHandle(answer);\n"
        elif function.returns == "status":
            text += f"Call.Check(outcome);\n{self.after}" + f"return {answer};\n" * (kind != "void")
        elif kind == "void":
            kind, text = "bool", f"{text}return Call.Check(outcome);\n"
        else:
            kind += "?" * (kind != "string")
            text += f"return Call.Check(outcome) ? {answer} : ({kind})null;\n"
        return kind, f"using (var call = Call.Begin())\n{{\n{text}}}\n"

    def whole_list(self, name: str) -> str:
        """The overload of a list that makes an array."""
        item = self.shown(self.function.slots[-1].type)
        required = self.required[:-1]
        names = [re.findall(r"@\w+", it)[0] for it in required + self.optional]
        given = ", ".join([*names[: len(required)], "found", *names[len(required) :]])
        return (
            f"{summary(self.function.doc)}public {'static ' * (not self.function.has_self)}{item}[] {name}({', '.join(required + self.optional)})\n"
            f"{{\nvar found = new {item}[64];\nint total = {name}({given});\nbool didFit = total <= found.Length;\n"
            f"Array.Resize(ref found, total);\nif (!didFit) {name}({given});\nreturn found;\n}}\n\n"
        )

    def text(self) -> str:
        function = self.function
        kind, body = self.body()
        listed, name, doc = ", ".join(self.required + self.optional), pascal(function.verb), summary(function.doc)
        if function.verb == "create":
            return f"{doc}public {type_name(function.owner or '')}({listed}) : base(IntPtr.Zero)\n{{\n{body}}}\n\n"
        if is_property(self.api, function):
            return f"{doc}public {kind} {name.removeprefix('Get')}\n{{\nget\n{{\n{body}}}\n}}\n\n"
        is_list = bool(function.slots) and function.slots[-1].form is Form.LIST
        doc += "/// <returns>How many there are in all. As many as fit are written.</returns>\n" * is_list
        member = f"{doc}public {'static ' * (not function.has_self)}{kind} {name}({listed})\n{{\n{body}}}\n\n"
        return member + (self.whole_list(name) if is_list else "")


def extern(types: Types, function: Function) -> str:
    words = []
    for slot in function.slots:
        is_value = slot.form in {Form.VALUE, Form.FILL} or (
            slot.form is Form.POINTER and slot.type in types.api.handles
        )
        words.append("IntPtr" if slot.form is Form.USER else types.raw(slot.type) + "*" * (not is_value))
        words += {Form.ARRAY: ["UIntPtr"], Form.LIST: ["UIntPtr", "UIntPtr*"]}.get(slot.form, [])
    returns = "int" if function.returns in {"status", "maybe"} else types.raw(function.returns)
    return (
        f"[DllImport({'ImportLibrary' if function.is_import else 'Library'}, CallingConvention = CallingConvention.Cdecl)]\n"
        f"internal static extern {returns} byway_{function.name}({', '.join(f'{it} p{i}' for i, it in enumerate(words))});\n"
    )


def handle_class(api: Api, name: str, members: str) -> str:
    kind = type_name(name)
    destroy = f"Native.byway_{name}_destroy(handle); " * api.has(f"{name}_destroy")
    return (
        f"{summary(api.handles[name])}public sealed unsafe partial class {kind} : Handle\n{{\n"
        f"internal {kind}(IntPtr address) : base(address) {{ }}\n"
        f"protected override bool ReleaseHandle() {{ {destroy}return base.ReleaseHandle(); }}\n\n{members}}}\n\n"
    )


def module(api: Api) -> str:
    structs = Structs(api)
    functions = [it for it in api.functions if not LEFT_OUT & {it.owner, it.name}]

    def members(owner: str | None) -> str:
        return "".join(Method(api, it).text() for it in functions if it.owner == owner and not is_plumbing(it))

    groups = [[it.type for it in struct.fields if it.type in api.callbacks] for struct in api.structs.values()]
    thunks = sorted({(name, place) for group in groups for place, name in enumerate(group)})
    native = [structs.optional(name) for name in api.optionals]
    native += [structs.native(name) for name in api.structs if structs.is_sized(name)]
    native += [structs.thunk(*it) for it in thunks] + [extern(structs, it) for it in functions]
    parts = [structs.enums(), *(structs.delegate(name) for name in sorted({name for name, _ in thunks}))]
    parts += [
        structs.plain(name, "Names one thing. The default names nothing.", [Slot("value", "uint64_t", Form.VALUE)])
        for name in api.ids
    ]
    parts += [
        structs.sized(name) if it.is_sized else structs.plain(name, it.doc, it.fields)
        for name, it in api.structs.items()
    ]
    parts += [handle_class(api, name, members(name)) for name in api.handles if name not in LEFT_OUT]
    parts += [
        f"{summary('The functions that belong to no class.')}public static unsafe class Navigation\n{{\n{members(None)}}}\n\n"
    ]
    parts += [f"internal static unsafe partial class Native\n{{\n{''.join(native)}}}\n"]
    version = re.findall(
        r"project\(byway VERSION ([\d.]+)", (HEADERS.parents[1] / "CMakeLists.txt").read_text(encoding="utf-8")
    )[0]
    return indented(
        "// <auto-generated>Written by bindings/generator/csharp.py from the C headers. Do not edit it.</auto-generated>\n"
        "using System;\nusing System.Runtime.InteropServices;\n\n"
        f'#if !UNITY_5_3_OR_NEWER && !GODOT\n[assembly: System.Reflection.AssemblyVersion("{version}")]\n#endif\n\n'
        f"namespace Byway\n{{\n{''.join(parts)}}}\n"
    )


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(module(read_api()), encoding="utf-8")
