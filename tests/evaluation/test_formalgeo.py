"""Scoring on FormalGeo7K's folders."""

import json
from math import atan, pi, sqrt

import pytest

from hgrdsl.evaluation.formalgeo import answer_value, read_problem


def write(folder, number, value, answer, **more):
    data = {
        "problem_id": number,
        "text_cdl": [f"Equal(x,{value})"],
        "goal_cdl": "Value(x)",
        "problem_answer": answer,
    }
    path = folder / "problems" / f"{number}.json"
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(data | more))
    return path


def summary_of(hgrc, folder, *options):
    return json.loads(hgrc("eval", folder, "--no-bundled", "--format=json", *options).stdout)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-7/2", -3.5),
        ("3*sqrt(2)+pi", 3 * sqrt(2) + pi),
        ("2**(1/3)", 2 ** (1 / 3)),
        ("10*sin(pi/6)", 5),
        ("180*atan(3/4)/pi", 180 * atan(0.75) / pi),
        ("-I*log(I)", pi / 2),
        ("sqrt(-1)", None),
        ("1/0", None),
        ("2*x", None),
        ("print(1)", None),
    ],
)
def test_a_key_is_read_as_sympy_prints_it(text, value):
    assert answer_value(text) == (value and pytest.approx(value))


@pytest.mark.parametrize(
    ("value", "answer", "english", "is_right"),
    [
        ("100.09", "100", "", True),
        ("100.11", "100", "", False),
        ("-5", "5", "", False),
        ("0", "0", "", True),
        ("0.001", "0", "", False),
        ("sqrt(2)", "1.4", "Find x.", False),
        ("sqrt(2)", "1.4", "Find x to the nearest tenth.", True),
        ("sqrt(2)", "1.5", "Find x to the nearest tenth.", False),
        ("sqrt(2)", "1.4", "Walk around the circle.", False),
        ("1", "2*x", "", False),
    ],
)
def test_an_answer_is_right_within_a_thousandth(hgrc, tmp_path, value, answer, english, is_right):
    write(tmp_path, 1, value, answer, problem_text_en=english)
    summary = summary_of(hgrc, tmp_path)
    assert (summary["strict"], summary["wrong"]) == ((100, 0) if is_right else (0, 100))


def test_every_problem_counts_under_its_level(hgrc, tmp_path):
    write(tmp_path, 9, "1", "1", problem_level=2)
    write(tmp_path, 10, "1", "2", problem_level=1)
    write(tmp_path, 11, "y", "1", problem_level=3)
    write(tmp_path, 12, "(", "1", problem_level=28)
    write(tmp_path, 13, "1", "0", goal_cdl="Equal(x,1)")
    summary = summary_of(hgrc, tmp_path, "--output", output := tmp_path / "out.jsonl")
    assert [summary[key] for key in ("problems", "strict", "wrong")] == [5, 40, 20]
    assert {level: list(row.values()) for level, row in summary["by_level"].items()} == {
        "0-2": [2, 50, 50],
        "3-4": [1, 0, 0],
        "11+": [1, 0, 0],
        "unknown": [1, 100, 0],
    }
    lines = map(json.loads, output.read_text().splitlines())
    assert [(line["id"], line["key"]) for line in lines][:2] == [("9", 1), ("10", 2)]
    assert "by level" in hgrc("eval", tmp_path, "--no-bundled").stdout


def test_the_solver_is_handed_only_the_clauses(tmp_path):
    entry, _ = read_problem(write(tmp_path, 1, "1", "1", theorem_seqs=["a"], problem_text_en="b"))
    assert entry.data().keys() == {"construction_cdl", "text_cdl", "image_cdl", "goal_cdl"}


def test_what_cannot_be_scored_is_refused(hgrc, tmp_path):
    path = write(tmp_path, 1, "1", None)
    assert f"{path}: needs a `problem_answer`" in hgrc("eval", tmp_path).stderr
    assert "only for a Geometry3K split" in hgrc("eval", tmp_path, "--parse=text").stderr
