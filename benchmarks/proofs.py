"""Counts the proofs of a split that could not be pruned, were lost, or do not replay.

python benchmarks/proofs.py SPLIT [RESULTS.jsonl]

With RESULTS, as `hgrc eval --output` of any release writes them, those proofs are replayed instead.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

import hgrdsl
from hgrdsl.readers.geometry3k.folders import problem_folders


def main(split, results=None):
    pool, found = hgrdsl.load_theorems(), defaultdict(list)
    lines = results.read_text().splitlines() if results else ()
    saved = {result["id"]: result for result in map(json.loads, lines)}
    for folder in problem_folders(split):
        problem, proof = hgrdsl.read_problem(folder), saved.get(folder.name)
        if not results:
            solution = hgrdsl.solve(problem, pool)
            proof = solution.to_dict()
            if solution.working and not solution.working.pruned:
                found["the whole run is shown"].append(folder.name)
            if "did not pass the replay" in (solution.message or ""):
                found["the answer is lost"].append(folder.name)
        if proof and proof["status"] == "solved":
            found["solved"].append(folder.name)
            try:
                hgrdsl.replay(problem, proof, pool)
            except hgrdsl.ReplayError as error:
                found["does not replay"].append(f"{folder.name} ({error})")
    print(f"solved: {len(found['solved'])}")
    for what in ("the whole run is shown", "the answer is lost", "does not replay"):
        print(f"{what}: {len(found[what])}", *found[what], sep="\n  ")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
