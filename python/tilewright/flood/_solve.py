"""Reading, solving, checking and making boards."""

from __future__ import annotations

import json
from collections.abc import Generator, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal

from .. import _batch, _input
from .._certificates import Path, certified, certify
from .._common import record_of
from .._native import TIME_LIMIT, FloodView
from ._boards import Keywords, Parts, Rules, settings
from ._problem import Answer, Board, Cells, Moves, Problem, as_answer, as_problem, wrap

if TYPE_CHECKING:
    from distributed import Client
    from typing_extensions import Unpack


def read(
    file: _input.File,
    *,
    input_format: str | None = None,
    size: tuple[int, int] | None = None,
    colours: int | None = None,
    keep_going: bool = False,
    **rules: Unpack[Rules],
) -> Iterator[Problem]:
    """The boards of a path, an open file or a game ID, read as they are asked for.

    The format is recognised from the content, and may be a screenshot, whose `size` and number of
    `colours` can be given. A bad board raises ValueError. With `keep_going` it is skipped, with an
    `InputWarning`.
    """
    keywords = settings(rules) | {"input_format": input_format, "size": size, "colours": colours}
    return (wrap(Parts(native)) for native in _input.read("flood", file, keywords, keep_going))


def solve(
    board: Board,
    *,
    time_limit: float | None = TIME_LIMIT,
    fast: bool = False,
    threads: int | None = None,
    memory_limit: int | str | None = None,
    seed: int = 0,
    certificate: Path | None = None,
    **rules: Unpack[Keywords],
) -> Answer:
    """The shortest solution that can be found within the limits.

    Args:
        board: A `Problem`, or anything that makes one.
        time_limit: Seconds, or None for no limit. A first answer is always completed.
        fast: One short pass of fixed effort, with no attempt at proof and no clock.
        threads: Every core by default.
        memory_limit: Bytes, or a size such as "4G". By default, half of the machine's.
        seed: For every random choice.
        certificate: A file to write, with which `tilewright.check` confirms the answer.
        rules: See `Rules`. A graph takes its `colours` here too.

    >>> solve([["red", "blue"], ["blue", "green"]]).moves
    ['blue', 'green']
    """
    problem = as_problem(board, rules)
    limits = _batch.Limits(time_limit, fast, threads, memory_limit, seed)
    answer = as_answer(problem, record_of(problem._native.solve(limits.budget())))
    return certify(answer, certificate, limits)


def solve_many(
    boards: Iterable[Board],
    *,
    client: Client | None = None,
    time_limit: float | None = TIME_LIMIT,
    fast: bool = False,
    threads: int | None = None,
    memory_limit: int | str | None = None,
    seed: int = 0,
    certificate: Path | None = None,
    **rules: Unpack[Keywords],
) -> Generator[Answer, None, None]:
    """The answer to each board, in order, from all cores or from a Dask `client`'s workers.

    It reads only a little ahead, so the boards may be endless. The time limit is for each board,
    and the memory limit for all together. A bad board raises once the answers before it are out.
    Closing or dropping the generator stops its searches. The keywords are those of `solve`.
    """
    _input.check_keywords(rules, Keywords.__optional_keys__)
    limits = _batch.Limits(time_limit, fast, threads, memory_limit, seed)
    answers = _batch.solve_all(boards, lambda b: as_problem(b, rules), as_answer, limits, client)
    return certified(answers, certificate, limits)


def verify(
    board: Board, moves: Answer | Moves, at: Cells | None = None, **rules: Unpack[Keywords]
) -> int:
    """The number of moves, by the rules alone. ValueError tells why they don't flood the board.

    In a free game, `at` has the (row, column) of each move.

    >>> verify([[1, 2], [2, 3]], [3, 2, 3])
    3
    """
    problem = as_problem(board, rules)
    if isinstance(moves, Answer):
        at, moves = moves.at, moves.moves
    return problem._view.verify(problem._native_moves(moves, at))


def move_answers(
    board: Board,
    *,
    time_limit: float | None = TIME_LIMIT,
    fast: bool = False,
    threads: int | None = None,
    memory_limit: int | str | None = None,
    seed: int = 0,
    **rules: Unpack[Keywords],
) -> dict[Any, Answer]:
    """For each possible move, the best answer for the position that it leaves, proven or not.

    A move is any other colour on the board, and in a free game (colour, row, column). Each
    position has the whole time limit. The keywords are those of `solve`.
    """
    problem = as_problem(board, rules)
    budget = _batch.Limits(time_limit, fast, threads, memory_limit, seed).budget()
    moves, positions = problem._view.move_answers(budget)
    answers = (as_answer(problem._with(after), json.loads(record)) for after, record in positions)
    return dict(zip(problem._moves(moves), answers, strict=True))


def move_costs(
    board: Board,
    *,
    time_limit: float | None = TIME_LIMIT,
    threads: int | None = None,
    memory_limit: int | str | None = None,
    **rules: Unpack[Keywords],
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
    size: int | tuple[int, int] | None = None,
    colours: int | None = None,
    *,
    count: int | None = 1,
    moves: int | tuple[int, int] | None = None,
    graded: bool = False,
    difficulty: Literal["easy", "medium", "hard"] | None = None,
    seed: int | None = None,
    time_limit: float | None = TIME_LIMIT,
    threads: int | None = None,
    memory_limit: int | str | None = None,
    **rules: Unpack[Rules],
) -> Iterator[Problem]:
    """Random boards whose cells are the numbers from 1 to `colours`, made as they are asked for.

    By default they are the classic game's: 14x14, in 6 colours.
    A `count` of None is endless. A `seed` gives the same boards as on the command line, on every
    machine. With `moves`, a number or (least, most), each board's proven optimum is in that range.
    `graded` makes a pack in rising difficulty, where each has its `difficulty` and `solution`.
    """
    limits = {"time_limit": time_limit, "threads": threads, "memory_limit": memory_limit}
    recipe = {"size": size, "colours": colours, "moves": moves, "seed": seed}
    grades = {"graded": graded, "difficulty": difficulty}
    natives = _batch.generate("flood", count, **recipe, **grades, **limits, **settings(rules))
    for_numbers = (Parts(native, _numbers(FloodView(native).names())) for native in natives)
    return (wrap(parts, rules.get("finish")) for parts in for_numbers)


def _numbers(names: list[str]) -> dict[str, Any]:
    return {name: int(name) for name in names if name.isdecimal()}
