"""A problem, its answer, and its count."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from .. import _native
from .._common import PICKLE_FORMAT, BaseAnswer, BaseProblem, check_pickle, describe
from .._input import Array
from ._tiles import Rules, native_tiles, with_keys

if TYPE_CHECKING:
    from typing_extensions import Unpack

Tiles: TypeAlias = "Problem | str | Mapping[str, Any] | Sequence[Sequence[Any] | Array] | Array"


class Problem(BaseProblem):
    """Tiles to lay on a board, under some rules. It never changes.

    The tiles are rows of numbers or of symbols, a 2-D array, a dict with the keys of the JSON
    format, or one string in any format that `read` knows. From a dict or another `Problem`, it
    keeps whatever the keywords don't change.
    """

    __module__ = "tilewright.edges"
    __slots__ = ()

    def __init__(self, tiles: Tiles, *, name: str | None = None, **rules: Unpack[Rules]) -> None:
        self._native = as_problem(tiles, rules)._native
        if name is not None:
            self._native = with_keys(json.loads(self.to_json()) | {"name": name}, Rules())

    @property
    def _view(self) -> _native.EdgesView:
        return _native.EdgesView(self._native)

    @property
    def tiles(self) -> list[list[int]]:
        """Every tile's edges, clockwise. Where those were symbols, `symbols` spells them."""
        return self._view.tiles()

    @property
    def symbols(self) -> dict[int, str]:
        """How the input spelled each value that was not a number."""
        symbols = json.loads(self.to_json()).get("symbols", {})
        return {int(value): symbol for value, symbol in symbols.items()}

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns of an answer's `board`. Any board but a rectangle is one row."""
        return self._view.size()

    @property
    def rules(self) -> Rules:
        """The rules but for the board, as the keywords that give them."""
        match: Any
        match, rim, turn = self._view.rules()
        pins = [tuple(pin) for pin in json.loads(self.to_json()).get("pins", [])]
        return Rules(match=match, rim=rim, turn=turn, pins=pins)

    def __eq__(self, other: object) -> bool:
        return self.to_json() == other.to_json() if isinstance(other, Problem) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __repr__(self) -> str:
        name = "" if self.name is None else f" {self.name!r}"
        cells, match = self.shape[0] * self.shape[1], self._view.rules()[0]
        return f"<edges.Problem{name}: {len(self.tiles)} tiles, {cells} cells, match={match!r}>"

    def __getstate__(self) -> dict[str, Any]:
        return {"format": PICKLE_FORMAT, "json": self.to_json()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_pickle(state)
        self._native = _native.Problem("edges", state["json"])


class Breakdown(NamedTuple):
    """A Tile Game's cost in parts. The first three add up to it."""

    seams: int
    rim: int
    left_out: int
    unavoidable: int
    """The part of `left_out`, and of the lower bound, that every layout pays for spare tiles."""


Breakdown.__module__ = "tilewright.edges"


# Pickled by its fields' names, so a field that is added later needs a default.
@dataclass(frozen=True, repr=False)
class Answer(BaseAnswer):
    """The best layout found, with a proven lower bound."""

    __module__ = "tilewright.edges"

    problem: Problem
    """What was solved."""
    board: list[list[int]]
    """The tile on each cell, counted from 1, with 0 for none."""
    orientation: list[int]
    """For every tile, placed or not, the number of the edge that faces north."""
    cost: int
    """The layout's cost by the rules."""
    lower_bound: int
    """No layout costs less than this."""
    reason: str | None = None
    """Why a matching puzzle has no perfect layout, where a count of its symbols shows it."""
    breakdown: Breakdown | None = field(default=None, compare=False)
    """What a Tile Game's cost is made of."""
    doubts: tuple[str, ...] = field(default=(), compare=False)
    """Why the input may mean another problem than the one that was solved."""

    @property
    def optimal(self) -> bool:
        """Whether it is proven that no cheaper layout exists."""
        return self.cost == self.lower_bound

    def _native_form(self) -> tuple[_native.Problem, str]:
        layout = {"board": self.board, "orientation": self.orientation}
        return self.problem._native, json.dumps(layout | {"lower_bound": self.lower_bound})

    def __repr__(self) -> str:
        return describe(self, "board", "orientation", "cost", "lower_bound", "optimal", "reason")


@dataclass(frozen=True)
class Count:
    """How many perfect layouts a matching puzzle has."""

    __module__ = "tilewright.edges"

    count: int
    """The layouts, with turns of the whole board and swaps of identical tiles."""
    distinct: int
    """The layouts that differ by more than those."""
    complete: bool
    """Whether the search ran to its end. If not, there are at least this many."""


def wrap(native: _native.Problem) -> Problem:
    problem = object.__new__(Problem)
    problem._native = native
    return problem


def as_problem(tiles: Tiles, rules: Rules, puzzle: bool = False) -> Problem:
    if not isinstance(tiles, Problem):
        return wrap(native_tiles(tiles, rules, puzzle))
    if not rules:
        return tiles
    values = {symbol: value for value, symbol in tiles.symbols.items()}
    if isinstance(rim := rules.get("rim"), str) and rim in values:
        rules = rules | Rules(rim=values[rim])
    return wrap(with_keys(json.loads(tiles.to_json()), rules))


def as_answer(problem: Problem, record: dict[str, Any]) -> Answer:
    solution = (record[key] for key in ("board", "orientation", "cost", "lower_bound"))
    board, orientation, cost, lower_bound = solution
    parts = Breakdown(**record["breakdown"]) if "breakdown" in record else None
    reason, doubts = record.get("reason"), tuple(record.get("doubts", ()))
    return Answer(problem, board, orientation, cost, lower_bound, reason, parts, doubts)
