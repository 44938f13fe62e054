"""Flood-It: proofs beside ColorFill and an earlier release, whole sets, hard and huge boards."""

import argparse
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measure import Run, geometric_mean, measure, table

Row = list[object]

# The boards of each set that are timed beside ColorFill.
TIMED = {
    "tiles": 1000,
    "b10c15": 100,
    "b12c12": 100,
    "b14c8": 100,
    "b18c6": 100,
    "b19c6-centre": 100,
    "b24c4": 100,
}
# The side and the colours of each, for fresh boards of the same kind.
SHAPES = dict(
    zip(TIMED, [(14, 6), (10, 15), (12, 12), (14, 8), (18, 6), (19, 6), (24, 4)], strict=True)
)
LARGE = ["exemplo_mapa_30_30_10.txt", "exemplo_mapa_100_100_10.txt", "100x100-20c.txt"]
# Our runs on the timed sets are so short that one hiccup would decide them.
REPEAT = 5


class Bench:
    def __init__(self, args: argparse.Namespace, scratch: Path) -> None:
        self.args, self.scratch = args, scratch
        self.data: Path = args.data / "flood"

    def solve(self, *flags: object, simd: str = "", repeat: int = 1) -> Run:
        command = [self.args.binary, "flood", "solve", "--format", "json", *flags]
        return measure(command, env={"TILEWRIGHT_SIMD": simd} if simd else {}, repeat=repeat)

    def side_by_side(self, *flags: object, repeat: int = 1) -> tuple[Run, Run]:
        """Our fastest run and the release's. They take turns, so that both meet the same noise."""
        binaries = [self.args.binary, self.args.release.resolve()]
        commands = [[binary, "flood", "solve", "--format", "json", *flags] for binary in binaries]
        turns = [[measure(command) for command in commands] for _ in range(repeat)]
        ours, theirs = (min(runs, key=lambda run: run.seconds) for runs in zip(*turns, strict=True))
        for a, b in zip(ours.records(), theirs.records(), strict=True):
            if a["lower_bound"] > b["cost"] or b["lower_bound"] > a["cost"]:
                sys.exit(f"{flags}: one binary's bound is above the other's cost")
        return ours, theirs

    def first(self, name: str, count: int) -> Path:
        """A scratch file of a set's first boards: ColorFill writes beside its input."""
        path = self.scratch / f"{name}.txt"
        path.write_text("".join((self.data / path.name).read_text().splitlines(True)[:count]))
        return path

    def boards(self, name: str, count: int) -> list[object]:
        """The arguments that give tilewright a set's first boards, to be proven."""
        start = "centre" if name.endswith("centre") else "top-left"
        rules = ["--input-format", "lines", "--start", start, "--time-limit", "none"]
        return [self.first(name, count), *rules]

    def prove(self, name: str, count: int, *flags: object, simd: str = "", repeat: int = 1) -> Run:
        """Proves a set's first boards, and holds each against its published optimum."""
        run = self.solve(*self.boards(name, count), *flags, simd=simd, repeat=repeat)
        optima = [int(line) for line in (self.data / f"{name}.optima").read_text().split()[:count]]
        if [(a["cost"], a["lower_bound"]) for a in run.records()] != [(n, n) for n in optima]:
            sys.exit(f"{name}: an answer is not its proven optimum")
        return run

    def generate(self, side: int, count: int, colours: int = 6) -> Path:
        path = self.scratch / f"random-{side}.txt"
        shape = ["--size", f"{side}x{side}", "--colours", colours, "--count", count]
        rest = ["--seed", self.args.seed, "--format", "lines", "-o", path]
        measure([self.args.binary, "flood", "generate", *shape, *rest])
        return path

    def peer(self) -> None:
        ratios = []

        def rows() -> Iterator[Row]:
            for name, count in TIMED.items():
                ours = self.prove(name, count, "--threads", 1, repeat=REPEAT)
                java = ["java", "-Xmx6G", "-jar", self.args.colorfill.resolve(), "-benchmark"]
                peer = measure([*java, self.first(name, count), "AStarPuchertStrategy"])
                steps = re.search(r"solutions with +(\d+) steps", peer.output)
                if not steps or int(steps[1]) != total(ours):
                    sys.exit(f"{name}: ColorFill's total is not {total(ours)}")
                ratios.append(peer.seconds / ours.seconds)
                yield [name, count, *cost_of(ours), *cost_of(peer), ratios[-1]]
            yield ["geometric mean", "", "", "", "", "", geometric_mean(ratios)]

        if self.args.colorfill is None:
            print("\nGive --colorfill JAR to run beside ColorFill.")
            return
        header = ["set", "boards", "s", "MB", "ColorFill s", "ColorFill MB", "ratio"]
        table("One thread, beside ColorFill", header, rows())

    def release(self) -> None:
        def ratio(arguments: list[object]) -> tuple[float, float, float]:
            ours, theirs = self.side_by_side(*arguments, "-j", 1, repeat=2 * REPEAT)
            return ours.seconds, theirs.seconds, theirs.seconds / ours.seconds

        def rows() -> Iterator[Row]:
            ratios = []
            for name, count in TIMED.items():
                public, *rules = self.boards(name, count)
                side, colours = SHAPES[name]
                fresh = self.generate(side, count, colours)
                times, fresh_times = ratio([public, *rules]), ratio([fresh, *rules])
                ratios.append((times[-1], fresh_times[-1]))
                yield [name, count, *times, *fresh_times]
            public_mean, fresh_mean = map(geometric_mean, zip(*ratios, strict=True))
            yield ["geometric mean", "", "", "", public_mean, "", "", fresh_mean]

        header = ["set", "boards", "s", "release s", "ratio", "fresh s", "release s", "ratio"]
        table("One thread, beside the release, on the public boards and fresh ones", header, rows())

    def proofs(self) -> None:
        def row(side: int, colours: int) -> Row:
            boards = self.generate(side, self.args.boards, colours)
            ours, theirs = self.side_by_side(boards, "-j", 1, "--time-limit", "none")
            ratio = theirs.seconds / ours.seconds
            return [f"{side}x{side}", colours, *cost_of(ours), *cost_of(theirs), ratio]

        header = ["size", "colours", "s", "MB", "release s", "release MB", "ratio"]
        table("Hard proofs on one thread", header, (row(*shape) for shape in [(34, 6), (24, 8)]))

    def gaps(self) -> None:
        def rows() -> Iterator[Row]:
            for side, colours in [(40, 6), (24, 10)]:
                for line in self.generate(side, self.args.boards, colours).read_text().split():
                    board = self.scratch / "board.txt"
                    board.write_text(line)
                    ours, theirs = self.side_by_side(board, "--input-format", "lines")
                    yield [f"{side}x{side}", colours, *gap(ours)[:2], *gap(theirs)[:2]]

        header = ["size", "colours", "moves", "bound", "release moves", "release bound"]
        table("Gaps after the default 10 s", header, rows())

    def scaling(self) -> None:
        def row(name: str, count: int) -> Row:
            def seconds(threads: int, simd: str = "") -> float:
                return self.prove(name, count, "-j", threads, simd=simd, repeat=REPEAT).seconds

            one, two = seconds(1), seconds(2)
            kernels = [seconds(1, "avx2"), seconds(1, "portable")]
            return [name, one, two, one / two, 2 * one / twice_at_once(name, count), *kernels]

        def twice_at_once(name: str, count: int) -> float:
            """What the machine gives two processes that share nothing: a ceiling for threads."""
            solve = [self.args.binary, "flood", "solve", *self.boards(name, count)]
            both = ["sh", "-c", '"$@" & "$@"; wait', "sh", *solve, "-j", 1, "--format", "json"]
            return measure(both, repeat=REPEAT).seconds

        header = ["set", "1 thread s", "2 threads s", "ratio", "2 processes"]
        header += ["AVX2 s", "portable s"]
        table("Threads and kernels", header, (row(*timed) for timed in TIMED.items()))

    def halves(self) -> None:
        def rows() -> Iterator[Row]:
            for side, colours in [(40, 6), (70, 6), (100, 10), (300, 6)]:
                board = self.generate(side, 1, colours)
                runs = [self.solve(board, "-j", j, "--time-limit", 10 / j) for j in (1, 2)]
                yield [f"{side}x{side}", colours, *(n for run in runs for n in gap(run)[:2])]

        header = ["size", "colours", "moves", "bound", "moves on two", "bound on two"]
        table("One thread in 10 s, beside two in 5 s", header, rows())

    def fast(self) -> None:
        runs = {
            "proof": self.prove("tiles", 1000, "-j", 1, repeat=REPEAT),
            "--fast": self.solve(self.data / "tiles.txt", "--fast", "-j", 1, repeat=REPEAT),
        }
        rows = ([name, total(run), run.seconds] for name, run in runs.items())
        table("The challenge on one thread", ["search", "total", "s"], rows)

    def whole(self) -> None:
        def rows() -> Iterator[Row]:
            for name in sorted(path.stem for path in self.data.glob("*.optima")):
                run = self.prove(name, 1000)
                yield [name, total(run), *cost_of(run)]
            files = sorted((self.data / "outside/manteuffel/99problems").iterdir())
            run = self.solve(*files, "--time-limit", "none")
            optima = [int(file.read_text().split()[-1]) for file in files]
            if [(a["cost"], a["lower_bound"]) for a in run.records()] != [(n, n) for n in optima]:
                sys.exit("Manteuffel: an answer is not its proven optimum")
            yield ["Manteuffel's 99", total(run), *cost_of(run)]

        table("Whole sets, proven on every core", ["set", "total", "s", "MB"], rows())

    def hard(self) -> None:
        def rows() -> Iterator[Row]:
            for number, line in enumerate(self.generate(30, 20).read_text().split(), 1):
                board = self.scratch / "board.txt"
                board.write_text(line)
                yield [number, *gap(self.solve(board, "--time-limit", 60, "--memory-limit", "4G"))]

        title = "Random 30x30 boards of 6 colours, in 60 s and 4 GB"
        table(title, ["board", "moves", "bound", "s", "MB"], rows())

    def large(self) -> None:
        rows = ([name, *gap(self.solve(self.data / "outside/ufpr" / name))] for name in LARGE)
        table("Large boards, in the default 10 s", ["board", "moves", "bound", "s", "MB"], rows)

    def growth(self) -> None:
        def row(side: int) -> Row:
            board = self.generate(side, 1)
            return [f"{side}x{side}", *gap(self.solve(board, "--fast")), *gap(self.solve(board))]

        header = ["size", "--fast moves", "bound", "s", "MB", "default moves", "bound", "s", "MB"]
        table("Growth, with 6 colours", header, map(row, [10, 20, 50, 100, 300, 1000, 2000]))


BESIDE_RELEASE = ["release", "proofs", "gaps"]
PARTS = ["peer", *BESIDE_RELEASE, "scaling", "halves", "fast", "whole", "hard", "large", "growth"]


def total(run: Run) -> int:
    return sum(answer["cost"] for answer in run.records())


def cost_of(run: Run) -> Row:
    return [run.seconds, run.megabytes]


def gap(run: Run) -> Row:
    (answer,) = run.records()
    return [answer["cost"], answer["lower_bound"], *cost_of(run)]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--colorfill", type=Path, metavar="JAR", help="ColorFill 1.3.3's jar")
    parser.add_argument("--release", type=Path, metavar="BINARY", help="an earlier tilewright")
    parser.add_argument("--boards", type=int, default=3, help="of each size, for proofs and gaps")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="the parts to run")
    parser.add_argument("--seed", type=int, default=2026, help="for the random boards")


def run(args: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(args, Path(scratch))
        for part in args.only:
            if part in BESIDE_RELEASE and args.release is None:
                print(f"\nGive --release BINARY for the part {part}.")
            else:
                getattr(bench, part)()
