"""Writes the C++ and C blocks of the README and the manual as two source files: extract.py FOLDER PAGE...

A fragment of C++ becomes a member function of its page's struct in context.hpp, and so sees what the page takes for
granted. The compiler's messages name the page and its line.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

INCLUDE = re.compile(r"^#include .*", re.M)
# A function's definition cannot stand inside another, so it is moved in front.
FUNCTION = re.compile(r"^\w[\w:<>*& ]* \w+\([^;{]*\) \{\n(?:.*\n)*?\}$", re.M)
STATEMENT = re.compile(r"(if|else|for|while|switch)\b")


@dataclass
class Block:
    page: Path
    line: int
    text: str

    def placed(self, text: str, start: int = 0) -> str:
        line = self.line + self.text.count("\n", 0, start)
        return f'#line {line} "{self.page.as_posix()}"\n{text}\n'

    def split(self) -> tuple[str, str, str]:
        """Its includes, its functions and its statements."""
        includes = list(INCLUDE.finditer(self.text))
        functions = [it for it in FUNCTION.finditer(self.text) if not STATEMENT.match(it[0])]
        rest = self.text
        for found in includes + functions:
            rest = rest.replace(found[0], "\n" * found[0].count("\n"), 1)
        first, second = ("".join(self.placed(it[0], it.start()) for it in part) for part in (includes, functions))
        return first, second, self.placed(rest)


def blocks(pages: list[Path], language: str) -> Iterator[Block]:
    for page in pages:
        text = page.read_text(encoding="utf-8")
        for found in re.finditer(rf"^ *```{language}\n(.*?)^ *```$", text, re.S | re.M):
            yield Block(page, text.count("\n", 0, found.start(1)) + 1, found[1])


def cpp_source(pages: list[Path]) -> str:
    contexts = Path(__file__).with_name("context.hpp").read_text(encoding="utf-8")
    head, body = '#include "context.hpp"\n', ""
    for number, block in enumerate(blocks(pages, "cpp")):
        includes, functions, statements = block.split()
        context = block.page.stem.title().replace("-", "") + "Page"
        context = context if f"struct {context} " in contexts else "Game"
        head += includes
        body += f"namespace pages::block_{number} {{\n{functions}"
        body += f"struct Block : {context} {{ auto block() {{\n{statements}}} }};\n}}\n"
    return head + body


def c_source(pages: list[Path]) -> str:
    source = "#include <byway/byway.h>\n"
    for number, block in enumerate(blocks(pages, "c")):
        includes, functions, statements = block.split()
        source += f"{includes}{functions}void block_{number}(void) {{\n{statements}}}\n"
    return source


def main() -> None:
    folder, *pages = map(Path, sys.argv[1:])
    (folder / "pages.cpp").write_text(cpp_source(pages), encoding="utf-8")
    (folder / "pages.c").write_text(c_source(pages), encoding="utf-8")


if __name__ == "__main__":
    main()
