"""Mutates good input, and reports whatever gives a traceback or takes too long.

    python benchmarks/fuzz.py SECONDS [SEED] [SPLIT]

With a Geometry3K split, its logic forms are mutated too.
Keep each find in tests/cli/test_bad_input.py.
"""

import json
import re
import sys
import time
import traceback
from itertools import count
from pathlib import Path
from random import Random

import hgrdsl
from hgrdsl.compiler.diagnostics import Report
from hgrdsl.compiler.library import compile_library
from hgrdsl.compiler.loading import sound_library
from hgrdsl.compiler.source import Source
from hgrdsl.compiler.syntax.formatter import format_source
from hgrdsl.readers.formal.predicates import PREDICATES
from hgrdsl.readers.formal.values import VALUE_HEADS
from hgrdsl.readers.hgp import problem_from_hgp
from hgrdsl.runtime.ir.pool_file import pool_from_text, pool_text
from hgrdsl.runtime.primitives.registry import BUILT_IN

ROOT = Path(__file__).parent.parent
TOKEN = re.compile(r"\w+|\s+|.")
ODDITIES = [*"(){},;=+-*/^$\\\"'\n°²√π\0", "0", "1e30", "0.000001", "180", "360", "^12", "/0", "x"]
JSON_ODDITIES = [None, True, -1, 1e308, "", "A", [], [[]], {}, {"A": [0, 0]}, [0, 0], [None]]
TOO_SLOW = 4


def mutated(text, words, random):
    tokens = TOKEN.findall(text) or [""]
    for _ in range(random.choice((1, 1, 2, 4))):
        at = random.randrange(len(tokens))
        alike = [t for t in tokens if t[:1].isupper() == tokens[at][:1].isupper() and t.isalnum()]
        if tokens[at].isalnum() and alike and random.random() < 0.7:
            tokens[at] = random.choice(words if len(tokens[at]) > 3 else [*alike, "0", "180"])
        else:
            piece = "".join(tokens[at : at + random.randrange(8)])
            tokens[at] = random.choice(["", tokens[at] + random.choice(ODDITIES), piece * 2])
    return "".join(tokens)


class Fuzzer:
    def __init__(self, random, split):
        self.random = random
        self.library = sound_library([], bundled=True)
        self.words = [*BUILT_IN, *self.library.definitions]
        texts = [path.read_text("utf-8") for path in sorted((ROOT / "theorems").glob("*.hgm"))]
        self.theorems = [t for text in texts for t in re.findall(r"(?ms)^theorem.*?^}", text)]
        self.problems = [
            p for t in self.theorems for p in re.findall(r"(?ms) example {(.*?)^  }", t)
        ]
        self.forms = [ROOT / "examples" / "chords.json", *sorted(split.glob("*/logic_form.json"))]
        self.pool_text = pool_text(hgrdsl.Pool(self.library.pool.theorems[:3]), [])

    def cases(self):
        choose, random = self.random.choice, self.random
        yield self.theorem, mutated(choose(self.theorems), self.words, random)
        yield self.problem, mutated(choose(self.problems), self.words, random)
        yield self.pool, mutated(self.pool_text, ["tuple", "Call"], random)
        data = json.loads(choose(self.forms).read_text("utf-8"))
        for key in random.sample(sorted(data), min(3, len(data))):
            if random.random() < 0.1:
                data[key] = choose(JSON_ODDITIES)
            elif isinstance(data[key], list) and data[key]:
                words = [*PREDICATES, *VALUE_HEADS]
                data[key].insert(0, mutated(data[key].pop(), words, random))
            elif isinstance(data[key], dict) and data[key]:
                data[key][choose(sorted(data[key]))] = choose([*JSON_ODDITIES, *data[key].values()])
        yield self.json, data

    def theorem(self, text):
        format_source(Source("fuzz.hgm", text), Report())
        compile_library([Source("fuzz.hgm", text)], Report(), self.library)

    def problem(self, text):
        self.solve(problem_from_hgp(Source("fuzz.hgp", text)))

    def json(self, data):
        self.solve(hgrdsl.read_problem(data))

    def pool(self, text):
        pool_from_text(text, "fuzz.json")

    def solve(self, problem):
        solution = hgrdsl.solve(problem, self.library.pool, timeout=0.3)
        solution.render(self.random.choice(["text", "markdown", "latex", "json", "html"]))


def main(seconds, seed, split):
    fuzzer, end, finds = Fuzzer(Random(seed), split), time.monotonic() + seconds, {}
    for rounds in count(1):
        for attempt, case in fuzzer.cases():
            start, find = time.monotonic(), None
            try:
                attempt(case)
            except hgrdsl.HgrError:
                pass
            except Exception:
                find = traceback.format_exc(-2)
            if time.monotonic() - start > TOO_SLOW:
                find = f"{attempt.__name__} took over {TOO_SLOW} s in round {rounds}"
            if find and finds.setdefault(find, case) is case:
                print(f"{str(case)[:1500]}\n{find}", flush=True)
        if time.monotonic() > end:
            print(f"{4 * rounds} inputs, {len(finds)} finds")
            sys.exit(bool(finds))


if __name__ == "__main__":
    seconds, seed, split = [*sys.argv[1:], *["0", ROOT / "examples"][len(sys.argv) - 2 :]]
    main(float(seconds), int(seed), Path(split))
