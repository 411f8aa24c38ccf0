import json
import math
import re
from xml.etree import ElementTree

import pytest
from helpers import ROOT

from hgrdsl.compiler.diagnostics import Report
from hgrdsl.compiler.loading import load_library, read_sources, with_bundled
from hgrdsl.compiler.verification.counterexamples import refute

CLAIMS = ROOT / "tests/compiler/verification/claims"
WRONG = """theorem wrong "<b>Bold</b> & wrong" {
  pattern     { triangle(A, B, C) }
  constraints { angle(A, C, B) = 90 }
  equations   { length(A, B) = length(A, C) + length(B, C) }
}"""


def names_in_file(name):
    return re.findall(r"^theorem (\w+)", (CLAIMS / name).read_text(encoding="utf-8"), re.MULTILINE)


@pytest.fixture(scope="module")
def claims():
    return load_library(with_bundled(read_sources([CLAIMS])), Report())


@pytest.fixture
def diagnose(hgrc, tmp_path):
    def run(text, *options):
        (tmp_path / "t.hgm").write_text(text, encoding="utf-8")
        result = hgrc("check", "--format=json", *options, tmp_path / "t.hgm")
        found = {line["code"]: line for line in map(json.loads, result.stdout.splitlines())}
        assert result.exit_code == any(line["severity"] == "error" for line in found.values())
        return {code: line for code, line in found.items() if not code.startswith("no-")}

    return run


@pytest.mark.parametrize("name", names_in_file("true.hgm"))
def test_a_true_theorem_passes(claims, name):
    verdict = refute(claims.theorems[name], claims.pool.definitions)
    assert verdict.failed is None
    assert verdict.figures >= 30


@pytest.mark.parametrize("name", names_in_file("false.hgm"))
def test_a_false_theorem_is_refuted(claims, name):
    assert refute(claims.theorems[name], claims.pool.definitions).failed is not None


def test_the_counterexample_that_is_printed_really_is_one(diagnose):
    found = diagnose(WRONG)["counterexample"]
    assert (found["severity"], found["line"]) == ("error", 4)
    pairs = re.findall(r"[ABC] = \((\S+), (\S+)\)", found["message"])
    a, b, c = (tuple(map(float, pair)) for pair in pairs)
    left, right = map(float, re.search(r"is (\S+) and the right (\S+)", found["message"]).groups())
    assert math.hypot(math.dist(a, c), math.dist(b, c)) == pytest.approx(math.dist(a, b), rel=1e-4)
    assert left == pytest.approx(math.dist(a, b), rel=1e-4)
    assert right == pytest.approx(math.dist(a, c) + math.dist(b, c), rel=1e-4)


def test_a_counterexample_can_be_drawn(diagnose, tmp_path):
    diagnose(WRONG, "--svg", tmp_path / "figures")
    texts = list(ElementTree.parse(tmp_path / "figures" / "wrong.svg").getroot().itertext())
    assert texts[:4] == ["<b>Bold</b> & wrong", "A", "B", "C"]


def test_the_search_can_be_skipped(diagnose):
    assert not diagnose(WRONG, "--no-search")


def test_impossible_premises_are_not_passed_silently(diagnose):
    impossible = WRONG.replace("= 90 }", "= 90; angle(A, B, C) = 100 }")
    assert {code: d["severity"] for code, d in diagnose(impossible).items()} == {
        "never-fires": "warning"
    }


@pytest.mark.parametrize(
    ("equation", "wrong"),
    [
        ("length(A, B) = angle(A, B, C)", True),
        ("area(triangle(A, B, C)) = 2 * length(A, B)", True),
        ("length(A, B) + area(triangle(A, B, C)) = 3", True),
        ("sin(length(A, B)) = 1", True),
        ("angle(A, B, C) = length(A, B) / length(B, C)", True),
        ("sqrt(length(A, B)) < length(A, C)", True),
        ("length(A, B) = 3", False),
        ("sqrt(area(triangle(A, B, C))) < length(A, B) + 1", False),
        ("length(A, B) = angle(A, B, C) / 180 * pi * length(A, C)", False),
        ("angle(A, B, C) / angle(B, C, A) = length(A, B) / length(B, C)", False),
        ("angle(A, B, C) = 2 * asin(length(A, B) / length(B, C))", False),
    ],
)
def test_units(diagnose, equation, wrong):
    text = f"theorem t {{ pattern {{ triangle(A, B, C) }} equations {{ {equation} }} }}"
    assert ("units" in diagnose(text, "--no-search")) == wrong


def test_a_theorem_that_repeats_a_bundled_one_shows_both_places(diagnose):
    text = """theorem again {
      pattern { triangle(Z, X, Y) } constraints { 90 = angle(X, Z, Y) }
      equations { length(Y, Z)^2 = length(Y, X)^2 - length(Z, X)^2 }
    }"""
    found = diagnose(text)["duplicate"]
    assert found["severity"] == "warning"
    assert re.search(r"repeats `pythagoras` \(.*triangles.hgm:\d+:9\)", found["message"])
    assert "duplicate" not in diagnose(text.replace("90 =", "60 ="), "--no-search")


@pytest.mark.parametrize("seed", range(6))
def test_a_new_circle_is_found_however_wide_it_is(library, seed):
    theorem = library.theorems["draw_circle"]
    assert refute(theorem, library.pool.definitions, seed, effort=6).failed is None
