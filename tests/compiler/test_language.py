"""What each part of the language means."""

import pytest
from helpers import library_of, matches_of, problem_of, solve_text

import hgrdsl
from hgrdsl.compiler.lowering.symmetry import find_symmetry

NOTHING = "equations { 1 = 1 }"
SQUARE = (
    "given { polygon(P, Q, R, S) %s } figure { P = (0, 0); Q = (4, 0); R = (4, 4); S = (0, 4) }"
)


def test_a_segment_is_any_two_points_of_a_line():
    found = matches_of(f"pattern {{ segment(A, B) }} {NOTHING}", "given { between(P, Q, R) }")
    assert found == ["PQ", "PR", "QR"]


def test_lines_merge_and_only_entailed_orders_match():
    body = f"pattern {{ between(A, M, B) }} {NOTHING}"
    chained = matches_of(body, "given { between(P, Q, R); between(Q, R, S) }")
    assert chained == ["PQR", "PQS", "PRS", "QRS"]
    assert matches_of(body, "given { between(P, Q, S); between(P, R, S) }") == ["PQS", "PRS"]


def test_the_drawing_orders_what_the_givens_leave_open():
    problem = """given { between(P, Q, S); between(P, R, S) }
                 figure { P = (0, 0); R = (1, 0); Q = (2, 0); S = (3, 0) }"""
    assert "PRQ" in matches_of(f"pattern {{ between(A, M, B) }} {NOTHING}", problem)


def test_a_triangle_is_any_cycle_with_no_straight_corner():
    problem = "given { triangle(P, Q, R); between(Q, S, R); segment(P, S) }"
    assert matches_of(f"pattern {{ triangle(A, B, C) }} {NOTHING}", problem) == [
        "PQR",
        "PQS",
        "PRS",
    ]
    assert matches_of(f"pattern {{ polygon(A, B, C, D) }} {NOTHING}", problem) == []


def test_a_crossed_cycle_is_no_polygon_but_a_concave_one_is():
    body = f"pattern {{ polygon(A, B, C, D) }} {NOTHING}"
    assert matches_of(body, SQUARE % "; segment(P, R); segment(Q, S)") == ["PQRS"]
    assert matches_of(body, "given { polygon(P, Q, R, S); segment(P, R); segment(Q, S) }") == [
        "PQRS"
    ]
    dart = """given { segment(P, Q); segment(Q, R); segment(R, S); segment(S, P) }
              figure { P = (0, 0); Q = (4, 2); R = (0, 4); S = (1, 2) }"""
    assert matches_of(body, dart) == ["PQRS"]


def test_parallel_speaks_of_whole_lines():
    problem = "given { parallel(segment(P, Q), segment(S, T)); between(P, Q, R) }"
    body = f"pattern {{ parallel(segment(A, B), segment(C, D)) }} {NOTHING}"
    assert matches_of(body, problem) == ["PQST", "PRST", "QRST"]


def test_names_differ_unless_they_may_coincide():
    pattern = "pattern { triangle(A, B, C); triangle(D, E, F) %s } " + NOTHING
    assert matches_of(pattern % "", SQUARE % "; segment(P, R)") == []
    shared = matches_of(pattern % "; A, B, C may be D, E, F", SQUARE % "; segment(P, R)")
    assert shared == ["PQRPQR", "PQRPRS", "PRSPRS"]


def test_not_only_suppresses():
    body = f"pattern {{ on(A, w); on(B, w); not segment(A, B) }} {NOTHING}"
    problem = "given { on(P, c); on(Q, c); on(R, c); segment(P, Q) }"
    assert matches_of(body, problem) == ["PcR", "QcR"]


@pytest.mark.parametrize(
    ("constraint", "givens", "holds"),
    [
        ("length(A, B) = length(B, C)", "length(P, Q) = x + 1; length(Q, R) = 1 + x", True),
        ("length(A, B) = length(B, C)", "length(P, Q) = x; length(Q, R) = y", False),
        ("angle(A, B, C) > 90", "angle(P, Q, R) = 100", True),
        ("angle(A, B, C) > 90", "angle(P, Q, R) = 90", False),
        ("angle(A, B, C) >= 90", "angle(P, Q, R) = 90", True),
        ("angle(A, B, C) > 90", "angle(P, Q, R) > 120", True),
        ("length(A, B) < length(B, C)", "length(Q, R) = length(P, Q) + length(P, R)", True),
        ("angle(A, B, C) = 30 or angle(A, B, C) = 45", "angle(P, Q, R) = 45", True),
        ("length(A, B)^2 = 4 * length(B, C)^2", "length(P, Q) = 2 * length(Q, R)", True),
        (
            "length(A, C)^2 = length(A, B)^2 + length(B, C)^2",
            "length(P, R)^2 - length(P, Q)^2 = length(Q, R)^2",
            True,
        ),
    ],
)
def test_a_constraint_holds_when_it_is_entailed(constraint, givens, holds):
    body = f"pattern {{ segment(A, B); segment(B, C) }} constraints {{ {constraint} }} {NOTHING}"
    assert bool(matches_of(body, f"given {{ segment(P, Q); segment(Q, R); {givens} }}")) == holds


@pytest.mark.parametrize(
    ("test", "r", "fires"),
    [
        ("angle(A, B, C) < 90", "(3, 3)", True),
        ("angle(A, B, C) < 90", "(0.05, 3)", False),
        ("angle(A, B, C) > 90", "(0.05, 3)", False),
        ("not angle(A, B, C) > 90", "(0.05, 3)", False),
        ("angle(A, B, C) ~= 90", "(0.2, 3)", True),
        ("angle(A, B, C) ~= 90", "(0.4, 3)", False),
        ("length(A, B) ~= length(B, C)", "(0, 3.7)", True),
        ("length(A, B) ~= length(B, C)", "(0, 3.5)", False),
        ("angle(A, B, C) < 90", None, False),
        ("not angle(A, B, C) < 90", None, False),
    ],
)
def test_only_a_true_visual_test_fires(test, r, fires):
    body = f"pattern {{ segment(A, B); segment(B, C) }} visual {{ {test} }} {NOTHING}"
    figure = "P = (4, 0); Q = (0, 0)" + (f"; R = {r}" if r else "")
    problem = f"given {{ segment(P, Q); segment(Q, R) }} figure {{ {figure} }}"
    assert bool(matches_of(body, problem)) == fires


@pytest.mark.parametrize(
    ("name", "order"),
    [
        ("triangle_angle_sum", 6),
        ("pythagoras", 2),
        ("right_triangle_ratios", 1),
        ("alternate_angles", 2),
        ("parallelogram_sides", 8),
        ("intersecting_chords", 8),
        ("congruent_by_sss", 12),
        ("similar_by_sas", 4),
    ],
)
def test_symmetries_take_in_the_whole_theorem(library, name, order):
    assert len(find_symmetry(library.theorems[name], library.pool.definitions).renamings) == order


def test_a_lopsided_conclusion_loses_no_instance():
    body = "pattern { triangle(A, B, C) } equations { length(A, B) < length(A, C) + length(B, C) }"
    assert len(matches_of(body, "given { triangle(P, Q, R) }")) == 3


def test_a_polygon_of_any_size_matches_once_unless_direction_matters():
    problem = "given { polygon(P, Q, R, S, T); point(X) }"
    even = "pattern { polygon(p) } equations { perimeter(p) = sum(length(A, B) for A, B in p) }"
    assert matches_of(even, problem) == ["PQRST"]
    handed = "pattern { polygon(p) } equations { length(A, B) < 2 * length(B, C) for A, B, C in p }"
    assert matches_of(handed, problem) == ["PQRST", "PTSRQ"]


@pytest.mark.parametrize("size", [3, 7, 20])
def test_one_theorem_covers_every_size(pool, size):
    corners = ", ".join(f"V{i}" for i in range(size))
    problem = f"given {{ regular(polygon({corners})) }} find angle(V0, V1, V2)"
    assert solve_text(problem, pool).value == pytest.approx(180 - 360 / size)


DEFINED = """
define third(M, A, B) "{M} trisects {A}{B}" { between(A, M, B); length(M, B) = 2 * length(A, M) }
theorem whole { pattern { third(M, A, B) } equations { length(A, B) = 3 * length(A, M) } }
"""


def test_a_definition_reads_both_ways():
    pool = library_of(DEFINED).pool
    stated = "given { third(Q, P, R); length(P, Q) = 2 } find length(Q, R)"
    assert solve_text(stated, pool).value == 4
    met = "given { between(P, Q, R); length(P, Q) = 2; length(Q, R) = 4 } find length(P, R)"
    steps = solve_text(met, pool).steps
    assert [step.relation for step in steps] == ["Q trisects PR", "Whole: Q, P, R"]


def test_an_expansion_can_merge_lines():
    pool = library_of(
        """theorem straight {
             pattern { segment(A, M); segment(M, B) }
             constraints { length(A, M) + length(M, B) = length(A, B) }
             expansion { between(A, M, B) }
           }"""
    ).pool
    problem = """given { segment(P, Q); segment(Q, R); segment(P, X); angle(X, P, Q) = 40
                         length(P, Q) = 1; length(Q, R) = 2; length(P, R) = 3 }
                 find angle(X, P, R)"""
    solution = solve_text(problem, pool)
    assert solution.value == 40
    assert [step.theorem for step in solution.steps] == ["straight"]


def test_a_theorem_shadows_the_bundled_one(tmp_path):
    (tmp_path / "mine.hgm").write_text(
        """theorem segment_addition "Mine" {
             pattern { between(A, M, B) } equations { length(A, B) - length(A, M) = length(M, B) }
           }"""
    )
    pool = hgrdsl.load_theorems(tmp_path)
    assert [t.title for t in pool if t.name == "segment_addition"] == ["Mine"]
    assert "shadows" in pool.warnings[0]


def test_bundled_theorems_keep_their_definition_when_it_is_shadowed(tmp_path):
    (tmp_path / "mine.hgm").write_text("define rhombus(A, B) { segment(A, B); length(A, B) = 7 }")
    pool = hgrdsl.load_theorems(tmp_path)
    assert solve_text("given { rhombus(P, Q) } find length(P, Q)", pool).value == 7
    forms = ["Rhombus(A,B,C,D)", "Equals(Angle(A,B,C),70)", "Find(Angle(B,C,D))"]
    assert hgrdsl.solve(hgrdsl.read_problem({"logic_forms": forms}), pool).value == 110


def test_items_may_run_over_lines_and_use_typeset_signs(pool):
    problem = """given
    {
      triangle(A,
               B, C)
      angle(A, C, B) = 90°
      length(A, C)² = 2 ×
        8 − 7
      length(B, C) = √16
    }
    find π · length(A, B)"""
    assert solve_text(problem, pool).exact == "5*pi"


def test_a_given_may_offer_alternatives():
    [given] = problem_of("given { x = 1 or (x = 2 and (y = 3 or segment(A, B))) }; find x").givens
    assert given.statement.head == "or"
    assert given.text == "x = 1 or x = 2 and (y = 3 or segment(A, B))"
