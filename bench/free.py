"""Free-Flood-It: the KAMI levels against their pars, and random boards by size."""

import argparse
from typing import Any

from measure import Run, measure, table

SIZES = [(8, 5), (10, 5), (14, 6), (30, 6), (100, 6), (1000, 6)]
SLOW_SECONDS = 0.1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--time-limit", default="10", help="seconds for each board")


def run(args: argparse.Namespace) -> None:
    kami(args)
    header = ["board", "colours", "moves", "lower bound", "`--fast`", "seconds", "MB"]
    table("Random boards", header, (random_board(args, *size) for size in SIZES))


def solve(args: argparse.Namespace, board: str, *flags: str) -> tuple[Run, dict[str, Any]]:
    command = [args.binary, "flood", "solve", "-", "--free", "--format", "json", *flags]
    result = measure(command, stdin=board)
    return result, result.records()[0]


def kami(args: argparse.Namespace) -> None:
    notable = []
    levels = sorted((args.data / "flood/outside/kami/levels").glob("*.txt"))
    pars = moves = within = proven = 0
    for level in levels:
        name, par = level.stem.split("-")
        result, answer = solve(args, level.read_text(), "--time-limit", args.time_limit)
        cost = answer["cost"]
        pars, moves = pars + int(par), moves + cost
        within, proven = within + (cost <= int(par)), proven + answer["optimal"]
        if cost != int(par) or result.seconds > SLOW_SECONDS:
            bound = answer["lower_bound"]
            notable.append([name, par, cost, bound, result.seconds, result.megabytes])
    header = ["levels", "at or under par", "proven", "sum of pars", "sum of moves"]
    table("KAMI", header, [[len(levels), within, proven, pars, moves]])
    title = f"Levels that differ from par, or take over {SLOW_SECONDS} s"
    table(title, ["level", "par", "moves", "lower bound", "seconds", "MB"], notable)


def random_board(args: argparse.Namespace, side: int, colours: int) -> list[object]:
    size = f"{side}x{side}"
    recipe = ["--size", size, "--colours", colours, "--seed", 1]
    board = measure([args.binary, "flood", "generate", *recipe]).output
    result, answer = solve(args, board, "--time-limit", args.time_limit)
    fast = solve(args, board, "--fast")[1]["cost"]
    found = [answer["cost"], answer["lower_bound"], fast]
    return [size, colours, *found, result.seconds, result.megabytes]
