"""Bakes km, and a world of ten times its area, in shards and on Dask. It needs Linux. docs/worlds.md has the command.

Each copy of nav_test is a file of its own, as the parts of a real world would be.
"""

import json
import os
import pathlib
import shutil
import signal
import subprocess
import tempfile
from typing import Any

from distributed import Client, LocalCluster

import byway.distributed

ROOT = pathlib.Path(__file__).resolve().parents[1]
BUILD = ROOT / "build/release"
DATA = pathlib.Path(os.environ.get("BYWAY_DATA", ROOT.parent / "shared/data"))
GROUND = -2.55


def make_world(folder: pathlib.Path, wide: int, deep: int) -> pathlib.Path:
    """That many copies of km."""
    folder.mkdir()
    x, z = 1024 * wide, 1028 * deep
    corners = [[0, GROUND, 0], [0, GROUND, z], [x, GROUND, z], [x, GROUND, 0]]
    geometry: list[dict[str, Any]] = [{"triangles": [corners[:3], [corners[0], *corners[2:]]]}]
    for column in range(11 * wide):
        for row in range(13 * deep):
            name = f"{column}_{row}.obj"
            shutil.copy(DATA / "levels/nav_test.obj", folder / name)
            x_at = 29.889 + 93 * (column % 11) + 1024 * (column // 11)
            geometry.append({"model": name, "position": [x_at, 0, 47.3 + 79 * (row % 13) + 1028 * (row // 13)]})
    (folder / "world.json").write_text(json.dumps({"byway": 1, "space": "3d", "geometry": geometry}))
    return folder / "world.json"


def measure(label: str, *commands: list[object]) -> None:
    """Runs them in turn, and prints their processor time and the highest peak of memory."""
    seconds, peak = 0.0, 0
    for command in commands:
        timed = ["/usr/bin/time", "--format=%U %S %M", *map(str, command)]
        user, system, memory = subprocess.run(timed, capture_output=True, text=True, check=True).stderr.split()[-3:]
        seconds, peak = seconds + float(user) + float(system), max(peak, int(memory))
    print(f"{label}: {seconds:.1f} s, {peak / 1024:.0f} MB", flush=True)


def bake_in_shards(level: pathlib.Path) -> list[pathlib.Path]:
    files = [level.with_name(f"{number}.shard") for number in range(1, 8)]
    bake = [BUILD / "byway", "bake", level, "--threads", 1]
    measure("  7 shards", *([*bake, "--shard", f"{file.stem}/7", "-o", file] for file in files))
    return files


def peak_of_worker() -> int:
    status = pathlib.Path("/proc/self/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) // 1024


def bake_on_dask(level: pathlib.Path, output: pathlib.Path) -> None:
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        victim = next(iter(client.run(os.getpid).values()))

        def kill_one(stage: str, done: int, total: int) -> None:
            if stage == "Baking" and done == total // 2:
                os.kill(victim, signal.SIGKILL)

        cache, tiles = level.with_name("dask-cache"), not output.suffix
        byway.distributed.bake(level, output, client, cache=cache, tiles=tiles, progress=kill_one)
        print(f"  two Dask workers, one killed midway: {max(client.run(peak_of_worker).values())} MB", flush=True)


def main(folder: pathlib.Path) -> None:
    print("km")
    km = make_world(folder / "km", 1, 1)
    files = [folder / f"{name}.byway" for name in ("plain", "merged", "dask")]
    measure("  plain", [BUILD / "byway", "bake", km, "--threads", 1, "-o", files[0]])
    measure("  merge", [BUILD / "byway", "merge", *bake_in_shards(km), "--threads", 1, "-o", files[1]])
    bake_on_dask(km, files[2])
    print("  the three files are", "the same" if len({it.read_bytes() for it in files}) == 1 else "DIFFERENT")

    print("Ten times km")
    large, tiles = make_world(folder / "large", 5, 2), folder / "tiles"
    measure("  merge --tiles", [BUILD / "byway", "merge", *bake_in_shards(large), "--tiles", "-o", tiles])
    measure("  walk", [BUILD / "samples/walk_world", tiles, f"0.5,{GROUND},0.5", f"5119,{GROUND},2055"])
    bake_on_dask(large, folder / "dask-tiles")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(pathlib.Path(scratch))
