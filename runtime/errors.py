"""The package's exceptions."""


class HgrError(Exception):
    """The base of every exception that hgrdsl raises on purpose."""


class ProblemError(HgrError):
    """A problem is malformed. The message names the place and the cause."""


class UndefinedError(HgrError):
    """An expression has no real value, or one too large to hold."""


class OutOfTimeError(HgrError):
    """A run passed its deadline."""
