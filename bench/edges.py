"""Proofs for the Tile Game: beside CP-SAT and an earlier release, by size, and on small boards."""

import argparse
import json
import math
import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from measure import geometric_mean, measure, table

Record = dict[str, Any]

PARTS = ["ladder", "shapes", "growth", "peer", "released", "sweep", "threads"]
PARTS += ["estimate", "cluster"]
SIZES = ["2x2", "2x3", "3x3", "3x4", "4x4", "4x5", "5x5", "5x6", "6x6"]

# The sweep solves each of these boards with each kind of values.
VALUES: dict[str, Callable[[random.Random], int]] = {
    "0 to 99": lambda dice: dice.randint(0, 99),
    "0 or 1": lambda dice: dice.randint(0, 1),
    "0 to 10^9": lambda dice: dice.randint(0, 10**9),
    "100 to 109": lambda dice: 100 + dice.randint(0, 9),
    "half of them 0": lambda dice: dice.randint(0, 99) * dice.randint(0, 1),
    "two clusters": lambda dice: dice.choice([0, 1000]) + dice.randint(0, 99),
    "a tenth huge": lambda dice: dice.randint(0, 99) * (1000 if dice.random() < 0.1 else 1),
    "exponential": lambda dice: int(dice.expovariate(0.01)),
    "powers of 2": lambda dice: 1 << dice.randint(0, 10),
    "log-uniform to 10^9": lambda dice: int(10 ** dice.uniform(0, 9)),
}
SMALL: list[tuple[str, int, int, list[str]]] = [  # board, tiles, sides, flags
    ("3x3", 8, 4, []),
    ("3x3", 16, 4, []),
    ("3x4", 16, 4, []),
    ("4x4", 13, 4, []),
    ("4x4", 16, 4, []),
    ("4x4", 16, 4, ["--no-turn"]),
    ("4x4", 16, 4, ["--rim", "free"]),
    ("2x8", 16, 4, []),
    ("5x5", 16, 4, []),
    ("10x10", 8, 4, []),
    ("10x10", 8, 4, ["--rim", "free"]),
    ("10x10", 12, 4, []),
    ("10x10", 14, 4, []),
    ("10x10", 16, 4, []),
    ("10x10", 12, 4, ["--no-turn"]),
    ("hex:4", 8, 6, []),
    ("triangle:8", 12, 3, []),
    ("triangle:8", 16, 3, []),
    ("hex:1", 10, 6, []),
    ("triangle:4", 16, 3, []),
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS[:5])
    parser.add_argument("--time-limit", type=float, default=10, help="seconds for each problem")
    parser.add_argument("--sizes", nargs="+", default=SIZES, help="the boards of `growth`")
    parser.add_argument("--top", type=int, default=99, help="the largest value in `growth`")
    parser.add_argument("--count", type=int, default=5, help="boards of each size in `growth`")
    parser.add_argument("--seed", type=int, default=1, help="for the boards of `growth`")
    parser.add_argument("--threads", type=int, help="for each problem (default: every core)")
    parser.add_argument("--released", type=Path, help="an earlier tilewright, for `released`")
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
    if "released" in args.parts and args.released:
        header = ["board", "cost", "seconds", "released (s)", "ratio"]
        table("beside an earlier release", header, released_rows(args))
    if "sweep" in args.parts:
        header = ["board", "tiles", "rules", "proven", "slowest proof (s)", "not proven"]
        table("small boards", header, sweep_rows(args))
    if "threads" in args.parts:
        header = ["board", "one thread", "two, in half the time", "released, on one"]
        table("costs on one thread and on two", header, threads_rows(args))
    if "estimate" in args.parts:
        header = ["board", "cost", "bound", "nodes needed", "days on 256 cores"]
        table("a proof of 7x7", header, estimate_rows(args))
    if "cluster" in args.parts:
        table("one proof on Dask", ["workers", "cost", "seconds"], cluster_rows(args))


def problems(args: argparse.Namespace, suite: str) -> list[Record]:
    lines = (args.data / "edges" / f"{suite}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def solve(
    args: argparse.Namespace, problem: Record, *more: object, binary: Path | None = None
) -> Record:
    """The answer to one problem. `ms` is the search's own time."""
    flags = ["--format", "json", "--stats", "--time-limit", args.time_limit, *more]
    flags += ["--threads", args.threads] if args.threads else []
    command = [binary or args.binary, "edges", "solve", "-", *flags]
    done = measure(command, stdin=json.dumps(problem))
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


def fresh(args: argparse.Namespace, size: str) -> Iterator[Record]:
    """Random boards with as many tiles as cells."""
    rows, cols = map(int, size.split("x"))
    dice = random.Random(f"{args.seed} {size}")
    for _ in range(args.count):
        tiles = [[dice.randint(0, args.top) for _ in range(4)] for _ in range(rows * cols)]
        yield {"r": rows, "c": cols, "tiles": tiles}


def released_rows(args: argparse.Namespace) -> Iterator[list[object]]:
    """Where the release has no proof in time, its seconds and the ratio are lower bounds."""
    for size in args.sizes:
        ratios = []
        for problem in fresh(args, size):
            ours, theirs = solve(args, problem), solve(args, problem, binary=args.released)
            if theirs["cost"] < ours["lower_bound"] or ours["cost"] < theirs["lower_bound"]:
                sys.exit(f"{size}: the two releases contradict each other on {problem}")
            ratios.append(theirs["seconds"] / ours["seconds"])
            times = [
                f"{a['seconds']:.3g}{'' if a['optimal'] else ', open'}" for a in (ours, theirs)
            ]
            yield [size, ours["cost"], *times, ratios[-1]]
        yield [f"{size}, geometric mean", "", "", "", geometric_mean(ratios)]


def sweep_rows(args: argparse.Namespace) -> Iterator[list[object]]:
    for board, count, sides, flags in SMALL:
        answers = {}
        for name, value in VALUES.items():
            dice = random.Random(args.seed)
            tiles = [[value(dice) for _ in range(sides)] for _ in range(count)]
            answers[name] = solve(args, {"tiles": tiles}, "--board", board, *flags)
        slowest = max((a["seconds"] for a in answers.values() if a["optimal"]), default=0.0)
        holes = "; ".join(name for name, answer in answers.items() if not answer["optimal"])
        yield [board, count, " ".join(flags), proven([*answers.values()]), slowest, holes]


def threads_rows(args: argparse.Namespace) -> Iterator[list[object]]:
    runs = [(args.binary, 1), (args.binary, 2)] + [(args.released, 1)] * bool(args.released)

    def cost(problem: Record, binary: Path, threads: int) -> int:
        limits = {"threads": threads, "time_limit": args.time_limit / threads}
        return int(solve(argparse.Namespace(**vars(args) | limits), problem, binary=binary)["cost"])

    for size in args.sizes:
        for problem in fresh(args, size):
            costs = [cost(problem, *run) for run in runs]
            yield [size, *costs, *[""] * (not args.released)]


def estimate_rows(args: argparse.Namespace) -> Iterator[list[object]]:
    """A checkpoint has the survey's count of the nodes that would prove the best cost so far."""
    with tempfile.TemporaryDirectory() as folder:

        def saved(problem: Record, name: str) -> tuple[Record, Record]:
            answer = solve(args, problem, "--checkpoint", path := Path(folder, name))
            return answer, json.loads(path.read_text().splitlines()[1])["1"]["state"]["rounds"]

        # The speed is that of a whole proof of 5x6, counting only its last pass's nodes.
        answer, rounds = saved(next(fresh(args, "5x6")), "speed")
        speed = rounds["pass"]["nodes"] / answer["seconds"] / (args.threads or os.cpu_count() or 1)
        yield ["nodes a second on a core", "", "", f"{speed:.1e}", ""]
        for number, problem in enumerate(fresh(args, "7x7")):
            answer, rounds = saved(problem, str(number))
            days = rounds["needed"] / speed / 256 / 86400
            yield ["7x7", answer["cost"], answer["lower_bound"], f"{rounds['needed']:.1e}", days]


def cluster_rows(args: argparse.Namespace) -> Iterator[list[object]]:
    """The last board of the last size. This needs the Python package and Dask."""
    from distributed import Client, LocalCluster

    from tilewright import edges

    *_, problem = fresh(args, args.sizes[-1])
    board = problem["r"], problem["c"]
    for workers in (1, 2):
        local = LocalCluster(
            n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        )
        with local, Client(local) as client:
            started = time.perf_counter()
            answer = edges.solve(problem["tiles"], board=board, client=client, time_limit=None)
            yield [workers, answer.cost, time.perf_counter() - started]


def growth_rows(args: argparse.Namespace) -> Iterator[list[object]]:
    for size in args.sizes:
        cells = math.prod(map(int, size.split("x")))
        answers = [solve(args, problem) for problem in fresh(args, size)]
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
