"""A position, and its answer."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from .. import _native
from .._common import PICKLE_FORMAT, BaseAnswer, BaseProblem, check_pickle, describe
from .._input import Array
from ._boards import Keywords, Parts, Rules, native_board, native_moves, settings, spell

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray
    from typing_extensions import Unpack


class Graph(Protocol):
    """A networkx graph."""

    @property
    def adj(self) -> Any: ...


Board: TypeAlias = (
    "Problem | str | Sequence[Sequence[Any] | Array] | Array | Graph | Mapping[Any, Any]"
)
Moves: TypeAlias = Any
Cells: TypeAlias = Iterable[Sequence[int]]

_HOLE = 255


class Problem(BaseProblem):
    """A board under its rules. It never changes.

    The board is rows of cells, a 2-D array, a list of strings with one for each row, or one string
    in any format that `read` knows. A cell is any hashable value, and None or "." is a hole. It
    may also be a networkx graph, a dict of each node's neighbours with their `colours`, or a dict
    with the keys of the JSON format. From another `Problem`, it keeps whatever the keywords don't
    change.
    """

    __module__ = "tilewright.flood"
    __slots__ = ("_colours", "_nodes")

    _colours: dict[str, Any] | None
    _nodes: list[Any] | None

    def __init__(self, board: Board, *, name: str | None = None, **rules: Unpack[Keywords]) -> None:
        problem = as_problem(board, rules)
        self._native = problem._native if name is None else problem._view.under({}, name)
        self._colours, self._nodes = problem._colours, problem._nodes

    @property
    def board(self) -> list[list[Any]]:
        """The cells, row by row, with None for a hole. A graph is one row."""
        colours = self.colours
        return self._rows([None if cell == _HOLE else colours[cell] for cell in self._view.cells()])

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows, and of columns."""
        return self._view.size()

    @property
    def links(self) -> list[tuple[int, int]] | None:
        """In a graph, the pairs of cells that touch, counted from 1."""
        return self._view.links()

    @property
    def nodes(self) -> list[Any] | None:
        """If a graph was given by its nodes, the node of each cell."""
        return None if self._nodes is None else list(self._nodes)

    @property
    def colours(self) -> list[Any]:
        """Every colour that can be played. Those of a text or a file are strings."""
        return self._own(self._view.names())

    @property
    def rules(self) -> Rules:
        """The rules, as the keywords that give them. `lattice` and `finish` only if used."""
        lattice: Any
        start, wrap, diagonal, free, left, lattice, finish = self._view.rules()
        rules = Rules(start=start, wrap=wrap, diagonal=diagonal, free=free, moves_left=left)
        if self._nodes is not None:
            rules["start"] = self._nodes[start[1] - 1]
        if lattice != "square":
            rules["lattice"] = lattice
        if finish is not None:
            rules["finish"] = self.colours[finish]
        return rules

    @property
    def flooded(self) -> bool:
        """Whether the game is won: the board has one colour, and that is any finish."""
        return self._view.is_won()

    @property
    def flood_mask(self) -> list[list[bool]]:
        """Row by row, whether each cell belongs to the flood: the region of the start."""
        return self._rows(self._view.flood())

    @property
    def legal_moves(self) -> list[Any]:
        """The colours that can be played, or in a free game each (colour, row, column)."""
        return self._moves(self._view.legal_moves())

    @property
    def solution(self) -> Answer | None:
        """For a level fresh from `generate` with a par or a grade, its optimal answer."""
        record = json.loads(self._native.level() or "{}")
        return as_answer(self, record) if "cost" in record else None

    def play(self, moves: Moves, at: Cells | None = None) -> Problem:
        """The position after one move or many.

        In a free game a move is (colour, row, column), or else `at` has the (row, column) of each.
        """
        return self._with(self._view.play(self._native_moves(moves, at)))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        import numpy

        return numpy.array(self.board, dtype)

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
        colours = None if self._colours is None else self.colours
        state = {"json": self.to_json(), "colours": colours, "nodes": self._nodes}
        return {"format": PICKLE_FORMAT, **state}

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_pickle(state)
        self._native, self._nodes = _native.Problem("flood", state["json"]), state.get("nodes")
        colours = state["colours"]
        self._colours = colours and dict(zip(self._view.names(), colours, strict=True))

    @property
    def _view(self) -> _native.FloodView:
        return _native.FloodView(self._native)

    def _key(self) -> tuple[object, ...]:
        return self.fingerprint, self.name, frozenset(self.colours)

    def _with(self, native: _native.Problem) -> Problem:
        return wrap(Parts(native, self._colours, self._nodes))

    def _rows(self, cells: list[Any]) -> list[list[Any]]:
        cols = self.shape[1]
        return [cells[start : start + cols] for start in range(0, len(cells), cols)]

    def _own(self, names: list[str]) -> list[Any]:
        """The caller's objects for some colours."""
        colours = self._colours
        return names if colours is None else [colours.get(name, name) for name in names]

    def _moves(self, moves: _native.Moves) -> list[Any]:
        colours, at = self._own(moves[0]), moves[1]
        return colours if at is None else [(c, *cell) for c, cell in zip(colours, at, strict=True)]

    def _native_moves(self, moves: Moves, at: Cells | None) -> _native.Moves:
        colours = dict(zip(self._view.names(), self.colours, strict=True))
        return native_moves(moves, at, colours, is_free=self._view.rules()[3])


# Pickled by its fields' names, so a field that is added later needs a default.
@dataclass(frozen=True, repr=False)
class Answer(BaseAnswer):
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
    doubts: tuple[str, ...] = field(default=(), compare=False)
    """Why the input may mean another problem than the one that was solved."""

    @property
    def optimal(self) -> bool:
        """Whether it is proven that no shorter solution exists."""
        return self.cost == self.lower_bound

    def _native_form(self) -> tuple[_native.Problem, str]:
        moves, at = self.problem._native_moves(self.moves, self.at)
        solution = {"moves": moves, "at": at, "lower_bound": self.lower_bound}
        return self.problem._native, json.dumps(solution)

    def __repr__(self) -> str:
        return describe(self, "moves", "at", "cost", "lower_bound", "optimal", "winnable")


def wrap(parts: Parts, finish: Any = None) -> Problem:
    problem = object.__new__(Problem)
    problem._native, problem._colours, problem._nodes = parts
    if finish is not None and parts.colours is not None:
        problem._colours = {spell(finish) or "": finish} | parts.colours
    return problem


def as_problem(board: Board, rules: Mapping[str, Any]) -> Problem:
    if not isinstance(board, Problem):
        return wrap(native_board(board, rules), rules.get("finish"))
    if not rules:
        return board
    native = board._view.under(settings(rules, board._nodes), None)
    return wrap(Parts(native, board._colours, board._nodes), rules.get("finish"))


def as_answer(problem: Problem, record: dict[str, Any]) -> Answer:
    at = [tuple(cell) for cell in record["at"]] if "at" in record else None
    moves, doubts = problem._own(record["moves"]), tuple(record.get("doubts", ()))
    cost, lower_bound = record["cost"], record["lower_bound"]
    return Answer(problem, moves, cost, lower_bound, at, record.get("winnable"), doubts)
