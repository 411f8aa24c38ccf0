"""Turns logic forms, and the lines, circles and positions that come with them, into a problem."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache, partial
from itertools import combinations

from hgrdsl.readers.drawing.appearances import with_appearances
from hgrdsl.readers.drawing.measurements import Positions, Ruler
from hgrdsl.readers.drawing.sketch import Sketch
from hgrdsl.readers.formal import mends
from hgrdsl.readers.formal.context import Circles, Context, argument, split_points
from hgrdsl.readers.formal.parser import FormError, parse_form, split_trailing
from hgrdsl.readers.formal.predicates import PREDICATES
from hgrdsl.readers.formal.slips import Slip, slips
from hgrdsl.readers.formal.values import VALUE_HEADS, value
from hgrdsl.runtime.ir.problem import Given, Problem
from hgrdsl.runtime.ir.terms import Call, Term, call, head_of, names_in, rename
from hgrdsl.runtime.ir.theorem import BUNDLED
from hgrdsl.runtime.ir.vocabulary import OPERATORS

_HEADS = {head.lower(): head for head in (*PREDICATES, *VALUE_HEADS, "Find", "Prove", "pi")}
_TANGENT_LICENCE = re.compile(
    r"(appears?\s+(to\s+be\s+)?|(segment|line)s?\s+(is|are)\s+)tangent|tangent\(line\(\$",
    re.IGNORECASE,
)
_BARE_FIGURE = ("point", "segment", "triangle", "polygon")
_LONGEST_QUOTE = 200


@dataclass(frozen=True)
class Annotations:
    forms: Sequence[str]
    lines: Sequence[str]
    circles: Sequence[str]
    positions: Positions
    text: str


def problem_from_annotations(name: str, annotations: Annotations, warnings: list[str]) -> Problem:
    forms, defects = _parsed(annotations.forms, warnings)
    centres = [centre for centre in annotations.circles if split_points(centre) == (centre,)]
    renaming = mends.diagram_names(
        list(forms.values()), annotations.lines, centres, annotations.positions
    )
    warnings += (
        f"read {a}, which the diagram lacks, as its {b}" for a, b in sorted(renaming.items())
    )
    forms = mends.with_colours({text: rename(form, renaming) for text, form in forms.items()})
    for text, cause in list(mends.stray_numbers(forms)):
        warnings.append(_left_out(text, FormError(cause)))
        del forms[text]
    circles = Circles(list(forms.values()), centres)

    # A first pass finds the figure, against which the second resolves "∠A" or "the altitude".
    draft = Context(Sketch((), annotations.positions), circles)
    _translate(forms, annotations, draft)
    positions = annotations.positions
    if not positions.keys() >= {*circles.centres.values()}:
        positions = _with_centres(positions, Sketch(draft.givens, positions))
    misplaced = mends.off_their_lines(list(draft.givens.values()), positions, warnings)

    licensed = any(map(_TANGENT_LICENCE.search, (annotations.text, *forms)))

    as_drawn = cache(partial(with_appearances, positions=positions, tangents_licensed=licensed))

    def completed(context: Context) -> list[Given]:
        return as_drawn(tuple(g for g in context.givens.values() if g.statement not in misplaced))

    context = Context(Sketch((given.statement for given in completed(draft)), positions), circles)
    context.angle_labels, context.bisected = draft.angle_labels, draft.bisected
    context.filled = [{*names_in(form)} for form in forms.values() if head_of(form) == "Shaded"]
    context.taken = {*context.sketch.points, *names_in(*forms.values())}
    targets, target_defects = _translate(forms, annotations, context)
    givens = [*completed(context), *mends.lettered_parallels(forms, context.sketch)]
    for slip in slips(forms, annotations.lines, context.sketch, circles):
        givens = [replace(g, doubt=slip.doubt) if g.text == slip.text else g for g in givens]
        givens += _as_meant(slip, context)

    defects += target_defects
    if len(targets) > 1:
        defects.insert(0, f"it asks for several things: {', '.join(targets.values())}")
    return Problem(
        id=name,
        givens=tuple(givens),
        target=next(iter(targets)) if len(targets) == 1 else None,
        positions={**positions, **context.added},
        y_down=True,
        warnings=tuple(dict.fromkeys(warnings + context.warnings)),
        defect=None
        if len(targets) == 1
        else f"no usable target: {[*defects, 'no `Find` or `Prove`'][0]}",
    )


def _parsed(texts: Sequence[str], warnings: list[str]) -> tuple[dict[str, Term], list[str]]:
    """The forms that can be read, and why any target could not be."""
    forms, defects = {}, []
    for text in sorted(set(texts)):
        try:
            whole, trailing = split_trailing(text)
            forms[text] = _respelt(parse_form(whole), text, warnings)
            warnings += [f"in `{_quoted(text)}`, passed over the trailing words"] * bool(trailing)
        except FormError as error:
            warnings.append(_left_out(text, error))
            defects += [warnings[-1]] * text.lower().startswith(("find", "prove"))
    return forms, defects


def _as_meant(slip: Slip, context: Context) -> Iterator[Given]:
    mended = Context(context.sketch, context.circles)
    with suppress(FormError):
        PREDICATES[slip.meant.head](slip.meant, mended)
    text = Given(slip.meant, slip.text, doubt=slip.doubt).assumption
    return (Given(statement, str(text), assumed=True) for statement in mended.givens)


def _with_centres(positions: Positions, sketch: Sketch) -> Positions:
    """Annotators often leave out an unmarked centre, though the circle shows where it is."""
    unplaced = (pair for pair in sketch.written("center") if pair[0] not in positions)
    fitted = {centre: Ruler(positions).centre(sketch.rim(circle)) for centre, circle in unplaced}
    return {**positions, **{centre: at for centre, at in fitted.items() if at}}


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
            context.warnings.append(_left_out(text, error))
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
            context.warnings.append(_left_out(line, FormError("a line instance is two points")))
    for (centre, label), circle in context.circles.labelled.items():
        context.form = f"Circle({centre}, {label})" if label else f"Circle({centre})"
        context.state("center", centre, circle)
        try:
            radius = value(parse_form(label), context) if label else None
        except FormError:
            continue  # the label only tells this circle from others about its centre
        if radius is not None and radius != call("radius", circle):
            context.state("=", call("radius", circle), radius)


def _respelt(term: Term, text: str, warnings: list[str]) -> Term:
    if not isinstance(term, Call):
        return term
    head = term.head
    if head not in OPERATORS and _HEADS.get(head.lower()) != head:
        near = get_close_matches(head.lower(), _HEADS, n=2, cutoff=0.82)
        slip = (
            len(near) == 1
            and abs(len(near[0]) - len(head)) <= 1
            and near[0][:2] == head[:2].lower()
        )
        if head.lower() not in _HEADS and not slip:
            hint = f"; did you mean `{_HEADS[near[0]]}`?" if near else ""
            raise FormError(f"`{head}` is not in the vocabulary{hint}")
        head = _HEADS.get(head.lower()) or _HEADS[near[0]]
        warnings.append(f"in `{text}`, read `{term.head}` as `{head}`")
    return Call(head, tuple(_respelt(arg, text, warnings) for arg in term.args))


def _quoted(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"


def _left_out(text: str, error: FormError) -> str:
    return f"left out `{_quoted(text)}`: {error}"
