"""Checks the whole surface of the shared libraries against the headers."""

import ctypes
import os
import re
import subprocess
import unittest
from pathlib import Path

from c_api import HEADERS, Form, pascal, read_api

API = read_api()
FILES = {
    is_import: Path(os.environ["BYWAY_LIBRARIES"]) / name
    for is_import, name in {False: "libbyway_c.so", True: "libbyway_import_c.so"}.items()
}
LIBRARIES = {is_import: ctypes.CDLL(str(file)) for is_import, file in FILES.items()}
LIBRARIES[False].byway_error_message.restype = ctypes.c_char_p
NUMBERS = {"double": ctypes.c_double, "bool": ctypes.c_bool, "int32_t": ctypes.c_int32, "uint32_t": ctypes.c_uint32}


def c_type(name):
    if name in API.optionals:
        parts = ["bool", API.optionals[name]]
    elif name in API.structs:
        parts = [field.type for field in API.structs[name].fields]
    else:
        return ctypes.c_int32 if name in API.enums else NUMBERS.get(name, ctypes.c_uint64)
    return type(name, (ctypes.Structure,), {"_fields_": [(f"f{i}", c_type(it)) for i, it in enumerate(parts)]})


def zeros(slot):
    null, none = ctypes.c_void_p(), ctypes.c_size_t()
    if slot.form is Form.VALUE:
        return [c_type(slot.type)()]
    return {Form.ARRAY: [null, none], Form.LIST: [null, none, null]}.get(slot.form, [null])


class Surface(unittest.TestCase):
    def test_a_library_exports_what_its_headers_declare_and_nothing_else(self):
        for is_import, file in FILES.items():
            table = subprocess.check_output(["nm", "--dynamic", "--defined-only", file], text=True)
            declared = {f"byway_{it.name}" for it in API.functions if it.is_import == is_import}
            declared |= set() if is_import else {"byway_private_fail"}
            self.assertEqual({line.split()[-1] for line in table.splitlines()}, declared)

    def test_null_pointers_are_errors(self):
        for function in API.functions:
            if function.returns not in {"status", "maybe", "void"}:
                continue
            with self.subTest(function.name):
                LIBRARIES[False].byway_private_fail(0, b"")
                target = getattr(LIBRARIES[function.is_import], f"byway_{function.name}")
                status = target(*[word for slot in function.slots for word in zeros(slot)])
                if function.returns != "void":
                    self.assertEqual(status, 1)
                    self.assertRegex(LIBRARIES[False].byway_error_message().decode(), "is null|stride")

    def test_enums_have_the_names_and_numbers_of_their_twins(self):
        text = "".join(file.read_text() for file in HEADERS.glob("*.hpp"))
        twins = dict(re.findall(r"enum class (\w+) : \S+ \{(.*?)\};", text, re.S))
        for name, enum in API.enums.items():
            if name != "primitive":
                body = twins["ErrorCode" if name == "status" else pascal(name)]
                self.assertEqual(
                    [(item, str(value)) for item, value, _ in enum.items if name != "status" or value > 0],
                    re.findall(r"^    (\w+) = (\d+),", body, re.M),
                )


if __name__ == "__main__":
    unittest.main()
