"""Why a text, a parse of it, or one way to take its words comes to nothing."""

from hgrdsl.runtime.errors import HgrError


class UnreadError(HgrError):
    """The text is refused. The message says why."""


class MisfitError(HgrError):
    """This parse makes no sense, though another may."""

    def __init__(self, cause: str = "") -> None:
        super().__init__(cause)
        self.span: tuple[int, int] | None = None
        """The tokens of the smallest phrase at fault."""


class ImpossibleError(HgrError):
    """The words rule out a choice that was made for earlier ones."""
