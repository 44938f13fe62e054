#!/usr/bin/env python3
"""Runs one of tilewright's benchmarks, and prints its results as Markdown."""

import argparse
import importlib
import os
import subprocess
from pathlib import Path

from measure import ROOT, machine


def main() -> None:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument(
        "--binary", type=Path, help="the tilewright to time (default: a fresh release build)"
    )
    common.add_argument(
        "--data",
        type=Path,
        default=os.environ.get("TILEWRIGHT_DATA", ROOT.parent / "shared" / "data"),
        help="the directory that holds flood/ and edges/",
    )
    parser = argparse.ArgumentParser(description=__doc__)
    benchmarks = parser.add_subparsers(required=True, metavar="BENCHMARK")
    for name in sorted({path.stem for path in ROOT.glob("bench/*.py")} - {"run", "measure"}):
        module = importlib.import_module(name)
        summary = (module.__doc__ or "").partition("\n")[0]
        own = benchmarks.add_parser(name, parents=[common], help=summary, description=summary)
        module.add_arguments(own)
        own.set_defaults(run=module.run)

    args = parser.parse_args()
    if args.binary is None:
        subprocess.run(["cargo", "build", "--release", "-p", "tilewright"], cwd=ROOT, check=True)
        args.binary = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release/tilewright"
    args.binary, args.data = args.binary.resolve(), args.data.resolve()
    print(machine())
    args.run(args)


if __name__ == "__main__":
    main()
