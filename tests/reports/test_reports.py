"""Solutions in each format, and the page in a real browser."""

import os
import re
import shutil
import subprocess
from itertools import combinations

import pytest
from helpers import ROOT, library_of, problem_of, solve_text
from playwright.sync_api import sync_playwright

import hgrdsl
from hgrdsl.reports.solutions import FORMATS, written
from hgrdsl.reports.solutions.text import solution_text
from hgrdsl.reports.typesetting import latex, unicode_text
from hgrdsl.runtime.text.notation import textbook

EXAMPLES = ROOT / "examples"
HOSTILE = r"<script>alert(1)</script> *a* [b](c) \input{d} $e$ 50% #_^~ &amp;" + " \x1b[2J"


@pytest.mark.parametrize(
    ("source", "unicode", "tex"),
    [
        ("6 * sqrt(3)", "6√3", r"$6\sqrt{3}$"),
        ("25 * pi - 50", "25π − 50", r"$25\pi  - 50$"),
        ("(x + 1)^2 / 2", "(x + 1)² / 2", r"$\frac{{\left(x + 1\right)}^{2}}{2}$"),
        ("2 * 3 - (x - 1)", "2 × 3 − (x − 1)", r"$2 \times 3 - \left(x - 1\right)$"),
        ("3 * -x", "3 × (−x)", r"$3 \times \left(-x\right)$"),
        ("12 * sin(37)", "12 sin 37°", r"$12 \sin {37}^\circ$"),
        ("asin(5 / 6)", "sin⁻¹(5/6)", r"${\sin}^{-1}\left(\frac{5}{6}\right)$"),
        ("angle(A, B, C) + 10", "∠ABC + 10", r"$\angle ABC + 10$"),
    ],
)
def test_typesetting(source, unicode, tex):
    line = textbook(problem_of(f"find {source}").target)
    assert (unicode_text(line), latex(line)) == (unicode, tex)


def test_text_has_colour_only_when_asked(pool, hgrc):
    solution = hgrdsl.solve(hgrdsl.read_problem(EXAMPLES / "ladder.hgp"), pool)
    assert hgrc("solve", EXAMPLES / "ladder.hgp").stdout == solution.render() == f"{solution}\n"
    coloured = solution_text(solution, colour=True)
    assert coloured != solution.render() == re.sub("\x1b\\[\\d+m", "", coloured)


@pytest.fixture(scope="module")
def hostile():
    theorem = """theorem t "%s" {
      pattern { triangle(A, B, C) }; equations { angle(A, B, C) + angle(B, C, A) + angle(C, A, B) = 180 }; relation "%s" }"""
    quoted = HOSTILE.replace("\\", "\\\\").replace("{d}", "")
    forms = [
        "Triangle(A,B,C)",
        "Equals(Angle(A),50)",
        "Equals(Angle(B),60)",
        "Find(Angle(C))",
        HOSTILE,
    ]
    problem = hgrdsl.read_problem({"id": HOSTILE, "logic_forms": forms})
    return hgrdsl.solve(problem, library_of(theorem % (quoted, quoted)).pool)


def test_a_users_text_stays_text(hostile):
    assert "\x1b" not in hostile.render("text")
    assert "<script" not in hostile.render("html") + hostile.render("markdown")
    assert (
        r"&lt;/script&gt; \*a\* \[b\](c) \\input{d} \$e\$ 50% \#\_^\~ &amp;amp;"
        in hostile.render("markdown")
    )
    assert (
        r"{[}b{]}(c) \textbackslash{}input\{d\} \$e\$ 50\% \#\_\^{}\~{} \&amp;"
        in hostile.render("latex")
    )
    assert r"\input" not in hostile.render("latex")


def test_control_characters_reach_no_document(pool, hgrc, tmp_path):
    controls = "\0\x07\x1b\x7f\x9b\u202e\ud800\uffff"
    forms = ["Triangle(A,B,C)", "Equals(Angle(A),50)", "Find(Angle(A))", f"a{controls}b"]
    solution = hgrdsl.solve(
        hgrdsl.read_problem({"id": f"a{controls}b", "logic_forms": forms}), pool
    )
    hgrc("new", path := tmp_path / "mine.hgm")
    path.write_text(
        path.read_text("utf-8").replace('"Mine"', '"a\x07\x1bb"').replace("/ 2", "/ 3"), "utf-8"
    )
    hgrc("doc", path, "-o", tmp_path / "mine.html")
    hgrc("check", path, "--svg", tmp_path)
    documents = [solution.render("html"), solution.render("markdown")]
    documents += ((tmp_path / name).read_text("utf-8") for name in ("mine.html", "mine.svg"))
    assert "<svg" in documents[0]
    for document in documents:
        assert re.search("a +b", document)
        assert not {*controls} & {*document}


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_stays_within_the_page(pool, hostile, tmp_path):
    total = " + ".join(f"length(W{i}, M{i})" for i in range(14))
    givens = [f"length(W{i}, M{i}) = {i + 1}" for i in range(14)]
    targets = [
        total,
        f"2 * ({total})",
        f"1 / ({total})",
        f"sqrt({total})",
        f"(({total}) / 3)^2",
        f"sin({total})",
    ]
    targets += [f"abs({total})", f"{'9' * 40}^3", "w" * 150, "W" * 150, f"2^({'1 + ' * 40}1)"]
    problems = [hgrdsl.make_problem(givens, find=target) for target in targets]
    problems += (
        hgrdsl.make_problem(find="1", id=name) for name in ("W" * 120, "三" * 40, "a/b_c" * 40)
    )
    problems += map(hgrdsl.read_problem, EXAMPLES.glob("*.hgp"))
    solutions = [hostile, *(hgrdsl.solve(problem, pool) for problem in problems)]
    (tmp_path / "all.tex").write_text("".join(written(solutions, FORMATS["latex"])), "utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "all.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout
    assert "Overfull" not in run.stdout


@pytest.mark.parametrize("name", ["markdown", "latex", "html"])
def test_a_batch_is_one_document(hgrc, name):
    text = hgrc("solve", "--format", name, *sorted(EXAMPLES.glob("*.hgp"))).stdout
    assert text.count(": solved") == len(list(EXAMPLES.glob("*.hgp")))
    assert text.count(r"\end{document}") + text.count("</html>") == (name != "markdown")


@pytest.fixture(scope="module")
def page():
    names = (os.environ.get("HGRDSL_BROWSER", ""), "chromium", "chromium-browser", "google-chrome")
    browser = next(filter(None, map(shutil.which, names)), None)
    if browser is None and "HGRDSL_BROWSER" not in os.environ:
        pytest.skip("needs Chromium or Chrome; name one in $HGRDSL_BROWSER")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=browser)
        yield launched.new_context(offline=True).new_page()


def shown(page, selector):
    script = "all => all.filter(e => getComputedStyle(e).visibility == 'visible').map(e => e.dataset.step ?? e.textContent)"
    return page.locator(selector).evaluate_all(script)


def test_the_keyboard_walks_the_steps_and_brings_in_constructions(page, pool, tmp_path):
    solution = hgrdsl.solve(hgrdsl.read_problem(EXAMPLES / "trapezoid.hgp"), pool)
    drops = [step.theorem for step in solution.steps].index("trapezoid_altitude") + 1
    (tmp_path / "page.html").write_text(solution.render("html"), encoding="utf-8")
    page.goto((tmp_path / "page.html").as_uri())
    assert {"A", "B", "C", "D", "14", "8", "60°"} == {*shown(page, "svg text")}
    assert not shown(page, "[data-step]") + shown(page, "[stroke-dasharray]")
    page.keyboard.press("Tab")
    for number in range(1, len(solution.steps) + 1):
        page.keyboard.press("ArrowDown")
        assert shown(page, "[data-step]") == [str(number)]
        assert (
            bool(shown(page, "[stroke-dasharray]"))
            == ("H" in shown(page, "svg text"))
            == (number >= drops)
        )
    page.get_by_text(solution.steps[0].title).first.click()
    assert shown(page, "[data-step]") == ["1"]


@pytest.mark.parametrize(
    "path",
    sorted(EXAMPLES.glob("*.[hj][gs][po]*n")) + sorted(EXAMPLES.glob("*.hgp")),
    ids=lambda p: p.stem,
)
def test_labels_neither_overlap_nor_leave_the_figure(page, pool, path):
    page.set_content(hgrdsl.solve(hgrdsl.read_problem(path), pool).render("html"))
    script = "all => all.map(e => e.getBoundingClientRect()).map(r => [r.left, r.top + 3, r.right, r.bottom - 3])"
    [frame], labels = (page.locator(name).evaluate_all(script) for name in ("svg", "svg text"))
    assert len(labels) > 3
    for a, b in combinations(labels, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
    assert all(frame[0] <= box[0] and box[2] <= frame[2] for box in labels)


def test_hostile_text_is_shown_as_written(page, hostile):
    page.set_content(hostile.render("html"))
    assert page.locator("h2").text_content() == f"{HOSTILE}: solved".replace("\x1b", " ")
    assert not page.locator("script").count()


def test_two_solutions_in_a_notebook_keep_apart(page, pool):
    solution = solve_text(
        "given { triangle(A, B, C); angle(A, B, C) = 50; angle(B, C, A) = 60 } find angle(C, A, B)",
        pool,
    )
    page.set_content(solution._repr_html_() * 2)
    page.locator("li label").first.click()
    assert shown(page, "[data-step]") == ["1"]
