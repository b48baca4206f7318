"""Writes the generated parts of the Python package: `python3 python.py FOLDER`.

They are the extension module's tables, the classes in _api.py, and their stubs. The code that makes a call is in
bindings/python.
"""

import sys
from pathlib import Path

from c_api import read_api
from python_classes import Classes
from python_model import Model
from python_tables import Tables

if __name__ == "__main__":
    folder, model = Path(sys.argv[1]), Model(read_api())
    (folder / "tables.cpp").write_text(Tables(model).source(), encoding="utf-8")
    (folder / "_api.py").write_text(Classes(model, is_stub=False).module(), encoding="utf-8")
    (folder / "_api.pyi").write_text(Classes(model, is_stub=True).module(), encoding="utf-8")
