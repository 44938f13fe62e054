"""Certificates: the time to write and to check them, beside the time to solve, and their size."""

import argparse
import tempfile
from pathlib import Path

from measure import measure, table

SETS = ["b10c15", "b10c35", "b12c12", "b14c8", "b18c6", "b19c6-centre", "b24c4", "b24c6"]
HEADER = ["input", "problems", "solve s", "with certificates s", "ratio", "check s", "ratio", "KB"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--boards", type=int, default=100, help="how many of each public set")


def run(args: argparse.Namespace) -> None:
    def lines(name: str) -> list[str]:
        return list((args.data / name).read_text().splitlines())

    def board_set(name: str, count: int) -> list[object]:
        flags = ["--input-format", "lines", *(["--start", "centre"] if "centre" in name else [])]
        return row(args, name, lines(f"flood/{name}.txt")[:count], ["flood", "solve", *flags])

    counts = {"tiles": 1000} | dict.fromkeys(SETS, args.boards) | {"b24c6": args.boards // 5}
    table("Flood-It", HEADER, (board_set(name, count) for name, count in counts.items()))
    ladder = enumerate(lines("edges/ladder.jsonl"), 1)
    largest = ((f"ladder, line {n}", [line]) for n, line in ladder if n >= 30)
    table("Tile Game 5x5", HEADER, (row(args, *each, ["edges", "solve"]) for each in largest))


def row(args: argparse.Namespace, name: str, problems: list[str], words: list[str]) -> list[object]:
    command = [args.binary, *words, "-", "--threads", 1, "--format", "json"]
    with tempfile.TemporaryDirectory() as folder:
        proofs, text = Path(folder) / "proofs.jsonl", "\n".join(problems)
        solve = measure(command, stdin=text).seconds
        write = measure([*command, "--certificate", proofs], stdin=text).seconds
        check = measure([args.binary, "check", proofs, "--format", "json"])
        assert [verdict["optimal"] for verdict in check.records()] == [True] * len(problems)
        times = [solve, write, write / solve, check.seconds, check.seconds / solve]
        return [name, len(problems), *times, proofs.stat().st_size / 1000]
