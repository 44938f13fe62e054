"""Flood-It on graphs: the same boards as grids and as cells with links, at rising sizes."""

import argparse
import json
import random
import tempfile
from pathlib import Path
from typing import TextIO

from measure import Run, measure, table

# The side, how many boards, and the flags. 44x44 has ten times the cells of the classic board.
CASES = [
    (14, 2000, []),
    (24, 40, []),
    (44, 20, ["--fast"]),
    (44, 1, ["--time-limit", "2"]),
    (44, 1, ["--time-limit", "2", "--free"]),
    (140, 1, ["--fast"]),
    (1000, 1, ["--fast"]),
]
COLOURS = 6


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=1)


def run(args: argparse.Namespace) -> None:
    header = ["boards", "cells", "flags", "grid: s", "graph: s", "ratio", "grid: MB", "graph: MB"]
    table("One thread", header, (compare(args, *case) for case in CASES))


def compare(args: argparse.Namespace, side: int, count: int, flags: list[str]) -> list[object]:
    def solve(*, as_graph: bool) -> Run:
        draw = random.Random(args.seed)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "boards.jsonl")
            with path.open("w") as file:
                for _ in range(count):
                    write(file, side, draw, as_graph=as_graph)
            command = [args.binary, "flood", "solve", path, "-j1", "--format", "json", *flags]
            return measure(command, repeat=3 if count > 1 else 1)

    grid, graph = solve(as_graph=False), solve(as_graph=True)
    figures = [grid.seconds, graph.seconds, graph.seconds / grid.seconds]
    return [count, side * side, " ".join(flags), *figures, grid.megabytes, graph.megabytes]


def write(file: TextIO, side: int, draw: random.Random, *, as_graph: bool) -> None:
    """Row by row, so that this script stays smaller than what it measures."""
    file.write('{"cells":[' if as_graph else '{"board":[')
    for row in range(side):
        cells = json.dumps(draw.choices(range(COLOURS), k=side), separators=(",", ":"))
        file.write("," * (row > 0) + (cells[1:-1] if as_graph else cells))
    if as_graph:
        file.write('],"links":[')
        for row in range(side):
            first, end = row * side + 1, (row + 1) * side + 1
            links = [f"[{cell},{cell + 1}]" for cell in range(first, end - 1)]
            links += [f"[{cell - side},{cell}]" for cell in range(first, end) if row > 0]
            file.write("," * (row > 0) + ",".join(links))
    file.write("]}\n")
