"""Rules for what a line is to a figure, such as a median of it."""

from hgrdsl.readers.released.english.figures import corners_of, listed, topic
from hgrdsl.readers.released.english.passage import DONE, Item, Outcome, Passage, Rules, one_or_more

RULES = Rules()
_LINE = "segment|line"
_ROLE_PREDICATES = {
    "diameter": ("IsDiameterOf", "circle"),
    "radius": ("IsRadiusOf", "circle"),
    "chord": ("IsChordOf", "circle"),
    "secant": ("Secant", "circle"),
    "tangent": ("Tangent", "circle"),
    "altitude": ("IsAltitudeOf", "polygon"),
    "height": ("IsAltitudeOf", "polygon"),
    "median": ("IsMedianOf", "polygon"),
    "midsegment": ("IsMidsegmentOf", "polygon"),
    "hypotenuse": ("IsHypotenuseOf", "polygon"),
    "base": ("IsBaseOf", "polygon"),
    "diagonal": ("IsDiagonalOf", "polygon"),
    "angle bisector": ("BisectsAngle", "polygon"),
    "bisector": ("BisectsAngle", "polygon"),
    "perpendicular bisector": ("IsPerpendicularBisectorOf", "polygon"),
}
_ROLE = f"(radii|{'|'.join(f'{role}{s}' for role in _ROLE_PREDICATES for s in ('s', ''))})".replace(
    " ", "_"
)


def _state_role(passage: Passage, line: Item, role: str, whole: Item | None) -> None:
    head, kind = _ROLE_PREDICATES[
        role if role in _ROLE_PREDICATES else role.replace("radii", "radiuss")[:-1]
    ]
    if whole is None:
        whole = topic(passage, kind, "Circle" if kind == "circle" else "Shape")
        ends = set(corners_of(line).split(", "))
        holders = {
            s.form: s
            for s in passage.shapes
            if s.kind == kind and ends & {*corners_of(s).split(", ")}
        }
        whole = holders.popitem()[1] if len(holders) == 1 else whole
        is_vague = whole.form == "Shape($)" and head not in ("IsDiagonalOf", "IsMidsegmentOf")
        whole = whole._replace(form="Triangle($)") if is_vague else whole
    passage.state(head, line, whole)


@RULES.add(f"{{{_LINE}}} is {_ROLE} and {_ROLE} !of")
def _two_roles(passage: Passage, line: Item, first: str, second: str) -> Outcome:
    for role in (first, second):
        _state_role(passage, line, role, None)
    return DONE


@RULES.add("{segment} is tangent to {circle} at {point}")
def _tangent_at(passage: Passage, line: Item, circle: Item, point: Item) -> Outcome:
    passage.state("PointLiesOnCircle", point, circle)
    return passage.state("Tangent", line, circle)


@RULES.add(
    f"{{{_LINE}+}} is|are {_ROLE} of|to|in {{polygon|segment|angle}} "
    "and meet|intersect at {point}",
)
def _roles_that_meet(
    passage: Passage, lines: list[Item], role: str, whole: Item, point: Item
) -> Outcome:
    _roles(passage, lines, role, [whole])
    return passage.state("IntersectAt", *lines, point)


@RULES.add(
    f"{{{_LINE}+}} is|are {_ROLE} of|to|in {{circle+}}",
    f"{{{_LINE}+}} is|are {_ROLE} of|to|in {{polygon|segment|angle}}",
    f"{{{_LINE}+}} is|are {_ROLE} {{circle+}}? !of|to",
)
def _roles(passage: Passage, lines: list[Item], role: str, wholes: Item | list[Item]) -> Outcome:
    for line in lines:
        for whole in one_or_more(wholes) or (None,):
            _state_role(passage, line, role, whole)
    return DONE


@RULES.add(f"{{polygon|circle}} has|with {_ROLE} {{segment+}}")
def _with_role(passage: Passage, whole: Item, role: str, lines: list[Item]) -> Outcome:
    _roles(passage, lines[:1] if role in _ROLE_PREDICATES else lines, role, [whole])
    return [whole, "with", *listed(lines)]


@RULES.add(f"has|with? {_ROLE} {{segment+}}")
def _in_role(passage: Passage, role: str, lines: list[Item]) -> Outcome:
    """After a singular noun, the rest of the list belongs to the next clause."""
    _roles(passage, lines[:1] if role in _ROLE_PREDICATES else lines, role, [])
    return listed(lines)
