"""What the two halves of the Python package, its C++ tables and its classes, must agree on."""

import keyword

from c_api import Api, Form, Function, Slot, is_plumbing, pascal

# Python has its own memory, and takes a number of threads in place of jobs.
LEFT_OUT = {"allocator", "jobs"}
DTYPES = {"double": "f8", "float": "f4", "int32_t": "i4", "uint8_t": "u1", "uint32_t": "u4", "uint64_t": "u8"}


def python_name(name: str) -> str:
    if name == "def":
        return "definition"
    return f"{name}_" if keyword.iskeyword(name) else name


def slot_name(slot: Slot) -> str:
    if slot.form is Form.FILL:
        return "into"
    return "threads" if slot.type == "jobs" else python_name(slot.name)


def class_name(name: str) -> str:
    return pascal(name.removesuffix("_fn") + "_function" if name.endswith("_fn") else name)


def is_shown(slot: Slot) -> bool:
    return slot.type != "allocator" and slot.form is not Form.USER


class Model:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.functions: list[Function] = [
            it for it in api.functions if not is_plumbing(it) and it.owner not in LEFT_OUT
        ]
        slots = [slot for it in self.functions for slot in it.slots]
        slots += [slot for it in api.structs.values() for slot in it.fields]
        self.callbacks = sorted({slot.type for slot in slots} & api.callbacks.keys())
        plain = ["void", "bool", *DTYPES, "size_t", "key", "point_id", "hash", "bits", "text", "maybe"]
        self.types = [*plain, *api.enums, *api.ids, *api.optionals, *api.structs, *api.handles, *self.callbacks]

    def is_record(self, name: str) -> bool:
        return name in self.api.structs and self.api.structs[name].is_sized

    def array_of(self, name: str) -> tuple[str, int] | None:
        """If many of these are a NumPy array, its type and how many of its numbers make one."""
        if name in self.api.ids or name in {"key", "point_id"}:
            return "u8", 1
        if name in DTYPES:
            return DTYPES[name], 1
        return {"vec3": ("f8", 3), "cell": ("i4", 2)}.get(name)

    def is_row(self, name: str) -> bool:
        """Whether a batch of these comes out as a NumPy record array."""
        is_batched = any(it.type == name and it.form is Form.EACH_OUT for f in self.functions for it in f.slots)
        return (
            is_batched
            and self.is_record(name)
            and all(
                it.form is Form.VALUE and (it.type == "bool" or it.type in self.api.enums or self.array_of(it.type))
                for it in self.api.structs[name].fields
            )
        )
