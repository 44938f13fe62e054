"""Tiles and rules as callers write them, turned into the JSON that the solver reads."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from .. import _input
from .._native import EdgesProblem

if TYPE_CHECKING:
    from .._native import EdgesRules

_MOST_EDGES = 250_000 * 16
_BOARD_KEYS = ("r", "c", "shape", "cells", "seams")
_POSITION = re.compile(r"line (\d+)(, column \d+)?: ")


class Rules(TypedDict, total=False):
    """The keywords that choose a variant of the game."""

    board: tuple[int, int] | str
    """(rows, columns), or a shape such as "hex:2". By default, the one that the tiles fill."""
    match: Literal["difference", "equal", "opposite"]
    """What a seam costs: its edges' difference, or 1 unless they are equal or sum to 0."""
    rim: int | str | None
    """What the outside shows. With None or "free", outer edges don't count."""
    turn: bool
    """Whether tiles may be turned."""
    pins: Sequence[Sequence[int]]
    """Placements that must stay, each as (tile, row, column, orientation)."""
    edge_order: str
    """The order in which a tile lists its edges, such as "NSWE"."""


def native_rules(rules: Rules) -> EdgesRules:
    """All but the pins, which `with_keys` adds."""
    _input.check_keywords(rules, Rules.__optional_keys__)
    board, rim = rules.get("board"), None
    if board is not None and not isinstance(board, str):
        board = "{}x{}".format(*_input.pair(board, "board"))
    if "rim" in rules:
        rim = "free" if rules["rim"] is None else str(rules["rim"])
    return board, rules.get("match"), rim, _input.switch(rules, "turn"), rules.get("edge_order")


def native_tiles(tiles: Any, rules: Rules, puzzle: bool) -> EdgesProblem:
    """The problem of some tiles. With `puzzle`, numbers that state no rule must match."""
    if isinstance(tiles, Mapping):
        return with_keys(tiles, rules)
    if isinstance(tiles, str):
        return _from_text(tiles, None, rules, puzzle)
    rows = _input.table(tiles, "the table of tiles", _MOST_EDGES)
    if not any(isinstance(row, str) or _has_symbols(row) for row in rows):
        return with_keys({"tiles": rows, "match": "equal" if puzzle else None}, rules)
    lines = (row if isinstance(row, str) else _line(row) for row in rows)
    problem = _from_text("\n".join(lines), "table", rules, puzzle)
    # A file may have titles and comments, but here every row is meant as a tile.
    if len(problem.tiles()) != len(rows):
        raise ValueError(f"{len(rows)} tiles were given, but they read as {len(problem.tiles())}")
    return problem


def with_keys(document: Mapping[str, Any], rules: Rules) -> EdgesProblem:
    """The problem that a JSON object states, once keywords have replaced its own rules."""
    given = native_rules(rules)
    # Only the rim means something by None.
    replaced = {key for key, value in rules.items() if value is not None or key == "rim"}
    replaced.update(_BOARD_KEYS if "board" in replaced else ())
    keys = {key: value for key, value in document.items() if key not in replaced}
    if "pins" in replaced:
        keys["pins"] = rules["pins"]
    if "tiles" not in keys:
        raise ValueError('the key "tiles" is missing')
    tiles = _input.listed(keys.pop("tiles"), "the tiles")
    # A tile a line, and the other keys below them, so that an error's line tells the tile.
    listed, others = ",\n".join(map(to_json, tiles)), to_json(keys)[1:]
    text = f'{{"tiles":[{listed}]\n{"," if keys else ""}{others}'
    try:
        return _input.only(lambda data: EdgesProblem.read(data, "json", given, False, False), text)
    except ValueError as error:
        raise ValueError(_name_the_tile(str(error), len(tiles))) from None


def with_pins(problem: EdgesProblem, rules: Rules) -> EdgesProblem:
    if "pins" not in rules:
        return problem
    return with_keys(json.loads(problem.to_json()), Rules(pins=rules["pins"]))


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    raise ValueError(f"{value!r} is not a number")


to_json = json.JSONEncoder(default=_plain).encode


def _from_text(text: str, format: str | None, rules: Rules, puzzle: bool) -> EdgesProblem:
    options = format, native_rules(rules), puzzle, "pins" in rules
    return with_pins(_input.only(lambda data: EdgesProblem.read(data, *options), text), rules)


def _has_symbols(tile: Any) -> bool:
    return isinstance(tile, list | tuple) and any(isinstance(edge, str) for edge in tile)


def _line(tile: Any) -> str:
    """A tile as a line of CSV."""
    edges = _input.listed(tile, "a tile")
    return ",".join('"{}"'.format(str(edge).replace('"', '""')) for edge in edges)


def _name_the_tile(message: str, tiles: int) -> str:
    """Replaces a position in JSON that the caller never saw."""
    position = _POSITION.match(message)
    if position is None:
        return message
    cause, line = message[position.end() :], int(position[1])
    is_in_tile = position[2] and line <= tiles and not cause.startswith("tile ")
    return f"tile {line}: {cause}" if is_in_tile else cause
