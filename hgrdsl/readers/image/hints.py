"""What a problem's text mentions, which helps to read its diagram."""

import re
from typing import NamedTuple

from hgrdsl.readers.formal.shapes import COLOURS

_VAGUE_REGION = re.compile(r"(Find|Equals)\((Area|Perimeter)Of\((?!Circle|Sector).*\$")
_POINT = r"(?<![A-Za-z])[A-Z](?:_\d)?(?![A-Za-z])'*"
_LINE = r"Line\(([a-z](?:_\d)?)\)"
_UNKNOWN = r"(?<![A-Za-z\\])(?<!Line\()[a-z]\b"


class Hints(NamedTuple):
    points: frozenset[str] = frozenset()
    lines: frozenset[str] = frozenset()
    unknowns: frozenset[str] = frozenset()
    angles: frozenset[str] = frozenset()
    """The numbered ones."""
    colours: frozenset[str] = frozenset()
    states_sizes: bool = False
    states_anything: bool = False
    asks_of_a_region: bool = False
    """Whether it asks for the area or the perimeter of "the figure", or of some such shape."""


def hints_in(forms: list[str]) -> Hints:
    text = " ".join(forms)
    patterns = (_POINT, _LINE, _UNKNOWN, r"Angle\((\d+)\)", "|".join(COLOURS))
    points, lines, unknowns, angles, colours = (frozenset(re.findall(p, text)) for p in patterns)
    states_sizes = bool(re.search(r"Equals\(.*\), [\d.]+\)", text))
    return Hints(
        points,
        lines,
        unknowns,
        angles,
        colours,
        states_sizes,
        len(forms) > 1,
        any(map(_VAGUE_REGION.match, forms)),
    )
