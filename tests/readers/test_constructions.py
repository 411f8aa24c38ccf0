import json

import pytest

import hgrdsl

TRIANGLE = "a b c = triangle a b c"
MEDIAN = f"{TRIANGLE}; m = midpoint m b c ? cong m b m c"


def solved(text, pool, **options):
    return hgrdsl.solve(hgrdsl.read_problem({"constructions": text}), pool, **options)


def results(output):
    return [json.loads(line) for line in output.stdout.splitlines()]


@pytest.mark.parametrize(
    "text",
    [
        "a b c = triangle; m = midpoint b c ? cong m b m c",
        "a@0.5_-1.2 b@3_0 c@1_2 = triangle a b c; m@2_1 = midpoint m b c ? midp m b c",
        " a  b c=triangle a b c ;m' = midpoint m' b c; ?cong m' b m' c; coll b m' c ",
        "a b = segment; c = s_angle a b -90o ? perp a b b c",
    ],
)
def test_spellings(text, pool):
    assert solved(text, pool).status == "solved"


def test_coordinates_shape_the_figure(pool):
    text = "a@0_0 b@8_0 c@-3_1 = triangle a b c; m = midpoint b c ? cong m b m c"
    a, b, c = (complex(*solved(text, pool).figure[name]) for name in "abc")
    assert (c - a) / (b - a) == pytest.approx((-3 + 1j) / 8, abs=0.05)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{TRIANGLE}; m = midpiont m b c ? coll m b c", "clause 2: `m = midpiont m b c` uses `midpiont`, which no loaded file defines; did you mean `midpoint`?"),
        (f"{TRIANGLE}; m = midpoint m a b c ? coll m b c", "clause 2: `m = midpoint m a b c` gives `midpoint` 4 points, and it takes 3 points"),
        (f"{TRIANGLE}; m = s_angle a b m ? coll m b c", "gives `s_angle` 3 points, and it takes 3 points and a number of degrees"),
        (f"{TRIANGLE}; m = on_line b c, on_pline a b c ? coll m b c", "clause 2: `m = on_line b c, on_pline a b c` cannot be built"),
        (f"{TRIANGLE}; m = intersection_ll a b a c ? coll m b c", "clause 2: `m = intersection_ll a b a c` cannot be built"),
        (f"{TRIANGLE}; m = on_line m b b ? coll m b c", "clause 2: `m = on_line m b b` cannot be built"),
        (f"{TRIANGLE}; m = foot m a b b ? coll m b c", "clause 2: `m = foot m a b b` cannot be built"),
        (f"{TRIANGLE}; m = midpoint b c; o = circle b c m ? coll o b c", "clause 3: `o = circle b c m` cannot be built"),
        (TRIANGLE, "there is no goal"),
    ],
)  # fmt: skip
def test_a_bad_construction_is_invalid_and_its_clause_is_named(text, message, pool):
    solution = solved(text, pool)
    assert solution.status == "invalid"
    assert message in solution.message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{TRIANGLE}; m = midpoint m b z ? coll m b c", "clause 2: `m = midpoint m b z` uses `z`, which no earlier clause makes"),
        (f"{TRIANGLE}; a = midpoint b c ? coll a b c", "clause 2: `a = midpoint b c` makes `a` again"),
        (f"{TRIANGLE}; midpoint b c ? coll a b c", "should read `NEW POINTS = CONSTRUCTION ARGUMENTS`"),
        ("a@1 b = segment ? coll a b a", "write coordinates as in `a@0.5_-1.2`"),
        (f"{TRIANGLE} ? cogn a b a c", "is of no known kind; did you mean `cong`?"),
        (f"{TRIANGLE} ? cong a b a", "needs 4 points, and has 3"),
        (f"{TRIANGLE} ? perp a a b c", "has no segment from `a` to itself"),
        ("; ".join(f"p{n} = free" for n in range(41)), "clause 41: `p40 = free` passes the limit of 40 points"),
    ],
)  # fmt: skip
def test_malformed_text_is_refused(text, message):
    with pytest.raises(hgrdsl.ProblemError) as caught:
        hgrdsl.read_problem({"constructions": text})
    assert message in str(caught.value)


def test_a_text_file_holds_named_problems_and_a_bad_one_costs_no_other(hgrc, tmp_path):
    lines = ["one", MEDIAN, "", "lost", "two", f"{TRIANGLE} ? what", MEDIAN]
    (path := tmp_path / "set.txt").write_text("\r\n".join(lines), encoding="utf-8-sig")
    found = results(hgrc("solve", "--format", "json", path))
    assert [(each["id"], each["status"]) for each in found] == [
        ("one", "solved"),
        ("lost", "invalid"),
        ("two", "invalid"),
        ("7", "solved"),
    ]
    assert "set.txt:6: the goal `what`" in found[2]["message"]


def test_eval_scores_a_text_file(hgrc, tmp_path):
    (path := tmp_path / "set.txt").write_text(f"true\n{MEDIAN}\nfalse\n{TRIANGLE} ? cong a b a c\n")
    [summary] = results(hgrc("eval", "--format", "json", path))
    assert (summary["problems"], summary["strict"], summary["statuses"]["stuck"]) == (2, 50, 1)


def test_a_user_may_define_a_construction(tmp_path):
    (path := tmp_path / "own.hgm").write_text(
        'define ag_third(X, A, B) "{X} trisects {A}{B}" {\n'
        "  between(A, X, B); length(X, B) = 2 * length(A, X)\n}\n"
    )
    text = f"{TRIANGLE}; x = third a b; y = third a c ? para x y b c"
    assert solved(text, hgrdsl.load_theorems(path)).status == "solved"
