import math
import pathlib
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from pytest import approx

import byway


def points_of(svg: str, kind: str) -> np.ndarray:
    outlines = " ".join(it.attrib["d"] for it in ElementTree.fromstring(svg) if it.get("class") == kind)
    return np.array(re.findall(r"(-?[\d.]+) (-?[\d.]+)", outlines), float).reshape(-1, 2)


def test_each_map_shows_itself(
    mesh: byway.NavMesh, grid: byway.Grid, graph: byway.Graph, ledges: byway.JumpMap
) -> None:
    for subject, kind, shape in [
        (mesh, "ground", (20, 20)),
        (grid, "ground", (10, 6)),
        (graph, "waypoint", (3, 4)),
        (ledges, "level", (22, 1)),
    ]:
        extent = np.ptp(points_of(subject._repr_svg_(), kind), axis=0)
        assert extent == approx(608 * np.array(shape) / max(shape), abs=0.2)
        assert ElementTree.fromstring(type(subject)()._repr_svg_()).tag.endswith("svg")


def test_paths_and_agents_are_where_they_belong(mesh: byway.NavMesh) -> None:
    crowd = byway.Crowd(space="flat")
    crowd.add((5, -5), radius=1)
    crowd.step(mesh, 0.01)
    svg = byway.picture(mesh, mesh.find_path((-5, 5), (5, 5)), crowd, size=232).svg
    assert points_of(svg, "route").tolist() == [[66, 66], [166, 66]]
    assert np.linalg.norm(points_of(svg, "agent") - (166, 166), axis=1).max() == approx(10, abs=0.2)


def test_a_map_far_from_zero_is_as_sharp(graph: byway.Graph) -> None:
    near = points_of(graph._repr_svg_(), "waypoint")
    for point in graph.point_ids:
        graph.set_position(point, np.add(graph.point(point).position, (1e8, 1e8, 0)))
    assert (points_of(graph._repr_svg_(), "waypoint") == near).all()


@pytest.mark.filterwarnings("ignore:.*guessed")
def test_a_tile_map_is_the_way_up_that_its_editor_shows(root: pathlib.Path) -> None:
    village = byway.load(root / "levels/village.tmx")
    assert village._repr_svg_() == byway.picture(village, y_down=True).svg != byway.picture(village, y_down=False).svg


def test_a_simulation_shows_its_agents(root: pathlib.Path) -> None:
    side, above = byway.simulate(root / "levels/cliffs.json"), byway.simulate(root / "levels/hops.json")
    names = [it.text for it in ElementTree.fromstring(byway.picture(side).svg) if it.text]
    assert names == [it.name for it in side.agents] and len(names) == 2
    above.step()
    assert len(points_of(byway.picture(above).svg, "agent")) > 0


def test_text_stays_text(mesh: byway.NavMesh) -> None:
    text = '</text><b x="1">&amp; é'
    svg = byway.picture(mesh, title=text + "\0", labels={text: (1, 2)}).svg
    assert [it.text for it in ElementTree.fromstring(svg) if it.text] == [text, text + "\ufffd"]


def test_bad_pictures_are_refused(mesh: byway.NavMesh) -> None:
    with pytest.raises(TypeError, match="overlay"):
        byway.picture(mesh, [1, 2])
    with pytest.raises(ValueError, match="finite"):
        byway.picture(mesh, labels={"lost": (math.nan, 0)})
    with pytest.raises(ValueError, match=r"\.svg"):
        byway.picture(mesh).write("map.png")
