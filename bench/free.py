"""Free-Flood-It: the levels of KAMI and KAMI 2 against their pars, and random boards by size."""

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from measure import measure, table

SIZES = ["8x8:5", "10x10:5", "14x14:6", "30x30:6", "1000x1000:6"]
SLOW_SECONDS = 0.1
FIGURES = ["moves", "lower bound", "seconds", "MB"]


@dataclass(frozen=True)
class Result:
    cost: int
    bound: int
    seconds: float
    megabytes: float

    def figures(self) -> list[object]:
        return [self.cost, self.bound, self.seconds, self.megabytes]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--time-limit", default="10", help="seconds for each board")
    parser.add_argument("--peer", type=Path, help="another tilewright, such as the last release")
    parts = ["kami", "kami2", "random"]
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--sizes", nargs="+", default=SIZES, metavar="RxC:COLOURS")
    parser.add_argument("--seeds", nargs="+", type=int, default=[1], help="one board for each")


def run(args: argparse.Namespace) -> None:
    outside = args.data / "flood/outside"
    if "kami" in args.parts:
        paths = sorted((outside / "kami/levels").glob("*.txt"))
        named = [(*path.stem.split("-"), path.read_text()) for path in paths]
        levels(args, "KAMI", [(name, int(par), text) for name, par, text in named], args.peer)
    if "kami2" in args.parts:
        lines = (outside / "kami2/levels.jsonl").read_text().splitlines()
        pars = map(int, (outside / "kami2/levels.pars").read_text().split())
        names = [json.loads(line)["name"] for line in lines]
        # The first release reads no graphs.
        levels(args, "KAMI 2", list(zip(names, pars, lines, strict=True)), None)
    if "random" in args.parts:
        table("Random boards", header(["board", "colours", "seed"], args.peer), random(args))


def header(first: Sequence[str], peer: Path | None) -> list[str]:
    return [*first, *FIGURES, *(f"peer: {name}" for name in FIGURES if peer)]


def solve(args: argparse.Namespace, binary: Path, board: str) -> Result:
    flags = ["--free", "--format", "json", "--time-limit", args.time_limit]
    done = measure([binary, "flood", "solve", "-", *flags], stdin=board)
    answer = done.records()[0]
    return Result(answer["cost"], answer["lower_bound"], done.seconds, done.megabytes)


def levels(
    args: argparse.Namespace, game: str, boards: Sequence[tuple[str, int, str]], peer: Path | None
) -> None:
    notable = []
    pars = moves = within = proven = 0
    for name, par, board in boards:
        own = solve(args, args.binary, board)
        pars, moves = pars + par, moves + own.cost
        within, proven = within + (own.cost <= par), proven + (own.cost == own.bound)
        if own.cost != par or own.seconds > SLOW_SECONDS:
            theirs = solve(args, peer, board).figures() if peer else []
            notable.append([name, par, *own.figures(), *theirs])
    totals = ["levels", "at or under par", "proven", "sum of pars", "sum of moves"]
    table(game, totals, [[len(boards), within, proven, pars, moves]])
    title = f"Levels that differ from par, or take over {SLOW_SECONDS} s"
    table(title, header(["level", "par"], peer), notable)


def random(args: argparse.Namespace) -> Iterator[list[object]]:
    for size, colours in (text.split(":") for text in args.sizes):
        for seed in args.seeds:
            recipe = ["--size", size, "--colours", colours, "--seed", seed]
            board = measure([args.binary, "flood", "generate", *recipe]).output
            results = [solve(args, binary, board) for binary in (args.binary, args.peer) if binary]
            yield [size, colours, seed, *(figure for own in results for figure in own.figures())]
