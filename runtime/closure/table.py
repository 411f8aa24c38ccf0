"""Linear elimination modulo a large prime, which keeps every variable in a normal form.

A table ignores constants: only equations that are true in the model are put to it, and a proof's
own are checked exactly afterwards. A normal form is also hashed, linearly, so that one array
operation tests an equation at thousands of instances.
"""

from collections.abc import Collection, Hashable, Iterable, Iterator
from fractions import Fraction

import numpy as np

from hgrdsl.runtime.models.scene import Array

PRIME = 2**55 - 55
"""Small enough that sums of hashes fit in 64 bits."""
MOST_VARIABLES = 2**13

_HASHES = np.random.default_rng(0).integers(PRIME, size=MOST_VARIABLES)
_HASH_OF: list[int] = _HASHES.tolist()

Row = dict[int, int]
"""The coefficient of each variable. Negative variables are tags, and are never eliminated."""


class Table:
    def __init__(self) -> None:
        self._forms: dict[int, Row] = {}
        self._users: dict[int, set[int]] = {}
        """For each free variable, those in whose normal forms it may stand."""
        self._hashes = _HASHES
        self._stale: set[int] = set()

    def __len__(self) -> int:
        """The rank."""
        return len(self._forms)

    def copy(self) -> "Table":
        other = Table()
        other._forms = {variable: form.copy() for variable, form in self._forms.items()}
        other._users = {variable: users.copy() for variable, users in self._users.items()}
        other._hashes = self.hashes()
        return other

    def reduced(self, terms: Iterable[tuple[int, int]]) -> Row:
        row: Row = {}
        for variable, times in terms:
            if (form := self._forms.get(variable)) is None:
                row[variable] = row.get(variable, 0) + times
            else:
                for other, factor in form.items():
                    row[other] = row.get(other, 0) + times * factor
        return {variable: rest for variable, total in row.items() if (rest := total % PRIME)}

    def add(self, terms: Iterable[tuple[int, int]]) -> bool:
        """Takes it that the terms add up to a constant, and says whether that was new."""
        row = self.reduced(terms)
        if (pivot := max(row, default=-1)) < 0:
            return False
        scale = -pow(row.pop(pivot), -1, PRIME)
        form = {variable: times * scale % PRIME for variable, times in row.items()}
        users = self._users.pop(pivot, set())
        for user in users:
            own = self._forms[user]
            if times := own.pop(pivot, 0):
                for variable, factor in form.items():
                    if total := (own.get(variable, 0) + times * factor) % PRIME:
                        own[variable] = total
                    else:
                        del own[variable]
        self._forms[pivot] = form
        users.add(pivot)
        self._stale |= users
        for variable in form:
            self._users.setdefault(variable, set()).update(users)
        return True

    def tied_to(self, free: Collection[int]) -> list[int]:
        """These free variables, and those whose normal forms have any of them."""
        users = ((one, user) for one in free for user in self._users.get(one, ()))
        return [*free, *(user for one, user in users if one in self._forms[user])]

    def hashes(self) -> Array:
        """Of each variable's normal form."""
        if self._stale:
            stale, self._stale = list(self._stale), set()
            self._hashes = self._hashes.copy()  # copies of the table share it
            self._hashes[stale] = [self._hash(self._forms[variable]) for variable in stale]
        return self._hashes

    def proportional(self) -> Iterator[tuple[int, int]]:
        """Pairs of variables that are multiples of each other, enough to link all that are."""
        first: dict[Hashable, int] = {}
        hashes = self.hashes()
        for variable, form in self._forms.items():
            if len(form) == 1:
                yield next(iter(form)), variable
            elif form:
                key = hashes.item(variable) * pow(form[min(form)], -1, PRIME) % PRIME
                if first.setdefault(key, variable) != variable:
                    yield first[key], variable

    @staticmethod
    def _hash(form: Row) -> int:
        return sum([_HASH_OF[variable] * times for variable, times in form.items()]) % PRIME


def as_fraction(residue: int) -> Fraction:
    """The fraction of small whole numbers that a residue stands for: rational reconstruction."""
    (before, top), (earlier, bottom) = (PRIME, residue % PRIME), (0, 1)
    while 2 * top * top > PRIME:
        times = before // top
        before, top, earlier, bottom = top, before - times * top, bottom, earlier - times * bottom
    return Fraction(top, bottom)
