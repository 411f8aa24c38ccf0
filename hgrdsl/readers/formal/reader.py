"""Turns logic forms, and the lines, circles and positions that come with them, into a problem."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import combinations

from hgrdsl.readers.appearances import off_their_lines, with_appearances
from hgrdsl.readers.formal.context import Circles, Context, argument, split_points
from hgrdsl.readers.formal.parser import FormError, parse_form
from hgrdsl.readers.formal.predicates import PREDICATES
from hgrdsl.readers.formal.values import VALUE_HEADS, value
from hgrdsl.readers.sketch import Sketch
from hgrdsl.runtime.hologram.drawing import Position
from hgrdsl.runtime.problem import Given, Problem
from hgrdsl.runtime.terms import Call, Term, call
from hgrdsl.runtime.vocabulary import OPERATORS

_HEADS = {head.lower(): head for head in (*PREDICATES, *VALUE_HEADS, "Find", "Prove", "pi")}
_LONGEST_QUOTE = 200


@dataclass(frozen=True)
class Annotations:
    forms: Sequence[str]
    lines: Sequence[str]
    circles: Sequence[str]
    positions: Mapping[str, Position]


def problem_from_annotations(name: str, annotations: Annotations, warnings: list[str]) -> Problem:
    forms: dict[str, Term] = {}
    defects = []
    for text in sorted(set(annotations.forms)):
        try:
            forms[text] = _respelt(parse_form(text), text, warnings)
        except FormError as error:
            warnings.append(_left_out(text, error))
            defects += [warnings[-1]] * text.lower().startswith("find")
    centres = [centre for centre in annotations.circles if split_points(centre) == (centre,)]
    circles = Circles(list(forms.values()), centres)

    # A first pass finds the figure, against which the second resolves "∠A" or "the altitude".
    draft = Context(Sketch((), annotations.positions), circles)
    _translate(forms, annotations, draft)
    misplaced = off_their_lines(list(draft.givens.values()), annotations.positions, warnings)

    def completed(context: Context) -> list[Given]:
        kept = [given for given in context.givens.values() if given.statement not in misplaced]
        return with_appearances(kept, annotations.positions)

    figure = completed(draft)
    context = Context(Sketch((g.statement for g in figure), annotations.positions), circles)
    context.angle_labels = draft.angle_labels
    targets, target_defects = _translate(forms, annotations, context)

    defects += target_defects
    if len(targets) > 1:
        defects.insert(0, f"it asks for several things: {', '.join(targets.values())}")
    return Problem(
        id=name,
        givens=tuple(completed(context)),
        target=next(iter(targets)) if len(targets) == 1 else None,
        positions=annotations.positions,
        warnings=tuple(dict.fromkeys(warnings + context.warnings)),
        defect=None if len(targets) == 1 else f"no usable target: {[*defects, 'no `Find`'][0]}",
    )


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
                raise FormError("only `Find` goals can be solved")
            if head == "Find":
                targets.setdefault(value(argument(form), context), f"`{text}`")
            else:
                PREDICATES[head](form, context)
        except FormError as error:
            context.warnings.append(_left_out(text, error))
            defects += context.warnings[-1:] * (head in ("Find", "Prove"))
    return targets, defects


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


def _left_out(text: str, error: FormError) -> str:
    quoted = text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
    return f"left out `{quoted}`: {error}"
