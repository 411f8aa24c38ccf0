"""Compares the policies on hard problems that the shipped weights were not trained on.

    python benchmarks/hard_problems.py PROVERS [SECONDS]
    python benchmarks/hard_problems.py PROVERS --training FILE

PROVERS is the folder of `textbook.txt` and `olympiad.txt`. Every third problem of each is held
back, as some contest problems are. The second command writes the others to FILE, to train on.
"""

import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import product
from pathlib import Path

import hgrdsl
from hgrdsl import api
from hgrdsl.readers.files import entries_in
from hgrdsl.runtime.search.solver import Settings

CONTEST = Path(__file__).with_name("contest") / "held_back.jsonl"
FILES = ("textbook", "olympiad")
POLICIES = ("heuristic", "dqn")
SEEDS = range(3)
APPLICATIONS = 15


def provers(folder, name, held_back):
    entries = enumerate(entries_in(Path(folder, f"{name}.txt")), 1)
    return [entry for number, entry in entries if (number % 3 == 0) == held_back]


@cache
def tools():
    import torch

    torch.set_num_threads(1)
    return hgrdsl.load_theorems(), {name: api.policy_of(name) for name in POLICIES}


def verdicts(entry, seed, seconds):
    """For each policy and limit, whether it is solved. The policies take turns at each problem."""
    (pool, policies), problem, found = tools(), entry.read(), {}
    for name, policy in policies.items():
        counted, timed = (
            api.solution_for(problem, pool, Settings(policy, seconds, max_steps=steps, seed=seed))
            for steps in (APPLICATIONS, None)
        )
        found[f"{APPLICATIONS} applications", name] = counted.status == "solved"
        for limit in (seconds / 10, seconds):
            found[f"{limit:g} s", name] = timed.status == "solved" and timed.seconds <= limit
    return found


def main(folder, seconds=10):
    sets = {name: provers(folder, name, held_back=True) for name in FILES}
    sets["contest"] = list(entries_in(CONTEST))
    counts = defaultdict(lambda: defaultdict(lambda: [0 for _ in SEEDS]))
    with ProcessPoolExecutor(2) as workers:
        jobs = [
            (name, seed, workers.submit(verdicts, entry, seed, float(seconds)))
            for seed, name in product(SEEDS, sets)
            for entry in sets[name]
        ]
        for name, seed, job in jobs:
            for (row, is_solved), column in product(job.result().items(), (name, "all")):
                counts[row][column][seed] += is_solved
    sizes = {name: len(own) for name, own in sets.items()} | {"all": sum(map(len, sets.values()))}
    print(f"{'solved, for each seed':28}" + "".join(f"{f'{n} ({sizes[n]})':18}" for n in sizes))
    for (limit, policy), row in sorted(counts.items()):
        cells = (" ".join(map(str, row[name])) for name in sizes)
        print(f"{limit:17}{policy:11}" + "".join(f"{cell:18}" for cell in cells))


if __name__ == "__main__":
    match sys.argv[1:]:
        case [folder, "--training", file]:
            entries = (entry for name in FILES for entry in provers(folder, name, held_back=False))
            Path(file).write_text("".join(f"{e.id}\n{e.content.line}\n" for e in entries), "utf-8")
        case [folder, *rest]:
            main(folder, *rest)
        case _:
            sys.exit(__doc__)
