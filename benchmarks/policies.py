"""Compares the policies on a split, in one run.

    python benchmarks/policies.py SPLIT

Effort is a mean over the problems that every policy solves. Time is over all problems.
"""

import sys
from pathlib import Path
from random import Random
from statistics import fmean, median

import torch

import hgrdsl
from hgrdsl.dqn.agent import Agent
from hgrdsl.dqn.network import QNetwork
from hgrdsl.evaluation.dataset import read_split
from hgrdsl.evaluation.scoring import mark


class RandomPolicy:
    def __init__(self, random):
        self.random = random

    def rank(self, situation):
        return self.random.sample(situation.theorems, len(situation.theorems))


def baselines():
    torch.set_num_threads(1)
    torch.manual_seed(0)
    return {
        "heuristic": hgrdsl.HeuristicPolicy(),
        "random": RandomPolicy(Random(0)),
        "untrained": Agent(QNetwork()),
    }


def compare(policies, questions, pool):
    runs = [
        {name: hgrdsl.solve(problem, pool, policy) for name, policy in policies.items()}
        for problem in map(hgrdsl.read_problem, questions)
    ]
    shared = [run for run in runs if all(s.status == "solved" for s in run.values())]
    print(f"{len(runs)} problems, of which all solve {len(shared)}")
    print(f"{'':14}strict   wrong   tried  applications  median ms  mean ms")
    for name in policies:
        marks = [mark(r[name].value, q) for r, q in zip(runs, questions.values(), strict=True)]
        times = [1000 * run[name].seconds for run in runs]
        print(
            f"{name:14}{fmean(m.strict for m in marks):6.1%}{fmean(m.wrong for m in marks):8.1%}"
            f"{fmean(run[name].tried for run in shared):8.1f}"
            f"{fmean(run[name].applications for run in shared):14.2f}"
            f"{median(times):11.1f}{fmean(times):9.1f}"
        )


if __name__ == "__main__":
    policies = {"dqn": hgrdsl.DqnPolicy(), **baselines()}
    compare(policies, read_split(Path(sys.argv[1])), hgrdsl.load_theorems())
