import contextlib
import inspect
import itertools
import math
import pickle
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest

import byway

CASES: list[tuple[Callable[[byway.NavMesh], object], type[Exception], str]] = [
    (lambda it: it.find_path("here", (0, 0)), TypeError, "start must be 2 or 3 numbers, not 'here'"),
    (lambda it: it.find_path((0, 0), (1, 2, 3, 4)), ValueError, "goal must be 2 or 3 numbers"),
    (lambda it: it.find_path((0, 0), (1, None)), TypeError, "goal must be a number"),
    (lambda it: it.find_path((0, 0), (1, 1), fats=True), TypeError, "find_path.*keyword argument 'fats'"),
    (lambda it: it.find_path((0, 0), (1, 1), {"fats": True}), TypeError, "no field 'fats'; is it 'fast'"),
    (lambda it: it.find_path((0, 0), (1, 1), fast="no"), TypeError, "fast must be True or False"),
    (lambda it: it.find_path((0, 0), (1, 1), budget=-1), ValueError, "budget must be from 0 to"),
    (lambda it: it.find_path((0, 0), (1, 1), budget=1.5), TypeError, "budget must be a whole number"),
    (lambda it: it.find_path((0, 0), (1, 1), excluded_areas=[64]), ValueError, "from 0 to 63, not 64"),
    (lambda it: it.find_path((0, 0), (1, 1), cost_factor=2), TypeError, "cost_factor must be a function"),
    (lambda it: it.measure_paths([(0, 0)] * 3, [(0, 0)] * 2), ValueError, "goals has 2 items.* has 3"),
    (lambda it: it.nearest_points(np.zeros((3, 4)), 1), ValueError, r"shape \(n, 3\), not \(3, 4\)"),
    (lambda it: it.nearest_points([(0, 0), (0, 0, 0)], 1), ValueError, "rows of one length"),
    (lambda it: it.nearest_points([("a", "b")], 1), TypeError, "array of numbers"),
    (lambda it: it.random_points(byway.Random(), 2**62), MemoryError, "alloc"),
    (lambda it: it.find_area("a\0b"), ValueError, "null characters"),
    (lambda it: it.remove_link(77), byway.InvalidArgumentError, "names nothing"),
    (lambda it: byway.bake(it), TypeError, "scene must be a Scene"),
    (lambda it: byway.bake(None), TypeError, "scene must be a Scene"),
    (lambda it: byway.bake(byway.Scene.__new__(byway.Scene)), TypeError, "scene must be a Scene"),
    (lambda it: byway.Scene("up"), ValueError, "one of 'y_up', 'z_up', 'flat', not 'up'"),
    (lambda it: byway.Scene().add_triangles(np.eye(3), [0, 1, -2]), ValueError, "indices must be numbers from 0"),
    (lambda it: byway.Scene().add_triangles(np.eye(3), [0, 1, 1.5]), TypeError, "indices must be whole"),
    (lambda it: byway.Scene().add_triangles(np.eye(3), [0, 1, 3]), byway.InvalidArgumentError, "3"),
    (lambda it: byway.Scene().add_heightfield([1, 2, 3, 4]), ValueError, "how many columns"),
    (lambda it: byway.Grid(region=(0, 0, 2, 3), solid=np.zeros((2, 3), int)), ValueError, "region's shape"),
    (lambda it: byway.Crowd().step(it, 0.1, threads=-3), ValueError, "threads"),
    (lambda it: byway.Crowd().add(radius=math.nan), byway.InvalidArgumentError, "radius"),
    (lambda it: byway.Level(), TypeError, "cannot be made directly"),
    (lambda it: pickle.dumps(byway.Scene()), TypeError, "cannot be pickled"),
]


@pytest.mark.parametrize(("call", "kind", "message"), CASES)
def test_the_cause_is_named(mesh: byway.NavMesh, call: Any, kind: type[Exception], message: str) -> None:
    before = mesh.hash
    with pytest.raises(kind, match=message):
        call(mesh)
    assert mesh.hash == before and mesh.find_path((-4, 0), (4, 0))


def test_an_error_has_a_code_and_a_reason_even_after_pickling() -> None:
    scene = byway.Scene()
    scene.add_box((1, 1, 1))
    with pytest.raises(byway.NothingWalkableError) as raised:
        byway.bake(scene, radius=3)
    error = pickle.loads(pickle.dumps(raised.value))
    assert isinstance(error, byway.BywayError) and error.code == "nothing_walkable"
    assert error.reason == str(raised.value) and "for a body 6 wide" in error.reason


def test_a_point_that_is_not_finite_gives_a_path_that_says_so(mesh: byway.NavMesh) -> None:
    path = mesh.find_path((math.inf, 0), (0, 0))
    assert not path and path.reason == "bad_input" and path.corners.shape == (0, 3)


def test_every_method_answers_or_raises_for_odd_arguments(
    scene: byway.Scene, mesh: byway.NavMesh, grid: byway.Grid, graph: byway.Graph, ledges: byway.JumpMap
) -> None:
    subjects = [scene, mesh, grid, graph, ledges, byway.Crowd(), byway.Path(), byway.MeshEdit(mesh), byway.FileSet()]
    subjects += [byway.Drawing(), byway.Journey(), byway.JumpFollower(), byway.PathFollower(), byway.SpotQuery()]
    odd = [None, 1, math.nan, "x", (1, 2), [(1, 2)], {}, mesh]
    answered = 0
    for subject in subjects:
        for name, member in vars(type(subject)).items():
            if isinstance(member, property):
                getattr(subject, name)
            elif inspect.isfunction(member) and not name.startswith("_"):
                parameters = inspect.signature(getattr(subject, name)).parameters.values()
                count = sum(it.kind is it.POSITIONAL_OR_KEYWORD for it in parameters)
                for first, rest in itertools.product(odd, odd):
                    with contextlib.suppress(byway.BywayError, TypeError):
                        getattr(subject, name)(*[first, *[rest] * count][:count])
                        answered += 1
    assert answered > 1000
