import gc
import math
import pickle
import weakref
from typing import Any

import pytest
from pytest import approx

import byway


def fail(*_: object) -> Any:
    raise LookupError("from the callback")


def built_in(state: byway.JumpState, pressed: byway.JumpInput, world: byway.JumpWorld) -> byway.JumpState:
    return world.step(state, pressed)


def test_progress_counts_up_and_can_cancel(scene: byway.Scene) -> None:
    seen: list[tuple[int, int]] = []
    byway.bake(scene, tile=4, progress=lambda *step: seen.append(step), threads=2)
    assert seen == sorted(seen) and seen[-1][0] == seen[-1][1] > 1
    with pytest.raises(byway.CancelledError):
        byway.bake(scene, progress=lambda done, total: False)


def test_costs_come_from_python(mesh: byway.NavMesh, grid: byway.Grid, graph: byway.Graph) -> None:
    assert mesh.find_path((2, 0), (8, 0), cost_factor=lambda passage: 3).cost == approx(18)
    along_axes = grid.find_path((0, 0), (9, 5), allows=lambda a, b: a.x == b.x or a.y == b.y, step_cost=lambda a, b: 2)
    assert along_axes.cost == 28
    assert graph.find_path(1, 2, step_cost=lambda a, b: math.inf if (a, b) == (1, 2) else 100).cost == 300


def test_exceptions_come_through(scene: byway.Scene, mesh: byway.NavMesh, grid: byway.Grid, graph: byway.Graph) -> None:
    for call in (
        lambda: byway.bake(scene, progress=fail, threads=2),
        lambda: mesh.find_path((-4, 0), (4, 0), cost_factor=fail),
        lambda: mesh.explain_route((-4, 0), (4, 0), scene=scene, cost_factor=fail, threads=2),
        lambda: grid.find_path((0, 0), (9, 5), allows=fail),
        lambda: graph.find_path(1, 3, estimate=fail),
        lambda: byway.SpotQuery().find(points=[(0, 0)], filters=[{"measure": "custom", "test": fail}]),
    ):
        with pytest.raises(LookupError, match="from the callback") as raised:
            call()
        assert raised.traceback[-1].name == "fail"
    with pytest.raises(TypeError, match="the result of step_cost must be a number"):
        graph.find_path(1, 3, step_cost=lambda a, b: None)


def test_a_callback_may_read_the_map_but_not_change_it(graph: byway.Graph) -> None:
    assert graph.find_path(1, 3, step_cost=lambda a, b: 2 * graph.find_path(a, b).cost).cost == 14
    with pytest.raises(byway.BusyError, match="Graph"):
        graph.find_path(1, 3, allows=lambda a, b: graph.clear())
    assert graph.point_count == 4


def test_an_edit_cannot_change_a_mesh_under_a_search(mesh: byway.NavMesh) -> None:
    edit = byway.MeshEdit(mesh)
    with pytest.raises(byway.BusyError, match="NavMesh"):
        mesh.find_path((-4, 0), (4, 0), cost_factor=lambda passage: edit.apply())


def test_a_search_keeps_its_callback_between_calls(grid: byway.Grid) -> None:
    query = byway.GridQuery()
    path = query.find_path(grid, (0, 0), (9, 0), step_cost=lambda a, b: 5, budget=2)
    assert path.status == "out_of_budget"
    gc.collect()
    assert query.resume(grid, 0, into=path) is path and path.cost == 45


def test_a_step_function_has_four_numbers_of_memory() -> None:
    def counts(state: byway.JumpState, pressed: byway.JumpInput, world: byway.JumpWorld) -> None:
        state.memory = (*state.memory[:3], state.memory[3] + 1)

    level = byway.JumpMap()
    level.add_body(step=counts)
    assert level.step(byway.JumpState(memory=(1, 2, 3, 4)), byway.JumpInput()).memory == (1, 2, 3, 5)
    with pytest.raises(byway.InvalidArgumentError, match="memory must be 4 numbers"):
        level.step(byway.JumpState(memory=(1, 2)), byway.JumpInput())


def test_a_step_function_lives_as_long_as_any_copy_of_its_map() -> None:
    def floats(state: byway.JumpState, pressed: byway.JumpInput, world: byway.JumpWorld) -> None:
        state.position = state.position._replace(y=state.position.y + world.seconds)

    first, alive = byway.JumpMap(rate=50), weakref.ref(floats)
    first.add_body(step=floats)
    second = first.copy()
    del first, floats
    gc.collect()
    assert second.step(byway.JumpState(), byway.JumpInput()).position.y == approx(0.02)
    with pytest.raises(TypeError, match="restore_step"):
        pickle.dumps(second)
    del second
    assert alive() is None


def test_a_step_function_that_raises_leaves_the_map_as_it_was(ledges: byway.JumpMap) -> None:
    before = ledges.hash
    with pytest.raises(LookupError):
        ledges.add_body(step=fail, threads=2)
    assert ledges.hash == before and ledges.body_count == 0
    ledges.add_body(step=built_in, threads=2)
    assert ledges.find_path((1, 0), (21, 0))


def test_the_world_of_a_step_cannot_be_kept() -> None:
    worlds, level = [], byway.JumpMap()
    level.add_body(step=lambda state, pressed, world: worlds.append(world))
    level.step(byway.JumpState(), byway.JumpInput())
    with pytest.raises(ValueError, match="only during the call"):
        _ = worlds[-1].seconds
