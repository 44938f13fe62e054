"""Flood-It's difficulty: how well it predicts the games of other models of a player."""

import argparse
import json
import random
import statistics
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache

from measure import measure, table

SIZES = [(6, 4), (8, 5), (12, 6)]
# How often a player makes any move that gains something, in place of its choice.
SLIPS = 0.05
PACK = ["--size", "12x12", "--colours", "6", "--moves", "10-22", "--count", "100", "--graded"]


class Board:
    """A square board. A flood is a set of cells, in rows of bits with an empty bit after each."""

    def __init__(self, rows: Sequence[Sequence[str]]) -> None:
        self.stride = len(rows) + 1
        self.colours: dict[str, int] = defaultdict(int)
        for row, cells in enumerate(rows):
            for col, colour in enumerate(cells):
                self.colours[colour] |= 1 << (row * self.stride + col)
        self.all = sum(self.colours.values())
        self.start = self.play(1, self.colours[rows[0][0]])
        self.moves = cache(self._moves)

    def around(self, flood: int) -> int:
        steps = flood << 1 | flood >> 1 | flood << self.stride | flood >> self.stride
        return steps & self.all & ~flood

    def play(self, flood: int, colour: int) -> int:
        while gain := self.around(flood) & colour:
            flood |= gain
        return flood

    def _moves(self, flood: int) -> list[int]:
        """The floods that one move can make of this one."""
        shore = self.around(flood)
        return [self.play(flood, colour) for colour in self.colours.values() if shore & colour]


def planner(board: Board, flood: int) -> float:
    """Looks two moves ahead, and counts the cells."""
    return max((after.bit_count() for after in board.moves(flood)), default=float("inf"))


def explorer(board: Board, flood: int) -> float:
    """Never counts cells: takes a colour off the board, or else makes the longest shore."""
    gone = sum(not colour & ~flood for colour in board.colours.values())
    return 1000 * gone + board.around(flood).bit_count()


Player = Callable[[Board, int], float]


def game(board: Board, player: Player, draw: random.Random) -> int:
    """The moves of one game. The player misjudges each choice by up to 2."""
    flood, moves = board.start, 0
    while choices := board.moves(flood):
        best = max(choices, key=lambda after: player(board, after) + 2 * draw.random())
        flood, moves = draw.choice(choices) if draw.random() < SLIPS else best, moves + 1
    return moves


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--boards", type=int, default=200, help="of each size")
    parser.add_argument("--games", type=int, default=100, help="of each player on each board")
    parser.add_argument("--seed", type=int, default=2)


def run(args: argparse.Namespace) -> None:
    rows = [row for side, colours in SIZES for row in compare(args, side, colours)]
    header = ["board", "player", "misses par, by quarter of difficulty", "difficulty"]
    header += ["at equal par", "par", "fewer solutions", "difficulty, against moves over par"]
    table("Rank correlations with the share of games that miss par", header, rows)

    generate = [args.binary, "flood", "generate", "--seed", args.seed, "--format", "json"]
    pack = measure([*generate, *PACK])
    boards = measure([*generate, "--size", "14x14", "--colours", 6, "--count", 100]).output
    analyses = measure([args.binary, "flood", "analyse", "-", "--format", "json"], stdin=boards)
    times = [
        ["a graded pack of 100, 12x12", pack.seconds],
        ["100 analyses, 14x14", analyses.seconds],
    ]
    table("Time", ["work", "seconds"], times)


def compare(args: argparse.Namespace, side: int, colours: int) -> list[list[object]]:
    recipe = ["--size", f"{side}x{side}", "--colours", colours, "--count", args.boards]
    flags = ["--seed", args.seed, "--format", "json"]
    made = measure([args.binary, "flood", "generate", *recipe, *flags]).output
    analyses = measure([args.binary, "flood", "analyse", "-", *flags], stdin=made).records()
    pars, ratings, solutions = (
        [a[key] for a in analyses] for key in ("cost", "difficulty", "solutions")
    )

    rows: list[list[object]] = []
    for player in (planner, explorer):
        draw, misses, over = random.Random(args.seed), [], []
        for line, par in zip(made.splitlines(), pars, strict=True):
            board = Board(json.loads(line)["board"])
            games = [game(board, player, draw) - par for _ in range(args.games)]
            misses.append(statistics.fmean(moves > 0 for moves in games))
            over.append(statistics.fmean(games))
        rising = [misses[n] for n in sorted(range(len(misses)), key=ratings.__getitem__)]
        quarters = (rising[n * len(rising) // 4 : (n + 1) * len(rising) // 4] for n in range(4))
        shares = ", ".join(f"{statistics.fmean(quarter):.1%}" for quarter in quarters)
        found = [
            spearman(ratings, misses),
            statistics.correlation(ranks_at_par(ratings, pars), ranks_at_par(misses, pars)),
            spearman(pars, misses),
            -spearman(solutions, misses),
            spearman(ratings, over),
        ]
        name = f"{side}x{side}, {colours} colours"
        rows.append([name, player.__name__, shares, *(f"{value:.2f}" for value in found)])
    return rows


def ranks_at_par(values: Sequence[float], pars: Sequence[int]) -> list[float]:
    """Each value's rank, from 0 to 1, among those of the same par. Ties share their mean rank."""
    groups: dict[int, list[float]] = defaultdict(list)
    for value, par in sorted(zip(values, pars, strict=True)):
        groups[par].append(value)
    return [
        (bisect_left(groups[par], value) + bisect_right(groups[par], value)) / 2 / len(groups[par])
        for value, par in zip(values, pars, strict=True)
    ]


def spearman(xs: Sequence[float], ys: Sequence[float]) -> float:
    return statistics.correlation(*(ranks_at_par(values, [0] * len(xs)) for values in (xs, ys)))
