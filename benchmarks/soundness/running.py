"""Solves generated problems, and records each verdict."""

import signal
import threading
import time
import traceback
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

import hgrdsl
from benchmarks.soundness.judging import FAULTS, Verdict, judge
from benchmarks.soundness.problems import KINDS, Problem, generate

GRACE = 1.0
REPLAY_TIMEOUT = 30.0
PATIENCE = 10.0
"""Seconds past its limit at which a call is broken off."""


@dataclass(frozen=True)
class Record:
    index: int
    family: str
    drawing: str
    kind: str
    rounded: bool
    verdict: Verdict
    """The first fault if there is one, and else the outcome."""
    verdicts: list[Verdict]
    status: str | None
    value: float | None
    truth: float | bool | None
    seconds: float
    hgp: str
    cases: list[str]
    assumptions: list[str]
    warnings: list[str]
    message: str | None

    @property
    def is_fault(self) -> bool:
        return self.verdict in FAULTS


class _Overrun(BaseException):
    """Not an `Exception`, so that nothing in the solver catches it."""


@contextmanager
def _broken_off_after(seconds: float) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return

    def overrun(*_: object) -> None:
        raise _Overrun

    previous = signal.signal(signal.SIGALRM, overrun)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


@cache
def _pool() -> hgrdsl.Pool:
    """The theorems, after a solve that pays for the one-off imports outside any time limit."""
    pool = hgrdsl.load_theorems()
    givens = ["triangle(A, B, C)", "length(A, B) = 7", "length(B, C) = 5", "angle(B, A, C) = 31"]
    hgrdsl.solve(hgrdsl.make_problem(givens, find="length(A, C)"), pool)
    return pool


def attempt(problem: Problem, timeout: float) -> Record:
    pool, text = _pool(), problem.question.text
    result: dict[str, Any] = {}
    verdicts: list[Verdict] = []
    started, seconds, trouble = time.perf_counter(), None, None
    try:
        with _broken_off_after(timeout + PATIENCE):
            built = hgrdsl.make_problem(
                problem.givens,
                find=None if problem.is_claim else text,
                prove=text if problem.is_claim else None,
                positions=problem.positions or None,
            )
            result = hgrdsl.solve(built, pool, timeout=timeout).to_dict()
        seconds = time.perf_counter() - started
        if result["status"] == "solved":
            with _broken_off_after(REPLAY_TIMEOUT + PATIENCE):
                hgrdsl.replay(built, result, pool, REPLAY_TIMEOUT)
    except _Overrun:
        verdicts, trouble = [Verdict.NO_REPLAY] if result else [], "broken off"
    except hgrdsl.ReplayError as error:
        verdicts, trouble = [Verdict.NO_REPLAY], str(error)
    except Exception:
        verdicts, trouble = [Verdict.EXCEPTION], traceback.format_exc()
    seconds = seconds or time.perf_counter() - started
    verdicts = (judge(problem, result) if result else []) + verdicts
    if seconds > timeout + GRACE:
        verdicts.append(Verdict.LATE)
    return Record(
        index=problem.index,
        family=problem.family,
        drawing=problem.drawing,
        kind=problem.kind,
        rounded=problem.question.rounded is not None,
        verdict=next((verdict for verdict in verdicts if verdict in FAULTS), verdicts[0]),
        verdicts=verdicts,
        status=result.get("status"),
        value=result.get("value"),
        truth=problem.question.truth,
        seconds=round(seconds, 3),
        hgp=problem.hgp(),
        cases=result.get("cases", []),
        assumptions=result.get("assumptions", []),
        warnings=result.get("warnings", []),
        message=trouble or result.get("message"),
    )


def _record(seed: int, index: int, timeout: float, kinds: Sequence[str]) -> Record:
    return attempt(generate(seed, index, kinds), timeout)


def run(
    count: int,
    *,
    seed: int = 0,
    start: int = 0,
    timeout: float = 10.0,
    jobs: int = 1,
    kinds: Sequence[str] = KINDS,
) -> Iterator[Record]:
    """The records of problems `start` to `start + count - 1`, each as it ends."""
    indices = range(start, start + count)
    if jobs == 1:
        yield from (_record(seed, index, timeout, kinds) for index in indices)
        return
    workers = ProcessPoolExecutor(jobs)
    try:
        futures = [workers.submit(_record, seed, index, timeout, kinds) for index in indices]
        yield from (future.result() for future in as_completed(futures))
    finally:
        workers.shutdown(cancel_futures=True)


def faults(count: int, *, seed: int = 0, start: int = 0, timeout: float = 10.0) -> list[Record]:
    """The faulty records of a slice, for a test to find empty."""
    records = run(count, seed=seed, start=start, timeout=timeout)
    return [record for record in records if record.is_fault]
