"""Turns FormalGeo's clauses into a problem."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from hgrdsl.readers.formal.context import argument, arguments
from hgrdsl.readers.formal.parser import FormError, left_out, quoted
from hgrdsl.readers.formalgeo.arguments import ARC, distinct, letters, not_one_of, runs
from hgrdsl.readers.formalgeo.construction import CONSTRUCTIONS, polygon, sides_of_shape
from hgrdsl.readers.formalgeo.context import Context, blaming
from hgrdsl.readers.formalgeo.directed import angle, arc, note_equal_arcs
from hgrdsl.readers.formalgeo.faces import tiled_triangles
from hgrdsl.readers.formalgeo.parser import parse_clause
from hgrdsl.readers.formalgeo.predicates import PREDICATES
from hgrdsl.readers.formalgeo.values import value
from hgrdsl.runtime.ir.problem import Problem, check_size
from hgrdsl.runtime.ir.terms import Call, Term, call, calls_in, head_of

STATEMENTS = (*CONSTRUCTIONS, *PREDICATES, "Polygon", "Equal", "Equation")
GOALS = ("Value", "Equal", "Relation")
_LAYOUT = ("Collinear", "IsCentreOfCircle", "IsDiameterOfCircle", "Cocircular", "Shape")
"""In the order of reading: turns are known by lines, and a diameter is a line through a centre."""
_READ_THEIR_TURNS = ("IsBisectorOfAngle", "CongruentBetweenArc", "Equal", "Equation")


def problem_from_clauses(name: str, clauses: Iterable[str], goal: str) -> Problem:
    """Clauses that say how the figure turns are read before those whose meaning depends on it."""
    texts, warnings = sorted(set(clauses)), list[str]()
    check_size(0, len(texts))
    parsed = {text: found for text in texts if (found := _statement(text, warnings))}
    asked = _parsed(goal, "a goal", GOALS) if goal else None
    context = Context(_point_letters([*parsed.values(), *filter(None, [asked])]))

    def translate(texts: Iterable[str]) -> None:
        for text in list(texts):
            with context.reading(text):
                _state(parsed.pop(text), context)

    for head in _LAYOUT:
        translate(text for text, clause in parsed.items() if clause.head == head)
    context.add_turns(tiled_triangles(context.walks, context.orientations))
    context.settle()
    translate(text for text, clause in parsed.items() if clause.head not in _READ_THEIR_TURNS)
    translate(text for text, clause in parsed.items() if _stated_size(clause))
    context.settle()
    translate(parsed)
    with context.reading(goal):
        target = _target(asked, context) if asked else None
    return Problem(
        id=name,
        givens=tuple(context.givens.values()),
        target=target,
        warnings=tuple(dict.fromkeys(warnings + context.warnings)),
        defect=None if goal else "no usable target: `goal_cdl` is missing or empty",
    )


def _statement(text: str, warnings: list[str]) -> Call | None:
    """A garbled face is left out. It holds no value, and its neighbours repeat its sides."""
    if text.endswith("))") and text.count(")") == text.count("(") + 1:
        warnings.append(f"in {quoted(text)}, left out the last `)`")
        text = text[:-1]
    if text.startswith("Shape("):
        try:
            sides_of_shape(_one_of(parse_clause(text), "a statement", STATEMENTS))
        except FormError as error:
            warnings.append(left_out(text, error))
            return None
    return _parsed(text, "a statement", STATEMENTS)


def _parsed(text: str, what: str, heads: tuple[str, ...]) -> Call:
    with blaming(text):
        return _one_of(parse_clause(text), what, heads)


def _point_letters(clauses: list[Call]) -> Iterator[str]:
    """A letter that only ever names a circle is left out."""
    for part in (part for clause in clauses for part in calls_in(clause)):
        found = [arg for arg in part.args if isinstance(arg, str)]
        if part.head == "Cocircular":
            found = found[1:]
        elif part.head.endswith("Circle"):
            found = found[:-1]
        has_arcs = part.head == "Shape" or part.head.endswith(("Arc", "Sector"))
        for run in found:
            yield from run[-2:] if has_arcs else run


def _one_of(term: Term, what: str, heads: tuple[str, ...]) -> Call:
    if not isinstance(term, Call) or term.head not in heads:
        raise not_one_of(term, what, heads)
    return term


def _state(clause: Call, context: Context) -> None:
    if clause.head in CONSTRUCTIONS:
        CONSTRUCTIONS[clause.head](clause, context)
    elif clause.head in PREDICATES:
        form, translate = PREDICATES[clause.head]
        translate(*runs(clause, form), context)
    elif clause.head == "Polygon":
        if len(ring := distinct(letters(argument(clause)))) < 3:
            raise FormError("a polygon has at least three corners")
        polygon(ring, context)
    elif clause.head == "Equation":
        context.state("=", value(argument(clause), context), Fraction(0))
    elif stated := _stated_size(clause):
        measure, degrees = stated
        if measure.head == "MeasureOfAngle":
            context.state("=", angle(runs(measure, "ABC")[0], context, degrees), degrees)
        else:
            sized = arc(runs(measure, ARC)[0], context, degrees)
            context.state("=", call("measure", sized), degrees)
    else:
        match clause.args:
            case Call("LengthOfArc" | "MeasureOfArc") as one, Call() as other if (
                one.head == other.head
            ):
                note_equal_arcs(runs(one, ARC)[0], runs(other, ARC)[0], context)
        context.state("=", *(value(side, context) for side in arguments(clause, 2)))


def _stated_size(clause: Call) -> tuple[Call, Fraction] | None:
    """The two sides of an equation that gives an angle or an arc a plain number of degrees."""
    for sides in (clause.args, clause.args[::-1]) if clause.head == "Equal" else ():
        match sides:
            case (Call("MeasureOfAngle" | "MeasureOfArc") as measure, Fraction() as degrees):
                return measure, degrees
    return None


def _target(goal: Call, context: Context) -> Term:
    if goal.head == "Value":
        return value(argument(goal), context)
    if goal.head == "Equal":
        return call("and", call("=", *(value(side, context) for side in arguments(goal, 2))))
    return _claim(_one_of(argument(goal), "a relation", tuple(PREDICATES)), context)


def _claim(relation: Call, context: Context) -> Call:
    """All that the relation would state, but for which way it turns. None of it becomes a given."""
    given, context.givens = context.givens, {}
    _state(relation, context)
    stated, context.givens = context.givens, given
    claimed = [statement for statement in stated if head_of(statement) not in _NOT_CLAIMED]
    if not claimed:
        raise FormError("it leaves nothing to prove")
    return Call("and", tuple(claimed))


_NOT_CLAIMED = (
    "point",
    "segment",
    "triangle",
    "polygon",
    "circle",
    "counterclockwise",
    "same_side",
)
