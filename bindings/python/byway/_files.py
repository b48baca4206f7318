"""Opens levels and saved maps."""

import dataclasses
import os
import pathlib
import warnings
from typing import Any, TypeAlias

from ._api import (
    Graph,
    Grid,
    ImportOptions,
    JumpBody,
    JumpMap,
    Level,
    MapKind,
    NavMesh,
    Simulation,
    saved_kind,
    with_jump,
)
from ._errors import BywayError, DamagedDataError, FileAccessError, InvalidArgumentError
from ._runtime import enum_number, merge, refuse_rest

Map: TypeAlias = NavMesh | Grid | Graph | JumpMap
CLASSES: dict[str, type[Map]] = {"mesh": NavMesh, "grid": Grid, "graph": Graph, "jump": JumpMap}
# Enough of a file to tell a saved map by.
HEAD_SIZE = 64


def load(path: str | os.PathLike[str], kind: MapKind | str | None = None, **options: Any) -> Any:
    """Opens a .byway file, a scene file, a model or a tile map as a NavMesh, a Grid, a Graph or a JumpMap.

    `kind` chooses among those that a level can make. The options are the fields of ImportOptions; for a navmesh also
    those of BakeSettings and BakeOptions, and for a jump map those of JumpBody, `rate` and `threads`.
    """
    if kind is not None:
        enum_number("kind", MapKind, kind)
    file = pathlib.Path(path)
    if "files" not in options and (saved := read_saved(file)) is not None:
        return open_saved(file, saved, kind, options)
    if kind == MapKind.JUMP:
        options.setdefault("side_view", file.suffix.lower() in {".tmx", ".tmj", ".ldtk"})
    level = read_level(file, options)
    made = make_map(level, kind or level.kind, options)
    made._y_down = level.is_y_down
    return made


def simulate(path: str | os.PathLike[str], **options: Any) -> Simulation:
    """The agents and the script of a scene file, before their first step. The options are those of `load`."""
    level = read_level(pathlib.Path(path), options)
    if level.kind == MapKind.JUMP:
        return Simulation.start_side(level, make_jump_map(level, options))
    return Simulation.start(level, level.bake(**options))


def read_saved(file: pathlib.Path) -> bytes | None:
    try:
        with file.open("rb") as stream:
            head = stream.read(HEAD_SIZE)
            return head + stream.read() if saved_kind(head) or file.suffix == ".byway" else None
    except OSError as error:
        raise FileAccessError(f"{file}: {error.strerror}") from None


def open_saved(file: pathlib.Path, data: bytes, wanted: str | None, options: dict[str, Any]) -> Map:
    kind = saved_kind(data)
    if kind is None:
        raise DamagedDataError(f"{file}: this is not a saved map")
    if wanted not in {None, kind}:
        raise InvalidArgumentError(f"{file}: this is a saved {kind}, not a {wanted}")
    if unused := sorted(options.keys() - {"threads", "progress"}):
        raise InvalidArgumentError(f"{file}: this is baked already, so {unused[0]} cannot be set")
    try:
        return CLASSES[kind].load(data)
    except BywayError as error:
        raise type(error)(f"{file}: {error}") from None


def read_level(file: pathlib.Path, options: dict[str, Any]) -> Level:
    level = Level.read(file, merge("options", ImportOptions, None, options))
    for warning in level.warnings:
        warnings.warn(warning, stacklevel=3)
    return level


def make_map(level: Level, kind: str, options: dict[str, Any]) -> Map:
    if kind == MapKind.MESH:
        return level.bake(**options)
    if kind == MapKind.JUMP:
        return make_jump_map(level, options)
    options.pop("threads", None)
    refuse_rest("load", options)
    return level.make_grid() if kind == MapKind.GRID else level.make_graph()


def make_jump_map(level: Level, options: dict[str, Any]) -> JumpMap:
    jump_map = level.make_jump_map(options.pop("rate", None))
    body = level.body
    if body is None and (tile := level.tile_size):
        # The body that the program gives a tile map.
        usual = JumpBody(width=0.6 * tile, height=0.9 * tile, run_speed=6 * tile)
        body = with_jump(usual, 3 * tile, 5 * tile, jump_map.definition.rate)
    if body is None and not options.keys() & {it.name for it in dataclasses.fields(JumpBody)}:
        raise InvalidArgumentError("the scene has no body; give width, height, run_speed, jump_speed and gravity")
    jump_map.add_body(body, **options)
    return jump_map
