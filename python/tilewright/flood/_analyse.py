"""What lies behind a board's optimum."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .. import _batch
from .._common import record_of
from .._native import TIME_LIMIT
from ._boards import Keywords
from ._problem import Answer, Board, as_answer, as_problem

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Analysis:
    """A board's answer, and more. What was not proven within the limits is None."""

    __module__ = "tilewright.flood"

    answer: Answer
    """The best solution."""
    after: dict[Any, int] | None
    """For each possible first move, the fewest moves that are still needed after it."""
    solutions: int | None
    """How many sequences of colours win in the fewest moves."""
    difficulty: float | None
    """How hard par is for a model of a player."""


def analyse(
    board: Board,
    *,
    time_limit: float | None = TIME_LIMIT,
    threads: int | None = None,
    memory_limit: int | str | None = None,
    **rules: Unpack[Keywords],
) -> Analysis:
    """Each first move's cost, the number of optimal solutions, and the difficulty.

    >>> analysis = analyse([[1, 2], [3, 1]])
    >>> analysis.answer.cost, analysis.after, analysis.solutions
    (3, {2: 2, 3: 2}, 4)
    """
    problem = as_problem(board, rules)
    budget = _batch.Limits(time_limit, False, threads, memory_limit, None).budget()
    outcome, moves = problem._view.analyse(budget)
    record = record_of(outcome)
    after = record["after"] and dict(
        zip(problem._moves(moves), record["after"].values(), strict=True)
    )
    return Analysis(as_answer(problem, record), after, record["solutions"], record["difficulty"])
