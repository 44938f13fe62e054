"""What people who train agents use: positions, labels and the environment."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import tilewright.gym  # noqa: F401
from tilewright import flood


def test_a_position_shows_itself():
    problem = flood.Problem([[1, 2], [2, 3]]).play(2)
    assert np.asarray(problem).tolist() == [[2, 2], [2, 3]]
    assert (problem.flood_mask, problem.legal_moves) == ([[True, True], [True, False]], [3])
    assert flood.Problem([[(0, 0, 0), (9, 1, 1)]]).play((9, 1, 1)).flooded


def test_a_free_games_moves_are_played_as_they_are():
    problem = flood.Problem([[2, 1, 3, 1, 2]], free=True)
    costs = flood.move_costs(problem)
    assert list(costs) == problem.legal_moves
    assert {move: flood.solve(problem.play(move)).cost for move in costs} == costs
    assert flood.verify(problem, [(1, 1, 3), (2, 1, 3)]) == 2


@pytest.mark.parametrize("rules", [{}, {"lattice": "hex", "start": "centre"}, {"finish": 2}])
def test_labels_are_the_optima_after_each_colour(rules):
    boards = np.array([*flood.generate(5, 4, count=30, seed=1), np.full((5, 5), 2)])
    optimum, costs = flood.label(boards, **rules)
    for board, best, row in zip(boards, optimum, costs, strict=True):
        problem = flood.Problem({"colours": [1, 2, 3, 4], "board": board}, **rules)
        assert best == flood.solve(problem).cost
        assert list(row) == [flood.solve(problem.play(colour)).cost for colour in (1, 2, 3, 4)]


def test_labels_take_holes_and_a_choice_of_columns():
    boards = np.ma.masked_equal([[[1, 0], [2, 3]]], 0)
    assert flood.label(boards, [3, 2, 1, 7]).costs.tolist() == [[2, 1, 2, 2]]
    assert flood.label(np.zeros((0, 2, 2)), [1, 2]).costs.shape == (0, 2)
    with pytest.raises(ValueError, match="not among the colours"):
        flood.label(boards, [1, 2])
    with pytest.raises(TimeoutError, match=r"boards\[0\]"):
        flood.label([next(flood.generate(60, 8, seed=1))], time_limit=0)


@pytest.mark.filterwarnings("error")
def test_the_environment_passes_gymnasiums_checker():
    check_env(gymnasium.make("tilewright/FloodIt-v0", size=6, colours=4, regret=True).unwrapped)


def test_regrets_add_up_to_the_moves_over_par():
    environment = gymnasium.make("tilewright/FloodIt-v0", size=6, colours=4, regret=True)
    par, regrets, is_won = environment.reset(seed=1)[1]["optimum"], [], False
    while not is_won:
        board, reward, is_won, _, info = environment.step(len(regrets) % 4)
        assert (reward, info["action_mask"][board[0, 0]]) == (-1, 0)
        regrets.append(info["regret"])
    assert sum(regrets) == len(regrets) - par > 0
