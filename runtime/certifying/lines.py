"""A certificate as it is written, line by line."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from hgrdsl.runtime.algebra.numbers import Irrational, Number
from hgrdsl.runtime.certificates.ledger import Fact
from hgrdsl.runtime.certificates.numbers import Real, mp, rounded
from hgrdsl.runtime.certificates.polynomials import Polynomial, listed

_BITS = 512


class Line:
    def __init__(
        self, rule: str, fact: Fact, needs: Iterable["Line"] = (), /, **fields: Any
    ) -> None:
        """A field cites other lines by holding them."""
        self.rule, self.fact, self.needs, self.fields = rule, fact, list(needs), fields

    @property
    def polynomial(self) -> Polynomial:
        return self.fact.polynomial


class Branch:
    """What follows from supposing a root, down to an absurdity."""

    def __init__(self, supposition: Line, absurdity: Line) -> None:
        self.supposition, self.absurdity = supposition, absurdity


def certificate_of(goals: Iterable[Line]) -> list[Any]:
    """Just the lines that the goals rest on, in JSON."""
    return _numbered(goals, {})


def real(number: Number) -> Real:
    if not isinstance(number, Irrational):
        return Fraction(number)
    from hgrdsl.runtime.algebra.certified.balls import enclosure, precision

    with precision(_BITS):
        return from_ball(enclosure(number, _BITS))


def from_ball(ball: Any) -> Real:
    return rounded(mp.ldexp(*map(int, ball.mid().man_exp())))


def _numbered(goals: Iterable[Line], numbers: dict[Line, int]) -> list[Any]:
    """A fact is shown once, though several lines may hold it."""
    steps, pending, start = list[Any](), list(goals)[::-1], 1 + max(numbers.values(), default=-1)
    shown: dict[str, int] = {}
    while pending:
        if (line := pending.pop()) in numbers:
            continue
        if missing := [
            other for other in _cited([line.needs, line.fields]) if other not in numbers
        ]:
            pending += (line, *missing[::-1])
            continue
        own = {"rule": line.rule, "polynomial": listed(line.polynomial), "sign": line.fact.sign}
        if (key := repr((own["polynomial"], own["sign"]))) not in shown:
            shown[key] = start + len(steps)
            steps.append(own | _plain(line.fields, numbers))
        numbers[line] = shown[key]
    return steps


def _cited(value: Any) -> Iterator[Line]:
    if isinstance(value, Line):
        yield value
    elif isinstance(value, list | Mapping):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from _cited(part)


def _plain(value: Any, numbers: Mapping[Line, int]) -> Any:
    if isinstance(value, Line):
        return numbers[value]
    if isinstance(value, Branch):
        supposed = 1 + max(numbers.values(), default=-1)
        return _numbered([value.absurdity], {**numbers, value.supposition: supposed})
    if isinstance(value, Mapping):
        return {key: _plain(part, numbers) for key, part in value.items()}
    return [_plain(part, numbers) for part in value] if isinstance(value, list) else value
