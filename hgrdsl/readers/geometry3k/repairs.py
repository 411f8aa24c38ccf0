"""Hands the repairs to the reader of the formal language. Each is reported in the result."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from hgrdsl.readers.drawing.measurements import Positions
from hgrdsl.readers.drawing.sketch import NamedSketch
from hgrdsl.readers.formal.context import Context
from hgrdsl.readers.formal.parser import FormError, left_out
from hgrdsl.readers.formal.predicates import PREDICATES
from hgrdsl.readers.formal.repairs import Forms, Repairs
from hgrdsl.readers.geometry3k import mismatches
from hgrdsl.readers.geometry3k.angles import AngleError, angle_errors
from hgrdsl.readers.geometry3k.points import RepairingContext
from hgrdsl.readers.geometry3k.spelling import parse_leniently
from hgrdsl.runtime.ir.problem import Given
from hgrdsl.runtime.ir.terms import Term, rename


class Geometry3KRepairs(Repairs):
    context_type = RepairingContext

    def parse(self, text: str) -> Term:
        return parse_leniently(text, self.warnings)

    def forms(self, forms: Forms) -> Forms:
        given = self.annotations
        renaming = mismatches.diagram_names(
            list(forms.values()), given.lines, given.centres, given.positions
        )
        self.warnings += (
            f"read {a}, which the diagram lacks, as its {b}" for a, b in sorted(renaming.items())
        )
        forms = {text: rename(form, renaming) for text, form in forms.items()}
        duplicates = dict(mismatches.duplicate_angle_numbers(forms))
        self.warnings += (left_out(text, cause) for text, cause in duplicates.items())
        return {text: form for text, form in forms.items() if text not in duplicates}

    def positions(self, draft: Context) -> Positions:
        positions = self.annotations.positions
        if positions.keys() >= {*draft.circles.centres.values()}:
            return positions
        return mismatches.with_centres(positions, NamedSketch(draft.givens, positions))

    def rejected(self, draft: Context, positions: Positions) -> set[Term]:
        return mismatches.off_their_lines(list(draft.givens.values()), positions, self.warnings)

    def givens(self, givens: list[Given], forms: Forms, context: Context) -> list[Given]:
        lines = self.annotations.lines
        for error in angle_errors(forms, lines, context.sketch, context.circles):
            givens = [replace(g, doubt=error.doubt) if g.text == error.text else g for g in givens]
            givens += _corrected(error, context)
        return givens


def _corrected(error: AngleError, context: Context) -> Iterator[Given]:
    corrected = RepairingContext(context.sketch, context.circles)
    with suppress(FormError):
        PREDICATES[error.meant.head](error.meant, corrected)
    text = Given(error.meant, error.text, doubt=error.doubt).assumption
    return (Given(statement, str(text), assumed=True) for statement in corrected.givens)
