"""Counts the causes of a seeded sample of train's failures, and of all its wrong answers.

Usage: hgrc eval TRAIN --output RESULTS && python benchmarks/failures.py RESULTS
"""

import json
import sys
import tomllib
from collections import defaultdict
from pathlib import Path
from random import Random

SAMPLE = 100
UNLABELLED = "not labelled yet"


def main(results_file: Path) -> None:
    labelled = tomllib.loads(Path(__file__).with_name("failure_causes.toml").read_text("utf-8"))
    causes = {number: cause for cause, numbers in labelled.items() for number in numbers}
    results = [json.loads(line) for line in results_file.read_text("utf-8").splitlines()]
    # Shuffling before filtering keeps the rest of the sample when one problem is fixed.
    results = Random(0).sample(results, len(results))
    groups = {
        "sampled failures": [result for result in results if not result["strict"]][:SAMPLE],
        "wrong answers": [result for result in results if result["wrong"]],
    }
    for title, group in groups.items():
        by_cause = defaultdict(list)
        for number in sorted(int(result["id"]) for result in group):
            by_cause[causes.get(number, UNLABELLED)].append(number)
        print(f"{len(group)} {title}")
        for cause, numbers in sorted(by_cause.items(), key=lambda item: -len(item[1])):
            print(f"{len(numbers):5}  {cause}: {' '.join(map(str, numbers))}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
