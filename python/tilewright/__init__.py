"""Flood-It and the Tile Game, solved with proven bounds.

The two games mirror each other. Both `flood` and `edges` have `read`, `solve`, `solve_many`,
`verify` and `generate`. Rows, columns, tiles and sides count from 1, as in files and messages.

>>> import tilewright
>>> tilewright.flood.solve([[1, 2], [2, 3]])
Answer(moves=[2, 3], cost=2, lower_bound=2, optimal=True)
"""

from . import _native, edges, flood
from ._certificates import Verdict, check
from ._input import InputWarning

__all__ = ["InputWarning", "Verdict", "check", "edges", "flood"]
__version__: str = _native.VERSION
