"""Exact labels for a learner, for many positions at once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from .. import _batch
from .._native import TIME_LIMIT, FloodView
from ._boards import Rules, settings, spell

if TYPE_CHECKING:
    from numpy import int32
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack

_HOLE = 255


class Labels(NamedTuple):
    """The proven values of some positions."""

    optimum: NDArray[int32]
    """For each position, the fewest moves that win it."""
    costs: NDArray[int32]
    """For each position and each colour, the fewest moves that are still needed after it."""


def label(
    boards: ArrayLike,
    colours: Sequence[Any] | None = None,
    *,
    time_limit: float | None = TIME_LIMIT,
    threads: int | None = None,
    memory_limit: int | str | None = None,
    **rules: Unpack[Rules],
) -> Labels:
    """The optimum and every move's cost, for an array of shape (boards, rows, columns).

    `costs` has a column for each of `colours`, which by default are the array's values, sorted.
    A masked cell is a hole. A colour that changes nothing, such as the flood's own, leaves the
    optimum as its cost. Where the limits end a search before its proof, this raises TimeoutError.

    >>> label([[[1, 2], [2, 3]]]).costs.tolist()
    [[2, 1, 2]]
    """
    import numpy

    array: Any = numpy.ma.asanyarray(boards)
    if array.ndim != 3:
        raise ValueError(f"the boards have the shape {array.shape}: give (boards, rows, columns)")
    found = numpy.unique(array.compressed()).tolist()
    wanted = found if colours is None else list(colours)
    if strays := [colour for colour in found if colour not in wanted]:
        raise ValueError(f"the boards hold {strays[0]!r}, which is not among the colours")
    names = [name for colour in wanted if (name := spell(colour)) is not None]
    if len(names) != len(wanted) or len(names) > _HOLE:
        raise ValueError("give at most 255 colours, and mask the holes")
    cells = numpy.full(array.shape, _HOLE, numpy.uint8)
    for place, colour in enumerate(wanted):
        cells[numpy.ma.filled(array == colour, False)] = place

    count, rows, cols = array.shape
    budget = _batch.Limits(time_limit, False, threads, memory_limit, None).budget()
    data, unproven = FloodView.label(cells.tobytes(), (rows, cols), names, settings(rules), budget)
    if unproven is not None:
        raise TimeoutError(f"boards[{unproven}] is unproven: raise time_limit or memory_limit")
    numbers = numpy.frombuffer(bytearray(data), numpy.int32)
    return Labels(numbers[:count], numbers[count:].reshape(count, len(names)))
