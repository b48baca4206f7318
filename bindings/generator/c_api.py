"""Reads the C headers into a description of the API, from which the bindings' typed layers are written.

It knows only the regular forms that docs/c.md lists, and stops at anything else.
"""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

HEADERS = Path(__file__).resolve().parents[2] / "include" / "byway"
SCALARS = {"bool", "double", "float", "int32_t", "uint8_t", "uint32_t", "uint64_t", "size_t"}
# 64-bit numbers that some languages show in a way of their own.
WIDE = {"key", "point_id", "hash", "bits"}


class Form(Enum):
    """How a parameter or a field holds its type."""

    VALUE = auto()
    POINTER = auto()  # To one struct that comes in, or a handle.
    ARRAY = auto()  # With its count after it.
    EACH_IN = auto()
    CHARS = auto()  # A text inside the struct.
    FIXED = auto()  # So many numbers inside the struct.
    USER = auto()  # The pointer that callbacks are given.
    OUT = auto()
    INOUT = auto()
    EACH_OUT = auto()
    LIST = auto()  # Items, capacity and count.
    FILL = auto()


OUTPUTS = {Form.OUT, Form.INOUT, Form.EACH_OUT, Form.LIST, Form.FILL}


@dataclass
class Slot:
    """A parameter or a field. Types have no prefix, and a C string's is "text"."""

    name: str
    type: str
    form: Form
    doc: str = ""
    default: str | None = None
    is_const: bool = False
    # The name of an array's count, or the size of a CHARS or a FIXED.
    count: str = ""


@dataclass
class Enumeration:
    doc: str
    # Name, value and comment.
    items: list[tuple[str, int, str]]


@dataclass
class Struct:
    doc: str
    is_sized: bool
    fields: list[Slot]


@dataclass
class Function:
    """A function, or the type of a callback."""

    name: str
    doc: str
    returns: str
    slots: list[Slot]
    # The handle whose name it starts with, and the rest of its name.
    owner: str | None = None
    verb: str = ""
    is_import: bool = False

    @property
    def has_self(self) -> bool:
        first = self.slots[0] if self.slots else None
        return first is not None and first.type == self.owner and first.form is Form.POINTER


@dataclass
class Api:
    enums: dict[str, Enumeration] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    ids: list[str] = field(default_factory=list)
    # The type of each one's value.
    optionals: dict[str, str] = field(default_factory=dict)
    # The comment of each.
    handles: dict[str, str] = field(default_factory=dict)
    callbacks: dict[str, Function] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)

    def has(self, function: str) -> bool:
        return any(it.name == function for it in self.functions)


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def camel(name: str) -> str:
    return name[0] + pascal(name)[1:]


COMMENT = r"/\*((?:(?!\*/).)*)\*/"
DOC = rf"(?:^ *{COMMENT}\n)?^"
DECLARATION = re.compile(
    r"(?:BYWAY_DEFAULT\((?P<default>[^)]*)\) |BYWAY_(?P<mark>EACH|INOUT|FILL) )?(?P<const>const )?(?P<type>\w+)"
    r"(?P<stars>(?:\*| const\*)*) (?P<name>\w+)(?:\[(?P<size>\d+)\])?"
)


def prose(comment: str | None) -> str:
    return " ".join(re.sub(r"\n *\*", " ", comment or "").split())


def form_of(parts: re.Match[str], is_handle: bool, stars: int) -> Form:
    if parts["size"]:
        return Form.CHARS if parts["type"] == "char" else Form.FIXED
    if parts["mark"] == "EACH":
        return Form.EACH_IN if parts["const"] else Form.EACH_OUT
    if parts["mark"]:
        return Form[parts["mark"]]
    if stars == 0:
        return Form.VALUE
    if parts["type"] == "void":
        return Form.USER
    if parts["type"] == "char":
        return Form.POINTER if " const*" in parts["stars"] else Form.OUT
    return Form.POINTER if parts["const"] or (is_handle and stars == 1) else Form.OUT


def read_slot(api: Api, text: str, doc: str = "") -> Slot:
    parts = DECLARATION.fullmatch(" ".join(text.split()))
    if parts is None:
        raise ValueError(f"cannot read the declaration '{text}'")
    kind = parts["type"].removeprefix("byway_")
    stars = parts["stars"].count("*")
    if kind == "char":
        kind, stars = "text", stars - 1
    form = form_of(parts, kind in api.handles, stars)
    return Slot(parts["name"], kind, form, doc, parts["default"], bool(parts["const"]), parts["size"] or "")


def join_counts(api: Api, slots: list[Slot]) -> list[Slot]:
    """Makes one slot of an array and the counts that follow it."""
    joined: list[Slot] = []
    for slot in slots:
        last = joined[-1] if joined else None
        if last and last.form is Form.OUT and slot.name == "capacity":
            last.form = Form.LIST
        elif last and last.form is Form.LIST and slot.name == "count":
            continue
        elif last and last.form is Form.POINTER and last.type not in api.handles and slot.name.endswith("_count"):
            last.form, last.count = Form.ARRAY, slot.name
        else:
            joined.append(slot)
    return joined


def read_parameters(api: Api, text: str) -> list[Slot]:
    return [] if text == "void" else join_counts(api, [read_slot(api, part) for part in text.split(",")])


def read_enums(api: Api, text: str) -> None:
    for doc, name, body in re.findall(rf"{DOC}typedef int32_t byway_(\w+);\nenum \{{(.*?)\}};", text, re.S | re.M):
        prefix = "BYWAY_" if name == "status" else f"BYWAY_{name.upper()}_"
        pattern = rf"(?:^ *{COMMENT}\n *)?{prefix}(\w+) = (-?\d+),?(?: +{COMMENT})?"
        found = re.findall(pattern, body, re.S | re.M)
        items = [(item.lower(), int(value), prose(above or beside)) for above, item, value, beside in found]
        api.enums[name] = Enumeration(prose(doc), items)


def read_structs(api: Api, text: str) -> None:
    for doc, name, body in re.findall(rf"{DOC}typedef struct byway_(\w+) \{{\n(.*?)^\}}", text, re.S | re.M):
        found = re.findall(rf"{DOC} +([^;/]+);(?: +{COMMENT})?", body, re.S | re.M)
        fields = join_counts(api, [read_slot(api, it, prose(above or beside)) for above, it, beside in found])
        if name.startswith("optional_"):
            api.optionals[name] = fields[1].type
        elif [it.name for it in fields] == ["value"]:
            api.ids.append(name)
        else:
            is_sized = fields[0].name == "struct_size"
            api.structs[name] = Struct(prose(doc), is_sized, fields[1:] if is_sized else fields)


def read_functions(api: Api, text: str, is_import: bool) -> None:
    for doc, returns, name, rest in re.findall(
        rf"{DOC}typedef ([\w*]+) \(\*byway_(\w+)\)\(([^;]*)\);", text, re.S | re.M
    ):
        api.callbacks[name] = Function(name, prose(doc), returns, read_parameters(api, rest))
    for doc, returns, name, rest in re.findall(
        rf"{DOC}BYWAY_API ([\w* ]+)\sbyway_(\w+)\(([^;]*)\);", text, re.S | re.M
    ):
        owner = max((it for it in api.handles if name.startswith(it + "_")), key=len, default=None)
        verb = name.removeprefix(f"{owner}_")
        returns = "text" if returns == "const char*" else returns.removeprefix("byway_")
        api.functions.append(Function(name, prose(doc), returns, read_parameters(api, rest), owner, verb, is_import))


def read_api(*, has_disk: bool = True) -> Api:
    import_files = [HEADERS / "import.h", *([HEADERS / "world.h"] if has_disk else [])]
    files = [*sorted((HEADERS / "c").glob("*.h")), *import_files]
    texts = [file.read_text(encoding="utf-8") for file in files]
    api = Api()
    for doc, name in re.findall(rf"{DOC}typedef struct byway_(\w+) byway_\w+;", "".join(texts), re.S | re.M):
        api.handles[name] = prose(doc)
    for file, text in zip(files, texts, strict=True):
        read_enums(api, text)
        read_structs(api, text)
        read_functions(api, text, file in import_files)
    declared = sum(len(re.findall("^BYWAY_API", text, re.M)) for text in texts)
    if declared != len(api.functions):
        raise ValueError(f"only {len(api.functions)} of {declared} functions were understood")
    return api


def is_plumbing(function: Function) -> bool:
    """Whether a binding has its own way to do this, and so shows no such function."""
    return (
        function.name == "error_message"
        or function.name.endswith(("_init", "_destroy"))
        or (function.returns == "text" and function.name.endswith("_name"))
    )


def is_property(api: Api, function: Function) -> bool:
    """Whether it only reads one small thing of its handle."""
    if not function.has_self or len(function.slots) != 2 or not function.verb.startswith(("get_", "is_", "has_")):
        return False
    answer = function.slots[1]
    return answer.form is Form.OUT and (answer.type in SCALARS | WIDE or answer.type in api.enums)
