"""Rules for what a text states, and for what it asks."""

from itertools import pairwise

from hgrdsl.readers.released.english.figures import corners_of, listed, polygon, topic
from hgrdsl.readers.released.english.measures import MEASURE, SHAPE, VALUE, measure
from hgrdsl.readers.released.english.passage import DONE, Item, Outcome, Passage, Rules, form

RULES = Rules()
_LINE = "segment|line"
_CENTRE = "(centroid|incenter|circumcenter|orthocenter|incentre|circumcentre|orthocentre)"
_ENDS = (
    ">,|.|?|;|)|{fact}|and|if|so|in|when|given|find|solve|what|then|such|where|for|of|on"
    "|{polygon}|respectively|prove|show|with"
)
"""A value ends its clause. Any other word after it may change what it means."""
_ASKS = "find|determine|calculate|compute|express|solve_for|what_is|how_long_is|for_what"


@RULES.add("{point+} is|are midpoint|midpoints of {segment+}")
def _midpoints(passage: Passage, points: list[Item], lines: list[Item]) -> Outcome:
    if len(points) not in (1, len(lines)):
        return None
    for point, line in zip(points * len(lines), lines, strict=False):
        passage.state("IsMidpointOf", point, line)
    return DONE


@RULES.add("{point+} are midpoints of legs|sides")
def _midpoints_of_legs(passage: Passage, points: list[Item]) -> Outcome:
    for point in points:
        passage.state("IsMidpointOf", point, form("LegOf", topic(passage, "polygon", "Shape")))
    return DONE


@RULES.add(f"{{point}} is {_CENTRE} of? {{polygon|angle}}?")
def _centre(passage: Passage, point: Item, centre: str, shape: Item | None) -> Outcome:
    head = f"Is{centre.replace('centre', 'center').title()}Of"
    return passage.state(head, point, shape or topic(passage, "polygon", "Triangle"))


@RULES.add("{point+} is|are|lie|lies on {segment|circle}")
def _incidence(passage: Passage, points: list[Item], whole: Item) -> Outcome:
    for point in points:
        passage.state(
            "PointLiesOnCircle" if whole.kind == "circle" else "PointLiesOnLine", point, whole
        )
    return DONE


@RULES.add("{point} is|lies between {point} and {point}")
def _between(passage: Passage, point: Item, start: Item, end: Item) -> Outcome:
    return passage.state("PointLiesOnLine", point, form("Line", start, end))


@RULES.add("{segment} and {segment} are opposite rays")
def _opposite_rays(passage: Passage, one: Item, other: Item) -> Outcome:
    (origin, start), (same, end) = (corners_of(ray).split(", ") for ray in (one, other))
    return (
        passage.state("PointLiesOnLine", origin, form("Line", start, end))
        if origin == same
        else None
    )


@RULES.add("{segment} is extended|produced to {point}")
def _extended(passage: Passage, side: Item, point: Item) -> Outcome:
    start, end = corners_of(side).split(", ")
    return passage.state("PointLiesOnLine", end, form("Line", start, point))


@RULES.add("bisector of {angle} meets|intersects {segment} at {point}")
def _bisector_meets(passage: Passage, angle: Item, side: Item, point: Item) -> Outcome:
    names = corners_of(angle).split(", ")
    passage.state("PointLiesOnLine", point, side)
    return passage.state("BisectsAngle", form("Line", names[len(names) // 2], point), angle)


@RULES.add("{segment} bisects {angle|segment}")
def _bisects(passage: Passage, line: Item, halved: Item) -> Outcome:
    return passage.state("BisectsAngle", line, halved)


@RULES.add("diagonals of? {polygon}? intersect|meet at {point}")
def _diagonals_meet(passage: Passage, shape: Item | None, point: Item) -> Outcome:
    corners = corners_of(shape or topic(passage, "polygon", "Quadrilateral")).split(", ")
    diagonals = (form("Line", *corners[start::2]) for start in (0, 1))
    return passage.state("IntersectAt", *diagonals, point) if len(corners) == 4 else None


@RULES.add("{segment|circle+} all? intersect|meet at {point}")
def _meet(passage: Passage, parts: list[Item], point: Item) -> Outcome:
    return passage.state("IntersectAt", *parts, point)


@RULES.add(
    f"{{{SHAPE}}} has|with|given_its|whose {MEASURE} length? of|with|=|is? {{value|number|letter}}"
)
def _has_measure(passage: Passage, shape: Item, noun: str, size: Item) -> Outcome:
    passage.state("Equals", measure(passage, noun, shape), size)
    passage.shapes += [shape] * (not passage.shapes)
    return [shape]


@RULES.add(
    "{polygon|circle} is|are? (inscribed|circumscribed) in|into|about|around|to {polygon|circle}"
)
def _inscribed(passage: Passage, first: Item, how: str, second: Item) -> Outcome:
    passage.state("InscribedIn" if how == "inscribed" else "CircumscribedTo", first, second)
    return [second]


@RULES.add("is|with|has? right angle|angled at {point}")
def _right_angle_at(passage: Passage, vertex: Item) -> Outcome:
    return passage.state("RightAngle", form("Angle", vertex))


@RULES.add("{polygon+} is|are (isosceles|equilateral|regular|right) !{angle}")
def _quality(passage: Passage, shapes: list[Item], quality: str) -> Outcome:
    for shape in shapes:
        polygon(passage, quality, "Polygon", corners_of(shape))
    return DONE


@RULES.add("{angle+} is|are right angle|angles", "right {angle+}")
def _right_angles(passage: Passage, angles: list[Item]) -> Outcome:
    for angle in angles:
        passage.state("RightAngle", angle)
    return DONE


@RULES.add("{angle} and {angle} are (complementary|supplementary) angles?")
def _adding_up(passage: Passage, one: Item, other: Item, word: str) -> Outcome:
    return passage.state(
        "Equals", form("Add", one, other), "90" if word == "complementary" else "180"
    )


_FIGURE = f"{_LINE}|angle|arc|polygon|circle"
_RELATION = "(parallel|perpendicular|congruent|similar)"


@RULES.add(f"{{{_FIGURE}}} and {{{_FIGURE}}} are {_RELATION}")
def _both_are(passage: Passage, one: Item, other: Item, relation: str) -> Outcome:
    return passage.state(relation.title(), one, other)


@RULES.add("{segment} is congruent to >{segment}", "{angle|arc} is congruent to >{angle}|{arc}")
def _of_one_size(passage: Passage, figure: Item) -> Outcome:
    return [figure, "="]


@RULES.add(f"{{{_FIGURE}}} is {_RELATION} to {{{_FIGURE}}} is {_RELATION} to {{{_FIGURE}}}")
def _chain(
    passage: Passage, one: Item, first: str, other: Item, second: str, last: Item
) -> Outcome:
    passage.state(first.title(), one, other)
    return passage.state(second.title(), other, last)


@RULES.add(f"{{{_FIGURE}}} is {_RELATION} to {{{_FIGURE}}}")
def _is_to(passage: Passage, one: Item, relation: str, other: Item) -> Outcome:
    return passage.state(relation.title(), one, other)


@RULES.add("two? circles are congruent")
def _congruent_circles(passage: Passage) -> Outcome:
    return passage.state("Congruent", "Circle($)", "Circle($)")


@RULES.add(f"has|with|and|given_its {MEASURE} length? of|with? {{value|number}}")
def _it_has_measure(passage: Passage, noun: str, size: Item) -> Outcome:
    return passage.state("Equals", measure(passage, noun, None), size)


@RULES.add(f"its? {MEASURE} length? !of")
def _the_measure(passage: Passage, noun: str) -> Outcome:
    return measure(passage, noun, None)


@RULES.add(f"{{{VALUE}+}} are {{value|number|letter+}} {_ENDS}")
def _respectively(passage: Passage, measures: list[Item], sizes: list[Item]) -> Outcome:
    if len(sizes) < len(measures):
        return None
    for pair in zip(measures[-len(sizes) :], sizes, strict=False):
        passage.state("Equals", *pair)
    return [*DONE, *listed(sizes[len(measures) :])]


@RULES.add(f"{{{VALUE}}} is_equal_to|equals|measures|has_length|is {{{VALUE}}}")
def _is_equal(passage: Passage, one: Item, other: Item) -> Outcome:
    return [one, "=", other]


@RULES.add(f"{{equation}} {_ENDS}")
def _equation(passage: Passage, sides: list[Item]) -> Outcome:
    facts = [passage.state("Equals", *pair) for pair in pairwise(sides)]
    return facts[0] if len(facts) == 1 else DONE


@RULES.add("{value} is given")
def _says_nothing(passage: Passage, _: Item) -> Outcome:
    return DONE


@RULES.add("prove|show that? {fact|polygon} >.")
def _prove(passage: Passage, fact: Item) -> Outcome:
    if not fact.form:
        return None
    passage.forms = [stated for stated in passage.forms if stated != fact.form]
    return passage.state("Prove", fact)


@RULES.add(f"{_ASKS} {{{VALUE}}} and {{{VALUE}}} {_ENDS}")
def _several_questions(passage: Passage, *asked: Item) -> Outcome:
    for value in asked:
        passage.state("Find", value)
    return DONE


@RULES.add(f"{_ASKS} {{{VALUE}}} {_ENDS}|is|to")
def _question(passage: Passage, value: Item) -> Outcome:
    return passage.state("Find", value)
