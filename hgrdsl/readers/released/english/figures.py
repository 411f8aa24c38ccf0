"""Rules for the names of angles, arcs, circles, polygons and lines."""

from hgrdsl.readers.formal.shapes import COLOURS, SIZES
from hgrdsl.readers.released.english.passage import (
    DONE,
    Item,
    Outcome,
    Passage,
    Rules,
    form,
    one_or_more,
)

RULES = Rules()
QUALITY = "(isosceles|equilateral|regular|right)?"
_NOUN_HEADS = {head.lower(): head for head in SIZES} | {"trapezium": "Trapezoid", "figure": "Shape"}
NOUN = f"({'|'.join(_NOUN_HEADS)})"
NOUNS = f"({'|'.join(noun + 's' for noun in _NOUN_HEADS)})"
_COLOUR = f"({'|'.join(colour.lower() for colour in COLOURS)})"


def listed(items: list[Item]) -> list[Item | str]:
    return [part for item in items for part in ("and", item)][1:]


def head_of(noun: str) -> str:
    return _NOUN_HEADS.get(noun) or _NOUN_HEADS[noun.removesuffix("s")]


def polygon(passage: Passage, quality: str, head: str, corners: str) -> Item:
    """Naming a shape also states what kind it is."""
    shape = form(head, corners)
    item = Item("polygon", form(quality.title(), shape) if quality else shape)
    if "$" not in corners or head != "Shape":
        passage.shapes.append(item)
    if "$" not in corners or quality or SIZES[head] == 4:
        passage.forms.append(item.form)
    return item


def corners_of(shape: Item) -> str:
    return shape.form.rstrip(")").rpartition("(")[2]


def topic(passage: Passage, kind: str, head: str) -> Item:
    """What "the triangle" or "its" means: the one such shape that was named, or else `$`."""

    def fits(shape: Item) -> bool:
        return shape.kind == kind and SIZES.get(head) in (None, corners_of(shape).count(",") + 1)

    named = {corners_of(shape): shape for shape in passage.shapes if fits(shape)}
    if len(named) > 1:
        named.pop("$", None)
    return next(iter(named.values())) if len(named) == 1 else Item(kind, form(head, "$"))


@RULES.add(
    "that? all? inscribed? polygons|polygon that_appear_to_be_regular? is|are regular",
)
def _taken_as_regular(passage: Passage) -> Outcome:
    return passage.state("Regular", "Polygon($)")


@RULES.add("segment|segments|line|lines is|are tangent to_circle?")
def _licence(passage: Passage) -> Outcome:
    """The formal reader finds this phrase itself, and takes the tangents from the drawing."""
    return DONE


@RULES.add(
    f"each? pair_of|two {NOUNS} is|are similar",
    f"pair_of|two similar {NOUNS}",
    f"<. {NOUNS} are similar",
)
def _similar_pair(passage: Passage, nouns: str) -> Outcome:
    return passage.state("Similar", *[form(head_of(nouns), "$")] * 2)


@RULES.add("angle {triple|point|number|letter}", "angles {triple|point|number+}")
def _angles(passage: Passage, names: Item | list[Item]) -> Outcome:
    names = one_or_more(names)
    return listed([Item("angle", form("Angle", name), f"angle {name.words}") for name in names])


@RULES.add("(minor|major)? arc|arcs {pair|triple+}")
def _arcs(passage: Passage, extent: str, names: list[Item]) -> Outcome:
    arcs = (form("Arc", name) for name in names)
    return listed([Item("arc", form(extent.title(), arc) if extent else arc) for arc in arcs])


@RULES.add(
    "circle with_center|with_centre|centered_at|centred_at {point+}",
    "circles {point+}",
    "circle {point}",
    "in {point} >,_radius|,_diameter",
)
def _circles(passage: Passage, centres: Item | list[Item]) -> Outcome:
    centres = one_or_more(centres)
    circles = [Item("circle", form("Circle", centre)) for centre in centres]
    passage.shapes += circles
    passage.forms += (circle.form for circle in circles)
    return listed(circles)


@RULES.add("circle")
def _the_circle(passage: Passage) -> Outcome:
    circle = topic(passage, "circle", "Circle")
    if not any(shape.kind == "circle" for shape in passage.shapes):
        circle = Item("circle", form("Circle", passage.new_points(1)))
        passage.shapes += [circle] * ("$" not in circle.form)
    return circle


@RULES.add(
    f"{_COLOUR}? (sector|segment) {{triple}}",
    f"{_COLOUR}? (sector) {{triple}}?",
    f"{_COLOUR} (segment) {{triple}}?",
)
def _sector(passage: Passage, colour: str, noun: str, name: Item | None) -> Outcome:
    sector = form(noun.title(), name or "$")
    return Item("region", form(colour.title(), sector) if colour else sector)


@RULES.add(f"{_COLOUR} region|area|part|portion|figure|triangle|polygon?")
def _coloured(passage: Passage, colour: str) -> Outcome:
    passage.shapes.append(Item("region", form(colour.title(), "Shape($)")))
    return passage.shapes[-1]


@RULES.add(f"{QUALITY} {NOUN} {{triple|ring}}", f"{QUALITY} {NOUNS} {{triple|ring+}}")
def _named_polygons(passage: Passage, quality: str, noun: str, names: Item | list[Item]) -> Outcome:
    names = one_or_more(names)
    return listed([polygon(passage, quality, head_of(noun), name.form) for name in names])


@RULES.add("{letter} {triple}")
def _angle_with_no_sign(passage: Passage, letter: Item, name: Item) -> Outcome:
    return Item("angle", form("Angle", name)) if letter.form == "m" else None


@RULES.add("{triple|ring}")
def _bare_polygon(passage: Passage, name: Item) -> Outcome:
    return polygon(passage, "", "Triangle" if name.kind == "triple" else "Polygon", name.form)


@RULES.add(
    f"{{polygon+}} is|are (similar)? {QUALITY} {NOUN}",
    f"{{polygon+}} is|are (similar)? {QUALITY} {NOUNS}",
)
def _kinds(passage: Passage, shapes: list[Item], similar: str, quality: str, noun: str) -> Outcome:
    typed = [polygon(passage, quality, head_of(noun), corners_of(shape)) for shape in shapes]
    if similar:
        passage.state("Similar", *typed)
    return listed(typed)


@RULES.add(
    f"quadrilateral|figure|polygon is {QUALITY} {NOUN}", f"composite? {QUALITY} {NOUN} figure?"
)
def _the_polygon(passage: Passage, quality: str, noun: str) -> Outcome:
    head = head_of(noun)
    corners = corners_of(topic(passage, "polygon", head))
    if not any(shape.kind == "polygon" for shape in passage.shapes):
        corners = passage.new_points(SIZES[head] or 0)
    return polygon(passage, quality, head, corners)


@RULES.add("{polygon} has|with (length|legs) of? {number|letter} and width? of? {number|letter}")
def _two_sides(passage: Passage, shape: Item, noun: str, first: Item, second: Item) -> Outcome:
    """If we named the corners ourselves, any two adjacent sides will do."""
    corners = corners_of(shape).split(", ")[:3]
    if len(corners) < 3 or not shape.form.startswith("Rectangle" if noun == "length" else "Right"):
        return None
    if corners[0] in shape.words.replace(" ", ""):
        return None
    passage.state("RightAngle", form("Angle", *corners))
    for ends, size in ((corners[:2], first), (corners[1:], second)):
        passage.state("Equals", form("Line", *ends), size)
    return [shape]


@RULES.add("on line|ray >{pair}")
def _on_a_whole_line(passage: Passage) -> Outcome:
    """It gives no order of points, and the formal language cannot say that."""
    return ["on", "whole", "line"]


@RULES.add("segment|segments|line|lines|ray|rays|side|sides? {pair}")
def _segment(passage: Passage, ends: Item) -> Outcome:
    return Item("segment", form("Line", ends))


@RULES.add("line|lines {letter+}")
def _lettered_lines(passage: Passage, letters: list[Item]) -> Outcome:
    return listed([Item("line", form("Line", letter)) for letter in letters])


@RULES.add("{letter} is (parallel_to|perpendicular_to|perpendicular_bisector_of) {letter}?")
def _lettered_line(passage: Passage, first: Item, relation: str, second: Item | None) -> Outcome:
    one, *other = (Item("line", form("Line", letter)) for letter in (first, second) if letter)
    return [one, "is", *relation.split(), *other]


@RULES.add("point|points|vertex {point}")
def _point(passage: Passage, point: Item) -> Outcome:
    return point
