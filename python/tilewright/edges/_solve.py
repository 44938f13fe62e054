"""Reading, solving, checking, counting and making problems."""

from __future__ import annotations

import json
from collections.abc import Generator, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from .. import _batch, _input, _native
from .._certificates import Path, certified, certify
from .._common import record_of
from .._native import TIME_LIMIT
from ._problem import Answer, Count, Problem, Tiles, as_answer, as_problem, wrap
from ._tiles import Rules, reading, with_pins

if TYPE_CHECKING:
    from distributed import Client
    from typing_extensions import Unpack


def read(
    file: _input.File,
    *,
    input_format: str | None = None,
    keep_going: bool = False,
    **rules: Unpack[Rules],
) -> Iterator[Problem]:
    """The problems of a path or an open file, read as they are asked for.

    The format is recognised from the content. A rule that the file states stands, but `pins`
    replaces its pins. A rule that neither gives is assumed, with an `InputWarning`. A bad problem
    raises ValueError. With `keep_going` it is skipped, with a warning.
    """
    natives = _input.read("edges", file, reading(rules, input_format=input_format), keep_going)
    return (wrap(with_pins(native, rules)) for native in natives)


def solve(
    tiles: Tiles,
    *,
    client: Client | None = None,
    time_limit: float | None = TIME_LIMIT,
    fast: bool = False,
    threads: int | None = None,
    memory_limit: int | str | None = None,
    seed: int = 0,
    certificate: Path | None = None,
    checkpoint: Path | None = None,
    from_: Answer | None = None,
    **rules: Unpack[Rules],
) -> Answer:
    """The cheapest layout that can be found within the limits.

    Args:
        tiles: A `Problem`, or anything that makes one.
        client: A Dask client, whose workers share a long proof of the Tile Game.
        time_limit: Seconds, or None for no limit. A first answer is always completed.
        fast: One short pass of fixed effort, with no attempt at proof and no clock.
        threads: Every core by default.
        memory_limit: Bytes, or a size such as "4G". By default, half of the machine's.
        seed: For every random choice.
        certificate: A file to write, with which `tilewright.check` confirms the answer.
        checkpoint: A file that keeps the progress, from which the same call goes on.
        from_: An answer to start from. The new one is no worse.
        rules: `board`, `match`, `rim`, `turn`, `pins` and `edge_order`: see `Rules`.

    >>> solve([[1, 2, 7, 9], [3, 6, 5, 2], [2, 2, 3, 8], [4, 3, 0, 1]], board=(2, 2)).cost
    18
    """
    problem = as_problem(tiles, rules)
    limits = _batch.Limits(time_limit, fast, threads, memory_limit, seed)
    known = None if from_ is None else json.dumps(_layout(from_, None))
    search = partial(problem._view.solve, limits.budget(), known, checkpoint)
    if client is None:
        outcome = search(None)
    else:
        from .. import _proof

        outcome = _proof.solve(client, problem._native, limits, search)
    return certify(as_answer(problem, record_of(outcome)), certificate, limits)


def solve_many(
    problems: Iterable[Tiles],
    *,
    client: Client | None = None,
    time_limit: float | None = TIME_LIMIT,
    fast: bool = False,
    threads: int | None = None,
    memory_limit: int | str | None = None,
    seed: int = 0,
    certificate: Path | None = None,
    **rules: Unpack[Rules],
) -> Generator[Answer, None, None]:
    """The answer to each problem, in order, from all cores or from a Dask `client`'s workers.

    It reads only a little ahead, so the problems may be endless. The time limit is for each, and
    the memory limit for all together. A bad problem raises once the answers before it are out.
    Closing or dropping the generator stops its searches. The keywords are those of `solve`.
    """
    _input.check_keywords(rules, Rules.__optional_keys__)
    limits = _batch.Limits(time_limit, fast, threads, memory_limit, seed)
    answers = _batch.solve_all(problems, lambda p: as_problem(p, rules), as_answer, limits, client)
    return certified(answers, certificate, limits)


def verify(
    tiles: Tiles,
    layout: Answer | Sequence[Sequence[int]] | _input.Array,
    orientation: Sequence[int] | _input.Array | None = None,
    **rules: Unpack[Rules],
) -> int:
    """The cost of a layout, by the rules alone. ValueError tells which rule it breaks.

    `layout` is an `Answer`, or rows of tile numbers like its `board`. Without an `orientation`,
    no tile is turned.

    >>> verify([[1, 2, 7, 9], [3, 6, 5, 2], [2, 2, 3, 8], [4, 3, 0, 1]], [[1, 2], [3, 4]])
    40
    """
    return as_problem(tiles, rules)._view.verify(_layout(layout, orientation))


def _layout(layout: Any, orientation: Any) -> dict[str, Any]:
    if isinstance(layout, Answer):
        orientation, layout = layout.orientation, layout.board
    record = {"board": _input.listed(layout, "the layout")}
    if orientation is not None:
        record["orientation"] = _input.listed(orientation, "orientation")
    return record


def count(
    tiles: Tiles,
    *,
    client: Client | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory_limit: int | str | None = None,
    checkpoint: Path | None = None,
    **rules: Unpack[Rules],
) -> Count:
    """Counts the perfect layouts of a matching puzzle, here or on a Dask `client`'s workers.

    Bare tiles are matched by "equal" unless `match` says otherwise. The limits are as in `solve`.

    >>> count([[0, 1, 2, 0], [0, 2, 3, 0], [0, 3, 4, 0], [0, 4, 1, 0]])
    Count(count=4, distinct=1, complete=True)
    """
    native = as_problem(tiles, rules, puzzle=True)._native
    limits = _batch.Limits(time_limit, False, threads, memory_limit, 0)
    budget = limits.budget()
    if client is None:
        outcome = _native.EdgesView(native).count(budget, None, checkpoint)
    elif checkpoint is not None:
        raise ValueError("a count on a cluster keeps no checkpoint")
    else:
        from .. import _cluster

        outcome = _native.EdgesView.merge("\n".join(_cluster.count(client, native, limits))), []
    # Swaps of identical tiles can make more digits than `int` agrees to read.
    record = record_of(outcome, lambda digits: int(Decimal(digits)))
    return Count(record["count"], record["distinct"], record["complete"])


def generate(
    board: tuple[int, int] | str,
    colours: int | None = None,
    *,
    count: int | None = 1,
    unique: bool = False,
    graded: bool = False,
    symbols: Sequence[str] | None = None,
    match: Literal["difference", "equal", "opposite"] | None = None,
    rim: int | Literal["free", "usual"] | None = "usual",
    turn: bool = True,
    seed: int | None = None,
    time_limit: float | None = TIME_LIMIT,
) -> Iterator[Problem]:
    """Random problems with one tile for each cell, made as they are asked for.

    A `count` of None is endless. A `seed` gives the same problems as on the command line, on every
    machine. Under "equal" and "opposite" each has a perfect layout. With `unique`, which implies
    "equal", it has exactly one, and `time_limit` is for finding each such puzzle. `graded` makes a
    pack in rising `difficulty`, and `symbols` names the colours.
    """
    rules = {"board": board, "match": match, "turn": turn} | (
        {} if rim == "usual" else {"rim": rim}
    )
    recipe = {"colours": colours, "unique": unique, "seed": seed, "time_limit": time_limit}
    return map(
        wrap, _batch.generate("edges", count, **rules, **recipe, graded=graded, symbols=symbols)
    )
