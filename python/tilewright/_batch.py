"""Solving many problems in order, here or on a cluster."""

from __future__ import annotations

import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from . import _input, _native

if TYPE_CHECKING:
    from distributed import Client


class Limits(NamedTuple):
    """The arguments of a `_native.Budget`, in a form that can travel."""

    time_limit: float | None
    fast: bool
    threads: int | None
    memory_limit: int | str | None
    seed: int


class _Wrapper(Protocol):
    @property
    def _native(self) -> Any: ...


_Problem = TypeVar("_Problem", bound=_Wrapper)
_Answer = TypeVar("_Answer")


def solve_all(
    inputs: Iterable[Any],
    make: Callable[[Any], _Problem],
    answer: Callable[[_Problem, Any], _Answer],
    limits: Limits,
    client: Client | None,
) -> Generator[_Answer, None, None]:
    """The answer to each input's problem. Arguments are checked now, inputs lazily."""
    if isinstance(inputs, str | bytes | os.PathLike):
        raise ValueError("solve_many() takes many problems: for a file, give it read(path)")
    return _solve_all(iter(inputs), make, answer, _native.Budget(*limits), limits, client)


def _solve_all(
    inputs: Iterator[Any],
    make: Callable[[Any], _Problem],
    answer: Callable[[_Problem, Any], _Answer],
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

    solutions: _native.Batch[Any] | Generator[Any, None, None]
    if client is None:
        solutions = _native.Batch(natives(), budget)
    else:
        from . import _cluster

        solutions = _cluster.solve(client, natives(), limits)
    with closing(solutions):
        for solution in solutions:
            yield answer(waiting.popleft(), solution)
    if faults:
        raise faults.pop()


def how_many(count: int | None) -> int:
    """The length of a generated series, where None is endless."""
    return sys.maxsize if count is None else _input.natural(count, "count")


def seed_or_random(seed: int | None) -> int:
    return int.from_bytes(os.urandom(8), "little") if seed is None else seed
