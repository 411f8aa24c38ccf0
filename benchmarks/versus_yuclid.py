"""Proves a file of problems beside Yuclid, and compares the counts and the CPU times.

    pip install newclid py-yuclid pyyaml
    python benchmarks/versus_yuclid.py FILE [SECONDS] [PYTHON]

PYTHON is the interpreter that has Yuclid, if this one does not. Our time covers everything:
reading, building the figure, searching, and writing and checking the proof. Yuclid adds no points.
It is timed twice, without building its figure: through Newclid, and its C++ process alone.
"""

import json
import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

_FOR_YUCLID = "--yuclid"


def problems_in(path: Path) -> list[str]:
    return [line for line in path.read_text("utf-8").splitlines() if "?" in line]


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def yuclid_on(problem: str) -> tuple[bool, float, float]:
    import numpy as np
    from newclid.api import GeometricSolverBuilder
    from newclid.jgex.problem_builder import JGEXProblemBuilder

    random = np.random.default_rng(0)
    setup = JGEXProblemBuilder(random).with_problem_from_txt(problem).build()
    start, native = time.process_time(), children_seconds()
    is_proved = GeometricSolverBuilder(random).build(setup).run()
    native = children_seconds() - native
    return is_proved, time.process_time() - start + native, native


def run_yuclid(path: Path) -> None:
    for problem in problems_in(path):
        try:
            print(json.dumps(yuclid_on(problem)))
        except Exception as error:  # whatever stops a peer counts as unproved, and is not timed
            print(f"Yuclid: {type(error).__name__}", file=sys.stderr)


def ours(path: Path, seconds: float) -> tuple[list[float], int, int]:
    """The times, how many are proved, and how many of those without an auxiliary point."""
    import hgrdsl

    pool, times, proved, unaided = hgrdsl.load_theorems(), [], 0, 0
    hard = "a b c = triangle; o = circle a b c; h = orthocenter a b c; x y z g = centroid a b c"
    hgrdsl.solve(hgrdsl.read_problem({"constructions": f"{hard} ? coll o g h"}), pool)  # warms up
    for line in problems_in(path):
        start = time.process_time()
        problem = hgrdsl.read_problem({"constructions": line})
        solution = hgrdsl.solve(problem, pool, timeout=seconds)
        times.append(time.process_time() - start)
        if solution.status == "solved":
            hgrdsl.replay(problem, json.loads(solution.render("json")), pool)
            proved += 1
            unaided += len(solution.figure) == sum(len(clause.made) for clause in problem.clauses)
    return times, proved, unaided


def row(name: str, proved: int, times: list[float]) -> str:
    return f"{name:<26}{proved:>7}{1000 * median(times):>11.0f}{sum(times):>10.1f}"


def main(path: Path, seconds: float, python: str) -> None:
    search_path = os.pathsep.join([str(Path(python).parent), os.environ["PATH"]])
    command, environment = (
        [python, __file__, _FOR_YUCLID, path],
        {**os.environ, "PATH": search_path},
    )
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, env=environment).stdout
    verdicts, whole, native = zip(*map(json.loads, output.splitlines()), strict=True)
    times, proved, unaided = ours(path, seconds)
    print(f"{f'{len(times)} problems':<26} proved  median ms   total s")
    print(row("hgrdsl", proved, times))
    print(f"{'  with no auxiliary point':<26}{unaided:>7}")
    print(row("Yuclid", sum(verdicts), whole))
    print(row("  its C++ process alone", sum(verdicts), native))
    print(f"our peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    match sys.argv[1:]:
        case [flag, file] if flag == _FOR_YUCLID:
            run_yuclid(Path(file))
        case [file, *rest]:
            main(
                Path(file), float(rest[0]) if rest else 10, rest[1] if rest[1:] else sys.executable
            )
        case _:
            sys.exit(__doc__)
