import copy
import math
import pickle

import numpy as np
import pytest
from pytest import approx

import byway


@pytest.fixture
def mesh(scene: byway.Scene) -> byway.NavMesh:
    return byway.bake(scene, radius=0.4)


def run(crowd: byway.Crowd, mesh: byway.NavMesh, steps: int, threads: int = 1) -> None:
    for _ in range(steps):
        crowd.step(mesh, 1 / 60, threads=threads)


def ring(count: int) -> tuple[byway.Crowd, np.ndarray, np.ndarray]:
    """Agents that cross a circle."""
    angles = np.arange(count) * 2 * math.pi / count
    starts = 8 * np.column_stack([np.cos(angles), np.sin(angles), np.zeros(count)])
    crowd = byway.Crowd(space="flat")
    agents = crowd.add_all(starts, radius=0.3)
    crowd.set_goals(agents, -starts, within=0.1)
    return crowd, agents, -starts


def test_an_agent_walks_at_its_speed(mesh: byway.NavMesh) -> None:
    crowd = byway.Crowd(space="flat")
    agent = crowd.add(position=(-8, 8), speed=3, acceleration=6, user_data=42)
    crowd.set_destination(agent, (8, 8))
    run(crowd, mesh, 120)
    # It takes half a second to reach its speed.
    assert crowd.position(agent) == approx((-8 + 3 * 2 - 3 * 0.5 / 2, 8, 0), abs=0.05)
    assert crowd.state(agent).velocity == approx((3, 0, 0))
    events = []
    for _ in range(300):
        run(crowd, mesh, 1)
        events += crowd.events
    assert [(it.kind, it.agent, it.user_data) for it in events] == [("arrived", agent, 42), ("finished", agent, 42)]


def test_set_keeps_the_other_fields() -> None:
    crowd = byway.Crowd()
    agent = crowd.add((1, 0, 2), radius=0.7, area_costs=[1, 2], excluded_areas={3, 63})
    crowd.set(agent, speed=9)
    found = crowd.definition(agent)
    assert (found.speed, found.radius, found.area_costs, found.excluded_areas) == (9, 0.7, (1, 2), {3, 63})
    assert agent in crowd and len(crowd) == 1
    crowd.remove(agent)
    assert agent not in crowd


def test_a_ring_crosses(mesh: byway.NavMesh) -> None:
    crowd, agents, goals = ring(12)
    assert agents.dtype == np.uint64
    run(crowd, mesh, 900)
    states = crowd.states(agents)
    assert (states.travel == byway.Travel.ARRIVED).all() and states.is_finished.all()
    assert np.linalg.norm(crowd.positions(agents) - goals, axis=1).max() < 0.11
    assert (states.position == crowd.positions(agents)).all()


def test_copies_pickles_and_threads_go_on_alike(mesh: byway.NavMesh) -> None:
    crowd = ring(70)[0]
    run(crowd, mesh, 30)
    before, others = crowd.hash, [copy.deepcopy(crowd), pickle.loads(pickle.dumps(crowd))]
    run(crowd, mesh, 30)
    for threads, other in enumerate(others, 2):
        assert other.hash == before != crowd.hash
        run(other, mesh, 30, threads)
        assert other.hash == crowd.hash


def test_a_task_moves_an_agent_to_the_spot_that_a_query_found(mesh: byway.NavMesh) -> None:
    spots, crowd = byway.SpotQuery(), byway.Crowd(space="flat")
    spots.find(points=[(-5, 0), (-5, 7), (-5, 3)], scores=[{"measure": "custom", "test": lambda it: -it.y}])
    agent, task = crowd.add((-5, -5)), byway.MoveTo.found(spots.best, within=0.1)
    for _ in range(400):
        status = task.tick_agent(crowd, agent)
        if status != "running":
            break
        run(crowd, mesh, 1)
    assert status == "succeeded" and crowd.position(agent) == approx((-5, 7, 0), abs=0.11)
