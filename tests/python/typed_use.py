"""What mypy must make of the stubs. Strict mode fails on an `ignore` that is not needed, so each proves an error."""

from typing import assert_type

import numpy as np
from numpy.typing import NDArray

import byway


def use(mesh: byway.NavMesh, crowd: byway.Crowd, grid: byway.Grid) -> None:
    assert_type(mesh.find_path((0, 0, 0), np.zeros(3), excluded_areas={1}).corners, NDArray[np.float64])
    assert_type(mesh.nearest_point([0, 0, 0], 1), byway.MeshPoint | None)
    assert_type(crowd.add_all([byway.AgentDef(position=(1, 0, 2))], turning="leads"), NDArray[np.uint64])
    assert_type(crowd.position(crowd.agents[0]), byway.Vec3)
    grid.find_path((0, 0), (1, 1), allows=lambda a, b: a.x == b.x)
    crowd.add(sped=3)  # type: ignore[call-arg]
    crowd.add(speed="fast")  # type: ignore[arg-type]
    crowd.step(grid, 0.1)  # type: ignore[arg-type]
