"""Fails if the C API has lost or changed anything that a release had. It may have more.

An API is a list of facts, one on each line: signatures, constants, the places of fields, and defaults.
"""

import argparse
import ctypes
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from c_api import HEADERS, Function, read_api

NUMBERS: dict[str, Any] = {
    "bool": ctypes.c_bool,
    "char": ctypes.c_char,
    "double": ctypes.c_double,
    "float": ctypes.c_float,
    "int32_t": ctypes.c_int32,
    "size_t": ctypes.c_size_t,
    "uint8_t": ctypes.c_uint8,
    "uint32_t": ctypes.c_uint32,
    "uint64_t": ctypes.c_uint64,
}


class Headers:
    """The declarations as a compiler sees them. The generator's model leaves out counts and sizes."""

    def __init__(self) -> None:
        text = "".join(file.read_text(encoding="utf-8") for file in sorted(HEADERS.rglob("*.h")))
        text = re.sub(
            r"/\*.*?\*/|^#[^\n]*|BYWAY_DEFAULT\([^)]*\)|BYWAY_(EACH|INOUT|FILL)\b", "", text, flags=re.S | re.M
        )
        self.text = " ".join(text.split()).replace("( ", "(")
        self.aliases = {name: kind for kind, name in re.findall(r"typedef (\w+) (\w+);", self.text)}
        self.structs = {
            name: re.findall(r" ([^;]+) (\w+)(?:\[(\d+)\])?;", body)
            for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", self.text)
        }

    def layout(self, kind: str) -> Any:
        if "*" in kind or kind.endswith("_fn"):
            return ctypes.c_void_p
        if kind in self.aliases:
            return self.layout(self.aliases[kind])
        if kind not in self.structs:
            return NUMBERS[kind]
        fields = [
            (name, self.layout(it) * int(count) if count else self.layout(it)) for it, name, count in self.structs[kind]
        ]
        return type(kind, (ctypes.Structure,), {"_fields_": fields})


def shown(value: Any) -> str:
    if isinstance(value, ctypes.Structure):
        if hasattr(value, "is_set"):
            return shown(value.value) if value.is_set else "none"
        value = [getattr(value, field[0]) for field in value._fields_]
    if isinstance(value, list | ctypes.Array):
        return "{" + ", ".join(shown(it) for it in value) + "}"
    return "null" if value is None else repr(value).lower()


def struct_facts(headers: Headers, name: str, libraries: list[ctypes.CDLL]) -> Iterator[str]:
    layout = headers.layout(name)
    value = layout()
    init = next((getattr(it, f"{name}_init") for it in libraries if hasattr(it, f"{name}_init")), None)
    if init and init(ctypes.byref(value), ctypes.c_size_t(ctypes.sizeof(value))) != 0:
        sys.exit(f"{name}_init failed")
    yield f"struct {name} {'from' if hasattr(value, 'struct_size') else 'of'} {ctypes.sizeof(value)} bytes"
    for kind, field, count in headers.structs[name]:
        default = getattr(value, field)
        if kind == "const char*" and default is not None:
            default = ctypes.string_at(default).decode()
        tail = f" = {shown(default)}" if init and field != "struct_size" else ""
        yield f"field {name} {getattr(layout, field).offset} {kind} {field}{f'[{count}]' if count else ''}{tail}"


def default_facts(function: Function) -> Iterator[str]:
    return (f"default byway_{function.name} {it.name} = {it.default}" for it in function.slots if it.default)


def facts(folder: Path) -> Iterator[str]:
    headers = Headers()
    libraries = [ctypes.CDLL(str(folder / name)) for name in ("libbyway_c.so", "libbyway_import_c.so")]
    yield from re.findall(r"typedef [^;{]+(?=;)", headers.text)
    yield from (f"constant {it}" for it in re.findall(r"BYWAY_\w+ = -?\d+", headers.text))
    for name in headers.structs:
        yield from struct_facts(headers, name, libraries)
    for function in read_api().functions:
        if hasattr(libraries[function.is_import], f"byway_{function.name}"):
            (declaration,) = re.findall(rf"BYWAY_API ([^;(]+ byway_{function.name}\([^;]*);", headers.text)
            yield f"{'import ' if function.is_import else ''}function {declaration}"
            yield from default_facts(function)


def faults(promised: list[str], today: list[str]) -> Iterator[str]:
    """A struct with `struct_size` may grow, but not into its old padding, where old programs leave anything."""
    old_sizes = {words[1]: int(words[3]) for words in map(str.split, promised) if words[0] == "struct"}
    kept = set(today)
    for fact in promised:
        if fact not in kept and not re.fullmatch(r"struct \w+ from \d+ bytes", fact):
            yield f"lost or changed: {fact}"
    for fact in sorted(kept.difference(promised)):
        words = fact.split()
        if words[0] == "field" and int(words[2]) < old_sizes.get(words[1], 0):
            yield f"within the old struct: {fact}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("libraries", type=Path, help="the folder of the shared libraries")
    parser.add_argument("lists", type=Path, nargs="*", help="those of past releases; with none, today's is printed")
    args = parser.parse_args()
    today = list(facts(args.libraries.resolve()))
    if not args.lists:
        print(*today, sep="\n")
    found = [f"{file.name}: {fault}" for file in args.lists for fault in faults(file.read_text().splitlines(), today)]
    for fault in found:
        print(fault)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
