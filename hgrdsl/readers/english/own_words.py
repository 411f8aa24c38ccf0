"""Finds the words of an author's definitions in a text."""

import re
from collections.abc import Iterable
from functools import partial

from hgrdsl.readers.english.syntax.lexicon import words
from hgrdsl.readers.english.syntax.spelling import respelt
from hgrdsl.readers.english.syntax.tokens import POINT
from hgrdsl.runtime.ir.terms import Call, Term
from hgrdsl.runtime.ir.theorem import Definition
from hgrdsl.runtime.primitives.signatures import Sort

_PLACE = re.compile(r"\{([^{}]+)\}")
_POINTS = {Sort.POINT: "", Sort.LINE: "{2}", Sort.POLYGON: "{3,}"}


class OwnWords:
    """A definition is read by its sentence, and by its name as a noun."""

    def __init__(self, definitions: Iterable[Definition]) -> None:
        own = [one for one in definitions if {*one.sorts} <= _POINTS.keys()]
        self.nouns = {one.name.replace("_", " "): one for one in own if one.name.islower()}
        self.nouns = {noun: one for noun, one in self.nouns.items() if noun not in words()["nouns"]}
        self.statements: list[Term] = []
        self._with_sentences = [
            one for one in own if {*_PLACE.findall(one.sentence)} == {*one.parameters}
        ]

    def marked(self, text: str) -> str:
        """With a token in the place of each such sentence."""
        for definition in self._with_sentences:
            text = re.sub(_pattern(definition), partial(self._token, definition), text)
        return text

    def _token(self, definition: Definition, found: re.Match[str]) -> str:
        runs = (tuple(re.findall(POINT, found[f"p{at}"])) for at in range(len(definition.sorts)))
        self.statements.append(Call(definition.name, tuple(map(argument, definition.sorts, runs))))
        return f"⟦{len(self.statements) - 1}⟧"


def argument(sort: Sort, points: tuple[str, ...]) -> Term:
    return points[0] if sort is Sort.POINT else Call(sort.value, points)


def _pattern(definition: Definition) -> str:
    pieces, seen = _PLACE.split(definition.sentence), set()
    for at, piece in enumerate(pieces):
        if at % 2:
            place = definition.parameters.index(piece)
            run = f"(?:{POINT}){_POINTS[definition.sorts[place]]}"
            pieces[at] = f"(?P=p{place})" if place in seen else f"(?P<p{place}>{run})"
            seen.add(place)
        else:
            pieces[at] = r"\s*".join(f"(?i:{re.escape(word)})" for word in respelt(piece).split())
    return r"(?<!\w)" + r"\s*".join(filter(None, pieces)) + r"(?![\w'])"
