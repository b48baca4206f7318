"""The four kinds of map, against closed forms."""

import math

import numpy as np
import pytest
from pytest import approx

import byway

ROUND_THE_WALL = 2 * math.hypot(3, 4) + 2


def test_a_path_goes_round_the_corners_of_a_wall(mesh: byway.NavMesh) -> None:
    path = mesh.find_path((-4, 0), np.array([4, 0]))
    assert path and path.status is byway.PathStatus.COMPLETE
    assert path.length == approx(ROUND_THE_WALL)
    assert path.corners.dtype == np.float64
    assert np.abs(path.corners) == approx(np.array([(4, 0, 0), (1, 4, 0), (1, 4, 0), (4, 0, 0)]))
    assert mesh.info().walkable_area == approx(20 * 20 - 2 * 8)


def test_a_batch_of_paths_is_a_record_array(mesh: byway.NavMesh) -> None:
    paths = mesh.measure_paths([(-4, 0), (-4, 5), (500, 0)], np.array([(4, 0), (4, 5), (0, 5)], np.float32))
    assert paths.length[:2] == approx([ROUND_THE_WALL, 8])
    assert list(paths.status == byway.PathStatus.COMPLETE) == [True, True, False]
    assert paths.reason[2] == "start_off_map"


def test_batches_of_points(mesh: byway.NavMesh) -> None:
    every_other = np.array([(0.5, 0, 0), (9, 9, 9), (99, 0, 0), (9, 9, 9)])[::2]
    found = mesh.nearest_points(every_other, 2)
    assert found[0] == approx([1, 0, 0]) and np.isnan(found[1]).all()
    assert mesh.nearest_points([], 2).shape == (0, 3)
    points = mesh.random_points(byway.Random(7), 4000)
    assert points.shape == (4000, 3)
    assert not ((abs(points[:, 0]) < 1) & (abs(points[:, 1]) < 4)).any()
    assert np.mean(points[:, 0] > 5) == approx(100 / 384, abs=0.03)


def test_no_answer_is_none(mesh: byway.NavMesh) -> None:
    assert mesh.nearest_point((99, 0), 1) is None
    assert mesh.find_area("lava") is None
    assert mesh.raycast((-5, 0), (5, 0)).fraction == approx(0.4)


def test_a_3d_bake_keeps_a_radius_from_the_ledges() -> None:
    scene = byway.Scene()
    scene.add_triangles([(0, 0, 0), (0, 0, 10), (10, 0, 10), (10, 0, 0)], np.array([[0, 1, 2], [0, 2, 3]]))
    assert byway.bake(scene, radius=1).info().walkable_area == approx(8 * 8, rel=0.02)


def test_a_heightfield_takes_its_columns_from_the_array() -> None:
    scene = byway.Scene()
    scene.add_heightfield(np.tile(np.arange(21) / 4, (9, 1)))
    assert np.subtract(scene.bounds.max, scene.bounds.min) == approx([20, 5, 8])


def test_a_matrix_is_read_as_numpy_writes_it() -> None:
    scene, matrix = byway.Scene(), np.eye(4)
    matrix[:3, 3] = (10, 20, 30)
    scene.add_box((2, 2, 2), matrix=matrix)
    assert scene.bounds == ((9, 19, 29), (11, 21, 31))


def test_the_fields_of_a_filter_are_keywords_too(scene: byway.Scene) -> None:
    mud = scene.define_area("mud", 3)
    scene.add_box((2, 30), position=(5, 0), role="paint", area=mud)
    mesh = byway.bake(scene, radius=0)
    assert mesh.find_path((2, 0), (8, 0)).cost == approx(4 + 2 * 3)
    assert mesh.find_path((2, 0), (8, 0), area_costs=[1, 5]).cost == approx(4 + 2 * 5)
    assert not mesh.find_path((2, 0), (8, 0), excluded_areas={mud})
    assert not mesh.find_path((2, 0), (8, 0), filter=byway.Filter(excluded_areas=[mud]))


def test_keywords_change_only_what_they_name(mesh: byway.NavMesh) -> None:
    link = mesh.add_link(from_=(-4, 0), to=(4, 0), cost=1)
    assert mesh.find_path((-4, 0), (4, 0)).cost == approx(1)
    mesh.set_link(link, cost=2)
    assert mesh.find_path((-4, 0), (4, 0)).cost == approx(2)


def test_an_edit_is_applied_unless_its_block_raises(mesh: byway.NavMesh) -> None:
    with pytest.raises(KeyError), byway.MeshEdit(mesh) as edit:
        edit.add_obstacle(position=(5, 5), size=(1, 1))
        raise KeyError
    assert mesh.info().walkable_area == approx(384)
    with byway.MeshEdit(mesh) as edit:
        crate = edit.add_obstacle(position=(5, 5), size=(2, 2))
    assert mesh.info().walkable_area == approx(380)
    assert mesh.obstacles.dtype == np.uint64 and list(mesh.obstacles) == [crate]


def test_grid_distances(grid: byway.Grid) -> None:
    assert grid.find_path((0, 0), (9, 5)).cost == approx(4 + 5 * math.sqrt(2))
    grid.redefine(diagonals="never")
    cells = np.argwhere(np.ones((10, 6)))
    costs, reason = grid.find_costs((0, 0), cells)
    assert costs == approx(cells.sum(axis=1)) and reason == "none"
    assert len(grid.find_range((0, 0), 3).cells) == 1 + 2 + 3 + 4
    assert grid.find_flow([(9, 5)]).cost((0, 0)) == approx(14)


def test_a_grid_from_an_array_has_rows_along_y() -> None:
    solid = np.zeros((3, 5), bool)
    solid[:2, 2] = True
    grid = byway.Grid(solid=solid, diagonals=byway.Diagonals.NEVER)
    assert grid.definition.region == (0, 0, 5, 3)
    path = grid.find_path((0, 0), (4, 0))
    assert path.cost == 8 and [2, 2] in path.cells.tolist()
    assert grid.explain_spot((2, 1)).cause == "solid_cell"


def test_a_list_may_be_longer_than_the_first_guess() -> None:
    path = byway.Grid(region=(0, 0, 3000, 1)).find_path((0, 0), (2999, 0))
    assert path.cells[:, 0].tolist() == list(range(3000))


def test_graph_paths(graph: byway.Graph) -> None:
    graph.set_weight(2, 2)
    path = graph.find_path(1, 3)
    assert path.point_ids.tolist() == [1, 4, 3] and path.cost == 7
    assert graph.find_path(1, 3, blocked=[4]).cost == 2 * 3 + 4
    assert graph.nearest_point((2.9, 3)) == 3


def test_ids_keep_all_of_their_bits(graph: byway.Graph) -> None:
    graph.add_point(2**64 - 2, (0, -5))
    graph.connect(1, np.uint64(2**64 - 2))
    assert graph.find_costs(1, [2, 2**64 - 2])[0].tolist() == [3, 5]
    assert graph.point_ids[-1] == 2**64 - 2


def test_a_body_jumps_a_gap(ledges: byway.JumpMap) -> None:
    body = ledges.add_body(run_speed=5, jump_speed=10, gravity=20)
    assert ledges.highest_ledge(body) == approx(10**2 / (2 * 20), abs=0.2)
    path = ledges.find_path((1, 0), (21, 0))
    assert byway.Leg.JUMP in path.legs and path.cost == approx(20 / 5, rel=0.1)

    follower, query, state = byway.JumpFollower(), byway.JumpQuery(), ledges.state_at((1, 0))
    follower.start(goal=(21, 0))
    for _ in range(300):
        state = ledges.step(state, follower.steer(ledges, query, state))
    assert follower.travel == "arrived" and state.position == approx((21, 0, 0), abs=0.5)


def test_a_weak_body_does_not(ledges: byway.JumpMap) -> None:
    ledges.add_body(run_speed=2, jump_speed=2, gravity=20)
    assert ledges.find_path((1, 0), (21, 0)).reason == "no_way"


def test_jump_tiles_take_their_columns_from_the_array() -> None:
    level = byway.JumpMap()
    level.add_tiles(cells=[[0] * 7, [255] * 7], cell_size=2)
    assert level.info().bounds == ((0, 0, 0), (14, 2, 0))
