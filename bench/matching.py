"""Edge-matching puzzles: small files, exhaustive counts, and best partial matches."""

import argparse
import statistics
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from measure import Run, geometric_mean, measure, table

Row = Sequence[object]

META_SEAMS = 480
# The widths at which producer_trie's authors run it.
PEER_WIDTHS = [4096, 16384, 80000]
# Each file with the key and the number that are published for it.
PUBLISHED = [
    ("owen/set1/pieces_06x06.txt", "count", 260),
    ("macmahon/squares_6x4.txt", "count", 106_624),
    ("owen/set1/pieces_07x07.txt", "distinct", 6297),
]
COURSE_BEST = {"C": 7, "D": 10, "E": 14}
SECTIONS = ["small", "rate", "counts", "owen8", "peer", "meta", "course"]
# These need the binary of an earlier release.
BESIDE_RELEASE = ["tetravex", "part", "threads"]
TETRAVEX = ["--board", "8x8", "--colours", 10, "--match", "equal", "--rim", "free", "--no-turn"]
OWEN_PART = "7/97"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--producer", type=Path, help="the peer's binary, producer_trie")
    parser.add_argument("--released", type=Path, help="an earlier tilewright, as a peer")
    sections = SECTIONS + BESIDE_RELEASE
    parser.add_argument("--only", nargs="+", choices=sections, default=sections)
    parser.add_argument("--seed", type=int, default=2, help="of the generated puzzles")
    parser.add_argument("--puzzles", type=int, default=20, help="how many TetraVex puzzles")
    parser.add_argument("--anytime", nargs="+", default=["16x16", "30x30"], help="for `threads`")
    parser.add_argument("--threads", type=int, default=2, help="where a table says no other")
    parser.add_argument("--seconds", type=float, default=60, help="for each partial match")
    parser.add_argument("--widths", type=int, nargs="+", default=PEER_WIDTHS, help="the peer's")


def run(args: argparse.Namespace) -> None:
    bench = Bench(args)
    threads = f"{args.threads} threads"
    limit = f"{args.seconds:g} s on {threads}"
    partial = ["mismatches", "lower bound", "s", "MB"]
    tables = {
        "small": (
            "Small files, whole process, slowest of each kind",
            ["kind", "command", "files", "slowest", "ms"],
            bench.small(),
        ),
        "rate": (
            "Placements on one thread, in the first seconds of a count",
            ["file", "placements", "s", "millions a second"],
            bench.rate(),
        ),
        "counts": (
            f"Whole counts, on {threads}",
            ["file", "count", "distinct", "placements", "s", "MB"],
            bench.counts(),
        ),
        "owen8": (f"Owen's 8x8, on {threads}", partial, bench.owen8()),
        "peer": (
            "meta_16x16 on one thread, with the peer's time as the limit",
            ["peer's width", "s", "peer's seams", "peer's MB", "our seams", "our s", "our MB"],
            bench.peer(),
        ),
        "meta": (f"meta_16x16, {limit}", ["seams of 480", "s", "MB"], bench.meta()),
        "course": (f"INF6102, {limit}", ["file", "course's best", *partial], bench.course()),
        "tetravex": (
            "TetraVex 8x8 with ten symbols, whole process, on one thread, best of three",
            ["puzzle", "released, ms", "ours, ms", "ratio"],
            bench.tetravex(),
        ),
        "part": (
            f"Part {OWEN_PART} of Owen's 7x7, on one thread, best of three",
            ["binary", "distinct", "placements", "s", "ratio"],
            bench.part(),
        ),
        "threads": (
            "Mismatches on generated puzzles",
            ["board", "released, 10 s on one thread", "ours, 5 s on two"],
            bench.threads(),
        ),
    }
    needs = {"peer": args.producer} | dict.fromkeys(BESIDE_RELEASE, args.released)
    for name in args.only:
        if needs.get(name, True):
            table(*tables[name])


class Bench:
    def __init__(self, args: argparse.Namespace) -> None:
        self.args = args
        self.files: Path = args.data / "edges" / "outside"

    def edges(self, command: str, file: Path | str, *flags: object, repeat: int = 1) -> Run:
        words = [self.args.binary, "edges", command, self.files / file, "--format", "json"]
        return measure([*words, *flags], repeat=repeat)

    def solve(self, file: str, seconds: object, threads: int) -> Run:
        return self.edges("solve", file, "--time-limit", seconds, "--threads", threads)

    def small(self) -> Iterator[Row]:
        for kind in ["scramble", "tetravex"]:
            files = sorted((self.files / kind).iterdir())
            for command, done in [("solve", "optimal"), ("count", "complete")]:
                runs = {file.name: self.edges(command, file, repeat=5) for file in files}
                if not all(run.records()[0][done] for run in runs.values()):
                    sys.exit(f"{command} left a file in {kind} unfinished")
                name, slowest = max(runs.items(), key=lambda item: item[1].seconds)
                yield kind, command, len(files), name, slowest.seconds * 1000

    def rate(self) -> Iterator[Row]:
        for size in ["07x07", "08x08"]:
            file = f"owen/set1/pieces_{size}.txt"
            run = self.edges("count", file, "--time-limit", 3, "--threads", 1, "--stats")
            placements = run.records()[0]["placements"]
            yield file, placements, run.seconds, placements / run.seconds / 1e6

    def counts(self) -> Iterator[Row]:
        for file, key, published in PUBLISHED:
            run = self.edges("count", file, "--threads", self.args.threads, "--stats")
            found = run.records()[0]
            if found[key] != published:
                sys.exit(f"{file}: {key} is {found[key]}, but {published} is published")
            figures = [found[name] for name in ["count", "distinct", "placements"]]
            yield file, *figures, run.seconds, run.megabytes

    def generate(self, *flags: object) -> list[str]:
        words = [self.args.binary, "edges", "generate", "--seed", self.args.seed, *flags]
        return measure(words).output.splitlines()

    def tetravex(self) -> Iterator[Row]:
        times = []
        for number, puzzle in enumerate(self.generate(*TETRAVEX, "--count", self.args.puzzles), 1):
            binaries = self.args.released, self.args.binary
            runs = [solve_text(one, puzzle, 60, 1, repeat=3) for one in binaries]
            if any(run.records()[0]["cost"] for run in runs):
                sys.exit(f"puzzle {number} was not solved")
            released, ours = (1000 * run.seconds for run in runs)
            times.append((released, ours))
            yield number, released, ours, released / ours
        columns = list(zip(*times, strict=True))
        for name, (released, ours) in {
            "mean": [statistics.mean(column) for column in columns],
            "geometric mean": [geometric_mean(column) for column in columns],
        }.items():
            yield name, released, ours, released / ours

    def part(self) -> Iterator[Row]:
        file = self.files / "owen/set1/pieces_07x07.txt"
        flags = ["--part", OWEN_PART, "--threads", 1, "--stats", "--format", "json"]
        times = []
        for name, binary, simd in [
            ("released", self.args.released, ""),
            ("ours", self.args.binary, ""),
            ("ours, portable", self.args.binary, "portable"),
        ]:
            words = [binary, "edges", "count", file, *flags]
            run = measure(words, env={"TILEWRIGHT_SIMD": simd}, repeat=3)
            times.append(run.seconds)
            found = run.records()[0]
            yield name, found["distinct"], found["placements"], run.seconds, times[0] / run.seconds

    def threads(self) -> Iterator[Row]:
        for board in self.args.anytime:
            colours = int(board.partition("x")[0]) + 2
            [puzzle] = self.generate("--board", board, "--match", "equal", "--colours", colours)
            runs = [(self.args.released, 10, 1), (self.args.binary, 5, 2)]
            yield board, *(solve_text(one, puzzle, *how).records()[0]["cost"] for one, *how in runs)

    def owen8(self) -> Iterator[Row]:
        yield outcome(self.solve("owen/set1/pieces_08x08.txt", "none", self.args.threads))

    def peer(self) -> Iterator[Row]:
        board = self.files / "binary-csv" / "meta_16x16.csv"
        for width in self.args.widths:
            flags = ["--order", "comb:14", "--beam", width, "--tol", 0, "--seed", 1, "--threads", 1]
            peer = measure([self.args.producer, board, *flags])
            seams = int(peer.output.splitlines()[1].split(",")[4])
            ours = self.meta_seams(round(peer.seconds, 2), 1)
            yield width, peer.seconds, seams, peer.megabytes, *ours

    def meta(self) -> Iterator[Row]:
        yield self.meta_seams(self.args.seconds, self.args.threads)

    def meta_seams(self, seconds: float, threads: int) -> Row:
        """The matched seams of a layout whose rim is matched, with its time and memory."""
        file = "meta2010/meta_16x16.txt"
        run = self.solve(file, seconds, threads)
        words = [self.args.binary, "edges", "verify", self.files / file, "-", "--rim", "free"]
        answer = run.records()[0]
        layout = f'{{"board":{answer["board"]},"orientation":{answer["orientation"]}}}'
        inside = measure([*words, "--match", "equal", "--format", "json"], stdin=layout)
        if inside.records()[0]["cost"] != answer["cost"]:
            sys.exit("the layout has a mismatch on its rim")
        return META_SEAMS - answer["cost"], run.seconds, run.megabytes

    def course(self) -> Iterator[Row]:
        for name, best in COURSE_BEST.items():
            run = self.solve(f"inf6102/eternity_{name}.txt", self.args.seconds, self.args.threads)
            yield name, best, *outcome(run)


def solve_text(binary: Path, puzzle: str, seconds: float, threads: int, repeat: int = 1) -> Run:
    flags = ["--time-limit", seconds, "--threads", threads, "--format", "json"]
    return measure([binary, "edges", "solve", "-", *flags], stdin=puzzle, repeat=repeat)


def outcome(run: Run) -> Row:
    answer = run.records()[0]
    return answer["cost"], answer["lower_bound"], run.seconds, run.megabytes
