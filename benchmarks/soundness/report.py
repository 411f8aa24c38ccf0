"""The counts of a run, as tables."""

from collections.abc import Iterator, Sequence
from statistics import median

from benchmarks.soundness.drawings import MODES
from benchmarks.soundness.judging import FAULTS, Verdict
from benchmarks.soundness.problems import KINDS
from benchmarks.soundness.running import Record

MOST_LISTED = 20


def _row(label: str, cells: Sequence[object]) -> str:
    return f"{label:<30}" + "".join(f"{cell:>12}" for cell in cells)


def _counts(label: str, records: Sequence[Record]) -> str:
    by_mode = [sum(record.drawing == mode for record in records) for mode in MODES]
    by_kind = [sum(record.kind == kind for record in records) for kind in KINDS]
    return _row(label, [len(records), *by_mode, *by_kind])


def _median_ms(records: Sequence[Record]) -> int:
    return round(1000 * median(record.seconds for record in records))


def _by_verdict(records: Sequence[Record]) -> Iterator[str]:
    yield _row("", ["all", *MODES, *KINDS])
    yield _counts("problems", records)
    for verdict in Verdict:
        label = f"FAULT {verdict}" if verdict in FAULTS else verdict
        yield _counts(label, [record for record in records if verdict in record.verdicts])


def _by_family(records: Sequence[Record]) -> Iterator[str]:
    yield _row("", ["problems", "right", "ambiguous", "median ms", "faults", *MODES])
    for family in sorted({record.family for record in records}):
        own = [record for record in records if record.family == family]
        right = sum(record.verdict in (Verdict.RIGHT_VALUE, Verdict.PROVED) for record in own)
        several = sum(record.status == "ambiguous" for record in own)
        faults = [record.drawing for record in own if record.is_fault]
        yield _row(
            family,
            [len(own), right, several, _median_ms(own), len(faults), *map(faults.count, MODES)],
        )


def summary(records: Sequence[Record]) -> str:
    lines = [*_by_family(records), "", *_by_verdict(records), ""]
    for fault in FAULTS:
        if indices := sorted(record.index for record in records if fault in record.verdicts):
            more = " ..." if len(indices) > MOST_LISTED else ""
            lines.append(f"{fault}: {' '.join(map(str, indices[:MOST_LISTED]))}{more}")
    faulty = sum(record.is_fault for record in records)
    lines.append(f"median time: {_median_ms(records)} ms")
    return "\n".join([*lines, f"{faulty} of {len(records)} problems have a fault"])
