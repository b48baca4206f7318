"""Prints a public header as Doxygen wants it, so that the headers themselves need no markup.

Lines keep their numbers, so a warning names the right one.
"""

import re
import sys
from pathlib import Path

# What is linked: `Type`, `Type::member`, `byway::function`, and the names of the C API.
NAME = re.compile(r"`((?:byway::)?[A-Z][a-z]\w*(?:::\w+)?|byway::\w+|byway_\w+|BYWAY_\w+)`")
CMAKE_TARGETS = {"byway::byway", "byway::runtime", "byway::import", "byway::c", "byway::import_c"}


def link_names(text: str) -> str:
    """Makes a reference of each name in backquotes, so that Doxygen warns if there is no such thing."""

    def link(found: re.Match[str]) -> str:
        name = found[1]
        if name in CMAKE_TARGETS:
            return found[0]
        target = name if name.lower().startswith("byway") else f"byway::{name}"
        return f'<tt>\\ref {target} "{name}"</tt>'

    return NAME.sub(link, text)


def cpp_header(text: str) -> str:
    return re.sub(r"^( *)// ", r"\1/// ", text, flags=re.M)


def c_header(text: str) -> str:
    # A comment after code is about that code, and any other about what follows.
    text = re.sub(r"^( *)/\* ", r"\1/** \\brief ", text, flags=re.M)
    text = re.sub(r"(?<=\S)( +)/\* ", r"\1/**< \\brief ", text)
    # For a fixed size, an enumeration is an integer type and some constants. They are shown as one.
    text = re.sub(r"typedef int32_t (\w+);\nenum \{", r"enum \1\n{", text)
    text = re.sub(r"typedef struct (\w+) \1;", r"struct \1 {};", text)
    return re.sub(r"^(BYWAY_API |BYWAY_BEGIN$|BYWAY_END$)", "", text, flags=re.M)


def main() -> None:
    header = Path(sys.argv[1])
    text = header.read_text(encoding="utf-8")
    text = c_header(text) if header.suffix == ".h" else cpp_header(text)
    # The first comment is about the whole file.
    name = header.as_posix().rpartition("/include/")[2]
    text = re.sub(r" (\\brief )?", rf" \\file {name} \\brief ", text, count=1)
    sys.stdout.buffer.write(link_names(text).encode())


if __name__ == "__main__":
    main()
