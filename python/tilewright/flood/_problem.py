"""A position, and its answer."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from .._common import PICKLE_FORMAT, Drawable, check_pickle, describe
from .._input import Array
from .._native import FloodProblem
from ._boards import NO_RULES, Rules, native_board, native_moves, native_rules

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .._native import FloodRules, FloodSolution

Board: TypeAlias = "Problem | str | Sequence[Sequence[Any] | Array] | Array"
Moves: TypeAlias = str | Iterable[Any]
Cells: TypeAlias = Iterable[Sequence[int]]

_HOLE = 255


class Problem(Drawable):
    """A board under its rules. It never changes.

    The board is rows of cells, a 2-D array, a list of strings with one for each row, or one string
    in any format that `read` knows. A cell is any hashable value, and None or "." is a hole. From
    another `Problem`, it keeps whatever the keywords don't change.
    """

    __module__ = "tilewright.flood"
    __slots__ = ("_colours", "_native")

    _native: FloodProblem
    _colours: list[Any] | None

    def __init__(self, board: Board, *, name: str | None = None, **rules: Unpack[Rules]) -> None:
        problem = as_problem(board, native_rules(rules))
        self._native = problem._native if name is None else problem._native.under(NO_RULES, name)
        self._colours = problem._colours

    @property
    def board(self) -> list[list[Any]]:
        """The cells, row by row, with None for a hole."""
        colours, cols = self.colours, self.shape[1]
        cells = [None if cell == _HOLE else colours[cell] for cell in self._native.cells()]
        return [cells[start : start + cols] for start in range(0, len(cells), cols)]

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows, and of columns."""
        return self._native.size()

    @property
    def colours(self) -> list[Any]:
        """Every colour that can be played. Those of a text or a file are strings."""
        return self._native.names() if self._colours is None else list(self._colours)

    @property
    def rules(self) -> Rules:
        """The rules, as the keywords that give them."""
        start, wrap, diagonal, free, left = self._native.rules()
        return Rules(start=start, wrap=wrap, diagonal=diagonal, free=free, moves_left=left)

    @property
    def name(self) -> str | None:
        """The name, if it has one."""
        return self._native.name()

    @property
    def fingerprint(self) -> str:
        """The stable hash that the command line's answers hold as `problem`."""
        return self._native.fingerprint()

    @property
    def flooded(self) -> bool:
        """Whether the board has one colour, so that the game is won."""
        return self._native.is_flooded()

    def play(self, moves: Moves, at: Cells | None = None) -> Problem:
        """The position after some moves. In a free game, `at` has the (row, column) of each."""
        return wrap(self._native.play(native_moves(moves, at, self.colours)), self._colours)

    def to_json(self) -> str:
        """One line that `read` and the command line take."""
        return self._native.to_json()

    def draw(self, format: Literal["svg", "png", "gif"] = "svg") -> bytes:
        """A picture of the board."""
        return self._native.draw(format, None)

    def _key(self) -> tuple[object, ...]:
        return self.fingerprint, self.name, frozenset(self.colours)

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Problem) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        name = "" if self.name is None else f" {self.name!r}"
        return (
            f"<flood.Problem{name}: {self.shape[0]}x{self.shape[1]}, {len(self.colours)} colours>"
        )

    def __getstate__(self) -> dict[str, Any]:
        return {"format": PICKLE_FORMAT, "json": self.to_json(), "colours": self._colours}

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_pickle(state)
        self._native, self._colours = FloodProblem.from_json(state["json"]), state["colours"]


# Pickled by its fields' names, so a field that is added later needs a default.
@dataclass(frozen=True, repr=False)
class Answer(Drawable):
    """The best moves found, with a proven lower bound."""

    __module__ = "tilewright.flood"

    problem: Problem
    """What was solved."""
    moves: list[Any]
    """The colour of each move, as the board's cells have it."""
    cost: int
    """The number of moves."""
    lower_bound: int
    """No solution has fewer moves than this."""
    at: list[tuple[int, int]] | None = None
    """In a free game, the row and column of each move, from 1."""
    winnable: bool | None = None
    """Whether `moves_left` is enough. None if there is no limit, or the search couldn't tell."""

    @property
    def optimal(self) -> bool:
        """Whether it is proven that no shorter solution exists."""
        return self.cost == self.lower_bound

    def draw(self, format: Literal["svg", "png", "gif"] = "svg") -> bytes:
        """A picture of the board and its moves. A GIF plays them."""
        moves = native_moves(self.moves, self.at, self.problem.colours)
        return self.problem._native.draw(format, (moves, self.lower_bound))

    def __repr__(self) -> str:
        return describe(self, "moves", "at", "cost", "lower_bound", "optimal", "winnable")


def wrap(native: FloodProblem, colours: list[Any] | None = None) -> Problem:
    problem = object.__new__(Problem)
    problem._native, problem._colours = native, colours
    return problem


def as_problem(board: Board, rules: FloodRules) -> Problem:
    if not isinstance(board, Problem):
        return wrap(*native_board(board, rules))
    return board if rules is NO_RULES else wrap(board._native.under(rules, None), board._colours)


def as_answer(problem: Problem, solution: FloodSolution) -> Answer:
    (numbers, at), lower_bound, winnable = solution
    colours = problem._colours or problem._native.names()
    return Answer(problem, [colours[n] for n in numbers], len(numbers), lower_bound, at, winnable)
