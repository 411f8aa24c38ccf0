"""Lists what a state knows, and why."""

from collections.abc import Iterator

from hgrdsl.runtime.hologram.givens import Stated
from hgrdsl.runtime.inference.firing import Concluded, Firing
from hgrdsl.runtime.ir.terms import Call, Term, call, head_of
from hgrdsl.runtime.ir.theorem import BUNDLED, OWN
from hgrdsl.runtime.provenance import Reason, ancestry
from hgrdsl.runtime.search.state import State
from hgrdsl.runtime.text.instantiation import concrete, places_of
from hgrdsl.runtime.text.notation import quantity_term, source_text
from hgrdsl.runtime.text.numbers import simplest, to_term
from hgrdsl.session.records import Fact


def facts_of(state: State) -> list[Fact]:
    """Each after its premises."""
    return _Lister(state).facts()


class _Lister:
    def __init__(self, state: State) -> None:
        self._state, self._hologram = state, state.hologram
        self._known: dict[str, Fact] = {}
        self._behind: dict[Reason, tuple[Fact, ...]] = {}
        """The nearest facts that each reason stands for."""

    def facts(self) -> list[Fact]:
        state, algebra, names = self._state, self._hologram.algebra, self._hologram.names
        for _, stated in state.setup.resolved.statements:
            self._fact(stated.given.statement)
        meanings = self._hologram.quantities.meanings
        values = {v: algebra.why(v) for v in algebra.values if v in meanings}
        made = (reason for firing in state.firings for reason in (firing, *firing.conclusions))
        for reason in ancestry(*made, *values.values()):
            self._behind[reason] = self._standing_for(reason)
        for variable, why in values.items():
            if (value := to_term(simplest(algebra.values[variable]))) is not None:
                statement = call("=", quantity_term(meanings[variable], names), value)
                premises = self._behind[why]
                if len(premises) > 1 or (premises and not _gives_a_value(premises[0], statement)):
                    self._fact(statement, premises)
        return list(self._known.values())

    def _standing_for(self, reason: Reason) -> tuple[Fact, ...]:
        if isinstance(reason, Stated):
            return (self._fact(reason.given.statement),)
        if isinstance(reason, Concluded):
            statement = concrete(reason.template.statement, self._places(reason))
            return (self._fact(statement, self._below(reason.firing), reason.firing.theorem.name),)
        premises = self._below(reason)
        if isinstance(reason, Firing):
            terms = (concrete(term, self._places(reason)) for term in reason.theorem.expansion)
            parts = (part for term in terms for part in _conjuncts(term))
            return tuple(self._fact(part, premises, reason.theorem.name) for part in parts)
        return premises

    def _below(self, reason: Reason) -> tuple[Fact, ...]:
        behind = (self._behind.get(ground, ()) for ground in reason.grounds())
        return tuple(dict.fromkeys(fact for facts in behind for fact in facts))

    def _places(self, reason: Firing | Concluded) -> dict[str, Term]:
        return places_of(reason.binding, self._hologram.names)

    def _fact(
        self, statement: Term, premises: tuple[Fact, ...] = (), by: str | None = None
    ) -> Fact:
        text = source_text(statement).replace(BUNDLED, "").replace(OWN, "")
        return self._known.setdefault(text, Fact(text, premises, by))


def _gives_a_value(premise: Fact, statement: Call) -> bool:
    """Whether it says the same, with the measure's points in another order."""
    return sorted(premise) == sorted(source_text(statement))


def _conjuncts(term: Term) -> Iterator[Term]:
    if isinstance(term, Call) and head_of(term) == "and":
        yield from (part for arg in term.args for part in _conjuncts(arg))
    else:
        yield term
