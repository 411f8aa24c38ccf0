"""What 1,000 more theorems cost, when they never match.

python benchmarks/idle_theorems.py SPLIT
"""

import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import hgrdsl
from hgrdsl.readers.geometry3k.folders import problem_folders

COUNT, PROBLEMS, ROUNDS = 1000, 100, 5
PREMISES = {
    "a relation that has no fact": "pattern { centroid(G, A, B, C) } constraints { AB = N * BC }",
    "a value that no measure has": "pattern { triangle(A, B, C) } constraints { AB = N }",
    "a ratio that no triangle has": "pattern { triangle(A, B, C) } constraints { AB = N * BC }",
}


def pool_with(premises):
    premises = premises.replace("AB", "length(A, B)").replace("BC", "length(B, C)")
    theorems = (
        f"theorem idle_{n} {{ {premises.replace('N', f'{n + 2}.0137')}\n"
        "equations { length(A, C) < length(A, B) + length(B, C) } }\n"
        for n in range(COUNT)
    )
    with TemporaryDirectory() as folder:
        (path := Path(folder, "idle.hgm")).write_text("".join(theorems))
        return hgrdsl.load_theorems(path)


def timed(problem, pool):
    start = time.perf_counter()
    hgrdsl.solve(problem, pool, timeout=2)
    return time.perf_counter() - start


def main(split):
    problems = [*map(hgrdsl.read_problem, problem_folders(Path(split))[:PROBLEMS])]
    bundled = hgrdsl.load_theorems()
    for name, premises in PREMISES.items():
        pools = bundled, pool_with(premises)
        # The pools take turns at each problem, since the machine's speed drifts.
        rounds = [[[timed(p, pool) for pool in pools] for _ in range(ROUNDS)] for p in problems]
        best = [map(min, zip(*own, strict=True)) for own in rounds]
        without, with_them = map(median, zip(*best, strict=True))
        print(f"{name}: median {1e3 * with_them:.1f} ms, {with_them / without - 1:+.0%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
