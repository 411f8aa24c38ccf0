"""Checks a proof step by step against a problem and its theorems, with no search.

Of the solver it shares only the hologram and its algebra. No matcher, policy or loop runs here.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from hgrdsl.runtime.errors import ReplayError
from hgrdsl.runtime.hologram.entailment import entailed
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.hologram.visual import looks_true
from hgrdsl.runtime.inference.constructions import add_points, locate
from hgrdsl.runtime.inference.firing import Firing, fix_grounds
from hgrdsl.runtime.inference.root_choice import choose_root, supposition
from hgrdsl.runtime.ir.bindings import figure
from hgrdsl.runtime.ir.plan import Distinct
from hgrdsl.runtime.ir.problem import Position
from hgrdsl.runtime.ir.terms import Term, names_in
from hgrdsl.runtime.ir.theorem import Theorem
from hgrdsl.runtime.primitives.values import Arc, Binding
from hgrdsl.runtime.proofs.proof import Proof
from hgrdsl.runtime.provenance import Reason
from hgrdsl.runtime.text.instantiation import Places, concrete
from hgrdsl.runtime.text.notation import source_text, textbook_text


@dataclass(frozen=True)
class Move:
    theorem: Theorem
    places: Places
    equations: tuple[str, ...]
    """Those of the theorem's that the proof uses, as a solution writes them."""
    chooses: bool = False
    """Whether a root may be chosen after it."""


class Replay:
    def __init__(
        self,
        setup: Setup,
        located: Mapping[str, Position],
        cases: Collection[str],
        exact: bool = True,
    ) -> None:
        """`located` saves placing constructed points again.

        `cases` are those that the proof declares, among which may be a root that it supposes. With
        `exact` no other root is chosen, and without it any that the solver would choose.
        """
        self._cases, self._exact = cases, exact
        self.setup = setup
        self.goal = setup.build()
        self.hologram = self.goal.hologram
        self.firings: list[Firing] = []
        self.forced: set[tuple[Firing, Term]] = set()
        """The visual tests that were entailed before their theorem fired."""
        self._located = located
        self._draw_consequences(choosing=False)

    def justify(self, move: Move) -> Firing:
        """Raises `ReplayError` unless the move's premises follow from what came before."""
        theorem, hologram = move.theorem, self.hologram
        if move.places.keys() != theorem.sorts.keys():
            raise ReplayError(f"it must bind just {', '.join(theorem.sorts)}")
        fresh = [name for name in theorem.constructed if move.places[name] not in hologram.numbers]
        binding = {name: self._figure(at) for name, at in move.places.items() if name not in fresh}
        self._check_distinct(theorem, binding)
        reasons = [
            self._reason(term, binding, move) for term in theorem.premises + theorem.constraints
        ]
        for test in theorem.visual:
            if not looks_true(hologram, test, binding):
                raise ReplayError(f"the drawing does not show {_text(test, move)}")
        if fresh:
            names = [str(move.places[name]) for name in theorem.constructed]
            places = [self._located[name] for name in names if name in self._located]
            places_found = places or locate(hologram, theorem, binding, self.setup)
            made = len(fresh) == len(names) and add_points(
                hologram, theorem, binding, names, places_found, self.setup.strict
            )
            if not made:
                raise ReplayError(f"the drawing has no place for {', '.join(names)}")
            return Firing(
                theorem, made.binding, reasons + made.reasons, hologram, len(self.firings)
            )
        reasons += (self._reason(term, binding, move) for term in theorem.making)
        return Firing(theorem, binding, reasons, hologram, len(self.firings))

    def conclude(self, move: Move, firing: Firing) -> None:
        names, unmet = self.hologram.names, set(move.equations)

        def wanted(statement: Term, binding: Binding) -> bool:
            listed = unmet & {textbook_text(statement, binding, names)}
            unmet.difference_update(listed)
            return bool(listed)

        if firing.theorem.trusts_drawn_sizes:
            self.forced.update((firing, t) for t in firing.theorem.visual if firing.is_forced(t))
        if firing.theorem.merges_lines:
            fix_grounds([*self.firings, firing])
        firing.conclude(lambda template, turn: bool(unmet) and wanted(template.statement, turn))
        if unmet:
            raise ReplayError(f"the theorem does not give {min(unmet)} here")
        self.firings.append(firing)
        self._draw_consequences(move.chooses)

    def finish(self) -> Proof:
        if self.goal.reached() is None:
            self._draw_consequences(choosing=True)
        if (reason := self.goal.reached()) is None:
            raise ReplayError("the steps do not reach the target")
        return Proof(self.hologram, reason)

    def _draw_consequences(self, choosing: bool) -> None:
        hologram = self.hologram
        hologram.settle()
        while hologram.algebra.deepen() or (choosing and self._choose()):
            hologram.settle()

    def _choose(self) -> bool:
        if choose_root(self.hologram, self._cases if self._exact else None):
            return True
        for fork in self.hologram.algebra.open_forks():
            for value in fork.values:
                if (reason := supposition(self.hologram, fork, value)).explanation in self._cases:
                    self.hologram.algebra.choose(fork, value, reason)
                    return True
        return False

    def _figure(self, place: Term) -> object:
        hologram = self.hologram
        if strangers := [name for name in names_in(place) if name not in hologram.numbers]:
            raise ReplayError(f"the figure has no {strangers[0]}")
        value = figure(place, hologram.numbers)
        if isinstance(value, Arc):
            on = ((point, value.circle) for point in value[1:] if point >= 0)
            if not all(hologram.facts.reason_for("on", pair) for pair in on):
                raise ReplayError(f"{source_text(place)} is no arc of its circle")
            hologram.quantities.variable("measure", (value,))  # an arc exists once it is spoken of
        return value

    def _check_distinct(self, theorem: Theorem, binding: Binding) -> None:
        line_of = self.hologram.facts.lines.line_of
        steps: Sequence[object] = theorem.plan.routes[0].rest
        for a, b in (pair for step in steps if isinstance(step, Distinct) for pair in step.pairs):
            if line_of.get(binding[a], binding[a]) == line_of.get(binding[b], binding[b]):
                raise ReplayError(f"{a} and {b} must be different")

    def _reason(self, premise: Term, binding: Binding, move: Move) -> Reason:
        if (reason := entailed(self.hologram, premise, binding, set())) is None:
            raise ReplayError(f"{_text(premise, move)} does not follow from what comes before")
        return reason


def _text(term: Term, move: Move) -> str:
    return f"`{source_text(concrete(term, move.places))}`"
