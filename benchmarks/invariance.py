"""Checks that turning, mirroring and shuffling a split's problems changes no result.

Usage: python benchmarks/invariance.py SPLIT
"""

import json
import math
import sys
from pathlib import Path
from random import Random
from typing import Any

import hgrdsl
from hgrdsl.readers.geometry3k.folders import FORMS_FILE, problem_folders


def disguised(data: dict[str, Any], random: Random) -> dict[str, Any]:
    turn = complex(math.cos(angle := random.uniform(0, math.tau)), math.sin(angle))
    moved = {name: complex(x, -y) * turn + 500 for name, (x, y) in data["point_positions"].items()}
    lists = {
        key: random.sample(value, len(value))
        for key, value in data.items()
        if isinstance(value, list)
    }
    return lists | {"point_positions": {name: [at.real, at.imag] for name, at in moved.items()}}


def main(split: Path) -> None:
    pool, folders, changed = hgrdsl.load_theorems(), problem_folders(split), 0
    for folder in folders:
        data = json.loads((folder / FORMS_FILE).read_text(encoding="utf-8"))
        versions = (data, disguised(data, Random(folder.name)))
        first, second = (hgrdsl.solve(hgrdsl.read_problem(version), pool) for version in versions)
        if first.exact != second.exact and not math.isclose(
            first.value or 0, second.value or math.inf
        ):
            changed += 1
            print(
                f"{folder.name}: {first.status} {first.exact}, then {second.status} {second.exact}"
            )
    print(f"{changed} of {len(folders)} answers changed")
    sys.exit(bool(changed))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
