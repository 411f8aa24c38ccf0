"""Files of format 2 must open in every later version. Never write `files/format_2/` again.

They were made in `files/` by:

    hgrc build --no-bundled theorems -o format_2/own.pool.json
    hgrc solve --format json format_2/problems.jsonl > format_2/proofs.jsonl

The weights are the shipped ones, with each matrix cut down to zero and one value of either sign so
that they compress. `points.json` has the first batch that they chose.
"""

import gzip
import json
from pathlib import Path

import pytest
import torch

import hgrdsl

FILES = Path(__file__).parent / "files" / "format_2"
LIBRARY = Path(__file__).parents[2] / "theorems" / "released" / "library-2.json"
PROBLEMS, PROOFS = (
    {
        record["id"]: record
        for record in map(json.loads, (FILES / name).read_text("utf-8").splitlines())
    }
    for name in ("problems.jsonl", "proofs.jsonl")
)


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_stored_proof_replays(name, pool):
    problem, proof = hgrdsl.read_problem(PROBLEMS[name]), PROOFS[name]
    assert (proof["version"], proof["value"]) == (2, pytest.approx(PROBLEMS[name]["answer"]))
    hgrdsl.replay(problem, proof, pool, timeout=None)


def test_a_stored_pool_solves():
    pool = hgrdsl.load_pool(FILES / "own.pool.json")
    assert hgrdsl.solve(hgrdsl.read_problem(FILES.parent / "own" / "fence.hgp"), pool).value == 15


def first_batch(weights):
    class Watching(hgrdsl.DqnPolicy):
        def construct(self, offer):
            batches.append(super().construct(offer))
            return batches[-1]

    batches, problem = [], hgrdsl.read_problem(PROBLEMS["added_point"])
    assert (
        hgrdsl.solve(problem, hgrdsl.load_pool(LIBRARY), Watching(weights), None).status == "solved"
    )
    return sorted([each.theorem.name, *each.points.values()] for each in batches[0])


def test_stored_weights_choose_the_points_that_they_did(tmp_path):
    torch.set_num_threads(1)
    (weights := tmp_path / "w").write_bytes(
        gzip.decompress((FILES / "own.safetensors.gz").read_bytes())
    )
    assert first_batch(weights) == json.loads((FILES / "points.json").read_text("utf-8"))
