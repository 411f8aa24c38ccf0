import pytest

from hgrdsl.runtime.certificates.checker import check
from hgrdsl.runtime.certificates.ledger import Fact, Ledger, Premise
from hgrdsl.runtime.certifying.lines import Line, certificate_of
from hgrdsl.runtime.certifying.tactics import Tactics

CIRCLE = {("x", "x"): 1, ("y", "y"): 1, (): -25}
HYPERBOLA = {("x", "y"): 1, (): -12}
RESULTANT = {("x",) * 4: 1, ("x", "x"): -25, (): 144}
DOUBLE = {("z",): 1, ("x",): -2}
ITS_SQUARE = {("z", "z"): 1, ("x", "x"): -4}


@pytest.mark.parametrize("idle", [[], [ITS_SQUARE], [CIRCLE]])
def test_an_unknown_is_eliminated_whatever_else_is_cited(idle):
    facts = list(map(Fact, [DOUBLE, *idle, CIRCLE, HYPERBOLA]))
    linear, *cited = (Line("premise", fact) for fact in facts)
    tactics = Tactics((), [])
    tactics.learn(linear)
    line = tactics.equation(RESULTANT, cited)
    assert line is not None
    check(certificate_of([line]), Ledger(list(map(Premise, facts)), [Fact(RESULTANT)], (), {}, []))
