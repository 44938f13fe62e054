"""Spreading work over a Dask cluster. Only a call that is given a client imports this.

A task has no effect but its result, and each result is taken once, from its own future. So when a
worker dies, Dask runs its tasks again elsewhere, and no answer is lost or doubled.
"""

import math
import pickle
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError
from functools import partial
from itertools import islice
from typing import Any

from distributed import Client, Future, KilledWorker, as_completed, get_worker
from distributed.system import MEMORY_LIMIT

from . import _native
from ._batch import Limits

# A task costs Dask 6 ms, about 1% of this. Longer ones would leave cores idle at the end.
_TASK_SECONDS = 0.5
_MOST_PROBLEMS_A_TASK = 4096
# Easy problems may be followed by hard ones, so tasks grow by no more than this factor at a time.
_GROWTH = 4
# Enough that a slow task, or a slow caller, doesn't leave the workers idle.
_TASKS_A_THREAD = 3
# Parts of a count are uneven, and a dead worker's is begun again, so each thread gets several.
_PARTS_A_THREAD = 8
# Dask gives up on a task that has lost four workers, which on preempted machines is only bad luck.
# One that is given up on this often is surely what kills them.
_MOST_SUBMISSIONS = 25
_CENSUS_SECONDS = 2.0
_LEAST_MEMORY = 16 << 20


class _Tasks:
    """The tasks of one call that have not been collected. Leaving the block cancels them."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.futures: deque[Future[Any]] = deque()
        self._calls: dict[Future[Any], Callable[[], Future[Any]]] = {}
        self._threads, self._counted = 1, -_CENSUS_SECONDS

    def __enter__(self) -> "_Tasks":
        return self

    def __exit__(self, *_: object) -> None:
        for future in self.futures:
            future.release()

    def threads(self) -> int:
        """The size of the cluster, which may grow and shrink."""
        if time.monotonic() - self._counted > _CENSUS_SECONDS:
            self._threads = max(1, sum(self.client.nthreads().values()))
            self._counted = time.monotonic()
        return self._threads

    def submit(self, task: Any, limits: Limits, *arguments: object) -> "Future[Any]":
        # As one blob, since Dask would otherwise inspect every problem.
        blob = pickle.dumps((limits, *arguments))
        call = partial(self.client.submit, task, _native.VERSION, blob, pure=False)
        self.futures.append(future := call())
        self._calls[future] = call
        return self.futures[-1]

    def forget(self, future: "Future[Any]") -> None:
        self.futures.remove(future)
        del self._calls[future]

    def collect(self, future: "Future[Any]") -> Any:
        """Waits for a task's result, and forgets the task."""
        call, place = self._calls.pop(future), self.futures.index(future)
        for _ in range(1, _MOST_SUBMISSIONS):
            if not isinstance(self.futures[place].exception(), KilledWorker):
                break
            self.futures[place] = call()
        result = self.futures[place].result()
        del self.futures[place]
        return result


def solve(client: Client, problems: Iterator[Any], limits: Limits) -> Generator[Any, None, None]:
    """The solutions in order. Tasks start with one problem, and grow to fit the problems' speed."""
    size = 1
    with _Tasks(client) as tasks:
        while True:
            room = _TASKS_A_THREAD * tasks.threads()
            while len(tasks.futures) < room and (chunk := list(islice(problems, size))):
                tasks.submit(tilewright_solve, limits, chunk)
            if not tasks.futures:
                return
            seconds, solutions = pickle.loads(tasks.collect(tasks.futures[0]))
            fitting = int(_TASK_SECONDS * len(solutions) / max(seconds, 1e-6))
            size = max(1, min(fitting, _GROWTH * size, _MOST_PROBLEMS_A_TASK))
            yield from solutions


def count(client: Client, problem: _native.Problem, limits: Limits) -> Iterator[str]:
    """The records of a puzzle's parts. The time limit is for all of them together."""
    deadline = time.monotonic() + (math.inf if limits.time_limit is None else limits.time_limit)
    with _Tasks(client) as tasks:
        parts, begun = _PARTS_A_THREAD * tasks.threads(), 0
        finished = as_completed(loop=client.loop)
        while begun < parts or tasks.futures:
            # A part that waited in a queue would overrun the limit, so none is sent early.
            left = deadline - time.monotonic()
            if begun < parts and len(tasks.futures) < tasks.threads():
                own = limits._replace(time_limit=max(left, 0))
                finished.add(tasks.submit(tilewright_count, own, problem, begun, parts))
                begun += 1
            else:
                yield tasks.collect(next(finished))


def tilewright_solve(version: str, blob: bytes) -> bytes:
    """On a worker: solves some problems, and says how long they took."""
    started = time.perf_counter()
    budget, (problems,) = _unpack(version, blob)
    solutions = list(_native.Batch(iter(problems), budget))
    return pickle.dumps((time.perf_counter() - started, solutions))


def tilewright_count(version: str, blob: bytes) -> Any:
    """On a worker: counts one part."""
    budget, (problem, index, parts) = _unpack(version, blob)
    return _native.EdgesView(problem).count(budget, (index, parts), None)[0]


def _unpack(version: str, blob: bytes) -> tuple[_native.Budget, list[Any]]:
    """A task's share of its worker, and its arguments."""
    # Another version may split a count another way, and the parts would then not add up.
    if version != _native.VERSION:
        raise RuntimeError(f"the client has tilewright {version}, but a worker {_native.VERSION}")
    limits, *arguments = pickle.loads(blob)
    worker = get_worker()
    key = worker.get_current_task()

    def heartbeat() -> None:
        # Dask cannot stop a running task, so one that nobody waits for stops itself.
        if getattr(worker.state.tasks.get(key), "state", "cancelled") == "cancelled":
            raise CancelledError

    allowed = limits.memory_limit or (worker.memory_manager.memory_limit or MEMORY_LIMIT) // 2
    whole = limits._replace(memory_limit=allowed).budget().memory
    share = max(whole // worker.state.nthreads, _LEAST_MEMORY)
    own = Limits(limits.time_limit, limits.fast, limits.threads or 1, share, limits.seed)
    return own.budget(heartbeat), arguments
