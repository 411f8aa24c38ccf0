"""`let`, and authors' own measures."""

import pickle

import pytest
from helpers import library_of, matches_of, problem_of, solve_text

import hgrdsl
from hgrdsl import terms
from hgrdsl.compiler.diagnostics import Report
from hgrdsl.compiler.source import Source
from hgrdsl.compiler.syntax.formatter import format_source
from hgrdsl.compiler.verification.counterexamples import refute
from hgrdsl.lsp.analysis import Analysis

MEASURES = """\
define inradius(A, B, C) = 2 * area(triangle(A, B, C)) /
  perimeter(triangle(A, B, C))

define reach(O, p) = sum(length(O, A) for A in p)

define hypotenuse(a, b) = sqrt(a^2 + b^2)

theorem radius_of_incircle {
  pattern     { triangle(A, B, C); incenter(I, A, B, C); between(B, T, C); segment(I, T) }
  constraints { let right = 90; angle(I, T, B) = right }
  equations   { length(I, T) = inradius(A, B, C) }
  relation    "{I}{T} is a radius of the incircle"
}
"""
SIDES = "length(P, Q) = 13; length(Q, R) = 14; length(R, P) = 15"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("own") / "own.hgm"
    path.write_text(MEASURES, encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def own(path):
    return hgrdsl.load_theorems(path)


def test_a_let_serves_later_givens_the_figure_and_the_target(pool):
    text = f"given {{ {SIDES}; let k = 2; let s = perimeter(triangle(P, Q, R)) / k; x = s + 1 }}"
    assert solve_text(f"{text} find x * s", pool).value == 22 * 21
    assert solve_text(f"{text} prove s = 21", pool).status == "solved"
    assert problem_of(f"{text} figure {{ P = (k, 0) }}").positions == {"P": (2, 0)}


def test_a_let_is_no_unknown_whose_positive_root_is_taken(pool):
    text = "given { let d = length(A, B) - 5; d^2 = 4 } find d"
    assert solve_text(text, pool).status == "ambiguous"


def test_let_is_still_a_name(pool):
    assert solve_text("given { let = 3; let s = 2 * let } find s + let", pool).value == 9
    relation = library_of("define let(A, B) { length(A, B) = 4 }").pool
    assert solve_text("given { let(P, Q) } find length(P, Q)", relation).value == 4
    problem = hgrdsl.make_problem([terms.let("P", "Q")], find=terms.length("P", "Q"))
    assert hgrdsl.solve(problem, relation).value == 4


def test_a_let_reaches_every_block_that_is_written_after_it():
    body = """pattern { segment(A, B) }
              equations { let d = 2 * length(A, B); d = d }
              constraints { d = 6 }"""
    assert matches_of(body, "given { segment(P, Q); segment(Q, R); length(P, Q) = 3 }") == ["PQ"]


def test_a_session_and_python_terms_keep_lets(pool):
    twice = terms.let("s", 2 * terms.length("A", "B"))
    session = hgrdsl.Session(hgrdsl.make_problem([twice], find="x"), pool)
    session.add("let t = s + 1", "t = 7")
    assert (session.value("length(A, B)"), session.value("s * t")) == (3, 42)


def test_a_solution_says_what_a_theorem_s_names_stand_for(pool):
    result = solve_text(f"given {{ {SIDES} }} find area(triangle(P, Q, R))", pool)
    [step] = result.steps
    assert step.equations[0].endswith("(s - PQ), where s = (QR + RP + PQ) / 2")
    assert step.substituted == ("area(PQR)^2 = 21 * (21 - 14) * (21 - 15) * (21 - 13)",)
    assert r"\mbox{ where } s = \frac{QR + RP + PQ}{2}" in result.render("latex")


def test_a_measure_is_shown_by_name_in_every_format_and_replays(own):
    problem = problem_of(f"given {{ {SIDES} }} find inradius(P, Q, R)")
    result = hgrdsl.solve(problem, own, verify=True)
    assert (result.target, result.value, result.verification) == ("inradius(P, Q, R)", 4, "agrees")
    assert all("inradius" in result.render(f) for f in ("text", "markdown", "latex", "html"))
    hgrdsl.replay(problem, result.to_dict(), own)
    assert pickle.loads(pickle.dumps(result)).render() == result.render()


def test_a_measure_may_be_given_and_used_by_a_theorem(own):
    result = solve_text(
        """given { triangle(P, Q, R); incenter(X, P, Q, R); between(Q, Y, R); segment(X, Y)
                   angle(X, Y, Q) = 90; inradius(R, Q, P) = 2 } find length(X, Y)""",
        own,
    )
    assert result.value == 2
    assert "XY = inradius(P, Q, R)" in result.steps[-1].equations


def test_a_measure_s_loop_does_not_capture_its_arguments(own):
    givens = "given { length(A, P) = 1; length(A, Q) = 2; length(A, R) = 4 }"
    assert solve_text(f"{givens} find reach(A, triangle(P, Q, R))", own).value == 7


def test_a_measure_may_take_numbers(own):
    text = "given { length(A, B) = 5; x = hypotenuse(3, 4) } find hypotenuse(length(A, B), x + 7)"
    assert solve_text(text, own).value == 13


def test_a_parameter_takes_any_figure_that_its_uses_accept(tmp_path):
    (tmp_path / "own.hgm").write_text(
        """define share(x, y) = area(x) / area(y)
           define half_way(x) = perimeter(x) / 2
           define mean_side(p) = 2 * half_way(p) / sides(p)"""
    )
    own = hgrdsl.load_theorems(tmp_path / "own.hgm")
    given = f"given {{ {SIDES}; radius(w) = 2 }} find"
    assert solve_text(f"{given} share(triangle(P, Q, R), w)", own).exact == "21/pi"
    assert solve_text(f"{given} half_way(w) / mean_side(triangle(P, Q, R))", own).exact == "pi/7"
    assert "corners of `w`" in solve_text("find mean_side(w)", own).message


def test_a_pool_keeps_measures_and_their_names(hgrc, path, own, tmp_path):
    assert hgrc("build", path, "-o", tmp_path / "p.json").exit_code == 0
    text = f"given {{ {SIDES} }} find inradius(P, Q, R)"
    assert str(solve_text(text, hgrdsl.load_pool(tmp_path / "p.json"))) == str(
        solve_text(text, own)
    )


@pytest.mark.parametrize(("factor", "is_refuted"), [("", False), ("2 * ", True)])
def test_the_counterexample_search_sees_through_names(factor, is_refuted):
    library = library_of(
        f"""define half(A, B) = length(A, B) / 2
            theorem t {{ pattern {{ between(A, M, B) }}
              constraints {{ let h = half(A, B); length(A, M) = h }}
              equations {{ length(M, B) = {factor}h }} }}"""
    )
    verdict = refute(library.theorems["t"], library.pool.definitions)
    assert verdict.figures
    assert (verdict.failed is not None) == is_refuted


def test_an_own_measure_wins_over_a_bundled_one_and_a_later_built_in(tmp_path):
    text = "define diagonal_count(A, B) = 2 * length(A, B)\ndefine inside(x) = x + 1"
    (tmp_path / "own.hgm").write_text(text)
    problem = "given { length(P, Q) = 3 } find inside(diagonal_count(P, Q))"
    assert solve_text(problem, hgrdsl.load_theorems(tmp_path / "own.hgm")).value == 7


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("find girth(A, B)", "test.hgp:1:6: `girth(A, B)` uses `girth`, which no loaded file"),
        ("prove inradus(A, B, C) = 1", "defines; did you mean `inradius`?"),
        ("find inradius(A, B)", "does not fit the measure `inradius(point, point, point)`"),
        ("find inradius(A, B, A)", "`A` would stand twice in its `triangle`"),
        ("find reach(A, p)", "needs the corners of `p`"),
        ("find regular_apothem(p, 1) / (1 - 1)", "division by zero"),
        ("given { inradius(A, B, C) } find x", "is no statement: `inradius` is a measure"),
        ("given { midpoint(A, B, C) = 1 } find x", "uses `midpoint` as a number"),
        ("given { triangle(A, B, C) } find hypotenuse(A, 1)", "both as a point and as a number"),
    ],
)
def test_a_problem_s_measures_are_checked_when_it_is_solved(text, message, own):
    result = solve_text(text, own)
    assert result.status == "invalid"
    assert message in result.message


def test_names_cannot_double_an_expression_without_bound():
    lets = "; ".join(f"let x{n + 1} = x{n} + x{n}" for n in range(60))
    with pytest.raises(hgrdsl.ProblemError, match="`x9` is too large"):
        problem_of(f"given {{ {lets} }} find x60")


def test_the_formatter_lays_out_names():
    untidy = MEASURES.replace(" = ", "=").replace("let r", "LET   r").replace("\n\n", "\n")
    assert format_source(Source("a.hgm", untidy), Report()) == MEASURES
    problem = format_source(Source("a.hgp", "given{x!=-1}\nfind x in  terms of a,b"), Report())
    assert problem == "given { x != -1 }\nfind x in terms of a, b\n"


def test_an_editor_shows_what_names_stand_for(path):
    analysis = Analysis(path, MEASURES, {})
    assert analysis.hover(11, 34) == "````hgm\n" + MEASURES.split("\n\n")[0] + "\n````"
    assert analysis.hover(10, 52) == "````hgm\nlet right = 90\n````"
    assert analysis.definition(10, 52).column == 21
    assert {"right", "inradius", "let"} <= {found.label for found in analysis.completions(11, 17)}
    [error] = Analysis(path.with_suffix(".hgp"), "find inradius(A, B)", {}).diagnostics(False)
    assert error.code == "arity"
