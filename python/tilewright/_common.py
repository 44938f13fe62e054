"""What the two games' problems and answers share: pictures, text, and their pickled form."""

import os
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Literal

# A pickled problem holds this number and the problem's JSON, which is a public file format.
PICKLE_FORMAT = 1
_MOST_NOTEBOOK_BYTES = 4 << 20


def check_pickle(state: Mapping[str, Any]) -> None:
    if state["format"] > PICKLE_FORMAT:
        raise ValueError("this problem was pickled by a later release of tilewright")


def describe(answer: object, *names: str) -> str:
    """An answer's repr, without the attributes that don't apply to it."""
    values = {name: getattr(answer, name) for name in names}
    shown = (f"{name}={value!r}" for name, value in values.items() if value is not None)
    return f"Answer({', '.join(shown)})"


class Drawable(ABC):
    """Something that draws itself, in a notebook or into a file."""

    __slots__ = ()

    @abstractmethod
    def draw(self, format: Literal["svg", "png", "gif"] = "svg") -> bytes:
        """A picture. A GIF plays an answer step by step."""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a picture, of the kind that the name ends in: .svg, .png or .gif."""
        extension: Any = os.path.splitext(path)[1].removeprefix(".")
        picture = self.draw(extension)
        with open(path, "wb") as file:
            file.write(picture)

    def _repr_svg_(self) -> str | None:
        # A notebook falls back on the text where the picture would be too large for it.
        try:
            picture = self.draw("svg")
        except ValueError:
            return None
        return picture.decode() if len(picture) <= _MOST_NOTEBOOK_BYTES else None
