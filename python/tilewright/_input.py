"""What both games take from a caller: files, arrays and numbers."""

from __future__ import annotations

import io
import operator
import os
import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import IO, TYPE_CHECKING, Any, Protocol, TypeAlias

from ._native import Problem, Stream

if TYPE_CHECKING:
    from ._native import Game, Keywords

_PIECE_BYTES = 1 << 16
_PACKAGE = os.path.dirname(__file__) + os.sep

File: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes] | io.IOBase


class Array(Protocol):
    """A NumPy array, or anything else that can become lists."""

    def tolist(self) -> Any: ...


class InputWarning(UserWarning):
    """A doubt about the input, or a rule that had to be assumed."""

    __module__ = "tilewright"


def warn(note: str) -> None:
    """Warns at the line that called this package, however deep the call went."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_code.co_filename.startswith(_PACKAGE):
        level, frame = level + 1, frame.f_back
    warnings.warn(note, InputWarning, stacklevel=level)


def pieces(file: File) -> Iterator[bytes]:
    """The bytes of a file, as they come. A path stays open only as long as this iterator."""
    if isinstance(file, str | os.PathLike):
        with open(file, "rb") as opened:
            yield from pieces(opened)
        return
    read = getattr(file, "read1", None) or getattr(file, "read", None)
    if read is None:
        raise ValueError(f"give a path or an open file, not {kind(file)}")
    while piece := read(_PIECE_BYTES):
        yield piece.encode() if isinstance(piece, str) else piece


def problems(stream: Stream, where: str = "", keep_going: bool = False) -> Iterator[Problem]:
    """The problems of a stream, with its notes as warnings. `where` opens each message."""
    while True:
        problem, fault = None, None
        try:
            problem = next(stream, None)
        except ValueError as error:
            # Only our own refusals can be passed: a subclass comes from the caller's file.
            if type(error) is not ValueError:
                raise
            fault = f"{where}{error}"
        for note in stream.take_notes():
            warn(f"{where}{note}")
        if problem is not None:
            yield problem
        elif fault is None:
            return
        elif keep_going:
            warn(fault)
        else:
            raise ValueError(fault)


def read(game: Game, file: File, keywords: Keywords, keep_going: bool) -> Iterator[Problem]:
    """Opens a file now, so that a missing one raises at once, and reads it lazily."""
    if isinstance(file, str) and Problem.is_game_id(game, file) and not os.path.exists(file):
        file = io.StringIO(file)
    name = file if isinstance(file, str | os.PathLike) else getattr(file, "name", None)
    where = f"{os.fspath(name)}: " if isinstance(name, str | os.PathLike) else ""
    try:
        return problems(Stream.read(game, pieces(file), keywords), where, keep_going)
    except ValueError as error:
        raise ValueError(f"{where}{error}") from None


def of_value(game: Game, value: object, keywords: Keywords) -> Problem:
    """The problem in a list, or in a dict with the keys of the JSON format."""
    return next(problems(Stream.of_value(game, value, keywords)))


def of_text(game: Game, text: str, keywords: Keywords) -> Problem:
    """The one problem in a text."""
    try:
        found = problems(Stream.read(game, iter([text.encode()]), keywords))
        first = next(found)
    except ValueError:
        if os.path.isfile(text):
            raise ValueError(f"{text!r} names a file: open it with read()") from None
        raise
    if next(found, None) is not None:
        raise ValueError("the text holds more than one problem: use read(io.StringIO(text))")
    return first


def listed(values: Any, what: str) -> list[Any]:
    """A sequence or an array as a list."""
    if type(values) is list:
        return values
    if hasattr(values, "to_numpy"):  # To iterate over a data frame would give its headings.
        values = values.to_numpy()
    if hasattr(values, "tolist"):
        values = values.tolist()
    if not isinstance(values, Iterable) or isinstance(values, str | bytes | Mapping | Set):
        advice = ": open a file with read()" if isinstance(values, os.PathLike) else ""
        raise ValueError(f"{what} must be a list or an array, not {kind(values)}{advice}")
    return list(values)


def table(rows: Any, what: str, most_cells: int) -> list[Any]:
    """The rows of a table, with arrays turned into lists."""
    shape = getattr(rows, "shape", None)
    if shape is not None:
        if len(shape) > 2:
            raise ValueError(f"{what} has {len(shape)} dimensions: solve_many() takes a stack")
        if len(shape) == 2 and shape[0] * shape[1] > most_cells:
            raise ValueError(f"{what} is past the limit of {most_cells:,} values")
    values = listed(rows, what)
    if values and hasattr(values[0], "fingerprint"):
        raise ValueError("these are many problems: take one with next(), or use solve_many()")
    return [row.tolist() if hasattr(row, "tolist") else row for row in values]


def natural(value: Any, what: str) -> int:
    """A whole number from 0, small enough for the solver."""
    if not hasattr(value, "__index__") or not 0 <= operator.index(value) <= sys.maxsize:
        raise ValueError(f"{what} is {value!r}: give a whole number from 0 to {sys.maxsize:,}")
    return operator.index(value)


def pair(value: Any, what: str) -> tuple[int, int]:
    """Two whole numbers, such as a row and a column."""
    numbers = listed(value, what)
    if len(numbers) != 2:
        raise ValueError(f"{what} is {value!r}: give two numbers")
    return natural(numbers[0], what), natural(numbers[1], what)


def check_keywords(given: Mapping[str, object], known: Set[str]) -> None:
    """Refuses a keyword that `**rules` would otherwise swallow."""
    if unknown := given.keys() - known:
        rules = ", ".join(sorted(known))
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}; the rules are {rules}")


def kind(value: object) -> str:
    return type(value).__name__
