"""A user's first program: it reads a floor, bakes it and crosses it."""

import sys
from importlib.metadata import version

import byway

if not byway.__file__.startswith(sys.prefix):
    sys.exit(f"byway came from {byway.__file__}, which is outside the environment")
if version("byway") != byway.__version__:
    sys.exit(f"the wheel has the version {version('byway')}, but its library has {byway.__version__}")

mesh = byway.load("floor.obj")
path = mesh.find_path((-3, 0, -4), (3, 0, 4))
print(f"Byway {byway.__version__} found a path of length {path.length:.2f}")
