import json
from dataclasses import replace

import pytest
from helpers import solve_text

from hgrdsl.evaluation.ablation import ablated
from hgrdsl.evaluation.dataset import Question
from hgrdsl.evaluation.scoring import mark


@pytest.mark.parametrize(
    ("value", "choices", "rounding", "strict", "choice"),
    [
        (100.9, (100, 200), False, True, 1),
        (101.1, (100, 200), False, False, 1),
        (1.05, (1, 2), False, True, 1),
        (1.06, (1, 2), False, False, 1),
        (12.4, (12, 20), True, True, 1),
        (12.4, (12, 20), False, False, 1),
        (12.9, (12.5, 20), True, False, 1),
        (78.7, (78.5, 78.7), False, False, 0),
        (5, (5, 5), False, True, 1),
        (5, (None, 5), False, False, 0),
    ],
)
def test_an_answer_is_strict_or_wrong(value, choices, rounding, strict, choice):
    found = mark(value, Question(choices, 0, rounding, frozenset(), frozenset()))
    assert (found.strict, found.wrong, found.choice) == (strict, not strict, choice)


@pytest.fixture
def split(tmp_path):
    problems = [
        (["Equals(x + 8, 0)", "Find(x)"], "Angle", "Line"),
        (["Equals(x, 2)", "Find(x)"], "Length", "Rhombus"),
        (["Find(x)"], "Length", "Square"),
        ([], "Area", "Circle"),
    ]
    for number, (forms, goal, graph) in enumerate(problems, 9):
        folder = tmp_path / "val" / str(number)
        folder.mkdir(parents=True)
        (folder / "logic_form.json").write_text(json.dumps({"dissolved_text_logic_form": forms}))
        data = {
            "choices": ["- 8", "-7.5", "2", "2 \\pi"],
            "precise_value": [-7, -6.5, 2, 6.28],
            "answer": "A",
            "problem_type_goal": [goal],
            "problem_type_graph": [graph],
        }
        (folder / "data.json").write_text(json.dumps(data))
    return tmp_path / "val"


def test_every_problem_counts(hgrc, split, tmp_path):
    result = hgrc(
        "eval", split, "--no-bundled", "--format=json", "--output", tmp_path / "out.jsonl"
    )
    summary = json.loads(result.stdout)
    assert [summary[key] for key in ("problems", "strict", "wrong", "choice")] == [4, 25, 25, 37.5]
    assert [summary["statuses"][key] for key in ("solved", "stuck", "invalid")] == [2, 1, 1]
    assert summary["by_figure"]["quadrilateral"]["problems"] == 2
    assert summary["by_target"]["angle"]["strict"] == 100
    assert "4/4" in result.stderr
    lines = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert [(line["id"], line["strict"]) for line in lines[:2]] == [("9", True), ("10", False)]


def test_the_text_summary(hgrc, split):
    assert hgrc("eval", split, "--no-bundled").stdout.splitlines()[1].split() == [
        *("all", "4", "25.0%", "25.0%", "37.5%")
    ]


def test_the_solver_needs_neither_choices_nor_key(hgrc, split):
    (split / "9" / "data.json").unlink()
    assert "x = −8" in hgrc("solve", "--no-bundled", split / "9").stdout


def test_a_folder_that_is_no_split_says_where_to_get_one(hgrc, split):
    result = hgrc("eval", split / "9")
    assert result.exit_code == 2
    assert "github.com/lupantech/InterGPS" in result.stderr
    assert str(split) in hgrc("eval", split.parent).stderr


OBLIQUE = """given { triangle(A, B, C); angle(A, C, B) = 80; length(A, C) = 3; length(B, C) = 4 }
                  find length(A, B)"""
UNDRAWN = "given { parallel(segment(A, B), segment(C, D)); segment(B, C); angle(A, B, C) = 50 } find angle(B, C, D)"
SAME_SIDE = UNDRAWN + "\nfigure { A = (5, 0); B = (0, 0); C = (3, 3); D = (8, 3) }"


def test_ablations_take_away_what_they_name(library):
    def only(name, *without):
        pool = ablated(library, without)
        return replace(pool, theorems=tuple(theorem for theorem in pool if theorem.name == name))

    assert {theorem.proving for theorem in ablated(library, ["proving"])} == {False}
    assert {theorem.proving for theorem in ablated(library, ["property"])} == {True}
    assert solve_text(OBLIQUE, only("pythagoras")).applications == 0
    assert solve_text(OBLIQUE, only("pythagoras", "constraints")).applications == 1
    assert solve_text(UNDRAWN, only("alternate_angles")).status == "ambiguous"
    assert solve_text(SAME_SIDE, only("alternate_angles")).applications == 0
    assert solve_text(SAME_SIDE, only("alternate_angles", "visual")).value == 50
