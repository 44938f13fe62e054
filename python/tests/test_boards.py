"""Lattices, graphs and finishes."""

import pickle

import networkx as nx
import numpy as np
import pytest

from tilewright import flood

NEIGHBOURS = {"a": ["b", "a"], "b": ["c", "c"], "c": ["d"]}
COLOURS = {"a": 1, "b": 2, "c": 3, "d": 2}


def test_a_grid_as_a_graph_costs_the_same():
    for problem in flood.generate(5, 4, count=5, seed=1):
        graph = nx.grid_2d_graph(5, 5)
        nx.set_node_attributes(graph, dict(np.ndenumerate(problem.board)), "color")
        assert flood.solve(graph).cost == flood.solve(problem).cost
        assert flood.solve(graph, start=(2, 3)).cost == flood.solve(problem, start=(3, 4)).cost


def test_a_dict_of_neighbours_keeps_its_nodes():
    problem = flood.Problem(NEIGHBOURS, colours=COLOURS, start="c")
    assert (problem.nodes, problem.links) == (list("abcd"), [(1, 2), (2, 3), (3, 4)])
    assert flood.solve(problem).moves == [2, 1]
    assert flood.solve(problem, start="a").moves == [2, 3, 2]
    copy = pickle.loads(pickle.dumps(problem))
    assert flood.Problem(copy, **problem.rules) == problem
    assert (copy.nodes, copy.rules["start"]) == (problem.nodes, "c")


def test_a_graph_may_have_the_keys_of_json():
    answer = flood.solve({"cells": ["r", "g", "r"], "links": [[1, 2], [2, 3]]}, free=True)
    assert (answer.moves, answer.at) == (["r"], [(1, 2)])


@pytest.mark.parametrize(
    ("graph", "keywords", "cause"),
    [
        ({"a": ["z"]}, {"colours": {"a": 1}}, "the node 'z' has no colour"),
        ({"a": []}, {"colours": {"a": 1, "b": 2}}, "no path leads"),
        (NEIGHBOURS, {"colours": COLOURS, "start": 1}, "no node of the graph"),
        (NEIGHBOURS, {}, "colours="),
        (nx.path_graph(2), {}, "the node 0 has no colour"),
        (nx.DiGraph([(1, 2)]), {}, "to_undirected"),
    ],
)
def test_a_bad_graph_is_refused(graph, keywords, cause):
    with pytest.raises(ValueError, match=cause):
        flood.solve(graph, **keywords)


def test_lattices_and_finishes_change_the_game():
    board = [[1, 2], [2, 1]]
    assert [flood.solve(board, start=(1, 2), lattice=it).cost for it in ("square", "hex")] == [2, 1]
    answer = flood.solve(board, finish=9)
    assert (answer.moves, answer.problem.rules["finish"]) == ([2, 1, 9], 9)
    assert pickle.loads(pickle.dumps(answer)) == answer
    assert not answer.problem.play([2, 1]).flooded
    assert flood.solve(["RG.BR", "GR.RB"], free=True).optimal
    level = next(flood.generate(4, 3, lattice="triangle", finish=2, seed=1))
    assert flood.solve(level).moves[-1] == 2
