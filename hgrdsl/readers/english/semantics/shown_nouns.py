"""Nouns that a diagram helps to settle, such as "the triangle" and "AD is a median".

They become logic forms, which are resolved against the diagram. A meaning that returns `None` has
taken nothing, and leaves the word to its general meaning.
"""

from collections.abc import Callable
from itertools import product

from hgrdsl.readers.english.discourse.things import (
    Angle,
    Circle,
    Dimension,
    Line,
    Point,
    Polygon,
    Shown,
    Thing,
    Value,
    points_of,
)
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.readers.english.semantics.circles import circle_called
from hgrdsl.readers.english.semantics.heads import head_noun
from hgrdsl.readers.english.semantics.naming import ANY, as_figure, as_point, points_in, the_circle
from hgrdsl.readers.english.semantics.phrase import Phrase, Things, only
from hgrdsl.readers.english.semantics.shapes import QUADRILATERALS, SIDES
from hgrdsl.readers.formal.shapes import COLOURS, QUALITIES, SIZES
from hgrdsl.runtime.ir.terms import Call, Term, call, head_of

ShownNoun = Callable[[Phrase], Things | None]

_COLOURS = [colour.lower() for colour in COLOURS]
SHOWN_QUALITIES = [quality.lower() for quality in QUALITIES]
_OF_POLYGONS = {
    **{word: word.title() for word in ("altitude", "median", "midsegment", "hypotenuse", "base")},
    "height": "Altitude",
    "diagonal": "Diagonal",
    "perpendicular bisector": "PerpendicularBisector",
}
_OF_CIRCLES = {
    "diameter": "IsDiameterOf",
    "radius": "IsRadiusOf",
    "chord": "IsChordOf",
    "secant": "Secant",
}
_PARTS = {
    **{
        word: f"{word.title()}Of" for word in ("altitude", "height", "base", "hypotenuse", "median")
    },
    "midsegment": "MedianOf",
    "side": "SideOf",
    "leg": "LegOf",
}


def form_of(world: World, thing: Thing) -> Term:
    if isinstance(thing, Angle):
        return thing.size
    match figure := as_figure(world, thing):
        case Shown(form):
            return form
        case Line(points, size=size):
            return Call("Line", points) if points or not size else size
        case Circle(name):
            return name
        case Polygon(points):
            words = world.words_for(figure)
            kind = next(
                (kind for kind in (*QUADRILATERALS, "triangle") if kind in words), "polygon"
            )
            form = Call(kind.title(), points)
            return (
                call(quality.title(), form) if (quality := _first(SHOWN_QUALITIES, words)) else form
            )
    raise MisfitError("a diagram cannot show that")


def _first(wanted: list[str], words: frozenset[str]) -> str:
    return next((word for word in wanted if word in words), "")


def _owners(phrase: Phrase, head: str, holding: tuple[str, ...] = ()) -> list[Term]:
    """Those that are said, or the one that has been named, or else what the diagram shows."""
    world = phrase.world
    if owners := phrase.take_owners() or phrase.take("in", "to") or phrase.take_place("inside"):
        return [form_of(world, owner) for owner in owners]
    if head == "Circle":
        return [(the_circle(world) or circle_called(world, None)).name]
    named = [
        p
        for p in world.mentioned(Polygon) or map(Polygon, world.text.polygons)
        if SIZES[head] in (None, len(p.points))
    ]
    named = [polygon for polygon in named if {*polygon.points} & {*holding}] or named
    shown = world.mentioned(Shown)
    return [
        form_of(world, named[0])
        if len(named) == 1
        else shown[-1].form
        if shown
        else call(head, ANY)
    ]


def _shape(phrase: Phrase) -> Things | None:
    world = phrase.world
    head = phrase.noun.title() if phrase.noun.title() in (*SIZES, "Sector", "Segment") else "Shape"
    if colour := phrase.take_quality(*_COLOURS):
        names = phrase.take_names(3) if head in ("Sector", "Segment") else ()
        kind = head if head in ("Sector", "Segment") else "Shape"
        shown = Shown(call(colour.title(), Call(kind, names[0] if names else (ANY,))))
        world.mention(shown, phrase.noun)
        world.attend([shown])
        return [shown]
    if head == "Sector" or (
        head == "Segment" and any(len(points_of(n)) == 3 for n in phrase.labels)
    ):
        return [Shown(Call(head, points)) for points in phrase.take_names(3) or [(ANY,)]]
    is_named = any(not isinstance(label, Shown) for label in phrase.labels)
    is_known = any(phrase.noun in world.words_for(polygon) for polygon in world.mentioned(Polygon))
    if head == "Segment" or is_named or (is_known and phrase.is_definite) or phrase.complements:
        return None
    phrase.take_labels()
    phrase.take_quality("inscribed")
    is_again = (
        phrase.is_definite
        and not phrase.qualities
        and head in ("Shape", "Polygon", "Quadrilateral")
    )
    earlier = [
        s.form for s in world.mentioned(Shown) if head == "Shape" or head_of(s.form) not in COLOURS
    ]
    form = earlier[-1] if is_again and earlier else call(head, ANY)
    if quality := phrase.take_quality(*SHOWN_QUALITIES):
        form = call(quality.title(), form)
    if quality or SIZES.get(head) == 4:
        world.add(form)
    if phrase.is_plural and phrase.count not in (None, 2):
        raise MisfitError("only a pair can be found in the diagram")
    if phrase.is_plural and (relation := phrase.take_quality("similar", "congruent")):
        world.state(relation.title(), form, form)
    world.mention(Shown(form), phrase.noun)
    world.attend([Shown(form)])
    return [Shown(form)] * (1 + phrase.is_plural)


def _size_of_a_region(phrase: Phrase) -> Things | None:
    world = phrase.world
    if colour := phrase.take_quality(*_COLOURS):
        phrase.owners = [Shown(call(colour.title(), call("Shape", ANY)))]
    is_round = phrase.noun == "circumference" or (
        world.mentioned(Circle) and not world.mentioned(Polygon, Shown)
    )
    phrase.value_labels()
    dimension = Dimension.AREA if phrase.noun == "area" else Dimension.LENGTH
    forms = _owners(phrase, "Circle" if is_round else "Shape")
    halves = [circle.name for circle in world.mentioned(Circle) if circle.is_half]
    return [Value(_size(phrase.noun, form, form in halves), dimension) for form in forms]


def _size(noun: str, form: Term, is_a_semicircle: bool) -> Term:
    size = call(f"{noun.title()}Of", form)
    if not is_a_semicircle:
        return size
    half = call("HalfOf", size)
    return call("+", half, call("DiameterOf", form)) if noun == "perimeter" else half


def _line_in_a_role(phrase: Phrase) -> Things | None:
    world, word = phrase.world, phrase.noun
    lines = [label for label in phrase.labels if len(points_of(label)) == 2]
    if word == "perpendicular bisector":
        lines += (label for label in phrase.labels if isinstance(label, Shown))
        lines += _lettered_line(phrase) or ()
    if not lines:
        return _unnamed_part(phrase)
    if word in ("side", "leg") or any(
        preposition in ("from", "on") for preposition, _ in phrase.complements
    ):
        return None
    phrase.labels = []
    relation = _OF_CIRCLES.get(word) or (
        "BisectsAngle" if word == "bisector" else f"Is{_OF_POLYGONS[word]}Of"
    )
    head = "Shape" if word in ("diagonal", "midsegment", "median", "base") else "Triangle"
    head = "Circle" if word in _OF_CIRCLES else head
    if phrase.owners or phrase.complements or phrase.modifiers:
        owners = _owners(phrase, head, points_of(lines[0]))
    else:
        owners = [_owners(phrase, head, points_of(line))[0] for line in lines]
    for line, owner in (
        zip(lines, owners, strict=True) if len(lines) == len(owners) else product(lines, owners)
    ):
        world.state(relation, form_of(world, line), owner)
    return [as_figure(world, line) for line in lines]


def _unnamed_part(phrase: Phrase) -> Things | None:
    word = phrase.noun
    towards = [head_noun(node) for preposition, node in phrase.complements if preposition != "of"]
    is_plain = not (phrase.qualities or phrase.pick or phrase.count or phrase.labels)
    if word in ("radius", "diameter") and is_plain:
        return [
            Line((), size=call(f"{word.title()}Of", form)) for form in _owners(phrase, "Circle")
        ]
    if (
        word not in _PARTS
        or not is_plain
        or towards not in ([], ["hypotenuse"])
        or (phrase.is_plural and word not in ("leg", "side"))
    ):
        return None
    if phrase.is_plural and phrase.values:
        return None
    head = "Triangle" if phrase.take_node("to") or word == "hypotenuse" else "Shape"
    return [Line((), size=call(_PARTS[word], form)) for form in _owners(phrase, head)]


def _midpoint(phrase: Phrase) -> Things | None:
    nouns = [
        head_noun(node)
        for _, node in phrase.complements
        if not any(leaf.kind == "NAME" for leaf in node.leaves())
    ]
    if nouns not in (["leg"], ["side"]) or not phrase.labels:
        return None
    world, points = phrase.world, points_in(phrase.world, phrase.take_labels())
    part = form_of(world, only(phrase.take_owners()))
    for point in points:
        world.state("IsMidpointOf", point, part)
    return [Point(point) for point in points]


def _centre(phrase: Phrase) -> Things | None:
    if len(phrase.labels) != 1:
        return None
    point = as_point(phrase.world, only(phrase.take_labels()))
    triangle = _owners(phrase, "Triangle")[0]
    phrase.world.state(f"Is{phrase.noun.title()}Of", point, triangle)
    return [Point(point)]


def _lettered_line(phrase: Phrase) -> Things | None:
    return [Shown(call("Line", tag.term)) for tag in phrase.take_tags()] or None


def _tangent_line(phrase: Phrase) -> Things | None:
    if not phrase.labels or any(
        preposition not in ("to", "of") for preposition, _ in phrase.complements
    ):
        return None
    lines = [Line(ends) for ends in phrase.take_names(2)]
    for line, circle in product(lines, _owners(phrase, "Circle")):
        phrase.world.state("Tangent", form_of(phrase.world, line), circle)
    return list(lines)


def _scale_factor(phrase: Phrase) -> Things:
    world = phrase.world
    figures = [*phrase.take("of", "from"), *phrase.take("to")] or list(world.mentioned(Polygon))[:2]
    if len(figures) != 2:
        raise MisfitError("it does not say from which figure to which")
    phrase.value_labels()
    return [Value(Call("ScaleFactorOf", tuple(form_of(world, figure) for figure in figures)))]


SHOWN_NOUNS: dict[str, ShownNoun] = {
    **dict.fromkeys((*SIDES, "region", "sector", "segment"), _shape),
    **dict.fromkeys(("area", "perimeter", "circumference"), _size_of_a_region),
    **dict.fromkeys((*_OF_POLYGONS, *_OF_CIRCLES, *_PARTS, "bisector"), _line_in_a_role),
    **dict.fromkeys(("centroid", "incenter", "circumcenter", "orthocenter"), _centre),
    "midpoint": _midpoint,
    "line": _lettered_line,
    "tangent": _tangent_line,
    "scale factor": _scale_factor,
}
