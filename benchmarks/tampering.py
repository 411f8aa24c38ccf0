"""Seeded changes to a saved proof, each of which a replay must refuse."""

from collections.abc import Iterator
from copy import deepcopy
from fractions import Fraction
from random import Random
from typing import Any

Proof = dict[str, Any]


def tampered(proof: Proof, random: Random) -> Iterator[tuple[str, Proof]]:
    """Where there are several cases, each change is made in one, taken by chance."""
    for change in (_coefficient, _multiplier, _line, _root, _certificate, _step, _title, _value):
        copy = deepcopy(proof)
        if change(random.choice(copy["configurations"] or [copy]), random):
            yield change.__name__[1:], copy


def _lines(lines: list[Proof] | None) -> Iterator[Proof]:
    for line in lines or ():
        yield line
        for other in line.get("others", ()):
            yield from _lines(other.get("steps"))


def _nudge(places: list[tuple[list[Any], int]], random: Random) -> bool:
    """Changes one number by a part in a million million, or by 1."""
    if places:
        holder, index = random.choice(places)
        number = Fraction(holder[index].lstrip("~"))
        holder[index] = str(number + random.choice([1, number / 10**12]))
    return bool(places)


def _coefficient(part: Proof, random: Random) -> bool:
    lines = _lines(part["certificate"])
    return _nudge([(term, 0) for line in lines for term in line["polynomial"]], random)


def _multiplier(part: Proof, random: Random) -> bool:
    places = []
    for line in _lines(part["certificate"]):
        for pair in line["of"] if line["rule"] in ("sum", "product", "turns") else ():
            places += [(pair, 1)] if isinstance(pair[1], str) else [(term, 0) for term in pair[1]]
    return _nudge(places, random)


def _line(part: Proof, _: Random) -> bool:
    return bool(part["certificate"] and part["certificate"].pop())


def _root(part: Proof, random: Random) -> bool:
    others = [line["others"] for line in _lines(part["certificate"]) if line.get("others")]
    return bool(others and random.choice(others).pop())


def _certificate(part: Proof, _: Random) -> bool:
    had, part["certificate"] = part["certificate"], None
    return bool(had)


def _step(part: Proof, random: Random) -> bool:
    return bool(part["steps"] and part["steps"].pop(random.randrange(len(part["steps"]))))


def _title(part: Proof, random: Random) -> bool:
    if part["steps"]:
        random.choice(part["steps"])["title"] = "Another theorem"
    return bool(part["steps"])


def _value(part: Proof, _: Random) -> bool:
    if part["value"] is not None:
        part.update(value=part["value"] + 1, exact=f"{part['exact']} + 1")
    return part["value"] is not None
