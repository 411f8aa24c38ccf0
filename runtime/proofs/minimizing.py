"""Looks among a run's equations for a shorter and more elementary way to the answer.

It works as a student does, one value at a time, and always settles the cheapest next (Knuth's
generalisation of Dijkstra's algorithm). An equation gives a value when it has one unknown left, or
several that simple equalities tie together. What cannot be had that way keeps the run's own
derivation. The result is only a proposal: a replay decides whether it stands.
"""

import heapq
from collections import defaultdict
from itertools import combinations, count

from hgrdsl.runtime.inference.firing import Concluded, Firing
from hgrdsl.runtime.proofs.linearization import (
    NEGLIGIBLE,
    Entry,
    Linearization,
    Work,
    effort,
    work_in,
)
from hgrdsl.runtime.proofs.proof import Proof

_MOST_TIED = 6
_MOST_OFFERS = 600
_WORTH_TWO_PASSES = 4


def shortened(equations: Linearization, proof: Proof, target: int) -> Work | None:
    """Leaves the best derivations that it finds with the equations."""
    algebra, original = equations.algebra, work_in(proof.reasons)
    # A second pass lets the premises of each step use what the first has found.
    for _ in range(1 if len(proof.firings) < _WORTH_TWO_PASSES else 2):
        search = _Search(equations, effort(original))
        for variable in sorted(proof.measures & algebra.values.keys()):
            if len(free := equations.freed({variable: 1})) == 1:
                search.offer(min(free), equations.work_for(algebra.why(variable)))
        equations.prefer(search.run(set(equations.freed({target: 1}))))
    work = equations.best_for({target: 1}) or equations.work_for(proof.conclusion)
    if effort(work) >= effort(original):
        return None
    # An inequality may be what picks the root. The replay drops those that are not needed.
    firings = (item for item in work if isinstance(item, Firing))
    return work | {c for firing in firings for c in firing.conclusions if c.template.sign != "="}


class _Search:
    def __init__(self, equations: Linearization, bound: int) -> None:
        self.bound = bound
        self._equations = equations
        self._known: dict[int, Work] = {}
        self._queue: list[tuple[int, int, int, Work]] = []
        self._offers = count()
        self._entries = [entry for entry in equations.entries() if entry.slopes]
        self._users: defaultdict[int, list[Entry]] = defaultdict(list)
        self._ties: defaultdict[frozenset[int], list[Entry]] = defaultdict(list)
        for entry in self._entries:
            for variable in entry.slopes:
                self._users[variable].append(entry)

    def offer(self, variable: int, work: Work) -> None:
        if (cost := effort(work)) <= self.bound:
            heapq.heappush(self._queue, (cost, next(self._offers), variable, work))

    def run(self, wanted: set[int]) -> dict[int, Work]:
        self._reconsider(self._entries)
        for _attempt in range(_MOST_OFFERS):
            if not self._queue or self._known.keys() >= wanted:
                break
            _, _, variable, work = heapq.heappop(self._queue)
            if variable not in self._known:
                self._known[variable] = work
                self._reconsider(self._users[variable])
        return self._known

    def _reconsider(self, entries: list[Entry]) -> None:
        tied: list[Entry] = []
        for entry in entries:
            if len(unknowns := self._unknowns(entry)) == 2 and entry.is_linear:
                self._ties[frozenset(unknowns)].append(entry)
                tied += (other for other in self._users[unknowns[0]] if unknowns[1] in other.slopes)
        for entry in {id(entry): entry for entry in entries + tied}.values():
            unknowns = self._unknowns(entry)
            if 0 < len(unknowns) <= _MOST_TIED and (used := self._system(entry, unknowns)):
                self._offer_system(used, unknowns)

    def _unknowns(self, entry: Entry) -> list[int]:
        return [variable for variable in entry.slopes if variable not in self._known]

    def _system(self, entry: Entry, unknowns: list[int]) -> list[Entry] | None:
        """The entry, with ties that leave it one unknown, unless they make it say nothing."""
        ratios, used = {unknowns[0]: 1.0}, [entry]
        for _ in unknowns[1:]:
            for pair in combinations(unknowns, 2):
                old, new = pair if pair[0] in ratios else pair[::-1]
                ties = [tie for tie in self._ties.get(frozenset(pair), ()) if tie is not entry]
                if ties and old in ratios and new not in ratios:
                    used.append(tie := min(ties, key=lambda tie: effort(self._work(tie))))
                    ratios[new] = -ratios[old] * tie.slopes[old] / tie.slopes[new]
        terms = [entry.slopes[variable] * ratio for variable, ratio in ratios.items()]
        telling = abs(sum(terms)) > NEGLIGIBLE * sum(map(abs, terms))
        return used if telling and len(ratios) == len(unknowns) else None

    def _offer_system(self, used: list[Entry], unknowns: list[int]) -> None:
        known = frozenset().union(*(self._known.get(v, ()) for e in used for v in e.slopes))
        firings = {entry.source.firing for entry in used if isinstance(entry.source, Concluded)}
        if effort(known | firings) <= self.bound and all(map(self._equations.holds, used)):
            work = known.union(*map(self._work, used))
            for variable in unknowns:
                self.offer(variable, work)

    def _work(self, entry: Entry) -> Work:
        return self._equations.work_for(entry.source)
