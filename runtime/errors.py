"""The package's exceptions."""


class HgrError(Exception):
    """The base of every exception that hgrdsl raises on purpose."""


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


class OutOfTimeError(HgrError):
    """A run passed its deadline."""
