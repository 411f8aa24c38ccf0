"""Orders a proof's firings so that, where it can, each yields a value from those before it."""

from hgrdsl.runtime.inference.firing import Concluded, Firing
from hgrdsl.runtime.proofs.linearization import Entry, Linearization, Work

_MOST_REORDERED = 60


def in_reading_order(work: Work, equations: Linearization) -> list[Firing]:
    firings = sorted((item for item in work if isinstance(item, Firing)), key=lambda f: f.order)
    if not 1 < len(firings) <= _MOST_REORDERED:
        return firings
    own: dict[Firing, list[Entry]] = {firing: [] for firing in firings}
    unknowns = _Unknowns()
    for entry in equations.entries(work):
        if isinstance(entry.source, Concluded):
            own[entry.source.firing].append(entry)
        elif entry.source in own:
            own[entry.source].append(entry)
        elif not equations.work_for(entry.source):
            unknowns.take([entry])
    ordered: list[Firing] = []

    def waiting_for(firing: Firing) -> list[Firing]:
        needed = (
            f for f in firings if f in equations.work_for(firing) and f not in (firing, *ordered)
        )
        return sorted(needed, key=lambda f: (len(equations.work_for(f)), f.order))

    def stage(firing: Firing) -> int:
        """Equations that are solved together share a stage."""
        return min(
            (len(w) for w in equations.best.values() if firing in w and w <= work),
            default=len(work),
        )

    def urgency(firing: Firing) -> tuple[bool, bool, bool, int, int]:
        # A step without equations comes just before the first that needs it.
        blocked = any(own[other] for other in waiting_for(firing))
        left = min((max(unknowns.count(entry), 1) for entry in own[firing]), default=0)
        return blocked, not left, left > 1, stage(firing), left

    while remaining := [firing for firing in firings if firing not in ordered]:
        chosen = min(remaining, key=urgency)
        for firing in [*waiting_for(chosen), chosen]:
            ordered.append(firing)
            unknowns.take(own[firing])
    # A routine step is folded into the next, so it moves past those that have no use for it.
    for start in reversed(range(len(ordered))):
        for index in range(start, len(ordered) - 1) if ordered[start].theorem.is_routine else ():
            routine, following = ordered[index : index + 2]
            if own[following] or routine in equations.work_for(following):
                break
            ordered[index : index + 2] = following, routine
    return ordered


class _Unknowns:
    """Follows which variables the equations so far fix, and which they tie together."""

    def __init__(self) -> None:
        self._leaders: dict[int, int | None] = {}
        self._pending: list[Entry] = []

    def count(self, entry: Entry) -> int:
        return len(self._left(entry))

    def take(self, entries: list[Entry]) -> None:
        self._pending += entries
        while entry := next((e for e in self._pending if self.count(e) <= 1 + e.is_linear), None):
            self._pending.remove(entry)
            if left := sorted(self._left(entry)):
                self._leaders[left[-1]] = left[0] if len(left) == 2 else None

    def _left(self, entry: Entry) -> set[int]:
        left = set()
        for variable in entry.slopes:
            leader: int | None = variable
            while leader in self._leaders:
                leader = self._leaders[leader]
            left.add(leader)
        return {leader for leader in left if leader is not None}
