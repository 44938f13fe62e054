import io
import itertools
import math

import numpy as np
import pytest

from tilewright import InputWarning, edges

TILES = [[1, 2, 7, 9], [3, 6, 5, 2], [2, 2, 3, 8], [4, 3, 0, 1]]
PINWHEEL = [[0, 1, 2, 0], [0, 2, 3, 0], [0, 3, 4, 0], [0, 4, 1, 0]]


@pytest.mark.parametrize(
    "tiles",
    [
        TILES,
        tuple(map(tuple, TILES)),
        np.array(TILES, dtype=np.int16),
        np.array(TILES, dtype=float),
        list(np.array(TILES)),
        {"r": 2, "c": 2, "tiles": np.array(TILES)},
        f'{{"r": 2, "c": 2, "tiles": {TILES}}}',
        edges.Problem(TILES),
    ],
)
def test_every_form_of_the_example_costs_18(tiles):
    answer = edges.solve(tiles, board=(2, 2))
    assert (answer.cost, answer.lower_bound, answer.optimal) == (18, 18, True)
    assert edges.verify(tiles, answer) == 18
    assert edges.verify(tiles, np.array(answer.board), np.array(answer.orientation)) == 18


def test_verify_scores_by_the_contests_rules():
    assert edges.verify(TILES, [[1, 2], [3, 4]]) == 40
    assert edges.verify(TILES, [[1, 2], [3, 4]], [1, 1, 4, 1]) == 30
    assert edges.verify(TILES, [[0, 0], [0, 0]]) == 58


@pytest.mark.parametrize(
    ("layout", "orientation", "cause"),
    [
        ([[1, 1], [3, 4]], None, "^tile 1 is used twice"),
        ([[1, 2], [3, 5]], None, "^there is no tile 5"),
        ([[1, 2, 3]], None, "^the layout is 1x3"),
        ([[1, 2], [3, 4]], [1, 1, 1, 5], "^tile 4 has orientation 5"),
        ([[1, 2], [3, -4]], None, "-4"),
        ([[1, 2, 3], [4]], None, "row"),
        ([], None, "board|layout|empty"),
    ],
)
def test_verify_tells_what_is_wrong(layout, orientation, cause):
    with pytest.raises(ValueError, match=cause):
        edges.verify(TILES, layout, orientation)


@pytest.mark.parametrize(
    ("tiles", "keywords", "cause"),
    [
        ([], {}, "no tiles"),
        (7, {}, "not int"),
        ({"r": 1}, {}, '"tiles" is missing'),
        ([[1, 2, 3, 4], [1, 2, 3]], {}, "^tile 2 has 3 edges"),
        (
            [*TILES[:2], [1, -2, 3, 4]],
            {},
            "^tile 3, edge 2: -2 is negative, which only match='opposite'",
        ),
        ([TILES[0], [1, 2.5, 3, 4]], {}, "^tile 2, edge 2: "),
        ([TILES[0], [1, math.nan, 3, 4]], {}, r"^\[1\]\[1\]: nan"),
        ([[1, 2, 3, 10**10]], {}, "limit"),
        ([[1, 2, 3, 4j]], {}, "not a number"),
        (TILES[:3], {}, "give board='ROWSxCOLS'"),
        (TILES, {"board": (0, 2)}, "no cells"),
        (TILES, {"board": "round"}, "not a board"),
        (TILES, {"board": (3, 3), "match": "equal"}, "needs 9 tiles"),
        (TILES, {"match": "alike"}, "not a rule"),
        (TILES, {"pins": [(1, 3, 1, 1)]}, "^tile 1 is pinned at row 3"),
    ],
)
def test_bad_input_raises_value_error_with_the_cause(tiles, keywords, cause):
    with pytest.raises(ValueError, match=cause):
        edges.solve(tiles, **keywords)


@pytest.mark.parametrize(
    "rules", [{"rim": None}, {"rim": 5}, {"board": (1, 4)}, {"match": "equal"}]
)
def test_rules_reach_the_solver(rules):
    problem = edges.Problem(TILES, turn=False, **rules)
    assert problem != edges.Problem(TILES, turn=False)
    layouts = (np.reshape(order, problem.shape) for order in itertools.permutations([1, 2, 3, 4]))
    assert edges.solve(problem).cost == min(edges.verify(problem, layout) for layout in layouts)


def test_a_problem_keeps_what_keywords_leave_alone():
    problem = edges.Problem(TILES, name="example", rim=None, pins=[(3, 1, 2, 4)])
    answer = edges.solve(problem, board=(1, 3))
    assert (answer.board[0][1], answer.orientation[2]) == (3, 4)
    assert (answer.problem.name, answer.problem.tiles) == ("example", TILES)
    expected = {"match": "difference", "rim": None, "turn": True, "pins": [(3, 1, 2, 4)]}
    assert answer.problem.rules == expected


def test_edges_may_be_symbols():
    names = ["grey", "red", "dark red", "blue", "green"]
    tiles = [[names[edge] for edge in tile] for tile in PINWHEEL]
    rules = {"board": (2, 2), "match": "equal", "rim": "grey", "edge_order": "NESW"}
    problem = edges.Problem(tiles, **rules)
    assert [[problem.symbols[edge] for edge in tile] for tile in problem.tiles] == tiles
    assert edges.count(problem) == edges.count(problem, rim="grey") == edges.Count(4, 1, True)


def test_read_warns_of_the_rules_that_it_assumed(examples, command):
    with pytest.warns(InputWarning, match=r"puzzle\.txt: .*board=\(3, 3\) match='equal'"):
        (problem,) = edges.read(examples / "puzzle.txt")
    (record,) = command("edges", "count", examples / "puzzle.txt")
    assert problem.fingerprint == record["problem"]
    assert edges.count(problem) == edges.Count(record["count"], record["distinct"], True)


def test_an_unknown_key_is_warned_of():
    with pytest.warns(InputWarning, match="colour"):
        edges.Problem({"tiles": TILES, "colour": 1})


def test_a_count_may_pass_any_machine_word():
    assert edges.count([[0] * 4] * 1600).count == math.factorial(1600)


def test_a_count_that_runs_out_of_time_says_so():
    puzzle = next(edges.generate((12, 12), 4, match="equal", seed=1))
    assert not edges.count(puzzle, time_limit=0.05).complete


def test_the_tile_game_cannot_be_counted():
    with pytest.raises(ValueError, match="only a matching puzzle"):
        edges.count(edges.Problem(TILES))


@pytest.mark.parametrize("board", ["3x3", "hex:1", "triangle:3"])
def test_generate_and_solve_agree_with_the_command_line(board, command, tmp_path):
    problems = list(edges.generate(board, count=3, seed=5))
    records = command("edges", "generate", "--board", board, "--count", 3, "--seed", 5)
    assert problems == list(map(edges.Problem, records))

    text = "\n".join(problem.to_json() for problem in problems)
    (tmp_path / "problems.json").write_text(text)
    records = command("edges", "solve", tmp_path / "problems.json", "--fast")
    answers = edges.solve_many(edges.read(io.StringIO(text)), fast=True)
    found = [(answer.board, answer.orientation, answer.cost) for answer in answers]
    assert found == [(record["board"], record["orientation"], record["cost"]) for record in records]


def test_a_unique_puzzle_has_one_solution():
    puzzles = edges.generate((3, 3), unique=True, rim=None, count=3, seed=2)
    assert [(p.rules["rim"], edges.count(p).distinct) for p in puzzles] == [(None, 1)] * 3


def test_a_graded_pack_rises_and_takes_names():
    pack = list(
        edges.generate((3, 3), count=5, graded=True, symbols=["sun", "moon", "star"], seed=1)
    )
    assert [p.difficulty for p in pack] == sorted(p.difficulty for p in pack)
    assert pack[0].difficulty < pack[-1].difficulty
    assert set(pack[0].symbols.values()) >= {"sun", "moon"}


def test_halves_of_pictures_may_be_pairs():
    halves = {1: ("cat", "head"), 2: ("cat", "tail")}
    tiles = [[halves[edge] for edge in tile] for tile in ([1, 1, 1, 1], [2, 2, 2, 2])]
    with pytest.warns(InputWarning, match="match='opposite'"):
        answer = edges.solve(tiles, board=(1, 2))
    assert (answer.cost, answer.problem.assumed["match"]) == (0, "opposite")


def test_a_cost_is_explained():
    answer = edges.solve(TILES, board=(1, 3))
    assert (sum(answer.breakdown[:3]), answer.breakdown.unavoidable) == (answer.cost, 8)


def test_a_search_goes_on_from_an_answer_or_a_checkpoint(tmp_path):
    problem, path = next(edges.generate((9, 9), 100, seed=1)), tmp_path / "checkpoint"
    good = edges.solve(problem, fast=True, checkpoint=path)
    assert edges.solve(problem, time_limit=0).cost > good.cost
    assert edges.solve(problem, time_limit=0, from_=good).cost <= good.cost
    assert edges.solve(problem, time_limit=0, checkpoint=path).cost <= good.cost
    with pytest.raises(ValueError, match="another"):
        edges.count(PINWHEEL, checkpoint=path)
