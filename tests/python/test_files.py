"""Levels and saved maps. The hashes to meet are those of the C++ program."""

import json
import pathlib
import pickle
from collections.abc import Callable
from typing import Any

import pytest

import byway

LEVELS = pathlib.Path(__file__).resolve().parents[2] / "levels"
FILES = sorted(it.name for it in LEVELS.iterdir() if it.suffix in {".json", ".tmx", ".ldtk"})
WITH_AGENTS = [it for it in FILES if it.endswith(".json") and "agents" in json.loads((LEVELS / it).read_text())]

pytestmark = pytest.mark.filterwarnings("ignore:.*guessed")


@pytest.mark.parametrize("name", FILES)
def test_a_level_has_the_programs_hash(name: str, program: Callable[..., Any], tmp_path: pathlib.Path) -> None:
    wanted = program("info", LEVELS / name)["hash"]
    loaded = byway.load(LEVELS / name, threads=2)
    assert loaded.hash == wanted
    assert pickle.loads(pickle.dumps(loaded)).hash == wanted
    loaded.write(tmp_path / "höhle.byway")
    assert program("info", tmp_path / "höhle.byway")["hash"] == wanted
    again = byway.load(tmp_path / "höhle.byway")
    assert type(again) is type(loaded) and again.hash == wanted


@pytest.mark.parametrize("name", WITH_AGENTS)
def test_a_run_has_the_programs_hash(name: str, program: Callable[..., Any]) -> None:
    steps = min(byway.simulate(LEVELS / name).planned_steps, 600)
    run = byway.simulate(LEVELS / name)
    run.step(steps, threads=2)
    assert run.hash == program("sim", LEVELS / name, "--seconds", steps / run.rate)["hash"]


@pytest.mark.parametrize(
    ("name", "options", "flags"),
    [
        ("demo.json", {"radius": 0.25}, ["--radius", 0.25]),
        ("tactics.json", {"kind": "mesh", "tile": 8}, ["--as", "mesh", "--tile", 8]),
        ("village.tmx", {"kind": "grid"}, ["--as", "grid"]),
        ("village.tmx", {"tile_rules": [("Walls", "solid")]}, ["--solid", "Walls"]),
        ("caves.ldtk", {"kind": "jump"}, ["--as", "jump"]),
        ("cliffs.json", {"run_speed": 4}, ["--run-speed", 4]),
    ],
)
def test_options_mean_what_flags_do(name: str, options: Any, flags: Any, program: Callable[..., Any]) -> None:
    assert byway.load(LEVELS / name, **options).hash == program("info", LEVELS / name, *flags)["hash"]


def test_a_level_may_be_in_memory() -> None:
    files = byway.FileSet()
    files.add("floor.obj", b"v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n")
    assert byway.load("floor.obj", files=files).find_path((1, 0, 1), (4, 0, 5)).length == pytest.approx(5)


def test_guesses_are_warnings() -> None:
    with pytest.warns(UserWarning, match="village.tmx: guessed to be solid"):
        byway.load(LEVELS / "village.tmx")


def test_bad_files_are_named(mesh: byway.NavMesh, tmp_path: pathlib.Path) -> None:
    with pytest.raises(OSError, match=r"absent\.obj") as raised:
        byway.load(tmp_path / "absent.obj")
    assert raised.value.code == "file_access"
    for name, data in {"cut.byway": mesh.save()[:-9], "empty.byway": b"", "cut.json": b'{"byway": 1,'}.items():
        (tmp_path / name).write_bytes(data)
        with pytest.raises(byway.DamagedDataError, match=name):
            byway.load(tmp_path / name)


def test_a_saved_map_takes_no_settings(mesh: byway.NavMesh, tmp_path: pathlib.Path) -> None:
    mesh.write(tmp_path / "a.byway")
    with pytest.raises(ValueError, match="radius cannot be set"):
        byway.load(tmp_path / "a.byway", radius=1)
    with pytest.raises(ValueError, match="a saved mesh, not a grid"):
        byway.load(tmp_path / "a.byway", "grid")


def test_a_failed_write_leaves_nothing(mesh: byway.NavMesh, tmp_path: pathlib.Path) -> None:
    (tmp_path / "folder").mkdir()
    with pytest.raises(OSError, match="/folder'"):
        mesh.write(tmp_path / "folder")
    assert [it.name for it in tmp_path.iterdir()] == ["folder"]
