"""Navigation for games: navmeshes, grids, waypoint graphs, side-scrollers and crowds.

Start with `load`, or with a `Scene` and `bake`.
"""

from ._api import *  # noqa: F403
from ._api import version as _version
from ._errors import BusyError as BusyError
from ._errors import BywayError as BywayError
from ._errors import CancelledError as CancelledError
from ._errors import DamagedDataError as DamagedDataError
from ._errors import FileAccessError as FileAccessError
from ._errors import InvalidArgumentError as InvalidArgumentError
from ._errors import NothingWalkableError as NothingWalkableError
from ._errors import TooLargeError as TooLargeError
from ._errors import UnsupportedError as UnsupportedError
from ._files import Map as Map
from ._files import load as load
from ._files import simulate as simulate
from ._picture import Picture as Picture
from ._picture import picture as picture

__version__ = _version()
