"""Bakes a courtyard, finds a path, walks a crowd round its wall, and draws it all in courtyard.svg."""

import numpy as np

import byway

scene = byway.Scene()
scene.add_box((20, 1, 20), position=(0, -0.5, 0))  # the floor
scene.add_box((1, 3, 8), position=(0, 1.5, 0))  # a wall
mesh = byway.bake(scene, radius=0.5)

path = mesh.find_path((-8, 0, 1), (8, 0, 1))
print(f"The path is {path.status}, with {len(path.corners)} corners and a length of {path.length:.1f}")

starts = np.array([(-8, 0, z) for z in range(-6, 7, 2)])
goals = starts * (-1, 1, 1)
print("The longest of a batch is", mesh.measure_paths(starts, goals).length.max().round(1))

crowd = byway.Crowd()
agents = crowd.add_all(starts, radius=0.5, speed=3)
crowd.set_goals(agents, goals)
for tick in range(600):
    crowd.step(mesh, 1 / 60)
    if tick == 120:
        byway.picture(mesh, path, crowd, title="After two seconds").write("courtyard.svg")
print(np.sum(crowd.states(agents).travel == "arrived"), "of", len(crowd), "agents have arrived")
