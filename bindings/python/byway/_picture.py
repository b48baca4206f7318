"""Pictures of maps, paths and crowds from above, as SVG."""

import dataclasses
import html
import math
import os
import pathlib
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._api import (
    Crowd,
    Drawing,
    DrawKind,
    DrawRun,
    FlowField,
    Graph,
    Grid,
    JumpMap,
    MovementRange,
    NavMesh,
    Path,
    Primitive,
    Scene,
    Simulation,
    Space,
    color_of,
)
from ._errors import InvalidArgumentError
from ._runtime import Numbers, pack, refuse

Drawable: TypeAlias = NavMesh | Grid | Graph | JumpMap | Scene | Path | Crowd | Simulation | MovementRange | FlowField
Points: TypeAlias = NDArray[np.float64]

BACKGROUND = "#f7f7f4"
INK = "#20242b"
MARGIN = 16
TITLE_HEIGHT = 26
FONT = 'font-family="sans-serif" font-size="13"'
LINE_WIDTHS = {
    DrawKind.POLYGON_EDGE: 0.4,
    DrawKind.JUMP_ARC: 0.4,
    DrawKind.FALL_ARC: 0.4,
    DrawKind.ROUTE: 2,
    DrawKind.ROUTE_LINK: 2,
    DrawKind.SPAN: 2.5,
}
# For cells whose weight is up to each of these.
WEIGHT_COLOURS = {1: "#bfe8d0", 2: "#e8cf6a", 4: "#d6913c", 8: "#a0502c", math.inf: "#542a1c"}
AREA_COLOURS = ["#c9a23f", "#b9743a", "#8e6bbf", "#4aa37c", "#c2597c", "#7f9a3a"]


@dataclasses.dataclass(frozen=True, repr=False)
class Picture:
    """A notebook shows it as the value of a cell."""

    svg: str

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return f"<byway.Picture of {len(self.svg)} characters>"

    def write(self, path: str | os.PathLike[str]) -> None:
        """Saves it as an .svg file."""
        if pathlib.Path(path).suffix.lower() != ".svg":
            refuse("path", "the name of an .svg file", os.fspath(path))
        pathlib.Path(path).write_text(self.svg, encoding="utf-8")


def picture(
    subject: NavMesh | Grid | Graph | JumpMap | Scene | Simulation,
    *overlays: Drawable,
    title: str = "",
    labels: Mapping[str, Numbers] | None = None,
    size: int = 640,
    y_down: bool | None = None,
) -> Picture:
    """Draws a map, a scene or a simulation, with paths, crowds, ranges and flow fields over it.

    `labels` puts texts at points. `size` is the longer side in pixels. By default y runs down on a grid, on a jump map
    that says so, and on a map that `load` made of such a level.
    """
    if not size > 4 * MARGIN:
        refuse("size", f"above {4 * MARGIN}", size)
    layers = [*layers_of(subject), *overlays]
    drawing, origin = Drawing(), origin_of(layers[0])
    drawing.set_origin(origin.tolist())
    for layer in layers:
        if not isinstance(layer, Drawable):
            refuse("an overlay", "something that can be drawn, such as a Path or a Crowd", layer, True)
        layer.draw(drawing)
    axes = axes_of(layers[0], y_down)
    vertices = drawing.vertices.reshape(-1, 3).astype(float) @ axes
    labels = {**side_agents(subject, layers[0]), **(labels or {})}
    places = (points_of(labels.values()) - origin) @ axes
    frame = Frame(np.vstack([vertices, places]), size, TITLE_HEIGHT if title else 0)
    parts = [*shapes(drawing.runs, frame.place(vertices))]
    parts += [label(str(text), at, frame.width) for text, at in zip(labels, frame.place(places), strict=True)]
    parts += [f'<text x="{MARGIN}" y="24" fill="{INK}" font-weight="bold">{escape(title)}</text>'] if title else []
    return Picture(frame.wrap(parts))


def side_agents(subject: Drawable, ground: Drawable) -> dict[str, Numbers]:
    """A side scene draws only routes, so its agents are shown as labels."""
    if not (isinstance(subject, Simulation) and isinstance(ground, JumpMap)):
        return {}
    return {agent.name or str(index): agent.position for index, agent in enumerate(subject.agents)}


def points_of(given: Iterable[Numbers]) -> Points:
    points = np.frombuffer(b"".join(pack("a label's point", [it], "f8", 3) for it in given)).reshape(-1, 3)
    if not np.isfinite(points).all():
        raise InvalidArgumentError("a label's point must be finite")
    return points


def layers_of(subject: Drawable) -> list[Drawable]:
    if isinstance(subject, Simulation):
        try:
            return [subject.mesh(), subject.crowd()]
        except InvalidArgumentError:
            return [subject.jump_map(), subject]
    if not isinstance(subject, NavMesh | Grid | Graph | JumpMap | Scene):
        refuse("the subject", "a map, a Scene or a Simulation", subject, True)
    return [subject]


def origin_of(subject: Drawable) -> Points:
    """A point near the subject. Drawings are of 32-bit floats, which are coarse far from their origin."""
    if isinstance(subject, Grid):
        return np.array(subject.position(subject.definition.region[:2]))
    assert isinstance(subject, NavMesh | Graph | JumpMap | Scene)
    corner = np.array((subject.bounds if isinstance(subject, Scene) else subject.info().bounds).min)
    return np.where(np.isfinite(corner), corner, 0)


def axes_of(subject: Drawable, y_down: bool | None) -> Points:
    """The matrix from the world's axes to right, down, and towards the viewer."""
    if isinstance(subject, JumpMap):
        space, usual = Space.FLAT, subject.definition.y_down
    elif isinstance(subject, Grid):
        space, usual = subject.definition.space, True
    elif isinstance(subject, NavMesh):
        space, usual = subject.space, subject.settings.y_down
    else:
        assert isinstance(subject, Graph | Scene)
        space, usual = subject.space, getattr(subject, "_y_down", False)
    if space == Space.Y_UP:
        return np.array([[1.0, 0, 0], [0, 0, 1], [0, 1, 0]])
    return np.diag([1.0, 1 if (usual if y_down is None else y_down) else -1, 1])


class Frame:
    """Fits points into the picture."""

    def __init__(self, points: Points, size: int, top: int) -> None:
        plan = points[:, :2] if len(points) else np.zeros((1, 2))
        extent = np.ptp(plan, axis=0)
        self.scale = (size - 2 * MARGIN) / (extent.max() or 1)
        self.shift = np.array([MARGIN, MARGIN + top, 0]) - np.append(plan.min(axis=0), 0) * self.scale
        self.width, self.height = (round(it) for it in extent * self.scale + 2 * MARGIN + (0, top))

    def place(self, points: Points) -> Points:
        return np.asarray(points * self.scale + self.shift)

    def wrap(self, parts: Iterable[str]) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width}" height="{self.height}" '
            f'viewBox="0 0 {self.width} {self.height}" stroke-linecap="round" stroke-linejoin="round" {FONT}>\n'
            f'<rect width="100%" height="100%" fill="{BACKGROUND}"/>\n' + "\n".join(parts) + "\n</svg>\n"
        )


def colour(run: DrawRun) -> str:
    if run.kind == DrawKind.GROUND and run.area != 0:
        return AREA_COLOURS[(run.area - 1) % len(AREA_COLOURS)]
    if run.kind == DrawKind.GROUND and run.weight != 1:
        return next(paint for most, paint in WEIGHT_COLOURS.items() if run.weight <= most)
    return f"#{color_of(run.kind) >> 8:06x}"


def shapes(runs: list[DrawRun], vertices: Points) -> Iterator[str]:
    """One element for each kind and colour: surfaces first, then lines, then points."""
    groups: dict[tuple[Primitive, DrawKind, str], list[Points]] = {}
    for run in runs:
        own = vertices[run.first_vertex : run.first_vertex + run.vertex_count, :2]
        groups.setdefault((run.primitive, run.kind, colour(run)), []).append(own)
    for (primitive, kind, paint), parts in sorted(groups.items(), key=lambda it: -list(Primitive).index(it[0][0])):
        yield f'<path class="{kind}" {attributes(primitive, kind, paint, np.vstack(parts))}/>'


def attributes(primitive: Primitive, kind: DrawKind, paint: str, points: Points) -> str:
    if primitive == Primitive.TRIANGLES:
        opacity = (color_of(kind) & 0xFF) / 0xFF
        return f'fill="{paint}" fill-opacity="{opacity:.2f}" d="{outline(same_way_round(points), 3, "z")}"'
    if primitive == Primitive.LINES:
        return f'fill="none" stroke="{paint}" stroke-width="{LINE_WIDTHS.get(kind, 1.2)}" d="{outline(points, 2, "")}"'
    width = 4 if kind == DrawKind.STEERING_TARGET else 9
    return f'stroke="{paint}" stroke-width="{width}" d="{outline(points, 1, "h.01")}"'


def same_way_round(points: Points) -> Points:
    """Triangles of one path that overlap would cancel out if they ran opposite ways. Upright ones are dropped."""
    triangles = points.reshape(-1, 3, 2)
    a, b = triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]
    area = a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]
    return np.vstack([triangles[area > 0], triangles[area < 0, ::-1]])


def outline(points: Points, corners: int, ending: str) -> str:
    pattern = "M" + " ".join(["%.1f %.1f"] * corners) + ending
    return pattern * (points.size // (2 * corners)) % tuple(points.ravel().tolist())


def label(text: str, at: Points, width: int) -> str:
    x, y, _ = at
    anchor, gap = ("end", -8) if x > width / 2 else ("start", 8)
    place = f'x="{x + gap:.1f}" y="{y + 4:.1f}" text-anchor="{anchor}"'
    return (
        f'<circle cx="{x:.1f}" cy="{y:.1f}" r="2.5" fill="{INK}"/>'
        f'<text {place} fill="{INK}" stroke="{BACKGROUND}" stroke-width="3" paint-order="stroke">{escape(text)}</text>'
    )


def escape(text: str) -> str:
    """Text that stays text. XML has no way to write some characters at all."""
    return html.escape(re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text))
