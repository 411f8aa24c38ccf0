"""A problem's givens and target in the closure's terms, on points alone."""

from collections.abc import Container, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from hgrdsl.runtime.closure.atoms import ANGLE, Atom, Equation, Relation
from hgrdsl.runtime.closure.figure import Figure
from hgrdsl.runtime.closure.knowledge import Knowledge
from hgrdsl.runtime.closure.lowering import Lowered, lowered
from hgrdsl.runtime.closure.rules import Rule, rules_of
from hgrdsl.runtime.closure.saturation import Closure
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.inference.constructions import unused
from hgrdsl.runtime.ir.problem import Given
from hgrdsl.runtime.ir.terms import Call, Term, call, calls_in, head_of, names_in
from hgrdsl.runtime.ir.theorem import Theorem
from hgrdsl.runtime.ir.unfolding import CENTER_OF, written_out
from hgrdsl.runtime.ir.vocabulary import quantities_in
from hgrdsl.runtime.models.compass.reduction import isolated
from hgrdsl.runtime.models.scene import Array, Placement
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.text.instantiation import concrete


class Hypothesis(NamedTuple):
    statement: Term
    """As it is written, for a proof to cite."""
    givens: tuple[Given, ...]
    """Its own, and those that say what its circles and unknowns are."""
    meaning: Lowered


class Setting:
    def __init__(self, setup: Setup, permitted: Container[Theorem] | None = None) -> None:
        """A search uses only the `permitted` theorems, which by default are all."""
        self.setup, resolved, rules = setup, setup.resolved, rules_of(setup.pool)
        self.rules, self.constructions = (
            [rule for rule in some if permitted is None or rule.theorem in permitted]
            for some in (rules.plain, rules.constructions)
        )
        self._definitions = setup.pool.definitions
        self.points = resolved.named(Sort.POINT)
        self.centers: dict[str, str] = {}
        """For each circle whose center matters, a name for it, which may be a new one."""
        self._rims: dict[str, dict[str, Given]] = {}
        self._centerings: dict[str, Given] = {}
        self._unknowns: dict[str, tuple[Term, Given]] = {}
        stated = [(s, self._parts(s), reason.given) for s, reason in resolved.statements]
        plain = [(part, given) for _, parts, given in stated for part in parts]
        self._name_circles(plain)
        self._solve_for_unknowns(plain)
        self.hypotheses = [self._hypothesis(*entry) for entry in stated]
        [target] = written_out([resolved.target or Call("and")], self._definitions)
        self.target_givens: list[Given] = []
        """Those that say what the target's circles and unknowns are."""
        self.target = self._on_points(concrete(target, {}), self.target_givens, is_target=True)

    def goal(self, value: Term | None = None) -> Lowered:
        """The claim, or that the target has this value."""
        return self._lowered(self.target if value is None else call("=", self.target, value))

    def placement(self, of_models: Placement) -> dict[str, Array]:
        """Where its points are, given where the problem's points and circles are."""
        centers = {point: of_models[circle].center for circle, point in self.centers.items()}
        return {name: {**of_models, **centers}[name] for name in self.points}

    def closure(self, figure: Figure, rules: Sequence[Rule] | None = None) -> Closure:
        """It knows the givens. The figure has at least the setting's points."""
        knowledge, spoken_of = Knowledge(figure), set[Relation]()
        for hypothesis in self.hypotheses:
            for atom in (*hypothesis.meaning.atoms, *self._by_name(hypothesis)):
                knowledge.add(placed := atom.at(figure.number), hypothesis)
                spoken_of.update(_cues(placed))
        for angle in (part for part in calls_in(self.target) if part.head == "angle"):
            corner = tuple(figure.number[str(point)] for point in angle.args)
            spoken_of |= {Relation(ANGLE, corner), Relation(ANGLE, corner[::-1])}
        rules = self.rules if rules is None else rules
        return Closure(knowledge, rules, frozenset(spoken_of), self.setup.deadline)

    def _lowered(self, statement: Term) -> Lowered:
        meaning = lowered(statement, {})
        tests = [test for test in meaning.tests if {*names_in(test)} <= {*self.points}]
        return Lowered(meaning.atoms, tests, meaning.is_whole and tests == meaning.tests)

    def _parts(self, statement: Term) -> list[Term]:
        [whole] = written_out([statement], self._definitions)
        return list(_conjuncts(concrete(whole, {})))

    def _name_circles(self, statements: Sequence[tuple[Term, Given]]) -> None:
        for statement, given in statements:
            match statement:
                case Call("on", [str(point), str(circle)]):
                    self._rims.setdefault(circle, {}).setdefault(point, given)
                case Call("center", [str(point), str(circle)]):
                    self.centers.setdefault(circle, point)
                    self._centerings.setdefault(circle, given)
        resolved = self.setup.resolved
        terms = [*(statement for statement, _ in statements), *self._parts(resolved.target or "")]
        for part in (part for term in terms for part in calls_in(term)):
            if (
                part.head in (CENTER_OF, "radius")
                and (circle := str(part.args[0])) not in self.centers
            ):
                self.centers[circle] = unused("O", [*resolved.sorts, *self.points])
                self.points.append(self.centers[circle])

    def _solve_for_unknowns(self, statements: Sequence[tuple[Term, Given]]) -> None:
        """An unknown stands for what the first equation that has it, and no other, makes it."""
        for statement, given in statements:
            quantities = quantities_in(statement) if head_of(statement) == "=" else []
            unknowns = [q for q in quantities if isinstance(q, str) and q not in self._unknowns]
            if len(unknowns) == 1 and isinstance(statement, Call):
                left, right = statement.args
                sides = (left, right) if unknowns[0] in quantities_in(left) else (right, left)
                if (value := isolated(unknowns[0], *sides)) is not None:
                    self._unknowns[unknowns[0]] = value, given

    def _hypothesis(self, statement: Term, parts: list[Term], given: Given) -> Hypothesis:
        givens = [given]
        meaning = self._lowered(self._on_points(Call("and", (*parts,)), givens))
        return Hypothesis(statement, tuple(dict.fromkeys(givens)), meaning)

    def _on_points(self, term: Term, used: list[Given], is_target: bool = False) -> Term:
        """The term with no circle and no unknown in it, where the givens allow that."""
        match term:
            case str() if term in self._unknowns:
                value, given = self._unknowns[term]
                used.append(given)
                return self._on_points(value, used)
            case Call(head, [str(circle)]) if head == CENTER_OF:
                return self._center(circle, used)
            case Call("radius", [str(circle)]) if rim := self._rim(circle, 1, used):
                return call("length", self._center(circle, used), rim[0])
            case Call("on", [str(point), str(circle)]) if circle in self.centers:
                distance = call("length", self.centers[circle], point)
                return self._on_points(call("=", distance, call("radius", circle)), used)
            case Call("on", [str(point), str(circle)]) if rim := self._rim(circle, 3, used):
                return Call("and") if point in rim else call("concyclic", *rim, point)
            case Call("center", [center, str(circle)]):
                center = self._on_points(center, used)
                if not is_target or center == self.centers.get(circle):
                    return Call("and")
                if rim := self._rim(circle, 3, used):
                    first, *others = (call("length", center, other) for other in rim)
                    return Call("and", tuple(call("=", first, other) for other in others))
            case Call(head, args):
                return Call(head, tuple(self._on_points(arg, used, is_target) for arg in args))
        return term

    def _center(self, circle: str, used: list[Given]) -> str:
        used += [self._centerings[circle]] if circle in self._centerings else []
        return self.centers[circle]

    def _rim(self, circle: str, count: int, used: list[Given]) -> list[str]:
        """So many of the circle's points, or none if it has too few."""
        rim = list(self._rims.get(circle, {}).items())[:count]
        used += (given for _, given in rim if len(rim) == count)
        return [point for point, _ in rim if len(rim) == count]

    def _by_name(self, hypothesis: Hypothesis) -> Iterator[Relation]:
        """A definition that is not wholly lowered, in each of its spellings."""
        statement = hypothesis.statement
        definition = self._definitions.get(head_of(statement) or "")
        if hypothesis.meaning.is_whole or not definition or not isinstance(statement, Call):
            return
        if {*names_in(statement)} <= {*self.points}:
            for order in definition.argument_orders:
                args = [names_in(statement.args[index]) for index in order]
                for spelt in product(
                    *({arg, arg[::-1]} if len(arg) == 2 else [arg] for arg in args)
                ):
                    yield Relation(definition.name, tuple(name for arg in spelt for name in arg))


def _conjuncts(term: Term) -> Iterator[Term]:
    if isinstance(term, Call) and term.head == "and":
        yield from (part for arg in term.args for part in _conjuncts(arg))
    else:
        yield term


def _cues(atom: Atom) -> Iterator[Relation]:
    if isinstance(atom, Equation):
        for corner in (quantity[1:] for quantity, _ in atom.terms if quantity[0] == ANGLE):
            yield from (Relation(ANGLE, corner), Relation(ANGLE, corner[::-1]))
    else:
        yield atom
