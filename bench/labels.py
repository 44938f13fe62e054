"""Python's flood.label beside a loop over an earlier release's move_costs.

Run it with a Python that has the release wheel and NumPy installed.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from measure import table

# Each prints its seconds, its processor seconds, and the sum of each board's best move's cost.
TIMED = """
import json, time
from tilewright import flood
boards = [problem.board for problem in flood.generate(count={count}, seed=1)]
{prepare}
started = time.perf_counter(), time.process_time()
total = {work}
print(json.dumps([time.perf_counter() - started[0], time.process_time() - started[1], total]))
"""
LOOP = {"prepare": "", "work": "sum(min(flood.move_costs(b).values()) for b in boards)"}
LABEL = {
    "prepare": "import numpy; boards = numpy.array(boards)",
    "work": "int(flood.label(boards).costs.min(axis=1).sum())",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("released", type=Path, help="a Python that has the earlier release")
    parser.add_argument("--boards", type=int, default=10_000, help="how many 14x14 boards")


def run(args: argparse.Namespace) -> None:
    ways = {"move_costs, released": (args.released, LOOP), "label": (sys.executable, LABEL)}
    rows, totals = [], set()
    for name, (python, way) in ways.items():
        program = TIMED.format(count=args.boards, **way)
        seconds, processor, total = json.loads(subprocess.check_output([python, "-c", program]))
        rows.append([name, seconds, processor])
        totals.add(total)
    if len(totals) != 1:
        sys.exit(f"the labels differ: {sorted(totals)}")
    table(f"{args.boards:,} boards of 14x14", ["way", "seconds", "processor seconds"], rows)
