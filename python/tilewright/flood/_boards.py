"""Boards, rules and moves as callers write them, turned into the solver's terms."""

from __future__ import annotations

import math
import re
from collections.abc import Hashable, Iterable, Sequence
from numbers import Real
from typing import TYPE_CHECKING, Any, TypedDict

from .. import _input
from .._native import FloodProblem

if TYPE_CHECKING:
    from .._native import FloodRules, Moves

_MOST_CELLS = 4_000_000
# As in a file, a shorter line of cells is one row, and not a square board.
_LEAST_SIDE_OF_A_LINE = 6


class Rules(TypedDict, total=False):
    """The keywords that choose a variant of the game."""

    start: str | tuple[int, int]
    """Where moves are played: a corner such as "top-right", "centre", or (row, column) from 1."""
    wrap: bool
    """Opposite sides of the board touch."""
    diagonal: bool
    """Cells touch at their corners too."""
    free: bool
    """A move may recolour any region."""
    moves_left: int | None
    """The limit on moves, which `Answer.winnable` is about."""


NO_RULES: FloodRules = (None, None, None, None, None)


def native_rules(rules: Rules) -> FloodRules:
    if not rules:
        return NO_RULES
    _input.check_keywords(rules, Rules.__optional_keys__)
    start, left = rules.get("start"), rules.get("moves_left")
    if start is not None and not isinstance(start, str):
        start = "{},{}".format(*_input.pair(start, "start"))
    left = None if left is None else _input.natural(left, "moves_left")
    wrap, diagonal, free = (_input.switch(rules, name) for name in ("wrap", "diagonal", "free"))
    return start, wrap, diagonal, free, left


def native_board(board: Any, rules: FloodRules) -> tuple[FloodProblem, list[Any] | None]:
    """The problem, and the caller's object for each colour unless those are just their names."""
    if isinstance(board, str):
        side = math.isqrt(len(board))
        if side < _LEAST_SIDE_OF_A_LINE or side * side != len(board) or not _is_plain(board):
            return _from_text(board, None, rules), None
        rows = [board[start : start + side] for start in range(0, len(board), side)]
    else:
        rows = _input.table(board, "the board", _MOST_CELLS)
        if any(isinstance(row, str) and not _is_plain(row) for row in rows):
            return _from_lines(rows, rules), None
    return FloodProblem.from_rows(rows, _spell, rules)


def native_moves(moves: Any, at: Iterable[Any] | None, colours: Sequence[Any]) -> Moves:
    """Moves by their colours' places. A colour may also be given by its name."""
    names = [_spell(colour) for colour in colours]
    places = {key: place for keys in (names, colours) for place, key in enumerate(keys)}
    if isinstance(moves, str):
        words = re.findall(r"[^\s,]+", moves)
        moves = list(words[0]) if len(words) == 1 and words[0] not in places else words
    numbers = bytearray()
    for number, move in enumerate(_input.listed(moves, "the moves"), 1):
        place = places.get(move, places.get(str(move))) if _is_hashable(move) else None
        if place is None:
            raise ValueError(f"move {number} is {move!r}, which is no colour of this board")
        numbers.append(place)
    if at is None:
        return bytes(numbers), None
    return bytes(numbers), [_input.pair(cell, "a cell in `at`") for cell in _input.listed(at, "at")]


def _is_plain(text: str) -> bool:
    """Whether each character is surely one cell."""
    return text.isascii() and text.isalnum()


def _is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def _from_text(text: str, format: str | None, rules: FloodRules) -> FloodProblem:
    return _input.only(lambda data: FloodProblem.read(data, format, None, rules), text)


def _from_lines(rows: list[Any], rules: FloodRules) -> FloodProblem:
    """Rows with spaces, holes or symbols, which are read as the lines of a file would be."""
    if not all(isinstance(row, str) for row in rows):
        raise ValueError("some rows are strings and some are not")
    problem = _from_text("\n".join(row.rstrip("\r\n") for row in rows), "grid", rules)
    # A file may have titles and comments, but here every string is meant as a row.
    if problem.size()[0] != len(rows):
        raise ValueError(f"{len(rows)} rows were given, but they read as {problem.size()[0]}")
    return problem


def _spell(cell: Hashable) -> str | None:
    """The name of a cell's colour, or None for a hole."""
    if type(cell) is int:
        return str(cell)
    if isinstance(cell, str):
        if not cell.strip():
            raise ValueError("the cell is blank: a hole is None or '.'")
        return None if cell == "." else str.__str__(cell)
    if cell is None:
        return None
    if not _is_hashable(cell):
        raise ValueError(f"a {_input.kind(cell)} cannot be a colour")
    if cell != cell:
        raise ValueError(f"{cell} cannot be a colour: a hole is None or '.'")
    return str(cell).removesuffix(".0") if isinstance(cell, Real) else str(cell)
