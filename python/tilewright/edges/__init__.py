"""The Tile Game and edge-matching puzzles: lay tiles on a board so that touching edges agree.

A tile lists its edges clockwise from north. Every function takes a `Problem`, or anything that a
`Problem` can be made from.
"""

from ._problem import Answer, Breakdown, Count, Problem
from ._solve import count, generate, read, solve, solve_many, verify
from ._tiles import Rules

__all__ = [
    "Answer",
    "Breakdown",
    "Count",
    "Problem",
    "Rules",
    "count",
    "generate",
    "read",
    "solve",
    "solve_many",
    "verify",
]
