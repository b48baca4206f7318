"""The exceptions that the library's errors become."""


class BywayError(Exception):
    """`code` is the name of the library's error code, and `reason` the cause in words."""

    code = "unknown"

    @property
    def reason(self) -> str:
        return str(self)


class InvalidArgumentError(BywayError, ValueError):
    """A stale id, or a setting or a shape that cannot be used."""

    code = "invalid_argument"


class TooLargeError(BywayError, ValueError):
    """A stated limit was passed."""

    code = "too_large"


class CancelledError(BywayError):
    """The progress function returned False."""

    code = "cancelled"


class NothingWalkableError(BywayError):
    """A bake found no ground that fits the body."""

    code = "nothing_walkable"


class DamagedDataError(BywayError, ValueError):
    """A file or a blob is cut short or malformed."""

    code = "damaged_data"


class UnsupportedError(BywayError):
    """A format, a version or a feature that this release does not read."""

    code = "unsupported"


class FileAccessError(BywayError, OSError):
    """A file cannot be opened or read."""

    code = "file_access"


class BusyError(BywayError, RuntimeError):
    """A callback wanted an object that a running call is using."""

    code = "busy"


BY_STATUS: dict[int, type[BywayError]] = {
    1: InvalidArgumentError,
    2: TooLargeError,
    3: CancelledError,
    4: NothingWalkableError,
    5: DamagedDataError,
    6: UnsupportedError,
    7: FileAccessError,
}
