import json
import os
import signal
import subprocess
import sys
from itertools import count, islice

import distributed
import psutil
import pytest
from helpers import EMPTY, ROOT, DyingSolver

from hgrdsl.batch import Solver, solve_all
from hgrdsl.batch.waiting import WorkerWait
from hgrdsl.readers.files import Entry

EXAMPLES = sorted((ROOT / "examples").glob("*.[hj][gs][po]*"))


def entry(number):
    return Entry(str(number), {"logic_forms": [f"Equals(x, {number})", "Find(x)"]})


def results(text):
    return [json.loads(line) | {"seconds": 0} for line in text.splitlines()]


@pytest.fixture(scope="module")
def scheduler():
    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with distributed.LocalCluster(
        **options,
        scheduler_kwargs={"allowed_failures": 0, "dashboard_address": "127.0.0.1:0"},
        silence_logs=50,
    ) as cluster:
        yield cluster.scheduler_address


@pytest.fixture(params=["processes", "cluster"])
def workers(request):
    return (
        {"jobs": 2}
        if request.param == "processes"
        else {"scheduler": request.getfixturevalue("scheduler")}
    )


def small_cluster(workers):
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        silence_logs=50,
    )


def test_a_cluster_with_no_workers_says_so_and_gives_up(hgrc):
    with small_cluster(0) as cluster:
        result = hgrc(
            "solve", EXAMPLES[0], "--scheduler", cluster.scheduler_address, "--worker-wait", 0.5
        )
    assert result.exit_code == 1
    assert "has no workers; waiting up to 0.5 seconds" in result.stderr
    assert "has no workers; start some" in result.stderr


def test_a_worker_that_joins_late_is_used():
    with small_cluster(0) as cluster:
        wait = WorkerWait(60, lambda _: cluster.scale(1))
        [solution] = solve_all(
            [entry(3)], Solver(EMPTY), scheduler=cluster.scheduler_address, wait=wait
        )
    assert solution.value == 3


def test_a_lost_scheduler_is_a_plain_error(tmp_path):
    (tmp_path / "many.jsonl").write_text((json.dumps(entry(1).content) + "\n") * 50_000)
    with small_cluster(1) as cluster:
        command = [sys.executable, "-m", "hgrdsl", "solve", tmp_path / "many.jsonl", "--no-bundled"]
        command += ["--scheduler", cluster.scheduler_address]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        ) as process:
            process.stdout.readline()
            cluster.sync(cluster.scheduler.close)
            _, errors = process.communicate(timeout=60)
    assert process.returncode == 1
    assert errors.endswith("was lost\n")
    assert "Traceback" not in errors


def test_a_dead_worker_costs_only_its_own_problem(workers):
    solutions = list(solve_all(map(entry, range(10, 20)), DyingSolver(EMPTY), **workers))
    assert [solution.value for solution in solutions] == [10, 11, 12, None, *range(14, 20)]
    assert (solutions[3].id, solutions[3].status) == ("13", "invalid")
    assert "died" in solutions[3].message


def test_an_endless_batch_streams(workers):
    numbers = count()
    solutions = solve_all(map(entry, numbers), Solver(EMPTY), **workers)
    assert [solution.value for solution in islice(solutions, 150)] == list(range(150))
    solutions.close()
    assert next(numbers) < 250


def test_results_are_the_same_on_any_workers_and_hash_seed(hgrc, scheduler):
    arguments = ["solve", *map(str, EXAMPLES), "--format", "json"]
    expected = results(hgrc(*arguments).stdout)
    assert results(hgrc(*arguments, "--scheduler", scheduler).stdout) == expected
    for seed, jobs in (("1", "1"), ("2", "2")):
        command = [sys.executable, "-m", "hgrdsl", *arguments, "--jobs", jobs]
        run = subprocess.run(
            command, capture_output=True, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        assert results(run.stdout) == expected


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize(
    "stop", [lambda pid: os.killpg(pid, signal.SIGINT), lambda pid: os.kill(pid, signal.SIGKILL)]
)
def test_a_stopped_batch_leaves_whole_lines_and_no_process(stop, tmp_path):
    (tmp_path / "many.jsonl").write_text((json.dumps(entry(1).content) + "\n") * 50_000)
    command = [
        sys.executable,
        "-m",
        "hgrdsl",
        "solve",
        tmp_path / "many.jsonl",
        "--no-bundled",
        "--format",
        "json",
        "--jobs",
        "2",
    ]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        bufsize=0,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        first = b"".join(process.stdout.readline() for _ in range(300))
        children = psutil.Process(process.pid).children(recursive=True)
        stop(process.pid)
        rest, errors = process.communicate(timeout=60)
    assert len(children) >= 2
    assert 300 <= len(results(first + rest)) < 50_000
    assert b"Traceback" not in errors
    _, alive = psutil.wait_procs(children, timeout=3)
    assert not [child for child in alive if child.status() != psutil.STATUS_ZOMBIE]
