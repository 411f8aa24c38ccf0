"""What a proof takes from a figure, as opposed to the givens: to be listed, and to be tested."""

from collections.abc import Container, Iterable
from itertools import starmap

from hgrdsl.runtime.hologram.polygons import Presumed
from hgrdsl.runtime.inference.drawn_orders import drawn_orders
from hgrdsl.runtime.inference.firing import Concluded, Firing
from hgrdsl.runtime.inference.root_choice import Chosen
from hgrdsl.runtime.ir.terms import Term, head_of, names_in
from hgrdsl.runtime.ir.vocabulary import quantities_in
from hgrdsl.runtime.proofs.proof import Proof
from hgrdsl.runtime.provenance import Assumed
from hgrdsl.runtime.text.instantiation import concrete, places_of, term_of
from hgrdsl.runtime.text.notation import line_text, sentence_text, statement_line


class Choices:
    def __init__(self, proof: Proof, forced: Container[tuple[Firing, Term]] = ()) -> None:
        """`forced` has the visual tests that were entailed before their theorem fired."""
        self._proof = proof
        self._names = proof.hologram.names
        self.presumed = proof.reasons_of(Presumed)
        self.roots = proof.reasons_of(Chosen)
        self._orders = drawn_orders(proof.hologram)
        self._close_calls = [firing for firing in proof.firings if firing.is_close_call]
        self._sizes = [
            (firing, test)
            for firing in proof.firings
            for test in firing.tests_of_size()
            if (firing, test) not in forced
        ]

    @property
    def need_testing(self) -> bool:
        """Whether the result could be false, for all true theorems and a faithful sketch."""
        proof = self._proof
        return bool(
            self.presumed
            or self.roots
            or self._close_calls
            or self._sizes
            or self._orders
            or proof.hologram.constructed
            or proof.hologram.sketch.layouts
            or any(conclusion.may_be_undefined for conclusion in proof.reasons_of(Concluded))
        )

    @property
    def are_plain(self) -> bool:
        """Whether there is nothing to list or to test."""
        return not self.need_testing and not self._proof.reasons_of(Assumed)

    @property
    def has_close_calls(self) -> bool:
        return bool(self._close_calls)

    @property
    def has_a_figure(self) -> bool:
        return bool(self._names)

    def assumptions(self) -> list[str]:
        orders = self._proof.reasons_of(Assumed)
        rings = (p for p in self.presumed if len(p.corners) > 3 and not p.narrowly)
        return [
            *(a.sentence.format(*(self._names[point] for point in a.points)) for a in orders),
            *(f"{self._ring(ring)} does not cross itself" for ring in rings),
        ]

    def untested_assumptions(self) -> list[str]:
        """Those that are listed only where models do not confirm them."""
        triangles = (p for p in self.presumed if len(p.corners) == 3 and not p.narrowly)
        corners = (sorted(self._names[point] for point in p.corners) for p in triangles)
        return ["{}, {} and {} are not collinear".format(*names) for names in corners]

    def roots_and_close_calls(self) -> list[str]:
        names = self._names
        shown = (sentence_text(f.theorem.sentence, f.binding, names) for f in self._close_calls)
        return [root.explanation for root in self.roots] + list(map(_narrowly, shown))

    def cases(self) -> list[str]:
        sizes = (statement_line(self._concrete(*size), {}) for size in self._sizes)
        shapes = (
            f"{self._ring(p)} is a {'triangle' if len(p.corners) == 3 else 'polygon'}"
            for p in self.presumed
            if p.narrowly
        )
        cases = [
            *self.roots_and_close_calls(),
            *(f"{line_text(line)}, as drawn" for line in sizes),
            *map(_narrowly, shapes),
            *(order.explanation for order in self._orders),
        ]
        return list(dict.fromkeys(cases))

    def visual_tests(self) -> list[Term]:
        """All that the theorems asked of the problem's own points."""
        return self._on_given_points((f, t) for f in self._proof.firings for t in f.theorem.visual)

    def unsure_tests(self) -> list[Term]:
        """Those that a figure with the sketch's sides may yet fail."""
        close = ((f, test) for f in self._close_calls for test in f.theorem.visual)
        return self._on_given_points([*self._sizes, *close])

    def root_tests(self) -> list[Term]:
        return self._without_constructed(c.test for c in (*self.roots, *self._orders) if c.test)

    def conventions(self) -> list[Term]:
        """The root tests that no figure decides, such as that an unknown is positive."""
        return [t for t in self.root_tests() if all(type(q) is str for q in quantities_in(t))]

    def rings(self) -> list[Term]:
        """The polygons, past triangles, that the theorems matched."""
        bound = (value for firing in self._proof.firings for value in firing.binding.values())
        rings = [value for value in bound if type(value) is tuple and len(value) > 3]
        spelt = (
            (firing, premise)
            for firing in self._proof.firings
            for premise in firing.theorem.premises
            if head_of(premise) == "polygon" and len(names_in(premise)) > 3
        )
        named = self._without_constructed(term_of(ring, self._names) for ring in rings)
        return named + self._on_given_points(spelt)

    def shapes(self) -> list[Term]:
        """The rings that were presumed to be polygons."""
        return self._without_constructed(term_of(p.corners, self._names) for p in self.presumed)

    def _ring(self, presumed: Presumed) -> str:
        return "".join(self._names[point] for point in presumed.corners)

    def _concrete(self, firing: Firing, test: Term) -> Term:
        return concrete(test, places_of(firing.binding, self._names))

    def _on_given_points(self, tests: Iterable[tuple[Firing, Term]]) -> list[Term]:
        return self._without_constructed(starmap(self._concrete, tests))

    def _without_constructed(self, terms: Iterable[Term]) -> list[Term]:
        made = {self._names[point] for point in self._proof.hologram.constructed}
        return [term for term in dict.fromkeys(terms) if made.isdisjoint(names_in(term))]


def _narrowly(what: str) -> str:
    return f"the drawing shows only narrowly that {what}"
