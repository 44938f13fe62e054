"""Writes LICENSE-THIRD-PARTY: the notices of the crates in our binaries, wheels and modules.

With `--check` it only fails if that file is out of date.
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
NOTICES = ROOT / "LICENSE-THIRD-PARTY"
TARGETS = [
    "aarch64-apple-darwin",
    "wasm32-unknown-unknown",
    "x86_64-pc-windows-msvc",
    "x86_64-unknown-linux-gnu",
]
HEADING = """tilewright's binaries, wheels and WebAssembly modules contain the crates below.
Where one offers a choice of licences, the notice of the one that we chose is given.
"""


def cargo(*words: str) -> str:
    return subprocess.check_output(["cargo", *words, "--locked"], cwd=ROOT, encoding="utf-8")


def linked_packages() -> list[dict[str, Any]]:
    targets = (f"--target={target}" for target in TARGETS)
    tree = cargo("tree", "--workspace", "--edges=normal,no-proc-macro", "--prefix=none", *targets)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    packages = json.loads(cargo("metadata", "--format-version=1"))["packages"]
    return [p for p in packages if p["source"] and (p["name"], f"v{p['version']}") in linked]


def notices(package: dict[str, Any]) -> list[str]:
    """The texts that a package asks us to pass on."""
    folder = Path(package["manifest_path"]).parent
    named = re.compile("licen[cs]e|copying|copyright|notice", re.IGNORECASE)
    files = sorted(f for f in folder.rglob("*") if f.is_file() and named.match(f.name))
    files = [f for f in files if f.suffix != ".rs" and "tests" not in f.relative_to(folder).parts]
    mit = [file for file in files if "mit" in file.name.lower()]
    texts = [
        file.read_text("utf-8") for file in (files if "AND" in package["license"] else mit or files)
    ]
    authors = ", ".join(author.split(" <")[0] for author in package["authors"])
    return texts or [f"By {authors or 'its authors'}, under {package['license']}."]


def main() -> None:
    users: defaultdict[str, set[str]] = defaultdict(set)
    for package in linked_packages():
        for text in notices(package):
            users["\n".join(map(str.rstrip, text.strip().splitlines()))].add(package["name"])
    sections = (
        f"{'=' * 80}\n{', '.join(sorted(names))}\n\n{text}\n" for text, names in users.items()
    )
    whole = "\n".join([HEADING, *sorted(sections)])
    if sys.argv[1:] != ["--check"]:
        NOTICES.write_text(whole, "utf-8")
    elif NOTICES.read_text("utf-8") != whole:
        sys.exit(f"{NOTICES.name} is out of date: run python3 .ci/notices.py")


main()
