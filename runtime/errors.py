"""The package's exceptions."""


class HgrError(Exception):
    """The base of every exception that hgrdsl raises on purpose."""


class ArgumentError(HgrError, ValueError):
    """A function of the API was given an argument that it cannot use."""


class UnreadableFileError(HgrError):
    """A file is missing, too large, not of its kind, or cannot be written."""


class MissingExtraError(HgrError, ImportError):
    """A feature needs an extra that is not installed. The message says how to install it."""


class ProblemError(HgrError):
    """A problem is malformed. The message names the place and the cause."""


class ReplayError(HgrError):
    """A saved proof does not hold. The message names the step and the cause."""

    def __init__(self, message: str, step: int | None = None) -> None:
        super().__init__(message)
        self.step = step
        """The number of the step at fault, counting from 1, if the fault lies in one."""


class UndefinedError(HgrError):
    """An expression has no real value, or one too large to hold."""


class UndecidedError(UndefinedError):
    """A number is neither proved to be zero nor told apart from it, so nothing may rest on it."""


class OutOfTimeError(HgrError):
    """A run passed its time limit, or its budget of steps."""
