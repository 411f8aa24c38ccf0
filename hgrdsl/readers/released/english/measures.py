"""Rules for measures, and for arithmetic on them. The formal grammar parses the arithmetic."""

from hgrdsl.readers.released.english.figures import corners_of, listed, topic
from hgrdsl.readers.released.english.passage import Item, Outcome, Passage, Rules, form, one_or_more

RULES = Rules()
VALUE = "value|number|letter|segment|angle|arc"
SHAPE = "polygon|circle|region"
_MEASURE_HEADS = {
    "area": "AreaOf",
    "perimeter": "PerimeterOf",
    "circumference": "CircumferenceOf",
    "radius": "RadiusOf",
    "diameter": "DiameterOf",
    "height": "HeightOf",
    "altitude": "AltitudeOf",
    "base": "BaseOf",
    "hypotenuse": "HypotenuseOf",
    "median": "MedianOf",
    "midsegment": "MedianOf",
    "side": "SideOf",
}
_OF_CIRCLES = ("circumference", "radius", "diameter")
MEASURE = f"({'|'.join(_MEASURE_HEADS)})"
_MEASURE_WORDS = "(areas|perimeters|circumferences|circumference|radii|diameters)"


def measure(passage: Passage, noun: str, shape: Item | None) -> Item:
    noun = (
        "radius" if noun == "radii" else noun if noun in _MEASURE_HEADS else noun.removesuffix("s")
    )
    if shape is None and noun == "area":
        shape = next((named for named in passage.shapes if named.kind == "region"), None)
    if shape is None or (noun in _OF_CIRCLES and shape.kind != "circle"):
        has_circle_only = {named.kind for named in passage.shapes} == {"circle"}
        is_round = noun in _OF_CIRCLES or (noun == "area" and has_circle_only)
        shape = topic(passage, *(("circle", "Circle") if is_round else ("polygon", "Shape")))
    return Item("value", form(_MEASURE_HEADS[noun], shape))


def _sized(item: Item) -> str:
    wrappers = {"segment": "LengthOf", "angle": "MeasureOf", "arc": "MeasureOf"}
    return form(wrappers[item.kind], item) if item.kind in wrappers else item.form


@RULES.add("{letter} {angle|arc|segment}")
def _measure_sign(passage: Passage, letter: Item, figure: Item) -> Outcome:
    return figure if letter.form == "m" else None


@RULES.add("length|lengths of {arc+}")
def _arc_length(passage: Passage, arcs: list[Item]) -> Outcome:
    return listed([Item("value", form("LengthOf", arc)) for arc in arcs])


@RULES.add("distance from|between {point} to|and {point}")
def _distance(passage: Passage, start: Item, end: Item) -> Outcome:
    return Item("segment", form("Line", start, end))


@RULES.add("{segment+} of {polygon|circle}")
def _sides_of(passage: Passage, sides: list[Item], _: Item) -> Outcome:
    return listed(sides)


@RULES.add("{angle} at {point}")
def _placed_angle(passage: Passage, angle: Item, _: Item) -> Outcome:
    return angle


@RULES.add(
    "its|angle|degree? measure|measures|length|lengths|size|value|values of !{polygon}|{circle}",
    "variable of? >{letter}",
)
def _says_nothing_more(passage: Passage) -> Outcome:
    return []


@RULES.add("each|one? (central|interior) angle of? {polygon}?")
def _angle_of_regular_polygon(passage: Passage, which: str, shape: Item | None) -> Outcome:
    shape = shape or topic(passage, "polygon", "Shape")
    corners, centre = corners_of(shape).split(", "), corners_of(topic(passage, "circle", "Circle"))
    if len(corners) < 3 or not shape.form.startswith(("Regular", "Square", "Equilateral")):
        return None
    points = corners[:3] if which == "interior" else (corners[0], centre, corners[1])
    return Item("angle", form("Angle", *points))


@RULES.add("perimeter or circumference")
def _perimeter(passage: Passage) -> Outcome:
    return ["perimeter"]


@RULES.add("altitude drawn? to hypotenuse")
def _altitude_to_hypotenuse(passage: Passage) -> Outcome:
    return measure(passage, "altitude", topic(passage, "polygon", "Triangle"))


@RULES.add(f"{_MEASURE_WORDS} of {{{SHAPE}+}}", f"{MEASURE} of {{{SHAPE}}}")
def _measure_of(passage: Passage, noun: str, shapes: Item | list[Item]) -> Outcome:
    shapes = one_or_more(shapes)
    return listed([measure(passage, noun, shape) for shape in shapes])


@RULES.add(f"its {MEASURE} !with|is|of")
def _its_measure(passage: Passage, noun: str) -> Outcome:
    return measure(passage, noun, None)


@RULES.add(f"scale factor from|of {{{SHAPE}}} to {{{SHAPE}}}")
def _scale_factor(passage: Passage, first: Item, second: Item) -> Outcome:
    return Item("value", form("ScaleFactorOf", first, second))


@RULES.add("scale factor !from|of")
def _the_scale_factor(passage: Passage) -> Outcome:
    pair = list(dict.fromkeys(passage.shapes))[:2]
    return _scale_factor(passage, *pair) if len(pair) == 2 else None


@RULES.add(
    "ratio_of? (sin|cos|tan|sine|cosine|tangent) of? {angle|point|letter|number}",
    "(sin|cos|tan) ( {angle|point|letter|number} )",
)
def _ratio_of_angle(passage: Passage, function: str, angle: Item) -> Outcome:
    argument = form("Angle", angle) if angle.kind == "point" else angle
    return Item("value", form(f"{function[:3].title()}Of", argument))


@RULES.add("(plus|minus|times|divided_by) as_long_as|as_large_as?")
def _sign_in_words(passage: Passage, word: str) -> Outcome:
    return Item("sign", {"plus": "+", "minus": "-", "times": "*", "divided by": "/"}[word])


@RULES.add("(squared|cubed)")
def _power_in_words(passage: Passage, word: str) -> Outcome:
    return Item("sign", "^2" if word == "squared" else "^3")


@RULES.add("{arithmetic}")
def _arithmetic(passage: Passage, parts: list[Item]) -> Outcome:
    if len(parts) == 1 and parts[0].kind != "sign":
        return None
    return Item("value", " ".join(map(_sized, parts)))


@RULES.add(f"{{{VALUE}}} (more|greater|longer|larger|less|shorter|smaller) than {{{VALUE}}}")
def _difference(passage: Passage, amount: Item, word: str, other: Item) -> Outcome:
    head = "Sub" if word in ("less", "shorter", "smaller") else "Add"
    return Item("value", form(head, other, amount))


@RULES.add(f"sum of {{{VALUE}+}}")
def _sum(passage: Passage, parts: list[Item]) -> Outcome:
    return Item("value", form("SumOf", *parts))


@RULES.add(f"ratio of|between? {{{VALUE}}} to|and|: {{{VALUE}}}", f"{{{VALUE}}} : {{{VALUE}}}")
def _ratio(passage: Passage, top: Item, bottom: Item) -> Outcome:
    return Item("value", form("RatioOf", top, bottom))


@RULES.add("(supplement|complement) of {angle}")
def _rest_of(passage: Passage, word: str, angle: Item) -> Outcome:
    return Item("value", form("Sub", "180" if word == "supplement" else "90", angle))
