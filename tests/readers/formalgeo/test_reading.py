"""FormalGeo's clauses as files, their orientations, and bad input."""

import json

import pytest
from clauses import CEVIAN, SECTORS, TRIANGLE, problem, solved

import hgrdsl
from hgrdsl.runtime.errors import ProblemError

ANGLE_SUM = problem(f"{TRIANGLE} ABC=50 BCA=60", "CAB")
ON_A_CIRCLE = "IsCentreOfCircle(O,O) Line(PA) Line(PB) BOA=80"


@pytest.mark.parametrize(
    ("clauses", "goal", "value"),
    [
        (f"Cocircular(O,ABP) {ON_A_CIRCLE}", "BPA", 40),
        (f"Cocircular(O,APB) {ON_A_CIRCLE}", "APB", 140),
        (f"Cocircular(O,APB) {ON_A_CIRCLE}", "BPA", 220),
        ("Shape(AB,BC,CD,DA) DAB=35 ABC=55 BCD=35 ADC=125", "CDA", 235),
        ("Shape(AO,OB) Shape(BO,OC) AOB=30 BOC=45", "AOC", 75),
        ("Shape(AO,OB) Shape(CO,OB) AOB=75 COB=45", "AOC", 30),
        ("ParallelBetweenLine(AB,CD) Line(BC) CBA=50", "BCD", 50),
        (f"{SECTORS} Equal(MeasureOfArc(OAB),250)", "AOB", 110),
        ("Cocircular(O,ABCD) Shape(AB,BC,CD,DA) Equal(MeasureOfArc(OBD),250)", "BCD", 55),
        ("Cocircular(O,ABC) Polygon(ABC) ABC=110", "Value(MeasureOfArc(OCA))", 220),
    ],
)
def test_the_order_of_letters_settles_the_configuration(pool, clauses, goal, value):
    assert solved(clauses, goal, pool).value == pytest.approx(value)


def test_a_circle_is_no_point_unless_it_is_said_to_be(pool):
    solution = solved("Cocircular(O,AB) Line(OA) Line(OB) OA=3", "OB", pool)
    assert solution.status == "stuck"


def test_a_choice_of_the_reader_is_told(pool):
    assert "took ∠ABC to be less than 180°" in solved("ABC=x Equal(x,40)", "ABC", pool).warnings[0]
    backwards = solved(f"{CEVIAN} CBA=50 BCA=60", "CAB", pool)
    assert backwards.value == 70
    assert "left out that CBA runs counterclockwise" in backwards.warnings[0]


@pytest.mark.parametrize(
    ("clause", "warning"),
    [
        ("Shape(BA.OAB)", "left out `Shape(BA.OAB)`: it is garbled"),
        ("Shape(BA,0AB)", "left out `Shape(BA,0AB)`"),
        ("Shape(ABCD)", "left out `Shape(ABCD)`: `ABCD` is neither a segment"),
        ("Line(AB))", "in `Line(AB))`, left out the last `)`"),
    ],
)
def test_a_slip_that_changes_no_value_is_only_a_warning(pool, clause, warning):
    solution = solved(f"{TRIANGLE} ABC=50 BCA=60 {clause}", "CAB", pool)
    assert solution.value == 70
    assert solution.warnings[0].startswith(warning)


def test_a_false_relation_is_not_proved(pool):
    solution = solved(f"{TRIANGLE} ABC=50 BCA=60", "Relation(IsoscelesTriangle(ABC))", pool)
    assert solution.status == "stuck"
    assert solution.counterexample


def test_the_order_and_the_keys_of_clauses_do_not_matter():
    first, *rest = ANGLE_SUM["text_cdl"]
    spread = {"construction_cdl": rest[::-1], "image_cdl": [first, first], "text_cdl": None}
    assert hgrdsl.read_problem(ANGLE_SUM | spread) == hgrdsl.read_problem(ANGLE_SUM)


def test_only_the_clauses_are_read():
    more = {"problem_answer": "1", "theorem_seqs": ["x"], "problem_text_en": "Find AB."}
    assert hgrdsl.read_problem(ANGLE_SUM | more) == hgrdsl.read_problem(ANGLE_SUM)


@pytest.mark.parametrize(
    ("clause", "cause"),
    [
        ("Paralelogram(ABCD)", "is not a statement; did you mean `Parallelogram`?"),
        ("Parallelogram(ABC)", "is written `Parallelogram(ABCD)`"),
        ("Parallelogram(ABCA)", "`ABCA` repeats a point"),
        ("Parallelogram(abcd)", "is not a run of capital letters"),
        ("Parallelogram(ABCD", "it breaks off"),
        ("Parallelogram(AB.CD)", "it is garbled at `.CD)`"),
        ("Cocircular(ABC)", "is written `Cocircular(O,ABC)`"),
        ("Collinear(A,B,C)", "is written `Collinear(AMB)`"),
        ("Polygon(AB)", "at least three corners"),
        ("IsBisectorOfAngle(AD,ABC)", "does not start at the vertex"),
        ("IsMedianOfTriangle(BD,ABC)", "does not start at the first corner"),
        ("Equal(LenghtOfLine(AB),3)", "did you mean `LengthOfLine`?"),
        ("Equal(AB,3)", "an unknown is written in lower case"),
        ("Equal(x)", "2 arguments"),
        ("Equal(x,1/0)", "it has no value"),
        ("Equal(y,1/2x)", "add * or parentheses"),
        ("Equal(y,Mod(x,2))", "two plain numbers"),
        ("Equal(x,exec(1))", "is not a measure or an operation"),
        (f"Equal(x,{'1+' * 1000}1)", "longer than the limit"),
        (f"Equal(x,{'Sqrt(' * 70}1{')' * 70})", "deeper than the limit"),
    ],
    ids=lambda text: text[:24],
)
def test_a_bad_clause_is_quoted_with_its_cause(clause, cause):
    with pytest.raises(ProblemError) as raised:
        hgrdsl.read_problem(ANGLE_SUM | {"image_cdl": [clause]})
    assert f"cannot read `{clause[:100]}" in str(raised.value)
    assert cause in str(raised.value)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"goal_cdl": "Find(x)"}, "`Find` is not a goal"),
        ({"goal_cdl": "Relation(Line(AB))"}, "nothing to prove"),
        ({"goal_cdl": ["Value(x)"]}, "`goal_cdl` must be a string"),
        ({"goal_cdl": None}, "`goal_cdl` is missing or empty"),
        ({"text_cdl": "Line(AB)"}, "`text_cdl` must be a list of strings"),
        ({"image_cdl": [3]}, "`image_cdl[0]` must be a string"),
        ({"hgp": "find 1"}, "both `hgp` and FormalGeo's clauses"),
    ],
)
def test_a_bad_key_makes_the_problem_invalid(hgrc, tmp_path, keys, cause):
    (file := tmp_path / "bad.json").write_text(json.dumps(ANGLE_SUM | keys))
    result = json.loads(hgrc("solve", file, "--format=json").stdout)
    assert result["status"] == "invalid"
    assert cause in result["message"]


def test_a_folder_is_solved_in_order_and_a_bad_file_costs_one_problem(hgrc, tmp_path):
    (folder := tmp_path / "problems").mkdir()
    (folder / "10.json").write_text(json.dumps(ANGLE_SUM | {"problem_id": 77}))
    (folder / "9.json").write_text("{")
    for named in (tmp_path, folder):
        lines = map(json.loads, hgrc("solve", named, "--format=json").stdout.splitlines())
        assert [(line["id"], line["value"]) for line in lines] == [("9", None), ("77", 70)]
