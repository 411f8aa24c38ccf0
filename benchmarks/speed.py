"""Times the library on a Geometry3K split, and `hgrc solve` as a whole process.

    python benchmarks/speed.py SPLIT [COMMIT]

With COMMIT, that version is timed too, in turns with this one, and the best round of each is told.
"""

import json
import math
import os
import resource
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
EXAMPLE = ROOT / "examples" / "ladder.hgp"
ROUNDS, STARTS = 3, 9


def time_split(split):
    import hgrdsl

    pool, seconds, statuses = hgrdsl.load_theorems(), [], Counter()
    for file in sorted(split.glob("*/logic_form.json")):
        start = time.perf_counter()
        statuses[hgrdsl.solve(hgrdsl.read_problem(file.parent), pool).status.value] += 1
        seconds.append(time.perf_counter() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {
        "solved": statuses["solved"],
        "median ms": 1e3 * median(seconds),
        "mean ms": 1e3 * fmean(seconds),
        "99th percentile ms": 1e3 * sorted(seconds)[math.ceil(0.99 * len(seconds)) - 1],
        "peak MB": peak / (1e6 if sys.platform == "darwin" else 1e3),
    }


def run(tree, cache, *arguments):
    environment = os.environ | {"PYTHONPATH": str(tree), "HGRDSL_CACHE": cache}
    start, command = time.perf_counter(), [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, cwd=tree, env=environment, check=True, capture_output=True)
    return done.stdout, 1e3 * (time.perf_counter() - start)


def one_round(tree, split):
    run(tree, "", "-m", "compileall", "-q", "hgrdsl", "compiler", "runtime")
    with TemporaryDirectory() as cache:
        cold, *warm = (run(tree, cache, "-m", "hgrdsl", "solve", EXAMPLE)[1] for _ in range(STARTS))
        figures = json.loads(run(tree, cache, Path(__file__).resolve(), "--here", split)[0])
    return figures | {"process ms": median(warm), "process, cold cache ms": cold}


def main(split, commit=None):
    with TemporaryDirectory() as folder:
        trees = {"this": ROOT}
        if commit:
            archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
            subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
            trees[commit] = Path(folder)
        rounds = [
            {name: one_round(tree, Path(split).resolve()) for name, tree in trees.items()}
            for _ in range(ROUNDS)
        ]
    print(f"{'':24}" + "".join(f"{name:>10}" for name in trees))
    for measure in rounds[0]["this"]:
        best = (min(each[name][measure] for each in rounds) for name in trees)
        print(f"{measure:24}" + "".join(f"{value:10.1f}" for value in best))


if __name__ == "__main__":
    if sys.argv[1] == "--here":
        print(json.dumps(time_split(Path(sys.argv[2]))))
    else:
        main(*sys.argv[1:])
