"""Tells a replay as it goes: each equation with what is known put in, and what that yields."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from hgrdsl.runtime.hologram.entailment import entailed
from hgrdsl.runtime.inference.root_choice import Chosen
from hgrdsl.runtime.ir.bindings import unroll
from hgrdsl.runtime.ir.terms import Call, Term
from hgrdsl.runtime.proofs.replay import Move, Replay
from hgrdsl.runtime.proofs.solving import Solving
from hgrdsl.runtime.proofs.substitution import Substitution
from hgrdsl.runtime.provenance import Joint
from hgrdsl.runtime.results.working import WorkedStep
from hgrdsl.runtime.text.instantiation import concrete, places_of
from hgrdsl.runtime.text.notation import sentence_at, source_text, statement_line, textbook


class Narrator:
    def __init__(self, replay: Replay, first_format: bool = False) -> None:
        self.substitution = Substitution(replay.goal, first_format)
        self._solving = Solving(replay.goal, self.substitution.known)
        self.steps: list[WorkedStep] = []
        self._replay = replay
        self._definitions = replay.setup.pool.definitions

    def take(self, move: Move) -> WorkedStep:
        """Checks a move, and tells it."""
        theorem, places, hologram = move.theorem, move.places, self._replay.hologram
        firing, algebra = self._replay.justify(move), hologram.algebra
        instances = (
            concrete(template.statement, places_of(turn, hologram.names))
            for template in theorem.templates
            for turn in unroll(template.runs, firing.binding)
        )
        by_text = {source_text(textbook(instance)): instance for instance in instances}
        equations = [by_text[text] for text in move.equations if text in by_text]
        substituted = tuple(map(self.substitution.substituted, equations))
        met = [part for term in theorem.constraints for part in self._met(concrete(term, places))]
        known, inputs = set(algebra.values), len(algebra.linear_equations)
        self._solving.before(equations)
        self._replay.conclude(move, firing)
        is_routine = theorem.is_routine and not self.substitution.has_solved(known)
        step = WorkedStep(
            theorem=theorem.name,
            title=theorem.title,
            relation=sentence_at(theorem.sentence, places),
            places=places,
            conditions=tuple(statement_line(s, self._definitions) for s in met if theorem.proving),
            equations=tuple(map(textbook, equations)),
            substituted=substituted,
            cases=tuple(self._cases(inputs)),
            yields=tuple(self.substitution.news(known)),
            premises=(*(concrete(premise, places) for premise in theorem.premises), *met),
            added=tuple(concrete(term, places) for term in theorem.expansion),
            used=tuple(equations),
            routine=is_routine or (theorem.is_construction and not theorem.constructed),
            solving=tuple(self._solving.lines()),
        )
        self.steps.append(step)
        return step

    def _met(self, constraint: Term) -> list[Term]:
        """The plain statements by which a constraint holds, less those that go without saying."""
        assert isinstance(constraint, Call)
        head, args, hologram = *constraint, self._replay.hologram
        if head in ("and", "or"):
            true = [arg for arg in args if entailed(hologram, arg, hologram.numbers, set())]
            return [part for arg in (true[:1] if head == "or" else true) for part in self._met(arg)]
        trivial = head == "not" or all(isinstance(arg, Fraction) for arg in args)
        return [] if trivial else [constraint]

    def _cases(self, inputs_before: int) -> Iterator[str]:
        for _, reason in self._replay.hologram.algebra.linear_equations[inputs_before:]:
            parts = reason.parts if isinstance(reason, Joint) else ()
            yield from (part.explanation for part in parts if isinstance(part, Chosen))


def folded(steps: list[WorkedStep]) -> tuple[WorkedStep, ...]:
    """Puts routine steps under the next real one."""
    shown, held = [], []
    for step in steps:
        if step.routine and step is not steps[-1]:
            held.append(step)
        else:
            shown.append(replace(step, folded=tuple(held)))
            held = []
    return tuple(shown)
