"""Times the library on a Geometry3K split, and `hgrc solve` as a whole process.

python benchmarks/speed.py SPLIT
"""

import math
import resource
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import fmean, median

import hgrdsl
from hgrdsl.readers.geometry3k.folders import problem_folders

EXAMPLE = Path(__file__).parent.parent / "examples" / "ladder.hgp"
STARTS = 9


def time_split(split: Path) -> None:
    pool, seconds, statuses = hgrdsl.load_theorems(), [], Counter[str]()
    for folder in problem_folders(split):
        start = time.perf_counter()
        statuses[hgrdsl.solve(hgrdsl.read_problem(folder), pool).status.value] += 1
        seconds.append(time.perf_counter() - start)
    tail = sorted(seconds)[math.ceil(0.99 * len(seconds)) - 1]
    print(f"{len(seconds)} problems: {dict(statuses)}")
    print(f"median {1e3 * median(seconds):.1f} ms, mean {1e3 * fmean(seconds):.1f} ms")
    print(f"99th percentile {1e3 * tail:.0f} ms, slowest {1e3 * max(seconds):.0f} ms")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"peak memory {peak / (1e6 if sys.platform == 'darwin' else 1e3):.0f} MB")


def time_start() -> None:
    """The first run fills the cache, and the median discards it."""
    seconds = []
    for _ in range(STARTS):
        start = time.perf_counter()
        command = [sys.executable, "-m", "hgrdsl", "solve", str(EXAMPLE)]
        subprocess.run(command, check=True, capture_output=True)
        seconds.append(time.perf_counter() - start)
    print(f"hgrc solve {EXAMPLE.name}: {median(seconds):.2f} s")


if __name__ == "__main__":
    time_start()
    time_split(Path(sys.argv[1]))
