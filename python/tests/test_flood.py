import enum
import gzip
import io
from collections import deque

import numpy as np
import pytest

from tilewright import InputWarning, flood


class Ink(enum.Enum):
    RED = 1
    BLUE = 2
    GREEN = 3


@pytest.mark.parametrize(
    ("board", "moves"),
    [
        ([[1, 2], [2, 3]], [2, 3]),
        (((0, -1), (-1, 10**30)), [-1, 10**30]),
        ([["red", "Red"], ["Red", "dark red"]], ["Red", "dark red"]),
        ([[Ink.RED, Ink.BLUE], [Ink.BLUE, Ink.GREEN]], [Ink.BLUE, Ink.GREEN]),
        ([[(0, 0, 0), (9, 0, 0)]], [(9, 0, 0)]),
        ([[1, None], [2, 3]], [2, 3]),
        ([["a", "."], ["b", "c"]], ["b", "c"]),
        ([[7]], []),
        (["12", "23"], ["2", "3"]),
        (["red blue", "blue green"], ["blue", "green"]),
        (["a.", "bc"], ["b", "c"]),
        (["🟥⬜️", "⬜️🟩"], ["⬜️", "🟩"]),
        ("12\n23", ["2", "3"]),
        ("111111" * 5 + "222222", ["2"]),
        ("2x2:0112,5", ["1", "2"]),
        (np.array([[1, 2], [2, 3]], dtype=np.uint8), [2, 3]),
        (np.array([[1, 2, 3], [9, 2, 9]]).T[::-1][::-1, :1], [2, 3]),
        (np.array([[1.0, 2.0], [2.0, 3.5]]), [2.0, 3.5]),
        (np.array([[True, False]]), [False]),
        (np.array([["r", "g"], ["g", "b"]]), ["g", "b"]),
        (np.ma.masked_equal([[1, 0], [2, 3]], 0), [2, 3]),
        ([np.array([1, 2]), np.array([2, 3])], [2, 3]),
    ],
)
def test_moves_keep_the_type_of_the_cells(board, moves):
    answer = flood.solve(board)
    assert [(move, type(move)) for move in answer.moves] == [(move, type(move)) for move in moves]
    assert (answer.cost, answer.lower_bound, answer.optimal) == (len(moves), len(moves), True)
    assert flood.verify(board, answer.moves) == flood.verify(board, answer) == len(moves)


@pytest.mark.parametrize(
    ("board", "keywords", "cause"),
    [
        ([], {}, "no cells"),
        ([[]], {}, "no cells"),
        ("", {}, "empty"),
        (None, {}, "not NoneType"),
        ({1: 2}, {}, "not dict"),
        ([1, 2, 3, 4], {}, "row 1 is of type int"),
        ([[1, 2], [3]], {}, "row 2 has 1 cell, but the first has 2"),
        ([[1, [2]]], {}, "row 1, column 2: a list cannot be a colour"),
        ([[1], [float("nan")]], {}, "row 2, column 1: nan cannot be a colour"),
        ([["a", ""]], {}, "row 1, column 2: the cell is blank"),
        ([[1, "1"]], {}, "two colours are named"),
        ([list(range(256))], {}, "255 colours"),
        (np.zeros((2, 2, 2)), {}, "3 dimensions"),
        (np.broadcast_to(1, (10**6, 10**6)), {}, "limit of 4,000,000"),
        ([[1] * 3000] * 3000, {}, "limit of 4,000,000"),
        ([[1, None, 2]], {}, "holes cut off row 1, column 3"),
        ("12\n21\n\n12\n23", {}, "more than one problem"),
        (__file__, {}, "names a file"),
        (flood.generate(count=2), {}, "use solve_many"),
        ([[1, 2]], {"wrap": "no"}, "wrap is 'no'"),
        ([[1, 2]], {"start": (2, 1)}, "off the 1x2 board"),
        ([[1, 2]], {"start": (0, 0)}, "counted from 1"),
        ([[1, 2]], {"moves_left": -1}, "moves_left is -1"),
        ([[1, 2]], {"time_limit": -1}, "time_limit is -1"),
        ([[1, 2]], {"time_limit": float("nan")}, "time_limit is nan"),
        ([[1, 2]], {"threads": 0}, "threads is 0"),
        ([[1, 2]], {"memory_limit": "lots"}, "memory_limit is 'lots'"),
        ([[1, 2]], {"seed": -1}, "seed is -1"),
    ],
)
def test_bad_input_raises_value_error_with_the_cause(board, keywords, cause):
    with pytest.raises(ValueError, match=cause):
        flood.solve(board, **keywords)


def test_a_misspelled_keyword_is_not_swallowed():
    with pytest.raises(TypeError, match="timelimit"):
        flood.solve([[1, 2]], timelimit=1)


def test_rules_change_the_game():
    row = [[1, 2, 3, 2]]
    assert flood.solve(row).cost == 3
    assert flood.solve(row, wrap=True).cost == 2
    assert flood.solve(row, start=(1, 3)).cost == flood.solve(row, start="centre").cost == 2
    assert flood.solve([[1, 2], [2, 1]], diagonal=True).cost == 1
    assert [flood.solve(row, moves_left=n).winnable for n in (2, 3, None)] == [False, True, None]


def test_a_problem_keeps_what_keywords_leave_alone():
    problem = flood.Problem([[1, 2, 3, 2]], name="row", wrap=True, moves_left=2)
    changed = flood.Problem(problem, wrap=False)
    assert (changed.name, changed.board) == ("row", [[1, 2, 3, 2]])
    assert changed.rules == problem.rules | {"wrap": False}
    assert changed != problem == flood.Problem(changed, **problem.rules)


def test_a_free_game_says_where_each_move_is_played():
    board = [[2, 1, 3, 1, 2]]
    answer = flood.solve(board, free=True)
    assert (answer.moves, answer.at[0], answer.optimal) == ([1, 2], (1, 3), True)
    assert flood.verify(board, answer.moves, answer.at, free=True) == 2
    assert flood.move_costs(board, free=True)[1, 1, 3] == 1


@pytest.mark.parametrize(
    ("moves", "cause"),
    [([2], "not flooded"), ([2, 4], "move 2 is 4"), ([[2]], r"move 1 is \[2\]"), (5, "not int")],
)
def test_verify_tells_what_is_wrong(moves, cause):
    with pytest.raises(ValueError, match=cause):
        flood.verify([[1, 2], [2, 3]], moves)


def test_moves_may_be_spelled():
    board = [[1, 2], [2, 3]]
    spellings = ("23", "2 3", "2,3", ["2", "3"], np.array([2, 3]))
    assert {flood.verify(board, moves) for moves in spellings} == {2}
    assert flood.verify(["12", "23"], [2, 3]) == 2


def fewest_moves(problem):
    """By breadth-first search, through the rules alone."""
    queue, seen = deque([(problem, 0)]), {problem}
    while not queue[0][0].flooded:
        position, depth = queue.popleft()
        fresh = {position.play([colour]) for colour in position.colours} - seen
        seen |= fresh
        queue.extend((after, depth + 1) for after in fresh)
    return queue[0][1]


def test_move_costs_are_the_optima_after_each_move():
    for problem in flood.generate(4, 3, count=10, seed=1):
        others = {cell for row in problem.board for cell in row} - {problem.board[0][0]}
        expected = {colour: fewest_moves(problem.play([colour])) for colour in others}
        assert flood.move_costs(problem) == expected


def test_an_unproven_cost_is_never_given_as_a_label():
    hard = next(flood.generate(60, 8, seed=1))
    with pytest.raises(TimeoutError, match="between"):
        flood.move_costs(hard, time_limit=0)
    for move, answer in flood.move_answers(hard, time_limit=0).items():
        assert flood.verify(hard, [move, *answer.moves]) == answer.cost + 1 > answer.lower_bound + 1


def test_every_form_of_a_board_has_the_command_lines_answer(examples, command):
    records = command("flood", "solve", examples / "tiles.txt", "--fast")
    lines = (examples / "tiles.txt").read_text().split()
    stack = np.array([list(map(int, line)) for line in lines]).reshape(-1, 14, 14)
    for boards in (flood.read(examples / "tiles.txt"), lines, stack, stack.tolist()):
        answers = flood.solve_many(boards, fast=True)
        found = [(a.problem.fingerprint, list(map(str, a.moves)), a.lower_bound) for a in answers]
        assert found == [(r["problem"], r["moves"], r["lower_bound"]) for r in records]


def test_generate_agrees_with_the_command_line(command):
    flags = "--size", "5x6", "--colours", 4, "--count", 3, "--seed", 7
    records = command("flood", "generate", *flags)
    boards = [problem.board for problem in flood.generate((5, 6), 4, count=3, seed=7)]
    assert boards == [[list(map(int, row)) for row in record["board"]] for record in records]
    assert next(flood.generate()) != next(flood.generate())


def test_generate_meets_a_par():
    levels = flood.generate(6, 4, count=5, moves=(9, 10), seed=1)
    costs = [flood.solve(level).cost for level in levels]
    assert len(costs) == 5
    assert set(costs) <= {9, 10}


def test_read_takes_paths_open_files_ids_and_screenshots(tmp_path, examples):
    (grid,) = flood.read(examples / "grid.txt")
    text = (examples / "grid.txt").read_text()
    (tmp_path / "grid.gz").write_bytes(gzip.compress(text.encode("utf-16")))
    with gzip.open(tmp_path / "grid.gz") as packed:
        for file in (packed, io.StringIO(text), io.StringIO(grid.to_json())):
            assert list(flood.read(file)) == [grid]
    assert next(flood.read("2x2:0112,5")).rules["moves_left"] == 5

    board = next(flood.generate(10, 4, seed=1))
    board.save(tmp_path / "board.png")
    (seen,) = flood.read(tmp_path / "board.png")
    assert (seen.shape, flood.solve(seen).cost) == ((10, 10), flood.solve(board).cost)


def test_read_names_the_file_and_the_line(tmp_path):
    path = tmp_path / "boards.txt"
    with pytest.raises(FileNotFoundError):
        flood.read(path)
    path.write_text("\n".join(["123456" * 6, "123456" * 6, "12345" * 7, "654321" * 6]))
    with pytest.raises(ValueError, match=r"boards\.txt: line 3"):
        list(flood.read(path, input_format="lines"))
    with pytest.warns(InputWarning, match="line 3") as caught:
        assert len(list(flood.read(path, input_format="lines", keep_going=True))) == 3
    assert caught[0].filename == __file__


def test_a_message_names_the_keyword_and_not_the_flag():
    with pytest.raises(ValueError, match="give input_format='lines' or input_format='grid'"):
        list(flood.read(io.StringIO("\n".join(["123456" * 6] * 36))))


def test_a_failed_read_raises_its_own_error():
    class Failing(io.StringIO):
        def read(self, size):
            return super().read(size) or 1 / 0

    with pytest.raises(ZeroDivisionError):
        list(flood.read(Failing(("123456" * 6 + "\n") * 5000), keep_going=True))


def test_a_graded_pack_has_each_levels_solution_and_difficulty():
    pack = list(flood.generate(6, 4, count=6, moves=(6, 10), graded=True, seed=1))
    assert [level.difficulty for level in pack] == sorted(level.difficulty for level in pack)
    for level in pack:
        analysis = flood.analyse(level)
        assert flood.verify(level, level.solution) == analysis.answer.cost
        assert (analysis.difficulty, analysis.after) == (level.difficulty, flood.move_costs(level))
