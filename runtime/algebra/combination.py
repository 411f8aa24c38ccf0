"""The provenance of a linear consequence."""

from collections.abc import Iterable

from hgrdsl.runtime.algebra.elimination import Elimination, Form, marker
from hgrdsl.runtime.provenance import Reason


class Combination(Reason):
    """A sum of multiples of inputs.

    The inputs are independent, so just one such sum gives the form. Elimination only keeps a
    superset of its members, and the exact ones are worked out if a proof asks.
    """

    __slots__ = ("_grounds", "_inputs", "_support", "form")

    def __init__(self, inputs: list[tuple[Form, Reason]], form: Form, support: int) -> None:
        self._inputs = inputs
        self.form = form
        self._support = support
        self._grounds: list[Reason] | None = None

    def grounds(self) -> Iterable[Reason]:
        if self._grounds is None:
            self._grounds = self._members()
        return self._grounds

    def bulk(self) -> int:
        return self._support.bit_count()

    def _members(self) -> list[Reason]:
        used = [i for i in range(self._support.bit_length()) if self._support >> i & 1]
        if len(used) > 1:
            table = Elimination()
            for index in used:
                table.add_tracked(self._inputs[index][0], index)
            used = sorted(marker(column) for column in table.reduce(self.form) if column < 0)
        return [self._inputs[index][1] for index in used]
