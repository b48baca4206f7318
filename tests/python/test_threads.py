import multiprocessing
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import byway

# Only a failing test waits this long.
PATIENCE = 60


@pytest.fixture
def no_forced_switches() -> Iterator[None]:
    """Another thread then runs only when this one lets go of the GIL."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(10 * PATIENCE)
    yield
    sys.setswitchinterval(usual)


def lets_another_thread_run(work: Callable[[], object], tries: int) -> bool:
    """Whether a thread that is ready gets the GIL while `work` is done again and again."""
    # The first call may import modules, which lets go of the GIL too.
    work()
    gate, has_run = threading.Lock(), []
    gate.acquire()
    other = threading.Thread(target=lambda: has_run.append(gate.acquire()))
    other.start()
    gate.release()
    for _ in range(tries):
        if has_run:
            break
        work()
    met = bool(has_run)
    other.join()
    return met


@pytest.mark.usefixtures("no_forced_switches")
def test_slow_calls_release_the_gil(scene: byway.Scene, mesh: byway.NavMesh, grid: byway.Grid) -> None:
    # NumPy lets go of the GIL by itself for arrays of more than 500 numbers.
    points, crowd = np.tile([(-4.0, 0, 0), (4, 0, 0)], (20, 1)), byway.Crowd(space="flat")
    goals, query, path = -points, byway.GridQuery(), byway.Path()
    crowd.add_all(points)
    for work in (
        lambda: byway.bake(scene),
        lambda: mesh.measure_paths(points, goals),
        lambda: crowd.step(mesh, 0.01),
        lambda: query.find_path(grid, (0, 0), (9, 5), into=path),
    ):
        assert lets_another_thread_run(work, 100_000)
    # These hold it, which shows that the check can fail.
    crowd_ids = crowd.agents
    assert not lets_another_thread_run(lambda: crowd.states(crowd_ids), 1000)


def test_two_searches_of_one_map_meet(graph: byway.Graph) -> None:
    meeting = threading.Barrier(2, timeout=PATIENCE)

    def search(_: int) -> float:
        return graph.find_path(1, 3, allows=lambda a, b: meeting.wait() >= 0).cost

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(search, range(2))) == [7, 7]


@pytest.mark.usefixtures("no_forced_switches")
def test_a_change_waits_for_a_search(graph: byway.Graph) -> None:
    clearing = threading.Thread(target=graph.clear)
    counts = []

    def allows(a: int, b: int) -> bool:
        if not counts:
            clearing.start()
            clearing.join(0.1)
        counts.append(graph.point_count)
        return True

    assert graph.find_path(1, 3, allows=allows).cost == 7
    clearing.join()
    assert set(counts) == {4} and graph.point_count == 0


def test_threads_may_share_everything(scene: byway.Scene) -> None:
    mesh = byway.bake(scene, radius=0.4)
    length = mesh.find_path((-4, 0), (4, 0)).length
    crowd, query, path, edit = byway.Crowd(space="flat"), byway.MeshQuery(), byway.Path(), byway.MeshEdit(mesh)

    def work(index: int) -> None:
        for _ in range(50):
            crowd.set_destination(crowd.add((-8, index)), (8, 0))
            crowd.step(mesh, 0.01, threads=1 + index % 3)
            crate = mesh.add_obstacle(position=(6, 6), size=(1, 1))
            edit.apply()
            assert query.find_path(mesh, (-4, 0), (4, 0), into=path).length == pytest.approx(length)
            mesh.remove_obstacle(crate)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert len(crowd) == 200 and len(mesh.obstacles) == 0


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_gets_threads_of_its_own(scene: byway.Scene) -> None:
    wanted = byway.bake(scene, tile=4, threads=2).hash
    child = multiprocessing.get_context("fork").Process(
        target=lambda: sys.exit(byway.bake(scene, tile=4, threads=2).hash != wanted), daemon=True
    )
    child.start()
    child.join(PATIENCE)
    assert child.exitcode == 0


def test_a_signal_stops_a_bake() -> None:
    scene = byway.Scene()
    scene.add_heightfield(np.random.default_rng(1).random((500, 500)) / 2)
    frames = []

    def interrupt(number: int, frame: object) -> None:
        frames.append(frame)
        raise KeyboardInterrupt

    usual = signal.signal(signal.SIGVTALRM, interrupt)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
            byway.bake(scene)
    finally:
        signal.signal(signal.SIGVTALRM, usual)
    # It was seen from inside the bake, and not after it.
    assert frames[0].f_back.f_code.co_name == "bake"


def test_python_may_exit_while_daemon_threads_work() -> None:
    script = """
import sys, threading, time, byway
grid, started = byway.Grid(region=(0, 0, 200, 200)), threading.Barrier(6)
def spin(*_):
    while True:
        pass
class Slow:
    __float__ = spin
class Lingers:
    # Lets the other threads ask for the GIL while Python shuts down.
    def __del__(self, sleep=time.sleep):
        sleep(0.2)
sys.modules["lingers"] = Lingers()
def work(call):
    started.wait()
    while True:
        call()
for call in (
    lambda: grid.find_flow([(0, 0)]),
    lambda: grid.find_flow([(0, 0)], allows=lambda a, b: True),
    lambda: grid.set_solid((5, 5)),
    lambda: byway.Grid(region=(0, 0, 2, 2)).find_flow([(0, 0)], allows=spin),
    lambda: grid.cell_at((Slow(), 0)),
):
    threading.Thread(target=work, args=[call], daemon=True).start()
started.wait()
threading.Event().wait(0.1)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (0, b"")
