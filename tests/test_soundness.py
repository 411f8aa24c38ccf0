"""A seeded slice of the soundness benchmark."""

from benchmarks.soundness.judging import Verdict
from benchmarks.soundness.running import run

# How soon a result comes is for the benchmark to measure.
ALLOWED = {Verdict.LATE}


def test_generated_problems_give_nothing_false():
    records = list(run(150, seed=1))
    faults = [record for record in records if record.is_fault and record.verdict not in ALLOWED]
    assert [f"{record.verdict}: {record.hgp}" for record in faults] == []
    for verdict in (Verdict.RIGHT_VALUE, Verdict.PROVED, Verdict.REFUTED):
        assert sum(record.verdict is verdict for record in records) >= 20
