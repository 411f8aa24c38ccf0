"""Evaluates the figures in a term, given the values of its names."""

from collections.abc import Callable
from operator import itemgetter

from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.ir.terms import Call, Run, Term
from hgrdsl.runtime.primitives.records import FigureForm
from hgrdsl.runtime.primitives.registry import FIGURES
from hgrdsl.runtime.primitives.values import CHORD, MAJOR, MINOR, Arc, Binding, Figure, Row, Sector


def figure(term: Term, binding: Binding) -> Figure:
    if isinstance(term, str):
        return binding[term]
    assert isinstance(term, Call)
    return FIGURES[term.head].value(*figures(term, binding))


def figures(call: Call, binding: Binding) -> Row:
    """The values of a call's arguments."""
    return tuple([binding[arg] if type(arg) is str else figure(arg, binding) for arg in call.args])


def prepared_figures(call: Call) -> Callable[[Binding], Row]:
    """`figures` for a call that meets many bindings."""
    if len(call.args) > 1 and all(type(arg) is str for arg in call.args):
        return itemgetter(*call.args)  # given one key, it would return no tuple
    parts = [_prepared_figure(arg) for arg in call.args]
    return lambda binding: tuple([part(binding) for part in parts])


def _prepared_figure(term: Term) -> Callable[[Binding], Figure]:
    if isinstance(term, str):
        return itemgetter(term)
    assert isinstance(term, Call)
    value, parts = FIGURES[term.head].value, prepared_figures(term)
    return lambda binding: value(*parts(binding))


def written_form(value: Figure) -> tuple[FigureForm, Row]:
    """The inverse of `figure`, for all but a point or a circle: a form, and its arguments."""
    if isinstance(value, Sector):
        return FIGURES["circular_segment" if value.closed_by == CHORD else "sector"], (value.arc,)
    if isinstance(value, Arc):
        points = [point for point in (value.start, value.through, value.end) if point >= 0]
        head = {MINOR: "minor_arc", MAJOR: "major_arc"}.get(value.through, "arc")
        return FIGURES[head], (*points, value.circle)
    return FIGURES[{2: "segment", 3: "triangle"}.get(len(value), "polygon")], value


def unroll(
    runs: tuple[Run, ...], binding: Binding, corners_of: Callable[[Term, Binding], Figure] = figure
) -> list[Binding]:
    """The binding for each turn of a loop; with no runs, just the binding itself."""
    if not runs:
        return [binding]
    polygons = [corners_of(run.polygon, binding) for run in runs]
    size = len(polygons[0])
    if any(len(polygon) != size for polygon in polygons):
        raise UndefinedError("polygons of different sizes cannot be walked in step")
    return [
        dict(binding)
        | {
            name: polygon[(start + offset) % size]
            for run, polygon in zip(runs, polygons, strict=True)
            for offset, name in enumerate(run.corners)
        }
        for start in range(size)
    ]
