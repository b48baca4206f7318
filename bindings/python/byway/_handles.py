"""The hand-written parts of the classes that stand for C handles."""

import os
import pathlib
import uuid
from typing import Any, Self

from . import _native

# The properties that the repr of a class shows. For a map they are fields of its info.
SHOWN = {
    "NavMesh": "polygons tiles islands walkable_area",
    "Grid": "cells solid_cells islands",
    "Graph": "points connections islands",
    "JumpMap": "shapes spans links",
    "Path": "status reason length cost",
    "Scene": "space triangle_count",
    "Level": "kind",
    "Simulation": "steps planned_steps",
    "Journey": "travel reason",
    "JumpFollower": "travel reason",
}


class Handle:
    """An object of the library. Its memory goes with it."""

    _box: _native.Box

    def __init__(self) -> None:
        raise TypeError(f"a {type(self).__name__} cannot be made directly; see help(byway.{type(self).__name__})")

    def _describe(self, source: object) -> str:
        name = type(self).__name__
        values = {it: getattr(source, it) for it in SHOWN.get(name, "").split()}
        parts = "".join(f" {it}={value:{'g' * isinstance(value, float)}}" for it, value in values.items())
        return f"<byway.{name}{parts}>"

    def __repr__(self) -> str:
        return self._describe(self)

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError(f"a {type(self).__name__} cannot be pickled; maps and crowds can")


class Copyable(Handle):
    def __copy__(self: Any) -> Any:
        return self.copy()

    def __deepcopy__(self: Any, memo: object) -> Any:
        return self.copy()


class MapBase(Copyable):
    # Whether its level is drawn with y running down. It is for a graph, which does not save that.
    _y_down = False

    def write(self: Any, path: str | os.PathLike[str]) -> None:
        """Saves it as a .byway file. If that fails, any old file is left as it was."""
        file = pathlib.Path(path)
        draft = file.with_name(f".{file.name}.{uuid.uuid4().hex}")
        try:
            draft.write_bytes(self.save())
            draft.replace(file)
        except OSError as error:
            raise type(error)(error.errno, error.strerror, str(file)) from None
        finally:
            draft.unlink(missing_ok=True)

    def __reduce__(self: Any) -> tuple[Any, ...]:
        if getattr(self._box, "kept", None):
            raise TypeError("a map with a step function cannot be pickled; use save(), load() and restore_step()")
        return type(self).load, (self.save(),)

    def __repr__(self: Any) -> str:
        return str(self._describe(self.info()))

    def _repr_svg_(self: Any) -> str:
        from ._picture import picture

        return picture(self).svg


class PathBase(Copyable):
    def __bool__(self: Any) -> bool:
        """Whether it reaches its goal."""
        return bool(self.status == "complete")


class CrowdBase(Copyable):
    def __len__(self: Any) -> int:
        return len(self.agents)

    def __contains__(self: Any, agent: object) -> bool:
        return bool(self.contains(agent))

    def __reduce__(self: Any) -> tuple[Any, ...]:
        return type(self), (), self.save()

    def __setstate__(self: Any, snapshot: bytes) -> None:
        self.restore(snapshot)

    def __repr__(self) -> str:
        return f"<byway.Crowd agents={len(self)}>"


class EditBase(Handle):
    def __enter__(self) -> Self:
        return self

    def __exit__(self: Any, raised: type[BaseException] | None, *_: object) -> None:
        """Applies the batch, unless the block raised."""
        if raised is None:
            self.apply()
