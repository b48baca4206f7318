"""What the generated classes and the extension module call to convert values and to raise errors."""

import difflib
import enum
import functools
import numbers
import operator
import os
import re
import reprlib
import threading
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, NoReturn, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import BY_STATUS, BusyError, BywayError, InvalidArgumentError

Numbers: TypeAlias = Sequence[float] | NDArray[Any]
Fields: TypeAlias = dict[str, Any]

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_native.forget_threads)


# Errors


def refuse(name: str, wanted: str, value: object, is_type_wrong: bool = False) -> NoReturn:
    raise (TypeError if is_type_wrong else InvalidArgumentError)(
        f"{name} must be {wanted}, not {reprlib.repr(value)}"
    ) from None


def raise_error(status: int, message: str | bytes) -> NoReturn:
    text = message.decode(errors="replace") if isinstance(message, bytes) else message
    raise BY_STATUS.get(status, BywayError)(re.sub(r"^byway_\w+: ", "", text))


def raise_busy(kind: str) -> NoReturn:
    raise BusyError(f"the {kind} is in use by a running call, which a callback cannot wait for")


def raise_expired(kind: str) -> NoReturn:
    raise InvalidArgumentError(f"a {kind} lives only during the call that it was given to")


def raise_uneven(name: str, count: int, wanted: int) -> NoReturn:
    raise InvalidArgumentError(f"{name} has {count} items, but the first array has {wanted}")


# Single values


class Choice(enum.StrEnum):
    """An enum whose members are their own names, as in scene files."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


@functools.cache
def members_of(kind: type[Choice]) -> tuple[Choice, ...]:
    return tuple(kind)


def enum_number(name: str, kind: type[Choice], value: object) -> int:
    members = members_of(kind)
    if not isinstance(value, str) or value not in members:
        refuse(name, "one of " + ", ".join(f"'{it}'" for it in members), value, not isinstance(value, str))
    return members.index(value)


def hash_number(value: str) -> int:
    return int(value, 16)


def utf8(name: str, value: str | os.PathLike[str]) -> bytes:
    text = os.fsdecode(value)
    if "\0" in text:
        refuse(name, "free of null characters", value)
    return text.encode(errors="surrogateescape")


# Arrays


def whole_numbers(name: str, value: Any, array: NDArray[Any], dtype: str) -> NDArray[Any]:
    if array.dtype.kind not in "biu":
        # NumPy makes floats of a list that mixes small numbers with ones of 64 bits.
        try:
            array = np.vectorize(operator.index, otypes=[object])(np.array(value, dtype=object))
        except TypeError:
            refuse(name, "whole numbers", value, True)
    limits = np.iinfo(dtype)
    if int(array.min()) < limits.min or int(array.max()) > limits.max:
        refuse(name, f"numbers from {limits.min} to {limits.max}", value)
    return array


def pack(name: str, value: Any, dtype: str, width: int) -> bytes:
    """The bytes of a C array. Points of two numbers gain a z of 0."""
    if isinstance(value, bytes | bytearray) and dtype == "u1":
        return bytes(value)
    if isinstance(value, Iterable) and not isinstance(value, Sequence | Mapping) and not hasattr(value, "__array__"):
        value = list(value)
    try:
        array = np.asarray(value)
    except ValueError:
        refuse(name, "an array with rows of one length", value)
    if array.ndim == 0:
        refuse(name, "an array", value, True)
    if array.size == 0:
        return b""
    if dtype[0] != "f":
        array = whole_numbers(name, value, array, dtype)
    elif array.dtype.kind not in "biuf":
        refuse(name, "an array of numbers", value, True)
    if width == 3 and array.shape[1:] == (2,):
        array = np.column_stack([array, np.zeros(len(array))])
    if width > 1 and array.shape[1:] != (width,):
        refuse(name, f"of shape (n, {width})", array.shape)
    # C takes a matrix column by column.
    return array.astype(dtype, copy=False).tobytes("F" if name == "matrix" else "C")


def unpack(data: bytes, dtype: str, width: int) -> bytes | NDArray[Any]:
    if dtype == "u1":
        return data
    array = np.frombuffer(data, dtype).copy()
    return array.reshape(-1, width) if width > 1 else array


def unpack_rows(data: bytes, kind: Any, size: int) -> NDArray[Any]:
    """C structs as a record array, with enums as strings."""
    columns = [(name, form if isinstance(form, str) else "i4") for name, form in kind._columns]
    layout = np.dtype([("struct_size", "u4"), *columns], align=True)
    assert layout.itemsize == size
    rows = np.frombuffer(data, layout)
    names = {name: np.array([it.value for it in form]) for name, form in kind._columns if not isinstance(form, str)}
    table = np.recarray(len(rows), [(name, names[name].dtype if name in names else form) for name, form in columns])
    for name, _ in columns:
        table[name] = names[name][rows[name]] if name in names else rows[name]
    return table


def columns_of(cells: ArrayLike, columns: int | None) -> int:
    if columns:
        return columns
    if np.ndim(cells) != 2:
        raise InvalidArgumentError("give a 2D array, or say how many columns there are")
    return int(np.shape(cells)[1])


def with_columns(tiles: Fields) -> Fields:
    return tiles | {"columns": columns_of(tiles.get("cells", ()), tiles.get("columns"))}


def with_region(definition: Fields, solid: ArrayLike | None) -> Fields:
    if solid is None or np.ndim(solid) != 2:
        return definition
    height, width = np.shape(solid)
    region = tuple(definition.get("region", ()))
    if not any(region):
        return definition | {"region": (0, 0, width, height)}
    if region[2:] != (width, height):
        refuse("solid", f"of the region's shape, {region[:1:-1]}", (height, width))
    return definition


# Records


def fields_of(name: str, kind: Any, value: object) -> Fields:
    """The fields that a value sets. It is a record, a mapping, the first fields in order, or the first field if that
    is a point."""
    known = kind.__dataclass_fields__
    if isinstance(value, (Mapping, kind)):
        fields = dict(value if isinstance(value, Mapping) else vars(value))
        for unknown in fields.keys() - known.keys():
            close = difflib.get_close_matches(str(unknown), known, 1)
            raise TypeError(f"{kind.__name__} has no field '{unknown}'" + "".join(f"; is it '{it}'?" for it in close))
        return fields
    if not isinstance(value, tuple | list | np.ndarray) or len(value) > len(known):
        refuse(name, f"of the type {kind.__name__}", value, True)
    first = next(iter(known.values()))
    if first.type == "Vec3" and len(value) > 0 and isinstance(value[0], numbers.Real):
        return {first.name: value}
    return dict(zip(known, value, strict=False))


def merge(name: str, kind: Any, base: object, keywords: Fields) -> Fields:
    """Takes the keywords that are fields of a record or of its filter, and lays them over `base`."""
    known = kind.__dataclass_fields__
    fields = {} if base is None else fields_of(name, kind, base)
    fields.update({it: keywords.pop(it) for it in list(keywords) if it in known})
    if keywords and "filter" in known:
        from . import _api

        filter_kind = getattr(_api, known["filter"].type.removesuffix(" | None"))
        fields["filter"] = merge("filter", filter_kind, fields.get("filter"), keywords)
    return fields


def merge_each(name: str, kind: Any, bases: Iterable[object], keywords: Fields) -> list[Fields]:
    shared = merge(name, kind, None, keywords)
    return [fields_of(name, kind, it) | shared for it in bases]


def refuse_rest(function: str, keywords: Fields) -> None:
    for name in keywords:
        raise TypeError(f"{function}() got an unexpected keyword argument '{name}'")


def interruptible(options: Fields | None) -> Fields | None:
    """Python sees Ctrl-C only while it runs, so a bake on the main thread calls back between tiles."""
    if options is None or options.get("progress") or threading.current_thread() is not threading.main_thread():
        return options
    return options | {"progress": lambda done, total: None}


class Spare:
    """Lends a query that nobody is using, so that maps can be asked from any thread and from callbacks."""

    idle: ClassVar[dict[type, list[Any]]] = {}

    def __init__(self, kind: type) -> None:
        self.queries = self.idle.setdefault(kind, [])
        try:
            self.query = self.queries.pop()
        except IndexError:
            self.query = kind()

    def __enter__(self) -> object:
        return self.query

    def __exit__(self, *_: object) -> None:
        # No search is resumed on a spare, so it need not keep the callbacks alive.
        self.query._box.kept = None
        self.queries.append(self.query)
