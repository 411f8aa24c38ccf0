"""Files that release 0.1.0 read or wrote must open in every later version.

Never write anything in `files/` again with a later version. They were made in that folder by:

    hgrc build --no-bundled theorems -o own.pool.json
    hgrc solve --format json --verify (each text of problems.toml) > problems.proofs.jsonl
    hgrc solve --format json school.jsonl > school.proofs.jsonl
    hgrc solve --format json texts.jsonl > texts.proofs.jsonl
    hgrc solve --format json --pool own.pool.json own/* > own.proofs.jsonl
    hgrc solve --format json --theorems theorems own/* > mixed.proofs.jsonl
    hgrc train own/* --pool own.pool.json --pretraining-steps 30 --episodes 6

So that the weights compress, each matrix was then cut down to zero and one value of either sign.
Those that carry the observation were scaled up, so that a change to it changes the order.
`own.rankings.jsonl` holds the orders that the release gave with the weights as they are stored.
"""

import gzip
import json
import math
import tomllib
from pathlib import Path

import pytest
import torch

import hgrdsl

FILES = Path(__file__).parent / "files"
OWN_POOL = FILES / "own.pool.json"
OWN_ANSWERS = {
    "claim": None,
    "corner": 95,
    "third_angle": 66,
    "half_square": 5 * math.sqrt(2),
    "slope": math.degrees(math.asin(0.6)),
    "wheel": 49 * math.pi,
    "model": 27,
    "zed": 41,
    "fence": 15,
    "gable": 120,
    "graze": 41,
    "ramp": 12 * math.sin(math.radians(37)),
    "slice": 30 * math.pi,
}


def records(name):
    return [json.loads(line) for line in (FILES / name).read_text("utf-8").splitlines()]


def by_id(name):
    return {record["id"]: record for record in records(name)}


WRITTEN = tomllib.loads((FILES / "problems.toml").read_text("utf-8"))
WRITTEN_PROOFS = by_id("problems.proofs.jsonl")
SCHOOL = by_id("school.jsonl")


def written_problem(name, folder):
    path = folder / f"{name}.hgp"
    path.write_text(WRITTEN[name]["text"], "utf-8")
    return hgrdsl.read_problem(path)


def own_problem(name):
    drills = by_id("own/drills.jsonl")
    return hgrdsl.read_problem(drills.get(name) or next((FILES / "own").glob(f"{name}.*")))


def assert_still_holds(problem, proof, pool, answer):
    assert (proof["status"], proof["version"]) == ("solved", 1)
    assert proof["value"] == pytest.approx(answer)
    hgrdsl.replay(problem, proof, pool, timeout=None)

    today = hgrdsl.solve(problem, pool, timeout=60)
    assert (today.id, today.status) == (proof["id"], "solved")
    assert today.value == pytest.approx(answer)


@pytest.fixture(scope="module")
def pools():
    return {
        "compiled": hgrdsl.load_pool(OWN_POOL),
        "sources": hgrdsl.load_theorems(FILES / "theorems", bundled=False),
        "mixed": hgrdsl.load_theorems(FILES / "theorems"),
    }


@pytest.fixture(scope="module")
def weights(tmp_path_factory):
    torch.set_num_threads(1)
    path = tmp_path_factory.mktemp("weights") / "own.safetensors"
    path.write_bytes(gzip.decompress((FILES / "own.safetensors.gz").read_bytes()))
    return path


@pytest.mark.parametrize("name", WRITTEN)
def test_proof_of_a_problem_in_the_rule_language(name, pool, tmp_path):
    problem = written_problem(name, tmp_path)
    assert_still_holds(problem, WRITTEN_PROOFS[name], pool, WRITTEN[name].get("answer"))


@pytest.mark.parametrize("name", SCHOOL)
def test_proof_of_a_json_problem(name, pool):
    problem, proof = hgrdsl.read_problem(SCHOOL[name]), by_id("school.proofs.jsonl")[name]
    assert_still_holds(problem, proof, pool, SCHOOL[name].get("answer"))


@pytest.mark.parametrize("name", OWN_ANSWERS)
@pytest.mark.parametrize("kind", ["compiled", "sources", "mixed"])
def test_proof_with_a_users_theorems(name, kind, pools):
    proof = by_id("mixed.proofs.jsonl" if kind == "mixed" else "own.proofs.jsonl")[name]
    assert_still_holds(own_problem(name), proof, pools[kind], OWN_ANSWERS[name])


@pytest.mark.parametrize("name", by_id("texts.jsonl"))
def test_proof_of_a_text(name, pool):
    text, proof = by_id("texts.jsonl")[name], by_id("texts.proofs.jsonl")[name]
    problem = hgrdsl.read_problem(text)
    if name == "misread":
        with pytest.raises(hgrdsl.ReplayError, match="misreading"):
            hgrdsl.replay(problem, proof, pool)
        return
    assert_still_holds(problem, proof, pool, text["answer"])
    with pytest.raises(hgrdsl.ReplayError):
        hgrdsl.replay(problem, proof | {"value": 1.0, "exact": "1"}, pool)


def test_a_stored_batch_replays_by_the_command(hgrc):
    result = hgrc("replay", FILES / "school.jsonl", FILES / "school.proofs.jsonl")
    assert result.exit_code == 0
    assert result.stdout.count("holds") >= len(SCHOOL)


def test_a_stored_proof_is_still_checked(pool):
    proof = by_id("school.proofs.jsonl")["outside_angle"]
    problem = hgrdsl.read_problem(SCHOOL["outside_angle"])
    for forged in ({"value": 22.0, "exact": "22"}, {"steps": proof["steps"][1:]}):
        with pytest.raises(hgrdsl.ReplayError):
            hgrdsl.replay(problem, proof | forged, pool)


def test_the_users_theorems_pass_their_check(hgrc):
    result = hgrc("check", "--no-bundled", "--no-search", "--format", "json", FILES / "theorems")
    assert result.exit_code == 0, result.stdout


def test_the_compiled_pool_has_the_theorems_of_its_sources(pools):
    def described(pool):
        return {(t.name, t.title, t.cost, t.proving) for t in pool if t.name.startswith("own_")}

    assert described(pools["compiled"]) == described(pools["sources"])
    assert ("own_axis", "Draw the axis", 9, True) in described(pools["compiled"])


@pytest.mark.parametrize("kind", ["compiled", "sources"])
@pytest.mark.parametrize(
    ("theorem", "givens", "claim"),
    [
        ("own_half_square", "angle(A, C, B) = 90; length(C, A) = length(C, B) = 3", "length(A, B) = 3 * sqrt(2)"),
        ("own_ramp", "angle(A, C, B) = 90; angle(B, A, C) = 37; length(A, B) = 2", "length(A, C) = 2 * cos(37)"),
        ("own_doubled_cube", "between(A, M, B); length(A, B)^3 = 2 * length(A, M)^3; length(A, M) = 5", "length(A, B) = 5 * 2^(1/3)"),
        ("own_wide_apex", "length(A, B) = length(A, C); angle(B, A, C) = 100", "angle(A, B, C) = angle(A, C, B)"),
        ("own_acute_double", "angle(A, C, B) = 90; length(A, B) = 8; length(B, C) = 4", "angle(B, A, C) = 30"),
        ("own_square_to_both", "parallel(segment(A, B), segment(D, E)); perpendicular(segment(D, E), segment(E, F))", "perpendicular(segment(A, B), segment(E, F))"),
        ("own_fence", "length(A, B) = 4; length(B, C) = 2; length(C, A) = 3", "perimeter(triangle(A, B, C)) = 9"),
        ("own_mirror", "congruent(triangle(A, B, C), triangle(A, D, C))", "angle(A, B, C) = angle(A, D, C)"),
        ("own_rest_of_turn", "angle(A, B, C) = 60", "reflex(A, B, C) = 300"),
        ("own_rim_angle", "on(A, w); on(B, w); on(C, w); angle(B, A, C) = 30", "measure(arc(B, A, C, w)) = 300"),
    ],
)  # fmt: skip
def test_theorems_that_no_stored_proof_uses_still_fire(theorem, givens, claim, kind, pools):
    positions = {"A": (0, 0), "B": (6.93, 4), "C": (6.93, 0)}
    drawn = positions if theorem == "own_acute_double" else None
    problem = hgrdsl.make_problem(["triangle(A, B, C)", givens], prove=claim, positions=drawn)
    session = hgrdsl.Session(problem, pools[kind])
    assert session.matches(theorem)
    session.apply(theorem)
    assert session.entails(claim)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_in_other_encodings(encoding, pools, tmp_path):
    path = tmp_path / "ramp.hgp"
    path.write_text((FILES / "own/ramp.hgp").read_text("utf-8"), encoding, newline="\r\n")
    solution = hgrdsl.solve(hgrdsl.read_problem(path), pools["compiled"])
    assert solution.value == pytest.approx(OWN_ANSWERS["ramp"])


@pytest.mark.parametrize("stored", records("own.rankings.jsonl"), ids=lambda r: r["problem"])
def test_stored_weights_rank_as_they_did(stored, pools, weights, tmp_path):
    policy, orders = hgrdsl.DqnPolicy(weights), []

    class Watching:
        def rank(self, situation):
            ranked = list(policy.rank(situation))
            orders.append([theorem.name for theorem in ranked])
            return ranked

    name = stored["problem"]
    problem = written_problem(name, tmp_path) if name in WRITTEN else own_problem(name)
    session = hgrdsl.Session(problem, pools["compiled"], timeout=None)
    for theorem in stored["applied"]:
        assert session.apply(theorem)
    session.run(Watching(), max_steps=1)

    # Which theorems are offered is the solver's affair. Their order is that of the weights.
    shared = [name for name in stored["order"] if name in orders[0]]
    assert len(shared) > len(stored["order"]) / 2
    assert [name for name in orders[0] if name in shared] == shared


def test_stored_weights_solve(hgrc, weights):
    options = ["--pool", OWN_POOL, "--policy", "dqn", "--weights", weights, "--timeout", 60]
    result = hgrc("solve", "--format", "json", *options, *sorted((FILES / "own").glob("*.*")))
    assert result.exit_code == 0
    values = {found["id"]: found["value"] for found in map(json.loads, result.stdout.splitlines())}
    assert values == pytest.approx(OWN_ANSWERS)
