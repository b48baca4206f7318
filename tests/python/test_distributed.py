"""Bakes on clusters of loopback workers. The answer to compare with is the program's plain bake."""

import json
import os
import pathlib
import signal
from collections.abc import Callable, Iterator
from typing import Any

import pytest
from distributed import Client, LocalCluster

import byway
import byway.distributed

YARD = "v 0 0 0\nv 0 0 32\nv 32 0 32\nv 32 0 0\nf 1 2 3 4\nv 4 0 6\nv 4 0 9\nv 12 3 9\nv 12 3 6\nf 5 6 7 8\n"


@pytest.fixture
def level(tmp_path: pathlib.Path) -> pathlib.Path:
    """36 models, under 49 groups of tiles."""
    geometry: list[dict[str, Any]] = [{"box": [[-3, 4, -3], [3, 4.2, 3]]}]
    for column in range(6):
        for row in range(6):
            (tmp_path / f"yard{column}{row}.obj").write_text(YARD)
            geometry.append({"model": f"yard{column}{row}.obj", "position": [32 * column - 45, 0, 32 * row - 39]})
    scene = {
        "byway": 1,
        "space": "3d",
        "bake": {"tile": 8},
        "sizes": [{"radius": 0.7}],
        "geometry": geometry,
        "links": [{"from": [1, 0, 5], "to": [1, 4.2, 1]}],
    }
    (tmp_path / "world.json").write_text(json.dumps(scene))
    return tmp_path / "world.json"


@pytest.fixture
def plain(level: pathlib.Path, program: Callable[..., Any]) -> Callable[..., bytes]:
    def bake(*flags: object) -> bytes:
        program("bake", level, "-o", level.with_name("plain.byway"), *flags)
        return level.with_name("plain.byway").read_bytes()

    return bake


@pytest.fixture(scope="module")
def client() -> Iterator[Client]:
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        yield client


def test_a_worker_that_is_killed_midway_changes_nothing(
    level: pathlib.Path, plain: Callable[..., bytes], client: Client
) -> None:
    output = level.with_name("out.byway")
    victim = next(iter(client.run(os.getpid).values()))
    left: list[int] = []

    def kill_one(stage: str, done: int, total: int) -> None:
        if stage == "Baking" and done == 2:
            os.kill(victim, signal.SIGKILL)
            left.append(sum(len(it) for it in client.processing().values()))

    # Fine cells make it last long enough to have a middle.
    report = byway.distributed.bake(level, output, client, shards=49, progress=kill_one, cell=1 / 32)
    assert left[0] > 0
    assert report.groups == 49
    assert output.read_bytes() == plain("--cell", 1 / 32)


def test_it_starts_its_own_cluster_and_shows_progress(
    level: pathlib.Path, plain: Callable[..., bytes], capsys: pytest.CaptureFixture[str]
) -> None:
    output = level.with_name("out.byway")
    with pytest.warns(UserWarning, match="no ground near"):
        byway.distributed.bake(level, output, workers=2, radius=0.3, scale=1.5, keep_from=[(0, 0, 9)])
    assert output.read_bytes() == plain("--radius", 0.3, "--scale", 1.5, "--keep-from", "0,0,9")
    assert f"Baking [{'#' * 30}] 100%" in capsys.readouterr().err


def test_a_later_bake_does_only_what_is_missing(
    level: pathlib.Path, plain: Callable[..., bytes], client: Client
) -> None:
    output = level.with_name("out.byway")
    assert byway.distributed.bake(level, output, client, progress=False).groups_baked == 49
    again = byway.distributed.bake(level, output, client, progress=False)
    assert (again.groups_baked, again.models_read) == (0, 0)
    level.with_name("yard22.obj").write_text(YARD.replace("12 3", "12 2"))
    assert byway.distributed.bake(level, output, client, progress=False).groups_baked == 4
    assert output.read_bytes() == plain()


def test_tiles_go_into_a_folder(level: pathlib.Path, client: Client) -> None:
    folder = level.with_name("tiles")
    byway.distributed.bake(level, folder, client, tiles=True, progress=False)
    mesh = byway.load(folder / "base.byway")
    with byway.MeshEdit(mesh) as edit:
        for name in ("0_0", "0_1"):
            edit.load_tiles(byway.load(folder / f"{name}.byway"))
    assert mesh.find_path((1, 0, 15), (1, 4.2, 2)).status == "complete"
    assert mesh.find_path((1, 0, 15), (100, 0, 100)).reason == "not_loaded"


def test_a_failure_leaves_the_output(level: pathlib.Path, client: Client) -> None:
    output = level.with_name("out.byway")
    output.write_text("as it was")
    with pytest.raises(byway.CancelledError):
        byway.distributed.bake(level, output, client, progress=lambda stage, done, total: stage != "Baking")
    with pytest.raises(byway.InvalidArgumentError, match="radius is -1"):
        byway.distributed.bake(level, output, client, radius=-1)
    with pytest.raises(TypeError, match="radios"):
        byway.distributed.bake(level, output, client, radios=1)
    with pytest.raises(byway.InvalidArgumentError, match=r"ends in \.byway"):
        byway.distributed.bake(level, level, client)

    def remove_a_model(stage: str, done: int, total: int) -> None:
        if stage == "Surveying" and done == total:
            level.with_name("yard55.obj").unlink()

    with pytest.raises(byway.FileAccessError, match=r"yard55\.obj"):
        byway.distributed.bake(level, output, client, progress=remove_a_model)
    assert output.read_text() == "as it was"
    assert [it.name for it in level.parent.glob(".byway-*")] == [".byway-cache"]


def test_a_count_in_place_of_the_client_is_named(level: pathlib.Path) -> None:
    with pytest.raises(TypeError, match=r"client must be a distributed\.Client.*not 4"):
        byway.distributed.bake(level, level.with_name("world.byway"), 4)
