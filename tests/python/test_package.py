import dataclasses
import importlib.metadata
import json
import pathlib
import re
import subprocess
import sys

import pytest

import byway


def test_there_is_one_version(root: pathlib.Path) -> None:
    assert f"project(byway VERSION {byway.__version__} " in (root / "CMakeLists.txt").read_text()
    assert importlib.metadata.version("byway") == byway.__version__


def test_every_c_function_is_there(root: pathlib.Path) -> None:
    headers = [*(root / "include/byway/c").glob("*.h"), root / "include/byway/import.h"]
    names = re.findall(r"^BYWAY_API [^(]*byway_(\w+)\(", "".join(it.read_text() for it in headers), re.M)
    offered = {re.sub("_|get_", "", it) for it in dir(byway)}
    for name, kind in vars(byway).items():
        members = {"definition": "def", "__init__": "create"}
        offered |= {name.lower() + members.get(it, it).replace("_", "") for it in dir(kind)}
    # Python has its own ways for these.
    plumbing = re.compile(r"_(init|destroy|name)$|^(allocator|jobs)_|^(fail|error_message)$")
    missing = [it for it in names if not plumbing.search(it) and re.sub("_get_|_", "", it) not in offered]
    assert len(names) > 300 and not missing


def test_values_feel_like_python(mesh: byway.NavMesh) -> None:
    status = byway.PathStatus.OUT_OF_BUDGET
    assert (repr(status), f"{status}", json.dumps(status)) == ("PathStatus.OUT_OF_BUDGET", status, '"out_of_budget"')
    assert repr(mesh.find_path((2, 0), (5, 4))) == "<byway.Path status=complete reason=none length=5 cost=5>"
    assert byway.AgentDef().radius == 0.4 and byway.AgentDef().speed is None
    assert dataclasses.replace(byway.BakeSettings(), radius=2) == byway.BakeSettings(radius=2)


def test_the_example_runs_and_is_the_manuals(root: pathlib.Path, tmp_path: pathlib.Path) -> None:
    sample = root / "samples/courtyard.py"
    printed = subprocess.run([sys.executable, sample], cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert "The path is complete" in printed and "7 of 7 agents have arrived" in printed
    assert 'class="agent"' in (tmp_path / "courtyard.svg").read_text()
    assert sample.read_text().split("\n", 2)[2] in (root / "docs/python.md").read_text()


def test_the_manuals_code_runs(root: pathlib.Path, tmp_path: pathlib.Path, monkeypatch: pytest.MonkeyPatch) -> None:
    (tmp_path / "levels").symlink_to(root / "levels")
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text(), re.S)
    exec("".join(blocks), {})
    assert byway.load("demo.byway").settings.radius == 0.3
