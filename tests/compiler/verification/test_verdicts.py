import json

import numpy as np
import pytest
from helpers import ROOT

from hgrdsl.compiler.diagnostics import Report
from hgrdsl.compiler.loading import load_library, read_sources, with_bundled
from hgrdsl.compiler.source import Source
from hgrdsl.compiler.verification.checks import written_in
from hgrdsl.compiler.verification.counterexamples import refute
from hgrdsl.compiler.verification.verdicts import NEVER_FIRES, judge, prove
from hgrdsl.compiler.verification.witnesses import Verdict

TRIANGLE = "pattern { triangle(A, B, C) }"
RIGHT = f"{TRIANGLE} constraints {{ angle(A, C, B) = 90 }}"
SQUARES = "length(A, B)^2 + length(B, C)^2 + length(C, A)^2"
CHORD = "pattern { center(O, w); on(A, w); on(B, w) }"
THIRD = "sin(angle(A, B, C) / 3)"


def verdict_on(body, how=judge):
    library = load_library(with_bundled([Source("t.hgm", f"theorem t {{ {body} }}")]), Report())
    return how(library.theorems["t"], library.pool.definitions)


def by_the_prover_alone(theorem, definitions):
    with np.errstate(all="ignore"):
        return prove(theorem, definitions, Verdict(1))


TRUE_AND_BROKEN = [
    (f"{RIGHT} equations {{ length(A, B)^2 = length(A, C)^2 + %s * length(B, C)^2 }}", "1", "1.000000000001"),
    (f"{TRIANGLE} equations {{ {SQUARES} %s 4 * sqrt(3) * area(triangle(A, B, C)) }}", ">=", ">"),
    (f"{TRIANGLE} equations {{ angle(A, B, C) + angle(B, C, A) + angle(C, A, B) = %s }}", "180", "360"),
    (f"{CHORD} equations {{ length(A, B) %s 2 * radius(w) }}", "<=", "<"),
    (f"{CHORD} equations {{ length(minor_arc(A, B, w)) = pi * radius(w) * angle(A, O, B) / %s }}", "180", "360"),
    ("pattern { concyclic(A, B, P, Q) } visual { %s(P, Q, segment(A, B)) } equations { angle(A, P, B) = angle(A, Q, B) }", "same_side", "opposite_sides"),
    (f"{TRIANGLE} constraints {{ angle(A, B, C) = 90 or angle(A, B, C) = %s }} equations {{ length(A, C) > length(A, B) }}", "120", "60"),
    ("pattern { segment(A, B); segment(B, C); %s } equations { length(A, C) > 0 }", "", "A may be C"),
    ("pattern { polygon(A, B, C, D) } visual { %s } equations { area(polygon(A, B, C, D)) > area(triangle(A, B, C)) }", "convex(polygon(A, B, C, D))", ""),
    ("pattern { polygon(p) } constraints { sides(p) <= %s } equations { sum(angle(A, B, C) for A, B, C in p) = 180 }", "3", "4"),
    (f"{TRIANGLE} constraints {{ length(A, B) = %s }} equations {{ length(A, C) + length(C, B) > 2 }}", "2", "1"),
    (f"{TRIANGLE} visual {{ counterclockwise(A, %s) }} equations {{ signed_angle(B, A, C) > 0 }}", "B, C", "C, B"),
    ("pattern { midpoint(M, A, B); has_coordinates(A) } equations { x(A) + %s(B) = 2 * x(M) }", "x", "y"),
    (f"{TRIANGLE} expansion {{ new M; midpoint(M, B, C) }} equations {{ 2 * length(A, M) %s length(A, B) + length(A, C) }}", "<", ">"),
    ("pattern { between(A, M, B); between(A, N, B) } expansion { %s(M, N, B) }", "collinear", "between"),
]  # fmt: skip


@pytest.mark.parametrize(("body", "true", "broken"), TRUE_AND_BROKEN)
def test_a_theorem_is_proved_and_its_broken_copy_refuted(body, true, broken):
    assert verdict_on(body % true).name == "proved"
    assert verdict_on(body % broken, by_the_prover_alone).name == "refuted"


def test_a_point_that_may_not_exist_is_not_proved_to():
    foot = f"{TRIANGLE} expansion {{ new H; %s; perpendicular(segment(A, H), segment(B, C)) }}"
    assert verdict_on(foot % "on_line(H, segment(B, C))").name == "proved"
    assert verdict_on(foot % "between(B, H, C)", by_the_prover_alone).name == "tested"


def test_a_point_that_is_too_far_for_the_search_is_proved_to_exist():
    far = "between(A, B, P); length(B, P) = 100 * length(A, B)"
    assert verdict_on(f"{TRIANGLE} expansion {{ new P; {far} }}").name == "proved"


def test_flat_triangles_are_not_congruent():
    flat = "pattern { midpoint(M, A, B); midpoint(N, C, D) } constraints { length(A, B) = length(C, D) }"
    body = f"{flat} expansion {{ congruent(triangle(A, M, B), triangle(C, N, D)) }}"
    assert verdict_on(body).name == "refuted"


def test_a_conclusion_that_never_has_a_value_is_not_proved():
    assert (
        "never has a value"
        in verdict_on(f"{RIGHT} equations {{ tan(angle(A, C, B)) = 7 }}").unproved
    )


def test_nothing_is_proved_from_premises_that_only_nearly_hold():
    nearly = "length(A, B)^2 = 1.0000000000001 * length(A, C)^2 + length(B, C)^2"
    verdict = verdict_on(f"{RIGHT[:-1]}; {nearly} }} equations {{ length(A, B) > length(A, C) }}")
    assert (verdict.name, verdict.unproved, verdict.figures) == ("tested", NEVER_FIRES, 0)


def test_what_cannot_be_proved_is_tested_to_thirty_digits():
    body = f"{RIGHT} equations {{ length(A, C) / length(A, B) = 3 * {THIRD} - %s * {THIRD}^3 }}"
    assert "3 parts" in verdict_on(body % "4").unproved
    assert verdict_on(body % "4.00000000000000001").name == "refuted"


def test_a_polygon_of_any_size_is_only_tested_and_large_ones_are_tried():
    body = "pattern { regular(p) } equations { angle(A, B, C) < %s for A, B, C in p }"
    assert "proved only for polygons of 3" in verdict_on(body % "180").unproved
    assert verdict_on(body % "165").name == "refuted"


def test_the_search_alone_tries_regular_figures():
    body = "pattern { polygon(A, B, C, D) } equations { perimeter(polygon(A, B, C, D))^2 > 16 * area(polygon(A, B, C, D)) }"
    assert verdict_on(body, refute).failed is not None


def test_no_plausible_false_theorem_is_proved():
    sources = read_sources([ROOT / "tests/compiler/verification/claims/false.hgm"])
    library = load_library(with_bundled(sources), Report())
    found = [by_the_prover_alone(t, library.pool.definitions) for t in written_in(library, sources)]
    assert {verdict.name for verdict in found} == {"refuted", "tested"}


@pytest.mark.parametrize("part", range(4))
def test_the_search_refutes_no_bundled_theorem(library, part):
    for theorem in written_in(library, with_bundled([]))[part::4]:
        verdict = refute(theorem, library.pool.definitions)
        assert (verdict.failed, verdict.figures > 0) == (None, True), theorem.name


def test_most_of_a_sample_of_the_library_is_proved(library):
    sample = written_in(library, with_bundled([]))[::12]
    names = [by_the_prover_alone(theorem, library.pool.definitions).name for theorem in sample]
    assert "refuted" not in names
    assert names.count("proved") >= 0.85 * len(names)


THREE = f"""theorem a {{ {TRIANGLE} equations {{ length(A, B) < 2 * length(A, C) + length(C, B) }} }}
theorem b {{ {TRIANGLE} equations {{ {THIRD} < 1 }} }}
theorem c {{ {TRIANGLE} equations {{ length(A, B) < length(A, C) }} }}"""


def test_verdicts_are_printed_as_json_lines(hgrc, tmp_path):
    (path := tmp_path / "t.hgm").write_text(THREE)
    result = hgrc("check", "--verdicts", path)
    lines = [
        (line["theorem"], line["verdict"]) for line in map(json.loads, result.stdout.splitlines())
    ]
    assert lines == [("a", "proved"), ("b", "tested"), ("c", "refuted")]
    assert result.exit_code == 1
    assert "1 proved, 1 tested, 1 refuted" in result.stderr


def test_a_proof_may_be_required(hgrc, tmp_path):
    (path := tmp_path / "t.hgm").write_text(THREE.rpartition("\n")[0])
    assert hgrc("check", path).exit_code == 0
    required = hgrc("check", "--require-proof", path)
    assert required.exit_code == 1
    assert "error[not-proved]: `b` is only tested" in required.stdout
    assert hgrc("check", "--require-proof", "--no-search", path).exit_code == 2


def test_many_theorems_are_judged_on_several_cores_in_order(hgrc, tmp_path):
    bodies = (
        f"equations {{ length(A, B) < {n} / 20 * perimeter(triangle(A, B, C)) }}"
        for n in range(1, 26)
    )
    text = "\n".join(f"theorem t{n} {{ {TRIANGLE} {body} }}" for n, body in enumerate(bodies))
    (path := tmp_path / "t.hgm").write_text(text)
    lines = hgrc("check", "--verdicts", "--no-bundled", path).stdout.splitlines()
    assert [json.loads(line)["verdict"] for line in lines] == ["refuted"] * 9 + ["proved"] * 16


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (f"{TRIANGLE} equations {{ tan(angle(A, B, C)) * cos(angle(A, B, C)) = sin(angle(A, B, C)) }}", "warning[no-value]"),
        ("pattern { parallel(s, t); parallel(t, u) } expansion { parallel(u, t) }", "warning[repeats-premise]"),
        (f"{TRIANGLE} constraints {{ not length(A, B) = length(A, C) }} equations {{ angle(A, B, C) < 90 }}", "write `length(A, B) != length(A, C)`"),
    ],
)  # fmt: skip
def test_slips_are_named(body, said, hgrc, tmp_path):
    (path := tmp_path / "t.hgm").write_text(f"theorem t {{ {body} }}")
    assert said in hgrc("check", path).stdout


def test_an_unknown_word_gets_no_far_fetched_suggestion(hgrc, tmp_path):
    (path := tmp_path / "t.hgm").write_text(
        f"theorem t {{ {TRIANGLE} equations {{ min(1) = sinn(2) }} }}"
    )
    assert hgrc("check", path).stdout.count("did you mean") == 1
