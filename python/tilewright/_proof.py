"""One proof of the Tile Game on a Dask cluster. Only a call that is given a client imports this.

The search runs here, and hands out short tasks, each with the best layout so far. It keeps a task's
subtrees until the report is in. So a task that Dask gives up on is simply dealt again.
"""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import CancelledError
from queue import Empty, SimpleQueue
from typing import Any

from distributed import Client, Future, KilledWorker

from . import _native
from ._batch import Limits
from ._cluster import _Tasks, _unpack

# How long the search waits for a report before it looks at its clock again.
_WAIT_SECONDS = 0.05
# This many losses for each worker with no report between them are no accident.
_MOST_LOSSES_A_THREAD = 8


class _Workers:
    """What the search calls to reach the cluster."""

    def __init__(self, tasks: _Tasks, problem: _native.Problem, limits: Limits) -> None:
        self._tasks, self._problem = tasks, problem
        # A task carries its own time.
        self._limits = limits._replace(time_limit=None)
        self._ended: SimpleQueue[tuple[int, Future[Any]]] = SimpleQueue()
        self._losses = 0

    def workers(self) -> int:
        return self._tasks.threads()

    def send(self, number: int, task: str) -> None:
        future = self._tasks.submit(tilewright_prove, self._limits, self._problem, task)
        future.add_done_callback(lambda _: self._ended.put((number, future)))

    def receive(self) -> tuple[int, str | None] | None:
        """The number of a task that has ended, and its report unless it was lost."""
        try:
            number, future = self._ended.get(timeout=_WAIT_SECONDS)
        except Empty:
            return None
        self._tasks.forget(future)
        try:
            report: str = future.result()
        except (KilledWorker, CancelledError):
            self._losses += 1
            if self._losses > _MOST_LOSSES_A_THREAD * self.workers():
                raise
            return number, None
        finally:
            future.release()
        self._losses = 0
        return number, report


def solve(
    client: Client,
    problem: _native.Problem,
    limits: Limits,
    search: Callable[[object], _native.Outcome],
) -> _native.Outcome:
    """The outcome of a search that is given the workers. The time limit is for all of it."""
    with _Tasks(client) as tasks:
        return search(_Workers(tasks, problem, limits))


def tilewright_prove(version: str, blob: bytes) -> str:
    """On a worker: searches some subtrees for a while."""
    budget, (problem, task) = _unpack(version, blob)
    return _native.work_on(problem, budget, task)
