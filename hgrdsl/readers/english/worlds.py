"""Reads a text sentence by sentence, into each of the worlds that it allows."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import islice
from operator import itemgetter

from hgrdsl.readers.english.discourse.things import Points
from hgrdsl.readers.english.discourse.world import Text, World
from hgrdsl.readers.english.errors import MisfitError, UnreadError
from hgrdsl.readers.english.instructions import Instructions
from hgrdsl.readers.english.own_words import OwnWords
from hgrdsl.readers.english.semantics.sentences import take_in
from hgrdsl.readers.english.semantics.shapes import SIDES
from hgrdsl.readers.english.syntax.chart import Chart
from hgrdsl.readers.english.syntax.lexicon import Lexicon
from hgrdsl.readers.english.syntax.parser import english_grammar
from hgrdsl.readers.english.syntax.tokens import POINT, Tokenizer, plain
from hgrdsl.readers.english.syntax.tree import Token
from hgrdsl.runtime.deadline import off_the_clock
from hgrdsl.runtime.thresholds.limits import MOST_CASES

MOST_SENTENCE_TOKENS = 300
_MOST_PARSING_STEPS = 200_000
_MOST_PARSES = 48
_MOST_EXTRA_COST = 8
"""A parse that is so much less likely than the best is not tried."""
_LIKELIEST = 4
_QUOTED = 6


class _UngrammaticalError(UnreadError):
    def __init__(self, message: str, at: int) -> None:
        super().__init__(message)
        self.at = at


@cache
@off_the_clock()
def _lexicon(own_nouns: frozenset[str]) -> Lexicon:
    return Lexicon(english_grammar().literals, own_nouns)


def worlds_of(
    instructions: Instructions, has_diagram: bool, own_words: OwnWords, warnings: list[str]
) -> tuple[list[World], list[str]]:
    """The worlds, and the units that the questions name."""
    tokenizer = Tokenizer(_lexicon(frozenset(own_words.nouns)), warnings)
    sentences = [tokenizer.tokens(sentence.text) for sentence in instructions.sentences]
    worlds, asked_units = [World(_text(sentences, has_diagram, own_words))], []
    for tokens, sentence in zip(sentences, instructions.sentences, strict=True):
        before = len(worlds[0].questions)
        worlds = _after_mending(worlds, tokens, warnings) if tokens else worlds
        if not tokens or len(worlds[0].questions) > before:
            asked_units += sentence.units
    return worlds, asked_units


def _text(sentences: Sequence[Sequence[Token]], has_diagram: bool, own_words: OwnWords) -> Text:
    names: list[Points] = []
    polygons: list[Points] = []
    for tokens in sentences:
        noun = ""
        for token in tokens:
            if "NAME" in token.senses:
                names.append(tuple(re.findall(POINT, token.senses["NAME"])))
                if len(names[-1]) > 3 or (len(names[-1]) == 3 and noun in (*SIDES, "")):
                    polygons.append(names[-1])
            elif token.text not in (",", "and"):
                noun = token.senses.get("NOUN", "") or ("sin" if "FUNCTION" in token.senses else "")
    nouns = {
        token.senses["NOUN"] for tokens in sentences for token in tokens if "NOUN" in token.senses
    }
    polygons = [corners for corners in polygons if len(set(corners)) == len(corners)]
    return Text(
        has_diagram,
        tuple(names),
        tuple(polygons),
        frozenset(nouns),
        own_words.nouns,
        own_words.statements,
    )


def _after_mending(worlds: list[World], tokens: list[Token], warnings: list[str]) -> list[World]:
    """Where no sentence can go on, a stray "the" or comma is passed over."""
    try:
        return _after(worlds, tokens)
    except _UngrammaticalError as error:
        for at in (error.at, error.at - 1):
            if at > 0 and tokens[at].text in ("the", ",") and not _is_between_numbers(tokens, at):
                with suppress(UnreadError):
                    mended = _after(worlds, tokens[:at] + tokens[at + 1 :])
                    warnings.append(
                        f"passed over “{tokens[at].text}” after “{plain(tokens[at - 1].text)}”"
                    )
                    return mended
        raise


def _is_between_numbers(tokens: list[Token], at: int) -> bool:
    """As a decimal comma is. Without it, "2, x" would be a product too."""
    return all(
        token.senses.keys() & {"NUMBER", "LETTER", "NAME"} for token in tokens[at - 1 : at + 2 : 2]
    )


def _after(worlds: list[World], tokens: list[Token]) -> list[World]:
    def quoted(start: int, end: int) -> str:
        return f"“{plain(' '.join(token.text for token in tokens[start:end]))}”"

    if len(tokens) > MOST_SENTENCE_TOKENS:
        raise UnreadError(
            f"a sentence has more than the limit of {MOST_SENTENCE_TOKENS} words and signs"
        )
    chart, least = Chart(english_grammar(), tokens, _MOST_PARSING_STEPS), None
    causes: list[tuple[int, str]] = []
    if chart.steps_left < 0:
        raise UnreadError(
            f"the sentence that begins {quoted(0, _QUOTED)} is too involved; split it"
        )
    for cost, tree in chart.parses(_MOST_PARSES):
        least = cost if least is None else least
        if cost > least + _MOST_EXTRA_COST:
            continue
        try:
            outcomes = (
                new for world in worlds for new in world.outcomes(partial(take_in, sentence=tree))
            )
            if found := list(islice(outcomes, MOST_CASES + 1)):
                if len(found) > MOST_CASES:
                    raise UnreadError(
                        f"{quoted(0, len(tokens))} can be taken in more than {MOST_CASES} ways"
                    )
                return found
            causes.append(
                (len(tokens), f"{quoted(0, len(tokens))} contradicts what is said before")
            )
        except MisfitError as error:
            start, end = error.span or (0, len(tokens))
            causes.append((start, f"{quoted(start, end)} is not understood: {error}"))
    if causes:
        # Of the likeliest parses, the one that got furthest is probably the one that was meant.
        raise UnreadError(max(causes[:_LIKELIEST], key=itemgetter(0))[1])
    at = min(chart.reached, len(tokens) - 1)
    around = quoted(max(at - _QUOTED, 0), at + _QUOTED)
    raise _UngrammaticalError(f"{around} is not understood, from {quoted(at, at + 1)} on", at)
