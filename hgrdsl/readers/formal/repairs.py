"""The places at which a data set's reader may repair its annotations."""

from collections.abc import Sequence
from dataclasses import dataclass

from hgrdsl.readers.drawing.measurements import Positions
from hgrdsl.readers.formal.context import Context, split_points
from hgrdsl.readers.formal.parser import parse_form
from hgrdsl.readers.formal.vocabulary import with_known_heads
from hgrdsl.runtime.ir.problem import Given
from hgrdsl.runtime.ir.terms import Term

Forms = dict[str, Term]
"""Each parsed form, under its text."""


@dataclass(frozen=True)
class Annotations:
    forms: Sequence[str]
    lines: Sequence[str]
    circles: Sequence[str]
    positions: Positions
    text: str
    assumed: Sequence[str] = ()
    """Forms that are taken in only if the others do not suffice, and are then listed."""

    @property
    def centres(self) -> list[str]:
        return [centre for centre in self.circles if split_points(centre) == (centre,)]


class Repairs:
    """Repairs nothing. The reader calls the methods in this order, for a subclass to override."""

    context_type: type[Context] = Context
    """A subclass of it may repair the names of points and the corners of polygons."""

    def __init__(self, annotations: Annotations, warnings: list[str]) -> None:
        self.annotations = annotations
        self.warnings = warnings

    def parse(self, text: str) -> Term:
        """Raises `FormError`."""
        return with_known_heads(parse_form(text), text, self.warnings)

    def forms(self, forms: Forms) -> Forms:
        return forms

    def positions(self, draft: Context) -> Positions:
        """`draft` holds what a first pass over the forms found."""
        return self.annotations.positions

    def rejected(self, draft: Context, positions: Positions) -> set[Term]:
        """The statements to leave out."""
        return set()

    def givens(self, givens: list[Given], forms: Forms, context: Context) -> list[Given]:
        return givens
