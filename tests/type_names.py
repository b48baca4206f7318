"""Fails if two of the library's types have one name.

The linker would then merge their inline functions without a word, which breaks only those builds that inline less.
"""

import re
import sys
from collections import defaultdict
from pathlib import Path

DEFINITION = re.compile(r"(?:struct|class|enum class) (?:alignas\(\w+\) )?([\w:]+)[^;]*\{")

places = defaultdict(set)
for file in (Path(__file__).resolve().parent.parent / "src").rglob("*.[ch]pp"):
    namespaces = []
    for line in file.read_text(encoding="utf-8").splitlines():
        if opened := re.fullmatch(r"namespace ([\w:]*) ?\{", line):
            namespaces.append(opened[1])
        elif line == "BYWAY_BEGIN_WIDE":
            # Each width of vector has a namespace of its own, and a header that fills it.
            namespaces.append(file.stem if file.stem.startswith("simd_") else "wide")
        elif line.startswith(("}  // namespace", "BYWAY_END_WIDE")):
            namespaces.pop()
        elif (defined := DEFINITION.match(line)) and all(namespaces):
            places["::".join([*namespaces, defined[1]])].add(str(file))

clashes = [f"{name} is defined in {' and '.join(sorted(files))}" for name, files in places.items() if len(files) > 1]
sys.exit("\n".join(clashes) or (0 if places else "no types were found"))
