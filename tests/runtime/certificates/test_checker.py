"""Each rule on certificates written out here, so that the solver has no part in them."""

from fractions import Fraction

import pytest

from hgrdsl.runtime.certificates.checker import check
from hgrdsl.runtime.certificates.ledger import Fact, Ledger, Premise
from hgrdsl.runtime.certificates.numbers import InvalidError
from hgrdsl.runtime.certificates.polynomials import has_real_roots, parsed

ROOT_2 = "~1.4142135623730950488016887242096980785696718753769480731766797379907324784621070"


def terms(text):
    return [term.split() for term in text.split(",") if term]


def line(rule, text, sign="=", **fields):
    return {"rule": rule, "polynomial": terms(text), "sign": sign, **fields}


def given(text, sign="="):
    return line("premise", text, sign)


def summed(text, sign, *parts, **fields):
    return line("sum", text, sign, of=[[number, terms(by)] for number, by in parts], **fields)


def fact(step):
    return Fact(parsed(step["polynomial"]), step["sign"])


def holds(*lines, **fields):
    premises = [Premise(fact(each)) for each in lines if each["rule"] == "premise"]
    try:
        check(list(lines), Ledger(premises, [fact(lines[-1])], **fields))
    except InvalidError:
        return False
    return True


def test_a_sum_must_add_up():
    start = given("1 x,1 y,-5"), given("1 y,-2")
    assert holds(*start, summed("1 x,-3", "=", (0, "1"), (1, "-1")))
    assert not holds(*start, summed("1 x,-3000000000001/1000000000000", "=", (0, "1"), (1, "-1")))
    assert not holds(*start, summed("1 x,-3", "=", (2, "1")))


def test_only_what_is_positive_may_divide():
    lines = given("1 x y,-2 y"), summed("1 x,-2", "=", (0, "1"), divisor=terms("1 y"))
    assert holds(*lines, positive={"y"})
    assert not holds(*lines)


@pytest.mark.parametrize(
    ("known", "by", "follows"),
    [(">", 2, {">", ">=", "!="}), (">=", 2, {">="}), (">", -2, {"!="}), ("!=", 2, {"!="}), ("whole", 2, {">="})],
)  # fmt: skip
def test_a_sign_follows_from_the_signs_of_the_parts(known, by, follows):
    signs = ("=", ">", ">=", "!=", "whole")
    assert {
        s for s in signs if holds(given("1 x", known), summed(f"{by} x", s, (0, str(by))))
    } == follows


def test_a_product_takes_roots_only_of_what_is_positive():
    start = given("1 x x,-2 y y")
    assert holds(
        start, line("product", f"1 x,~-{ROOT_2[1:]} y", of=[[0, "1/2"]]), positive={"x", "y"}
    )
    assert not holds(
        start, line("product", f"1 x,~-{ROOT_2[1:]} y", of=[[0, "1/2"]]), positive={"x"}
    )
    assert not holds(
        start, line("product", f"1 x,~-{ROOT_2[1:40]} y", of=[[0, "1/2"]]), positive={"x", "y"}
    )


def test_every_other_root_is_ruled_out_or_declared():
    start = given("1 x x,-1 x,-6"), given("1 x", ">")

    def root(*others):
        return line("root", "1 x,-3", of=0, others=list(others))

    assert holds(*start, root({"root": "-2", "steps": [summed("-2", ">", (1, "1"), (2, "-1"))]}))
    assert holds(*start, root({"root": "-2", "case": "as drawn"}), cases=["as drawn"])
    assert not holds(*start, root({"root": "-2", "case": "as drawn"}))
    assert not holds(*start, root({"root": "-2", "steps": []}))
    assert not holds(*start, root())


def test_a_supposition_does_not_outlive_its_branch():
    start = given("1 x x,-1 x,-6"), given("1 x", ">")
    other = {"root": "-2", "steps": [summed("-2", ">", (1, "1"), (2, "-1"))]}
    assert not holds(
        *start, line("root", "1 x,-3", of=0, others=[other]), summed("1 x,2", "=", (2, "1"))
    )


def test_an_inverse_keeps_every_angle_within_the_bounds():
    start = given("1 s,-1/2"), given("1 x", ">="), given("-1 x,180", ">=")
    cited, sine = {"of": 0, "low": 1, "high": 2}, {"s": ("sin", "x")}
    assert holds(*start, line("inverse", "1 x x,-180 x,4500", **cited), functions=sine)
    assert not holds(*start, line("inverse", "1 x,-30", **cited), functions=sine)


def test_halving_a_directed_angle_is_a_choice():
    start = given("2 a,-180", "mod 180")
    halved = line("turns", "1 a,-90", "mod 180", of=[[0, "1"]], divisor="2", case="drawn")
    assert holds(start, halved, cases=["drawn"])
    assert not holds(start, halved)
    assert not holds(start, {**halved, "of": [[0, "1/2"]], "divisor": "1"})


@pytest.mark.parametrize(
    ("equation", "center", "is_isolated"),
    [("1 x x,-2", ROOT_2, True), ("1 x x,-2", ROOT_2[:30], False), ("1 x x,-2 x,1", "1", False)],
)
def test_a_box_must_hold_just_one_solution(equation, center, is_isolated):
    value = f"~-{center[1:]}" if "~" in center else f"-{center}"
    box = line("isolation", f"1 x,{value}", of=[0], center={"x": center}, free=[], case="model")
    assert holds(given(equation), box, cases=["model"]) == is_isolated


def test_a_premise_waits_for_its_theorem_s_constraints():
    right, squares = given("1 a,-90"), given("1 c c,-25")
    ledger = Ledger([Premise(fact(right)), Premise(fact(squares), [fact(right)])], [fact(squares)])
    check([right, squares], ledger)
    for lines in ([squares, right], [right], [right, given("1 c c,-26")]):
        with pytest.raises(InvalidError):
            check(lines, ledger)


@pytest.mark.parametrize(
    "junk",
    [None, {}, [1], [{}], [given("1/0 x")], [given("~1.0e99999999 x")], [line("follow", "1 x")]],
)
def test_junk_is_refused(junk):
    with pytest.raises(InvalidError):
        check(junk, Ledger([], []))


@pytest.mark.parametrize(
    ("coefficients", "has"),
    [([1], False), ([1, 0, 1], False), ([1, -2, 1], True), ([1, 0, 0, 5], True), ([1, 0, 2, 0, 1], False)],
)  # fmt: skip
def test_real_roots_are_counted(coefficients, has):
    assert has_real_roots(list(map(Fraction, coefficients))) == has
