"""Loads `english.lark`, with the conditions that it names."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import takewhile

from hgrdsl.grammar import grammar_text
from hgrdsl.readers.english.syntax.chart import Condition, Grammar
from hgrdsl.readers.english.syntax.lexicon import words
from hgrdsl.readers.english.syntax.tokens import POINT
from hgrdsl.readers.english.syntax.tree import Token
from hgrdsl.runtime.deadline import off_the_clock

Tokens = Sequence[Token]
_PER_WORD = 0.02
"""So that a modifier prefers the nearest noun."""


def _near(tokens: Tokens, start: int, split: int, end: int) -> float:
    return 0.3 + _PER_WORD * (split - start)


def _governed(tokens: Tokens, start: int, split: int, end: int) -> float | None:
    preposition = tokens[split].senses["PREPOSITION"]
    takers = words()["governs"].get(preposition, ())
    is_taken = preposition == "of" or tokens[start].senses["NOUN"] in takers
    return _PER_WORD * (split - start) if is_taken else None


def _agreeing(tokens: Tokens, start: int, split: int, end: int) -> float | None:
    """Several names follow a plural, except in careless texts."""
    if tokens[split].text in ("a", "A") and end - split == 1 and "NOUN" in _senses(tokens, end):
        return 2
    is_plural = any(token.is_plural for token in tokens[start:split])
    is_a_size = "SIZE" in tokens[split - 1].senses
    if (is_plural or (is_a_size and _follows_a_plural(tokens, start))) and _goes_on(
        tokens, split, end
    ):
        return 5
    if is_a_size:
        return 0
    depth, count = 0, 1
    for token in tokens[split:end]:
        depth += (token.text == "(") - (token.text == ")")
        count += not depth and token.text in (",", "and")
    return -0.01 * count if is_plural == (count > 1) else 0.5 if is_plural else 4


def _goes_on(tokens: Tokens, start: int, end: int) -> bool:
    """Whether a list of sizes has more to come."""
    joints = list(takewhile(lambda token: token.text in (",", "and"), tokens[end : end + 2]))
    is_closed = any(token.text == "and" for token in tokens[start:end])
    next_one = _senses(tokens, end + len(joints))
    is_a_count = "COUNT" in next_one and _senses(tokens, end + len(joints) + 1).keys() & {
        "NOUN",
        "ADJECTIVE",
    }
    kinds = {"NUMBER", "sqrt", "frac"} | tokens[start].senses.keys() & {"LETTER"}
    kinds |= (
        {"NAME"}
        if "SIGN"
        in _senses(tokens, start + 1).keys() & _senses(tokens, end + len(joints) + 1).keys()
        else set()
    )
    return bool(joints) and not is_closed and not kinds.isdisjoint(next_one) and not is_a_count


def _follows_a_plural(tokens: Tokens, at: int) -> bool:
    """As "length" does in "sides of length"."""
    return at > 1 and tokens[at - 2].is_plural


def _alike(tokens: Tokens, start: int, split: int, end: int) -> float:
    """A bare number more likely ends a list of numbers than one that begins with a noun."""
    if _is_a_letter(tokens[start]) != _is_a_letter(tokens[split]) and "PREPOSITION" in _senses(
        tokens, end
    ):
        return 3 * _is_a_letter(tokens[start])  # "at M and AC at N" lists no "M and AC"
    has_a_noun = any("NOUN" in token.senses for token in tokens[split:end])
    is_a_number = tokens[split].senses.keys() & {"NUMBER", "sqrt", "frac"} and not has_a_noun
    return (
        4
        if is_a_number
        and tokens[start].senses.keys() & {"NOUN", "DETERMINER", "its"}
        and "LETTER" not in tokens[start].senses
        else 0
    )


def _is_a_letter(token: Token) -> bool:
    return bool(re.fullmatch(POINT, token.senses.get("NAME", "")))


def _apposed(tokens: Tokens, start: int, split: int, end: int) -> float | None:
    if not _senses(tokens, end).keys() & {",", ""}:
        return None
    is_a_list = any(token.text == "and" for token in tokens[split:end])
    return -1 if tokens[start].is_plural and is_a_list else 2


def _closing_an_aside(tokens: Tokens, start: int, split: int, end: int) -> float | None:
    return 1 if any(token.text == "," for token in tokens[start : split - 1]) else 4


def _listed_loosely(tokens: Tokens, start: int, split: int, end: int) -> float:
    return 1.5 + _alike(tokens, start, split, end)


def _headless(tokens: Tokens, start: int, split: int, end: int) -> float | None:
    last = tokens[end - 1]
    if "NOUN" in _senses(tokens, end) and "VERB" not in _senses(tokens, end):
        return None
    is_word = last.text.isalpha() and last.senses.keys() & {"ADJECTIVE", "COUNT"}
    return 3 if is_word or last.text in ("another", "each", "both", "all") else None


def _counted(tokens: Tokens, start: int, split: int, end: int) -> float | None:
    """In "2 angle B" the number is a factor, and in "one measures" the second word is a verb."""
    count = int(tokens[start].senses.get("COUNT", 0)) if split - start == 1 else 0
    if count == 1:
        return None if tokens[split].is_plural else 0
    return None if count and not any(t.is_plural for t in tokens[split : split + 2]) else 0


def _complete(tokens: Tokens, start: int, split: int, end: int) -> float | None:
    """In "parallel to BC" the adjective cannot stand alone."""
    follower = _senses(tokens, end).get("PREPOSITION", "")
    return (
        None
        if tokens[split].senses.get("ADJECTIVE") in words()["completes"].get(follower, ())
        else 0
    )


def _no_crease(tokens: Tokens, start: int, split: int, end: int) -> float | None:
    """Where something is folded, "along" gives the crease and no place."""
    return (
        None
        if tokens[start].text == "along" and any("fold" in t.senses.values() for t in tokens)
        else 0
    )


def _no_owner(tokens: Tokens, start: int, split: int, end: int) -> float | None:
    """Only a noun takes an "of"."""
    return None if tokens[start].text == "of" else 0


def _no_noun_phrase(tokens: Tokens, start: int, split: int, end: int) -> float | None:
    """ "Angle A" by itself is a noun phrase, which can take modifiers."""
    if end - start == 2 and "NOUN" in tokens[start].senses:
        return None
    return 4 if end - start == 1 and tokens[start].text == "one" else 0


def _no_number_first(tokens: Tokens, start: int, split: int, end: int) -> float | None:
    first = tokens[start].senses
    if "NUMBER" in first:
        return None
    is_article = "DETERMINER" in first and _senses(tokens, start + 1).keys() & {"NOUN", "ADJECTIVE"}
    return 3 if is_article or "NOUN" in first else 0


def _senses(tokens: Tokens, at: int) -> dict[str, str]:
    return dict(tokens[at].senses) if at < len(tokens) else {"": ""}


_CONDITIONS: dict[str, Condition] = {
    f"if{condition.__name__}": condition
    for condition in (
        *(_near, _governed, _agreeing, _apposed, _closing_an_aside, _listed_loosely, _headless),
        *(_alike, _counted, _complete, _no_crease, _no_owner, _no_noun_phrase, _no_number_first),
    )
}


@cache
@off_the_clock()
def english_grammar() -> Grammar:
    return Grammar(grammar_text("english"), "sentence", _CONDITIONS)
