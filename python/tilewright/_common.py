"""What the two games' problems and answers share: records, pictures, and their pickled form."""

from __future__ import annotations

import json
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from . import _input, _native

if TYPE_CHECKING:
    from ._native import Outcome

Picture: TypeAlias = Literal["svg", "png", "gif", "pdf"]

# A pickled problem holds this number and the problem's JSON, which is a public file format.
PICKLE_FORMAT = 1
_MOST_NOTEBOOK_BYTES = 4 << 20


def check_pickle(state: Mapping[str, Any]) -> None:
    if state["format"] > PICKLE_FORMAT:
        raise ValueError("this problem was pickled by a later release of tilewright")


def text_of(outcome: Outcome) -> str:
    """What the library wrote, once its warnings are given."""
    text, warnings = outcome
    for warning in warnings:
        _input.warn(warning)
    return text


def record_of(outcome: Outcome, parse_int: Callable[[str], int] | None = None) -> dict[str, Any]:
    record: dict[str, Any] = json.loads(text_of(outcome), parse_int=parse_int)
    return record


def describe(answer: object, *names: str) -> str:
    """An answer's repr, without the attributes that don't apply to it."""
    values = {name: getattr(answer, name) for name in (*names, "doubts")}
    shown = (f"{name}={value!r}" for name, value in values.items() if value not in (None, ()))
    return f"Answer({', '.join(shown)})"


class Drawable(ABC):
    """Something that draws itself, in a notebook or into a file."""

    __slots__ = ()

    @abstractmethod
    def draw(self, format: Picture = "svg", **style: object) -> bytes:
        """A picture. `style` has the command line's flags for `draw`, such as `steps=True`."""

    def save(self, path: str | os.PathLike[str], **style: object) -> None:
        """Writes a picture, of the kind that the name ends in: .svg, .png, .gif or .pdf."""
        extension: Any = os.path.splitext(path)[1].removeprefix(".")
        picture = self.draw(extension, **style)
        with open(path, "wb") as file:
            file.write(picture)

    def _repr_svg_(self) -> str | None:
        # A notebook falls back on the text where the picture would be too large for it.
        try:
            picture = self.draw("svg")
        except ValueError:
            return None
        return picture.decode() if len(picture) <= _MOST_NOTEBOOK_BYTES else None


class BaseProblem(Drawable):
    """What a problem of either game has."""

    __slots__ = ("_native",)

    _native: _native.Problem

    @property
    def name(self) -> str | None:
        """The name, if it has one."""
        return self._native.name()

    @property
    def fingerprint(self) -> str:
        """The stable hash that the command line's answers hold as `problem`."""
        return self._native.fingerprint()

    @property
    def assumed(self) -> dict[str, Any]:
        """The rules that its input didn't state, with the values that they were given."""
        return dict(json.loads(self._native.marks()).get("assumed", {}))

    @property
    def difficulty(self) -> float | None:
        """For a problem fresh from a graded pack, how hard it is for a model of a player."""
        difficulty: float | None = json.loads(self._native.level() or "{}").get("difficulty")
        return difficulty

    def export(self, format: Literal["cnf", "lp"], at_most: int | None = None) -> str:
        """The question whether a solution costs `at_most` or less, for a SAT or an LP solver."""
        limit = None if at_most is None else _input.natural(at_most, "at_most")
        return self._native.export(format, limit)

    def to_json(self) -> str:
        """One line that `read` and the command line take."""
        return self._native.to_json()

    def draw(self, format: Picture = "svg", **style: object) -> bytes:
        """A picture of the problem as it is given."""
        return self._native.draw(format, None, style)


class BaseAnswer(Drawable):
    """What an answer of either game has."""

    __slots__ = ()

    @abstractmethod
    def _native_form(self) -> tuple[_native.Problem, str]:
        """The problem, and the JSON of the solution and the bound."""

    def draw(self, format: Picture = "svg", **style: object) -> bytes:
        """A picture of the solution. A GIF plays it step by step."""
        problem, answer = self._native_form()
        return problem.draw(format, answer, style)
