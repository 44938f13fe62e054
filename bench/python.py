"""Python's solve_many beside the command line, and a Dask cluster beside the same cores.

Run it with a Python that has the release wheel, NumPy and the extra `dask` installed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from measure import measure, table

FORMS = ("read", "numpy", "lists", "strings", "dask")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--boards", type=int, default=100_000, help="how many 14x14 boards")
    parser.add_argument("--repeat", type=int, default=3, help="rounds, of which the fastest counts")
    parser.add_argument("--forms", nargs="+", choices=FORMS, default=FORMS)


def run(args: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "boards.txt")
        recipe = ["--size", "14x14", "--colours", "6", "--count", str(args.boards), "--seed", "1"]
        generate = [args.binary, "flood", "generate", *recipe, "--format", "lines", "-o", path]
        subprocess.run(generate, check=True)
        ways = {"command line": partial(command_line, args.binary, path)}
        ways |= {form: partial(in_python, form, path) for form in args.forms}
        seconds = race(ways, args.repeat)
    rows = (
        [way, time, round(args.boards / time), time / seconds["command line"]]
        for way, time in seconds.items()
    )
    header = ["input", "seconds", "boards a second", "time over the command line's"]
    table(f"{args.boards:,} boards of 14x14 in 6 colours, on all cores", header, rows)


def race(ways: dict[str, Any], rounds: int) -> dict[str, float]:
    """Each way's best time. They take turns, so that a slow spell of the machine hits them all."""
    best: dict[str, float] = {}
    totals = set()
    for _ in range(rounds):
        for name, way in ways.items():
            seconds, total = way()
            best[name] = min(seconds, best.get(name, seconds))
            totals.add(total)
    if len(totals) != 1:
        sys.exit(f"the total moves differ: {sorted(totals)}")
    return best


def command_line(binary: Path, path: Path) -> tuple[float, int]:
    solved = measure([binary, "flood", "solve", path, "--format", "json"])
    return solved.seconds, sum(record["cost"] for record in solved.records())


def in_python(form: str, path: Path) -> tuple[float, int]:
    """Boards in memory are there before the clock starts, and so is the cluster."""
    from tilewright import flood

    if form != "dask":
        boards = flood.read(path) if form == "read" else load(form, path)
        return timed(lambda: flood.solve_many(boards))

    from distributed import Client, LocalCluster

    cluster = LocalCluster(
        n_workers=os.cpu_count(),
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    )
    with cluster, Client(cluster) as client:
        return timed(lambda: flood.solve_many(flood.read(path), client=client))


def load(form: str, path: Path) -> Iterable[Any]:
    import numpy as np

    lines = path.read_text().split()
    if form == "strings":
        return lines
    stack = np.frombuffer("".join(lines).encode(), np.uint8).reshape(-1, 14, 14) - ord("0")
    boards: Iterable[Any] = stack if form == "numpy" else stack.tolist()
    return boards


def timed(answers: Callable[[], Iterator[Any]]) -> tuple[float, int]:
    started = time.perf_counter()
    total = sum(answer.cost for answer in answers())
    return time.perf_counter() - started, total
