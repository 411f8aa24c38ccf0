"""How much of a hologram the matchers see."""

from collections.abc import Collection

from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.forking import Forkable
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.hologram.tables import Tables


class View(Forkable):
    """It starts on the whole figure, believing only what the sketch shows plainly."""

    def __init__(self, hologram: Hologram, deadline: Deadline) -> None:
        self.hologram = hologram
        self.deadline = deadline
        self.tables = Tables(hologram.facts, deadline)
        self._changes = 0

    @property
    def close_calls(self) -> bool:
        """Whether matching may go by what the sketch shows only narrowly."""
        return self.tables.close_calls

    @property
    def version(self) -> int:
        """Grows whenever there may be more to see."""
        return self.hologram.version + self._changes

    @property
    def tables_version(self) -> int:
        """Grows whenever the tables may have more rows."""
        return self.hologram.facts.version + self._changes

    def hide(self, points: Collection[int]) -> None:
        """Puts just these points out of focus."""
        self.tables.hide(points)
        self._changes += 1

    def allow_close_calls(self) -> bool:
        """Says whether that is a change."""
        if self.close_calls:
            return False
        self.tables.allow_close_calls()
        self._changes += 1
        return True
