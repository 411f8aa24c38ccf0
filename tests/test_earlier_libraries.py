from dataclasses import replace

import pytest
from helpers import problem_of

import hgrdsl

RHOMBUS = problem_of("given { rhombus(A, B, C, D); angle(A, B, C) = 70 } find angle(B, C, D)")


def reworded(pool):
    return replace(pool, theorems=tuple(replace(t, title="Another title") for t in pool))


def emptied(pool):
    return replace(pool, theorems=())


@pytest.mark.parametrize("later", [reworded, emptied])
def test_a_proof_replays_however_the_library_has_changed(pool, later):
    proof = hgrdsl.solve(RHOMBUS, pool).to_dict()
    hgrdsl.replay(RHOMBUS, proof, later(pool))
    with pytest.raises(hgrdsl.ReplayError, match="the steps give 110"):
        hgrdsl.replay(RHOMBUS, proof | {"value": 70, "exact": "70"}, later(pool))


def test_a_pool_without_the_bundled_library_gets_no_earlier_one(pool):
    with pytest.raises(hgrdsl.ReplayError):
        hgrdsl.replay(
            RHOMBUS, hgrdsl.solve(RHOMBUS, pool), replace(emptied(pool), has_bundled=False)
        )


def test_an_earlier_library_keeps_off_a_definition_that_the_user_shadows(pool, tmp_path):
    (tmp_path / "own.hgm").write_text("define rhombus(A, B, C, D) { polygon(A, B, C, D) }")
    own = hgrdsl.load_theorems(tmp_path)
    with pytest.raises(hgrdsl.ReplayError):
        hgrdsl.replay(RHOMBUS, hgrdsl.solve(RHOMBUS, pool), own)
    forms = ["Rhombus(A, B, C, D)", "Equals(Angle(A, B, C), 70)", "Find(MeasureOf(Angle(B, C, D)))"]
    formal = hgrdsl.read_problem({"logic_forms": forms})
    hgrdsl.replay(formal, hgrdsl.solve(formal, own), emptied(own))
