"""Trains without a family of theorems, adds them back, and measures on the problems that need them.

python benchmarks/new_theorems.py TRAIN VAL CHECKPOINT [FILE.hgm ...]
"""

import sys
from dataclasses import replace
from pathlib import Path

from policies import baselines, compare

import hgrdsl
from hgrdsl.compiler.loading import sound_library
from hgrdsl.dqn.agent import Agent
from hgrdsl.dqn.training import Plan, Training
from hgrdsl.evaluation.dataset import read_split
from hgrdsl.readers.geometry3k.folders import problem_folders

SHORT_PLAN = Plan(seed=0, pretraining_steps=2000, episodes=750, alpha=0.8, sigma=10)


def main(train, val, checkpoint, *files):
    library, others = sound_library([], bundled=True), baselines()
    files, pool = files or ("tangents.hgm", "chords.hgm"), library.pool
    family = {n for n, t in library.theorems.items() if Path(t.at.source.name).name in files}
    without = replace(pool, theorems=tuple(t for t in pool if t.name not in family))
    problems = list(map(hgrdsl.read_problem, problem_folders(Path(train))))
    network = Training([problems], without, SHORT_PLAN, print).run(Path(checkpoint))

    def needs_the_family(folder):
        steps = hgrdsl.solve(hgrdsl.read_problem(folder), pool).steps
        return any(step.theorem in family for step in steps)

    questions = {f: q for f, q in read_split(Path(val)).items() if needs_the_family(f)}
    print(f"{len(family)} theorems of {', '.join(files)} were held out")
    compare({"held out": Agent(network), "dqn": hgrdsl.DqnPolicy(), **others}, questions, pool)


if __name__ == "__main__":
    main(*sys.argv[1:])
