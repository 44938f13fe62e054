"""A program written against release 0.1.0, with every function, keyword and attribute that it had.

It passes on that release, and is never edited.
"""

import io

import tilewright
from tilewright import edges, flood

LIMITS = {"time_limit": 600, "threads": 1, "memory_limit": "1G"}
SEARCH = {"fast": False, "seed": 1, **LIMITS}
TILES = [[1, 2, 7, 9], [3, 6, 5, 2], [2, 2, 3, 8], [4, 3, 0, 1]]


def test_flood_it(tmp_path):
    assert issubclass(tilewright.InputWarning, UserWarning) and tilewright.__version__
    rules = flood.Rules(start=(1, 1), wrap=False, diagonal=False, free=False, moves_left=2)
    problem = flood.Problem(board=[["a", "b"], [None, "c"]], name="p", **rules)
    assert (problem.board, problem.shape) == ([["a", "b"], [None, "c"]], (2, 2))
    assert (problem.colours, problem.rules, problem.name) == (["a", "b", "c"], rules, "p")
    assert problem.fingerprint == "c51532215b426b3c"
    text = io.StringIO(problem.to_json())
    assert list(flood.read(file=text, input_format="json", size=None, keep_going=True)) == [problem]

    answer = flood.solve(board=problem, **SEARCH)
    assert answer == flood.Answer(problem, ["b", "c"], 2, 2, None, True) and answer.optimal
    assert list(flood.solve_many(boards=[problem], client=None, **SEARCH)) == [answer]
    assert flood.verify(board=problem, moves="b c", at=None) == 2
    assert problem.play(moves=answer.moves, at=None).flooded
    assert flood.move_costs(board=problem, **LIMITS) == {"b": 1, "c": 2}
    assert flood.move_answers(board=problem, **SEARCH)["b"].moves == ["c"]
    answer.save(path=tmp_path / "a.svg")
    assert (tmp_path / "a.svg").read_bytes() == answer.draw(format="svg")

    (level,) = flood.generate(size=(2, 3), colours=3, count=1, moves=(3, 3), seed=7, **LIMITS)
    assert level.board == [[2, 3, 2], [2, 1, 2]]
    assert next(flood.generate(seed=7)).fingerprint == "f4215e2ca31f8f33"


def test_the_tile_game():
    rules = edges.Rules(match="difference", rim=0, turn=True, pins=[])
    problem = edges.Problem(tiles=TILES, name="p", board=(2, 2), edge_order="NESW", **rules)
    assert (problem.tiles, problem.symbols, problem.shape) == (TILES, {}, (2, 2))
    assert (problem.rules, problem.name, problem.fingerprint) == (rules, "p", "8ad2f82fa8bb4194")
    text = io.StringIO(problem.to_json())
    assert list(edges.read(file=text, input_format="json", keep_going=True)) == [problem]

    answer = edges.solve(tiles=problem, **SEARCH)
    assert answer == edges.Answer(problem, answer.board, answer.orientation, 18, 18, None)
    assert [a.optimal for a in edges.solve_many(problems=[TILES], client=None, **SEARCH)] == [True]
    assert edges.verify(tiles=TILES, layout=answer.board, orientation=answer.orientation) == 18

    recipe = {"match": "equal", "rim": "usual", "turn": True, "seed": 7, "time_limit": 600}
    (puzzle,) = edges.generate(board=(3, 3), colours=4, count=1, unique=True, **recipe)
    assert puzzle.fingerprint == "7676ec053be22c7d"
    found = edges.count(tiles=puzzle, client=None, **LIMITS)
    assert found == edges.Count(count=4, distinct=1, complete=True)
