"""Bakes a large level on a Dask cluster."""

import contextlib
import dataclasses
import functools
import os
import pathlib
import sys
import tempfile
import time
import uuid
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from ._api import BakeSettings, ImportOptions, MapKind, ShardSet, World
from ._errors import CancelledError, FileAccessError, InvalidArgumentError, NothingWalkableError
from ._runtime import merge, refuse_rest

try:
    import distributed as dask
except ImportError as error:
    raise ImportError("byway.distributed needs Dask's package `distributed`") from error

__all__ = ["Report", "bake"]

# Few enough that a lost worker costs little, and enough that neighbours share the reading of their models.
GROUPS_PER_SHARD = 16
SHARDS_PER_WORKER = 4


@dataclasses.dataclass(frozen=True)
class Report:
    """What a bake had to do. Tiles are baked and kept in groups of 4 by 4, and the rest came from the cache."""

    shards: int
    groups: int
    groups_baked: int
    models_read: int


@dataclasses.dataclass(frozen=True)
class Job:
    """What a worker needs. It is known by its token, so that a later bake sees the files as they are then."""

    token: str
    level: pathlib.Path = dataclasses.field(compare=False)
    cache: pathlib.Path = dataclasses.field(compare=False)
    reading: dict[str, Any] = dataclasses.field(compare=False)
    settings: dict[str, Any] = dataclasses.field(compare=False)
    keep_from: list[Sequence[float]] = dataclasses.field(compare=False)

    def open(self, progress: Callable[[int, int], object] | None = None) -> World:
        world = World.open(self.level, str(self.cache), self.reading, progress=progress)
        for point in self.keep_from:
            world.keep_reachable_from(point)
        return world


def bake(
    level: str | os.PathLike[str],
    output: str | os.PathLike[str],
    client: Any = None,
    *,
    workers: int | None = None,
    shards: int | None = None,
    cache: str | os.PathLike[str] | None = None,
    tiles: bool = False,
    keep_from: Iterable[Sequence[float]] = (),
    progress: bool | Callable[[str, int, int], object] = True,
    **options: Any,
) -> Report:
    """Writes the .byway file that a plain bake of the level gives, or with `tiles` a folder for streaming.

    Without a `client` it starts `workers` processes on this machine, by default one for each core; a script must then
    call it under `if __name__ == "__main__":`. A client's workers need this version of Byway, and the level at the same
    path. `cache` is by default .byway-cache beside the output. `progress` says whether to show it on standard error, or
    is called with a stage, how much is done and the total, and may return False to cancel. The options are the fields
    of ImportOptions and BakeSettings. A bake that fails leaves the output as it was.
    """
    target = pathlib.Path(output).absolute()
    check_call(target, tiles, client, workers, shards)
    job = Job(
        token=uuid.uuid4().hex,
        level=pathlib.Path(level).absolute(),
        cache=target.parent / ".byway-cache" if cache is None else pathlib.Path(cache).absolute(),
        reading=merge("options", ImportOptions, None, options),
        settings=merge("options", BakeSettings, None, options),
        keep_from=list(keep_from),
    )
    refuse_rest("bake", options)
    tell = progress if callable(progress) else Bar() if progress else lambda stage, done, total: None
    groups = survey(job, functools.partial(tell, "Surveying"))
    with scratch_beside(target) as scratch:
        with cluster_for(client, workers) as cluster:
            count = shards or shard_count(groups, len(cluster.nthreads()))
            report = bake_shards(cluster, job, count, scratch, functools.partial(tell, "Baking"))
        write_output(scratch, target, tiles, functools.partial(tell, "Merging"))
    return report


def check_call(target: pathlib.Path, tiles: bool, client: Any, workers: int | None, shards: int | None) -> None:
    if not tiles and (target.suffix.lower() != ".byway" or target.is_dir()):
        raise InvalidArgumentError(f"{target}: the output must be a file whose name ends in .byway, unless tiles=True")
    if client is not None and not hasattr(client, "submit"):
        raise TypeError(f"client must be a distributed.Client, such as cluster.get_client(), not {client!r}")
    if client is not None and workers is not None:
        raise InvalidArgumentError("a client has its own workers; give either client or workers")
    for name, count in {"workers": workers, "shards": shards}.items():
        if count is not None and count < 1:
            raise InvalidArgumentError(f"{name} is {count}, but must be at least 1")


def survey(job: Job, progress: Callable[[int, int], object]) -> int:
    """Fills the cache with the models' bounds, and finds a bad level or setting before any worker starts."""
    if not job.cache.parent.is_dir():
        raise FileAccessError(f"{job.cache.parent}: there is no such folder")
    world = job.open(progress)
    if world.kind != MapKind.MESH:
        raise InvalidArgumentError(f"{job.level}: this is a {world.kind}, and only a mesh is baked in shards")
    for warning in world.warnings:
        warnings.warn(warning, stacklevel=3)
    return world.count_groups(**job.settings)


def shard_count(groups: int, workers: int) -> int:
    return max(1, min(groups, max(groups // GROUPS_PER_SHARD, SHARDS_PER_WORKER * workers)))


@contextlib.contextmanager
def scratch_beside(target: pathlib.Path) -> Iterator[pathlib.Path]:
    try:
        folder = tempfile.TemporaryDirectory(prefix=".byway-", dir=target.parent)
    except OSError as error:
        raise FileAccessError(f"{target}: cannot be written: {error.strerror}") from None
    with folder as name:
        yield pathlib.Path(name)


@contextlib.contextmanager
def cluster_for(client: Any, workers: int | None) -> Iterator[Any]:
    if client is not None:
        yield client
        return
    # Dask's defaults would listen on every interface.
    start: Any = dask.LocalCluster
    with (
        start(n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        cluster.get_client() as own,
    ):
        yield own


@functools.lru_cache(maxsize=1)
def world_of(job: Job) -> World:
    return job.open()


def bake_shard(job: Job, number: int, count: int) -> tuple[bytes, Report]:
    """Runs on a worker. The shard goes back through Dask, so the two need share no folder to write in."""
    with tempfile.TemporaryDirectory(prefix="byway-") as folder:
        file = pathlib.Path(folder, "own.shard")
        work = world_of(job).bake_shard(number, count, file, threads=1, **job.settings)
        return file.read_bytes(), Report(1, work.groups, work.groups_baked, work.models_read)


def bake_shards(
    client: Any, job: Job, count: int, folder: pathlib.Path, progress: Callable[[int, int], object]
) -> Report:
    """Dask gives the shards of a worker that has stopped to the others."""
    numbers = {
        client.submit(bake_shard, job, number, count, key=f"bake_shard-{job.token}-{number}"): number
        for number in range(1, count + 1)
    }
    in_turn: Any = dask.as_completed
    reports: list[tuple[int, ...]] = []
    try:
        for future in in_turn(list(numbers)):
            shard, report = future.result()
            (folder / f"{numbers.pop(future)}.shard").write_bytes(shard)
            future.release()
            reports.append(dataclasses.astuple(report))
            if progress(len(reports), count) is False:
                raise CancelledError("the bake was cancelled")
    finally:
        client.cancel(list(numbers))
    return Report(*map(sum, zip(*reports, strict=True)))


def write_output(
    scratch: pathlib.Path, target: pathlib.Path, tiles: bool, progress: Callable[[int, int], object]
) -> None:
    shards = ShardSet.open([str(it) for it in scratch.glob("*.shard")])
    if tiles:
        shards.write_tiles(target, progress=progress)
        return
    mesh = shards.merge(progress=progress)
    for warning in shards.warnings:
        warnings.warn(warning, stacklevel=3)
    if mesh.is_empty:
        raise NothingWalkableError(f"{target}: the obstacles leave nothing walkable")
    draft = scratch / "merged"
    draft.write_bytes(mesh.save())
    draft.replace(target)


class Bar:
    """Shows progress on standard error: in one place on a terminal, and in a log as a line every few seconds."""

    def __init__(self) -> None:
        self.is_terminal = sys.stderr.isatty()
        self.next_update = 0.0

    def __call__(self, stage: str, done: int, total: int) -> None:
        if total == 0 or (done < total and time.monotonic() < self.next_update):
            return
        self.next_update = time.monotonic() + (0.05 if self.is_terminal else 2)
        end = "\r" if self.is_terminal and done < total else "\n"
        bar = "#" * (30 * done // total)
        print(f"{stage} [{bar:<30}] {100 * done // total:3}%", end=end, file=sys.stderr, flush=True)
