"""Times the building of models for each problem of a file or folder, with any drawing left out.

python -m benchmarks.models PROBLEMS
"""

import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import fmean, quantiles

import hgrdsl
from hgrdsl.readers.files import entries_in
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.models.layout import undrawn_setup
from hgrdsl.runtime.models.models import Models


def main(problems: Path) -> None:
    pool, milliseconds, found = hgrdsl.load_theorems(), [], 0
    for entry in entries_in(problems):
        with suppress(hgrdsl.HgrError):
            setup = undrawn_setup(Setup(entry.read(), pool))
            start = time.perf_counter()
            found += bool(Models(setup))
            milliseconds.append(1e3 * (time.perf_counter() - start))
    deciles = quantiles(milliseconds, n=10)
    print(f"{found} of {len(milliseconds)} problems have a model")
    print(f"median {deciles[4]:.1f} ms, mean {fmean(milliseconds):.1f} ms, 90% {deciles[8]:.1f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
