"""Asks the solver about generated true figures. The exit status is 1 if it has any fault."""

import argparse
import json
import os
import sys
from dataclasses import asdict
from pathlib import Path

from benchmarks.soundness.problems import KINDS, generate
from benchmarks.soundness.report import summary
from benchmarks.soundness.running import run


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.soundness", description=__doc__)
    add = parser.add_argument
    add("count", type=int, nargs="?", metavar="COUNT", help="how many problems to solve")
    add("--seed", type=int, default=0, metavar="N")
    add("--start", type=int, default=0, metavar="K", help="the first problem's index")
    add("--jobs", type=int, default=1, metavar="N", help="how many processes to solve on")
    add("--timeout", type=float, default=10.0, metavar="S", help="the limit for each problem")
    add("--kinds", nargs="+", choices=KINDS, default=KINDS, help="what the problems may ask")
    add("--output", type=Path, metavar="FILE.jsonl", help="gets a line for each problem")
    add("--show", type=int, metavar="INDEX", help="prints that problem, and solves none")
    options = parser.parse_args()
    if options.show is not None:
        print(generate(options.seed, options.show, options.kinds).hgp(), end="")
        return 0
    if options.count is None or options.count < 1 or options.jobs < 1 or options.timeout <= 0:
        parser.error("COUNT is needed, and it, --jobs and --timeout must be positive")

    records = []
    settings = {
        name: getattr(options, name) for name in ("seed", "start", "timeout", "jobs", "kinds")
    }
    with Path(options.output or os.devnull).open("w", encoding="utf-8") as output:
        for record in run(options.count, **settings):
            records.append(record)
            print(json.dumps(asdict(record), ensure_ascii=False), file=output, flush=True)
    print(summary(records))
    return int(any(record.is_fault for record in records))


if __name__ == "__main__":
    sys.exit(main())
