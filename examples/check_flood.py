#!/usr/bin/env python3
"""Check Flood-It certificates, by docs/certificates.md alone: check_flood.py CERTIFICATES

A set of cells is an integer, with a bit for each. Any fault ends the check with an error.
"""

import json
import sys
from collections.abc import Iterable, Iterator
from functools import cache, reduce
from operator import or_
from typing import Any

KEYS = "board lattice wrap diagonal cells links start free finish colours name moves_left lost"


def need(condition: object, cause: str) -> None:
    if not condition:
        sys.exit(f"refused: {cause}")


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def links(problem: dict[str, Any], rows: int, cols: int) -> Iterator[tuple[int, int]]:
    yield from ((a - 1, b - 1) for a, b in problem.get("links", []))
    for r, c in (divmod(cell, cols) for cell in range(rows * cols) if "links" not in problem):
        for down, right in {
            "square": [(0, 1), (1, 0)] + [(1, 1), (1, -1)] * problem.get("diagonal", False),
            "hex": [(0, 1), (1, 0), (1, r % 2 * 2 - 1)],
            "hex-columns": [(0, 1), (1, 0), (c % 2 * 2 - 1, 1)],
            "triangle": [(1, 0), (0, (r + c) % 2 * 2 - 1)],
        }[problem.get("lattice", "square")]:
            if problem.get("wrap") or (0 <= r + down < rows and 0 <= c + right < cols):
                yield r * cols + c, (r + down) % rows * cols + (c + right) % cols


def numbers(text: str) -> Iterator[int]:
    number = 0
    for digit in map(ord, text):
        number = 32 * number + digit - (93 if digit >= 93 else 48)
        if digit < 93:
            yield number
            number = 0


def check(claim: dict[str, Any], evidence: dict[str, Any]) -> None:
    problem = claim["problem"]
    need((claim["certificate"], claim["game"]) == (1, "flood"), "not a Flood-It certificate")
    need(set(problem) <= set(KEYS.split()), "an unknown rule")
    grid = [problem["cells"]] if "links" in problem else problem["board"]
    cols, names = len(grid[0]), [name for row in grid for name in row]
    need(all(len(row) == cols for row in grid), "the rows differ in length")
    holes = [None] if "." in problem.get("colours", []) else [None, "."]
    finish, near = problem.get("finish"), [1 << cell for cell in range(len(names))]
    order = dict.fromkeys(name for name in [*names, finish] if name not in holes)
    colours = {k: union(1 << cell for cell, name in enumerate(names) if name == k) for k in order}
    board = union(colours.values())
    for a, b in links(problem, len(grid), cols):
        near[a], near[b] = near[a] | 1 << b, near[b] | 1 << a

    @cache
    def around(cells: int) -> int:
        return board & union(near[cell] for cell in range(cells.bit_length()) if cells >> cell & 1)

    def region(cells: int, within: int) -> int:
        while (wider := around(cells) & within) != cells:
            cells = wider
        return cells

    def cell_at(at: int | list[int]) -> int:
        cell = 1 << (at - 1 if isinstance(at, int) else (at[0] - 1) * cols + at[1] - 1)
        need(cell & board, "a move on no cell")
        return cell

    now, moves = dict(colours), claim["moves"]
    places = claim["at"] if problem.get("free") else [problem.get("start", 1)] * len(moves)
    for move, cell in zip(moves, map(cell_at, places), strict=True):
        area = region(cell, next(cells for cells in now.values() if cells & cell))
        now = {name: cells | area if name == move else cells & ~area for name, cells in now.items()}
    need(board in (now.values() if finish is None else [now[finish]]), "the moves do not win")
    need(claim["lower_bound"] <= claim["cost"] == len(moves), "the cost is wrong")
    need(not problem.get("free"), "this checker knows only bounds from a fixed start")

    @cache
    def reach(cells: int) -> int:  # The whole regions that hold or touch these cells.
        return union(region(around(cells) & own, own) for own in colours.values())

    def settle(state: int) -> int:  # Plays every final move that is due.
        due = (own for name, own in colours.items() if name != finish and not own & ~state)
        wider = state | union(map(reach, due))
        return state if wider == state else settle(wider)

    def children(state: int) -> list[int]:
        return [settle(state | reach(state & own)) for own in colours.values()]

    def may_win(state: int, left: int, tail: int) -> bool:
        for _ in range(tail, left):
            state = settle(reach(state))
        tail = min(tail, left) - 1
        return state == board or (
            tail >= 0 and any(may_win(c, tail, tail) for c in children(state))
        )

    start = cell_at(problem.get("start", 1))
    need(region(start, board) == board, "the flood cannot reach every cell")
    start = region(start, next(own for own in colours.values() if own & start))
    final = sum(own & ~start != 0 or (k == finish and own != board) for k, own in colours.items())
    layer, left = [settle(reach(start))], claim["lower_bound"] - 1 - final
    for text in evidence.get("layers", [])[: max(left, 0)]:
        need(board not in layer, "a kept state is won")
        codes, left = numbers(text), left - 1
        rest = [(state, child) for state in layer for child in children(state)][::-1]
        tail, layer, dropped, covered = next(codes), [], [], []
        for code in codes:
            dropped += [rest.pop() for _ in range(code // 2)]
            if code % 2:
                covered.append((rest.pop()[1], next(codes)))
            else:
                layer.append(rest.pop()[1])
        need(all(not child & ~layer[cover] for child, cover in covered), "a wrong cover")
        for state, child in dropped + rest:
            need(child == state or not may_win(child, left, tail), "a hopeful state was dropped")
    need(left < 0 or not any(may_win(state, left, 0) for state in layer), "too few layers")


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8") as file:
        lines, cost, bound = map(json.loads, file), 0, 0
        for claim, evidence in zip(lines, lines, strict=True):
            check(claim, evidence)
            cost, bound = cost + claim["cost"], bound + claim["lower_bound"]
    print(f"confirmed: total cost {cost}, lower bound {bound}")
