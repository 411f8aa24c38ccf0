"""Takes a text through each stage of reading."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from hgrdsl.readers.english.angle_sums import by_the_angle_sum
from hgrdsl.readers.english.assembly import joined, spare_names
from hgrdsl.readers.english.discourse.things import Value
from hgrdsl.readers.english.encodings import without_encodings
from hgrdsl.readers.english.errors import UnreadError
from hgrdsl.readers.english.instructions import set_aside, speaks_of_a_figure
from hgrdsl.readers.english.own_words import OwnWords
from hgrdsl.readers.english.semantics.numbers import qualify_numbers
from hgrdsl.readers.english.syntax.lexicon import words
from hgrdsl.readers.english.syntax.spelling import respelt
from hgrdsl.readers.english.units import converted
from hgrdsl.readers.english.worlds import worlds_of
from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.ir.problem import Presentation
from hgrdsl.runtime.ir.terms import Call, Term, names_in
from hgrdsl.runtime.ir.theorem import Definition

MOST_TEXT_CHARACTERS = 4000
MOST_QUESTIONS = 8
_A_AS_A_NAME = re.compile(r"(?<!^)(?<![.?!] )A(?![a-z])|A(?! ?[a-z\d])")
_OUT_OF_SCOPE = {
    kind: re.compile(rf"(?i)\b(?:{'|'.join(cues)})s?\b")
    for kind, cues in words()["refused"].items()
}


class Question(NamedTuple):
    target: Term
    """An expression, or an `and` of statements to prove."""
    presentation: Presentation = Presentation()


@dataclass(frozen=True)
class Reading:
    givens: tuple[Term, ...]
    questions: tuple[Question, ...]
    parameters: tuple[str, ...]
    warnings: tuple[str, ...]
    speaks_of_a_figure: bool
    circles: frozenset[str]
    unnamed: frozenset[str]
    """The points that the text gave no names."""


def read_english(text: str, has_diagram: bool = False, own: Iterable[Definition] = ()) -> Reading:
    """Raises `UnreadError`. With a diagram, the terms may hold logic forms for what it shows."""
    if len(text) > MOST_TEXT_CHARACTERS:
        limit = f"the limit of {MOST_TEXT_CHARACTERS} characters"
        raise ProblemError(f"the text is longer than {limit}")
    text, own_words = respelt(text), OwnWords(own)
    try:
        return _read(own_words.marked(text), has_diagram, own_words)
    except UnreadError as error:
        for kind, cues in _OUT_OF_SCOPE.items():
            if found := cues.search(text):
                raise UnreadError(
                    f"“{found[0]}” makes it a problem of {kind}, which is out of scope"
                ) from None
        if not has_diagram and speaks_of_a_figure(text) and "figure" not in str(error):
            raise UnreadError(f"{error}; it also speaks of a figure, which is missing") from None
        raise


def _read(text: str, has_diagram: bool, own_words: OwnWords) -> Reading:
    instructions = set_aside(text, has_diagram)
    warnings = instructions.warnings
    worlds, asked_units = worlds_of(instructions, has_diagram, own_words, warnings)
    declared = instructions.declared
    encodings = without_encodings(worlds, declared)
    for world in worlds:
        used = {*names_in(*world.givens)}
        for quality, letters in (("integer", declared.integers), ("positive", declared.positives)):
            qualify_numbers(world, [Value(letter) for letter in sorted(letters & used)], quality)
    statements, units = converted(
        joined(worlds), asked_units, "°" in text or "degree" in text, has_diagram
    )
    taken = {point for name in worlds[0].text.names for point in name}
    taken -= set() if _A_AS_A_NAME.search(text) else {"A"}
    names = spare_names(statements, taken, has_diagram)
    statements = statements.renamed(names)
    statements = statements if has_diagram else by_the_angle_sum(statements)
    places = min(instructions.roundings) if len(instructions.roundings) == 1 else None
    as_a_number = "fraction" in text or "decimal" in text
    rounding = Presentation(places=places, significant=instructions.significant)
    questions = [
        Question(
            asked.term,
            Presentation(encoding=code)
            if code
            else replace(
                rounding, unit=unit, is_a_ratio=asked.dimension == "ratio" and not as_a_number
            ),
        )
        for asked, unit, code in zip(statements.questions, units, encodings, strict=True)
    ]
    questions += [Question(Call("and", statements.claims))] * bool(statements.claims)
    if len(questions) > MOST_QUESTIONS:
        raise UnreadError(f"it has more than the limit of {MOST_QUESTIONS} questions")
    return Reading(
        statements.givens,
        tuple(dict.fromkeys(questions)),
        tuple(worlds[0].parameters),
        tuple(dict.fromkeys([*warnings, *(w for world in worlds for w in world.warnings)])),
        speaks_of_a_figure(text),
        frozenset(new for old, new in names.items() if old.startswith("?circle")),
        frozenset(new for old, new in names.items() if old.startswith("?point") and has_diagram),
    )
