"""The Tile Game on large boards: costs beside the best known, annealing and CP-SAT."""

import argparse
import json
import random
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from measure import Run, geometric_mean, measure, table

Problem = dict[str, Any]
Row = list[object]

PARTS = ["random", "planted", "shapes", "sizes"]
OUTCOME = ["cost", "bound", "gap", "seconds", "MB"]
ANNEALING_STEPS = 10**8
# Smaller boards of the `shapes` suite belong to the `edges` benchmark.
FEWEST_CELLS = 11
# The sides of the square boards in `sizes`, and their largest value.
SIDES = [20, 100, 500]
TOP = 9999


class Bench:
    def __init__(self, args: argparse.Namespace, scratch: Path) -> None:
        self.args, self.scratch = args, scratch
        self.tools: Path = args.tools or args.data.parent / "tools"

    def suite(self, name: str) -> list[Problem]:
        if self.args.seed is None:
            text = (self.args.data / "edges" / f"{name}.jsonl").read_text()
        else:
            maker = self.tools / "make_edge_suite.py"
            text = measure([sys.executable, "-B", maker, name, self.args.seed]).output
        return [json.loads(line) for line in text.splitlines()]

    def known(self, name: str, problems: list[Problem]) -> list[int | None]:
        """The best known costs. Of a fresh suite, only those of hidden layouts are known."""
        if self.args.seed is None:
            best = (self.args.data / "edges" / f"{name}.best").read_text()
            return [int(cost) for cost in best.split()]
        return [problem.get("planted_cost") for problem in problems]

    def save(self, problem: Problem) -> Path:
        path = self.scratch / "problem.jsonl"
        path.write_text(json.dumps(problem) + "\n")
        return path

    def solve(self, problem: Problem, *flags: object) -> Run:
        """Solves one problem, and has the referee check the answer."""
        path, answer = self.save(problem), self.scratch / "answer.jsonl"
        threads = ["--threads", self.args.threads] if self.args.threads else []
        flags = flags or ("--time-limit", self.args.time_limit)
        command = [self.args.binary, "edges", "solve", path, "--format", "json", "--stats"]
        run = measure([*command, *threads, *flags])
        answer.write_text(run.output)
        measure([sys.executable, "-B", self.tools / "referee.py", "edges", path, answer])
        return run

    def anneal(self, problem: Problem) -> int | None:
        if self.args.anneal is None:
            return None
        edges = [edge for tile in problem["tiles"] for edge in tile]
        text = " ".join(map(str, [problem["r"], problem["c"], len(problem["tiles"]), *edges]))
        return int(measure([self.args.anneal.resolve(), ANNEALING_STEPS], stdin=text).output)

    def cpsat(self, problem: Problem) -> int | None:
        if self.args.cpsat_python is None:
            return None
        script = [self.args.cpsat_python, "-B", self.tools / "cpsat_edges.py", self.save(problem)]
        [record] = measure([*script, self.args.time_limit, self.args.threads or 0]).records()
        cost: int | None = record["cost"]
        return cost

    def rectangles(self, name: str) -> None:
        problems = self.suite(name)
        ratios: dict[str, list[float]] = {"the best known": [], "annealing": []}

        def rows() -> Iterator[Row]:
            for problem, known in zip(problems, self.known(name, problems), strict=True):
                run, annealed = self.solve(problem), self.anneal(problem)
                cost = run.records()[0]["cost"]
                for kept, other in zip(ratios.values(), [known, annealed], strict=True):
                    if cost and other:
                        kept.append(cost / other)
                yield [problem["name"], *outcome(run), or_dash(known), or_dash(annealed)]

        table(name, ["board", *OUTCOME, "best known", "annealing"], rows())
        for peer, kept in ratios.items():
            if kept:
                mean, worst = geometric_mean(kept), max(kept)
                print(f"\nCosts above 0, over {peer}: geometric mean {mean:.3f}, worst {worst:.3f}")

    def shapes(self) -> None:
        problems = [p for p in self.suite("shapes") if p["cells"] >= FEWEST_CELLS]
        rows = ([p["name"], *outcome(self.solve(p)), or_dash(self.cpsat(p))] for p in problems)
        table("shapes", ["board", *OUTCOME, "CP-SAT"], rows)

    def sizes(self) -> None:
        limits = [
            ["--time-limit", "0.1"],
            ["--fast"],
            ["--time-limit", f"{self.args.time_limit:g}"],
        ]

        def rows() -> Iterator[Row]:
            for side in SIDES:
                draw = random.Random(f"{self.args.seed}-{side}")
                tiles = [[draw.randint(0, TOP) for _ in range(4)] for _ in range(side * side)]
                for flags in limits:
                    run = self.solve({"r": side, "c": side, "tiles": tiles}, *flags)
                    yield [f"{side}x{side}", f"`{' '.join(flags)}`", *outcome(run)]

        table("sizes", ["board", "limit", *OUTCOME], rows())


def outcome(run: Run) -> Row:
    """The cost, the bound and their gap as a part of the cost, the search's time, and memory."""
    [answer] = run.records()
    cost, bound = answer["cost"], answer["lower_bound"]
    gap = "proven" if answer["optimal"] else f"{(cost - bound) / cost:.1%}"
    return [cost, bound, gap, f"{answer['seconds']:.2f}", round(run.megabytes)]


def or_dash(cost: int | None) -> object:
    return "-" if cost is None else cost


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="the tables")
    parser.add_argument("--time-limit", type=float, default=10, help="seconds for each board")
    parser.add_argument("--threads", type=int, help="default: every core")
    parser.add_argument("--seed", help="make fresh suites from this seed")
    parser.add_argument("--tools", type=Path, help="the referee's directory (default: by the data)")
    parser.add_argument("--anneal", type=Path, help="the program compiled from anneal.c")
    parser.add_argument("--cpsat-python", type=Path, help="a Python that has ortools")


def run(args: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(args, Path(scratch))
        for part in args.only:
            if part == "shapes":
                bench.shapes()
            elif part == "sizes":
                bench.sizes()
            else:
                bench.rectangles(part)
