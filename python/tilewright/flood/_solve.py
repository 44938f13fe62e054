"""Reading, solving, checking and making boards."""

from __future__ import annotations

import io
import os
from collections.abc import Generator, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from .. import _batch, _input
from .._native import Budget, FloodProblem
from ._boards import Rules, native_moves, native_rules
from ._problem import Answer, Board, Cells, Moves, Problem, as_answer, as_problem, wrap

if TYPE_CHECKING:
    from distributed import Client
    from typing_extensions import Unpack


def read(
    file: _input.File,
    *,
    input_format: str | None = None,
    size: tuple[int, int] | None = None,
    keep_going: bool = False,
    **rules: Unpack[Rules],
) -> Iterator[Problem]:
    """The boards of a path, an open file or a game ID, read as they are asked for.

    The format is recognised from the content, and may be a screenshot, whose `size` can be given.
    A bad board raises ValueError. With `keep_going` it is skipped, with an `InputWarning`.
    """
    if isinstance(file, str) and FloodProblem.is_game_id(file) and not os.path.exists(file):
        file = io.StringIO(file)
    options = input_format, None if size is None else _input.pair(size, "size"), native_rules(rules)
    return map(wrap, _input.read(lambda data: FloodProblem.read(data, *options), file, keep_going))


def solve(
    board: Board,
    *,
    time_limit: float | None = 10,
    fast: bool = False,
    threads: int | None = None,
    memory_limit: int | str | None = None,
    seed: int = 0,
    **rules: Unpack[Rules],
) -> Answer:
    """The shortest solution that can be found within the limits.

    Args:
        board: A `Problem`, or anything that makes one.
        time_limit: Seconds, or None for no limit. A first answer is always completed.
        fast: One short pass of fixed effort, with no attempt at proof and no clock.
        threads: Every core by default.
        memory_limit: Bytes, or a size such as "4G". By default, half of the machine's.
        seed: For every random choice.
        rules: `start`, `wrap`, `diagonal`, `free` and `moves_left`: see `Rules`.

    >>> solve([["red", "blue"], ["blue", "green"]]).moves
    ['blue', 'green']
    """
    problem = as_problem(board, native_rules(rules))
    budget = Budget(time_limit, fast, threads, memory_limit, seed)
    return as_answer(problem, problem._native.solve(budget))


def solve_many(
    boards: Iterable[Board],
    *,
    client: Client | None = None,
    time_limit: float | None = 10,
    fast: bool = False,
    threads: int | None = None,
    memory_limit: int | str | None = None,
    seed: int = 0,
    **rules: Unpack[Rules],
) -> Generator[Answer, None, None]:
    """The answer to each board, in order, from all cores or from a Dask `client`'s workers.

    It reads only a little ahead, so the boards may be endless. The time limit is for each board,
    and the memory limit for all together. A bad board raises once the answers before it are out.
    Closing or dropping the generator stops its searches. The keywords are those of `solve`.
    """
    limits, given = (
        _batch.Limits(time_limit, fast, threads, memory_limit, seed),
        native_rules(rules),
    )
    return _batch.solve_all(boards, lambda b: as_problem(b, given), as_answer, limits, client)


def verify(
    board: Board, moves: Answer | Moves, at: Cells | None = None, **rules: Unpack[Rules]
) -> int:
    """The number of moves, by the rules alone. ValueError tells why they don't flood the board.

    In a free game, `at` has the (row, column) of each move.

    >>> verify([[1, 2], [2, 3]], [3, 2, 3])
    3
    """
    problem = as_problem(board, native_rules(rules))
    if isinstance(moves, Answer):
        at, moves = moves.at, moves.moves
    return problem._native.verify(native_moves(moves, at, problem.colours))


def move_answers(
    board: Board,
    *,
    time_limit: float | None = 10,
    fast: bool = False,
    threads: int | None = None,
    memory_limit: int | str | None = None,
    seed: int = 0,
    **rules: Unpack[Rules],
) -> dict[Any, Answer]:
    """For each possible move, the best answer for the position that it leaves, proven or not.

    A move is any other colour on the board, and in a free game (colour, row, column). Each
    position has the whole time limit. The keywords are those of `solve`.
    """
    problem = as_problem(board, native_rules(rules))
    budget = Budget(time_limit, fast, threads, memory_limit, seed)
    (numbers, cells), solutions = problem._native.move_costs(budget)
    colours, answers = problem.colours, {}
    for place, (number, solution) in enumerate(zip(numbers, solutions, strict=True)):
        at = None if cells is None else [cells[place]]
        after = wrap(problem._native.play((bytes([number]), at)), problem._colours)
        move = colours[number] if at is None else (colours[number], *at[0])
        answers[move] = as_answer(after, solution)
    return answers


def move_costs(
    board: Board,
    *,
    time_limit: float | None = 10,
    threads: int | None = None,
    memory_limit: int | str | None = None,
    **rules: Unpack[Rules],
) -> dict[Any, int]:
    """For each possible move, the fewest moves that are still needed after it.

    Every cost is proven: where the limits end a search first, this raises TimeoutError.
    `move_answers` gives bounds instead, and says what counts as a move.

    >>> move_costs([[1, 2], [2, 3]])
    {2: 1, 3: 2}
    """
    answers = move_answers(
        board, time_limit=time_limit, threads=threads, memory_limit=memory_limit, **rules
    )
    for move, answer in answers.items():
        if not answer.optimal:
            raise TimeoutError(
                f"the cost after {move!r} is between {answer.lower_bound} and {answer.cost}: "
                "raise time_limit or memory_limit, or take bounds from move_answers()"
            )
    return {move: answer.cost for move, answer in answers.items()}


def generate(
    size: int | tuple[int, int] = (14, 14),
    colours: int = 6,
    *,
    count: int | None = 1,
    moves: int | tuple[int, int] | None = None,
    seed: int | None = None,
    time_limit: float | None = 10,
    threads: int | None = None,
    memory_limit: int | str | None = None,
    **rules: Unpack[Rules],
) -> Iterator[Problem]:
    """Random boards whose cells are the numbers from 1 to `colours`, made as they are asked for.

    A `count` of None is endless. A `seed` gives the same boards as on the command line, on every
    machine. With `moves`, a number or (least, most), each board's proven optimum is in that range.
    """
    shape, colours = _both(size, "size"), _input.natural(colours, "colours")
    par = None if moves is None else _both(moves, "moves")
    if par is not None and par[0] > par[1]:
        raise ValueError(f"moves is {moves!r}: give the least first")
    budget = Budget(time_limit, False, threads, memory_limit, _batch.seed_or_random(seed))
    many = _batch.how_many(count)
    stream = FloodProblem.generate(shape, colours, many, par, native_rules(rules), budget)
    return (wrap(native, list(map(int, native.names()))) for native in stream)


def _both(value: Any, what: str) -> tuple[int, int]:
    """A pair, or one number that stands for both."""
    return _input.pair(value if isinstance(value, Iterable) else (value, value), what)
