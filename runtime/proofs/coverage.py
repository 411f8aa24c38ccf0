"""Which of a problem's models a proof holds in, when one of them stood in for the drawing."""

from dataclasses import replace
from typing import TYPE_CHECKING

from hgrdsl.runtime.ir.terms import Term, head_of, names_in
from hgrdsl.runtime.proofs.explanation import Checked
from hgrdsl.runtime.results.result import Result
from hgrdsl.runtime.text.notation import line_text, statement_line

if TYPE_CHECKING:
    from hgrdsl.runtime.models.sampler import Figures
    from hgrdsl.runtime.models.scene import Array


class Coverage:
    def __init__(self, explanation: Checked) -> None:
        choices, setup = explanation.choices, explanation.replay.setup
        self.tests = choices.visual_tests()
        self.conventions = choices.conventions()
        self._roots = choices.root_tests()
        self._facts = [*(order.statement for order in setup.layout.orders), *choices.rings()]
        self._definitions = setup.pool.definitions

    def among(self, figures: "Figures") -> "Array":
        from hgrdsl.runtime.models.models import passes

        return passes(figures, self.tests + self._roots, self._facts)

    def cases(self) -> list[str]:
        """All that the proof read from its figure."""
        return [self._text(term) for term in (*self._facts, *self.tests)]

    def set_apart(self, result: Result, figures: "Figures") -> Result:
        """The result, listing what the proof read from its figure that fails in some of these."""
        from hgrdsl.runtime.models.models import passes

        chosen = [fact for fact in self._facts if not passes(figures, (), [fact]).all()]
        chosen += (test for test in self.tests if not passes(figures, [test]).all())
        return replace(result, cases=(*dict.fromkeys(map(self._text, chosen)), *result.cases))

    def _text(self, term: Term) -> str:
        if head_of(term) == "polygon":
            return f"{''.join(names_in(term))} does not cross itself"
        return line_text(statement_line(term, self._definitions))
