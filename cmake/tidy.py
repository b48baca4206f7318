"""Runs clang-tidy over a build's sources, on every core. `./dev lint` calls it.

A source is skipped if it has passed before with the very same inputs: the tool, its configuration, the compile command,
and the bytes of every file that the source includes. Passes are remembered under ~/.cache/byway/tidy.
"""

import argparse
import functools
import hashlib
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# From version 22 on it does not check the system headers, which halves its time.
TIDY = "clang-tidy-22"
SCAN = "clang-scan-deps-22"
ROOT = Path(__file__).resolve().parent.parent
PASSES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "byway" / "tidy"


def output_of(*command: object) -> str:
    return subprocess.run([str(word) for word in command], stdout=subprocess.PIPE, text=True, check=False).stdout


@functools.cache
def digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def compile_commands(database: Path) -> dict[Path, list[str]]:
    """The commands for each source that is ours and was not generated."""
    commands: dict[Path, list[str]] = {}
    for entry in json.loads(database.read_text()):
        source = Path(entry["file"]).resolve()
        if source.is_relative_to(ROOT) and not source.is_relative_to(database.parent):
            commands.setdefault(source, []).append(entry["command"])
    return commands


def included_files(database: Path) -> dict[Path, set[Path]]:
    """What each source reads, itself too. One that cannot be preprocessed is left out."""
    resolve = functools.cache(lambda name: Path(name).resolve())
    scan = json.loads(output_of(SCAN, f"-compilation-database={database}", "-format=experimental-full") or "{}")
    files: dict[Path, set[Path]] = {}
    for unit in scan.get("translation-units", []):
        for command in unit["commands"]:
            files.setdefault(resolve(command["input-file"]), set()).update(map(resolve, command["file-deps"]))
    return files


def pass_marker(version: str, commands: list[str], files: set[Path]) -> Path:
    """The file that exists once these inputs have passed. Clones in other folders share it."""
    folders = {folder for file in files for folder in file.parents if folder.is_relative_to(ROOT)}
    configurations = {folder / ".clang-tidy" for folder in folders if (folder / ".clang-tidy").exists()}
    contents = [f"{file} {digest(file)}" for file in files | configurations | {Path(__file__).resolve()}]
    inputs = sorted(line.replace(str(ROOT), "") for line in [version, *commands, *contents])
    return PASSES / hashlib.sha256("\n".join(inputs).encode()).hexdigest()


def check(build: Path, source: Path) -> bool:
    started = time.monotonic()
    result = subprocess.run([TIDY, "--quiet", "-p", build, source], capture_output=True, text=True, check=False)
    passed = result.returncode == 0
    line = f"{'ok  ' if passed else 'FAIL'} {source.relative_to(ROOT)} ({time.monotonic() - started:.0f} s)"
    print(line if passed else f"{line}\n{result.stdout}{result.stderr}", flush=True)
    return passed


def edited_since(moment: float, files: set[Path]) -> bool:
    return any(not file.exists() or file.stat().st_mtime >= moment for file in files)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a folder with compile_commands.json")
    parser.add_argument("files", type=Path, nargs="*", help="check only the sources that are or include these")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_intermixed_args()

    started = time.time()
    database = args.build.resolve() / "compile_commands.json"
    commands = compile_commands(database)
    files = included_files(database)
    chosen = {file.resolve() for file in args.files}
    sources = [source for source in commands if not chosen or chosen & files.get(source, {source})]
    version = output_of(TIDY, "--version")
    markers = {source: pass_marker(version, commands[source], files[source]) for source in sources if source in files}
    due = [source for source in sources if source not in markers or not markers[source].exists()]
    # The slowest first, as judged by their includes, so that no core waits at the end.
    due.sort(key=lambda source: -len(files.get(source, ())))

    def check_and_remember(source: Path) -> bool:
        passed = check(args.build, source)
        # If a file was saved meanwhile, what passed may not be what was hashed.
        if passed and source in markers and not edited_since(started, files[source]):
            markers[source].touch()
        return passed

    PASSES.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(args.jobs) as pool:
        failed = list(pool.map(check_and_remember, due)).count(False)
    print(f"clang-tidy: {len(due)} sources checked, {failed} with faults, {len(sources) - len(due)} unchanged")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
