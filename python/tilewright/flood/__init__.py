"""Flood-It: turn a board into one colour in the fewest moves.

A move recolours the region that holds the start cell, which then joins its neighbours of that
colour. Every function takes a `Problem`, or anything that a `Problem` can be made from.
"""

from ._analyse import Analysis, analyse
from ._boards import Rules
from ._label import Labels, label
from ._problem import Answer, Problem
from ._solve import generate, move_answers, move_costs, read, solve, solve_many, verify

__all__ = [
    "Analysis",
    "Answer",
    "Labels",
    "Problem",
    "Rules",
    "analyse",
    "generate",
    "label",
    "move_answers",
    "move_costs",
    "read",
    "solve",
    "solve_many",
    "verify",
]
