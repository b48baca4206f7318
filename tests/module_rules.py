"""Fails if a module includes more than the table in docs/architecture.md allows, or needs RTTI."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# The public headers that are not named for their module.
HEADERS = {
    "search": "draw path path_costs",
    "mesh": "edit query",
    "tasks": "follower spots travel",
    "import": "jump_simulation simulation world",
}

uses = {}
for row in re.findall(r"^\| (`.*) \|.*\| `byway::\w+` \|(.*)\|$", (ROOT / "docs/architecture.md").read_text(), re.M):
    for module in re.findall(r"`(\w+)`", row[0].split("|")[0]):
        uses[module] = re.findall(r"\w+", row[1])


def allowed(module):
    return set(uses) if uses[module] == ["all"] else {module}.union(*map(allowed, uses[module]))


def module_of(name):
    """Of a path below include/ or src/."""
    folder, stem = name.split("/")[0], Path(name).stem
    named = [module for module, headers in HEADERS.items() if stem in headers.split()]
    return folder if folder != "byway" else (named or stem.split("_"))[0]


faults = []
files = [*(ROOT / "src").rglob("*.[ch]pp"), *(ROOT / "include/byway").glob("*.hpp")]
for file in files:
    name = "/".join(file.relative_to(ROOT).parts[1:])
    if name == "byway/byway.hpp":
        continue
    module = module_of(name)
    if re.search(r"\b(dynamic_cast|dynamic_pointer_cast|typeid)\b", file.read_text(encoding="utf-8")):
        faults.append(f"{name} needs RTTI")
    for bracket, included in re.findall(r'^#include ([<"])([^>"]+)', file.read_text(encoding="utf-8"), re.M):
        is_standard = re.fullmatch(r"[a-z_]+|\w*intrin\.h|cpuid\.h|arm_neon\.h|wasm_simd128\.h", included)
        if module_of(included) not in allowed(module) if bracket == '"' else not (is_standard or module == "import"):
            faults.append(f"{name} includes {included}")
sys.exit("\n".join(faults) or (0 if files else "no sources were found"))
