"""Laziness, threads and Ctrl-C. Nothing here is timed: a failure is a search that never ends."""

import itertools
import signal
import subprocess
import sys
import threading

import pytest

from tilewright import flood

PATIENCE = 120


def test_solve_many_reads_only_a_little_ahead():
    numbers = itertools.count(2)
    answers = flood.solve_many(([[1, number]] for number in numbers), threads=2)
    assert next(numbers) == 2
    assert [answer.moves for answer in itertools.islice(answers, 3)] == [[3], [4], [5]]
    # What may wait is bounded in bytes, which this many of the smallest boards would fill.
    assert next(numbers) < 100_000


def test_a_bad_board_raises_after_the_answers_before_it():
    answers = flood.solve_many([[[1, 2]], [[1, 3]], [[1], [2, 3]], [[1, 4]]])
    assert [next(answers).moves, next(answers).moves] == [[2], [3]]
    with pytest.raises(ValueError, match="problem 3: row 2"):
        next(answers)


def test_bad_arguments_raise_at_the_call():
    with pytest.raises(ValueError, match=r"read\(path\)"):
        flood.solve_many("tiles.txt")
    with pytest.raises(ValueError, match="threads"):
        flood.solve_many([], threads=-1)
    assert list(flood.solve_many([])) == []


def test_closing_the_answers_stops_their_searches():
    boards = itertools.chain([[[1, 2]]], flood.generate(60, 8, count=None, seed=1))
    answers = flood.solve_many(boards, time_limit=None, threads=2)
    assert next(answers).moves == [2]
    answers.close()


def test_threads_may_share_a_problem():
    problem = next(flood.generate(seed=1))
    costs = []
    threads = [
        threading.Thread(target=lambda: costs.append(flood.solve(problem).cost)) for _ in range(8)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert costs == [flood.solve(problem).cost] * 8


# The signal comes from a Python thread, which can run only if the search has released the GIL.
INTERRUPTED = """
import itertools, signal, threading
from tilewright import edges, flood

board = next(flood.generate(60, 8, seed=1))
tiles = next(edges.generate((12, 12), 100, seed=1))
puzzle = next(edges.generate((12, 12), 4, match="equal", seed=1))

def stalled():
    yield board
    threading.Event().wait()

signal.signal(signal.SIGINT, signal.default_int_handler)
main = threading.main_thread().ident
try:
    threading.Timer(0.3, signal.pthread_kill, [main, signal.SIGINT]).start()
    {}
except KeyboardInterrupt:
    print("stopped", flood.solve([[1, 2]]).moves)
"""


@pytest.mark.parametrize(
    "endless",
    [
        "flood.solve(board, time_limit=None)",
        "flood.move_costs(board, time_limit=None)",
        "list(flood.solve_many(itertools.repeat(board), time_limit=None))",
        "list(flood.solve_many(stalled(), time_limit=None))",
        "list(flood.generate(60, 8, moves=150, time_limit=None))",
        "edges.solve(tiles, time_limit=None)",
        "edges.count(puzzle)",
    ],
)
def test_ctrl_c_stops_a_search(endless):
    line = [sys.executable, "-c", INTERRUPTED.format(endless)]
    run = subprocess.run(line, capture_output=True, text=True, timeout=PATIENCE)
    assert (run.stdout, run.stderr) == ("stopped [2]\n", "")


def test_the_command_keeps_its_exit_status():
    line = [sys.executable, "-m", "tilewright", "flood", "solve", "-"]
    refused = subprocess.run(line, input="12\n1", capture_output=True, text=True)
    assert (refused.returncode, "line 2" in refused.stderr) == (2, True)

    boards = ["[[1, 2]]", next(flood.generate(60, 8, seed=1)).to_json()]
    line += ["--time-limit", "none", "--format", "json"]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        run.stdin.write("\n".join(boards))
        run.stdin.close()
        assert '"cost":1' in run.stdout.readline()
        run.send_signal(signal.SIGINT)
        assert run.wait(PATIENCE) == 130
