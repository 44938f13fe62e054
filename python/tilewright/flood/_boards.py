"""Boards, rules and moves as callers write them, turned into the library's terms."""

from __future__ import annotations

import math
import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from numbers import Real
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict

from .. import _input
from .._native import FloodView, Problem

if TYPE_CHECKING:
    from .._native import Moves

_MOST_CELLS = 4_000_000
# As in a file, a shorter line of cells is one row, and not a square board.
_LEAST_SIDE_OF_A_LINE = 6


class Rules(TypedDict, total=False):
    """The keywords that choose a variant of the game."""

    start: Any
    """Where moves are played: a corner such as "top-right", "centre", (row, column) from 1, or
    a graph's node."""
    lattice: Literal["square", "hex", "hex-columns", "triangle"]
    """The shape of the cells."""
    wrap: bool
    """Opposite sides of the board touch."""
    diagonal: bool
    """Cells touch at their corners too."""
    free: bool
    """A move may recolour any region."""
    finish: Any
    """The colour that the board must end in, which need not be on it."""
    moves_left: int | None
    """The limit on moves, which `Answer.winnable` is about."""


class Keywords(Rules, total=False):
    """The rules, and what a graph needs to be a board."""

    colours: Mapping[Any, Any] | str
    """Each node's colour, or the attribute of a networkx graph's nodes that holds it."""


class Parts(NamedTuple):
    """A problem, and the caller's own objects for it."""

    native: Problem
    colours: dict[str, Any] | None = None
    """By their names, unless they are just those."""
    nodes: list[Any] | None = None


def settings(rules: Mapping[str, Any], nodes: list[Any] | None = None) -> dict[str, object]:
    """The rules, with a colour by its name and a node by its number."""
    given = dict(rules)
    if given.get("finish") is not None:
        given["finish"] = spell(given["finish"]) or ""
    if nodes is not None and given.get("start") is not None:
        if given["start"] not in nodes:
            raise ValueError(f"start is {given['start']!r}, which is no node of the graph")
        given["start"] = nodes.index(given["start"]) + 1
    return given


def native_board(board: Any, keywords: Mapping[str, Any]) -> Parts:
    rules = dict(keywords)
    if (colours := rules.pop("colours", None)) is not None or hasattr(board, "adj"):
        return _from_graph(board, colours, rules)
    if isinstance(board, Mapping):
        if not board.keys() & {"board", "cells", "grid"}:
            raise ValueError(
                "a board without colours= for its nodes is a list or an array, not dict"
            )
        return Parts(_input.of_value("flood", dict(board), _reading(rules)))
    if isinstance(board, str):
        side = math.isqrt(len(board))
        if side < _LEAST_SIDE_OF_A_LINE or side * side != len(board) or not _is_plain(board):
            return Parts(_input.of_text("flood", board, _reading(rules)))
        rows = [board[start : start + side] for start in range(0, len(board), side)]
    else:
        rows = _input.table(board, "the board", _MOST_CELLS)
        if any(isinstance(row, str) and not _is_plain(row) for row in rows):
            return Parts(_from_lines(rows, rules))
    return _from_rows(rows, None, settings(rules))


def native_moves(
    moves: Any, at: Iterable[Any] | None, colours: Mapping[str, Any], is_free: bool
) -> Moves:
    """One move or many. A colour may go by its name, and a free move is (colour, row, col)."""
    names = {name: name for name in colours} | {colour: name for name, colour in colours.items()}

    def name_of(move: object) -> str | None:
        return names.get(move, names.get(str(move))) if _is_hashable(move) else None

    def is_placed(move: Any) -> bool:
        return is_free and at is None and isinstance(move, Sequence) and len(move) == 3

    if isinstance(moves, str):
        words = [moves] if moves in names else re.findall(r"[^\s,]+", moves)
        moves = list(words[0]) if len(words) == 1 and words[0] not in names else words
    elif name_of(moves) is not None or (is_placed(moves) and name_of(moves[0]) is not None):
        moves = [moves]
    moves = _input.listed(moves, "the moves")
    if moves and all(is_placed(move) and not isinstance(move, str) for move in moves):
        moves, at = [move[0] for move in moves], [move[1:] for move in moves]

    played = []
    for number, move in enumerate(moves, 1):
        if (name := name_of(move)) is None:
            raise ValueError(f"move {number} is {move!r}, which is no colour of this board")
        played.append(name)
    if at is None:
        return played, None
    return played, [_input.pair(cell, "a cell in `at`") for cell in _input.listed(at, "at")]


def spell(cell: Hashable) -> str | None:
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


def _is_plain(text: str) -> bool:
    """Whether each character is surely one cell."""
    return text.isascii() and text.isalnum()


def _is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def _reading(rules: Mapping[str, Any]) -> dict[str, object]:
    _input.check_keywords(rules, Rules.__optional_keys__)
    return settings(rules)


def _from_rows(
    rows: list[Any], links: list[tuple[int, int]] | None, rules: dict[str, object]
) -> Parts:
    native, colours = FloodView.from_rows(rows, links, spell, rules)
    return Parts(native, {spell(colour) or "": colour for colour in colours})


def _from_lines(rows: list[Any], rules: Mapping[str, Any]) -> Problem:
    """Rows with spaces, holes or symbols, which are read as the lines of a file would be."""
    if not all(isinstance(row, str) for row in rows):
        raise ValueError("some rows are strings and some are not")
    text = "\n".join(row.rstrip("\r\n") for row in rows)
    problem = _input.of_text("flood", text, _reading(rules) | {"input_format": "grid"})
    # A file may have titles and comments, but here every string is meant as a row.
    if (found := FloodView(problem).size()[0]) != len(rows):
        raise ValueError(f"{len(rows)} rows were given, but they read as {found}")
    return problem


def _from_graph(graph: Any, colours: Any, rules: Mapping[str, Any]) -> Parts:
    """A networkx graph, or a dict of each node's neighbours. A link need be listed only once."""
    neighbours = getattr(graph, "adj", graph)
    if not isinstance(neighbours, Mapping):
        raise ValueError(f"colours= goes with a graph or a dict, not {_input.kind(graph)}")
    if neighbours is not graph and graph.is_directed():
        raise ValueError("a flood spreads both ways: give graph.to_undirected()")
    if neighbours is not graph and not isinstance(colours, Mapping):
        keys = [colours] if colours else ["colour", "color"]
        colours = {n: data[key] for n, data in graph.nodes.items() for key in keys if key in data}
    if not isinstance(colours, Mapping):
        raise ValueError(f"colours must give each node's colour, and is a {_input.kind(colours)}")
    places = {node: place for place, node in enumerate(dict.fromkeys([*neighbours, *colours]))}
    links = [(node, other) for node, others in neighbours.items() for other in others]
    for node in [*neighbours, *(other for _, other in links)]:
        if node not in colours:
            raise ValueError(f"the node {node!r} has no colour")
    nodes, pairs = list(places), [(places[node], places[other]) for node, other in links]
    parts = _from_rows([[colours[node] for node in nodes]], pairs, settings(rules, nodes))
    return parts._replace(nodes=nodes)
