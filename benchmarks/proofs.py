"""Replays the proofs of a data set, and then seeded tamperings with each.

python -m benchmarks.proofs PATH [RESULTS.jsonl]

PATH is a split of Geometry3K, the `problems` folder of FormalGeo7K, or a file of claims. With
RESULTS, as `hgrc eval --output` of any release writes them, those proofs are replayed instead.
"""

import json
import sys
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from random import Random

import hgrdsl
from benchmarks.tampering import tampered
from hgrdsl.readers.files import entries_in

FAULTS = (
    *("the whole run is shown", "the answer is lost", "has no certificate"),
    *("does not replay", "tamperings that pass"),
)


def findings(problem, proof, pool, name):
    """Pairs of a heading and a note."""
    yield "solved", name
    try:
        hgrdsl.replay(problem, proof, pool, timeout=60)
    except hgrdsl.ReplayError as error:
        yield "does not replay", f"{name} ({error})"
    if proof["version"] > 1:
        if any(part["certificate"] is None for part in proof["configurations"] or [proof]):
            yield "has no certificate", name
        for kind, changed in tampered(proof, Random(name)):
            yield "tamperings", name
            with suppress(hgrdsl.ReplayError):
                hgrdsl.replay(problem, changed, pool, timeout=60)
                yield "tamperings that pass", f"{name} ({kind})"


def main(path, results=None):
    pool, found = hgrdsl.load_theorems(), defaultdict(list)
    lines = results.read_text().splitlines() if results else ()
    saved = {result["id"]: result for result in map(json.loads, lines)}
    for entry in (
        e for p in (sorted(path.iterdir()) if path.is_dir() else [path]) for e in entries_in(p)
    ):
        try:
            problem = entry.read()
        except hgrdsl.HgrError:
            continue
        proof = saved.get(problem.id)
        if not results:
            solution = hgrdsl.solve(problem, pool)
            proof = solution.to_dict()
            if solution.working and not solution.working.pruned:
                found["the whole run is shown"].append(problem.id)
            if "did not pass the replay" in (solution.message or ""):
                found["the answer is lost"].append(problem.id)
        if proof and (proof["status"] == "solved" or proof.get("candidates")):
            for heading, note in findings(problem, proof, pool, problem.id):
                found[heading].append(note)
    print(f"solved: {len(found['solved'])}\ntamperings: {len(found['tamperings'])}")
    for what in FAULTS:
        print(f"{what}: {len(found[what])}", *found[what], sep="\n  ")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
