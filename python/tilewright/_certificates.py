"""Writing certificates, and checking them."""

from __future__ import annotations

import json
import os
from collections.abc import Generator, Iterable
from contextlib import closing
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from . import _input, _native
from ._batch import Limits
from ._common import BaseAnswer, BaseProblem, text_of

Path: TypeAlias = str | os.PathLike[str]
_Answer = TypeVar("_Answer", bound=BaseAnswer)


class Verdict(NamedTuple):
    """What the checker makes of one certificate."""

    index: int | None  # type: ignore[assignment]
    """The problem's place in its input, from 1."""
    verdict: Literal["confirmed", "refused", "undecided"]
    cost: int | None = None
    lower_bound: int | None = None
    optimal: bool = False
    """Whether it is confirmed that no solution costs less."""
    cause: str | None = None
    """Why it is not confirmed."""


Verdict.__module__ = "tilewright"


def check(
    certificates: _input.File,
    input: Iterable[BaseProblem] | None = None,
    *,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
) -> list[Verdict]:
    """The verdict on each certificate in a path or an open file, by code that trusts no search.

    With `input`, such as `flood.read(path)`, they must be about exactly those problems. A limit
    that stops a check leaves it "undecided".
    """
    problems = None if input is None else _input.listed(input, "the input")
    if problems and (len(set(map(type, problems))) > 1 or not isinstance(problems[0], BaseProblem)):
        raise ValueError("the input must be problems of one game")
    natives = None if problems is None else [problem._native for problem in problems]
    budget = Limits(time_limit, False, None, memory_limit, None).budget()
    verdicts = _native.check(_input.pieces(certificates), natives, budget)
    return [Verdict(**{"index": None} | json.loads(verdict)) for verdict in verdicts]


def certified(
    answers: Generator[_Answer, None, None], path: Path | None, limits: Limits
) -> Generator[_Answer, None, None]:
    """The same answers, each once its certificate is in the file."""
    return answers if path is None else _certified(answers, path, limits.budget())


def certify(answer: _Answer, path: Path | None, limits: Limits) -> _Answer:
    (answer,) = certified((only for only in [answer]), path, limits)
    return answer


def _certified(
    answers: Generator[_Answer, None, None], path: Path, budget: _native.Budget
) -> Generator[_Answer, None, None]:
    with closing(answers), open(path, "w", encoding="utf-8", newline="\n") as file:
        for index, answer in enumerate(answers, 1):
            problem, solution = answer._native_form()
            file.write(text_of(problem.certificate(index, solution, budget)))
            file.flush()
            yield answer
