"""Fails if the library or its C API uses something that a compiler may lack, or that may give other bits elsewhere.

An extension is allowed under an #if that asks for a compiler or a processor, since other builds then go without it.
"""

import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INEXACT = r"a?(?:sin|cos|tan)h?|atan2|exp2?|expm1|log(?:2|10|1p)?|pow|cbrt|hypot|erfc?|[lt]gamma|fma|lerp"

EXTENSIONS = {
    r"\b__(?!VA_|func__|cplusplus|STDCPP_)\w+|\[\[(?:gnu|clang)::|\basm\b|\btypeof\b|\?:": "is not standard C++",
    r"\b_mm\d*_\w+|#\s*pragma (?!once)": "is not for every compiler and processor",
}
NEVER = {
    r"\blong\b": "differs in size between platforms; use a type of <cstdint>",
    r"\b(?:M_(?:PI\w*|E|SQRT\w+|LN\w+)|ssize_t|u_?int|ushort|ulong|alloca|strn?casecmp)\b": "is not standard C++",
    rf"\bstd::(?:{INEXACT})[fl]?\b": "rounds differently in each C library; see core/math.hpp",
    r"\bstd::(?:\w+_distribution|s?rand|random_device|hash|unordered_\w+|priority_queue|(?:transform_)?reduce)\b"
    r"|\bstd::(?:ranges::)?(?:shuffle|sample|partition|\w+_heap)\b": "differs between standard libraries",
    r"\bstd::sort\b": "should be std::ranges::sort, whose ties `./dev test platforms` turns round",
}

# Names that one standard library brings in with other headers, and another may not.
HEADERS = {
    "algorithm": r"min|max|minmax|clamp|ranges::(?:sort|find\w*|\w+_of|\w+_bound|copy\w*|fill|reverse|count\w*)",
    "array": r"array|to_array",
    "atomic": r"atomic",
    "bit": r"bit_\w+|count[lr]_\w+|popcount|rot[lr]|endian|has_single_bit",
    "charconv": r"to_chars|from_chars",
    "cmath": r"sqrt|floor|ceil|round|fmod|copysign|is(?:finite|nan|inf|normal)|frexp|ldexp",
    "cstdio": r"\w*printf|fputs",
    "cstring": r"mem(?:cpy|move|set|cmp)|strlen",
    "functional": r"function|invoke|greater|less",
    "iterator": r"back_inserter",
    "limits": r"numeric_limits",
    "memory": r"(?:shared|unique)_ptr|make_(?:shared|unique)",
    "mutex": r"mutex|scoped_lock|unique_lock",
    "numbers": r"numbers",
    "numeric": r"iota|accumulate|gcd|partial_sum",
    "optional": r"optional",
    "span": r"span",
    "string": r"string|to_string",
    "tuple": r"tuple|tie|apply",
    "vector": r"vector",
}


def code_of(file: Path) -> str:
    """Without comments and the contents of strings, but with the same line numbers."""
    skipped = r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])'"""
    text = re.sub(r'^#include ".*', "", file.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return re.sub(skipped, lambda found: "\n" * found[0].count("\n"), text)


def faults_in_lines(file: Path) -> Iterator[str]:
    # For each #if that is open. The headers of wide vectors are included only under one.
    is_guard = [file.name.startswith("simd_avx")]
    for number, line in enumerate(code_of(file).splitlines(), 1):
        if re.match(r"#\s*(if|elif|else)", line):
            if not re.match(r"#\s*if", line):
                is_guard.pop()
            is_guard.append(not re.match(r"#\s*(ifndef|else)", line))
            continue
        if re.match(r"#\s*endif", line):
            is_guard.pop()
        rules = dict(NEVER)
        if not any(is_guard):
            rules |= EXTENSIONS
            rules[r"<(?!byway/|std(?:bool|def|int)\.h)[\w/]+\.h>"] = "is not a standard header"
        for pattern, reason in rules.items():
            # The hash of an id is for the game's own containers.
            if (found := re.search(pattern, line)) and (file.name, found[0]) != ("core.hpp", "std::hash"):
                yield f"{file.relative_to(ROOT)}:{number}: {found[0]} {reason}"


@cache
def standard_headers(file: Path) -> frozenset[str]:
    """Those that it includes, itself or through the project's own."""
    headers: set[str] = set()
    for name in re.findall(r'^#include [<"](.+)[>"]', file.read_text(encoding="utf-8"), re.MULTILINE):
        folders = (file.parent, ROOT / "src", ROOT / "include", ROOT / "bindings/c")
        own = next((folder / name for folder in folders if (folder / name).is_file()), None)
        headers |= standard_headers(own) if own else {name}
    return frozenset(headers)


def missing_headers(file: Path) -> Iterator[str]:
    code = code_of(file)
    for header, names in HEADERS.items():
        if header not in standard_headers(file) and (found := re.search(rf"\bstd::(?:{names})\b", code)):
            yield f"{file.relative_to(ROOT)}: {found[0]} needs <{header}>"


def main() -> None:
    files = [file for folder in ("src", "include", "bindings/c") for file in (ROOT / folder).rglob("*.[ch]*")]
    files = sorted(file for file in files if ROOT / "src/import" not in file.parents)
    faults = [fault for file in files for check in (faults_in_lines, missing_headers) for fault in check(file)]
    sys.exit("\n".join(faults) or (0 if files else "no sources were found"))


if __name__ == "__main__":
    main()
