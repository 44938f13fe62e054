"""Second opinions: CaDiCaL and HiGHS on exported problems, and the Python checker on certificates.

`.ci/certificates` runs this. TILEWRIGHT_CASES sets the number of random problems of each kind.
"""

import importlib
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

EXAMPLES = Path(__file__).resolve().parents[3] / "examples"
CASES = int(os.environ.get("TILEWRIGHT_CASES", "30"))
SATISFIABLE, UNSATISFIABLE = 10, 20

Json = dict[str, Any]


def boards(free: bool) -> Iterator[Json]:
    """Small boards under every rule."""
    chance = random.Random(1)
    for _ in range(CASES):
        rows, cols = chance.choice([(2, 4), (4, 2)] if free else [(4, 6), (6, 6)])
        grid: list[list[str | None]] = [[*chance.choices("abcd", k=cols)] for _ in range(rows)]
        problem: Json = {"free": free, "finish": chance.choice([None, None, "a", "e"])}
        lattice = chance.choice(["square", "square", "hex", "hex-columns", "triangle", "graph"])
        if lattice == "graph":
            cells = range(2, rows * cols + 1)
            links = [[cell, chance.randrange(1, cell)] for cell in [*cells, *cells[::3]]]
            problem |= {
                "cells": [c for row in grid for c in row],
                "links": links[free:],
                "start": 2,
            }
        else:
            problem |= {"board": grid, "lattice": lattice, "start": [2, 2]}
            problem["wrap"] = chance.random() < 0.3
            if lattice == "square":
                problem["diagonal"], grid[0][0] = chance.random() < 0.5, None
        yield problem


def tile_sets() -> Iterator[Json]:
    """Small sets of tiles under every rule."""
    chance = random.Random(2)
    for _ in range(CASES):
        rule = chance.choice(["difference", "difference", "equal", "opposite"])
        ring = {"cells": 4, "seams": [[1, 1, 2, 2], [2, 1, 3, 2], [3, 1, 1, 2], [4, 1, 4, 3]]}
        board, sides = chance.choice([({"r": 2, "c": 2}, 4), (ring, 3)])
        values = {"equal": range(4), "opposite": range(-2, 3)}.get(rule, range(0, 300, 7))
        count = chance.randint(3 if rule == "difference" else 4, 5)
        yield {
            **board,
            "tiles": [chance.choices(values, k=sides) for _ in range(count)],
            "match": rule,
            "rim": chance.choice([None, 0, 2]),
            "turn": chance.random() < 0.8,
            "pins": chance.choice([[], [], [[2, 1, 2, 1]]]),
        }


class Peers(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_here(self, *words: object, status: int = 0, text: str = "") -> str:
        command = [str(word) for word in words]
        ran = subprocess.run(command, cwd=self.folder, input=text, capture_output=True, text=True)
        self.assertEqual(ran.returncode, status, f"{command}\n{text}\n{ran.stderr}")
        return ran.stdout

    def optimum(self, game: str, text: str) -> int:
        answer = json.loads(
            self.run_here("tilewright", game, "solve", "-", "--format=json", text=text)
        )
        self.assertTrue(answer["optimal"], text)
        return int(answer["cost"])

    def decide(self, game: str, text: str, limit: int, status: int) -> list[str]:
        """What the comments say of the variables that hold in CaDiCaL's model."""
        self.run_here("tilewright", game, "export", "-", "-oa.cnf", "--at-most", limit, text=text)
        model = set(self.run_here("cadical", "-q", "a.cnf", status=status, text=text).split())
        comments = re.findall(r"^c (\d+): (.*)", (self.folder / "a.cnf").read_text(), re.MULTILINE)
        return [meaning for variable, meaning in comments if variable in model]

    def bracket(self, game: str, text: str) -> str:
        optimum = self.optimum(game, text)
        if optimum > 0:
            self.decide(game, text, optimum - 1, UNSATISFIABLE)
        return "\n".join(self.decide(game, text, optimum, SATISFIABLE))

    def test_cadical_agrees_on_boards_and_its_model_wins(self) -> None:
        problems = map(json.dumps, [*boards(free=False), *boards(free=True)])
        for text in [(EXAMPLES / "grid.txt").read_text(), *problems]:
            model = self.bracket("flood", text)
            answer: Json = {"moves": re.findall(r'plays "(.*)"', model)}
            if at := re.findall(r"played at region (\d+),(\d+)", model):
                answer["at"] = [[int(row), int(col)] for row, col in at]
            (self.folder / "answer.json").write_text(json.dumps(answer))
            self.run_here("tilewright", "flood", "verify", "-", "answer.json", text=text)

    def test_cadical_agrees_on_tiles(self) -> None:
        for text in [(EXAMPLES / "tile-game.json").read_text(), *map(json.dumps, tile_sets())]:
            self.assertEqual(len(re.findall("^cell", self.bracket("edges", text), re.MULTILINE)), 4)

    def least_value(self, text: str) -> int:
        self.run_here("tilewright", "edges", "export", "-", "-oa.lp", text=text)
        highs = importlib.import_module("highspy").Highs()
        highs.silent()
        highs.readModel(str(self.folder / "a.lp"))
        highs.run()
        self.assertEqual(highs.modelStatusToString(highs.getModelStatus()), "Optimal")
        return round(float(highs.getObjectiveValue()))

    def test_highs_agrees_on_tiles(self) -> None:
        self.assertEqual(self.least_value((EXAMPLES / "tile-game.json").read_text()), 18)
        for text in map(json.dumps, tile_sets()):
            self.assertEqual(self.least_value(text), self.optimum("edges", text), text)

    def test_the_python_checker_confirms_only_true_claims(self) -> None:
        check = [sys.executable, EXAMPLES / "check_flood.py", "proofs"]
        challenge = (EXAMPLES / "tiles.txt").read_text().splitlines()[:5]
        problems = [*boards(free=False), *({"board": line} for line in challenge)]
        text = "\n".join(map(json.dumps, problems))
        self.run_here("tilewright", "flood", "solve", "-", "--certificate", "proofs", text=text)
        ours = self.run_here("tilewright-check", "proofs")
        total = re.findall(r"total cost (\d+), optimal", ours)[0]
        self.assertIn(f"total cost {total}, lower bound {total}", self.run_here(*check))

        *_, last, evidence = (self.folder / "proofs").read_text().splitlines()
        claim = json.loads(last)
        claim["moves"].append(claim["moves"][-1])
        for bound, status in [(claim["cost"], 0), (claim["cost"] + 1, 1)]:
            padded = claim | {"cost": len(claim["moves"]), "lower_bound": bound}
            (self.folder / "proofs").write_text(f"{json.dumps(padded)}\n{evidence}\n")
            self.run_here(*check, status=status)
            self.run_here("tilewright-check", "proofs", status=status)


if __name__ == "__main__":
    unittest.main()
