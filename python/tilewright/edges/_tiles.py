"""Tiles and rules as callers write them, handed to the library's readers."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from numbers import Number
from typing import Any, Literal, TypedDict

from .. import _input, _native

_MOST_EDGES = 250_000 * 16
_BOARD_KEYS = ("r", "c", "shape", "cells", "seams")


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


def reading(rules: Rules, **more: object) -> dict[str, object]:
    """The settings of a reader. The pins come afterwards, from `with_pins`."""
    _input.check_keywords(rules, Rules.__optional_keys__)
    settings = {key: value for key, value in rules.items() if key != "pins"}
    return settings | {"ignore_pins": "pins" in rules} | more


def native_tiles(tiles: Any, rules: Rules, puzzle: bool) -> _native.Problem:
    """The problem of some tiles. With `puzzle`, numbers that state no rule must match."""
    if isinstance(tiles, Mapping):
        return with_keys(tiles, rules)
    settings = reading(rules, puzzle=puzzle)
    if isinstance(tiles, str):
        return with_pins(_input.of_text("edges", tiles, settings), rules)
    rows = _input.table(tiles, "the table of tiles", _MOST_EDGES)
    if not any(map(_has_symbols, rows)):
        return with_keys({"tiles": rows, "match": "equal" if puzzle else None}, rules)
    if not all(isinstance(row, str) for row in rows):
        return with_pins(_input.of_value("edges", rows, settings), rules)
    problem = _input.of_text("edges", "\n".join(rows), settings | {"input_format": "table"})
    # A file may have titles and comments, but here every string is meant as a tile.
    if (found := len(_native.EdgesView(problem).tiles())) != len(rows):
        raise ValueError(f"{len(rows)} tiles were given, but they read as {found}")
    return with_pins(problem, rules)


def with_keys(document: Mapping[str, Any], rules: Rules) -> _native.Problem:
    """The problem that a JSON object states, once keywords have replaced its own rules."""
    # Only the rim means something by None.
    replaced = {key for key, value in rules.items() if value is not None or key == "rim"}
    replaced.update(_BOARD_KEYS if "board" in replaced else ())
    keys = {key: value for key, value in document.items() if key not in replaced}
    if "pins" in replaced:
        keys["pins"] = rules["pins"]
    if "tiles" in keys:
        keys["tiles"] = _input.listed(keys["tiles"], "the tiles")
    return _input.of_value("edges", keys, reading(rules, ignore_pins=False))


def with_pins(problem: _native.Problem, rules: Rules) -> _native.Problem:
    if "pins" not in rules:
        return problem
    return with_keys(json.loads(problem.to_json()), Rules(pins=rules["pins"]))


def _has_symbols(tile: Any) -> bool:
    if isinstance(tile, list | tuple):
        return not all(isinstance(edge, Number) for edge in tile)
    return isinstance(tile, str)
