import json
import pathlib
import subprocess
from collections.abc import Callable
from typing import Any

import pytest

import byway

ROOT = pathlib.Path(__file__).resolve().parents[2]


@pytest.fixture
def root() -> pathlib.Path:
    return ROOT


@pytest.fixture
def program() -> Callable[..., Any]:
    """Runs the C++ program, and gives its JSON."""

    def run(*arguments: object) -> Any:
        command = [ROOT / "build/release/byway", *map(str, arguments), "--json"]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    return run


@pytest.fixture
def scene() -> byway.Scene:
    """A flat floor of 20 by 20, with a wall of 2 by 8 in its middle."""
    scene = byway.Scene("flat")
    scene.add_polygon([(-10, -10), (10, -10), (10, 10), (-10, 10)])
    scene.add_box((2, 8), role="wall")
    return scene


@pytest.fixture
def mesh(scene: byway.Scene) -> byway.NavMesh:
    return byway.bake(scene, radius=0)


@pytest.fixture
def grid() -> byway.Grid:
    return byway.Grid(region=(0, 0, 10, 6))


@pytest.fixture
def graph() -> byway.Graph:
    """The corners of a rectangle of 3 by 4, joined along its sides."""
    graph = byway.Graph()
    graph.add_points([(1, (0, 0)), (2, (3, 0)), (3, (3, 4)), (4, (0, 4))])
    graph.connect_all([(1, 2), (2, 3), (3, 4), (4, 1)])
    return graph


@pytest.fixture
def ledges() -> byway.JumpMap:
    """Two floors with a gap of 2 between them, and no body yet."""
    ledges = byway.JumpMap()
    ledges.add_shape(box=((0, -1), (10, 0)))
    ledges.add_shape(box=((12, -1), (22, 0)))
    return ledges
