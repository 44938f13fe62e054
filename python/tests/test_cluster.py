"""A real scheduler and two worker processes, which listen on loopback only."""

import itertools
import os
import random
import signal
import threading
import time

import dask
import psutil
import pytest
from distributed import Client, LocalCluster

from tilewright import edges, flood

PATIENCE = 120


@pytest.fixture(scope="module")
def cluster():
    with (
        # By default a killed worker is given up on unless it restarts within 15 seconds.
        dask.config.set({"distributed.deploy.lost-worker-timeout": PATIENCE}),
        # One lost worker is then as bad as four usually are.
        dask.config.set({"distributed.scheduler.allowed-failures": 0}),
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            processes=True,
            host="127.0.0.1",
            # With no dashboard the scheduler still serves status pages, by default on a fixed port.
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        ) as cluster,
    ):
        yield cluster


@pytest.fixture
def client(cluster):
    with Client(cluster, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=PATIENCE)
        yield client


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


def busy_workers(client):
    """The process IDs of the workers that are in the middle of a task."""
    states = client.run(lambda dask_worker: (os.getpid(), len(dask_worker.state.executing)))
    return [pid for pid, tasks in states.values() if tasks]


def kill_a_busy_worker(client):
    pid = wait_until(lambda: busy_workers(client))[0]
    os.kill(pid, signal.SIGKILL)
    return pid


def test_answers_come_in_order_and_keep_their_cells(client):
    boards = [[[0, number], [number, -1]] for number in range(1, 200)] + [["ab"]] * 3
    rules = {"start": "bottom-right", "moves_left": 1}
    spread = list(flood.solve_many(boards, client=client, **rules))
    assert spread == list(flood.solve_many(boards, **rules))

    problems = list(edges.generate((2, 3), count=20, seed=1))
    spread = list(edges.solve_many(problems, client=client, fast=True))
    assert spread == list(edges.solve_many(problems, fast=True))


def test_a_bad_board_raises_after_the_answers_before_it(client):
    answers = flood.solve_many([[[1, 2]], [[]]], client=client)
    assert next(answers).moves == [2]
    with pytest.raises(ValueError, match="problem 2"):
        next(answers)


def test_no_answer_is_lost_or_doubled_when_a_worker_dies(client):
    killed, boards = [], []
    killer = threading.Thread(target=lambda: killed.append(kill_a_busy_worker(client)))

    def until_after_the_death():
        endless = flood.generate(count=None, seed=1)
        yield from itertools.islice(endless, 500)
        killer.start()
        yield from itertools.takewhile(lambda _: killer.is_alive(), endless)
        yield from itertools.islice(endless, 500)

    recorded = (boards.append(board) or board for board in until_after_the_death())
    answers = list(flood.solve_many(recorded, client=client, fast=True))
    assert killed
    assert answers == list(flood.solve_many(boards, fast=True))


def test_the_parts_of_a_count_add_up_when_a_worker_dies(client):
    puzzle = next(edges.generate((5, 5), 3, match="equal", seed=1))
    killed = []
    killer = threading.Thread(target=lambda: killed.append(kill_a_busy_worker(client)))
    killer.start()
    counts = [edges.count(puzzle, client=client)]
    while killer.is_alive():
        counts.append(edges.count(puzzle, client=client))
    assert killed
    assert set(counts) == {edges.count(puzzle)}
    assert counts[0].distinct > 100


def test_a_count_keeps_its_time_limit(client):
    puzzle = next(edges.generate((12, 12), 4, match="equal", seed=1))
    assert not edges.count(puzzle, client=client, time_limit=0.2).complete
    assert not edges.count(puzzle, client=client, time_limit=0).complete


def test_workers_stop_when_nobody_waits_for_them(client):
    boards = itertools.chain([[[1, 2]]], flood.generate(60, 8, count=None, seed=1))
    answers = flood.solve_many(boards, client=client, time_limit=None)
    assert next(answers).moves == [2]
    wait_until(lambda: busy_workers(client))
    answers.close()
    wait_until(lambda: not any(client.run(lambda dask_worker: dask_worker.active_keys).values()))


def test_the_cluster_listens_on_loopback_only(client):
    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    sockets = [socket for process in processes for socket in process.net_connections()]
    assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


@pytest.mark.parametrize("allowed_failures", [3, 0])
def test_one_proof_is_spread_and_survives_a_lost_worker(client, allowed_failures):
    """Dask runs the lost task again, or else gives up on it, and the search deals it anew."""

    def allow(failures, dask_scheduler):
        dask_scheduler.allowed_failures = failures

    dice, killed = random.Random(2), []
    tiles = [[dice.randint(0, 99) for _ in range(4)] for _ in range(25)]
    client.run_on_scheduler(allow, allowed_failures)
    killer = threading.Thread(target=lambda: killed.append(kill_a_busy_worker(client)))
    killer.start()
    answer = edges.solve(tiles, client=client, time_limit=None)
    killer.join()
    client.run_on_scheduler(allow, 3)
    assert killed
    assert (answer.cost, answer.lower_bound, edges.verify(tiles, answer)) == (633, 633, 633)
