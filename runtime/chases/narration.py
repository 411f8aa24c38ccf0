"""Tells a replay as steps, in which each premise is a chain of equalities with their reasons."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import groupby
from math import inf

from hgrdsl.runtime.chases.chains import Chain
from hgrdsl.runtime.chases.grounds import Chase
from hgrdsl.runtime.chases.linking import Link, added
from hgrdsl.runtime.chases.replay import Replay, Replayed
from hgrdsl.runtime.chases.writing import Writer
from hgrdsl.runtime.closure.atoms import Equation, Scale
from hgrdsl.runtime.closure.knowledge import Fact
from hgrdsl.runtime.closure.saturation import Firing
from hgrdsl.runtime.closure.setting import Hypothesis
from hgrdsl.runtime.ir.terms import Term, call, head_of, rename
from hgrdsl.runtime.ir.vocabulary import COMPARISONS
from hgrdsl.runtime.results.working import Chains, Inference, WorkedStep
from hgrdsl.runtime.text.notation import line_text, sentence_at, statement_line

_GIVEN = "given"
_MOST_EVIDENT_LINKS = 3


class Narrator:
    def __init__(self, replay: Replay, shown: Callable[[str], str]) -> None:
        """`shown` gives the name under which a reader sees a point."""
        self._replay, self._shown = replay, {name: shown(name) for name in replay.figure.names}
        self._writer = Writer(list(self._shown.values()))
        self._definitions = replay.setting.setup.pool.definitions
        self._citations: dict[Firing | Fact, str] = {}
        self._told: dict[Hashable, int] = {}
        self._number = 1
        every = [*(chase for step in replay.steps for chase in step.chases), *replay.closing]
        self.used = list(dict.fromkeys(replay.facts_behind(every)))
        self.divides = False
        """Whether a sum of directed angles was divided, so that the figure chose a branch."""
        self.steps: list[WorkedStep] = []
        folded: list[WorkedStep] = []
        for step in replay.steps:
            is_cited = step.move.rule.theorem.is_routine and all(map(self._is_evident, step.chases))
            if is_cited and step is not replay.steps[-1]:
                folded.append(self._step(step, None))
            else:
                self.steps.append(self._step(step, tuple(folded)))
                folded, self._number = [], self._number + 1
        unsaid = (chase for chase in replay.closing if not self._is_just_said(chase))
        self.closing = _merged([chain for chase in unsaid for chain in self._chains(chase, inf)])

    def given_line(self, hypothesis: Hypothesis) -> Term:
        return statement_line(rename(hypothesis.statement, self._shown), self._definitions)

    def _step(self, step: Replayed, folded: tuple[WorkedStep, ...] | None) -> WorkedStep:
        """With no `folded` it gets no number, and is cited by its sentence where it is used."""
        theorem, firing = step.move.rule.theorem, step.firing
        places = {name: self._shown[point] for name, point in step.move.places.items()}
        sentence, conditions, chains = sentence_at(theorem.sentence, places), [], []
        for chase in step.chases if folded is not None else ():
            reasons = self._origins(chase)
            if len(reasons) == 1 and isinstance(reasons[0], Hypothesis):
                conditions.append(self.given_line(reasons[0]))
            elif not (theorem.is_routine and self._is_just_said(chase)):
                chains += self._chains(chase, firing.moment)
        steps = {
            self._citations[r] for c in step.chases for r in self._origins(c) if type(r) is Firing
        }
        earlier = sorted(citation for citation in steps if citation.startswith("step "))
        cited = f"{sentence}, by {' and '.join(earlier)}" if earlier else sentence
        self._citations[firing] = cited if folded is None else f"step {self._number}"
        atoms = [
            fact.atom for fact in self.used if fact.reason is firing and not theorem.constructed
        ]
        equations = tuple(self._writer.statement(a) for a in atoms if isinstance(a, Equation))
        return WorkedStep(
            theorem=theorem.name,
            title=theorem.title,
            relation=sentence,
            places=places,
            conditions=tuple(dict.fromkeys(conditions)),
            equations=equations,
            substituted=equations,
            cases=(),
            yields=tuple(line for line in map(self._writer.statement, atoms) if line != sentence),
            premises=_at(theorem.premises + theorem.constraints, places),
            added=_at(theorem.expansion, places),
            used=_at((template.statement for template in theorem.templates), places),
            routine=folded is None,
            folded=folded or (),
            chains=_merged(chains),
            is_cited=folded is None,
        )

    def _chains(self, chase: Chase, before: float) -> list[tuple[Inference, ...]]:
        """Its own comes last, after those of what it takes from other tables."""
        chains = []
        for fact in (
            f for f in chase.facts if f in self._replay.sources and f not in self._citations
        ):
            if len(self._origins(source := self._replay.sources[fact])) > 1:
                chains += self._chains(source, fact.moment)
                self._citations[fact] = f"step {self._number}"
        whole = self._writer.statement(chase.atom)
        if _is_immediate(chase):
            facts = [link.fact for link in chase.links] or chase.relations
            return [*chains, (Inference(whole, self._reason(facts)),)] if facts else chains
        assert isinstance(chase.atom, Equation)
        form = self._replay.grounds.lines(before).form(chase.atom)
        keys = [(chase.atom.scale, frozenset(added({}, form.items(), s).items())) for s in (1, -1)]
        if (number := self._told.get(keys[0])) is not None:
            place = "above" if number == self._number else f"as in step {number}"
            return [*chains, (Inference(whole, place),)]
        self._told |= dict.fromkeys(keys, self._number)
        chain = Chain(chase, self._replay.grounds, before, self._writer)
        start, lines = chain.lines()
        own = [
            Inference(call("=", "" if index else start, line), self._reason([fact]))
            for index, (line, fact) in enumerate(lines)
        ]
        if chain.divisor > 1:
            is_angle = chase.atom.scale is Scale.ANGLES
            self.divides |= is_angle
            how = (
                f"dividing by {chain.divisor}, as the figure lies"
                if is_angle
                else "taking the root"
            )
            own.append(Inference(whole, how))
        return [*chains, tuple(own)]

    def _reason(self, facts: Iterable[Fact]) -> str:
        return "; ".join(dict.fromkeys(map(self._citation, facts)))

    def _citation(self, fact: Fact) -> str:
        if fact in self._citations:
            is_here = self._citations[fact] == f"step {self._number}"
            return "above" if is_here else self._citations[fact]
        if fact in self._replay.sources:
            return self._reason(self._replay.sources[fact].facts)
        if isinstance(fact.reason, Firing):
            return self._citations[fact.reason]
        if head_of(fact.reason.statement) in COMPARISONS:
            return _GIVEN
        return line_text(self.given_line(fact.reason))

    def _origins(self, chase: Chase) -> list[object]:
        facts = self._replay.facts_behind([chase])
        reasons = {
            id(fact.reason): fact.reason for fact in facts if fact not in self._replay.sources
        }
        return list(reasons.values())

    def _is_evident(self, chase: Chase) -> bool:
        """Whether a routine step may leave it unsaid: it is known as it is, or radii are equal."""
        sources = (self._replay.sources[f] for f in chase.facts if f in self._replay.sources)
        if any(len(self._origins(source)) > 1 for source in sources):
            return False
        is_short = len(chase.links) <= _MOST_EVIDENT_LINKS and all(map(_is_plain, chase.links))
        return (is_short or len(chase.links) < 2) and chase.divisor == 1

    def _is_just_said(self, chase: Chase) -> bool:
        cited = [self._citations.get(r) for r in self._origins(chase) if type(r) is Firing]
        is_one_fact = len(self._origins(chase)) == 1 and len(chase.links) < 2 and chase.divisor == 1
        return is_one_fact and cited == [f"step {self._number - 1}"]


def _is_immediate(chase: Chase) -> bool:
    """Whether it is one fact, or one proportion in which a pair of equal lengths cancels."""
    if len(chase.links) == 2 and isinstance(chase.atom, Equation) and len(chase.atom.terms) == 2:
        return chase.divisor == 1 and sum(map(_is_plain, chase.links)) == 1
    return len(chase.links) < 2 and chase.divisor == 1


def _is_plain(link: Link) -> bool:
    """Whether it says that two lengths are equal, or in a fixed ratio."""
    atom = link.fact.atom
    return isinstance(atom, Equation) and atom.scale is Scale.RATIOS and len(atom.terms) == 2


def _merged(chains: Sequence[tuple[Inference, ...]]) -> Chains:
    """Single statements that have the same reason share a line."""
    merged = list[tuple[Inference, ...]]()
    for reason, group in groupby(
        chains, lambda chain: chain[0].reason if len(chain) == 1 else None
    ):
        if reason is None:
            merged += group
        else:
            first, *rest = dict.fromkeys(chain[0].line for chain in group)
            merged.append((Inference(call("and", first, *rest) if rest else first, reason),))
    return tuple(merged)


def _at(statements: Iterable[Term], places: dict[str, str]) -> tuple[Term, ...]:
    return tuple(rename(s, places) for s in statements if head_of(s) != "points")
