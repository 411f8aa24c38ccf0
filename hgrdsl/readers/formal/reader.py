"""Turns logic forms, and the lines, circles and positions that come with them, into a problem."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import combinations

from hgrdsl.readers.drawing.appearances import with_appearances
from hgrdsl.readers.drawing.sketch import NamedSketch
from hgrdsl.readers.formal.colours import with_colours
from hgrdsl.readers.formal.context import Circles, Context, argument, split_points
from hgrdsl.readers.formal.lettered_lines import lettered_parallels, with_named_lines
from hgrdsl.readers.formal.parser import FormError, left_out, parse_form
from hgrdsl.readers.formal.predicates import PREDICATES
from hgrdsl.readers.formal.repairs import Annotations, Forms, Repairs
from hgrdsl.readers.formal.sectors import with_major_sectors
from hgrdsl.readers.formal.values import value
from hgrdsl.runtime.ir.problem import Given, Problem
from hgrdsl.runtime.ir.terms import Call, Term, call, head_of, names_in
from hgrdsl.runtime.ir.theorem import BUNDLED

_TANGENT_LICENCE = re.compile(
    r"(appears?\s+(to\s+be\s+)?|(segment|line)s?\s+(is|are)\s+)tangent|tangent\(line\(\$",
    re.IGNORECASE,
)
AS_READ = "holds, as read"
_BARE_FIGURE = ("point", "segment", "triangle", "polygon")


def problem_from_annotations(
    name: str, annotations: Annotations, warnings: list[str], repairs_type: type[Repairs] = Repairs
) -> Problem:
    repairs = repairs_type(annotations, warnings)
    forms, defects = _parsed([*annotations.forms, *annotations.assumed], repairs, warnings)
    forms = with_named_lines(with_colours(repairs.forms(forms)))
    doubted = {
        text: forms.pop(text)
        for text in [*forms]
        if text in annotations.assumed and text not in annotations.forms
    }
    circles = Circles(list(forms.values()), annotations.centres)
    forms = with_major_sectors(forms, circles, warnings)

    # A first pass finds the figure, against which the second resolves "∠A" or "the altitude".
    draft = repairs.context_type(NamedSketch((), annotations.positions), circles)
    _translate(forms | doubted, annotations, draft)
    positions = repairs.positions(draft)
    rejected = repairs.rejected(draft, positions)

    licensed = any(map(_TANGENT_LICENCE.search, (annotations.text, *forms)))

    marked = {name: at for name, at in positions.items() if annotations.positions.get(name) == at}
    as_drawn = cache(
        partial(with_appearances, positions=positions, tangents_licensed=licensed, marked=marked)
    )

    def completed(context: Context) -> list[Given]:
        return as_drawn(tuple(g for g in context.givens.values() if g.statement not in rejected))

    sketch = NamedSketch((given.statement for given in completed(draft)), positions)
    context = repairs.context_type(sketch, circles)
    context.angle_labels, context.bisected = draft.angle_labels, draft.bisected
    context.filled = [{*names_in(form)} for form in forms.values() if head_of(form) == "Shaded"]
    context.taken = {*context.sketch.points, *names_in(*forms.values())}
    targets, target_defects = _translate(forms, annotations, context)
    givens = [*completed(context), *lettered_parallels(forms, sketch)]
    givens = repairs.givens(givens, forms, context) + _assumed(doubted, context)

    defects += target_defects
    if len(targets) > 1:
        defects.insert(0, f"it asks for several things: {', '.join(targets.values())}")
    return Problem(
        id=name,
        givens=tuple(givens),
        target=next(iter(targets)) if len(targets) == 1 else None,
        positions={**positions, **context.added},
        pictured=True,
        warnings=tuple(dict.fromkeys(warnings + context.warnings)),
        defect=None
        if len(targets) == 1
        else f"no usable target: {[*defects, 'no `Find` or `Prove`'][0]}",
    )


def _assumed(forms: Forms, context: Context) -> list[Given]:
    stated = set(context.givens)
    _translate(forms, Annotations((), (), (), {}, ""), context)
    return [
        replace(given, text=f"`{given.text}` {AS_READ}", assumed=True)
        for statement, given in context.givens.items()
        if statement not in stated
    ]


def _parsed(texts: Sequence[str], repairs: Repairs, warnings: list[str]) -> tuple[Forms, list[str]]:
    """The forms that can be read, and why any target could not be."""
    forms, defects = {}, []
    for text in sorted(set(texts)):
        try:
            forms[text] = repairs.parse(text)
        except FormError as error:
            warnings.append(left_out(text, error))
            defects += [warnings[-1]] * text.lower().startswith(("find", "prove"))
    return forms, defects


def _translate(
    forms: Mapping[str, Term], annotations: Annotations, context: Context
) -> tuple[dict[Term, str], list[str]]:
    """Fills the context, and returns the targets along with why any could not be used."""
    _state_instances(annotations, context)
    targets: dict[Term, str] = {}
    defects = []
    for text, form in forms.items():
        context.form = text
        head = form.head if isinstance(form, Call) else ""
        try:
            if not isinstance(form, Call) or head not in (*PREDICATES, "Find", "Prove"):
                raise FormError("it is not a statement")
            if head == "Prove":
                targets.setdefault(_claim(argument(form), context), f"`{text}`")
            elif head == "Find":
                targets.setdefault(value(argument(form), context), f"`{text}`")
            else:
                PREDICATES[head](form, context)
        except FormError as error:
            context.warnings.append(left_out(text, error))
            defects += context.warnings[-1:] * (head in ("Find", "Prove"))
    return targets, defects


def _claim(form: Term, context: Context) -> Term:
    """What a statement would add to the bare figure that it names."""
    if not isinstance(form, Call) or form.head not in PREDICATES:
        raise FormError("it does not hold a statement")
    given, context.givens = context.givens, {}
    try:
        PREDICATES[form.head](form, context)
    finally:
        stated, context.givens = context.givens, given
    # As under `Find`, the type of a shape that is only being measured is a fact.
    claimed = [
        statement
        for statement in stated
        if head_of(statement) not in _BARE_FIGURE
        and (form.head != "Equals" or not str(head_of(statement)).startswith(BUNDLED))
    ]
    given |= {s: found for s, found in stated.items() if s not in claimed and s not in given}
    if not claimed:
        raise FormError("it leaves nothing to prove")
    return Call("and", tuple(claimed))


def _state_instances(annotations: Annotations, context: Context) -> None:
    for line in annotations.lines:
        context.form = f"line {line}"
        names = split_points(line) or next(
            (
                pair
                for pair in combinations(sorted(annotations.positions) * 2, 2)
                if "".join(pair) == line
            ),
            (),
        )
        if len(names) == 2 == len(set(names)):
            context.state("segment", *sorted(names))
        else:
            context.warnings.append(left_out(line, "a line instance is two points"))
    for (centre, label), circle in context.circles.labelled.items():
        context.form = f"Circle({centre}, {label})" if label else f"Circle({centre})"
        context.state("center", centre, circle)
        try:
            radius = value(parse_form(label), context) if label else None
        except FormError:
            continue  # the label only tells this circle from others about its centre
        if radius is not None and radius != call("radius", circle):
            context.state("=", call("radius", circle), radius)
