"""Proofs for the Tile Game: the ladder and the shapes beside CP-SAT, and growth with size."""

import argparse
import json
import math
import os
import random
import statistics
import sys
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from measure import geometric_mean, measure, table

Record = dict[str, Any]

PARTS = ["ladder", "shapes", "growth", "peer"]
SIZES = ["2x2", "2x3", "3x3", "3x4", "4x4", "4x5", "5x5", "5x6", "6x6"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--time-limit", type=float, default=10, help="seconds for each problem")
    parser.add_argument("--sizes", nargs="+", default=SIZES, help="the boards of `growth`")
    parser.add_argument("--top", type=int, default=99, help="the largest value in `growth`")
    parser.add_argument("--count", type=int, default=5, help="boards of each size in `growth`")
    parser.add_argument("--seed", type=int, default=1, help="for the boards of `growth`")
    parser.add_argument("--cpsat", type=Path, help="the CP-SAT model, which `peer` needs")
    parser.add_argument("--python", default=sys.executable, help="a Python that has OR-Tools")
    parser.add_argument("--names", nargs="+", help="the problems of `peer` (default: all)")


def run(args: argparse.Namespace) -> None:
    for suite in ("ladder", "shapes"):
        if suite in args.parts:
            header = ["problem", "proven", "slowest (ms)", "cost", "bound", "gap", "MB"]
            table(suite, header, suite_rows(args, suite))
    if "growth" in args.parts:
        header = [
            "board",
            "n! 4^n",
            "proven",
            "median (ms)",
            "slowest (ms)",
            "largest gap",
        ]
        table(f"growth, values to {args.top}", header, growth_rows(args))
    if "peer" in args.parts and args.cpsat:
        header = [
            "problem",
            "ms",
            "cost",
            "CP-SAT (ms)",
            "its cost",
            "its bound",
            "ratio",
        ]
        table("beside CP-SAT", header, peer_rows(args))


def problems(args: argparse.Namespace, suite: str) -> list[Record]:
    lines = (args.data / "edges" / f"{suite}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def solve(args: argparse.Namespace, problem: Record) -> Record:
    """The answer to one problem, which has every core. `ms` is the search's own time."""
    flags = ["--format", "json", "--stats", "--time-limit", args.time_limit]
    done = measure([args.binary, "edges", "solve", "-", *flags], stdin=json.dumps(problem))
    (answer,) = done.records()
    return answer | {"ms": 1000.0 * answer["seconds"], "megabytes": done.megabytes}


def proven(answers: list[Record]) -> str:
    return f"{sum(answer['optimal'] for answer in answers)} of {len(answers)}"


def largest_gap(answers: list[Record]) -> str:
    gap = max(1 - answer["lower_bound"] / answer["cost"] for answer in answers if answer["cost"])
    return f"{gap:.1%}" if gap else "0"


def suite_rows(args: argparse.Namespace, suite: str) -> Iterator[list[object]]:
    for name, alike in groupby(problems(args, suite), key=lambda problem: problem["name"]):
        answers = [solve(args, problem) for problem in alike]
        yield [
            name,
            proven(answers),
            max(answer["ms"] for answer in answers),
            sum(answer["cost"] for answer in answers),
            sum(answer["lower_bound"] for answer in answers),
            largest_gap(answers),
            round(max(answer["megabytes"] for answer in answers)),
        ]


def growth_rows(args: argparse.Namespace) -> Iterator[list[object]]:
    for size in args.sizes:
        rows, cols = map(int, size.split("x"))
        cells, dice = rows * cols, random.Random(f"{args.seed} {size}")
        answers = []
        for _ in range(args.count):
            tiles = [[dice.randint(0, args.top) for _ in range(4)] for _ in range(cells)]
            answers.append(solve(args, {"r": rows, "c": cols, "tiles": tiles}))
        times = [answer["ms"] for answer in answers]
        layouts = f"{math.factorial(cells) * 4**cells:.1e}"
        median = statistics.median(times)
        yield [size, layouts, proven(answers), median, max(times), largest_gap(answers)]


def peer_rows(args: argparse.Namespace) -> Iterator[list[object]]:
    """The first problem of each name. Both solvers have every core, and time only the search."""
    ratios, named = [], problems(args, "ladder") + problems(args, "shapes")
    for name, alike in groupby(named, key=lambda problem: problem["name"]):
        if args.names and name not in args.names:
            continue
        problem = next(alike)
        ours = solve(args, problem)
        command = [
            args.python,
            "-B",
            args.cpsat,
            "/dev/stdin",
            args.time_limit,
            os.cpu_count(),
        ]
        (theirs,) = measure(command, stdin=json.dumps(problem)).records()
        ratio = 1000 * theirs["seconds"] / ours["ms"]
        if theirs["optimal"]:
            if ours["cost"] != theirs["cost"]:
                sys.exit(f"{name}: CP-SAT proves {theirs['cost']}, but we give {ours['cost']}")
            ratios.append(ratio)
        peer = [1000.0 * theirs["seconds"], theirs["cost"], theirs["lower_bound"]]
        yield [
            name,
            ours["ms"],
            ours["cost"],
            *peer,
            ratio if theirs["optimal"] else "no proof",
        ]
    if ratios:
        yield ["geometric mean", *[""] * 5, geometric_mean(ratios)]
