import io
import json

import pytest

import tilewright
from tilewright import edges, flood

TILES = [[1, 2, 7, 9], [3, 6, 5, 2], [2, 2, 3, 8], [4, 3, 0, 1]]


def test_a_batchs_certificates_confirm_its_answers(tmp_path):
    path, boards = tmp_path / "proof.jsonl", list(flood.generate(6, 4, count=5, seed=1))
    costs = [answer.cost for answer in flood.solve_many(boards, certificate=path)]
    verdicts = tilewright.check(path, boards)
    assert [(v.verdict, v.optimal, v.cost) for v in verdicts] == [
        ("confirmed", True, c) for c in costs
    ]
    assert {v.verdict for v in tilewright.check(path, boards[1:] + boards[:1])} == {"refused"}


def test_a_forged_certificate_is_refused(tmp_path):
    edges.solve(TILES, certificate=tmp_path / "proof.jsonl")
    assert tilewright.check(tmp_path / "proof.jsonl")[0].lower_bound == 18
    claim, evidence = (tmp_path / "proof.jsonl").read_text().split("\n", 1)
    forged = json.dumps(json.loads(claim) | {"cost": 17, "lower_bound": 17})
    (verdict,) = tilewright.check(io.StringIO(f"{forged}\n{evidence}"))
    assert (verdict.verdict, verdict.optimal) == ("refused", False)
    with pytest.raises(FileNotFoundError):
        tilewright.check(tmp_path / "none.jsonl")


def test_a_formula_needs_a_cost():
    assert "\np cnf " in flood.Problem([[1, 2], [2, 3]]).export("cnf", at_most=2)
    with pytest.raises(ValueError, match="needs at_most"):
        edges.Problem(TILES).export("cnf")
