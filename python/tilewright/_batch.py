"""Solving many problems in order, here or on a cluster."""

from __future__ import annotations

import json
import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from . import _native
from ._common import BaseProblem, record_of

if TYPE_CHECKING:
    from distributed import Client


class Limits(NamedTuple):
    """The keywords of a budget, in a form that can travel."""

    time_limit: float | None
    fast: bool
    threads: int | None
    memory_limit: int | str | None
    seed: int | None

    def budget(self, heartbeat: Callable[[], object] | None = None) -> _native.Budget:
        return _native.Budget(self._asdict(), heartbeat)


_Problem = TypeVar("_Problem", bound=BaseProblem)
_Answer = TypeVar("_Answer")


def solve_all(
    inputs: Iterable[Any],
    make: Callable[[Any], _Problem],
    answer: Callable[[_Problem, dict[str, Any]], _Answer],
    limits: Limits,
    client: Client | None,
) -> Generator[_Answer, None, None]:
    """The answer to each input's problem. Arguments are checked now, inputs lazily."""
    if isinstance(inputs, str | bytes | os.PathLike):
        raise ValueError("solve_many() takes many problems: for a file, give it read(path)")
    return _solve_all(iter(inputs), make, answer, limits.budget(), limits, client)


def _solve_all(
    inputs: Iterator[Any],
    make: Callable[[Any], _Problem],
    answer: Callable[[_Problem, dict[str, Any]], _Answer],
    budget: _native.Budget,
    limits: Limits,
    client: Client | None,
) -> Generator[_Answer, None, None]:
    waiting: deque[_Problem] = deque()
    faults: list[Exception] = []

    def natives() -> Iterator[Any]:
        # Reading runs ahead, so a fault is held until the answers before it are out.
        try:
            for number, given in enumerate(inputs, 1):
                try:
                    waiting.append(problem := make(given))
                except ValueError as error:
                    raise ValueError(f"problem {number}: {error}") from None
                yield problem._native
        except Exception as fault:
            faults.append(fault)

    solutions: _native.Batch | Generator[Any, None, None]
    if client is None:
        solutions = _native.Batch(natives(), budget)
    else:
        from . import _cluster

        solutions = _cluster.solve(client, natives(), limits)
    with closing(solutions):
        for solution in solutions:
            problem, record = waiting.popleft(), record_of(solution)
            if client is not None:
                # A problem travels without the doubts of its reader.
                record |= json.loads(problem._native.marks())
            yield answer(problem, record)
    if faults:
        raise faults.pop()


def generate(
    game: _native.Game, count: int | None, **keywords: object
) -> Iterator[_native.Problem]:
    """The problems of a generator, where a `count` of None is endless."""
    return _native.Stream.generate(
        game, {"count": sys.maxsize if count is None else count, **keywords}
    )
