"""Sorts the given sources into groups that can each be compiled as one file, and prints those of two or more.

Most of a compiler's time goes on headers, so that is several times quicker. Two files stay apart if a name that is
private to one is also declared in the other, or in a header that it includes.
"""

import re
import sys
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE_FOLDERS = [ROOT / folder for folder in ("src", "include", "tests", "bindings/c")]
# The formatter starts every declaration at namespace scope, and little else, in the first column.
TYPE = re.compile(
    r"(?:struct|class|union|enum class|enum|concept|using) (?!namespace)(?:alignas\(\w+\) )?(?:[\w:]*::)?(\w+)"
)
FUNCTION_OR_VARIABLE = re.compile(r"(?!template\b|namespace\b|using\b)[\w\[][^(=;]*?[ *&](\w+)(?:\(| =|\{|;)")


@dataclass
class Group:
    setting: tuple[str, ...]
    files: list[Path] = field(default_factory=list)
    private: set[str] = field(default_factory=set)
    visible: set[str] = field(default_factory=set)


@cache
def declared_names(file: Path) -> tuple[set[str], set[str]]:
    """Those that are private to the file, and all."""
    private, every, is_private = set(), set(), False
    for line in file.read_text(encoding="utf-8").splitlines():
        if line in ("namespace {", "}  // namespace"):
            is_private = line == "namespace {"
        elif found := TYPE.match(line) or FUNCTION_OR_VARIABLE.match(line):
            every.add(found[1])
            if is_private or line.startswith(("static ", "constexpr ", "const ", "using ")):
                private.add(found[1])
    return private, every


@cache
def with_headers(file: Path) -> frozenset[Path]:
    names = re.findall(r'^#include [<"](.+)[>"]', file.read_text(encoding="utf-8"), re.MULTILINE)
    headers = [folder / name for name in names for folder in (file.parent, *INCLUDE_FOLDERS)]
    return frozenset({file}.union(*(with_headers(header) for header in headers if header.is_file())))


def setting_of(source: Path) -> tuple[str, ...]:
    """What files must have in common: their folder, and the lines whose effect lasts into the next file."""
    text = source.read_text(encoding="utf-8")
    if re.search(r"^(#if|#define|#pragma|using enum|enum (?!class))", text, re.MULTILINE):
        return (str(source),)
    return (str(source.parent), *re.findall(r"^using namespace .*|^namespace \w+ = .*", text, re.MULTILINE))


def group_sources(sources: list[Path]) -> list[Group]:
    groups: list[Group] = []
    for source in sources:
        setting, private = setting_of(source), declared_names(source)[0]
        visible = {name for file in with_headers(source) for name in declared_names(file)[1]}
        for group in groups:
            if group.setting == setting and not (private & group.visible or visible & group.private):
                break
        else:
            groups.append(group := Group(setting))
        group.files.append(source)
        group.private |= private
        group.visible |= visible
    return groups


if __name__ == "__main__":
    for each in group_sources([Path(argument) for argument in sys.argv[1:]]):
        if len(each.files) > 1:
            print(*each.files, sep="|")
