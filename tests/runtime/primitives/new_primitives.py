"""Registers a relation and a measure, and uses them everywhere. It needs a process of its own."""

import os
from itertools import permutations
from pathlib import Path

from click.testing import CliRunner

import hgrdsl
from hgrdsl.cli import main
from hgrdsl.lsp.glossary import help_on
from hgrdsl.runtime.algebra.variables import POSITIVE, Rank
from hgrdsl.runtime.primitives.plane import offset
from hgrdsl.runtime.primitives.reals import along, extent, magnitude, turning
from hgrdsl.runtime.primitives.records import Measure, Relation, Unit, no_strokes
from hgrdsl.runtime.primitives.registry import register
from hgrdsl.runtime.primitives.signatures import in_order, takes


def cross_ratio(a, b, c, d):
    return (a - c) * (b - d) * ((a - d) * (b - c)).conjugate()


def on_one_circle(demands, a, b, c, d):
    ratio = cross_ratio(a, b, c, d)
    demands.zero(ratio.imag / abs(ratio))


register(
    Relation(
        name="cocircular",
        signature=takes("point point point point"),
        symmetries=lambda count: tuple(permutations(range(count))),
        meaning=on_one_circle,
        polynomial=lambda reals, *points: reals.zero(cross_ratio(*points).imag),
        notation="{0}, {1}, {2} and {3} lie on one circle",
        strokes=no_strokes,
        help="The points lie on one circle.",
    ),
    Measure(
        name="height",
        signature=takes("point segment"),
        symmetries=in_order,
        unit=Unit.LENGTH,
        range=lambda point, line: POSITIVE,
        rank=Rank.BASIC,
        identity=lambda lines, point, line: (point, tuple(sorted(line))),
        meaning=lambda point, line: abs(offset(point, *line, 1)),
        polynomial=lambda reals, point, line: (
            magnitude(reals, turning(*line, point)) / extent(reals, along(reals, line))
        ),
        notation="d({}, {})".format,
        strokes=no_strokes,
        help="From a point to a line.",
    ),
)

os.environ["HGRDSL_CACHE"] = "cache"
Path("own.hgm").write_text("""
theorem any_four { pattern { polygon(A, B, C, D) } expansion { cocircular(A, B, C, D) } }
theorem opposite { pattern { polygon(A, B, C, D); cocircular(A, B, C, D) }
  equations { angle(A, B, C) + angle(C, D, A) = 180 } }
theorem by_height { pattern { triangle(A, B, C) }
  equations { area(triangle(A, B, C)) = length(B, C) * height(A, segment(B, C)) / 2 } }
theorem mixed { pattern { triangle(A, B, C) } equations { height(A, segment(B, C)) = angle(A, B, C) } }
""")
report = (
    CliRunner().invoke(main, ["check", "--no-bundled", "own.hgm"], catch_exceptions=False).output
)
assert report.count("error[") == 2, report
assert "counterexample to `any_four`" in report
assert "error[units]" in report

Path("own.hgm").write_text("\n".join(Path("own.hgm").read_text().splitlines()[2:-1]))
pool = hgrdsl.load_theorems("own.hgm", bundled=False)
for givens, target, value, words in (
    (
        "polygon(P, Q, R, S); cocircular(S, Q, P, R); angle(P, Q, R) = 80",
        "angle(R, S, P)",
        100,
        "one circle",
    ),
    ("area(triangle(P, Q, R)) = 12; length(Q, R) = 8", "height(P, segment(R, Q))", 3, "d(P, RQ)"),
):
    problem = hgrdsl.make_problem([givens], find=target)
    solution = hgrdsl.solve(problem, pool, policy="dqn", verify=True)
    assert (solution.value, solution.verification) == (value, "agrees"), solution
    assert words in solution.render("html")
    assert "<svg" in solution.render("html")
    hgrdsl.replay(problem, solution, pool)
    assert (
        hgrdsl.solve(hgrdsl.from_networkx(hgrdsl.to_networkx(problem, pool)), pool).value == value
    )
assert help_on("height") == "From a point to a line."
print("all hold")
